//! Translations in Yarn Spinner's strings CSV.
//!
//! A row carries its speaker's name, as in `Bäcker: Hallo`. Some translators leave names out, and
//! then a colon is just a colon, so what counts as a name is decided over all of a speaker's rows.

mod table;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use greenroom_story::source::Span;
use greenroom_story::{Diagnostic, Locale, StoryBuilder};

use super::ids::{Ids, SHADOW_TAG};
use super::lower::template;
use super::speaker::{self, Cast, Piece};
use super::syntax::Script;
use crate::{SourceFile, rich_text};
use table::Row;

/// What a translation must know of each line that it may translate, by id.
pub(super) struct Originals<'s>(HashMap<Cow<'s, str>, Original>);

struct Original {
    speaker: Option<String>,
    /// With the speaker's name.
    text: String,
    values: usize,
}

impl<'s> Originals<'s> {
    pub fn collect(scripts: &[Script<'s>], ids: &Ids, cast: &Cast) -> Self {
        let mut originals = HashMap::new();
        for (file, script) in scripts.iter().enumerate() {
            let own_lines = script
                .lines
                .iter()
                .enumerate()
                .filter(|(_, line)| script.tag(line, SHADOW_TAG).is_none());
            for (index, line) in own_lines {
                let text = template(script, line.text).into_owned();
                let speaker = cast.split(&text).map(|(name, _)| name.into_owned());
                let values = script.inserts_of(line.text).len();
                originals.insert(
                    ids.of(file, script, index),
                    Original {
                        speaker,
                        text,
                        values,
                    },
                );
            }
        }
        Self(originals)
    }

    /// Gives the ids of the rows that are marked as out of date.
    pub fn translate(
        &self,
        tables: &[(Locale, SourceFile)],
        builder: &mut StoryBuilder,
    ) -> Vec<(Locale, String)> {
        let mut locales: BTreeMap<&Locale, Vec<Row>> = BTreeMap::new();
        for (locale, source) in tables {
            locales
                .entry(locale)
                .or_default()
                .extend(table::rows(source, builder));
        }
        let mut outdated = Vec::new();
        for (locale, rows) in locales {
            for (speaker, lines) in self.by_speaker(&rows, builder) {
                add_lines(locale, speaker, &lines, builder);
            }
            let marked = rows.into_iter().filter(|row| row.is_outdated);
            outdated.extend(marked.map(|row| (locale.clone(), row.id)));
        }
        outdated
    }

    fn by_speaker<'a>(
        &'a self,
        rows: &'a [Row],
        builder: &mut StoryBuilder,
    ) -> BTreeMap<Option<&'a str>, Vec<Translation<'a>>> {
        let mut speakers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut seen = HashMap::new();
        for Row { id, text, span, .. } in rows {
            let mut warn = |message: String, remedy: &str| {
                builder.report(
                    *span,
                    Diagnostic::warning("strings", message).with_remedy(remedy),
                );
            };
            let Some(original) = self.0.get(id.as_str()) else {
                let message = format!("no line has the id `{id}`, so this row is not used");
                warn(
                    message,
                    "remove the row, or put its `#line:` tag back in the script",
                );
                continue;
            };
            if let Some(&earlier) = seen.get(id) {
                if earlier != text {
                    warn(
                        format!("`{id}` is translated twice; the first is used"),
                        "remove one of the two rows",
                    );
                }
                continue;
            }
            seen.insert(id, text);
            let (text, stray) = escape(text, original.values);
            if let Some(position) = stray {
                let message =
                    format!("the original line has no `{{{position}}}`, so this is shown as typed");
                warn(message, "use the numbers that the original has");
            }
            let text = rich_text::to_markup(text.into()).into_owned();
            let lines = speakers.entry(original.speaker.as_deref()).or_default();
            lines.push(Translation {
                id,
                is_copy: text
                    .chars()
                    .filter(|c| *c != '\\')
                    .eq(original.text.chars().filter(|c| *c != '\\')),
                text,
                span: *span,
            });
        }
        speakers
    }
}

