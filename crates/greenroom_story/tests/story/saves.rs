use std::time::Duration;

use greenroom_story::{Beat, Save, SaveError, StoryState};

use crate::game::{Game, flow, flow_of, story, story_with};

fn errand() -> String {
    flow_of(
        r#"facts: {"coins": 3, "name": "Ada"},"#,
        &[
            (
                "Start",
                r#"Pick([(then: [Line(id: "hi")])]),
            Choice([(id: "pay", once: true, then: [Set("coins -= 1"), Call("Shop")]), (id: "go")]),
            Line(id: "bye"), Action("roll {dice(1000)}")"#,
            ),
            (
                "Shop",
                r#"Fork([[Wait(5)]]), Line(id: "wrap", args: {"n": "dice(1000)"}), Join"#,
            ),
        ],
    )
}

fn in_the_shop() -> Game {
    let mut game = Game::of(story(&errand()), 7);
    game.play_to("wrap", &[0]);
    let Some(Beat::Wait(wait)) = game.next() else {
        panic!()
    };
    game.runner
        .set_remaining(wait.ticket(), Duration::from_millis(1500));
    game
}

/// If this fails, players' saves no longer load. Add a version; do not change the sample.
#[test]
fn a_save_of_version_1_loads_and_goes_on_as_it_did() {
    let (game, report) = Game::load(include_bytes!("save_v1.json"), story(&errand()));
    let mut game = game.unwrap();
    assert!(report.is_empty(), "{report}");
    assert_eq!(game.showing(), in_the_shop().showing());
    assert_eq!(game.play(&[]), "wrap wait 1.5 bye <roll 646> end");
    assert_eq!(
        (game.again().play(&[]), game.number("coins")),
        ("hi [!pay go]".into(), 2.0)
    );
}

#[test]
fn an_action_that_was_pending_is_not_repeated() {
    let source = flow("", r#"Action("pay"), Line(id: "done")"#);
    let mut game = Game::new(&source);
    game.next();
    assert_eq!(
        Game::load(&game.save(), story(&source))
            .0
            .unwrap()
            .play(&[]),
        "done end"
    );
}

#[test]
fn loading_does_not_throw_the_dice_of_a_menu_again() {
    let source = flow(
        "",
        r#"Choice([(id: "a", when: "dice(2) == 1", args: {"n": "dice(99)"}), (id: "b")])"#,
    );
    let story = story_with(&source, &[("en", "a = { $n }\nb = B")]);
    for seed in 0..10 {
        let mut game = Game::of(story.clone(), seed);
        let menu = game.play(&[]);
        assert_eq!(
            Game::load(&game.save(), story.clone()).0.unwrap().shown(),
            menu
        );
    }
}

#[test]
fn a_conversation_that_is_over_is_not_restored() {
    let mut game = Game::new(&flow("", ""));
    game.play(&[]);
    assert!(
        Game::load(&game.save(), game.state.story().clone())
            .0
            .is_none()
    );
}

#[test]
fn a_save_cut_off_anywhere_is_refused_as_truncated() {
    let bytes = in_the_shop().save();
    for length in 0..bytes.len() {
        assert!(
            matches!(
                Save::from_bytes(&bytes[..length]),
                Err(SaveError::Truncated)
            ),
            "{length}"
        );
    }
}

#[test]
fn a_newer_save_is_refused_however_it_is_read() {
    let newer = r#"{"facts": "another shape", "version": 2}"#;
    assert!(matches!(
        Save::from_bytes(newer.as_bytes()),
        Err(SaveError::Newer { found: 2, .. })
    ));
    assert!(
        serde_json::from_str::<Save>(newer)
            .unwrap_err()
            .to_string()
            .contains("version 2")
    );
    assert!(
        ron::from_str::<Save>(newer)
            .unwrap_err()
            .to_string()
            .contains("version 2")
    );
    assert!(matches!(
        Save::from_bytes(b"[1]"),
        Err(SaveError::Damaged(_))
    ));
}

#[test]
fn a_save_can_live_inside_the_games_own_format_with_any_number_in_it() {
    let mut game = in_the_shop();
    game.state.set("coins", f64::NEG_INFINITY).unwrap();
    let mut save = Save::from_bytes(&game.save()).unwrap();
    save.set_section("odd", &(u64::MAX, -1, 0.1, 2.0, None::<u8>))
        .unwrap();
    assert_eq!(
        ron::from_str::<Save>(&ron::to_string(&save).unwrap()).unwrap(),
        save
    );
    assert_eq!(
        save.state(story(&errand())).0.get("coins"),
        Some(f64::NEG_INFINITY.into())
    );
}

#[test]
fn sections_are_typed_and_unknown_ones_can_be_carried_on() {
    let mut old = Save::new(&StoryState::default());
    old.set_section("clock", &5).unwrap();
    old.set_section("mod", "kept").unwrap();
    let mut new = Save::new(&StoryState::default());
    new.set_section("clock", &6).unwrap();
    new.keep_sections_of(&old);
    assert_eq!(
        (new.section("clock").unwrap(), new.section("mod").unwrap()),
        (Some(6), Some("kept".to_owned()))
    );
    assert_eq!(new.section::<u8>("none").unwrap(), None);
    assert!(
        new.section::<u8>("mod")
            .unwrap_err()
            .to_string()
            .contains("`mod`")
    );
}

#[test]
fn writing_replaces_the_file_whole_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saves/one.json");
    let save = Save::from_bytes(&in_the_shop().save()).unwrap();
    Save::new(&StoryState::default()).write(&path).unwrap();
    save.write(&path).unwrap();
    assert_eq!(Save::read(&path).unwrap(), save);
    assert!(
        save.write(folder.path().join("saves"))
            .unwrap_err()
            .to_string()
            .contains("saves")
    );
    assert_eq!(
        [folder.path(), path.parent().unwrap()].map(|f| f.read_dir().unwrap().count()),
        [1, 1]
    );
}

#[test]
#[cfg(unix)]
fn writing_goes_through_a_link_and_spares_a_read_only_file() {
    let folder = tempfile::tempdir().unwrap();
    let [real, link] = ["real.json", "link.json"].map(|name| folder.path().join(name));
    let empty = Save::new(&StoryState::default());
    let later = Save::from_bytes(&in_the_shop().save()).unwrap();
    std::os::unix::fs::symlink(&real, &link).unwrap();
    empty.write(&link).unwrap();
    later.write(&link).unwrap();
    assert_eq!(Save::read(&real).unwrap(), later);

    let mut permissions = real.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&real, permissions).unwrap();
    let refusal = empty.write(&link).unwrap_err();
    assert!(refusal.to_string().contains("read-only"), "{refusal}");
    assert_eq!(Save::read(&real).unwrap(), later);
}

#[test]
fn a_section_with_a_number_that_json_lacks_is_refused_and_names_the_field() {
    #[derive(serde::Serialize)]
    enum Record {
        Lap { best: Vec<Option<f32>> },
    }
    let mut save = Save::new(&StoryState::default());
    for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let best = vec![None, Some(number)];
        let error = save.set_section("laps", &Record::Lap { best }).unwrap_err();
        let error = error.to_string();
        assert!(
            error.contains("`laps`") && error.contains("`best`"),
            "{error}"
        );
    }
    assert_eq!(save, Save::new(&StoryState::default()));
    let endless = greenroom_story::Value::from(f64::INFINITY);
    save.set_section("fact", &endless).unwrap();
    assert_eq!(save.section("fact").unwrap(), Some(endless));
}
