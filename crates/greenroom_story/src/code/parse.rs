//! Reads the expression language of flow files and conditions.

use std::{borrow::Cow, ops::Range};

use crate::{
    Diagnostic, Value, limits,
    read::nesting_error,
    source::{BinaryOp, Expr, ExprKind, Operation, Part, Span, UnaryOp},
};

pub(crate) type Parsed<T> = Result<T, (Span, Diagnostic)>;

/// Longer spellings come before their beginnings.
const OPERATORS: [(&str, BinaryOp); 17] = [
    ("==", BinaryOp::Equal),
    ("!=", BinaryOp::NotEqual),
    ("<=", BinaryOp::LessOrEqual),
    (">=", BinaryOp::GreaterOrEqual),
    ("&&", BinaryOp::And),
    ("||", BinaryOp::Or),
    ("<", BinaryOp::Less),
    (">", BinaryOp::Greater),
    ("+", BinaryOp::Add),
    ("-", BinaryOp::Subtract),
    ("*", BinaryOp::Multiply),
    ("/", BinaryOp::Divide),
    ("%", BinaryOp::Remainder),
    ("^", BinaryOp::Xor),
    ("and", BinaryOp::And),
    ("or", BinaryOp::Or),
    ("xor", BinaryOp::Xor),
];

const KEYWORDS: [&str; 6] = ["and", "or", "xor", "not", "true", "false"];

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.' || !(c.is_ascii() || c.is_whitespace())
}

pub(super) fn is_bare_name(name: &str) -> bool {
    name.starts_with(|c: char| !c.is_ascii_digit() && c != '.')
        && name.chars().all(is_name_char)
        && !KEYWORDS.contains(&name)
}

fn loosen(expr: Expr) -> Expr {
    let (operation, operands) = match expr.kind {
        ExprKind::Unary(op, operand) => (Operation::Unary(op), vec![loosen(*operand)]),
        ExprKind::Binary(op, a, b) => (Operation::Binary(op), vec![loosen(*a), loosen(*b)]),
        _ => return expr,
    };
    Expr::loose(operation, operands, expr.span)
}

/// An expression and how deep it is.
type Tree<'a> = (Expr<'a>, usize);

