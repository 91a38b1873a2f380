//! The default sight test: the scene's own meshes, in or out of the gameplay camera's view.
//!
//! Only the meshes in a few watched areas are known: round the stages that the player is near, and
//! round recent rays. Each has a place in one tree of boxes, and a tree of triangles that it shares
//! with other uses of its asset.

mod areas;
mod boxes;
mod changes;
mod load;
mod placements;
mod props;
mod scene;
mod scenery;
mod shape;
mod shapes;

pub(crate) use scenery::MeshScenery;

use super::{AlwaysInShot, SeeThrough, SightLine, SightTest};
use crate::{
    actor::{Actor, nearby::Nearby},
    frame::sets::GreenroomSystems,
};
use bevy::{
    ecs::system::{SystemId, SystemParam},
    math::bounding::Aabb3d,
    prelude::*,
};
use changes::MeshChanges;
use scene::Scene;
use std::time::Duration;

/// How often the scenery round a stage is looked over while nobody talks there.
const PREPARE_INTERVAL: Duration = Duration::from_millis(250);

pub(crate) fn plugin(app: &mut App) {
    let first_hit = app.register_system(first_hit);
    app.register_type::<SeeThrough>()
        .register_type::<AlwaysInShot>()
        .init_resource::<MeshScenery>()
        .init_resource::<SightRegion>()
        .init_resource::<MeshChanges>()
        .insert_resource(MeshTest(first_hit))
        .add_message::<AssetEvent<Mesh>>()
        .add_plugins(scene::plugin)
        .add_systems(
            PostUpdate,
            refresh
                .run_if(not(resource_exists::<SightTest>))
                .in_set(RefreshScenery)
                .in_set(GreenroomSystems::Direct),
        )
        .add_systems(Last, prepare);
}

/// Brings [`MeshScenery`] up to date within [`SightRegion::live`]. Write the region before this
/// set, and cast after it.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RefreshScenery;

/// Where scenery matters, in the world's space.
#[derive(Resource, Default)]
pub(crate) struct SightRegion {
    /// Where the player may soon talk.
    pub(crate) prepare: Vec<Aabb3d>,
    /// Where rays are cast now. It costs least inside a box that was prepared.
    pub(crate) live: Option<Aabb3d>,
}

/// The system that casts one ray anywhere.
#[derive(Resource)]
pub(super) struct MeshTest(pub(super) SystemId<In<SightLine>, Option<f32>>);

fn refresh(
    region: Res<SightRegion>,
    mut scenery: ResMut<MeshScenery>,
    mut scene: Scene,
    people: People,
) {
    if let Some(live) = region.live {
        scenery.watch(live, &scene);
        scenery.update(&mut scene);
        scenery.copy_what_is_missing(&scene);
        scenery.set_feet(people.feet());
    }
}

/// The people near the player.
#[derive(SystemParam)]
struct People<'w, 's> {
    nearby: Res<'w, Nearby<Actor>>,
    actors: Query<'w, 's, (&'static Actor, &'static GlobalTransform)>,
}

impl People<'_, '_> {
    fn feet(&self) -> impl Iterator<Item = Vec3A> {
        let near = self.nearby.iter().filter_map(|it| self.actors.get(it).ok());
        near.filter(|(actor, _)| !actor.bodiless)
            .map(|(_, pose)| pose.translation_vec3a())
    }
}

/// Does the slow work ahead of need, and lets go of what is no longer near.
fn prepare(
    (region, own_test): (Res<SightRegion>, Option<Res<SightTest>>),
    (mut events, mut changes): (MessageReader<AssetEvent<Mesh>>, ResMut<MeshChanges>),
    mut scenery: ResMut<MeshScenery>,
    mut scene: Scene,
    mut prepared_at: Local<Duration>,
) {
    let now = scene.now();
    for event in events.read() {
        match *event {
            AssetEvent::Modified { id } => changes.note(id, now),
            AssetEvent::Added { id } | AssetEvent::Removed { id } => {
                scenery.mesh_changed(id, &mut scene);
            }
            _ => {}
        }
    }
    changes.take_due(now, region.live.is_some(), |mesh| {
        scenery.mesh_changed(mesh, &mut scene);
    });
    if own_test.is_none() && !region.prepare.is_empty() {
        for &bounds in &region.prepare {
            scenery.watch(bounds, &scene);
        }
        if now.saturating_sub(*prepared_at) >= PREPARE_INTERVAL {
            *prepared_at = now;
            scenery.update(&mut scene);
        }
    }
    scenery.end_frame(&mut scene);
}

fn first_hit(
    In(SightLine { from, to }): In<SightLine>,
    mut scenery: ResMut<MeshScenery>,
    mut scene: Scene,
) -> Option<f32> {
    scenery.ready_within(boxes::around([from.into(), to.into()])?, &mut scene);
    scenery.distance(from, to)
}

/// Readies [`MeshScenery`] for rays within `bounds`, for a caller outside the frame's order.
pub(crate) fn ready_within(world: &mut World, bounds: Aabb3d) {
    fn ready(
        In(bounds): In<Aabb3d>,
        mut scenery: ResMut<MeshScenery>,
        mut scene: Scene,
        people: People,
    ) {
        scenery.ready_within(bounds, &mut scene);
        scenery.set_feet(people.feet());
    }
    if let Err(error) = world.run_system_cached_with(ready, bounds) {
        warn_once!("the scenery cannot be read, so nothing blocks a view: {error}");
    }
}
