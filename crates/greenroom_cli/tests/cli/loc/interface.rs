//! The words of the dialogue box.

use greenroom_story::INTERFACE_WORDS;

use super::{bakery, rows, sheet_with};
use crate::desk::{Desk, node};

fn words_in(desk: &Desk, options: &str) -> usize {
    desk.run(&format!("loc export . --out out.csv {options}"))
        .succeeds();
    let rows = rows(desk, "out.csv");
    rows.iter()
        .filter(|row| row["id"].starts_with("greenroom-"))
        .count()
}

#[test]
fn a_sheet_has_the_words_that_its_language_does_not_come_with() {
    let (desk, all) = (
        bakery(),
        INTERFACE_WORDS[0].1.matches("\ngreenroom-").count(),
    );
    assert_eq!(words_in(&desk, "--locale fr"), all);
    assert_eq!(words_in(&desk, "--locale fr --no-interface"), 0);
    assert_eq!(words_in(&desk, "--locale de-AT"), 0);
}

#[test]
fn the_words_come_back_into_the_story_and_status_counts_them() {
    let desk = bakery();
    let missing = || {
        desk.run("loc status . --locale fr --json").json()[0]["interface_missing"]
            .as_u64()
            .unwrap()
    };
    let before = missing();
    let edits = [
        ("greenroom-backlog", "translation", "Historique"),
        ("greenroom-talk-to", "translation", "Parler à { $name }"),
        ("greenroom-language-fr", "translation", "Français"),
    ];
    sheet_with(&desk, "fr", &edits);
    assert_eq!(desk.run("loc import . out.csv").succeeds().err, "");
    assert!(
        desk.read("locales/fr/a.ftl")
            .contains("greenroom-backlog = Historique")
    );
    assert_eq!(missing(), before - 3);
    desk.run("loc status . --locale fr --check=orphaned,stale,placeholders")
        .succeeds();
    desk.run("loc status . --locale fr --check=interface")
        .fails_saying("1 problem");
    desk.run("loc status . --locale de --check=interface")
        .succeeds();
}

#[test]
fn a_story_written_in_french_can_have_its_interface_and_nothing_else_translated_into_french() {
    let manifest = r#"(version: 1, sources: ["a.yarn"], base_locale: "fr")"#;
    let desk = Desk::with(&[
        ("a.story.ron", manifest),
        ("a.yarn", &node("Salut. #line:a")),
    ]);
    sheet_with(
        &desk,
        "fr",
        &[("greenroom-backlog", "translation", "Historique")],
    );
    assert!(!desk.read("out.csv").contains("Salut"));
    desk.run("loc import . out.csv").succeeds();
    assert!(desk.read("locales/fr/a.ftl").contains("Historique"));
    desk.write("back.csv", "id,translation (fr)\na,Bonjour.\n");
    desk.run("loc import . back.csv")
        .fails_saying("is written in");
}
