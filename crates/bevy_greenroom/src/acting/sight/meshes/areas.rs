//! The parts of the world whose scenery is known.

use super::boxes::is_sane;
use bevy::{
    math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume},
    prelude::*,
};
use std::time::Duration;

/// A prop that a ray meets is known whole, with what stands on it, if this much more is watched.
const PROP_REACH: f32 = 3.0;
/// A new area is larger again by this much, so that the next rays find it ready.
const SLACK: f32 = 3.0;
/// How long an area is kept after it was last wanted.
const KEPT: Duration = Duration::from_secs(30);
/// The same once there are `MANY`, as a fast traveller leaves behind.
const KEPT_AMONG_MANY: Duration = Duration::from_secs(1);
const MANY: usize = 16;

#[derive(Default)]
pub(super) struct Areas(Vec<Area>);

struct Area {
    bounds: Aabb3d,
    wanted_at: Duration,
    is_gathered: bool,
}

impl Areas {
    /// Keeps `bounds` watched.
    pub(super) fn want(&mut self, bounds: Aabb3d, now: Duration) {
        if !is_sane(&bounds) {
            return;
        }
        let bounds = bounds.grow(Vec3A::splat(PROP_REACH));
        match self.0.iter_mut().find(|area| area.bounds.contains(&bounds)) {
            Some(area) => area.wanted_at = now,
            None => self.0.push(Area {
                bounds: bounds.grow(Vec3A::splat(SLACK)),
                wanted_at: now,
                is_gathered: false,
            }),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn touch(&self, bounds: &Aabb3d) -> bool {
        self.0.iter().any(|area| area.bounds.intersects(bounds))
    }

    /// Whether an area has been added whose meshes have not been looked for.
    pub(super) fn has_new(&self) -> bool {
        self.0.iter().any(|area| !area.is_gathered)
    }

    pub(super) fn mark_gathered(&mut self) {
        self.0.iter_mut().for_each(|area| area.is_gathered = true);
    }

    /// Drops the areas that nobody has wanted lately, and says whether there were any.
    pub(super) fn expire(&mut self, now: Duration) -> bool {
        let before = self.0.len();
        let kept = if before > MANY { KEPT_AMONG_MANY } else { KEPT };
        (self.0).retain(|area| now.saturating_sub(area.wanted_at) <= kept);
        self.0.len() < before
    }
}
