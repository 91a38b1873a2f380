//! Source text to syntax tree: the file, its nodes and their headers.
//!
//! A mistake costs the rest of its line and no more, so that one run reports them all.

mod body;
mod command;
mod cursor;
mod expression;
mod line;
mod slips;

use greenroom_story::limits::NESTING;

use super::problem::{Code, Problem, Problems};
use super::syntax::{Guard, Node, Script, Span, Word};
use cursor::Cursor;
pub(super) use cursor::is_name;
pub(super) use slips::yarn_1_link;

type Parsed<T> = Result<T, Problem>;

pub(super) fn parse(source: &str) -> (Script<'_>, Problems) {
    let mut parser = Parser {
        cursor: Cursor::new(source),
        script: Script {
            source,
            ..Script::default()
        },
        problems: Problems::default(),
        layout: body::Layout::default(),
    };
    parser.file();
    // Every file's tree is alive at once, until the types are known.
    parser.script.lines.shrink_to_fit();
    parser.script.terms.shrink_to_fit();
    parser.script.tags.shrink_to_fit();
    (parser.script, parser.problems)
}

struct Parser<'s> {
    cursor: Cursor<'s>,
    script: Script<'s>,
    problems: Problems,
    layout: body::Layout,
}

#[derive(Default)]
struct Headers<'s> {
    title: Option<Word<'s>>,
    others: Vec<(Word<'s>, Word<'s>)>,
    when: Vec<Guard>,
}

impl<'s> Parser<'s> {
    fn file(&mut self) {
        let mut headers = Headers::default();
        // After a line that is no header, the lines up to the next node are not reported again.
        let mut lost = false;
        while !self.cursor.at_end() {
            // Files that were joined together keep a byte order mark at each seam.
            self.cursor.eat("\u{feff}");
            self.cursor.skip_spaces();
            let start = self.cursor.at;
            if self.cursor.at_line_end() || self.cursor.sees("#") {
                self.cursor.next_line();
            } else if self.cursor.eat("---") {
                self.node(std::mem::take(&mut headers), self.cursor.since(start));
                lost = false;
            } else if lost && self.cursor.eat("===") {
                headers = Headers::default();
                lost = false;
            } else {
                match self.header(&mut headers) {
                    Ok(true) => {}
                    Ok(false) if lost => {}
                    Ok(false) => {
                        self.cursor.at = start;
                        self.problems
                            .push(not_a_header(&headers, self.cursor.rest_of_line()));
                        lost = true;
                    }
                    Err(problem) => self.problems.push(problem),
                }
                self.cursor.next_line();
            }
        }
        let unfinished = headers
            .title
            .or(headers.others.first().map(|&(key, _)| key));
        if let Some(header) = unfinished.filter(|_| !lost) {
            self.problems.push(
                Problem::error(Code::MissingBody, header.span, "this node has no body")
                    .remedy("follow its headers with `---`, its lines, and `===`"),
            );
        }
    }

    /// Reads one header, or returns `false` if the line is none.
    fn header(&mut self, headers: &mut Headers<'s>) -> Parsed<bool> {
        let Some(key) = self.cursor.name() else {
            return Ok(false);
        };
        self.cursor.skip_spaces();
        if !self.cursor.eat(":") {
            return Ok(false);
        }
        self.cursor.skip_spaces();
        let start = self.cursor.at;
        if key.text == "when" {
            // A broken clause still makes the node a member of its group.
            let guard = self.when_clause(key);
            headers
                .when
                .push(guard.as_ref().copied().unwrap_or_default());
            guard?;
            if headers.when.len() == NESTING {
                return Err(too_deep(key.span));
            }
        } else {
            self.cursor.skip_value(|_| false);
        }
        let value = self.cursor.word_since(start);
        if key.text != "title" {
            headers.others.push((key, value));
        } else if headers.title.replace(value).is_some() {
            return Err(
                Problem::error(Code::DuplicateTitle, key.span, "this node has two titles")
                    .remedy("remove one, or end the node above with `---`, its lines, and `===`"),
            );
        } else {
            check_title(value)?;
        }
        Ok(true)
    }

