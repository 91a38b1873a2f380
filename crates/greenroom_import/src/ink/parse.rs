//! Reads an Ink file a statement at a time. After a mistake it goes on at the next line.

mod braces;
mod choice;
mod cursor;
mod declaration;
mod expression;
mod logic;
mod text;

use std::ops::Range;

use greenroom_story::Diagnostic;
use greenroom_story::source::FileId;
use memchr::{memchr2, memchr3, memrchr2};

use super::Problem;
use super::comments::{is_blank, trim_start};
use super::syntax::{Node, Script};

type Parsed<T> = Result<T, Box<Problem>>;

struct Parser<'s, 'p> {
    text: &'s str,
    at: usize,
    file: FileId,
    script: Script<'s>,
    problems: &'p mut Vec<Problem>,
    /// Of braces, brackets and strings.
    depth: usize,
    /// How many more bytes may be read a second time, as something else.
    patience: usize,
    /// Braces that were left open by lines with mistakes.
    unclosed: usize,
    within: Within,
}

/// What the text being read is part of, which decides where it ends.
#[derive(Clone, Copy, Default)]
struct Within {
    choice: bool,
    string: bool,
    /// Whether a `||` has been read in these braces.
    has_bars: bool,
}

/// A knot that declares nothing is left [unread](super::syntax::Flow::unread) until it is lowered, so
/// that a large story's syntax is never in memory all at once.
pub(super) fn parse<'s>(text: &'s str, file: FileId, problems: &mut Vec<Problem>) -> Script<'s> {
    let mut parser = Parser::new(text, 0, file, problems);
    parser.script.top = parser.statements(false);
    while !parser.rest().is_empty() {
        let start = parser.at;
        let heading = parser
            .heading()
            .map_err(|problem| parser.recover(start, *problem));
        let Ok(mut flow) = heading else {
            parser.statements(false);
            continue;
        };
        match parser
            .length_of_private_body()
            .filter(|_| !flow.is_function)
        {
            Some(length) => {
                flow.unread = Some((&text[..parser.at + length], parser.at));
                parser.at += length;
            }
            None => {
                flow.body = parser.statements(false);
                flow.body.shrink_to_fit();
            }
        }
        parser.script.flows.push(flow);
    }
    parser.script
}

/// The body of a flow that was left unread.
pub(super) fn body<'s>(
    (text, start): (&'s str, usize),
    file: FileId,
    problems: &mut Vec<Problem>,
) -> Vec<Node<'s>> {
    Parser::new(text, start, file, problems).statements(false)
}

/// Where each `INCLUDE` has its path.
pub(super) fn includes(text: &str) -> Vec<Range<usize>> {
    let paths = text
        .split(['\r', '\n'])
        .filter_map(|line| included_path(line.trim_start_matches(is_blank)));
    let start = |path: &str| path.as_ptr().addr() - text.as_ptr().addr();
    paths
        .map(|path| start(path)..start(path) + path.len())
        .collect()
}

fn included_path(line: &str) -> Option<&str> {
    let path = line.strip_prefix("INCLUDE")?.strip_prefix(is_blank)?;
    Some(path.trim_matches(is_blank)).filter(|path| !path.is_empty())
}

impl<'s, 'p> Parser<'s, 'p> {
    fn new(text: &'s str, at: usize, file: FileId, problems: &'p mut Vec<Problem>) -> Self {
        Self {
            text,
            at,
            file,
            script: Script::default(),
            problems,
            depth: 0,
            patience: 16 * (text.len() - at) + 1_000,
            unclosed: 0,
            within: Within::default(),
        }
    }

