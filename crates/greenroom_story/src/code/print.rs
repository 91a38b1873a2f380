//! Writes expressions in the syntax that `parse` reads.

use std::fmt::{self, Write};

use super::{Code, Op, parse};
use crate::{
    Value,
    arena::OpIx,
    source::{BinaryOp, Operation, UnaryOp},
};

impl BinaryOp {
    pub(crate) fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::And => "and",
            Self::Or => "or",
            Self::Xor => "xor",
        }
    }

    /// Higher binds tighter.
    pub(crate) fn precedence(self) -> u8 {
        match self {
            Self::Or => 1,
            Self::Xor => 2,
            Self::And => 3,
            Self::Equal | Self::NotEqual => 4,
            Self::Less | Self::LessOrEqual | Self::Greater | Self::GreaterOrEqual => 5,
            Self::Add | Self::Subtract => 6,
            Self::Multiply | Self::Divide | Self::Remainder => 7,
        }
    }
}

impl Code {
    pub fn show(&self, op: OpIx) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(op, 0, f))
    }

    fn write(&self, op: OpIx, tightness: u8, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self.op(op) {
            Op::Literal(Value::Bool(value)) => write!(f, "{value}"),
            Op::Literal(Value::Number(number)) if number.is_finite() => write!(f, "{number}"),
            Op::Literal(Value::Number(number)) if number.is_nan() => f.write_str("(0 / 0)"),
            Op::Literal(Value::Number(number)) => write!(f, "({} / 0)", number.signum()),
            Op::Literal(Value::Text(ref text)) => write_quoted(text, '\'', f),
            Op::Fact(fact) => write!(f, "{}", name(self.facts.name(fact))),
            Op::Unary(unary, operand) => {
                f.write_str(if unary == UnaryOp::Not { "not " } else { "-" })?;
                self.write(operand, u8::MAX, f)
            }
            Op::Binary(binary, ..) if binary.precedence() < tightness => {
                f.write_char('(')?;
                self.write(op, 0, f)?;
                f.write_char(')')
            }
            Op::Binary(binary, left, right) => {
                self.write(left, binary.precedence(), f)?;
                write!(f, " {} ", binary.symbol())?;
                self.write(right, binary.precedence() + 1, f)
            }
            Op::Call(function, args) => {
                write!(f, "{}", name(self.functions.name(function)))?;
                self.write_arguments(args.of(&self.lists), f)
            }
            Op::Local(ref local) => write!(f, "~{}", name(local)),
            Op::Loose(Operation::Unary(_) | Operation::Binary(_), _) => {
                f.write_char('~')?;
                self.write_loose(op, f)
            }
            Op::Loose(operation, args) => {
                write!(f, "~{}", operation.name())?;
                self.write_arguments(args.of(&self.lists), f)
            }
            Op::TooDeep | Op::Invalid => f.write_str("..."),
        }
    }

    pub fn write_arguments(&self, args: &[OpIx], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('(')?;
        for (index, arg) in args.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { ", " })?;
            self.write(*arg, 0, f)?;
        }
        f.write_char(')')
    }

    /// Within `~( )` every operator is loose.
    fn write_loose(&self, op: OpIx, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let loose = |op| fmt::from_fn(move |f| self.write_loose(op, f));
        match *self.op(op) {
            Op::Loose(operator @ (Operation::Unary(_) | Operation::Binary(_)), operands) => {
                match *operands.of(&self.lists) {
                    [left, right] => {
                        write!(f, "({} {} {})", loose(left), operator.name(), loose(right))
                    }
                    [operand] => write!(f, "({} {})", operator.name(), loose(operand)),
                    _ => f.write_str("..."),
                }
            }
            Op::Unary(..) | Op::Binary(..) => write!(f, "~value({})", self.show(op)),
            _ => self.write(op, 0, f),
        }
    }
}

/// A name, in backticks if it would not be read back as one.
pub(crate) fn name(name: &str) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        if parse::is_bare_name(name) {
            f.write_str(name)
        } else {
            write_quoted(name, '`', f)
        }
    })
}

fn write_quoted(text: &str, quote: char, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_char(quote)?;
    for character in text.chars() {
        if character == quote || character == '\\' {
            f.write_char('\\')?;
        }
        f.write_char(character)?;
    }
    f.write_char(quote)
}
