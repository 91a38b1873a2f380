//! Curves that give the same motion at any frame rate.

use std::ops::{Add, Mul, Sub};

/// A critically damped follower, solved exactly. It is 95% there after 4.74 / rate seconds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spring<T> {
    pub value: T,
    speed: T,
}

impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>> Spring<T> {
    pub fn follow(&mut self, target: T, rate: f32, seconds: f32) -> T {
        let gap = self.value - target;
        let pull = (self.speed + gap * rate) * seconds;
        let decay = (-rate * seconds).exp();
        self.speed = (self.speed - pull * rate) * decay;
        self.value = target + (gap + pull) * decay;
        self.value
    }
}

/// From 0 at `from` to 1 at `to`, with gentle ends.
pub(crate) fn ease(at: f32, from: f32, to: f32) -> f32 {
    let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Rises from `age` 0, stays at 1, and falls again.
pub(crate) fn swell(age: f32, rise: f32, stay: f32, fall: f32) -> f32 {
    ease(age, 0.0, rise) * ease(age, rise + stay + fall, rise + stay)
}

/// A smooth wander from -1 to 1 that does not visibly repeat.
pub(crate) fn drift(time: f64, phase: f64) -> f32 {
    (0.6 * (time + phase).sin() + 0.4 * (2.37 * time + 3.1 * phase).sin()) as f32
}
