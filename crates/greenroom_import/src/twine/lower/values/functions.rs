//! Lowers what is no operator: arrays, chance, and questions about the story.

use greenroom_story::Value;
use greenroom_story::source::{self, BinaryOp, Operation, UnaryOp};

use super::{Lowered, Typed, Values};
use crate::twine::lower::page::{HISTORY, PASSAGE, PREVIOUS, TAGS, TURNS, VISIT};
use crate::twine::syntax::{Expr, Func};
use crate::twine::variables::{Type, defined_flag};

impl Values<'_> {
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
    pub(super) fn of_arrays(&self, func: Func, args: &[Expr]) -> Option<Option<Typed>> {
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

    pub(super) fn operation(&self, func: Func, args: &[Expr]) -> Option<Typed> {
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
