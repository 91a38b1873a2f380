//! A story as an asset.

use super::{
    ActiveStory,
    asset_files::{is_host_page, list, read_paced, with_slashes},
    drafts::Drafts,
    files::{Checked, Compiled, FileKind, FileKinds},
};
use crate::frame::pacer::Pacer;
use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    platform::time::Instant,
    prelude::*,
};
use greenroom_import::{Loaded, Request, SourceFormat, StoryLoader};
use greenroom_story::{Diagnostic, Diagnostics, Story, Value, ValueType, limits};
use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

const PACK_EXTENSION: &str = "greenroom";
/// How long a web page can stand still before a player notices.
const LONGEST_FREEZE: Duration = Duration::from_millis(50);

pub(super) fn plugin(app: &mut App) {
    let declarations = app.world_mut().get_resource_or_init::<Declarations>();
    let loader = StoryAssetLoader {
        declarations: declarations.clone(),
        kinds: app.world_mut().get_resource_or_init::<FileKinds>().clone(),
        drafts: app.world().resource::<Drafts>().clone(),
        server: app.world().resource::<AssetServer>().clone(),
    };
    app.init_asset::<StoryAsset>().register_asset_loader(loader);
}

/// The result of reading a story's files.
///
/// A story with errors is an asset too: the asset server watches the sources of assets that loaded,
/// and the edit that mends it has to be noticed.
#[derive(Asset, TypePath, Clone)]
pub(crate) struct StoryAsset {
    pub(super) playable: Option<Playable>,
    pub(super) diagnostics: Diagnostics,
    /// The revision of the [`Drafts`] that it was read with.
    pub(super) drafts: Option<u64>,
    /// The files that have no bytes at all.
    empty_files: Vec<String>,
}

impl StoryAsset {
    pub(super) fn rejected(error: Diagnostic) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(error);
        Self {
            playable: None,
            diagnostics,
            drafts: None,
            empty_files: Vec::new(),
        }
    }

    /// Many editors empty a file before they write it, and playing that would end its talks.
    pub(super) fn refuse_emptied_files(&mut self, playing: &Playable) {
        let emptied = self.empty_files.iter();
        for path in emptied.filter(|path| playing.filled_files.contains(path)) {
            let message = "this file has become empty, so the story stays as it was";
            let remedy = "if it is not being saved just now, write a comment in it, or take it out of the story";
            let error = Diagnostic::error("file-emptied", message).in_file(path);
            self.diagnostics.push(error.with_remedy(remedy));
            self.playable = None;
        }
    }
}

/// A story that has no errors.
#[derive(Clone)]
pub(crate) struct Playable {
    pub(super) story: Arc<Story>,
    pub(super) seed: u64,
    filled_files: Arc<[String]>,
    /// One for each kind of file that a feature has registered.
    #[cfg_attr(
        not(any(feature = "schedule", feature = "sequence")),
        expect(dead_code)
    )]
    pub(super) compiled: Vec<Compiled>,
}

impl Playable {
    /// Checks the story's other files against it.
    fn new(mut loaded: Loaded, filled_files: &[String], kinds: &[FileKind]) -> Checked<Self> {
        let files = Vec::from_iter(kinds.iter().map(|kind| (kind.take)(&mut loaded)));
        let (story, mut findings) = (Arc::new(loaded.story), loaded.warnings);
        let mut compiled = Vec::new();
        for (kind, files) in kinds.iter().zip(files) {
            let made;
            (made, findings) = (kind.compile)(&story, &files, findings)?;
            compiled.push(made);
        }
        findings.allow(&loaded.allowed);
        let seed = loaded.seed.unwrap_or_default();
        Ok((
            Self {
                story,
                seed,
                filled_files: filled_files.into(),
                compiled,
            },
            findings,
        ))
    }
}

/// The facts, functions and source formats that the game supplies, for stories to be checked against.
#[derive(Resource, Clone, Default)]
pub(crate) struct Declarations(Arc<Mutex<Declared>>);

#[derive(Default)]
pub(crate) struct Declared {
    pub(crate) facts: Vec<(String, Value)>,
    pub(crate) functions: Vec<(String, Vec<ValueType>, ValueType)>,
    pub(crate) formats: Vec<Arc<dyn SourceFormat>>,
    /// Those of the game's own.
    pub(crate) commands: Vec<String>,
}

impl Declarations {
    pub(crate) fn lock(&self) -> MutexGuard<'_, Declared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn loader(&self, root: &str) -> StoryLoader {
        let declared = self.lock();
        let mut loader = StoryLoader::new(root);
        for format in &declared.formats {
            loader.add_format(format.clone());
        }
        for (name, default) in &declared.facts {
            loader.declare_fact(name, default.clone());
        }
        for (name, parameters, returns) in &declared.functions {
            loader.declare_function(name, parameters, *returns);
        }
        for name in &declared.commands {
            loader.declare_command(name);
        }
        loader
    }
}

