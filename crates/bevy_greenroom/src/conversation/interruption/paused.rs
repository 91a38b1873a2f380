//! Conversations that wait to be taken up again.

use super::is_overheard;
use crate::{
    actor::{
        PlayerActor,
        identity::{Identity, Lineup},
        is_present,
    },
    conversation::{
        Background, Conversation, ConversationSettings, Origin, Playing, Roster, Waiting, cast,
        despawn,
        hooks::{FiredEvents, Occupying},
        partner::Partner,
    },
    frame::frame_time::{frame_length, is_paused},
    hold::{ActorHeld, Held},
    save::{SaveAppExt, add_to_report},
    story::{Facts, StoryChanged},
};
use bevy::prelude::*;
use greenroom_story::{Note, SavedRunner, TalkName};
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Duration};

/// A listener has to come this much nearer than where they lost the thread, so that it does not
/// stop and start at the edge.
const RETURN_SHARE: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.add_save_section("greenroom.paused", save, restore)
        .add_observer(|changed: On<StoryChanged>, mut commands: Commands| {
            if matches!(*changed, StoryChanged::Reset | StoryChanged::Unloaded) {
                commands.queue(forget_all);
            }
        });
}

/// An interrupted conversation that will be taken up again. It holds nothing, and despawning this
/// entity forgets it.
#[derive(Component, Serialize, Deserialize, Debug, Clone)]
pub struct PausedConversation {
    runner: SavedRunner,
    /// The name that a patch has given its talk.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    renamed: Option<TalkName>,
    line_events: FiredEvents,
    bridge: Option<TalkName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partner: Option<Arc<Partner>>,
    /// `None` for the player's own conversation, which waits until its talk is started again.
    background: Option<Background>,
    /// Everyone but the player.
    members: Vec<Member>,
    /// How far apart they stood.
    spread: f32,
    waited: Duration,
    /// For how long nothing has stood in its way.
    calm: Duration,
}

#[derive(Serialize, Deserialize, Debug, Clone)]
struct Member {
    name: String,
    #[serde(skip)]
    entity: Option<Entity>,
    #[serde(default)]
    identity: Option<Identity>,
}

impl PausedConversation {
    /// The talk that it started with.
    pub fn talk(&self) -> &TalkName {
        self.renamed.as_ref().unwrap_or(self.runner.talk())
    }

    /// Its actors, if they are all in the world. One who was despawned may have come back.
    fn actors(&self, world: &World, player: Option<Entity>) -> Option<Vec<Entity>> {
        let find = |member: &Member| {
            let same = member.entity.filter(|&entity| is_present(world, entity));
            let saved = (member.name.as_str(), member.identity.as_ref());
            same.or_else(|| Lineup::new(world).guess(saved, player, |_| true))
        };
        self.members.iter().map(find).collect()
    }

    /// Who has come back as each member, after a load or a despawn.
    fn recognise(&self, world: &World) -> Vec<(usize, Entity)> {
        let (mut lineup, members) = (Lineup::new(world), self.members.iter().enumerate());
        let lost = members.filter(|(_, it)| !it.entity.is_some_and(|it| is_present(world, it)));
        lost.filter_map(|(index, it)| {
            Some((index, lineup.recognise(&it.name, it.identity.as_ref()?)?))
        })
        .collect()
    }

    fn resume_into(self, waiting: &mut Waiting) {
        waiting.origin = Origin::Saved(Box::new(self.runner));
        waiting.partner = self.partner;
        (waiting.bridge, waiting.fired) = (self.bridge, self.line_events);
    }
}

pub(super) fn pause(world: &mut World, entity: Entity, bridge: Option<TalkName>) -> Option<Entity> {
    let present = &world.get::<Conversation>(entity)?.participants;
    let others = present
        .iter()
        .filter(|it| world.get::<PlayerActor>(it.entity).is_none());
    let paused = PausedConversation {
        runner: world.get::<Playing>(entity)?.runner.as_ref()?.save(),
        renamed: None,
        line_events: FiredEvents::of(world, entity),
        bridge,
        partner: present.partner.clone(),
        background: world.get(entity).copied(),
        members: others
            .map(|it| Member {
                name: it.name.to_string(),
                entity: Some(it.entity),
                identity: Identity::of(world, it.entity),
            })
            .collect(),
        spread: (present
            .iter()
            .map(|it| it.distance)
            .filter(|it| it.is_finite()))
        .fold(0.0, f32::max),
        waited: Duration::ZERO,
        calm: Duration::ZERO,
    };
    Some(spawn(world, paused))
}

fn spawn(world: &mut World, paused: PausedConversation) -> Entity {
    let entity = world
        .spawn((Name::new(format!("Paused {}", paused.talk())), paused))
        .id();
    world.resource_mut::<Roster>().paused.push(entity);
    entity
}

fn remove(world: &mut World, entity: Entity) -> Option<PausedConversation> {
    world
        .resource_mut::<Roster>()
        .paused
        .retain(|&other| other != entity);
    let paused = world.get::<PausedConversation>(entity).cloned();
    despawn(world, entity);
    paused
}

