//! Ink's text as the story's: escapes, blanks, speakers and tags.

use std::borrow::Cow;

use crate::ink::comments::{GAP, is_blank, trim_start};
use crate::ink::syntax::Node;

/// Without escapes and comments.
pub(super) fn plain(written: &str) -> Cow<'_, str> {
    // No early exit, so that the compiler can test many bytes at a time.
    if !written
        .bytes()
        .fold(false, |found, byte| found | matches!(byte, b'\\' | 0x7F))
    {
        return written.into();
    }
    let (mut text, mut characters) = (String::new(), written.chars().filter(|it| *it != GAP));
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' {
            characters.next()
        } else {
            Some(character)
        });
    }
    text.into()
}

pub(super) fn is_space(written: &str) -> bool {
    written
        .bytes()
        .all(|it| matches!(it, b' ' | b'\t' | b'\\' | 0x7F))
        && plain(written).chars().all(is_blank)
}

/// Whether text needs no change to be a line's.
pub(super) fn is_ready(text: &str) -> bool {
    // With the case bit set, the brackets, the braces and the backslash lie side by side.
    let is_special = |byte: u8| {
        ((byte | 0x20).wrapping_sub(b'{') < 3) | (byte == b'<') | (byte == b'\t') | (byte == 0x7F)
    };
    let is_bad = |byte: u8, next: u8| is_special(byte) | (byte == b' ') & (next == b' ');
    let bytes = text.as_bytes();
    let Some(last) = bytes.len().checked_sub(17) else {
        let nexts = bytes.iter().skip(1).chain([&0]);
        return !bytes.iter().zip(nexts).any(|(a, b)| is_bad(*a, *b));
    };
    // Stretches of one length, the last overlapping, so that the compiler tests each at once.
    let mut bad = [0_u8; 16];
    for start in (0..=last.div_ceil(16)).map(|it| last.min(16 * it)) {
        let stretch = &bytes[start..start + 17];
        for at in 0..16 {
            bad[at] |= u8::from(is_bad(stretch[at], stretch[at + 1]));
        }
    }
    bad == [0; 16] && !is_special(bytes[last + 16])
}

/// Adds plain text to a line's. Ink has no markup, so brackets are ours only where they close.
pub(super) fn push_text(text: &str, is_variant: bool, has_markup: bool, line: &mut String) {
    for character in text.chars() {
        match character {
            ' ' | '\t' if line.ends_with(' ') => {}
            '\t' => line.push(' '),
            '{' | '}' | '\\' => line.extend(['\\', character]),
            '|' if is_variant => line.extend(['\\', character]),
            '[' | ']' if !has_markup => line.extend(['\\', character]),
            _ => line.push(character),
        }
    }
}

/// Whether any of the text has the end of a marker.
pub(super) fn has_markup(node: &Node) -> bool {
    let mut found = false;
    node.walk(&mut |node| {
        if let Node::Text(text, _) = node {
            found |=
                text.contains('/') && (plain(text).contains("[/") || plain(text).contains("/]"));
        }
    });
    found
}

/// `Name: text`. Ink is mostly prose, so only what looks like a name is one: up to three words, and
/// a capital first if there are several.
pub(super) fn split_speaker(text: &str) -> Option<(&str, &str)> {
    const LONGEST: usize = 64;
    let start = &text.as_bytes()[..text.len().min(LONGEST)];
    let letters = start
        .iter()
        .take_while(|it| it.is_ascii_alphanumeric())
        .count();
    let colon = letters + start[letters..].iter().position(|it| *it == b':')?;
    let (name, rest) = (&text[..colon], text[colon + 1..].strip_prefix([' ', '\t'])?);
    if colon == letters && start[0].is_ascii_alphabetic() {
        return Some((name, trim_start(rest)));
    }
    let is_word = |word: &str| {
        !word.is_empty()
            && word
                .chars()
                .all(|it| it.is_alphanumeric() || "_-'’.".contains(it))
    };
    let words = name
        .split(' ')
        .try_fold(0, |count, word| is_word(word).then_some(count + 1));
    let first = name.chars().next()?;
    let is_name = first.is_alphabetic()
        && words.is_some_and(|words| words == 1 || words <= 3 && !first.is_lowercase());
    // A full stop belongs to a title such as `Dr.`, and otherwise ends a sentence.
    let has_sentence = name
        .split(' ')
        .any(|word| word.ends_with('.') && word.len() > 5);
    (is_name && !has_sentence || name.bytes().all(|it| it == b'?'))
        .then(|| (name, trim_start(rest)))
}

/// The text of a tag that has no logic in it.
pub(in crate::ink) fn fixed_tag<'s>(node: &Node<'s>) -> Option<Cow<'s, str>> {
    let Node::Tag(inner, _) = node else {
        return None;
    };
    let mut text = String::new();
    for node in inner {
        match node {
            Node::Text(written, _) => text.push_str(&plain(written)),
            _ => return None,
        }
    }
    Some(
        Vec::from_iter(text.split_ascii_whitespace())
            .join(" ")
            .into(),
    )
}

pub(super) fn key_and_value(tag: &str) -> Option<(&str, &str)> {
    tag.split_once(':')
        .map(|(key, value)| (key.trim(), value.trim()))
}

/// The `key: value` tags that content begins with.
pub(super) fn headers<'a, 's: 'a>(
    nodes: impl Iterator<Item = &'a Node<'s>>,
) -> Vec<(Cow<'s, str>, Cow<'s, str>)> {
    let headers = nodes.map_while(fixed_tag).filter_map(|tag| {
        key_and_value(&tag).map(|(key, value)| (key.to_owned().into(), value.to_owned().into()))
    });
    headers.collect()
}
