//! What becomes of a conversation that is interrupted, by its talk's `interrupt` header.

mod paused;

pub use paused::PausedConversation;
pub(super) use paused::{find_paused, resume_paused};

use super::{
    Background, Conversation, ConversationInterrupted, ConversationSettings, EndReason,
    InterruptionCause, Playing, Roster, Waiting, cast::distance, notify,
};
use crate::actor::PlayerActor;
use bevy::prelude::*;
use greenroom_story::bark::Interruption;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(paused::plugin);
}

/// The policy of the talk that a conversation stands in, if it has one.
pub(crate) fn policy(world: &World, conversation: Entity) -> Option<Interruption> {
    world
        .get::<Playing>(conversation)?
        .runner
        .as_ref()?
        .interruption()
}

pub(super) fn interrupt(world: &mut World, conversation: Entity, cause: InterruptionCause) {
    let paused = match policy(world, conversation) {
        Some(Interruption::Never) => return,
        Some(Interruption::Resume(bridge)) => paused::pause(world, conversation, bridge),
        _ => None,
    };
    debug!("{conversation} is interrupted ({cause:?}); paused as {paused:?}");
    notify(world, conversation, |talk, participants| {
        ConversationInterrupted {
            conversation,
            talk,
            participants,
            cause,
            paused,
        }
    });
    let reason = match (cause, paused) {
        (InterruptionCause::WalkedOff, None) => EndReason::ActorLeft,
        _ => EndReason::Interrupted,
    };
    super::end(world, conversation, reason);
}

fn background_of(world: &World, actor: Entity) -> Option<Entity> {
    let mut playing = world.resource::<Roster>().playing.iter().copied();
    playing.find(|&entity| {
        let includes = |it: &Conversation| it.participants.includes(actor);
        world.get::<Background>(entity).is_some()
            && world.get::<Conversation>(entity).is_some_and(includes)
    })
}

/// Interrupts the background conversation that an actor is in.
pub(crate) fn call_away(world: &mut World, actor: Entity, cause: InterruptionCause) {
    if let Some(conversation) = background_of(world, actor) {
        interrupt(world, conversation, cause);
    }
}

/// Frees the actors that the player's conversation needs, if every one of them can be freed.
pub(super) fn butt_in(world: &mut World, waiting: &Waiting, player: Option<Entity>) -> bool {
    let needed = player.into_iter().chain(waiting.actors.iter().copied());
    let busy = Vec::from_iter(needed.filter_map(|actor| background_of(world, actor)));
    let yields = |&it: &Entity| policy(world, it).is_some_and(|it| it != Interruption::Never);
    if !waiting.with_player || waiting.may_queue || busy.is_empty() || !busy.iter().all(yields) {
        return false;
    }
    for conversation in busy {
        interrupt(world, conversation, InterruptionCause::ButtedIn);
    }
    true
}

/// Whether the player is within this share of the distance at which a conversation is overheard.
fn is_overheard(
    world: &World,
    player: Option<Entity>,
    mut actors: impl Iterator<Item = Entity>,
    share: f32,
) -> bool {
    let range = world.resource::<ConversationSettings>().overhearing * share;
    player.is_none_or(|player| actors.any(|actor| distance(world, player, actor) <= range))
}

pub(super) fn when_listener_leaves(
    world: &mut World,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    let player = players.iter(world).next();
    let playing = world.resource::<Roster>().playing.iter().copied();
    let unheard = playing.filter(|&entity| {
        let present = world
            .get::<Conversation>(entity)
            .map(Conversation::participants);
        world.get(entity) == Some(&Background::Overheard)
            && present.is_some_and(|it| {
                !it.is_empty() && !is_overheard(world, player, it.entities(), 1.0)
            })
    });
    for conversation in Vec::from_iter(unheard) {
        interrupt(world, conversation, InterruptionCause::WalkedOff);
    }
}
