//! Beginning a performance: as a clip, as a layer, or with no clip at all.

use super::{
    Performance, Performer, PerformerStep, Performing, StepEnd, StepStarted,
    layer::Layerer,
    performance::Cause,
    playing::{PATIENCE, PerformanceOrder, Underway, suits},
    rig::{NeedsRig, Rigs},
    stance::{Stances, in_force},
};
use crate::{
    actor::{
        bodies::{Bodies, Poses},
        measurements::Measurements,
    },
    conversation::Suspensions,
    frame::frame_time::frame_length,
    story::announce_later,
};
use bevy::{animation::RepeatAnimation, ecs::entity_disabling::Disabled, prelude::*};
use std::time::Duration;

/// Beside a [`Performance`]: how long it has waited for its model.
#[derive(Component)]
struct Waited(Duration);

/// On a performer who can make do without a clip of the very name that is asked for. It is given
/// that name, the clips' names, and whether the step is made at someone.
#[derive(Component)]
pub(crate) struct Understudy(pub(crate) fn(&str, &[&str], bool) -> Option<Substitute>);

#[cfg_attr(not(feature = "expressive"), expect(dead_code))]
pub(crate) enum Substitute {
    Clip(String),
    /// No clip, for this many seconds.
    Mime(f32),
}

/// Beside a [`Performance`] that has no clip: the name of what is to be acted.
#[derive(Component)]
#[cfg_attr(not(feature = "expressive"), expect(dead_code))]
pub(crate) struct Mimed(pub(crate) String);

/// Each is tried by itself, because it has to see what the one before it did.
pub(super) fn begin(
    mut commands: Commands,
    order: Res<PerformanceOrder>,
    underway: Query<(), (With<Underway>, Allow<Disabled>)>,
    suspensions: Suspensions,
) {
    for &entity in &order.0 {
        if !underway.contains(entity) && !suspensions.cover(entity) {
            commands.run_system_cached_with(try_to_begin, entity);
        }
    }
}

type Candidate = (
    &'static Performer,
    Stances,
    Option<&'static Understudy>,
    Option<&'static Performing>,
    Has<NeedsRig>,
);

fn try_to_begin(
    In(entity): In<Entity>,
    mut commands: Commands,
    performances: Query<(&Performance, Option<&Waited>), Allow<Disabled>>,
    performers: Query<Candidate, Allow<Disabled>>,
    (mut rigs, mut layers, poses): (Rigs, Layerer, Poses),
    time: Res<Time<Real>>,
) {
    // An observer of an earlier one may have despawned it.
    let Ok((performance, waited)) = performances.get(entity) else {
        return;
    };
    let (who, name, cause) = (
        performance.performer(),
        performance.step(),
        performance.cause,
    );
    let Ok((performer, stances, understudy, earlier, needs_rig)) = performers.get(who) else {
        let why = format!("{who} is gone, or has no `Performer` component");
        match cause {
            Cause::Asked => warn!("the step `{name}` is left out: {why}"),
            _ => debug!("the step `{name}` is left out: {why}"),
        }
        return commands.entity(entity).try_despawn();
    };
    let earlier = earlier.map(Performing::performance);
    let rival = earlier.and_then(|earlier| performances.get(earlier).ok());
    if !suits(cause, in_force(stances)) || rival.is_some_and(|(rival, _)| rival.cause > cause) {
        debug!(
            "the step `{name}` is left out: {who} is busy, or in a stance that it does not suit"
        );
        return commands.entity(entity).try_despawn();
    }
    let mut step = performer.step(name);
    let mime = understudy.and_then(|understudy| {
        let clips = Vec::from_iter(rigs.of(who).into_iter().flat_map(|rig| rig.names()));
        substitute(&mut step, understudy, &clips, performance.at.is_some())
    });
    let is_missed = cause == Cause::Asked || (understudy.is_some() && !needs_rig);
    if is_missed && step.animation.is_some() && rigs.of(who).is_none() {
        let waited = waited.map_or(Duration::ZERO, |waited| waited.0);
        if needs_rig && waited < PATIENCE {
            let waited = Waited(waited + frame_length(&time));
            commands.entity(entity).try_insert(waited);
            return;
        }
        warn!("the step `{name}` has no animation: {who} lacks `PerformerClips` or a model");
    }

    let repeat = match performance.repeats || step.ends == StepEnd::Sound && step.sound.is_some() {
        true => RepeatAnimation::Forever,
        false => RepeatAnimation::Never,
    };
    let is_upright = cause == Cause::Gesture && understudy.is_none() && !poses.is_seated(who);
    let measured = poses
        .part::<Measurements>(who)
        .filter(|_| cause == Cause::Gesture);
    let top = measured.map(|it| it.upper_body);
    let is_layered = rigs.is_shared(who) || (top.is_some() && !is_upright);
    let clip = step.animation.as_ref();
    let layer = clip
        .filter(|_| is_layered)
        .and_then(|clip| rigs.of(who)?.clip(clip));
    let repeats = repeat == RepeatAnimation::Forever;
    let layer = layer.and_then(|it| layers.begin(who, it, (top.unwrap_or(who), entity), repeats));
    let animation = clip
        .filter(|_| layer.is_none())
        .and_then(|it| rigs.play(who, it, repeat, true));
    let lasts = layer.filter(|_| !repeats).or(mime.as_ref().map(|it| it.1));
    let mut underway = Underway::new(step, animation, lasts);
    if let Some((name, _)) = mime {
        commands.entity(entity).try_insert(Mimed(name));
    }
    underway.sound_if_due(&mut commands, entity, who);
    commands.entity(entity).try_insert(underway);
    commands.entity(who).try_insert(Performing(entity));
    if let Some(earlier) = earlier {
        commands.entity(earlier).try_despawn();
    }
    debug!("{who} begins the step `{name}`");
    let (performer, step) = (who, name.to_owned());
    announce_later(&mut commands, StepStarted { performer, step });
}

/// Swaps a step's clip for one that the model has. If it is to be mimed, gives its name and seconds.
fn substitute(
    step: &mut PerformerStep,
    understudy: &Understudy,
    clips: &[&str],
    is_aimed: bool,
) -> Option<(String, f32)> {
    match understudy.0(step.animation.as_ref()?, clips, is_aimed)? {
        Substitute::Clip(clip) => {
            step.animation = Some(clip);
            None
        }
        Substitute::Mime(seconds) => step.animation.take().zip(Some(seconds)),
    }
}
