//! Which of several shots is shown, and the way from one to the next.

use super::{CameraShot, Driven, hand_back, level_frame, story_camera};
use crate::{actor::world_pose, film::stage::StagingSettings, frame::frame_time::frame_length};
use bevy::prelude::*;
use std::time::Duration;

/// Where shots that have an [`Overrule`] are written, before a stage chooses its own.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Overruling;

/// Beside a [`CameraShot`] that is shown in place of a stage's.
#[derive(Component, Clone, Copy)]
pub(crate) struct Overrule {
    /// Of several, the highest is shown.
    pub(crate) rank: usize,
    /// A change in this is a new shot.
    pub(crate) take: usize,
    /// How long the camera takes to get here. Zero is a cut.
    pub(crate) blend_in: Duration,
    /// How long it takes to get from here to the shot that is left when this one goes.
    pub(crate) blend_out: Duration,
}

#[derive(Resource, Default)]
pub(super) struct Crossing {
    /// The hold whose shot was shown last frame.
    shown: Option<(Entity, Option<Overrule>)>,
    origin: Option<Origin>,
}

/// The picture that the camera is on its way from.
#[derive(Clone, Copy)]
struct Origin {
    /// In the space of the shot that it is going to.
    pose: Transform,
    vfov: f32,
    age: Duration,
    length: Duration,
}

pub(super) type Shots = QueryState<(Entity, &'static CameraShot, Option<&'static Overrule>)>;

/// Whether a stage's shot would not be seen.
pub(crate) fn is_overruled(world: &mut World) -> bool {
    let any = |shots: Query<(), With<Overrule>>| !shots.is_empty();
    world.run_system_cached(any).unwrap_or_default()
}

/// This frame's shot, on its way from the one before.
pub(super) fn choose(world: &mut World, shots: &mut Shots) -> Option<CameraShot> {
    let best = shots
        .iter(world)
        .max_by_key(|(.., overrule)| overrule.map(|it| it.rank));
    let best = best.map(|(hold, shot, overrule)| (hold, *shot, overrule.copied()));
    let Crossing { shown, mut origin } = std::mem::take(&mut *world.resource_mut());
    let (hold, mut shot, overrule) = best?;

    let take = |overrule: Option<Overrule>| overrule.map(|it| it.take);
    let was_left_by_cut = world
        .resource::<Driven>()
        .shot
        .is_some_and(|(_, it)| it.leave_by_cut);
    let blend = match (shown, overrule) {
        (Some((before, earlier)), _) if before == hold && take(earlier) == take(overrule) => {
            // A stage that cuts while the camera is still on its way there only changes the goal.
            origin.filter(|_| shot.cut).map(|origin| origin.length)
        }
        (Some((_, None)), Some(_)) if was_left_by_cut => Some(Duration::ZERO),
        (_, Some(overrule)) => Some(overrule.blend_in),
        (Some((_, Some(_))), None) if shot.leave_by_cut => Some(Duration::ZERO),
        (Some((_, Some(earlier))), None) => Some(earlier.blend_out),
        (_, None) => None,
    };
    let frame = level_frame(world_pose(world, shot.anchor));
    if let Some(length) = blend {
        origin = leave(world, &frame, length);
        shot.cut = origin.is_none();
        hand_back::forget_path(world);
    }
    if let Some(from) = &mut origin {
        from.age += frame_length(world.resource());
    }
    origin.take_if(|from| from.age >= from.length);
    if let Some(from) = origin {
        let progress = SmoothStepCurve.sample_clamped(from.age.div_duration_f32(from.length));
        let (goal, start) = (frame * shot.pose, frame * from.pose);
        let pose = hand_back::blend(world, &goal, shot.focus_distance, &start, 1.0 - progress);
        shot.pose = GlobalTransform::from(pose).reparented_to(&frame.into());
        shot.vfov = from.vfov.lerp(shot.vfov, progress);
        shot.blur *= progress;
    }
    let shown = Some((hold, overrule));
    *world.resource_mut() = Crossing { shown, origin };
    Some(shot)
}

/// What the last frame showed, whoever had the camera. `None` if only a cut can leave it.
fn leave(world: &mut World, frame: &Transform, length: Duration) -> Option<Origin> {
    let camera = story_camera(world)?;
    let lens = world.get::<Camera>(camera)?.clip_from_view();
    let is_perspective = lens.w_axis.w == 0.0 && lens.y_axis.y > 0.0;
    let may_move = !length.is_zero() && !world.resource::<StagingSettings>().reduced_motion;
    (is_perspective && may_move).then_some(Origin {
        pose: world
            .get::<GlobalTransform>(camera)?
            .reparented_to(&(*frame).into()),
        vfov: 2.0 * lens.y_axis.y.recip().atan(),
        age: Duration::ZERO,
        length,
    })
}
