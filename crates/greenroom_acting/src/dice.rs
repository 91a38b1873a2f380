//! Seeded chance. Each habit has its own stream, so that the frame rate cannot reorder the draws.

use glam::FloatExt;
use rand_pcg::{Pcg32, rand_core::Rng};

pub(crate) struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64, habit: &[u8; 8]) -> Self {
        let stream = u64::from_be_bytes(*habit);
        Self(Pcg32::new(seed ^ stream, stream))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least.lerp(most, (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    /// 1 or -1.
    pub fn side(&mut self) -> f32 {
        if self.chance(0.5) { 1.0 } else { -1.0 }
    }
}
