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
}
