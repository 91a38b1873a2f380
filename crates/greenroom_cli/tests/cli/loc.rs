//! `greenroom loc`.

mod interface;
mod merging;
mod returned;
mod round_trip;
mod status;

use std::collections::BTreeMap;
use std::path::Path;

use crate::desk::{Desk, node};

const SCRIPT: &str = "\
<<declare $buns = 1>>
// She has been up since four.
Baker: Fresh this [wave]morning[/wave]! #line:hello #mood:proud // A boast.
Baker: You have {$buns} buns. #line:count
-> =SUM(A1) please #line:0123 #max:12
    Baker: -5 degrees out. #line:cold";

const STORY: &str = r#"(
    version: 1,
    sources: ["a.yarn"], // locales: {
    locales: {"en": ["en.ftl"], "de": ["de.ftl"]},
)"#;

const ENGLISH: &str = "# On the button.\nui-skip = Skip\n";

const GERMAN: &str = "\
### Reviewed in March.

# Keep it short.
hello   = Frisch am [wave]Morgen[/wave]!
count = Du hast {$buns ->
  [one] ein Brötchen
 *[other] {$buns} Brötchen
}.
    .spoken = Du hast Brötchen.

## Interface

ui-skip = Weiter
# The end.
";

fn bakery() -> Desk {
    let script = node(SCRIPT);
    Desk::with(&[
        ("a.yarn", &*script),
        ("a.story.ron", STORY),
        ("en.ftl", ENGLISH),
        ("de.ftl", GERMAN),
    ])
}

/// A CSV's rows, each by the titles of its columns.
pub fn rows(desk: &Desk, name: &str) -> Vec<BTreeMap<String, String>> {
    let mut reader = csv::Reader::from_path(desk.path(name)).unwrap();
    reader.deserialize().map(Result::unwrap).collect()
}

/// Exports `out.csv`, and changes its cells: each edit is an id, a column and a text.
pub fn sheet_with(desk: &Desk, locale: &str, edits: &[(&str, &str, &str)]) {
    desk.run(&format!("loc export . --locale {locale} --out out.csv"))
        .succeeds();
    let mut rows = rows(desk, "out.csv");
    for (id, column, text) in edits {
        let row = rows.iter_mut().find(|row| row["id"] == *id).unwrap();
        *row.iter_mut()
            .find(|(title, _)| title.starts_with(column))
            .unwrap()
            .1 = (*text).to_owned();
    }
    // The columns come out in another order than they went in.
    let mut writer = csv::Writer::from_path(desk.path("out.csv")).unwrap();
    writer.write_record(rows[0].keys()).unwrap();
    rows.iter()
        .for_each(|row| writer.write_record(row.values()).unwrap());
}

fn played(desk: &Desk, locale: &str) -> String {
    desk.run(&format!("play . --locale {locale} --choose 1"))
        .succeeds()
        .out
}

/// Every file below a folder, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            );
        } else {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}

#[test]
fn a_row_has_its_speaker_context_notes_and_budget() {
    let desk = bakery();
    desk.run("loc export . --locale de --out out.csv")
        .succeeds();
    let rows = rows(&desk, "out.csv");
    let ids = Vec::from_iter(rows.iter().map(|row| &*row["id"]));
    assert_eq!(
        ids,
        ["hello", "count", "0123", "cold", "speaker-Baker", "ui-skip"]
    );
    assert_eq!(rows[0]["speaker"], "Baker");
    assert_eq!(
        rows[0]["notes"],
        "Mood: proud\nShe has been up since four.\nA boast."
    );
    assert_eq!(
        (&*rows[0]["max length"], &*rows[2]["max length"]),
        ("29", "12")
    );
    assert_eq!(rows[1]["source (en)"], "You have { $buns } buns.");
    assert_eq!(
        rows[1]["context"],
        "A line in Start.\nAfter: Baker: Fresh this morning!"
    );
    assert_eq!(rows[5]["notes"], "On the button.");
}

