//! Reading the world: which meshes are scenery, where they are, and which have changed.

use super::{boxes, placements::Placed};
use crate::{
    acting::sight::{AlwaysInShot, SeeThrough},
    actor::{Actor, DoubleOf},
};
use bevy::{
    camera::primitives::Aabb,
    ecs::{
        change_detection::Tick,
        entity_disabling::Disabled,
        system::{SystemChangeTick, SystemParam},
    },
    gltf::{GltfMaterialName, GltfMeshName},
    math::{Affine3A, bounding::Aabb3d},
    mesh::skinning::SkinnedMesh,
    platform::collections::HashMap,
    prelude::*,
};
use std::{mem, time::Duration};

/// No hierarchy is followed further than this, since one can be a loop.
const DEEPEST: usize = 200;
/// Change ticks are looked over in runs of this many, which the compiler vectorises.
const RUN: usize = 256;

/// What changes the meaning of an entity and its descendants, unseen by their change ticks.
type Markers = (
    (SeeThrough, AlwaysInShot, Actor, DoubleOf, Camera),
    (ChildOf, Mesh3d, SkinnedMesh, Disabled),
);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Notes>()
        .add_observer(|on: On<Insert, Markers>, mut notes: ResMut<Notes>| notes.touch(on.entity))
        .add_observer(|on: On<Remove, Markers>, mut notes: ResMut<Notes>| notes.touch(on.entity));
}

/// What is remembered about the world while any of it is watched.
#[derive(Resource, Default)]
struct Notes {
    /// When the meshes were last looked over.
    read_at: Option<Tick>,
    /// The entities that have gained or lost one of the [`Markers`] since.
    touched: Vec<Entity>,
    /// The boxes of meshes that Bevy gives none, or no sane one.
    measured: HashMap<AssetId<Mesh>, Option<Aabb3d>>,
    is_measuring_again: bool,
}

impl Notes {
    fn touch(&mut self, entity: Entity) {
        if self.read_at.is_some() && self.touched.last() != Some(&entity) {
            self.touched.push(entity);
        }
    }

    /// A mesh's box in its own space.
    fn bounds(
        &mut self,
        mesh: &Mesh3d,
        given: Option<&Aabb>,
        assets: Option<&Assets<Mesh>>,
    ) -> Option<Aabb3d> {
        let given = given.map(|it| Aabb3d {
            min: it.min(),
            max: it.max(),
        });
        given.filter(boxes::is_sane).or_else(|| {
            let known = self.measured.entry(mesh.id());
            *known.or_insert_with(|| measure(assets?.get(mesh)?))
        })
    }
}

fn measure(mesh: &Mesh) -> Option<Aabb3d> {
    let Ok(positions) = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION) else {
        return mesh.final_aabb;
    };
    let positions = positions.as_float3()?.iter().map(|&it| Vec3A::from(it));
    boxes::around(positions.filter(|&it| boxes::is_sane_point(it)))
}

type Drawn = (
    Entity,
    Ref<'static, Mesh3d>,
    Ref<'static, GlobalTransform>,
    Ref<'static, InheritedVisibility>,
    Option<Ref<'static, Aabb>>,
);
type Marks = (
    Has<SeeThrough>,
    Has<Camera>,
    Has<Actor>,
    Has<DoubleOf>,
    Has<AlwaysInShot>,
);
type IsPrimitive = Or<(With<GltfMeshName>, With<GltfMaterialName>)>;

/// What an entity's own components make of it and its descendants.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Scenery,
    Protected,
    Person,
    NotScenery,
}

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    drawn: Query<'w, 's, Drawn, Without<SkinnedMesh>>,
    marks: Query<'w, 's, Marks, Allow<Disabled>>,
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    children: Query<'w, 's, &'static Children, Allow<Disabled>>,
    names: Query<'w, 's, &'static Name>,
    primitives: Query<'w, 's, (), IsPrimitive>,
    assets: Option<Res<'w, Assets<Mesh>>>,
    notes: ResMut<'w, Notes>,
    time: Res<'w, Time<Real>>,
    ticks: SystemChangeTick,
}

impl Scene<'_, '_> {
    pub(super) fn now(&self) -> Duration {
        self.time.elapsed()
    }

    pub(super) fn asset(&self, mesh: AssetId<Mesh>) -> Option<&Mesh> {
        self.assets.as_ref()?.get(mesh)
    }

    pub(super) fn name(&self, entity: Entity) -> Option<&str> {
        self.names.get(entity).ok().map(Name::as_str)
    }

    /// Whether this is one material's part of a glTF mesh, whose node is its parent.
    pub(super) fn is_primitive(&self, entity: Entity) -> bool {
        self.primitives.contains(entity)
    }

    pub(super) fn role(&self, entity: Entity) -> Role {
        match self.marks.get(entity) {
            Ok((_, _, true, ..) | (_, _, _, true, _)) => Role::Person,
            Ok((true, ..) | (_, true, ..)) | Err(_) => Role::NotScenery,
            Ok((.., true)) => Role::Protected,
            Ok(_) => Role::Scenery,
        }
    }

