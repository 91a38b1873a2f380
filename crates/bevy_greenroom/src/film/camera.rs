//! Driving the game's own camera.
//!
//! The lens and the pose are overlays, so the game's controller runs on unaware, and the hand-back
//! has a live pose to blend to.

mod crossing;
mod hand_back;
mod lens;

#[cfg(feature = "sequence")]
pub(crate) use crossing::Overrule;
pub(crate) use crossing::{Overruling, is_overruled};

use crate::{
    actor::{world_pose, yaw},
    frame::{
        overlay::{self, Overlay, Whole},
        sets::GreenroomSystems,
    },
    hold::StoryCamera,
};
use bevy::{anti_alias::taa::TemporalAntiAliasing, prelude::*};
use hand_back::HandBack;

pub(crate) fn plugin(app: &mut App) {
    overlay::plugin::<Whole<Transform>>(app);
    overlay::plugin::<lens::Lens>(app);
    overlay::plugin::<lens::Focus>(app);
    app.init_resource::<Driven>()
        .init_resource::<crossing::Crossing>()
        .configure_sets(PostUpdate, Overruling.before(Shooting))
        .add_observer(hand_back::begin)
        .add_systems(
            PostUpdate,
            (
                write_lens.in_set(Shooting).in_set(GreenroomSystems::Direct),
                write_pose.in_set(GreenroomSystems::CameraPose),
            ),
        );
}

/// Where this frame's [`CameraShot`] is read. Whatever writes one runs before it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Shooting;

/// On a camera hold: what to show. When it goes, the camera is handed back.
#[derive(Component, Clone, Copy)]
pub(crate) struct CameraShot {
    /// The entity whose [`level_frame`] `pose` is in, so that the shot rides a moving platform.
    pub(crate) anchor: Entity,
    pub(crate) pose: Transform,
    pub(crate) vfov: f32,
    /// How far ahead the subject is.
    pub(crate) focus_distance: f32,
    /// How much of the depth of field to show, from 0 to 1.
    pub(crate) blur: f32,
    /// Whether this frame does not continue the last.
    pub(crate) cut: bool,
    /// Whether leaving this shot changes the picture, so that only a cut can hide it.
    pub(crate) leave_by_cut: bool,
}

/// What the camera was last given.
#[derive(Resource, Default)]
struct Driven {
    /// The camera and its shot; during a hand-back, the shot that is being left.
    shot: Option<(Entity, CameraShot)>,
    /// The anchor's frame when it was last seen.
    frame: Transform,
    /// How far the hand-back has got, from 0 to 1.
    returned: f32,
}

/// An entity's place and heading, without its tilt or scale: a space in metres with Y up.
pub(crate) fn level_frame(pose: bevy::math::Affine3A) -> Transform {
    let heading = yaw(pose.transform_vector3(Vec3::Z));
    Transform::from_translation(pose.translation.into())
        .with_rotation(Quat::from_rotation_y(heading))
}

/// The camera that stages drive: of several, the active one that is drawn first.
pub(crate) fn story_camera(world: &mut World) -> Option<Entity> {
    let find = |cameras: Query<(Entity, &Camera), With<StoryCamera>>| {
        let first = cameras.iter().min_by_key(|(_, c)| (!c.is_active, c.order));
        first.map(|(entity, _)| entity)
    };
    world.run_system_cached(find).ok()?
}

fn write_lens(
    world: &mut World,
    shots: &mut crossing::Shots,
    hand_backs: &mut QueryState<Entity, With<HandBack>>,
) {
    let before = world.resource::<Driven>().shot;
    let shot = crossing::choose(world, shots);
    if before.is_none() && shot.is_none() {
        return;
    }
    let camera = story_camera(world);
    let left = before.filter(|&(driven, _)| shot.is_none() && Some(driven) == camera);
    let mut returned = None;
    for scope in hand_backs.iter(world).collect::<Vec<_>>() {
        match left.and_then(|(camera, _)| hand_back::advance(world, scope, camera)) {
            Some(progress) => returned = Some(progress),
            None => drop(world.try_despawn(scope)),
        }
    }

    let now = camera.zip(shot).or(left.filter(|_| returned.is_some()));
    let mut driven = world.resource_mut::<Driven>();
    let ended_by_cut = now.is_none() && driven.returned == 0.0;
    driven.shot = now;
    driven.returned = returned.unwrap_or_default();

    if let Some((previous, _)) = before.filter(|&(c, _)| Some(c) != now.map(|(c, _)| c)) {
        lens::release(world, previous);
    }
    if let Some((camera, shot)) = now {
        lens::write(world, camera, &shot, returned.unwrap_or_default());
    }
    let is_cut = ended_by_cut || shot.is_some_and(|shot| shot.cut || before.is_none());
    if let Some(camera) = camera.filter(|_| is_cut)
        && let Some(mut history) = world.get_mut::<TemporalAntiAliasing>(camera)
    {
        history.reset = true;
    }
}

fn write_pose(world: &mut World) {
    let &Driven {
        shot: Some((camera, shot)),
        mut frame,
        returned,
    } = world.resource()
    else {
        return;
    };
    if world.get::<Transform>(shot.anchor).is_some() {
        frame = level_frame(world_pose(world, shot.anchor));
        world.resource_mut::<Driven>().frame = frame;
    }
    let mut pose = frame * shot.pose;
    if returned > 0.0 {
        let live = GlobalTransform::from(world_pose(world, camera)).compute_transform();
        pose = hand_back::blend(world, &pose, shot.focus_distance, &live, returned);
    }
    if let Some(parent) = world.get(camera).map(ChildOf::parent) {
        let parent = GlobalTransform::from(world_pose(world, parent));
        pose = GlobalTransform::from(pose).reparented_to(&parent);
    }
    if pose.is_finite() {
        Overlay::<Whole<Transform>>::write(world, camera, pose);
    }
}
