//! Changing one tag of one line.

use greenroom_import::LineSource;
use greenroom_story::{Story, tools};

use super::{Play, story, story_of};

fn ids(story: &Story) -> Vec<String> {
    tools::lines(story).map(|it| it.id.to_string()).collect()
}

/// With the `shot` of the nth fragment changed. It keeps its ids, and reads as it did.
fn with_shot(ink: &str, nth: usize, shot: Option<&str>) -> String {
    let before = story(ink);
    let source = LineSource::find(&before, &ids(&before)[nth]).unwrap();
    let edited = source.set_tag(ink, "shot", shot).unwrap();
    assert_eq!(ids(&story(&edited)), ids(&before), "{edited}");
    let [before, after] = [ink, &edited].map(|ink| {
        let mut play = Play::of(ink);
        let mut read = play.read();
        if play.runner.menu().is_some() {
            read.extend(play.choose(0));
        }
        read
    });
    assert_eq!(after, before, "{edited}");
    edited
}

#[test]
fn a_tag_is_added_changed_and_taken_away_without_a_trace() {
    // `@` is a tag with a blank before it, and `%` is one without.
    for (nth, marked) in [
        (0, "Mae: Hi.@ ID"),
        (0, "== k\nNo. \\#shot:wide, { 1 + 1 }@ ID"),
        (0, "パン屋: こんにちは。 #mood:warm@ ID #shot:wide"),
        (0, "Hi, {a|b}@ -> k ID\n== k\nyou."),
        (0, "Hi@ <> ID\nyou."),
        (0, "Hi%<> ID\nya."),
        (0, "Hi% ID\n<>, you."),
        (0, "- (top) Hi.@ ID"),
        (1, "{One|Two%} ID"),
        (0, "{ true:\n  Hi.@ ID\n}"),
        (0, "* [Go@] Gone. ID"),
        (1, "* [Go] Gone.@ -> END ID"),
        (0, "* Go[.@], I say. ID"),
        (1, "* Go[.], I say.@ ID"),
        (1, "* Go[.]@ ID"),
        (0, "* {true} Go.@ ID"),
    ] {
        for ending in ["\n", "\r\n"] {
            let marked = format!("\u{FEFF}{marked}\n").replace('\n', ending);
            let marked = marked.replace("ID", "// #line:a");
            let with = |tag: &str| marked.replace('@', &format!(" {tag}")).replace('%', tag);
            let plain = marked.replace(['@', '%'], "");
            let close = with_shot(&plain, nth, Some("close"));
            assert_eq!(close, with("#shot:close"));
            let two = with_shot(&close, nth, Some("two"));
            assert_eq!(two, with("#shot:two"));
            assert_eq!(with_shot(&two, nth, None), plain);
            assert_eq!(with_shot(&plain, nth, None), plain);
        }
    }
}

#[test]
fn an_untagged_line_has_its_id_written_down_and_the_game_gets_the_tag() {
    let ink = "No.\nNo.\nNo.";
    let edited = with_shot(ink, 1, Some("close"));
    let id = &ids(&story(ink))[1];
    assert_eq!(edited, format!("No.\nNo. #shot:close // #line:{id}\nNo."));
    assert_eq!(with_shot(ink, 1, None), ink);

    let mut play = Play::of(&edited);
    let shots = [(); 3].map(|()| {
        play.next();
        play.runner.line().unwrap().tag("shot").map(str::to_owned)
    });
    assert_eq!(shots, [None, Some("close".into()), None]);
}

#[test]
fn a_tag_above_its_line_is_changed_where_it_stands() {
    let ink = "One.\n# shot: wide\nTwo. // #line:b";
    let edited = with_shot(ink, 1, Some("two"));
    assert_eq!(edited, ink.replace("# shot: wide", "#shot:two"));
}

#[test]
fn a_line_is_found_in_an_included_file_though_another_file_splits_it() {
    let (main, part) = (
        "INCLUDE b.ink\n-> k\n== function f\ntwo",
        "== k\nI have {f()} buns.",
    );
    let before = story_of(&[("a.ink", main), ("b.ink", part)]);
    let last = ids(&before).pop().unwrap();
    let source = LineSource::find(&before, &last).unwrap();
    let edited = source.set_tag(part, "mood", Some("sad")).unwrap();
    assert!(edited.contains("buns. #mood:sad // #line:"), "{edited}");
    assert_eq!(
        ids(&story_of(&[("a.ink", main), ("b.ink", &edited)])),
        ids(&before)
    );
}

#[test]
fn a_file_that_is_broken_or_has_no_place_for_the_tag_is_refused() {
    let source = LineSource::find(&story("One. // #line:a"), "a").unwrap();
    for (ink, code) in [
        ("Other.", "unknown-line"),
        ("One. // #line:a\n{", "syntax"),
        ("One {true: // #line:a\nmore\n}", "unwritable"),
    ] {
        let error = source.set_tag(ink, "shot", Some("two")).unwrap_err();
        assert_eq!((error.code(), error.file()), (code, "a.ink"));
        assert!(error.remedy().is_some());
    }
}
