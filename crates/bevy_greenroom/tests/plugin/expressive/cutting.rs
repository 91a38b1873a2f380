//! A director who reads ahead, and a player who says what they chose.

use crate::support::*;
use bevy_greenroom::{Expressive, framing::ShotKind};

fn read_ahead(script: &str) -> TestGame {
    let mut game = TestGame::staged(&format!("{CHAT}\n{script}"));
    give(&mut game, "Baker", Expressive::default());
    game.talk_to("Baker");
    (0..5).for_each(|_| read_on(&mut game));
    game
}

#[track_caller]
fn assert_on(game: &TestGame, name: &str) {
    assert_eq!(
        shot(game).subject,
        Some(game.actor(name)),
        "{}",
        staging(game)
    );
}

#[test]
fn a_question_is_asked_on_its_speaker_and_then_the_shot_turns_to_who_must_choose() {
    let mut game =
        read_ahead("Player: I have nothing else for you today.\nBaker: So?\n-> Yes.\n-> No.");
    read_on(&mut game);
    game.run_for(seconds(2.0));
    assert_on(&game, "Baker");
    game.advance();
    game.run_for(seconds(5.0));
    assert_on(&game, "Player");
}

#[test]
fn a_silence_lands_on_the_listener_only_where_the_director_reads_ahead() {
    let script = "Baker: Your sister never reached the ferry, you know.\n<<wait 3>>\nPlayer: Oh.";
    for (reads_ahead, subject) in [(None, "Player"), (Some(false), "Baker")] {
        let mut game = TestGame::staged(&format!("{CHAT}\n{script}"));
        game.world_mut()
            .resource_mut::<StagingSettings>()
            .reads_ahead = reads_ahead;
        give(&mut game, "Baker", Expressive::default());
        game.talk_to("Baker");
        (0..6).for_each(|_| read_on(&mut game));
        game.run_for(seconds(1.0));
        assert_on(&game, subject);
    }
}

#[test]
fn reading_ahead_changes_nothing_in_the_story() {
    let script = "<<declare $n = 0>>\nBaker: One.\n<<set $n to $n + 1>>\n<<once>>\n\
        Player: {$n} and {dice(1000)}.\n<<endonce>>\nBaker: {count()} and {dice(1000)}.";
    let [plain, read] = [false, true].map(|reads| {
        let builder = TestGame::builder().script(script).staged().with(|app| {
            app.add_story_function("count", |mut calls: Local<u32>| {
                *calls += 1;
                *calls as f32
            });
        });
        let mut game = builder.build();
        game.world_mut()
            .resource_mut::<StagingSettings>()
            .reads_ahead = Some(reads);
        game.request(ResetStory::with_seed(9));
        game.talk_to("Baker");
        (0..3).for_each(|_| read_on(&mut game));
        game.transcript()
    });
    assert_eq!(plain, read);
    assert!(
        read.iter().any(|it| it.contains("Baker: 1 and")),
        "{read:?}"
    );
}

#[test]
fn the_player_says_the_chosen_option_unless_it_is_unsaid() {
    let script = "Baker: Well?\n-> One loaf.\nBaker: And?\n-> (Leave.) #unsaid\nBaker: Bye.";
    let mut game = TestGame::staged(script);
    let mut settings = game.world_mut().resource_mut::<ConversationSettings>();
    settings.say_choices = true;
    game.talk_to("Baker");
    game.advance();
    game.choose(0);
    let line = &game.on_conversation::<CurrentLine>().unwrap().line;
    assert_eq!(
        (line.text(), line.actor()),
        ("One loaf.", Some(game.actor("Player")))
    );

    let save = game.save();
    game.restore(&save);
    if game.line().unwrap() == "One loaf." {
        game.advance();
    }
    assert_eq!(game.line().unwrap(), "And?");
    game.advance();
    game.choose(0);
    assert_eq!(game.line().unwrap(), "Bye.");
}

#[test]
fn a_mood_that_is_acted_moves_the_camera_too() {
    let game = read_ahead("Player: There is something moving behind the flour. #mood:scared");
    assert_eq!(shot(&game).kind, ShotKind::CloseUp);
}
