//! Turns spans into files and lines, and gathers what is found.

use std::sync::Arc;

use crate::{
    Diagnostic, Diagnostics, Severity, Suggester,
    arena::Map,
    diagnostic::line_starts,
    source::{Checks, FileId, Span},
};

/// What a story keeps of its files: enough to name the line of a span.
#[derive(Default)]
pub(crate) struct SourceMap {
    files: Vec<File>,
}

struct File {
    path: Box<str>,
    /// Empty in a packed story, where a span starts at the number of its line.
    line_starts: Vec<u32>,
}

fn index(file: FileId) -> Option<usize> {
    (file.0 as usize).checked_sub(1)
}

impl SourceMap {
    /// The path, and the line from 1.
    pub fn locate(&self, span: Span) -> Option<(&str, usize)> {
        let file = self.files.get(index(span.file())?)?;
        if file.line_starts.is_empty() {
            return Some((&file.path, span.range().start));
        }
        let line = file
            .line_starts
            .partition_point(|start| *start as usize <= span.range().start);
        Some((&file.path, line))
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.path)
    }

    pub fn add_packed(&mut self, path: &str) {
        let (path, line_starts) = (path.into(), Vec::new());
        self.files.push(File { path, line_starts });
    }
}

#[derive(Default)]
pub(crate) struct Findings {
    pub list: Diagnostics,
    map: SourceMap,
    texts: Vec<(Arc<str>, Checks)>,
    pub suggester: Suggester,
    counts: Map<(FileId, Severity), usize>,
}

/// A file lists this many errors, and this many warnings.
const MOST_A_FILE: usize = 1_000;

impl Findings {
    pub fn add_file(&mut self, path: &str, text: Arc<str>, checks: Checks) -> FileId {
        let line_starts = line_starts(&text).map(|start| start as u32).collect();
        self.map.files.push(File {
            path: path.into(),
            line_starts,
        });
        self.texts.push((text, checks));
        FileId(self.texts.len() as u32)
    }

    pub fn place(&self, span: Span, diagnostic: Diagnostic) -> Diagnostic {
        let Some((file, (path, line))) = index(span.file()).zip(self.map.locate(span)) else {
            return diagnostic;
        };
        let line_start = self.map.files[file].line_starts[line - 1] as usize;
        diagnostic
            .in_file(path)
            .on_line(&self.texts[file].0, line, line_start, span.range())
    }

    pub fn report(&mut self, span: Span, diagnostic: Diagnostic) {
        let severity = diagnostic.severity();
        if severity == Severity::Warning && self.is_allowed_at(span, diagnostic.code()) {
            return;
        }
        let count = self.counts.entry((span.file(), severity)).or_default();
        *count += 1;
        if *count <= MOST_A_FILE || span == Span::default() {
            self.list.push(self.place(span, diagnostic));
        } else if *count == MOST_A_FILE + 1 {
            let message = format!("this file has more than {MOST_A_FILE} findings like these");
            let rest = Diagnostic::new(severity, "limit", message)
                .with_remedy("mend some to see the rest");
            self.list.push(self.place(span, rest));
        }
    }

    /// Whether the rest of the line has `#allow:CODE`, as a tag or in a comment.
    fn is_allowed_at(&self, span: Span, code: &str) -> bool {
        const LONGEST_LINE: usize = 2_000;
        let text = index(span.file()).and_then(|file| self.texts.get(file));
        let rest = text
            .and_then(|(text, _)| text.get(span.range().start..))
            .unwrap_or_default();
        let line = rest[..rest.floor_char_boundary(LONGEST_LINE)]
            .split(['\r', '\n'])
            .next();
        let mut allowed = line.unwrap_or_default().split("#allow:").skip(1);
        allowed.any(|rest| rest.split([' ', '\t', '#']).next() == Some(code))
    }

    /// An error, or a warning if the file is judged leniently.
    pub fn flow_severity(&self, span: Span) -> Severity {
        match index(span.file()).and_then(|file| self.texts.get(file)) {
            Some((_, Checks::Lenient | Checks::Generated)) => Severity::Warning,
            _ => Severity::Error,
        }
    }

    pub fn is_generated(&self, span: Span) -> bool {
        let file = index(span.file()).and_then(|file| self.texts.get(file));
        matches!(file, Some((_, Checks::Generated)))
    }

    /// `path:line`, for a finding that mentions a second place.
    pub fn describe(&self, span: Span) -> String {
        self.map
            .locate(span)
            .map_or("the game".into(), |(path, line)| format!("{path}:{line}"))
    }

    pub fn nearest<'a>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<&'a str> {
        self.suggester.suggest(name, known)
    }

    pub fn suggestion<'a>(
        &mut self,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Option<String> {
        self.nearest(name, known)
            .map(|name| format!("did you mean `{name}`?"))
    }

    pub fn finish(self) -> (SourceMap, Diagnostics) {
        (self.map, self.list)
    }
}
