//! The story that is in play: loading it, reloading it and putting it away.

mod asset;
pub(crate) mod asset_files;
mod drafts;
mod facts;
mod files;
mod retired;

pub(crate) use asset::{Declarations, StoryAsset};
pub use drafts::DraftStoryFile;
pub(crate) use facts::log_report;
pub use facts::{FactChanged, Facts};
#[cfg(any(feature = "schedule", feature = "sequence"))]
pub(crate) use files::{Checked, StoryFiles, add_story_files};

use crate::frame::{
    order::{RequestKind, RequestQueue, act_on_requests},
    sets::GreenroomSystems,
};
use bevy::{
    asset::{AssetEventSystems, AssetPath, LoadState},
    ecs::message::MessageCursor,
    prelude::*,
};
use greenroom_story::{Diagnostic, Diagnostics, Locale, Story};
use std::sync::Arc;

/// Loads stories through the asset server and keeps their [`Facts`].
#[derive(Debug, Default)]
pub struct StoryPlugin {
    pub(crate) path: Option<AssetPath<'static>>,
}

impl Plugin for StoryPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            crate::frame::sets::plugin,
            drafts::plugin,
            asset::plugin,
            facts::plugin,
        ))
        .init_resource::<ActiveStory>()
        .init_resource::<TextLocale>()
        .init_resource::<retired::Retired>()
        .add_message::<StoryChanged>()
        .add_observer(|changed: On<StoryChanged>| debug!("the story: {:?}", *changed))
        .add_observer(ask_to_load)
        .add_observer(|_: On<UnloadStory>, mut queue: ResMut<RequestQueue>| {
            queue.push(RequestKind::Story, unload);
        })
        .add_observer(|on: On<ResetStory>, mut queue: ResMut<RequestQueue>| {
            let seed = on.seed;
            queue.push(RequestKind::Story, move |world| reset(world, seed));
        })
        .add_systems(
            PreUpdate,
            (
                retired::free,
                apply_requests,
                asset::reload_for_drafts,
                adopt_loaded_story,
            )
                .chain()
                .in_set(GreenroomSystems::Load)
                .after(AssetEventSystems),
        );
        // Loading starts in the first frame, when the game has declared its functions.
        if let Some(path) = self.path.clone() {
            let mut queue = app.world_mut().resource_mut::<RequestQueue>();
            queue.push(RequestKind::Story, |world| load(world, path));
        }
    }
}

/// The story in play, and what was found wrong with it.
#[derive(Resource, Default)]
pub struct ActiveStory {
    handle: Option<Handle<StoryAsset>>,
    status: StoryStatus,
    playable: Option<asset::Playable>,
    diagnostics: Diagnostics,
}

impl ActiveStory {
    /// How far loading has got.
    pub fn status(&self) -> StoryStatus {
        self.status
    }

    /// The story that conversations play. After a broken edit this is the last good one.
    pub fn story(&self) -> Option<&Arc<Story>> {
        self.playable.as_ref().map(|playable| &playable.story)
    }

    /// What a feature made of its own files in the story.
    #[cfg(any(feature = "schedule", feature = "sequence"))]
    pub(crate) fn compiled<F: StoryFiles>(&self) -> Option<&F> {
        let mut all = self.playable.as_ref()?.compiled.iter();
        all.find_map(|files| files.downcast_ref())
    }

    /// The path that it was loaded from.
    pub fn path(&self) -> Option<&AssetPath<'static>> {
        self.handle.as_ref()?.path()
    }

    /// The errors and warnings from the last time that the files were read.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }
}

/// How far the [`ActiveStory`] has got.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoryStatus {
    /// No story was asked for. Starts are refused.
    #[default]
    Unloaded,
    /// The files are being read. Starts wait.
    Loading,
    /// Conversations can play.
    Ready,
    /// The story has errors and has never loaded. Starts are refused until an edit mends it.
    Failed,
}

