//! Yarn's markup, read when a line is shown. A broken tag is shown as it was typed.

use std::ops::Range;

use super::{
    plural,
    tag::{self, Form, Tag},
    template::{FENCES, OPEN, unfence},
};
use crate::{Locale, Value, ValueType, limits};

/// A stretch of a line that markup applies to: `[wave size=2]hello[/wave]`.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkupSpan {
    name: String,
    pub(super) range: Range<usize>,
    properties: Vec<(String, Value)>,
}

impl MarkupSpan {
    /// The tag's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The bytes of the text that it covers; empty for a tag that closes itself.
    pub fn range(&self) -> Range<usize> {
        self.range.clone()
    }

    /// Its properties, as written. `[pause=500/]` has one, named `pause`.
    pub fn properties(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.properties
            .iter()
            .map(|(name, value)| (name.as_str(), value))
    }

    /// The property of this name.
    pub fn property(&self, name: &str) -> Option<&Value> {
        property(&self.properties, name)
    }
}

#[derive(Default)]
pub(crate) struct Parsed {
    pub text: String,
    pub spans: Vec<MarkupSpan>,
    /// What is wrong with the first broken tag.
    pub problem: Option<String>,
}

enum Token<'a> {
    /// Still has escapes and fences.
    Text(&'a str),
    Tag {
        tag: Tag,
        typed: &'a str,
        paired: bool,
    },
}

/// After this many brackets that open no tag the rest is text, so that reading stays linear.
const MOST_BROKEN: usize = 100;

pub(crate) fn parse(marked: &str, locale: &Locale) -> Parsed {
    let mut parsed = Parsed::default();
    let mut tokens = tokenize(marked, &mut parsed.problem);
    let closers = pair(&mut tokens);
    let mut starts = Vec::with_capacity(tokens.len());
    let mut opened = Vec::new();
    let mut trim = false;
    for (token, closer) in tokens.into_iter().zip(closers) {
        let at = parsed.text.len();
        starts.push(at);
        let trim_here = std::mem::take(&mut trim);
        match token {
            Token::Text(text) => {
                let trimmed = text.strip_prefix(char::is_whitespace).filter(|_| trim_here);
                push_text(trimmed.unwrap_or(text), &mut parsed.text);
            }
            Token::Tag { tag, typed, .. } if is_replacement(&tag) => {
                match replacement(&tag, locale) {
                    Ok(text) => parsed.text.push_str(&text),
                    Err(problem) => parsed.broken(typed, problem),
                }
            }
            Token::Tag {
                tag,
                typed,
                paired: false,
            } => {
                let is_open = tag.form == Form::Open;
                parsed.broken(
                    typed,
                    if is_open {
                        "is never closed"
                    } else {
                        "closes nothing"
                    },
                );
            }
            Token::Tag { tag, .. } if tag.form == Form::Close => {}
            Token::Tag { tag, .. } => {
                let after_blank = parsed
                    .text
                    .chars()
                    .next_back()
                    .is_none_or(char::is_whitespace);
                let asked = property(&tag.properties, "trimwhitespace").and_then(Value::as_bool);
                trim = after_blank && asked.unwrap_or(tag.form == Form::SelfClosing);
                opened.extend(closer.map(|closer| (parsed.spans.len(), closer)));
                let properties = tag
                    .properties
                    .into_iter()
                    .map(|(key, v)| (key, unfenced(v)));
                let properties = properties.collect();
                parsed.spans.push(MarkupSpan {
                    name: tag.name,
                    range: at..at,
                    properties,
                });
            }
        }
    }
    for (span, closer) in opened {
        parsed.spans[span].range.end = starts[closer];
    }
    parsed
}

impl Parsed {
    fn broken(&mut self, typed: &str, problem: &str) {
        let typed = typed.replace(FENCES, "");
        self.problem
            .get_or_insert_with(|| format!("`{typed}` {problem}"));
        self.text.push_str(&typed);
    }
}

