//! Where the floors above take part in the flow, which names none of them.

use super::CurrentLine;
use bevy::prelude::*;
use greenroom_story::{LineId, Roll, Runner};
use serde::{Deserialize, Serialize};

/// A button was pressed at a line. An observer with more of the line to show takes the press.
#[derive(Event)]
pub(crate) struct LinePressed {
    pub(crate) conversation: Entity,
    pub(crate) is_taken: bool,
}

/// The flow is about to go on from this conversation's [`CurrentLine`].
#[derive(Event, Clone, Copy)]
pub(crate) struct LeavingLine(pub(crate) Entity);

/// Dice have been thrown, and the flow waits until `task` is despawned.
#[derive(Event, Clone)]
pub(crate) struct RollReached {
    pub(crate) conversation: Entity,
    pub(crate) task: Entity,
    pub(crate) roll: Roll,
}

/// On an actor who may move any distance without ending their conversation. When it is removed,
/// the leash is measured afresh.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub(crate) struct OffLeash;

/// While this entity lives, a paused conversation of this actor's does not resume.
#[derive(Component)]
pub(crate) struct Occupying(pub(crate) Entity);

/// Beside a [`CurrentLine`]: the names of its events that have fired so far.
#[derive(Component, Clone, Default)]
pub(crate) struct FiredInLine(pub(crate) Vec<String>);

/// On a conversation that goes on from a save or an interruption: the events that had fired in
/// the lines that it is going to show again.
#[derive(Component, Serialize, Deserialize, Debug, Clone, Default)]
pub(crate) struct FiredEvents(Vec<(LineId, Vec<String>)>);

impl FiredEvents {
    /// What a conversation must not fire again if it is stopped now and taken up later.
    pub(super) fn of(world: &World, conversation: Entity) -> Self {
        let mut all = world.get::<Self>(conversation).cloned().unwrap_or_default();
        let shown = world.get::<CurrentLine>(conversation);
        if let Some((line, FiredInLine(fired))) = shown.zip(world.get::<FiredInLine>(conversation))
            && !fired.is_empty()
        {
            all.0.push((line.id().clone(), fired.clone()));
        }
        all
    }

    /// Follows the lines that a patch has given other ids, shown or put off by a bridge.
    pub(super) fn follow(&mut self, runner: &Runner) {
        let standing = runner.standing_lines();
        let lost = self.0.extract_if(.., |(line, _)| !standing.contains(line));
        let fired = Vec::from_iter(lost.flat_map(|(_, fired)| fired));
        for line in standing {
            if !fired.is_empty() && self.0.iter().all(|(known, _)| *known != line) {
                self.0.push((line, fired.clone()));
            }
        }
    }

    pub(crate) fn take(&mut self, line: &LineId) -> Option<Vec<String>> {
        let index = self.0.iter().position(|(id, _)| id == line)?;
        Some(self.0.swap_remove(index).1)
    }
}

/// What the player typed has been taken as their part in the conversation.
#[derive(Event)]
pub(crate) struct PlayerTyped(pub(crate) String);

/// Someone has begun a line outside any conversation. It lasts until `scope` is despawned.
#[derive(Event)]
#[cfg_attr(not(feature = "expressive"), expect(dead_code))]
pub(crate) struct SaidAside {
    pub(crate) scope: Entity,
    pub(crate) line: super::SpokenLine,
}
