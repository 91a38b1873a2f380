//! A breadth-first search over every choice and every outcome of chance, for an end or a goal.

mod verdict;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use greenroom_story::{LineId, tools};

use super::progress::Progress;
use super::recipe::Route;
use super::walk::{Leg, Luck, Move, Position, Problem, Walker};
pub use verdict::{ALLOWANCE, Verdict};

/// A draw with more outcomes than this is sampled, evenly and at both ends.
const OUTCOMES: u64 = 100;
/// How many outcomes one move may have before the rest are left.
const OUTCOMES_A_MOVE: usize = 2_000;
/// Bounds the time, where many moves lead to few states.
const LEGS_A_STATE: usize = 20;

/// How a state or a problem was reached.
#[derive(Clone)]
struct Arrival {
    from: usize,
    step: Move,
    luck: Luck,
    /// The option that was taken, or else the last line or menu that was shown.
    cause: Option<LineId>,
}

struct State {
    key: u64,
    /// The first.
    arrival: Option<Arrival>,
    place: Option<LineId>,
    /// The states that lead here.
    before: Vec<usize>,
    verdict: Verdict,
}

#[derive(Default)]
pub struct Search {
    states: Vec<State>,
    by_key: HashMap<u64, usize>,
    queue: VecDeque<(usize, Position)>,
    /// The states that were not searched in full.
    doubts: BTreeMap<usize, Position>,
    /// With a goal: every way into every state.
    ways: Vec<(usize, Arrival)>,
    found: Vec<(Problem, Arrival)>,
    seen: HashSet<Problem>,
    legs: usize,
    /// Whether the goal was reached, or without one an end.
    pub has_arrived: bool,
    pub hit_limit: bool,
    pub sampled_chance: bool,
    pub guessed: bool,
}

impl Search {
    /// Searches up to `most` states, or only until it first arrives.
    pub fn run(
        walker: &mut Walker,
        origin: Position,
        most: usize,
        until_it_arrives: bool,
        progress: &Progress,
    ) -> Self {
        let mut search = Self::default();
        let place = origin.place();
        search.state(walker, origin, place);
        while let Some((index, position)) = search.queue.pop_front() {
            progress.set(search.states.len() as u64);
            let mut is_doubtful = false;
            for step in walker.moves(&position) {
                if until_it_arrives && search.has_arrived {
                    search.states[0].verdict = Verdict::Arrives;
                    return search;
                } else if search.states.len() >= most || search.legs / LEGS_A_STATE >= most {
                    (search.hit_limit, is_doubtful) = (true, true);
                    break;
                }
                is_doubtful |= !search.try_every_outcome(walker, index, &position, step);
            }
            if is_doubtful && search.states[index].verdict != Verdict::Arrives {
                search.doubts.insert(index, position);
            }
        }
        search.judge(walker);
        search
    }

    /// Counts through the outcomes of a move's draws as an odometer does, and says whether that
    /// was all of them.
    fn try_every_outcome(
        &mut self,
        walker: &mut Walker,
        from: usize,
        start: &Position,
        step: Move,
    ) -> bool {
        let (mut outcomes, mut is_all) = (Vec::new(), true);
        for _ in 0..OUTCOMES_A_MOVE {
            let (mut position, mut questions) = (start.clone(), HashSet::new());
            tools::script_draws(&mut position.state, outcomes.clone());
            let mut leg = walker.walk(&mut position, step, &mut |state| {
                questions.insert(tools::draws(state).len());
                tools::draw(state, 2) == 1
            });
            let draws = tools::draws(&position.state).to_vec();
            let sampled = draws.iter().any(|count| *count > OUTCOMES);
            self.sampled_chance |= sampled;
            self.guessed |= leg.guessed;
            is_all &= !sampled && !leg.guessed;
            outcomes.resize(draws.len(), 0);
            let of_chance = (0..draws.len()).filter(|nth| !questions.contains(nth));
            leg.luck.draws = of_chance.map(|nth| outcomes[nth]).collect();
            self.arrive(walker, from, step, position, leg);
            loop {
                let Some(last) = outcomes.pop() else {
                    return is_all;
                };
                let highest = draws[outcomes.len()] - 1;
                if last < highest {
                    outcomes.push((last + highest.div_ceil(OUTCOMES - 1)).min(highest));
                    break;
                }
            }
        }
        self.sampled_chance = true;
        false
    }

    fn arrive(
        &mut self,
        walker: &mut Walker,
        from: usize,
        step: Move,
        position: Position,
        leg: Leg,
    ) {
        self.legs += 1;
        let place = match step {
            Move::Idle => self.states[from].place.clone(),
            _ => leg.place,
        };
        let arrival = Arrival {
            from,
            step,
            luck: leg.luck,
            cause: leg.chosen.or_else(|| place.clone()),
        };
        for problem in leg.problems {
            if self.seen.insert(problem.clone()) {
                self.found.push((problem, arrival.clone()));
            }
        }
        let has_goal = walker.goal.is_some();
        let arrives = if has_goal {
            leg.reached_goal
        } else {
            position.runner.is_none()
        };
        self.has_arrived |= arrives;
        // An error is a finding of its own, and proves no trap.
        if arrives || leg.failed {
            self.states[from].verdict = Verdict::Arrives;
            if has_goal || leg.failed || !walker.again {
                return;
            }
        }
        let index = self.state(walker, position, place);
        self.ways.extend(has_goal.then(|| (index, arrival.clone())));
        self.states[index].before.push(from);
        if index > 0 {
            self.states[index].arrival.get_or_insert(arrival);
        }
    }

    /// The index of a position's state, which is queued if it is new.
    fn state(&mut self, walker: &mut Walker, position: Position, place: Option<LineId>) -> usize {
        let key = walker.key(&position);
        let index = *self.by_key.entry(key).or_insert(self.states.len());
        if index == self.states.len() {
            let is_an_end = walker.goal.is_none() && position.runner.is_none();
            self.states.push(State {
                key,
                arrival: None,
                place,
                before: vec![],
                verdict: if is_an_end {
                    Verdict::Arrives
                } else {
                    Verdict::Never
                },
            });
            self.queue.push_back((index, position));
        }
        index
    }

    pub fn states(&self) -> usize {
        self.states.len()
    }

    pub fn is_complete(&self) -> bool {
        !(self.hit_limit || self.sampled_chance || self.guessed)
    }

    fn route(&self, last: &Arrival, to: Option<usize>) -> Route {
        let backwards =
            std::iter::successors(Some(last), |it| self.states[it.from].arrival.as_ref());
        let mut route = Route {
            key: to.map(|index| self.states[index].key),
            ..Route::default()
        };
        for arrival in Vec::from_iter(backwards).into_iter().rev() {
            route.push(arrival.step, &arrival.luck);
        }
        route
    }
}
