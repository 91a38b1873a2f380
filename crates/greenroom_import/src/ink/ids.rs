//! An id for every fragment, from the line of the file that it is written on.
//!
//! That line's `#line:` tag, which may stand in a comment, is the id of its first fragment. Without
//! one, the id is made from the talk's name and the line's text. Further fragments add `-2`, `-3`
//! and so on. Saves, translations and voice files are keyed by these: the recipe must never change.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use greenroom_story::source::{FileId, Span};
use memchr::{memchr2, memmem, memrchr2};

use super::comments::{GAP, is_blank};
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
    /// The number of each sequence, by where it starts.
    sequences: BTreeMap<usize, usize>,
}

pub(super) struct Ids<'s> {
    files: Vec<File<'s>>,
    indices: HashMap<FileId, usize>,
    derived: DerivedIds,
    scope: u64,
    /// Those of this talk, in the order in which they were first asked about.
    rows: Vec<Row>,
    /// The file that was last asked about, and its index.
    latest: (FileId, usize),
    /// If tags are wanted: each row that has none, and its id.
    untagged: Option<Vec<(usize, Range<usize>, u64)>>,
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
        wants_tags: bool,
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
            latest: (FileId::default(), 0),
            untagged: wants_tags.then(Vec::new),
        }
    }

    pub fn begin_talk(&mut self, name: &str) {
        self.scope = derived_ids::scope(name);
        self.rows.clear();
        self.derived.begin_scope();
    }

    /// The text from a place on, without comments.
    pub fn text_from(&self, span: Span) -> &'s str {
        &self.files[self.indices[&span.file()]].without_comments[span.range().start..]
    }

    fn row(&mut self, span: Span) -> (&mut Row, &[(usize, &'s str)]) {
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
        let position = known.unwrap_or_else(|| {
            let bytes = file.written.as_bytes();
            let start = memrchr2(b'\r', b'\n', &bytes[..at]).map_or(0, |it| it + 1);
            let end = memchr2(b'\r', b'\n', &bytes[at..]).map_or(bytes.len(), |it| at + it);
            let before = |at| file.tags.partition_point(|(tag, _)| *tag < at);
            let (tags, mut derived) = (before(start)..before(end), 0);
            if tags.is_empty() {
                let text = file.without_comments[start..end].trim_matches(is_blank);
                derived = self.derived.next_in_scope(self.scope, text);
                if let Some(untagged) = &mut self.untagged {
                    untagged.push((index, start..end, derived));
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
                sequences: BTreeMap::new(),
            });
            self.rows.len() - 1
        });
        let row = &mut self.rows[position];
        let tags = &file.tags[row.tags.clone()];
        (row, tags)
    }

    /// The next id of the line at `span`, and whether it is derived.
    pub fn fragment(&mut self, span: Span) -> (Cow<'s, str>, bool) {
        let (row, tags) = self.row(span);
        row.fragments += 1;
        let id = match (tags.get(row.fragments - 1), tags.last()) {
            (Some((_, id)), _) => return ((*id).into(), false),
            (None, Some((_, last))) => format!("{last}-{}", row.fragments + 1 - tags.len()),
            (None, None) if row.fragments == 1 => derived_ids::written(row.derived),
            (None, None) => format!("{}-{}", derived_ids::written(row.derived), row.fragments),
        };
        (id.into(), tags.is_empty())
    }

    /// What the state remembers a sequence by.
    pub fn sequence(&mut self, span: Span) -> String {
        let (row, tags) = self.row(span);
        let next = row.sequences.len();
        let nth = *row.sequences.entry(span.range().start).or_insert(next);
        let id = tags
            .first()
            .map_or_else(|| derived_ids::written(row.derived), |(_, id)| (*id).into());
        format!("{id}#{nth}")
    }

    /// The tags go in comments, because a real one would change how Ink joins the line to others.
    pub fn into_insertions(self, has_glue: bool) -> Vec<Insertion> {
        let insertions = self
            .untagged
            .into_iter()
            .flatten()
            .map(|(index, bytes, id)| {
                let file = &self.files[index];
                let (written, bare) = (
                    &file.written[bytes.clone()],
                    &file.without_comments[bytes.clone()],
                );
                // A choice keeps the blanks at its end, and glue could make them show.
                let is_choice = bare
                    .trim_start_matches(|it| is_blank(it) || it == '-')
                    .starts_with(['*', '+']);
                let keeps_blanks =
                    has_glue && is_choice && !bare.contains("->") && !bare.ends_with('/');
                let lead = match () {
                    () if bare.ends_with(GAP) && !written.ends_with("*/") => " ",
                    () if keeps_blanks || written.ends_with([' ', '\t']) => "// ",
                    () => " // ",
                };
                Insertion::new(
                    index,
                    bytes.end,
                    format!("{lead}{LINE_TAG}{}", derived_ids::written(id)),
                )
            });
        insertions.collect()
    }
}