pub(crate) struct Parser<'a> {
    text: &'a str,
    /// Where `text` is in its file. Longer than `text` if that had escapes there.
    span: Span,
    at: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, span: Span) -> Self {
        Self {
            text,
            span,
            at: 0,
            depth: 0,
        }
    }

    /// The whole text as one expression.
    pub fn expression(mut self) -> Parsed<Expr<'a>> {
        let (expr, _) = self.binary(0)?;
        self.skip_blanks();
        match self.rest() {
            "" => Ok(expr),
            rest if rest.starts_with('=') => {
                Err(self.error("`=` assigns", "write `==` to compare"))
            }
            _ => Err(self.error(
                "expected an operator here",
                "join the parts with one, such as `and`",
            )),
        }
    }

    /// `name = value`, or `name += value` and its kin: the name, its place and the new value.
    pub fn assignment(mut self) -> Parsed<(Cow<'a, str>, Span, Expr<'a>)> {
        const FORM: &str = "write `name = value`, or use `+=`, `-=`, `*=`, `/=` or `%=`";
        self.skip_blanks();
        let start = self.at;
        let name = self
            .name()?
            .ok_or_else(|| self.error("expected a fact's name", FORM))?;
        let span = self.span(start..self.at);
        let arithmetic = |op: &BinaryOp| op.precedence() >= BinaryOp::Add.precedence();
        let mut operators = OPERATORS.iter().filter(|(_, op)| arithmetic(op));
        let op = operators
            .find(|(symbol, _)| self.eat(symbol))
            .map(|(_, op)| *op);
        if self.eat("==") || !self.eat("=") {
            return Err(self.error("expected `=` here", FORM));
        }
        let mut value = self.expression()?;
        if let Some(op) = op {
            value = Expr::binary(op, Expr::fact(name.clone(), span), value);
        }
        Ok((name, span, value))
    }

    /// Text with expressions in braces. Doubled braces are braces.
    pub fn template(mut self) -> Parsed<Vec<Part<'a>>> {
        let mut parts = Vec::new();
        let mut literal = String::new();
        while let Some(brace) = self.rest().find(['{', '}']) {
            literal.push_str(&self.rest()[..brace]);
            self.at += brace;
            if self.rest().starts_with("{{") || self.rest().starts_with("}}") {
                literal.push_str(&self.rest()[..1]);
                self.at += 2;
                continue;
            }
            if !self.eat("{") {
                return Err(self.error("this `}` closes nothing", "write `}}` for a brace"));
            }
            if !literal.is_empty() {
                parts.push(Part::Text(std::mem::take(&mut literal).into()));
            }
            parts.push(Part::Value(self.binary(0)?.0));
            self.close("}")?;
        }
        literal.push_str(self.rest());
        if !literal.is_empty() {
            parts.push(Part::Text(literal.into()));
        }
        Ok(parts)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn span(&self, bytes: Range<usize>) -> Span {
        let whole = self.span.range();
        if whole.len() != self.text.len() {
            return self.span;
        }
        self.span
            .file()
            .span(whole.start + bytes.start..whole.start + bytes.end)
    }

    fn error(&self, message: &str, remedy: &str) -> (Span, Diagnostic) {
        let error = Diagnostic::error("syntax", message).with_remedy(remedy);
        (self.span(self.at..self.at + 1), error)
    }

    fn skip_blanks(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_blanks();
        let is_word = token.starts_with(is_name_char);
        let after = self.rest().strip_prefix(token);
        let found = after.is_some_and(|after| !(is_word && after.starts_with(is_name_char)));
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn close(&mut self, bracket: &str) -> Parsed<()> {
        if self.eat(bracket) {
            return Ok(());
        }
        Err(self.error(
            &format!("expected `{bracket}` here"),
            "close the bracket opened before",
        ))
    }

    fn within_limit(&self, depth: usize) -> Parsed<usize> {
        if depth > limits::NESTING {
            return Err((self.span(self.at..self.at + 1), nesting_error()));
        }
        Ok(depth)
    }

    fn binary(&mut self, tightness: u8) -> Parsed<Tree<'a>> {
        let (mut left, mut height) = self.operand()?;
        loop {
            let mut operators = OPERATORS
                .iter()
                .filter(|(_, op)| op.precedence() >= tightness);
            let Some(&(_, op)) = operators.find(|(symbol, _)| self.eat(symbol)) else {
                return Ok((left, height));
            };
            let (right, right_height) = self.binary(op.precedence() + 1)?;
            height = self.within_limit(height.max(right_height) + 1)?;
            left = Expr::binary(op, left, right);
        }
    }

    fn operand(&mut self) -> Parsed<Tree<'a>> {
        self.depth = self.within_limit(self.depth)? + 1;
        self.skip_blanks();
        let start = self.at;
        let tree = if self.eat("(") {
            let inner = self.binary(0)?;
            self.close(")")?;
            inner
        } else if self.eat("not") || self.eat("!") {
            self.unary(UnaryOp::Not, start)?
        } else if self.eat("-") {
            self.unary(UnaryOp::Negate, start)?
        } else if self.eat("~") {
            self.loose(start)?
        } else if let Some(value) = self.literal()? {
            (Expr::literal(value, self.span(start..self.at)), 0)
        } else {
            self.fact_or_call(start)?
        };
        self.depth -= 1;
        Ok(tree)
    }

    /// What follows `~`: loose operators in brackets, a loose operation, or a local.
    fn loose(&mut self, start: usize) -> Parsed<Tree<'a>> {
        if self.eat("(") {
            let (inner, height) = self.binary(0)?;
            self.close(")")?;
            return Ok((loosen(inner), height));
        }
        let (Expr { kind, span }, height) = self.fact_or_call(start)?;
        let kind = match kind {
            ExprKind::Call(name, operands) => match Operation::named(&name) {
                Some(operation) => ExprKind::Loose(operation, operands),
                None => {
                    let remedy = match crate::suggest(&name, Operation::NAMES.iter().copied()) {
                        Some(near) => format!("did you mean `~{near}`?"),
                        None => "leave out the `~` to call a function".into(),
                    };
                    let message = format!("no loose operation is named `{name}`");
                    return Err((
                        span,
                        Diagnostic::error("syntax", message).with_remedy(remedy),
                    ));
                }
            },
            ExprKind::Fact(name) => ExprKind::Local(name),
            other => other,
        };
        Ok((Expr::new(kind, span), height))
    }

    fn unary(&mut self, op: UnaryOp, start: usize) -> Parsed<Tree<'a>> {
        let (operand, height) = self.operand()?;
        let span = self.span(start..start).to(operand.span);
        Ok(match (op, &operand.kind) {
            (UnaryOp::Negate, ExprKind::Literal(Value::Number(n))) => (Expr::literal(-n, span), 0),
            _ => (
                Expr::unary(op, operand, span),
                self.within_limit(height + 1)?,
            ),
        })
    }

    fn fact_or_call(&mut self, start: usize) -> Parsed<Tree<'a>> {
        const REMEDY: &str = "write a number, 'text', true, false, a fact or a function call";
        let name = self
            .name()?
            .ok_or_else(|| self.error("expected a value here", REMEDY))?;
        let span = self.span(start..self.at);
        if !self.eat("(") {
            return Ok((Expr::fact(name, span), 0));
        }
        let (mut args, mut height) = (Vec::new(), 0);
        while !self.eat(")") {
            let (arg, arg_height) = self.binary(0)?;
            args.push(arg);
            height = self.within_limit(height.max(arg_height + 1))?;
            if !self.eat(",") {
                self.close(")")?;
                break;
            }
        }
        Ok((Expr::call(name, args, self.span(start..self.at)), height))
    }

    fn word(&self) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c| !is_name_char(c)).unwrap_or(rest.len())]
    }

    fn literal(&mut self) -> Parsed<Option<Value>> {
        let word = self.word();
        let value = match self.rest().chars().next() {
            Some(quote @ ('\'' | '"')) => return Ok(Some(self.quoted(quote)?.into())),
            Some('0'..='9' | '.') => Value::Number(word.parse().map_err(|_| {
                self.error(
                    &format!("`{word}` is not a number"),
                    "write one such as 3 or 0.5",
                )
            })?),
            _ if word == "true" || word == "false" => Value::Bool(word == "true"),
            _ => return Ok(None),
        };
        self.at += word.len();
        Ok(Some(value))
    }

    fn name(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        if self.rest().starts_with('`') {
            return Ok(Some(self.quoted('`')?.into()));
        }
        let marked = self.eat("$");
        let word = self.word();
        if word.is_empty() || !(marked || is_bare_name(word)) {
            return Ok(None);
        }
        self.at += word.len();
        Ok(Some(word.into()))
    }

    fn quoted(&mut self, quote: char) -> Parsed<String> {
        let mut text = String::new();
        let mut characters = self.rest().char_indices().skip(1);
        while let Some((offset, character)) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().map(|(_, escaped)| escaped)),
                _ if character == quote => {
                    self.at += offset + 1;
                    return Ok(text);
                }
                _ => text.push(character),
            }
        }
        Err(self.error(
            "this quote is never closed",
            &format!("end the text with {quote}"),
        ))
    }
}
