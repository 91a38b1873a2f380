//! Finds out which files a story needs, takes them as they come, and builds it.

mod drivers;
mod manifest;
mod packed;
pub(crate) mod paths;
mod plan;
mod tag;

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use greenroom_story::source::Span;
use greenroom_story::{
    Diagnostic, Diagnostics, Locale, Story, StoryBuilder, Value, ValueType, decode_source,
};

pub use drivers::{load_files, load_path};
#[cfg(any(feature = "articy", feature = "yarn"))]
pub(crate) use plan::Need;
pub(crate) use plan::Planner;
use plan::{Plan, Store, Supplied};
pub use tag::TaggedFile;

use crate::SourceFormat;

/// The reason for [`StoryLoader::supply_folder`] where a folder may well be there.
pub const NEVER_LISTED: &str = "a web host does not list its folders";

/// Loads a story without doing any I/O: it asks for files, and its driver supplies them.
///
/// ```
/// # use greenroom_import::{Request, StoryLoader};
/// # let read = |_: &str| Ok(b"(version: 1, sources: [])".to_vec());
/// # let list = |_: &str| Ok(Vec::new());
/// let mut loader = StoryLoader::new("story/village.story.ron");
/// loader.declare_fact("hour", 8);
/// while let Some(request) = loader.next_request() {
///     match request {
///         Request::File(path) => loader.supply_file(&path, read(&path)),
///         Request::Folder(path) => loader.supply_folder(&path, list(&path)),
///     }
/// }
/// let story = loader.finish()?.story;
/// # Ok::<(), greenroom_story::Diagnostics>(())
/// ```
#[derive(Debug)]
pub struct StoryLoader {
    root: String,
    facts: Vec<(String, Value)>,
    functions: Vec<(String, Vec<ValueType>, ValueType)>,
    commands: Vec<String>,
    store: Store,
    pending: VecDeque<Request>,
    /// Once a pack is being read.
    unpacking: Option<packed::Unpacking>,
}

/// Something that a [`StoryLoader`] needs. Paths use `/`, and are joined to the root's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Request {
    /// The bytes of this file, for [`StoryLoader::supply_file`].
    File(String),
    /// The entries of this folder, for [`StoryLoader::supply_folder`]. The path ends in `/`, or is
    /// empty for the folder that relative paths start from.
    ///
    /// Only a folder as the root, a `.yarnproject` that has wildcards or is older than Yarn Spinner
    /// 2.3, and a localised articy:draft 3 export ask for this.
    Folder(String),
}

/// A story, and what came with it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The story.
    pub story: Story,
    /// What is probably not as its writer meant.
    pub warnings: Diagnostics,
    /// The codes of the warnings that the story file turns off. `warnings` has none of them; give
    /// them to [`Diagnostics::allow`] for what is found later, as in schedules.
    pub allowed: Vec<String>,
    /// The seed that the story file asks for.
    pub seed: Option<u64>,
    /// The schedules that the story file lists, unread.
    pub schedules: Vec<SourceFile>,
    /// The sequences that the story file lists, unread.
    pub sequences: Vec<SourceFile>,
    #[doc(hidden)]
    pub origins: Origins,
}

/// What the `greenroom` command needs to know of a story's files. It is no part of the stable API.
#[derive(Debug, Default)]
pub struct Origins {
    /// The file or folder that was asked for.
    pub root: String,
    pub story_file: Option<SourceFile>,
    pub fluent: Vec<(Locale, SourceFile)>,
    /// The sources and definitions that were loaded without a story file.
    pub loose: Vec<String>,
    /// Every file that the story read.
    pub files: Vec<String>,
    pub fallbacks: BTreeMap<Locale, Vec<Locale>>,
    /// The ids of the translations that Yarn Spinner has marked as needing an update.
    pub outdated: Vec<(Locale, String)>,
}

/// A file's path and its decoded text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceFile {
    /// Its path, as it was requested.
    pub path: String,
    /// Its text.
    pub text: Arc<str>,
}

