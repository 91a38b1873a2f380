//! The world state that the story and the game share.

use super::{announce_later, asset::Playable};
use crate::frame::sets::GreenroomSystems;
use bevy::prelude::*;
use greenroom_story::{FactError, FactName, Report, Save, StoryState, Value};
use std::collections::BTreeMap;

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
    /// What the game last heard of each fact of a playthrough that has been replaced, or `None`
    /// if that is not known. One that no story declares just now stays here until one does.
    heard: BTreeMap<FactName, Option<Value>>,
    /// Whether `heard` has to be looked at.
    is_replaced: bool,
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
        self.is_replaced = true;
        if !std::mem::replace(&mut self.seeded, true) {
            self.state.reseed(*self.seed.get_or_insert(playable.seed));
            // Starting values are no news.
            self.state.take_changes();
        }
    }

    pub(crate) fn restore(&mut self, save: &Save) -> Report {
        let (state, report) = save.state(self.state.story().clone());
        (self.seed, self.seeded) = (Some(state.seed()), true);
        self.replace(state);
        for (name, _) in self.state.facts() {
            self.heard.entry(name).or_default();
        }
        report
    }

    fn replace(&mut self, state: StoryState) {
        let mut earlier = std::mem::replace(&mut self.state, state);
        let unheard = earlier
            .take_changes()
            .into_iter()
            .map(|(name, _)| (name, None));
        for (name, value) in unheard.chain(earlier.facts().map(|(name, it)| (name, Some(it)))) {
            self.heard.entry(name).or_insert(value);
        }
        self.is_replaced = true;
    }

    fn take_changes(&mut self) -> Vec<(FactName, Value)> {
        let mut changes = self.state.take_changes();
        if std::mem::take(&mut self.is_replaced) {
            for (name, _) in &changes {
                self.heard.remove(name);
            }
            self.heard.retain(|name, heard| {
                let now = self.state.get(name);
                let news = now.clone().filter(|_| now != *heard);
                changes.extend(news.map(|value| (name.clone(), value)));
                now.is_none()
            });
        }
        changes
    }

    pub(super) fn release_story(&mut self) {
        self.state.rebind(StoryState::default().story().clone());
    }

    pub(super) fn reset(&mut self, playable: Option<&Playable>, seed: Option<u64>) {
        (self.seed, self.seeded) = (seed, false);
        self.replace(default());
        if let Some(playable) = playable {
            self.bind(playable);
        }
    }
}

/// Notice: a fact has a new value, whether the story or the game set it.
///
/// It comes once a frame for each fact, with the latest value. Loading a save or beginning a new
/// game sends it for each fact whose value that changes.
#[derive(Event, Message, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct FactChanged {
    /// The fact, without a leading `$`.
    pub name: FactName,
    /// Its new value.
    pub value: Value,
}

fn announce_changes(mut commands: Commands, mut facts: ResMut<Facts>) {
    for (name, value) in facts.bypass_change_detection().take_changes() {
        announce_later(&mut commands, FactChanged { name, value });
    }
}

pub(crate) fn log_report(report: &Report) {
    for note in report.notes() {
        warn!("{note}");
    }
}
