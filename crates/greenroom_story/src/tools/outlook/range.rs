//! The values that an expression may have.

use crate::{
    Value,
    code::eval::apply,
    source::BinaryOp::{self, *},
};

/// With more values than this, numbers are known only by their bounds, and text not at all.
const MOST_LISTED: usize = 8;

#[derive(Clone, PartialEq)]
pub(super) enum Range {
    Among(Vec<Value>),
    /// Both bounds count.
    Between(f64, f64),
    Any,
}

impl Range {
    pub fn exactly(value: impl Into<Value>) -> Self {
        Self::among([value.into()])
    }

    pub fn among(values: impl IntoIterator<Item = Value>) -> Self {
        let mut list = Vec::new();
        for value in values {
            // It is unequal to itself, so a range with it would never stop growing.
            if value.as_number().is_some_and(f64::is_nan) {
                return Self::Any;
            } else if !list.contains(&value) {
                list.push(value);
            }
        }
        match list.len() > MOST_LISTED {
            true => Self::Among(list)
                .bounds()
                .map_or(Self::Any, |(low, high)| Self::Between(low, high)),
            false => Self::Among(list),
        }
    }

    /// From the least of these to the greatest.
    pub fn spanning(numbers: &[f64]) -> Self {
        if numbers.iter().any(|number| number.is_nan()) {
            return Self::Any;
        }
        let fold = |start, pick: fn(f64, f64) -> f64| numbers.iter().copied().fold(start, pick);
        Self::Between(
            fold(f64::INFINITY, f64::min),
            fold(f64::NEG_INFINITY, f64::max),
        )
    }

    pub fn truth(may_be_true: bool, may_be_false: bool) -> Self {
        let both = [may_be_true.then_some(true), may_be_false.then_some(false)];
        Self::among(both.into_iter().flatten().map(Value::from))
    }

    pub fn each(&self) -> Option<&[Value]> {
        match self {
            Self::Among(values) => Some(values),
            _ => None,
        }
    }

    pub fn may_be(&self, truth: bool) -> bool {
        self.each()
            .is_none_or(|values| values.contains(&truth.into()))
    }

    pub fn bounds(&self) -> Option<(f64, f64)> {
        match self {
            Self::Among(values) => {
                let numbers: Option<Vec<_>> = values.iter().map(Value::as_number).collect();
                Self::spanning(&numbers?).bounds()
            }
            Self::Between(low, high) => Some((*low, *high)),
            Self::Any => None,
        }
    }

    /// Holds both. A bound that moves goes all the way, so that a counter is followed in a few rounds.
    pub fn widened(&self, other: &Self) -> Self {
        match (
            self.each().zip(other.each()),
            self.bounds().zip(other.bounds()),
        ) {
            (Some((ours, theirs)), _) => Self::among(ours.iter().chain(theirs).cloned()),
            (_, Some(((low, high), (least, most)))) if self.each().is_some() => {
                Self::spanning(&[low, high, least, most])
            }
            (_, Some(((low, high), (least, most)))) => Self::Between(
                if least < low { f64::NEG_INFINITY } else { low },
                if most > high { f64::INFINITY } else { high },
            ),
            _ => Self::Any,
        }
    }

    pub fn apply(op: BinaryOp, left: &Self, right: &Self) -> Self {
        let both = |truth| left.may_be(truth) && right.may_be(truth);
        let either = |truth| left.may_be(truth) || right.may_be(truth);
        match (op, left.each().zip(right.each())) {
            (And, _) => Self::truth(both(true), either(false)),
            (Or, _) => Self::truth(either(true), both(false)),
            (_, Some((ours, theirs))) => {
                let results = ours
                    .iter()
                    .flat_map(|a| theirs.iter().map(move |b| apply(op, a, b).ok()));
                results
                    .collect::<Option<Vec<_>>>()
                    .map_or(Self::Any, Self::among)
            }
            _ => (left.bounds().zip(right.bounds()))
                .map_or(Self::Any, |(a, b)| Self::of_bounds(op, a, b)),
        }
    }

    fn of_bounds(op: BinaryOp, (a, b): (f64, f64), (c, d): (f64, f64)) -> Self {
        let holds =
            |op, x: f64, y: f64| apply(op, &x.into(), &y.into()).is_ok_and(|it| it == true.into());
        let overlap = holds(LessOrEqual, a, d) && holds(LessOrEqual, c, b);
        match op {
            Add => Self::spanning(&[a + c, b + d]),
            Subtract => Self::spanning(&[a - d, b - c]),
            Multiply => Self::spanning(&[a * c, a * d, b * c, b * d]),
            Remainder => {
                let most = c.abs().max(d.abs());
                Self::spanning(&[if a < 0.0 { -most } else { 0.0 }, most])
            }
            Less | LessOrEqual => Self::truth(holds(op, a, d), !holds(op, b, c)),
            Greater | GreaterOrEqual => Self::truth(holds(op, b, c), !holds(op, a, d)),
            Equal => Self::truth(overlap, true),
            NotEqual => Self::truth(true, overlap),
            _ => Self::Any,
        }
    }
}
