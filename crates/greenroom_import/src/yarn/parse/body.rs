//! A node's body: blocks, and the indentation that shapes options.
//!
//! Indentation matters only below `->` and `=>`. The line right after one sets the depth of its
//! body, and the first line that is less deep ends it, even an empty one. That is Yarn Spinner's
//! rule, and a script must play here as it does in the writer's preview.

use greenroom_story::limits::NESTING;

use super::{Parser, command::Keyword, too_deep};
use crate::yarn::problem::{Code, Problem};
use crate::yarn::syntax::{Block, Clause, Enum, Guard, Item, Span, Statement, StatementKind};

/// What the parser knows of the line that it is on.
#[derive(Default)]
pub(super) struct Layout {
    indent: usize,
    line_start: usize,
    /// Where the line's content starts.
    content_start: usize,
    /// Set when nesting passes the limit: the rest of the file is not read.
    abandoned: bool,
}

#[derive(Clone, Copy, Default)]
struct Scope {
    /// The indentation of the innermost option's body.
    floor: usize,
    /// Whether an `<<if>>` or `<<once>>` is open inside that body.
    in_branch: bool,
    /// Whether one is open at any level.
    under_branch: bool,
    depth: usize,
}

impl<'s> Parser<'s> {
    pub(super) fn node_body(&mut self, title: Span) -> Block {
        let body = self.block(Scope::default());
        if !self.cursor.eat("===") && !self.layout.abandoned {
            self.problems.push(
                Problem::error(Code::UnclosedNode, title, "this node does not end")
                    .remedy("add a line with `===` after its last line"),
            );
        }
        body
    }

    fn next_line(&mut self) {
        self.cursor.next_line();
        self.layout.line_start = self.cursor.at;
        self.layout.indent = self.cursor.indentation();
        self.layout.content_start = self.cursor.at;
    }

    fn at_line_start(&self) -> bool {
        self.cursor.at == self.layout.content_start
    }

    fn at_node_end(&self) -> bool {
        self.cursor.at_end() || self.cursor.sees("===")
    }

    /// Moves to the next statement, and says whether it belongs to the scope.
    fn find_statement(&mut self, scope: Scope) -> bool {
        loop {
            self.cursor.skip_spaces();
            if self.at_node_end() {
                return false;
            }
            let outside = self.layout.indent < scope.floor;
            if !self.cursor.at_line_end() {
                return !outside;
            }
            if outside && !scope.in_branch {
                return false;
            }
            self.next_line();
        }
    }

    fn recover(&mut self, problem: Problem) {
        self.problems.push(problem);
        self.cursor.skip_to_line_break();
    }

    fn block(&mut self, scope: Scope) -> Block {
        if scope.depth > NESTING {
            self.problems.push(too_deep(self.cursor.here()));
            self.cursor.at = self.script.source.len();
            self.layout.abandoned = true;
        }
        let mut statements = Vec::new();
        while self.find_statement(scope) {
            let span = Span::new(self.cursor.at, self.cursor.at);
            let statement = match self.keyword() {
                Some(keyword @ (Keyword::If | Keyword::Once)) => Some(self.branch(keyword, scope)),
                Some(Keyword::ElseIf | Keyword::Else | Keyword::EndIf | Keyword::EndOnce)
                    if scope.under_branch =>
                {
                    break;
                }
                None if self.cursor.sees("->") => self.items("->", scope, StatementKind::Options),
                None if self.cursor.sees("=>") => self.items("=>", scope, StatementKind::LineGroup),
                keyword => self.simple_statement(keyword, span),
            };
            statements.extend(statement);
        }
        statements.into()
    }

    fn simple_statement(&mut self, keyword: Option<Keyword>, start: Span) -> Option<Statement> {
        let parsed = match keyword {
            Some(Keyword::Enum) => {
                self.enumeration();
                return None;
            }
            Some(keyword) => Err(stray(keyword, self.cursor.rest_of_line())),
            None if self.cursor.sees("<<") => self.command(),
            None => {
                self.warn_of_text_after_command();
                self.line().map(|line| Some(StatementKind::Line(line)))
            }
        };
        let kind = parsed.map_err(|problem| self.recover(problem)).ok()??;
        Some(Statement {
            kind,
            span: self.cursor.word_since(start.start()).span,
        })
    }

