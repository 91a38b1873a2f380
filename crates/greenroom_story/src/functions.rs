//! How a story asks the game a question.

use crate::{StoryState, Value, ValueType};

/// One call of a function that the game supplies.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Call<'a> {
    /// The function's name.
    pub name: &'a str,
    /// Its arguments, of the declared types.
    pub args: &'a [Value],
    /// The type that the story expects back.
    pub returns: ValueType,
}

/// The game's functions. A closure of the same shape as [`call`](Self::call) is one too.
pub trait Functions {
    /// Answers a call, or says why not. It may read and set facts, but not replace the story.
    fn call(&mut self, call: &Call, state: &mut StoryState) -> Result<Value, String>;

    /// Whether the game has this function. A story asks only of those that it has a fallback for.
    fn supplies(&self, _name: &str) -> bool {
        true
    }
}

impl<F: FnMut(&Call, &mut StoryState) -> Result<Value, String>> Functions for F {
    fn call(&mut self, call: &Call, state: &mut StoryState) -> Result<Value, String> {
        self(call, state)
    }
}

/// Refuses every call.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoFunctions;

impl Functions for NoFunctions {
    fn call(&mut self, _: &Call, _: &mut StoryState) -> Result<Value, String> {
        Err("the game supplies no such function".into())
    }

    fn supplies(&self, _: &str) -> bool {
        false
    }
}
