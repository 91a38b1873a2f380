//! What each fact may ever be, given the steps that may run.

use super::range::Range;
use crate::{
    StoryState, Value,
    arena::{FactIx, LineIx, Map, NodeIx, OpIx, Set, TalkIx},
    code::{Callee, Code, Fact, Op, builtin::Builtin},
    graph::{Kind, Part},
    source::{BinaryOp, UnaryOp},
};

pub(super) struct Values<'a> {
    state: &'a StoryState,
    /// Any other stays as it is now.
    changed: Map<FactIx, Range>,
    /// The talks whose visits may go up.
    entered: Set<TalkIx>,
    /// Whether something has become possible, so that the steps must be followed again.
    pub have_grown: bool,
    pub allowance: usize,
}

impl<'a> Values<'a> {
    pub fn new(state: &'a StoryState, allowance: usize) -> Self {
        let mut values = Self {
            state,
            changed: Map::default(),
            entered: Set::default(),
            have_grown: false,
            allowance,
        };
        for pending in &state.memory.later {
            values.assign_named(&pending.fact, &Range::exactly(pending.value.clone()));
        }
        values
    }

    pub fn spend(&mut self) -> Option<()> {
        self.allowance = self.allowance.checked_sub(1)?;
        Some(())
    }

    pub fn enter(&mut self, talk: TalkIx) {
        self.have_grown |= self.entered.insert(talk);
    }

    pub fn forget(&mut self, fact: &str) {
        self.assign_named(fact, &Range::Any);
    }

    /// Takes in what a step that does not steer may do.
    pub fn run(&mut self, node: NodeIx) {
        let graph = &self.state.story().graph;
        match graph.nodes[node].kind {
            Kind::Set(fact, value) => {
                let value = self.of_own(value);
                self.assign(fact, &value);
            }
            Kind::Evaluate(value) | Kind::Wait(value) => _ = self.of_own(value),
            Kind::Line(line) => self.show(line),
            Kind::Action(parts) => {
                for part in parts.of(&graph.parts) {
                    if let Part::Value(value) = part {
                        self.of_own(*value);
                    }
                }
            }
            _ => {}
        }
    }

    /// Any expression may call `set_later`.
    fn show(&mut self, line: LineIx) {
        let graph = &self.state.story().graph;
        for argument in graph.lines[line].args.of(&graph.args) {
            self.of_own(argument.value);
        }
    }

    /// Whether an arm may be open, and whether it may be closed.
    pub fn guard(&mut self, node: NodeIx) -> (bool, bool) {
        let graph = &self.state.story().graph;
        let arm = graph.arm(node);
        let holds = arm
            .when
            .map_or(Range::exactly(true), |when| self.of_own(when));
        arm.option.into_iter().for_each(|line| self.show(line));
        let has_check = arm
            .option
            .is_some_and(|line| graph.checks.contains_key(&line));
        (
            holds.may_be(true) && !self.state.memory.is_spent(arm),
            holds.may_be(false) || arm.once || has_check,
        )
    }

    fn assign_named(&mut self, name: &str, value: &Range) {
        let facts = &self.state.story().code.facts;
        if let Some(fact) = facts.find(name.trim_start_matches('$')) {
            self.assign(fact, value);
        }
    }

    fn assign(&mut self, fact: FactIx, value: &Range) {
        let before = self.fact(&self.state.story().code, fact);
        let after = before.widened(value);
        self.have_grown |= after != before;
        self.changed.insert(fact, after);
    }

    fn fact(&mut self, code: &Code, fact: FactIx) -> Range {
        let own = &self.state.story().code;
        match &code.facts[fact] {
            Fact::Stored { default, .. } => match self.changed.get(&fact) {
                Some(range) => range.clone(),
                None => Range::exactly(self.state.written(fact).unwrap_or(default).clone()),
            },
            Fact::Case(value) => Range::exactly(value.clone()),
            Fact::Derived(definition, _) => self.of(code, *definition),
            Fact::Outside(_) if let Some(fact) = own.facts.find(code.facts.name(fact)) => {
                self.fact(own, fact)
            }
            _ => Range::Any,
        }
    }

