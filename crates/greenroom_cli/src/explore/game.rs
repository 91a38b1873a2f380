//! Stands in for the game's functions.

use std::collections::BTreeSet;

use greenroom_story::tools::Keys;
use greenroom_story::{Call, Functions, StoryState, Value, ValueType};

use super::walk::Leg;
use crate::schedules::StoppedClock;

/// Gives the results of the game's bool functions.
pub type Answer<'a> = &'a mut dyn FnMut(&mut StoryState) -> bool;

pub struct Game<'a> {
    pub answer: Answer<'a>,
    pub clock: &'a StoppedClock,
    pub keys: &'a Keys,
    pub guessed: &'a mut BTreeSet<String>,
    pub leg: &'a mut Leg,
}

impl Functions for Game<'_> {
    fn call(&mut self, call: &Call, state: &mut StoryState) -> Result<Value, String> {
        if call.returns != ValueType::Bool {
            if self.keys.depend_on(call.name) {
                self.guessed.insert(call.name.into());
                self.leg.guessed = true;
            }
            let scheduled = self.clock.answer(call, state);
            return scheduled.unwrap_or(Ok(call.returns.default_value()));
        }
        let answer = (self.answer)(state);
        self.leg.luck.answers.push(answer);
        if answer {
            let args: Vec<_> = call.args.iter().map(Value::to_string).collect();
            self.leg
                .luck
                .true_calls
                .push(format!("{}({})", call.name, args.join(", ")));
        }
        Ok(answer.into())
    }

    /// A story's own fallback is a better guess than any made here.
    fn supplies(&self, name: &str) -> bool {
        greenroom_schedule::Question::named(name).is_some()
    }
}
