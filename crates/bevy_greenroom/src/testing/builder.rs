//! Putting a test game together.

use super::{TestGame, transcript};
use crate::{
    actor::{Actor, PlayerActor},
    audio::sound::SoundOutput,
    conversation::talkable::Talkable,
    hold::StoryCamera,
    plugins::GreenroomPlugins,
    story::ActiveStory,
};
use bevy::{
    app::PluginGroupBuilder,
    asset::{
        AssetMetaCheck,
        io::{
            AssetSourceBuilder, AssetSourceId,
            memory::{Dir, MemoryAssetReader},
        },
    },
    camera::{CameraPlugin, CameraUpdateSystems, RenderTargetInfo},
    ecs::schedule::SingleThreadedExecutor,
    input::InputPlugin,
    mesh::MeshPlugin,
    prelude::*,
    time::TimeUpdateStrategy,
    window::{ExitCondition, PrimaryWindow, WindowResolution},
};
use std::{path::PathBuf, time::Duration};

pub(super) const SCRIPT: &str = "test.yarn";

/// Where the speakers other than the player stand.
const PLACES: [Vec3; 4] = [
    Vec3::new(0.75, 0.0, 0.0),
    Vec3::new(0.2, 0.0, -1.2),
    Vec3::new(1.6, 0.0, -1.1),
    Vec3::new(-1.3, 0.0, -1.3),
];

type SetUp = Box<dyn FnOnce(&mut App)>;

/// Builds a [`TestGame`].
pub struct TestGameBuilder {
    files: Dir,
    folder: Option<PathBuf>,
    story: Option<String>,
    frame: Duration,
    window: UVec2,
    has_cast: bool,
    waits_for_story: bool,
    set_ups: Vec<SetUp>,
    disabled: Vec<fn(PluginGroupBuilder) -> PluginGroupBuilder>,
}

impl TestGameBuilder {
    pub(super) fn new() -> Self {
        Self {
            files: Dir::default(),
            folder: None,
            story: None,
            frame: Duration::from_secs(1) / 60,
            window: UVec2::new(1280, 720),
            has_cast: true,
            waits_for_story: true,
            set_ups: Vec::new(),
            disabled: Vec::new(),
        }
    }

    /// Uses this Yarn script as the story. Lines with no header become the talk `Start`.
    pub fn script(self, script: &str) -> Self {
        self.file(SCRIPT, with_header(script))
    }

    /// Adds an asset. The first one added is the story.
    pub fn file(mut self, path: &str, contents: impl Into<Vec<u8>>) -> Self {
        self.files.insert_asset(path.as_ref(), contents.into());
        self.story.get_or_insert_with(|| path.to_owned());
        self
    }

    /// Reads assets from a folder on disk, in place of any added here, and plays `story` from it.
    pub fn on_disk(mut self, folder: impl Into<PathBuf>, story: &str) -> Self {
        (self.folder, self.story) = (Some(folder.into()), Some(story.to_owned()));
        self
    }

    /// Puts a default stage at the origin.
    #[cfg(feature = "stage")]
    pub fn staged(self) -> Self {
        self.with(|app| {
            let stage = (Name::new("Stage"), crate::film::stage::Stage::default());
            app.world_mut().spawn(stage);
        })
    }

    /// Sets how many frames make a second. The default is 60.
    pub fn frame_rate(mut self, frames: u32) -> Self {
        self.frame = Duration::from_secs(1) / frames;
        self
    }

    /// Sets the size of the window that the game pretends to have. The default is 1280 by 720.
    pub fn window(mut self, width: u32, height: u32) -> Self {
        self.window = UVec2::new(width, height);
        self
    }

    /// Spawns no actors and no camera.
    pub fn without_cast(mut self) -> Self {
        self.has_cast = false;
        self
    }

    /// Hands the game over before its first frame, with the story not yet loaded and no cast.
    pub fn without_waiting(mut self) -> Self {
        self.waits_for_story = false;
        self.without_cast()
    }

    /// Disables one of the [`GreenroomPlugins`], as a game that replaces it would.
    pub fn without_plugin<P: Plugin>(mut self) -> Self {
        self.disabled.push(PluginGroupBuilder::disable::<P>);
        self
    }

    /// Adds the game's own plugins, systems and commands.
    pub fn with(mut self, set_up: impl FnOnce(&mut App) + 'static) -> Self {
        self.set_ups.push(Box::new(set_up));
        self
    }

