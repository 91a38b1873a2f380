//! Packed expressions, and the facts and functions that they name.

pub(crate) mod builtin;
pub(crate) mod check;
pub(crate) mod eval;
mod format;
pub(crate) mod loose;
pub(crate) mod parse;
pub(crate) mod print;

use std::sync::Arc;

use crate::{
    FactError, FactName, Value, ValueType,
    arena::{Arena, FactIx, FunctionIx, LocalIx, Map, OpIx, Run, Set, Table},
    fingerprint::Fingerprint,
    limits,
    source::{BinaryOp, Expr, ExprKind, Operation, Span, UnaryOp},
};
use builtin::Builtin;

#[derive(Clone, Debug, Default)]
pub(crate) struct Code {
    pub ops: Arena<OpIx, (Op, Span)>,
    pub lists: Vec<OpIx>,
    pub facts: Table<FactIx, FactName, Fact>,
    pub functions: Table<FunctionIx, Arc<str>, Callee>,
    pub enums: Map<Arc<str>, Vec<(Box<str>, Value)>>,
    pub locals: Table<LocalIx, Arc<str>, ()>,
    pub declared_lists: Map<Arc<str>, loose::list::Declared>,
    /// The facts that start as loose values: as written, and as they come out.
    pub loose_facts: Map<FactIx, (OpIx, loose::Datum)>,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Literal(Value),
    Fact(FactIx),
    Unary(UnaryOp, OpIx),
    Binary(BinaryOp, OpIx, OpIx),
    Call(FunctionIx, Run),
    Local(Arc<str>),
    Loose(Operation, Run),
    /// Stands for whatever was nested past the limit. A story that has one does not load.
    TooDeep,
    Invalid,
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Fact {
    #[default]
    Undeclared,
    Stored {
        default: Value,
        of_enum: Option<Arc<str>>,
    },
    /// Its type is known once the story has been checked.
    Derived(OpIx, Option<ValueType>),
    /// An enum's case, named `Enum.Case`.
    Case(Value),
    /// In a condition: whatever the story in use calls by this name.
    Outside(ValueType),
}

impl Fact {
    pub fn value_type(&self) -> Option<ValueType> {
        match self {
            Self::Undeclared => None,
            Self::Stored { default: value, .. } | Self::Case(value) => Some(value.value_type()),
            Self::Derived(_, known) => *known,
            Self::Outside(known) => Some(*known),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Callee {
    #[default]
    Undeclared,
    Builtin(Builtin),
    Game(Function),
}

/// The signature of a function that the game supplies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    pub(crate) name: Arc<str>,
    pub(crate) params: Vec<ValueType>,
    pub(crate) takes_any: bool,
    pub(crate) returns: ValueType,
}

impl Function {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The types of its arguments.
    pub fn params(&self) -> &[ValueType] {
        &self.params
    }

    /// Whether it takes any number of arguments of any type, and so lists none.
    pub fn takes_any(&self) -> bool {
        self.takes_any
    }

    /// The type of its result.
    pub fn returns(&self) -> ValueType {
        self.returns
    }
}

impl Code {
    pub fn op(&self, op: OpIx) -> &Op {
        &self.ops[op].0
    }

    pub fn span(&self, op: OpIx) -> Span {
        self.ops[op].1
    }

    /// Whether a fact can hold a value.
    pub fn admit(&self, fact: FactIx, value: &Value) -> Result<(), FactError> {
        let name = || self.facts.name(fact).clone();
        let Fact::Stored { default, of_enum } = &self.facts[fact] else {
            return Err(FactError::ReadOnly { name: name() });
        };
        let (expected, found) = (default.value_type(), value.value_type());
        if expected != found {
            return Err(FactError::WrongType {
                name: name(),
                expected,
                found,
            });
        }
        match of_enum.as_ref().and_then(|of_enum| self.enums.get(of_enum)) {
            Some(cases) if cases.iter().all(|(_, case)| case != value) => {
                Err(FactError::NotACase {
                    name: name(),
                    value: value.clone(),
                })
            }
            _ => Ok(()),
        }
    }

    /// The fact of this name, if it can hold the value.
    pub fn place_for(
        &self,
        name: &str,
        value: &Value,
        suggester: &crate::Suggester,
    ) -> Result<FactIx, FactError> {
        let name = name.strip_prefix('$').unwrap_or(name);
        let fact = self.facts.find(name).ok_or_else(|| FactError::Unknown {
            name: name.into(),
            suggestion: suggester
                .suggest(name, self.declared_names())
                .map(FactName::from),
        })?;
        self.admit(fact, value).map(|()| fact)
    }

    /// A local's name, shared with every other mention of it.
    pub fn local(&mut self, name: &str) -> Arc<str> {
        let local = self.locals.mention(name);
        self.locals.name(local).clone()
    }

    pub fn pack(&mut self, expr: &Expr) -> OpIx {
        self.pack_within(expr, limits::NESTING)
    }

    fn pack_within(&mut self, expr: &Expr, room: usize) -> OpIx {
        let op = match &expr.kind {
            ExprKind::Literal(value) => Op::Literal(value.clone()),
            ExprKind::Fact(name) => Op::Fact(self.facts.mention(name)),
            ExprKind::Invalid => Op::Invalid,
            ExprKind::Local(name) => Op::Local(self.local(name)),
            _ if room == 0 => Op::TooDeep,
            ExprKind::Loose(operation, operands) => {
                Op::Loose(*operation, self.pack_list(operands, room - 1))
            }
            ExprKind::Unary(op, operand) => Op::Unary(*op, self.pack_within(operand, room - 1)),
            ExprKind::Binary(op, left, right) => {
                let left = self.pack_within(left, room - 1);
                Op::Binary(*op, left, self.pack_within(right, room - 1))
            }
            ExprKind::Call(name, args) => {
                let args = self.pack_list(args, room - 1);
                let function = self.functions.mention(name);
                if let Callee::Undeclared = self.functions[function]
                    && let Some(builtin) = Builtin::named(name)
                {
                    self.functions[function] = Callee::Builtin(builtin);
                }
                Op::Call(function, args)
            }
        };
        self.ops.push((op, expr.span))
    }

    fn pack_list(&mut self, all: &[Expr], room: usize) -> Run {
        let run = Run::append(&mut self.lists, all.iter().map(|_| OpIx::default()));
        for (place, expr) in (self.lists.len() - all.len()..).zip(all) {
            self.lists[place] = self.pack_within(expr, room);
        }
        run
    }

    /// Calls `visit` on every part of an expression and of the derived facts that it reads.
    pub fn walk(&self, root: OpIx, mut visit: impl FnMut(&Op)) {
        let mut entered = Set::default();
        let mut open = vec![root];
        while let Some(op) = open.pop() {
            visit(self.op(op));
            match *self.op(op) {
                Op::Fact(fact) => match self.facts[fact] {
                    Fact::Derived(definition, _) if entered.insert(fact) => open.push(definition),
                    _ => {}
                },
                Op::Unary(_, operand) => open.push(operand),
                Op::Binary(_, left, right) => open.extend([right, left]),
                Op::Call(_, args) | Op::Loose(_, args) => {
                    open.extend(args.of(&self.lists).iter().rev())
                }
                Op::Literal(_) | Op::Local(_) | Op::TooDeep | Op::Invalid => {}
            }
        }
    }

    /// Changes when the expression, or the declaration of anything that it reads, is edited.
    pub fn meaning(&self, root: OpIx) -> u64 {
        let mut hash = Fingerprint::new().with(self.show(root));
        self.walk(root, |op| {
            if let Op::Fact(fact) = op {
                hash = match &self.facts[*fact] {
                    Fact::Stored { default: value, .. } | Fact::Case(value) => hash.with(value),
                    Fact::Derived(definition, _) => hash.with(self.show(*definition)),
                    Fact::Undeclared | Fact::Outside(_) => hash,
                };
            }
        });
        hash.finish()
    }

    /// How specific a guard is, by Yarn Spinner's count.
    pub fn complexity(&self, when: Option<OpIx>, once: bool) -> u32 {
        when.map_or(0, |when| 1 + self.bool_operators(when)) + u32::from(once)
    }

    fn bool_operators(&self, op: OpIx) -> u32 {
        match *self.op(op) {
            Op::Unary(unary, operand) => {
                u32::from(unary == UnaryOp::Not) + self.bool_operators(operand)
            }
            Op::Binary(binary, left, right) => {
                let own = matches!(binary, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor);
                u32::from(own) + self.bool_operators(left) + self.bool_operators(right)
            }
            Op::Call(_, args) => args
                .of(&self.lists)
                .iter()
                .map(|arg| self.bool_operators(*arg))
                .sum(),
            _ => 0,
        }
    }

    /// The type of an expression that has passed the check.
    pub fn type_of(&self, op: OpIx) -> Option<ValueType> {
        use BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
        match self.op(op) {
            Op::Literal(value) => Some(value.value_type()),
            Op::Fact(fact) => self.facts[*fact].value_type(),
            Op::Unary(_, operand)
            | Op::Binary(Add | Subtract | Multiply | Divide | Remainder, operand, _) => {
                self.type_of(*operand)
            }
            Op::Binary(..) => Some(ValueType::Bool),
            Op::Call(function, _) => match &self.functions[*function] {
                Callee::Builtin(builtin) => Some(builtin.signature().returns),
                Callee::Game(function) => Some(function.returns),
                Callee::Undeclared => None,
            },
            Op::Loose(operation, _) => operation.is_test().then_some(ValueType::Bool),
            Op::Local(_) | Op::TooDeep | Op::Invalid => None,
        }
    }

    /// The names of the facts, derived facts and cases that are declared.
    pub fn declared_names(&self) -> impl Iterator<Item = &str> {
        let declared = self
            .facts
            .items
            .iter()
            .filter(|(_, fact)| !matches!(fact, Fact::Undeclared));
        declared.map(|(name, _)| name.as_str())
    }
}
