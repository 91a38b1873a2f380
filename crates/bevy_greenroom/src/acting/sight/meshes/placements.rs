//! Where the watched meshes are: a tree of their boxes, mended as they come, move and go.

use super::boxes::{self, Segment};
use bevy::{
    ecs::entity::EntityHashMap,
    math::{
        Affine3A,
        bounding::{Aabb3d, IntersectsVolume},
    },
    prelude::*,
};
use obvhs::{bvh2::Bvh2, ray::RayHit};

/// A mesh in the world.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub(super) entity: Entity,
    pub(super) mesh: AssetId<Mesh>,
    pub(super) bounds: Aabb3d,
    pub(super) to_mesh: Affine3A,
    pub(super) is_protected: bool,
    pub(super) prop: Option<Entity>,
}

#[derive(Default)]
pub(super) struct Placements {
    /// A slot's index is its primitive's id in the tree.
    slots: Vec<Option<Placed>>,
    free: Vec<u32>,
    slot_of: EntityHashMap<u32>,
    tree: Bvh2,
}

impl Placements {
    pub(super) fn contains(&self, entity: Entity) -> bool {
        self.slot_of.contains_key(&entity)
    }

    pub(super) fn get_mut(&mut self, entity: Entity) -> Option<&mut Placed> {
        self.slots[*self.slot_of.get(&entity)? as usize].as_mut()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Placed> {
        self.slots.iter().flatten()
    }

    /// Returns the entity's earlier placement. The box must be sane.
    pub(super) fn insert(&mut self, placed: Placed) -> Option<Placed> {
        let slot = *self.slot_of.entry(placed.entity).or_insert_with(|| {
            self.free.pop().unwrap_or_else(|| {
                self.slots.push(None);
                self.slots.len() as u32 - 1
            })
        });
        let leaf = boxes::leaf(&placed.bounds, slot);
        let earlier = self.slots[slot as usize].replace(placed);
        match earlier {
            Some(earlier) if earlier.bounds == placed.bounds => {}
            Some(_) => _ = self.tree.move_primitive(leaf, slot),
            None => _ = self.tree.insert_primitive(leaf, slot),
        }
        earlier
    }

    pub(super) fn remove(&mut self, entity: Entity) -> Option<Placed> {
        let slot = self.slot_of.remove(&entity)?;
        self.tree.remove_primitive(slot);
        self.free.push(slot);
        self.slots[slot as usize].take()
    }

    fn in_leaf(&self, index: usize) -> Option<&Placed> {
        self.slots[self.tree.primitive_indices[index] as usize].as_ref()
    }

    pub(super) fn for_each_in<'a>(&'a self, bounds: &Aabb3d, mut visit: impl FnMut(&'a Placed)) {
        self.tree
            .aabb_traverse(boxes::for_tree(bounds), |tree, node| {
                let placed = self.in_leaf(tree.nodes[node as usize].first_index as usize);
                if let Some(placed) = placed.filter(|it| it.bounds.intersects(bounds)) {
                    visit(placed);
                }
                true
            });
    }

    /// Visits the meshes whose boxes a segment meets, roughly in order. `visit` may cut it short
    /// by returning a share.
    pub(super) fn for_each_along<'a>(
        &'a self,
        segment: &Segment,
        mut visit: impl FnMut(&'a Placed) -> Option<f32>,
    ) {
        let test = |_: &_, index| {
            let share = self.in_leaf(index).and_then(&mut visit);
            share.map_or(f32::INFINITY, f32::next_up)
        };
        (self.tree).ray_traverse(segment.ray(1.0), &mut RayHit::none(), test);
    }
}
