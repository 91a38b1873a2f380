//! Plays any articy:draft export on a stage, with villagers standing in for its speakers.
//!
//! `cargo run --example articy -- game.articyue Dlg_BakerMorning`

use bevy::{
    asset::{AssetPath, io::AssetSourceBuilder},
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk},
    world_serialization::WorldInstanceReady,
};
use bevy_greenroom::{
    prelude::*,
    script::{Beat, Call, Runner, SpeakerName, Story, StoryState, TalkName, ValueType},
};
use clap::Parser;
use std::{error::Error, f32::consts::PI, path::PathBuf, sync::Arc};

/// Models, the player's first. Any further speakers are only voices.
const STAND_INS: [&str; 8] = [
    "player",
    "innkeeper",
    "baker",
    "lamplighter",
    "elder",
    "pedlar",
    "smith",
    "child",
];

/// Plays an articy:draft export. Export it again, and the conversation follows.
#[derive(Parser, Resource)]
struct Options {
    /// A draft 3 JSON file, or draft X's archive or folder
    export: PathBuf,
    /// The technical name of the node to start on [default: the first that leads to a speaker]
    talk: Option<String>,
    /// The language, such as de
    #[arg(long)]
    locale: Option<Locale>,
    /// Save a picture of the opening in this file, and quit
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

#[derive(Resource)]
struct Playbill {
    talk: TalkName,
    /// The player first.
    cast: Vec<SpeakerName>,
}

/// A body whose clips are in this file. It goes when the body is ready.
#[derive(Component)]
struct Dressing(Handle<Gltf>);

fn main() -> AppExit {
    match app(Options::parse()) {
        Ok(mut app) => app.run(),
        Err(error) => {
            eprintln!("{error}");
            AppExit::error()
        }
    }
}

fn app(options: Options) -> Result<App, Box<dyn Error>> {
    let mut export = std::path::absolute(&options.export)?;
    if export.is_dir() {
        export.push("manifest.json");
    }
    // A game knows its cast and its methods. This one has to read them from the export first.
    let story = Arc::new(greenroom_import::load_path(&export)?.story);
    let playbill = playbill(&story, options.talk.as_deref())?;
    let (folder, file) = export
        .parent()
        .zip(export.file_name())
        .ok_or("that is not a file")?;
    let source = AssetSourceBuilder::platform_default(&folder.to_string_lossy(), None);
    let path = AssetPath::from_path_buf(file.into()).with_source("export");

    let mut app = App::new();
    app.register_asset_source("export", source)
        .add_plugins((DefaultPlugins, GreenroomPlugins::new(path)))
        .insert_resource(TextLocale(options.locale.clone()))
        .insert_resource(ClearColor(Color::srgb(0.66, 0.82, 0.95)))
        .insert_resource(GlobalAmbientLight {
            brightness: 900.0,
            ..default()
        })
        .insert_resource(playbill)
        .add_systems(Startup, set_scene)
        .add_observer(start_when_dressed);
    for method in story.functions() {
        match method.returns() {
            ValueType::Bool => app.add_story_function(method.name(), stand_in::<bool>),
            ValueType::Number => app.add_story_function(method.name(), stand_in::<f64>),
            ValueType::Text => app.add_story_function(method.name(), stand_in::<String>),
        };
    }
    if options.screenshot.is_some() {
        app.insert_resource(options).add_systems(Update, photograph);
    }
    Ok(app)
}

/// Each custom method gives false, zero or empty text.
fn stand_in<T: Default>(_: In<Vec<Value>>) -> T {
    T::default()
}

fn playbill(story: &Arc<Story>, wanted: Option<&str>) -> Result<Playbill, Box<dyn Error>> {
    let is_fragment =
        |talk: &&TalkName| story.talk_header(talk, "articy_class") == Some("DialogueFragment");
    let first = story.talks().find(|talk| !story.cast(talk).is_empty());
    let first = first.or_else(|| story.talks().find(is_fragment));
    let talk = wanted
        .map(TalkName::from)
        .or(first.cloned())
        .ok_or("this export has no dialogue")?;
    let mut cast = story.cast(&talk);
    let player = chooser(story, &talk)?
        .or(cast.first().cloned())
        .unwrap_or_else(|| "Player".into());
    cast.retain(|speaker| *speaker != player);
    cast.insert(0, player);
    Ok(Playbill { talk, cast })
}

/// articy does not mark the player, so it is whoever speaks the first menu.
fn chooser(story: &Arc<Story>, talk: &str) -> Result<Option<SpeakerName>, Box<dyn Error>> {
    const MOST_LINES: usize = 1_000;
    let mut state = StoryState::new(story.clone(), 0);
    let mut methods = |call: &Call, _: &mut StoryState| Ok(call.returns.default_value());
    let mut runner = Runner::start(&state, talk)?;
    for _ in 0..MOST_LINES {
        match runner.next(&mut state, &mut methods)? {
            Some(Beat::Line(_)) => _ = runner.advance(),
            Some(Beat::Choices(menu)) => {
                return Ok(menu
                    .options()
                    .iter()
                    .rev()
                    .find_map(|option| option.line().speaker())
                    .cloned());
            }
            _ => break,
        }
    }
    Ok(None)
}

fn set_scene(mut commands: Commands, assets: Res<AssetServer>, playbill: Res<Playbill>) {
    let scene =
        |file: String| WorldAssetRoot(assets.load(GltfAssetLabel::Scene(0).from_asset(file)));
    let sun = DirectionalLight {
        illuminance: 5500.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let view = Transform::from_xyz(0.0, 2.5, 6.5).looking_at(Vec3::Y, Vec3::Y);
    commands.spawn((Camera3d::default(), StoryCamera, view));
    commands.spawn((
        sun,
        Transform::from_xyz(5.0, 8.0, 6.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    commands.spawn(scene("models/square.glb".into()));
    commands.spawn(Stage::default());

    // The player and the first speaker face each other, and the rest make a half circle behind.
    let count = playbill.cast.len().min(STAND_INS.len());
    let reach = 0.45 + 0.15 * count as f32;
    for (index, (speaker, model)) in playbill.cast.iter().zip(STAND_INS).enumerate() {
        let angle = match index {
            0 => PI,
            _ => PI * (index - 1) as f32 / (count - 1) as f32,
        };
        let place = reach * vec3(angle.cos(), 0.0, -angle.sin());
        let file = format!("models/{model}.glb");
        let mut body = commands.spawn((
            Actor::new(speaker.as_str()),
            Transform::from_translation(place).with_rotation(Forward::PosZ.towards(-place)),
            Dressing(assets.load(file.clone())),
            scene(file),
        ));
        match index {
            0 => body.insert(PlayerActor),
            _ => body.insert(Talkable::new(playbill.talk.as_str())),
        };
    }
}

fn start_when_dressed(
    ready: On<WorldInstanceReady>,
    mut commands: Commands,
    (files, mut graphs, playbill): (
        Res<Assets<Gltf>>,
        ResMut<Assets<AnimationGraph>>,
        Res<Playbill>,
    ),
    (dressing, children): (Query<&Dressing>, Query<&Children>),
    mut players: Query<&mut AnimationPlayer>,
) {
    let Ok(Dressing(file)) = dressing.get(ready.entity) else {
        return;
    };
    let idle = files
        .get(file)
        .and_then(|file| file.named_animations.get("idle"));
    for part in children.iter_descendants(ready.entity) {
        if let Some((idle, mut player)) = idle.zip(players.get_mut(part).ok()) {
            let (graph, clip) = AnimationGraph::from_clip(idle.clone());
            player.play(clip).repeat();
            commands
                .entity(part)
                .insert(AnimationGraphHandle(graphs.add(graph)));
        }
    }
    commands.entity(ready.entity).remove::<Dressing>();
    if dressing.count() == 1 {
        commands.trigger(StartConversation::new(playbill.talk.clone()));
    }
}

/// Waits for the picture to settle, since shaders are compiled as they are needed.
fn photograph(
    mut commands: Commands,
    options: Res<Options>,
    talks: Query<(), With<Conversation>>,
    mut frames: Local<u32>,
) {
    const SETTLED: u32 = 40;
    *frames += u32::from(*frames > 0 || !talks.is_empty());
    if let Some(path) = options.screenshot.clone().filter(|_| *frames == SETTLED) {
        commands
            .spawn(Screenshot::primary_window())
            .observe(save_to_disk(path))
            .observe(
                |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| {
                    exit.write(AppExit::Success);
                },
            );
    }
}
