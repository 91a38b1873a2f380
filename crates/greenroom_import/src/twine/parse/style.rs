//! Each format's marks for bold, italic, headings, lists and text that is shown as typed.

use super::Parser;
use crate::twine::dialect::Dialect;
use crate::twine::syntax::{Kind, Node, Note};

impl Parser<'_> {
    /// Each with its markup, the longer of two that start alike first.
    fn style_marks(&self) -> &'static [(&'static str, &'static str)] {
        match self.dialect {
            Dialect::Harlowe => &[
                ("''", "b"),
                ("//", "i"),
                ("**", "b"),
                ("*", "i"),
                ("~~", "s"),
                ("^^", "sup"),
            ],
            Dialect::SugarCube => &[
                ("''", "b"),
                ("//", "i"),
                ("__", "u"),
                ("==", "s"),
                ("^^", "sup"),
                ("~~", "sub"),
            ],
            Dialect::Chapbook => &[
                ("**", "b"),
                ("__", "b"),
                ("*", "i"),
                ("_", "i"),
                ("~~", "smallcaps"),
            ],
            Dialect::Snowman => &[
                ("**", "b"),
                ("__", "b"),
                ("*", "i"),
                ("_", "i"),
                ("~~", "s"),
            ],
        }
    }

    pub(super) fn style(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        if !rest.starts_with(|it: char| it.is_ascii_punctuation()) {
            return false;
        }
        let marks = self
            .style_marks()
            .iter()
            .filter(|(mark, _)| rest.starts_with(mark));
        let innermost = marks
            .clone()
            .find(|(mark, _)| self.marks.last() == Some(mark) && rest.starts_with("***"));
        let Some(&(mark, name)) = innermost.or(marks.clone().next()) else {
            return self.verbatim(out) || self.markdown_link(out);
        };
        let kind = if let Some(open) = self.marks.iter().position(|it| *it == mark) {
            self.marks.remove(open);
            Kind::Close(name)
        } else if self.opens(mark) {
            self.marks.push(mark);
            Kind::Open(name, String::new())
        } else {
            Kind::Text(mark.into())
        };
        self.at += mark.len();
        out.push(self.node(start, kind));
        true
    }

    /// Whether a mark is closed later. Stars and underscores must hug words of one paragraph.
    fn opens(&mut self, mark: &str) -> bool {
        let from = self.at + mark.len();
        let Some(close) = self.find(from, mark).filter(|close| *close > from) else {
            return false;
        };
        let inside = &self.text[from..close];
        let is_in_word = self.text[..self.at].ends_with(char::is_alphanumeric);
        let hugs = !inside.starts_with(char::is_whitespace) && !inside.contains("\n\n");
        match mark {
            "*" | "**" => hugs,
            "_" | "__" => hugs && !is_in_word && !inside.starts_with('_'),
            "==" => hugs && !inside.starts_with('='),
            _ => true,
        }
    }

    fn verbatim(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        let ticks = &rest[..rest.len() - rest.trim_start_matches('`').len()];
        let marks: &[_] = match self.dialect {
            Dialect::SugarCube => &[
                ("\"\"\"", "\"\"\""),
                ("{{{", "}}}"),
                ("<nowiki>", "</nowiki>"),
            ],
            _ => &[(ticks, ticks)],
        };
        let found = marks
            .iter()
            .find(|(open, _)| !open.is_empty() && rest.starts_with(open));
        let text = match (found, rest.as_bytes()) {
            (Some((open, close)), _) if self.find(start + open.len(), close).is_some() => {
                &self.text[self.enclosed(open, close)]
            }
            (Some((open, _)), _) if self.eat(open) => open,
            (_, [b'\\', next, ..]) if self.dialect.is_markdown() && next.is_ascii_punctuation() => {
                self.at += 2;
                &rest[1..2]
            }
            (_, [b'$', b'$', ..]) if self.dialect == Dialect::SugarCube && self.eat("$$") => "$",
            _ => return false,
        };
        out.push(self.node(start, Kind::Verbatim(text.into())));
        true
    }

    /// `[words](address)` leaves its words, and `![words](address)` nothing.
    fn markdown_link(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, rest) = (self.at, self.rest());
        let is_image = rest.starts_with("![");
        if !self.dialect.is_markdown() || !(is_image || rest.starts_with('[')) {
            return false;
        }
        let middle = self
            .find(start, "]")
            .filter(|at| self.text[*at..].starts_with("]("));
        let Some((middle, end)) = middle.and_then(|at| Some((at, self.find(at, ")")?))) else {
            return false;
        };
        self.at = end + 1;
        let what = if is_image {
            "an image"
        } else {
            "a link to the web"
        };
        self.note(start, Note::PageEffect(what.into()));
        if !is_image {
            out.extend(self.within(start + 1..middle));
        }
        true
    }

    /// Takes the mark of a heading, a list, a quote, a rule or an alignment from a row's start.
    pub(super) fn row_marker(&mut self, out: &mut Vec<Node>) -> bool {
        let (start, end) = (self.at, self.row_end());
        let row = self.text[start..end].trim_start();
        let only = |signs: &str, least| {
            row.chars().all(|it| signs.contains(it) || it == ' ')
                && row.chars().filter(|it| *it != ' ').count() >= least
        };
        let run =
            |signs: &[char]| Some(row.trim_start_matches(signs)).filter(|it| it.len() < row.len());
        let spaced = |signs| run(signs).filter(|it| it.starts_with([' ', '\t']));
        let worded =
            |signs| run(signs).filter(|it| !it.starts_with(['?', '.']) && !it.trim().is_empty());
        let is_layout = self.dialect == Dialect::Harlowe && only("=<>|", 2) && row.contains('=');
        let after = match self.dialect {
            _ if only("-", 3) || only("*", 3) || only("=", 3) || is_layout => Some(""),
            Dialect::Harlowe => worded(&['#'])
                .or(spaced(&['*']))
                .or(row.starts_with("0.").then(|| spaced(&['0', '.'])).flatten()),
            Dialect::SugarCube => worded(&['!']).or(spaced(&['*', '#'])).or(worded(&['>'])),
            _ => spaced(&['#', '*', '-', '+']).or(run(&['>'])),
        };
        let Some(after) = after else {
            return false;
        };
        self.at = end - after.len();
        if is_layout {
            self.note(start, Note::PageEffect("an alignment".into()));
        }
        out.push(self.node(start, Kind::Break));
        // A heading ends with its row, even where rows are joined.
        if self.dialect.is_markdown() && row.starts_with('#') {
            out.extend(self.within(self.at..end));
            self.at = end;
            out.push(self.node(end, Kind::Break));
        }
        true
    }
}