    /// Up to the next heading, unless there may be a label, a declaration or a heading on the way.
    fn length_of_private_body(&mut self) -> Option<usize> {
        let (start, bytes) = (self.at, self.rest().as_bytes());
        let is_public = |line: &str| {
            let has_label = |(before, _): (&str, &str)| {
                before.trim_end_matches(is_blank).ends_with(['*', '+', '-'])
            };
            line.match_indices('(')
                .any(|(at, _)| has_label(line.split_at(at)))
                || ["VAR", "CONST", "LIST", "EXTERNAL"]
                    .iter()
                    .any(|word| line.contains(word))
                || line.contains('=')
                    && line.starts_with('-')
                    && line
                        .split(['-', ':'])
                        .any(|it| it.trim_start_matches(is_blank).starts_with('='))
        };
        let mut length = Some(bytes.len());
        let mut end = 0;
        // Whatever is public has one of these, which prose seldom does.
        while let Some(mark) = memchr3(b'=', b'(', b'X', &bytes[end..]).map(|it| end + it) {
            let from = memrchr2(b'\r', b'\n', &bytes[..mark]).map_or(0, |it| it + 1);
            end = memchr2(b'\r', b'\n', &bytes[mark..]).map_or(bytes.len(), |it| mark + it);
            let line = trim_start(&self.text[start + from..start + end]);
            self.at = start + end - line.len();
            match line.as_bytes() {
                [b'=', ..] if self.is_at_heading() => length = Some(self.at - start),
                [b'-', ..]
                | [b'V', b'A', ..]
                | [b'C', b'O', ..]
                | [b'L', b'I', ..]
                | [b'E', b'X', ..]
                    if is_public(line) =>
                {
                    length = None
                }
                [b'*' | b'+', ..]
                    if line
                        .trim_start_matches(|it| is_blank(it) || matches!(it, '*' | '+'))
                        .starts_with('(') =>
                {
                    length = None
                }
                _ => continue,
            }
            break;
        }
        self.at = start;
        length
    }

    /// Up to the next heading, or in a block up to the next branch or its end.
    fn statements(&mut self, in_block: bool) -> Vec<Node<'s>> {
        let mut nodes = Vec::with_capacity(if in_block { 4 } else { 64 });
        loop {
            self.skip_lines();
            match self.ahead() {
                [] => return nodes,
                [b'=', ..] if self.is_at_heading() => return nodes,
                [b'}', ..] if in_block => return nodes,
                [b'-', ..] if in_block && self.is_at_dash() => return nodes,
                _ => {}
            }
            let (start, count, depth) = (self.at, nodes.len(), self.depth);
            let outer = std::mem::take(&mut self.within);
            if let Err(problem) = self.statement(&mut nodes, in_block) {
                nodes.truncate(count);
                self.recover(start, *problem);
            }
            (self.within, self.depth) = (outer, depth);
        }
    }

    fn recover(&mut self, start: usize, problem: Problem) {
        self.problems.push(problem);
        // A block that was never closed has been read up to the next heading, which is sound.
        if self.at == start || !self.is_at_heading() {
            self.at += self.rest_of_line().len();
        }
        let line = self.text[start..self.at]
            .rsplit(['\r', '\n'])
            .next()
            .unwrap_or_default();
        if line.trim_end_matches(is_blank).ends_with([':', '{']) {
            self.unclosed += line
                .matches('{')
                .count()
                .saturating_sub(line.matches('}').count());
        }
    }

    fn statement(&mut self, nodes: &mut Vec<Node<'s>>, in_block: bool) -> Parsed<()> {
        match self.ahead() {
            [b'-', b'>', ..] | [b'<', b'-', ..] => self.diverts(nodes)?,
            [b'*' | b'+', ..] => nodes.push(Node::Choice(self.choice()?)),
            [b'-', ..] => {
                let bullet = self.bullet(|it| it.is_at_dash() && it.eat("-"));
                nodes.push(Node::Gather(Box::new(bullet)));
                return Ok(());
            }
            [b'~', ..] => self.logic(nodes)?,
            [b'}', ..] if self.unclosed > 0 => {
                (self.unclosed, self.at) = (self.unclosed - 1, self.at + 1);
                return Ok(());
            }
            [b'I', ..] if let Some(path) = included_path(self.rest_of_line()) => {
                let start = path.as_ptr().addr() - self.text.as_ptr().addr();
                self.at = start + path.len();
                nodes.push(Node::Include(self.since(start)));
            }
            [b'T', ..] if self.peek_word() == "TODO" => {
                let (start, note) = (self.at, self.rest_of_line());
                self.at += note.len();
                let warning = Diagnostic::warning("todo", note.trim_matches(is_blank));
                self.problems.push((
                    self.since(start),
                    warning.with_remedy("do it, and remove the note"),
                ));
            }
            [b'V' | b'C' | b'L' | b'E', ..] if self.declaration()? => {}
            _ => self.line(nodes)?,
        }
        self.skip_blanks();
        match self.rest().chars().next() {
            None | Some('\r' | '\n') => Ok(()),
            Some('}') if in_block => Ok(()),
            Some('}') => Err(self.mistake(
                "this `}` closes nothing",
                "remove it, or write `\\}` to show one",
            )),
            Some(mark @ ('|' | '[' | ']')) => Err(self.mistake(
                format!("`{mark}` has no meaning here"),
                format!("write `\\{mark}` to show one"),
            )),
            Some(_) => Err(self.mistake(
                "expected the end of the line here",
                "put the rest on a line of its own",
            )),
        }
    }
}
