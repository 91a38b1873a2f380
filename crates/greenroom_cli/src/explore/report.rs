//! What an exploration found, for a person or as JSON.

mod text;

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};

use greenroom_schedule::Question;
use greenroom_story::tools::{self, Written};
use greenroom_story::{FactName, LineId, Story, TalkName};
use serde::Serialize;

use super::Args;
use super::recipe::Recipe;
use super::search::Search;
use super::walk::{Problem, Walker};

#[derive(Default, Serialize)]
pub struct Report {
    complete: bool,
    /// Why the search is not complete.
    gaps: Vec<String>,
    starts: Vec<TalkName>,
    states: usize,
    plays: u64,
    lines: Coverage,
    choices: Coverage,
    never_reached: Vec<Place>,
    soft_locks: Vec<Finding>,
    possible_soft_locks: Vec<Finding>,
    errors: Vec<Finding>,
    empty_menus: Vec<Finding>,
    /// Facts that steer the flow and that only the game sets.
    unvaried_facts: Vec<FactName>,
    goal: Option<Goal>,
    /// The `--set` options, which every recipe repeats.
    #[serde(skip)]
    given: Vec<String>,
    #[serde(skip)]
    places: HashMap<LineId, Place>,
    #[serde(skip)]
    known: HashSet<Problem>,
}

#[derive(Default, Serialize)]
struct Goal {
    expression: String,
    /// `None` if it was neither reached nor ruled out.
    reachable: Option<bool>,
    complete: bool,
    lost_after: Vec<Finding>,
    possibly_lost_after: Vec<Finding>,
}

#[derive(Default, Serialize)]
struct Coverage {
    reached: usize,
    total: usize,
}

#[derive(Clone, Serialize)]
struct Place {
    id: LineId,
    talk: TalkName,
    option: bool,
    file: String,
    line: usize,
    text: String,
}

#[derive(Serialize)]
struct Finding {
    at: Option<Place>,
    error: Option<String>,
    #[serde(flatten)]
    recipe: Recipe,
}

fn place(story: &Story, written: &Written) -> Place {
    Place {
        id: written.id.clone(),
        talk: written.talk.clone(),
        option: written.is_option,
        file: written.file.into(),
        line: written.line,
        text: written.text(story),
    }
}

impl Report {
    pub fn new(story: &Story, search: &Search, walker: &Walker, args: &Args) -> Self {
        let (questions, functions): (Vec<_>, Vec<_>) = walker
            .guessed
            .iter()
            .partition(|name| Question::named(name).is_some());
        let functions = Vec::from_iter(functions.iter().map(|name| format!("`{name}`")));
        let gaps = [
            walker
                .openings
                .is_sample
                .then(|| "the clock was only tried on the hour, for a week".into()),
            search
                .hit_limit
                .then(|| "it reached its limit; raise `--states`".into()),
            search
                .sampled_chance
                .then(|| "chance has too many outcomes, so some were sampled".into()),
            (!questions.is_empty())
                .then(|| "the schedules were asked where people are at only some times".into()),
            (!functions.is_empty()).then(|| {
                format!(
                    "the game's {} gave only 0 or empty text",
                    functions.join(", ")
                )
            }),
        ];
        Self {
            complete: search.is_complete() && !walker.openings.is_sample,
            gaps: gaps.into_iter().flatten().collect(),
            starts: walker.openings.talks.clone(),
            states: search.states(),
            plays: args.plays,
            goal: args.goal.clone().map(|expression| Goal {
                expression,
                ..Goal::default()
            }),
            given: Vec::from_iter(
                args.facts
                    .iter()
                    .flat_map(|(name, value)| ["--set".into(), format!("{name}={value}")]),
            ),
            places: tools::lines(story)
                .map(|line| (line.id.clone(), place(story, &line)))
                .collect(),
            ..Self::default()
        }
    }

    /// Adds a problem, unless it is known.
    pub fn add(&mut self, problem: &Problem, recipe: impl FnOnce() -> Recipe) {
        if !self.known.insert(problem.clone()) {
            return;
        }
        let (list, at, error) = match problem {
            Problem::SoftLock(at) => (&mut self.soft_locks, at, None),
            Problem::Suspect(at) => (&mut self.possible_soft_locks, at, None),
            Problem::GoalLost(at) => (&mut self.goal.get_or_insert_default().lost_after, at, None),
            Problem::GoalDoubted(at) => (
                &mut self.goal.get_or_insert_default().possibly_lost_after,
                at,
                None,
            ),
            Problem::EmptyMenu(at) => (&mut self.empty_menus, at, None),
            Problem::Error(error) => (&mut self.errors, &None, Some(error.clone())),
        };
        let at = at.as_ref().and_then(|id| self.places.get(id)).cloned();
        let mut recipe = recipe();
        recipe.play.extend_from_slice(&self.given);
        list.push(Finding { at, error, recipe });
    }

    pub fn count(&mut self, story: &Story, walker: &Walker) {
        for line in tools::lines(story).filter(|line| !line.is_lore) {
            let coverage = if line.is_option {
                &mut self.choices
            } else {
                &mut self.lines
            };
            coverage.total += 1;
            if walker.covered.contains(line.id) {
                coverage.reached += 1;
            } else {
                self.never_reached.extend(self.places.get(line.id).cloned());
            }
        }
        let unvaried = tools::facts_left_to_the_game(story).into_iter();
        let unvaried =
            unvaried.filter(|fact| walker.openings.clock(None).all(|(name, _)| **fact != name));
        self.unvaried_facts = unvaried.cloned().collect();
    }

    pub fn conclude_goal(&mut self, reachable: Option<bool>, complete: bool) {
        let goal = self.goal.get_or_insert_default();
        (goal.reachable, goal.complete) = (reachable, complete);
    }

    /// How many are certain, and how many possible.
    pub fn soft_lock_counts(&self) -> (usize, usize) {
        (self.soft_locks.len(), self.possible_soft_locks.len())
    }

    pub fn is_failure(&self, denies_possible: bool) -> bool {
        let goal = self.goal.as_ref();
        let is_lost =
            goal.is_some_and(|it| it.reachable == Some(false) || !it.lost_after.is_empty());
        let is_in_doubt =
            goal.is_some_and(|it| it.reachable.is_none() || !it.possibly_lost_after.is_empty());
        let is_certain = is_lost || !self.soft_locks.is_empty() || !self.errors.is_empty();
        is_certain || (denies_possible && (is_in_doubt || !self.possible_soft_locks.is_empty()))
    }

    pub fn write_json(&self, out: &mut impl Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, self)?;
        writeln!(out)
    }
}