impl SourceFile {
    /// Places a finding at the first mention of `near`, or else in the file as a whole.
    pub(crate) fn place(&self, diagnostic: Diagnostic, near: &str) -> Diagnostic {
        match greenroom_ron::find_word(&self.text, 0..self.text.len(), near) {
            Some(place) => diagnostic.at(&self.path, &self.text, place),
            None => diagnostic.in_file(&self.path),
        }
    }
}

impl StoryLoader {
    /// Starts from a `.story.ron`, `.yarn`, `.yarnproject`, `.ink` or `.flow.ron` file, a Twine story,
    /// an articy export or a `.greenroom` pack.
    ///
    /// A `.schedule.ron` file gives an empty story with that schedule. A path that ends in `/` is a folder. It stands for the one story file or Yarn project in
    /// it, or else for all of its sources.
    pub fn new(root_path: &str) -> Self {
        let path = paths::normalise(root_path);
        let root = if root_path.ends_with(['/', '\\']) {
            paths::as_folder(&path)
        } else {
            path
        };
        Self {
            root,
            facts: Vec::new(),
            functions: Vec::new(),
            commands: Vec::new(),
            store: Store::default(),
            pending: VecDeque::new(),
            unpacking: None,
        }
    }

    /// Adds a kind of source, before the first request. It takes its extensions from any other.
    pub fn add_format(&mut self, format: impl SourceFormat) -> &mut Self {
        self.store.formats.0.push(Arc::new(format));
        self
    }

    /// Declares a fact of the game's. The story may declare it again, with the same type.
    pub fn declare_fact(&mut self, name: &str, default: impl Into<Value>) -> &mut Self {
        self.facts
            .push((name.trim_start_matches('$').to_owned(), default.into()));
        self
    }

    /// Declares a function of the game's, so that its calls are checked and need no inference.
    pub fn declare_function(
        &mut self,
        name: &str,
        parameters: &[ValueType],
        returns: ValueType,
    ) -> &mut Self {
        self.functions
            .push((name.to_owned(), parameters.to_vec(), returns));
        self
    }

    /// Names a command that the game handles. Once any is named, the others draw a warning.
    pub fn declare_command(&mut self, name: &str) -> &mut Self {
        self.commands.push(name.to_owned());
        self
    }

    /// The next thing to supply. Each is asked for once, and what is supplied may lead to more,
    /// so the story is complete when this gives `None` with no request unanswered.
    pub fn next_request(&mut self) -> Option<Request> {
        if self.pending.is_empty() {
            self.pending = self.plan().requests.into();
            self.pending
                .retain(|request| self.store.asked.insert(request.clone()));
        }
        self.pending.pop_front()
    }

    /// Answers a [`Request::File`] with the bytes, or with why they cannot be read.
    pub fn supply_file(&mut self, path: impl AsRef<str>, bytes: Result<Vec<u8>, String>) {
        let path = paths::normalise(path.as_ref());
        let bytes = match bytes {
            Ok(bytes) if packed::is_pack(&path) => {
                self.store.files.insert(path, Supplied::Pack(bytes));
                return;
            }
            other => other,
        };
        #[cfg(feature = "articy")]
        if let Ok(bytes) = &bytes
            && bytes.len() <= greenroom_story::limits::SOURCE_BYTES
            && crate::articy::is_binary(&path, bytes)
        {
            self.store
                .files
                .insert(path, Supplied::Binary(bytes[..].into()));
            return;
        }
        let supplied = match bytes.map(|bytes| decode_source(&path, bytes)) {
            Ok(Ok(text)) => Supplied::Text(text.into()),
            Ok(Err(diagnostic)) => Supplied::Undecodable(diagnostic),
            Err(reason) => Supplied::Unreadable(reason),
        };
        self.store.files.insert(path, supplied);
    }

