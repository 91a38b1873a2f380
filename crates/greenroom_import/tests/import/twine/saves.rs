//! Ids, saves and translations across edits and exports.

use std::sync::Arc;

use greenroom_import::StoryLoader;
use greenroom_story::{Locale, Story};

use super::{Play, load};

const SEEDS: [&str; 4] = [
    include_str!("../../../../greenroom_fuzz/seeds/harlowe.twee"),
    include_str!("../../../../greenroom_fuzz/seeds/sugarcube.twee"),
    include_str!("../../../../greenroom_fuzz/seeds/chapbook.twee"),
    include_str!("../../../../greenroom_fuzz/seeds/snowman.twee"),
];

fn story(twee: &str) -> Arc<Story> {
    load(&[("a.twee", twee)]).story.into()
}

/// The ids of the lines and options that some walks show.
fn ids(twee: &str) -> Vec<String> {
    let (story, mut ids) = (story(twee), Vec::new());
    for seed in 0..8 {
        let shown = Play::new(story.clone(), seed).wander(seed, 10, |play| {
            let options = play
                .runner
                .menu()
                .into_iter()
                .flat_map(|it| it.options())
                .map(|it| it.line());
            ids.extend(
                options
                    .chain(play.runner.line())
                    .map(|it| it.recording_id().to_string()),
            );
        });
        ids.extend(shown);
    }
    ids
}

/// Gives what `greenroom tag` makes of a file, if it changes it.
pub(super) fn tagged(twee: &str) -> Option<String> {
    let mut loader = StoryLoader::new("a.twee");
    loader.supply_from(&[("a.twee", twee)]);
    let file = loader.tag_sources(|_| Ok(twee.into())).unwrap().pop()?;
    Some(String::from_utf8(file.bytes).unwrap())
}

pub(super) fn assert_tagging_changes_nothing(twee: &str) {
    let with_tags = tagged(twee).unwrap_or(twee.into());
    assert_eq!(ids(&with_tags), ids(twee), "{with_tags}");
    assert_eq!(tagged(&with_tags), None);
}

pub(super) fn assert_saving_changes_nothing(story: &Arc<Story>, seed: u64) {
    let reload = |play: &mut Play| {
        if play.shown().is_some() {
            let (restored, notes) = Play::restore(&play.save(), story.clone());
            assert!(notes.is_empty(), "{notes:?}");
            assert_eq!(restored.shown(), play.shown());
            *play = restored;
        }
    };
    let wander = |pause: &dyn Fn(&mut Play)| Play::new(story.clone(), seed).wander(seed, 12, pause);
    assert_eq!(wander(&reload), wander(&|_| {}));
}

#[test]
fn a_save_at_every_beat_changes_nothing() {
    for twee in SEEDS {
        (0..10).for_each(|seed| assert_saving_changes_nothing(&story(twee), seed));
    }
}

#[test]
fn tagging_writes_down_the_ids_that_there_are() {
    SEEDS.into_iter().for_each(assert_tagging_changes_nothing);
    assert_tagging_changes_nothing(":: Start\r\n\\:: é\r\n\\:: a \\:: é\r\nb é");
    let before = tagged(":: Start\nMae: Hi, [[you->Start]].\n[[Go->Start]]").unwrap();
    let only_ids =
        |twee: &str| Vec::from_iter(ids(twee).into_iter().filter(|it| it.starts_with('l')));
    assert_eq!(
        only_ids(
            &before
                .replace("Hi", "Ho")
                .replace("Go", "Run")
                .replace("you", "me")
        ),
        only_ids(&before)
    );
}

#[test]
fn an_id_outlasts_edits_to_other_lines_and_never_changes() {
    let id = |twee: &str| {
        let mut play = Play::of(twee);
        while play.next().unwrap() != "<Mae> Hi." {}
        play.runner.line().unwrap().id().to_string()
    };
    assert_eq!(id(":: Start\nMae: Hi."), "l31b214edebee");
    assert_eq!(
        id(
            ":: B\nMae: Hi.\n:: Start [x] {\"position\":\"9,9\"}\nNew. [[Mae: Hi.->B]]\n(if: true)[\n  Mae: Hi. ]"
        ),
        "l31b214edebee"
    );
}

#[test]
fn a_menu_that_has_been_partly_used_survives_a_patch() {
    let old = ":: Start\n(set: $n to it + 1)Hi.\n(link: 'Ask')[No.]\n(link: 'Beg')[Maybe, $n.]\n[[Go]]\n:: Go\nGone.";
    let mut play = Play::of(old);
    play.take(&["Ask"]);
    let new = old
        .replace("Hi.", "New.\nHello.")
        .replace("Maybe", "Yes")
        .replace("[[Go]]", "[[Go]]\n[[Run->Go]]");
    let (mut play, _) = Play::restore(&play.save(), story(&new));
    assert_eq!(play.shown().unwrap(), "[Beg|Go|Run]");
    assert_eq!(play.take(&["Beg"]), "Yes, 1. / [Go|Run]");
}

#[test]
fn a_line_is_translated_with_its_variants() {
    let twee =
        ":: Start\n(set: $n to 2)Mae: I have (if: $n is 1)[one](else:)[$n]. <!--#line:have-->";
    let loaded = load(&[
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.twee"], locales: {"de": ["de.ftl"]})"#,
        ),
        ("a.twee", twee),
        (
            "de.ftl",
            "have = Ich habe { $arg0 ->\n [0] eins\n *[1] { $arg1 }\n}.\n",
        ),
    ]);
    let mut play = Play::new(loaded.story, 1);
    play.locale = "de".parse::<Locale>().unwrap();
    assert_eq!(play.read(), "<Mae> Ich habe 2.");
}

#[test]
fn the_sample_save_opens() {
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../bevy_greenroom/tests/formats/v2/twine/"
    );
    let twee = std::fs::read_to_string(format!("{folder}stall.twee")).unwrap();
    let (mut play, notes) = Play::restore(
        &std::fs::read(format!("{folder}save.json")).unwrap(),
        story(&twee),
    );
    assert!(notes.is_empty(), "{notes:?}");
    assert_eq!(play.shown().unwrap(), "[Take a pear|Back]");
    assert_eq!(
        play.take(&["Take a pear", "Back"]),
        "Visit 2, with map and pear and pear. / [Stall]"
    );
}

#[test]
fn the_sample_flow_keeps_and_takes_back_its_options() {
    let flow = include_str!("../../../../bevy_greenroom/tests/formats/v2/twine/stall.flow.ron");
    let text = "take = Take\nask = Ask\nhush = Hush\nleave = Leave\nbag = { $bag }\n";
    let mut play = Play::new(load(&[("a.flow.ron", flow), ("a.ftl", text)]).story, 1);
    assert_eq!(play.take(&["Take", "Take"]), "[Take|Ask|Hush|Leave]");
    assert_eq!(play.take(&["Hush"]), "[Take|Leave]");
    assert_eq!(play.take(&["Leave"]), "map, pear, pear");
}
