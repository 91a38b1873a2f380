//! The director's account of itself.

use super::rig::CameraSlot;
use bevy::prelude::*;
use greenroom_framing::{Explanation, PersonId, ShotKind};
use greenroom_story::SpeakerName;
use std::{collections::VecDeque, fmt};

/// How many of the director's decisions are kept.
const MOST_DECISIONS: usize = 64;

/// On every conversation: which stage was chosen or why none was, and the reasons for each cut.
///
/// Its `Display` is that account in words.
#[derive(Component, Debug, Clone)]
pub struct Staging {
    pub(super) stage: Result<Entity, NotStaged>,
    pub(super) shot: Option<StagedShot>,
    decisions: VecDeque<Explanation>,
    names: Vec<(PersonId, SpeakerName)>,
}

impl Staging {
    pub(super) fn new(stage: Result<Entity, NotStaged>) -> Self {
        Self {
            stage,
            shot: None,
            decisions: VecDeque::new(),
            names: Vec::new(),
        }
    }

    /// The stage, or why the conversation has the plain box.
    pub fn stage(&self) -> Result<Entity, &NotStaged> {
        self.stage.as_ref().copied()
    }

    /// The shot on screen. A staged conversation has none while no shot is legal.
    pub fn shot(&self) -> Option<&StagedShot> {
        self.shot.as_ref()
    }

    /// The director's latest decisions, oldest first, each with the shots that a rule turned down.
    ///
    /// A `PersonId` in them holds the `Entity::to_bits` of an actor.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = &Explanation> {
        self.decisions.iter()
    }

    pub(super) fn record<'a>(
        &mut self,
        decision: Explanation,
        names: impl Iterator<Item = (PersonId, &'a str)>,
    ) {
        for (id, name) in names {
            if self.names.iter().all(|(known, _)| *known != id) {
                self.names.push((id, name.into()));
            }
        }
        debug!("{}", decision.describe(&|id| self.name(id)));
        if self.decisions.len() == MOST_DECISIONS {
            self.decisions.pop_front();
        }
        self.decisions.push_back(decision);
    }

    pub(super) fn name(&self, id: PersonId) -> String {
        let known = self.names.iter().find(|(known, _)| *known == id);
        known.map_or_else(|| id.to_string(), |(_, name)| name.to_string())
    }
}

impl fmt::Display for Staging {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.stage {
            Ok(stage) => write!(f, "on the stage {stage}")?,
            Err(reason) => write!(f, "in the plain box: {reason}")?,
        }
        for decision in &self.decisions {
            write!(f, "\n{}", decision.describe(&|id| self.name(id)))?;
        }
        Ok(())
    }
}

/// The shot that a conversation is filmed in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct StagedShot {
    /// What kind of shot it is.
    pub kind: ShotKind,
    /// The rig camera that it derives from.
    pub camera: CameraSlot,
    /// Whom it is of. In a wide, everyone is the subject and this is `None`.
    pub subject: Option<Entity>,
}

/// Why a conversation has the plain box.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NotStaged {
    /// [`StagingSettings::enabled`](crate::StagingSettings::enabled) is off.
    #[error("staging is switched off")]
    SwitchedOff,
    /// Only the player's conversation is staged.
    #[error("it runs in the background")]
    InBackground,
    /// No camera is marked [`StoryCamera`](crate::StoryCamera).
    #[error("no camera has the `StoryCamera` component")]
    NoCamera,
    /// Nobody but the player has a body.
    #[error("nobody but the player takes part with a body")]
    NobodyToFilm,
    /// No participant is in any stage's volume.
    #[error("there is no stage here")]
    NoStage,
    /// The nearest stage is taken.
    #[error("the stage {0} is reserved")]
    Reserved(Entity),
    /// A participant is outside the nearest stage's volume.
    #[error("{actor} is outside the stage {stage}")]
    Outside {
        /// The stage.
        stage: Entity,
        /// Who is outside.
        actor: SpeakerName,
    },
    /// A participant is on the way somewhere.
    #[error("{0} is roaming")]
    Roaming(SpeakerName),
}
