//! One step being performed.

use bevy::prelude::*;

/// A step that is performed for as long as this entity lives.
///
/// The entity is despawned when the step ends or another takes its place, and despawning it sends
/// the performer back to their stance. Below a [`Suspended`](crate::Suspended) entity it is paused.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn dance_until_the_talk_ends(In(call): In<CommandCall<Entity>>, mut commands: Commands) {
///     let dance = Performance::new(call.args, "dance").repeating();
///     commands.spawn((dance, ChildOf(call.conversation)));
/// }
/// ```
#[derive(Component, Debug, Clone)]
pub struct Performance {
    performer: Entity,
    step: String,
    pub(super) repeats: bool,
    pub(super) cause: Cause,
    /// Whom it is made at.
    pub(crate) at: Option<Entity>,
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
            at: None,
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
}

/// Request: perform a step, with nothing waiting for it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn wave(In(smith): In<Entity>, mut commands: Commands) {
///     commands.trigger(Perform::new(smith, "wave"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct Perform(pub(super) Performance);

impl Perform {
    /// Has `performer` perform the step or the clip with this name, whatever they are doing.
    pub fn new(performer: Entity, step: impl Into<String>) -> Self {
        Self(Performance::new(performer, step))
    }

    /// The same, unless their [`Stance`](super::Stance) allows no gestures or they were asked for something else.
    pub fn gesture(performer: Entity, step: impl Into<String>) -> Self {
        Self(Performance::new(performer, step).caused_by(Cause::Gesture))
    }

    /// Says whom or what an `Expressive` actor points at.
    pub fn at(mut self, target: Entity) -> Self {
        self.0.at = Some(target);
        self
    }
}

/// On a [`Performer`](super::Performer) that is active. One without it is idle.
#[derive(Component, Reflect, Debug, Clone, Copy)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
pub struct Performing(pub(super) Entity);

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
