//! The game played from its beginning to an ending, with real input and a fixed time step, and a
//! picture of every line. `tour/script.ron` says what the player does.

mod picture;
mod reading;
mod script;
mod steps;
mod timing;

use crate::{models::Models, player::PlayerAction, saves::SaveFile, stills};
use bevy::{
    app::{PluginGroupBuilder, ScheduleRunnerPlugin},
    camera::CameraUpdateSystems,
    prelude::*,
    time::{TimeSystems, TimeUpdateStrategy},
    window::PresentMode,
    winit::{WinitPlugin, WinitSettings},
};
use bevy_greenroom::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};
use picture::Album;
use script::Step;
use std::{
    collections::VecDeque,
    path::PathBuf,
    time::{Duration, Instant},
};

const FRAME: Duration = Duration::from_millis(50);
/// The game time after which a step counts as stuck.
const PATIENCE: Duration = Duration::from_secs(60);
/// The same in real time, for loading and drawing, during which the game's clock stands still.
const REAL_PATIENCE: Duration = Duration::from_secs(600);

/// How the tour is played.
#[derive(clap::Args)]
#[group(requires = "tour")]
pub struct TourOptions {
    /// Play only these scenes of the tour
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    scene: Vec<String>,
    /// Draw the tour without a window
    #[arg(long)]
    offscreen: bool,
    /// Draw every frame of the tour, and print how long frames took
    #[arg(long)]
    timed: bool,
    /// Play the tour and write tour.jsonl, but draw no pictures
    #[arg(long, conflicts_with = "timed")]
    dry: bool,
}

#[derive(Resource)]
pub struct Tour {
    options: TourOptions,
    steps: VecDeque<Step>,
    /// The game time spent on the first step, and when it really began.
    spent: (Duration, Instant),
    stick: Vec2,
    look: f32,
    album: Album,
    reader: reading::Reader,
    /// Whether a scene did not show what it should.
    has_failed: bool,
}

impl Tour {
    pub fn new(folder: PathBuf, options: TourOptions) -> Result<Self, String> {
        Ok(Self {
            steps: script::steps(&options.scene)?.into(),
            spent: (Duration::ZERO, Instant::now()),
            stick: Vec2::ZERO,
            look: 0.0,
            album: Album::create(folder, options.dry)?,
            reader: default(),
            has_failed: false,
            options,
        })
    }

    pub fn install(self, app: &mut App, engine: PluginGroupBuilder) {
        let mut engine = stills::engine(engine);
        if self.options.offscreen {
            engine = engine
                .disable::<WinitPlugin>()
                .add(ScheduleRunnerPlugin::default());
            app.add_systems(
                PostStartup,
                stills::draw_to_image.before(CameraUpdateSystems),
            );
        }
        if self.options.timed {
            let print = timing::print_times.run_if(on_message::<AppExit>);
            app.init_resource::<timing::FrameTimes>()
                .add_systems(First, timing::time_frame.after(TimeSystems))
                .add_systems(Last, print.after(play));
        }
        app.add_plugins(engine)
            .insert_resource(SaveFile(self.album.folder.join("tour.save")))
            .insert_resource(SoundOutput::Offline)
            .insert_resource(self)
            .insert_resource(WinitSettings::continuous())
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
            .add_observer(|_: On<ConversationStarted>, mut tour: ResMut<Tour>| {
                tour.album.conversations += 1;
            })
            .add_systems(PostStartup, prepare_window)
            .add_systems(First, draw_pictures_only)
            .add_systems(
                PreUpdate,
                push_stick.in_set(InputManagerSystem::ManualControl),
            )
            .add_systems(Last, play);
    }

    fn next(&mut self, steps: impl IntoIterator<Item = Step, IntoIter: DoubleEndedIterator>) {
        for step in steps.into_iter().rev() {
            self.steps.push_front(step);
        }
    }
}

fn prepare_window(mut window: Single<&mut Window>) {
    window.present_mode = PresentMode::AutoNoVsync;
}

/// Software rendering takes seconds a frame, so only the frames that become pictures are drawn.
fn draw_pictures_only(tour: Res<Tour>, mut camera: Single<&mut Camera, With<StoryCamera>>) {
    let is_picture = matches!(tour.steps.front(), Some(Step::Picture));
    camera.is_active = tour.options.timed || is_picture && tour.album.needs_drawing();
}

fn push_stick(tour: Res<Tour>, mut actions: Single<&mut ActionState<PlayerAction>>) {
    actions.set_axis_pair(&PlayerAction::Walk, tour.stick);
    actions.set_value(&PlayerAction::Look, tour.look);
}

fn play(world: &mut World) {
    world.resource_scope(|world, mut tour: Mut<Tour>| match go_on(world, &mut tour) {
        Ok(frame) => world.insert_resource(TimeUpdateStrategy::ManualDuration(frame)),
        Err(exit) => drop(world.write_message(exit)),
    });
}

/// Spends a frame on the first step, and gives the length of the next frame.
fn go_on(world: &mut World, tour: &mut Tour) -> Result<Duration, AppExit> {
    let Some(step) = tour.steps.front().cloned() else {
        return Err(AppExit::from_code(tour.has_failed.into()));
    };
    let stuck = |why: &dyn std::fmt::Display| {
        error!("the tour is stuck at {step:?}: {why}");
        AppExit::error()
    };
    tour.spent.0 += world.resource::<Time<Real>>().delta();
    if tour.spent.0 > PATIENCE || tour.spent.1.elapsed() > REAL_PATIENCE {
        return Err(stuck(&"it never ended"));
    }
    // However long loading takes, it takes no game time, so that every run is the same.
    if !is_loaded(world).map_err(|error| stuck(&error))? {
        return Ok(Duration::ZERO);
    }
    (tour.stick, tour.look) = default();
    tour.steps.pop_front();
    match steps::take(world, tour, &step).map_err(|error| stuck(&error))? {
        true => tour.spent = (Duration::ZERO, Instant::now()),
        false => tour.steps.push_front(step),
    }
    let is_picture = matches!(tour.steps.front(), Some(Step::Picture));
    Ok(if is_picture { Duration::ZERO } else { FRAME })
}

fn only<C: Component>(world: &mut World) -> Result<Entity> {
    Ok(world.query_filtered::<Entity, With<C>>().single(world)?)
}

fn is_loaded(world: &mut World) -> Result<bool, String> {
    let mut unspawned = world.query_filtered::<(), (With<WorldAssetRoot>, Without<Children>)>();
    let assets = world.resource::<AssetServer>();
    let typefaces = &world.resource::<DialogueTheme>().locale_typefaces;
    let fonts = typefaces.values().map(|it| it.regular.id().untyped());
    let models = world.resource::<Models>().0.iter();
    for asset in models.map(UntypedHandle::id).chain(fonts) {
        if let bevy::asset::LoadState::Failed(error) = assets.load_state(asset) {
            return Err(error.to_string());
        } else if !assets.is_loaded_with_dependencies(asset) {
            return Ok(false);
        }
    }
    let is_spawned = unspawned.iter(world).next().is_none();
    match world.resource::<ActiveStory>().status() {
        StoryStatus::Failed => Err("the story has errors".into()),
        status => Ok(status == StoryStatus::Ready && is_spawned && !typefaces.is_empty()),
    }
}
