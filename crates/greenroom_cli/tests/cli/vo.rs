//! `greenroom vo`.

use crate::desk::{Desk, node};
use crate::loc::rows;

const SCRIPT: &str = "\
<<declare $name = \"Ada\">>
Baker: Fresh this [wave]morning[/wave]! #line:hello // Proudly.
-> Any left? #line:ask
    Smith: -One, for {$name}. #line:one
    Baker: Fresh this [wave]morning[/wave]! #shadow:hello
-> Bye. #line:bye
    Baker: ... #line:dots #novoice
    Baker: Come again. #line:again
A bell rings. #line:bell";

fn studio() -> Desk {
    Desk::with(&[
        ("a.yarn", &*node(SCRIPT)),
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn"], locales: {"en": ["en.ftl"], "de": ["de.ftl"]})"#,
        ),
        ("en.ftl", "one =\n    .spoken = -One, for you.\n"),
        (
            "de.ftl",
            "-town = Mühlbach\nhello = Frisch aus { -town }!\none = Eins für { $name }.",
        ),
        ("voice/en/hello.ogg", "take 1"),
        ("voice/en/hello.tsv", "mouth cues"),
        ("voice/en/one.wav", "take 1"),
    ])
}

fn problems(desk: &Desk) -> Vec<String> {
    let status = desk.run("vo status . --json --locale en").succeeds().json();
    let all = status[0]["problems"].as_array().unwrap().iter();
    all.map(|one| format!("{} {}", one["kind"], one["id"]).replace('"', ""))
        .collect()
}

fn edit(desk: &Desk, from: &str, to: &str) {
    desk.write("a.yarn", desk.read("a.yarn").replace(from, to));
}

#[test]
fn each_actor_gets_their_lines_with_cue_direction_file_and_word_count() {
    let desk = studio();
    let ran = desk.run("vo script . --out booth").succeeds();
    assert_eq!(ran.out.lines().count(), 3);
    let cells = |name, columns: [&str; 4]| {
        Vec::from_iter(
            rows(&desk, name)
                .iter()
                .map(|row| columns.map(|title| &*row[title]).join("|")),
        )
    };
    assert_eq!(
        cells("booth/Baker.csv", ["file", "line", "direction", "words"]),
        [
            "hello.ogg|Fresh this morning!|Proudly.|3",
            "again.ogg|Come again.||2"
        ]
    );
    assert_eq!(
        cells("booth/Smith.csv", ["cue", "line", "subtitle", "status"]),
        ["(chosen) Any left?|'-One, for you.|'-One, for { $name }.|recorded"]
    );
    assert_eq!(rows(&desk, "booth/Narrator.csv")[0]["id"], "bell");
}

#[test]
fn a_script_in_another_language_says_what_it_cannot_hold() {
    let desk = studio();
    let ran = desk
        .run("vo script . --out booth --locale de --format txt")
        .succeeds();
    assert!(
        desk.read("booth/Baker.txt").contains(
            "hello.ogg (new, words: 3)\n  Direction: Proudly.\n      Frisch aus Mühlbach!"
        )
    );
    assert!(
        ran.err.contains("left out: `again`, `bell`") && ran.err.contains("a clip cannot: `one`"),
        "{}",
        ran.err
    );
}

#[test]
fn a_line_is_a_pickup_when_its_spoken_words_or_its_speaker_change() {
    let desk = studio();
    assert_eq!(
        problems(&desk),
        [
            "missing again",
            "missing bell",
            "unlocked hello",
            "unlocked one"
        ]
    );
    desk.run("vo lock .").succeeds();
    edit(&desk, "[wave]morning[/wave]", "morning");
    edit(&desk, "for {$name}", "just for {$name}");
    assert_eq!(problems(&desk), ["missing again", "missing bell"]);
    desk.run("vo status . --check=pickup,orphaned").succeeds();

    edit(&desk, "Fresh", "Hot");
    edit(&desk, "Smith:", "Miller:");
    desk.write("voice/en/cut.ogg", "");
    assert_eq!(
        problems(&desk),
        [
            "pickup hello",
            "pickup one",
            "missing again",
            "missing bell",
            "orphaned cut.ogg"
        ]
    );
    desk.run("vo status . --check=pickup,orphaned")
        .fails_saying("3 problems");
}

