//! The plugin's modules stand on floors: see `docs/architecture.md`. It reads only source, so it
//! needs no engine.

mod imports;

use imports::{Import, Path};
use std::{collections::BTreeMap, fs};

const FLOORS: &[&[&str]] = &[
    &["frame", "story", "actor", "hold", "save"],
    &["conversation"],
    &["reading", "audio", "acting"],
    &["film", "town", "improvising"],
    &["ui", "input"],
    &[
        "plugins",
        "inspection",
        "topics",
        "essentials",
        "prelude",
        "testing",
    ],
];

fn floor(module: &Path) -> Option<usize> {
    let folder = module.first()?.as_str();
    FLOORS.iter().position(|all| all.contains(&folder))
}

/// The two siblings that an import joins. A module and its own parts are no siblings.
fn siblings(import: &Import) -> Option<(&[String], &[String])> {
    let mut pairs = import.from.iter().zip(&import.to);
    let fork = pairs.position(|(from, to)| from != to)?;
    Some((&import.from[..=fork], &import.to[..=fork]))
}

fn leads(links: &[(&[String], &[String])], from: &[String], to: &[String]) -> bool {
    let mut reached = vec![from];
    while let Some((_, next)) = links
        .iter()
        .find(|(a, b)| reached.contains(a) && !reached.contains(b))
    {
        reached.push(next);
    }
    reached.contains(&to)
}

fn faults(sources: &BTreeMap<Path, String>) -> Vec<String> {
    let imports = imports::read(sources);
    let goes_up = |import: &Import| floor(&import.to) > floor(&import.from);
    let level = imports.iter().filter(|import| !goes_up(import));
    let links = Vec::from_iter(level.filter_map(siblings));

    let homeless = sources
        .keys()
        .filter(|it| it.len() == 1 && floor(it).is_none());
    let mut faults = Vec::from_iter(homeless.map(|it| format!("{} is on no floor", it[0])));
    for import in imports.iter().filter(|import| !import.from.is_empty()) {
        // A prelude is by definition a list of the root's names.
        let is_prelude = import.from == ["prelude"] || import.from == ["essentials"];
        let fault = if import.is_through_root && !is_prelude {
            "through the crate's root"
        } else if goes_up(import) {
            "from a higher floor"
        } else if siblings(import).is_some_and(|(from, to)| leads(&links, to, from)) {
            "from a module that leads back to it"
        } else {
            continue;
        };
        let file = import.from.join("/");
        faults.push(format!("{file} takes {} {fault}", import.name));
    }
    faults.sort();
    faults.dedup();
    faults
}

fn read_folder(folder: &std::path::Path, module: &[String], into: &mut BTreeMap<Path, String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let mut inner = [module, &[name]].concat();
        if path.is_dir() {
            read_folder(&path, &inner, into);
        } else if path.extension().is_some_and(|it| it == "rs") {
            inner.retain(|name| name != "lib");
            into.insert(inner, fs::read_to_string(path).unwrap());
        }
    }
}

fn faults_in(files: &[(&str, &str)]) -> Vec<String> {
    let sources = [("", "")].iter().chain(files).map(|(name, text)| {
        let module = name.split_terminator('/').map(String::from);
        (module.collect(), text.to_string())
    });
    faults(&sources.collect())
}

#[test]
fn the_plugin_imports_only_downwards_and_in_no_circle() {
    let mut sources = BTreeMap::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../bevy_greenroom/src");
    read_folder(folder.as_ref(), &[], &mut sources);
    assert!(imports::read(&sources).len() > 500, "the source was missed");
    let faults = faults(&sources);
    assert!(faults.is_empty(), "\n{}\n", faults.join("\n"));
}

#[test]
fn an_import_from_above_is_found_however_it_is_written() {
    for text in [
        "use crate::{hold::Hold, ui::{Theme as Look}};",
        "use super::ui::Theme;",
        "fn draw(all: Query<&crate::ui::Theme>) {}",
        "fn draw() { warn!(\"{}\", size_of::<crate::ui::Theme>()); }",
        "mod inner { use super::super::ui::Theme; }",
    ] {
        let found = faults_in(&[("story", text), ("hold", ""), ("ui", "")]);
        assert_eq!(found, ["story takes ui::Theme from a higher floor"]);
    }
    let downwards = [("ui", "use crate::story::Facts;"), ("story", "")];
    assert_eq!(faults_in(&downwards), [""; 0]);
}

#[test]
fn a_name_taken_through_the_root_is_found() {
    let root = ("", "pub use story::Facts;");
    let found = faults_in(&[root, ("story", ""), ("ui", "use crate::Facts;")]);
    assert_eq!(found, ["ui takes Facts through the crate's root"]);
    assert_eq!(faults_in(&[("ui", "use crate::*;")]).len(), 1);
}

#[test]
fn a_circle_of_siblings_is_found_behind_their_parents_re_exports() {
    let mut files = vec![
        ("ui", "pub use panel::Panel; use rows::Row; struct Shared;"),
        ("ui/panel", "use super::{Shared, Row};"),
        ("ui/rows", "use super::look; fn draw() { look::tint(); }"),
        ("ui/look", "use super::Shared;"),
    ];
    assert_eq!(faults_in(&files), [""; 0]);
    files[3].1 = "use crate::ui::Panel;";
    let fault = "ui/look takes ui::Panel from a module that leads back to it";
    assert!(faults_in(&files).contains(&fault.to_owned()));
}

#[test]
fn a_new_folder_has_to_be_given_a_floor() {
    assert_eq!(faults_in(&[("attic", "")]), ["attic is on no floor"]);
}
