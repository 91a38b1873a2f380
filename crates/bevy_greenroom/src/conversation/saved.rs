//! The conversations in a save.

mod actors;

pub(super) use actors::await_actors;

use super::{
    Background, Conversation, Countdown, Origin, PlayerConversation, Playing, Roster, SavedTask,
    Waiting, hooks::FiredEvents, partner::Partner, playing::SavedCommand,
};
use crate::{
    actor::identity::Identity,
    hold::{Hold, hold},
    save::{SaveAppExt, add_to_report},
    story::Facts,
};
use actors::AwaitedActors;
use bevy::prelude::*;
use greenroom_story::{Note, Report, SavedRunner, TalkName};
use serde::{Deserialize, Serialize};
use std::{sync::Arc, time::Duration};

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
    /// In the same order.
    #[serde(default)]
    identities: Vec<Option<Identity>>,
    with_player: bool,
    #[serde(default)]
    background: Background,
    /// Those that `runner` is going to give again.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    commands: Vec<SavedCommand>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partner: Option<Arc<Partner>>,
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
    let actors = actors::describe(world, conversation.participants().entities());
    let (actors, identities) = actors.into_iter().unzip();
    Some(SavedConversation {
        talk: conversation.talk().clone(),
        runner: Some(runner.save()),
        line_events: FiredEvents::of(world, entity),
        actors,
        identities,
        with_player: world.get::<PlayerConversation>(entity).is_some(),
        background: world.get(entity).copied().unwrap_or_default(),
        commands,
        partner: conversation.participants.partner.clone(),
    })
}

fn waiting(world: &World, entity: Entity) -> Option<SavedConversation> {
    let waiting = world.get::<Waiting>(entity)?;
    let is_owed = if waiting.is_due {
        waiting.may_queue
    } else {
        waiting.is_from_flow
    };
    let actors = match world.get::<AwaitedActors>(entity) {
        Some(awaited) => awaited.actors.clone(),
        None => actors::describe(world, waiting.actors.iter().copied()),
    };
    let (actors, identities) = actors.into_iter().unzip();
    Some(SavedConversation {
        talk: waiting.talk.clone(),
        runner: match &waiting.origin {
            Origin::Fresh | Origin::Line(_) if !is_owed => return None,
            Origin::Fresh => None,
            Origin::Line(line) => {
                let facts = world.resource::<Facts>();
                Some(greenroom_story::Runner::start_at(&facts.state, line)?.save())
            }
            Origin::Saved(runner) => Some((**runner).clone()),
        },
        line_events: waiting.fired.clone(),
        actors,
        identities,
        with_player: waiting.with_player,
        background: waiting.background,
        commands: waiting.commands.clone(),
        partner: waiting.partner.clone(),
    })
}

fn restore(In(saved): In<Option<Vec<SavedConversation>>>, world: &mut World) {
    for saved in saved.into_iter().flatten() {
        let state = &world.resource::<Facts>().state;
        let (talk, mut report) = (state.talk_now(&saved.talk), Report::default());
        match &saved.runner {
            Some(runner) => report = runner.report(state),
            None if talk.is_none() => report.push(Note::TalkGone(saved.talk.clone())),
            None => {}
        }
        add_to_report(world, report.clone());
        let origin = saved
            .runner
            .map(Box::new)
            .map_or(Origin::Fresh, Origin::Saved);
        let mut waiting = Waiting::new(talk.unwrap_or(saved.talk), origin);
        (waiting.with_player, waiting.background) = (saved.with_player, saved.background);
        (waiting.fired, waiting.commands) = (saved.line_events, saved.commands);
        waiting.partner = saved.partner;
        (waiting.may_queue, waiting.on_hold, waiting.reported) = (true, true, Some(report));
        let scope = world.spawn(waiting.bundle()).id();
        // The player must not walk off in the meantime.
        let input = hold(scope, Hold::Input);
        let identities = saved.identities.into_iter().chain(std::iter::repeat(None));
        let awaited = AwaitedActors {
            actors: saved.actors.into_iter().zip(identities).collect(),
            waited: Duration::ZERO,
            hold: saved.with_player.then(|| world.spawn(input).id()),
        };
        world.entity_mut(scope).insert(awaited);
    }
}
