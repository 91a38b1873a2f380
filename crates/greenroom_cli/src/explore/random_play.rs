//! Random plays, which go deeper than a search that runs out of room.

use std::collections::HashSet;

use greenroom_story::LineId;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::progress::Progress;
use super::recipe::{Recipe, Route};
use super::search::{ALLOWANCE, Search, Verdict};
use super::walk::{Leg, Luck, Move, Position, Problem, Walker};

/// A conversation that has not ended after this many moves is looked into.
const MOVES: usize = 1_000;
/// Once soft-locks are known or ruled out, plays only add coverage, and give up sooner.
const MOVES_FOR_COVERAGE: usize = 200;
/// When conversations follow one another, a play ends after this many that show it nothing new.
const STALE_CONVERSATIONS: usize = 30;
const MOST_CONVERSATIONS: usize = 1_000;
/// How many states are searched for a way out of it.
const WAY_OUT: usize = 2_000;

/// One play, as far as it has got.
pub struct Play {
    seed: u64,
    random: Pcg32,
    pub position: Position,
    /// The last line or menu that was shown.
    pub place: Option<LineId>,
    moves: Vec<(Move, Luck)>,
}

impl Play {
    pub fn new(origin: &Position, seed: u64) -> Self {
        let mut position = origin.clone();
        position.state.reseed(seed);
        Self {
            seed,
            random: Pcg32::seed_from_u64(seed),
            position,
            place: None,
            moves: Vec::new(),
        }
    }

    /// Makes any move, if there is one.
    pub fn step(&mut self, walker: &mut Walker) -> Option<Leg> {
        let step = pick(walker, &self.position, &mut self.random)?;
        // The game's functions give false in half of the plays, whose recipes are then short.
        let mut answer = |_: &mut _| self.seed % 2 == 1 && self.random.next_u32() % 2 == 1;
        let mut leg = walker.walk(&mut self.position, step, &mut answer);
        self.moves.push((step, std::mem::take(&mut leg.luck)));
        self.place = leg.place.clone().or(self.place.take());
        Some(leg)
    }

    /// For its first so many moves.
    pub fn recipe(&self, walker: &Walker, length: usize) -> Recipe {
        let mut route = Route::default();
        for (step, luck) in &self.moves[..length] {
            route.push(*step, luck);
        }
        route.recipe(walker, Some(self.seed))
    }
}

/// What is done about a play that does not end.
#[derive(Clone, Copy, PartialEq)]
pub enum Scrutiny {
    None,
    /// Only a trap that needs no search to prove it is reported.
    Proof,
    Search,
}

/// Plays once, and gives the problems met.
pub fn play(
    walker: &mut Walker,
    origin: &Position,
    seed: u64,
    scrutiny: Scrutiny,
) -> Vec<(Problem, Recipe)> {
    let (mut play, mut found) = (Play::new(origin, seed), Vec::new());
    let (mut seen, mut stale) = (HashSet::new(), 0);
    let looks_into = scrutiny != Scrutiny::None;
    for _ in 0..MOST_CONVERSATIONS {
        stale += 1;
        if stale > STALE_CONVERSATIONS {
            break;
        }
        let mut milestones = Vec::new();
        for count in 1..=if looks_into {
            MOVES
        } else {
            MOVES_FOR_COVERAGE
        } {
            let Some(leg) = play.step(walker) else {
                return found;
            };
            if seen.insert(leg.place) {
                stale = 0;
            }
            for problem in leg.problems {
                if found.iter().all(|(known, _)| *known != problem) {
                    found.push((problem, play.recipe(walker, play.moves.len())));
                }
            }
            if leg.failed {
                return found;
            } else if play.position.runner.is_none() {
                break;
            } else if looks_into && (count <= 16 || count.is_power_of_two() || count == MOVES) {
                milestones.push((play.position.clone(), play.place.clone(), play.moves.len()));
            }
        }
        if play.position.runner.is_none() {
            continue;
        }
        // The trap was entered by the earliest milestone after which none has a way out.
        let (mut trap, mut allowance) = (None, ALLOWANCE / 10);
        while let Some((position, place, length)) = milestones.pop() {
            let is_certain = matches!(trap, Some((Problem::SoftLock(_), _)));
            let verdict = match scrutiny {
                _ if !walker.may_arrive(&position, &mut allowance) => Verdict::Never,
                Scrutiny::Search => look_ahead(walker, position),
                _ => break,
            };
            trap = Some(match verdict {
                Verdict::Never => (Problem::SoftLock(place), length),
                Verdict::Perhaps if !is_certain => (Problem::Suspect(place), length),
                _ => break,
            });
        }
        found.extend(trap.map(|(problem, length)| (problem, play.recipe(walker, length))));
        break;
    }
    found
}

/// What a short search makes of a position.
pub fn look_ahead(walker: &mut Walker, position: Position) -> Verdict {
    Search::run(walker, position, WAY_OUT, true, &Progress::hidden()).verdict()
}

/// Every talk is as likely as another, at however many times of the clock it can start.
fn pick(walker: &Walker, position: &Position, random: &mut Pcg32) -> Option<Move> {
    let mut any_of = |count: usize| random.next_u32() as usize % count.max(1);
    let mut open = walker.moves(position);
    // Time passes mostly between conversations.
    let idles_once_in = if position.runner.is_some() { 30 } else { 3 };
    if open.pop_if(|last| *last == Move::Idle).is_some() && any_of(idles_once_in) == 0 {
        return Some(Move::Idle);
    }
    let talk = |step: &Move| match *step {
        Move::Start(index) => Some(&walker.openings.list[index].talk),
        _ => None,
    };
    let alike = Vec::from_iter(open.chunk_by(|a, b| talk(a).is_some() && talk(a) == talk(b)));
    let alike = alike.get(any_of(alike.len()))?;
    Some(
        alike[if alike.len() > 1 {
            any_of(alike.len())
        } else {
            0
        }],
    )
}
