//! An id for every fragment, from the line of the file that it is written on.
//!
//! That line's `#line:` tag, which may stand in a comment, is the id of its first fragment. Without
//! one, the id is made from the talk's name and the line's text. Further fragments add `-2`, `-3`
//! and so on. Saves, translations and voice files are keyed by these: the recipe must never change.

use std::borrow::Cow;
use std::ops::Range;

use bumpalo::Bump;
use fnv::FnvHashMap as HashMap;
use greenroom_story::source::{FileId, Span};
use memchr::{memchr2, memmem};

use super::comments::{GAP, is_blank, trim_end, trim_start};
use crate::derived_ids::{self, DerivedIds};
use crate::{Insertion, SourceFile};

const LINE_TAG: &str = "#line:";
const MOST_ROWS_OF_A_CHOICE: usize = 200;

struct File<'s> {
    written: &'s str,
    without_comments: &'s str,
    /// Where each tag is, and its id.
    tags: Vec<(usize, &'s str)>,
}

/// A line of a file.
struct Row {
    file: usize,
    bytes: Range<usize>,
    /// The last end of it and the rows before it.
    furthest: usize,
    /// Of the file's tags.
    tags: Range<usize>,
    derived: u64,
    fragments: usize,
    sequences: usize,
}

pub(super) struct Ids<'s> {
    files: Vec<File<'s>>,
    indices: HashMap<FileId, usize>,
    derived: DerivedIds,
    scope: u64,
    /// Those of this talk, in the order in which they were first asked about.
    rows: Vec<Row>,
    /// The number of each of this talk's sequences in its row, by that row and where it starts.
    sequences: HashMap<(usize, usize), usize>,
    /// Holds the ids that are made, which saves an allocation for each line.
    names: &'s Bump,
    /// The file that was last asked about, and its index.
    latest: (FileId, usize),
    survey: Option<Survey>,
}

/// What the tools that write into Ink files need to know of them.
#[derive(Default)]
pub(super) struct Survey {
    /// The tag for each row that has none, at the end of that row.
    pub missing: Vec<Insertion>,
    /// The id of each fragment, and where it starts.
    pub fragments: Vec<(String, usize)>,
    has_glue: bool,
}

fn tags(text: &str) -> Vec<(usize, &str)> {
    let tags =
        memmem::find_iter(text.as_bytes(), LINE_TAG).filter(|at| !text[..*at].ends_with('\\'));
    let tags = tags.filter_map(|at| {
        let rest = text[at + LINE_TAG.len()..].trim_start_matches(' ');
        let ends = |it: char| it.is_whitespace() || "#[]{}|<>*/\\".contains(it);
        let id = rest.split(ends).next()?;
        let id = if rest[id.len()..].starts_with('>') {
            id.trim_end_matches('-')
        } else {
            id
        };
        (!id.is_empty()).then_some((at, id))
    });
    tags.collect()
}

