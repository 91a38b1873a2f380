//! Lowers expressions. Where the types are known the story's own operators are used, with their
//! 64-bit numbers; elsewhere its loose ones. Every conversion has a result, so none can fail.

use std::cell::Cell;

use greenroom_story::source::{self, BinaryOp, Operation, Span, UnaryOp};
use greenroom_story::{StoryBuilder, Value};

use super::page::{HISTORY, PASSAGE, PREVIOUS, TAGS, TURNS, VISIT};
use crate::twine::survey::Survey;
use crate::twine::syntax::{Expr, Func};
use crate::twine::units::Unit;
use crate::twine::variables::{Type, Variables, defined_flag};

pub(super) type Lowered = source::Expr<'static>;

/// Some operands are lowered twice, which could double the work at each level.
const MOST_OPERATIONS: usize = 20_000;

#[derive(Clone)]
pub(in crate::twine) struct Typed {
    pub expr: Lowered,
    pub of_type: Type,
}

fn loose(operation: Operation, operands: impl Into<Vec<Lowered>>, span: Span) -> Lowered {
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

    fn array(&self, items: &[Expr]) -> Option<(Lowered, Type)> {
        let (mut parts, mut plain, mut of_type) = (Vec::new(), Vec::new(), Type::Unknown);
        for item in items {
            if let Expr::Op(Func::Spread, inner) = item {
                let inner = self.lower(&inner[0])?;
                of_type = of_type.or(if inner.of_type == Type::Array {
                    Type::Any
                } else {
                    inner.of_type
                });
                parts.extend(
                    (!plain.is_empty())
                        .then(|| self.loose(Operation::Array, std::mem::take(&mut plain))),
                );
                parts.push(inner.expr);
            } else {
                let item = self.lower(item)?;
                of_type = of_type.or(item.of_type);
                plain.push(item.expr);
            }
        }
        let last = self.loose(Operation::Array, plain);
        Some(match parts.is_empty() {
            true => (last, of_type),
            false => (
                self.loose(Operation::Spread, [parts, vec![last]].concat()),
                of_type,
            ),
        })
    }

    /// The field of an object that a value names.
    fn field(&self, object: &str, fields: &[&str], key: &Expr) -> Option<Typed> {
        let values = Vec::from_iter(
            fields
                .iter()
                .map(|it| Expr::Variable(format!("{object}.{it}"))),
        );
        let (values, of_type) = self.array(&values)?;
        let place = self.loose(
            Operation::Position,
            [self.names(fields), self.lower(key)?.expr],
        );
        Some(Typed::known(
            self.loose(Operation::Nth, [values, place]),
            of_type,
        ))
    }

    fn names(&self, names: &[impl AsRef<str>]) -> Lowered {
        self.loose(
            Operation::Array,
            Vec::from_iter(names.iter().map(|it| self.literal(it.as_ref()))),
        )
    }

    /// `None` if it is no operation of arrays or text.
    fn of_arrays(&self, func: Func, args: &[Expr]) -> Option<Option<Typed>> {
        if let (Func::Nth | Func::Index, [Expr::Variable(name), key]) = (func, args)
            && let fields @ [_, ..] = &self.variables.fields(self.unit, name)[..]
        {
            return Some(self.field(name, fields, key));
        }
        let (operation, gives) = match func {
            // Only a variable has fields.
            Func::Nth | Func::Index if args[1].as_text().is_some() => return Some(None),
            Func::Nth | Func::Index => (Operation::Nth, Type::Any),
            Func::Length => (Operation::Length, Type::Number),
            Func::Has | Func::Position => (Operation::Position, Type::Number),
            Func::Tally => (Operation::Tally, Type::Number),
            Func::Slice => (Operation::Slice, Type::Unknown),
            Func::Listed => (Operation::Listed, Type::Text),
            Func::Range => (Operation::Range, Type::Array),
            Func::Upper => (Operation::Upper, Type::Text),
            Func::Lower => (Operation::Lower, Type::Text),
            _ => return None,
        };
        let operands = args
            .iter()
            .map(|it| self.lower(it))
            .collect::<Option<Vec<_>>>();
        Some(operands.map(|mut operands| {
            let gives = if gives == Type::Unknown {
                operands[0].of_type
            } else {
                gives
            };
            if func == Func::Index {
                let place = Lowered::binary(
                    BinaryOp::Add,
                    operands.remove(1).to(Type::Number),
                    self.literal(1),
                );
                operands.push(Typed::new(place, Type::Number));
            }
            let result = self.loose(
                operation,
                Vec::from_iter(operands.into_iter().map(|it| it.expr)),
            );
            match (func, gives) {
                (Func::Has, _) => Typed::known(result, Type::Bool),
                (_, Type::Number | Type::Bool) => Typed::known(result, gives),
                _ => Typed::new(result, gives),
            }
        }))
    }

    fn operation(&self, func: Func, args: &[Expr]) -> Option<Typed> {
        let of_numbers = |name: &'static str| {
            Some(Typed::new(
                Lowered::call(name, self.each(args, Type::Number)?, self.span),
                Type::Number,
            ))
        };
        let (unit, is_included) = (&self.units[self.unit], self.survey.is_included(self.unit));
        match func {
            Func::Not => Some(Typed::new(
                Lowered::unary(UnaryOp::Not, self.truth(&args[0])?, self.span),
                Type::Bool,
            )),
            Func::Choose => Some(self.choose(
                self.truth(&args[0])?,
                self.lower(&args[1])?,
                self.lower(&args[2])?,
            )),
            Func::Array => Some(Typed::new(self.array(args)?.0, Type::Array)),
            Func::Either => {
                let (all, of_type) = self.array(args)?;
                let length = self.loose(Operation::Length, [all.clone()]);
                let place = self.loose(Operation::Random, [self.literal(1), length]);
                self.operations.set(self.operations.get() * 2);
                Some(Typed::known(
                    self.loose(Operation::Nth, [all, place]),
                    of_type,
                ))
            }
            Func::Random => of_numbers("random_range"),
            Func::RandomFloat => of_numbers("random_range_float"),
            Func::Floor => of_numbers("floor"),
            Func::Ceil => of_numbers("ceil"),
            Func::Trunc => of_numbers("int"),
            Func::Min => of_numbers("min"),
            Func::Max => of_numbers("max"),
            Func::Power => Some(Typed::known(
                self.loose(Operation::Power, self.each(args, Type::Number)?),
                Type::Number,
            )),
            Func::Number => Some(Typed::new(
                self.lower_to(&args[0], Type::Number)?,
                Type::Number,
            )),
            Func::Text => Some(Typed::new(self.lower_to(&args[0], Type::Text)?, Type::Text)),
            Func::Defined => self.is_defined(&args[0]),
            Func::Visits => self.visits(&args[0]),
            Func::Turns => self.fact(TURNS, Type::Number),
            Func::History => self.fact(HISTORY, Type::Array),
            Func::Previous => self.fact(PREVIOUS, Type::Text),
            Func::Passage if is_included => self.fact(PASSAGE, Type::Text),
            Func::Passage => Some(Typed::new(self.literal(&*unit.talk), Type::Text)),
            Func::Tags if is_included => self.fact(TAGS, Type::Array),
            Func::Tags => Some(Typed::new(self.names(&unit.passage.tags), Type::Array)),
            _ => None,
        }
    }

    fn is_defined(&self, value: &Expr) -> Option<Typed> {
        match value {
            Expr::Variable(name) if !self.variables.is_local(name) => {
                self.fact(&defined_flag(name), Type::Bool)
            }
            Expr::Op(Func::Index, args) if self.lower(&args[0]).is_some() => self.binary(
                BinaryOp::Less,
                &args[1],
                &Expr::op(Func::Length, [args[0].clone()]),
            ),
            _ => Some(Typed::new(self.truth(value)?, Type::Bool)),
        }
    }

    /// A passage is counted when it is come to. Any other talk is counted when it is left.
    fn visits(&self, name: &Expr) -> Option<Typed> {
        let name = self.lower_to(name, Type::Text)?;
        let place = match &name.kind {
            source::ExprKind::Literal(Value::Text(typed)) => {
                match self.survey.find(&self.units[self.unit], typed) {
                    Some(unit) if self.units[unit].is_page() => {
                        self.literal(format!("{}.{VISIT}", self.units[unit].talk))
                    }
                    _ => {
                        return Some(Typed::new(
                            Lowered::call("visited_count", vec![name], self.span),
                            Type::Number,
                        ));
                    }
                }
            }
            _ => self.loose(Operation::Join, [name, self.literal(format!(".{VISIT}"))]),
        };
        Some(Typed::known(
            self.loose(Operation::Count, [place]),
            Type::Number,
        ))
    }
}
