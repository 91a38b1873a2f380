//! Story files, folders, and the loader's requests.

use std::fs;

use greenroom_import::{Request, StoryLoader, load_files, load_path};

use crate::reading::{Reader, loaded, node, only_error};

const FLOW: &str = r#"(
    version: 1,
    facts: { "depth": 3 },
    derived: { "deep": "depth > 2" },
    talks: [(name: "Well", steps: [Line(id: "echo")])],
)"#;

#[test]
fn a_story_file_joins_yarn_ron_text_and_schedules_by_paths_relative_to_itself() {
    let manifest = r#"(version: 1, sources: ["./baker.yarn", "..\\more/well.flow.ron", "baker.yarn"], base_locale: "fr",
        locales: {"fr": ["fr/well.ftl"]}, schedules: ["town.schedule.ron"], seed: 7)"#;
    let files = [
        ("story/a.story.ron", manifest),
        (
            "story/baker.yarn",
            &node("{$depth} {$deep}\n<<set $depth += 1>>\n<<jump Well>>"),
        ),
        ("more/well.flow.ron", FLOW),
        ("story/fr/well.ftl", "echo = Écho { $depth }\n"),
        ("story/town.schedule.ron", "()"),
    ];
    let loaded = loaded(load_files("story/a.story.ron", &files));
    assert!(loaded.warnings.is_empty(), "{}", loaded.warnings);
    assert_eq!(
        (loaded.seed, loaded.story.base_locale().as_str()),
        (Some(7), "fr")
    );
    assert_eq!(
        (
            loaded.schedules[0].path.as_str(),
            &*loaded.schedules[0].text
        ),
        ("story/town.schedule.ron", "()")
    );
    assert_eq!(
        Reader::new(loaded.story).play("Start", &[]),
        ["3 True", "Écho 4"]
    );
}

#[test]
fn a_lone_flow_takes_its_text_from_the_file_beside_it() {
    let story = loaded(load_files(
        "well.flow.ron",
        &[("well.flow.ron", FLOW), ("well.ftl", "echo = Echo\n")],
    ))
    .story;
    assert_eq!(Reader::new(story).play("Well", &[]), ["Echo"]);
}

#[test]
fn requests_come_once_each_and_may_be_answered_in_any_order() {
    let mut loader = StoryLoader::new("mods://x/./a.story.ron");
    let requests =
        |loader: &mut StoryLoader| std::iter::from_fn(|| loader.next_request()).collect::<Vec<_>>();
    let file = |name| Request::File(format!("mods://x/{name}"));
    assert_eq!(requests(&mut loader), [file("a.story.ron")]);
    loader.supply_file(
        "mods://x/a.story.ron",
        Ok(br#"(version: 1, sources: ["a.yarn", "b.yarn"])"#.into()),
    );
    assert_eq!(requests(&mut loader), [file("a.yarn"), file("b.yarn")]);
    loader.supply_file("mods://x/b.yarn", Ok(b"title: B\n---\nHi\n===".into()));
    loader.supply_file("mods://x/a.yarn", Ok(b"title: A\n---\nHi\n===".into()));
    assert_eq!(requests(&mut loader), []);
    assert_eq!(
        loaded(loader.finish()).story.talks().collect::<Vec<_>>(),
        ["A", "B"]
    );
}

#[test]
fn finishing_with_a_request_unanswered_is_an_error() {
    assert_eq!(
        only_error(StoryLoader::new("a.yarn").finish()).file(),
        "a.yarn"
    );
}

#[test]
fn a_mistake_in_a_story_file_is_refused_at_its_line() {
    for (rest, code) in [
        ("version: 1, sources: [\"gone.yarn\"]", "unreadable"),
        ("version: 1, sources: [\"notes.txt\"]", "unknown-format"),
        ("version: 1, sources: [\"a.story.ron\"]", "unknown-format"),
        ("version: 1, sorces: []", "syntax"),
        (
            "version: 1, sources: [], base_locale: \"not a tag\"",
            "syntax",
        ),
        ("version: 2, chapters: []", "version"),
    ] {
        let error = only_error(load_files(
            "a.story.ron",
            &[("a.story.ron", format!("(\n{rest})"))],
        ));
        assert_eq!(
            (error.code(), error.file(), error.line()),
            (code, "a.story.ron", 2),
            "{error}"
        );
    }
}

#[test]
fn a_folder_stands_for_its_story_file_or_else_for_all_its_sources() {
    let script = |title| format!("title: {title}\n---\nHi\n===");
    let mut files = vec![
        ("in/a.yarn", script("A")),
        ("in/deep/b.yarn", script("B")),
        ("in/target/a.yarn", script("A")),
        ("out.yarn", script("Out")),
    ];
    let talks = |files: &[_]| {
        loaded(load_files("in/", files))
            .story
            .talks()
            .map(ToString::to_string)
            .collect::<Vec<_>>()
    };
    assert_eq!(talks(&files), ["A", "B"]);
    files.push((
        "in/deep/x.story.ron",
        r#"(version: 1, sources: ["b.yarn"])"#.into(),
    ));
    assert_eq!(talks(&files), ["B"]);
    files.push(("in/deep/y.story.ron", String::new()));
    assert_eq!(
        only_error(load_files("in/", &files)).code(),
        "several-stories"
    );
    assert_eq!(
        only_error(load_files("notes/", &[("notes/a.txt", "")])).code(),
        "no-sources"
    );
}

#[test]
fn a_folder_on_disk_loads_even_if_it_links_to_itself() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("é a.yarn"), node("Hi")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(folder.path(), folder.path().join("again")).unwrap();
    assert_eq!(loaded(load_path(folder.path())).story.talks().count(), 1);
    assert_eq!(
        only_error(load_path(folder.path().join("gone.yarn"))).code(),
        "unreadable"
    );
}

