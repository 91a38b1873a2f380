//! Turning bodies and heads, on top of whatever the game and its animation did this frame.

use super::attention::{Attention, Attentions};
use crate::{
    actor::{Actor, Bones, ancestors, drawn_body, eye_offset, relative_pose, world_pose, yaw},
    frame::{
        frame_time::frame_length,
        overlay::{Overlay, Rotation},
    },
    hold::StoryCamera,
};
use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

/// Spring rates, a second. A turn is 95% done after 4.74 / rate: 0.4 s for a head.
const HEAD_RATE: f32 = 12.0;
const BODY_RATE: f32 = 9.0;
const MOST_HEAD_YAW: f32 = 70_f32.to_radians();
const MOST_HEAD_PITCH: f32 = 25_f32.to_radians();
/// Nobody tries to look at what is further behind them than this.
const OUT_OF_VIEW: f32 = 120_f32.to_radians();

#[derive(Default)]
pub(super) struct Posture {
    body_yaw: Spring,
    head_yaw: Spring,
    head_pitch: Spring,
}

impl Posture {
    fn is_at_rest(&self) -> bool {
        let springs = [&self.body_yaw, &self.head_yaw, &self.head_pitch];
        springs.iter().all(|spring| spring.angle.abs() < 1e-3)
    }
}

/// A critically damped angle, solved exactly so that any frame rate gives the same motion.
#[derive(Default)]
struct Spring {
    angle: f32,
    speed: f32,
}

impl Spring {
    fn follow(&mut self, target: f32, rate: f32, seconds: f32) -> f32 {
        let target = if target.is_finite() { target } else { 0.0 };
        let gap = self.angle - target;
        let pull = (self.speed + rate * gap) * seconds;
        let decay = (-rate * seconds).exp();
        self.speed = (self.speed - rate * pull) * decay;
        self.angle = target + (gap + pull) * decay;
        self.angle
    }
}

pub(super) fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

pub(super) fn pose(
    world: &mut World,
    cameras: &mut QueryState<(Entity, Has<StoryCamera>), With<Camera3d>>,
) {
    world.resource_scope(|world, mut attentions: Mut<Attentions>| {
        // Turning about Y would fold up the sprites of a 2D game.
        let is_3d = cameras.iter(world).next().is_some();
        let camera = cameras.iter(world).find(|&(_, is_story)| is_story);
        attentions.0.retain(|&actor, attention| {
            let mut above_camera = camera.into_iter().flat_map(|(c, _)| ancestors(world, c));
            let carries_camera = above_camera.any(|parent| parent == actor);
            drop(above_camera);
            if carries_camera && !is_filmed(world, actor) {
                attention.face = None;
            }
            let moving = is_3d && turn(world, actor, attention).is_some();
            attention.engaged || moving && !attention.posture.is_at_rest()
        });
    });
}

/// Whether the camera is elsewhere, so that turning the body that carries it does not swing the view.
fn is_filmed(world: &World, actor: Entity) -> bool {
    let held = world.get_resource::<crate::hold::Held>();
    held.is_some_and(|held| held.camera) || drawn_body(world, actor) != actor
}

fn turn(world: &mut World, entity: Entity, attention: &mut Attention) -> Option<()> {
    let actor = world.get::<Actor>(entity).filter(|actor| !actor.bodiless)?;
    let forward = *actor.forward.direction();
    let seconds = frame_length(world.resource()).as_secs_f32();
    let body = drawn_body(world, entity);
    let to_local = world_pose(world, body).inverse();
    let Posture {
        body_yaw,
        head_yaw,
        head_pitch,
    } = &mut attention.posture;

    let face = attention.face.map(|face| to_local.transform_point3(face));
    let face = face.filter(|face| face.xz().length() > 0.05);
    let wanted = face.map_or(0.0, |face| yaw(face) - yaw(forward));
    // Always the short way round.
    body_yaw.angle = wanted + wrapped(body_yaw.angle - wanted);
    let turned = Quat::from_rotation_y(body_yaw.follow(wanted, BODY_RATE, seconds));

    let eyes = eye_offset(world, entity)?;
    let look = attention.look.map(|look| {
        let gaze =
            turned.inverse() * to_local.transform_point3(look) - eyes.with_x(0.0).with_z(0.0);
        let pitch = gaze.y.atan2(gaze.xz().length());
        (wrapped(yaw(gaze) - yaw(forward)), pitch)
    });
    let in_view = look.filter(|(yaw, _)| yaw.abs() < OUT_OF_VIEW);
    let (wanted_yaw, wanted_pitch) = in_view.unwrap_or_default();
    let wanted_yaw = wanted_yaw.clamp(-MOST_HEAD_YAW, MOST_HEAD_YAW);
    let wanted_pitch = wanted_pitch.clamp(-MOST_HEAD_PITCH, MOST_HEAD_PITCH);
    let nod = head_pitch.follow(wanted_pitch, HEAD_RATE, seconds);
    let look = Quat::from_rotation_y(head_yaw.follow(wanted_yaw, HEAD_RATE, seconds))
        * Quat::from_axis_angle(forward.cross(Vec3::Y), nod);

    if body_yaw.angle != 0.0 {
        rotate(world, body, |rotation| rotation * turned);
    }
    // The look is in the actor's space, so it works however the rig's bones are oriented.
    if let Some(head) = world.get::<Bones>(entity).and_then(|bones| bones.head)
        && let Some(neck) = world.get(head).map(ChildOf::parent)
    {
        let neck = relative_pose(world, neck, Some(entity));
        let (_, neck, _) = neck.to_scale_rotation_translation();
        rotate(world, head, |rest| neck.inverse() * look * neck * rest);
    }
    Some(())
}

fn rotate(world: &mut World, entity: Entity, turn: impl FnOnce(Quat) -> Quat) {
    if let Some(transform) = world.get::<Transform>(entity) {
        let rotation = turn(transform.rotation).normalize();
        if rotation.is_finite() {
            Overlay::<Rotation>::write(world, entity, rotation);
        }
    }
}
