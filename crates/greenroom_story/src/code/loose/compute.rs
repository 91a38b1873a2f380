//! The loose operations that depend on their operands alone.

use std::fmt::Write;

use super::{Datum, list::List};
use crate::{
    code::{Code, eval::text_too_long},
    limits,
    source::{BinaryOp, Operation, UnaryOp},
};

type Computed = Result<Datum, String>;

pub(super) fn misfit(operation: Operation, args: &[Datum]) -> String {
    let kinds = Vec::from_iter(args.iter().map(Datum::kind)).join(" and ");
    let remedy = match args.contains(&Datum::Nothing) {
        true => "make the function return a value",
        false => "give it values of a type that it takes",
    };
    format!("`{}` cannot take {kinds}; {remedy}", operation.name())
}

pub(super) fn whole(datum: &Datum) -> Option<i32> {
    match *datum {
        Datum::Bool(value) => Some(value.into()),
        Datum::Whole(value) => Some(value),
        _ => None,
    }
}

pub(super) fn float(datum: &Datum) -> Option<f32> {
    match *datum {
        Datum::Float(value) => Some(value),
        _ => whole(datum).map(|value| value as f32),
    }
}

pub(super) fn compute(code: &Code, operation: Operation, args: &[Datum]) -> Computed {
    use Datum::{Bool, Float, Text, Whole};
    use Operation as Op;
    if let Some(result) = super::array::compute(operation, args) {
        return result;
    }
    let result = match (operation, args) {
        (Op::Value, [value]) => Some(value.clone()),
        (Op::Truth, [value]) => Some(Bool(value.is_true())),
        (Op::Join, _) => return join(args),
        (Op::First, _) => {
            let first = args.iter().position(Datum::is_true);
            Some(Whole(first.unwrap_or(args.len()) as i32))
        }
        _ if args.contains(&Datum::Nothing) => None,
        (Op::Binary(op), [left, right]) => return binary(code, op, left, right),
        (Op::Unary(UnaryOp::Not), [Datum::List(list)]) => Some(Whole(list.items.is_empty().into())),
        (Op::Unary(UnaryOp::Not), [value]) => Some(Bool(!value.is_true())),
        (Op::Unary(UnaryOp::Negate), [Float(value)]) => Some(Float(-value)),
        (Op::Unary(UnaryOp::Negate), [value]) => whole(value).map(|it| Whole(it.wrapping_neg())),
        (Op::Whole, [Float(value)]) => Some(Whole(*value as i32)),
        (Op::Floor, [Float(value)]) => Some(Float(value.floor())),
        (Op::Ceiling, [Float(value)]) => Some(Float(value.ceil())),
        (Op::Whole | Op::Floor | Op::Ceiling, [value]) => whole(value).map(Whole),
        (Op::Float, [value]) => float(value).map(Float),
        (Op::Min | Op::Max, [a, b]) => float(a).zip(float(b)).map(|(x, y)| {
            match (whole(a).zip(whole(b)), operation == Op::Min) {
                (Some((a, b)), true) => Whole(a.min(b)),
                (Some((a, b)), false) => Whole(a.max(b)),
                (None, true) => Float(x.min(y)),
                (None, false) => Float(x.max(y)),
            }
        }),
        (Op::Power, [a, b]) => float(a).zip(float(b)).map(|(a, b)| Float(a.powf(b))),
        (Op::Has, [a @ Text(_), b] | [a, b @ Text(_)]) => {
            Some(Bool(a.to_string().contains(&b.to_string())))
        }
        (Op::Place, [Text(name) | Datum::Place(name)]) => Some(Datum::Place(name.clone())),
        _ => of_lists(code, operation, args),
    };
    result.ok_or_else(|| misfit(operation, args))
}

fn join(parts: &[Datum]) -> Computed {
    let mut text = String::new();
    for part in parts {
        // Writing to a string cannot fail.
        let _ = write!(text, "{part}");
        if text.len() > limits::TEXT_BYTES {
            return Err(text_too_long());
        }
    }
    Ok(Datum::Text(text.into()))
}

fn binary(code: &Code, op: BinaryOp, left: &Datum, right: &Datum) -> Computed {
    use BinaryOp::*;
    use Datum::{Bool, List, Place, Text};
    let result = match (op, left, right) {
        (And, ..) => Some(Bool(left.is_true() && right.is_true())),
        (Or, ..) => Some(Bool(left.is_true() || right.is_true())),
        (Xor, ..) => Some(Bool(left.is_true() != right.is_true())),
        _ if let Some((a, b)) = whole(left).zip(whole(right)) => return of_wholes(op, a, b),
        _ if let Some((a, b)) = float(left).zip(float(right)) => of_floats(op, a, b),
        (_, List(a), List(b)) => of_two_lists(op, a, b),
        (Add | Subtract, List(list), &Datum::Whole(by)) => {
            let by = if op == Add { by } else { by.wrapping_neg() };
            let items = list.items.iter();
            let moved = items.filter_map(|it| code.numbered(&it.list, it.number.wrapping_add(by)));
            Some(super::List::from_iter(moved.cloned()).into())
        }
        (Add, Text(_), _) | (Add, _, Text(_)) => return join(&[left.clone(), right.clone()]),
        (Equal | NotEqual, Text(_), _) | (Equal | NotEqual, _, Text(_)) => Some(Bool(
            (left.to_string() == right.to_string()) == (op == Equal),
        )),
        (Equal | NotEqual, Place(_), _) | (Equal | NotEqual, _, Place(_)) => {
            Some(Bool((left == right) == (op == Equal)))
        }
        _ => None,
    };
    result.ok_or_else(|| misfit(Operation::Binary(op), &[left.clone(), right.clone()]))
}

