//! A sequence in a save that is loaded after a patch, or that was made at a bad moment.

use super::*;

fn renamed(script: &str, other: &str) -> TestGame {
    let story = format!(
        r#"(version: 1, sources: ["a.yarn"], sequences: ["{FILE}", "other.sequence.ron"])"#
    );
    let game = game(&script.replace("Test", "Errand"), ERRAND)
        .file("a.story.ron", story)
        .file(FILE, sequence("", ERRAND).replace("Test", "Errand"))
        .file(
            "other.sequence.ron",
            sequence("", other).replace("Test", "Other"),
        );
    game.with(record::<StoryRestored>).build()
}

#[test]
fn a_renamed_sequence_goes_on_and_repeats_no_event() {
    let forked = "Baker: Watch.\n<<start_sequence Test>>\n<<wait_sequence>>\nBaker: Done.";
    let unlike = r#"(cues: [(do: Event(name: "toll"))])"#;
    // Beside its twin, only the command says which it is.
    for (script, other) in [(CUED, unlike), (forked, unlike), (CUED, ERRAND)] {
        let mut first = cue(game(script, ERRAND));
        first.run_for(secs(2.0));
        let mut game = renamed(script, other);
        game.restore(&first.save());
        game.run_for(secs(3.7));
        assert_eq!(events(&game), ["late", "there"]);
        assert_eq!(game.line().as_deref(), Some("Done."));
        let report = recorded::<StoryRestored>(&game)[0].report.to_string();
        assert!(report.contains("the sequence `Test` is gone"), "{report}");
    }
}

#[test]
fn a_save_made_while_a_walker_is_at_nan_loads() {
    let mut first = cue(game(CUED, ERRAND));
    first.place("Baker", Vec3::NAN);
    first.step();
    let save = Save::from_bytes(&first.save().to_bytes()).unwrap();
    let mut game = game(CUED, ERRAND).build();
    game.restore(&save);
    game.run_for(secs(6.0));
    assert_at_door(&game);
}

#[test]
fn a_role_goes_back_to_the_namesake_who_had_it() {
    let mut game = game(CUED, ERRAND).build();
    let far = (Actor::new("Baker"), Transform::from_xyz(9.0, 0.0, 0.0));
    let far = game.world_mut().spawn(far).id();
    game.request(PlaySequence::new("Test").with_role("Baker", far));
    let save = game.save();
    game.restore(&save);
    game.step();
    assert_eq!(game.all::<InSequence>(), [far]);
}

#[test]
fn a_sequence_that_is_asked_for_after_a_new_game_plays_in_it() {
    let mut game = game(CUED, ERRAND).build();
    game.world_mut().trigger(ResetStory::default());
    game.request(PlaySequence::new("Test"));
    assert_eq!(
        (events(&game), endings(&game)),
        (vec!["off".into()], vec![])
    );
}
