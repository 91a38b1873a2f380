//! Speakers, tags, markup, ids and translations.

use greenroom_import::StoryLoader;

use super::{Play, read, story_of};

#[test]
fn a_name_before_a_colon_or_a_tag_gives_the_speaker() {
    let ink = "VAR who = \"Ada\"\nMae: Hi.\nOld man: Hm.\n{who}: Me.\nNote: this. #speaker:Tom\n# speaker: Ann\nYes.\n\
               I think of it this way: no.\nAt 10:30.\nHe said <>\nMae: go.\n{true:Mae: One|Tom: Two}";
    let expected = [
        "<Mae> Hi.",
        "<Old man> Hm.",
        "<Ada> Me.",
        "<Tom> Note: this.",
        "<Ann> Yes.",
        "I think of it this way: no.",
        "At 10:30.",
        "He said Mae: go.",
        "<Mae> One",
    ];
    assert_eq!(read(ink), expected);
    assert_eq!(
        read("# speakers: off\nMae: Hi.\nYes. #speaker:Tom"),
        ["Mae: Hi.", "<Tom> Yes."]
    );
}

#[test]
fn tags_with_no_text_go_to_the_next_line_or_else_to_the_game() {
    let mut play = Play::of(
        "VAR n = 1\n# mood: sad\n-> k\n== k\nHi. #shot:close #take {n}\n# CLEAR\n* [Go #kind:leave]",
    );
    assert_eq!(play.next().unwrap(), "Hi.");
    let line = play.runner.line().unwrap();
    assert!(line.tags().eq(["mood: sad", "shot:close", "take 1"]));
    assert_eq!(line.tag("mood"), Some("sad"));
    assert_eq!(play.read(), ["!tags #CLEAR", "[Go]"]);
    assert_eq!(
        play.runner.menu().unwrap().options()[0].line().tag("kind"),
        Some("leave")
    );
}

#[test]
fn markup_and_rich_text_work_across_fragments_and_other_brackets_are_text() {
    let mut play = Play::of(
        "A [wave]b[/wave] <i>c {f()}</i> d\n[sic] <b>e <>\nf</b> g\n<i>h\ni</i>\n== function f\nx",
    );
    let mut next = || {
        play.next();
        let text = play
            .state
            .story()
            .text(play.runner.line().unwrap(), &play.locale);
        let spans = text
            .spans()
            .iter()
            .map(|it| format!(" {}={}", it.name(), &text.text()[it.range()]));
        format!("{};{}", text.text(), String::from_iter(spans))
    };
    assert_eq!(
        [next(), next(), next(), next()],
        [
            "A b c x d; wave=b i=c x",
            "[sic] e f g; b=e f",
            "h; i=h",
            "i; i=i"
        ]
    );
}

#[test]
fn each_fragment_is_translated_with_its_variants_and_values() {
    let mut play = Play::new(story_of(&[
        (
            "a.story.ron",
            r#"(version: 1, sources: ["a.ink"], locales: {"de": ["de.ftl"]})"#,
        ),
        (
            "a.ink",
            "VAR n = 1\nMae: You {n > 0:have {n}|lack it}, <> // #line:a\n{friend()}. // #line:b\n\
             * Ask {friend()}[] again. // #line:c\n== function friend\nfriend // #line:f",
        ),
        (
            "de.ftl",
            "a = { $variant0 ->\n [0] { $n ->\n  [one] Eines\n *[other] { $n }\n } hast du\n*[1] Es fehlt\n},\nb = !\nf = Freund\nc = Frag",
        ),
    ]));
    play.locale = "de".parse().unwrap();
    assert_eq!(play.next().unwrap(), "<Mae> Eines hast du, Freund!");
    assert_eq!(play.runner.line().unwrap().recording_id(), "a--0__f__b");
    assert_eq!(play.next().unwrap(), "[Frag Freund]");
}

#[test]
fn tagging_adds_comments_and_keeps_the_encoding() {
    let ink =
        "\u{FEFF}One. <>\r\nTwo. // Softly.\r\n~ temp x = 1\r\n* Go[.] on\r\nMine. #line:own\r\n";
    let tag = |ink: &str| {
        StoryLoader::from_files("a.ink", &[("a.ink", ink)]).tag_sources(|_| Ok(ink.into()))
    };
    let tagged = String::from_utf8(tag(ink).unwrap().remove(0).bytes).unwrap();
    // Saves and translations hold these, so they must never change.
    let expected = "\u{FEFF}One. <> // #line:lfde1be5db642\r\nTwo. // Softly. #line:le7aa51c58d9e\r\n~ temp x = 1\r\n\
                    * Go[.] on// #line:lb8475d7194a1\r\nMine. #line:own\r\n";
    assert_eq!(tagged, expected);
    assert!(tag(&tagged).unwrap().is_empty());
    assert_eq!(
        tag("{ oops").unwrap_err().iter().next().unwrap().code(),
        "syntax"
    );
}

#[test]
fn a_function_that_speaks_into_a_string_leaves_the_line_before_it_alone() {
    let ink = "One\nTwo {f()} <>\nthree\n== function f\n~ temp s = \"{g()}\"\n== function g\nx";
    assert_eq!(read(ink), ["One", "Two three"]);
}
