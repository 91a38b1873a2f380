//! Yarn's files in the plan, or the reason why they cannot be in it.

#[cfg(feature = "yarn")]
use std::sync::Arc;

#[cfg(feature = "yarn")]
use greenroom_story::Diagnostic;
use greenroom_story::Locale;

use super::{Need, Planner};
#[cfg(feature = "yarn")]
use super::{Request, SourceFile, Supplied};

#[cfg(feature = "yarn")]
impl Planner<'_> {
    pub(crate) fn script(&mut self, path: &str, need: Need) {
        let file = self.file(path, None, need);
        self.plan.yarn.scripts.extend(file);
    }

    pub(crate) fn add_script(&mut self, file: SourceFile) {
        self.plan.yarn.scripts.push(file);
    }

    pub(crate) fn is_base_locale(&self, locale: &Locale) -> bool {
        *locale == self.plan.base_locale.clone().unwrap_or_default()
    }

    pub(crate) fn report(&mut self, finding: Diagnostic) {
        self.plan.findings.push(finding);
    }

    /// Whether anything has been asked for, so that the plan will be made again.
    pub(crate) fn is_waiting(&self) -> bool {
        !self.plan.requests.is_empty()
    }

    /// Asks for a file, and says whether it is not known to be missing.
    pub(crate) fn may_be_file(&mut self, path: &str) -> bool {
        let supplied = self.store.files.get(path);
        self.plan
            .requests
            .extend(supplied.is_none().then(|| Request::File(path.to_owned())));
        !matches!(supplied, Some(Supplied::Unreadable(_)))
    }

    /// The same, of a folder.
    pub(crate) fn may_be_folder(&mut self, path: &str) -> bool {
        let supplied = self.store.folders.get(path);
        self.plan
            .requests
            .extend(supplied.is_none().then(|| Request::Folder(path.to_owned())));
        supplied.is_none_or(Result::is_ok)
    }

    /// Asks for a file that need not exist.
    pub(crate) fn optional_text(&mut self, path: &str) -> Option<Arc<str>> {
        self.may_be_file(path);
        match self.store.files.get(path)? {
            Supplied::Text(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub(crate) fn project(&mut self, path: &str, need: Need) {
        self.list(path, need, crate::yarn::plan_project);
    }

    pub(crate) fn definitions(&mut self, path: &str, need: Need) {
        let file = self.file(path, None, need);
        self.plan.yarn.definitions.extend(file);
    }

    pub(crate) fn strings(&mut self, locale: Locale, path: &str, need: Need) {
        // The scripts are the base language's text; its table is only an old copy of them.
        if !self.is_base_locale(&locale) {
            let file = self.file(path, Some(&locale), need);
            self.plan
                .yarn
                .strings
                .extend(file.map(|file| (locale, file)));
        }
    }
}

#[cfg(not(feature = "yarn"))]
impl Planner<'_> {
    pub(crate) fn script(&mut self, path: &str, need: Need) {
        let finding = need.finding(
            "unknown-format",
            path,
            format!("`{path}` is a Yarn file, and this build reads none"),
        );
        self.plan
            .findings
            .push(finding.with_remedy("turn on the Cargo feature `yarn`"));
    }

    pub(crate) fn project(&mut self, path: &str, need: Need) {
        self.script(path, need);
    }

    pub(crate) fn definitions(&mut self, path: &str, need: Need) {
        self.script(path, need);
    }

    pub(crate) fn strings(&mut self, _: Locale, path: &str, need: Need) {
        self.script(path, need);
    }
}
