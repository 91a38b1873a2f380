//! Seeded randomness that is the same on every platform and in every version.

use rand_pcg::{Pcg32, rand_core::Rng};

#[derive(Clone, Copy)]
pub(crate) enum Stream {
    /// Drawn on by conversations.
    Story,
    /// Drawn on by the game's own questions, which may be asked every frame.
    Queries,
}

impl Stream {
    pub fn all_from(seed: u64) -> [Random; 2] {
        // The generator's first draws from neighbouring seeds are alike, so the seed is stirred.
        let stirred = (seed ^ (seed >> 31))
            .wrapping_mul(0x9E37_79B9_7F4A_7C15)
            .rotate_left(29);
        [0, 1].map(|stream| Random {
            generator: Pcg32::new(stirred, stream),
            script: None,
        })
    }

    pub fn all_resumed(states: [u64; 2]) -> [Random; 2] {
        [0, 1].map(|stream| Random {
            generator: Pcg32::from_state(states[stream], stream as u64),
            script: None,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Random {
    generator: Pcg32,
    /// Set by a search that wants to try every outcome.
    pub script: Option<Box<Script>>,
}

/// Outcomes to give in place of chance, and a record of the draws that were made.
#[derive(Clone, Debug, Default)]
pub(crate) struct Script {
    pub outcomes: Option<Vec<u64>>,
    /// How many outcomes each draw had.
    pub draws: Vec<u64>,
}

/// A number has this many bits of precision.
const FRACTIONS: u64 = 1 << 53;

impl Random {
    /// A generator on a stream that the story's own two do not use.
    pub fn for_barks(state: u64) -> Self {
        Self {
            generator: Pcg32::from_state(state, 2),
            script: None,
        }
    }

    /// Starts the story's own stream afresh.
    pub fn reseed(&mut self, seed: u64) {
        let [fresh, _] = Stream::all_from(seed);
        self.generator = fresh.generator;
    }

    pub fn state(&self) -> u64 {
        self.generator.state()
    }

    /// From 0 up to but not including `count`, which is at least 1.
    pub fn below(&mut self, count: u64) -> u64 {
        if let Some(script) = &mut self.script {
            script.draws.push(count);
            if let Some(outcomes) = &script.outcomes {
                return outcomes
                    .get(script.draws.len() - 1)
                    .map_or(0, |n| (*n).min(count - 1));
            }
        }
        ((u128::from(self.generator.next_u64()) * u128::from(count)) >> 64) as u64
    }

    /// From 0 up to but not including 1.
    pub fn unit(&mut self) -> f64 {
        self.below(FRACTIONS) as f64 / FRACTIONS as f64
    }

    /// The lower bound plus a whole number, up to and including the higher.
    pub fn between(&mut self, a: f64, b: f64) -> f64 {
        let (low, high) = (a.min(b), a.max(b));
        low + self.below(((high - low) as u64).min(FRACTIONS) + 1) as f64
    }
}
