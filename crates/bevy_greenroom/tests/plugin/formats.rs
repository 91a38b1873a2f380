//! The committed sample of every stored format still opens, whole. The samples are never edited:
//! a new version gets a new folder. The command's tests open the lock files.

mod patch;

use crate::{audio::tone, dialogue::screen::with_layout, support::*};
use bevy::asset::LoadState;
use bevy_greenroom::testing::TestGameBuilder;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

const STORY_FILES: [&str; 8] = [
    "mill.story.ron",
    "mill.yarn",
    "well.flow.ron",
    "locales/en/well.ftl",
    "locales/de/mill.ftl",
    "game.ysls.json",
    "town.schedule.ron",
    "bell.sequence.ron",
];

const ACTORS_V2: &str = include_str!("../formats/v2/actors.scn.ron");
pub const THEME_V2: &str = include_str!("../formats/v2/skin.theme.ron");

pub fn sample(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/v1");
    std::fs::read_to_string(format!("{folder}/{name}")).unwrap()
}

/// The sample story, with the game that it expects.
pub fn mill() -> TestGameBuilder {
    let files = STORY_FILES.into_iter();
    let game = files.fold(TestGame::builder(), |game, name| {
        game.file(name, sample(name))
    });
    let game = game.file("bell.wav", tone(&[(0.2, 0.5)]));
    game.without_cast().frame_rate(20).with(|app| {
        app.add_story_function("has", |_: In<(String, u32)>| true)
            .add_story_function("note", |_: In<Vec<Value>>| 0.0)
            .add_plugins(listen::<SequenceEventReached>);
        let at = |x, z| Transform::from_xyz(x, 0.0, z);
        let world = app.world_mut();
        world.spawn(Area::new("square"));
        world.spawn((Name::new("Mill stage"), Stage::default()));
        world.spawn((Actor::new("Player"), PlayerActor, at(-0.75, 0.0)));
        world.spawn((Actor::new("Keeper"), at(-2.0, -2.0)));
        world.spawn((Camera3d::default(), StoryCamera, at(0.0, 7.0)));
    })
}

/// Takes the first option of every menu, and gives what is said from here on.
fn play_out(game: &mut TestGame) -> Vec<String> {
    let before = game.transcript().len();
    for _ in 0..400 {
        let choices = game.on_conversation::<CurrentChoices>();
        match (game.line(), choices.and_then(|it| it.available().next())) {
            (Some(_), _) => game.advance(),
            (_, Some((index, _))) => game.choose(index),
            _ if game.conversation().is_some() => game.step(),
            _ => break,
        }
    }
    game.transcript().split_off(before)
}

fn events(game: &TestGame) -> Vec<&str> {
    let events = heard::<SequenceEventReached>(game).iter();
    events.map(|event| event.name.as_str()).collect()
}

#[test]
fn the_story_file_gathers_its_parts_without_a_warning() {
    let mut game = mill().build();
    let active = game.world().resource::<ActiveStory>();
    assert_eq!(active.diagnostics().to_string(), "");
    game.insert_resource(TextLocale("gsw".parse().ok()));
    game.talk_to("Miller");
    let line = game.on_conversation::<CurrentLine>().unwrap();
    assert_eq!(
        (line.speaker_name(), line.text()),
        (Some("Müllerin"), "Ein neues Gesicht!")
    );
}

#[test]
fn the_flow_plays() {
    let mut game = mill().build();
    game.request(StartConversation::new("Well"));
    assert_eq!(
        play_out(&mut game),
        [
            "offered Toss a coin. | Not today.",
            "chose Toss a coin.",
            "Keeper: That leaves one coin, or 2 halves.",
            "<<splash one coin 1>>",
            "offered Not today.",
            "chose Not today.",
            "It grants wishes in Millbrook.",
            "Keeper: Farewell.",
            "ended Finished",
        ]
    );
}

#[test]
fn the_schedule_puts_the_miller_where_it_always_did() {
    let mut game = mill().build();
    let mut place = |day, hour, minute, raining: bool| {
        game.facts().set("raining", raining).unwrap();
        let time = ClockTime::new(day, TimeOfDay::new(hour, minute));
        let ask = |In(time): In<ClockTime>, whereabouts: Whereabouts| {
            let place = whereabouts.at("Miller", time).unwrap();
            let activity = place.activity().map_or("", |it| it.as_str());
            format!("{} {activity}", place.destination().name)
        };
        game.world_mut().run_system_cached_with(ask, time).unwrap()
    };
    assert_eq!(place(1, 9, 0, false), "wheel grind");
    assert_eq!(place(1, 11, 10, false), "well draw");
    assert_eq!(place(1, 23, 0, false), "table sit");
    assert_eq!(place(1, 12, 0, true), "table sit");
    assert_eq!(place(3, 11, 10, false), "wheel work");
    assert_eq!(place(5, 12, 0, false), "well ");
}

