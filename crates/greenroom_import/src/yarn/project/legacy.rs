//! A project of Yarn Spinner 2.0 to 2.2. It is itself a script, which may declare variables.
//!
//! Unity keeps its settings in the `.meta` file beside it, and names other files there by the ids
//! in their own `.meta` files. Without those, it has the scripts that lie around it.

use std::collections::HashMap;

use greenroom_story::{Diagnostic, Locale};

use crate::SourceFile;
use crate::loader::{Need, Planner, paths};

pub(super) fn is_script(project: &SourceFile) -> bool {
    project
        .text
        .split(['\r', '\n'])
        .any(|line| line.trim() == "---")
}

pub(super) fn plan(planner: &mut Planner, project: &SourceFile) {
    planner.add_script(project.clone());
    let need = Need::wanted_by(project, "title");
    let own_folder = paths::as_folder(&paths::beside(&project.path, ""));
    let assets = format!("/{own_folder}")
        .rfind("/Assets/")
        .map(|at| &own_folder[..at + "Assets/".len()]);
    let settings = planner
        .optional_text(&format!("{}.meta", project.path))
        .unwrap_or_default();
    let files = planner.walk(assets.unwrap_or(&own_folder), usize::MAX, need);
    let mut by_id = HashMap::new();
    for path in files.iter().filter(|_| !settings.is_empty()) {
        if (paths::has_extension(path, ".yarn") || paths::has_extension(path, ".csv"))
            && let Some(text) = planner.optional_text(&format!("{path}.meta"))
        {
            by_id.extend(
                text.lines()
                    .find_map(guid)
                    .map(|id| (id.to_owned(), &**path)),
            );
        }
    }
    if planner.is_waiting() {
        return;
    }

    let (mut scripts, mut language) = (Vec::new(), None);
    for line in settings.lines() {
        let locale = |key| line.split_once(key)?.1.trim().parse::<Locale>().ok();
        if let Some(base) = locale("defaultLanguage:") {
            planner.offer_base_locale(base);
        }
        language = locale("languageID:").or(language);
        match (guid(line).and_then(|id| by_id.get(id)), &language) {
            (Some(path), _) if paths::has_extension(path, ".yarn") => scripts.push(*path),
            (Some(path), Some(language)) => planner.strings(language.clone(), path, need),
            _ => {}
        }
    }
    for folder in [&*own_folder, ""] {
        if scripts.is_empty() {
            let inside = files
                .iter()
                .map(String::as_str)
                .filter(|path| path.starts_with(folder));
            scripts.extend(inside.filter(|path| paths::has_extension(path, ".yarn")));
        }
    }
    if scripts.is_empty() {
        let message =
            "this project is from Yarn Spinner 2.2 or earlier, and no scripts were found around it";
        let warning = Diagnostic::warning("project", message).in_file(&project.path);
        planner
            .report(warning.with_remedy("list it and its scripts under `sources` in a story file"));
    }
    scripts
        .into_iter()
        .for_each(|path| planner.script(path, need));
}

/// The id on a line of a `.meta` file.
fn guid(line: &str) -> Option<&str> {
    line.split_once("guid: ")?.1.split([',', '}', ' ']).next()
}
