//! The manual shows what is really there.

#[path = "../pages.rs"]
mod pages;

#[allow(
    unused,
    reason = "samples are compiled, and only those that are tests run"
)]
mod samples {
    include!(concat!(env!("OUT_DIR"), "/samples.rs"));
}

use bevy_greenroom::{DialogueTheme, LoadTheme, testing::TestGame};
use greenroom_import::{Request, StoryLoader};
use pages::{blocks, pages};
use std::{fs, path::Path};

/// Cargo runs a test in its package's folder.
fn top() -> &'static Path {
    Path::new("../..")
}

fn read(path: &str) -> String {
    fs::read_to_string(top().join(path))
        .unwrap()
        .replace('\r', "")
}

/// A page's story samples as files. A first line such as `// well.flow.ron` names one.
fn files(path: &str, page: &str) -> Vec<(String, String)> {
    let samples = blocks(page)
        .filter(|(language, _)| ["yarn", "ink", "twee", "ron", "ftl"].contains(language));
    let file = |(number, (language, text)): (usize, (&str, &str))| {
        let first = text.lines().next().unwrap_or_default();
        let named = first.strip_prefix("// ").or(first.strip_prefix("# "));
        match (named.filter(|name| name.ends_with(language)), language) {
            (Some(name), _) => (name.to_owned(), format!("{text}\n")),
            (None, "yarn") if !text.contains("\n---") => (
                format!("{number}.yarn"),
                format!("title: Sample{number}\n---\n{text}\n===\n"),
            ),
            (None, "ron") => panic!("{path}: begin this block with its file's name:\n{text}"),
            (None, _) => (format!("{number}.{language}"), format!("{text}\n")),
        }
    };
    samples.enumerate().map(file).collect()
}

#[test]
fn each_page_s_story_samples_load_together() {
    let mut loaded = 0;
    for (path, page) in pages(top()) {
        let files = files(&path, &page);
        if files.is_empty() {
            continue;
        }
        println!("{path}");
        let named = |ends: &[&str]| {
            let names = files.iter().map(|(name, _)| name.as_str());
            Vec::from_iter(names.filter(|name| ends.iter().any(|end| name.ends_with(end))))
        };
        let story = format!(
            r#"(version: 1, sources: {:?}, locales: {{"en": {:?}}}, schedules: {:?}, sequences: {:?})"#,
            [
                named(&[".yarn", ".ink", ".twee", ".flow.ron"]),
                vec!["filler.yarn"]
            ]
            .concat(),
            named(&[".ftl"]),
            named(&[".schedule.ron"]),
            named(&[".sequence.ron"]),
        );
        let mut builder = TestGame::builder().file("page.story.ron", story);
        builder = builder.file("filler.yarn", "title: Filler\n---\nHello.\n===\n");
        for (name, text) in &files {
            builder = builder.file(name, text.as_str());
        }
        let mut game = builder.without_cast().build();
        for theme in named(&[".theme.ron"]) {
            let before = game.world().resource::<DialogueTheme>().speakers.len();
            game.request(LoadTheme::new(theme.to_owned()));
            game.load_until(|world| world.resource::<DialogueTheme>().speakers.len() > before);
        }
        for (name, text) in files
            .iter()
            .filter(|(name, _)| name.ends_with(".story.ron"))
        {
            load_with_blank_sources(name, text);
        }
        loaded += files.len();
    }
    assert!(loaded >= 20, "only {loaded} samples were found");
}

fn load_with_blank_sources(name: &str, story: &str) {
    let mut loader = StoryLoader::new(name);
    while let Some(Request::File(path)) = loader.next_request() {
        let text = match path.rsplit('.').next() {
            _ if path == name => story,
            Some("ron") => "(version: 1, talks: [])",
            Some("json") => "{}",
            Some("csv") => "id,text\n",
            _ => "",
        };
        loader.supply_file(path, Ok(text.as_bytes().to_vec()));
    }
    if let Err(errors) = loader.finish() {
        panic!("{errors}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase();
        let kept = words.replace(|c: char| !c.is_alphanumeric() && !" -_".contains(c), "");
        kept.replace(' ', "-")
    };
    for (path, page) in pages(top()) {
        let prose = String::from_iter(page.split("\n```").step_by(2));
        let prose = String::from_iter(prose.split('`').step_by(2));
        let links = prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let own = top().join(&path);
            let target = if file.is_empty() {
                own
            } else {
                own.with_file_name(file)
            };
            assert!(target.exists(), "{path}: {link}");
            if !heading.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| anchor(line) == heading),
                    "{path}: {link}"
                );
            }
        }
    }
}

#[test]
fn the_readme_s_first_rust_block_is_the_minimal_example_and_is_under_forty_lines() {
    let (readme, minimal) = (read("README.md"), read("examples/minimal.rs"));
    let first = blocks(&readme).find(|(language, _)| *language == "rust");
    assert_eq!(first.unwrap().1, minimal.trim_end());
    let story = blocks(&readme).find(|(language, _)| *language == "yarn");
    assert_eq!(story.unwrap().1, read("assets/minimal.yarn").trim_end());
    assert!(minimal.lines().count() < 40);
}

#[test]
fn the_readme_lists_every_page() {
    let readme = read("README.md");
    for (path, _) in pages(top()) {
        assert!(
            path == "README.md" || readme.contains(&format!("({path})")),
            "{path}"
        );
    }
}
