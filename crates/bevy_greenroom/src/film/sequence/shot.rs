//! A sequence's camera.

use super::{
    Cued, LookAround, PlayingSequence, SequenceEnd, SequenceSettings, casting::is_there, play::Run,
    walk::eyes_of,
};
use crate::{
    film::camera::{CameraShot, Overrule},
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
pub(super) fn linger(world: &mut World, scope: Entity) -> Option<()> {
    let hold = world.get::<Shot>(scope)?.hold;
    world.get::<crate::film::stage::OnStage>(world.get::<Cued>(scope)?.conversation?)?;
    let last = world.spawn((Name::new("Last shot"), Lingering)).id();
    world.get_entity_mut(hold).ok()?.insert(ChildOf(last));
    Some(())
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

pub(super) fn shoot(world: &mut World) {
    for (rank, scope) in world
        .resource::<super::Bill>()
        .0
        .clone()
        .into_iter()
        .enumerate()
    {
        shoot_one(world, scope, rank);
    }
}

fn shoot_one(world: &mut World, scope: Entity, rank: usize) -> Option<()> {
    if world.get::<Cued>(scope)?.end == Some(SequenceEnd::Skipped) {
        // Everyone has just been moved, and only a cut hides that.
        let mut hold = world.get_entity_mut(world.get::<Shot>(scope)?.hold).ok()?;
        hold.get_mut::<Overrule>()?.blend_out = Duration::ZERO;
        hold.get_mut::<CameraShot>()?.leave_by_cut = true;
        return Some(());
    }
    let playing = world.get::<PlayingSequence>(scope)?;
    // Without a view, such as of someone who is gone, the last one stands.
    let view = playing
        .playhead
        .camera(|role| eyes_of(world, scope, playing, role))?;
    let blend_out = playing.sequence().blend_out();
    let anchor = world
        .get::<Run>(scope)?
        .anchor
        .filter(|&it| is_there(world, it));
    if world.get::<Shot>(scope).is_none() {
        let hold = world.spawn(hold(scope, Hold::Camera)).id();
        world.entity_mut(scope).insert(Shot {
            hold,
            look: Vec2::ZERO,
        });
    }
    let seconds = frame_length(world.resource()).as_secs_f32();
    let mut shot = world.get_mut::<Shot>(scope)?;
    shot.look *= (-DRIFT * seconds).exp();
    let Shot { hold, look } = *shot;

    let mut pose = Transform::from_translation(view.position).looking_at(view.look_at, Vec3::Y);
    pose.rotation = Quat::from_rotation_y(-look.x) * pose.rotation * Quat::from_rotation_x(look.y);
    let shot = CameraShot {
        anchor: anchor.unwrap_or(scope),
        pose,
        vfov: view.vfov,
        focus_distance: view.position.distance(view.look_at).max(0.1),
        blur: 0.0,
        cut: false,
        leave_by_cut: blend_out.is_zero(),
    };
    let overrule = Overrule {
        rank,
        take: view.cue.into(),
        blend_in: view.blend,
        blend_out,
    };
    world.get_entity_mut(hold).ok()?.insert((shot, overrule));
    Some(())
}
