//! The backlog, the settings, and the toolbar that opens them.

use super::{screen::*, *};

#[test]
fn a_finger_alone_reads_a_talk_and_a_tap_on_a_button_does_not_advance() {
    let mut game = talking(script("Baker: One.\nBaker: Two.\n-> Yes").with(with_layout));
    let tap = |game: &mut TestGame, label: Option<&str>| {
        game.run_for(seconds(0.7));
        let place = label.map_or(vec2(100.0, 100.0), |label| middle_of(game, label));
        touch(game, &[place]);
    };
    tap(&mut game, None);
    tap(&mut game, Some("Backlog"));
    text(&mut game, "One.");
    tap(&mut game, Some("Close"));
    assert_eq!(game.line().unwrap(), "Two.");
    tap(&mut game, Some("Skip to next choice"));
    tap(&mut game, Some("Yes"));
    assert_eq!(game.ended(), [EndReason::Finished]);
}

#[test]
fn the_backlog_opens_at_its_end_and_scrolls_back_in_the_language_of_the_moment() {
    let lines = String::from_iter((1..=40).map(|n| format!("Baker: Line {n}. #line:n{n}\n")));
    let mut game = talking(translated(&lines, "de", "n1 = Zeile eins.").with(with_layout));
    (1..40).for_each(|_| game.advance());
    let is_in_view = |game: &mut TestGame, words| {
        game.run_for(seconds(0.1));
        let found = text(game, words);
        holds(Rect::new(0.0, 0.0, 1280.0, 720.0), rect(game, found))
    };
    game.tap(KeyCode::KeyL);
    assert!(is_in_view(&mut game, "Line 40.") && !is_in_view(&mut game, "Line 1."));
    (0..7).for_each(|_| game.tap(KeyCode::ArrowLeft));
    speak(&mut game, "de");
    assert!(is_in_view(&mut game, "Zeile eins.") && is_in_view(&mut game, "Verlauf"));
}

#[test]
fn the_keys_alone_change_the_language_and_the_settings_mid_line() {
    use KeyCode::*;
    let mut game = talking(translated("Hello #line:a", "de", "a = Hallo").with(with_layout));
    for key in [
        KeyO, ArrowRight, ArrowDown, ArrowRight, ArrowRight, ArrowDown, ArrowDown, Enter,
    ] {
        game.tap(key);
    }
    labelled(&mut game, "Textgröße: 150\u{A0}%");
    game.tap(Escape);
    let line = text(&mut game, "Hallo");
    let legible = DialogueTheme::default().legible_typeface.regular;
    assert_eq!(
        game.world().get::<TextFont>(line).unwrap().font,
        legible.into()
    );
    assert_eq!(settings(&mut game).text_scale, 1.5);
}

#[test]
fn a_panel_holds_input_and_gives_everything_back_however_it_goes() {
    let mut game = talking(script("Hello"));
    game.request(TogglePanel(Panel::Settings));
    assert!(game.on_conversation::<Suspended>().is_some());
    let panel = game.only::<OpenPanel>();
    game.world_mut().despawn(panel);
    game.step();
    game.advance();
    assert!(game.holds().is_empty());

    game.request(TogglePanel(Panel::Backlog));
    assert!(game.world().resource::<Held>().input);
    game.request(Navigate::Back);
    assert!(game.holds().is_empty());
}

#[test]
fn stepping_through_the_languages_goes_on_past_one_that_mirrors_the_panel() {
    let story = r#"(version: 1, sources: ["a.yarn"], locales: {"ar": ["a.ftl"], "de": ["a.ftl"]})"#;
    let builder = TestGame::builder()
        .file("a.story.ron", story)
        .file("a.ftl", "hi = Hi");
    let mut game = builder
        .file("a.yarn", "title: Start\n---\nHi #line:hi\n===\n")
        .build();
    game.request(TogglePanel(Panel::Settings));
    let (left, right, round) = (Navigate::Left, Navigate::Right, Navigate::Select);
    let visited = [right, right, right, left, left, round, round, round].map(|step| {
        game.request(step);
        game.world()
            .resource::<TextLocale>()
            .0
            .clone()
            .unwrap()
            .to_string()
    });
    assert_eq!(visited, ["ar", "de", "de", "ar", "en", "ar", "de", "en"]);
}

#[test]
fn a_story_can_replace_the_words_of_the_interface() {
    let mut game = translated("Baker: Hi", "fr", "greenroom-talk-to = Parler à { $name }").build();
    speak(&mut game, "fr");
    labelled(&mut game, "Parler à Baker");
}

#[test]
fn every_built_in_language_has_every_word() {
    let keys = |locale: &str| {
        let crates = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
        let path = format!("{crates}/greenroom_story/words/{locale}.ftl");
        let text = std::fs::read_to_string(path).unwrap();
        let keys = text
            .lines()
            .filter_map(|line| Some(line.split_once(" =")?.0.to_owned()));
        Vec::from_iter(keys.filter(|key| !key.starts_with("greenroom-language-")))
    };
    for locale in ["ar", "de", "ja"] {
        assert_eq!(keys(locale), keys("en"));
    }
}
