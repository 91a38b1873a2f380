//! Who takes part in a conversation.

use super::{
    Conversation, ConversationSettings, PlayerConversation, RefusalReason, Roster, partner::Partner,
};
use crate::{
    actor::{Actor, ActorIndex, PlayerActor, position},
    hold::{Hold, hold},
};
use bevy::prelude::*;
use greenroom_story::{Line, SpeakerName};
use std::{ops::Deref, sync::Arc};

/// An actor who takes part in a conversation.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Participant {
    /// The actor's name in the story.
    pub name: SpeakerName,
    /// The actor's entity.
    pub entity: Entity,
    /// How far from the first participant they were on joining.
    pub(super) distance: f32,
}

/// The actors in a conversation. Speakers with no entity, or out of earshot, are not among them.
#[derive(Debug, Clone, Default)]
pub struct Participants {
    all: Arc<[Participant]>,
    pub(crate) partner: Option<Arc<Partner>>,
}

impl Participants {
    /// The participant whom the story calls `name`.
    pub fn named(&self, name: &str) -> Option<Entity> {
        let partner = self.partner.as_ref().filter(|it| it.plays(name));
        let name = partner.map_or(name, |partner| &partner.name);
        let found = self.iter().find(|participant| participant.name == name);
        found.map(|participant| participant.entity)
    }

    /// Whether `actor` takes part.
    pub fn includes(&self, actor: Entity) -> bool {
        self.entities().any(|entity| entity == actor)
    }

    /// Their entities.
    pub fn entities(&self) -> impl Iterator<Item = Entity> + '_ {
        self.iter().map(|participant| participant.entity)
    }

    /// The actors among `entities`, once each.
    pub(super) fn of(world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        let mut all: Vec<Participant> = Vec::new();
        for entity in entities {
            if let Some(actor) = world.get::<Actor>(entity)
                && all.iter().all(|other| other.entity != entity)
            {
                let first = all.first().map_or(entity, |first| first.entity);
                all.push(Participant {
                    name: actor.name.as_str().into(),
                    entity,
                    distance: distance(world, first, entity),
                });
            }
        }
        Self {
            all: all.into(),
            partner: None,
        }
    }

    /// The same conversation, among these.
    fn with(&self, world: &World, entities: impl IntoIterator<Item = Entity>) -> Self {
        Self {
            partner: self.partner.clone(),
            ..Self::of(world, entities)
        }
    }

    /// The line, from the partner if its speaker stands for them.
    pub(crate) fn attribute(&self, line: &Line) -> Line {
        match (&self.partner, line.speaker()) {
            (Some(it), Some(speaker)) if it.plays(speaker) => line.clone().said_by(it.name.clone()),
            _ => line.clone(),
        }
    }
}

impl Deref for Participants {
    type Target = [Participant];

    fn deref(&self) -> &[Participant] {
        &self.all
    }
}

pub(super) fn distance(world: &World, a: Entity, b: Entity) -> f32 {
    position(world, a).distance(position(world, b))
}

/// The actor called `name`. Of several, such as a town's guards, the nearest to `near`.
pub(crate) fn find_actor(world: &World, name: &str, near: Option<Entity>) -> Option<Entity> {
    let named = world.get_resource::<ActorIndex>()?.named(name);
    let present = named.filter(|&actor| crate::actor::is_present(world, actor));
    let from_near = |actor| near.map_or(0.0, |near| distance(world, near, actor));
    present.min_by(|&a, &b| from_near(a).total_cmp(&from_near(b)))
}

pub(super) fn is_talking(world: &World, actor: Entity) -> bool {
    let playing = world.resource::<Roster>().playing.iter();
    playing
        .filter_map(|&entity| world.get::<Conversation>(entity))
        .any(|conversation| conversation.participants.includes(actor))
}

/// The actor who would join for `name`: free, within earshot, and not standing in for the player.
fn bystander(
    world: &World,
    name: &str,
    participants: &Participants,
    with_player: bool,
) -> Option<Entity> {
    let is_role = participants.partner.iter().any(|it| it.plays(name));
    if is_role || participants.named(name).is_some() {
        return None;
    }
    let actor = find_actor(world, name, participants.entities().last())?;
    let earshot = world.resource::<ConversationSettings>().earshot;
    let mut others = participants.entities();
    let hears =
        participants.is_empty() || others.any(|other| distance(world, other, actor) <= earshot);
    let may_join = with_player || world.get::<PlayerActor>(actor).is_none();
    (hears && may_join && !is_talking(world, actor)).then_some(actor)
}

/// The actors that were asked for, then the talk's speakers who are within earshot.
pub(super) fn gather(
    world: &World,
    asked_for: impl Iterator<Item = Entity> + Clone,
    (speakers, partner): (&[SpeakerName], Option<Arc<Partner>>),
    with_player: bool,
) -> Result<Participants, RefusalReason> {
    for actor in asked_for.clone() {
        if !crate::actor::is_present(world, actor) {
            return Err(RefusalReason::ActorMissing(actor));
        }
        if is_talking(world, actor) {
            return Err(RefusalReason::ActorBusy(actor));
        }
    }
    let mut participants = Participants::of(world, asked_for);
    participants.partner = partner;
    for name in speakers {
        if let Some(actor) = bystander(world, name, &participants, with_player) {
            participants = participants.with(world, participants.entities().chain([actor]));
        }
    }
    Ok(participants)
}

/// Brings in a speaker who has come within earshot since the start.
pub(super) fn join_if_near(world: &mut World, entity: Entity, speaker: &str) {
    let Some(conversation) = world.get::<Conversation>(entity) else {
        return;
    };
    let with_player = world.get::<PlayerConversation>(entity).is_some();
    let present = &conversation.participants;
    if let Some(actor) = bystander(world, speaker, present, with_player) {
        let participants = present.with(world, present.entities().chain([actor]));
        debug!("`{speaker}` joins {entity}");
        recast(world, entity, participants);
        if !super::background::is_walking(world, entity) {
            world.spawn(hold(entity, Hold::Actor(actor)));
        }
    }
}

pub(super) fn dismiss(world: &mut World, entity: Entity, actor: Entity) {
    let Some(conversation) = world.get::<Conversation>(entity) else {
        return;
    };
    let present = &conversation.participants;
    let participants = present.with(world, present.entities().filter(|&other| other != actor));
    recast(world, entity, participants);
    let mut children = world.get::<Children>(entity).into_iter().flatten().copied();
    if let Some(hold) = children.find(|&child| world.get(child) == Some(&Hold::Actor(actor))) {
        world.despawn(hold);
    }
}

/// Starts the leash afresh in the conversation of an actor who has been moved.
pub(super) fn remeasure(world: &mut World, actor: Entity) {
    for entity in world.resource::<Roster>().playing.clone() {
        let present = world
            .get::<Conversation>(entity)
            .map(Conversation::participants);
        if let Some(present) = present.filter(|present| present.includes(actor))
            // Someone who is gone has to stay listed, to end the conversation.
            && present.entities().all(|it| crate::actor::is_present(world, it))
        {
            let participants = present.with(world, present.entities());
            recast(world, entity, participants);
        }
    }
}

fn recast(world: &mut World, entity: Entity, participants: Participants) {
    if let Some(mut conversation) = world.get_mut::<Conversation>(entity) {
        conversation.participants = participants;
    }
}
