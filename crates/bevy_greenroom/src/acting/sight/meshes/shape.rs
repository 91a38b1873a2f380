//! One mesh's triangles, and the tree over them.

use super::boxes::{self, Crossing, Segment};
use bevy::{
    mesh::{Indices, MeshAccessError, PrimitiveTopology},
    prelude::*,
};
use obvhs::{
    bvh2::{Bvh2, leaf_collapser::collapse},
    ploc::{PlocBuilder, PlocSearchDistance, SortPrecision},
    ray::RayHit,
};
use std::sync::{
    OnceLock, PoisonError, RwLock,
    atomic::{AtomicU32, Ordering},
};

/// Building a tree costs some dozens of passes over the triangles. So a glance does not wait for
/// one, and a director with hundreds of rays does.
const RAYS_WITHOUT_A_TREE: u32 = 8;
/// How far outside a triangle still counts, as a share of its size, so that seams do not leak.
const SEAM: f32 = 1e-5;

type Triangle = [Vec3; 3];

/// A copy of a mesh's corners, which another thread can read. It is taken a slice at a time.
#[derive(Default)]
pub(super) struct Snapshot {
    positions: Vec<[f32; 3]>,
    indices: Option<Vec<u32>>,
    /// How many positions and indices the whole has.
    counts: (usize, Option<usize>),
}

impl Snapshot {
    /// Copies up to `budget` more bytes, takes them off it, and says whether the copy is whole.
    pub(super) fn copy(
        &mut self,
        mesh: &Mesh,
        budget: &mut usize,
    ) -> Result<bool, MeshAccessError> {
        if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
            *self = default();
            return Ok(true);
        }
        let positions = mesh.try_attribute_option(Mesh::ATTRIBUTE_POSITION)?;
        let positions = positions.and_then(|it| it.as_float3()).unwrap_or_default();
        let indices = mesh.try_indices_option()?;
        let counts = (positions.len(), indices.map(Indices::len));
        if counts != self.counts {
            *self = Self {
                positions: Vec::with_capacity(counts.0),
                indices: counts.1.map(Vec::with_capacity),
                counts,
            };
        }
        let mut is_whole = copy_slice(positions, &mut self.positions, budget);
        if let Some((indices, copy)) = indices.zip(self.indices.as_mut()) {
            is_whole &= match indices {
                Indices::U16(indices) => copy_slice(indices, copy, budget),
                Indices::U32(indices) => copy_slice(indices, copy, budget),
            };
        }
        Ok(is_whole)
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.counts.1.unwrap_or(self.counts.0) / 3
    }

    /// Those with three real corners and an area.
    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        let corner = |corner: usize| {
            let index = (self.indices.as_ref()).map_or(corner, |indices| indices[corner] as usize);
            let position = Vec3::from(*self.positions.get(index)?);
            boxes::is_sane_point(position.into()).then_some(position)
        };
        (0..self.triangle_count()).filter_map(move |triangle| {
            let first = 3 * triangle;
            let [a, b, c] = [corner(first)?, corner(first + 1)?, corner(first + 2)?];
            ((b - a).cross(c - a) != Vec3::ZERO).then_some([a, b, c])
        })
    }
}

fn copy_slice<A: Copy + Into<B>, B>(all: &[A], copy: &mut Vec<B>, budget: &mut usize) -> bool {
    let rest = &all[copy.len()..];
    let slice = &rest[..rest.len().min(budget.div_ceil(size_of::<B>()))];
    copy.extend(slice.iter().map(|&item| item.into()));
    *budget = budget.saturating_sub(slice.len() * size_of::<B>());
    slice.len() == rest.len()
}

/// A mesh that rays can be cast at. The answers are the same before and after its tree is built.
pub(super) struct Shape {
    /// Emptied once there is a tree.
    snapshot: RwLock<Snapshot>,
    tree: OnceLock<Tree>,
    rays_without_a_tree: AtomicU32,
}