impl<'s> Ids<'s> {
    pub fn new(
        files: &'s [SourceFile],
        texts: &'s [Cow<'s, str>],
        ids: &[FileId],
        names: &'s Bump,
        wants_survey: bool,
    ) -> Self {
        let files = Vec::from_iter(files.iter().zip(texts).map(|(file, text)| File {
            written: &file.text,
            without_comments: text,
            tags: tags(&file.text),
        }));
        Self {
            derived: DerivedIds::avoiding(files.iter().flat_map(|it| &it.tags).map(|(_, id)| *id)),
            files,
            indices: ids.iter().copied().zip(0..).collect(),
            scope: 0,
            rows: Vec::new(),
            sequences: HashMap::default(),
            names,
            latest: (FileId::default(), 0),
            survey: wants_survey.then(|| Survey {
                has_glue: texts.iter().any(|text| text.contains("<>")),
                ..Survey::default()
            }),
        }
    }

    pub fn begin_talk(&mut self, name: &str) {
        self.scope = derived_ids::scope(name);
        self.rows.clear();
        self.sequences = HashMap::default();
        self.derived.begin_scope();
    }

    /// The text from a place on, without comments.
    pub fn text_from(&self, span: Span) -> &'s str {
        &self.files[self.indices[&span.file()]].without_comments[span.range().start..]
    }

    /// Keeps a name until the load ends.
    pub fn keep(&self, name: &str) -> &'s str {
        self.names.alloc_str(name)
    }

    /// The position of the row that `span` starts in, which runs at least to `least`.
    fn row(&mut self, span: Span, least: usize) -> usize {
        if self.latest.0 != span.file() {
            self.latest = (span.file(), self.indices[&span.file()]);
        }
        let (index, at) = (self.latest.1, span.range().start);
        let file = &self.files[index];
        // Lowering goes back only within a choice, whose conditions may have lines of their own.
        let recent = self
            .rows
            .iter()
            .enumerate()
            .rev()
            .take(MOST_ROWS_OF_A_CHOICE);
        let mut recent = recent.take_while(|(_, row)| row.file == index && at <= row.furthest);
        let known = recent.find(|(_, row)| (row.bytes.start..=row.bytes.end).contains(&at));
        let known = known.map(|(position, _)| position);
        known.unwrap_or_else(|| {
            let bytes = file.written.as_bytes();
            let start = bytes[..at]
                .iter()
                .rposition(|it| matches!(it, b'\r' | b'\n'));
            let start = start.map_or(0, |it| it + 1);
            let end = match &bytes[least..] {
                [b'\r' | b'\n', ..] => least,
                rest => least + memchr2(b'\r', b'\n', rest).unwrap_or(rest.len()),
            };
            let before = |at| file.tags.partition_point(|(tag, _)| *tag < at);
            let (tags, mut derived) = (before(start)..before(end), 0);
            if tags.is_empty() {
                let text = trim_end(trim_start(&file.without_comments[start..end]));
                derived = self.derived.next_in_scope(self.scope, text);
                if let Some(survey) = &mut self.survey {
                    let tag = file.tag(start..end, derived, survey.has_glue);
                    survey.missing.push(Insertion::new(index, end, tag));
                }
            }
            let earlier = self.rows.last().filter(|last| last.file == index);
            let furthest = earlier.map_or(end, |last| last.furthest.max(end));
            self.rows.push(Row {
                file: index,
                bytes: start..end,
                furthest,
                tags,
                derived,
                fragments: 0,
                sequences: 0,
            });
            self.rows.len() - 1
        })
    }

    /// The next id of the line at `span`, and whether it is derived.
    /// `text` is any that the span begins with, which need not be searched for the row's end.
    pub fn fragment(&mut self, span: Span, text: &str) -> (&'s str, bool) {
        let position = self.row(span, span.range().start + text.len());
        let row = &mut self.rows[position];
        let tags = &self.files[row.file].tags[row.tags.clone()];
        let keep = |id: &str| &*self.names.alloc_str(id);
        row.fragments += 1;
        let id = match (tags.get(row.fragments - 1), tags.last()) {
            (Some((_, id)), _) => id,
            (None, Some((_, last))) => keep(&format!("{last}-{}", row.fragments + 1 - tags.len())),
            (None, None) if row.fragments == 1 => derived_ids::with_written(row.derived, keep),
            (None, None) => keep(&format!(
                "{}-{}",
                derived_ids::written(row.derived),
                row.fragments
            )),
        };
        if let Some(survey) = &mut self.survey {
            survey.fragments.push((id.into(), span.range().start));
        }
        (id, tags.is_empty())
    }

    /// What the state remembers a sequence by.
    pub fn sequence(&mut self, span: Span) -> String {
        let position = self.row(span, span.range().start);
        let row = &mut self.rows[position];
        let tags = &self.files[row.file].tags[row.tags.clone()];
        let nth = self.sequences.entry((position, span.range().start));
        let nth = *nth.or_insert(row.sequences);
        row.sequences = row.sequences.max(nth + 1);
        let id = tags
            .first()
            .map_or_else(|| derived_ids::written(row.derived), |(_, id)| (*id).into());
        format!("{id}#{nth}")
    }

    pub fn into_survey(self) -> Survey {
        self.survey.unwrap_or_default()
    }
}

impl File<'_> {
    /// It goes in a comment, because a real tag would change how Ink joins the line to others.
    fn tag(&self, row: Range<usize>, id: u64, has_glue: bool) -> String {
        let (written, bare) = (&self.written[row.clone()], &self.without_comments[row]);
        // A choice keeps the blanks at its end, and glue could make them show.
        let is_choice = bare
            .trim_start_matches(|it| is_blank(it) || it == '-')
            .starts_with(['*', '+']);
        let keeps_blanks = has_glue && is_choice && !bare.contains("->") && !bare.ends_with('/');
        let lead = match () {
            () if bare.ends_with(GAP) && !written.ends_with("*/") => " ",
            () if keeps_blanks || written.ends_with([' ', '\t']) => "// ",
            () => " // ",
        };
        format!("{lead}{LINE_TAG}{}", derived_ids::written(id))
    }
}
