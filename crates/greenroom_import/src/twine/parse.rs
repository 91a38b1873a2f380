//! Reads a passage. What the story formats share is here, and each has a file for the rest.

mod chapbook;
mod code;
mod expression;
mod harlowe;
mod html;
mod library;
mod link;
mod snowman;
mod statement;
mod strings;
mod style;
mod sugarcube;
pub(super) mod widgets;

use std::collections::{HashMap, HashSet};

use super::dialect::Dialect;
use super::syntax::{Bytes, Expr, Kind, Node, Note};

/// A block may come to two of the story's, which has its own limit.
pub(super) const DEEPEST: usize = 95;
/// How many times over a passage may be searched for the ends of what is open in it.
const SEARCHES: usize = 200;

/// `names` are those of the story's passages.
pub(super) fn passage(
    text: &str,
    dialect: Dialect,
    names: &HashSet<&str>,
    joins_rows: bool,
) -> (Vec<Node>, Vec<(Bytes, Note)>) {
    let mut parser = Parser::new(text, dialect, names);
    parser.joins_rows = joins_rows;
    let nodes = match dialect {
        Dialect::Chapbook => parser.chapbook(),
        _ => parser.nodes(Until::End),
    };
    (nodes, parser.notes)
}

/// What ends a block. It is left unread.
#[derive(Clone, Copy, PartialEq)]
enum Until<'a> {
    End,
    /// Harlowe's `]`.
    Bracket,
    /// The end of a SugarCube macro, or one of those that divide it.
    Macro(&'a str, &'a [&'a str]),
    /// Snowman's `<% }`.
    Brace,
}

struct Parser<'a> {
    /// Up to the end of what is being read.
    text: &'a str,
    at: usize,
    dialect: Dialect,
    names: &'a HashSet<&'a str>,
    /// The values that were added into a string which is being read as markup.
    holes: &'a [Expr],
    depth: usize,
    /// How many more bytes may be searched. With none left, reading stops.
    fuel: usize,
    /// The last search for each thing: its start, its end and its result. A long passage may ask
    /// hundreds of times for an end that it does not have.
    searches: HashMap<String, (usize, usize, Option<usize>)>,
    /// Whether the end of a row is only a space.
    joins_rows: bool,
    /// The style marks that are open.
    marks: Vec<&'static str>,
    /// The elements that are open, each with what its end does.
    elements: Vec<(String, Vec<Kind>)>,
    /// How many variables have been made up.
    made_up: usize,
    notes: Vec<(Bytes, Note)>,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, dialect: Dialect, names: &'a HashSet<&'a str>) -> Self {
        Self {
            text,
            at: 0,
            dialect,
            names,
            holes: &[],
            depth: 0,
            fuel: (text.len() + 1_000).saturating_mul(SEARCHES),
            searches: HashMap::new(),
            joins_rows: false,
            marks: Vec::new(),
            elements: Vec::new(),
            made_up: 0,
            notes: Vec::new(),
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn eat(&mut self, start: &str) -> bool {
        let is_there = self.rest().starts_with(start);
        self.at += if is_there { start.len() } else { 0 };
        is_there
    }

    fn give_up(&mut self, what: String) {
        if std::mem::take(&mut self.fuel) > 0 {
            self.note(self.at, Note::Limit(what));
        }
    }

    fn spend(&mut self, bytes: usize) {
        if bytes >= self.fuel {
            self.give_up("too much is opened and never closed".into());
        }
        self.fuel = self.fuel.saturating_sub(bytes);
    }

    /// Where something next is, from an offset on.
    fn find(&mut self, from: usize, needle: &str) -> Option<usize> {
        let end = self.text.len();
        if let Some(&(start, was_end, found)) = self.searches.get(needle)
            && was_end == end
            && (start..=found.unwrap_or(end)).contains(&from)
        {
            return found;
        }
        let found = self.text.get(from..)?.find(needle).map(|it| from + it);
        self.spend(found.unwrap_or(end) - from);
        self.searches.insert(needle.into(), (from, end, found));
        found
    }

    fn row_end(&mut self) -> usize {
        self.find(self.at, "\n").unwrap_or(self.text.len())
    }

    /// Takes everything up to a closing mark, and gives what is before that. Without the mark it
    /// takes the rest of the row, so that no source is shown.
    fn enclosed(&mut self, open: &str, close: &str) -> Bytes {
        let (start, from) = (self.at, self.at + open.len());
        let Some(end) = self.find(from, close) else {
            self.at = self.row_end();
            self.note(start, Note::unclosed(open));
            return self.at..self.at;
        };
        self.at = end + close.len();
        from..end
    }

    /// The note is about what has been read since `start`.
    fn note(&mut self, start: usize, note: Note) {
        self.notes.push((start..self.at.max(start), note));
    }

    fn node(&self, start: usize, kind: Kind) -> Node {
        Node {
            takes_comment: true,
            ..Node::new(kind, &(start..self.at))
        }
    }

    fn made_up_variable(&mut self) -> Expr {
        self.made_up += 1;
        Expr::Variable(format!("_{}", self.made_up))
    }

    /// Reads a stretch of the text by itself.
    fn within(&mut self, bytes: Bytes) -> Vec<Node> {
        let outer = (self.text, self.at, std::mem::take(&mut self.marks));
        (self.text, self.at) = (&self.text[..bytes.end], bytes.start);
        let nodes = self.nodes(Until::End);
        (self.text, self.at, self.marks) = outer;
        nodes
    }

    fn nodes(&mut self, until: Until) -> Vec<Node> {
        let mut out = Vec::new();
        self.depth += 1;
        if self.depth > DEEPEST {
            self.give_up(format!("this is nested deeper than the limit of {DEEPEST}"));
        }
        while self.fuel > 0 && !self.rest().is_empty() && !self.is_at(until) {
            let starts_row = self.at == 0 || self.text[..self.at].ends_with('\n');
            let is_read = (starts_row && self.row_marker(&mut out))
                || self.comment(&mut out)
                || match self.dialect {
                    Dialect::Harlowe => self.harlowe(until, &mut out),
                    Dialect::SugarCube => self.sugarcube(&mut out),
                    Dialect::Chapbook => self.insert(&mut out),
                    Dialect::Snowman => self.template(&mut out),
                }
                || self.foreign_macro(until, &mut out)
                || self.link(&mut out)
                || self.html(&mut out)
                || self.style(&mut out)
                || self.row_break(&mut out)
                || self.hole(&mut out);
            if !is_read {
                self.words(&mut out);
            }
        }
        self.depth -= 1;
        out
    }

    /// A macro of another format is read as that format would, and is never shown.
    fn foreign_macro(&mut self, until: Until, out: &mut Vec<Node>) -> bool {
        let (start, rest, own) = (self.at, self.rest(), self.dialect);
        let is_among = |dialect: Dialect| dialect.signs().iter().any(|it| rest.starts_with(it));
        self.dialect = match () {
            _ if rest.starts_with("<<") && self.find(start, ">>").is_some() => Dialect::SugarCube,
            _ if expression::macro_name(rest).is_some() && is_among(Dialect::Harlowe) => {
                Dialect::Harlowe
            }
            _ => return false,
        };
        let is_read = match self.dialect {
            Dialect::Harlowe => self.calls(until, out),
            _ => self.sugarcube(out),
        };
        if is_read {
            let what = format!(
                "this is a macro of {:?}, and the story is in {own:?}",
                self.dialect
            );
            self.note(
                start,
                Note::Broken(what, "write it in the story's format, or change that"),
            );
        }
        self.dialect = own;
        is_read
    }

    fn is_at(&self, until: Until) -> bool {
        match until {
            Until::End => false,
            Until::Bracket => self.rest().starts_with(']'),
            Until::Macro(name, dividers) => self.is_at_part_of(name, dividers),
            Until::Brace => self.is_at_brace(),
        }
    }

    /// Takes a word, a web address or one other character, as text.
    fn words(&mut self, out: &mut Vec<Node>) {
        let (start, rest) = (self.at, self.rest());
        let is_address = rest.starts_with("http://") || rest.starts_with("https://");
        let ends = |it: char| match is_address {
            true => it.is_whitespace() || "<>[]()\"".contains(it),
            false => !it.is_alphanumeric(),
        };
        let length = rest.find(ends).unwrap_or(rest.len());
        let taken = &rest[..rest.ceil_char_boundary(length.max(1))];
        self.at += taken.len();
        match out.last_mut() {
            Some(Node {
                kind: Kind::Text(text),
                at,
                takes_comment: true,
            }) if at.end == start => {
                text.push_str(taken);
                at.end = self.at;
            }
            _ => out.push(self.node(start, Kind::Text(taken.into()))),
        }
    }

    fn row_break(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        let after_blanks = |text: &'a str| text.trim_start_matches([' ', '\t']);
        let is_markdown = self.dialect.is_markdown();
        let (after, kind) = if let Some(after) = rest.strip_prefix('\n') {
            let next = after_blanks(after);
            match next.strip_prefix('\\') {
                Some(joined) if !is_markdown && !joined.starts_with('\n') => (joined, None),
                _ if is_markdown && !next.starts_with('\n') => (after, Some(Kind::Wrap)),
                _ if self.joins_rows => (after, Some(Kind::Wrap)),
                _ => (after, Some(Kind::Break)),
            }
        } else if let Some(after) = rest.strip_prefix("  \n").filter(|_| is_markdown) {
            (after, Some(Kind::Break))
        } else if let Some(after) = rest.strip_prefix('\\').map(after_blanks)
            && let Some(after) = after
                .strip_prefix('\n')
                .or(after.is_empty().then_some(after))
        {
            (after, is_markdown.then_some(Kind::Break))
        } else {
            return false;
        };
        self.at = self.text.len() - after.len();
        out.extend(kind.map(|kind| self.node(start, kind)));
        true
    }

    /// A comment that holds nothing but hashtags gives them to its line.
    fn comment(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        let marks = [("<!--", "-->"), ("/*", "*/"), ("/%", "%/")];
        let known = if self.dialect == Dialect::SugarCube {
            3
        } else {
            1
        };
        let Some((open, close)) = marks[..known].iter().find(|it| rest.starts_with(it.0)) else {
            return self.property(out);
        };
        let words = self.text[self.enclosed(open, close)].split_whitespace();
        let tags =
            words.map(|word| Some(word.strip_prefix('#').filter(|it| !it.is_empty())?.into()));
        if let Some(tags) = tags
            .collect::<Option<Vec<String>>>()
            .filter(|it| !it.is_empty())
        {
            out.push(self.node(start, Kind::Tags(tags)));
        }
        true
    }

    /// Twison's `{{key}}value{{/key}}`.
    fn property(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, after) = (self.at, self.rest().strip_prefix("{{").unwrap_or_default());
        let key = &after[..code::name_length(after, "-")];
        let (open, close) = match !key.is_empty() && after[key.len()..].starts_with("}}") {
            true => (format!("{{{{{key}}}}}"), format!("{{{{/{key}}}}}")),
            false => return false,
        };
        if self.find(start, &close).is_none() {
            return false;
        }
        let value = self.text[self.enclosed(&open, &close)].trim();
        out.push(self.node(start, Kind::Header(key.into(), value.into())));
        true
    }

    /// The length of the variable that the text is at, if it is at one. `_` also joins words.
    fn variable_length(&self) -> Option<usize> {
        let rest = self.rest();
        let is_in_word =
            self.text[..self.at].ends_with(|it: char| it.is_alphanumeric() || it == '_');
        let name = rest
            .strip_prefix('$')
            .or(rest.strip_prefix('_').filter(|_| !is_in_word))?;
        let length = code::name_length(name, "");
        let is_emphasis = rest.starts_with('_') && name[..length].ends_with('_');
        (name.starts_with(char::is_alphabetic) && !is_emphasis).then_some(1 + length)
    }
}