#[test]
fn the_sequence_plays_every_cue() {
    let mut game = mill().build();
    game.request(PlaySequence::new("Bell"));
    game.run_for(seconds(1.0));
    let picture = game.world().resource::<SequencePicture>();
    assert_eq!(
        (picture.letterbox, picture.caption.as_deref()),
        (1.0, Some("Noon, at the mill."))
    );
    game.run_for(seconds(2.7));
    let miller = game.world().get::<Transform>(game.actor("Miller")).unwrap();
    assert!(miller.translation.distance(vec3(2.0, 0.0, -2.5)) < 0.02);
    game.run_for(seconds(1.5));
    assert_eq!(events(&game), ["set-off", "rung"]);
    let rung = &heard::<SequenceEventReached>(&game)[1];
    assert_eq!(rung.args, [12.into(), "noon".into(), true.into()]);
    assert_eq!(game.all::<PlayingSequence>(), []);
}

#[test]
fn the_scene_has_every_component_that_a_scene_can_hold() {
    let scenes = [sample("square.scn.ron"), ACTORS_V2.into()];
    let [mut game, later] = scenes.clone().map(crate::placement::with_scene);
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    for (registration, component) in registry.read().iter_with_data::<ReflectComponent>() {
        let path = registration.type_info().type_path();
        if path.starts_with("bevy_greenroom::") {
            let written = scenes
                .iter()
                .position(|it| it.contains(&format!("\"{path}\"")));
            let opened = [&game, &later][written.unwrap_or_else(|| panic!("{path} has no sample"))];
            let mut entities = opened.world().iter_entities();
            assert!(entities.any(|it| component.contains(it)), "{path} was lost");
        }
    }
    let smith = later.world().get::<Actor>(later.actor("Smith")).unwrap();
    assert_eq!(*smith, Actor::new("Smith").facing(Forward::PosX));
    let keeper = game.world().entity(game.actor("Keeper"));
    let (actor, performer) = keeper.components::<(&Actor, &Performer)>();
    let written = Actor::new("Keeper")
        .with_eye_bone("Eyes")
        .with_head_bone("Head");
    assert_eq!(*actor, written.with_size(0.25, 0.3).facing(Forward::PosZ));
    assert_eq!(performer.fidget_pause, 20.0..40.0);
    assert_eq!(
        (game.all::<Mark>().len(), game.all::<RigCamera>().len()),
        (3, 3)
    );
}

/// The game with this theme loaded, or why it was refused.
fn themed(theme: String) -> Result<TestGame, String> {
    let game = TestGame::builder()
        .script("Hello.")
        .file("box.theme.ron", theme);
    let mut game = game.with(with_layout).build();
    game.request(LoadTheme::new("box.theme.ron"));
    let state = |world: &World| {
        let server = world.resource::<AssetServer>();
        server.load_state(server.get_path_id("box.theme.ron").unwrap())
    };
    game.load_until(|world| state(world).is_failed() || state(world).is_loaded());
    game.run_for(seconds(0.1));
    match state(game.world()) {
        LoadState::Failed(why) => Err(why.to_string()),
        _ => Ok(game),
    }
}

#[test]
fn the_theme_sets_every_field() {
    let game = themed(sample("box.theme.ron")).unwrap();
    let theme = game.world().resource::<DialogueTheme>();
    let colors = [
        theme.text,
        theme.muted,
        theme.panel,
        theme.accent,
        theme.on_accent,
        theme.colors["flour"],
    ];
    assert_eq!(
        colors.map(|color| color.to_srgba().to_hex()),
        [
            "#FFFFFF", "#C0C0C0", "#101820", "#F2AA4C", "#000000", "#F5E6C8"
        ]
    );
    assert_eq!(
        (theme.text_size, theme.corner_radius, theme.options),
        (36.0, 0.5, OptionLayout::Wheel)
    );
    let arabic = theme.typeface_for(&"ar".parse().unwrap()).unwrap();
    assert_eq!((theme.typeface.line_height, arabic.line_height), (1.4, 1.5));
    assert_eq!(
        theme.typeface.italic.as_ref(),
        Some(&theme.legible_typeface.regular)
    );
    assert_eq!(
        (theme.icons.len(), theme.speakers["Miller"].portraits.len()),
        (1, 2)
    );
}

#[test]
fn a_theme_of_version_2_opens_over_one_of_version_1() {
    use crate::dialogue::screen::{named, png, rect, wear, with_pictures};
    let game = TestGame::builder()
        .script("Miller: Well?\n-> Buy #list")
        .file("box.theme.ron", sample("box.theme.ron"))
        .file("skin.theme.ron", THEME_V2)
        .file("frame.png", png(64, 64));
    let mut game = game.with(with_pictures).build();
    wear(&mut game, "skin.theme.ron").unwrap();
    game.talk_to("Miller");
    game.advance();
    let theme = game.world().resource::<DialogueTheme>();
    assert_eq!((theme.text_size, theme.icons.len()), (36.0, 4));
    let [panel, menu] = ["Dialogue box", "Menu"].map(|name| named(&mut game, name)[0]);
    assert_eq!(
        [rect(&game, panel).width(), rect(&game, menu).width()],
        [36.0 * 24.0, 20.0 * 24.0]
    );
}

