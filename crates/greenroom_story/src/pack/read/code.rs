//! Reads expressions, and the facts and functions that they name.

use super::{Draft, add, index};
use crate::{
    Function, ValueType,
    arena::{FactIx, LocalIx, OpIx, Run},
    code::{Callee, Fact, Op, builtin::Builtin},
    pack::{
        Flaw, ensure,
        records::{self, Expr, Place, Signature, Term},
    },
    source::{BinaryOp, Operation, UnaryOp},
};

/// The type that an expression must turn out to have.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Any,
    Type(ValueType),
    ThatOf(FactIx),
}

fn operator(name: &str, operands: u32) -> Option<Operation> {
    use BinaryOp::*;
    let unary = [UnaryOp::Not, UnaryOp::Negate].map(Operation::Unary);
    #[rustfmt::skip]
    let binary = [
        Add, Subtract, Multiply, Divide, Remainder, Equal, NotEqual, Less, LessOrEqual, Greater,
        GreaterOrEqual, And, Or, Xor,
    ];
    match operands {
        1 => unary.into_iter().find(|it| it.name() == name),
        2 => (binary.into_iter().find(|it| it.symbol() == name)).map(Operation::Binary),
        _ => None,
    }
}

impl Draft {
    pub(super) fn function(&mut self, name: &str, given: Option<Signature>) -> Result<(), Flaw> {
        let callee = match given {
            None => Builtin::named(name).map_or(Callee::Undeclared, Callee::Builtin),
            Some(Signature { params, returns }) => Callee::Game(Function {
                name: name.into(),
                takes_any: params.is_none(),
                params: params.unwrap_or_default(),
                returns,
            }),
        };
        add(&mut self.story.code.functions, name, callee)
    }

    pub(super) fn fact(&mut self, name: &str, fact: records::Fact, at: Place) -> Result<(), Flaw> {
        let fact = match fact {
            records::Fact::Named => Fact::Undeclared,
            records::Fact::Case(value) => Fact::Case(value.into()),
            records::Fact::Stored(default, of_enum) => Fact::Stored {
                default: default.into(),
                of_enum: of_enum.map(Into::into),
            },
        };
        let span = self.span(at);
        self.story.declarations.insert(name.into(), span);
        add(&mut self.story.code.facts, name, fact)
    }

    pub(super) fn derived(&mut self, fact: u32, definition: Expr) -> Result<(), Flaw> {
        let definition = self.expr(definition, Wanted::Any)?;
        let facts = &mut self.story.code.facts;
        let fact: FactIx = index(fact, facts.items.len())?;
        let was = std::mem::replace(&mut facts[fact], Fact::Derived(definition, None));
        ensure(matches!(was, Fact::Undeclared), "a fact is declared twice")
    }

    pub(super) fn stored(&self, fact: u32) -> Result<FactIx, Flaw> {
        let facts = &self.story.code.facts;
        let fact = index(fact, facts.items.len())?;
        let is_stored = matches!(facts[fact], Fact::Stored { .. });
        ensure(is_stored, "it sets a fact that cannot be set")?;
        Ok(fact)
    }

    pub(super) fn local(&self, local: u32) -> Result<LocalIx, Flaw> {
        index(local, self.story.code.locals.items.len())
    }

    /// It is a tree whatever the terms are. Its depth and its types are checked at the end.
    pub(super) fn expr(&mut self, terms: Expr, wanted: Wanted) -> Result<OpIx, Flaw> {
        const MISSHAPEN: Flaw = Flaw("an expression is misshapen");
        let (code, stack) = (&mut self.story.code, &mut self.operands);
        for term in terms {
            let count = match term {
                Term::Call(_, count) | Term::Operator(_, count) | Term::Loose(_, count) => count,
                _ => 0,
            };
            let first = stack.len().checked_sub(count as usize).ok_or(MISSHAPEN)?;
            let operands = &stack[first..];
            let mut list = || Run::append(&mut code.lists, operands.iter().copied());
            let op = match term {
                Term::Literal(value) => Op::Literal(value.into()),
                Term::Fact(fact) => Op::Fact(index(fact, code.facts.items.len())?),
                Term::Local(local) => {
                    let local = index(local, code.locals.items.len())?;
                    Op::Local(code.locals.name(local).clone())
                }
                Term::Call(callee, _) => {
                    Op::Call(index(callee, code.functions.items.len())?, list())
                }
                Term::Operator(name, _) => match (operator(name, count), operands) {
                    (Some(Operation::Unary(op)), &[a]) => Op::Unary(op, a),
                    (Some(Operation::Binary(op)), &[a, b]) => Op::Binary(op, a, b),
                    _ => return Err(MISSHAPEN),
                },
                Term::Loose(name, _) => {
                    let operation = operator(name, count).or_else(|| Operation::named(name));
                    Op::Loose(operation.ok_or(MISSHAPEN)?, list())
                }
            };
            stack.truncate(first);
            stack.push(code.ops.push((op, self.here)));
        }
        let root = stack.pop().filter(|_| stack.is_empty()).ok_or(MISSHAPEN)?;
        self.expressions.push((root, wanted));
        Ok(root)
    }
}
