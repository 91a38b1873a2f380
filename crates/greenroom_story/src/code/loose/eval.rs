//! Evaluates loose expressions, and assigns their values.

use std::sync::Arc;

use super::{
    Datum,
    compute::{compute, misfit, whole},
    list::List,
};
use crate::{
    RunError, RunErrorKind, Value,
    arena::{FactIx, OpIx},
    code::{
        Callee, Code, Fact, Op,
        eval::{Access, Evaluator},
    },
    graph::Arm,
    source::Operation,
    state::{memory::Count, random::Random},
};

/// What a run that is only a trial has changed, so that it can be taken back.
pub(crate) struct Trial {
    changes: Vec<Change>,
    streams: [Random; 2],
    operations: u32,
}

enum Change {
    Fact(FactIx, Option<Value>, Option<Datum>),
    Count(Arc<str>, Count),
    Spent(Arc<str>),
}

fn failure(message: String) -> RunError {
    RunError::new(RunErrorKind::Function, message)
}

impl Evaluator<'_> {
    /// Evaluates any of the story's own expressions, as a loose value.
    pub fn datum(&mut self, op: OpIx) -> Result<Datum, RunError> {
        self.loose(&self.story.code, op)
    }

    /// The same for a line's text, where any other expression keeps its type.
    pub fn shown(&mut self, op: OpIx) -> Result<Value, RunError> {
        match self.story.code.is_loose(op) {
            true => Ok(self.datum(op)?.to_shown()),
            false => self.value(op),
        }
    }

    pub(in crate::code) fn loose(&mut self, code: &Code, op: OpIx) -> Result<Datum, RunError> {
        self.spend(1)?;
        let (operation, operands) = match *code.op(op) {
            Op::Local(ref name) => return Ok(self.local(name)),
            Op::Loose(operation, operands) => (operation, operands.of(&code.lists)),
            Op::Fact(fact) if matches!(code.facts[fact], Fact::Stored { .. }) => {
                return Ok(self.exact(fact));
            }
            Op::Fact(fact)
                if let Fact::Outside(_) = code.facts[fact]
                    && let Some(own) = self.story.code.facts.find(code.facts.name(fact))
                    && let Fact::Stored { .. } = self.story.code.facts[own] =>
            {
                return Ok(self.exact(own));
            }
            Op::Call(function, list) if let Callee::Game(game) = &code.functions[function] => {
                let args = self.arguments(code, function, list)?;
                return Ok(self.call_game(game, &args, true)?.into());
            }
            _ => return Ok(self.eval(code, op)?.into()),
        };
        match (operation, operands) {
            (Operation::Lend, &[lent]) => Ok(self.lend(code, lent)),
            (_, &[left, right]) => {
                let args = [self.loose(code, left)?, self.loose(code, right)?];
                self.operate(operation, &args)
            }
            _ => {
                let args = operands.iter().map(|operand| self.loose(code, *operand));
                let args = args.collect::<Result<Vec<_>, _>>()?;
                self.operate(operation, &args)
            }
        }
    }

    fn operate(&mut self, operation: Operation, args: &[Datum]) -> Result<Datum, RunError> {
        use Datum::{Place, Text, Whole};
        self.spend(args.iter().map(Datum::weight).sum())?;
        self.spend(super::array::extra_work(operation, args))?;
        let memory = &self.state().memory;
        let narrow = |count: u32| Whole(count.min(i32::MAX as u32) as i32);
        Ok(match (operation, args) {
            (Operation::Count, [Place(name) | Text(name)]) => narrow(memory.count(name).times),
            (Operation::Turns, []) => narrow(memory.turns),
            (Operation::TurnsSince, [Place(name) | Text(name)]) => match memory.count(name) {
                Count { times: 0, .. } => Whole(-1),
                Count { last, .. } => narrow(memory.turns.saturating_sub(last)),
            },
            (Operation::Offered, []) => narrow(self.offered),
            (Operation::Supplied, [Text(name)]) => Datum::Bool(match &self.access {
                Access::Run(_, functions, _) => functions.supplies(name),
                Access::Read(_) => true,
            }),
            (Operation::AnyOf, [Datum::List(list)]) if list.items.is_empty() => {
                List::default().into()
            }
            (Operation::AnyOf, [Datum::List(list)]) => {
                let index = self.random()?.below(list.items.len() as u64);
                List::from_iter([list.items[index as usize].clone()]).into()
            }
            (Operation::Random, [a, b]) if let Some((a, b)) = whole(a).zip(whole(b)) => {
                Whole(self.random()?.between(a.into(), b.into()) as i32)
            }
            (Operation::Reseed, [seed]) if let Some(seed) = whole(seed) => {
                self.random()?.reseed(seed as u64);
                Datum::Nothing
            }
            (_, [Text(name), Whole(length @ 1..)]) if operation.is_sequence() => {
                self.advance_sequence(operation, name, *length as u32)?
            }
            _ if operation.is_pure() => {
                let result = compute(&self.story.code, operation, args).map_err(failure)?;
                self.spend(result.weight())?;
                result
            }
            _ => return Err(failure(misfit(operation, args))),
        })
    }

    /// A local that was never given a value is zero.
    fn local(&self, name: &str) -> Datum {
        let found = match self.frames.last().and_then(|frame| frame.local(name)) {
            Some(Datum::Fact(fact)) => {
                let fact = self.story.code.facts.find(self.story.renames.fact(fact));
                return fact.map_or(Datum::Whole(0), |fact| self.exact(fact));
            }
            Some(Datum::Local(depth, name)) => self.frames.get(*depth).and_then(|f| f.local(name)),
            found => found,
        };
        found.cloned().unwrap_or(Datum::Whole(0))
    }

    fn lend(&self, code: &Code, op: OpIx) -> Datum {
        match code.op(op) {
            Op::Fact(fact) => Datum::Fact(code.facts.name(*fact).clone()),
            Op::Local(name) => match self.frames.last().and_then(|frame| frame.local(name)) {
                Some(lent @ (Datum::Fact(_) | Datum::Local(..))) => lent.clone(),
                _ => Datum::Local(self.frames.len().saturating_sub(1), name.clone()),
            },
            _ => Datum::Nothing,
        }
    }

    /// Gives a value to a local, or to what it has been lent.
    pub fn assign_local(&mut self, name: &Arc<str>, value: Datum) -> Result<(), RunError> {
        let top = self.frames.len().saturating_sub(1);
        let (depth, name) = match self.frames.last().and_then(|frame| frame.local(name)) {
            Some(Datum::Fact(fact)) => {
                let fact = self.story.code.facts.find(self.story.renames.fact(fact));
                return fact.map_or(Ok(()), |fact| self.assign(fact, value));
            }
            Some(Datum::Local(depth, name)) => (*depth, name.clone()),
            _ => (top, name.clone()),
        };
        if let Some(frame) = self.frames.get_mut(depth) {
            let value = value.replacing(frame.local(&name).unwrap_or(&Datum::Nothing));
            frame.set_local(&name, value);
        }
        Ok(())
    }

    fn exact(&self, fact: FactIx) -> Datum {
        let (code, state) = (&self.story.code, self.state());
        match (state.written(fact), &code.facts[fact]) {
            (Some(value), _) => match state.memory.exact.get(code.facts.name(fact)) {
                Some(exact) => exact.clone(),
                None => code.interpret(fact, value),
            },
            _ if let Some((_, start)) = code.loose_facts.get(&fact) => start.clone(),
            (None, Fact::Stored { default, .. }) => default.clone().into(),
            (None, _) => Datum::Whole(0),
        }
    }

    /// Gives a fact a value of any type. The game sees the nearest of the declared one.
    pub fn assign(&mut self, fact: FactIx, datum: Datum) -> Result<(), RunError> {
        let code = &self.story.code;
        let is_list = matches!(datum, Datum::List(_));
        let datum = match is_list {
            true => datum.replacing(&self.exact(fact)),
            false => datum,
        };
        let declared = code.facts[fact].value_type();
        let value = declared.map_or_else(|| datum.to_value(), |declared| datum.to_type(declared));
        let refusal =
            |error: crate::FactError| RunError::new(RunErrorKind::Fact, error.to_string());
        code.admit(fact, &value).map_err(refusal)?;
        let exact = (is_list || code.interpret(fact, &value) != datum).then_some(datum);
        self.store(fact, value, exact)
    }

    pub fn store(
        &mut self,
        fact: FactIx,
        value: Value,
        exact: Option<Datum>,
    ) -> Result<(), RunError> {
        let (name, is_trial) = (self.story.code.facts.name(fact), self.trial.is_some());
        let state = self.state_mut()?;
        let mut change = None;
        if is_trial {
            let was = state.exchange(fact, Some(value));
            change = Some(Change::Fact(fact, was, state.memory.exact.remove(name)));
        } else {
            state.write(fact, value);
        }
        if let Some(exact) = exact {
            state.memory.exact.insert(name.clone(), exact);
        }
        self.note(change);
        Ok(())
    }

    /// Counts a talk or an anchor that the flow has come to.
    pub fn count_place(&mut self, name: &str) -> Result<(), RunError> {
        let memory = &self.state().memory;
        let count = Count {
            times: memory.count(name).times.saturating_add(1),
            last: memory.turns,
        };
        self.set_count(name, count)
    }

    pub(super) fn set_count(&mut self, name: &str, count: Count) -> Result<(), RunError> {
        let was = self.state_mut()?.memory.set_count(name, count);
        let change = self
            .trial
            .is_some()
            .then(|| Change::Count(name.into(), was));
        self.note(change);
        Ok(())
    }

    pub fn note_entered(&mut self, arm: &Arm) -> Result<(), RunError> {
        let (graph, is_trial) = (&self.story.graph, self.trial.is_some());
        if !is_trial {
            self.state_mut()?.memory.note_entered(graph, arm);
        }
        for mark in arm.marks.iter().filter(|_| is_trial && arm.once) {
            let is_new = self.state_mut()?.memory.spent.insert(mark.clone());
            self.note(is_new.then(|| Change::Spent(mark.clone())));
        }
        Ok(())
    }

    fn note(&mut self, change: Option<Change>) {
        if let Some(trial) = &mut self.trial {
            trial.changes.extend(change);
        }
    }

    /// Runs something that leaves no trace: it cannot call the game, and its changes are undone.
    pub fn on_trial<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> Result<T, RunError> {
        self.trial = Some(Box::new(Trial {
            changes: Vec::new(),
            streams: self.state().streams.clone(),
            operations: self.operations,
        }));
        let result = run(self);
        let Some(trial) = self.trial.take() else {
            return Ok(result);
        };
        self.operations = trial.operations;
        let facts = &self.story.code.facts;
        let state = self.state_mut()?;
        state.streams = trial.streams;
        for change in trial.changes.into_iter().rev() {
            match change {
                Change::Fact(fact, value, exact) => {
                    let name = facts.name(fact);
                    state.exchange(fact, value);
                    state.memory.exact.remove(name);
                    state
                        .memory
                        .exact
                        .extend(exact.map(|it| (name.clone(), it)));
                }
                Change::Count(name, count) => _ = state.memory.set_count(&name, count),
                Change::Spent(mark) => _ = state.memory.spent.remove(&mark),
            }
        }
        Ok(result)
    }
}
