//! From a request to a conversation.

use super::{
    Background, Conversation, ConversationSettings, ConversationStarted, Origin, Participants,
    PlayerConversation, Playing, RefusalReason, Roster, Waiting, cast, despawn, flow, interruption,
    notify,
};
use crate::{
    actor::PlayerActor,
    conversation::bindings::with_functions,
    hold::{Hold, hold},
    story::{ActiveStory, Facts, StoryStatus, log_report},
};
use bevy::prelude::*;
use greenroom_story::Runner;

pub(super) fn admit_waiting(
    world: &mut World,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    if world.resource::<ActiveStory>().status() == StoryStatus::Loading {
        return;
    }
    for entity in world.resource::<Roster>().waiting.clone() {
        let Some(waiting) = world.get::<Waiting>(entity).filter(|w| !w.on_hold).cloned() else {
            continue;
        };
        let paused = interruption::find_paused(world, &waiting);
        let (paused, waiting) = paused.map_or((None, waiting), |(it, from)| (Some(it), from));
        let has_player = waiting.with_player || waiting.background == Background::Walking;
        let player = players.iter(world).next().filter(|_| has_player);
        let mut prepared = prepare(world, &waiting, player);
        if matches!(prepared, Err(RefusalReason::ActorBusy(_)))
            && interruption::butt_in(world, &waiting, player)
        {
            prepared = prepare(world, &waiting, player);
        }
        match prepared {
            Ok((runner, participants)) => {
                paused.inspect(|&paused| despawn(world, paused));
                begin(world, entity, &waiting, runner, participants);
            }
            Err(reason) => refuse_or_queue(world, entity, reason),
        }
    }
}

fn prepare(
    world: &mut World,
    waiting: &Waiting,
    player: Option<Entity>,
) -> Result<(Runner, Participants), RefusalReason> {
    let active = world.resource::<ActiveStory>();
    let story = active.story().ok_or(RefusalReason::NoStory)?.clone();
    let unknown = || RefusalReason::UnknownTalk {
        suggestion: story.suggest_talk(&waiting.talk),
    };
    let speakers = match waiting.origin {
        Origin::Fresh | Origin::Line(_) if !story.has_talk(&waiting.talk) => return Err(unknown()),
        _ if waiting.with_player && super::with_player(world).is_some() => {
            return Err(RefusalReason::PlayerBusy);
        }
        Origin::Fresh | Origin::Line(_) => world.resource::<Facts>().state.cast(&waiting.talk),
        Origin::Saved(_) => Vec::new(),
    };
    let asked_for = player.into_iter().chain(waiting.actors.iter().copied());
    let participants = cast::gather(world, asked_for, &speakers, waiting.with_player)?;
    let runner = match &waiting.origin {
        Origin::Fresh => Runner::start(&world.resource::<Facts>().state, &waiting.talk).ok(),
        Origin::Line(line) => {
            let runner = Runner::start_at(&world.resource::<Facts>().state, line);
            Some(runner.ok_or_else(|| RefusalReason::UnknownLine(line.clone()))?)
        }
        Origin::Saved(saved) => {
            let (mut runner, report) = with_functions(world, |state, functions| {
                Runner::restore(saved, state, functions)
            });
            log_report(&report);
            if let Some((runner, bridge)) = runner.as_mut().zip(waiting.bridge.as_ref()) {
                runner.interject(bridge);
            }
            runner
        }
    };
    Ok((runner.ok_or_else(unknown)?, participants))
}

fn refuse_or_queue(world: &mut World, entity: Entity, reason: RefusalReason) {
    let Some(mut waiting) = world.get_mut::<Waiting>(entity) else {
        return;
    };
    let busy = matches!(
        reason,
        RefusalReason::PlayerBusy | RefusalReason::ActorBusy(_)
    );
    if busy && waiting.may_queue {
        if !std::mem::replace(&mut waiting.queued, true) {
            debug!("`{}` ({entity}) is queued: {reason}", waiting.talk);
        }
        return;
    }
    if !busy {
        warn!("the talk `{}` cannot start: {reason}", waiting.talk);
    }
    waiting.refusal = Some(reason);
    despawn(world, entity);
}

fn begin(
    world: &mut World,
    entity: Entity,
    waiting: &Waiting,
    runner: Runner,
    participants: Participants,
) {
    let Some(mut admitted) = world.get_mut::<Waiting>(entity) else {
        return;
    };
    admitted.refusal = None;
    world.resource_mut::<Roster>().playing.push(entity);

    let mut holds: Vec<Hold> = participants.entities().map(Hold::Actor).collect();
    let free_cursor = world.resource::<ConversationSettings>().free_cursor;
    let mut scope = world.entity_mut(entity);
    scope.remove::<Waiting>();
    if waiting.with_player {
        scope.insert(PlayerConversation);
        holds.extend([Hold::Input, Hold::Hud]);
        holds.extend(free_cursor.then_some(Hold::Cursor));
    } else {
        scope.insert(waiting.background);
        holds.retain(|_| waiting.background != Background::Walking);
    }
    let conversation = Conversation {
        talk: waiting.talk.clone(),
        participants,
        end: None,
    };
    let playing = Playing::new(runner, waiting.commands.clone());
    scope.insert((conversation, playing, waiting.fired.clone()));
    debug!("`{}` ({entity}) began", waiting.talk);

    let restored = matches!(waiting.origin, Origin::Saved(_));
    notify(world, entity, |talk, participants| ConversationStarted {
        conversation: entity,
        talk,
        participants,
        restored,
    });
    if world.get::<Conversation>(entity).is_none() {
        return;
    }
    for kind in holds {
        world.spawn(hold(entity, kind));
    }
    flow::show_standing(world, entity);
    flow::play(world, entity);
}
