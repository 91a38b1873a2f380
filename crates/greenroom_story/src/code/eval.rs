//! Evaluates packed expressions.

use super::{Callee, Code, Fact, Function, Op, builtin::Builtin, check::a, loose::Trial};
use crate::{
    Call, Functions, RunError, RunErrorKind, Story, StoryState, Value, ValueType,
    arena::{FactIx, FunctionIx, NodeIx, OpIx, Run},
    later::Due,
    limits,
    runner::Frame,
    source::{BinaryOp, UnaryOp},
    state::random::{Random, Stream},
};

/// What an evaluation may do to the state.
pub(crate) enum Access<'a> {
    /// Nothing, so random draws and the game's functions fail.
    Read(&'a StoryState),
    Run(&'a mut StoryState, &'a mut dyn Functions, Stream),
}

pub(crate) struct Evaluator<'a> {
    /// The story that the state was bound to when evaluation began.
    pub story: &'a Story,
    pub access: Access<'a>,
    /// Counts towards [`limits::OPERATIONS`].
    pub operations: u32,
    depth: usize,
    /// The running strand's, for their locals. They are lent for each evaluation.
    pub frames: Vec<Frame>,
    /// How many options and fallbacks that strand has on offer.
    pub offered: u32,
    pub trial: Option<Box<Trial>>,
}

pub(super) fn text_too_long() -> String {
    format!(
        "this text is longer than the limit of {} bytes",
        limits::TEXT_BYTES
    )
}

#[cold]
fn too_many_operations() -> RunError {
    let message = format!(
        "the limit of {} operations ran without a line, choice or wait; \
         look for a loop, or for derived facts that repeat each other",
        limits::OPERATIONS
    );
    RunError::new(RunErrorKind::Limit, message)
}

impl<'a> Evaluator<'a> {
    pub fn new(story: &'a Story, access: Access<'a>) -> Self {
        Self {
            story,
            access,
            operations: 0,
            depth: 0,
            frames: Vec::new(),
            offered: 0,
            trial: None,
        }
    }

    pub fn state(&self) -> &StoryState {
        match &self.access {
            Access::Read(state) => state,
            Access::Run(state, ..) => state,
        }
    }

    pub fn state_mut(&mut self) -> Result<&mut StoryState, RunError> {
        match &mut self.access {
            Access::Read(_) => Err(read_only()),
            Access::Run(state, ..) => Ok(state),
        }
    }

    pub fn random(&mut self) -> Result<&mut Random, RunError> {
        match &mut self.access {
            Access::Read(_) => Err(read_only()),
            Access::Run(state, _, stream) => Ok(state.random(*stream)),
        }
    }

    #[inline]
    pub fn spend(&mut self, operations: usize) -> Result<(), RunError> {
        self.operations = self.operations.saturating_add(operations as u32);
        if self.operations > limits::OPERATIONS {
            return Err(too_many_operations());
        }
        Ok(())
    }

    /// Evaluates one of the story's own expressions.
    pub fn value(&mut self, op: OpIx) -> Result<Value, RunError> {
        self.eval(&self.story.code, op)
    }

    pub fn holds(&mut self, when: Option<OpIx>) -> Result<bool, RunError> {
        when.map_or(Ok(true), |when| Ok(self.value(when)? == Value::Bool(true)))
    }

    /// Whether an arm may run now.
    pub fn is_open(&mut self, arm: NodeIx) -> Result<bool, RunError> {
        let arm = self.story.graph.arm(arm);
        self.spend(1)?;
        Ok(!self.state().memory.is_spent(arm) && self.holds(arm.when)?)
    }

    pub fn eval(&mut self, code: &Code, op: OpIx) -> Result<Value, RunError> {
        self.spend(1)?;
        // Loading bounds each expression, but `has_any_content` can chain them without end.
        if self.depth > limits::NESTING + limits::NESTING / 2 {
            let message = format!(
                "conditions are nested deeper than the limit of {}; \
                 look for a group whose condition asks about itself",
                limits::NESTING
            );
            return Err(RunError::new(RunErrorKind::Limit, message));
        }
        self.depth += 1;
        let result = self.eval_op(code, op);
        self.depth -= 1;
        result
    }