fn tokenize<'a>(marked: &'a str, problem: &mut Option<String>) -> Vec<Token<'a>> {
    let mut tokens = Vec::new();
    let (mut text_start, mut at, mut broken, mut verbatim) = (0, 0, 0, false);
    while let Some(found) = marked[at..]
        .find(['[', '\\', OPEN])
        .filter(|_| broken < MOST_BROKEN)
    {
        at += found;
        let rest = &marked[at..];
        if !rest.starts_with('[') {
            at = marked.len() - literal(rest).1.len();
            continue;
        }
        let closes_verbatim = || rest[1..].trim_start().starts_with('/');
        let tag = (!verbatim || closes_verbatim())
            .then(|| tag::read(rest))
            .flatten();
        match tag.filter(|(tag, _)| !verbatim || tag.name == "nomarkup") {
            Some((tag, after)) => {
                let end = marked.len() - after.len();
                verbatim = tag.form == Form::Open && tag.name == "nomarkup";
                tokens.extend((text_start < at).then(|| Token::Text(&marked[text_start..at])));
                let paired = tag.form == Form::SelfClosing;
                tokens.push(Token::Tag {
                    tag,
                    typed: &marked[at..end],
                    paired,
                });
                (text_start, at) = (end, end);
            }
            None if verbatim => at += 1,
            None => {
                problem.get_or_insert_with(|| "a `[` starts no tag".into());
                (at, broken) = (at + 1, broken + 1);
            }
        }
    }
    tokens.push(Token::Text(&marked[text_start..]));
    tokens
}

/// Marks the tags that have a partner, and gives each opening tag the index of its closer.
fn pair(tokens: &mut [Token]) -> Vec<Option<usize>> {
    let mut closers = vec![None; tokens.len()];
    let mut open: Vec<(usize, &str)> = Vec::new();
    let mut matched = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let Token::Tag { tag, .. } = token else {
            continue;
        };
        let closed = match tag.form {
            Form::Open if open.len() < limits::NESTING => {
                open.push((index, &tag.name));
                continue;
            }
            Form::Close if tag.name.is_empty() => 0..open.len(),
            Form::Close => match open.iter().rposition(|(_, name)| *name == tag.name) {
                Some(position) => position..position + 1,
                None => continue,
            },
            _ => continue,
        };
        matched.push(index);
        for (opener, _) in open.drain(closed) {
            closers[opener] = Some(index);
            matched.push(opener);
        }
    }
    for index in matched {
        if let Token::Tag { paired, .. } = &mut tokens[index] {
            *paired = true;
        }
    }
    closers
}

/// What the backslash or fence at the start of `text` stands for, and what follows it.
fn literal(text: &str) -> (&str, &str) {
    match text.as_bytes() {
        [b'\\', b'[' | b']' | b'{' | b'}' | b':' | b'\\', ..] => text[1..].split_at(1),
        [b'\\', ..] => text.split_at(1),
        _ => unfence(text).unwrap_or(("", &text[OPEN.len_utf8()..])),
    }
}

fn push_text(mut text: &str, out: &mut String) {
    while let Some(special) = text.find(['\\', OPEN]) {
        let (shown, rest) = literal(&text[special..]);
        out.extend([&text[..special], shown]);
        text = rest;
    }
    out.push_str(text);
}

fn property<'a>(properties: &'a [(String, Value)], name: &str) -> Option<&'a Value> {
    let exact = properties.iter().find(|(key, _)| key == name);
    let found = exact.or_else(|| {
        properties
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
    });
    found.map(|(_, value)| value)
}

fn unfenced(value: Value) -> Value {
    value
        .as_text()
        .map(|text| text.replace(FENCES, "").into())
        .unwrap_or(value)
}

fn is_replacement(tag: &Tag) -> bool {
    tag.form == Form::SelfClosing && matches!(&*tag.name, "select" | "plural" | "ordinal")
}

/// Stands for a value that is not known until the line is reached.
pub(crate) const UNKNOWN: &str = "\u{FDD2}";

fn replacement(tag: &Tag, locale: &Locale) -> Result<String, &'static str> {
    let value = unfenced(
        property(&tag.properties, "value")
            .ok_or("needs a `value`")?
            .clone(),
    );
    let shown = value.to_string();
    let case = match value.convert(ValueType::Number) {
        _ if shown.contains(UNKNOWN) => return Ok(shown),
        _ if tag.name == "select" => &shown,
        Some(number) => plural::category(&number.to_string(), tag.name == "ordinal", locale),
        _ => return Err("needs a number as its `value`"),
    };
    let chosen = property(&tag.properties, case).or_else(|| property(&tag.properties, "other"));
    let chosen = chosen
        .ok_or("has no text for its value, and no `other`")?
        .to_string();
    let shown = match tag.name.as_str() {
        "select" => shown,
        _ => super::numbers::show(&shown, false, locale),
    };
    let (mut out, mut rest) = (String::new(), chosen.as_str());
    while let Some(special) = rest.find(['%', '\\', OPEN]) {
        out.push_str(&rest[..special]);
        let (text, after) = match &rest.as_bytes()[special..] {
            [b'%', ..] => (shown.as_str(), &rest[special + 1..]),
            [b'\\', b'%', ..] => rest[special + 1..].split_at(1),
            [b'\\', ..] => rest[special..].split_at(1),
            _ => literal(&rest[special..]),
        };
        out.push_str(text);
        rest = after;
    }
    Ok(out + rest)
}