    fn warn_of_text_after_command(&mut self) {
        if !self.at_line_start() && !self.cursor.sees("#") {
            self.problems.push(
                Problem::warning(
                    Code::LineAfterCommand,
                    self.cursor.rest_of_line(),
                    "this text shares its line with a command or `---`, and is shown to the player",
                )
                .remedy("give it a line of its own, or start a comment with `//`"),
            );
        }
    }

    fn branch(&mut self, opening: Keyword, outer: Scope) -> Statement {
        let scope = Scope {
            in_branch: true,
            under_branch: true,
            depth: outer.depth + 1,
            ..outer
        };
        let (guard, span) = self.clause_head(opening);
        let mut clauses = vec![self.clause(guard, span, scope)];
        let mut after_else = false;
        loop {
            let inside = self.layout.indent >= scope.floor;
            let Some(keyword) = self.keyword().filter(|_| inside) else {
                self.report_unclosed(opening, span, scope);
                break;
            };
            let (guard, head) = self.clause_head(keyword);
            self.problems
                .extend(misplaced(keyword, opening, after_else, head));
            if matches!(keyword, Keyword::EndIf | Keyword::EndOnce) {
                break;
            }
            after_else |= keyword == Keyword::Else;
            clauses.push(self.clause(guard, head, scope));
        }
        Statement {
            kind: StatementKind::Branch(clauses.into()),
            span,
        }
    }

    fn clause_head(&mut self, keyword: Keyword) -> (Guard, Span) {
        let start = self.cursor.at;
        let guard = self
            .block_command(keyword)
            .map_err(|problem| self.recover(problem));
        (guard.unwrap_or_default(), self.cursor.since(start))
    }

    fn clause(&mut self, guard: Guard, span: Span, scope: Scope) -> Clause {
        Clause {
            guard,
            span,
            body: self.block(scope),
        }
    }

    fn report_unclosed(&mut self, opening: Keyword, span: Span, scope: Scope) {
        if self.layout.abandoned {
            return;
        }
        let name = if opening == Keyword::If { "if" } else { "once" };
        let remedy = if scope.floor > 0 {
            format!("add `<<end{name}>>`, indented like the rest of the option that this is in")
        } else {
            format!("add `<<end{name}>>` before the node's `===`")
        };
        let message = format!("this `<<{name}>>` is not closed");
        self.problems
            .push(Problem::error(Code::UnclosedBlock, span, message).remedy(remedy));
    }

    /// A run of options, or a line group.
    fn items(
        &mut self,
        arrow: &str,
        scope: Scope,
        kind: fn(Box<[Item]>) -> StatementKind,
    ) -> Option<Statement> {
        let mut items = Vec::new();
        loop {
            let indent = self.layout.indent;
            self.cursor.eat(arrow);
            let line = self.line().map_err(|problem| self.recover(problem));
            self.next_line();
            let has_body = self.layout.indent > indent && !self.at_node_end();
            let body = if has_body {
                self.item_body(indent, scope)
            } else {
                Block::default()
            };
            items.extend(line.map(|line| Item { line, body }));
            self.warn_of_wide_indent();
            if has_body || self.cursor.at_line_end() {
                self.warn_of_orphans(indent);
            }
            // Whitespace that only closes a nested body does not divide the options around it.
            let closes_nested_body =
                has_body && scope.floor > 0 && self.layout.indent >= scope.floor;
            let divided = self.cursor.at_line_break() && !closes_nested_body;
            if divided || !self.find_statement(scope) || !self.cursor.sees(arrow) {
                break;
            }
        }
        let span = self.script.lines[items.first()?.line].text.span;
        Some(Statement {
            kind: kind(items.into()),
            span,
        })
    }