    fn eval_op(&mut self, code: &Code, op: OpIx) -> Result<Value, RunError> {
        match *code.op(op) {
            Op::Literal(ref value) => Ok(value.clone()),
            Op::Fact(fact) => self.fact(code, fact),
            Op::Unary(unary, operand) => match (unary, self.eval(code, operand)?) {
                (UnaryOp::Not, Value::Bool(value)) => Ok(Value::Bool(!value)),
                (UnaryOp::Negate, Value::Number(value)) => Ok(Value::Number(-value)),
                _ => Err(unchecked()),
            },
            Op::Binary(binary, left, right) => match (binary, self.eval(code, left)?) {
                (BinaryOp::And, decided @ Value::Bool(false))
                | (BinaryOp::Or, decided @ Value::Bool(true)) => Ok(decided),
                (_, left) => {
                    let right = self.eval(code, right)?;
                    self.spend(weight(&left) + weight(&right))?;
                    apply(binary, &left, &right)
                }
            },
            Op::Call(function, list) => {
                let args = self.arguments(code, function, list)?;
                match &code.functions[function] {
                    Callee::Builtin(builtin) => self.builtin(*builtin, &args),
                    Callee::Game(function) => self.call_game(function, &args, false),
                    Callee::Undeclared => Err(unchecked()),
                }
            }
            Op::Local(_) | Op::Loose(..) => {
                let wanted = code.type_of(op).unwrap_or(ValueType::Text);
                Ok(self.loose(code, op)?.to_type(wanted))
            }
            Op::TooDeep | Op::Invalid => Err(unchecked()),
        }
    }

    /// A loose one becomes the nearest value of the type that the function takes.
    pub(super) fn arguments(
        &mut self,
        code: &Code,
        function: FunctionIx,
        list: Run,
    ) -> Result<Vec<Value>, RunError> {
        let mut args = Vec::new();
        for (index, &arg) in list.of(&code.lists).iter().enumerate() {
            if !code.is_loose(arg) {
                args.push(self.eval(code, arg)?);
                continue;
            }
            let wanted = match &code.functions[function] {
                Callee::Builtin(builtin) => {
                    builtin.signature().params.get(index).copied().flatten()
                }
                Callee::Game(game) => game.params.get(index).copied(),
                Callee::Undeclared => None,
            };
            let datum = self.loose(code, arg)?;
            args.push(wanted.map_or_else(|| datum.to_value(), |wanted| datum.to_type(wanted)));
        }
        self.spend(args.iter().map(weight).sum())?;
        Ok(args)
    }

    pub fn fact(&mut self, code: &Code, fact: FactIx) -> Result<Value, RunError> {
        match &code.facts[fact] {
            Fact::Stored { default, .. } => {
                Ok(self.state().written(fact).unwrap_or(default).clone())
            }
            Fact::Case(value) => Ok(value.clone()),
            Fact::Derived(definition, _) => self.eval(code, *definition),
            Fact::Outside(wanted) => {
                let (own, name) = (&self.story.code, code.facts.name(fact));
                match own.facts.find(name) {
                    Some(fact) if own.facts[fact].value_type() == Some(*wanted) => {
                        self.fact(own, fact)
                    }
                    _ => Err(stale(name)),
                }
            }
            Fact::Undeclared => Err(unchecked()),
        }
    }

