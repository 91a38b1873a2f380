//! What goes wrong for a moment, or without end, costs the player nothing.

use crate::support::*;

#[test]
fn an_endless_wait_fails_its_conversation_and_frees_the_player() {
    let mut game =
        TestGame::new("<<declare $speed = 0>>\nBaker: a\n<<wait {10 / $speed}>>\nBaker: b");
    game.talk_to("Baker");
    game.advance();
    game.run_for(seconds(2.0));
    assert!(matches!(&game.ended()[..], [EndReason::Failed(why)] if why.contains("limit")));
    assert_eq!(game.holds(), []);
}

#[test]
fn a_file_that_is_empty_while_it_is_saved_ends_no_talk() {
    let text = "title: Start\n---\nBaker: One.\nBaker: Two.\n===\n";
    let list = r#"(version: 1, sources: ["a.yarn", "new.yarn"])"#;
    let game = TestGame::builder()
        .file("a.story.ron", list)
        .file("a.yarn", text);
    let mut game = game.file("new.yarn", "").build();
    game.talk_to("Baker");
    game.edit("a.yarn", "");
    game.run_for(seconds(1.0));
    let findings = game.world().resource::<ActiveStory>().diagnostics();
    assert!(
        findings
            .iter()
            .any(|it| it.code() == "file-emptied" && it.file() == "a.yarn")
    );
    game.edit("a.yarn", &text.replace("One", "First"));
    assert_eq!(game.line().as_deref(), Some("First."));
    game.edit("a.yarn", "// Cut.");
    game.step();
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn staging_outlasts_frames_in_which_a_pose_is_not_a_number() {
    for (frames, who) in [(2, "Baker"), (30, "Player"), (2, "the stage")] {
        let mut game = TestGame::staged(CHAT);
        game.talk_to("Baker");
        let entity = if who == "the stage" {
            game.only::<Stage>()
        } else {
            game.actor(who)
        };
        let pose = *game.world().get::<Transform>(entity).unwrap();
        game.world_mut()
            .entity_mut(entity)
            .insert(pose.with_translation(Vec3::NAN));
        (0..frames).for_each(|_| game.step());
        game.world_mut().entity_mut(entity).insert(pose);
        for speaker in ["Player", "Baker"] {
            read_on(&mut game);
            assert_eq!(shot(&game).subject, Some(game.actor(speaker)), "{who}");
            assert_in_frame(&mut game, speaker);
        }
        let cuts = staging(&game).to_string();
        assert!(!cuts.contains("joined or left"), "{cuts}");
    }
}

#[test]
fn a_talk_out_of_earshot_has_no_bubbles_even_for_a_voice_with_no_actor() {
    let mut game = TestGame::new(
        "Baker: Hm, what a long day it has been.\nRadio: The news, and then the weather.\n<<jump Start>>",
    );
    game.despawn("Radio");
    let baker = game.actor("Baker");
    game.request(
        StartConversation::new("Start")
            .with_actor(baker)
            .in_background(),
    );
    for (away, bubbles) in [(200.0, 0), (3.0, 1)] {
        game.place("Player", Vec3::X * away);
        for _ in 0..20 {
            game.run_for(seconds(0.5));
            assert_eq!(game.all::<SpeechBubble>().len(), bubbles, "{away} m away");
        }
    }
}

#[test]
fn a_window_of_no_size_plays_on() {
    let mut game = TestGame::builder()
        .script(CHAT)
        .staged()
        .window(0, 0)
        .build();
    game.talk_to("Baker");
    read_on(&mut game);
    assert!(game.line().is_some());
}
