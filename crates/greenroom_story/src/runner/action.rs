//! Splits a command into words.

use crate::{
    Action, RunError, Ticket, Value,
    arena::Run,
    code::eval::{Evaluator, weight},
    graph::Part,
};

#[derive(Default)]
struct Words {
    done: Vec<Value>,
    /// The word being read, if one has begun.
    text: Option<String>,
    /// Set while that word is one value and nothing else.
    typed: Option<Value>,
    quoted: bool,
}

impl Words {
    fn end_word(&mut self) {
        let text = self.text.take().map(Value::from);
        self.done.extend(self.typed.take().or(text));
    }

    fn text(&mut self, text: &str) {
        let mut characters = text.chars();
        while let Some(character) = characters.next() {
            if character.is_whitespace() && !self.quoted {
                self.end_word();
                continue;
            }
            self.typed = None;
            let word = self.text.get_or_insert_default();
            match character {
                '"' => self.quoted = !self.quoted,
                '\\' if self.quoted && characters.as_str().starts_with(['"', '\\']) => {
                    word.extend(characters.next());
                }
                _ => word.push(character),
            }
        }
    }

    fn value(&mut self, value: Value, shown: &str) {
        // A value in the first word may be a whole command.
        if self.done.is_empty() {
            return self.text(shown);
        }
        self.typed = self.text.is_none().then_some(value);
        self.text.get_or_insert_default().push_str(shown);
    }
}

pub(super) fn assemble(
    ticket: Ticket,
    parts: Run,
    evaluator: &mut Evaluator,
) -> Result<Action, RunError> {
    let (mut text, mut words, mut values) = (String::new(), Words::default(), 0);
    for part in parts.of(&evaluator.story.graph.parts) {
        match part {
            Part::Text(typed) => {
                evaluator.spend(typed.len() / 8)?;
                text.push_str(typed);
                words.text(typed);
            }
            Part::Value(value) => {
                let (shown, value) = if evaluator.story.code.is_loose(*value) {
                    let datum = evaluator.datum(*value)?;
                    (datum.to_string(), datum.to_value())
                } else {
                    let value = evaluator.value(*value)?;
                    (value.to_string(), value)
                };
                evaluator.spend(weight(&value))?;
                values += shown.len();
                super::present::within_text_limit(values)?;
                text.push_str(&shown);
                words.value(value, &shown);
            }
        }
    }
    words.end_word();
    let mut words = words.done.into_iter();
    let name = words
        .next()
        .map(|name| name.to_string())
        .unwrap_or_default();
    Ok(Action {
        ticket,
        name,
        args: words.collect(),
        text: text.trim().into(),
        roll: None,
    })
}
