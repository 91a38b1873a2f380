//! Which states lead to what was searched for, and where that stops being so.

use std::collections::HashSet;

use super::{Problem, Route, Search, Walker};

/// How many steps may be spent on reasoning about what could not be searched.
pub const ALLOWANCE: usize = 5_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Never,
    /// What was not tried might be the way.
    Perhaps,
    Arrives,
}

impl Search {
    pub(super) fn judge(&mut self, walker: &Walker) {
        for index in 0..self.states.len() {
            if self.states[index].verdict == Verdict::Arrives {
                self.spread(index);
            }
        }
        let (mut is_hopeless, mut allowance) = (vec![false; self.states.len()], ALLOWANCE);
        for index in 0..self.states.len() {
            let state = &self.states[index];
            is_hopeless[index] = state
                .arrival
                .as_ref()
                .is_some_and(|it| is_hopeless[it.from]);
            let is_open = state.verdict == Verdict::Never && !is_hopeless[index];
            match self.doubts.remove(&index).filter(|_| is_open) {
                Some(position) if walker.may_arrive(&position, &mut allowance) => {
                    self.states[index].verdict = Verdict::Perhaps;
                    self.spread(index);
                }
                Some(_) => is_hopeless[index] = true,
                None => {}
            }
        }
    }

    /// Gives a state's verdict to all that lead to it and have a worse one.
    fn spread(&mut self, index: usize) {
        let verdict = self.states[index].verdict;
        let mut open = self.states[index].before.clone();
        while let Some(index) = open.pop() {
            let state = &mut self.states[index];
            if state.verdict < verdict {
                state.verdict = verdict;
                open.extend(&state.before);
            }
        }
    }

    /// That of the state where the search began.
    pub fn verdict(&self) -> Verdict {
        self.states[0].verdict
    }

    /// The verdict after a move, if it is worse than before. Past the limit, all is in doubt.
    fn fall(&self, from: usize, to: usize) -> Option<Verdict> {
        let after = self.states[to].verdict;
        (after < self.states[from].verdict && (after == Verdict::Never || !self.hit_limit))
            .then_some(after)
    }

    /// Every problem, by the shortest route. A soft-lock is reported where it is entered.
    pub fn problems(&self) -> Vec<(Problem, Route)> {
        let mut known = HashSet::new();
        let traps = self.states.iter().enumerate().filter_map(|(index, state)| {
            let arrival = state.arrival.as_ref()?;
            let problem = match self.fall(arrival.from, index)? {
                Verdict::Never => Problem::SoftLock(state.place.clone()),
                _ => Problem::Suspect(state.place.clone()),
            };
            known
                .insert(problem.clone())
                .then(|| (problem, self.route(arrival, Some(index))))
        });
        let found = self
            .found
            .iter()
            .map(|(problem, last)| (problem.clone(), self.route(last, None)));
        traps.chain(found).collect()
    }

    /// Every move that loses the goal, by the shortest route.
    pub fn losses(&self) -> Vec<(Problem, Route)> {
        let mut known = HashSet::new();
        let losses = self.ways.iter().filter_map(|(index, way)| {
            let problem = match self.fall(way.from, *index)? {
                Verdict::Never => Problem::GoalLost(way.cause.clone()),
                _ => Problem::GoalDoubted(way.cause.clone()),
            };
            known
                .insert(problem.clone())
                .then(|| (problem, self.route(way, Some(*index))))
        });
        losses.collect()
    }
}
