//! The time in the game's world.

use super::simulation::Simulation;
use crate::{
    conversation::{PlayerConversation, bindings::StoryAppExt},
    frame::frame_time::StoryPaused,
    story::{ActiveStory, Facts},
};
use bevy::prelude::*;
use greenroom_schedule::{Calendar, ClockDuration, ClockTime};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WorldClock>();
    let calendar = Calendar::default();
    for (name, value) in calendar.facts(calendar.start()) {
        app.declare_fact(name, value);
    }
}

/// The day and time that schedules follow, and that dialogue reads as `$clock_hour` and the like.
///
/// It runs on `Time<Virtual>`, at the `day_length` of the story's schedules and from their `start`.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn sleep_until_morning(mut clock: ResMut<WorldClock>) {
///     let tomorrow = clock.now().day() + 1;
///     clock.set(ClockTime::new(tomorrow, TimeOfDay::new(7, 0)));
/// }
/// ```
#[derive(Resource, Reflect, Debug, Clone)]
#[type_path = "bevy_greenroom"]
pub struct WorldClock {
    #[reflect(ignore)]
    now: ClockTime,
    scale: f64,
    paused: bool,
    runs_in_conversations: bool,
    /// Whether the game's own clock drives this one.
    driven: bool,
    /// Whether this playthrough's time has been chosen, by the schedules, the game or a save.
    pub(super) started: bool,
    /// The time that it was last set to, until the town has jumped there.
    #[reflect(ignore)]
    pub(super) jump: Option<ClockTime>,
    /// How many times faster than their written speeds people are moving this frame.
    pub(super) rate: f64,
}

impl Default for WorldClock {
    fn default() -> Self {
        Self {
            now: ClockTime::default(),
            scale: 1.0,
            paused: false,
            runs_in_conversations: true,
            driven: false,
            started: false,
            jump: None,
            rate: 0.0,
        }
    }
}

impl WorldClock {
    /// The day and time.
    pub fn now(&self) -> ClockTime {
        self.now
    }

    /// Jumps forwards or backwards. Everyone who is not held is put exactly on their schedule.
    pub fn set(&mut self, time: ClockTime) {
        (self.now, self.jump, self.started) = (time, Some(time), true);
    }

    /// Lets `duration` pass at once, with every arrival and departure on the way.
    /// More than a day is a [jump](Self::set).
    pub fn advance(&mut self, duration: ClockDuration) {
        self.now = self.now + duration;
    }

    /// Follows the game's own clock: call it each frame. This one then stops running by itself.
    ///
    /// Going backwards, or on by more than a day, is a jump; for any other jump, use [`Self::set`].
    pub fn follow(&mut self, time: ClockTime) {
        match self.driven {
            true => self.now = time,
            false => self.set(time),
        }
        self.driven = true;
    }

    /// Runs by itself again after [`Self::follow`].
    pub fn stop_following(&mut self) {
        self.driven = false;
    }

    /// How many times faster than usual it runs.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Runs `scale` times faster than usual, and people move that much faster. A scale that is
    /// negative or not finite counts as zero.
    pub fn set_scale(&mut self, scale: f64) {
        self.scale = if scale.is_finite() {
            scale.max(0.0)
        } else {
            0.0
        };
    }

    /// Whether it has been paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Stops the clock, and everyone on a schedule with it, or lets it run again.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Whether time passes while the player is in a conversation.
    pub fn runs_in_conversations(&self) -> bool {
        self.runs_in_conversations
    }

    /// Chooses whether time passes while the player is in a conversation. By default it does.
    pub fn set_runs_in_conversations(&mut self, runs: bool) {
        self.runs_in_conversations = runs;
    }
}

pub(super) fn tick(
    mut clock: ResMut<WorldClock>,
    simulation: Res<Simulation>,
    story: Res<ActiveStory>,
    talking: Query<(), With<PlayerConversation>>,
    (time, paused): (Res<Time<Virtual>>, Res<StoryPaused>),
) {
    let town = &simulation.town;
    let calendar = town.schedules().calendar();
    let frame = calendar.clock_duration(time.delta()).as_seconds();
    let stopped = clock.paused
        || paused.0
        || story.story().is_none()
        || !(clock.runs_in_conversations || talking.is_empty());
    let rate = if frame == 0.0 || stopped && !clock.driven {
        0.0
    } else if clock.driven {
        (clock.now - town.now()).as_seconds() / frame
    } else {
        let scale = clock.scale;
        clock.advance(ClockDuration::from_seconds(frame * scale));
        scale
    };
    clock.bypass_change_detection().rate = rate;
}

/// Writes every frame, so that a new game, a save or a script that sets one cannot leave them wrong.
pub(super) fn publish_facts(
    mut facts: ResMut<Facts>,
    clock: Res<WorldClock>,
    simulation: Res<Simulation>,
    story: Res<ActiveStory>,
) {
    if story.story().is_none() {
        return;
    }
    for (name, value) in simulation.town.schedules().calendar().facts(clock.now) {
        if facts.get(name).as_ref() != Some(&value)
            && let Err(error) = facts.set(name, value)
        {
            warn_once!("the clock cannot keep its facts: {error}");
        }
    }
}
