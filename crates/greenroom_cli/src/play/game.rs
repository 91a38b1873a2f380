//! The game's functions, in a terminal.

use std::collections::{HashSet, VecDeque};

use greenroom_story::{Call, Diagnostic, Functions, StoryState, Value, ValueType};

use crate::failure::note;
use crate::schedules::StoppedClock;

/// Stands in for the game: each of its functions gives its type's default, and says so once.
pub struct Defaults {
    pub clock: StoppedClock,
    /// What the next bool functions give instead.
    answers: VecDeque<bool>,
    called: HashSet<String>,
}

impl Defaults {
    pub fn new(clock: StoppedClock, answers: &[bool]) -> Self {
        Self {
            clock,
            answers: answers.iter().copied().collect(),
            called: HashSet::new(),
        }
    }
}

impl Functions for Defaults {
    fn call(&mut self, call: &Call, state: &mut StoryState) -> Result<Value, String> {
        if let Some(answer) = self.clock.answer(call, state) {
            return answer;
        }
        if let Some(answer) = self
            .answers
            .pop_front_if(|_| call.returns == ValueType::Bool)
        {
            return Ok(answer.into());
        }
        let value = call.returns.default_value();
        if self.called.insert(call.name.to_owned()) {
            let shown = if call.returns == ValueType::Text {
                "empty text".to_owned()
            } else {
                value.to_string().to_lowercase()
            };
            let message = format!(
                "`{}` is a function of the game's, and gives {shown} here",
                call.name
            );
            note(Diagnostic::warning("game-function", message));
        }
        Ok(value)
    }

    /// A story's own fallback is a better guess than any made here.
    fn supplies(&self, name: &str) -> bool {
        greenroom_schedule::Question::named(name).is_some()
    }
}
