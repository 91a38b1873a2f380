//! Ending conversations whose actors have gone.

use super::{
    Conversation, ConversationSettings, EndReason, Roster,
    cast::{distance, remeasure},
    hooks::OffLeash,
};
use crate::actor::is_present;
use bevy::prelude::*;

pub(super) fn end_when_actors_leave(world: &mut World) {
    for entity in world.resource::<Roster>().playing.clone() {
        match absence(world, entity) {
            Some(EndReason::ActorLeft) => {
                super::interruption::interrupt(world, entity, super::InterruptionCause::WalkedOff);
            }
            Some(reason) => super::end(world, entity, reason),
            None => {}
        }
    }
}

fn absence(world: &World, entity: Entity) -> Option<EndReason> {
    let participants = &world.get::<Conversation>(entity)?.participants;
    if !participants
        .entities()
        .all(|actor| is_present(world, actor))
    {
        return Some(EndReason::ActorGone);
    }
    // Distances are between participants, so a talk on a moving ship goes on.
    let first = participants.first()?.entity;
    let leash = world.resource::<ConversationSettings>().leash;
    let is_leashed = |actor| world.get::<OffLeash>(actor).is_none();
    let others = participants.iter();
    let mut others = others.filter(|other| is_leashed(first) && is_leashed(other.entity));
    let left = others.any(|other| distance(world, first, other.entity) > other.distance + leash);
    left.then_some(EndReason::ActorLeft)
}

pub(super) fn restart_leash(back: On<Remove, OffLeash>, mut commands: Commands) {
    let actor = back.entity;
    commands.queue(move |world: &mut World| remeasure(world, actor));
}
