//! Arrays: values in a row. What works on one also works on the characters of text.
//!
//! These operations take any value, so that a slip in content shows and does not end a conversation.

use std::sync::Arc;

use super::{Datum, compute::float};
use crate::{
    code::eval::text_too_long,
    limits,
    source::{BinaryOp, Operation},
};

/// An array may hold arrays, this deep.
const DEEPEST: usize = 8;
/// Between the items of an array that is shown, or that the game writes as text.
pub(super) const BETWEEN: &str = ", ";

/// How many values are in it, how many bytes of text, and how deep they lie.
pub(super) fn bulk(datum: &Datum) -> (usize, usize, usize) {
    match datum {
        Datum::Array(items) => items.iter().map(bulk).fold((0, 0, 1), |all, item| {
            (all.0 + item.0.max(1), all.1 + item.1, all.2.max(item.2 + 1))
        }),
        Datum::Text(text) => (1, text.len(), 0),
        _ => (1, 0, 0),
    }
}

fn array(items: impl IntoIterator<Item = Datum>) -> Result<Datum, String> {
    let array = Datum::Array(items.into_iter().take(limits::ITEMS + 1).collect());
    match bulk(&array) {
        (_, bytes, _) if bytes > limits::TEXT_BYTES => Err(text_too_long()),
        (items, _, depth) if items > limits::ITEMS || depth > DEEPEST => Err(format!(
            "this array has more items than the limit of {}, or arrays more than {DEEPEST} deep; look for a loop that adds to it",
            limits::ITEMS
        )),
        _ => Ok(array),
    }
}

/// The items that the game has written as text.
pub(super) fn read(text: &str) -> Datum {
    let items = text.split(',').map(str::trim).filter(|it| !it.is_empty());
    Datum::Array(
        items
            .take(limits::ITEMS)
            .map(|it| Datum::Text(it.into()))
            .collect(),
    )
}

fn is_same(a: &Datum, b: &Datum) -> bool {
    match (a, b) {
        (Datum::Array(a), Datum::Array(b)) => {
            a.len() == b.len() && a.iter().zip(&**b).all(|(a, b)| is_same(a, b))
        }
        (Datum::Array(_), _) | (_, Datum::Array(_)) => false,
        _ => float(a)
            .zip(float(b))
            .map_or_else(|| a.to_string() == b.to_string(), |(a, b)| a == b),
    }
}

/// An array's items, or else the value by itself.
fn spread(datum: &Datum) -> &[Datum] {
    match datum {
        Datum::Array(items) => items,
        other => std::slice::from_ref(other),
    }
}

/// An array's items, or else the characters of text. Any other value has none.
fn items(datum: &Datum) -> Arc<[Datum]> {
    match datum {
        Datum::Array(items) => items.clone(),
        Datum::Text(text) => text
            .chars()
            .map(|it| Datum::Text(it.to_string().into()))
            .collect(),
        _ => Arc::default(),
    }
}

fn number(datum: &Datum) -> Datum {
    match datum {
        Datum::Whole(_) | Datum::Float(_) => datum.clone(),
        other => other.to_type(crate::ValueType::Number).into(),
    }
}

/// A position from 1, where -1 is the last.
fn position(place: &Datum, length: usize) -> i64 {
    let place = float(&number(place)).unwrap_or_default() as i64;
    if place < 0 {
        place.saturating_add(length as i64 + 1)
    } else {
        place
    }
}

fn listed(items: &[Datum], between: &str) -> Result<Datum, String> {
    let mut text = String::new();
    for (index, item) in items.iter().enumerate() {
        text.extend([if index == 0 { "" } else { between }, &item.to_string()]);
        if text.len() > limits::TEXT_BYTES {
            return Err(text_too_long());
        }
    }
    Ok(Datum::Text(text.into()))
}

/// What an operation costs beyond the weights of its operands.
pub(super) fn extra_work(operation: Operation, args: &[Datum]) -> usize {
    use Operation::{Length, Nth, Slice};
    match (operation, args) {
        (Operation::Binary(BinaryOp::Subtract), [a @ Datum::Array(_), b]) => {
            a.weight().saturating_mul(b.weight())
        }
        (Length | Nth | Slice, [Datum::Text(text), ..]) => text.len(),
        (_, [Datum::Array(items), sought]) => items.len().saturating_mul(sought.weight()),
        _ => 0,
    }
}

/// `None` if it is no operation of arrays.
pub(super) fn compute(operation: Operation, args: &[Datum]) -> Option<Result<Datum, String>> {
    use Datum::{Array, Bool, Text, Whole};
    use Operation as Op;
    let count = |count: usize| Whole(count as i32);
    let has_array = args.iter().any(|it| matches!(it, Array(_)));
    Some(Ok(match (operation, args) {
        (Op::Array, _) => return Some(array(args.iter().cloned())),
        (Op::Spread, _) => return Some(array(args.iter().flat_map(spread).cloned())),
        (Op::Binary(BinaryOp::Add), _) if has_array => return compute(Op::Spread, args),
        (Op::Binary(BinaryOp::Subtract), [Array(all), taken]) => {
            let stays = |item: &&Datum| !spread(taken).iter().any(|it| is_same(it, item));
            return Some(array(all.iter().filter(stays).cloned()));
        }
        (Op::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual)), [a, b]) if has_array => {
            Bool(is_same(a, b) == (op == BinaryOp::Equal))
        }
        (Op::Range, [from, to]) => {
            let end = |it| float(&number(it)).unwrap_or_default() as i32;
            return Some(array(
                (end(from).min(end(to))..=end(from).max(end(to))).map(Whole),
            ));
        }
        (Op::Length, [all]) => count(items(all).len()),
        (Op::Nth, [all, place]) => {
            let all = items(all);
            let index = usize::try_from(position(place, all.len()).saturating_sub(1));
            (index.ok().and_then(|it| all.get(it)).cloned()).unwrap_or(Text("".into()))
        }
        (Op::Slice, [whole, from, to]) => {
            let all = items(whole);
            let clamped = |place: i64| place.clamp(0, all.len() as i64) as usize;
            let (from, to) = (
                position(from, all.len()).saturating_sub(1),
                position(to, all.len()),
            );
            let part = all.get(clamped(from)..clamped(to)).unwrap_or_default();
            return Some(if matches!(whole, Text(_)) {
                listed(part, "")
            } else {
                array(part.iter().cloned())
            });
        }
        (Op::Position, [Array(all), item]) => count(
            all.iter()
                .position(|it| is_same(it, item))
                .map_or(0, |it| it + 1),
        ),
        (Op::Position, [text, part]) => {
            let text = text.to_string();
            count(
                text.find(&part.to_string())
                    .map_or(0, |at| text[..at].chars().count() + 1),
            )
        }
        (Op::Tally, [Array(all), item]) => count(all.iter().filter(|it| is_same(it, item)).count()),
        (Op::Tally, [text, part]) => count(text.to_string().matches(&part.to_string()).count()),
        (Op::Listed, [all, between]) => return Some(listed(spread(all), &between.to_string())),
        (Op::Numeric, [value]) => number(value),
        (Op::Upper, [text]) => Text(text.to_string().to_uppercase().into()),
        (Op::Lower, [text]) => Text(text.to_string().to_lowercase().into()),
        _ => return None,
    }))
}
