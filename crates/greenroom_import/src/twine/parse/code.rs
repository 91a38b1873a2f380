//! Finds the ends and the commas of code, without reading it.

use crate::twine::dialect::Dialect;

/// The length of the letters, digits, `_` and `also` that a text starts with.
pub(super) fn name_length(text: &str, also: &str) -> usize {
    let ends = |it: char| !it.is_alphanumeric() && it != '_' && !also.contains(it);
    text.find(ends).unwrap_or(text.len())
}

/// Whether the apostrophe at an offset is that of Harlowe's `'s`.
pub(super) fn is_possessive(text: &str, at: usize) -> bool {
    text[at..].starts_with("'s")
        && !text[at + 2..].starts_with(char::is_alphanumeric)
        && text[..at].ends_with(|it: char| it.is_alphanumeric() || ")]\"'_".contains(it))
}

/// The length of the string that a text starts with, unless it is never closed.
pub(super) fn string_length(text: &str) -> Option<usize> {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while *bytes.get(at)? != bytes[0] {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    Some(at + 1)
}

/// The offset of each byte that is outside strings, and how many brackets are open around it. A
/// quote inside a word starts no string, and one that is never closed ends the search.
pub(super) fn outside_strings(
    text: &str,
    dialect: Dialect,
) -> impl Iterator<Item = (usize, usize)> {
    let (mut next, mut depth) = (0, 0_usize);
    std::iter::from_fn(move || {
        let (at, byte) = (next, *text.as_bytes().get(next)?);
        next += 1;
        match byte {
            b'\'' if text[..at].ends_with(char::is_alphanumeric) => {}
            b'\'' if dialect == Dialect::Harlowe && is_possessive(text, at) => {}
            b'\'' | b'"' | b'`' => next = at + string_length(&text[at..])?,
            b'(' | b'[' | b'{' => {
                depth += 1;
                return Some((at, depth - 1));
            }
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        Some((at, depth))
    })
}

/// The length of the bracket that a text starts with, up to and with the one that closes it.
pub(super) fn bracket_length(text: &str, dialect: Dialect) -> Option<usize> {
    let mut inside = outside_strings(text, dialect).skip(1);
    let (end, _) = inside.find(|(_, depth)| *depth == 0)?;
    Some(end + 1)
}

/// The pieces between those separators that are in no string or bracket, blank ones too.
pub(super) fn pieces<'t>(text: &'t str, separators: &[u8], dialect: Dialect) -> Vec<&'t str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, depth) in outside_strings(text, dialect) {
        if depth == 0 && separators.contains(&text.as_bytes()[at]) {
            pieces.push(text[start..at].trim());
            start = at + 1;
        }
    }
    pieces.push(text[start..].trim());
    pieces
}

pub(super) fn split<'t>(text: &'t str, separators: &[u8], dialect: Dialect) -> Vec<&'t str> {
    let mut pieces = pieces(text, separators, dialect);
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

/// What a string in quotes stands for.
pub(super) fn unquote(quoted: &str) -> String {
    let (mut text, mut characters) = (String::new(), quoted[1..quoted.len() - 1].chars());
    while let Some(character) = characters.next() {
        let escaped = (character == '\\').then(|| characters.next()).flatten();
        let digits = characters.as_str().get(..4);
        let coded = digits.and_then(|it| char::from_u32(u32::from_str_radix(it, 16).ok()?));
        text.push(match (escaped, coded) {
            (Some('n'), _) => '\n',
            (Some('t'), _) => '\t',
            (Some('u'), Some(coded)) => {
                characters.nth(3);
                coded
            }
            (escaped, _) => escaped.unwrap_or(character),
        });
    }
    text
}