#[test]
fn stored_settings_keep_every_value() {
    #[derive(Serialize, Deserialize)]
    struct Options {
        reading: ReadingSettings,
        sound: SoundSettings,
        voice: VoiceSettings,
        read_lines: ReadLines,
    }
    let stored: Json = sample("settings.json").parse().unwrap();
    let read = serde_json::to_value(Options::deserialize(&stored).unwrap()).unwrap();
    assert_eq!(read["read_lines"], stored["read_lines"]);
    for group in ["reading", "sound", "voice"] {
        for (key, value) in stored[group].as_object().unwrap() {
            assert_eq!(read[group][key], *value, "{key}");
        }
    }
}

#[test]
fn the_save_has_every_section_filled() {
    let fresh: Json = serde_json::to_value(mill().build().save()).unwrap();
    let stored: Json = sample("save.json").parse().unwrap();
    let later = include_str!("../formats/v2/typed/save.json");
    let later: Json = later.parse().unwrap();
    for name in fresh["sections"].as_object().unwrap().keys() {
        let section = stored["sections"].get(name);
        let section = section.unwrap_or(&later["sections"][name]).to_string();
        assert!(
            !["null", "[]", "{}"].contains(&section.as_str()),
            "{name} has no sample"
        );
    }
}

#[test]
fn the_save_goes_on_from_where_it_was_made() {
    let mut game = mill()
        .with(listen::<StoryRestored>)
        .with(listen::<LineEventReached>)
        .build();
    game.restore(&Save::from_bytes(sample("save.json").as_bytes()).unwrap());
    assert_eq!(heard::<StoryRestored>(&game)[0].report.notes().len(), 0);
    assert_eq!(game.line().unwrap(), "Listen. That is the 4 o'clock bell.");
    assert_eq!(game.world().resource::<Backlog>().entries().len(), 5);
    assert!(game.world().resource::<ReadLines>().contains("new-face"));
    let clock = game.world().resource::<WorldClock>().now();
    assert_eq!((clock.day(), clock.time_of_day().hour()), (2, 10));
    let paused = game.only::<PausedConversation>();
    assert_eq!(
        game.world()
            .get::<PausedConversation>(paused)
            .unwrap()
            .talk(),
        "Gossip"
    );

    let rest = play_out(&mut game);
    assert_eq!(
        rest,
        [
            "<<wait_sequence>>",
            "Miller: Back to work.",
            "ended Finished"
        ]
    );
    assert_eq!(
        events(&game),
        ["rung"],
        "the sequence went on from its middle"
    );
    assert!(
        heard::<LineEventReached>(&game).is_empty(),
        "the line's event had fired"
    );

    game.request(PlayBark::new("Greet", game.actor("Keeper")));
    assert_eq!(game.all::<Barking>(), [], "the greeting is cooling down");
    game.talk_to("Miller");
    assert_ne!(game.line().unwrap(), "A new face!");
    game.insert_resource(bevy::time::TimeUpdateStrategy::ManualDuration(seconds(
        300.0,
    )));
    game.world_mut()
        .resource_mut::<Time<Virtual>>()
        .set_max_delta(seconds(300.0));
    game.step();
    assert_eq!(game.facts().get("rumour"), Some("haggler".into()));
}

#[test]
fn a_newer_version_is_refused_by_saying_so() {
    let newer = |name| sample(name).replacen("version: 1,", "version: 2, added: [(in: 2)],", 1);
    let says_why = |refusal: String| {
        assert!(
            refusal.contains("version 2") && refusal.contains('1'),
            "{refusal}"
        );
    };
    let mut game = mill().build();
    for name in STORY_FILES
        .into_iter()
        .filter(|name| name.ends_with(".ron"))
    {
        game.edit(name, &newer(name));
        let found = game.world().resource::<ActiveStory>().diagnostics();
        assert!(
            found.has_errors() && found.to_string().contains(name),
            "{found}"
        );
        says_why(found.to_string());
        game.edit(name, &sample(name));
    }
    let newer = newer("box.theme.ron").replacen("version: 2", "version: 3", 1);
    let refusal = themed(newer).err().unwrap();
    assert!(
        refusal.contains("version 3") && refusal.contains("1 to 2"),
        "{refusal}"
    );
    let save = sample("save.json").replacen("\"version\": 1", "\"version\": 2", 1);
    says_why(Save::from_bytes(save.as_bytes()).unwrap_err().to_string());
}
