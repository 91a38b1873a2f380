//! Asking a test game what a camera would see.

use super::TestGame;
use crate::acting::sight::{self, meshes::MeshScenery};
use bevy::{math::bounding::Aabb3d, prelude::*};

#[doc(hidden)]
impl TestGame {
    /// The distance from `from` to the first scenery on the way to `to`, as the director finds it.
    pub fn first_hit(&mut self, from: Vec3, to: Vec3) -> Option<f32> {
        sight::first_hit(self.world_mut(), from, to)
    }

    /// The meshes that a stage may leave out of a shot to be rid of the first mesh between two
    /// points: a prop, and what it bears. There are none if the way is clear or that mesh must stay.
    pub fn prop_between(&mut self, from: Vec3, to: Vec3) -> Vec<Entity> {
        let span = Aabb3d::from_min_max(from.min(to), from.max(to));
        sight::meshes::ready_within(self.world_mut(), span);
        let scenery = self.world().resource::<MeshScenery>();
        let prop = scenery.hit(from, to, &[]).and_then(|hit| hit.prop);
        prop.map_or(Vec::new(), |(prop, _)| scenery.meshes_of(prop).collect())
    }
}
