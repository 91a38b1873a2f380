//! Works out from the files at hand what the story consists of, and what is still missing.
//!
//! The plan is made afresh from the root whenever the loader runs out of requests, so it does not
//! depend on the order in which they were answered.

mod articy;
mod folder;
mod formats;
mod yarn;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use greenroom_story::{Diagnostic, Diagnostics, Locale, Severity, limits};

use super::manifest::plan_manifest;
use super::packed::is_pack;
use super::paths::{self, has_extension};
use super::{NEVER_LISTED, Origins, Request, SourceFile};
use crate::format::{Formats, Sources};

const STORY: &str = ".story.ron";
const FLOW: &str = ".flow.ron";
const SCHEDULE: &str = ".schedule.ron";
const SEQUENCE: &str = ".sequence.ron";
const SCRIPT: &str = ".yarn";
const PROJECT: &str = ".yarnproject";
const MOST_PLACED: usize = 200;

/// What has been asked for and supplied.
#[derive(Debug, Default)]
pub(super) struct Store {
    pub formats: Formats,
    pub asked: HashSet<Request>,
    pub files: HashMap<String, Supplied>,
    pub folders: HashMap<String, Result<Vec<String>, String>>,
}

#[derive(Debug)]
pub(super) enum Supplied {
    Text(Arc<str>),
    Pack(Vec<u8>),
    #[cfg(feature = "articy")]
    Binary(Arc<[u8]>),
    Undecodable(Diagnostic),
    Unreadable(String),
}

#[derive(Default)]
pub(super) struct Plan {
    pub requests: Vec<Request>,
    pub findings: Diagnostics,
    pub base_locale: Option<Locale>,
    locales: HashSet<Locale>,
    pub fallbacks: Vec<(Locale, Vec<Locale>)>,
    pub seed: Option<u64>,
    pub allowed: Vec<String>,
    /// The path of the pack that is the whole story.
    pub pack: Option<String>,
    pub flows: Vec<SourceFile>,
    /// For each of the store's formats.
    pub of_formats: Vec<Sources>,
    pub origins: Origins,
    pub schedules: Vec<SourceFile>,
    pub sequences: Vec<SourceFile>,
    #[cfg(feature = "articy")]
    pub articy: Vec<crate::articy::Export>,
    #[cfg(feature = "yarn")]
    pub yarn: crate::yarn::Sources,
}

impl Plan {
    /// Each locale is compared with every other, to find its fallbacks.
    pub fn check_locales(&self, root: &str) -> Result<(), Diagnostic> {
        if self.locales.len() <= limits::LOCALES {
            return Ok(());
        }
        let message = format!(
            "this story has more locales than the limit of {}",
            limits::LOCALES
        );
        let error = Diagnostic::error("limit", message).in_file(root);
        Err(error.with_remedy("list only those that the game ships in"))
    }
}

/// Who asks for a file, and how bad it is if it is not there.
#[derive(Clone, Copy)]
pub(crate) struct Need<'a> {
    severity: Severity,
    /// The file that names it, and the name as typed there.
    named_in: Option<(&'a SourceFile, &'a str)>,
    is_placed: bool,
}

impl<'a> Need<'a> {
    const REQUIRED: Self = Self {
        severity: Severity::Error,
        named_in: None,
        is_placed: true,
    };
    const WANTED: Self = Self {
        severity: Severity::Warning,
        named_in: None,
        is_placed: true,
    };

    pub fn required_by(file: &'a SourceFile, typed: &'a str) -> Self {
        Self {
            named_in: Some((file, typed)),
            ..Self::REQUIRED
        }
    }

    #[cfg(feature = "yarn")]
    pub fn wanted_by(file: &'a SourceFile, typed: &'a str) -> Self {
        Self {
            named_in: Some((file, typed)),
            ..Self::WANTED
        }
    }

    fn finding(self, code: &'static str, path: &str, message: String) -> Diagnostic {
        let finding = Diagnostic::new(self.severity, code, message);
        match self.named_in {
            Some((file, typed)) if self.is_placed => file.place(finding, typed),
            Some((file, _)) => finding.in_file(&file.path),
            None => finding.in_file(path),
        }
    }

    fn stray_pack(self, path: &str) -> Diagnostic {
        let message = format!("`{path}` is a whole story, packed, and cannot be part of another");
        self.finding("packed", path, message)
            .with_remedy("list its sources here, or load the pack by itself")
    }

    fn never_listed(self, folder: &str) -> Diagnostic {
        let message = format!("the files in `{folder}` cannot be found: {NEVER_LISTED}");
        self.finding("never-listed", folder, message).with_remedy(
            "ship what `greenroom pack` makes of the story, or name each file in a story file",
        )
    }

    fn unreadable(self, path: &str, reason: &str) -> Diagnostic {
        let remedy = match self.named_in {
            Some(_) => "check the path, which is relative to this file",
            None => "check the path",
        };
        self.finding(
            "unreadable",
            path,
            format!("`{path}` cannot be read: {reason}"),
        )
        .with_remedy(remedy)
    }
}

pub(crate) struct Planner<'a> {
    store: &'a Store,
    /// A file that is listed twice, for the same locale if any, counts once.
    taken: HashSet<(String, Option<Locale>)>,
    /// Of each format's files, by their paths.
    indices: HashMap<(usize, String), usize>,
    pub(super) plan: Plan,
}

impl<'a> Planner<'a> {
    pub(super) fn new(store: &'a Store) -> Self {
        Self {
            store,
            taken: HashSet::new(),
            indices: HashMap::new(),
            plan: Plan {
                of_formats: vec![Sources::default(); store.formats.0.len()],
                ..Plan::default()
            },
        }
    }

