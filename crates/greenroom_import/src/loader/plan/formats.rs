//! The files of each [`SourceFormat`](crate::SourceFormat) in the plan, with what they include.

use super::{Need, Planner, Supplied};
use crate::loader::paths::{beside, has_extension};

impl Planner<'_> {
    pub(super) fn of_format(&mut self, format: usize, main: &str, need: Need) {
        let mut read = self.plan.of_formats[format].files.len();
        self.take(format, main, need);
        while let Some(file) = self.plan.of_formats[format].files.get(read).cloned() {
            for place in self.store.formats.0[format].includes(&file) {
                let Some(typed) = file.text.get(place.clone()) else {
                    continue;
                };
                let is_missing = |path: &String| {
                    matches!(self.store.files.get(path), Some(Supplied::Unreadable(_)))
                };
                let path = Some(beside(main, typed)).filter(|path| !is_missing(path));
                let path = path.unwrap_or_else(|| beside(&file.path, typed));
                let included = self.take(format, &path, Need::required_by(&file, typed));
                self.plan.of_formats[format].includes[read]
                    .extend(included.map(|it| (place.start, it)));
            }
            read += 1;
        }
    }

    /// The format that knows a file by its text, once that is at hand.
    pub(super) fn recognised(&self, path: &str) -> Option<usize> {
        let Supplied::Text(text) = self.store.files.get(path)? else {
            return None;
        };
        let (path, text) = (path.to_owned(), text.clone());
        let file = crate::SourceFile { path, text };
        (self.store.formats.0.iter()).rposition(|format| format.recognises(&file))
    }

    /// Takes the exports at the top of a folder that has no other source. False if there are none.
    pub(super) fn exports_in(&mut self, folder: &str, files: &[String]) -> bool {
        let is_export = |path: &&String| {
            let is_at_top = !path.get(folder.len()..).unwrap_or_default().contains('/');
            is_at_top && [".html", ".json"].iter().any(|it| has_extension(path, it))
        };
        let mut has_any = false;
        for path in files.iter().filter(is_export) {
            if !self.store.files.contains_key(path) || self.recognised(path).is_some() {
                self.lone_source(path);
                has_any = true;
            }
        }
        has_any
    }

    /// The file's index among those of its format, once it is at hand.
    fn take(&mut self, format: usize, path: &str, need: Need) -> Option<usize> {
        if let Some(file) = self.file(path, None, need) {
            let sources = &mut self.plan.of_formats[format];
            self.indices
                .insert((format, file.path.clone()), sources.files.len());
            sources.files.push(file);
            sources.includes.push(Vec::new());
        }
        self.indices.get(&(format, path.to_owned())).copied()
    }

    /// Refuses a file that only looks like one that can be read, and says whether it did.
    pub(super) fn refuse_ink(&mut self, path: &str, need: Need) -> bool {
        let is_compiled = || match self.store.files.get(path) {
            Some(Supplied::Text(text)) => {
                text[..text.floor_char_boundary(40)].contains("\"inkVersion\"")
            }
            _ => false,
        };
        let (what, remedy) = if has_extension(path, ".ink.json") || is_compiled() {
            (
                "compiled Ink, which has lost its lines and their places",
                "name the `.ink` file that it was compiled from",
            )
        } else if has_extension(path, ".ink") {
            (
                "an Ink file, and this build reads none",
                "turn on the Cargo feature `ink`",
            )
        } else {
            return false;
        };
        let finding = need.finding("unknown-format", path, format!("`{path}` is {what}"));
        self.plan.findings.push(finding.with_remedy(remedy));
        true
    }

    /// The same for Twine. An export is known by its text, so that is asked for first.
    pub(super) fn refuse_twine(&mut self, path: &str, need: Need) -> bool {
        let is = |endings: &[&str]| endings.iter().any(|it| has_extension(path, it));
        let (what, remedy) = match self.store.files.get(path) {
            None if is(&[".html", ".htm", ".json"]) => {
                self.file(path, None, need);
                return true;
            }
            _ if !cfg!(feature = "twine") && is(&[".twee", ".tw", ".html", ".htm"]) => (
                "a Twine story, and this build reads none",
                "turn on the Cargo feature `twine`",
            ),
            Some(Supplied::Text(_)) if is(&[".html", ".htm"]) => (
                "a page with no Twine 2 story in it",
                "use Twine's Publish to File; import a Twine 1 story into Twine 2 first",
            ),
            _ => return false,
        };
        let finding = need.finding("unknown-format", path, format!("`{path}` is {what}"));
        self.plan.findings.push(finding.with_remedy(remedy));
        true
    }
}
