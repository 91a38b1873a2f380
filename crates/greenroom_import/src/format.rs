//! The door through which a kind of source file joins a story.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use greenroom_story::{Diagnostics, StoryBuilder};

use crate::SourceFile;
use crate::loader::paths::has_extension;

/// A kind of source file, and how it is lowered into the story's graph.
///
/// Give one to [`StoryLoader::add_format`](crate::StoryLoader::add_format). Its files can then be
/// a story's root or be listed in a story file, and they get saves, translation and reloading as
/// any source does. They are lowered after flow files and articy exports and before Yarn, and may
/// name the talks and facts of all of those.
///
/// ```
/// use greenroom_import::{SourceFormat, Sources, StoryLoader};
/// use greenroom_story::source::{Checks, Line, Step, StepKind, Talk};
/// use greenroom_story::{StoryBuilder, escape_markup};
///
/// /// A sign: its talk's name, and then one line of text.
/// struct Signs;
///
/// impl SourceFormat for Signs {
///     fn extensions(&self) -> &[&str] {
///         &["sign"]
///     }
///
///     fn lower(&self, sources: &Sources, builder: &mut StoryBuilder) {
///         for file in sources.files() {
///             let id = builder.add_file(&file.path, file.text.clone(), Checks::Strict);
///             let (name, text) = file.text.split_once('\n').unwrap_or((&file.text, ""));
///             let span = id.span(0..name.len());
///             let mut line = Line::new(format!("{name}-sign"), span);
///             line.text = Some(escape_markup(text));
///             builder.add_talk(&Talk::new(name, span, vec![Step::new(StepKind::Line(line), span)]));
///         }
///     }
/// }
///
/// let mut loader = StoryLoader::new("inn.sign");
/// loader.add_format(Signs).supply_from(&[("inn.sign", "Inn\nNo room.")]);
/// assert!(loader.finish()?.story.has_talk("Inn"));
/// # Ok::<(), greenroom_story::Diagnostics>(())
/// ```
pub trait SourceFormat: Send + Sync + 'static {
    /// The endings of its files' names, without the first dot: `"ink"`, `"twine.json"`.
    fn extensions(&self) -> &[&str];

    /// Whether it reads a file whose ending is no format's own, such as `.json` or `.html`. Such a
    /// file must be named, or be all that its folder has of a story.
    fn recognises(&self, _file: &SourceFile) -> bool {
        false
    }

    /// Where a file's text names other files of this format, which are then read too.
    ///
    /// A path is looked for beside the file that the story lists, and then beside this one.
    fn includes(&self, _file: &SourceFile) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// Adds all of a story's files of this format to the builder, and reports their mistakes there.
    /// It must not panic or hang, whatever is in them.
    fn lower(&self, sources: &Sources, builder: &mut StoryBuilder);

    /// What `greenroom tag` must insert for each line to keep the id that it has now.
    ///
    /// # Errors
    /// If the files are too broken for their lines to be found.
    fn tags(&self, _sources: &Sources) -> Result<Vec<Insertion>, Diagnostics> {
        Ok(Vec::new())
    }
}

impl<F: SourceFormat + ?Sized> SourceFormat for Arc<F> {
    fn extensions(&self) -> &[&str] {
        (**self).extensions()
    }

    fn recognises(&self, file: &SourceFile) -> bool {
        (**self).recognises(file)
    }

    fn includes(&self, file: &SourceFile) -> Vec<Range<usize>> {
        (**self).includes(file)
    }

    fn lower(&self, sources: &Sources, builder: &mut StoryBuilder) {
        (**self).lower(sources, builder);
    }

    fn tags(&self, sources: &Sources) -> Result<Vec<Insertion>, Diagnostics> {
        (**self).tags(sources)
    }
}

/// A story's files of one [`SourceFormat`].
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub(crate) files: Vec<SourceFile>,
    /// For each file: where each of its includes starts, and the file that it names.
    pub(crate) includes: Vec<Vec<(usize, usize)>>,
    pub(crate) is_whole_story: bool,
}

impl Sources {
    /// Each file once, in the order in which they were listed or included.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// What one of the [`files`](Self::files) includes: the byte at which each path starts, and
    /// the index of the file that it names.
    pub fn included_by(&self, file: usize) -> &[(usize, usize)] {
        self.includes.get(file).map_or(&[], Vec::as_slice)
    }

    /// Whether one of these files is the story's root, so that it has no other sources.
    pub fn is_whole_story(&self) -> bool {
        self.is_whole_story
    }
}

/// Text to put into a file. See [`SourceFormat::tags`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Insertion {
    pub(crate) file: usize,
    pub(crate) at: usize,
    pub(crate) text: String,
}

impl Insertion {
    /// This text, before the byte `at` of one of [`Sources::files`].
    pub fn new(file: usize, at: usize, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { file, at, text }
    }
}

/// The formats that a loader knows, the latest last.
#[derive(Clone)]
pub(crate) struct Formats(pub Vec<Arc<dyn SourceFormat>>);

impl Default for Formats {
    fn default() -> Self {
        Self(vec![
            #[cfg(feature = "ink")]
            Arc::new(crate::ink::Ink),
            #[cfg(feature = "twine")]
            Arc::new(crate::twine::Twine),
        ])
    }
}

impl fmt::Debug for Formats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.extensions()).finish()
    }
}

impl Formats {
    /// The index of the one that reads a file.
    pub fn of(&self, path: &str) -> Option<usize> {
        let fits = |extension: &&str| has_extension(path, &format!(".{extension}"));
        (self.0.iter()).rposition(|format| format.extensions().iter().any(fits))
    }

    pub fn extensions(&self) -> impl Iterator<Item = &str> {
        self.0
            .iter()
            .flat_map(|format| format.extensions())
            .copied()
    }
}
