//! Whether some facts give each condition its assumed value, so that `quest == 1` and `quest == 2`
//! are not taken to clash. It tries the values that the conditions mention, and their neighbours.

use std::{
    collections::{BTreeMap, HashMap},
    sync::Arc,
};

use greenroom_story::{FactName, Story, StoryState, Value};
use petgraph::unionfind::UnionFind;

use super::scenarios::Assumptions;
use crate::schedules::{ConditionId, When};

/// Values tried before conditions are assumed to be able to hold together.
const MAX_TRIALS: usize = 8192;
/// And the most facts that are searched together, each of which takes a call.
const MAX_FACTS: usize = 256;

pub(super) struct Solver<'a> {
    conditions: &'a [When],
    start: StoryState,
    /// Holds the values being tried.
    state: StoryState,
    answers: HashMap<Assumptions, bool>,
}

/// A fact to find a value for, and the assumptions that can be judged once it has one.
struct Unknown<'a> {
    fact: &'a FactName,
    values: Vec<Value>,
    decides: Assumptions,
}

impl<'a> Solver<'a> {
    pub fn new(conditions: &'a [When], story: &Arc<Story>) -> Self {
        Self {
            conditions,
            start: StoryState::new(story.clone(), 0),
            state: StoryState::new(story.clone(), 0),
            answers: HashMap::new(),
        }
    }

    /// Conditions that share no fact are solved apart, and each such group only once.
    pub fn can_hold(&mut self, assumed: &[(ConditionId, bool)]) -> bool {
        let (mut linked, mut users) = (UnionFind::new(assumed.len()), HashMap::new());
        for (index, (id, _)) in assumed.iter().enumerate() {
            for fact in self.conditions[id.0].condition.facts() {
                linked.union(*users.entry(fact).or_insert(index), index);
            }
        }
        let mut groups: BTreeMap<usize, Assumptions> = BTreeMap::new();
        for (group, assumption) in linked.into_labeling().into_iter().zip(assumed) {
            groups.entry(group).or_default().push(*assumption);
        }
        groups.into_values().all(|group| {
            let answer = self.answers.get(&group).copied();
            let answer = answer.unwrap_or_else(|| self.solve(&group));
            *self.answers.entry(group).or_insert(answer)
        })
    }

    fn solve(&mut self, group: &[(ConditionId, bool)]) -> bool {
        let conditions = self.conditions;
        let texts = || group.iter().map(|(id, _)| conditions[id.0].text.as_str());
        // What must hold rules out most values, so its facts go first.
        let (held, failed): (Assumptions, Assumptions) =
            group.iter().partition(|(_, holds)| *holds);
        let mut unknowns: Vec<Unknown> = Vec::new();
        for (id, holds) in held.into_iter().chain(failed) {
            let mut last = None;
            for fact in conditions[id.0].condition.facts() {
                let known = unknowns.iter().position(|it| it.fact == fact);
                if known.is_none() {
                    let (values, decides) = (values(self.start.get(fact), texts()), Vec::new());
                    unknowns.push(Unknown {
                        fact,
                        values,
                        decides,
                    });
                }
                last = last.max(known.or(Some(unknowns.len() - 1)));
            }
            match last {
                Some(last) => unknowns[last].decides.push((id, holds)),
                None if conditions[id.0].holds(&self.state) == holds => {}
                None => return false,
            }
        }
        self.search(&unknowns, &mut 0)
    }

    fn search(&mut self, unknowns: &[Unknown], trials: &mut usize) -> bool {
        let Some((next, rest)) = unknowns
            .split_first()
            .filter(|_| unknowns.len() <= MAX_FACTS)
        else {
            return true;
        };
        next.values.iter().any(|value| {
            *trials += 1;
            // A smart variable cannot be set, and follows the facts that can.
            self.state.set(next.fact, value.clone()).ok();
            let is_met = |&(id, holds): &(ConditionId, bool)| {
                self.conditions[id.0].holds(&self.state) == holds
            };
            *trials > MAX_TRIALS || next.decides.iter().all(is_met) && self.search(rest, trials)
        })
    }
}

/// The values worth trying for a fact that has this one.
fn values<'t>(now: Option<Value>, texts: impl Iterator<Item = &'t str>) -> Vec<Value> {
    match now {
        Some(Value::Number(now)) => {
            let mut numbers = Vec::from_iter(texts.flat_map(numbers_near).chain([now]));
            numbers.sort_by(f64::total_cmp);
            numbers.dedup();
            numbers.into_iter().map(Value::from).collect()
        }
        Some(now @ Value::Text(_)) => (texts.flat_map(quoted).chain(["\0"]).map(Value::from))
            .chain([now])
            .collect(),
        _ => vec![false.into(), true.into()],
    }
}

fn numbers_near(text: &str) -> impl Iterator<Item = f64> {
    let words = text.split(|c: char| !c.is_alphanumeric() && !matches!(c, '.' | '_'));
    let numbers = words.filter_map(|word| word.parse::<f64>().ok());
    numbers.flat_map(|number| [number - 0.5, number, number + 0.5, -number])
}

fn quoted(text: &str) -> impl Iterator<Item = &str> {
    text.split(['"', '\'']).skip(1).step_by(2)
}
