//! Finds a concept's best rules, and plays one.

use std::sync::Arc;

use super::{
    Refusal, RuleName,
    headers::{Concept, Rule},
};
use crate::{
    Action, Beat, Functions, Line, RunError, RunErrorKind, Runner, Story, StoryState, TalkName,
    Value,
    arena::{FactIx, NodeIx},
    code::eval::{Access, Evaluator},
    state::random::Stream,
    suggest,
};

/// A rule that jumps into a loop of lines must not talk for ever.
const MOST_BEATS: usize = 64;

impl Story {
    /// The talks that have a `bark` header.
    pub fn concepts(&self) -> impl Iterator<Item = &TalkName> {
        self.rules
            .concepts
            .keys()
            .map(|talk| self.graph.talks.name(*talk))
    }

    /// Whether a talk has a `bark` header.
    pub fn has_concept(&self, name: &str) -> bool {
        let talk = self.graph.find_talk(name);
        talk.is_some_and(|talk| self.rules.concepts.contains_key(&talk))
    }

    pub(super) fn concept(&self, name: &str) -> Result<&Concept, Refusal> {
        let talk = self.graph.find_talk(name);
        talk.and_then(|talk| self.rules.concepts.get(&talk))
            .ok_or_else(|| {
                Refusal::UnknownConcept(
                    suggest(name, self.concepts().map(TalkName::as_str)).map(Into::into),
                )
            })
    }
}

impl StoryState {
    /// The most specific rules of a concept that hold for a speaker, as written. It knows nothing
    /// of cooldowns or a speaker's memory, and marks nothing as heard.
    #[doc(hidden)]
    pub fn best_rules(
        &mut self,
        concept: &str,
        speaker: &str,
        functions: &mut dyn Functions,
    ) -> Result<Vec<RuleName>, Refusal> {
        let story = self.story().clone();
        let concept = story.concept(concept)?;
        let mut evaluator = Evaluator::new(&story, Access::Run(self, functions, Stream::Queries));
        let best =
            most_specific(&mut evaluator, concept, speaker, |_| true).map_err(Refusal::Failed)?;
        Ok(best
            .iter()
            .map(|rule| RuleName::new(&story, rule.root))
            .collect())
    }
}

/// The most specific rules that hold, of those that `is_rested` allows.
pub(super) fn most_specific<'c>(
    evaluator: &mut Evaluator,
    concept: &'c Concept,
    speaker: &str,
    mut is_rested: impl FnMut(&Rule) -> bool,
) -> Result<Vec<&'c Rule>, RunError> {
    let mut best: Vec<&Rule> = Vec::new();
    for place in concept.index.candidates(evaluator.state(), speaker) {
        let rule = &concept.rules[place];
        if best
            .first()
            .is_some_and(|best| rule.specificity < best.specificity)
        {
            break;
        }
        let is_open = evaluator.is_open(rule.root);
        if is_open.map_err(|error| error.at(evaluator.story, rule.root))? && is_rested(rule) {
            best.push(rule);
        }
    }
    Ok(best)
}

/// Runs `ask` with some facts given other values, and puts them back.
pub(super) fn with_context<T>(
    state: &mut StoryState,
    context: Vec<(FactIx, Value)>,
    ask: impl FnOnce(&mut StoryState) -> T,
) -> T {
    let story = state.story().clone();
    let lend = |(fact, value)| (fact, state.exchange(fact, Some(value)));
    let before: Vec<_> = context.into_iter().map(lend).collect();
    let answer = ask(state);
    // A function of the game's may have replaced the story, and the places with it.
    if Arc::ptr_eq(&story, state.story()) {
        for (fact, value) in before.into_iter().rev() {
            state.exchange(fact, value);
        }
    }
    answer
}

/// Runs a rule to its end, and gives its lines and commands.
pub(super) fn perform(
    state: &mut StoryState,
    functions: &mut dyn Functions,
    root: NodeIx,
) -> Result<(Vec<Line>, Vec<Action>), RunError> {
    let story = state.story().clone();
    let mut runner = Runner::at_member(&story, root);
    let (mut lines, mut actions) = (Vec::new(), Vec::new());
    for _ in 0..=MOST_BEATS {
        match runner.next(state, functions)? {
            Some(Beat::Line(line)) => {
                lines.push(line);
                runner.advance();
            }
            Some(Beat::Action(action)) => {
                runner.finish(action.ticket());
                actions.push(action);
            }
            Some(Beat::Choices(_) | Beat::Wait(_)) => break,
            Some(Beat::End) | None => return Ok((lines, actions)),
        }
    }
    let message = format!(
        "this bark leads to a choice, a wait, or more than the limit of {MOST_BEATS} lines and \
         commands; play it as a background conversation"
    );
    Err(RunError::new(RunErrorKind::Limit, message).at(&story, root))
}
