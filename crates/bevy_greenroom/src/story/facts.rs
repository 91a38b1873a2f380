//! The world state that the story and the game share.

use super::{announce_later, asset::Playable};
use crate::frame::sets::GreenroomSystems;
use bevy::prelude::*;
use greenroom_story::{FactError, FactName, Report, Save, StoryState, Value};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Facts>()
        .add_message::<FactChanged>()
        .add_systems(
            PreUpdate,
            announce_changes
                .after(GreenroomSystems::Perform)
                .before(GreenroomSystems::Holds),
        );
}

/// Typed world state that both the story and the game read and write.
///
/// A fact set before the story has loaded is kept, and checked against its declaration then.
#[derive(Resource, Default)]
pub struct Facts {
    pub(crate) state: StoryState,
    /// The seed of this playthrough, once there is one.
    seed: Option<u64>,
    /// Whether `state` draws its random numbers from `seed` yet.
    seeded: bool,
}

impl Facts {
    /// The value of a fact, or `None` if there is no such fact.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.state.get(name)
    }

    /// Whether a fact exists and is `true`.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some(Value::Bool(true))
    }

    /// Changes a fact. It fails if the story declares no such fact, or another type for it.
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> Result<(), FactError> {
        self.state.set(name, value)
    }

    /// Every fact and its value.
    pub fn iter(&self) -> impl Iterator<Item = (FactName, Value)> + '_ {
        self.state.facts()
    }

    /// How many times a talk has been played to its end or left by a jump.
    pub fn visits(&self, talk: &str) -> u32 {
        self.state.visits(talk)
    }

    /// The whole playthrough, for questions such as [`StoryState::why_unavailable`].
    pub fn state(&self) -> &StoryState {
        &self.state
    }

    /// The seed that the other random streams derive theirs from.
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or_default()
    }

    pub(super) fn bind(&mut self, playable: &Playable) {
        log_report(&self.state.rebind(playable.story.clone()));
        if !std::mem::replace(&mut self.seeded, true) {
            self.state.reseed(*self.seed.get_or_insert(playable.seed));
            // Starting values are no news.
            self.state.take_changes();
        }
    }

    pub(crate) fn restore(&mut self, save: &Save) -> Report {
        let (state, report) = save.state(self.state.story().clone());
        (self.state, self.seeded) = (state, true);
        report
    }

    pub(super) fn release_story(&mut self) {
        self.state.rebind(StoryState::default().story().clone());
    }

    pub(super) fn reset(&mut self, playable: Option<&Playable>, seed: Option<u64>) {
        *self = Self { seed, ..default() };
        if let Some(playable) = playable {
            self.bind(playable);
        }
    }
}

/// Notice: a fact has a new value, whether the story or the game set it.
///
/// It comes once a frame for each fact, with the latest value. Loading a save or resetting the story
/// replaces all facts at once and has its own notice.
#[derive(Event, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FactChanged {
    /// The fact, without a leading `$`.
    pub name: FactName,
    /// Its new value.
    pub value: Value,
}

fn announce_changes(mut commands: Commands, mut facts: ResMut<Facts>) {
    for (name, value) in facts.bypass_change_detection().state.take_changes() {
        announce_later(&mut commands, FactChanged { name, value });
    }
}

pub(crate) fn log_report(report: &Report) {
    for note in report.notes() {
        warn!("{note}");
    }
}
