//! What stands in braces: a value, a conditional or a sequence.

use greenroom_story::source::Operation;

use super::{Parsed, Parser};
use crate::ink::error;
use crate::ink::syntax::{Alternatives, Branch, Expr, Node, Picker};

const CLOSE: &str = "close the brace, or write `\\{` to show one";

impl<'s> Parser<'s, '_> {
    pub(super) fn braces(&mut self) -> Parsed<Node<'s>> {
        let (start, outer) = (self.at, self.within);
        self.at += 1;
        self.skip_blanks();
        self.within.has_bars = false;
        let (picker, branches, is_block) = match self.opening()? {
            Opening::Value(value) => {
                self.within = outer;
                return Ok(Node::Print(Box::new(value)));
            }
            Opening::Query(query) if self.eat_line_break() => {
                let (picker, branches) = self.conditional_block(query)?;
                (picker, branches, true)
            }
            Opening::Query(query) => {
                let mut branches = self.inline_branches()?;
                if branches.len() > 2 {
                    let message = "a conditional has one or two alternatives";
                    let remedy =
                        "put a sequence in braces of its own, or write `\\|` to show a bar";
                    return Err(error("syntax", self.since(start), message, remedy).into());
                }
                branches[0].condition = query;
                (Picker::Conditions, branches, false)
            }
            Opening::Sequence(kind) if self.eat_line_break() => {
                (Picker::Sequence(kind), self.block_branches(false)?, true)
            }
            Opening::Sequence(kind) => (Picker::Sequence(kind), self.inline_branches()?, false),
            Opening::Unknown(mistake) => match self.inline_branches() {
                Ok(branches) if branches.len() > 1 => {
                    (Picker::Sequence(Operation::Stopping), branches, false)
                }
                Err(inner) if inner.1.code() == "limit" => return Err(inner),
                _ => return Err(mistake),
            },
        };
        if !self.eat("}") {
            let opening = self.file.span(start..start + 1);
            return Err(error("syntax", opening, "this `{` is never closed", CLOSE).into());
        }
        self.within = outer;
        let span = self.since(start);
        Ok(Node::Alternatives(Box::new(Alternatives {
            picker,
            branches,
            is_block,
            span,
        })))
    }

    fn opening(&mut self) -> Parsed<Opening<'s>> {
        if let Some(kind) = self.sequence_kind()? {
            return Ok(Opening::Sequence(kind));
        }
        if self.rest().starts_with(['\r', '\n']) {
            return Ok(Opening::Query(None));
        }
        let mut mistake = None;
        let found = self.attempt(|it| {
            let value = it
                .expression()
                .map_err(|problem| mistake = Some(problem))
                .ok()?;
            if it.eat(":") {
                return Some(Opening::Query(Some(value)));
            }
            // Ink reads `{a || b}` as a sequence of three.
            if !it.within.has_bars && it.eat("}") {
                return Some(Opening::Value(value));
            }
            it.skip_blanks();
            let remedy = "close the brace, go on with `:` or `|`, or write `\\{` to show one";
            mistake = Some(it.mistake("expected `}` here", remedy));
            None
        });
        Ok(found
            .or(mistake.map(Opening::Unknown))
            .unwrap_or(Opening::Query(None)))
    }

    fn sequence_kind(&mut self) -> Parsed<Option<Operation>> {
        let (start, rest) = (self.at, self.rest());
        let signs = &rest[..rest.len() - rest.trim_start_matches(['!', '&', '~', '$', ' ']).len()];
        self.at += signs.len();
        let words = self.attempt(|it| {
            let mut words = String::new();
            let names = [
                ("once", '!'),
                ("cycle", '&'),
                ("shuffle", '~'),
                ("stopping", '$'),
            ];
            while let Some((_, sign)) = names
                .iter()
                .find(|(word, _)| signs.is_empty() && it.eat_word(word))
            {
                words.push(*sign);
            }
            (!words.is_empty() && it.eat(":")).then_some(words)
        });
        let has = |sign| words.as_deref().unwrap_or(signs).contains(sign);
        Ok(Some(match ['~', '!', '&', '$'].map(has) {
            [false, false, false, false] => return Ok(None),
            [false, true, false, false] => Operation::Once,
            [false, false, true, false] => Operation::Cycle,
            [false, false, false, true] => Operation::Stopping,
            [true, false, _, false] => Operation::Shuffle,
            [true, true, false, false] => Operation::ShuffleOnce,
            [true, false, false, true] => Operation::ShuffleStopping,
            _ => {
                let remedy = "use one, or `shuffle` with `once` or `stopping`";
                return Err(error(
                    "syntax",
                    self.since(start),
                    "these kinds of sequence do not go together",
                    remedy,
                )
                .into());
            }
        }))
    }

    /// At least one.
    fn inline_branches(&mut self) -> Parsed<Vec<Branch<'s>>> {
        let mut branches = Vec::new();
        loop {
            let mut body = Vec::new();
            self.within.has_bars = true;
            self.mixed(&mut body)?;
            branches.push(Branch {
                condition: None,
                body,
            });
            if !self.eat("|") {
                return Ok(branches);
            }
        }
    }

    /// Each starts on a line of its own, whatever came before the brace.
    fn block_body(&mut self) -> Vec<Node<'s>> {
        let line_break = Node::Break(self.since(self.at));
        let mut body = self.statements(true);
        body.insert(0, line_break);
        body
    }

    /// Those that begin with a dash.
    fn block_branches(&mut self, have_conditions: bool) -> Parsed<Vec<Branch<'s>>> {
        let mut branches = Vec::new();
        self.skip_lines();
        while self.is_at_dash() {
            self.at += 1;
            let is_else = have_conditions
                && self
                    .attempt(|it| (it.eat_word("else") && it.eat(":")).then_some(()))
                    .is_some();
            let condition = self.attempt(|it| {
                let condition = (have_conditions && !is_else).then(|| it.expression().ok())??;
                it.eat(":").then_some(condition)
            });
            let mut body = self.block_body();
            if body.len() == 1 && !have_conditions {
                body.clear();
            }
            branches.push((Branch { condition, body }, is_else));
        }
        if !self.rest().is_empty() && !self.rest().starts_with(['}', '=']) {
            return Err(self.mistake("expected a branch here", "begin each with `-`"));
        }
        // `{ x: - else: ... }` has nothing to do when `x` holds.
        if let [(_, true)] = branches[..] {
            let body = vec![Node::Break(self.since(self.at))];
            branches.insert(
                0,
                (
                    Branch {
                        condition: None,
                        body,
                    },
                    false,
                ),
            );
        }
        Ok(branches.into_iter().map(|(branch, _)| branch).collect())
    }

    fn conditional_block(
        &mut self,
        query: Option<Expr<'s>>,
    ) -> Parsed<(Picker<'s>, Vec<Branch<'s>>)> {
        let start = self.at;
        self.skip_lines();
        let sole = (query.is_some() && !self.is_at_dash()).then(|| self.block_body());
        let mut branches = self.block_branches(true)?;
        let has_own = branches.iter().any(|branch| branch.condition.is_some());
        let has_filler = branches.len() == 2 && !has_own && branches[0].body.len() == 1;
        if has_filler && (sole.is_some() || query.is_none()) {
            branches.remove(0);
        }
        let is_mixed = sole.is_some() && has_own;
        branches.splice(
            ..0,
            sole.map(|body| Branch {
                condition: None,
                body,
            }),
        );
        let mut picker = Picker::Conditions;
        match query {
            Some(query) if has_own => picker = Picker::Switch(query),
            query => branches[..]
                .iter_mut()
                .take(1)
                .zip(query)
                .for_each(|(first, query)| first.condition = Some(query)),
        }
        let earlier = &branches[..branches.len().saturating_sub(1)];
        if is_mixed || earlier.iter().any(|branch| branch.condition.is_none()) {
            let message = "only the last branch here can be without a condition";
            let remedy = "write `- condition:` before each and `- else:` before the last; a gather cannot stand in braces";
            self.problems.push(error(
                "syntax",
                self.file.span(start.saturating_sub(1)..start),
                message,
                remedy,
            ));
        }
        Ok((picker, branches))
    }
}

/// What the start of a pair of braces shows them to be.
enum Opening<'s> {
    Value(Expr<'s>),
    Query(Option<Expr<'s>>),
    Sequence(Operation),
    /// A plain sequence, or else this mistake.
    Unknown(Box<crate::ink::Problem>),
}
