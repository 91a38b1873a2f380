//! Expressions, as a tree.

use std::borrow::Cow;

use super::{Operation, Span};
use crate::Value;

/// An expression and where it was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expr<'a> {
    /// What it computes.
    pub kind: ExprKind<'a>,
    /// Where it was written.
    pub span: Span,
}

/// The forms of an [`Expr`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ExprKind<'a> {
    /// A value written out.
    Literal(Value),
    /// A fact, a derived fact, or an enum's case written as `Enum.Case`.
    Fact(Cow<'a, str>),
    /// An operator before one operand.
    Unary(UnaryOp, Box<Expr<'a>>),
    /// An operator between two operands of the same type.
    Binary(BinaryOp, Box<Expr<'a>>, Box<Expr<'a>>),
    /// A declared function of the game's, or else a built-in one.
    Call(Cow<'a, str>, Vec<Expr<'a>>),
    /// A local of the talk that is running. It holds a loose value, and is zero until it is set.
    Local(Cow<'a, str>),
    /// An operation on loose values. It is a bool if it [is a test](Operation::is_test). Any
    /// other can be shown, assigned or passed on; elsewhere it counts as text.
    Loose(Operation, Vec<Expr<'a>>),
    /// Stands for an expression whose mistake has been reported, so that checking can go on.
    Invalid,
}

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnaryOp {
    /// `not`
    Not,
    /// `-`
    Negate,
}

/// An operator with two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BinaryOp {
    /// `+`, on numbers or text.
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `and`; the right side is evaluated only if the left is true.
    And,
    /// `or`; the right side is evaluated only if the left is false.
    Or,
    /// `xor`
    Xor,
}

impl<'a> Expr<'a> {
    /// An expression of any form.
    pub fn new(kind: ExprKind<'a>, span: Span) -> Self {
        Self { kind, span }
    }

    /// A value written out.
    pub fn literal(value: impl Into<Value>, span: Span) -> Self {
        Self::new(ExprKind::Literal(value.into()), span)
    }

    /// A fact, named without `$`.
    pub fn fact(name: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self::new(ExprKind::Fact(name.into()), span)
    }

    /// An operator before one operand.
    pub fn unary(op: UnaryOp, operand: Self, span: Span) -> Self {
        Self::new(ExprKind::Unary(op, Box::new(operand)), span)
    }

    /// An operator between two operands; it spans both.
    pub fn binary(op: BinaryOp, left: Self, right: Self) -> Self {
        let span = left.span.to(right.span);
        Self::new(ExprKind::Binary(op, Box::new(left), Box::new(right)), span)
    }

    /// A local of the talk that is running.
    pub fn local(name: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self::new(ExprKind::Local(name.into()), span)
    }

    /// An operation on loose values.
    pub fn loose(operation: Operation, operands: Vec<Self>, span: Span) -> Self {
        Self::new(ExprKind::Loose(operation, operands), span)
    }

    /// A call of a function.
    pub fn call(name: impl Into<Cow<'a, str>>, args: Vec<Self>, span: Span) -> Self {
        Self::new(ExprKind::Call(name.into(), args), span)
    }
}
