//! Snowman's `<% templates %>`. Plain assignments, tests and values are read; the rest is reported.

use super::{Parser, Until, code};
use crate::twine::syntax::{Expr, Kind, Node, Note};

impl<'a> Parser<'a> {
    pub(super) fn is_at_brace(&self) -> bool {
        (self.rest().strip_prefix("<%")).is_some_and(|it| it.trim_start().starts_with('}'))
    }

    fn code(&mut self) -> &'a str {
        self.text[self.enclosed("<%", "%>")].trim()
    }

    /// The test in `if (test) {`.
    fn test_of(&self, code: &str) -> Option<Expr> {
        let test = code.trim_start().strip_prefix("if")?.trim_start();
        let length = code::bracket_length(test, self.dialect).filter(|_| test.starts_with('('))?;
        (test[length..].trim() == "{").then(|| self.expression(&test[..length]))
    }

    pub(super) fn template(&mut self, out: &mut Vec<Node>) -> bool {
        let start = self.at;
        if self.rest().starts_with("/*") && self.find(start + 2, "*/").is_some() {
            self.enclosed("/*", "*/");
            return true;
        }
        if !self.rest().starts_with("<%") {
            return false;
        }
        let (code, at) = (self.code(), start..self.at);
        if let Some(value) = code.strip_prefix(['=', '-']) {
            let nodes = match self.expression(value) {
                Expr::Unread => vec![Node::new(Kind::Run(Expr::Unread), &at)],
                value => self.shown(value, &at),
            };
            out.extend(nodes);
        } else if let Some(test) = self.test_of(code) {
            let mut arms = vec![(Some(test), self.nodes(Until::Brace))];
            while self.fuel > 0 && self.is_at_brace() {
                let (from, after) = (
                    self.at,
                    self.code().trim_start_matches(['}', ' ', '\n', '\t']),
                );
                match after.strip_prefix("else") {
                    Some(rest) => arms.push((self.test_of(rest), self.nodes(Until::Brace))),
                    None if matches!(after, "" | ";") => break,
                    None => {
                        self.note(from, Note::Script);
                        break;
                    }
                }
            }
            out.push(self.node(start, Kind::If(arms)));
        } else {
            // Part of a script would do something other than the whole, so it is all or nothing.
            let nodes = self.statements(code, &at);
            match nodes.iter().all(|it| matches!(it.kind, Kind::Set(..))) {
                true => out.extend(nodes),
                false => self.note(start, Note::Script),
            }
        }
        true
    }
}
