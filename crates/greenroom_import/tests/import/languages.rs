//! Numbers, fallbacks and the pseudo-locale.

use greenroom_import::load_files;
use greenroom_story::Locale;

use crate::reading::{Reader, load, loaded, node};

fn read_in(locale: &str, body: &str, german: &str) -> Vec<String> {
    let manifest = r#"(version: 1, sources: ["a.yarn"], fallbacks: {"gsw": ["de"]},
        locales: {"de": ["de.ftl"], "ar-EG": ["de.ftl"]})"#;
    let script = node(body);
    let files = [
        ("a.story.ron", manifest),
        ("a.yarn", &script),
        ("de.ftl", german),
    ];
    let story = loaded(load_files("a.story.ron", &files)).story;
    Reader::new(story).speaking(locale).play("Start", &[])
}

#[test]
fn numbers_take_the_locales_form_and_text_that_looks_like_one_does_not() {
    let (body, text) = ("{1234.5} {\"1234.5\"} #line:a", "a = { $arg0 } { $arg1 }");
    assert_eq!(read_in("en", body, text), ["1234.5 1234.5"]);
    assert_eq!(read_in("de", body, text), ["1.234,5 1234.5"]);
    assert_eq!(read_in("ar-EG", body, text), ["١٬٢٣٤٫٥ 1234.5"]);
    let year = r#"a = { NUMBER($arg0, useGrouping: "false") }"#;
    assert_eq!(read_in("de", "{1842} #line:a", year), ["1842"]);
}

#[test]
fn markup_reads_a_number_before_it_takes_the_locales_form() {
    let text = r#"a = [plural value={ $arg0 } one="ein Laib" other="% Laibe"/]"#;
    assert_eq!(read_in("de", "{1.5} #line:a", text), ["1,5 Laibe"]);
}

#[test]
fn markup_has_the_same_plurals_as_fluent() {
    let text = r#"a = [plural value={ $arg0 } few="few" many="many" other="other"/]"#;
    let forms = [103, 150, 200].map(|n| read_in("ar-EG", &format!("{{{n}}} #line:a"), text));
    assert_eq!(forms, [["few"], ["many"], ["other"]]);
}

#[test]
fn fluent_selects_by_plural_and_by_gender() {
    let text = "a = { $arg0 ->\n [she] Sie\n *[he] Er\n } hat { $arg1 ->\n [one] ein Brot\n *[other] { $arg1 } Brote\n }";
    assert_eq!(
        read_in("de", "{\"she\"} {1} #line:a", text),
        ["Sie hat ein Brot"]
    );
    assert_eq!(
        read_in("de", "{\"he\"} {3} #line:a", text),
        ["Er hat 3 Brote"]
    );
}

#[test]
fn a_named_fallback_comes_before_the_base_locale() {
    let body = "Hello #line:a\nBye #line:b";
    assert_eq!(read_in("gsw-CH", body, "a = Hallo"), ["Hallo", "Bye"]);
    assert_eq!(read_in("fr", body, "a = Hallo"), ["Hello", "Bye"]);
}

#[test]
fn the_pseudo_locale_is_longer_and_keeps_its_markup() {
    for text in [
        "Fresh [b]this[/b] morning, and still warm!",
        "Hmm, [b]pssst[/b] shh.",
    ] {
        let mut reader = Reader::new(load(node(text)));
        let (line, story) = (reader.first_line(), reader.state.story());
        let plain = story
            .text(&line, story.base_locale())
            .text()
            .chars()
            .count();
        let pseudo = story.text(&line, &Locale::pseudo());
        let length = pseudo.text().chars().count();
        assert!(
            (plain * 14..plain * 25).contains(&(length * 10)),
            "{pseudo:?}"
        );
        let bold = &pseudo.text()[pseudo.spans()[0].range()];
        assert!(bold.contains('š') && !bold.contains(' '), "{bold}");
    }
}

#[test]
fn a_saved_line_keeps_its_values_through_a_patch() {
    let saved = Reader::new(load(node("{\"Ann\"}: {3} buns #line:a")))
        .first_line()
        .save();
    let patched = Reader::new(load(node("{\"Bo\"}: {0} warm buns #line:a")));
    let line = saved.restore(patched.state.story()).unwrap();
    assert_eq!(patched.shown(&line), "Ann| 3 warm buns");
    assert_eq!(saved.restore(&load(node("Cut"))), None);
}
