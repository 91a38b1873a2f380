//! Performances that have begun, as far as their end.

use super::{
    AfterStep, Perform, Performance, PerformerStep, Performing, Stance, StepEnd, StepEnded,
    StepStarted, find_performer,
    performance::Cause,
    rig::{OutOfStance, Played, Rigs},
    stance::{Stances, in_force},
};
use crate::{
    audio::sound::{StorySound, asset_path},
    conversation::Suspensions,
    frame::frame_time::frame_length,
    story::announce,
};
use bevy::{
    animation::RepeatAnimation,
    ecs::{entity::Entities, entity_disabling::Disabled},
    prelude::*,
};
use std::time::Duration;

/// How long a step waits for its model, and the flow for an animation that does not move.
pub(super) const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PerformanceOrder>()
        .add_message::<StepStarted>()
        .add_message::<StepEnded>()
        .add_observer(|asked: On<Perform>, mut commands: Commands| {
            commands.spawn((Name::new("Performance"), asked.0.clone()));
        })
        .add_observer(
            |on: On<Add, Performance>, mut order: ResMut<PerformanceOrder>| {
                order.0.push(on.entity);
            },
        )
        .add_observer(close);
}

/// Performances in the order in which they were asked for, so that every run plays them so.
#[derive(Resource, Default)]
pub(crate) struct PerformanceOrder(pub(super) Vec<Entity>);

/// Beside a [`Performance`] that has begun.
#[derive(Component)]
pub(crate) struct Underway {
    step: PerformerStep,
    animation: Option<Played>,
    /// The seconds of a layer or a mime, which keep the conversation's time.
    lasts: Option<f32>,
    sound: Option<Entity>,
    /// In seconds.
    pub(crate) age: f32,
    /// How far the animation had got in the last frame, and how long it has been there.
    last_seen: (f32, Duration),
    finished: bool,
}

pub(super) fn suits(cause: Cause, stance: &Stance) -> bool {
    match cause {
        Cause::Fidget => stance.fidgets,
        Cause::Gesture => stance.gestures,
        Cause::Asked => true,
    }
}

fn close(
    gone: On<Remove, Performance>,
    mut commands: Commands,
    performances: Query<(&Performance, &Underway)>,
    mut order: ResMut<PerformanceOrder>,
) {
    let entity = gone.entity;
    order.0.retain(|&other| other != entity);
    let Ok((performance, underway)) = performances.get(entity) else {
        return;
    };
    let ended = StepEnded {
        performer: performance.performer(),
        step: performance.step().to_owned(),
        finished: underway.finished,
    };
    debug!("{ended:?}");
    commands.queue(move |world: &mut World| {
        if let Ok(mut performer) = world.get_entity_mut(ended.performer)
            && performer
                .get::<Performing>()
                .is_some_and(|now| now.0 == entity)
        {
            performer.remove::<Performing>().insert(OutOfStance);
        }
        announce(world, ended);
    });
}

impl Underway {
    pub(super) fn new(step: PerformerStep, animation: Option<Played>, lasts: Option<f32>) -> Self {
        Self {
            step,
            animation,
            lasts,
            sound: None,
            age: 0.0,
            last_seen: default(),
            finished: false,
        }
    }

    pub(super) fn sound_if_due(
        &mut self,
        commands: &mut Commands,
        entity: Entity,
        performer: Entity,
    ) {
        let step = &mut self.step;
        if (step.sound_delay.partial_cmp(&self.age)).is_none_or(|order| order.is_le())
            && let Some(path) = step.sound.take().and_then(|path| asset_path(&path))
        {
            let mut sound = StorySound::file(path).at(performer);
            sound.caption = step.caption.clone();
            let rings_on = step.ends == StepEnd::Animation
                && (self.animation.is_some() || self.lasts.is_some());
            let sound = commands.spawn((Name::new("Step sound"), sound)).id();
            if !rings_on {
                self.sound = Some(sound);
                commands.queue(
                    move |world: &mut World| match world.get_entity_mut(entity) {
                        Ok(mut performance) => drop(performance.add_child(sound)),
                        Err(_) => drop(world.try_despawn(sound)),
                    },
                );
            }
        }
    }

    /// Pauses or resumes its animation, and says whether that has an end still to reach.
    fn follow_animation(&mut self, rigs: &mut Rigs, paused: bool, frame: Duration) -> bool {
        let Some(animation) = self.animation.and_then(|played| rigs.state(played)) else {
            return false;
        };
        match paused {
            true => animation.pause(),
            false => animation.resume(),
        };
        let (elapsed, still_for) = self.last_seen;
        self.last_seen = match animation.elapsed() == elapsed && !paused {
            true => (elapsed, still_for + frame),
            false => (animation.elapsed(), Duration::ZERO),
        };
        animation.repeat_mode() == RepeatAnimation::Never && !animation.is_finished()
    }
}

