//! A game with no display, stepped by hand, that draws only when asked.

use crate::{Result, stills};
use bevy::{
    app::PluginsState,
    asset::{
        AssetMetaCheck, AssetPath, RecursiveDependencyLoadState, UnapprovedPathMode,
        io::AssetSourceBuilder,
    },
    camera::CameraUpdateSystems,
    core_pipeline::tonemapping::Tonemapping,
    gilrs::GilrsPlugin,
    gltf::GltfLoaderSettings,
    log::{DEFAULT_FILTER, Level, LogPlugin},
    prelude::*,
    time::TimeUpdateStrategy,
    window::WindowResolution,
    winit::WinitPlugin,
};
use bevy_greenroom::prelude::*;
use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// The length of a frame, in seconds.
pub const FRAME: f32 = 0.125;
/// How long loading or measuring may really take.
const PATIENCE: Duration = Duration::from_secs(180);

#[derive(Deref, DerefMut)]
pub struct Studio {
    #[deref]
    pub app: App,
    pub camera: Entity,
    /// The folders that files may come from. Each is an asset source, named by its index.
    folders: Vec<PathBuf>,
}

impl Studio {
    /// Starts the engine and loads `story`. Any file beside one of `others` can be loaded later.
    pub fn new(size: UVec2, story: &Path, others: &[&Path]) -> Result<Self> {
        let mut app = App::new();
        let files = others.iter().copied().chain([story]);
        let folders = files.map(folder_of).collect::<Result<Vec<_>>>()?;
        for (index, folder) in folders.iter().enumerate() {
            let source = AssetSourceBuilder::platform_default(&folder.to_string_lossy(), None);
            app.register_asset_source(source_name(index), source);
        }
        catch_unwind(AssertUnwindSafe(|| start_engine(&mut app, size))).map_err(|_| {
            "the renderer did not start\n  with no graphics card, install a software Vulkan \
             driver such as mesa-vulkan-drivers; `cargo xtask audition` does so"
        })?;
        let camera = app.world_mut().spawn((
            (Name::new("Camera"), Camera3d::default(), StoryCamera),
            Tonemapping::KhronosPbrNeutral,
            Camera {
                is_active: false,
                ..default()
            },
        ));
        let camera = camera.id();
        let mut studio = Self {
            app,
            camera,
            folders,
        };
        studio.load_story(story)?;
        Ok(studio)
    }

