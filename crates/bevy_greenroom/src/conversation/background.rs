//! Conversations that leave the player free.

use super::PlayerConversation;
use bevy::prelude::*;
use greenroom_story::Menu;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How long choices stand in the background when the writer has not timed them.
const TIME_TO_REPLY: Duration = Duration::from_secs(6);

/// On a conversation that has no hold on the player: how the player stands to it.
#[derive(
    Component, Serialize, Deserialize, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq,
)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Background {
    /// It goes on wherever the player is.
    #[default]
    Apart,
    /// It is for the player's ears, and is interrupted when they go out of earshot.
    Overheard,
    /// The player takes part, and nobody is held.
    Walking,
}

pub(crate) fn is_walking(world: &World, conversation: Entity) -> bool {
    world.get(conversation) == Some(&Background::Walking)
}

/// The option that silence takes, and when. In the background there always is one.
pub(super) fn silence(
    world: &World,
    conversation: Entity,
    menu: &Menu,
) -> Option<(usize, Duration)> {
    let last = menu.options().iter().rposition(|option| option.available());
    let last = last.filter(|_| world.get::<PlayerConversation>(conversation).is_none());
    menu.silence().or(last.map(|last| (last, TIME_TO_REPLY)))
}