struct Translation<'a> {
    id: &'a str,
    /// In the story's form, with any name still in it.
    text: String,
    /// Yarn Spinner fills a new row with the original, for the translator to write over.
    is_copy: bool,
    span: Span,
}

fn add_lines(
    locale: &Locale,
    speaker: Option<&str>,
    lines: &[Translation],
    builder: &mut StoryBuilder,
) {
    let split =
        |text, usual| speaker.and_then(|_| speaker::split_translation(text, &[speaker, usual]));
    let translated = lines.iter().filter(|line| !line.is_copy);
    let names = Vec::from_iter(translated.map(|line| Some(split(&line.text, None)?.0)));
    let usual = usual_name(names.iter().map(Option::as_deref));
    // British English may well say the same as the American original.
    let is_dialect = locale.language() == builder.base_locale().language();
    if let Some((speaker, shown)) = speaker.and_then(fixed).zip(usual.and_then(fixed))
        && speaker != shown
    {
        builder.add_speaker_name(locale, &speaker, &shown);
    }
    for line in lines {
        let parts = split(&line.text, usual);
        let words = parts.as_ref().map_or(&*line.text, |(_, text)| text);
        if line.is_copy && !is_dialect && has_words(words) {
            continue;
        }
        let text = match (&parts, usual) {
            (Some((name, text)), _) if [speaker, usual].contains(&Some(name)) => text,
            (Some((name, _)), Some(usual)) => {
                let message = format!(
                    "other rows call this speaker `{usual}`, so `{name}` is shown as part of the text"
                );
                let remedy = format!("start the text with `{usual}: `");
                builder.report(
                    line.span,
                    Diagnostic::warning("strings", message).with_remedy(remedy),
                );
                line.text.as_str()
            }
            _ => line.text.as_str(),
        };
        builder.add_text(locale, line.id, text, line.span);
    }
}

/// Outside its markup. Plural forms alone may be the same in two languages, and be chosen otherwise.
fn has_words(text: &str) -> bool {
    let mut outside = text
        .split('[')
        .map(|part| part.split_once(']').map_or(part, |(_, after)| after));
    outside.any(|part| part.contains(char::is_alphabetic))
}

/// The name that most rows start with, unless more start with none. The earlier wins a tie.
fn usual_name<'a>(names: impl Iterator<Item = Option<&'a str>>) -> Option<&'a str> {
    let mut tally: HashMap<_, (usize, usize)> = HashMap::new();
    for (position, name) in names.enumerate() {
        tally.entry(name).or_insert((0, position)).0 += 1;
    }
    let rank = |&(name, (count, first)): &(Option<&str>, _)| {
        (count, name.is_some(), std::cmp::Reverse(first))
    };
    tally.into_iter().max_by_key(rank)?.0
}

/// A name without its escapes, unless part of it is computed.
fn fixed(name: &str) -> Option<String> {
    match speaker::pieces(name).as_slice() {
        [Piece::Text(name)] => Some(name.clone()),
        _ => None,
    }
}

/// A cell in the story's form, and the first `{n}` in it that stands for no value.
///
/// Yarn Spinner's strings have lost every escape but those of markup.
fn escape(mut cell: &str, values: usize) -> (String, Option<usize>) {
    let mut text = String::with_capacity(cell.len());
    let mut stray = None;
    while let Some(found) = cell.find(['{', '\\', '\r']) {
        text.push_str(&cell[..found]);
        let (special, after) = cell[found..].split_at(1);
        let position = speaker::placeholder(&cell[found..]).map(|(position, _)| position);
        stray = stray.or(position.filter(|&position| position >= values));
        match special {
            "\r" => {}
            "{" if position.is_some_and(|position| position < values) => text.push('{'),
            "\\" if after.starts_with(['[', ']', ':']) => text.push('\\'),
            _ => text.extend(["\\", special]),
        }
        cell = after;
    }
    text.push_str(cell);
    (text, stray)
}
