//! What a hand has to keep out of.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::motion::ease;

/// Something beside a character: a table, a wall or another person. It is in model space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// The level direction in which it lies.
    pub direction: Vec3,
    /// How far that way from the origin it begins.
    pub distance: f32,
    /// How high it is. A wall or a person is infinitely high.
    pub top: f32,
}

impl Obstacle {
    /// How far back a point of a hand of this radius has to come.
    pub(super) fn overlap(&self, point: Vec3, radius: f32) -> f32 {
        let beyond = point.dot(self.direction) + radius - self.distance;
        let height = (point.y - self.top).max(0.0);
        beyond.max(0.0) * ease(height, 4.0 * radius, 1.5 * radius)
    }
}

/// Moves a point out of a rounded upright box, which reaches `half` to the side and the front.
pub(super) fn outside_trunk(point: Vec3, middle: Vec3, half: Vec2) -> Vec3 {
    let offset = (point - middle).xz();
    let depth = ((offset / half) * (offset / half)).length().sqrt();
    // Above the shoulders it is the head that is in the way.
    let share = ease(point.y - middle.y, 0.4 * half.x, 0.0);
    let push = offset * (1.0 / depth.clamp(0.3, 1.0) - 1.0) * share;
    point + Vec3::new(push.x, 0.0, push.y)
}

pub(super) fn outside_ball(point: Vec3, middle: Vec3, radius: f32) -> Vec3 {
    middle + (point - middle).clamp_length_min(radius)
}
