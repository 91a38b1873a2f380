//! Whoever is being talked to, in a talk that serves many people.

use super::{Conversation, bindings::with_functions};
use crate::{
    actor::{Actor, identity::Identity},
    story::Facts,
};
use bevy::prelude::*;
use greenroom_story::{FactError, Functions, SpeakerName, Story, StoryState, Value};
use serde::{Deserialize, Serialize};

/// The header that names the speaker who stands for them.
const WHOEVER: &str = "whoever";

#[derive(Serialize, Deserialize, Debug, Clone)]
pub(crate) struct Partner {
    /// The speaker who stands for them.
    pub(super) role: Option<SpeakerName>,
    pub(super) name: SpeakerName,
    /// What their own facts are kept under.
    keeper: String,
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

fn keeper(world: &World, actor: Entity) -> Option<String> {
    let name = &world.get::<Actor>(actor)?.name;
    Some(match Identity::of(world, actor)?.lasting() {
        Some(id) => format!("{name}#{id}"),
        None => name.clone(),
    })
}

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
/// It is `None` if the entity is no [`Actor`], or the story stores no such fact.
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
