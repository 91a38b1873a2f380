//! Giving roles to entities, and borrowing them.

use super::{Cued, PlayingSequence};
use crate::{
    acting::{
        movement::{InSequence, MoveIntent},
        performer::{find_for, find_performer},
    },
    actor::{
        PlayerActor,
        identity::{Identity, Lineup},
    },
    conversation::hooks::OffLeash,
    hold::{Hold, hold},
};
use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use greenroom_sequence::{Action, Sequence};

/// The role that goes to the [`PlayerActor`], whatever they are called.
const PLAYER: &str = "Player";

/// Who was asked for in a role.
#[derive(Clone)]
pub(super) enum Wish {
    Entity(String, Entity),
    /// As a save has them.
    Named(String, String, Option<Identity>),
    /// A command's argument, for the role at this index.
    Nth(usize, String),
}

impl Wish {
    /// The entity or the name that it asks for, if it is about this role.
    pub(super) fn for_role(
        &self,
        index: usize,
        role: &str,
    ) -> Option<(Option<Entity>, Option<&str>)> {
        match self {
            Self::Entity(wished, actor) if wished == role => Some((Some(*actor), None)),
            Self::Named(wished, actor, _) if wished == role => Some((None, Some(actor))),
            Self::Nth(wished, actor) if *wished == index => Some((None, Some(actor))),
            _ => None,
        }
    }
}

/// A child of a sequence, for as long as that has this entity's movement.
#[derive(Component)]
pub(super) struct Borrowing(Entity);

/// Whether a sequence walks or turns whoever has a role.
pub(super) fn moves(sequence: &Sequence, role: &str) -> bool {
    sequence.cues().any(|(_, cue)| {
        cue.role.as_deref() == Some(role)
            && matches!(cue.action, Action::Walk { .. } | Action::Face(_))
    })
}

pub(super) fn is_there(world: &World, entity: Entity) -> bool {
    world.get::<Transform>(entity).is_some() && world.get::<Disabled>(entity).is_none()
}

/// Fills the roles that it can, and gives those that are still empty.
pub(super) fn fill(world: &mut World, scope: Entity, playing: &mut PlayingSequence) -> Vec<String> {
    let sequence = playing.sequence().clone();
    let mut empty = Vec::new();
    for (index, role) in sequence.roles().iter().enumerate() {
        let known = playing.role(role);
        let found = known.or_else(|| find(world, scope, index, role));
        let is_free = |&actor: &Entity| {
            let borrower = world.get::<InSequence>(actor).map(InSequence::sequence);
            borrower.is_none_or(|borrower| borrower == scope) || !moves(&sequence, role)
        };
        let Some(actor) = found
            .filter(|&actor| is_there(world, actor))
            .filter(is_free)
        else {
            empty.push(role.clone());
            continue;
        };
        if known.is_none() {
            playing.cast.push((role.clone(), actor));
            if sequence
                .cues()
                .any(|(_, cue)| cue.role.as_ref() == Some(role))
            {
                world.spawn(hold(scope, Hold::Actor(actor)));
            }
        }
        if moves(&sequence, role) && world.get::<InSequence>(actor).is_none() {
            world
                .entity_mut(actor)
                .insert((InSequence(scope), OffLeash));
            world.spawn((
                Name::new("Borrowed movement"),
                Borrowing(actor),
                ChildOf(scope),
            ));
        }
    }
    empty
}

fn find(world: &mut World, scope: Entity, index: usize, role: &str) -> Option<Entity> {
    let cued = world.get::<Cued>(scope)?;
    let name = match cued
        .wishes
        .iter()
        .find_map(|wish| wish.for_role(index, role))
    {
        Some((Some(actor), _)) => return Some(actor),
        Some((_, Some(name))) => name.to_owned(),
        _ => role.to_owned(),
    };
    let saved = cued.wishes.iter().find_map(|wish| match wish {
        Wish::Named(wished, _, identity) if wished == role => identity.as_ref(),
        _ => None,
    });
    if let Some(actor) = saved.and_then(|saved| Lineup::new(world).recognise(&name, saved)) {
        return Some(actor);
    }
    let conversation = cued.conversation;
    let mut players = world.query_filtered::<Entity, With<PlayerActor>>();
    let player = players.iter(world).next();
    let participant = conversation.and_then(|conversation| find_for(world, conversation, &name));
    participant
        .or_else(|| find_performer(world, &name, player))
        .or(player.filter(|_| name == PLAYER))
        .or_else(|| named(world, &name))
}

/// The entity in the scene that has this `Name`.
pub(super) fn named(world: &mut World, name: &str) -> Option<Entity> {
    let mut all = world.query_filtered::<(Entity, &Name), With<Transform>>();
    let named = all.iter(world).filter(|(_, own)| own.as_str() == name);
    named
        .map(|(entity, _)| entity)
        .min_by_key(|entity| entity.index_u32())
}

pub(super) fn give_back(
    gone: On<Remove, Borrowing>,
    mut commands: Commands,
    all: Query<&Borrowing>,
) {
    if let Ok(&Borrowing(actor)) = all.get(gone.entity) {
        commands
            .entity(actor)
            .try_remove::<(InSequence, OffLeash, MoveIntent)>();
    }
}
