//! Lowers expressions. Where the types are known the story's own operators are used, with their
//! 64-bit numbers; elsewhere its loose ones. Every conversion has a result, so none can fail.

mod functions;

use std::cell::Cell;

use greenroom_story::source::{self, BinaryOp, Operation, Span};
use greenroom_story::{StoryBuilder, Value};

use crate::twine::survey::Survey;
use crate::twine::syntax::{Expr, Func};
use crate::twine::units::Unit;
use crate::twine::variables::{Type, Variables};

pub(super) type Lowered = source::Expr<'static>;

/// Some operands are lowered twice, which could double the work at each level.
const MOST_OPERATIONS: usize = 20_000;

#[derive(Clone)]
pub(in crate::twine) struct Typed {
    pub expr: Lowered,
    pub of_type: Type,
}

pub(super) fn loose(
    operation: Operation,
    operands: impl Into<Vec<Lowered>>,
    span: Span,
) -> Lowered {
    Lowered::loose(operation, operands.into(), span)
}

impl Typed {
    fn new(expr: Lowered, of_type: Type) -> Self {
        Self { expr, of_type }
    }

    /// A loose value that is known to have a type.
    fn known(expr: Lowered, of_type: Type) -> Self {
        Self::new(Self::new(expr, Type::Any).to(of_type), of_type)
    }

    pub fn to(self, wanted: Type) -> Lowered {
        let (span, Self { expr, of_type }) = (self.expr.span, self);
        match wanted {
            _ if wanted == of_type => expr,
            Type::Bool => loose(Operation::Truth, [expr], span),
            Type::Number => Lowered::call(
                "number",
                vec![loose(Operation::Numeric, [expr], span)],
                span,
            ),
            Type::Text if of_type == Type::Number => Lowered::call("string", vec![expr], span),
            Type::Text => loose(Operation::Join, [expr], span),
            _ => expr,
        }
    }

    /// As the value of a fact that is of a type.
    pub fn stored_as(self, of_type: Type) -> Lowered {
        let span = self.expr.span;
        match of_type {
            Type::Bool | Type::Number | Type::Text => self.to(of_type),
            _ => loose(Operation::Value, [self.expr], span),
        }
    }
}

/// A value that is written out, or an array of them.
pub(in crate::twine) fn constant(value: &Expr, span: Span) -> Option<Typed> {
    match value {
        Expr::Literal(value) => Some(Typed::new(
            Lowered::literal(value.clone(), span),
            Type::of(value.value_type()),
        )),
        Expr::Op(Func::Array, items) if value.bulk().0 < 8 => {
            let items = items.iter().map(|it| Some(constant(it, span)?.expr));
            Some(Typed::new(
                loose(Operation::Array, items.collect::<Option<Vec<_>>>()?, span),
                Type::Array,
            ))
        }
        _ => None,
    }
}

/// What the names in one expression mean.
pub(in crate::twine) struct Values<'a> {
    units: &'a [Unit<'a>],
    unit: usize,
    survey: &'a Survey<'a>,
    variables: &'a Variables,
    builder: &'a StoryBuilder,
    span: Span,
    operations: Cell<usize>,
}

impl<'a> Values<'a> {
    pub fn new(
        units: &'a [Unit],
        unit: usize,
        survey: &'a Survey,
        variables: &'a Variables,
        builder: &'a StoryBuilder,
        span: Span,
    ) -> Self {
        Self {
            units,
            unit,
            survey,
            variables,
            builder,
            span,
            operations: Cell::new(0),
        }
    }

    /// `None` if any of it cannot be worked out.
    pub fn lower(&self, value: &Expr) -> Option<Typed> {
        self.operations.set(self.operations.get() + 1);
        match value {
            _ if self.operations.get() > MOST_OPERATIONS => None,
            Expr::Literal(_) => constant(value, self.span),
            Expr::Variable(name) => self.variable(name),
            Expr::Op(Func::Binary(op), sides) => self.binary(*op, &sides[0], &sides[1]),
            Expr::Op(func, args) => self
                .of_arrays(*func, args)
                .unwrap_or_else(|| self.operation(*func, args)),
            Expr::Call(name, args) => self.game_function(name, args),
            Expr::Undefined => Some(Typed::new(self.literal(""), Type::Unknown)),
            Expr::Style => Some(Typed::new(self.literal(""), Type::Style)),
            Expr::Object(_) | Expr::Hook(_) | Expr::Unread => None,
        }
    }

    fn lower_to(&self, value: &Expr, wanted: Type) -> Option<Lowered> {
        Some(self.lower(value)?.to(wanted))
    }

    fn each(&self, values: &[Expr], wanted: Type) -> Option<Vec<Lowered>> {
        values.iter().map(|it| self.lower_to(it, wanted)).collect()
    }

