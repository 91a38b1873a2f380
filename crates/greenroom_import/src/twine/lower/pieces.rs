//! The text of a line or a label, on its way to being markup.

use std::rc::Rc;

use greenroom_story::source::Argument;

use super::values::{Lowered, Typed};
use crate::twine::variables::Type;

/// The markup that is open, outermost first, each with its value.
pub(super) type Styles = Rc<Vec<(&'static str, String)>>;

const LONGEST_NAME: usize = 40;

#[derive(Clone)]
pub(super) struct Piece {
    pub content: Content,
    pub styles: Styles,
}

#[derive(Clone)]
pub(super) enum Content {
    Text(String),
    /// Text that names no speaker.
    Verbatim(String),
    Value(Typed),
    /// One of several texts, by its number.
    Variants(Lowered, Vec<Vec<Piece>>),
}

pub(super) enum Name {
    Written(String),
    Computed(Lowered),
}

impl Piece {
    pub fn text(&self) -> Option<&str> {
        match &self.content {
            Content::Text(text) | Content::Verbatim(text) => Some(text),
            _ => None,
        }
    }

    fn text_mut(&mut self) -> Option<&mut String> {
        match &mut self.content {
            Content::Text(text) | Content::Verbatim(text) => Some(text),
            _ => None,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text().is_some_and(|it| it.trim().is_empty())
    }
}

/// Takes what passes a test from the end, and says whether there was any.
pub(super) fn trim_end(pieces: &mut Vec<Piece>, is_trimmed: impl Fn(char) -> bool) -> bool {
    let mut has_trimmed = false;
    while let Some(text) = pieces.last_mut().and_then(Piece::text_mut) {
        let length = text.trim_end_matches(&is_trimmed).len();
        has_trimmed |= length < text.len();
        text.truncate(length);
        if length > 0 {
            break;
        }
        pieces.pop();
    }
    has_trimmed
}

pub(super) fn trim_start(pieces: &mut Vec<Piece>) -> bool {
    let blanks = pieces.iter().take_while(|it| it.is_blank()).count();
    pieces.drain(..blanks);
    let first = pieces.first_mut().and_then(Piece::text_mut);
    let spaces = first.map_or(0, |text| {
        text.drain(..text.len() - text.trim_start().len()).count()
    });
    blanks + spaces > 0
}

/// Whether words before a colon are a name, and not the start of a sentence.
pub(super) fn is_name(words: &str) -> bool {
    let words = Vec::from_iter(words.split_whitespace());
    let is_small = |word: &&str| word.starts_with(char::is_lowercase);
    let fits = |it: char| {
        it.is_alphanumeric()
            || !it.is_ascii() && !"，。！？…—“”„«»".contains(it)
            || "'-._?#&()/".contains(it)
    };
    let ends_sentence =
        |word: &&str| word.ends_with(['.', '?']) && word.len() > 4 && !word.starts_with('?');
    let most = match words.iter().filter(|it| is_small(it)).count() {
        _ if words.first().is_some_and(is_small) => 1,
        0 => 5,
        // As in `Captain of the Guard`, but not `Look at this one`.
        _ if !words.last().is_some_and(is_small) => 4,
        _ => 2,
    };
    (1..=most).contains(&words.len())
        && words.iter().map(|it| it.chars().count()).sum::<usize>() <= LONGEST_NAME
        && words.iter().all(|word| word.chars().all(fits))
        && words
            .iter()
            .any(|word| word.contains(|it: char| it.is_alphabetic() || it == '?'))
        && !words.iter().any(ends_sentence)
}

/// Takes `Name:` from the start. `goes_on` says whether the line has more than these pieces.
pub(super) fn take_speaker(pieces: &mut Vec<Piece>, goes_on: bool) -> Option<Name> {
    let colon = |piece: &Piece| match &piece.content {
        Content::Text(text) => text.char_indices().find(|(_, it)| matches!(it, ':' | '：')),
        _ => None,
    };
    let (index, (at, sign)) = pieces
        .iter()
        .enumerate()
        .find_map(|(index, it)| Some((index, colon(it)?)))?;
    let (before, after) = pieces[index].text()?.split_at(at);
    let mut said = pieces[index..].to_vec();
    said[0].content = Content::Text(after[sign.len_utf8()..].into());
    let is_spaced = trim_start(&mut said) || sign != ':' || said.is_empty();
    // `Gold: 20` is no one's speech.
    let is_figure = |piece: &Piece| match &piece.content {
        Content::Value(value) => value.of_type == Type::Number,
        _ => piece.text().is_some_and(|it| {
            it.chars()
                .all(|it| it.is_numeric() || " /%+-$€£".contains(it))
        }),
    };
    if !is_spaced || (said.iter().all(is_figure) && !(said.is_empty() && goes_on)) {
        return None;
    }
    let name = match &pieces[..index] {
        [
            Piece {
                content: Content::Value(name),
                ..
            },
        ] if before.trim().is_empty() => Name::Computed(name.clone().to(Type::Text)),
        earlier => {
            let name = earlier
                .iter()
                .map(Piece::text)
                .chain([Some(before)])
                .collect::<Option<String>>()?;
            let name = Vec::from_iter(name.split_whitespace()).join(" ");
            is_name(&name).then_some(Name::Written(name))?
        }
    };
    *pieces = said;
    Some(name)
}

/// The text in the story's form, and the values that it numbers.
pub(super) fn write(pieces: &[Piece]) -> (String, Vec<Argument<'static>>) {
    let mut writer = Writer::default();
    writer.write(pieces, &Styles::default(), false);
    (writer.text, writer.args)
}

#[derive(Default)]
struct Writer {
    text: String,
    args: Vec<Argument<'static>>,
}

impl Writer {
    /// It starts and ends with the `outer` styles open.
    fn write(&mut self, pieces: &[Piece], outer: &Styles, is_variant: bool) {
        let (mut open, mut is_after_space) = (outer, false);
        for piece in pieces {
            self.restyle(open, &piece.styles);
            open = &piece.styles;
            let was_after_space = std::mem::take(&mut is_after_space);
            match &piece.content {
                Content::Text(text) | Content::Verbatim(text) => {
                    is_after_space = was_after_space;
                    for character in text.chars() {
                        let is_space = character.is_ascii_whitespace();
                        let is_special =
                            "[]{}\\".contains(character) || (is_variant && character == '|');
                        self.text.extend(is_special.then_some('\\'));
                        self.text.extend(
                            (!is_space)
                                .then_some(character)
                                .or((!is_after_space).then_some(' ')),
                        );
                        is_after_space = is_space;
                    }
                }
                Content::Value(value) => {
                    self.argument(&value.expr);
                    self.text.push('}');
                }
                Content::Variants(number, variants) => {
                    self.argument(number);
                    for variant in variants {
                        self.text.push('|');
                        self.write(variant, open, true);
                    }
                    self.text.push('}');
                }
            }
        }
        self.restyle(open, outer);
    }

    fn argument(&mut self, value: &Lowered) {
        self.text.push_str(&format!("{{{}", self.args.len()));
        self.args.push(value.clone().into());
    }

    fn restyle(&mut self, from: &Styles, to: &Styles) {
        let kept = from.iter().zip(&**to).take_while(|(a, b)| a == b).count();
        for (name, _) in from[kept..].iter().rev() {
            self.text.push_str(&format!("[/{name}]"));
        }
        for (name, value) in &to[kept..] {
            self.text.push_str(&match value.is_empty() {
                true => format!("[{name}]"),
                false => format!("[{name}=\"{value}\"]"),
            });
        }
    }
}
