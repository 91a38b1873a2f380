//! A sequence, frame by frame.

use super::{
    Bill, Cued, PlayingSequence, SequenceEnd, SequenceEventReached, SequenceSettings,
    SequenceStarted, casting, end, end_all, save, skip, walk::Walker,
};
use crate::{
    acting::performer::Performance,
    actor::world_pose,
    audio::sound::StorySound,
    conversation::Suspended,
    film::camera::level_frame,
    frame::frame_time::frame_length,
    hold::{Hold, hold},
    story::{ActiveStory, StoryChanged, StoryStatus, announce},
};
use bevy::{asset::AssetPath, prelude::*};
use greenroom_sequence::{Action, Change, CueIndex, InputPolicy, Playhead, Sequence};
use greenroom_story::suggest;
use std::{sync::Arc, time::Duration};

/// The working state beside a [`PlayingSequence`].
#[derive(Component, Default)]
pub(super) struct Run {
    /// How long it has looked for its roles and its anchor. `None` once it plays.
    casting: Option<Duration>,
    pub(super) anchor: Option<Entity>,
    work: Vec<(CueIndex, Work)>,
    /// Whether the cues that are playing need taking up again, after an edit or a restore.
    interrupted: bool,
}

enum Work {
    /// It is done when this entity is gone.
    Entity(Entity),
    Walk(Walker),
}

