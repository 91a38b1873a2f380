//! Yarn projects as Unity and Godot leave them.

use greenroom_import::{Loaded, load_files};

use crate::reading::{Reader, codes, loaded, node};

const OLD_PROJECT: &str =
    "\u{FEFF}// Made by Unity.\r\ntitle: Program\r\n---\r\n<<declare $sacks = 3>>\r\n===\r\n";
const GERMAN: &str = "language,id,text\nde,line:a,Müller: Hallo.\n";

fn played(loaded: Loaded, locale: &str) -> Vec<String> {
    Reader::new(loaded.story)
        .speaking(locale)
        .play("Start", &[])
}

#[test]
fn an_old_project_declares_variables_for_the_scripts_around_it() {
    let script = node("Miller: {$sacks} sacks.");
    for (project, path) in [
        ("a.yarnproject", "mill/a.yarn"),
        ("Assets/Projects/a.yarnproject", "Assets/Scripts/a.yarn"),
    ] {
        for root in [project, ""] {
            let loaded = loaded(load_files(root, &[(project, OLD_PROJECT), (path, &script)]));
            assert_eq!(codes(&loaded.warnings), [""; 0]);
            assert_eq!(played(loaded, "en"), ["Miller| 3 sacks."]);
        }
    }
    let alone = loaded(load_files(
        "a.yarnproject",
        &[("a.yarnproject", "title: Program\r---\r===")],
    ));
    assert_eq!(codes(&alone.warnings), ["project"]);
}

#[test]
fn an_old_project_takes_its_scripts_and_languages_from_unitys_meta_files() {
    let settings = "guid: 01\nScriptedImporter:\n  sourceScripts:\n  - {fileID: 7, guid: aa, type: 3}\n  \
                    defaultLanguage: fr\n  languagesToSourceAssets:\n  - languageID: fr\n    stringsFile: {fileID: 0}\n  \
                    - languageID: de\n    stringsFile: {fileID: 49, guid: cc, type: 3}\n";
    let (mine, anothers) = (node("Miller: Bonjour. #line:a"), node("Not mine."));
    let files = [
        ("Assets/Yarn/a.yarnproject", OLD_PROJECT),
        ("Assets/Yarn/a.yarnproject.meta", settings),
        ("Assets/Yarn/b.yarn", &anothers),
        ("Assets/Yarn/b.yarn.meta", "guid: bb\n"),
        ("Assets/Mill/a.yarn", &mine),
        (
            "Assets/Mill/a.yarn.meta",
            "fileFormatVersion: 2\r\nguid: aa\r\n",
        ),
        ("Assets/de.csv", GERMAN),
        ("Assets/de.csv.meta", "guid: cc\n"),
    ];
    let loaded = loaded(load_files(files[0].0, &files));
    assert_eq!(loaded.story.base_locale().as_str(), "fr");
    assert_eq!(played(loaded, "de"), ["Müller| Hallo."]);
}

fn with_strings(folder: &str, strings: &str, table: &str) -> Loaded {
    let project = format!(
        r#"{{"projectFileVersion": 3, "localisation": {{"de": {{"strings": "{strings}"}}}}}}"#
    );
    let files = [
        (format!("{folder}a.yarnproject"), project),
        (format!("{folder}a.yarn"), node("Miller: Hello. #line:a")),
        (table.into(), GERMAN.into()),
    ];
    loaded(load_files(&files[0].0, &files))
}

#[test]
fn a_path_may_start_at_the_root_of_an_engines_project() {
    for root in ["res://", "${UnityProjectRoot}/", "${workspaceRoot}/"] {
        // Loaded from above the root, from the root, and from the project's own folder.
        for (folder, table) in [
            ("game/Assets/Talk/", "game/Assets/de.csv"),
            ("Assets/Talk/", "Assets/de.csv"),
            ("", "../../Assets/de.csv"),
        ] {
            let loaded = with_strings(folder, &format!("{root}Assets/de.csv"), table);
            assert_eq!(codes(&loaded.warnings), [""; 0]);
            assert_eq!(played(loaded, "de"), ["Müller| Hallo."]);
        }
    }
    assert_eq!(
        codes(&with_strings("", "res://gone.csv", "de.csv").warnings),
        ["unreadable"]
    );
}

#[test]
fn scripts_may_be_matched_from_the_root_too() {
    let project = r#"{"projectFileVersion": 3, "sourceFiles": ["res://talk/*.yarn"], "baseLanguage": "zh-CHS"}"#;
    let files = [
        ("yarn/a.yarnproject", project),
        ("talk/a.yarn", &node("你好。")),
    ];
    let loaded = loaded(load_files(files[0].0, &files));
    assert_eq!(loaded.story.base_locale().as_str(), "zh-Hans");
    assert_eq!(played(loaded, "zh"), ["你好。"]);
}

#[test]
fn a_table_that_only_unity_can_find_must_be_exported() {
    let warnings = with_strings("", "unity:0123456789abcdef", "de.csv").warnings;
    assert_eq!(codes(&warnings), ["project"]);
    assert!(
        warnings.to_string().contains("export it as a strings CSV"),
        "{warnings}"
    );
}
