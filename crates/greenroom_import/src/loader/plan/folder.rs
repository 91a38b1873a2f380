//! A folder as the root of a story, and the walk that wildcards share with it.

use greenroom_story::{Diagnostic, pack};

use super::articy::exports;
use super::{FLOW, Need, PROJECT, Planner, SCHEDULE, SCRIPT, SEQUENCE, STORY};
use crate::loader::paths::{as_folder, beside, has_extension, is_folder};
use crate::{NEVER_LISTED, Request};

/// Folders that link to their own parents never end; these bounds stop the walk there.
const DEEPEST: usize = 32;
const MOST_FOLDERS: usize = 100_000;

/// Build output holds copies of a game's assets, and far too many other files.
const NOT_SEARCHED: [&str; 2] = ["target/", "node_modules/"];

impl Planner<'_> {
    /// The files at hand in a folder and up to `depth` levels below it, in order.
    pub(crate) fn walk(&mut self, root: &str, depth: usize, need: Need) -> Vec<String> {
        let mut files = Vec::new();
        let mut folders = vec![(root, depth.min(DEEPEST))];
        for _ in 0..MOST_FOLDERS {
            let Some((folder, depth)) = folders.pop() else {
                files.sort();
                return files;
            };
            match self.store.folders.get(folder) {
                None => self.plan.requests.push(Request::Folder(folder.to_owned())),
                // Going on would give a story with none of those files.
                Some(Err(reason)) if reason == NEVER_LISTED => {
                    let severity = Need::REQUIRED.severity;
                    let finding = Need { severity, ..need }.never_listed(folder);
                    self.plan.findings.push(finding)
                }
                Some(Err(reason)) if folder == root => {
                    self.plan.findings.push(need.unreadable(folder, reason))
                }
                Some(Err(reason)) => self
                    .plan
                    .findings
                    .push(Need::WANTED.unreadable(folder, reason)),
                Some(Ok(entries)) => {
                    for entry in entries {
                        if !is_folder(entry) {
                            files.push(entry.clone());
                        } else if depth > 0 && !NOT_SEARCHED.contains(&&entry[folder.len()..]) {
                            folders.push((entry, depth - 1));
                        }
                    }
                }
            }
        }
        let error = Diagnostic::error(
            "limit",
            format!("there are more than {MOST_FOLDERS} folders in here"),
        );
        self.plan.requests.clear();
        self.plan.findings.push(
            error
                .in_file(root)
                .with_remedy("name the folder that holds the story"),
        );
        Vec::new()
    }

    pub(super) fn folder(&mut self, root: &str) {
        let files = self.walk(root, usize::MAX, Need::REQUIRED);
        if !self.plan.requests.is_empty() || self.plan.findings.has_errors() {
            return;
        }
        let with = |extension| {
            files
                .iter()
                .filter(move |path| has_extension(path, extension))
        };
        let level = |path: &String| path.matches('/').count();
        // A main file lies above what it includes, and its folder is where those are looked for.
        let formats = &self.store.formats;
        let mut of_formats = Vec::from_iter(files.iter().filter(|path| formats.of(path).is_some()));
        of_formats.sort_by_key(|path| level(path));
        let top = with(STORY).chain(with(PROJECT)).map(level).min();
        let at_top = |extension| {
            with(extension)
                .filter(|path| Some(level(path)) == top)
                .collect::<Vec<_>>()
        };
        let stories = Some(at_top(STORY)).filter(|stories| !stories.is_empty());
        match stories.unwrap_or_else(|| at_top(PROJECT)).as_slice() {
            [] if [SCRIPT, FLOW, SCHEDULE]
                .into_iter()
                .flat_map(with)
                .chain(exports(&files))
                .chain(of_formats.iter().copied())
                .next()
                .is_none() =>
            {
                if self.exports_in(root, &files) {
                    return;
                }
                match Vec::from_iter(with(pack::EXTENSION))[..] {
                    [] => {}
                    [only] => return self.root_file(only),
                    [first, second, ..] => return self.refuse_several(root, first, second),
                }
                let error = Diagnostic::error("no-sources", "there is no story in this folder")
                    .in_file(shown(root));
                self.plan.findings.push(error.with_remedy(format!(
                    "name one with a `{SCRIPT}`, `{FLOW}`, `{PROJECT}` or `{STORY}` file, or an articy export"
                )));
            }
            [] => {
                with(SCRIPT)
                    .chain(with(FLOW))
                    .chain(exports(&files))
                    .for_each(|path| self.lone_source(path));
                for path in of_formats {
                    if !self.taken.contains(&(path.clone(), None)) {
                        self.lone_source(path);
                    }
                }
                self.plan.origins.loose.extend(with(".ysls.json").cloned());
                with(".ysls.json").for_each(|path| self.definitions(path, Need::REQUIRED));
                with(SCHEDULE).for_each(|path| self.schedule(path, Need::REQUIRED));
                with(SEQUENCE).for_each(|path| self.sequence(path, Need::REQUIRED));
            }
            [only] => {
                self.root_file(only);
                // A project leaves files out on purpose; a story file may have been forgotten.
                if has_extension(only, STORY) {
                    self.warn_of_unlisted(only, with(SCRIPT).chain(with(FLOW)).chain(of_formats));
                }
            }
            [first, second, ..] => self.refuse_several(root, first, second),
        }
    }

    fn refuse_several(&mut self, root: &str, first: &str, second: &str) {
        let error = Diagnostic::error(
            "several-stories",
            "there is more than one story in this folder",
        );
        let remedy = format!("name one, such as `{first}` or `{second}`");
        self.plan
            .findings
            .push(error.in_file(shown(root)).with_remedy(remedy));
    }

    fn warn_of_unlisted<'p>(&mut self, story: &str, sources: impl Iterator<Item = &'p String>) {
        let has_project = self
            .taken
            .iter()
            .any(|(path, _)| has_extension(path, PROJECT));
        if has_project || self.plan.findings.has_errors() {
            return;
        }
        let beside_story = as_folder(&beside(story, ""));
        for path in sources.filter(|path| path.starts_with(&beside_story)) {
            if !self.taken.contains(&(path.clone(), None)) {
                let warning = Diagnostic::warning(
                    "unlisted",
                    "this file is no part of the story, and was not read",
                );
                self.plan.findings.push(
                    warning
                        .in_file(path)
                        .with_remedy(format!("add it to `sources` in `{story}`")),
                );
            }
        }
    }
}

fn shown(folder: &str) -> &str {
    if folder.is_empty() { "." } else { folder }
}
