//! The whole plugin under random abuse, with its promises checked after every step.
//!
//! A step is one move and, more often than not, a frame. `cargo xtask chaos` makes long runs.

pub mod dice;
mod effects;
mod invariants;
mod moves;
mod order;
mod patches;
mod scopes;
mod set;
mod tally;

use crate::support::*;
use bevy::time::TimeUpdateStrategy;
use dice::Dice;
use moves::{Moment, Move};
use std::{collections::VecDeque, env, panic};
use tally::Tally;

/// Each seed plays a new game for this long, so that a failure is quick to repeat.
const STEPS_A_GAME: u64 = 2_500;
/// More frames than the longest talk, sequence and sound need to run out.
const FRAMES_TO_SETTLE: usize = 400;

struct Run {
    game: TestGame,
    dice: Dice,
    watch: invariants::Watch,
    /// The latest moves, for the report of a failure.
    recent: VecDeque<String>,
}

impl Run {
    fn new(seed: u64) -> Self {
        let mut game = set::game(seed);
        Self {
            watch: invariants::Watch::new(game.world_mut()),
            game,
            dice: Dice::new(seed),
            recent: VecDeque::new(),
        }
    }

    fn step(&mut self) {
        match self.dice.below(1_000) {
            0 => self.settle(),
            1..8 => self.edit(),
            8 => self.reload(),
            _ => {
                let (chosen, moment) = (moves::choose(&mut self.dice), Moment::any(&mut self.dice));
                self.note(format!("{} {moment:?}", chosen.name));
                chosen.make(self.game.world_mut(), moment);
                if self.dice.one_in(3) {
                    self.watch.check(self.game.world_mut());
                } else {
                    let length = self.frame_length();
                    self.frame(length);
                }
            }
        }
    }

    fn frame_length(&mut self) -> Duration {
        Duration::from_millis(match self.dice.below(1_000) {
            0..3 => 1_000 + self.dice.below(9_000) as u64,
            3..30 => 0,
            30..130 => 250,
            _ => 4 + self.dice.below(80) as u64,
        })
    }

    fn frame(&mut self, length: Duration) {
        self.note(format!("  a frame of {length:?}"));
        let clock = TimeUpdateStrategy::ManualDuration(length);
        self.game.insert_resource(clock).update();
        self.watch.check_frame(self.game.world_mut(), length);
        tally::count_states(self.game.world_mut(), length);
    }

    fn edit(&mut self) {
        if self
            .game
            .world()
            .resource::<ActiveStory>()
            .story()
            .is_some()
        {
            // A move that is still to come could unload the story before it is read again.
            moves::forget_pending(self.game.world_mut());
            for (path, text) in patches::any(self.game.world_mut(), &mut self.dice) {
                self.note(format!("edit {path}"));
                self.game.edit(path, &text);
                self.frame(Duration::ZERO);
            }
        }
    }

    /// Unloads the story, abuses the game without one, and loads it again.
    fn reload(&mut self) {
        self.note("unload".into());
        self.game.world_mut().trigger(UnloadStory);
        for _ in 0..self.dice.below(8) {
            let chosen: Move = moves::choose(&mut self.dice);
            self.note(chosen.name.into());
            chosen.make(self.game.world_mut(), Moment::BetweenFrames);
            self.frame(Duration::from_millis(30));
        }
        moves::forget_pending(self.game.world_mut());
        set::load(&mut self.game);
        self.frame(Duration::ZERO);
    }

    /// Plays nicely until nothing is going on, which has to happen, and leave nothing behind.
    fn settle(&mut self) {
        self.note("settle".into());
        let mut quiet_frames = 0;
        for _ in 0..FRAMES_TO_SETTLE {
            moves::play_nicely(self.game.world_mut());
            self.frame(Duration::from_millis(250));
            let is_quiet = self.watch.is_quiet();
            quiet_frames = if is_quiet { quiet_frames + 1 } else { 0 };
            if quiet_frames == 3 {
                self.game
                    .world()
                    .resource::<order::Unanswered>()
                    .check_at_rest();
                return self.watch.check_at_rest(self.game.world_mut());
            }
        }
        panic!("the game never came to rest: {}", self.watch.alive());
    }

    fn note(&mut self, what: String) {
        self.recent.truncate(40);
        self.recent.push_front(what);
    }
}

fn play(seed: u64, steps: u64) -> Result<Tally, String> {
    let (mut run, mut taken) = (Run::new(seed), 0);
    let played = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        while taken < steps {
            taken += 1;
            run.step();
        }
        run.settle();
    }));
    match played {
        Ok(()) => Ok(run.game.world_mut().remove_resource().unwrap()),
        Err(_) => Err(format!(
            "`cargo xtask chaos {taken} {seed}` fails after:\n{}\n",
            Vec::from_iter(run.recent.into_iter().rev()).join("\n")
        )),
    }
}

#[test]
fn no_abuse_breaks_a_promise() {
    let setting = |name, usual: u64| env::var(name).map_or(usual, |it| it.parse().expect(name));
    let steps = setting("GREENROOM_CHAOS_STEPS", 2 * STEPS_A_GAME);
    let (games, mut total) = (steps.div_ceil(STEPS_A_GAME), Tally::default());
    let mut failures = 0;
    for game in 0..games {
        let seed = setting("GREENROOM_CHAOS_SEED", 1).wrapping_add(game);
        match play(seed, STEPS_A_GAME.min(steps - game * STEPS_A_GAME)) {
            Ok(tally) => total.add(tally),
            Err(report) => {
                eprintln!("{report}");
                failures += 1;
            }
        }
        if game % 20 == 19 {
            eprintln!("{} of {steps} steps", (game + 1) * STEPS_A_GAME);
        }
    }
    println!("{steps} steps reached:\n{total}");
    assert_eq!(failures, 0, "of {games} games");
    if steps >= 2 * STEPS_A_GAME {
        assert_eq!(total.never_reached(), [""; 0]);
    }
}

#[test]
fn the_same_seed_gives_the_same_abuse() {
    assert_eq!(play(0, 300).unwrap(), play(0, 300).unwrap());
}
