//! Finds unknown names, wrong types, loops and excess depth in expressions.

use super::{Callee, Code, Fact, Op, builtin::builtins};
use crate::{
    Diagnostic, ValueType,
    arena::{FactIx, FunctionIx, Ix, OpIx, Run},
    builder::findings::Findings,
    limits,
    read::nesting_error,
    source::{BinaryOp, Operation, Span, UnaryOp},
};

pub(crate) struct Checker<'a> {
    pub code: &'a Code,
    pub findings: &'a mut Findings,
    /// Where names are suggested from, if not from `code`.
    names: &'a Code,
    derived: Vec<Progress>,
}

#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    Open,
    Done(Option<Checked>),
}

/// `None` in its place means that a mistake has been reported, so nothing more is said of it.
#[derive(Clone, Copy)]
struct Checked {
    value_type: ValueType,
    height: usize,
}

impl<'a> Checker<'a> {
    pub fn new(code: &'a Code, names: &'a Code, findings: &'a mut Findings) -> Self {
        Self {
            code,
            findings,
            names,
            derived: vec![Progress::Waiting; code.facts.items.len()],
        }
    }

    pub fn infer(&mut self, op: OpIx) -> Option<ValueType> {
        Some(self.check(op, 0)?.value_type)
    }

    /// `role` says what needs the type: "a condition".
    pub fn expect(&mut self, op: OpIx, wanted: ValueType, role: impl std::fmt::Display) {
        if let Some(found) = self.infer(op).filter(|found| *found != wanted) {
            self.mismatch(op, found, wanted, role);
        }
    }

    pub fn derived_type(&mut self, fact: FactIx) -> Option<ValueType> {
        Some(self.fact(fact, Span::default(), 0)?.value_type)
    }

    pub fn unknown_fact(&mut self, name: &str, span: Span) {
        let remedy = self.findings.suggestion(name, self.names.declared_names());
        let remedy = remedy.unwrap_or_else(|| "declare it, with a starting value".into());
        let error = Diagnostic::error("unknown-fact", format!("no fact is named `{name}`"));
        self.findings.report(span, error.with_remedy(remedy));
    }

    fn mismatch(
        &mut self,
        op: OpIx,
        found: ValueType,
        wanted: ValueType,
        role: impl std::fmt::Display,
    ) {
        let remedy = match wanted {
            ValueType::Bool => "compare it with something, or convert it with `bool(...)`",
            ValueType::Number => "use a number, or convert it with `number(...)`",
            ValueType::Text => "use text in quotes, or convert it with `string(...)`",
        };
        let message = format!("{role} needs {}, but this is {}", a(wanted), a(found));
        let error = Diagnostic::error("type-mismatch", message).with_remedy(remedy);
        self.findings.report(self.code.span(op), error);
    }

    fn too_deep(&mut self, op: OpIx) -> Option<Checked> {
        self.findings.report(self.code.span(op), nesting_error());
        None
    }

    fn check(&mut self, op: OpIx, depth: usize) -> Option<Checked> {
        if depth > limits::NESTING {
            return self.too_deep(op);
        }
        let checked = match *self.code.op(op) {
            Op::Invalid => return None,
            Op::TooDeep => return self.too_deep(op),
            Op::Literal(ref value) => Checked {
                value_type: value.value_type(),
                height: 0,
            },
            Op::Fact(fact) => self.fact(fact, self.code.span(op), depth)?,
            Op::Unary(unary, operand) => {
                let (wanted, role) = match unary {
                    UnaryOp::Not => (ValueType::Bool, "not"),
                    UnaryOp::Negate => (ValueType::Number, "-"),
                };
                let height = self.operand(operand, Some(wanted), role, depth)?.height + 1;
                Checked {
                    value_type: wanted,
                    height,
                }
            }
            Op::Binary(binary, left, right) => self.binary(binary, left, right, depth)?,
            Op::Call(function, args) => self.call(function, args, self.code.span(op), depth)?,
            Op::Local(_) => Checked {
                value_type: ValueType::Text,
                height: 0,
            },
            Op::Loose(operation, operands) => self.loose(operation, operands, op, depth)?,
        };
        if checked.height > limits::NESTING {
            return self.too_deep(op);
        }
        Some(checked)
    }

    fn loose(
        &mut self,
        operation: Operation,
        operands: Run,
        op: OpIx,
        depth: usize,
    ) -> Option<Checked> {
        let (operands, wanted) = (operands.of(&self.code.lists), operation.operands());
        let mut height = Some(0);
        for operand in operands {
            let checked = self.check(*operand, depth + 1);
            height = height.zip(checked).map(|(most, it)| it.height.max(most));
        }
        if !wanted.contains(&operands.len()) {
            let (name, given) = (operation.name(), operands.len());
            let message = format!("`~{name}` takes {} operand(s), not {given}", wanted.start());
            let error =
                Diagnostic::error("argument-count", message).with_remedy("give it that many");
            self.findings.report(self.code.span(op), error);
        }
        Some(Checked {
            value_type: self.code.type_of(op).unwrap_or(ValueType::Text),
            height: height? + 1,
        })
    }