/// The language that lines are shown in. `None` is the story's base language.
///
/// Changing it rewrites the line and choices on screen.
#[derive(Resource, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(opaque, Debug)]
#[type_path = "bevy_greenroom"]
pub struct TextLocale(pub Option<Locale>);

impl TextLocale {
    pub(crate) fn within<'a>(&'a self, story: &'a Story) -> &'a Locale {
        self.0.as_ref().unwrap_or_else(|| story.base_locale())
    }

    /// A Fluent message in this language, or else its key.
    pub(crate) fn message(&self, active: &ActiveStory, key: &str) -> String {
        let text = (active.story()).and_then(|story| story.message(key, self.within(story), &[]));
        text.unwrap_or_else(|| key.to_owned())
    }
}

/// Request: load a story in place of the current one, whose conversations end. Facts are kept.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn begin_chapter_two(mut commands: Commands) {
///     commands.trigger(LoadStory::new("two.story.ron"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct LoadStory {
    path: AssetPath<'static>,
}

impl LoadStory {
    /// Loads a `.story.ron`, `.yarn`, `.yarnproject`, `.flow.ron` or `.greenroom` asset.
    pub fn new(path: impl Into<AssetPath<'static>>) -> Self {
        Self { path: path.into() }
    }
}

/// Request: end every conversation and drop the story. Facts are kept for the next one.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn quit_to_title(mut commands: Commands) {
///     commands.trigger(UnloadStory);
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct UnloadStory;

/// Request: begin a new game. Conversations end, and facts, visits and once-flags start afresh.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn new_game(mut commands: Commands) {
///     commands.trigger(ResetStory::default());
/// }
/// ```
#[derive(Event, Debug, Clone, Copy, Default)]
pub struct ResetStory {
    seed: Option<u64>,
}

impl ResetStory {
    /// Starts afresh with this seed rather than the story's own.
    pub fn with_seed(seed: u64) -> Self {
        Self { seed: Some(seed) }
    }
}

/// Notice: the [`ActiveStory`] changed.
#[derive(Event, Message, Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoryChanged {
    /// A story finished loading.
    Loaded,
    /// Its files were edited, and conversations moved to the new version.
    Reloaded,
    /// Its files have errors: see [`ActiveStory::diagnostics`].
    Rejected,
    /// It was unloaded.
    Unloaded,
    /// Its state was reset for a new game.
    Reset,
}

/// Tells whatever is playing the story to follow it, before the game hears of the change.
#[derive(Event, Debug, Clone, Copy)]
pub(crate) enum Transition {
    /// The facts are about to be replaced, by a save or a new game.
    Replacing,
    /// The story is about to be dropped.
    Unloading,
    /// The story has just been replaced by an edit of it.
    Edited,
}

impl Transition {
    pub(crate) fn send(self, world: &mut World) {
        world.trigger(self);
        world.flush();
    }
}

/// Whether starts, saves and restores have to wait.
pub(crate) fn is_loading(world: &World) -> bool {
    world.resource::<ActiveStory>().status == StoryStatus::Loading
}

/// The story changes only here, ahead of all that follows it in the frame. Whatever was asked for
/// earlier is therefore brought forward.
fn apply_requests(world: &mut World) {
    let last = world
        .resource::<RequestQueue>()
        .latest_of(RequestKind::Story);
    act_on_requests(world, last, |world, kind| {
        !is_loading(world) || !matches!(kind, RequestKind::Start | RequestKind::Save)
    });
}

fn ask_to_load(on: On<LoadStory>, mut queue: ResMut<RequestQueue>, active: Res<ActiveStory>) {
    let has_story = active.playable.is_some() || active.status == StoryStatus::Loading;
    let is_first = !has_story && queue.latest_of(RequestKind::Story) == 0;
    let path = on.path.clone();
    queue.push(RequestKind::Story, |world| load(world, path));
    // A start or a restore that was asked for with no story can only have meant this one.
    if is_first {
        queue.put_latest_first();
    }
}

