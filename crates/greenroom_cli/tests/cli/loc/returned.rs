//! Files as translators return them.

use super::{GERMAN, bakery, files, played, sheet_with};
use crate::desk::Desk;

const COLD: &str = "Kalt; sehr, \"kalt\".";

#[track_caller]
fn assert_imports(bytes: impl AsRef<[u8]>) {
    let desk = bakery();
    desk.write("back", bytes);
    desk.run("loc import . back --locale de").succeeds();
    assert!(played(&desk, "de").contains(&format!("Baker: {COLD}\n")));
}

#[track_caller]
fn assert_refused(desk: &Desk, file: &str, words: &str) {
    let before = files(&desk.path(""));
    desk.run(&format!("loc import . {file} --locale de"))
        .fails_saying(words);
    assert_eq!(files(&desk.path("")), before);
}

#[test]
fn separators_encodings_titles_and_extra_columns_make_no_difference() {
    for separator in [",", ";", "\t"] {
        let text = "sep=|\r\nBakery, batch 2||\r\n\r\nNo.| Translation (DE) |ID|Query\r\n|||\r\n\
                    1|\"Kalt; sehr, \"\"kalt\"\". \"| cold |why?\r\n\r\n2||hello\r\n";
        let text = text.replace('|', separator);
        let marked = format!("\u{FEFF}{text}");
        assert_imports(
            marked
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect::<Vec<_>>(),
        );
        assert_imports(marked);
        assert_imports(text);
    }
    assert_imports(format!("key|en|fr|de\nline:cold|Cold|Froid|{COLD}"));
}

#[test]
fn a_space_after_the_separator_does_not_keep_the_apostrophe_in() {
    let desk = bakery();
    desk.write("back.csv", "id, translation\ncold, '-5 Grad.");
    desk.run("loc import . back.csv --locale de").succeeds();
    assert!(played(&desk, "de").contains("Baker: -5 Grad."));
}

#[test]
fn every_sheet_of_a_workbook_is_read_and_a_cell_that_is_no_longer_text_is_refused() {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    workbook.add_worksheet().write(0, 0, "Read me").unwrap();
    let rows = [
        ["Batch 2", ""],
        ["translation", "id"],
        [COLD, "cold"],
        ["", "hello"],
    ];
    workbook
        .add_worksheet()
        .write_row_matrix(3, 2, rows)
        .unwrap();
    assert_imports(workbook.save_to_buffer().unwrap());

    let date = rust_xlsxwriter::Format::new().set_num_format("d-mmm");
    workbook
        .worksheet_from_index(1)
        .unwrap()
        .write_with_format(6, 2, 45_000, &date)
        .unwrap();
    let desk = bakery();
    workbook.save(desk.path("back.xlsx")).unwrap();
    assert_refused(
        &desk,
        "back.xlsx",
        "sheet `Sheet2`, row 7: the spreadsheet has turned the translation into a date",
    );
}

#[test]
fn xliff_is_read_as_tools_rewrite_it() {
    assert_imports(
        r#"<xliff version="1.2"><file target-language="de-DE"><body><group><trans-unit id="7" resname="cold">
        <source>x</source><alt-trans><target>Nein</target></alt-trans>
        <target><mrk mtype="seg">Kalt; sehr,</mrk> <![CDATA["kalt".]]></target>
        </trans-unit></group></body></file></xliff>"#,
    );
    assert_imports(
        r#"<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" trgLang="de"><file><unit id="cold">
        <originalData><data id="d">sehr</data></originalData>
        <segment><source>a</source><target>Kalt; <ph id="1" dataRef="d"/>,</target></segment>
        <ignorable><source> </source></ignorable>
        <segment><source>b</source><target>&quot;kalt&quot;.</target></segment></unit></file></xliff>"#,
    );
}

