//! Gives restored conversations their actors back.

use crate::{
    actor::{
        Actor, PlayerActor,
        identity::{Identity, Lineup},
    },
    conversation::{Conversation, Origin, Roster, Waiting},
    frame::frame_time::frame_length,
    hold::TimeLimit,
    save::amend_report,
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};
use greenroom_story::{Note, Report};
use std::time::Duration;

/// How long a restored conversation waits for its actors before going on without them.
const PATIENCE: Duration = Duration::from_secs(5);

/// An actor's name and, unless release 0.1 saved them, their identity.
pub(super) type SavedActor = (String, Option<Identity>);

/// On a restored conversation until its actors are in the world.
#[derive(Component)]
pub(in crate::conversation) struct AwaitedActors {
    pub(super) actors: Vec<SavedActor>,
    pub(super) waited: Duration,
    pub(super) hold: Option<Entity>,
}

/// Everyone but the player.
pub(super) fn describe(world: &World, actors: impl Iterator<Item = Entity>) -> Vec<SavedActor> {
    let others = actors.filter(|&actor| world.get::<PlayerActor>(actor).is_none());
    let describe = |it| {
        Some((
            world.get::<Actor>(it)?.name.clone(),
            Identity::of(world, it),
        ))
    };
    others.filter_map(describe).collect()
}

/// Runs from the frame after the restore, by when the game has put its people back in place.
pub(in crate::conversation) fn await_actors(
    world: &mut World,
    restored: &mut QueryState<&mut AwaitedActors>,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    let step = frame_length(world.resource());
    let awaited = restored.iter_mut(world).map(|mut it| it.waited += step);
    if awaited.count() == 0 {
        return;
    }
    let (player, mut report) = (players.iter(world).next(), Report::default());
    for (entity, actors) in find_casts(world, player, &mut report) {
        let awaited = world.entity_mut(entity).take::<AwaitedActors>();
        if let Some(mut waiting) = world.get_mut::<Waiting>(entity) {
            waiting.release(actors);
        }
        if let Some(Ok(mut hold)) = awaited
            .and_then(|it| it.hold)
            .map(|it| world.get_entity_mut(it))
        {
            // It bridges the frame until the conversation takes its own.
            hold.insert(TimeLimit(step * 2));
        }
    }
    amend_report(world, report);
}

/// The conversations that need wait no longer, each with its actors.
fn find_casts(
    world: &World,
    player: Option<Entity>,
    report: &mut Report,
) -> Vec<(Entity, Vec<Entity>)> {
    let (roster, mut lineup) = (world.resource::<Roster>(), Lineup::new(world));
    let mut restored = Vec::from_iter(roster.waiting.iter().filter_map(|&entity| {
        let (waiting, awaited) = (
            world.get::<Waiting>(entity)?,
            world.get::<AwaitedActors>(entity)?,
        );
        let sure = (awaited.actors.iter())
            .map(|(name, identity)| lineup.recognise(name, identity.as_ref()?));
        Some((entity, waiting, awaited, Vec::from_iter(sure)))
    }));
    // A guess takes only those whom nobody is sure of, and the player's conversation guesses first.
    restored.sort_by_key(|(_, waiting, ..)| !waiting.with_player);
    let playing = roster
        .playing
        .iter()
        .filter_map(|&it| world.get::<Conversation>(it));
    let mut taken = EntityHashSet::from_iter(playing.flat_map(|it| it.participants.entities()));
    taken.extend(
        restored
            .iter()
            .flat_map(|(.., sure)| sure)
            .flatten()
            .copied(),
    );

    let mut casts = Vec::new();
    'next: for (entity, waiting, awaited, sure) in restored {
        let is_late = awaited.waited >= PATIENCE;
        // A start that was queued may have been waiting for someone who was busy.
        let may_share = is_late || matches!(waiting.origin, Origin::Fresh);
        let (mut cast, mut notes) = (Vec::<Entity>::new(), Report::default());
        for ((name, identity), sure) in awaited.actors.iter().zip(sure) {
            if sure.is_some() {
                cast.extend(sure);
                continue;
            }
            if !is_late
                && identity
                    .as_ref()
                    .is_some_and(|it| lineup.may_come(name, it))
            {
                continue 'next;
            }
            let (saved, near) = (
                (name.as_str(), identity.as_ref()),
                cast.last().copied().or(player),
            );
            let is_free = |it| !taken.contains(&it) && !cast.contains(&it);
            let found = lineup.guess(saved, near, is_free);
            match found.or_else(|| lineup.guess(saved, near, |it| may_share && !cast.contains(&it)))
            {
                None if !is_late => continue 'next,
                None => notes.push(Note::ActorMissing(name.as_str().into())),
                Some(actor) => {
                    if identity.is_some() || lineup.count(name) > 1 {
                        notes.push(Note::ActorGuessed(name.as_str().into()));
                    }
                    cast.push(actor);
                }
            }
        }
        taken.extend(cast.iter().copied());
        report.merge(notes);
        casts.push((entity, cast));
    }
    casts
}
