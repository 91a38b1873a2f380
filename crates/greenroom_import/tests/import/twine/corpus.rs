//! Real stories, from the folder that `GREENROOM_CORPUS` names. Routes are traced from their sources.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use greenroom_import::load_path;
use greenroom_story::Story;

use super::Play;
use super::saves::{assert_saving_changes_nothing, assert_tagging_changes_nothing};

const STORIES: [&str; 5] = [
    "cellar-crawl",
    "cloak-of-darkness",
    "grenzwert",
    "ha-fogo-na-aldeia",
    "twison-sample",
];

fn path(name: &str) -> PathBuf {
    let corpus = std::env::var_os("GREENROOM_CORPUS").expect("GREENROOM_CORPUS names the corpus");
    PathBuf::from(corpus).join("twine").join(name)
}

fn story(name: &str) -> Arc<Story> {
    load_path(path(name))
        .unwrap_or_else(|errors| panic!("{errors}"))
        .story
        .into()
}

fn play(name: &str) -> Play {
    Play::new(story(name), 1)
}

fn assert_shows_no_source(shown: &[String], name: &str) {
    let signs = [
        "<<",
        ">>",
        "<%",
        "(set:",
        "(if:",
        "(print:",
        "(link",
        "(display:",
        "{embed",
        "<div",
        "<span",
        "<script",
        "->",
    ];
    for beat in shown.iter().filter(|it| !it.starts_with('!')) {
        assert!(
            !signs.iter().any(|sign| beat.contains(sign)),
            "{name}: {beat}"
        );
    }
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn the_heartstone_can_be_taken_out_of_the_cellar() {
    let mut play = play("cellar-crawl");
    assert!(
        play.take(&["door"])
            .starts_with("You unlock the door with the Rusty Key.")
    );
    assert!(
        play.take(&["door", "bricks"])
            .starts_with("The brick wall sounds hollow")
    );
    assert!(
        play.take(&["There is a hammer resting on the table.", "inventory"])
            .ends_with("[Return|lantern|hammer]")
    );
    assert!(
        play.take(&["Return", "bricks", "dark passage"])
            .contains("You feel slight tremors")
    );
    play.take(&["lantern", "Follow it.", "Continue.", "Open the door."]);
    assert!(
        play.take(&["Take the Heartstone"])
            .contains("shakes the walls")
    );
    assert_eq!(
        play.state.get("inv"),
        Some("lantern, hammer, heartstone".into())
    );
    assert!(
        play.take(&["Flee", "Escape", "Escape", "Escape", "door"])
            .contains("Escape with the Heartstone!")
    );
    assert!(play.take(&["Escape"]).ends_with("You Win!"));
    assert!(play.runner.is_over());
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn the_message_is_read_only_without_the_cloak() {
    let mut play = play("cloak-of-darkness");
    assert!(
        play.take(&["Begin", "Opera House"])
            .starts_with("Shaking the rain")
    );
    assert!(play.take(&["south"]).starts_with("You can't see a thing!"));
    assert!(play.take(&["north"]).starts_with("You are standing"));
    assert!(
        play.take(&["west", "only one remains", "hang"])
            .contains("remains. It holds your cloak.")
    );
    assert!(
        play.take(&["east", "south", "message"])
            .ends_with("You have won")
    );
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn the_fire_remembers_what_was_done() {
    let mut play = play("ha-fogo-na-aldeia");
    play.take(&["Começar", "Decido avisar a população"]);
    assert_eq!(play.state.get("avisouVizinhos"), Some(false.into()));
    assert!(
        play.take(&["Aviso os amigos mais próximos"])
            .contains("Ligo à Dona Laurinda")
    );
    assert_eq!(play.state.get("avisouVizinhos"), Some(true.into()));
    assert!(play.take(&["⟲", "Cancelar", "←"]).contains("Quem?"));

    play.runner = greenroom_story::Runner::start(&play.state, "15").unwrap();
    play.read();
    ["p1", "p2", "p3", "p4"]
        .into_iter()
        .for_each(|it| play.state.set(it, true).unwrap());
    assert!(
        play.take(&["Confirmar preparação"])
            .contains("✅ Preparaste bem a casa.")
    );
    assert!(!play.options().contains(&"Confirmar preparação".into()));
    play.runner = greenroom_story::Runner::start(&play.state, "Resultados").unwrap();
    let results = play.read();
    assert!(
        results.contains("✅ Preparaste a tua casa") && results.contains("❌ Não levaste o kit"),
        "{results}"
    );
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn the_lesson_and_the_cat_reach_their_ends() {
    let mut lesson = play("grenzwert");
    assert!(
        lesson
            .take(&["Die Folge hat keinen Grenzwert"])
            .starts_with("Die Antwort ist leider falsch.")
    );
    let route = [
        "Probiere es noch einmal",
        "§0§",
        "Absenden",
        "Nach Auswahl der Intuition",
        "Nein, hierzu braucht es eine formale Definition des Grenzwerts",
        "Weiter",
        "Absenden",
    ];
    assert!(
        lesson
            .take(&route)
            .ends_with("in Lehrbücher und Skripte findest.")
    );

    let mut cat = play("twison-sample");
    assert_eq!(
        cat.read(),
        "You see a wild cat. / Omg so adorable. Much cute. / [Try to pet it|Walk away]"
    );
    let route = [
        "Try to pet it",
        "Interesting cat...",
        "Look around",
        "Try to open the door",
        "Ummm..",
    ];
    assert!(cat.take(&route).ends_with("You never wake up again."));
    assert_eq!(
        cat.state
            .story()
            .talk_header("First alien encounter", "tags"),
        Some("Death")
    );
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn a_thousand_random_plays_of_each_always_have_a_way_on() {
    for name in STORIES {
        let (story, mut ended) = (story(name), 0);
        for seed in 0..1_000 {
            let mut play = Play::new(story.clone(), seed);
            assert_shows_no_source(&play.wander(seed, 40, |_| {}), name);
            ended += usize::from(play.runner.is_over());
        }
        println!("{name}: {ended} ended within 40 choices");
        (0..3).for_each(|seed| assert_saving_changes_nothing(&story, seed));
    }
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn every_cookbook_example_plays_and_its_scripts_are_reported() {
    let (mut examples, mut reported) = (0, 0);
    for format in ["chapbook", "harlowe", "snowman", "sugarcube"] {
        for entry in fs::read_dir(path("cookbook").join(format)).unwrap() {
            let file = entry.unwrap().path();
            let (text, name) = (
                fs::read_to_string(&file).unwrap(),
                file.display().to_string(),
            );
            let loaded = load_path(&file).unwrap_or_else(|errors| panic!("{errors}"));
            let has = |code| loaded.warnings.iter().any(|it| it.code() == code);
            assert!(
                has("javascript")
                    || !["[script]", "<script", "[JavaScript]"]
                        .iter()
                        .any(|it| text.contains(it)),
                "{name}"
            );
            (examples, reported) = (
                examples + 1,
                reported + usize::from(!loaded.warnings.is_empty()),
            );
            let (is_reported, story) = (!loaded.warnings.is_empty(), Arc::new(loaded.story));
            for seed in 0..20 {
                let shown = Play::new(story.clone(), seed).wander(seed, 30, |_| {});
                assert!(is_reported || !shown.is_empty(), "{name}");
                assert_shows_no_source(&shown, &name);
            }
            assert_tagging_changes_nothing(&text);
        }
    }
    println!("{reported} of {examples} have warnings");
    assert_eq!(examples, 171);
}
