//! articy's files in the plan, or the reason why they cannot be in it.

#[cfg(feature = "articy")]
use std::sync::Arc;

use super::{Need, Planner};
#[cfg(feature = "articy")]
use super::{Request, Supplied};
use crate::loader::paths::{self, has_extension};

/// Whether a file that is named as a source is taken for an export.
pub(super) fn can_be_export(path: &str) -> bool {
    has_extension(path, ".json") || is_export(path)
}

/// Whether its name alone shows that a file is an export: `.articyue`, `.articy.json` and the like.
fn is_export(path: &str) -> bool {
    let stem = paths::without_extension(path, ".json").unwrap_or(path);
    let extension = stem.rsplit_once('.').map_or("", |(_, extension)| extension);
    extension.to_lowercase().starts_with("articy") && !extension.contains('/')
}

/// The exports among a folder's files. Many tools write a `manifest.json`, but not these beside it.
pub(super) fn exports(files: &[String]) -> impl Iterator<Item = &String> {
    files.iter().filter(|path| {
        let is_manifest = path.rsplit('/').next() == Some("manifest.json");
        is_export(path)
            || (is_manifest && files.contains(&paths::beside(path, "object_definitions.json")))
    })
}

#[cfg(feature = "articy")]
impl Planner<'_> {
    pub(super) fn export(&mut self, path: &str, need: Need) {
        if self.binary(path).is_some() && !self.taken.insert((path.to_owned(), None)) {
            return;
        }
        match crate::articy::plan_export(self, path, need) {
            Ok(export) => self.plan.articy.extend(export),
            Err(mistake) => self.plan.findings.push(mistake),
        }
    }

    /// An archive or a workbook that has been supplied.
    pub(crate) fn binary(&self, path: &str) -> Option<Arc<[u8]>> {
        match self.store.files.get(path)? {
            Supplied::Binary(bytes) => Some(bytes.clone()),
            _ => None,
        }
    }

    /// Asks for a file that need not exist.
    pub(crate) fn optional_binary(&mut self, path: &str) -> Option<Arc<[u8]>> {
        match self.store.files.get(path) {
            None => self.plan.requests.push(Request::File(path.to_owned())),
            Some(Supplied::Undecodable(finding)) => self.plan.findings.push(finding.clone()),
            Some(_) => {}
        }
        self.binary(path)
    }

    /// What is in the same folder, if that can be listed.
    pub(crate) fn siblings(&mut self, path: &str) -> Vec<String> {
        let folder = paths::as_folder(&paths::beside(path, ""));
        match self.store.folders.get(&folder) {
            Some(Err(reason)) if reason == crate::NEVER_LISTED => {
                let finding = Need::WANTED.never_listed(&folder).in_file(path);
                let remedy = "for its other languages, ship what `greenroom pack` makes of it";
                self.plan.findings.push(finding.with_remedy(remedy));
            }
            Some(entries) => return entries.clone().unwrap_or_default(),
            None => self.plan.requests.push(Request::Folder(folder)),
        }
        Vec::new()
    }
}

#[cfg(not(feature = "articy"))]
impl Planner<'_> {
    pub(super) fn export(&mut self, path: &str, need: Need) {
        let message = format!("`{path}` is an articy export, and this build reads none");
        let finding = need.finding("unknown-format", path, message);
        self.plan
            .findings
            .push(finding.with_remedy("turn on the Cargo feature `articy`"));
    }
}
