//! The conversations in a save.

use super::{
    Background, Conversation, Countdown, Origin, PlayerConversation, Playing, Roster, SavedTask,
    Waiting, find_actor, hooks::FiredEvents, playing::SavedCommand,
};
use crate::{
    actor::{Actor, PlayerActor},
    frame::frame_time::frame_length,
    hold::{Hold, hold},
    save::SaveAppExt,
};
use bevy::prelude::*;
use greenroom_story::{SavedRunner, TalkName};
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// How long a restored conversation waits for its actors before going on without them.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    app.add_save_section("greenroom.conversations", save, restore);
}

#[derive(Serialize, Deserialize)]
struct SavedConversation {
    talk: TalkName,
    /// Absent for a start that was still queued.
    runner: Option<SavedRunner>,
    line_events: FiredEvents,
    /// Everyone but the player.
    actors: Vec<String>,
    with_player: bool,
    #[serde(default)]
    background: Background,
    /// Those that `runner` is going to give again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<SavedCommand>,
}

/// On a restored conversation until its actors are in the world.
#[derive(Component)]
pub(super) struct AwaitedActors {
    names: Vec<String>,
    waited: Duration,
    hold: Option<Entity>,
}

fn names(world: &World, actors: impl Iterator<Item = Entity>) -> Vec<String> {
    let others = actors.filter(|&actor| world.get::<PlayerActor>(actor).is_none());
    let others = others.filter_map(|actor| world.get::<Actor>(actor));
    others.map(|actor| actor.name.clone()).collect()
}

/// The conversations that a save holds, in its order. Other sections refer to them by their place.
pub(crate) fn in_saved_order(world: &World) -> impl Iterator<Item = Entity> {
    let roster = world.resource::<Roster>();
    let queued = roster.waiting.iter();
    let queued = queued.filter(|&&it| waiting(world, it).is_some());
    roster.playing.iter().chain(queued).copied()
}

/// The conversations of the save that is being restored, in the same order.
#[cfg(feature = "sequence")]
pub(crate) fn in_restored_order(world: &World) -> impl Iterator<Item = Entity> {
    let waiting = world.resource::<Roster>().waiting.iter().copied();
    waiting.filter(|&it| world.get::<AwaitedActors>(it).is_some())
}

fn save(world: &World) -> Vec<SavedConversation> {
    let saved = |entity| playing(world, entity).or_else(|| waiting(world, entity));
    in_saved_order(world).filter_map(saved).collect()
}

fn playing(world: &World, entity: Entity) -> Option<SavedConversation> {
    let conversation = world.get::<Conversation>(entity)?;
    let playing = world.get::<Playing>(entity)?;
    let mut runner = playing.runner.clone()?;
    let mut commands = playing.repeats.clone();
    for task in &playing.tasks {
        if let Some(Countdown(left)) = world.get(task.entity) {
            runner.set_remaining(task.ticket, *left);
        } else if let Some((saved, mut command)) = world
            .get::<SavedTask>(task.entity)
            .zip(task.command.clone())
        {
            runner.repeat(task.ticket);
            command.progress.clone_from(&saved.progress);
            commands.push(command);
        }
    }
    Some(SavedConversation {
        talk: conversation.talk().clone(),
        runner: Some(runner.save()),
        line_events: FiredEvents::of(world, entity),
        actors: names(world, conversation.participants().entities()),
        with_player: world.get::<PlayerConversation>(entity).is_some(),
        background: world.get(entity).copied().unwrap_or_default(),
        commands,
    })
}

fn waiting(world: &World, entity: Entity) -> Option<SavedConversation> {
    let waiting = world.get::<Waiting>(entity)?;
    Some(SavedConversation {
        talk: waiting.talk.clone(),
        runner: match &waiting.origin {
            Origin::Fresh | Origin::Line(_) if !waiting.may_queue => return None,
            Origin::Fresh => None,
            Origin::Line(line) => {
                let facts = world.resource::<crate::story::Facts>();
                Some(greenroom_story::Runner::start_at(&facts.state, line)?.save())
            }
            Origin::Saved(runner) => Some((**runner).clone()),
        },
        line_events: waiting.fired.clone(),
        actors: match world.get::<AwaitedActors>(entity) {
            Some(awaited) => awaited.names.clone(),
            None => names(world, waiting.actors.iter().copied()),
        },
        with_player: waiting.with_player,
        background: waiting.background,
        commands: waiting.commands.clone(),
    })
}

fn restore(In(saved): In<Option<Vec<SavedConversation>>>, mut commands: Commands) {
    for saved in saved.into_iter().flatten() {
        let runner = saved.runner.map(Box::new);
        let mut waiting = Waiting::new(saved.talk, runner.map_or(Origin::Fresh, Origin::Saved));
        (waiting.with_player, waiting.background) = (saved.with_player, saved.background);
        (waiting.fired, waiting.commands) = (saved.line_events, saved.commands);
        (waiting.may_queue, waiting.on_hold) = (true, true);
        let scope = commands.spawn(waiting.bundle()).id();
        // The player must not walk off in the meantime.
        let input = hold(scope, Hold::Input);
        let awaited = AwaitedActors {
            names: saved.actors,
            waited: Duration::ZERO,
            hold: saved.with_player.then(|| commands.spawn(input).id()),
        };
        commands.entity(scope).insert(awaited);
    }
}

/// Runs from the frame after the restore, by when the game has put its people back in place.
pub(super) fn await_actors(
    world: &mut World,
    restored: &mut QueryState<Entity, With<AwaitedActors>>,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    let step = frame_length(world.resource());
    let player = players.iter(world).next();
    for entity in restored.iter(world).collect::<Vec<_>>() {
        let Some(mut awaited) = world.entity_mut(entity).take::<AwaitedActors>() else {
            continue;
        };
        awaited.waited += step;
        let actors = awaited.names.iter();
        let actors = Vec::from_iter(actors.filter_map(|name| find_actor(world, name, player)));
        if actors.len() < awaited.names.len() {
            if awaited.waited < PATIENCE {
                world.entity_mut(entity).insert(awaited);
                continue;
            }
            let names = awaited.names.join(", ");
            warn!("a restored conversation goes on without some of its actors ({names})");
        }
        if let Some(mut waiting) = world.get_mut::<Waiting>(entity) {
            waiting.release(actors);
        }
        if let Some(Ok(mut hold)) = awaited.hold.map(|hold| world.get_entity_mut(hold)) {
            // It bridges the frame until the conversation takes its own.
            hold.insert(crate::hold::TimeLimit(step * 2));
        }
    }
}