#[test]
fn one_ambiguous_row_stops_the_whole_import() {
    for (rest, words) in [
        (
            "\ncold,Warm.",
            "row 4: `cold` has another translation in row 2",
        ),
        ("nobody,Hallo", "no text has the id `nobody`"),
        (",Hallo", "this translation has no id"),
        ("hello,Ja, gern", "do not line up with the header"),
        (
            "hello,\"Hallo\ncount,Zwei",
            "row 3: a quote is never closed",
        ),
        ("hello,\"Hallo\ncount,\"Zwei\"", "has other cells inside it"),
        ("hello, \"Hallo\"", "a space before its quote"),
        ("hello,#NAME?", "a formula's error"),
        ("hello,????!", "were lost when the file was saved"),
        (
            "count,Du hast { $buns",
            "the braces in `count` cannot be read",
        ),
        (
            "count,Du hast { $brötchen }",
            "the braces in `count` cannot be read",
        ),
        ("count,Du hast { $bums }", "did you mean `$buns`?"),
        (&format!("count,{}", "{".repeat(9_000)), "limit of 200"),
    ] {
        let desk = bakery();
        desk.write("back.csv", format!("id,translation\ncold,Kalt.\n{rest}"));
        assert_refused(&desk, "back.csv", words);
    }
}

#[test]
fn a_file_that_is_ambiguous_as_a_whole_is_refused() {
    for (bytes, words) in [
        (
            &b"id,translation,target\ncold,a,b"[..],
            "could mean the same",
        ),
        (
            b"id,translation (fr)\ncold,Froid",
            "this file is in `fr`, not `de`",
        ),
        (b"cold,Kalt", "no header row"),
        (b"id,translation\ncold,K\xE4lte", "save it as UTF-8"),
        (b"PK\x03\x04 and no more", "this workbook cannot be read"),
        (b"<xliff><file>", "not valid XML"),
        ("<a>".repeat(100_000).as_bytes(), "limit of 200"),
    ] {
        let desk = bakery();
        desk.write("back", bytes);
        assert_refused(&desk, "back", words);
    }
}

#[test]
fn a_rows_revision_recovers_a_mangled_id_and_exposes_a_half_sorted_sheet() {
    let desk = bakery();
    sheet_with(
        &desk,
        "de",
        &[("0123", "translation", "Bitte"), ("0123", "id", "123")],
    );
    desk.run("loc import . out.csv").succeeds();
    assert!(played(&desk, "de").contains("1) Bitte"));

    sheet_with(&desk, "de", &[("hello", "id", "cold")]);
    assert_refused(&desk, "out.csv", "the rest of the row belongs to `hello`");
}

#[test]
fn a_line_that_was_cut_while_the_sheet_was_out_is_only_a_warning() {
    let desk = bakery();
    sheet_with(
        &desk,
        "de",
        &[
            ("cold", "translation", "Kalt."),
            ("0123", "translation", "Bitte"),
        ],
    );
    desk.write(
        "a.yarn",
        desk.read("a.yarn")
            .replace("    Baker: -5 degrees out. #line:cold", ""),
    );
    assert!(
        desk.run("loc import . out.csv")
            .succeeds()
            .err
            .contains("`cold` is no longer in the story")
    );
    assert!(played(&desk, "de").contains("1) Bitte"));
}

#[test]
fn a_mangled_sheet_is_imported_or_refused_and_the_story_still_loads() {
    for name in ["de.csv", "de.xlf"] {
        let desk = bakery();
        desk.run(&format!("loc export . --locale de --out {name}"))
            .succeeds();
        let sheet = desk
            .read(name)
            .replace("Weiter", "Nächste")
            .replace("ein Brötchen", "eins");
        let mut changed = 0;
        for seed in 0..60 {
            let desk = bakery();
            desk.write(name, greenroom_fuzz::mangled(&sheet, seed));
            let ran = desk.run(&format!("loc import . {name}"));
            assert!(
                ran.status == 0 || ran.status == 1 && ran.err.contains(name),
                "{seed}: {ran:?}"
            );
            if desk.read("de.ftl") != GERMAN {
                changed += 1;
                desk.run("check .").succeeds();
            }
        }
        assert!(changed > 10, "{changed} of {name}");
    }
}

