//! What a performer can do.

use bevy::prelude::*;
use std::time::Duration;

/// One thing that a [`Performer`](super::Performer) does: what plays, what ends it, and what follows.
#[derive(Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct PerformerStep {
    /// What lines, sequences and other steps call it.
    pub name: String,
    /// The clip to play, by its name in [`PerformerClips`](super::PerformerClips).
    pub animation: Option<String>,
    /// The asset to play, from where the performer is.
    pub sound: Option<String>,
    /// Seconds into the step at which the sound starts.
    pub sound_delay: f32,
    /// The Fluent message that describes the sound.
    pub caption: Option<String>,
    /// Which of the two ends the step. If it has only one of them, that one does.
    pub ends: StepEnd,
    /// What follows, unless the step is cut short.
    pub then: AfterStep,
}

impl PerformerStep {
    /// A step that plays nothing yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..default()
        }
    }

    /// Plays this clip.
    pub fn with_animation(mut self, clip: impl Into<String>) -> Self {
        self.animation = Some(clip.into());
        self
    }

    /// Plays this asset.
    pub fn with_sound(mut self, path: impl Into<String>) -> Self {
        self.sound = Some(path.into());
        self
    }

    /// Starts the sound this far into the step.
    pub fn with_sound_delay(mut self, delay: Duration) -> Self {
        self.sound_delay = delay.as_secs_f32();
        self
    }

    /// Describes the sound with this Fluent message.
    pub fn captioned(mut self, message: impl Into<String>) -> Self {
        self.caption = Some(message.into());
        self
    }

    /// Says what ends it.
    pub fn ended_by(mut self, ends: StepEnd) -> Self {
        self.ends = ends;
        self
    }

    /// Goes on to another of the same performer's steps.
    pub fn then(mut self, step: impl Into<String>) -> Self {
        self.then = AfterStep::Step(step.into());
        self
    }

    /// Goes idle, and has the actor or the performer with this name go on.
    pub fn then_on(mut self, performer: impl Into<String>, step: impl Into<String>) -> Self {
        let (performer, step) = (performer.into(), step.into());
        self.then = AfterStep::Elsewhere { performer, step };
        self
    }
}

/// What ends a step.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum StepEnd {
    /// The animation. The sound rings on.
    #[default]
    Animation,
    /// The sound. The animation repeats until then.
    Sound,
    /// Whichever lasts longer.
    Both,
}

/// What follows a step.
#[derive(Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum AfterStep {
    /// The performer goes back to its stance.
    #[default]
    Idle,
    /// It performs this step.
    Step(String),
    /// It goes back to its stance, and another performs.
    Elsewhere {
        /// The other's name as an actor, or else its `Name`.
        performer: String,
        /// The other's step.
        step: String,
    },
}

/// A step that an idle performer takes by itself.
#[derive(Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Fidget {
    /// The step's name.
    pub step: String,
    /// How likely it is, beside the performer's other fidgets.
    pub weight: f32,
}
