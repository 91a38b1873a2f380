//! The test's own seeded randomness.

use bevy::prelude::*;
use rand_pcg::{Pcg32, rand_core::Rng};

#[derive(Resource)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), 11))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.below(among.len().max(1))).cloned()
    }

    /// A point up to `reach` from the origin along each axis.
    pub fn point(&mut self, reach: f32) -> Vec3 {
        let shares = [(); 3].map(|()| self.0.next_u32() as f32 / u32::MAX as f32);
        (Vec3::from(shares) * 2.0 - 1.0) * reach
    }

    /// A point on the ground, up to `reach` from the origin along each axis.
    pub fn offset(&mut self, reach: f32) -> Vec3 {
        let mut along = || (self.below(201) as f32 / 100.0 - 1.0) * reach;
        vec3(along(), 0.0, along())
    }
}
