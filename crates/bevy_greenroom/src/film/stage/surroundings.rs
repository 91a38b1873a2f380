//! The scenery round a stage, as the director asks about it.

use super::{
    Stage, StageLive,
    space::{Drawn, StageSpace},
};
use crate::{
    acting::sight::{
        self,
        meshes::{MeshScenery, SightRegion},
    },
    actor::nearby::Nearby,
};
use bevy::{
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use greenroom_framing::{Hit, Prop, PropId, Scenery};
use std::cell::RefCell;

/// How far outside a stage's volume its cameras may stand.
const CAMERA_REACH: f32 = 5.0;

/// Has the scenery readied round the stages that the player is near.
pub(super) fn watch_stages(
    mut region: ResMut<SightRegion>,
    nearby: Res<Nearby<Stage>>,
    stages: Query<&Stage>,
    live: Query<(Entity, &Stage), With<StageLive>>,
    drawn: Drawn,
) {
    let near = nearby
        .iter()
        .filter_map(|it| Some((it, stages.get(it).ok()?)));
    region.prepare.clear();
    region
        .prepare
        .extend(near.map(|(entity, stage)| reach_of(&drawn, entity, stage)));
    region.live = live
        .iter()
        .next()
        .map(|(entity, stage)| reach_of(&drawn, entity, stage));
}

/// The box in the world within which a stage's rays are cast.
pub(super) fn reach_of(drawn: &Drawn, entity: Entity, stage: &Stage) -> Aabb3d {
    let pose = drawn.pose(entity);
    let size = stage.size_at(&pose).abs();
    let across = size.xz().length() / 2.0;
    Aabb3d::new(
        pose.translation,
        vec3(across, size.y, across) + CAMERA_REACH,
    )
}

pub(super) fn prop_entity(id: PropId) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

/// The scene's own meshes.
pub(super) struct Meshes<'a>(pub(super) &'a MeshScenery, pub(super) &'a StageSpace);

impl Scenery for Meshes<'_> {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [from, to] = [from, to].map(|point| self.1.to_world.transform_point3(point));
        self.0.distance(from, to)
    }

    fn hit(&self, from: Vec3, to: Vec3, ignoring: &[PropId]) -> Option<Hit> {
        let Self(meshes, space) = self;
        let [from, to] = [from, to].map(|point| space.to_world.transform_point3(point));
        let ignoring = Vec::from_iter(ignoring.iter().copied().filter_map(prop_entity));
        let found = meshes.hit(from, to, &ignoring)?;
        let mut hit = Hit::new(found.distance);
        hit.normal = Some(space.from_world.transform_vector3(found.normal));
        hit.protected = found.protected;
        hit.prop = found.prop.map(|(prop, bounds)| {
            let centre = space.from_world.transform_point3a(bounds.center());
            let half = space.from_world.matrix3.abs() * bounds.half_size();
            Prop::new(
                PropId(prop.to_bits()),
                (centre - half).into(),
                (centre + half).into(),
            )
        });
        Some(hit)
    }
}

/// Whatever the game's own sight test answers. It names no props, so none is left out.
pub(super) struct GameSight<'a>(pub(super) RefCell<&'a mut World>, pub(super) &'a StageSpace);

impl Scenery for GameSight<'_> {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let [from, to] = [from, to].map(|point| self.1.to_world.transform_point3(point));
        sight::first_hit(&mut self.0.borrow_mut(), from, to)
    }
}
