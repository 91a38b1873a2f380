use super::{GERMAN, bakery, rows, sheet_with};
use crate::desk::Desk;

fn problems(desk: &Desk, kind: &str) -> Vec<String> {
    let status = desk.run("loc status . --json").succeeds().json();
    let all = status[0]["problems"].as_array().unwrap().iter();
    let of_kind = all.filter(|problem| problem["kind"] == kind);
    of_kind
        .map(|problem| problem["id"].as_str().unwrap().to_owned())
        .collect()
}

fn reword(desk: &Desk) {
    desk.write(
        "a.yarn",
        desk.read("a.yarn").replace("Fresh", "Still fresh"),
    );
}

#[test]
fn status_lists_each_kind_of_problem_and_can_fail_on_it() {
    let desk = bakery();
    assert_eq!(problems(&desk, "missing"), ["0123", "cold"]);
    desk.run("loc status . --check=stale,orphaned,placeholders,markup,long")
        .succeeds();
    desk.run("loc status . --check").fails_saying("2 problems");

    let broken = "hello = Frisch { -brand }\n-brand = Mühle\ncount = Viele\nu--0123 = Ein viel zu langer Satz\ngone = Weg";
    desk.write("de.ftl", broken);
    for (kind, id) in [
        ("markup", "hello"),
        ("placeholders", "count"),
        ("long", "0123"),
        ("orphaned", "gone"),
    ] {
        assert_eq!(problems(&desk, kind), [id]);
    }
    assert!(
        desk.run("loc status .")
            .out
            .contains("count: lacks `$buns`")
    );
}

#[test]
fn a_translation_is_stale_from_when_its_source_changes_until_it_is_redone_or_approved() {
    for edit in [
        ("hello", "translation", "[wave]Noch[/wave] frisch"),
        ("hello", "status", "OK"),
    ] {
        let desk = bakery();
        desk.run("loc lock . --locale de").succeeds();
        reword(&desk);
        desk.run("loc lock . --locale de").succeeds();
        sheet_with(&desk, "de", &[]);
        desk.run("loc import . out.csv").succeeds();
        assert_eq!(problems(&desk, "stale"), ["hello"]);

        sheet_with(&desk, "de", &[edit]);
        desk.run("loc import . out.csv").succeeds();
        assert!(problems(&desk, "stale").is_empty());
    }
}

#[test]
fn a_sheet_that_was_out_while_its_source_changed_comes_in_stale() {
    for format in ["csv", "xlsx", "xlf"] {
        let desk = bakery();
        desk.run(&format!("loc export . --locale de --out out.{format}"))
            .succeeds();
        reword(&desk);
        desk.run(&format!("loc import . out.{format}")).succeeds();
        assert_eq!(problems(&desk, "stale"), ["hello"]);

        desk.run("loc export . --locale de --out todo.csv --todo")
            .succeeds();
        let due = Vec::from_iter(rows(&desk, "todo.csv").iter().map(|row| row["id"].clone()));
        assert_eq!(due, ["hello", "0123", "cold", "speaker-Baker"]);
        desk.run("loc lock . --locale de --accept hello").succeeds();
        assert!(problems(&desk, "stale").is_empty());
        assert_eq!(desk.read("de.ftl"), GERMAN);
    }
}

#[test]
fn a_reading_over_characters_is_no_difference_of_markup() {
    let desk = bakery();
    desk.write("de.ftl", "cold = [ruby text=\"さむ\"]寒[/ruby]い");
    assert!(problems(&desk, "markup").is_empty());
}

#[test]
fn a_damaged_lock_file_is_never_overwritten() {
    let desk = bakery();
    desk.write("locales/de.lock.json", "<<<<<<< HEAD");
    desk.run("loc lock . --locale de")
        .fails_saying("finish any merge");
    assert_eq!(desk.read("locales/de.lock.json"), "<<<<<<< HEAD");
}

#[test]
fn rows_that_yarn_marked_are_stale_and_rows_that_it_copied_are_missing() {
    let script =
        crate::desk::node("A: One. #line:a\nA: Two. #line:b\nA: Three. #line:c\nA: Four. #line:d");
    let desk = Desk::with(&[
        ("a.yarn", &*script),
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.csv"]})"#,
        ),
        (
            "de.csv",
            "id,text\na,A: Eins.\nb,(NEEDS UPDATE) A: Zwo.\nc,(NEEDS UPDATE) A: Drei.\nd,A: Four.\n",
        ),
    ]);
    desk.run("loc lock . --locale de").succeeds();
    assert_eq!(problems(&desk, "stale"), ["b", "c"]);
    assert_eq!(problems(&desk, "missing"), ["d"]);
    sheet_with(
        &desk,
        "de",
        &[("b", "translation", "Zwei."), ("c", "status", "ok")],
    );
    desk.run("loc import . out.csv").succeeds();
    assert!(problems(&desk, "stale").is_empty());
}
