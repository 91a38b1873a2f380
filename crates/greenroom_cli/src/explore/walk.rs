//! Moves a story from one decision to the next, noting what it shows on the way.

use std::collections::{BTreeSet, HashSet};

use greenroom_story::tools::{self, Hope, Keys};
use greenroom_story::{Beat, Condition, LineId, Runner, Story, StoryState};

use super::game::{Answer, Game};
use super::openings::Openings;
use crate::schedules::StoppedClock;

#[derive(Clone)]
pub struct Position {
    pub state: StoryState,
    /// `None` between conversations.
    pub runner: Option<Runner>,
    /// How many have passed, as `greenroom play` counts them.
    pub beats: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    /// An index into the openings.
    Start(usize),
    Choose(usize),
    GoOn,
    /// The player does nothing until what `set_later` promised lands.
    Idle,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Problem {
    /// No end can be reached from this line or menu.
    SoftLock(Option<LineId>),
    /// No way out was found, but there may be one.
    Suspect(Option<LineId>),
    /// The goal cannot be reached after this option or line.
    GoalLost(Option<LineId>),
    /// No way to the goal was found after it, but there may be one.
    GoalDoubted(Option<LineId>),
    /// The menu with this first option had none available.
    EmptyMenu(Option<LineId>),
    Error(String),
}

/// What one move came to.
#[derive(Default)]
pub struct Leg {
    pub problems: Vec<Problem>,
    pub failed: bool,
    /// The last line or menu that was shown.
    pub place: Option<LineId>,
    /// The option that was taken.
    pub chosen: Option<LineId>,
    pub reached_goal: bool,
    /// Whether the flow was steered by a result of the game's that is not varied.
    pub guessed: bool,
    pub luck: Luck,
}

/// All that decides a play, apart from its moves.
#[derive(Clone, Default)]
pub struct Luck {
    /// What the game's bool functions gave.
    pub answers: Vec<bool>,
    /// The calls that gave true.
    pub true_calls: Vec<String>,
    /// The outcomes of chance, where a search chose them.
    pub draws: Vec<u64>,
    /// The beats after which the player idled.
    pub idles: Vec<u64>,
}

impl Luck {
    pub fn extend(&mut self, later: &Self) {
        self.answers.extend(&later.answers);
        self.true_calls.extend_from_slice(&later.true_calls);
        self.draws.extend(&later.draws);
        self.idles.extend(&later.idles);
    }
}

pub struct Walker {
    pub openings: Openings,
    pub again: bool,
    /// What is searched for in place of an end.
    pub goal: Option<Condition>,
    clock: StoppedClock,
    keys: Keys,
    /// Lines that were shown, and options that were taken.
    pub covered: HashSet<LineId>,
    /// Functions of the game's and the schedules' that steer the flow, and were not varied.
    pub guessed: BTreeSet<String>,
}

/// A leg stops after this many waits, so that a loop of them is seen as one.
const WAITS_A_LEG: usize = 4;

impl Position {
    /// The line that is shown, or the first option of the menu.
    pub fn place(&self) -> Option<LineId> {
        let runner = self.runner.as_ref()?;
        let option = runner.menu().and_then(|menu| menu.options().first());
        Some(
            runner
                .line()
                .or(option.map(|option| option.line()))?
                .id()
                .clone(),
        )
    }
}

impl Walker {
    pub fn new(story: &Story, openings: Openings, clock: StoppedClock, again: bool) -> Self {
        Self {
            openings,
            again,
            goal: None,
            clock,
            keys: Keys::new(story, again, None),
            covered: HashSet::new(),
            guessed: BTreeSet::new(),
        }
    }

    pub fn aim_at(&mut self, story: &Story, goal: Condition) {
        self.keys = Keys::new(story, self.again, Some(goal.clone()));
        self.goal = Some(goal);
    }

    /// Whether the only conversation has been played.
    pub fn is_finished(&self, position: &Position) -> bool {
        position.runner.is_none() && position.beats > 0 && !self.again
    }

    pub fn key(&mut self, position: &Position) -> u64 {
        let key = self.keys.key(&position.state, position.runner.as_ref());
        if self.is_finished(position) {
            !key
        } else {
            key
        }
    }

    /// False only if no play from here reaches the goal, or without one an end.
    pub fn may_arrive(&self, position: &Position, allowance: &mut usize) -> bool {
        let talks_follow = self.again || position.beats == 0;
        let later_facts = Vec::from_iter(self.openings.clock(None).map(|(name, _)| name));
        let hope = Hope {
            goal: self.goal.as_ref(),
            later_talks: if talks_follow {
                &self.openings.talks
            } else {
                &[]
            },
            later_facts: &later_facts,
        };
        tools::may_reach(&hope, &position.state, position.runner.as_ref(), allowance)
    }

