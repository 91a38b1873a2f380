//! The clips that are playing or may play soon. Every other is let go.

use super::{
    clip::{self, Audio},
    track::Track,
};
use crate::{
    audio::{
        clip_search::ClipSearch,
        sound::{SoundOutput, SoundSource, StorySound, Upcoming},
    },
    conversation::talkable::{TalkTarget, Talkable},
    conversation::{ChoicesOffered, LineChanged, Playing},
    frame::frame_time::frame_length,
};
use bevy::{
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use greenroom_story::Locale;
use std::{sync::Arc, time::Duration};

/// How many lines of each conversation are loaded ahead.
const LINES_AHEAD: usize = 4;
/// An effect is likely to be wanted again, and a line is not.
const EFFECTS_LINGER: Duration = Duration::from_secs(10);
/// How long an offline frame waits for a clip.
const OFFLINE_PATIENCE: Duration = Duration::from_secs(30);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LoadedClips>()
        .add_observer(
            |on: On<LineChanged>, commands: Commands, all: Query<&Playing>| {
                note_lines_ahead(commands, all, on.conversation);
            },
        )
        .add_observer(
            |on: On<ChoicesOffered>, commands: Commands, all: Query<&Playing>| {
                note_lines_ahead(commands, all, on.conversation);
            },
        );
}

fn note_lines_ahead(mut commands: Commands, all: Query<&Playing>, conversation: Entity) {
    if let Some(runner) = all.get(conversation).ok().and_then(|p| p.runner.as_ref()) {
        let lines = runner.lines_ahead(LINES_AHEAD).into_iter();
        let upcoming = Upcoming(lines.map(SoundSource::Line).collect());
        commands.entity(conversation).try_insert(upcoming);
    }
}

/// The clips that are in memory or on their way there.
#[derive(Resource)]
pub struct LoadedClips {
    entries: HashMap<SoundSource, Entry>,
    /// The opening lines of whoever the player could talk to.
    opening: Vec<SoundSource>,
    blip: Arc<Audio>,
    /// Each broken file is reported once.
    reported: Vec<SoundSource>,
}

impl Default for LoadedClips {
    fn default() -> Self {
        Self {
            entries: default(),
            opening: Vec::new(),
            blip: Arc::new(Audio::blip()),
            reported: Vec::new(),
        }
    }
}

struct Entry {
    state: State,
    unwanted_for: Option<Duration>,
}

enum State {
    Loading(Task<Option<Result<Audio, String>>>),
    Ready(Arc<Audio>),
    Absent,
}

pub(super) enum Lookup<'a> {
    Loading,
    Ready(&'a Arc<Audio>),
    Absent,
}

impl LoadedClips {
    /// Each clip that is ready to play, with the bytes that it takes.
    pub fn iter(&self) -> impl Iterator<Item = (&SoundSource, usize)> {
        let entries = self.entries.iter();
        entries.filter_map(|(source, entry)| match &entry.state {
            State::Ready(audio) => Some((source, audio.bytes())),
            _ => None,
        })
    }

    /// Whether any clip is still being looked for or read.
    pub fn is_loading(&self) -> bool {
        let mut entries = self.entries.values();
        entries.any(|entry| matches!(entry.state, State::Loading(_)))
    }

    pub(super) fn look_up(&self, source: &SoundSource) -> Lookup<'_> {
        match self.entries.get(source).map(|entry| &entry.state) {
            _ if *source == SoundSource::Blip => Lookup::Ready(&self.blip),
            Some(State::Ready(audio)) => Lookup::Ready(audio),
            Some(State::Absent) => Lookup::Absent,
            _ => Lookup::Loading,
        }
    }

    /// Takes up what has been found and loaded since the last call.
    fn poll(&mut self) {
        for (source, Entry { state, .. }) in &mut self.entries {
            let State::Loading(task) = state else {
                continue;
            };
            let (next, trouble) = match check_ready(task) {
                None => continue,
                Some(Some(Ok(audio))) => (State::Ready(Arc::new(audio)), None),
                Some(Some(Err(why))) => (State::Absent, Some(why)),
                Some(None) => {
                    let is_named = matches!(source, SoundSource::File(_));
                    let why = "there is no such asset; check its path";
                    (State::Absent, is_named.then(|| why.into()))
                }
            };
            *state = next;
            if let Some(trouble) = trouble.filter(|_| !self.reported.contains(source)) {
                self.reported.push(source.clone());
                warn!("{source} is left out: {trouble}");
            }
        }
    }
}

pub(super) fn load_needed(
    mut loaded: ResMut<LoadedClips>,
    (sounds, upcoming): (Query<&StorySound, Without<Track>>, Query<&Upcoming>),
    (target, talkables): (Res<TalkTarget>, Query<&Talkable>),
    search: ClipSearch,
    (time, output): (Res<Time<Real>>, Res<SoundOutput>),
    mut spoken: Local<Option<Locale>>,
) {
    let loaded = &mut *loaded;
    let (active, locale) = (&search.active, search.locale());
    let has_moved = search
        .folder
        .as_ref()
        .is_some_and(DetectChanges::is_changed);
    if active.is_changed() || has_moved || spoken.as_ref() != locale {
        *spoken = locale.cloned();
        loaded
            .entries
            .retain(|source, _| !matches!(source, SoundSource::Line(_)));
    }
    if target.is_changed() || active.is_changed() {
        let talkable = target.get().and_then(|target| talkables.get(target).ok());
        let opening = talkable.zip(active.story());
        let lines = opening.map(|(it, story)| story.opening_lines(&it.talk, LINES_AHEAD));
        loaded.opening = lines.into_iter().flatten().map(SoundSource::Line).collect();
    }

    for entry in loaded.entries.values_mut() {
        *entry.unwanted_for.get_or_insert_default() += frame_length(&time);
    }
    let ahead = upcoming.iter().flat_map(|upcoming| &upcoming.0);
    let wanted = sounds.iter().map(|sound| &sound.source).chain(ahead);
    for source in wanted.chain(&loaded.opening) {
        if let Some(entry) = loaded.entries.get_mut(source) {
            entry.unwanted_for = None;
            continue;
        }
        if *source == SoundSource::Blip {
            continue;
        }
        let loading = IoTaskPool::get().spawn(clip::load(search.candidates(source)));
        let entry = Entry {
            state: State::Loading(loading),
            unwanted_for: None,
        };
        loaded.entries.insert(source.clone(), entry);
    }
    loaded.entries.retain(|source, entry| {
        let lingers = |time| matches!(source, SoundSource::File(_)) && time < EFFECTS_LINGER;
        entry.unwanted_for.is_none_or(lingers)
    });
    loaded.poll();
    // A page's one thread cannot wait for its own downloads.
    if *output != SoundOutput::Device && !cfg!(target_arch = "wasm32") {
        wait_offline(loaded, sounds);
    }
}

/// Holds the frame until every sound that wants to start can, so that offline runs are all alike.
fn wait_offline(loaded: &mut LoadedClips, sounds: Query<&StorySound, Without<Track>>) {
    let began = Instant::now();
    while (sounds.iter()).any(|sound| matches!(loaded.look_up(&sound.source), Lookup::Loading))
        && began.elapsed() < OFFLINE_PATIENCE
    {
        std::thread::sleep(Duration::from_micros(50));
        loaded.poll();
    }
}
