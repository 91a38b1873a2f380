//! The scenery in the watched areas: keeping it current, and casting rays at it.

use super::{
    areas::Areas,
    boxes::{self, Crossing, Segment},
    load::Load,
    placements::{Placed, Placements},
    props::prop_of,
    scene::{Role, Scene},
    shapes::Shapes,
};
use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use std::{
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

/// How often the shapes that nothing near uses are freed.
const FREEING_INTERVAL: Duration = Duration::from_secs(10);

/// The scene's meshes as they were last drawn.
#[derive(Resource, Default)]
pub(crate) struct MeshScenery {
    areas: Areas,
    placements: Placements,
    shapes: Shapes,
    props: EntityHashMap<Aabb3d>,
    feet: Vec<Vec3A>,
    /// Worked out when a ray first needs one, and good until the next update.
    loads: Mutex<EntityHashMap<Load>>,
    /// Whether there has been an update in this frame.
    is_current: bool,
    freed_at: Duration,
    /// These three are kept only for their memory.
    changed: Vec<Entity>,
    unsorted: Vec<Entity>,
    too_large: EntityHashSet,
}

/// Where a ray meets the scenery.
#[derive(Debug, Clone, Copy)]
pub(crate) struct MeshHit {
    pub(crate) distance: f32,
    /// Out of the triangle's front, so it points along the ray at a back face.
    pub(crate) normal: Vec3,
    /// What the triangle is part of, and its box, if that can be left out.
    pub(crate) prop: Option<(Entity, Aabb3d)>,
    /// Whether the triangle is [`AlwaysInShot`](crate::AlwaysInShot).
    pub(crate) protected: bool,
}

impl MeshScenery {
    /// The first thing between two points, with some props left out. Only the meshes that reach
    /// into the live region are sure to be known.
    pub(crate) fn hit(&self, from: Vec3, to: Vec3, ignoring: &[Entity]) -> Option<MeshHit> {
        let mut loads = self.loads();
        let mut is_in_load = |prop, mesh| self.load(&mut loads, prop).meshes.contains(&mesh);
        let is_left_out = |mesh| ignoring.iter().any(|&prop| is_in_load(prop, mesh));
        let (crossing, placed) = self.nearest(from, to, is_left_out)?;
        let prop = (placed.prop).filter(|&prop| !self.load(&mut loads, prop).must_stay);
        let normal = placed.to_mesh.matrix3.transpose() * crossing.normal.normalize_or_zero();
        Some(MeshHit {
            distance: crossing.share * from.distance(to),
            normal: normal.normalize_or_zero().into(),
            prop: prop.and_then(|prop| Some((prop, *self.props.get(&prop)?))),
            protected: placed.is_protected,
        })
    }

    /// The meshes to leave out with a prop: its own, and those of what it bears.
    pub(crate) fn meshes_of(&self, prop: Entity) -> impl Iterator<Item = Entity> + use<> {
        let meshes = self.load(&mut self.loads(), prop).meshes.clone();
        meshes.into_iter()
    }

    /// How far it is to the first thing between two points. Unlike `hit`, it never allocates.
    pub(crate) fn distance(&self, from: Vec3, to: Vec3) -> Option<f32> {
        Some(self.nearest(from, to, |_| false)?.0.share * from.distance(to))
    }

    fn nearest(
        &self,
        from: Vec3,
        to: Vec3,
        mut is_left_out: impl FnMut(Entity) -> bool,
    ) -> Option<(Crossing, &Placed)> {
        let segment = Segment::new(from.into(), (to - from).into())?;
        let (mut nearest, mut owner) = (None::<Crossing>, None);
        self.placements.for_each_along(&segment, |placed| {
            let limit = nearest.map_or(1.0, |it| it.share);
            let shape = self.shapes.get(placed.mesh)?;
            let crossing = shape.cast(&segment.moved(&placed.to_mesh)?, limit)?;
            (!is_left_out(placed.entity) && crossing.improve(&mut nearest)).then(|| {
                owner = Some(placed);
                crossing.share
            })
        });
        nearest.zip(owner)
    }

    fn loads(&self) -> MutexGuard<'_, EntityHashMap<Load>> {
        self.loads.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn load<'a>(&self, loads: &'a mut EntityHashMap<Load>, prop: Entity) -> &'a Load {
        let work_out = || Load::of(prop, &self.placements, &self.props, &self.feet);
        loads.entry(prop).or_insert_with(work_out)
    }

    /// Tells it where people stand, so that nothing is taken from under them.
    pub(super) fn set_feet(&mut self, feet: impl Iterator<Item = Vec3A>) {
        self.feet.clear();
        self.feet.extend(feet);
        self.loads().clear();
    }

    /// Has the meshes that reach into `bounds` known from the next update on.
    pub(super) fn watch(&mut self, bounds: Aabb3d, scene: &Scene) {
        self.areas.want(bounds, scene.now());
    }

    /// Does what is needed to cast within `bounds` at any point of a frame.
    pub(super) fn ready_within(&mut self, bounds: Aabb3d, scene: &mut Scene) {
        self.watch(bounds, scene);
        if !self.is_current || self.areas.has_new() {
            self.update(scene);
        }
        self.copy_what_is_missing(scene);
    }

    pub(super) fn copy_what_is_missing(&mut self, scene: &Scene) {
        self.shapes.copy_what_is_missing(scene);
    }

    pub(super) fn mesh_changed(&mut self, mesh: AssetId<Mesh>, scene: &mut Scene) {
        self.shapes.mesh_changed(mesh);
        scene.mesh_changed(mesh);
    }

    /// Catches up with the world.
    pub(super) fn update(&mut self, scene: &mut Scene) {
        if self.areas.is_empty() {
            return;
        }
        self.is_current = true;
        scene.for_each_changed(self.areas.has_new(), |entity, has_changed, bounds| {
            let is_near = bounds.is_some_and(|bounds| self.areas.touch(&bounds));
            let matters = match has_changed {
                true => is_near || self.placements.contains(entity),
                false => is_near && !self.placements.contains(entity),
            };
            if matters {
                self.changed.push(entity);
            }
        });
        self.areas.mark_gathered();
        let placements = &mut self.placements;
        (self.changed).retain(|&entity| !absorb_ripple(placements, entity, scene));
        scene.take_touched(&mut self.changed);
        self.place_changed(scene);
    }

    /// Does a frame's share of the slow work, and frees what is no longer near.
    pub(super) fn end_frame(&mut self, scene: &mut Scene) {
        self.is_current = false;
        let now = scene.now();
        if self.areas.expire(now) {
            let far = (self.placements.iter()).filter(|it| !self.areas.touch(&it.bounds));
            self.changed.extend(far.map(|placed| placed.entity));
            self.place_changed(scene);
            if self.areas.is_empty() {
                scene.stop_watching();
            }
        }
        if now.saturating_sub(self.freed_at) >= FREEING_INTERVAL {
            self.freed_at = now;
            self.shapes.drop_unused();
        }
        self.shapes.work(scene);
    }

    fn place_changed(&mut self, scene: &mut Scene) {
        let mut changed = mem::take(&mut self.changed);
        changed.sort_unstable();
        changed.dedup();
        // A prop's parts are found by its box, so this comes before any of them is moved.
        for &entity in &changed {
            let own = self.placements.get_mut(entity).and_then(|it| it.prop);
            for prop in scene.lineage(entity).chain(own) {
                self.break_up(prop);
            }
        }
        for entity in changed.drain(..) {
            let placed = scene.placed(entity);
            let earlier = match placed.filter(|it| self.areas.touch(&it.bounds)) {
                Some(placed) => {
                    self.shapes.add_user(placed.mesh, entity);
                    self.unsorted.push(entity);
                    self.placements.insert(placed)
                }
                None => self.placements.remove(entity),
            };
            if let Some(earlier) = earlier {
                self.shapes.remove_user(earlier.mesh);
            }
        }
        self.changed = changed;
        self.sort_into_props(scene);
    }

    /// Forgets a prop, if this is one, and lists its meshes to be sorted again.
    fn break_up(&mut self, prop: Entity) {
        let Some(bounds) = self.props.remove(&prop) else {
            return;
        };
        let first = self.unsorted.len();
        self.placements.for_each_in(&bounds, |placed| {
            if placed.prop == Some(prop) {
                self.unsorted.push(placed.entity);
            }
        });
        for &mesh in &self.unsorted[first..] {
            if let Some(placed) = self.placements.get_mut(mesh) {
                placed.prop = None;
            }
        }
    }

    fn sort_into_props(&mut self, scene: &mut Scene) {
        while let Some(mesh) = self.unsorted.pop() {
            let is_unsorted = |it: &mut Placed| it.prop.is_none() && !it.is_protected;
            if self.placements.get_mut(mesh).is_some_and(is_unsorted)
                && let Some((prop, bounds)) = prop_of(mesh, scene, &mut self.too_large)
            {
                self.props.insert(prop, bounds);
                self.claim(prop, prop, scene);
            }
        }
        if !self.too_large.is_empty() {
            self.too_large.clear();
        }
    }

    /// Makes the meshes at and below `part` belong to `prop`, in place of any smaller one.
    fn claim(&mut self, part: Entity, prop: Entity, scene: &Scene) {
        if part != prop {
            self.props.remove(&part);
        }
        if let Some(placed) = self.placements.get_mut(part) {
            placed.prop = Some(prop);
        }
        for child in (0..).map_while(|index| scene.child(part, index)) {
            if scene.role(child) == Role::Scenery {
                self.claim(child, prop, scene);
            }
        }
    }
}

/// Whether fixed scenery has only changed its box a little, as water does in every frame. It keeps
/// its place, in a box that holds both.
fn absorb_ripple(placements: &mut Placements, entity: Entity, scene: &mut Scene) -> bool {
    const RIPPLE: f32 = 0.25;
    let known = placements.get_mut(entity).filter(|it| it.prop.is_none());
    let Some((&mut known, (mesh, bounds, pose))) = known.zip(scene.drawn(entity)) else {
        return false;
    };
    let now = boxes::moved(&bounds, &pose);
    let is_ripple = (mesh, pose.inverse()) == (known.mesh, known.to_mesh)
        && now.min.abs_diff_eq(known.bounds.min, RIPPLE)
        && now.max.abs_diff_eq(known.bounds.max, RIPPLE);
    if is_ripple && !known.bounds.contains(&now) {
        let bounds = known.bounds.merge(&now);
        placements.insert(Placed { bounds, ..known });
    }
    is_ripple
}