    fn when_clause(&mut self, key: Word) -> Parsed<Guard> {
        if self.cursor.at_line_end() {
            return Err(Problem::error(
                Code::MissingExpression,
                key.span,
                "this `when:` header has no condition",
            )
            .remedy("write a condition, `once`, or `always`"));
        }
        let mut guard = Guard::default();
        if self.cursor.eat_word("once") {
            guard = self.once_guard()?;
        } else if !self.cursor.eat_word("always") {
            guard.condition = Some(self.expression()?);
        }
        self.cursor.skip_spaces();
        if self.cursor.at_line_end() {
            Ok(guard)
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    /// What may follow the word `once`.
    fn once_guard(&mut self) -> Parsed<Guard> {
        self.cursor.skip_spaces();
        let condition = if self.cursor.eat_word("if") {
            Some(self.expression()?)
        } else {
            None
        };
        Ok(Guard {
            once: true,
            condition,
        })
    }

    fn node(&mut self, headers: Headers<'s>, opening: Span) {
        let first_line = self.script.lines.len();
        let declared = |script: &Script| script.declarations.len() + script.enums.len();
        let declared_before = declared(&self.script);
        let body = self.node_body(headers.title.map_or(opening, |title| title.span));
        let Some(title) = headers.title else {
            self.problems.push(
                Problem::error(Code::MissingTitle, opening, "this node has no title")
                    .remedy("add a header such as `title: Start` above the `---`"),
            );
            return;
        };
        self.script.nodes.push(Node {
            title,
            headers: headers.others,
            when: headers.when,
            is_blank: body.is_empty() && declared(&self.script) == declared_before,
            body,
            lines: Span::new(first_line, self.script.lines.len()),
        });
    }

    fn expected(&self, what: &str) -> Problem {
        let here = self.cursor.here();
        let (message, remedy) = match self.script.slice(here) {
            "" => (
                format!("expected {what}, but the line ends"),
                format!("add {what}"),
            ),
            quote @ ("“" | "”" | "„" | "‘" | "’" | "'") => (
                format!("expected {what}, found {quote}"),
                "put text between straight double quotes, like \"this\"".to_owned(),
            ),
            found if found.starts_with(char::is_whitespace) && !found.is_ascii() => (
                format!(
                    "expected {what}, found an unusual space ({})",
                    found.escape_unicode()
                ),
                "replace it with an ordinary space".to_owned(),
            ),
            found => (
                format!("expected {what}, found `{found}`"),
                format!("write {what} here"),
            ),
        };
        Problem::error(Code::Syntax, here, message).remedy(remedy)
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        self.cursor.skip_spaces();
        if self.cursor.eat(text) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{text}`")))
        }
    }

    fn expect_name(&mut self, what: &str) -> Parsed<Word<'s>> {
        self.cursor.skip_spaces();
        self.cursor.name().ok_or_else(|| self.expected(what))
    }
}

fn not_a_header(headers: &Headers, line: Span) -> Problem {
    if headers.title.is_some() {
        Problem::error(Code::MissingBody, line, "expected a header or `---`")
            .remedy("put a line with `---` between the node's headers and its lines")
    } else {
        Problem::error(Code::Syntax, line, "this text is outside any node")
            .remedy("start a node with `title: Name` and `---`, and end it with `===`")
    }
}

fn check_title(title: Word) -> Parsed<()> {
    if is_name(title.text) {
        return Ok(());
    }
    let remedy = "use letters, digits and `_`, and do not start with a digit";
    let never_allowed = |c: char| c.is_whitespace() || "[]<>{}|:#$".contains(c);
    let problem = if title.text.is_empty() {
        Problem::error(Code::MissingTitle, title.span, "this title is empty")
    } else if title.text.contains(never_allowed) {
        Problem::error(
            Code::InvalidTitle,
            title.span,
            format!("`{}` cannot be a title", title.text),
        )
    } else {
        let message = format!(
            "the title `{}` is allowed in Yarn 2, but not in Yarn 3",
            title.text
        );
        Problem::warning(Code::InvalidTitle, title.span, message)
    };
    Err(problem.remedy(remedy))
}

fn too_deep(span: Span) -> Problem {
    let message = format!("this is nested more than {NESTING} deep, which is the limit");
    Problem::error(Code::Limit, span, message)
        .remedy("move the inner part to a node or a variable of its own")
}