    fn operand(
        &mut self,
        op: OpIx,
        wanted: Option<ValueType>,
        role: &str,
        depth: usize,
    ) -> Option<Checked> {
        let found = self.check(op, depth + 1)?;
        match wanted {
            Some(wanted) if wanted != found.value_type => {
                self.mismatch(op, found.value_type, wanted, format!("`{role}`"));
                None
            }
            _ => Some(found),
        }
    }

    fn binary(&mut self, op: BinaryOp, left: OpIx, right: OpIx, depth: usize) -> Option<Checked> {
        use BinaryOp::*;
        use ValueType::{Bool, Number};
        let (takes, gives) = match op {
            Add => (None, None),
            Subtract | Multiply | Divide | Remainder => (Some(Number), Some(Number)),
            Equal | NotEqual => (None, Some(Bool)),
            Less | LessOrEqual | Greater | GreaterOrEqual => (Some(Number), Some(Bool)),
            And | Or | Xor => (Some(Bool), Some(Bool)),
        };
        let first = self.operand(left, takes, op.symbol(), depth);
        let takes = takes.or(first.map(|first| first.value_type));
        let second = self.operand(right, takes, op.symbol(), depth);
        let (first, second) = (first?, second?);
        if op == Add && first.value_type == Bool {
            self.mismatch(left, Bool, Number, "`+`");
            return None;
        }
        let height = first.height.max(second.height) + 1;
        Some(Checked {
            value_type: gives.unwrap_or(first.value_type),
            height,
        })
    }

    fn fact(&mut self, fact: FactIx, span: Span, depth: usize) -> Option<Checked> {
        let name = self.code.facts.name(fact);
        let Fact::Derived(definition, _) = self.code.facts[fact] else {
            let value_type = self.code.facts[fact].value_type();
            if value_type.is_none() {
                self.unknown_fact(name, span);
            }
            return Some(Checked {
                value_type: value_type?,
                height: 0,
            });
        };
        let checked = match self.derived[fact.get()] {
            Progress::Done(checked) => checked,
            Progress::Open => {
                let message = format!("`{name}` is defined in terms of itself");
                let remedy = "break the loop: a derived fact cannot depend on its own value";
                let error = Diagnostic::error("derived-loop", message).with_remedy(remedy);
                self.findings.report(span, error);
                None
            }
            Progress::Waiting => {
                self.derived[fact.get()] = Progress::Open;
                let checked = self.check(definition, depth + 1);
                self.derived[fact.get()] = Progress::Done(checked);
                checked
            }
        }?;
        Some(Checked {
            height: checked.height + 1,
            ..checked
        })
    }

    fn call(&mut self, callee: FunctionIx, args: Run, span: Span, depth: usize) -> Option<Checked> {
        let (code, name) = (self.code, self.code.functions.name(callee));
        let args = args.of(&code.lists);
        let (params, returns) = match &code.functions[callee] {
            Callee::Builtin(builtin) => (
                builtin.signature().params.to_vec(),
                Some(builtin.signature().returns),
            ),
            Callee::Game(game) if game.takes_any => (vec![None; args.len()], Some(game.returns)),
            Callee::Game(game) => (
                game.params.iter().copied().map(Some).collect(),
                Some(game.returns),
            ),
            Callee::Undeclared => {
                self.unknown_function(name, span);
                (vec![None; args.len()], None)
            }
        };
        let mut height = Some(0);
        for (index, arg) in args.iter().enumerate() {
            let wanted = params.get(index).copied().flatten();
            let checked = self.operand(*arg, wanted.filter(|_| !code.is_loose(*arg)), name, depth);
            height = height
                .zip(checked)
                .map(|(height, arg)| arg.height.max(height));
        }
        if args.len() != params.len() {
            let message = format!(
                "`{name}` takes {} argument(s), not {}",
                params.len(),
                args.len()
            );
            let types = params
                .iter()
                .map(|param| param.map_or("any".into(), |p| p.to_string()));
            let remedy = format!(
                "call it as `{name}({})`",
                types.collect::<Vec<_>>().join(", ")
            );
            let error = Diagnostic::error("argument-count", message).with_remedy(remedy);
            self.findings.report(span, error);
        }
        Some(Checked {
            value_type: returns?,
            height: height? + 1,
        })
    }

    fn unknown_function(&mut self, name: &str, span: Span) {
        let declared = self.names.functions.items.iter();
        let declared = declared.filter(|(_, callee)| matches!(callee, Callee::Game(_)));
        let known = declared
            .map(|(name, _)| &**name)
            .chain(builtins().map(|name| name as &str));
        let remedy = self.findings.suggestion(name, known);
        let remedy = remedy.unwrap_or_else(|| "declare it, with the types that it takes".into());
        let error = Diagnostic::error("unknown-function", format!("no function is named `{name}`"));
        self.findings.report(span, error.with_remedy(remedy));
    }
}

/// The type with its article.
pub(crate) fn a(value_type: ValueType) -> &'static str {
    match value_type {
        ValueType::Bool => "a bool",
        ValueType::Number => "a number",
        ValueType::Text => "text",
    }
}
