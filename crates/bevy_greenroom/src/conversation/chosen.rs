//! The player saying the option that they chose.

use super::{Conversation, ConversationSettings, SpokenLine};
use crate::actor::PlayerActor;
use bevy::prelude::*;

/// On a conversation whose line is a chosen option. The runner has already left the menu, and
/// waits until this is gone.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct SayingChoice;

/// The line that the player says for `option`, if they say one.
pub(super) fn said(world: &World, conversation: Entity, option: &SpokenLine) -> Option<SpokenLine> {
    let is_unsaid = ["unsaid", "silence"]
        .iter()
        .any(|it| option.tag(it).is_some());
    if is_unsaid || !world.resource::<ConversationSettings>().say_choices {
        return None;
    }
    let present = world.get::<Conversation>(conversation)?.participants();
    let is_player = |&actor: &Entity| world.get::<PlayerActor>(actor).is_some();
    let player = present.entities().find(is_player)?;
    Some(SpokenLine::said_by(world, player, option.source()))
}
