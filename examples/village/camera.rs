//! An ordinary follow camera. It keeps running while a stage films, and never finds out.

use crate::{
    player::{self, PlayerAction},
    sky::{self, Sky},
};
use bevy::{
    anti_alias::smaa::Smaa, core_pipeline::tonemapping::Tonemapping, mesh::skinning::SkinnedMesh,
    post_process::bloom::Bloom, prelude::*,
};
use bevy_greenroom::prelude::*;
use leafwing_input_manager::prelude::*;

const OFFSET: Vec3 = vec3(0.0, 2.45, 4.6);
/// Scenery less than twice this wide, such as a post, may pass in front of the player.
const SLIM: f32 = 0.13;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera).add_systems(
        Update,
        (steer.run_if(input_is_free), follow, keep_player_in_sight)
            .chain()
            .after(player::make_room),
    );
}

#[derive(Component, Default)]
pub struct FollowCamera {
    yaw: f32,
    /// The point that it trails. Without one, it jumps to the player.
    focus: Option<Vec3>,
    /// How far it has come in from its usual place, to get past scenery.
    pulled_in: Option<f32>,
}

impl FollowCamera {
    pub fn heading(&self) -> Quat {
        Quat::from_rotation_y(self.yaw)
    }

    pub fn jump_behind(&mut self, facing: Vec3) {
        *self = Self {
            yaw: (-facing.x).atan2(-facing.z),
            ..default()
        };
    }
}

fn spawn_camera(mut commands: Commands, mut images: ResMut<Assets<Image>>) {
    commands.spawn((
        Name::new("Camera"),
        Camera3d::default(),
        StoryCamera,
        FollowCamera::default(),
        // Stages drive this same camera, so their shots get all of the following too.
        (Tonemapping::KhronosPbrNeutral, Bloom::NATURAL),
        // Multisampling is several times slower on a machine with no graphics card.
        (Msaa::Off, Smaa::default()),
        // WebGL cannot copy its depth.
        #[cfg(not(target_arch = "wasm32"))]
        bevy::core_pipeline::prepass::DepthPrepass,
        // It also has room for few clusters of lights, and leaves the rest of the picture dark.
        #[cfg(target_arch = "wasm32")]
        bevy::light::cluster::ClusterConfig::XYZ {
            dimensions: uvec3(8, 5, 8),
            z_config: default(),
            dynamic_resizing: true,
        },
        sky::on_camera(&mut images),
    ));
}

fn steer(
    mut camera: Single<&mut FollowCamera>,
    actions: Single<&ActionState<PlayerAction>>,
    time: Res<Time>,
) {
    let look = actions.clamped_value(&PlayerAction::Look);
    // Walking sideways swings it round behind the player.
    let swing = actions.clamped_axis_pair(&PlayerAction::Walk).x;
    camera.yaw -= (look * 2.2 + swing * 1.1) * time.delta_secs();
}

fn follow(
    camera: Single<(&mut Transform, &mut FollowCamera), Without<PlayerActor>>,
    player: Single<&Transform, With<PlayerActor>>,
    time: Res<Time>,
) {
    let (mut transform, mut camera) = camera.into_inner();
    let heading = camera.heading();
    let focus = camera.focus.get_or_insert(player.translation);
    focus.smooth_nudge(&player.translation, 8.0, time.delta_secs());

    let aim = *focus + heading * vec3(0.0, 1.6, -1.0);
    *transform = Transform::from_translation(*focus + heading * OFFSET).looking_at(aim, Vec3::Y);
}

fn keep_player_in_sight(
    camera: Single<(&mut Transform, &mut FollowCamera), Without<PlayerActor>>,
    player: Single<&Transform, With<PlayerActor>>,
    people: Query<(), With<SkinnedMesh>>,
    mut rays: MeshRayCast,
    (sky, time): (Res<Sky>, Res<Time>),
) {
    let (mut transform, mut camera) = camera.into_inner();
    let head = player.translation + Vec3::Y * 1.6;
    let Ok((back, usual)) = Dir3::new_and_length(transform.translation - head) else {
        return;
    };
    // A room's walls have no outside, so the camera sees in through them.
    let is_scenery = |mesh| sky.is_outdoors && !people.contains(mesh);
    let settings = MeshRayCastSettings::default()
        .with_visibility(RayCastVisibility::Visible)
        .with_filter(&is_scenery);
    let clear = [-SLIM, 0.0, SLIM].map(|side| {
        let ray = Ray3d::new(head + transform.right() * side, back);
        let hit = rays.cast_ray(ray, &settings).first();
        hit.map_or(usual, |(_, hit)| hit.distance - 0.3)
    });
    let wanted = (usual - clear.into_iter().fold(0.9, f32::max)).max(0.0);
    let pulled_in = camera.pulled_in.get_or_insert(wanted);
    let rate = if wanted > *pulled_in { 20.0 } else { 3.0 };
    pulled_in.smooth_nudge(&wanted, rate, time.delta_secs());
    // It sinks only part of the way, to see over the player's head.
    transform.translation -= back * *pulled_in * vec3(1.0, 0.6, 1.0);
}
