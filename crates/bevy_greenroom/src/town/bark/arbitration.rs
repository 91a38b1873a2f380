//! Shows the arbiter the world, and acts on what it decides.

use super::{
    BarkQueued, BarkRefused, BarkSettings, Barks, Beginning, actor_of, saying, speaker_id,
};
use crate::{
    acting::movement::InSequence,
    actor::{Actor, PlayerActor, position},
    audio::sound::SoundSettings,
    conversation::{
        Conversation, PlayerConversation, Roster, bindings::with_functions, interruption,
        with_player,
    },
    frame::frame_time::frame_length,
    hold::Held,
    story::{ActiveStory, Facts, StoryStatus, announce},
};
use bevy::{ecs::entity::EntityHashMap, prelude::*};
use greenroom_story::bark::{Event, Interruption, Ledger, Priority, Scene, Speaker};
use std::time::Duration;

/// The time that passes for barks this frame.
pub(super) fn passing(world: &World) -> Duration {
    match world
        .get_resource::<SoundSettings>()
        .is_some_and(|sound| sound.paused)
    {
        true => Duration::ZERO,
        false => frame_length(world.resource()),
    }
}

pub(super) fn arbitrate(
    world: &mut World,
    actors: &mut QueryState<(Entity, &Actor)>,
    players: &mut QueryState<Entity, With<PlayerActor>>,
) {
    if world.resource::<ActiveStory>().status() == StoryStatus::Loading {
        return;
    }
    let (mut arbiter, mut events) = world.resource_scope(|world, mut barks: Mut<Barks>| {
        let barks = barks.bypass_change_detection();
        let mut arbiter = std::mem::take(&mut barks.arbiter);
        let has_story = world.resource::<ActiveStory>().story().is_some();
        // The seed of a new game is the story's, so it is not known until there is one.
        let next = barks
            .next
            .take_if(|next| has_story || matches!(next, Beginning::Saved(Some(_))));
        let fresh = || Ledger::new(world.resource::<Facts>().seed());
        let events = match next {
            Some(Beginning::Saved(Some(ledger))) => arbiter.restore(ledger),
            Some(_) => arbiter.restore(fresh()),
            None => Vec::new(),
        };
        let settings = &world.resource::<BarkSettings>().0;
        if arbiter.settings != *settings {
            arbiter.settings = settings.clone();
        }
        for speaker in barks.released.drain(..) {
            arbiter.release(speaker);
        }
        for request in barks.asked.drain(..) {
            arbiter.request(request);
        }
        (arbiter, events)
    });

    let mut scene = Scene::default();
    scene.mutes_ambient = world.resource::<Held>().hud || with_player(world).is_some();
    if arbiter.has_requests() {
        let player = players.iter(world).next();
        scene.listener = player.map(|player| position(world, player).into());
        let engaged = engagements(world);
        let speakers = actors.iter(world).map(|(entity, actor)| {
            let place = position(world, entity).into();
            let mut speaker = Speaker::new(speaker_id(entity), actor.name.as_str(), place);
            let in_sequence = world.get::<InSequence>(entity).map(|_| Priority::Urgent);
            speaker.engaged = in_sequence.or(engaged.get(&entity).copied());
            speaker.volunteers = Some(entity) != player;
            speaker
        });
        scene.speakers = speakers.collect();
    }
    let time = passing(world);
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
            if reason.is_mistake() {
                warn!("the bark `{concept}` cannot play: {reason}");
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
