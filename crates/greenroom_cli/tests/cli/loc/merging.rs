//! A story that goes on changing while its sheet is out.

use super::{GERMAN, bakery, files, played, sheet_with};
use crate::desk::Desk;

fn correct(desk: &Desk) {
    desk.write("de.ftl", GERMAN.replace("Frisch am", "Ofenfrisch am"));
}

#[test]
fn an_untouched_row_leaves_a_later_correction_alone() {
    for format in ["csv", "xlsx", "xlf"] {
        let desk = bakery();
        desk.run(&format!("loc export . --locale de --out out.{format}"))
            .succeeds();
        correct(&desk);
        desk.run(&format!("loc import . out.{format}")).succeeds();
        assert!(played(&desk, "de").contains("Ofenfrisch am"), "{format}");
    }
}

#[test]
fn a_text_that_both_sides_changed_is_named_and_either_can_be_kept() {
    for (side, kept) in [("sheet", "Moin"), ("story", "Ofenfrisch")] {
        let desk = bakery();
        sheet_with(
            &desk,
            "de",
            &[
                ("hello", "translation", "[wave]Moin[/wave]!"),
                ("cold", "translation", "Kalt."),
            ],
        );
        correct(&desk);
        let before = files(&desk.path(""));
        desk.run("loc import . out.csv")
            .fails_saying("`hello` has become \"Ofenfrisch am")
            .fails_saying("Moin");
        assert_eq!(files(&desk.path("")), before);

        desk.run(&format!("loc import . out.csv --prefer {side}"))
            .succeeds();
        let shown = played(&desk, "de");
        assert!(shown.contains(kept) && shown.contains("Kalt."), "{shown}");
    }
}

#[test]
fn a_sheet_of_the_first_release_says_what_it_replaces() {
    let desk = bakery();
    desk.run("loc export . --locale de --out out.csv")
        .succeeds();
    let revision = super::rows(&desk, "out.csv")[0]["revision"][..13].to_owned();
    desk.write(
        "old.csv",
        format!("id,translation (de),revision\nhello,[wave]Moin[/wave]!,{revision}"),
    );
    let ran = desk.run("loc import . old.csv").succeeds();
    assert!(ran.err.contains("this replaces \"Frisch am"), "{}", ran.err);
    assert!(played(&desk, "de").contains("Moin"));
}

#[test]
fn a_region_that_a_tool_adds_does_not_split_a_language() {
    let desk = bakery();
    desk.write("back.csv", "id,translation (de-DE)\ncold,Kalt.");
    desk.run("loc import . back.csv").succeeds();
    assert!(desk.read("de.ftl").contains("Kalt."));

    desk.write("back.csv", "id,translation (de-CH)\ncold,Chalt.");
    desk.run("loc import . back.csv")
        .fails_saying("the story has `de`");

    // Our own sheet knows which it was for.
    sheet_with(&desk, "de-CH", &[("cold", "translation", "Chalt.")]);
    desk.run("loc import . out.csv").succeeds();
    assert!(desk.read("locales/de-CH/a.ftl").contains("Chalt."));
    sheet_with(&desk, "de", &[("cold", "translation", "Frostig.")]);
    desk.write("out.csv", desk.read("out.csv").replace("(de)", "(de-AT)"));
    desk.run("loc import . out.csv").succeeds();
    assert!(desk.read("de.ftl").contains("Frostig."));
}
