use greenroom_story::{Beat, Line, Locale, NoFunctions, Runner, StoryState};
use serde_json::json;

use super::draft::Draft;

fn first_line(state: &mut StoryState) -> Line {
    match Runner::start(state, "A")
        .unwrap()
        .next(state, &mut NoFunctions)
        .unwrap()
    {
        Some(Beat::Line(line)) => line,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_writers_brackets_and_braces_stay_text() {
    let typed = r"[turns around] {0} a\b <3 [b] é[";
    let draft = Draft::with(&["A"]).set("A", "Text", typed);
    assert_eq!(draft.play("A", &[]), typed);
    assert!(draft.load().warnings.is_empty());
}

#[test]
fn tokens_show_variables_and_properties() {
    let mut draft = Draft::with(&["A"]).set("ChrHero", "DisplayName", "Hero");
    let hero = draft.id_of("ChrHero");
    let draft = draft.set("A", "Speaker", &hero).set(
        "A",
        "Text",
        r"[$Speaker.DisplayName]: [G.name] has [G.m:00], \[G.m\], [G.gone]",
    );
    assert_eq!(draft.play("A", &[]), "Hero: Ada has 7, [G.m], [G.gone]");
    let warnings = draft.load().warnings.to_string();
    assert!(
        warnings.contains("`[G.m:00]` in `A`") && warnings.contains("`[G.gone]` in `A`"),
        "{warnings}"
    );
}

#[test]
fn rich_text_becomes_markup() {
    let mut state = Draft::with(&["A"])
        .set(
            "A",
            "Text",
            "<b>No</b>, <color=#ff0000ff>[i]you[/i]</color>",
        )
        .state();
    let line = first_line(&mut state);
    let text = state.story().text(&line, &Locale::default());
    assert_eq!(text.text(), "No, you");
    let spans = text.spans().iter().map(|span| (span.name(), span.range()));
    assert_eq!(
        Vec::from_iter(spans),
        [("b", 0..2), ("color", 4..7), ("i", 4..7)]
    );
}

#[test]
fn a_templated_fragment_has_its_id_speaker_direction_and_properties() {
    let mut draft = Draft::with(&["A"]).set("ChrHero", "DisplayName", "The Hero");
    let (id, hero) = (draft.id_of("A"), draft.id_of("ChrHero"));
    let mut state = draft
        .set("A", "Speaker", &hero)
        .set("A", "StageDirections", "out of breath")
        .template(
            "A",
            "Greenroom",
            &[
                ("Shot", "string", json!("close")),
                ("NoVoice", "bool", json!(true)),
            ],
        )
        .state();
    let line = first_line(&mut state);
    assert_eq!(*line.id(), *id);
    assert_eq!(
        state
            .story()
            .speaker_name(line.speaker().unwrap(), &Locale::default()),
        "The Hero"
    );
    assert_eq!(
        Vec::from_iter(line.tags()),
        ["direction:out of breath", "novoice", "shot:close"]
    );
}

#[test]
fn layout_tags_are_dropped_and_entities_are_decoded_once() {
    let typed =
        r#"<align="center">Tom &amp; Jo say <b>1 &lt; 2</b> &lt;i&gt; &amp;lt; R&D</align>"#;
    let draft = Draft::with(&["A"]).set("A", "Text", typed);
    assert_eq!(draft.play("A", &[]), "Tom & Jo say 1 < 2 <i> &lt; R&D");
}