/// What a start of the same talk with the same actors goes on from, and the entity that keeps it.
pub(in crate::conversation) fn find_paused(
    world: &World,
    waiting: &Waiting,
) -> Option<(Entity, Waiting)> {
    let background = (!waiting.with_player).then_some(waiting.background);
    let is_fresh = matches!(waiting.origin, Origin::Fresh);
    world
        .resource::<Roster>()
        .paused
        .iter()
        .filter(|_| is_fresh)
        .find_map(|&entity| {
            let paused = world.get::<PausedConversation>(entity)?;
            if *paused.talk() != waiting.talk || paused.background != background {
                return None;
            }
            let actors = paused.actors(world, waiting.actors.first().copied())?;
            let is_theirs = |actor: &Entity| {
                actors.contains(actor) || world.get::<PlayerActor>(*actor).is_some()
            };
            waiting.actors.iter().all(is_theirs).then(|| {
                let mut waiting = waiting.clone();
                paused.clone().resume_into(&mut waiting);
                (entity, waiting)
            })
        })
}

/// Starts background conversations again when their actors have been together and free for a while.
pub(in crate::conversation) fn resume_paused(
    world: &mut World,
    players: &mut QueryState<Entity, With<PlayerActor>>,
    occupied: &mut QueryState<&Occupying>,
) {
    if is_paused(world) {
        return;
    }
    let step = frame_length(world.resource());
    let player = players.iter(world).next();
    let settings = world.resource::<ConversationSettings>().clone();
    // Time that the player spends in a conversation is not time for the others to forget in.
    let is_talking = world.resource::<Held>().hud;
    for entity in world.resource::<Roster>().paused.clone() {
        let found = world
            .get::<PausedConversation>(entity)
            .map(|it| it.recognise(world));
        if let Some((found, mut paused)) = found.zip(world.get_mut::<PausedConversation>(entity)) {
            for (index, actor) in found {
                paused.members[index].entity = Some(actor);
            }
        }
        let paused = world.get::<PausedConversation>(entity);
        let Some(paused) = paused.filter(|paused| paused.waited <= settings.pause_limit) else {
            debug!("the paused conversation {entity} is forgotten");
            remove(world, entity);
            continue;
        };
        let actors = paused.actors(world, player).filter(|actors| {
            let is_occupied = occupied.iter(world).any(|it| actors.contains(&it.0));
            !is_occupied && is_calm(world, paused, actors, player)
        });
        let Some(mut paused) = world.get_mut::<PausedConversation>(entity) else {
            continue;
        };
        if !is_talking {
            paused.waited = paused.waited.saturating_add(step);
        }
        paused.calm = actors
            .as_ref()
            .map_or(Duration::ZERO, |_| paused.calm.saturating_add(step));
        if let Some(actors) = actors.filter(|_| paused.calm >= settings.resume_after)
            && let Some(paused) = remove(world, entity)
        {
            debug!("the paused `{}` resumes", paused.talk());
            let mut waiting = Waiting::new(paused.talk().clone(), Origin::Fresh);
            (waiting.with_player, waiting.may_queue) = (false, true);
            (waiting.actors, waiting.background) = (actors, paused.background.unwrap_or_default());
            paused.resume_into(&mut waiting);
            world.spawn(waiting.bundle());
        }
    }
}

fn is_calm(
    world: &World,
    paused: &PausedConversation,
    actors: &[Entity],
    player: Option<Entity>,
) -> bool {
    let Some(background) = paused.background else {
        return false;
    };
    let walker = player.filter(|_| background == Background::Walking);
    let everyone = || walker.into_iter().chain(actors.iter().copied());
    let reach = paused.spread + world.resource::<ConversationSettings>().leash / 2.0;
    let is_ready = |actor| {
        world.get::<ActorHeld>(actor).is_none()
            && !cast::is_talking(world, actor)
            && everyone()
                .next()
                .is_some_and(|first| cast::distance(world, first, actor) <= reach)
    };
    let is_heeded = background == Background::Apart
        || !world.resource::<Held>().hud && is_overheard(world, player, everyone(), RETURN_SHARE);
    is_heeded && everyone().all(is_ready)
}

fn forget_all(world: &mut World) {
    for entity in std::mem::take(&mut world.resource_mut::<Roster>().paused) {
        despawn(world, entity);
    }
}

fn save(world: &World) -> Vec<PausedConversation> {
    let paused = world.resource::<Roster>().paused.iter();
    let mut all =
        Vec::from_iter(paused.filter_map(|&it| world.get::<PausedConversation>(it).cloned()));
    for member in all.iter_mut().flat_map(|paused| &mut paused.members) {
        let now = member.entity.and_then(|actor| Identity::of(world, actor));
        member.identity = now.or(member.identity.take());
    }
    all
}

fn restore(In(saved): In<Option<Vec<PausedConversation>>>, world: &mut World) {
    forget_all(world);
    for mut paused in saved.into_iter().flatten() {
        let state = &world.resource::<Facts>().state;
        let report = paused.runner.report(state);
        let guessed = report.notes().find_map(|note| match note {
            Note::TalkRenamed { was, now, .. } if was == paused.runner.talk() => Some(now.clone()),
            _ => None,
        });
        let now = state.talk_now(paused.talk()).or(guessed);
        paused.renamed = now.filter(|now| now != paused.runner.talk());
        add_to_report(world, report);
        spawn(world, paused);
    }
}
