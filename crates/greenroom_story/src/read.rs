//! What every reader of people's files shares: decoding, and RON with useful errors.

use std::{borrow::Cow, sync::Arc};

use ron::{error::Position, extensions::Extensions};
use serde::Deserialize;

use crate::{Diagnostic, limits, suggest};

/// Turns a file's bytes into text: UTF-8 or UTF-16, with or without a byte order mark.
///
/// The mark is removed, and line endings are left as they are.
pub fn decode_source<'a>(
    path: &str,
    bytes: impl Into<Cow<'a, [u8]>>,
) -> Result<String, Diagnostic> {
    let bytes = bytes.into();
    if bytes.len() > limits::SOURCE_BYTES {
        let limit = limits::SOURCE_BYTES / (1024 * 1024);
        let message = format!("this file is larger than the limit of {limit} MiB");
        return Err(Diagnostic::error("limit", message)
            .in_file(path)
            .with_remedy("split it into several files"));
    }
    let decoded = match (&*bytes, Encoding::of(&bytes)) {
        ([0xFF, 0xFE, 0, 0, ..] | [0, 0, ..], _) => Err(String::new()),
        (_, Encoding::Utf16Little) => decode_utf16(&bytes, u16::from_le_bytes),
        (_, Encoding::Utf16Big) => decode_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes.into_owned()).map_err(|error| {
            String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]).into()
        }),
    };
    match decoded {
        Ok(mut text) => {
            text.drain(..text.len() - text.trim_start_matches('\u{FEFF}').len());
            Ok(text)
        }
        Err(readable) => {
            let shown = format!("{readable}\u{FFFD}");
            Err(
                Diagnostic::error("encoding", "this file is not UTF-8 or UTF-16 text")
                    .at(path, &shown, readable.len()..shown.len())
                    .with_remedy("save it as UTF-8"),
            )
        }
    }
}

/// The reverse of [`decode_source`]: `text` in the encoding of `original`, with its byte order mark.
pub fn encode_like(original: &[u8], text: &str) -> Vec<u8> {
    let encode = |text: &str| match Encoding::of(original) {
        Encoding::Utf8 => Vec::from(text),
        Encoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Encoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    };
    let mark = encode("\u{FEFF}");
    let marks = original.chunks(mark.len()).take_while(|it| *it == mark);
    [mark.repeat(marks.count()), encode(text)].concat()
}

enum Encoding {
    Utf8,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        match bytes {
            [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => Self::Utf16Little,
            [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => Self::Utf16Big,
            _ => Self::Utf8,
        }
    }
}

/// The text, or as much of it as could be read.
fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        match decoded {
            Ok(character) => text.push(character),
            Err(_) => return Err(text),
        }
    }
    if odd.is_empty() { Ok(text) } else { Err(text) }
}

/// Drops a byte order mark, and ends lines as RON and Fluent expect: a lone `\r` becomes `\n`.
pub(crate) fn tidy(text: Arc<str>) -> Arc<str> {
    let is_lone = |(at, _): (usize, &str)| !text[at + 1..].starts_with('\n');
    let bare = text.trim_start_matches('\u{FEFF}');
    if text.match_indices('\r').any(is_lone) {
        bare.replace("\r\n", "\n").replace('\r', "\n").into()
    } else if bare.len() < text.len() {
        bare.into()
    } else {
        text
    }
}

/// Reads a RON file as Greenroom reads its own: `Some(..)` may be left out, nesting is limited, and
/// an error has its place and a remedy.
pub fn read_ron<'a, T: Deserialize<'a>>(path: &str, text: &'a str) -> Result<T, Diagnostic> {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.trim().is_empty() {
        let error = Diagnostic::error("syntax", "this file is empty").at(path, text, 0..0);
        return Err(error.with_remedy("start it with `(version: 1)`, or remove it"));
    }
    if let Some(offset) = too_deep(text) {
        return Err(nesting_error().at(path, text, offset..offset + 1));
    }
    // The parser counts several levels a bracket; this only backs up the check above.
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(4 * limits::NESTING);
    options.from_str(text).map_err(|error| {
        let (start, end) = (
            offset_of(text, error.span.start),
            offset_of(text, error.span.end),
        );
        // A span may open with the blank space before the token.
        let found = text.get(start..end).unwrap_or_default();
        let start = start + found.len() - found.trim_start().len();
        Diagnostic::error("syntax", error.code.to_string())
            .at(path, text, start..end)
            .with_remedy(ron_remedy(&error.code))
    })
}

pub(crate) fn nesting_error() -> Diagnostic {
    let message = format!(
        "this is nested deeper than the limit of {}",
        limits::NESTING
    );
    Diagnostic::error("limit", message).with_remedy("split it into smaller parts")
}

fn ron_remedy(error: &ron::Error) -> String {
    match error {
        ron::Error::NoSuchEnumVariant {
            expected, found, ..
        }
        | ron::Error::NoSuchStructField {
            expected, found, ..
        } => match suggest(found, expected.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "use one of those names, or remove this".into(),
        },
        ron::Error::MissingStructField { field, .. } => format!("add `{field}: ...`"),
        ron::Error::DuplicateStructField { field, .. } => format!("keep one `{field}`"),
        ron::Error::Eof => "the file stops early; close every bracket and quote".into(),
        ron::Error::Message(_) | ron::Error::InvalidValueForType { .. } => {
            "correct this value".into()
        }
        _ => "check the commas, quotes and brackets here and just before".into(),
    }
}

fn offset_of(text: &str, position: Position) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take(position.line.saturating_sub(1));
    let line_start: usize = lines.map(str::len).sum();
    let columns = text[line_start..]
        .chars()
        .take(position.col.saturating_sub(1));
    line_start + columns.map(char::len_utf8).sum::<usize>()
}

/// Where the brackets of a RON text first pass the nesting limit.
fn too_deep(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let past = |from: usize, end: &str| {
        text[from..]
            .find(end)
            .map_or(text.len(), |found| from + found + end.len())
    };
    let (mut at, mut depth) = (0, 0_usize);
    while at < bytes.len() {
        at = match &bytes[at..] {
            [b'(' | b'[' | b'{', ..] if depth == limits::NESTING => return Some(at),
            [b'(' | b'[' | b'{', ..] => {
                depth += 1;
                at + 1
            }
            [b')' | b']' | b'}', ..] => {
                depth = depth.saturating_sub(1);
                at + 1
            }
            [b'/', b'/', ..] => past(at, "\n"),
            [b'/', b'*', ..] => past(at + 2, "*/"),
            [b'r', rest @ ..] => {
                let hashes = rest.iter().take_while(|byte| **byte == b'#').count();
                match rest.get(hashes) {
                    Some(b'"') => past(at + hashes + 2, &format!("\"{}", "#".repeat(hashes))),
                    _ => at + 1,
                }
            }
            [quote @ (b'"' | b'\''), ..] => {
                let mut end = at + 1;
                while bytes.get(end).is_some_and(|byte| byte != quote) {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => at + 1,
        };
    }
    None
}
