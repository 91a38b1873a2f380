//! The record of talks entered and left, for a game that asks for one.

use super::Runner;
use crate::{TalkName, arena::TalkIx, code::eval::Evaluator, source::Way};

/// A step into or out of a talk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Crossing {
    /// The flow came into it.
    Entered(TalkName),
    /// It ran to its end, returned or jumped away.
    Left(TalkName),
}

impl Runner {
    /// Those since the last call. None is noted before the first call.
    #[doc(hidden)]
    pub fn take_crossings(&mut self) -> Vec<Crossing> {
        std::mem::take(self.crossings.get_or_insert_default())
    }

    /// A function is no place that a story goes to.
    pub(super) fn cross(
        &mut self,
        crossing: fn(TalkName) -> Crossing,
        (talk, way): (TalkIx, Option<Way>),
        evaluator: &Evaluator,
    ) {
        if let Some(crossings) = &mut self.crossings
            && evaluator.trial.is_none()
            && way != Some(Way::Function)
        {
            crossings.push(crossing(evaluator.story.graph.talks.name(talk).clone()));
        }
    }
}
