//! The courier. All that it knows of Greenroom is one run condition.

use crate::{camera::FollowCamera, cast::character, world::Solid};
use bevy::prelude::*;
use bevy_greenroom::{Measurements, prelude::*};
use leafwing_input_manager::prelude::*;

const START: Vec3 = vec3(-0.6, 0.0, 8.0);
const SPEED: f32 = 2.6;
const RADIUS: f32 = 0.25;
/// How near the player may get to a villager's shoulder. That is too near to film, so a stage then
/// shows a double on the player's mark.
const LEAN: f32 = 0.08;

pub fn plugin(app: &mut App) {
    app.add_plugins(InputManagerPlugin::<PlayerAction>::default())
        .add_systems(Startup, spawn_player)
        .add_systems(Update, (walk, make_room).chain().run_if(input_is_free))
        .add_observer(put_player);
}

#[derive(Actionlike, Reflect, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum PlayerAction {
    #[actionlike(DualAxis)]
    Walk,
    #[actionlike(Axis)]
    Look,
}

/// Request: put the player here at once, with the camera behind them.
#[derive(Event)]
pub struct PutPlayer {
    pub at: Vec3,
    pub facing: Vec3,
}

impl PutPlayer {
    pub const AT_START: Self = Self {
        at: START,
        facing: vec3(-0.3, 0.0, -1.0),
    };
}

fn put_player(
    put: On<PutPlayer>,
    mut player: Single<&mut Transform, With<PlayerActor>>,
    mut camera: Single<&mut FollowCamera>,
) {
    player.translation = put.at;
    player.rotation = Forward::PosZ.towards(put.facing);
    camera.jump_behind(put.facing);
}

fn spawn_player(mut commands: Commands, assets: Res<AssetServer>) {
    let bindings = InputMap::default()
        .with_dual_axis(PlayerAction::Walk, VirtualDPad::wasd())
        .with_dual_axis(
            PlayerAction::Walk,
            GamepadStick::LEFT.with_circle_deadzone(0.15),
        )
        .with_axis(PlayerAction::Look, VirtualAxis::horizontal_arrow_keys())
        .with_axis(
            PlayerAction::Look,
            GamepadControlAxis::RIGHT_X.with_deadzone_symmetric(0.15),
        );
    let body = character(&assets, "Player");
    commands.spawn((
        body,
        PlayerActor,
        bindings,
        Transform::from_translation(START),
    ));
}

fn walk(
    player: Single<(&mut Transform, &ActionState<PlayerAction>)>,
    camera: Single<&FollowCamera>,
    solids: Query<(&Solid, &GlobalTransform)>,
    time: Res<Time>,
) {
    let (mut transform, actions) = player.into_inner();
    let stick = actions.axis_pair(&PlayerAction::Walk).clamp_length_max(1.0);
    if stick == Vec2::ZERO {
        return;
    }
    let heading = camera.heading() * vec3(stick.x, 0.0, -stick.y);
    let facing = Forward::PosZ.towards(heading);
    let seconds = time.delta_secs();
    transform.rotation.smooth_nudge(&facing, 12.0, seconds);

    // Short strides, so that a slow frame cannot carry the player through a fence.
    let strides = (SPEED * seconds / RADIUS * 2.0).ceil();
    for _ in 0..strides as u32 {
        let stride = heading * SPEED * seconds / strides;
        transform.translation = outside(transform.translation + stride, &solids);
    }
}

/// Keeps the player from walking through anyone.
pub fn make_room(
    mut player: Single<&mut Transform, With<PlayerActor>>,
    others: Query<(&Measurements, &GlobalTransform), Without<PlayerActor>>,
    solids: Query<(&Solid, &GlobalTransform)>,
) {
    for (other, pose) in &others {
        let away = (player.translation - pose.translation()).with_y(0.0);
        let overlap = LEAN + other.radius() - away.length();
        if overlap > 0.0 {
            // Less than the player's radius at a time, so that a wall always pushes back.
            player.translation += away.normalize_or(Vec3::X) * overlap.min(RADIUS * 0.8);
            player.translation = outside(player.translation, &solids);
        }
    }
}

fn outside(position: Vec3, solids: &Query<(&Solid, &GlobalTransform)>) -> Vec3 {
    let push = |position, (solid, pose)| push_out(position, solid, pose);
    solids.iter().fold(position, push)
}

fn push_out(position: Vec3, Solid(half): &Solid, pose: &GlobalTransform) -> Vec3 {
    let local = (pose.rotation().inverse() * (position - pose.translation())).xz();
    let away = local - local.clamp(-*half, *half);
    let push = away.normalize_or_zero() * (RADIUS - away.length()).max(0.0);
    position + pose.rotation() * vec3(push.x, 0.0, push.y)
}
