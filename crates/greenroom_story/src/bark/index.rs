//! Narrows a concept's rules down to the few that might hold, without evaluating any.
//!
//! Each comparison of a fact with a constant that a rule needs becomes a range of numbers, and the
//! rule is filed under its rarest equality. The index may let through a rule that does not hold,
//! but never stops one that does: the story's own evaluator has the last word.

use std::sync::Arc;

use super::headers::Rule;
use crate::{
    StoryState, Value,
    arena::{FactIx, Map, OpIx, Run, Set},
    code::{Code, Fact, Op},
    graph::Graph,
    source::{BinaryOp, UnaryOp},
};

/// Derived facts can unfold without end, so only this much of a condition is looked at.
const MOST_TERMS: usize = 256;
/// A little wider than what the evaluator counts as equal.
const TOLERANCE: f64 = 1e-13;
/// Up to here, a number within [`TOLERANCE`] of a whole one rounds to it.
const LARGEST_KEY: f64 = 1e9;
const BATCH: usize = 3;
const WORD: usize = u64::BITS as usize;

#[derive(Default)]
pub(super) struct Index {
    /// What the tests read. `None` is the speaker's name.
    slots: Set<Option<FactIx>>,
    /// Text is compared by its place here.
    texts: Set<Arc<str>>,
    tests: Vec<Test>,
    tests_of_rule: Vec<Run>,
    /// For a slot, the rules filed under each of its values, in order of value.
    shelves: Vec<(u32, Vec<Shelf>)>,
    /// A bit for each rule that has no equality to be filed under.
    unfiled: Vec<u64>,
}

type Shelf = (i64, Vec<u32>);

#[derive(Clone, Copy)]
struct Test {
    slot: u32,
    /// Whether the value has to be in the range, or out of it.
    inside: bool,
    low: f64,
    high: f64,
}

/// A test, and the whole number that it asks its slot to equal, if it does.
type Keyed = (Test, Option<i64>);

impl Index {
    pub fn new(graph: &Graph, code: &Code, rules: &[Rule]) -> Self {
        let mut index = Self::default();
        let tests: Vec<_> = rules
            .iter()
            .map(|rule| index.tests_of(graph, code, rule))
            .collect();
        let key = |(test, key): &Keyed| Some((test.slot, (*key)?));
        let mut variety = vec![0; index.slots.len()];
        for (slot, _) in tests.iter().flatten().filter_map(key).collect::<Set<_>>() {
            variety[slot as usize] += 1;
        }
        index.unfiled = vec![0; rules.len().div_ceil(WORD)];
        let mut shelves: Map<u32, std::collections::BTreeMap<i64, Vec<u32>>> = Map::default();
        for (rule, mut tests) in tests.into_iter().enumerate() {
            // An equality on a fact of many values is the likeliest to fail.
            tests.sort_by_key(|(test, key)| {
                std::cmp::Reverse(key.map(|_| variety[test.slot as usize]))
            });
            match tests.first().and_then(key) {
                Some((slot, value)) => {
                    shelves
                        .entry(slot)
                        .or_default()
                        .entry(value)
                        .or_default()
                        .push(rule as u32);
                    // Being on the shelf stands for that test.
                    tests.remove(0);
                }
                None => index.unfiled[rule / WORD] |= 1 << (rule % WORD),
            }
            let tests = tests.into_iter().map(|(test, _)| test);
            index
                .tests_of_rule
                .push(Run::append(&mut index.tests, tests));
        }
        let shelves = shelves.into_iter();
        index.shelves = shelves
            .map(|(slot, by_value)| (slot, by_value.into_iter().collect()))
            .collect();
        index
    }