    fn asset_path(&self, file: &Path) -> Result<AssetPath<'static>> {
        let folder = folder_of(file)?;
        let index = self.folders.iter().position(|known| *known == folder);
        let index = index.ok_or_else(|| format!("{} is in no known folder", file.display()))?;
        let name = PathBuf::from(file.file_name().unwrap_or_default());
        Ok(AssetPath::from_path_buf(name).with_source(source_name(index)))
    }

    fn load_story(&mut self, file: &Path) -> Result {
        let request = LoadStory::new(self.asset_path(file)?);
        self.world_mut().trigger(request);
        let status = |world: &World| world.resource::<ActiveStory>().status();
        self.wait_until("reading the story", |world| {
            matches!(status(world), StoryStatus::Ready | StoryStatus::Failed)
        })?;
        match status(self.world()) {
            StoryStatus::Ready => Ok(()),
            _ => Err(format!(
                "the story {} does not load\n  mend the errors above; a story is a .yarn, \
                 .yarnproject, .ink, .twee, .flow.ron, .story.ron or .greenroom file",
                file.display()
            )),
        }
    }

    /// Loads a glTF file with its textures, and without its cameras and lights.
    pub fn load(&mut self, file: &Path) -> Result<Handle<Gltf>> {
        let assets = self.world().resource::<AssetServer>().clone();
        let plain = |settings: &mut GltfLoaderSettings| {
            (settings.load_cameras, settings.load_lights) = (false, false);
        };
        let loading = assets.load_builder().with_settings(plain);
        let gltf = loading.load::<Gltf>(self.asset_path(file)?);
        let state = || assets.recursive_dependency_load_state(&gltf);
        let name = file.display();
        self.wait_until(&format!("loading {name}"), |_| {
            state().is_loaded() || state().is_failed()
        })?;
        match state() {
            RecursiveDependencyLoadState::Failed(error) => Err(format!(
                "cannot load {name}: {error}\n  export it as glTF 2.0 with PNG or JPEG textures \
                 and no mesh compression, and keep a .gltf beside the files that it names"
            )),
            _ => Ok(gltf),
        }
    }

    /// Runs one frame that lasts this many seconds.
    pub fn step(&mut self, seconds: f32) {
        let frame = Duration::from_secs_f32(seconds);
        self.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        self.update();
    }

    pub fn run_for(&mut self, seconds: f32) {
        for _ in 0..(seconds / FRAME).ceil() as u32 {
            self.step(FRAME);
        }
    }

    /// Runs frames with the clock stopped, so that a slow machine films the same pictures.
    pub fn wait_until(&mut self, task: &str, mut done: impl FnMut(&mut World) -> bool) -> Result {
        let began = Instant::now();
        while !done(self.world_mut()) {
            if began.elapsed() > PATIENCE {
                return Err(format!("gave up {task} after {PATIENCE:?}"));
            }
            self.step(0.0);
            std::thread::sleep(Duration::from_millis(5));
        }
        Ok(())
    }

    /// Puts the game's own camera somewhere.
    pub fn aim(&mut self, from: Vec3, at: Vec3) {
        let pose = Transform::from_translation(from).looking_at(at, Vec3::Y);
        self.app.world_mut().entity_mut(self.camera).insert(pose);
    }

    /// Lights everything evenly, under a plain sky. Gives the sun.
    pub fn light_plainly(&mut self) -> Entity {
        self.insert_resource(ClearColor(Color::hsl(205.0, 0.5, 0.75)));
        self.insert_resource(GlobalAmbientLight {
            brightness: 550.0,
            ..default()
        });
        let sun = DirectionalLight {
            illuminance: 2200.0,
            ..default()
        };
        let pose = Transform::from_xyz(1.0, 5.0, 5.0).looking_at(Vec3::ZERO, Vec3::Y);
        self.world_mut().spawn((Name::new("Sun"), sun, pose)).id()
    }

    /// Spawns level ground that reaches the horizon.
    pub fn spawn_ground(&mut self, height: f32) -> Entity {
        let assets = self.world().resource::<AssetServer>();
        let ground = (
            Name::new("Ground"),
            Mesh3d(assets.add(Plane3d::new(Vec3::Y, Vec2::splat(400.0)).into())),
            MeshMaterial3d(assets.add(StandardMaterial {
                perceptual_roughness: 1.0,
                ..Color::hsl(100.0, 0.25, 0.5).into()
            })),
            Transform::from_xyz(0.0, height, 0.0),
        );
        self.world_mut().spawn(ground).id()
    }
}

fn source_name(index: usize) -> String {
    format!("folder{index}")
}

fn folder_of(file: &Path) -> Result<PathBuf> {
    let whole = std::path::absolute(file).unwrap_or(file.into());
    match whole.parent().filter(|_| whole.is_file()) {
        Some(folder) => Ok(folder.into()),
        None => Err(format!(
            "there is no file {}\n  give a file's path from the current folder, or in full",
            whole.display()
        )),
    }
}

fn start_engine(app: &mut App, size: UVec2) {
    // Nothing opens this window, but the dialogue box is laid out for it.
    let window = Window {
        resolution: WindowResolution::new(size.x, size.y),
        ..default()
    };
    let engine = stills::engine(DefaultPlugins.build())
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            meta_check: AssetMetaCheck::Never,
            // A .gltf may keep its textures in a folder above its own.
            unapproved_path_mode: UnapprovedPathMode::Allow,
            ..default()
        })
        .set(LogPlugin {
            level: Level::WARN,
            filter: format!("{DEFAULT_FILTER},bevy_render::renderer=error"),
            ..default()
        });
    let draw_to_image = stills::draw_to_image.before(CameraUpdateSystems);
    app.insert_resource(SoundOutput::Offline)
        .add_plugins((engine, GreenroomPlugins::default()))
        .add_plugins((crate::model::plugin, crate::talk::plugin))
        .add_systems(PostStartup, draw_to_image);
    while app.plugins_state() == PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    app.finish();
    app.cleanup();
}
