//! `.yarnproject` files and their definitions.

use greenroom_import::{Loaded, load_files};
use greenroom_story::{Diagnostics, Value};

use crate::reading::{Reader, codes, loaded, node, only_error};

const SCRIPTS: [&str; 7] = [
    "game/A.yarn",
    "game/WIP_B.yarn",
    "game/talks/C.YARN",
    "game/talks/[old]/D.yarn",
    "game/Samples~/E.yarn",
    "game/.cache/F.yarn",
    "shared/G.yarn",
];

fn project(members: &str) -> Result<Loaded, Diagnostics> {
    let title = |path: &str| path.chars().rev().nth(".yarn".len()).unwrap();
    let mut files: Vec<_> = SCRIPTS
        .iter()
        .map(|&path| (path, format!("title: {}\n---\nHi\n===", title(path))))
        .collect();
    files.push(("game/talks/C.YARN.meta", "guid: 1".into()));
    files.push((
        "game/a.yarnproject",
        format!("{{\"projectFileVersion\": 3, {members}}}"),
    ));
    load_files("game/a.yarnproject", &files)
}

fn talks(members: &str) -> String {
    let story = loaded(project(members)).story;
    let mut names: Vec<_> = story.talks().map(|name| name.as_str()).collect();
    names.sort_unstable();
    names.concat()
}

#[test]
fn patterns_choose_the_scripts_and_each_counts_once() {
    assert_eq!(talks(""), "ABCDE");
    assert_eq!(
        talks(r#""sourceFiles": ["*.yarn", "?.yarn", "./A.yarn"]"#),
        "AB"
    );
    assert_eq!(talks(r#""sourceFiles": ["talks/*"]"#), "C");
    assert_eq!(talks(r#""sourceFiles": ["*/[old]/*.yarn"]"#), "D");
    assert_eq!(
        talks(r#""sourceFiles": ["talks\\**.yarn", "../shared/*.yarn"]"#),
        "CDG"
    );
}

#[test]
fn excluded_files_and_folders_are_left_out() {
    assert_eq!(talks(r#""excludeFiles": ["**/*~/*", "WIP_*.yarn"]"#), "ACD");
    assert_eq!(talks(r#""excludeFiles": ["talks", "A.yarn"]"#), "BE");
    assert_eq!(talks(r#""excludeFiles": ["**/[old]/**"]"#), "ABCE");
}

#[test]
fn comments_trailing_commas_unknown_keys_and_any_case_are_accepted() {
    let members = "// note\n\"SourceFiles\": [/* \"x\", */ \"A.yarn\",], \"baseLanguage\": \"pt-BR\", \"editor\": \"http://a,]\",";
    assert_eq!(talks(members), "A");
    assert_eq!(
        loaded(project(members)).story.base_locale().as_str(),
        "pt-BR"
    );
}

#[test]
fn what_a_project_names_but_lacks_is_a_warning_as_yarn_spinner_compiles_without_it() {
    let members = r#""sourceFiles": ["A.yarn", "Gone.yarn", "gone/*.yarn"], "definitions": "gone.json", "localisation": {"de": {"strings": "gone.csv"}}"#;
    assert_eq!(codes(&loaded(project(members)).warnings), ["unreadable"; 4]);
}

#[test]
fn a_broken_project_is_refused_at_its_line() {
    for members in [
        "\n\"sourceFiles\" [",
        "\n\"sourceFiles\": [1]",
        "\n\"baseLanguage\": \"not a tag\"",
    ] {
        let error = only_error(project(members));
        assert_eq!(
            (error.file(), error.line()),
            ("game/a.yarnproject", 2),
            "{error}"
        );
    }
    for text in ["{\"projectFileVersion\": 9}", "[]"] {
        assert_eq!(
            only_error(load_files("a.yarnproject", &[("a.yarnproject", text)])).code(),
            "project"
        );
    }
}

fn with_definitions(definitions: &str, body: &str) -> Result<Loaded, Diagnostics> {
    let project = r#"{"projectFileVersion": 4, "definitions": ["*.ysls.json"]}"#;
    load_files(
        "a.yarnproject",
        &[
            ("a.yarnproject", project),
            ("a.ysls.json", definitions),
            ("a.yarn", &node(body)),
        ],
    )
}

#[test]
fn definitions_in_either_schema_give_functions_their_types_and_defaults() {
    let old = r#"{"Functions": [{"YarnName": "price", "ReturnType": "number", "Parameters": [{"Name": "of", "Type": "string"}, {"Name": "n", "Type": "number", "DefaultValue": "6"}]}]}"#;
    let new = r#"{"version": 1, "functions": [{"yarnName": "price", "return": {"type": "number"}, "parameters": [{"name": "of", "type": "string"}, {"name": "n", "type": "any", "defaultValue": "6"}]}]}"#;
    for definitions in [old, new] {
        let story = loaded(with_definitions(
            definitions,
            "<<set $p = price(\"bun\")>>\n{$p} {price(\"pie\", 2)}",
        ))
        .story;
        let mut reader = Reader::new(story);
        assert_eq!(reader.play("Start", &[]), ["0 0"]);
        assert_eq!(reader.game.calls[0].1, [Value::from("bun"), 6.into()]);
        assert_eq!(
            only_error(with_definitions(definitions, "{price(1)}")).code(),
            "type-mismatch"
        );
        assert_eq!(
            only_error(with_definitions(definitions, "{price()}")).code(),
            "argument-count"
        );
    }
}

#[test]
fn a_defined_function_may_take_any_type_and_any_number_of_arguments() {
    let definitions = r#"{"functions": [{"yarnName": "log", "return": {"type": "bool"},
        "parameters": [{"type": "any"}, {"type": "number", "isParamsArray": true}]}]}"#;
    let story = loaded(with_definitions(
        definitions,
        "<<call log(true)>>\n<<call log(\"a\", 1, 2)>>",
    ))
    .story;
    let mut reader = Reader::new(story);
    reader.play("Start", &[]);
    let arguments: Vec<_> = reader
        .game
        .calls
        .into_iter()
        .map(|(_, arguments)| arguments)
        .collect();
    assert_eq!(
        arguments,
        [
            vec![Value::from(true)],
            vec!["a".into(), 1.into(), 2.into()]
        ]
    );
    assert_eq!(
        only_error(with_definitions(definitions, "{log()}")).code(),
        "argument-count"
    );
    assert_eq!(
        only_error(with_definitions(definitions, "{log(1, 2, true)}")).code(),
        "type-mismatch"
    );
}
