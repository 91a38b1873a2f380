//! Findings about content, each with its place and a remedy.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde::Serialize;

/// Whether a finding stops a story from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The story loads, but probably does not do what its writer meant.
    Warning,
    /// The story does not load.
    Error,
}

/// One finding. It displays as a compiler's message does, without colour.
///
/// ```
/// # use greenroom_story::Diagnostic;
/// let finding = Diagnostic::error("unknown-talk", "no talk is named `Wel`")
///     .at("well.yarn", "Hello.\n<<jump Wel>>\n", 14..17)
///     .with_remedy("did you mean `Well`?");
/// assert_eq!((finding.line(), finding.column()), (2, 8));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Diagnostic(Box<Finding>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Finding {
    severity: Severity,
    code: &'static str,
    message: String,
    file: String,
    line: usize,
    column: usize,
    remedy: Option<String>,
    #[serde(skip)]
    excerpt: Option<(String, Range<usize>)>,
}

/// How much of a long line is quoted on each side of the place, in bytes.
const EXCERPT_REACH: usize = 200;

impl Diagnostic {
    /// A finding with no place yet. `code` is a stable kebab-case name for its kind.
    pub fn new(severity: Severity, code: &'static str, message: impl Into<String>) -> Self {
        Self(Box::new(Finding {
            severity,
            code,
            message: message.into(),
            file: String::new(),
            line: 0,
            column: 0,
            remedy: None,
            excerpt: None,
        }))
    }

    /// An error with no place yet.
    pub fn error(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, message)
    }

    /// A warning with no place yet.
    pub fn warning(code: &'static str, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, message)
    }

    /// Says what to do about it.
    pub fn with_remedy(mut self, remedy: impl Into<String>) -> Self {
        self.0.remedy = Some(remedy.into());
        self
    }

    /// Places it in a file as a whole.
    pub fn in_file(mut self, file: impl Into<String>) -> Self {
        self.0.file = file.into();
        self
    }

    /// Places it at the bytes `span` of `text`, which is the content of `file`.
    pub fn at(self, file: impl Into<String>, text: &str, span: Range<usize>) -> Self {
        let before = &text[..text.floor_char_boundary(span.start)];
        let starts = line_starts(text).take_while(|start| *start <= before.len());
        let (line, line_start) = (1..).zip(starts).last().unwrap_or((1, 0));
        self.in_file(file).on_line(text, line, line_start, span)
    }

    pub(crate) fn on_line(
        mut self,
        text: &str,
        line: usize,
        line_start: usize,
        span: Range<usize>,
    ) -> Self {
        let start = text.floor_char_boundary(span.start).max(line_start);
        let from = text.floor_char_boundary(start.saturating_sub(EXCERPT_REACH).max(line_start));
        let rest = &text[start..text.floor_char_boundary(start + EXCERPT_REACH)];
        let to = start + rest.find(['\r', '\n']).unwrap_or(rest.len());
        let end = text.floor_char_boundary(span.end.clamp(start, to));
        self.0.line = line;
        self.0.column = 1 + text[line_start..start].chars().count();
        self.0.excerpt = Some((text[from..to].into(), start - from..end - from));
        self
    }

    /// Whether it stops the story from loading.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Whether it is an error.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// A stable name for this kind of finding, such as `unknown-talk`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file's path, or nothing if it concerns no file.
    pub fn file(&self) -> &str {
        &self.0.file
    }

    /// The line, from 1; 0 if it concerns the file as a whole.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1; 0 if it concerns the file as a whole.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What to do about it.
    pub fn remedy(&self) -> Option<&str> {
        self.0.remedy.as_deref()
    }
}

/// Where each line starts. A line ends at `\n`, `\r\n` or a lone `\r`.
pub(crate) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    let ends =
        memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|at| !bytes[*at..].starts_with(b"\r\n"));
    std::iter::once(0).chain(ends.map(|at| at + 1))
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.primary_title(self.message()));
        let mut remedy = self.remedy();
        match &self.0.excerpt {
            Some((excerpt, span)) if excerpt[..span.start].chars().count() + 1 == self.column() => {
                let mark = AnnotationKind::Primary
                    .span(span.clone())
                    .label(remedy.take());
                let snippet = Snippet::source(excerpt).line_start(self.line());
                group = group.element(snippet.path(self.file()).annotation(mark));
            }
            // The renderer would count the column from the start of a clipped excerpt.
            Some((excerpt, _)) => {
                let origin = Origin::path(self.file()).line(self.line());
                group = group
                    .element(origin.char_column(self.column()))
                    .element(Level::NOTE.message(format!("near: {excerpt}")));
            }
            None if self.file().is_empty() => {}
            None => group = group.element(Origin::path(self.file())),
        }
        if let Some(remedy) = remedy {
            group = group.element(Level::HELP.message(remedy));
        }
        if !self.is_error() {
            group = group.element(Level::NOTE.message(format!("its code is `{}`", self.code())));
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

impl std::error::Error for Diagnostic {}

/// Every finding of one load.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Adds a finding.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// The findings, in order.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.0.iter()
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.iter().any(Diagnostic::is_error)
    }

    /// How many findings there are.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether nothing was found.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Drops the warnings that have any of these codes. Errors stay.
    pub fn allow(&mut self, codes: &[impl AsRef<str>]) {
        let is_allowed = |code| codes.iter().any(|allowed| allowed.as_ref() == code);
        self.0
            .retain(|finding| finding.is_error() || !is_allowed(finding.code()));
    }

    /// Orders the findings by file, line and column, and drops repeats.
    pub fn sort(&mut self) {
        self.0.sort_by(|a, b| {
            (a.file(), a.line(), a.column()).cmp(&(b.file(), b.line(), b.column()))
        });
        self.0.dedup();
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.iter().enumerate() {
            let gap = if index == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{diagnostic}")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostics {}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(diagnostics: I) -> Self {
        Self(diagnostics.into_iter().collect())
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
