//! A line's text with its values in, before its markup is read.

use super::{LineText, markup, pseudo, template};
use crate::Locale;

pub(crate) struct Marked<'a> {
    text: String,
    /// The locale that it came from.
    locale: &'a Locale,
    /// It has no markup, escapes or values.
    is_plain: bool,
}

fn is_blank(character: char) -> bool {
    matches!(character, ' ' | '\t')
}

impl<'a> Marked<'a> {
    pub fn new(text: String, locale: &'a Locale) -> Self {
        Self {
            text,
            locale,
            is_plain: false,
        }
    }

    #[inline]
    pub fn plain(text: &str, locale: &'a Locale) -> Self {
        Self {
            is_plain: true,
            ..Self::new(text.into(), locale)
        }
    }

    /// Adds a fragment, with the name of a speaker that was written before it.
    pub fn append(&mut self, is_spaced: bool, speaker: Option<&str>, next: &Marked) {
        self.text.extend(is_spaced.then_some(' '));
        self.text
            .extend(speaker.map(|name| template::fence(name) + ": "));
        self.text.push_str(&next.text);
        self.is_plain = false;
    }

    pub fn has_values(&self) -> bool {
        self.text.contains(template::FENCES)
    }

    pub fn blank_length(&self) -> Option<usize> {
        let mut shown = self
            .text
            .chars()
            .filter(|it| !template::FENCES.contains(it));
        shown.try_fold(0, |length, it| {
            it.is_ascii_whitespace().then_some(length + 1)
        })
    }

    #[inline]
    pub fn finish(self, tidies: bool, wanted: &Locale) -> LineText {
        if self.is_plain && !wanted.is_pseudo() {
            let (text, locale) = (self.text, self.locale.clone());
            return LineText {
                text,
                spans: Vec::new(),
                locale,
            };
        }
        self.read_markup(tidies, wanted)
    }

    fn read_markup(self, tidies: bool, wanted: &Locale) -> LineText {
        let parsed = match (self.is_plain, tidies) {
            (true, _) => markup::Parsed {
                text: self.text,
                ..Default::default()
            },
            (false, true) => markup::parse(&balance(tidy(&self.text)), self.locale),
            (false, false) => markup::parse(&self.text, self.locale),
        };
        let mut finished = LineText {
            text: parsed.text,
            spans: parsed.spans,
            locale: self.locale.clone(),
        };
        if wanted.is_pseudo() {
            pseudo::disguise(&mut finished, wanted);
        }
        finished
    }
}

/// Makes each run of blanks one space, and drops those at the ends of a row, in values too.
fn tidy(marked: &str) -> String {
    let mut tidied = String::with_capacity(marked.len());
    let (mut starts_row, mut last_space) = (true, None);
    for character in marked.chars().chain(['\n']) {
        if is_blank(character) {
            if !starts_row && last_space.is_none() {
                last_space = Some(tidied.len());
                tidied.push(' ');
            }
            continue;
        }
        if !template::FENCES.contains(&character) {
            starts_row = character == '\n';
            if let Some(at) = last_space.take().filter(|_| starts_row) {
                tidied.remove(at);
            }
        }
        tidied.push(character);
    }
    tidied.pop();
    tidied
}

/// A style may be opened in one fragment and closed in another, of this line or of a later one.
fn balance(mut marked: String) -> String {
    const STYLES: [&str; 10] = [
        "b", "i", "u", "s", "color", "size", "sub", "sup", "mark", "link",
    ];
    if !marked.contains('[') {
        return marked;
    }
    for name in STYLES {
        let count = |tag: String| {
            marked.matches(&tag).count() - marked.matches(&format!("\\{tag}")).count()
        };
        let opened = count(format!("[{name}]")) + count(format!("[{name}="));
        let closed = count(format!("[/{name}]"));
        marked.insert_str(
            0,
            &format!("[{name}]").repeat(closed.saturating_sub(opened)),
        );
        marked.push_str(&format!("[/{name}]").repeat(opened.saturating_sub(closed)));
    }
    marked
}
