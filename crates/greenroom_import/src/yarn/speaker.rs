//! Splits `Name: text`, in lines and in their translations alike.
//!
//! The text is in the story's form: markup, with `{0}` for a value and backslash escapes.

use std::borrow::Cow;
use std::collections::HashSet;

use super::lower::template;
use super::syntax::{Line, Script};

/// Markers that stand for text, or hide it, so that no name can be read around them.
const OPAQUE_MARKERS: [&str; 4] = ["select", "plural", "ordinal", "nomarkup"];

/// A speaker's name, still escaped, and the text without it.
pub(super) type Split<'l> = Option<(Cow<'l, str>, Cow<'l, str>)>;

/// Those who plainly speak somewhere, so that their name and a colon is theirs whatever follows.
#[derive(Default)]
pub(super) struct Cast(HashSet<String>);

impl Cast {
    pub fn of(scripts: &[Script]) -> Self {
        let lines = || {
            scripts
                .iter()
                .flat_map(|it| it.lines.iter().map(move |line| (it, line)))
        };
        let is_doubtful = |(script, line): (&Script, &Line)| {
            let after = script.slice(line.text.span).split_once(':');
            after.is_some_and(|(_, after)| !after.starts_with(' '))
        };
        // Most stories have no line that needs it.
        if !lines().any(is_doubtful) {
            return Self::default();
        }
        let names = lines().filter_map(|(script, line)| {
            Some(
                split(&template(script, line.text), |_| false)?
                    .0
                    .into_owned(),
            )
        });
        Self(names.filter(|name| is_plain(name)).collect())
    }

    pub fn split<'l>(&self, line: &'l str) -> Split<'l> {
        split(line, |name| self.0.contains(name))
    }
}

fn split(line: &str, is_known: impl Fn(&str) -> bool) -> Split<'_> {
    if let Some((name, text)) = marked_character(line) {
        return Some((name.into(), text.trim_start().into()));
    }
    let bytes = line.as_bytes();
    // Markup around the name moves to the text, where its closing tags may be.
    let (mut name, mut markup) = (String::new(), String::new());
    let (mut at, mut copied) = (0, 0);
    loop {
        match *bytes.get(at)? {
            b':' => break,
            b'\\' => at += 2,
            b'[' => {
                let end = at + marker_length(&line[at..])?;
                let marker = line[at + 1..].trim_start();
                if OPAQUE_MARKERS
                    .iter()
                    .any(|opaque| marker.starts_with(opaque))
                {
                    return None;
                }
                name.push_str(&line[copied..at]);
                markup.push_str(&line[at..end]);
                (at, copied) = (end, end);
            }
            _ => at += 1,
        }
    }
    let mut after = &line[at + 1..];
    let speaks = |name: &str, after| {
        names_a_speaker(name, after) || (is_known(name) && !is_a_time(name, after))
    };
    if markup.is_empty() {
        let name = line[..at].trim();
        return speaks(name, after).then(|| (name.into(), after.trim_start().into()));
    }
    // As in `[b]Mae:[/b] Hi`.
    while let Some(length) = after
        .starts_with("[/")
        .then(|| marker_length(after))
        .flatten()
    {
        markup.push_str(&after[..length]);
        after = &after[length..];
    }
    name.push_str(&line[copied..at]);
    let name = name.trim();
    speaks(name, after).then(|| (name.to_owned().into(), (markup + after.trim_start()).into()))
}

/// The name may be any of `known`, and may also end at the wide colon of Chinese and Japanese.
pub(super) fn split_translation<'l>(line: &'l str, known: &[Option<&str>]) -> Split<'l> {
    match line
        .split_once('：')
        .filter(|(name, _)| !name.contains([':', '[']))
    {
        Some((name, text)) if !name.is_empty() && !text.is_empty() => {
            Some((name.trim().into(), text.trim_start().into()))
        }
        _ => split(line, |name| known.contains(&Some(name))),
    }
}

/// Tells `Mae: Hi`, `Mae:Hi` and `Mae:*sighs*` from `at 10:30`, `http://`, `>:(` and `Choose one:`.
fn names_a_speaker(name: &str, after: &str) -> bool {
    let Some(next) = after
        .chars()
        .next()
        .filter(|_| !name.is_empty() && !after.trim_start().is_empty())
    else {
        return false;
    };
    let starts_speech = next.is_alphanumeric()
        || !next.is_ascii()
        || "\"'[{<(.".contains(next)
        || after
            .trim_start_matches(['*', '~', '_'])
            .starts_with(char::is_alphabetic);
    let between_values = next == '{' && name.ends_with('}') && !name.starts_with('{');
    next.is_whitespace()
        || (starts_speech
            && !is_a_time(name, after)
            && !between_values
            && name.contains(char::is_alphanumeric))
}

fn is_a_time(name: &str, after: &str) -> bool {
    after.starts_with(|c: char| c.is_ascii_digit())
        && name.ends_with(|c: char| c.is_ascii_digit() || c == '}')
}

/// The length of the `[marker]` that `text` starts with.
fn marker_length(text: &str) -> Option<usize> {
    let mut quoted = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => quoted = !quoted,
            b']' if !quoted => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// `[character name="Mae"]Mae: [/character]text`, or the marker closed in itself.
fn marked_character(line: &str) -> Option<(&str, &str)> {
    let value = line
        .strip_prefix("[character ")?
        .trim_start()
        .strip_prefix("name")?
        .trim_start()
        .strip_prefix('=')?
        .trim_start();
    let name = match value.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?.0,
        None => value.split([' ', '/', ']']).next()?,
    };
    let (marker, rest) = line.split_at(marker_length(line)?);
    let text = if marker.ends_with("/]") {
        rest
    } else {
        rest.split_once("[/character]")?.1
    };
    (!name.is_empty()).then_some((name, text))
}

/// A run of a speaker's name.
pub(super) enum Piece {
    Text(String),
    /// The line's value at this position.
    Value(usize),
}

/// Whether a name is nothing but itself, with no value or escape in it.
pub(super) fn is_plain(name: &str) -> bool {
    !name.contains(['{', '\\'])
}

pub(super) fn pieces(mut name: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while let Some(first) = name.chars().next() {
        if let Some((position, rest)) = placeholder(name) {
            pieces.push(Piece::Value(position));
            name = rest;
            continue;
        }
        name = &name[first.len_utf8()..];
        let escaped = name
            .chars()
            .next()
            .filter(|next| first == '\\' && "[]{}:\\".contains(*next));
        name = &name[escaped.map_or(0, char::len_utf8)..];
        let character = escaped.unwrap_or(first);
        match pieces.last_mut() {
            Some(Piece::Text(text)) => text.push(character),
            _ => pieces.push(Piece::Text(character.into())),
        }
    }
    pieces
}

/// The number of the `{0}` that `text` starts with, and what follows it.
pub(super) fn placeholder(text: &str) -> Option<(usize, &str)> {
    let inside = text.strip_prefix('{')?;
    let rest = inside.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((
        inside[..inside.len() - rest.len()].parse().ok()?,
        rest.strip_prefix('}')?,
    ))
}