fn load(world: &mut World, path: AssetPath<'static>) {
    debug!("loading the story `{path}`");
    // Taking the new handle first keeps a story that is loaded again from being dropped.
    let handle = world.resource::<AssetServer>().load(path);
    unload(world);
    let mut active = world.resource_mut::<ActiveStory>();
    active.handle = Some(handle);
    active.status = StoryStatus::Loading;
}

fn reset(world: &mut World, seed: Option<u64>) {
    Transition::Replacing.send(world);
    let playable = world.resource::<ActiveStory>().playable.clone();
    world.resource_mut::<Facts>().reset(playable.as_ref(), seed);
    announce(world, StoryChanged::Reset);
}

fn unload(world: &mut World) {
    let previous = std::mem::take(&mut *world.resource_mut::<ActiveStory>());
    if let Some(playable) = previous.playable {
        world.resource_mut::<retired::Retired>().add(playable);
        Transition::Unloading.send(world);
        world.resource_mut::<Facts>().release_story();
        announce(world, StoryChanged::Unloaded);
    }
}

fn adopt_loaded_story(world: &mut World, mut events: Local<MessageCursor<AssetEvent<StoryAsset>>>) {
    let active = world.resource::<ActiveStory>();
    let id = active.handle.as_ref().map(Handle::id);
    let loading = active.status == StoryStatus::Loading;
    let edits = events.read(world.resource());
    let edited = edits
        .filter(|event| id.is_some_and(|id| event.is_modified(id)))
        .count()
        > 0;
    let Some(id) = id.filter(|_| loading || edited) else {
        return;
    };
    let mut asset = match world.resource::<Assets<StoryAsset>>().get(id) {
        Some(asset) => asset.clone(),
        None => match world.resource::<AssetServer>().load_state(id) {
            LoadState::Failed(error) => StoryAsset::rejected(
                Diagnostic::error("story-unreadable", error.to_string()).in_file(active.path().map(ToString::to_string).unwrap_or_default())
                    .with_remedy("check the story's path, which starts in the assets folder, and on the web the connection"),
            ),
            _ => return,
        },
    };

    if asset
        .drafts
        .is_some_and(|read| world.resource::<drafts::Drafts>().revision() > read)
    {
        return;
    }
    if let Some(playing) = &world.resource::<ActiveStory>().playable {
        asset.refuse_emptied_files(playing);
    }
    for diagnostic in asset.diagnostics.iter() {
        match diagnostic.is_error() {
            true => error!("\n{diagnostic}"),
            false => warn!("\n{diagnostic}"),
        }
    }
    let mut active = world.resource_mut::<ActiveStory>();
    active.diagnostics = asset.diagnostics;
    let Some(playable) = asset.playable else {
        if active.playable.is_none() {
            active.status = StoryStatus::Failed;
        }
        return announce(world, StoryChanged::Rejected);
    };
    active.status = StoryStatus::Ready;
    let earlier = active.playable.replace(playable.clone());
    world.resource_mut::<Facts>().bind(&playable);
    if let Some(earlier) = earlier {
        world.resource_mut::<retired::Retired>().add(earlier);
        Transition::Edited.send(world);
        announce(world, StoryChanged::Reloaded);
    } else {
        announce(world, StoryChanged::Loaded);
    }
}

/// Sends a notice to observers and to message readers.
pub(crate) fn announce<N>(world: &mut World, notice: N)
where
    N: Message + Clone,
    for<'a> N: Event<Trigger<'a>: Default>,
{
    world.write_message(notice.clone());
    world.trigger(notice);
    world.flush();
}

/// Does [`announce`] when the commands are applied.
pub(crate) fn announce_later<N>(commands: &mut Commands, notice: N)
where
    N: Message + Clone,
    for<'a> N: Event<Trigger<'a>: Default>,
{
    commands.queue(move |world: &mut World| announce(world, notice));
}