#[test]
fn no_cell_of_a_csv_starts_a_formula() {
    let desk = bakery();
    desk.run("loc export . --locale de --out out.csv")
        .succeeds();
    let rows = rows(&desk, "out.csv");
    assert_eq!(rows[2]["source (en)"], "'=SUM(A1) please");
    assert!(
        rows.iter()
            .flat_map(BTreeMap::values)
            .all(|cell| !cell.starts_with(['=', '+', '-', '@']))
    );
}

#[test]
fn an_import_changes_only_the_texts_that_changed() {
    let desk = bakery();
    let as_saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    desk.write("de.ftl", as_saved(GERMAN));
    sheet_with(
        &desk,
        "de",
        &[
            ("hello", "translation", "[wave]Moin[/wave]!"),
            ("cold", "translation", "Kalt."),
            ("ui-skip", "translation", ""),
        ],
    );
    let ran = desk.run("loc import . out.csv").succeeds();
    assert!(
        ran.out
            .starts_with("de: 1 new, 1 changed, 1 unchanged, 0 stale"),
        "{}",
        ran.out
    );
    let wanted =
        GERMAN.replace("Frisch am [wave]Morgen[/wave]!", "[wave]Moin[/wave]!") + "\ncold = Kalt.\n";
    assert_eq!(desk.read("de.ftl"), as_saved(&wanted));
}

#[test]
fn a_translator_can_add_plural_forms_and_name_a_speaker_in_a_new_language() {
    let desk = bakery();
    let forms = "{ $buns ->\n[one] Jedna bułka\n*[other] Bułki: { $buns }\n}";
    sheet_with(
        &desk,
        "pl",
        &[
            ("count", "translation", forms),
            ("speaker-Baker", "translation", "Piekarka"),
        ],
    );
    desk.run("loc import . out.csv").succeeds();
    assert!(played(&desk, "pl").contains("Piekarka: Jedna bułka\n"));
    assert!(
        desk.read("a.story.ron")
            .contains("// locales: {\n    locales: {\n        \"pl\": [\"locales/pl/a.ftl\"],")
    );
}

#[test]
fn a_lone_script_gets_a_story_file_that_lists_its_translation() {
    let desk = Desk::with(&[
        ("story/a.yarn", node("Hi. #line:hi")),
        ("fr.csv", "id,translation\nhi,Salut.".into()),
    ]);
    let ran = desk
        .run("loc import story/a.yarn fr.csv --locale fr")
        .succeeds();
    assert!(ran.out.contains("a.story.ron` from now on"));
    assert!(
        desk.run("play story --locale fr")
            .succeeds()
            .out
            .contains("Salut.")
    );
    desk.run("loc import story/a.yarn fr.csv --locale fr")
        .fails_saying("name that as the story");
}

#[test]
fn an_imported_text_replaces_one_from_a_yarn_strings_file() {
    let desk = bakery();
    desk.write("a.story.ron", STORY.replace("de.ftl", "de.csv"));
    desk.write(
        "de.csv",
        "id,text\nline:hello,Baker: Hallo\nline:count,Baker: {0} Stück",
    );
    sheet_with(&desk, "de", &[("hello", "translation", "Moin")]);
    desk.run("loc import . out.csv").succeeds();
    assert_eq!(desk.read("locales/de/a.ftl"), "hello = Moin\n");
    assert!(played(&desk, "de").starts_with("Baker: Moin\nBaker: 1 Stück\n"));
}

#[test]
fn a_dry_run_and_a_file_that_cannot_be_written_change_nothing() {
    let desk = bakery();
    sheet_with(&desk, "de", &[("cold", "translation", "Kalt.")]);
    desk.write("locales", "a file where the lock's folder should be");
    let before = files(&desk.path(""));
    assert!(
        desk.run("loc import . out.csv --dry-run")
            .succeeds()
            .out
            .contains("would write de.ftl")
    );
    desk.run("loc import . out.csv")
        .fails_saying("cannot be made");
    assert_eq!(files(&desk.path("")), before);
}