impl Shape {
    pub(super) fn new(snapshot: Snapshot) -> Self {
        Self {
            snapshot: RwLock::new(snapshot),
            tree: OnceLock::new(),
            rays_without_a_tree: AtomicU32::new(0),
        }
    }

    pub(super) fn is_built(&self) -> bool {
        self.tree.get().is_some()
    }

    /// Builds the tree, or waits for the thread that has begun to.
    pub(super) fn build(&self) {
        self.tree.get_or_init(|| {
            Tree::new(&self.snapshot.read().unwrap_or_else(PoisonError::into_inner))
        });
        let mut snapshot = self
            .snapshot
            .write()
            .unwrap_or_else(PoisonError::into_inner);
        *snapshot = default();
    }

    /// The first triangle within the share `limit` of a segment in the mesh's space.
    pub(super) fn cast(&self, segment: &Segment, limit: f32) -> Option<Crossing> {
        if !self.is_built() {
            let snapshot = self.snapshot.read().unwrap_or_else(PoisonError::into_inner);
            let rays = self.rays_without_a_tree.fetch_add(1, Ordering::Relaxed);
            if rays < RAYS_WITHOUT_A_TREE && !self.is_built() {
                let mut nearest = None;
                for crossing in (snapshot.triangles()).filter_map(|it| cross(segment, &it, limit)) {
                    crossing.improve(&mut nearest);
                }
                return nearest;
            }
            drop(snapshot);
            self.build();
        }
        self.tree.get()?.cast(segment, limit)
    }
}

struct Tree {
    bvh: Bvh2,
    /// In the order of the tree's leaves.
    triangles: Vec<Triangle>,
}

impl Tree {
    /// This avoids the crate's ready-made builders, which read a clock that the web has not got.
    fn new(snapshot: &Snapshot) -> Self {
        let triangles = Vec::from_iter(snapshot.triangles());
        let leaves = triangles.iter().zip(0..).filter_map(|(triangle, index)| {
            Some(boxes::leaf(
                &boxes::around(triangle.map(Vec3A::from))?,
                index,
            ))
        });
        let mut bvh = PlocBuilder::with_capacity(triangles.len()).build(
            PlocSearchDistance::Low,
            &Vec::from_iter(leaves),
            Vec::from_iter(0..triangles.len() as u32),
            SortPrecision::U64,
            2,
        );
        collapse(&mut bvh, 8, 3.0);
        let order = std::mem::take(&mut bvh.primitive_indices).into_iter();
        let triangles = order.map(|index| triangles[index as usize]).collect();
        Self { bvh, triangles }
    }

    fn cast(&self, segment: &Segment, limit: f32) -> Option<Crossing> {
        let mut nearest = None;
        let test = |_: &_, index: usize| match cross(segment, &self.triangles[index], limit) {
            Some(crossing) if crossing.improve(&mut nearest) => crossing.share.next_up(),
            _ => f32::INFINITY,
        };
        (self.bvh).ray_traverse(segment.ray(limit), &mut RayHit::none(), test);
        nearest
    }
}

/// Möller and Trumbore's test, for either face. The crate's own lets a ray through a shared edge.
fn cross(segment: &Segment, triangle: &Triangle, limit: f32) -> Option<Crossing> {
    let [a, b, c] = triangle.map(Vec3A::from);
    let (ab, ac, offset) = (b - a, c - a, segment.from - a);
    let (normal, moment) = (ab.cross(ac), offset.cross(segment.step));
    let approach = -normal.dot(segment.step);
    let (u, v) = (ac.dot(moment) / approach, -ab.dot(moment) / approach);
    let share = normal.dot(offset) / approach;
    let is_inside = u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM;
    (is_inside && (0.0..=limit).contains(&share)).then_some(Crossing {
        share,
        normal,
        is_back: approach < 0.0,
    })
}
