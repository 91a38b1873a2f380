//! Yarn Spinner's strings files, as translators return them.

use greenroom_import::{Loaded, load_files};
use greenroom_story::Diagnostics;

use crate::reading::{Reader, loaded, node, only_error};

const PROJECT: &str = r#"{"projectFileVersion": 3, "baseLanguage": "en", "localisation": {"en": {"assets": "voice"}, "de": {"strings": "./de.csv"}}}"#;
const HEADER: &str = "language,id,text,file,node,lineNumber,lock,comment\n";

fn with_table(body: &str, table: impl Into<Vec<u8>>) -> Result<Loaded, Diagnostics> {
    load_files(
        "a.yarnproject",
        &[
            ("a.yarnproject", PROJECT.into()),
            ("a.yarn", node(body).into()),
            ("de.csv", table.into()),
        ],
    )
}

fn in_german(loaded: Loaded) -> Vec<String> {
    Reader::new(loaded.story)
        .speaking("de-AT")
        .play("Start", &[1])
}

#[test]
fn a_translation_carries_its_speakers_name_values_and_markup() {
    let body = "Baker: {1} of {2} #line:a\n{\"Ann\"}: Give me {3} #line:b\nHot! #line:c\n-> Yes #line:d\n    Baker: Untranslated #line:e\n    Hot! #shadow:c";
    let rows = "de,line:a,\"Bäcker: von {1}, [b]{0}[/b]\",,,,,\n\
                de,line:b,\"{0}: [plural value={1} one=\"\"Eins\"\" other=\"\"% Stück\"\"/]\",,,,,\n\
                de,line:c,Achtung: {heiß} \\ \\[!\\],,,,,\nde,line:d,Ja,,,,,\nde,line:e,,,,,,\n";
    let loaded = loaded(with_table(body, format!("{HEADER}{rows}")));
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    let hot = r"Achtung: {heiß} \ [!]";
    assert_eq!(
        in_german(loaded),
        [
            "Bäcker| von 2, 1",
            "Ann| 3 Stück",
            hot,
            "-> Ja",
            "Bäcker| Untranslated",
            hot
        ]
    );
}

#[test]
fn the_game_knows_a_speaker_by_the_original_name_in_every_language() {
    let story = loaded(with_table(
        "Baker: Hi #line:a",
        "id,text\nline:a,Bäcker: Hallo",
    ))
    .story;
    assert_eq!(
        Reader::new(story)
            .speaking("de")
            .first_line()
            .speaker()
            .unwrap(),
        "Baker"
    );
}

#[test]
fn a_table_reads_the_same_however_a_spreadsheet_saved_it() {
    let utf16 = "\u{feff}id\ttext\r\nline:a\tJa, gern\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let tables: [Vec<u8>; 5] = [
        "\u{feff}language,id,text\r\nde,line:a,\"Ja, gern\"\r\n".into(),
        "sep=;\nText ; Notes; ID\nJa, gern;\"two\nlines\";line:a".into(),
        "German strings,,\n,,\n\nid,text,\n,,\n a ,\"Ja, gern \",\n\n".into(),
        "id,text\nline:a,\"Ja, gern\"\nline:a,\"Ja, gern\"".into(),
        utf16,
    ];
    for table in tables {
        let loaded = loaded(with_table("Yes #line:a", table));
        assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
        assert_eq!(in_german(loaded), ["Ja, gern"]);
    }
}

#[test]
fn a_row_that_cannot_be_trusted_is_warned_of_at_its_line_and_not_used() {
    for row in [
        "line:gone,Weg",
        "line:b,Nein, danke",
        "line:a,Doch",
        "line:b,\"Nein\nline:c,Mehr",
    ] {
        let loaded = loaded(with_table(
            "Yes #line:a\nNo #line:b",
            format!("id,text\r\nline:a,Ja\r\n{row}\r\n"),
        ));
        let places: Vec<_> = loaded
            .warnings
            .iter()
            .map(|warning| (warning.file(), warning.line()))
            .collect();
        assert_eq!(places, [("de.csv", 3)], "{row}");
        assert_eq!(in_german(loaded), ["Ja", "No"]);
    }
}

#[test]
fn a_value_that_the_original_lacks_is_warned_of_and_shown_as_typed() {
    let loaded = loaded(with_table("{7} #line:a", "id,text\nline:a,{0} und {1}"));
    assert_eq!(loaded.warnings.len(), 1);
    assert_eq!(in_german(loaded), ["7 und {1}"]);
}

