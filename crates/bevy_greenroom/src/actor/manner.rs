//! How an actor behaves around a conversation, as data.

use bevy::prelude::*;
use std::time::Duration;

/// How an [`Actor`](crate::Actor) behaves. Every actor has one.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn make_shy(In(child): In<Entity>, mut commands: Commands) {
///     let shy = Manner::default().turning(Facing::Head).noticing(Facing::Still, 0.0);
///     commands.entity(child).insert(Acting::default().when("scared", shy));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Acting {
    /// How they behave when no variant applies.
    pub usual: Manner,
    /// Other manners. The first whose condition holds applies.
    pub variants: Vec<MannerVariant>,
}

impl Acting {
    /// Always behaves in this manner.
    pub fn new(usual: Manner) -> Self {
        Self {
            usual,
            variants: Vec::new(),
        }
    }

    /// Behaves in `manner` while `condition`, an expression over the story's facts, holds.
    pub fn when(mut self, condition: impl Into<String>, manner: Manner) -> Self {
        self.variants.push(MannerVariant {
            when: condition.into(),
            manner,
        });
        self
    }
}

/// A manner that depends on facts.
#[derive(Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct MannerVariant {
    /// An expression over the story's facts, such as `raining`.
    pub when: String,
    /// The manner while it holds.
    pub manner: Manner,
}

/// One way of behaving.
#[derive(Reflect, Debug, Clone, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Manner {
    /// What turns to the others in a conversation.
    pub turn: Facing,
    /// What turns to a player who comes near.
    pub on_approach: Facing,
    /// How near that is.
    pub notice_range: f32,
    /// A word for the game, passed on in [`PlayerApproached`](crate::PlayerApproached): the name of a gesture, say.
    pub reaction: Option<String>,
    /// Seconds for which they stay held after a conversation, before going back to their routine.
    pub resume_delay: f32,
}

impl Default for Manner {
    fn default() -> Self {
        Self {
            turn: Facing::Body,
            on_approach: Facing::Head,
            notice_range: 3.5,
            reaction: None,
            resume_delay: 0.6,
        }
    }
}

impl Manner {
    /// Sets what turns in a conversation.
    pub fn turning(mut self, turn: Facing) -> Self {
        self.turn = turn;
        self
    }

    /// Sets what turns to a player who comes within `range`.
    pub fn noticing(mut self, turn: Facing, range: f32) -> Self {
        (self.on_approach, self.notice_range) = (turn, range);
        self
    }

    /// Sets the word that [`PlayerApproached`](crate::PlayerApproached) carries.
    pub fn with_reaction(mut self, reaction: impl Into<String>) -> Self {
        self.reaction = Some(reaction.into());
        self
    }

    /// Sets how long they stay held after a conversation.
    pub fn resuming_after(mut self, delay: Duration) -> Self {
        self.resume_delay = delay.as_secs_f32();
        self
    }
}

/// How much of an actor turns to face someone.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Facing {
    /// The whole body, and the head. Someone who is sitting turns only the head.
    #[default]
    Body,
    /// Only the head, as far as a neck goes.
    Head,
    /// Nothing.
    Still,
}
