//! Boxes and rays, made safe for `obvhs`. It has a glam of its own, hence the arrays.

use bevy::{
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};
use obvhs::{aabb::Aabb, ray::Ray};

/// The builders compare areas of boxes, and panic or never end if one is not finite.
const FARTHEST: f32 = 1e12;

pub(super) fn is_sane_point(point: Vec3A) -> bool {
    point.abs().cmplt(Vec3A::splat(FARTHEST)).all()
}

pub(super) fn is_sane(bounds: &Aabb3d) -> bool {
    is_sane_point(bounds.min) && is_sane_point(bounds.max) && bounds.min.cmple(bounds.max).all()
}

pub(super) fn around(points: impl IntoIterator<Item = Vec3A>) -> Option<Aabb3d> {
    let boxes = points.into_iter().map(|at| Aabb3d { min: at, max: at });
    boxes.reduce(|a, b| a.merge(&b))
}

/// The box round `bounds` once that is moved to `pose`.
pub(super) fn moved(bounds: &Aabb3d, pose: &Affine3A) -> Aabb3d {
    let centre = pose.transform_point3a(bounds.center());
    let half_size = pose.matrix3.abs() * bounds.half_size();
    Aabb3d {
        min: centre - half_size,
        max: centre + half_size,
    }
}

pub(super) fn for_tree(bounds: &Aabb3d) -> Aabb {
    Aabb::new(bounds.min.to_array().into(), bounds.max.to_array().into())
}

/// A leaf's box, grown a little so that rounding loses no ray.
///
/// Each `seed` grows it differently: among equal boxes the builders join one pair a pass, which
/// takes quadratic time.
pub(super) fn leaf(bounds: &Aabb3d, seed: u32) -> Aabb {
    let size = bounds.max - bounds.min;
    let farthest = bounds.min.abs().max(bounds.max.abs()).max_element();
    let rounding = size.max_element() * 1e-4 + farthest * 1e-6 + 1e-6;
    let mut bits = u64::from(seed) + 1;
    for _ in 0..2 {
        bits = bits.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        bits ^= bits >> 32;
    }
    let share = |side: u32| ((bits >> (10 * side)) & 1023) as f32 / 1023.0;
    let growth = |sides: [u32; 3]| rounding + Vec3A::from(sides.map(share)) * size * 0.02;
    for_tree(&Aabb3d {
        min: bounds.min - growth([0, 1, 2]),
        max: bounds.max + growth([3, 4, 5]),
    })
}

/// The points `from + step * share`, for shares from 0 to 1. A share is the same in any space.
#[derive(Clone, Copy)]
pub(super) struct Segment {
    pub(super) from: Vec3A,
    pub(super) step: Vec3A,
}

impl Segment {
    pub(super) fn new(from: Vec3A, step: Vec3A) -> Option<Self> {
        let is_usable = is_sane_point(from) && is_sane_point(step) && step != Vec3A::ZERO;
        is_usable.then_some(Self { from, step })
    }

    pub(super) fn moved(&self, pose: &Affine3A) -> Option<Self> {
        Self::new(
            pose.transform_point3a(self.from),
            pose.transform_vector3a(self.step),
        )
    }

    /// A ray that reaches just past `share`.
    pub(super) fn ray(&self, share: f32) -> Ray {
        let [from, step] = [self.from, self.step].map(|it| it.to_array().into());
        Ray::new(from, step, 0.0, share.next_up())
    }
}

/// Where a segment meets a triangle.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub(super) share: f32,
    /// Out of the triangle's front, of any length.
    pub(super) normal: Vec3A,
    pub(super) is_back: bool,
}

impl Crossing {
    /// Replaces `nearest` if this is nearer. Of two faces back to back, the front one is seen.
    pub(super) fn improve(self, nearest: &mut Option<Self>) -> bool {
        let order = |it: Self| (it.share, it.is_back);
        let is_nearer = nearest.is_none_or(|other| order(self) < order(other));
        if is_nearer {
            *nearest = Some(self);
        }
        is_nearer
    }
}
