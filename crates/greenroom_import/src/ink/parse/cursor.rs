//! Moves through the text: blanks, marks and names.

use greenroom_story::limits;
use greenroom_story::source::Span;

use super::{Parsed, Parser};
use crate::ink::comments::is_blank;
use crate::ink::syntax::{Name, Path};
use crate::ink::{Problem, error};

/// Scripts such as Arabic and Devanagari have marks within their words.
#[inline]
pub(super) fn is_name_char(character: char) -> bool {
    if character.is_ascii() {
        return character.is_ascii_alphanumeric() || character == '_';
    }
    character.is_alphanumeric()
        || matches!(character, '\u{300}'..='\u{36F}' | '\u{591}'..='\u{DFF}')
}

impl<'s> Parser<'s, '_> {
    #[inline]
    pub(super) fn rest(&self) -> &'s str {
        &self.text[self.at..]
    }

    /// The rest, for looking at the marks that come next.
    #[inline]
    pub(super) fn ahead(&self) -> &'s [u8] {
        &self.text.as_bytes()[self.at..]
    }

    pub(super) fn rest_of_line(&self) -> &'s str {
        self.rest().split(['\r', '\n']).next().unwrap_or_default()
    }

    pub(super) fn since(&self, start: usize) -> Span {
        self.file.span(start..self.at)
    }

    pub(super) fn mistake(
        &self,
        message: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Box<Problem> {
        let next = self.rest().chars().next();
        let remedy = match next.filter(|it| it.is_whitespace() && !it.is_ascii()) {
            Some(it) => format!(
                "this is U+{:04X}, which only looks like a space; type one",
                u32::from(it)
            ),
            None => remedy.into(),
        };
        let span = self
            .file
            .span(self.at..self.at + next.map_or(0, char::len_utf8));
        error("syntax", span, message, remedy).into()
    }

    fn blanks(&self) -> usize {
        let rest = self.ahead().iter();
        rest.take_while(|it| is_blank(char::from(**it))).count()
    }

    pub(super) fn skip_blanks(&mut self) {
        self.at += self.blanks();
    }

    pub(super) fn skip_lines(&mut self) {
        let rest = self.ahead().iter();
        self.at += rest
            .take_while(|it| matches!(it, b'\r' | b'\n') || is_blank(char::from(**it)))
            .count();
    }

    /// Takes a mark, and the blanks before it, if it comes next.
    #[inline]
    pub(super) fn eat(&mut self, mark: &str) -> bool {
        let start = self.at + self.blanks();
        let rest = &self.text.as_bytes()[start..];
        let is_next = rest.first() == mark.as_bytes().first() && rest.starts_with(mark.as_bytes());
        self.at = if is_next { start + mark.len() } else { self.at };
        is_next
    }

    pub(super) fn expect(&mut self, mark: &str, remedy: &str) -> Parsed<()> {
        if self.eat(mark) {
            return Ok(());
        }
        self.skip_blanks();
        Err(self.mistake(format!("expected `{mark}` here"), remedy))
    }

    pub(super) fn eat_line_break(&mut self) -> bool {
        self.eat("\r\n") || self.eat("\n") || self.eat("\r")
    }

    pub(super) fn is_at_line_end(&mut self) -> bool {
        self.skip_blanks();
        self.rest().is_empty() || self.rest().starts_with(['\r', '\n'])
    }

    pub(super) fn is_at_dash(&self) -> bool {
        self.ahead().starts_with(b"-") && !self.ahead().starts_with(b"->")
    }

    pub(super) fn peek_word(&self) -> &'s str {
        let rest = &self.text[self.at + self.blanks()..];
        let is_ascii_name = |it: &u8| it.is_ascii() && is_name_char((*it).into());
        let after = &rest[rest.bytes().take_while(is_ascii_name).count()..];
        &rest[..rest.len() - after.trim_start_matches(is_name_char).len()]
    }

    #[inline]
    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let start = self.at;
        let is_next = self.eat(word) && !self.rest().starts_with(is_name_char);
        self.at = if is_next { self.at } else { start };
        is_next
    }

    /// It may begin with digits, if it has more than those.
    pub(super) fn name(&mut self) -> Option<Name<'s>> {
        let text = self.peek_word();
        if text.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        self.at += self.blanks() + text.len();
        let span = self.since(self.at - text.len());
        Some(Name { text, span })
    }

    pub(super) fn expect_name(&mut self, of: &str) -> Parsed<Name<'s>> {
        self.skip_blanks();
        let remedy = "a name has letters, digits and `_`, and no spaces";
        self.name()
            .ok_or_else(|| self.mistake(format!("expected the name of {of} here"), remedy))
    }

    pub(super) fn path(&mut self) -> Option<Path<'s>> {
        let first = self.name()?;
        let (mut parts, mut span) = (vec![first.text], first.span);
        while let Some(next) = self.attempt(|it| it.eat(".").then(|| it.name())?) {
            parts.push(next.text);
            span = span.to(next.span);
        }
        Some(Path { parts, span })
    }

    /// Reads something if it is there, and otherwise stays where it was.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (start, depth, within, problems) =
            (self.at, self.depth, self.within, self.problems.len());
        let found = read(self);
        if found.is_none() {
            self.patience = self.patience.saturating_sub(self.at - start);
            (self.at, self.depth, self.within) = (start, depth, within);
            self.problems.truncate(problems);
        }
        found
    }

    pub(super) fn within_limit(&self, depth: usize) -> Parsed<usize> {
        if depth <= limits::NESTING && self.patience > 0 {
            return Ok(depth);
        }
        let message = format!(
            "this is nested deeper than the limit of {}, or too intricately",
            limits::NESTING
        );
        Err(error(
            "limit",
            self.since(self.at),
            message,
            "move some of it into a function",
        )
        .into())
    }

    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth = self.within_limit(self.depth + 1)?;
        let found = read(self);
        self.depth -= 1;
        found
    }

    /// Things with commas between them, and then a closing bracket.
    pub(super) fn listed<T>(
        &mut self,
        mut read: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut all = Vec::new();
        while !self.eat(")") {
            all.push(read(self)?);
            if !self.eat(",") {
                self.expect(")", "close the bracket, or put a comma before what follows")?;
                break;
            }
        }
        Ok(all)
    }
}
