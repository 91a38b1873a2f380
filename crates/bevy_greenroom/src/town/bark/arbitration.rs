//! Shows the arbiter the world, and acts on what it decides.

use super::{
    BarkQueued, BarkRefused, BarkSettings, Barks, Beginning, actor_of,
    saying::{self, BarkClock},
    speaker_id,
};
use crate::{
    acting::movement::InSequence,
    actor::identity::Identity,
    actor::{Actor, PlayerActor, position},
    conversation::{
        Conversation, PlayerConversation, Roster, bindings::with_functions, interruption,
    },
    hold::Held,
    story::{ActiveStory, Facts, StoryStatus, announce},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use greenroom_story::{
    NoFunctions,
    bark::{Event, Interruption, Ledger, Priority, Scene, Speaker},
};
use std::time::Duration;

pub(super) fn arbitrate(
    mut commands: Commands,
    (mut barks, settings): (ResMut<Barks>, Res<BarkSettings>),
    (active, mut facts): (Res<ActiveStory>, ResMut<Facts>),
    (held, talks): (Res<Held>, Query<(), With<PlayerConversation>>),
    clock: BarkClock,
) {
    if active.status() == StoryStatus::Loading {
        return;
    }
    let barks = barks.bypass_change_detection();
    let arbiter = &mut barks.arbiter;
    // The seed of a new game is the story's, so it is not known until there is one.
    let is_due =
        |next: &mut _| active.story().is_some() || matches!(next, Beginning::Saved(Some(_)));
    let mut events = match barks.next.take_if(is_due) {
        Some(Beginning::Saved(Some(ledger))) => arbiter.restore(ledger),
        Some(_) => arbiter.restore(Ledger::new(facts.seed())),
        None => Vec::new(),
    };
    if arbiter.settings != settings.0 {
        arbiter.settings = settings.0.clone();
    }
    for speaker in barks.released.drain(..) {
        arbiter.release(speaker);
    }
    for request in barks.asked.drain(..) {
        arbiter.request(request);
    }

    let (time, mut scene) = (clock.passed(), Scene::default());
    scene.mutes_ambient = held.hud || !talks.is_empty();
    if arbiter.has_requests() {
        return commands.run_system_cached_with(decide, (time, scene, events));
    }
    let state = &mut facts.bypass_change_detection().state;
    let revision = state.revision();
    events.extend(arbiter.update(time, &scene, state, &mut NoFunctions));
    if state.revision() != revision {
        facts.set_changed();
    }
    for event in events {
        commands.queue(move |world: &mut World| act_on(world, event));
    }
}

/// Answers the requests. It has the whole world, because a rule may call the game's functions.
fn decide(
    In((time, mut scene, mut events)): In<(Duration, Scene, Vec<Event>)>,
    world: &mut World,
    actors: &mut QueryState<(Entity, &Actor)>,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    let player = players.iter(world).next();
    scene.listener = player.map(|player| position(world, player).into());
    let engaged = engagements(world);
    let speakers = actors.iter(world).map(|(entity, actor)| {
        let place = position(world, entity).into();
        let mut speaker = Speaker::new(speaker_id(entity), actor.name.as_str(), place);
        let in_sequence = world.get::<InSequence>(entity).map(|_| Priority::Urgent);
        speaker.engaged = in_sequence.or(engaged.get(&entity).copied());
        speaker.volunteers = Some(entity) != player;
        speaker.identity = Identity::of(world, entity)
            .and_then(Identity::lasting)
            .map(Into::into);
        speaker
    });
    scene.speakers = speakers.collect();
    let mut barks = world.resource_mut::<Barks>();
    let mut arbiter = std::mem::take(&mut barks.bypass_change_detection().arbiter);
    events.extend(with_functions(world, |state, game| {
        arbiter.update(time, &scene, state, game)
    }));
    world
        .resource_mut::<Barks>()
        .bypass_change_detection()
        .arbiter = arbiter;
    for event in events {
        act_on(world, event);
    }
}

/// For everyone in a conversation, the priority that a bark of theirs has to exceed.
fn engagements(world: &World) -> EntityHashMap<Priority> {
    let mut engaged = EntityHashMap::default();
    for &entity in &world.resource::<Roster>().playing {
        let is_firm = world.get::<PlayerConversation>(entity).is_some()
            || interruption::policy(world, entity).is_none_or(|it| it == Interruption::Never);
        let bar = if is_firm {
            Priority::Urgent
        } else {
            Priority::Normal
        };
        let present = world.get::<Conversation>(entity).into_iter();
        engaged.extend(
            present
                .flat_map(|it| it.participants().entities())
                .map(|actor| (actor, bar)),
        );
    }
    engaged
}

fn act_on(world: &mut World, event: Event) {
    match event {
        Event::Played(bark) => {
            interruption::call_away(
                world,
                actor_of(bark.speaker),
                crate::conversation::InterruptionCause::Urgency,
            );
            saying::begin(world, bark);
        }
        Event::Queued(_, request, reason) => {
            let (actor, concept) = (actor_of(request.speaker()), request.concept().clone());
            debug!("the bark `{concept}` is queued: {reason}");
            announce(
                world,
                BarkQueued {
                    actor,
                    concept,
                    reason,
                },
            );
        }
        Event::Refused(_, request, reason) => {
            let (actor, concept) = (actor_of(request.speaker()), request.concept().clone());
            match reason.is_mistake() {
                true => warn!("the bark `{concept}` cannot play: {reason}"),
                false => debug!("the bark `{concept}` is refused: {reason}"),
            }
            announce(
                world,
                BarkRefused {
                    actor,
                    concept,
                    reason,
                },
            );
        }
        Event::Cut(id) => saying::end(world, id, false),
        _ => {}
    }
}