    /// Whether a value is other than false, 0 or empty.
    pub fn truth(&self, value: &Expr) -> Option<Lowered> {
        match value {
            Expr::Op(Func::Binary(op @ (BinaryOp::And | BinaryOp::Or)), sides) => Some(
                Lowered::binary(*op, self.truth(&sides[0])?, self.truth(&sides[1])?),
            ),
            _ => self.lower_to(value, Type::Bool),
        }
    }

    fn literal(&self, value: impl Into<Value>) -> Lowered {
        Lowered::literal(value, self.span)
    }

    fn loose(&self, operation: Operation, operands: impl Into<Vec<Lowered>>) -> Lowered {
        loose(operation, operands, self.span)
    }

    fn fact(&self, name: &str, of_type: Type) -> Option<Typed> {
        Some(Typed::new(
            Lowered::fact(name.to_owned(), self.span),
            of_type,
        ))
    }

    fn variable(&self, name: &str) -> Option<Typed> {
        let variable = self.variables.get(self.unit, name)?;
        let (of_type, span) = (variable.of_type, self.span);
        match of_type {
            _ if !self.variables.fields(self.unit, name).is_empty() => None,
            Type::Style => self.lower(&Expr::Style),
            _ if name.starts_with('_') && !variable.is_set => self.lower(&Expr::Undefined),
            _ if self.variables.is_local(name) => {
                Some(Typed::known(Lowered::local(name.to_owned(), span), of_type))
            }
            Type::Array | Type::Any => Some(Typed::new(
                self.loose(Operation::Value, [Lowered::fact(name.to_owned(), span)]),
                of_type,
            )),
            _ => self.fact(name, of_type),
        }
    }

    fn game_function(&self, name: &str, args: &[Expr]) -> Option<Typed> {
        let function = self.builder.declared_function(name)?;
        let args = match function.params() {
            params if params.len() == args.len() => {
                let each = args
                    .iter()
                    .zip(params)
                    .map(|(arg, it)| self.lower_to(arg, Type::of(*it)));
                each.collect::<Option<_>>()?
            }
            _ => self.each(args, Type::Any)?,
        };
        Some(Typed::new(
            Lowered::call(name.to_owned(), args, self.span),
            Type::of(function.returns()),
        ))
    }

    fn binary(&self, op: BinaryOp, a: &Expr, b: &Expr) -> Option<Typed> {
        use BinaryOp::*;
        let (left, right) = (self.lower(a)?, self.lower(b)?);
        let types = [left.of_type, right.of_type];
        let as_both = |of_type, gives, left: Typed, right: Typed| {
            Typed::new(
                Lowered::binary(op, left.to(of_type), right.to(of_type)),
                gives,
            )
        };
        let loosely = |gives, left: Typed, right: Typed| {
            Typed::new(
                self.loose(Operation::Binary(op), [left.expr, right.expr]),
                gives,
            )
        };
        let is_plain = matches!(types[0], Type::Bool | Type::Number | Type::Text);
        // Harlowe's variables are 0 until they are set, and ours are blank in their own type.
        let is_zero = |it: &Expr| *it == Expr::of(0);
        Some(match op {
            And | Or if types == [Type::Bool; 2] => as_both(Type::Bool, Type::Bool, left, right),
            And => self.choose(left.clone().to(Type::Bool), right, left),
            Or => self.choose(left.clone().to(Type::Bool), left, right),
            Add if types.contains(&Type::Style) => self.lower(&Expr::Style)?,
            Add if types.contains(&Type::Array) => loosely(Type::Array, left, right),
            Subtract if types.contains(&Type::Array) => {
                let items = Typed::new(self.loose(Operation::Spread, [left.expr]), Type::Array);
                loosely(Type::Array, items, right)
            }
            Add if types.contains(&Type::Text) => as_both(Type::Text, Type::Text, left, right),
            Add if types.contains(&Type::Any) => loosely(Type::Any, left, right),
            Add if types == [Type::Unknown; 2] => left,
            Add | Subtract | Multiply | Divide | Remainder => {
                as_both(Type::Number, Type::Number, left, right)
            }
            Equal | NotEqual if is_plain && types[0] == types[1] => {
                as_both(types[0], Type::Bool, left, right)
            }
            Equal | NotEqual if is_zero(a) || is_zero(b) => {
                as_both(Type::Bool, Type::Bool, left, right)
            }
            Equal | NotEqual => loosely(Type::Bool, left, right),
            _ => as_both(Type::Number, Type::Bool, left, right),
        })
    }

    fn choose(&self, condition: Lowered, yes: Typed, no: Typed) -> Typed {
        let of_type = yes.of_type.or(no.of_type);
        let both = self.loose(Operation::Array, [yes.expr, no.expr]);
        // A bool counts as 1 or 0.
        let place = self.loose(
            Operation::Binary(BinaryOp::Subtract),
            [self.literal(2), condition],
        );
        Typed::known(self.loose(Operation::Nth, [both, place]), of_type)
    }
}
