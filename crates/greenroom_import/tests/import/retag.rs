//! Changing one tag of one line.

use greenroom_import::{LineSource, load_files};
use greenroom_story::{Diagnostic, tools};

fn yarn(body: &str) -> String {
    format!("title: Start\n---\n{body}\n===\n")
}

fn flow(steps: &str) -> String {
    format!("(version: 1, checks: Lenient, talks: [(name: \"Start\", steps: [{steps}])])")
}

/// The id and source of each line, in the order written. The first file is the story.
fn sources(files: &[(&str, &str)]) -> Vec<(String, LineSource)> {
    let story = load_files(files[0].0, files).unwrap().story;
    let ids = tools::lines(&story).map(|line| line.id.to_string());
    ids.map(|id| (id.clone(), LineSource::find(&story, &id).unwrap()))
        .collect()
}

/// The file with the `shot` of its first line changed. It still loads, with the ids that it had.
fn with_shot(path: &str, text: &str, shot: Option<&str>) -> String {
    let load = |text| sources(&[(path, text), ("a.ftl", "hi = Hello.\n")]);
    let before = load(text);
    let edited = before[0].1.set_tag(text, "shot", shot).unwrap();
    let ids = |all: Vec<(String, _)>| Vec::from_iter(all.into_iter().map(|(id, _)| id));
    assert_eq!(ids(load(&edited)), ids(before), "{edited}");
    edited
}

fn refusal(source: &LineSource, text: &str) -> Diagnostic {
    let error = source.set_tag(text, "shot", Some("close")).unwrap_err();
    assert_eq!(error.file(), source.file());
    assert!(error.remedy().is_some(), "{error}");
    error
}

#[test]
fn a_yarn_tag_is_added_changed_and_taken_away_without_a_trace() {
    for marked in [
        "Baker: Hi.@",
        "Baker: Hi.@  \t",
        "Baker: Hi. #line:hi #mood:warm@ // #shot:wide",
        "Baker: No. \\#shot:wide, {1 + 1}@",
        "Baker: Hi. #shots:two #myshot:two@",
        "パン屋: こんにちは。@",
        "=> Baker: Hi. <<if true>>@\n=> Baker: Ho.",
        "-> Yes. <<once>>@\n    Baker: Good.",
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let marked = format!("\u{FEFF}{}", yarn(marked)).replace('\n', ending);
            let plain = marked.replace('@', "");
            let close = with_shot("a.yarn", &plain, Some("close"));
            assert_eq!(close, marked.replace('@', " #shot:close"));
            let two = with_shot("a.yarn", &close, Some("two"));
            assert_eq!(two, marked.replace('@', " #shot:two"));
            assert_eq!(with_shot("a.yarn", &two, None), plain);
            assert_eq!(with_shot("a.yarn", &plain, None), plain);
        }
    }
}

#[test]
fn a_yarn_tag_keeps_its_place_and_never_runs_into_a_neighbour() {
    for (before, shot, after) in [
        ("A #shot:ots #line:a", Some("two"), "A #shot:two #line:a"),
        ("A #shot #shot:wide", Some("two"), "A #shot:two #shot:wide"),
        ("A// why", Some("two"), "A #shot:two // why"),
        ("A #shot:two #line:a #shot:wide", None, "A #line:a"),
        ("A # shot:two#line:a", None, "A #line:a"),
        ("A #to: #shot:two// why", None, "A #to: // why"),
    ] {
        assert_eq!(with_shot("a.yarn", &yarn(before), shot), yarn(after));
    }
}

