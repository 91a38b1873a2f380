use std::path::Path;

use super::{bakery, files, played, rows, sheet_with};
use crate::desk::Desk;

const FORMATS: [&str; 3] = ["csv", "xlsx", "xlf"];

/// Importing an untouched export changes no file, and importing it into a story that has lost the
/// language gives back the same texts.
fn assert_round_trips(desk: &Desk, locale: &str) {
    let mut start = files(&desk.path(""));
    start.retain(|name, _| !name.starts_with("out.") && !name.ends_with(".lock.json"));
    let export = |desk: &Desk, format| {
        desk.run(&format!(
            "loc export . --locale {locale} --out out.{format}"
        ))
        .succeeds()
    };
    export(desk, "csv");
    let wanted = rows(desk, "out.csv");
    assert!(wanted.iter().any(|row| row["status"] == "translated"));
    for format in FORMATS {
        export(desk, format);
        desk.run(&format!("loc import . out.{format}")).succeeds();
        let now = files(&desk.path(""));
        assert!(
            start.iter().all(|(name, bytes)| now[name] == *bytes),
            "{format}"
        );

        let emptied = Desk::with(&Vec::from_iter(
            now.iter().map(|(name, bytes)| (&**name, bytes)),
        ));
        for name in start
            .keys()
            .filter(|name| name.split(['/', '.']).any(|part| part == locale))
        {
            match name.rsplit('.').next() {
                Some("ftl") => emptied.write(name, ""),
                Some("csv") => emptied.write(name, "id,text"),
                _ => {}
            }
        }
        let imported = emptied
            .run(&format!("loc import . out.{format}"))
            .succeeds();
        assert!(
            imported.out.contains(" 0 changed, 0 unchanged"),
            "{}",
            imported.out
        );
        export(&emptied, "csv");
        assert_eq!(rows(&emptied, "out.csv"), wanted, "{format}");
    }
}

#[test]
fn plural_forms_and_comments_survive_each_format() {
    assert_round_trips(&bakery(), "de");
}

#[test]
fn any_text_comes_back_from_each_format_as_it_was_typed() {
    const TEXTS: [(&str, &str); 4] = [
        ("hello", "=1+1 <b> & \"so\"; 'tis _x000D_"),
        ("count", "+1\n* two\n\n  \\[three\\]\n.four"),
        ("0123", "@all 😀\u{3000}"),
        ("cold", "-{\"{\"}5{\"}\"}"),
    ];
    let desk = bakery();
    sheet_with(
        &desk,
        "de",
        &TEXTS.map(|(id, text)| (id, "translation", text)),
    );
    desk.run("loc import . out.csv").succeeds();
    let shown = played(&desk, "de");
    for text in [
        TEXTS[0].1,
        "+1\n* two\n\n  [three]\n.four",
        TEXTS[2].1,
        "Baker: -{5}",
    ] {
        assert!(shown.contains(text), "{shown}");
    }
    assert_round_trips(&desk, "de");

    desk.write(
        "de.ftl",
        "hello = '=quoted\ncold = {\" \"}padded{\"\\u0007 \"}",
    );
    assert_round_trips(&desk, "de");
}

#[test]
fn the_villages_translations_survive_each_format() {
    let village = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/village"));
    let text = village
        .iter()
        .filter(|(name, _)| !name.starts_with("voice/"));
    let text = Vec::from_iter(text.map(|(name, bytes)| (&**name, bytes)));
    for locale in ["de", "ja", "ar"] {
        assert_round_trips(&Desk::with(&text), locale);
    }
}

#[test]
fn a_number_that_comes_back_unchanged_is_grouped_only_if_its_source_is() {
    let desk = crate::desk::Desk::with_node(
        "<<declare $code = 4711>>\nTry {$code}, {$code + 1}. #line:a\n{$code} coins #line:b",
    );
    let edits = [
        ("a", "translation", "Nimm { $code }, { $arg1 }."),
        ("b", "translation", "{ NUMBER($code) } Münzen"),
    ];
    super::sheet_with(&desk, "de", &edits);
    desk.run("loc import . out.csv").succeeds();
    assert!(super::played(&desk, "de").starts_with("Nimm 4711, 4712.\n4.711 Münzen"));
    super::sheet_with(&desk, "de", &[]);
    assert_eq!(
        super::rows(&desk, "out.csv")[0]["translation (de)"],
        edits[0].2
    );
    assert!(
        desk.run("loc import . out.csv")
            .out
            .contains("0 changed, 2 unchanged")
    );
}
