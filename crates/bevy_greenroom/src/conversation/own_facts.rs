//! The facts of which each person keeps their own value.

use super::{
    Conversation,
    bindings::with_functions,
    partner::{Partner, keeper},
};
use crate::story::Facts;
use bevy::prelude::*;
use greenroom_story::{FactError, Functions, StoryState, Value};

/// Lends out the story's state, with the partner's values of the talk's own facts in it.
pub(super) fn as_partner<T>(
    world: &mut World,
    (partner, talk): (Option<&Partner>, &str),
    run: impl FnOnce(&mut StoryState, &mut dyn Functions) -> T,
) -> T {
    with_functions(world, |state, game| match partner {
        Some(partner) => state.with_own_facts(&partner.keeper, talk, |state| run(state, game)),
        None => run(state, game),
    })
}

/// Lends out the story's state as a conversation sees it. Any other entity sees the shared facts.
pub(crate) fn in_conversation<T>(
    world: &mut World,
    conversation: Entity,
    run: impl FnOnce(&mut StoryState, &mut dyn Functions) -> T,
) -> T {
    let own = world.get::<Conversation>(conversation);
    match own.and_then(|it| Some((it.participants.partner.clone()?, it.talk.clone()))) {
        Some((partner, talk)) => as_partner(world, (Some(&partner), &talk), run),
        None => with_functions(world, run),
    }
}

/// An actor's own value of a fact, as a talk that lists it in `own_facts` reads it.
///
/// It is `None` if the entity is no [`Actor`](crate::Actor), or the story stores no such fact.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::actor_fact};
/// fn is_friend(In(villager): In<Entity>, world: &World) -> bool {
///     actor_fact(world, villager, "met") == Some(true.into())
/// }
/// ```
pub fn actor_fact(world: &World, actor: Entity, fact: &str) -> Option<Value> {
    let keeper = keeper(world, actor)?;
    world.resource::<Facts>().state.own_fact(&keeper, fact)
}

/// Changes an actor's own value of a fact. It fails as [`Facts::set`] does.
pub fn set_actor_fact(
    world: &mut World,
    actor: Entity,
    fact: &str,
    value: impl Into<Value>,
) -> Result<(), FactError> {
    let Some(keeper) = keeper(world, actor) else {
        warn!("`{fact}` is not set: {actor} is no `Actor`");
        return Ok(());
    };
    let state = &mut world.resource_mut::<Facts>().state;
    state.set_own_fact(&keeper, fact, value.into())
}