    pub fn of_own(&mut self, op: OpIx) -> Range {
        self.of(&self.state.story().code, op)
    }

    pub fn of(&mut self, code: &Code, op: OpIx) -> Range {
        match *code.op(op) {
            _ if self.spend().is_none() => Range::Any,
            Op::Literal(ref value) => Range::exactly(value.clone()),
            Op::Fact(fact) => self.fact(code, fact),
            Op::Unary(UnaryOp::Not, operand) => {
                let operand = self.of(code, operand);
                Range::truth(operand.may_be(false), operand.may_be(true))
            }
            Op::Unary(UnaryOp::Negate, operand) => Range::apply(
                BinaryOp::Multiply,
                &self.of(code, operand),
                &Range::exactly(-1),
            ),
            Op::Binary(op, left, right) => {
                Range::apply(op, &self.of(code, left), &self.of(code, right))
            }
            Op::Call(function, args) => {
                let args =
                    Vec::from_iter(args.of(&code.lists).iter().map(|arg| self.of(code, *arg)));
                match code.functions[function] {
                    Callee::Builtin(builtin) => self.builtin(builtin, &args).unwrap_or(Range::Any),
                    _ => Range::Any,
                }
            }
            Op::Loose(_, operands) => {
                for operand in operands.of(&code.lists) {
                    self.of(code, *operand);
                }
                Range::Any
            }
            Op::Local(_) | Op::TooDeep | Op::Invalid => Range::Any,
        }
    }

    fn builtin(&mut self, builtin: Builtin, args: &[Range]) -> Option<Range> {
        let only = |range: &Range| match range.each()? {
            [value] => Some(value.clone()),
            _ => None,
        };
        let exact: Option<Vec<Value>> = args.iter().map(only).collect();
        Some(match (builtin, args) {
            _ if let Some(exact) = exact.filter(|_| builtin.is_pure()) => {
                Range::exactly(builtin.compute(&exact).ok()?)
            }
            (Builtin::Visited | Builtin::VisitedCount, [talk]) => {
                let name = only(talk)?.to_string();
                let (visits, talk) = (
                    self.state.visits(&name),
                    self.state.story().graph.find_talk(&name),
                );
                let may_rise = talk.is_none_or(|talk| self.entered.contains(&talk));
                match builtin {
                    Builtin::Visited => Range::truth(visits > 0 || may_rise, visits == 0),
                    _ if may_rise => Range::Between(visits.into(), f64::INFINITY),
                    _ => Range::exactly(visits),
                }
            }
            (Builtin::SetLater | Builtin::SetOnVisit, [fact, value, _]) => {
                match fact.each() {
                    Some(names) => names
                        .iter()
                        .for_each(|name| self.assign_named(&name.to_string(), value)),
                    None => self
                        .state
                        .story()
                        .facts()
                        .for_each(|(name, _)| self.forget(name)),
                }
                Range::Any
            }
            (Builtin::Random, []) => Range::Between(0.0, 1.0),
            (Builtin::Dice, [sides]) => Range::spanning(&[1.0, sides.bounds()?.1.max(1.0)]),
            (
                Builtin::RandomRange | Builtin::RandomRangeFloat | Builtin::Min | Builtin::Max,
                [a, b],
            ) => {
                let (a, b) = a.bounds().zip(b.bounds())?;
                Range::spanning(&[a.0, a.1, b.0, b.1])
            }
            (Builtin::Round | Builtin::Floor | Builtin::Ceil | Builtin::Int, [number]) => {
                let (low, high) = number.bounds()?;
                Range::Between(low.floor(), high.ceil())
            }
            _ => return None,
        })
    }
}