    pub fn has_content(&mut self, talk: &str) -> Result<bool, RunError> {
        let graph = &self.story.graph;
        for root in graph
            .find_talk(talk)
            .map_or(&[][..], |talk| &graph.talks[talk])
        {
            if self.is_open(*root)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn builtin(&mut self, builtin: Builtin, args: &[Value]) -> Result<Value, RunError> {
        use Value::{Number, Text};
        Ok(match (builtin, args) {
            (Builtin::Visited, [Text(talk)]) => (self.state().visits(talk) > 0).into(),
            (Builtin::VisitedCount, [Text(talk)]) => self.state().visits(talk).into(),
            (Builtin::HasAnyContent, [Text(talk)]) => self.has_content(talk)?.into(),
            (Builtin::CheckPassed, []) => self.state().memory.checks.last_passed.into(),
            (Builtin::CheckMargin, []) => self.state().memory.checks.last_margin.into(),
            (Builtin::SetLater | Builtin::SetOnVisit, _) if self.trial.is_some() => {
                return Err(read_only());
            }
            (Builtin::SetLater, [Text(fact), value, Number(seconds)]) => {
                let due = Due::after(*seconds);
                self.state_mut()?.promise(fact, value.clone(), due)?.into()
            }
            (Builtin::SetOnVisit, [Text(fact), value, Text(talk)]) => {
                let due = Due::OnVisit((**talk).into());
                self.state_mut()?.promise(fact, value.clone(), due)?.into()
            }
            (Builtin::Random, []) => self.random()?.unit().into(),
            (Builtin::RandomRange, [Number(a), Number(b)]) => self.random()?.between(*a, *b).into(),
            (Builtin::RandomRangeFloat, [Number(a), Number(b)]) => {
                (a + (b - a) * self.random()?.unit()).into()
            }
            (Builtin::Dice, [Number(sides)]) => self.random()?.between(1.0, sides.max(1.0)).into(),
            _ => {
                let failed = |message| RunError::new(RunErrorKind::Function, message);
                let value = builtin.compute(args).map_err(failed)?;
                self.spend(weight(&value))?;
                value
            }
        })
    }

    pub(super) fn call_game(
        &mut self,
        function: &Function,
        args: &[Value],
        takes_any_result: bool,
    ) -> Result<Value, RunError> {
        let (Access::Run(state, functions, _), None) = (&mut self.access, &self.trial) else {
            return Err(read_only());
        };
        let (name, returns) = (function.name(), function.returns());
        let message = match functions.call(
            &Call {
                name,
                args,
                returns,
            },
            state,
        ) {
            _ if !std::ptr::eq(&**state.story(), self.story) => {
                format!("`{name}` replaced the story while it was running; use a command for that")
            }
            Ok(value) if takes_any_result || value.value_type() == returns => return Ok(value),
            Ok(value) => format!(
                "`{name}` gave {}, but the story expects {}",
                a(value.value_type()),
                a(returns)
            ),
            Err(reason) => format!("`{name}` failed: {reason}"),
        };
        Err(RunError::new(RunErrorKind::Function, message))
    }
}

/// Work on long text costs more than one operation.
pub(crate) fn weight(value: &Value) -> usize {
    value.as_text().map_or(0, |text| text.len() / 32)
}

/// Writers expect 0.1 + 0.2 to equal 0.3.
pub(super) fn is_same(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() < 1e-14 * a.abs().min(b.abs())
}

pub(crate) fn apply(op: BinaryOp, left: &Value, right: &Value) -> Result<Value, RunError> {
    use BinaryOp::*;
    Ok(match (op, left, right) {
        (_, &Value::Number(a), &Value::Number(b)) => {
            let same = is_same(a, b);
            match op {
                Add => Value::Number(a + b),
                Subtract => Value::Number(if same && a.is_finite() { 0.0 } else { a - b }),
                Multiply => Value::Number(a * b),
                Divide => Value::Number(a / b),
                Remainder => Value::Number(a % b),
                Equal => Value::Bool(same),
                NotEqual => Value::Bool(!same),
                Less => Value::Bool(a < b && !same),
                LessOrEqual => Value::Bool(a < b || same),
                Greater => Value::Bool(a > b && !same),
                GreaterOrEqual => Value::Bool(a > b || same),
                And | Or | Xor => return Err(unchecked()),
            }
        }
        (Add, Value::Text(a), Value::Text(b)) if a.len() + b.len() > limits::TEXT_BYTES => {
            return Err(RunError::new(RunErrorKind::Limit, text_too_long()));
        }
        (Add, Value::Text(a), Value::Text(b)) => format!("{a}{b}").into(),
        (Equal, ..) => Value::Bool(left == right),
        (NotEqual | Xor, ..) => Value::Bool(left != right),
        (And | Or, ..) => right.clone(),
        _ => return Err(unchecked()),
    })
}

fn unchecked() -> RunError {
    RunError::new(
        RunErrorKind::Fact,
        "this expression does not fit the story's declarations",
    )
}

fn stale(fact: &str) -> RunError {
    let message = format!("the story no longer declares `{fact}` as this condition expects");
    RunError::new(RunErrorKind::Fact, message)
}

fn read_only() -> RunError {
    let message = "this needs a random draw or a function of the game's, and neither is at hand";
    RunError::new(RunErrorKind::Function, message)
}
