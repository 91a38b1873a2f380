//! Which file a sound is.

use super::{
    sound::{EndSound, SoundEnd, SoundSource, StorySound},
    voice::{VoiceFolder, VoiceSettings},
};
use crate::{
    frame::sets::Cueing,
    story::{ActiveStory, asset_files},
};
use bevy::{
    asset::AssetPath,
    ecs::system::SystemParam,
    prelude::*,
    tasks::{IoTaskPool, Task, futures::check_ready},
};
use greenroom_story::{CLIP_FOLDER, Locale, Story, clip_names};
use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Gives each [`StorySound`] its [`SoundFile`], and ends one that has no file.
///
/// It is for a game that plays the files itself, under [`SoundOutput::Game`](crate::SoundOutput::Game),
/// and is not among the [`GreenroomPlugins`](crate::GreenroomPlugins). A text blip is left to the game.
#[derive(Debug, Default)]
#[non_exhaustive]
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
            None => {
                let wanted = search.candidates(&sound.source);
                // One that is there but cannot be read is for the game's own loader to report.
                let find = async move { Some(wanted.first(asset_files::OPENING_BYTES).await?.0) };
                let searching = Searching(IoTaskPool::get().spawn(find));
                commands.entity(entity).try_insert(searching);
            }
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
    server: Res<'w, AssetServer>,
    pub(super) active: Res<'w, ActiveStory>,
    pub(super) folder: Option<Res<'w, VoiceFolder>>,
    settings: Option<Res<'w, VoiceSettings>>,
}

impl ClipSearch<'_> {
    pub(super) fn locale(&self) -> Option<&Locale> {
        self.settings.as_ref()?.locale.as_ref()
    }

    /// A pack lists the `voice` folder that is beside it, and no other.
    fn list_for(&self, source: &SoundSource) -> ClipList {
        let is_beside = self.folder.as_ref().is_none_or(|it| it.0.is_none());
        let applies = is_beside && matches!(source, SoundSource::Line(_));
        ClipList(
            self.active
                .story()
                .filter(|it| applies && it.is_packed())
                .cloned(),
        )
    }

    pub(super) fn candidates(&self, source: &SoundSource) -> Candidates {
        let paths = match source {
            SoundSource::File(path) => vec![path.clone()],
            SoundSource::Line(id) => {
                let files = clip_names(id);
                let folders = voice_folders(&self.active, self.folder.as_deref(), self.locale());
                let paths = folders.flat_map(|at| files.iter().map(move |file| within(&at, file)));
                paths.collect()
            }
            SoundSource::Blip => Vec::new(),
        };
        Candidates {
            server: self.server.clone(),
            paths,
            list: self.list_for(source),
        }
    }
}

/// The files that a sound may be, best first.
pub(super) struct Candidates {
    server: AssetServer,
    paths: Vec<AssetPath<'static>>,
    list: ClipList,
}

/// A file that is there, with its bytes.
pub(super) type Found = (AssetPath<'static>, io::Result<Vec<u8>>);

impl Candidates {
    /// Reads up to `most` bytes of the first that is there.
    pub(super) async fn first(&self, most: u64) -> Option<Found> {
        self.first_of(&self.paths, most).await
    }

    /// The same, of other files in the sound's folder.
    pub(super) async fn first_of(&self, paths: &[AssetPath<'static>], most: u64) -> Option<Found> {
        for path in paths.iter().filter(|it| !self.list.lacks(it.path())) {
            if let Some(bytes) = asset_files::read(&self.server, path, most)
                .await
                .transpose()
            {
                return Some((path.clone(), bytes));
            }
        }
        None
    }
}

/// What is known of the voice folder without asking, which on the web takes a request.
struct ClipList(Option<Arc<Story>>);

impl ClipList {
    fn lacks(&self, path: &Path) -> bool {
        let language = path.parent().and_then(Path::file_name);
        let (Some(story), Some(language), Some(file)) = (&self.0, language, path.file_name())
        else {
            return false;
        };
        story.lists_clip(&format!("{}/{}", language.display(), file.display())) == Some(false)
    }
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
