//! Takes the comments out before anything is parsed, as Ink does, but moves no other byte.

use std::borrow::Cow;

/// Stands for each byte of a comment. It is nothing in text, and a blank anywhere else.
pub(super) const GAP: char = '\u{7F}';

pub(super) fn blank_out(text: &str) -> Cow<'_, str> {
    let (mut out, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(slash) = memchr::memchr(b'/', &text.as_bytes()[at..]) {
        let start = at + slash;
        let rest = &text[start..];
        let length = match rest.as_bytes() {
            [_, b'/', ..] => rest.find(['\r', '\n']).unwrap_or(rest.len()),
            [_, b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
            _ => {
                at = start + 1;
                continue;
            }
        };
        out.push_str(&text[copied..start]);
        out.extend(rest[..length].bytes().map(|byte| match byte {
            b'\r' | b'\n' => char::from(byte),
            _ => GAP,
        }));
        (copied, at) = (start + length, start + length);
    }
    match copied {
        0 => text.into(),
        _ => (out + &text[copied..]).into(),
    }
}

pub(super) fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t' | GAP)
}

/// Quicker than `str::trim_start_matches`, which decodes characters.
pub(super) fn trim_start(text: &str) -> &str {
    &text[text.bytes().take_while(|it| is_blank((*it).into())).count()..]
}

pub(super) fn trim_end(text: &str) -> &str {
    let blanks = text.bytes().rev().take_while(|it| is_blank((*it).into()));
    &text[..text.len() - blanks.count()]
}