    /// Builds the game and loads its story. It panics with the story's errors if it has any.
    pub fn build(self) -> TestGame {
        let story = self.story.expect("a test game needs a script or a file");
        let mut app = headless(self.files.clone(), self.folder, self.window);
        let plugins = GreenroomPlugins::new(story.clone()).build();
        let plugins = self
            .disabled
            .iter()
            .fold(plugins, |all, disable| disable(all));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(self.frame))
            .insert_resource(SoundOutput::Offline)
            .add_plugins((plugins, transcript::plugin));
        for set_up in self.set_ups {
            set_up(&mut app);
        }
        #[cfg(feature = "ui")]
        {
            // A theme names fonts and portraits, even where nothing draws them.
            know_asset::<Font>(&mut app);
            know_asset::<Image>(&mut app);
        }
        app.finish();
        app.cleanup();
        // Tests already run side by side, and small frames are quicker without the hand-offs.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        let mut game = TestGame {
            app,
            files: self.files,
            story,
            frame: self.frame,
        };
        if self.waits_for_story {
            game.load_until(|world| world.resource::<transcript::Transcript>().readings > 0);
            let active = game.world().resource::<ActiveStory>();
            assert!(active.story().is_some(), "{}", active.diagnostics());
            if self.has_cast {
                spawn_cast(game.world_mut());
            }
            game.step();
            game.step();
        }
        game
    }
}

#[cfg(feature = "ui")]
fn know_asset<A: Asset>(app: &mut App) {
    if !app.world().contains_resource::<Assets<A>>() {
        app.init_asset::<A>();
    }
}

pub(super) fn with_header(script: &str) -> String {
    match script.lines().any(|line| line.trim() == "---") {
        true => script.to_owned(),
        false => format!("title: Start\n---\n{script}\n===\n"),
    }
}

fn headless(files: Dir, folder: Option<PathBuf>, window: UVec2) -> App {
    let reader = move || {
        Box::new(MemoryAssetReader {
            root: files.clone(),
        }) as _
    };
    let mut app = App::new();
    let mut assets = AssetPlugin {
        watch_for_changes_override: Some(false),
        meta_check: AssetMetaCheck::Never,
        ..default()
    };
    if let Some(folder) = folder {
        assets.file_path = folder.to_string_lossy().into();
    } else {
        app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
    }
    app.add_plugins((
        MinimalPlugins,
        TransformPlugin,
        InputPlugin,
        WindowPlugin {
            primary_window: Some(Window {
                resolution: WindowResolution::new(window.x, window.y),
                ..default()
            }),
            exit_condition: ExitCondition::DontExit,
            ..default()
        },
        assets,
        MeshPlugin,
        CameraPlugin,
    ))
    .add_systems(PostUpdate, fit_cameras.in_set(CameraUpdateSystems));
    app
}

/// What the renderer would do: tell each camera the size of the window.
fn fit_cameras(
    window: Single<&Window, With<PrimaryWindow>>,
    mut cameras: Query<(&mut Camera, &mut Projection)>,
) {
    for (mut camera, mut projection) in &mut cameras {
        let viewport = camera.viewport.as_ref().map(|it| it.physical_size);
        let size = viewport.map_or(window.size(), |size| size.as_vec2() / window.scale_factor());
        // As when a window is minimised.
        if size.min_element() > 0.0 {
            projection.update(size.x, size.y);
        }
        camera.computed.clip_from_view = projection.get_clip_from_view();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size: window.physical_size(),
            scale_factor: window.scale_factor(),
        });
    }
}

fn spawn_cast(world: &mut World) {
    let behind = Transform::from_xyz(0.0, 3.0, 7.0).looking_at(Vec3::Y, Vec3::Y);
    world.spawn((
        Name::new("Camera"),
        Camera3d::default(),
        StoryCamera,
        behind,
    ));
    let standing = |place, facing| Transform::from_translation(place).looking_at(facing, Vec3::Y);
    let player = Vec3::new(-0.75, 0.0, 0.0);
    let actor = (Name::new("Player"), Actor::new("Player"), PlayerActor);
    world.spawn((actor, standing(player, PLACES[0])));

    let Some(story) = world.resource::<ActiveStory>().story().cloned() else {
        return;
    };
    let start = story.talks().find(|talk| *talk == "Start");
    let Some(talk) = start.or_else(|| story.talks().next()) else {
        return;
    };
    let speakers = story.cast(talk).into_iter();
    for (name, place) in speakers.filter(|name| *name != "Player").zip(PLACES) {
        let actor = (Name::new(name.to_string()), Actor::new(name.as_str()));
        world.spawn((actor, Talkable::new(talk.as_str()), standing(place, player)));
    }
}