    /// The entity, then its ancestors.
    pub(super) fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let above = self.parents.iter_ancestors(entity);
        std::iter::once(entity).chain(above).take(DEEPEST)
    }

    pub(super) fn child(&self, entity: Entity, index: usize) -> Option<Entity> {
        self.children.get(entity).ok()?.get(index).copied()
    }

    /// A visible, unskinned mesh's asset, its box in its own space, and its pose.
    pub(super) fn drawn(&mut self, entity: Entity) -> Option<(AssetId<Mesh>, Aabb3d, Affine3A)> {
        let (_, mesh, pose, _, bounds) = self.drawn.get(entity).ok().filter(|it| it.3.get())?;
        let bounds = (self.notes).bounds(&mesh, bounds.as_deref(), self.assets.as_deref())?;
        Some((mesh.id(), bounds, pose.affine()))
    }

    /// The entity as a piece of scenery, if it is one. It is part of no prop yet.
    pub(super) fn placed(&mut self, entity: Entity) -> Option<Placed> {
        let (mesh, bounds, pose) = self.drawn(entity)?;
        let mut is_protected = false;
        for above in self.lineage(entity) {
            match self.role(above) {
                Role::Scenery => {}
                Role::Protected => is_protected = true,
                Role::Person | Role::NotScenery => return None,
            }
        }
        Some(Placed {
            entity,
            mesh,
            bounds: Some(boxes::moved(&bounds, &pose)).filter(boxes::is_sane)?,
            to_mesh: pose.inverse(),
            is_protected,
            prop: None,
        })
    }

    pub(super) fn mesh_changed(&mut self, mesh: AssetId<Mesh>) {
        self.notes.is_measuring_again |= self.notes.measured.remove(&mesh).is_some();
    }

    /// Stops following changes, and forgets what was noted.
    pub(super) fn stop_watching(&mut self) {
        *self.notes = default();
    }

    /// Lists what has gained or lost a marker since the last call, with all its descendants.
    pub(super) fn take_touched(&mut self, into: &mut Vec<Entity>) {
        let touched = &mut self.notes.touched;
        touched.sort_unstable();
        touched.dedup();
        let (mut next, roots) = (0, touched.len());
        while let Some(&entity) = touched.get(next) {
            // One that was touched itself is not listed twice, which also ends any loop.
            for child in self.children.relationship_sources::<Children>(entity) {
                if touched[..roots].binary_search(&child).is_err() {
                    touched.push(child);
                }
            }
            next += 1;
        }
        into.append(touched);
    }

    /// Visits the meshes that have changed since the last call, and with `and_the_rest` the others
    /// too. `visit` is told which, and gets the box in the world of one that is visible.
    pub(super) fn for_each_changed(
        &mut self,
        and_the_rest: bool,
        mut visit: impl FnMut(Entity, bool, Option<Aabb3d>),
    ) {
        let (now, notes) = (self.ticks.this_run().get(), &mut *self.notes);
        let since = notes.read_at.replace(self.ticks.this_run());
        let window = since.map_or(0, |since| now.wrapping_sub(since.get()));
        let is_new = |tick: &Tick| now.wrapping_sub(tick.get()) < window;
        let is_measuring_again = mem::take(&mut notes.is_measuring_again);
        let mut report =
            |entity, has_changed, shown: Option<(&_, &GlobalTransform, Option<&_>)>| {
                let bounds = shown.and_then(|(mesh, pose, bounds)| {
                    let bounds = notes.bounds(mesh, bounds, self.assets.as_deref())?;
                    Some(boxes::moved(&bounds, &pose.affine()))
                });
                visit(entity, has_changed, bounds);
            };

        let Ok(tables) = self.drawn.contiguous_iter() else {
            // The game disables entities by a sparse component, so there are no columns to read.
            for (entity, mesh, pose, visibility, bounds) in &self.drawn {
                let shown = (&*mesh, &*pose, bounds.as_deref());
                report(entity, true, visibility.get().then_some(shown));
            }
            return;
        };
        for (entities, meshes, poses, visibilities, bounds) in tables {
            let is_remeasured = is_measuring_again && bounds.is_none();
            let columns = [
                meshes.changed_ticks_slice(),
                poses.changed_ticks_slice(),
                visibilities.changed_ticks_slice(),
            ];
            let boxes = bounds.as_ref().map(|it| it.changed_ticks_slice());
            let has_changed = |rows: std::ops::Range<usize>| {
                let any = |ticks: &[Tick]| ticks.iter().fold(false, |any, it| any | is_new(it));
                let mut columns = columns.into_iter().chain(boxes);
                is_remeasured || columns.any(|ticks| any(&ticks[rows.clone()]))
            };
            for start in (0..entities.len()).step_by(RUN) {
                let rows = start..entities.len().min(start + RUN);
                let any_has_changed = has_changed(rows.clone());
                for row in rows.take_while(|_| any_has_changed || and_the_rest) {
                    let has_changed = any_has_changed && has_changed(row..row + 1);
                    if has_changed || and_the_rest {
                        let bounds = bounds.as_ref().map(|it| &it[row]);
                        let shown = (&meshes[row], &poses[row], bounds);
                        let shown = visibilities[row].get().then_some(shown);
                        report(entities[row], has_changed, shown);
                    }
                }
            }
        }
    }
}