#[derive(TypePath)]
struct StoryAssetLoader {
    declarations: Declarations,
    kinds: FileKinds,
    drafts: Drafts,
    server: AssetServer,
}

impl AssetLoader for StoryAssetLoader {
    type Asset = StoryAsset;
    type Settings = ();
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        _: &(),
        context: &mut LoadContext<'_>,
    ) -> Result<StoryAsset, Self::Error> {
        let root = context.path().clone();
        let root_name = with_slashes(root.path());
        let is_pack = (root.path().extension()).is_some_and(|it| it == PACK_EXTENSION);
        let most = match is_pack {
            true => limits::PACK_BYTES,
            false => limits::SOURCE_BYTES,
        };
        let mut pacer = Pacer::start().await;
        // One byte more, so that the story's reader can name the limit.
        let mut root_bytes = read_paced(reader, most as u64 + 1, &mut pacer).await?;

        let drafts = self.drafts.now();
        let mut loader = self.declarations.loader(&root_name);
        let beside_root = |path: &str| {
            AssetPath::from_path_buf(PathBuf::from(path)).with_source(root.source().clone_owned())
        };
        let (mut empty_files, mut filled_files) = (Vec::new(), Vec::new());
        let mut note = |path: &String, bytes: &[u8]| match bytes.is_empty() {
            true => empty_files.push(path.clone()),
            false => filled_files.push(path.clone()),
        };
        while let Some(request) = loader.next_request() {
            match request {
                Request::File(path) if path == root_name => {
                    let bytes = drafts
                        .bytes(&path)
                        .unwrap_or_else(|| std::mem::take(&mut root_bytes));
                    note(&path, &bytes);
                    loader.supply_file(path, unless_host_page(&root, bytes));
                }
                Request::File(path) => {
                    // Read even if there is a draft, so that the file is watched.
                    let file = beside_root(&path);
                    let bytes = context.read_asset_bytes(&file).await;
                    let bytes = bytes.map_err(|error| error.to_string());
                    let bytes = bytes.and_then(|bytes| unless_host_page(&file, bytes));
                    let bytes = drafts.bytes(&path).map_or(bytes, Ok);
                    if let Ok(bytes) = &bytes {
                        note(&path, bytes);
                    }
                    loader.supply_file(path, bytes);
                }
                Request::Folder(path) => {
                    let entries = list(&self.server, &beside_root(&path)).await;
                    loader.supply_folder(path, entries.map_err(|error| error.to_string()));
                }
            }
        }
        while loader.step() {
            pacer.pause_if_due().await;
        }
        let began = Instant::now();
        let compile = |loaded| Playable::new(loaded, &filled_files, &self.kinds.all());
        let (playable, diagnostics) = match loader.finish().and_then(compile) {
            Ok((playable, warnings)) => (Some(playable), warnings),
            Err(diagnostics) => (None, diagnostics),
        };
        if cfg!(target_arch = "wasm32") && !is_pack && began.elapsed() > LONGEST_FREEZE {
            let frozen = began.elapsed();
            warn!(
                "`{root}` froze the page for {frozen:.0?} as it was built; ship what \
                 `greenroom pack` makes of it, which opens a little at a time"
            );
        }
        Ok(StoryAsset {
            playable,
            diagnostics,
            drafts: Some(drafts.revision),
            empty_files,
        })
    }

    fn extensions(&self) -> &[&str] {
        &[
            "story.ron",
            "flow.ron",
            "ink",
            "ink.json",
            "twee",
            "tw",
            "yarn",
            "yarnproject",
            "articyue",
            "articyue4",
            "articy.json",
            PACK_EXTENSION,
        ]
    }
}

fn unless_host_page(path: &AssetPath, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    match is_host_page(path, &bytes) {
        true => Err("it is a web page, such as a host sends for a file that it lacks".into()),
        false => Ok(bytes),
    }
}

/// Readings may finish out of order, so it asks again whenever the latest to finish is stale.
pub(super) fn reload_for_drafts(
    (active, drafts): (Res<ActiveStory>, Res<Drafts>),
    (assets, server): (Res<Assets<StoryAsset>>, Res<AssetServer>),
    mut asked: Local<Option<(u64, u64)>>,
) {
    let read = (active.handle.as_ref()).and_then(|handle| assets.get(handle)?.drafts);
    let Some((read, path)) = read.zip(active.path()) else {
        return;
    };
    let wanted = drafts.revision();
    if asked.replace((read, wanted)) != Some((read, wanted)) && read < wanted {
        server.reload(path.clone());
    }
}