pub(super) fn play_all(world: &mut World) {
    if world.resource::<ActiveStory>().status() == StoryStatus::Loading {
        return;
    }
    for scope in world.resource::<Bill>().0.clone() {
        if world.get::<PlayingSequence>(scope).is_none() {
            begin(world, scope);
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

fn begin(world: &mut World, scope: Entity) -> Option<()> {
    let Cued {
        name, conversation, ..
    } = world.get::<Cued>(scope)?.clone();
    let Some(sequence) = look_up(world, &name) else {
        end(world, scope, SequenceEnd::NotFound);
        return None;
    };
    if sequence.input() != InputPolicy::Free {
        world.spawn(hold(scope, Hold::Input));
        world.spawn(hold(scope, Hold::Hud));
    }
    #[cfg(feature = "voice")]
    {
        let files = sequence.cues().filter_map(|(_, cue)| match &cue.action {
            Action::Sound { file, .. } => Some(sound_path(world, &sequence, file)),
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
    let run = Run {
        casting: Some(Duration::ZERO),
        interrupted: restored,
        ..default()
    };
    let cast = Vec::new();
    world
        .entity_mut(scope)
        .insert((PlayingSequence { playhead, cast }, run));
    let started = SequenceStarted {
        entity: scope,
        sequence: name,
        conversation,
        restored,
    };
    announce(world, started);
    Some(())
}

fn sound_path(world: &World, sequence: &Sequence, file: &str) -> AssetPath<'static> {
    let path = AssetPath::from_path_buf(sequence.resolve(file).into());
    match world.resource::<ActiveStory>().path() {
        Some(story) => path.with_source(story.source().clone_owned()),
        None => path,
    }
}

fn play(world: &mut World, scope: Entity) -> Option<()> {
    let cued = world.get::<Cued>(scope)?;
    if let Some(reason) = cued.end {
        // A skip takes a frame, in which the picture is covered.
        end(world, scope, reason);
        return None;
    }
    let waits = |conversation| world.get::<Suspended>(conversation).is_some();
    let paused = cued.suspended || cued.conversation.is_some_and(waits);
    let skips = cued.skip_asked;
    // Its sounds and performances are children, and stop with it.
    match (paused, world.get::<Suspended>(scope).is_some()) {
        (true, false) => _ = world.entity_mut(scope).insert(Suspended),
        (false, true) => _ = world.entity_mut(scope).remove::<Suspended>(),
        _ => {}
    }
    if save::is_waiting(world, scope) {
        return None;
    }

    let mut take = Take {
        scope,
        playing: world.get::<PlayingSequence>(scope)?.clone(),
        run: std::mem::take(&mut *world.get_mut::<Run>(scope)?),
        step: if paused {
            Duration::ZERO
        } else {
            frame_length(world.resource())
        },
        events: Vec::new(),
    };
    let is_cast = take.cast(world, skips);
    if is_cast && skips {
        take.stop_work(world);
        skip::skip(world, &mut take);
    } else if is_cast {
        take.advance(world, paused);
    }
    let is_over = is_cast && take.playing.playhead.is_over();
    world
        .get_entity_mut(scope)
        .ok()?
        .insert((take.playing, take.run));
    if is_over {
        let reason = if skips {
            SequenceEnd::Skipped
        } else {
            SequenceEnd::Finished
        };
        world.get_mut::<Cued>(scope)?.end = Some(reason);
    }
    // The game hears of events only now, when it can do anything, even despawn the sequence.
    for event in take.events {
        announce(world, event);
    }
    if is_over && !skips {
        super::shot::linger(world, scope);
        end(world, scope, SequenceEnd::Finished);
    }
    Some(())
}

/// One sequence's state, out of the world for a frame.
pub(super) struct Take {
    pub(super) scope: Entity,
    pub(super) playing: PlayingSequence,
    run: Run,
    step: Duration,
    events: Vec<SequenceEventReached>,
}

impl Take {
    /// Whether it has its roles and its anchor, or has stopped waiting for them.
    fn cast(&mut self, world: &mut World, is_hurried: bool) -> bool {
        let sequence = self.playing.sequence().clone();
        if self.run.casting.is_some() && self.run.anchor.is_none() {
            self.run.anchor = sequence
                .anchor()
                .and_then(|name| casting::named(world, name));
        }
        if let Some(anchor) = self.run.anchor.filter(|&it| casting::is_there(world, it)) {
            let frame = level_frame(world_pose(world, anchor));
            world.entity_mut(self.scope).insert(frame);
        }
        let Some(waited) = self.run.casting else {
            return true;
        };
        let mut missing = casting::fill(world, self.scope, &mut self.playing);
        missing.extend(
            sequence
                .anchor()
                .filter(|_| self.run.anchor.is_none())
                .map(String::from),
        );
        if !missing.is_empty() {
            if waited < world.resource::<SequenceSettings>().patience && !is_hurried {
                self.run.casting = Some(waited + self.step);
                return false;
            }
            let name = sequence.name();
            warn!(
                "the sequence `{name}` goes on without {missing:?}: absent, or in another sequence"
            );
        }
        self.run.casting = None;
        save::put_back(world, self.scope, &self.playing);
        true
    }

    fn advance(&mut self, world: &mut World, paused: bool) {
        let mut work = std::mem::take(&mut self.run.work);
        if paused {
            for (_, work) in &work {
                if let Work::Walk(walker) = work {
                    walker.halt(world);
                }
            }
            self.run.work = work;
            return;
        }
        let mut done = Vec::new();
        work.retain_mut(|(cue, work)| {
            let goes_on = match work {
                Work::Entity(entity) => world.get_entity(*entity).is_ok(),
                Work::Walk(walker) => walker.go_on(world, self.scope, &self.playing, self.step),
            };
            done.extend((!goes_on).then_some(*cue));
            goes_on
        });
        self.run.work = work;
        done.into_iter().for_each(|cue| self.finish(cue));
        if std::mem::take(&mut self.run.interrupted) {
            self.stop_work(world);
            for cue in Vec::from_iter(self.playing.playhead.playing()) {
                self.start(world, cue, true);
            }
        }

        // A cue that has nothing to do ends as it starts, and the next need not wait a frame.
        let mut changes = self.playing.playhead.advance(self.step);
        while !changes.is_empty() {
            for change in changes {
                match change {
                    Change::Started(cue) => self.start(world, cue, false),
                    Change::Ended(cue) => self.stop(world, cue),
                    Change::TimedOut(cue) => {
                        let cue_at = self.playing.sequence().describe(cue).to_string();
                        warn!("{cue_at} timed out; if it takes that long, raise its `timeout`");
                        self.stop(world, cue);
                    }
                    _ => {}
                }
            }
            changes = self.playing.playhead.advance(Duration::ZERO);
        }
    }

    /// Ends a cue whose work is done, unless it has a length of its own to see out.
    fn finish(&mut self, cue: CueIndex) {
        if self.playing.sequence().cue(cue).action.length().is_none() {
            self.playing.playhead.finish(cue);
        }
    }

    /// Whoever does a cue, if they are still there.
    pub(super) fn actor(&self, world: &World, cue: CueIndex) -> Option<Entity> {
        let role = self.playing.sequence().cue(cue).role.as_ref()?;
        self.playing
            .role(role)
            .filter(|&actor| casting::is_there(world, actor))
    }

    fn start(&mut self, world: &mut World, index: CueIndex, again: bool) {
        let sequence = self.playing.sequence().clone();
        let (actor, child) = (self.actor(world, index), ChildOf(self.scope));
        let work = match &sequence.cue(index).action {
            Action::Animate { play, seconds, .. } => actor.map(|actor| {
                let mut performance = Performance::new(actor, play);
                if seconds.is_some() {
                    performance = performance.repeating();
                }
                Work::Entity(
                    world
                        .spawn((Name::new("Performance"), performance, child))
                        .id(),
                )
            }),
            // A bang that was half over is not heard again.
            Action::Sound { seconds: None, .. } if again => None,
            Action::Sound {
                file,
                caption,
                volume,
                seconds,
                ..
            } => {
                let mut sound = StorySound::file(sound_path(world, &sequence, file));
                (sound.emitter, sound.caption) = (actor, caption.clone());
                (sound.volume, sound.looping) = (*volume, seconds.is_some());
                Some(Work::Entity(
                    world.spawn((Name::new("Sound"), sound, child)).id(),
                ))
            }
            Action::Walk { .. } | Action::Face(_) => actor.and_then(|actor| {
                // One body goes one way, so an earlier walk ends here.
                let mut walks = self.run.work.iter();
                let earlier = walks.find(|(_, it)| matches!(it, Work::Walk(w) if w.actor == actor));
                if let Some(&(earlier, _)) = earlier {
                    self.stop(world, earlier);
                    self.finish(earlier);
                }
                let mut walker = Walker::new(&sequence, index, actor);
                if again {
                    walker.rejoin(world, self.scope);
                }
                let goes_on = walker.go_on(world, self.scope, &self.playing, Duration::ZERO);
                goes_on.then_some(Work::Walk(walker))
            }),
            _ => return self.report(world, index, false),
        };
        match work {
            Some(work) => self.run.work.push((index, work)),
            None => self.finish(index),
        }
    }

    /// Tells the game of a cue, if it is an event.
    pub(super) fn report(&mut self, world: &World, cue: CueIndex, skipped: bool) {
        let sequence = self.playing.sequence();
        if let Action::Event { name, args, .. } = &sequence.cue(cue).action {
            self.events.push(SequenceEventReached {
                entity: self.scope,
                sequence: sequence.name().to_owned(),
                name: name.clone(),
                args: args.iter().map(Into::into).collect(),
                actor: self.actor(world, cue),
                skipped,
            });
        }
    }

    fn stop(&mut self, world: &mut World, cue: CueIndex) {
        for (_, work) in self.run.work.extract_if(.., |(own, _)| *own == cue) {
            work.stop(world);
        }
    }

    fn stop_work(&mut self, world: &mut World) {
        self.run
            .work
            .drain(..)
            .for_each(|(_, work)| work.stop(world));
    }
}

impl Work {
    fn stop(self, world: &mut World) {
        match self {
            Self::Entity(entity) => _ = world.try_despawn(entity),
            Self::Walk(walker) => walker.halt(world),
        }
    }
}

pub(super) fn follow_story(changed: On<StoryChanged>, mut commands: Commands) {
    match *changed {
        StoryChanged::Reloaded => commands.queue(|world: &mut World| {
            for scope in world.resource::<Bill>().0.clone() {
                follow_edit(world, scope);
            }
        }),
        StoryChanged::Unloaded | StoryChanged::Reset => {
            commands.queue(|world: &mut World| end_all(world, SequenceEnd::Replaced));
        }
        _ => {}
    }
}

fn follow_edit(world: &mut World, scope: Entity) -> Option<()> {
    let playing = world.get::<PlayingSequence>(scope)?;
    let Some(edited) = look_up(world, playing.sequence().name()) else {
        end(world, scope, SequenceEnd::NotFound);
        return None;
    };
    let playhead = Playhead::restore(edited, &playing.playhead.save());
    world.get_mut::<PlayingSequence>(scope)?.playhead = playhead;
    // Its work is known by the old cues' numbers.
    let run = Run {
        casting: Some(Duration::ZERO),
        interrupted: true,
        ..default()
    };
    let earlier = std::mem::replace(&mut *world.get_mut::<Run>(scope)?, run);
    earlier
        .work
        .into_iter()
        .for_each(|(_, work)| work.stop(world));
    Some(())
}