#[test]
fn a_table_without_its_header_is_refused() {
    assert_eq!(
        only_error(with_table("Yes #line:a", "de,line:a,Ja")).file(),
        "de.csv"
    );
}

#[test]
fn a_story_file_takes_translations_of_yarn_lines_as_csv_and_as_fluent() {
    let files = [
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.yarn"], locales: {"de": ["de.csv", "de.ftl"]})"#,
        ),
        ("a.yarn", &node("Yes #line:a\nBaker: {2} pies #line:b")),
        ("de.csv", "id,text\nline:a,Ja"),
        ("de.ftl", "b = { $arg0 } Kuchen\nspeaker-Baker = Bäcker\n"),
    ];
    assert_eq!(
        in_german(loaded(load_files("a.story.ron", &files))),
        ["Ja", "Bäcker| 2 Kuchen"]
    );
}

#[test]
fn what_is_a_name_is_decided_over_all_of_a_speakers_rows_and_no_text_is_lost() {
    let body = "Baker: One #line:a\nBaker: Two #line:b\nBaker: Three #line:c";
    for (texts, shown, warnings) in [
        (
            ["Achtung: heiß", "Zwei", "Drei"],
            ["Baker| Achtung: heiß", "Baker| Zwei", "Baker| Drei"],
            0,
        ),
        (
            ["Achtung: heiß", "Bäcker: Zwei", "Bäcker: Drei"],
            ["Bäcker| Achtung: heiß", "Bäcker| Zwei", "Bäcker| Drei"],
            1,
        ),
        (
            ["Bäcker: Eins", "Baker: Zwei", "Drei"],
            ["Bäcker| Eins", "Bäcker| Zwei", "Bäcker| Drei"],
            0,
        ),
        (
            ["面包师：一", "面包师：二：三", "面包师: 三：四"],
            ["面包师| 一", "面包师| 二：三", "面包师| 三：四"],
            0,
        ),
    ] {
        let [a, b, c] = texts;
        let loaded = loaded(with_table(body, format!("id,text\na,{a}\nb,{b}\nc,{c}")));
        assert_eq!(loaded.warnings.len(), warnings, "{}", loaded.warnings);
        assert_eq!(in_german(loaded), shown);
    }
}

fn german(body: &str, rows: &str) -> Vec<String> {
    let loaded = loaded(with_table(body, format!("id,text\n{rows}")));
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    in_german(loaded)
}

#[test]
fn the_mark_of_an_outdated_row_is_no_part_of_its_text_or_name() {
    let rows = "a,(NEEDS UPDATE) Katze: Schnurr.\nb,(NEEDS UPDATE) (NEEDS UPDATE) Es knarrt.\nc,(NEEDS UPDATE)";
    let body = "Cat: Purr. #line:a\nIt creaks. #line:b\nNew. #line:c";
    assert_eq!(
        german(body, rows),
        ["Katze| Schnurr.", "Es knarrt.", "New."]
    );
}

#[test]
fn rows_that_were_copied_from_the_original_name_no_speaker() {
    let body = "Baker: One. #line:a\nBaker: <i>Two</i> {2}. #line:b\nBaker: Three. #line:c\nBaker: ... #line:d";
    let rows = "a,Bäcker: Eins.\nb,Baker: <i>Two</i> {0}.\nc,Baker: Three.\nd,Baker: ...";
    assert_eq!(
        german(body, rows),
        [
            "Bäcker| Eins.",
            "Bäcker| Two 2.",
            "Bäcker| Three.",
            "Bäcker| ..."
        ]
    );
}

#[test]
fn a_row_may_have_rich_text_and_a_name_that_touches_its_text() {
    let rows = "a,<b>Bäcker:</b> <i>Eins</i>.\nb,Bäcker:?";
    assert_eq!(
        german("Baker: One. #line:a\nBaker:? #line:b", rows),
        ["Bäcker| Eins.", "Bäcker| ?"]
    );
}

#[test]
fn a_row_of_plural_forms_alone_is_no_copy() {
    let forms = "[ordinal value={0} two=nd other=e/]";
    assert_eq!(
        german(
            &(forms.replace("{0}", "{2}") + " #line:a"),
            &format!("a,{forms}")
        ),
        ["e"]
    );
}
