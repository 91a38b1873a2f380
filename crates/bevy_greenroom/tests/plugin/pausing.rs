//! The one switch that stops everything.

use crate::{audio::tone, support::*};
use bevy::input::common_conditions::input_just_pressed;
use bevy_greenroom::{StoryPaused, press_is_free};

const SCRIPT: &str = "\
title: Start
---
Baker: Well? #line:well
-> Yes.
-> ... #silence:2
<<sequence Wave>>
<<wait 1>>
Smith: Done.
===
title: Gossip
---
Ann: One.
Ann: Two.
===
title: Greet
bark: greeting
---
Hello.
===
";
const SEQUENCE: &str = r#"(version: 1, name: "Wave", roles: ["Baker"],
    tracks: [(cues: [(at: 1, do: Event(name: "waved"))])])"#;

fn town() -> TestGame {
    let story = r#"(version: 1, sources: ["test.yarn"], sequences: ["a.sequence.ron"])"#;
    let game = TestGame::builder()
        .file("a.story.ron", story)
        .script(SCRIPT);
    let game = game.file("a.sequence.ron", SEQUENCE);
    let game = game.file("voice/en/well.wav", tone(&[(1.0, 0.5)]));
    let mut game = game
        .frame_rate(20)
        .with(listen::<SequenceEventReached>)
        .build();
    let walk = MoveIntent::to(vec3(9.0, 0.0, 90.0), 1.0);
    game.world_mut().spawn((
        Actor::new("Walker"),
        walk,
        Transform::from_xyz(9.0, 0.0, 0.0),
    ));
    game.world_mut().resource_mut::<ReadingSettings>().auto = true;
    game.request(PlayBark::new("Greet", game.actor("Walker")));
    game.request(StartConversation::new("Gossip").in_background());
    game.talk_to("Baker");
    game
}

fn state(game: &mut TestGame) -> String {
    let (barks, events) = (
        game.all::<Barking>().len(),
        heard::<SequenceEventReached>(game).len(),
    );
    let (clock, walker) = (
        game.world().resource::<WorldClock>().now(),
        place_of(game, "Walker"),
    );
    let typed = game.on_conversation::<Reveal>().map(Reveal::shown);
    format!(
        "{:?} {barks} {events} {clock:?} {walker} {typed:?}",
        game.transcript()
    )
}

#[test]
fn a_game_that_is_paused_between_every_two_frames_plays_as_if_it_never_was() {
    let (mut steady, mut stopping) = (town(), town());
    while steady.conversation().is_some() {
        stopping.insert_resource(StoryPaused(true));
        stopping.run_for(seconds(0.3));
        assert_eq!(state(&mut stopping), state(&mut steady));
        for sound in stopping.all::<SoundMix>() {
            assert!(stopping.world().get::<SoundMix>(sound).unwrap().paused);
        }
        stopping.insert_resource(StoryPaused(false));
        stopping.step();
        steady.step();
        // A clip that stops and starts takes a moment longer, so both lose it together.
        for game in [&mut steady, &mut stopping] {
            for voice in game.all::<StorySound>() {
                game.world_mut().despawn(voice);
            }
        }
    }
    assert_eq!(stopping.transcript(), steady.transcript());
    assert_eq!(heard::<SequenceEventReached>(&stopping).len(), 1);
}

#[test]
fn the_switch_and_a_suspension_each_last_as_long_as_their_own() {
    let mut game = TestGame::new(CHAT);
    let is_suspended = |game: &TestGame| game.on_conversation::<Suspended>().is_some();
    game.insert_resource(StoryPaused(true));
    game.tap(KeyCode::KeyE);
    assert_eq!(game.conversation(), None);
    game.talk_to("Baker");
    game.request(ResumeConversation::default());
    assert!(is_suspended(&game) && game.line().is_none());

    game.request(SuspendConversation::default());
    game.insert_resource(StoryPaused(false));
    game.step();
    assert!(is_suspended(&game));
    game.request(ResumeConversation::default());
    assert!(game.line().is_some());
}

#[test]
fn a_save_that_is_loaded_from_the_pause_menu_waits_for_the_menu_to_close() {
    let mut game = TestGame::new("Baker: One.\n<<wait 0.1>>\nBaker: Two.");
    game.talk_to("Baker");
    game.advance();
    game.insert_resource(StoryPaused(true));
    let save = game.save();
    game.restore(&save);
    game.run_for(seconds(1.0));
    assert_eq!(game.line(), None);
    game.insert_resource(StoryPaused(false));
    game.run_for(seconds(0.3));
    assert_eq!(game.line().unwrap(), "Two.");
}

#[test]
fn the_escape_that_closes_the_backlog_does_not_open_the_games_menu() {
    let game = TestGame::builder().script(CHAT).with(|app| {
        let pause = |mut paused: ResMut<StoryPaused>| paused.0 = true;
        let is_asked = input_just_pressed(KeyCode::Escape);
        app.add_systems(Update, pause.run_if(is_asked).run_if(press_is_free));
    });
    let mut game = game.build();
    game.talk_to("Baker");
    game.tap(KeyCode::KeyL);
    game.tap(KeyCode::Escape);
    assert_eq!(game.all::<OpenPanel>(), []);
    assert!(!game.world().resource::<StoryPaused>().0);
    game.tap(KeyCode::Escape);
    assert!(game.world().resource::<StoryPaused>().0);
}