pub(super) fn follow(
    mut commands: Commands,
    order: Res<PerformanceOrder>,
    mut performances: Query<(&Performance, &mut Underway, Has<ChildOf>), Allow<Disabled>>,
    stances: Query<Stances, Allow<Disabled>>,
    (mut rigs, suspensions, entities): (Rigs, Suspensions, &Entities),
    (real_time, game_time): (Res<Time<Real>>, Res<Time<Virtual>>),
) {
    let frame = frame_length(&real_time);
    for &entity in &order.0 {
        let Ok((performance, mut underway, is_awaited)) = performances.get_mut(entity) else {
            continue;
        };
        let (who, name, cause) = (
            performance.performer(),
            performance.step(),
            performance.cause,
        );
        if !stances.get(who).is_ok_and(|it| suits(cause, in_force(it))) {
            debug!("the step `{name}` is cut short: {who} is gone, or has taken another stance");
            commands.entity(entity).try_despawn();
            continue;
        }
        let paused = suspensions.cover(entity);
        let is_moving = underway.follow_animation(&mut rigs, paused, frame);
        // Animation runs on game time, which a game may pause for the whole of a conversation.
        if is_moving && is_awaited && underway.last_seen.1 > PATIENCE {
            warn!(
                "the step `{name}` is not waited for: its clip is missing, or game time is paused"
            );
            commands.entity(entity).try_despawn();
            continue;
        }
        if paused {
            continue;
        }
        let passed = if (is_awaited && !is_moving) || underway.lasts.is_some() {
            frame
        } else {
            game_time.delta()
        };
        underway.age += passed.as_secs_f32();
        let is_moving = is_moving || underway.lasts.is_some_and(|it| underway.age < it);
        let was_to_sound = underway.step.sound.is_some();
        underway.sound_if_due(&mut commands, entity, who);
        let is_sounding =
            (underway.sound).is_some_and(|it| was_to_sound || entities.contains_spawned(it));
        if !(is_moving || is_sounding || underway.step.sound.is_some() || performance.repeats) {
            underway.finished = true;
            let then = underway.step.then.clone();
            commands.queue(move |world: &mut World| {
                if let Some((next, step)) = next_step(world, who, then) {
                    let next = Performance::new(next, step).caused_by(cause);
                    world.spawn((Name::new("Performance"), next));
                }
            });
            commands.entity(entity).try_despawn();
        }
    }
}

/// Who goes on after one of `performer`'s steps, and with which.
fn next_step(world: &mut World, performer: Entity, then: AfterStep) -> Option<(Entity, String)> {
    match then {
        AfterStep::Idle => None,
        AfterStep::Step(step) => Some((performer, step)),
        AfterStep::Elsewhere {
            performer: name,
            step,
        } => {
            let other = find_performer(world, &name, Some(performer));
            if other.is_none() {
                warn_once!("the step `{step}` is left out: no performer is named `{name}`");
            }
            Some((other?, step))
        }
    }
}

/// Leaves a performer that has no stance to go back to, such as a door, as a step would have.
#[cfg(feature = "sequence")]
pub(crate) fn take_final_pose(world: &mut World, performer: Entity, step: &str) {
    /// Steps can go round for ever.
    const LONGEST_CHAIN: usize = 32;
    fn seek_end(In((performer, clip)): In<(Entity, String)>, mut rigs: Rigs) {
        let played = rigs.play(performer, &clip, RepeatAnimation::Never, true);
        if let Some(animation) = played.and_then(|played| rigs.state(played)) {
            animation.set_seek_time(f32::MAX);
        }
    }
    let mut next = Some((performer, step.to_owned()));
    for _ in 0..LONGEST_CHAIN {
        let step =
            |(who, name): (_, String)| Some((who, world.get::<super::Performer>(who)?.step(&name)));
        let Some((performer, step)) = next.and_then(step) else {
            return;
        };
        let stays = (world.get::<Stance>(performer)).is_some_and(|it| it.animation.is_none());
        if let Some(clip) = step.animation.filter(|_| stays)
            && let Err(error) = world.run_system_cached_with(seek_end, (performer, clip))
        {
            warn!(
                "{performer} does not take the last pose of `{}`: {error}",
                step.name
            );
        }
        next = next_step(world, performer, step.then);
    }
}