    pub fn moves(&self, position: &Position) -> Vec<Move> {
        let mut moves = match position.runner.as_ref().map(Runner::menu) {
            _ if self.is_finished(position) => return Vec::new(),
            None => (0..self.openings.list.len()).map(Move::Start).collect(),
            Some(None) => vec![Move::GoOn],
            Some(Some(menu)) => {
                let options = menu.options().iter().enumerate();
                let open = options.filter(|(_, option)| option.available());
                open.map(|(index, _)| Move::Choose(index)).collect()
            }
        };
        moves.extend(tools::time_to_consequence(&position.state).map(|_| Move::Idle));
        moves
    }

    /// Makes a move, and runs to a menu or an end. It stops sooner at a line that it has shown
    /// before, or at the first line after a draw, so that every leg is short and has few outcomes.
    /// While a consequence is on its way, it stops wherever time can pass.
    pub fn walk(&mut self, position: &mut Position, step: Move, answer: Answer) -> Leg {
        let mut leg = Leg::default();
        let Position {
            state,
            runner: slot,
            beats,
        } = position;
        let holds = |state: &StoryState| {
            self.goal
                .as_ref()
                .is_some_and(|goal| state.test_pure(goal).unwrap_or(false))
        };
        if step == Move::Idle {
            state.pass_time(tools::time_to_consequence(state).unwrap_or_default());
            leg.luck.idles.push(*beats);
            leg.reached_goal = holds(state);
            return leg;
        }
        if let Move::Start(index) = step {
            let opening = &self.openings.list[index];
            self.set_clock(state, opening.moment);
            leg.reached_goal = holds(state);
            *slot = Runner::start(state, &opening.talk).ok();
        }
        let Some(runner) = slot else { return leg };
        runner.show_empty_menus(true);
        if let (Move::Choose(index), Some(menu)) = (step, runner.menu().cloned())
            && runner.choose(index).is_ok()
        {
            let label = menu.options()[index].line();
            leg.chosen = Some(label.id().clone());
            self.covered.extend(tools::fragment_ids(label));
        }
        let (mut shown, mut waits) = (HashSet::new(), 0);
        loop {
            runner.advance();
            let mut game = Game {
                answer: &mut *answer,
                clock: &self.clock,
                guessed: &mut self.guessed,
                keys: &self.keys,
                leg: &mut leg,
            };
            let beat = runner.next(state, &mut game);
            *beats += 1;
            if let Ok(Some(Beat::Wait(wait))) = &beat {
                state.pass_time(wait.duration());
            }
            leg.reached_goal |= holds(state);
            let is_timed = tools::time_to_consequence(state).is_some();
            let repeats = match beat {
                Ok(Some(Beat::Line(line))) => {
                    self.covered.extend(tools::fragment_ids(&line));
                    leg.place = Some(line.id().clone());
                    !shown.insert(leg.place.clone())
                }
                Ok(Some(Beat::Choices(menu))) => {
                    leg.place = menu
                        .options()
                        .first()
                        .map(|option| option.line().id().clone());
                    if menu.options().iter().any(|option| option.available()) {
                        return leg;
                    }
                    leg.problems.push(Problem::EmptyMenu(leg.place.clone()));
                    !shown.insert(leg.place.clone())
                }
                Ok(Some(Beat::Action(action))) => {
                    runner.finish(action.ticket());
                    if !is_timed {
                        continue;
                    }
                    false
                }
                Ok(Some(Beat::Wait(wait))) => {
                    runner.finish(wait.ticket());
                    waits += 1;
                    waits == WAITS_A_LEG
                }
                outcome => {
                    leg.failed = outcome.is_err();
                    leg.problems
                        .extend(outcome.err().map(|error| Problem::Error(error.to_string())));
                    *slot = None;
                    self.set_clock(state, None);
                    return leg;
                }
            };
            if repeats
                || is_timed
                || !leg.luck.answers.is_empty()
                || !tools::draws(state).is_empty()
            {
                runner.advance();
                return leg;
            }
        }
    }

    fn set_clock(&self, state: &mut StoryState, moment: Option<(u32, u32)>) {
        for (name, value) in self.openings.clock(moment) {
            // These were set once before the search, so they take the clock's types.
            let _ = state.set(name, value);
        }
    }
}