#[test]
fn what_a_spreadsheet_made_of_a_cell_is_refused_and_what_a_translator_meant_is_not() {
    for (source, translation, is_refused) in [
        ("1/2", "01/02/26", true),
        ("1/2", "02-Jan", true),
        ("Half", "2026-02-01", true),
        ("3.50", "3.5", true),
        ("007", "7", true),
        ("12:30", "12:30:00", true),
        ("123456789012", "1.23457E+11", true),
        ("Hello", "#NOM?", true),
        ("Hello", "#ИМЯ?", true),
        ("Hello", "#¿NOMBRE?", true),
        ("Hello", "#NV", true),
        ("Hello", "Fehler:502", true),
        ("3.50", "3,50", false),
        ("1/2", "2/1", false),
        ("Noon", "12:00", false),
        ("A million", "1.000.000", false),
        ("Number one!", "#1!", false),
        ("1/2", "{\"\"0,5\"\"}", false),
    ] {
        let desk = Desk::with_node(&format!("Ann: {source} #line:it"));
        desk.write("back.csv", format!("id,translation\nit,\"{translation}\""));
        let ran = desk.run("loc import a.yarn back.csv --locale de");
        assert_eq!(
            ran.status == 1 && ran.err.contains("spreadsheet"),
            is_refused,
            "{translation}: {ran:?}"
        );
        assert_eq!(ran.status == 0, !is_refused, "{translation}: {ran:?}");
    }
}

fn xliff(unit: &str) -> String {
    format!("<xliff><file target-language='de'>{unit}</file></xliff>")
}

#[test]
fn a_half_translated_unit_is_refused() {
    let done = "<segment state='translated'><source>a</source><target>Kalt.</target></segment>";
    for unit in [
        "<trans-unit id='cold'><source>a b</source><target><mrk mtype='seg'>Kalt.</mrk> <mrk mtype='seg'/></target></trans-unit>".into(),
        format!("<unit id='cold'>{done}<segment state='initial'><source>b</source><target>b</target></segment></unit>"),
        format!("<unit id='cold'>{done}<segment><source>b</source><target/></segment></unit>"),
    ] {
        let desk = bakery();
        desk.write("back", xliff(&unit));
        assert_refused(&desk, "back", "only some of its segments");
    }
}

#[test]
fn a_unit_that_still_needs_translation_is_no_translation() {
    for (unit, is_warned_of) in [
        (
            "<trans-unit id='cold'><source>a</source><target state='needs-translation'>Warm.</target></trans-unit>",
            true,
        ),
        (
            "<unit id='cold'><segment><source>a</source><target>a</target></segment></unit>",
            false,
        ),
    ] {
        let desk = bakery();
        let before = desk.read("de.ftl");
        desk.write("back", xliff(unit));
        let ran = desk.run("loc import . back").succeeds();
        assert_eq!(
            (desk.read("de.ftl"), ran.err.contains("still needing")),
            (before, is_warned_of)
        );
    }
}

#[test]
fn xliff_2_may_name_a_unit_reorder_its_segments_and_pair_its_tags() {
    let desk = bakery();
    desk.write("back", xliff(
        "<unit id='u1' name='hello'><originalData><data id='a'>[wave]</data><data id='b'>[/wave]</data></originalData>
        <segment><source>a</source><target order='3'><pc dataRefStart='a' dataRefEnd='b'>Moin</pc>!</target></segment>
        <ignorable><source> </source></ignorable>
        <segment><source>b</source><target order='1'>Frisch.</target></segment></unit>"));
    desk.run("loc import . back").succeeds();
    assert!(desk.read("de.ftl").contains("= Frisch. [wave]Moin[/wave]!"));
}