    /// Answers a [`Request::Folder`] with its entries as full paths, those of folders ending in
    /// `/`, or with why it cannot be listed.
    pub fn supply_folder(&mut self, path: impl AsRef<str>, entries: Result<Vec<String>, String>) {
        let folder = paths::as_folder(&paths::normalise(path.as_ref()));
        let entries = entries.map(|entries| {
            let mut entries: Vec<_> = entries
                .iter()
                .filter_map(|entry| paths::entry_of(&folder, entry))
                .collect();
            entries.sort();
            entries
        });
        self.store.folders.insert(folder, entries);
    }

    /// The paths of the story's Yarn scripts, once all has been supplied.
    ///
    /// # Errors
    /// If a file cannot be read, or the story file or project that lists them has a mistake.
    #[cfg(feature = "yarn")]
    pub fn yarn_paths(&self) -> Result<Vec<String>, Diagnostics> {
        Ok(self
            .complete_plan()?
            .yarn
            .scripts
            .into_iter()
            .map(|script| script.path)
            .collect())
    }

    /// Builds and checks the story.
    ///
    /// # Errors
    /// Every finding, warnings included, if any is an error.
    pub fn finish(mut self) -> Result<Loaded, Diagnostics> {
        if let Some(loaded) = self.finish_pack() {
            return Ok(loaded?);
        }
        let plan = self.complete_plan()?;
        plan.check_locales(&self.root)?;
        let base = plan.base_locale;
        #[cfg(feature = "articy")]
        let exports = crate::articy::Opened::new(&plan.articy)?;
        #[cfg(feature = "articy")]
        let base = base.or_else(|| exports.locale());
        let base = base.unwrap_or_default();
        let mut builder = StoryBuilder::new(base.clone());
        for (locale, fallbacks) in &plan.fallbacks {
            builder.set_fallbacks(locale, fallbacks);
        }
        for finding in plan.findings {
            builder.report(Span::default(), finding);
        }
        for (name, default) in self.facts {
            builder.declare_fact(&name, default, Span::default());
        }
        for (name, parameters, returns) in &self.functions {
            builder.declare_function(name, parameters, *returns, Span::default());
        }
        for name in &self.commands {
            builder.declare_command(name);
        }
        let unless_allowed = |mut findings: Diagnostics| {
            findings.allow(&plan.allowed);
            findings
        };
        for flow in plan.flows {
            builder.add_flow(&flow.path, flow.text);
        }
        #[cfg(feature = "articy")]
        exports.import(&base, &mut builder)?;
        for (format, sources) in self.store.formats.0.iter().zip(&plan.of_formats) {
            if !sources.files.is_empty() {
                format.lower(sources, &mut builder);
            }
        }
        #[cfg(feature = "yarn")]
        let Ok(outdated) = crate::yarn::import(&plan.yarn, &mut builder) else {
            return Err(unless_allowed(builder.into_diagnostics()));
        };
        for (locale, file) in &plan.origins.fluent {
            builder.add_fluent(locale, &file.path, file.text.clone());
        }
        if let Some(file) = &plan.origins.story_file {
            builder.add_renames(&file.path, file.text.clone());
        }
        let (story, warnings) = builder.finish().map_err(unless_allowed)?;
        Ok(Loaded {
            story,
            warnings: unless_allowed(warnings),
            allowed: plan.allowed,
            seed: plan.seed,
            schedules: plan.schedules,
            sequences: plan.sequences,
            origins: Origins {
                root: self.root,
                files: self.store.files.into_keys().collect(),
                fallbacks: plan.fallbacks.into_iter().collect(),
                #[cfg(feature = "yarn")]
                outdated,
                ..plan.origins
            },
        })
    }

    fn plan(&self) -> Plan {
        Planner::new(&self.store).plan(&self.root)
    }

    fn complete_plan(&self) -> Result<Plan, Diagnostics> {
        let mut plan = self.plan();
        plan.findings.extend(plan.requests.drain(..).map(
            |(Request::File(path) | Request::Folder(path))| {
                Diagnostic::error("unreadable", "this was never supplied to the loader")
                    .in_file(path)
                    .with_remedy("answer every request before finishing")
            },
        ));
        if plan.findings.has_errors() {
            Err(plan.findings)
        } else {
            Ok(plan)
        }
    }
}
