//! The cues of one sequence, started and ended for one frame.

use super::{PlayingSequence, SequenceEventReached, SequenceSettings, casting, save, walk::Walker};
use crate::{
    acting::performer::{Performance, PerformanceOrder},
    actor::bodies::Bodies,
    audio::sound::StorySound,
    film::camera::level_frame,
    story::ActiveStory,
};
use bevy::{asset::AssetPath, prelude::*};
use greenroom_sequence::{Action, Change, CueIndex, Sequence};
use std::time::Duration;

/// The working state beside a [`PlayingSequence`].
#[derive(Component, Default)]
pub(super) struct RunState {
    /// How long it has looked for its roles and its anchor. `None` once it plays.
    casting: Option<Duration>,

    work: Vec<(CueIndex, Work)>,
    /// Whether the cues that are playing need taking up again, after an edit or a restore.
    interrupted: bool,
}

impl RunState {
    pub(super) fn new(interrupted: bool) -> Self {
        Self {
            casting: Some(Duration::ZERO),
            work: Vec::new(),
            interrupted,
        }
    }

    pub(super) fn stop_work(&mut self, world: &mut World) {
        self.work.drain(..).for_each(|(_, work)| work.stop(world));
    }
}

enum Work {
    /// It is done when this entity is gone.
    Entity(Entity),
    Walk(Walker),
}

/// One sequence's state, out of the world for a frame.
pub(super) struct Stepper {
    pub(super) scope: Entity,
    pub(super) playing: PlayingSequence,
    pub(super) run: RunState,
    pub(super) step: Duration,
    pub(super) events: Vec<SequenceEventReached>,
}

impl Stepper {
    /// Whether it has its roles and its anchor, or has stopped waiting for them.
    pub(super) fn cast(&mut self, world: &mut World, is_hurried: bool) -> bool {
        let sequence = self.playing.sequence().clone();
        if self.run.casting.is_some() && self.playing.anchor.is_none() {
            self.playing.anchor = sequence
                .anchor()
                .and_then(|name| casting::named(world, name));
        }
        if let Some(anchor) = self
            .playing
            .anchor
            .filter(|&it| casting::is_there(world, it))
        {
            let frame = level_frame(world.world_pose(anchor));
            world.entity_mut(self.scope).insert(frame);
        }
        let Some(waited) = self.run.casting else {
            return true;
        };
        let mut missing = casting::fill(world, self.scope, &mut self.playing);
        missing.extend(
            sequence
                .anchor()
                .filter(|_| self.playing.anchor.is_none())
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

    pub(super) fn advance(&mut self, world: &mut World, paused: bool) {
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
                Work::Walk(walker) => walker.steer(world, self.scope, &self.playing, self.step),
            };
            done.extend((!goes_on).then_some(*cue));
            goes_on
        });
        self.run.work = work;
        done.into_iter().for_each(|cue| self.finish(cue));
        if std::mem::take(&mut self.run.interrupted) {
            self.run.stop_work(world);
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
            // Without the performer plugin, nothing would end it.
            Action::Animate { .. } if !world.contains_resource::<PerformanceOrder>() => None,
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
                let goes_on = walker.steer(world, self.scope, &self.playing, Duration::ZERO);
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
}

impl Work {
    fn stop(self, world: &mut World) {
        match self {
            Self::Entity(entity) => _ = world.try_despawn(entity),
            Self::Walk(walker) => walker.halt(world),
        }
    }
}

pub(super) fn sound_path(world: &World, sequence: &Sequence, file: &str) -> AssetPath<'static> {
    let path = AssetPath::from_path_buf(sequence.resolve(file).into());
    match world.resource::<ActiveStory>().path() {
        Some(story) => path.with_source(story.source().clone_owned()),
        None => path,
    }
}
