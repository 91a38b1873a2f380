//! What sequences announce.

use super::{Cued, SequenceOrder};
use crate::story::announce_later;
use bevy::prelude::*;
use greenroom_story::Value;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<SequenceStarted>()
        .add_message::<SequenceEventReached>()
        .add_message::<SequenceEnded>()
        .add_observer(|on: On<Add, Cued>, mut order: ResMut<SequenceOrder>| order.0.push(on.entity))
        .add_observer(announce_end);
}

/// Notice: a sequence began.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SequenceStarted {
    /// Its entity.
    pub entity: Entity,
    /// Its name.
    pub sequence: String,
    /// The conversation that cued it.
    pub conversation: Option<Entity>,
    /// Whether it goes on from a save.
    pub restored: bool,
}

/// Notice: a sequence reached an `Event` cue. Each comes once, whether it is played or skipped.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SequenceEventReached {
    /// The sequence's entity.
    pub entity: Entity,
    /// The sequence's name.
    pub sequence: String,
    /// The event's name.
    pub name: String,
    /// Its arguments.
    pub args: Vec<Value>,
    /// Whoever plays the role of its track.
    pub actor: Option<Entity>,
    /// Whether the sequence is being skipped, so that the game can leave out the flourish.
    pub skipped: bool,
}

/// Notice: a sequence is over and its entity is gone. Each one cued sends it once, by every route.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SequenceEnded {
    /// The entity that it was.
    pub entity: Entity,
    /// Its name.
    pub sequence: String,
    /// Why it ended.
    pub reason: SequenceEnd,
}

/// Why a sequence ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SequenceEnd {
    /// Every cue was played.
    Finished,
    /// It was skipped to the same end.
    Skipped,
    /// It was stopped or despawned, or its conversation was. Its remaining events were not sent.
    Cancelled,
    /// A save was loaded, a new game begun, or the story unloaded.
    Replaced,
    /// The story has no sequence of that name.
    NotFound,
}

fn announce_end(
    gone: On<Remove, Cued>,
    mut commands: Commands,
    all: Query<&Cued>,
    mut order: ResMut<SequenceOrder>,
) {
    let entity = gone.entity;
    order.0.retain(|&other| other != entity);
    if let Ok(cued) = all.get(entity) {
        let ended = SequenceEnded {
            entity,
            sequence: cued.name.clone(),
            reason: cued.end.unwrap_or(SequenceEnd::Cancelled),
        };
        debug!(
            "the sequence `{}` ended: {:?}",
            ended.sequence, ended.reason
        );
        announce_later(&mut commands, ended);
    }
}