#[test]
fn a_flow_tag_is_added_changed_and_taken_away_without_a_trace() {
    for (marked, added) in [
        (r#"Line(id: "hi"@)"#, ", tags: [%]"),
        (r#"Line(id: "hi"@,) /* id: "hi" */"#, ", tags: [%]"),
        (r#"Line(tags: ["mood:warm"@], id: r"hi")"#, ", %"),
        (r#"Line(id: 7, text_of: "hi"@)"#, ", tags: [%]"),
        (r#"Choice([(id: "hi"@)])"#, ", tags: [%]"),
        (
            r#"Branch([(id: "hi", once: true, then: [Line(id: "hi"@)])])"#,
            ", tags: [%]",
        ),
        ("Line(\r\n\tid: \"hi\", // why\r\n@)", "\ttags: [%],\r\n"),
        ("Line(\r\tid: \"hi\", // why\r@)", "\ttags: [%],\r"),
        ("Line(id: \"hi\", tags: [\n  \"loud\",\n@])", "  %,\n"),
    ] {
        let marked = format!("\u{FEFF}{}", flow(marked));
        let tagged = |tag| marked.replace('@', &added.replace('%', tag));
        let plain = marked.replace('@', "");
        let close = with_shot("a.flow.ron", &plain, Some("close"));
        assert_eq!(close, tagged("\"shot:close\""));
        let two = with_shot("a.flow.ron", &close, Some("two"));
        assert_eq!(two, tagged("\"shot:two\""));
        assert_eq!(with_shot("a.flow.ron", &two, None), plain);
    }
}

#[test]
fn a_flow_keeps_the_comments_and_other_tags_around_one_that_goes() {
    for (before, shot, after) in [
        (r#"[]"#, Some("two"), r#"["shot:two"]"#),
        (r#"["shot:two", "a", "shot:wide"]"#, None, r#"["a"]"#),
        (r#"["shot:two"/* why */,]"#, None, r#"[/* why */]"#),
        ("[\n  \"shot:two\", // why\n]", None, "[\n  // why\n]"),
    ] {
        let line = |tags| flow(&format!("Line(id: \"hi\", tags: {tags})"));
        assert_eq!(with_shot("a.flow.ron", &line(before), shot), line(after));
    }
}

#[test]
fn a_line_is_found_after_it_has_moved() {
    let lines = sources(&[("a.yarn", &yarn("One.\nTwo."))]);
    let moved = yarn("Zero.\nOne.\nTwo.");
    let edited = lines[1].1.set_tag(&moved, "mood", Some("sad"));
    assert_eq!(edited.unwrap(), yarn("Zero.\nOne.\nTwo. #mood:sad"));
}

#[test]
fn lines_with_the_same_words_are_told_apart_or_left_alone() {
    let twins = yarn("No.\nNo.");
    let lines = sources(&[("a.yarn", &twins)]);
    let edited = lines[1].1.set_tag(&twins, "mood", Some("sad"));
    assert_eq!(edited.unwrap(), yarn("No.\nNo. #mood:sad"));

    let error = refusal(&lines[1].1, &yarn("Well?\nNo.\nNo."));
    assert!(error.remedy().unwrap().contains("greenroom tag"));
}

#[test]
fn a_line_is_found_when_its_group_has_the_same_words_in_another_file() {
    let member = "title: Start\nwhen: always\n---\nNo.\n===\n";
    let story = r#"(version: 1, sources: ["a.yarn", "b.yarn"])"#;
    let files = [
        ("a.story.ron", story),
        ("a.yarn", member),
        ("b.yarn", member),
    ];
    let (_, second) = &sources(&files)[1];
    assert_eq!(second.file(), "b.yarn");
    let edited = second.set_tag(member, "mood", Some("sad")).unwrap();
    assert_eq!(edited, member.replace("No.", "No. #mood:sad"));
}

#[test]
fn a_file_that_is_broken_or_has_lost_the_line_is_refused() {
    let (_, line) = &sources(&[("a.yarn", &yarn("One."))])[0];
    assert_eq!(refusal(line, &yarn("Other.")).code(), "unknown-line");
    assert_eq!(refusal(line, "").code(), "unknown-line");
    assert_eq!(refusal(line, &yarn("One.\nTwo #")).line(), 4);

    let text = flow(r#"Line(id: "hi")"#);
    let (_, line) = &sources(&[("a.flow.ron", &text), ("a.ftl", "hi = Hello.\n")])[0];
    assert_eq!(refusal(line, &flow("End")).code(), "unknown-line");
    let unlisted = flow(r#"Line(id: "hi", tags: "loud")"#);
    assert_eq!(refusal(line, &unlisted).code(), "syntax");
    let cut_short = line.set_tag(&text[..text.len() - 3], "shot", Some("two"));
    assert_eq!(cut_short.unwrap_err().code(), "syntax");
}

#[test]
fn a_tag_that_would_break_the_script_or_change_an_id_is_refused() {
    let text = yarn("One.");
    let (_, line) = &sources(&[("a.yarn", &text)])[0];
    for (key, value) in [("mood", "very sad"), ("mood", ""), ("line", "one")] {
        assert!(line.set_tag(&text, key, Some(value)).is_err(), "{value}");
    }
}
