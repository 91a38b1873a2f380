//! From a request to a conversation.

use super::{
    Background, Conversation, ConversationSettings, ConversationStarted, Origin, Participants,
    PlayerConversation, Playing, RefusalReason, Roster, Waiting, cast, despawn, flow, interruption,
    notify, own_facts::as_partner, partner::Partner, suspension,
};
use crate::{
    actor::PlayerActor,
    frame::{
        frame_time::is_paused,
        order::{RequestKind, RequestQueue, act_on_requests},
    },
    hold::{Hold, hold},
    save::amend_report,
    story::{ActiveStory, Facts, is_loading, log_report},
};
use bevy::prelude::*;
use greenroom_story::{Note, Report, Runner};

/// Kept, because a queued start looks for the player in every frame.
#[derive(Resource, FromWorld)]
pub(super) struct Players(QueryState<Entity, With<PlayerActor>>);

/// Tries the queued starts again, and then acts on the new ones and the requests among them.
pub(super) fn admit_waiting(world: &mut World) {
    if !is_loading(world) {
        admit_all(world);
        let last_start = world
            .resource::<RequestQueue>()
            .latest_of(RequestKind::Start);
        let last = last_start.max(world.resource::<Roster>().flowing_from.unwrap_or(0));
        act_on_requests(world, last, |_, kind| {
            matches!(kind, RequestKind::Start | RequestKind::Flow)
        });
        catch_up(world);
    }
    world.resource_mut::<Roster>().flowing_from = None;
}

/// Acts on a [`StartConversation`](super::StartConversation).
pub(super) fn take_turn(world: &mut World, entity: Entity) {
    catch_up(world);
    if let Some(mut waiting) = world.get_mut::<Waiting>(entity) {
        waiting.is_due = true;
        admit(world, entity);
    }
}

/// Lets the latest requests have their effect, which may free those whom a start needs.
fn catch_up(world: &mut World) {
    let moved = std::mem::take(&mut world.resource_mut::<Roster>().moved);
    for &entity in &moved {
        flow::play(world, entity);
    }
    if !moved.is_empty() {
        admit_all(world);
    }
}

fn admit_all(world: &mut World) {
    for entity in world.resource::<Roster>().waiting.clone() {
        admit(world, entity);
    }
}

fn admit(world: &mut World, entity: Entity) {
    let waiting = world.get::<Waiting>(entity);
    let Some(waiting) = waiting.filter(|it| it.is_due && !it.on_hold).cloned() else {
        return;
    };
    let paused = interruption::find_paused(world, &waiting);
    let (paused, mut waiting) = paused.map_or((None, waiting), |(it, from)| (Some(it), from));
    let has_player = waiting.with_player || waiting.background == Background::Walking;
    let player = has_player.then(|| find_player(world)).flatten();
    let mut prepared = prepare(world, &mut waiting, player);
    if matches!(prepared, Err(RefusalReason::ActorBusy(_)))
        && interruption::butt_in(world, &waiting, player)
    {
        prepared = prepare(world, &mut waiting, player);
    }
    match prepared {
        Ok((runner, participants)) => {
            paused.inspect(|&paused| despawn(world, paused));
            begin(world, entity, &waiting, runner, participants);
        }
        Err(reason) => refuse_or_queue(world, entity, reason),
    }
}

fn find_player(world: &mut World) -> Option<Entity> {
    world.resource_scope(|world, mut players: Mut<Players>| players.0.iter(world).next())
}

fn prepare(
    world: &mut World,
    waiting: &mut Waiting,
    player: Option<Entity>,
) -> Result<(Runner, Participants), RefusalReason> {
    let active = world.resource::<ActiveStory>();
    let story = active.story().ok_or(RefusalReason::NoStory)?.clone();
    let talk = waiting.talk.clone();
    let unknown = || RefusalReason::UnknownTalk {
        suggestion: story.suggest_talk(&talk),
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
    if !matches!(waiting.origin, Origin::Saved(_)) {
        let is_other = |actor: &&Entity| world.get::<PlayerActor>(**actor).is_none();
        let first = waiting.actors.iter().find(is_other);
        waiting.partner =
            first.and_then(|&it| Partner::of(world, &story, &talk, it).map(Into::into));
    }
    let cast = (&speakers[..], waiting.partner.clone());
    let participants = cast::gather(world, asked_for, cast, waiting.with_player)?;
    let runner = match &waiting.origin {
        Origin::Fresh => Runner::start(&world.resource::<Facts>().state, &waiting.talk).ok(),
        Origin::Line(line) => {
            let runner = Runner::start_at(&world.resource::<Facts>().state, line);
            Some(runner.ok_or_else(|| RefusalReason::UnknownLine(line.clone()))?)
        }
        Origin::Saved(saved) => {
            let partner = (waiting.partner.as_deref(), &*talk);
            let (mut runner, report) = as_partner(world, partner, |state, functions| {
                Runner::restore(saved, state, functions)
            });
            tell(world, &report, waiting.reported.as_ref());
            let state = &world.resource::<Facts>().state;
            let bridge = waiting.bridge.as_ref().and_then(|it| state.talk_now(it));
            if let Some(runner) = &mut runner {
                waiting.fired.follow(runner);
                bridge.inspect(|bridge| _ = runner.interject(bridge));
                if !story.has_talk(&talk) {
                    waiting.talk = runner.talk().clone();
                }
            }
            runner
        }
    };
    Ok((runner.ok_or_else(unknown)?, participants))
}

fn tell(world: &mut World, report: &Report, reported: Option<&Report>) {
    let Some(reported) = reported else {
        return log_report(report);
    };
    let mut news = Report::default();
    let is_new = |note: &&Note| reported.notes().all(|known| known != *note);
    (report.notes().filter(is_new)).for_each(|note| news.push(note.clone()));
    amend_report(world, news);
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

    if is_paused(world) && !world.entity(entity).contains::<super::Suspended>() {
        suspension::resume(world, entity);
    }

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
