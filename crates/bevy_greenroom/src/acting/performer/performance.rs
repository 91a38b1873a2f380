//! One step being performed.

use super::{
    AfterStep, Performer, PerformerStep, Stance, StepEnd, find_performer,
    rig::{self, NeedsRig, OutOfStance, Played, Rig},
};
use crate::{
    audio::sound::{StorySound, asset_path, is_suspended},
    frame::frame_time::frame_length,
    story::announce,
};
use bevy::{animation::RepeatAnimation, prelude::*};
use std::time::Duration;

/// How long a step waits for its model, and the flow for an animation that does not move.
const PATIENCE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Programme>()
        .add_message::<StepStarted>()
        .add_message::<StepEnded>()
        .add_observer(|asked: On<Perform>, mut commands: Commands| {
            commands.spawn((Name::new("Performance"), asked.0.clone()));
        })
        .add_observer(
            |on: On<Add, Performance>, mut programme: ResMut<Programme>| {
                programme.0.push(on.entity);
            },
        )
        .add_observer(close);
}

/// A step that is performed for as long as this entity lives.
///
/// The entity is despawned when the step ends or another takes its place, and despawning it sends
/// the performer back to their stance. Below a [`Suspended`](crate::Suspended) entity it is paused.
#[derive(Component, Debug, Clone)]
pub struct Performance {
    performer: Entity,
    step: String,
    repeats: bool,
    cause: Cause,
    waited: Duration,
}

/// Why a step is performed. It takes the place of one with the same cause or a lesser.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cause {
    Fidget,
    Gesture,
    Asked,
}

impl Performance {
    /// Has `performer` perform the step or the clip with this name.
    pub fn new(performer: Entity, step: impl Into<String>) -> Self {
        Self {
            performer,
            step: step.into(),
            repeats: false,
            cause: Cause::Asked,
            waited: Duration::ZERO,
        }
    }

    /// Repeats its animation until this entity is despawned.
    pub fn repeating(mut self) -> Self {
        self.repeats = true;
        self
    }

    pub(super) fn caused_by(mut self, cause: Cause) -> Self {
        self.cause = cause;
        self
    }

    /// Who performs.
    pub fn performer(&self) -> Entity {
        self.performer
    }

    /// The step's name.
    pub fn step(&self) -> &str {
        &self.step
    }

    fn suits(&self, stance: &Stance) -> bool {
        match self.cause {
            Cause::Fidget => stance.fidgets,
            Cause::Gesture => stance.gestures,
            Cause::Asked => true,
        }
    }
}

/// Request: perform a step, with nothing waiting for it.
#[derive(Event, Debug, Clone)]
pub struct Perform(Performance);

impl Perform {
    /// Has `performer` perform the step or the clip with this name, whatever they are doing.
    pub fn new(performer: Entity, step: impl Into<String>) -> Self {
        Self(Performance::new(performer, step))
    }

    /// The same, unless their [`Stance`] allows no gestures or they were asked for something else.
    pub fn gesture(performer: Entity, step: impl Into<String>) -> Self {
        Self(Performance::new(performer, step).caused_by(Cause::Gesture))
    }
}

/// On a [`Performer`] that is active. One without it is idle.
#[derive(Component, Debug, Clone, Copy)]
#[component(storage = "SparseSet")]
pub struct Performing(Entity);

impl Performing {
    /// The [`Performance`] entity.
    pub fn performance(&self) -> Entity {
        self.0
    }
}

/// Notice: a performer began a step.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct StepStarted {
    /// Who performs.
    #[event_target]
    pub performer: Entity,
    /// The step's name.
    pub step: String,
}

/// Notice: a step that sent [`StepStarted`] is over.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct StepEnded {
    /// Who performed.
    #[event_target]
    pub performer: Entity,
    /// The step's name.
    pub step: String,
    /// Whether it ran to its end, rather than being cut short.
    pub finished: bool,
}

/// Performances in the order in which they were asked for, so that every run plays them so.
#[derive(Resource, Default)]
pub(super) struct Programme(Vec<Entity>);

/// Beside a [`Performance`] that has begun.
#[derive(Component, Clone)]
struct Underway {
    step: PerformerStep,
    animation: Option<Played>,
    sound: Option<Entity>,
    /// Seconds of game time.
    age: f32,
    /// How far the animation had got in the last frame, and how long it has been there.
    last_seen: (f32, Duration),
    finished: bool,
}