    fn tests_of(&mut self, graph: &Graph, code: &Code, rule: &Rule) -> Vec<Keyed> {
        let speaker = rule.speaker.as_ref().map(|name| Value::from(name.as_str()));
        let mut tests =
            Vec::from_iter(speaker.and_then(|name| self.test(None, BinaryOp::Equal, &name)));
        // Each term, and whether it has to be true or false.
        let mut terms = Vec::from_iter(graph.arm(rule.root).when.map(|when| (when, true)));
        for _ in 0..MOST_TERMS {
            let Some((term, wanted)) = terms.pop() else {
                break;
            };
            match *code.op(term) {
                Op::Unary(UnaryOp::Not, operand) => terms.push((operand, !wanted)),
                Op::Binary(BinaryOp::And, a, b) if wanted => terms.extend([(b, true), (a, true)]),
                Op::Binary(BinaryOp::Or, a, b) if !wanted => terms.extend([(b, false), (a, false)]),
                Op::Binary(op, a, b) => tests.extend(self.comparison(code, op, a, b, wanted)),
                Op::Fact(fact) => match code.facts[fact] {
                    Fact::Derived(definition, _) => terms.push((definition, wanted)),
                    Fact::Stored { .. } => {
                        tests.extend(self.test(Some(fact), BinaryOp::Equal, &wanted.into()))
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        tests
    }

    fn comparison(
        &mut self,
        code: &Code,
        op: BinaryOp,
        a: OpIx,
        b: OpIx,
        wanted: bool,
    ) -> Option<Keyed> {
        use BinaryOp::*;
        let op = match (op, wanted) {
            (_, true) => op,
            (Equal, false) => NotEqual,
            (NotEqual, false) => Equal,
            // `not (a < b)` is not `a >= b` when `a` is not a number.
            _ => return None,
        };
        let stored = |op| match *code.op(op) {
            Op::Fact(fact) if matches!(code.facts[fact], Fact::Stored { .. }) => Some(fact),
            _ => None,
        };
        if let Some(fact) = stored(a) {
            return self.test(Some(fact), op, &constant(code, b)?);
        }
        let mirrored = match op {
            Less => Greater,
            LessOrEqual => GreaterOrEqual,
            Greater => Less,
            GreaterOrEqual => LessOrEqual,
            other => other,
        };
        self.test(Some(stored(b)?), mirrored, &constant(code, a)?)
    }

    fn test(&mut self, slot: Option<FactIx>, op: BinaryOp, constant: &Value) -> Option<Keyed> {
        if let Value::Text(text) = constant {
            self.texts.insert(text.clone());
        }
        let at = Some(self.number(constant)).filter(|number| number.is_finite())?;
        let slack = at.abs() * TOLERANCE;
        let (low, high) = match op {
            BinaryOp::Equal => (at - slack, at + slack),
            BinaryOp::NotEqual => (at, at),
            BinaryOp::Less => (f64::NEG_INFINITY, at.next_down()),
            BinaryOp::LessOrEqual => (f64::NEG_INFINITY, at + slack),
            BinaryOp::Greater => (at.next_up(), f64::INFINITY),
            BinaryOp::GreaterOrEqual => (at - slack, f64::INFINITY),
            _ => return None,
        };
        let slot = self.slots.insert_full(slot).0 as u32;
        let is_key = op == BinaryOp::Equal && at.fract() == 0.0 && at.abs() <= LARGEST_KEY;
        let inside = op != BinaryOp::NotEqual;
        Some((
            Test {
                slot,
                inside,
                low,
                high,
            },
            is_key.then_some(at as i64),
        ))
    }

    fn number(&self, value: &Value) -> f64 {
        match value {
            Value::Bool(flag) => u8::from(*flag).into(),
            Value::Number(number) => *number,
            Value::Text(text) => self.place_of(text),
        }
    }

    fn place_of(&self, text: &str) -> f64 {
        self.texts
            .get_index_of(text)
            .map_or(-1.0, |place| place as f64)
    }

    /// The places of the rules that might hold, in order. It does the work as it is read.
    pub fn candidates<'a>(
        &'a self,
        state: &StoryState,
        speaker: &str,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let facts = &state.story().code.facts;
        let read = |slot: &Option<FactIx>| match *slot {
            None => self.place_of(speaker),
            Some(fact) => match (state.written(fact), &facts[fact]) {
                (Some(value), _) | (None, Fact::Stored { default: value, .. }) => {
                    self.number(value)
                }
                _ => f64::NAN,
            },
        };
        let values: Vec<f64> = self.slots.iter().map(read).collect();
        let mut found = self.unfiled.clone();
        for (slot, shelves) in &self.shelves {
            let value = values[*slot as usize];
            let key = (value + 0.5_f64.copysign(value)) as i64;
            if let Ok(shelf) = shelves.binary_search_by_key(&key, |(key, _)| *key) {
                for rule in shelves[shelf].1.iter().map(|rule| *rule as usize) {
                    found[rule / WORD] |= 1 << (rule % WORD);
                }
            }
        }
        let rules = found.into_iter().enumerate().flat_map(|(word, mut bits)| {
            std::iter::from_fn(move || {
                let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(word * WORD + bit)
            })
        });
        rules.filter(move |rule| {
            let passes = |test: &Test| {
                let value = values[test.slot as usize];
                ((test.low <= value) & (value <= test.high)) == test.inside
            };
            // A few at a time, because one test is a coin toss that the processor cannot predict.
            let mut batches = self.tests_of_rule[*rule].of(&self.tests).chunks(BATCH);
            batches.all(|batch| batch.iter().fold(true, |all, test| all & passes(test)))
        })
    }
}

fn constant(code: &Code, op: OpIx) -> Option<Value> {
    match *code.op(op) {
        Op::Literal(ref value) => Some(value.clone()),
        Op::Fact(case) if let Fact::Case(value) = &code.facts[case] => Some(value.clone()),
        Op::Unary(UnaryOp::Negate, operand) => {
            Some((-constant(code, operand)?.as_number()?).into())
        }
        _ => None,
    }
}
