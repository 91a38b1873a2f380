//! Which file a sound is.

use super::{
    sound::{EndSound, SoundEnd, SoundSource, StorySound},
    voice::{VoiceFolder, VoiceSettings},
};
use crate::{frame::sets::Cueing, story::ActiveStory};
use bevy::{
    asset::{AssetPath, AssetServerMode},
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use greenroom_story::{CLIP_FOLDER, Locale, clip_names};
use std::path::PathBuf;

/// Gives each [`StorySound`] its [`SoundFile`], and ends one that has no file.
///
/// It is for a game that plays the files itself, under [`SoundOutput::Game`](crate::SoundOutput::Game),
/// and is not among the [`GreenroomPlugins`](crate::GreenroomPlugins). A text blip is left to the game.
#[derive(Debug, Default)]
pub struct SoundFilesPlugin;

impl Plugin for SoundFilesPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PreUpdate, find_files.in_set(Cueing::Play));
    }
}

/// Beside a [`StorySound`]: its asset, which is known to exist. A line's is in the nearest language
/// that has a recording of it.
#[derive(Component, Debug, Clone, Deref)]
pub struct SoundFile(AssetPath<'static>);

#[derive(Component)]
struct Searching(Task<Option<AssetPath<'static>>>);

fn find_files(
    mut commands: Commands,
    mut sounds: Query<(Entity, &StorySound, Option<&mut Searching>), Without<SoundFile>>,
    search: ClipSearch,
) {
    for (entity, sound, searching) in &mut sounds {
        match searching.map(|mut it| check_ready(&mut it.0)) {
            _ if sound.source == SoundSource::Blip => {}
            None => drop(
                commands
                    .entity(entity)
                    .try_insert(Searching(search.find(&sound.source))),
            ),
            Some(None) => {}
            Some(Some(found)) => {
                commands.entity(entity).try_remove::<Searching>();
                match (found, &sound.source) {
                    (Some(path), _) => drop(commands.entity(entity).try_insert(SoundFile(path))),
                    (None, source) => {
                        if matches!(source, SoundSource::File(_)) {
                            warn!("{source} is left out: there is no such asset; check its path");
                        }
                        commands.trigger(EndSound::new(entity, SoundEnd::Missing));
                    }
                }
            }
        }
    }
}

/// What decides which file a line's clip is. Without the voice plugin, only the story does.
#[derive(SystemParam)]
pub(super) struct ClipSearch<'w> {
    pub(super) server: Res<'w, AssetServer>,
    pub(super) active: Res<'w, ActiveStory>,
    pub(super) folder: Option<Res<'w, VoiceFolder>>,
    settings: Option<Res<'w, VoiceSettings>>,
}

impl ClipSearch<'_> {
    pub(super) fn locale(&self) -> Option<&Locale> {
        self.settings.as_ref()?.locale.as_ref()
    }

    /// Asking the asset server for a file that is not there would log an error.
    pub(super) fn find(&self, source: &SoundSource) -> Task<Option<AssetPath<'static>>> {
        let candidates = match source {
            SoundSource::File(path) => vec![path.clone()],
            SoundSource::Line(id) => {
                let files = clip_names(id);
                let folders = voice_folders(&self.active, self.folder.as_deref(), self.locale());
                let paths = folders.flat_map(|at| files.iter().map(move |file| within(&at, file)));
                paths.collect()
            }
            SoundSource::Blip => Vec::new(),
        };
        IoTaskPool::get().spawn(first_there(self.server.clone(), candidates))
    }
}

async fn first_there(
    server: AssetServer,
    candidates: Vec<AssetPath<'static>>,
) -> Option<AssetPath<'static>> {
    for path in candidates {
        let source = server.get_source(path.source()).ok()?;
        let reader = match server.mode() {
            AssetServerMode::Unprocessed => source.reader(),
            AssetServerMode::Processed => source.processed_reader().ok()?,
        };
        let exists = reader.read(path.path()).await.is_ok();
        if exists {
            return Some(path);
        }
    }
    None
}

/// The folders that a line's clip may be in, best first.
fn voice_folders(
    active: &ActiveStory,
    folder: Option<&VoiceFolder>,
    locale: Option<&Locale>,
) -> impl Iterator<Item = AssetPath<'static>> + use<> {
    let story = active.story();
    let nearest = story
        .zip(locale)
        .into_iter()
        .flat_map(|(story, it)| story.locales_for(it));
    let base = story.map(|story| story.base_locale());
    // The clips of a language need not have any text beside them.
    let own = locale.into_iter().map(Locale::as_str);
    let others = nearest.filter(|&it| Some(it) != base).map(Locale::as_str);
    let language = locale.map(Locale::language);
    let base = base.into_iter().flat_map(|it| [it.as_str(), it.language()]);
    let mut tags: Vec<String> = Vec::new();
    for tag in own.chain(others).chain(language).chain(base) {
        if !tags.iter().any(|known| known == tag) {
            tags.push(tag.to_owned());
        }
    }
    let beside_story = || Some(within(&active.path()?.parent()?, CLIP_FOLDER));
    let root = folder.and_then(|it| it.0.clone()).or_else(beside_story);
    tags.into_iter()
        .filter_map(move |tag| Some(within(root.as_ref()?, &tag)))
}

fn within(folder: &AssetPath, name: &str) -> AssetPath<'static> {
    let path: PathBuf = folder.path().join(name);
    AssetPath::from_path_buf(path).with_source(folder.source().clone_owned())
}