#[test]
fn locking_clears_a_pickup_only_if_it_was_recorded_again_or_is_accepted() {
    let desk = studio();
    desk.run("vo lock .").succeeds();
    edit(&desk, "Fresh", "Hot");
    desk.write("en.ftl", "one =\n    .spoken = Just one.");
    desk.write("voice/en/one.wav", "take 2");
    assert!(
        desk.run("vo lock .")
            .succeeds()
            .out
            .contains("hello is still a pickup")
    );
    desk.run("vo script . --out booth --todo --actor Baker")
        .succeeds();
    assert_eq!(
        Vec::from_iter(
            rows(&desk, "booth/Baker.csv")
                .iter()
                .map(|row| &*row["status"])
        ),
        ["pickup", "new"]
    );
    assert_eq!(
        problems(&desk),
        ["pickup hello", "missing again", "missing bell"]
    );
    desk.run("vo lock . --accept hello").succeeds();
    assert_eq!(problems(&desk), ["missing again", "missing bell"]);
}

#[test]
fn coverage_is_by_language_and_actor() {
    let desk = studio();
    desk.write("voice/de/hello.ogg", "");
    desk.write("voice/masters/hello.wav", "");
    let out = desk.run("vo status .").succeeds().out;
    assert!(
        out.starts_with("de: 1 of 4 recorded (25%)") && !out.contains("masters"),
        "{out}"
    );
    assert!(out.contains("en: 2 of 4 recorded (50%), 5 words to go\n  Baker: 1 of 2 recorded (50%), 2 words to go\n"), "{out}");
}

#[test]
fn no_speakers_name_escapes_the_folder_or_overwrites_anothers_script() {
    let desk = Desk::with_node(
        "../up: One. #line:a\nAnn: Two. #line:b\nANN: Three. #line:c\nCon: Four. #line:d",
    );
    desk.run("vo script a.yarn --out booth --format xlsx")
        .succeeds();
    let names = std::fs::read_dir(desk.path("booth"))
        .unwrap()
        .map(|file| file.unwrap().file_name().to_ascii_lowercase());
    let names = std::collections::BTreeSet::from_iter(names);
    assert!(
        names.len() == 4 && !names.contains(std::ffi::OsStr::new("con.xlsx")),
        "{names:?}"
    );
}

#[test]
fn a_clip_may_be_named_by_its_lines_own_id_and_be_an_mp3() {
    let desk =
        Desk::with_node("A: One. #line:Start_0100_A\nA: Two. #line:two\nA: Three. #line:three");
    for name in ["Start_0100_A.ogg", "two.mp3", "three.flac"] {
        desk.write(&format!("voice/en/{name}"), "a take");
    }
    let ran = desk.run("vo status .").succeeds();
    assert!(ran.out.contains("2 of 3 recorded"), "{}", ran.out);
    assert!(
        ran.out
            .contains("three.flac: a clip's name ends in one of: ogg, wav, mp3"),
        "{}",
        ran.out
    );
}

#[test]
fn computed_speakers_each_have_a_script_and_a_name_in_sheets() {
    let desk = Desk::with_node(
        "<<declare $miller = \"Oda\">>\n<<declare $guest = \"Bram\">>\n<<set $guest = \"Jo\">>\n\
         {$miller}: Mind. #line:a\n{$guest}: I do. #line:b",
    );
    desk.run("vo script . --out booth").succeeds();
    assert!(desk.read("booth/Oda.csv").contains("Mind."));
    assert!(desk.read("booth/guest.csv").contains("Oda: Mind."));
    desk.run("loc export . --locale de --out de.csv").succeeds();
    let rows = crate::loc::rows(&desk, "de.csv");
    assert_eq!(
        [&rows[0]["speaker"], &rows[1]["speaker"], &rows[2]["id"]],
        ["Oda", "{guest}", "speaker-Oda"]
    );

    // As release 0.1 locked it.
    desk.write("voice/en/a.ogg", "a take");
    desk.run("vo lock .").succeeds();
    desk.write(
        "voice/en.lock.json",
        desk.read("voice/en.lock.json").replace("Oda", "Various"),
    );
    desk.run("vo status . --actor Various --check=pickup,unlocked")
        .succeeds();
}
