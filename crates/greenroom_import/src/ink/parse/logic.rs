//! Lines of logic: assignments, calls and returns.

use greenroom_story::source::{BinaryOp, Operation};

use super::{Parsed, Parser};
use crate::ink::error;
use crate::ink::syntax::{Assign, Expr, ExprKind, Node, Path};

impl<'s> Parser<'s, '_> {
    /// A line that begins with `~`.
    pub(super) fn logic(&mut self, nodes: &mut Vec<Node<'s>>) -> Parsed<()> {
        let start = self.at;
        self.at += 1;
        let node = if self.eat_word("return") {
            let value = (!self.is_at_line_end() && !self.rest().starts_with('}'))
                .then(|| self.expression());
            Node::Return(value.transpose()?.map(Box::new), self.since(start))
        } else if let Some(assign) = self.assignment()? {
            Node::Assign(Box::new(assign))
        } else {
            let call = self.expression()?;
            if !matches!(call.kind, ExprKind::Call(..)) {
                let remedy = "assign it with `=`, or show it with `{ }`";
                return Err(error("syntax", call.span, "this value is not used", remedy).into());
            }
            Node::Run(Box::new(call))
        };
        // What a function says here is a line of its own.
        let calls = node.has_expr(Expr::has_call);
        let ends_line = calls && !matches!(node, Node::Return(..));
        nodes.push(node);
        nodes.extend(ends_line.then(|| Node::Break(self.since(start))));
        Ok(())
    }

    fn assignment(&mut self) -> Parsed<Option<Assign<'s>>> {
        let start = self.at;
        let is_new_temporary = self.eat_word("temp");
        let name = match is_new_temporary {
            true => Some(self.expect_name("the temporary")?),
            false => self.name(),
        };
        self.skip_blanks();
        let sign = match self.ahead() {
            [b'+', b'+' | b'=', ..] | [b'-', b'-' | b'=', ..] => Some(&self.rest()[..2]),
            [b'=', b'=', ..] => None,
            [b'=', ..] => Some("="),
            _ => None,
        };
        self.at += sign.map_or(0, str::len);
        let Some((name, sign)) = name.zip(sign) else {
            if is_new_temporary {
                return Err(self.mistake("expected `=` here", "write `~ temp name = value`"));
            }
            self.at = start;
            return Ok(None);
        };
        let mut value = match sign {
            "++" | "--" => Expr {
                kind: ExprKind::Whole(1),
                span: name.span,
            },
            _ => self.expression()?,
        };
        if sign != "=" {
            let op = if sign.starts_with('+') {
                BinaryOp::Add
            } else {
                BinaryOp::Subtract
            };
            let (parts, span) = (vec![name.text], name.span);
            let own = Expr {
                kind: ExprKind::Name(Path { parts, span }),
                span,
            };
            value = Expr {
                kind: ExprKind::Operator(Operation::Binary(op), vec![own, value]),
                span,
            };
        }
        Ok(Some(Assign {
            name,
            is_new_temporary,
            value,
        }))
    }
}
