//! `--goal`: the choices after which a condition can never come true.

use std::collections::HashSet;

use greenroom_story::{Condition, LineId, StoryState};

use super::Args;
use super::progress::Progress;
use super::random_play::{Play, look_ahead};
use super::recipe::Recipe;
use super::report::Report;
use super::search::{ALLOWANCE, Search, Verdict};
use super::walk::{Position, Problem, Walker};
use crate::failure::{Failure, Outcome};

/// A play that has not reached the goal after this many moves is looked into.
const MOVES: usize = 300;
/// How many moves back the one that lost it is searched for.
const MOST_STEPS_BACK: usize = 16;

pub fn read(state: &StoryState, expression: &str) -> Outcome<Condition> {
    let goal = state.story().condition(expression)?;
    state.test_pure(&goal).map_err(|error| {
        let message = format!("`{expression}` cannot be a goal: {error}");
        Failure::new(message, "write one of facts and visits alone")
    })?;
    Ok(goal)
}

/// The walker has been given the goal.
pub fn explore(
    walker: &mut Walker,
    origin: &Position,
    args: &Args,
    seed: u64,
    report: &mut Report,
) {
    let progress = Progress::new("searching for the goal", args.states as u64);
    let search = Search::run(walker, origin.clone(), args.states, false, &progress);
    progress.finish(search.states() as u64);
    for (problem, route) in search.losses() {
        report.add(&problem, || route.reproduce(walker, origin, &problem, seed));
    }
    let is_complete = search.is_complete() && !walker.openings.is_sample;
    let is_hopeless = search.verdict() == Verdict::Never && !walker.openings.is_sample;
    let (mut is_reached, mut examined) = (search.has_arrived, HashSet::new());
    let plays = if search.is_complete() || is_hopeless {
        0
    } else {
        args.plays
    };
    for nth in 0..plays {
        match play(
            walker,
            Play::new(origin, seed.wrapping_add(nth)),
            &mut examined,
        ) {
            Ending::Reached => is_reached = true,
            Ending::Lost(cause, recipe) => report.add(&Problem::GoalLost(cause), || recipe),
            Ending::Undecided => {}
        }
    }
    let is_reachable = (is_reached || is_hopeless).then_some(is_reached);
    report.conclude_goal(is_reachable, is_complete);
}

enum Ending {
    Reached,
    Lost(Option<LineId>, Recipe),
    Undecided,
}

fn play(walker: &mut Walker, mut play: Play, examined: &mut HashSet<Option<LineId>>) -> Ending {
    let mut history = Vec::new();
    while history.len() < MOVES
        && let Some(leg) = play.step(walker)
    {
        if leg.reached_goal {
            return Ending::Reached;
        } else if leg.failed {
            break;
        }
        history.push((play.position.clone(), leg.chosen.or(play.place.clone())));
    }
    let mut allowance = ALLOWANCE / 10;
    let mut may_arrive =
        |(position, _): &(Position, _)| walker.may_arrive(position, &mut allowance);
    if history.last().is_none_or(&mut may_arrive) {
        return Ending::Undecided;
    }
    let mut lost = history[..history.len() - 1].partition_point(may_arrive);
    if !examined.insert(history[lost].1.clone()) {
        return Ending::Undecided;
    }
    // Reasoning may see the loss later than it happened, and a search sooner.
    let earliest = lost.saturating_sub(MOST_STEPS_BACK);
    while lost > earliest && look_ahead(walker, history[lost - 1].0.clone()) == Verdict::Never {
        lost -= 1;
    }
    Ending::Lost(history[lost].1.clone(), play.recipe(walker, lost + 1))
}
