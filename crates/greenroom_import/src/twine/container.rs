//! The files that hold passages, and the stories that those make up.

mod html;
mod json;
mod twee;

use std::collections::HashMap;
use std::ops::Range;

use greenroom_story::source::{FileId, Span};
use greenroom_story::{Diagnostic, StoryBuilder};

use super::dialect::Dialect;
use super::syntax::Bytes;
use crate::SourceFile;
use crate::loader::paths::{beside, has_extension};

pub(super) use html::{attribute, tokens};

/// One Twine story. Greenroom's story may hold several.
#[derive(Default)]
pub(super) struct Tale {
    pub title: Option<String>,
    /// The story format's name, and where it is given.
    format: Option<(String, Span)>,
    pub start: Option<(String, Span)>,
    pub passages: Vec<Passage>,
}

pub(super) struct Passage {
    pub name: String,
    pub tags: Vec<String>,
    pub text: String,
    /// Where its name is written.
    pub span: Span,
    /// Its file among the sources, if that is one that people edit by hand.
    pub editable: Option<usize>,
    /// Offsets in `text`, each with the offset in the file from which the two run alike.
    places: Vec<(usize, usize)>,
}

/// A file that is being read.
struct Reader<'a> {
    text: &'a str,
    id: FileId,
    builder: &'a mut StoryBuilder,
}

impl Reader<'_> {
    fn report(&mut self, at: Range<usize>, finding: Diagnostic, remedy: &str) {
        let at = self.text.floor_char_boundary(at.start)..self.text.floor_char_boundary(at.end);
        (self.builder).report(self.id.span(at), finding.with_remedy(remedy));
    }

    /// `text` is what the file's bytes at `written` stand for. `escape` gives the length of an
    /// escape at the start of what it is given.
    fn passage(
        &self,
        (name, named_at): (&str, Range<usize>),
        tags: Vec<String>,
        (text, written): (&str, Range<usize>),
        escape: fn(&str) -> Option<usize>,
    ) -> Passage {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let (mut places, mut at) = (vec![(0, written.start)], written.start);
        for (offset, character) in text.char_indices() {
            let rest = self.text.get(at..written.end).unwrap_or_default();
            let plain = rest.chars().next().map_or(0, char::len_utf8);
            let length = escape(rest).or(rest.starts_with("\r\n").then_some(2));
            at += length.unwrap_or(plain);
            if length.unwrap_or(plain) != character.len_utf8() {
                places.push((offset + character.len_utf8(), at));
            }
        }
        Passage {
            name: name.trim().into(),
            tags,
            text: text.trim_end().into(),
            span: self.id.span(named_at),
            editable: None,
            places,
        }
    }
}

impl Passage {
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Where some of its text is in its file.
    pub fn span_of(&self, bytes: &Bytes) -> Span {
        let in_file = |offset: usize| {
            let index = self.places.partition_point(|(from, _)| *from <= offset);
            let (from, to) = self.places[index - 1];
            to + (offset - from)
        };
        (self.span.file()).span(in_file(bytes.start)..in_file(bytes.end))
    }
}

impl Tale {
    /// The format that it names, or else the one that its passages look like.
    pub fn dialect(&self, builder: &mut StoryBuilder) -> Dialect {
        let named = self.format.as_ref().filter(|(name, _)| !name.is_empty());
        if let Some(dialect) = named.and_then(|(name, _)| Dialect::named(name)) {
            return dialect;
        }
        let prose =
            (self.passages.iter()).filter(|it| !it.has_tag("script") && !it.has_tag("stylesheet"));
        let dialect = Dialect::of_texts(prose.flat_map(|it| [&*it.name, &it.text]));
        // These only export what was written for another format.
        let exports = |name: &str| {
            ["twison", "json"]
                .iter()
                .any(|it| name.to_lowercase().contains(it))
        };
        if let Some((name, span)) = named.filter(|(name, _)| !exports(name)) {
            let message = format!("the story format `{name}` is read as {dialect:?}");
            let warning = Diagnostic::warning("story-format", message);
            let remedy = "write the story in Harlowe, SugarCube, Chapbook or Snowman";
            builder.report(*span, warning.with_remedy(remedy));
        }
        dialect
    }

    /// Of passages with one name the last counts, as it does for Twee's compilers.
    fn drop_twins(&mut self, builder: &mut StoryBuilder) {
        let mut last = HashMap::new();
        for (index, passage) in self.passages.iter().enumerate() {
            last.insert(passage.name.clone(), index);
        }
        let mut indices = 0..;
        self.passages.retain(|passage| {
            let is_last = indices.next() == last.get(&passage.name).copied();
            if !is_last {
                let message = format!(
                    "a later passage is also named `{}`, and replaces this one",
                    passage.name
                );
                let warning = Diagnostic::warning("duplicate-passage", message);
                builder.report(passage.span, warning.with_remedy("rename one"));
            }
            is_last
        });
    }
}

/// Whether a file with an ending that other things have too holds a Twine story.
pub(super) fn is_export(file: &SourceFile) -> bool {
    let is = |extension| has_extension(&file.path, extension);
    let is_page = (is(".html") || is(".htm")) && file.text.contains("<tw-storydata");
    is_page || (is(".json") && json::has_passages(&file.text))
}

/// A Twee file with no `StoryData` belongs with the nearest one that has.
pub(super) fn read(files: &[SourceFile], ids: &[FileId], builder: &mut StoryBuilder) -> Vec<Tale> {
    let (mut tales, mut homes, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    for (index, (file, &id)) in files.iter().zip(ids).enumerate() {
        let (text, folder) = (&*file.text, beside(&file.path, ""));
        let reader = &mut Reader { text, id, builder };
        if has_extension(&file.path, ".json") {
            tales.extend(json::read(reader));
        } else if is_export(file) {
            tales.extend(html::read(reader));
        } else {
            let mut tale = twee::read(reader);
            tale.passages
                .iter_mut()
                .for_each(|it| it.editable = Some(index));
            if tale.format.is_some() {
                homes.push((folder, tales.len()));
                tales.push(tale);
            } else {
                parts.push((folder, tale));
            }
        }
    }
    for (folder, part) in parts {
        let shared = |home: &str| {
            home.bytes()
                .zip(folder.bytes())
                .take_while(|(a, b)| a == b)
                .count()
        };
        match homes.iter().rev().max_by_key(|(home, _)| shared(home)) {
            Some(&(_, home)) => {
                let tale: &mut Tale = &mut tales[home];
                tale.title = tale.title.take().or(part.title);
                tale.passages.extend(part.passages);
            }
            None => {
                homes.push((folder, tales.len()));
                tales.push(part);
            }
        }
    }
    tales.iter_mut().for_each(|tale| tale.drop_twins(builder));
    tales
}
