//! Whoever is being talked to, in a talk that serves many people.

use crate::actor::{Actor, identity::Identity};
use bevy::prelude::*;
use greenroom_story::{SpeakerName, Story};
use serde::{Deserialize, Serialize};

/// The header that names the speaker who stands for them.
const WHOEVER: &str = "whoever";

#[derive(Serialize, Deserialize, Debug, Clone)]
pub(crate) struct Partner {
    /// The speaker who stands for them.
    pub(super) role: Option<SpeakerName>,
    pub(super) name: SpeakerName,
    /// What their own facts are kept under.
    pub(super) keeper: String,
}

impl Partner {
    /// `None` unless the talk's headers ask for one.
    pub(super) fn of(world: &World, story: &Story, talk: &str, actor: Entity) -> Option<Self> {
        let role = story.talk_header(talk, WHOEVER).map(|it| it.trim().into());
        (role.is_some() || story.has_own_facts(talk)).then_some(())?;
        Some(Self {
            role,
            name: world.get::<Actor>(actor)?.name.as_str().into(),
            keeper: keeper(world, actor)?,
        })
    }

    pub(super) fn plays(&self, speaker: &str) -> bool {
        self.role.as_deref() == Some(speaker)
    }
}

pub(super) fn keeper(world: &World, actor: Entity) -> Option<String> {
    let name = &world.get::<Actor>(actor)?.name;
    Some(match Identity::of(world, actor)?.lasting() {
        Some(id) => format!("{name}#{id}"),
        None => name.clone(),
    })
}
