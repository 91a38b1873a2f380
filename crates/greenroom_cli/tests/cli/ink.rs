//! Every command, on an Ink story.

use std::{env, fs, path::Path};

use crate::desk::Desk;
use crate::loc::{rows, sheet_with};

const INK: &str = "\
EXTERNAL price()
VAR coins = 2
-> shop
== shop
// Warmly.
Mae: {Hello|Back again}, friend. <> // #line:hi
Buns are {price()}. // #line:price
* {coins > 0} [Buy] // #line:buy
  ~ coins--
  Mae: Thanks, {coins:come again|that's all}. // #line:thanks
  -> shop
* {coins > 5} [Rob] -> END // #line:rob
+ [Leave] -> END // #line:leave
== function price
~ return 3
";

fn shop() -> Desk {
    Desk::with(&[("a.ink", INK)])
}

#[test]
fn it_is_checked_played_drawn_and_imported() {
    let desk = shop();
    desk.run("check a.ink --deny-warnings").succeeds();
    let played = desk.run_typing("play a.ink", "1\n1\n").succeeds().out;
    assert!(
        played.contains("Mae: Back again, friend. Buns are 3."),
        "{played}"
    );
    let graph = desk.run("graph a.ink").succeeds().out;
    assert!(graph.contains("come again#124;that's all"), "{graph}");
    desk.run("import a.ink --out native").succeeds();
    assert_eq!(
        desk.run_typing("play native", "1\n1\n").succeeds().out,
        played
    );
}

#[test]
fn explore_finds_what_is_never_reached_and_a_trap() {
    let desk = shop();
    let out = desk.run("explore a.ink").succeeds().out;
    assert!(
        out.contains("Rob") && !out.contains("Thanks") && !out.contains("Buns"),
        "{out}"
    );
    desk.write(
        "a.ink",
        "* In\n- - (pit) Dark.\n+ + Wait -> pit\n+ + {pit < 0} Out -> END\n* Home -> END"
            .replace("pit < 0", "not pit"),
    );
    let ran = desk.run("explore a.ink --json");
    assert_eq!(
        (
            ran.status,
            ran.json()["soft_locks"].as_array().unwrap().len()
        ),
        (1, 1)
    );
}

#[test]
fn a_sheet_has_variants_and_tells_of_fragments() {
    let desk = shop();
    let thanks = "{ $variant0 ->\n[0] Bis bald\n*[1] Das war's\n}, danke.";
    sheet_with(
        &desk,
        "de",
        &[
            ("thanks", "translation", thanks),
            ("price", "translation", "{ $arg0 } pro Stück."),
        ],
    );
    let sheet = format!("{:?}", rows(&desk, "out.csv"));
    assert!(
        sheet.contains("Warmly.\\nPart of a longer line, such as: "),
        "{sheet}"
    );
    desk.run("loc import . out.csv").succeeds();
    let played = desk
        .run_typing("play . --locale de", "1\n1\n")
        .succeeds()
        .out;
    assert!(
        played.contains("friend. 3 pro Stück.") && played.contains("Bis bald, danke."),
        "{played}"
    );
}

#[test]
fn an_actor_gets_each_whole_line_that_can_come_out() {
    let desk = shop();
    let ran = desk.run("vo script a.ink --out booth").succeeds();
    let takes = Vec::from_iter(
        rows(&desk, "booth/Mae.csv")
            .iter()
            .map(|row| format!("{} {}", row["file"], row["line"])),
    );
    let expected = [
        "hi--1__price.ogg Back again, friend. Buns are ….",
        "hi--0__price.ogg Hello, friend. Buns are ….",
        "thanks--1.ogg Thanks, that's all.",
        "thanks--0.ogg Thanks, come again.",
    ];
    assert_eq!(takes.len(), expected.len());
    assert!(
        expected
            .iter()
            .all(|take| takes.iter().any(|it| it == take)),
        "{takes:?}"
    );
    assert!(
        ran.err.contains("change as the game runs") && ran.err.contains("hi--0__price"),
        "{}",
        ran.err
    );
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn the_intercept_round_trips_through_tag_and_a_sheet() {
    let corpus = env::var_os("GREENROOM_CORPUS").unwrap();
    let ink =
        fs::read(Path::new(&corpus).join("ink/games/the-intercept/TheIntercept.ink")).unwrap();
    let desk = Desk::with(&[("a.ink", ink)]);
    let play = |locale: &str| {
        Vec::from_iter((1..=4).map(|seed| {
            desk.run(&format!("play . --choose random --seed {seed} {locale}"))
                .succeeds()
                .out
        }))
    };
    let before = play("");
    desk.run("tag .").succeeds();
    desk.run("tag . --check").succeeds();
    assert_eq!(play(""), before);

    // A translator who only changes `the`, inside variants too.
    sheet_with(&desk, "de", &[]);
    let sheet = rows(&desk, "out.csv");
    let source = |row: &std::collections::BTreeMap<String, String>| {
        row["source (en)"].replace(" the ", " þe ")
    };
    let translations = Vec::from_iter(sheet.iter().map(source));
    let edits = sheet
        .iter()
        .zip(&translations)
        .map(|(row, text)| (&*row["id"], "translation", &**text));
    sheet_with(&desk, "de", &Vec::from_iter(edits));
    desk.run("loc import . out.csv").succeeds();
    let translated = play("--locale de");
    assert!(
        translated
            .iter()
            .all(|it| it.matches(" þe ").count() > 10 * it.matches(" the ").count())
    );
    assert_eq!(
        Vec::from_iter(translated.iter().map(|it| it.replace('þ', "th"))),
        before
    );
}