#[test]
fn a_file_past_the_size_limit_is_refused_by_naming_the_limit() {
    let mut loader = StoryLoader::new("a.yarn");
    loader.supply_file(
        "a.yarn",
        Ok(vec![b' '; greenroom_story::limits::SOURCE_BYTES + 1]),
    );
    assert!(only_error(loader.finish()).message().contains("64 MiB"));
}

#[test]
fn a_script_beside_a_story_file_that_forgets_it_is_warned_of_when_the_folder_is_loaded() {
    let files = [
        ("in/a.story.ron", "(version: 1, sources: [\"a.yarn\"])"),
        ("in/a.yarn", ""),
        ("in/new.yarn", ""),
        ("other.yarn", ""),
    ];
    let warnings = loaded(load_files("./", &files)).warnings;
    let found: Vec<_> = warnings
        .iter()
        .map(|warning| (warning.code(), warning.file()))
        .collect();
    assert_eq!(found, [("unlisted", "in/new.yarn")]);
}

#[test]
fn a_schedule_alone_loads_as_an_empty_story() {
    for root in ["in/town.schedule.ron", "in/"] {
        let loaded = loaded(load_files(root, &[("in/town.schedule.ron", "()")]));
        assert_eq!(
            (loaded.story.talks().count(), loaded.schedules.len()),
            (0, 1)
        );
    }
}

#[test]
fn wildcards_where_no_folder_can_be_listed_are_an_error_and_not_an_empty_story() {
    let project =
        r#"{"projectFileVersion": 3, "sourceFiles": ["**/*.yarn"], "baseLanguage": "en"}"#;
    let mut loader = StoryLoader::new("a.yarnproject");
    while let Some(request) = loader.next_request() {
        match request {
            Request::File(path) => loader.supply_file(path, Ok(project.into())),
            Request::Folder(path) => {
                loader.supply_folder(path, Err(greenroom_import::NEVER_LISTED.into()))
            }
        }
    }
    let findings = loader.finish().unwrap_err();
    let error = findings.iter().find(|it| it.is_error()).unwrap();
    assert_eq!(error.code(), "never-listed");
    assert!(error.to_string().contains("greenroom pack"), "{error}");
}
