//! The running state of a conversation.

use super::SpokenLine;
use bevy::prelude::*;
use greenroom_story::{Action, Runner, Ticket, Value};
use serde::{Deserialize, Serialize};

/// Beside a `Conversation`.
#[derive(Component)]
pub(crate) struct Playing {
    /// Absent only while the runner is taking a step.
    pub(crate) runner: Option<Runner>,
    pub(super) tasks: Vec<Task>,
    /// The commands that a loaded save is going to give again.
    pub(super) repeats: Vec<SavedCommand>,
    pub(super) last_line: Option<SpokenLine>,
}

/// A strand of the flow that waits for `entity` to be despawned.
pub(super) struct Task {
    pub(super) ticket: Ticket,
    pub(super) entity: Entity,
    pub(super) command: Option<SavedCommand>,
}

/// A command, as a save holds it.
#[derive(Serialize, Deserialize, Clone)]
pub(super) struct SavedCommand {
    name: String,
    text: String,
    pub(super) progress: Option<Value>,
}

impl SavedCommand {
    pub(super) fn of(action: &Action) -> Self {
        Self {
            name: action.name().to_owned(),
            text: action.text().to_owned(),
            progress: None,
        }
    }
}

impl Playing {
    pub(super) fn new(mut runner: Runner, repeats: Vec<SavedCommand>) -> Self {
        // This starts the record.
        runner.take_crossings();
        Self {
            runner: Some(runner),
            tasks: Vec::new(),
            repeats,
            last_line: None,
        }
    }

    /// The saved command that `action` gives again. Its arguments may have been edited since.
    pub(super) fn take_repeat(&mut self, action: &Action) -> Option<SavedCommand> {
        let all = self.repeats.iter().enumerate();
        let named = all.filter(|(_, saved)| saved.name == action.name());
        let (index, _) = named.min_by_key(|(_, saved)| saved.text != action.text())?;
        Some(self.repeats.remove(index))
    }
}