fn close(
    gone: On<Remove, Performance>,
    mut commands: Commands,
    performances: Query<(&Performance, &Underway)>,
    mut programme: ResMut<Programme>,
) {
    let entity = gone.entity;
    programme.0.retain(|&other| other != entity);
    let Ok((performance, underway)) = performances.get(entity) else {
        return;
    };
    let ended = StepEnded {
        performer: performance.performer,
        step: performance.step.clone(),
        finished: underway.finished,
    };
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

pub(super) fn begin(world: &mut World) {
    for entity in world.resource::<Programme>().0.clone() {
        if world.get::<Underway>(entity).is_none()
            && !is_suspended(world, entity)
            && try_to_begin(world, entity).is_none()
        {
            world.try_despawn(entity).ok();
        }
    }
}

/// `None` if it is not going to happen.
fn try_to_begin(world: &mut World, entity: Entity) -> Option<()> {
    let performance = world.get::<Performance>(entity)?.clone();
    let (who, name) = (performance.performer, &performance.step);
    let is_asked = performance.cause == Cause::Asked;
    let Some(step) = world.get::<Performer>(who).map(|own| own.step(name)) else {
        if is_asked {
            warn!("the step `{name}` is left out: {who} is gone, or has no `Performer` component");
        }
        return None;
    };
    let earlier = world.get::<Performing>(who).map(Performing::performance);
    let rival = earlier.and_then(|earlier| world.get::<Performance>(earlier));
    if !performance.suits(world.get(who)?) || rival.is_some_and(|r| r.cause > performance.cause) {
        return None;
    }
    if step.animation.is_some() && world.get::<Rig>(who).is_none() {
        let is_coming = world.get::<NeedsRig>(who).is_some() && performance.waited < PATIENCE;
        if is_asked && is_coming {
            let waited = frame_length(world.resource());
            world.get_mut::<Performance>(entity)?.waited += waited;
            return Some(());
        } else if is_asked {
            warn!("the step `{name}` has no animation: {who} lacks `PerformerClips` or a model");
        }
    }

    world.entity_mut(who).insert(Performing(entity));
    if let Some(earlier) = earlier {
        world.try_despawn(earlier).ok();
    }
    let repeat = match performance.repeats || step.ends == StepEnd::Sound && step.sound.is_some() {
        true => RepeatAnimation::Forever,
        false => RepeatAnimation::Never,
    };
    let clip = step.animation.as_ref();
    let mut underway = Underway {
        animation: clip.and_then(|clip| rig::play(world, who, clip, repeat, true)),
        step,
        sound: None,
        age: 0.0,
        last_seen: default(),
        finished: false,
    };
    sound_if_due(world, entity, who, &mut underway);
    world.get_entity_mut(entity).ok()?.insert(underway);
    let (performer, step) = (who, performance.step);
    announce(world, StepStarted { performer, step });
    Some(())
}

fn sound_if_due(world: &mut World, entity: Entity, performer: Entity, underway: &mut Underway) {
    let step = &mut underway.step;
    if step
        .sound_delay
        .partial_cmp(&underway.age)
        .is_none_or(|order| order.is_le())
        && let Some(path) = step.sound.take().and_then(|path| asset_path(&path))
    {
        let mut sound = StorySound::file(path).at(performer);
        sound.caption = step.caption.clone();
        let rings_on = step.ends == StepEnd::Animation && underway.animation.is_some();
        let mut sound = world.spawn((Name::new("Step sound"), sound));
        if !rings_on {
            underway.sound = Some(sound.insert(ChildOf(entity)).id());
        }
    }
}

pub(super) fn follow(world: &mut World) {
    for entity in world.resource::<Programme>().0.clone() {
        if world.get::<Underway>(entity).is_some() && go_on(world, entity).is_none() {
            world.try_despawn(entity).ok();
        }
    }
}

/// `None` when it is over.
fn go_on(world: &mut World, entity: Entity) -> Option<()> {
    let performance = world.get::<Performance>(entity)?.clone();
    let mut underway = world.get::<Underway>(entity)?.clone();
    let who = performance.performer;
    if !performance.suits(world.get(who)?) {
        return None;
    }
    let paused = is_suspended(world, entity);
    let real_step = frame_length(world.resource());
    let mut is_moving = false;
    if let Some(animation) = underway.animation.and_then(|played| played.state(world)) {
        match paused {
            true => animation.pause(),
            false => animation.resume(),
        };
        let (elapsed, still_for) = underway.last_seen;
        let is_still = animation.elapsed() == elapsed && !paused;
        let still_for = if is_still {
            still_for + real_step
        } else {
            Duration::ZERO
        };
        underway.last_seen = (animation.elapsed(), still_for);
        is_moving = animation.repeat_mode() == RepeatAnimation::Never && !animation.is_finished();
    }
    // Animation runs on game time, which a game may pause for the whole of a conversation.
    let is_awaited = world.get::<ChildOf>(entity).is_some();
    if is_moving && is_awaited && underway.last_seen.1 > PATIENCE {
        let name = &performance.step;
        warn!("the step `{name}` is not waited for: its clip is missing, or game time is paused");
        return None;
    }
    if !paused {
        let game_step = world.resource::<Time<Virtual>>().delta();
        underway.age += if is_awaited && !is_moving {
            real_step
        } else {
            game_step
        }
        .as_secs_f32();
        sound_if_due(world, entity, who, &mut underway);
    }
    let is_sounding = underway
        .sound
        .is_some_and(|sound| world.get_entity(sound).is_ok());
    let is_busy = is_moving || is_sounding || underway.step.sound.is_some();
    underway.finished = !(is_busy || paused || performance.repeats);
    let then = underway.finished.then(|| underway.step.then.clone());
    *world.get_mut(entity)? = underway;

    let next = match then {
        None => return Some(()),
        Some(AfterStep::Idle) => return None,
        Some(AfterStep::Step(step)) => Performance::new(who, step),
        Some(AfterStep::Elsewhere { performer, step }) => {
            let other = find_performer(world, &performer, Some(who));
            if other.is_none() {
                warn_once!("the step `{step}` is left out: no performer is named `{performer}`");
            }
            Performance::new(other?, step)
        }
    };
    world.spawn((Name::new("Performance"), next.caused_by(performance.cause)));
    None
}
