//! A sequence's camera.

use super::{Cued, LookAround, PlayingSequence, SequenceEnd, SequenceOrder, SequenceSettings};
use crate::{
    actor::bodies::{Bodies, Poses},
    film::{camera::CameraShot, stage::OnStage},
    frame::frame_time::frame_length,
    hold::{Hold, hold},
};
use bevy::prelude::*;
use greenroom_sequence::InputPolicy;
use std::time::Duration;

/// How quickly a look drifts back to the shot, a second.
const DRIFT: f32 = 1.0;

/// On a sequence once it has the camera.
#[derive(Component)]
pub(super) struct Shot {
    hold: Entity,
    /// How far the player has turned it, in radians to the right and up.
    look: Vec2,
}

/// The scope of a finished sequence's last shot, for one more frame.
#[derive(Component)]
pub(super) struct Lingering;

/// A talk goes on a frame after its sequence ends. A stage that had the camera back in that frame
/// would cut to the line before, and then have to hold that shot over the next.
pub(super) fn linger(world: &mut World, scope: Entity) {
    let conversation = world.get::<Cued>(scope).and_then(|cued| cued.conversation);
    if conversation.is_some_and(|it| world.get::<OnStage>(it).is_some())
        && let Some(&Shot { hold, .. }) = world.get::<Shot>(scope)
        && world.get_entity(hold).is_ok()
    {
        let mut last = world.spawn((Name::new("Last shot"), Lingering));
        last.add_child(hold);
    }
}

pub(super) fn end_lingering(mut commands: Commands, all: Query<Entity, With<Lingering>>) {
    for scope in &all {
        commands.entity(scope).despawn();
    }
}

pub(super) fn look_around(
    asked: On<LookAround>,
    mut shots: Query<(&mut Shot, &PlayingSequence)>,
    settings: Res<SequenceSettings>,
) {
    for (mut shot, playing) in &mut shots {
        if playing.sequence().input() == InputPolicy::LookAround && asked.0.is_finite() {
            let range = settings.look_range;
            shot.look = (shot.look + asked.0).min(range).max(-range);
        }
    }
}

pub(super) fn shoot(
    mut commands: Commands,
    order: Res<SequenceOrder>,
    mut sequences: Query<(&Cued, &PlayingSequence, Option<&mut Shot>)>,
    mut holds: Query<&mut CameraShot>,
    (poses, present): (Poses, Query<&Transform>),
    time: Res<Time<Real>>,
) {
    for (rank, &scope) in order.0.iter().enumerate() {
        let Ok((cued, playing, shot)) = sequences.get_mut(scope) else {
            continue;
        };
        if cued.end == Some(SequenceEnd::Skipped) {
            // Everyone has just been moved, and only a cut hides that.
            if let Some(Ok(mut shot)) = shot.map(|it| holds.get_mut(it.hold)) {
                *shot = shot.clone().blending(Duration::ZERO, Duration::ZERO);
            }
            continue;
        }
        let frame = present.get(scope).copied().unwrap_or_default();
        let eyes = |role: &str| {
            let actor = playing.role(role).filter(|&it| present.contains(it))?;
            let eyes = (poses.eye_position(actor)).unwrap_or_else(|| poses.position(actor));
            Some(frame.compute_affine().inverse().transform_point3(eyes))
        };
        // Without a view, such as of someone who is gone, the last one stands.
        let Some(view) = playing.playhead.camera(eyes) else {
            continue;
        };
        let (hold, look) = match shot {
            Some(mut shot) => {
                shot.look *= (-DRIFT * frame_length(&time).as_secs_f32()).exp();
                (shot.hold, shot.look)
            }
            None => {
                debug!("the sequence `{}` takes the camera", cued.name);
                let (hold, look) = (commands.spawn(hold(scope, Hold::Camera)).id(), Vec2::ZERO);
                commands.entity(scope).try_insert(Shot { hold, look });
                (hold, look)
            }
        };

        let blend_out = playing.sequence().blend_out();
        let mut pose = Transform::from_translation(view.position).looking_at(view.look_at, Vec3::Y);
        pose.rotation =
            Quat::from_rotation_y(-look.x) * pose.rotation * Quat::from_rotation_x(look.y);
        let anchor = playing.anchor.filter(|&it| present.contains(it));
        let mut shot = CameraShot::new(pose, view.vfov)
            .relative_to(anchor.unwrap_or(scope))
            .blending(view.blend, blend_out);
        shot.focus_distance = view.position.distance(view.look_at).max(0.1);
        if let Some(overrule) = &mut shot.overrule {
            (overrule.rank, overrule.take) = (rank, view.cue.into());
        }
        commands.entity(hold).try_insert(shot);
    }
}