    pub(super) fn plan(mut self, root: &str) -> Plan {
        if paths::is_folder(root) {
            self.folder(root);
        } else {
            self.root_file(root);
        }
        self.plan
    }

    fn root_file(&mut self, path: &str) {
        if has_extension(path, STORY) {
            self.list(path, Need::REQUIRED, plan_manifest);
        } else if is_pack(path) {
            match self.store.files.get(path) {
                Some(Supplied::Pack(_)) => self.plan.pack = Some(path.to_owned()),
                _ => _ = self.file(path, None, Need::REQUIRED),
            }
        } else if has_extension(path, SCHEDULE) {
            self.schedule(path, Need::REQUIRED);
        } else if has_extension(path, SEQUENCE) {
            self.sequence(path, Need::REQUIRED);
        } else {
            self.lone_source(path);
            self.plan
                .of_formats
                .iter_mut()
                .for_each(|it| it.is_whole_story = true);
        }
    }

    /// A source that no story file lists. A flow then takes its text from the file beside it.
    fn lone_source(&mut self, path: &str) {
        self.plan.origins.loose.push(path.to_owned());
        self.source(path, Need::REQUIRED);
        if let Some(stem) = paths::without_extension(path, FLOW) {
            self.fluent(Locale::default(), &format!("{stem}.ftl"), Need::WANTED);
        }
    }

    /// Placing a finding reads the file that lists it, so only the first of thousands are placed.
    fn placed_if_few<'n>(&self, mut need: Need<'n>) -> Need<'n> {
        need.is_placed = self.plan.findings.len() < MOST_PLACED;
        need
    }

    pub(super) fn source(&mut self, path: &str, need: Need) {
        let need = self.placed_if_few(need);
        if is_pack(path) {
            self.plan.findings.push(need.stray_pack(path));
        } else if let Some(format) = self.store.formats.of(path) {
            self.of_format(format, path, need);
        } else if self.refuse_ink(path, need) {
        } else if has_extension(path, FLOW) {
            let flow = self.file(path, None, need);
            self.plan.flows.extend(flow);
        } else if has_extension(path, SCRIPT) {
            self.script(path, need);
        } else if has_extension(path, PROJECT) {
            self.project(path, need);
        } else if let Some(format) = self.recognised(path) {
            self.of_format(format, path, need);
        } else if self.refuse_twine(path, need) {
        } else if articy::can_be_export(path) {
            self.export(path, need);
        } else if need.named_in.is_some() || self.file(path, None, need).is_some() {
            // The root is asked for first, so that a mistyped folder is reported as missing.
            let or_story = if need.named_in.is_none() {
                ", or a story's in `.story.ron`"
            } else {
                ""
            };
            let finding = need.finding(
                "unknown-format",
                path,
                format!("`{path}` is no kind of source that Greenroom reads"),
            );
            let others = String::from_iter(
                self.store
                    .formats
                    .extensions()
                    .map(|it| format!("`.{it}`, ")),
            );
            self.plan.findings.push(finding.with_remedy(format!(
                "a source's name ends in `{SCRIPT}`, `{PROJECT}`, {others}`{FLOW}`, `.json` or `.articyue`{or_story}"
            )));
        }
    }

    /// A file that lists others.
    fn list(
        &mut self,
        path: &str,
        need: Need,
        read: fn(&mut Planner, &SourceFile) -> Result<(), Diagnostic>,
    ) {
        let mistake = self
            .file(path, None, need)
            .and_then(|file| read(self, &file).err());
        self.plan.findings.extend(mistake);
    }

    /// The story file's own choice comes first, and so wins over its projects'.
    pub(crate) fn offer_base_locale(&mut self, locale: Locale) {
        self.plan.base_locale.get_or_insert(locale);
    }

    pub(super) fn fluent(&mut self, locale: Locale, path: &str, need: Need) {
        let file = self.file(path, Some(&locale), need);
        self.plan
            .origins
            .fluent
            .extend(file.map(|file| (locale, file)));
    }

    pub(super) fn schedule(&mut self, path: &str, need: Need) {
        let file = self.file(path, None, need);
        self.plan.schedules.extend(file);
    }

    pub(super) fn sequence(&mut self, path: &str, need: Need) {
        let file = self.file(path, None, need);
        self.plan.sequences.extend(file);
    }

    pub(crate) fn file(
        &mut self,
        path: &str,
        locale: Option<&Locale>,
        need: Need,
    ) -> Option<SourceFile> {
        if !self.taken.insert((path.to_owned(), locale.cloned())) {
            return None;
        }
        self.plan.locales.extend(locale.cloned());
        let need = self.placed_if_few(need);
        match self.store.files.get(path) {
            Some(Supplied::Text(text)) => {
                return Some(SourceFile {
                    path: path.to_owned(),
                    text: text.clone(),
                });
            }
            #[cfg(feature = "articy")]
            Some(Supplied::Binary(_)) => self
                .plan
                .findings
                .push(need.unreadable(path, "it is not text")),
            Some(Supplied::Pack(_)) => self.plan.findings.push(need.stray_pack(path)),
            Some(Supplied::Undecodable(finding)) => self.plan.findings.push(finding.clone()),
            Some(Supplied::Unreadable(reason)) => {
                self.plan.findings.push(need.unreadable(path, reason))
            }
            None => self.plan.requests.push(Request::File(path.to_owned())),
        }
        None
    }
}
