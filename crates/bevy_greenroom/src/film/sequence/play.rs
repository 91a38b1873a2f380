//! A sequence, frame by frame.

use super::{
    Cued, PlayingSequence, SequenceEnd, SequenceOrder, SequenceStarted, end, end_all, save, shot,
    skip,
    stepper::{RunState, Stepper},
};
use crate::{
    conversation::Suspended,
    frame::frame_time::{frame_length, is_paused},
    hold::{Hold, hold},
    story::{ActiveStory, StoryChanged, StoryStatus, announce},
};
use bevy::prelude::*;
use greenroom_sequence::{InputPolicy, Playhead, Sequence};
use greenroom_story::suggest;
use std::{sync::Arc, time::Duration};

pub(super) fn play_all(world: &mut World) {
    if world.resource::<ActiveStory>().status() == StoryStatus::Loading {
        return;
    }
    for scope in world.resource::<SequenceOrder>().0.clone() {
        if world.get::<PlayingSequence>(scope).is_none()
            && !save::awaits_name(world, scope)
            && let Some(cued) = world.get::<Cued>(scope).cloned()
        {
            begin(world, scope, cued);
        }
        play(world, scope);
    }
}

fn look_up(world: &World, name: &str) -> Option<Arc<Sequence>> {
    let all = world.resource::<ActiveStory>().sequences();
    let found = all.and_then(|all| all.get(name)).cloned();
    if found.is_none() {
        let names = all
            .into_iter()
            .flat_map(|all| all.iter())
            .map(|one| one.name());
        let remedy = match suggest(name, names) {
            Some(other) => format!("did you mean `{other}`?"),
            None => "list its file under `sequences` in the story file".into(),
        };
        warn!("no sequence is named `{name}`; {remedy}");
    }
    found
}

fn begin(world: &mut World, scope: Entity, cued: Cued) {
    let (name, conversation) = (cued.name, cued.conversation);
    let Some(sequence) = look_up(world, &name) else {
        return end(world, scope, SequenceEnd::NotFound);
    };
    if sequence.input() != InputPolicy::Free {
        world.spawn(hold(scope, Hold::Input));
        world.spawn(hold(scope, Hold::Hud));
    }
    #[cfg(feature = "voice")]
    {
        let files = sequence.cues().filter_map(|(_, cue)| match &cue.action {
            greenroom_sequence::Action::Sound { file, .. } => {
                Some(super::stepper::sound_path(world, &sequence, file))
            }
            _ => None,
        });
        let upcoming = crate::audio::sound::Upcoming(
            files.map(crate::audio::sound::SoundSource::File).collect(),
        );
        world.entity_mut(scope).insert(upcoming);
    }
    let saved = world
        .get::<save::Restored>(scope)
        .and_then(save::Restored::playhead);
    let restored = saved.is_some();
    let playhead = match saved {
        Some(saved) => Playhead::restore(sequence, saved),
        None => Playhead::new(sequence),
    };
    let (cast, anchor) = (Vec::new(), None);
    world.entity_mut(scope).insert((
        PlayingSequence {
            playhead,
            cast,
            anchor,
        },
        RunState::new(restored),
    ));
    debug!("the sequence `{name}` began");
    let started = SequenceStarted {
        entity: scope,
        sequence: name,
        conversation,
        restored,
    };
    announce(world, started);
}

fn play(world: &mut World, scope: Entity) {
    // An observer of an earlier notice may have ended it.
    let Some(cued) = world.get::<Cued>(scope) else {
        return;
    };
    if let Some(reason) = cued.end {
        // A skip takes a frame, in which the picture is covered.
        return end(world, scope, reason);
    }
    let waits = |conversation| world.get::<Suspended>(conversation).is_some();
    let paused = cued.suspended || is_paused(world) || cued.conversation.is_some_and(waits);
    let skips = cued.skip_asked;
    // Its sounds and performances are children, and stop with it.
    match (paused, world.get::<Suspended>(scope).is_some()) {
        (true, false) => _ = world.entity_mut(scope).insert(Suspended),
        (false, true) => _ = world.entity_mut(scope).remove::<Suspended>(),
        _ => {}
    }
    if !save::is_waiting(world, scope)
        && let Some(stepper) = lend_out(world, scope, paused)
    {
        step(world, stepper, paused, skips);
    }
}

fn lend_out(world: &mut World, scope: Entity, paused: bool) -> Option<Stepper> {
    Some(Stepper {
        scope,
        playing: world.get::<PlayingSequence>(scope)?.clone(),
        run: std::mem::take(&mut *world.get_mut::<RunState>(scope)?),
        step: match paused {
            true => Duration::ZERO,
            false => frame_length(world.resource()),
        },
        events: Vec::new(),
    })
}

fn step(world: &mut World, mut stepper: Stepper, paused: bool, skips: bool) {
    let scope = stepper.scope;
    let is_cast = stepper.cast(world, skips);
    if is_cast && skips {
        stepper.run.stop_work(world);
        skip::skip(world, &mut stepper);
    } else if is_cast {
        stepper.advance(world, paused);
    }
    let is_over = is_cast && stepper.playing.playhead.is_over();
    let Ok(mut entity) = world.get_entity_mut(scope) else {
        return debug!("the sequence {scope} was despawned in the middle of a step");
    };
    entity.insert((stepper.playing, stepper.run));
    if let Some(mut cued) = world.get_mut::<Cued>(scope).filter(|_| is_over) {
        cued.end = Some(if skips {
            SequenceEnd::Skipped
        } else {
            SequenceEnd::Finished
        });
    }
    // The game hears of events only now, when it can do anything, even despawn the sequence.
    for event in stepper.events {
        announce(world, event);
    }
    if is_over && !skips {
        shot::linger(world, scope);
        end(world, scope, SequenceEnd::Finished);
    }
}

pub(super) fn follow_story(changed: On<StoryChanged>, mut commands: Commands) {
    match *changed {
        StoryChanged::Reloaded => commands.queue(|world: &mut World| {
            for scope in world.resource::<SequenceOrder>().0.clone() {
                follow_edit(world, scope);
            }
        }),
        StoryChanged::Unloaded | StoryChanged::Reset => {
            commands.queue(|world: &mut World| end_all(world, SequenceEnd::Replaced));
        }
        _ => {}
    }
}

fn follow_edit(world: &mut World, scope: Entity) {
    // One that has not begun will find the edit by itself.
    let Some(mut playing) = world.get::<PlayingSequence>(scope).cloned() else {
        return;
    };
    let (name, saved) = (playing.sequence().name(), playing.playhead.save());
    let all = world.resource::<ActiveStory>().sequences();
    let renamed = all.filter(|all| all.get(name).is_none());
    let renamed = renamed.and_then(|all| all.likest(&saved)).cloned();
    let Some(edited) = renamed.or_else(|| look_up(world, name)) else {
        return end(world, scope, SequenceEnd::NotFound);
    };
    if let Some(mut cued) = world.get_mut::<Cued>(scope) {
        cued.name = edited.name().to_owned();
    }
    playing.playhead = Playhead::restore(edited, &saved);
    playing.anchor = None;
    // Its work is known by the old cues' numbers.
    let mut entity = world.entity_mut(scope);
    let earlier = entity.take::<RunState>();
    entity.insert((playing, RunState::new(true)));
    earlier.unwrap_or_default().stop_work(world);
}
