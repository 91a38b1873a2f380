//! Expressions, with Ink's own order of operators.

use greenroom_story::source::{BinaryOp, Operation, UnaryOp};

use super::cursor::is_name_char;
use super::{Parsed, Parser, Within};
use crate::ink::syntax::{Expr, ExprKind, Name};

/// How tightly an operator binds, and what it does. No two of the arithmetic ones bind alike, so
/// `a * b / c` is `a * (b / c)`.
fn operator(sign: &str) -> Option<(u8, Operation)> {
    let (tightness, op) = match sign {
        "&&" | "and" => (1, BinaryOp::And),
        "||" | "or" => (1, BinaryOp::Or),
        "==" => (2, BinaryOp::Equal),
        ">=" => (2, BinaryOp::GreaterOrEqual),
        "<=" => (2, BinaryOp::LessOrEqual),
        "<" => (2, BinaryOp::Less),
        ">" => (2, BinaryOp::Greater),
        "!=" => (2, BinaryOp::NotEqual),
        "?" | "has" | "!?" | "hasnt" => return Some((3, Operation::Has)),
        "^" => return Some((3, Operation::Shared)),
        "+" => (4, BinaryOp::Add),
        "-" => (5, BinaryOp::Subtract),
        "*" => (6, BinaryOp::Multiply),
        "/" => (7, BinaryOp::Divide),
        "%" | "mod" => (8, BinaryOp::Remainder),
        _ => return None,
    };
    Some((tightness, Operation::Binary(op)))
}

/// An expression and how deep it is.
type Tree<'s> = (Expr<'s>, usize);

impl<'s> Parser<'s, '_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr<'s>> {
        Ok(self.tighter_than(0)?.0)
    }

    fn tighter_than(&mut self, least: u8) -> Parsed<Tree<'s>> {
        let (mut left, mut height) = self.nested(Self::operand)?;
        loop {
            self.skip_blanks();
            let sign = match self.ahead() {
                [b'-', b'>', ..] => "",
                [b'&', b'&', ..]
                | [b'|', b'|', ..]
                | [b'!', b'?', ..]
                | [b'=' | b'<' | b'>' | b'!', b'=', ..] => &self.rest()[..2],
                [b'a'..=b'z', ..] => self.peek_word(),
                _ => self.rest().get(..1).unwrap_or_default(),
            };
            let Some((tightness, operation)) = operator(sign).filter(|it| it.0 > least) else {
                return Ok((left, height));
            };
            self.at += sign.len();
            self.within.has_bars |= sign == "||";
            let (right, right_height) = self.nested(|it| it.tighter_than(tightness))?;
            height = self.within_limit(height.max(right_height) + 1)?;
            let span = left.span.to(right.span);
            left = Expr {
                kind: ExprKind::Operator(operation, vec![left, right]),
                span,
            };
            if matches!(sign, "!?" | "hasnt") {
                left = Expr {
                    kind: ExprKind::Operator(Operation::Unary(UnaryOp::Not), vec![left]),
                    span,
                };
            }
        }
    }

    fn operand(&mut self) -> Parsed<Tree<'s>> {
        self.skip_blanks();
        let (start, mut height) = (self.at, 0);
        let mut inner = |(expr, own): Tree<'s>| {
            height = height.max(own + 1);
            expr
        };
        let kind = if self.eat("->") {
            ExprKind::Target(self.path().ok_or_else(|| {
                self.mistake("this divert goes nowhere", "name a knot after `->`")
            })?)
        } else if self.eat("-") {
            match inner(self.nested(Self::operand)?) {
                Expr {
                    kind: ExprKind::Whole(number),
                    ..
                } => ExprKind::Whole(-number),
                other => ExprKind::Operator(Operation::Unary(UnaryOp::Negate), vec![other]),
            }
        } else if self.eat("!") || self.eat_word("not") {
            ExprKind::Operator(
                Operation::Unary(UnaryOp::Not),
                vec![inner(self.nested(Self::operand)?)],
            )
        } else if self.eat("(") {
            let item = |it: &mut Self| it.path().ok_or_else(|| it.mistake("", ""));
            let Some(items) = self.attempt(|it| it.listed(item).ok()) else {
                let tree = self.tighter_than(0)?;
                return self.expect(")", "close the bracket").map(|()| tree);
            };
            ExprKind::List(items)
        } else if self.eat("\"") {
            self.string()?
        } else if let Some(number) = self.number() {
            number
        } else {
            let remedy = "write a number, \"text\", a variable or a call";
            let path = self
                .path()
                .ok_or_else(|| self.mistake("expected a value here", remedy))?;
            match path.parts[..] {
                [text] if self.eat("(") => {
                    let args = self.listed(|it| it.tighter_than(0).map(&mut inner))?;
                    ExprKind::Call(
                        Name {
                            text,
                            span: path.span,
                        },
                        args,
                    )
                }
                _ => ExprKind::Name(path),
            }
        };
        let kind = match &kind {
            ExprKind::Name(path) if let Some(value) = truth(&path.parts) => ExprKind::Bool(value),
            ExprKind::List(paths)
                if let [path] = &paths[..]
                    && let Some(value) = truth(&path.parts) =>
            {
                ExprKind::Bool(value)
            }
            _ => kind,
        };
        Ok((
            Expr {
                kind,
                span: self.since(start),
            },
            self.within_limit(height)?,
        ))
    }

    fn number(&mut self) -> Option<ExprKind<'s>> {
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let (rest, whole) = (self.rest(), digits(self.rest()));
        if whole == 0 || rest[whole..].starts_with(is_name_char) {
            return None;
        }
        let length = rest[whole..]
            .strip_prefix('.')
            .map_or(whole, |it| whole + 1 + digits(it));
        self.at += length;
        let typed = &rest[..length];
        typed
            .parse()
            .map(ExprKind::Whole)
            .or_else(|_| typed.parse().map(ExprKind::Float))
            .ok()
    }

    fn string(&mut self) -> Parsed<ExprKind<'s>> {
        let within = Within {
            string: true,
            ..Within::default()
        };
        let (outer, mut nodes) = (std::mem::replace(&mut self.within, within), Vec::new());
        self.mixed(&mut nodes)?;
        self.within = outer;
        self.expect(
            "\"",
            "close the text, or write `\\\"` to show a quote in it",
        )?;
        Ok(ExprKind::Text(nodes))
    }
}

fn truth(path: &[&str]) -> Option<bool> {
    match path {
        [word] => word.parse().ok(),
        _ => None,
    }
}