    fn item_body(&mut self, item_indent: usize, outer: Scope) -> Block {
        if self.cursor.at_line_break()
            && self
                .next_content()
                .is_none_or(|(indent, _)| indent <= item_indent)
        {
            self.problems.push(
                Problem::error(
                    Code::EmptyIndentation,
                    self.cursor.since(self.layout.line_start),
                    "an indented line below an option must have something on it",
                )
                .remedy("remove the spaces from this line"),
            );
        }
        let scope = Scope {
            floor: self.layout.indent,
            in_branch: false,
            depth: outer.depth + 1,
            ..outer
        };
        let body = self.block(scope);
        if self.layout.indent >= scope.floor && self.keyword().is_some() {
            self.problems.push(
                Problem::error(
                    Code::MisplacedKeyword,
                    self.cursor.rest_of_line(),
                    "this is inside an option, but belongs to a block that opened outside it",
                )
                .remedy("indent it like the `<<if>>` or `<<once>>` that it belongs to"),
            );
            // Let the enclosing blocks take it, so that the mistake is reported once.
            self.layout.indent = outer.floor;
        }
        body
    }

    /// The indentation and extent of the next line that is neither blank nor a comment.
    fn next_content(&self) -> Option<(usize, Span)> {
        let mut ahead = self.cursor;
        let mut indent = self.layout.indent;
        while ahead.at_line_end() && !ahead.at_end() {
            ahead.next_line();
            indent = ahead.indentation();
        }
        (!ahead.at_end() && !ahead.sees("===")).then(|| (indent, ahead.rest_of_line()))
    }

    /// Warns of a line that is indented under an option which has already ended.
    fn warn_of_orphans(&mut self, item_indent: usize) {
        let Some((_, line)) = self
            .next_content()
            .filter(|&(indent, _)| indent > item_indent)
        else {
            return;
        };
        let remedy = if self.cursor.at_line_end() {
            "an empty line or a comment that is less indented ends the option: remove it, or indent it too"
        } else {
            "indent it like the option's first line"
        };
        if self.problems.last().is_none_or(|last| last.span != line) {
            let message = "this line is indented under an option, but is no part of it";
            self.problems
                .push(Problem::warning(Code::OutsideOption, line, message).remedy(remedy));
        }
    }

    fn enumeration(&mut self) {
        let start = self.cursor.at;
        let name = self
            .enum_command(Keyword::Enum)
            .map_err(|problem| self.recover(problem));
        let head = self.cursor.since(start);
        let mut cases = Vec::new();
        while self.find_statement(Scope::default()) && self.keyword() == Some(Keyword::Case) {
            let case = self.enum_command(Keyword::Case);
            cases.extend(case.map_err(|problem| self.recover(problem)));
        }
        if self.keyword() == Some(Keyword::EndEnum) {
            self.clause_head(Keyword::EndEnum);
        } else {
            self.problems.push(
                Problem::error(Code::UnclosedBlock, head, "this `<<enum>>` is not closed")
                    .remedy("follow it with nothing but `<<case>>` lines, then `<<endenum>>`"),
            );
        }
        self.script
            .enums
            .extend(name.map(|(name, _)| Enum { name, cases }));
    }
}

fn stray(keyword: Keyword, span: Span) -> Problem {
    let opening = match keyword {
        Keyword::EndOnce => "once",
        Keyword::Case | Keyword::EndEnum => "enum",
        _ => "if",
    };
    Problem::error(
        Code::MisplacedKeyword,
        span,
        format!("no `<<{opening}>>` is open here"),
    )
    .remedy(format!("remove this, or add `<<{opening} ...>>` above it"))
}

fn misplaced(keyword: Keyword, opening: Keyword, after_else: bool, span: Span) -> Option<Problem> {
    let (message, remedy) = match (opening, keyword) {
        (Keyword::If, Keyword::EndOnce) => {
            ("the open block is an `<<if>>`", "close it with `<<endif>>`")
        }
        (Keyword::Once, Keyword::EndIf) => (
            "the open block is a `<<once>>`",
            "close it with `<<endonce>>`",
        ),
        (Keyword::Once, Keyword::ElseIf) => (
            "a `<<once>>` has no `<<elseif>>`",
            "put an `<<if>>` inside its `<<else>>`",
        ),
        (_, Keyword::Else | Keyword::ElseIf) if after_else => (
            "this block already has its `<<else>>`",
            "make `<<else>>` the last part, or close the block first",
        ),
        _ => return None,
    };
    Some(Problem::error(Code::MisplacedKeyword, span, message).remedy(remedy))
}