fn compare<T: PartialOrd>(op: BinaryOp, a: T, b: T) -> Option<Datum> {
    Some(Datum::Bool(match op {
        BinaryOp::Equal => a == b,
        BinaryOp::NotEqual => a != b,
        BinaryOp::Less => a < b,
        BinaryOp::LessOrEqual => a <= b,
        BinaryOp::Greater => a > b,
        BinaryOp::GreaterOrEqual => a >= b,
        _ => return None,
    }))
}

fn of_wholes(op: BinaryOp, a: i32, b: i32) -> Computed {
    Ok(Datum::Whole(match op {
        BinaryOp::Add => a.wrapping_add(b),
        BinaryOp::Subtract => a.wrapping_sub(b),
        BinaryOp::Multiply => a.wrapping_mul(b),
        BinaryOp::Divide | BinaryOp::Remainder if b == 0 => {
            return Err("a whole number is divided by zero here; test the divisor first".into());
        }
        BinaryOp::Divide => a.wrapping_div(b),
        BinaryOp::Remainder => a.wrapping_rem(b),
        _ => return Ok(compare(op, a, b).unwrap_or_default()),
    }))
}

fn of_floats(op: BinaryOp, a: f32, b: f32) -> Option<Datum> {
    Some(Datum::Float(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        BinaryOp::Remainder => a % b,
        _ => return compare(op, a, b),
    }))
}

fn of_two_lists(op: BinaryOp, a: &List, b: &List) -> Option<Datum> {
    let own = a.items.iter();
    Some(Datum::Bool(match op {
        BinaryOp::Add => return Some(a.with(own.chain(&b.items).cloned()).into()),
        BinaryOp::Subtract => {
            return Some(a.with(own.filter(|it| !b.contains(it)).cloned()).into());
        }
        BinaryOp::Equal => a.items == b.items,
        BinaryOp::NotEqual => a.items != b.items,
        BinaryOp::Greater => a.is_above(b, true),
        BinaryOp::GreaterOrEqual => a.is_above(b, false),
        BinaryOp::Less => b.is_above(a, true),
        BinaryOp::LessOrEqual => b.is_above(a, false),
        _ => return None,
    }))
}

fn of_lists(code: &Code, operation: Operation, args: &[Datum]) -> Option<Datum> {
    use Operation as Op;
    let (list, rest) = match (operation, args) {
        (Op::Items, _) => return named_items(code, args),
        (Op::Item, [Datum::Text(list), number]) => {
            return Some(List::from_iter(code.numbered(list, whole(number)?).cloned()).into());
        }
        (_, [Datum::List(list), rest @ ..]) => (list, rest),
        _ => return None,
    };
    let items = list.items.iter();
    let made = match (operation, rest) {
        (Op::Size, []) => return Some(Datum::Whole(items.len() as i32)),
        (Op::Rank, []) => return Some(Datum::Whole(list.rank())),
        (Op::Has, [Datum::List(wanted)]) => {
            let has_all = wanted.items.iter().all(|it| list.contains(it));
            return Some(Datum::Bool(has_all && !wanted.items.is_empty()));
        }
        (Op::Shared, [Datum::List(other)]) => {
            items.filter(|it| other.contains(it)).cloned().collect()
        }
        (Op::All, []) => code.all_of(list).cloned().collect(),
        (Op::Others, []) => {
            let others = code.all_of(list).filter(|it| !list.contains(it));
            others.cloned().collect()
        }
        (Op::Lowest, []) => items.take(1).cloned().collect(),
        (Op::Highest, []) => items.rev().take(1).cloned().collect(),
        (Op::Between, [_, _]) if list.items.is_empty() => List::default(),
        (Op::Between, [low, high]) => {
            let low = match low {
                Datum::List(low) => low.items.first().map_or(0, |it| it.number),
                _ => whole(low)?,
            };
            let high = match high {
                Datum::List(high) => high.items.last().map_or(i32::MAX, |it| it.number),
                _ => whole(high)?,
            };
            list.with(
                items
                    .filter(|it| (low..=high).contains(&it.number))
                    .cloned(),
            )
        }
        _ => return None,
    };
    Some(made.into())
}

fn named_items(code: &Code, names: &[Datum]) -> Option<Datum> {
    let (mut items, mut origins) = (Vec::new(), Vec::new());
    for name in names {
        let Datum::Text(name) = name else {
            return None;
        };
        match code.item(name) {
            Some(item) => items.push(item.clone()),
            None => origins.push(code.declared_lists.get_key_value(name)?.0.clone()),
        }
    }
    Some(List::empty_of(origins).with(items.into_iter()).into())
}
