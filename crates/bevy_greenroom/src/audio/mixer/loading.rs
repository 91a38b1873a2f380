//! The clips that are playing or may play soon. Every other is let go.

use super::{
    clip::{self, Audio, SoundClip},
    track::Track,
};
use crate::{
    audio::{
        clip_search::{ClipList, ClipSearch},
        sound::{SoundOutput, SoundSource, StorySound, Upcoming},
    },
    conversation::talkable::{TalkTarget, Talkable},
    conversation::{ChoicesOffered, LineChanged, Playing},
    frame::frame_time::frame_length,
};
use bevy::{
    asset::{AssetPath, LoadState, handle_internal_asset_events},
    platform::{collections::HashMap, time::Instant},
    prelude::*,
    tasks::{Task, futures::check_ready},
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
    Searching(Task<Option<AssetPath<'static>>>, ClipList),
    Loading(Handle<SoundClip>),
    Ready(Handle<SoundClip>, usize),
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
        entries.filter_map(|(source, entry)| match entry.state {
            State::Ready(_, bytes) => Some((source, bytes)),
            _ => None,
        })
    }

    /// Whether any clip is still being looked for or read.
    pub fn is_loading(&self) -> bool {
        let mut entries = self.entries.values();
        entries.any(|entry| matches!(entry.state, State::Searching(..) | State::Loading(_)))
    }

    pub(super) fn look_up<'a>(
        &'a self,
        source: &SoundSource,
        clips: &'a Assets<SoundClip>,
    ) -> Lookup<'a> {
        match self.entries.get(source).map(|entry| &entry.state) {
            _ if *source == SoundSource::Blip => Lookup::Ready(&self.blip),
            Some(State::Ready(handle, _)) => match clips.get(handle) {
                Some(SoundClip(Ok(audio))) => Lookup::Ready(audio),
                _ => Lookup::Absent,
            },
            Some(State::Absent) => Lookup::Absent,
            _ => Lookup::Loading,
        }
    }

    /// Takes up what has been found and loaded since the last call.
    fn poll(&mut self, server: &AssetServer, clips: &Assets<SoundClip>) {
        for (source, Entry { state, .. }) in &mut self.entries {
            let mut trouble = None;
            if let State::Searching(task, list) = state
                && let Some(found) = check_ready(task)
            {
                if found.is_none() && matches!(source, SoundSource::File(_)) {
                    trouble = Some("there is no such asset; check its path".to_owned());
                }
                let handle = found.map(|path| clip::load(server, path, list));
                *state = handle.map_or(State::Absent, State::Loading);
            }
            if let State::Loading(handle) = state {
                let broken = |why: &dyn std::fmt::Display| {
                    let path = handle.path().map(AssetPath::to_string).unwrap_or_default();
                    Some(format!(
                        "`{path}` cannot be read ({why}); export it as Ogg Vorbis, WAV or MP3"
                    ))
                };
                match (clips.get(&*handle), server.load_state(&*handle)) {
                    (Some(SoundClip(Ok(audio))), _) => {
                        *state = State::Ready(handle.clone(), audio.bytes());
                    }
                    (Some(SoundClip(Err(why))), _) => trouble = broken(why),
                    (None, LoadState::Failed(why)) => trouble = broken(&why),
                    (None, _) => {}
                }
            }
            if let Some(trouble) = trouble {
                *state = State::Absent;
                if !self.reported.contains(source) {
                    self.reported.push(source.clone());
                    warn!("{source} is left out: {trouble}");
                }
            }
        }
    }
}

pub(super) fn load_needed(
    (mut commands, mut loaded): (Commands, ResMut<LoadedClips>),
    (sounds, upcoming): (Query<&StorySound, Without<Track>>, Query<&Upcoming>),
    (target, talkables): (Res<TalkTarget>, Query<&Talkable>),
    (search, clips): (ClipSearch, Res<Assets<SoundClip>>),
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
        let entry = Entry {
            state: State::Searching(search.find(source), search.list_for(source)),
            unwanted_for: None,
        };
        loaded.entries.insert(source.clone(), entry);
    }
    loaded.entries.retain(|source, entry| {
        let lingers = |time| matches!(source, SoundSource::File(_)) && time < EFFECTS_LINGER;
        entry.unwanted_for.is_none_or(lingers)
    });
    loaded.poll(&search.server, &clips);
    let is_loading =
        |sound: &StorySound| matches!(loaded.look_up(&sound.source, &clips), Lookup::Loading);
    if *output != SoundOutput::Device && sounds.iter().any(is_loading) {
        commands.run_system_cached(wait_offline);
    }
}

/// Holds the frame until every sound that wants to start can, so that offline runs are all alike.
fn wait_offline(world: &mut World, waiting: &mut QueryState<&StorySound, Without<Track>>) {
    let began = Instant::now();
    let mut is_loading = |world: &World| {
        let (loaded, clips) = (world.resource::<LoadedClips>(), world.resource());
        let mut sounds = waiting.iter(world);
        sounds.any(|sound| matches!(loaded.look_up(&sound.source, clips), Lookup::Loading))
    };
    while is_loading(world) && began.elapsed() < OFFLINE_PATIENCE {
        std::thread::sleep(Duration::from_micros(50));
        handle_internal_asset_events(world);
        world.resource_scope(|world, mut loaded: Mut<LoadedClips>| {
            loaded.poll(world.resource(), world.resource());
        });
    }
}
