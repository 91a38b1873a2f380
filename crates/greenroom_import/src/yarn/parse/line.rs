//! A line of dialogue: its text, its condition and its hashtags.

use super::{Parsed, Parser};
use crate::yarn::problem::{Code, Problem};
use crate::yarn::syntax::{Guard, Insert, Line, LineIndex, Span, Text};

const ESCAPABLE: &[u8] = b"\\<>{}#/[]:";

/// A table, because nearly every byte of a story is looked up in it.
const ENDS_PLAIN_TEXT: [bool; 256] = {
    let mut table = [false; 256];
    let mut special: &[u8] = b"#{\\</\r\n";
    while let [byte, rest @ ..] = special {
        table[*byte as usize] = true;
        special = rest;
    }
    table
};

impl Parser<'_> {
    pub(super) fn line(&mut self) -> Parsed<LineIndex> {
        self.cursor.skip_spaces();
        let text = self.line_text()?;
        if self.cursor.at == text.span.start() {
            let problem = Problem::error(Code::Syntax, self.cursor.here(), "this line has no text");
            return Err(if self.cursor.sees("#") {
                problem.remedy("write `\\#` to show a `#`, or `//` to start a comment")
            } else {
                problem.remedy("write what the player reads")
            });
        }
        let guard = if self.cursor.sees("<<") {
            self.line_guard()?
        } else {
            Guard::default()
        };
        let tags = self.hashtags()?;
        let end = self.script.source[..self.cursor.at]
            .trim_end_matches([' ', '\t'])
            .len();
        if !self.cursor.at_line_end() {
            return Err(self.text_after_line(!tags.is_empty()));
        }
        self.warn_of_slips(self.script.word(text.span), tags);
        self.script.lines.push(Line {
            text,
            guard,
            tags,
            end: end as u32,
        });
        Ok(self.script.lines.len() - 1)
    }

    fn line_text(&mut self) -> Parsed<Text> {
        let start = self.cursor.at;
        let first_insert = self.script.inserts.len();
        loop {
            self.cursor
                .skip_until(|byte| ENDS_PLAIN_TEXT[usize::from(byte)]);
            match self.cursor.rest().as_bytes() {
                [b'{', ..] => self.insert()?,
                [b'\\', escaped, ..] if ESCAPABLE.contains(escaped) => self.cursor.at += 2,
                [b'\\', ..] => {
                    return Err(Problem::error(
                        Code::InvalidEscape,
                        self.cursor.here(),
                        "a backslash escapes only `\\ < > { } # / [ ] :`",
                    )
                    .remedy("write `\\\\` to show a backslash"));
                }
                [b'<', b'<', ..] | [b'/', b'/', ..] => break,
                [b'<' | b'/', ..] => self.cursor.at += 1,
                _ => break,
            }
        }
        Ok(Text {
            span: self.cursor.word_since(start).span,
            inserts: Span::new(first_insert, self.script.inserts.len()),
        })
    }

    /// An `{expression}` in a line or a command.
    pub(super) fn insert(&mut self) -> Parsed<()> {
        let start = self.cursor.at;
        self.cursor.eat("{");
        let value = self.expression()?;
        self.expect("}").map_err(|problem| {
            problem.remedy("close the expression with `}`, or write `\\{` to show a brace")
        })?;
        self.script.inserts.push(Insert {
            span: self.cursor.since(start),
            value,
        });
        Ok(())
    }

    fn line_guard(&mut self) -> Parsed<Guard> {
        let start = self.cursor;
        self.cursor.eat("<<");
        self.cursor.skip_spaces();
        let guard = if self.cursor.eat_word("if") {
            Guard {
                once: false,
                condition: Some(self.expression()?),
            }
        } else if self.cursor.eat_word("once") {
            self.once_guard()?
        } else {
            return Err(Problem::error(
                Code::CommandAfterLine,
                start.rest_of_line(),
                "only `<<if>>` and `<<once>>` may follow a line's text",
            )
            .remedy("put the command on a line of its own, or write `\\<\\<` to show it"));
        };
        self.close_command(start.at)?;
        Ok(guard)
    }

    /// Reads any hashtags, and returns where they lie in the script's list.
    pub(super) fn hashtags(&mut self) -> Parsed<Span> {
        let first = self.script.tags.len();
        self.cursor.skip_spaces();
        while self.cursor.sees("#") {
            let hash = self.cursor.here();
            self.cursor.eat("#");
            self.cursor.skip_spaces();
            let start = self.cursor.at;
            self.cursor
                .skip_value(|byte| matches!(byte, b' ' | b'\t' | b'#' | b'$' | b'<'));
            let tag = self.cursor.word_since(start).span;
            if tag.is_empty() {
                return Err(Problem::error(Code::Syntax, hash, "this hashtag is empty")
                    .remedy("write `\\#` to show a `#`"));
            }
            self.script.tags.push(tag);
            self.cursor.skip_spaces();
        }
        Ok(Span::new(first, self.script.tags.len()))
    }

    fn text_after_line(&self, has_tags: bool) -> Problem {
        let (message, remedy) = match (has_tags, self.cursor.sees("<<")) {
            (true, true) => (
                "a condition cannot follow a hashtag",
                "put the hashtags last",
            ),
            (true, false) => (
                "text cannot follow a hashtag",
                "put the hashtags last, or write `\\#` to show a `#`",
            ),
            (false, true) => (
                "a line has one condition at most",
                "join them with `and`, or write `<<once if ...>>`",
            ),
            (false, false) => (
                "text cannot follow a line's condition",
                "put the condition after the text",
            ),
        };
        Problem::error(Code::Syntax, self.cursor.rest_of_line(), message).remedy(remedy)
    }
}
