use serde_json::json;

use crate::desk::{Desk, node};

#[test]
fn a_sound_story_passes_as_a_file_a_project_a_story_file_or_a_folder() {
    let desk = Desk::with(&[
        ("story/a.yarn", node("Hi").as_str()),
        ("story/a.yarnproject", r#"{"projectFileVersion": 3}"#),
        ("story/a.story.ron", r#"(version: 1, sources: ["a.yarn"])"#),
    ]);
    for path in [
        "story/a.yarn",
        "story/a.yarnproject",
        "./story/a.story.ron",
        "story",
        "story/",
        ".",
        "story/..",
    ] {
        assert_eq!(
            desk.run(&format!("check {path}")).succeeds().out,
            "No problems found.\n"
        );
    }
    assert_eq!(desk.run("check story --json").succeeds().json(), json!([]));
}

#[test]
fn warnings_alone_pass_unless_they_are_denied() {
    let desk = Desk::with_node("[[Mill]]");
    let out = desk.run("check a.yarn").succeeds().out;
    assert!(
        out.contains("warning: this is a Yarn 1 link") && out.contains("--> a.yarn:3:1"),
        "{out}"
    );
    assert_eq!(desk.run("check a.yarn --deny-warnings").status, 1);
}

#[test]
fn errors_fail_and_are_all_shown() {
    let ran = Desk::with_node("{1 + true}\n{dice()}").run("check .");
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.contains("a.yarn:3:6") && ran.out.ends_with("Found 2 errors.\n"),
        "{}",
        ran.out
    );
}

#[test]
fn json_gives_each_finding_its_code_place_and_remedy() {
    let ran = Desk::with_node("<<wave").run("check a.yarn --json");
    let expected = json!([{
        "severity": "error", "code": "unclosed-command", "message": "this command is not closed",
        "file": "a.yarn", "line": 3, "column": 1, "remedy": "end it with `>>` on the same line",
    }]);
    assert_eq!((ran.status, ran.json()), (1, expected));
}

#[test]
fn a_path_that_is_no_story_is_an_error_that_names_it() {
    let desk = Desk::with(&[("notes/todo.txt", "")]);
    for (path, code) in [
        ("gone.yarn", "unreadable"),
        ("gone", "unreadable"),
        ("notes/todo.txt", "unknown-format"),
        ("notes/", "no-sources"),
    ] {
        let ran = desk.run(&format!("check {path} --json"));
        assert_eq!(
            (ran.status, &ran.json()[0]["code"], &ran.json()[0]["file"]),
            (1, &json!(code), &json!(path))
        );
    }
}

#[test]
fn a_wrong_command_line_has_its_own_status() {
    assert_eq!(Desk::with_node("Hi").run("check").status, 2);
}

#[test]
fn sequences_are_checked_with_their_commands_and_sounds() {
    let story = r#"(version: 1, sources: ["a.yarn"], sequences: ["bell.sequence.ron"])"#;
    let bell = r#"(version: 1, name: "Bell", tracks: [(cues: [(do: Sound(file: "bell.ogg"))])])"#;
    let desk = Desk::with(&[
        ("s/a.story.ron", story),
        ("s/a.yarn", node("<<sequence Bel>>").as_str()),
        ("s/bell.sequence.ron", bell),
    ]);
    let ran = desk.run("check s");
    assert_eq!(ran.status, 1);
    assert!(
        ran.out.contains("a.yarn:3") && ran.out.contains("did you mean `Bell`?"),
        "{}",
        ran.out
    );

    desk.write("s/a.yarn", node("<<sequence Bell>>"));
    let out = desk.run("check s").succeeds().out;
    assert!(out.contains("there is no file `s/bell.ogg`"), "{out}");
    desk.write("s/bell.ogg", "");
    desk.run("check s --deny-warnings").succeeds();
}

#[test]
fn a_warning_can_be_allowed_by_its_code() {
    let desk = Desk::with_node("<<Stop>>\nRoom #4");
    assert_eq!(
        desk.run("check . --deny-warnings --allow cut-text").status,
        1
    );
    desk.run("check . --deny-warnings --allow cut-text,keyword-slip")
        .succeeds();

    desk.write(
        "a.story.ron",
        r#"(version: 1, sources: ["a.yarn"], allow: ["cut-text", "keyword-slip"])"#,
    );
    desk.run("check . --deny-warnings").succeeds();
    desk.run("import a.story.ron --out native").succeeds();
    assert!(
        desk.read("native/a.story.ron")
            .contains(r#"allow: ["cut-text", "keyword-slip"]"#)
    );
}
