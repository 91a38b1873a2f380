use greenroom_sequence::{Sequence, Sequences};
use greenroom_story::{Diagnostic, Diagnostics, Locale, Story, StoryBuilder};

use crate::file;

fn only(findings: Diagnostics) -> Diagnostic {
    assert_eq!(findings.len(), 1, "{findings}");
    findings.into_iter().next().unwrap()
}

fn refusal(text: &str) -> Diagnostic {
    only(Sequence::read("test.sequence.ron", text).unwrap_err())
}

#[test]
fn a_mistake_is_shown_where_it_is_made_and_not_in_a_comment_or_a_longer_word() {
    let error = refusal(
        r#"(version: 1, name: "Test", tracks: [(cues: [(do: Event(name: "x", args: ["("])), (
            // Never fade "to" more than black.
            id: "tomorrow",
            do: Fade(to: 2),
        )])])"#,
    );
    assert_eq!((error.code(), error.line()), ("out-of-range", 4));
}

#[test]
fn each_mistake_is_reported_on_its_line_with_a_remedy() {
    let look = "look: Mark(\"door\")";
    let backwards =
        format!("do: Camera(keys: [(time: 1, at: (0, 0, 0), {look}), (at: (0, 0, 0), {look})])");
    for (cue, code, remedy) in [
        (r#"do: Walk(to: "doot")"#, "unknown-mark", "`door`"),
        (
            r#"do: Walk(to: "door", via: ["gate"])"#,
            "unknown-mark",
            "`marks`",
        ),
        (
            r#"do: Walk(to: "door", speed: 0)"#,
            "out-of-range",
            "from 0.01",
        ),
        (r#"do: Face(Role("Anne"))"#, "unknown-role", "`Ann`"),
        (r#"after: "frist", do: Wait(1)"#, "unknown-cue", "`first`"),
        (r#"id: "first", do: Wait(1)"#, "duplicate", "rename"),
        (
            r#"at: 1, after: "first", do: Wait(1)"#,
            "two-starts",
            "delay",
        ),
        (r#"id: "me", after: "me", do: Wait(1)"#, "circle", "`at`"),
        (r#"do: Event(name: "")"#, "bad-name", "fill in"),
        ("do: Wait(NaN)", "out-of-range", "from 0 to 3600"),
        ("at: -1, do: Wait(1)", "out-of-range", "from 0 to 3600"),
        ("do: Fade(to: 2)", "out-of-range", "from 0 to 1"),
        ("do: Fade(to: 1, secnds: 2)", "syntax", "`seconds`"),
        ("do: Letterbax(to: 1)", "syntax", "`Letterbox`"),
        ("do: Camera(keys: [])", "no-keys", "add one"),
        (&backwards, "key-order", "later"),
    ] {
        let tracks =
            format!("(role: \"Ann\", cues: [(id: \"first\", do: Wait(1)),\n// ({cue})\n({cue})])");
        let error = refusal(&file(&tracks));
        assert_eq!((error.code(), error.line()), (code, 5), "{error}");
        assert!(error.remedy().unwrap().contains(remedy), "{error}");
    }
}

#[test]
fn a_circle_through_two_tracks_is_reported_once() {
    let error = refusal(&file(
        r#"(cues: [(after: "b", do: Wait(1)), (id: "a", do: Wait(1)), (do: Wait(1))]),
           (cues: [(id: "b", after: "a", do: Wait(1))])"#,
    ));
    assert_eq!(error.code(), "circle");
}

#[test]
fn a_track_needs_a_known_role_to_move_anyone() {
    let walk = r#"cues: [(do: Walk(to: "door"))]"#;
    assert_eq!(refusal(&file(&format!("({walk})"))).code(), "no-role");
    let error = refusal(&file(&format!("(role: \"Bob\", {walk})")));
    assert_eq!((error.code(), error.line()), ("unknown-role", 3));
}

#[test]
fn a_newer_file_is_refused_as_newer_and_a_huge_one_by_its_limit() {
    let newer = refusal("(version: 2, acts: [])");
    assert_eq!(newer.remedy(), Some("update Greenroom"));
    let huge = file(&format!("(cues: [{}])", "(do: Wait(1)),".repeat(1_001)));
    assert!(refusal(&huge).message().contains("limit of 1000"));
}

#[test]
fn no_part_of_a_file_panics_the_reader() {
    let text = format!(
        "\u{FEFF}{}",
        file(r#"(role: Some("Ann"), cues: [/* é */ (do: Face(Mark("door")))])"#)
    );
    assert!(Sequence::read("a", &text.replace('\n', "\r\n")).is_ok());
    for (end, _) in text.char_indices() {
        assert!(Sequence::read("a", &text[..end]).is_err());
    }
}

fn story(command: &str) -> Story {
    let mut builder = StoryBuilder::new(Locale::default());
    let flow = format!("(version: 1, talks: [(name: \"A\", steps: [\nAction({command:?})])])");
    builder.add_flow("a.flow.ron", flow);
    builder.add_fluent(&Locale::default(), "a.ftl", "dusk = Dusk falls.");
    builder.finish().unwrap().0
}

fn compile(command: &str, tracks: &str) -> Result<(Sequences, Diagnostics), Diagnostics> {
    Sequences::compile(&story(command), [("story/a.sequence.ron", &*file(tracks))])
}

#[test]
fn a_command_is_checked_against_the_sequence_that_it_cues() {
    assert!(compile("sequence Test Baker", "").is_ok());
    assert!(compile("sequence Te{1}", "").is_ok());
    let error = only(compile("start_sequence Tset", "").unwrap_err());
    assert_eq!((error.file(), error.line()), ("a.flow.ron", 2));
    assert_eq!(error.remedy(), Some("did you mean `Test`?"));
    let error = only(compile("sequence Test Baker Smith", "").unwrap_err());
    assert_eq!(error.code(), "too-many-actors");
}

#[test]
fn captions_need_text_and_names_must_differ() {
    let caption = |key| format!("(cues: [(do: Caption(text: \"{key}\", seconds: 1))])");
    assert!(compile("x", &caption("dusk")).is_ok());
    let error = only(compile("x", &caption("dawn")).unwrap_err());
    assert_eq!(error.code(), "missing-text");
    let twins = Sequences::compile(&story("x"), [("a", &*file("")), ("b", &*file(""))]);
    assert_eq!(only(twins.unwrap_err()).code(), "duplicate");
}

#[test]
fn a_sound_is_looked_for_beside_its_sequence() {
    let (all, _) = compile("x", r#"(cues: [(do: Sound(file: "../sounds/bell.ogg"))])"#).unwrap();
    assert!(
        all.missing_sounds(|path| path == "sounds/bell.ogg")
            .is_empty()
    );
    assert_eq!(only(all.missing_sounds(|_| false)).line(), 3);
}
