//! The default sight test: the scene's own meshes, in or out of the gameplay camera's view.

use super::{SeeThrough, SightAppExt, SightLine, SightTest};
use crate::actor::{Actor, DoubleOf};
use bevy::{
    asset::AssetEventSystems,
    camera::primitives::Aabb,
    ecs::system::SystemParam,
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume, IntersectsVolume, RayCast3d},
    },
    mesh::{PrimitiveTopology, skinning::SkinnedMesh},
    picking::mesh_picking::ray_cast::{Backfaces, ray_mesh_intersection},
    platform::collections::HashMap,
    prelude::*,
};
use std::{sync::Arc, time::Duration};

/// How far around a ray the scenery is gathered, so that the frame's other rays find it ready.
const GATHER_MARGIN: f32 = 6.0;
/// A mesh's triangles are boxed in runs of this many corners, and a ray tests only the runs it meets.
const RUN: usize = 3 * 48;

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<SeeThrough>()
        .init_resource::<Shapes>()
        .add_message::<AssetEvent<Mesh>>()
        .add_systems(Last, forget_changed_meshes.after(AssetEventSystems));
    if !app.world().contains_resource::<SightTest>() {
        app.set_sight_test(first_hit);
    }
}

/// The meshes that rays have come near, readied for casting. An unusable one is `None`.
#[derive(Resource, Default)]
struct Shapes(HashMap<AssetId<Mesh>, Option<Arc<Shape>>>);

struct Shape {
    positions: Vec<[f32; 3]>,
    indices: Vec<u32>,
    runs: Vec<Aabb3d>,
    bounds: Aabb3d,
}

impl Shape {
    fn of(mesh: &Mesh, name: impl std::fmt::Display) -> Option<Self> {
        if mesh.primitive_topology() != PrimitiveTopology::TriangleList {
            return None;
        }
        let Ok(positions) = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION) else {
            warn!(
                "the mesh of {name} cannot be read, so it may end up in front of a face; keep it in \
                 the main world (`RenderAssetUsages::MAIN_WORLD`) or mark it `SeeThrough`"
            );
            return None;
        };
        let positions = positions.as_float3()?.to_vec();
        let mut indices: Vec<u32> = match mesh.try_indices() {
            Ok(indices) => indices.iter().map(|index| index as u32).collect(),
            Err(_) => (0..positions.len() as u32).collect(),
        };
        indices.truncate(indices.len() / 3 * 3);
        let runs = indices.chunks(RUN).map(|run| {
            let corners = run.iter().filter_map(|&i| positions.get(i as usize));
            let corners = corners.map(|&corner| Vec3A::from(corner));
            let (min, max) = corners.fold((Vec3A::MAX, Vec3A::MIN), |(min, max), corner| {
                (min.min(corner), max.max(corner))
            });
            // Flat runs get some thickness, or a ray along them could miss the box by rounding.
            Aabb3d {
                min: min - 1e-4,
                max: max + 1e-4,
            }
        });
        let runs: Vec<_> = runs.collect();
        let bounds = runs.iter().copied().reduce(|a, b| Aabb3d {
            min: a.min.min(b.min),
            max: a.max.max(b.max),
        })?;
        Some(Self {
            positions,
            indices,
            runs,
            bounds,
        })
    }

    /// The share of the way from `from` to `to` at which the first triangle lies.
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let (direction, length) = Dir3::new_and_length(to - from).ok()?;
        let ray = Ray3d::new(from, direction);
        let cast = RayCast3d::from_ray(ray, length);
        let runs = self.runs.iter().zip(self.indices.chunks(RUN));
        let hits = runs.filter(|(bounds, _)| cast.intersects(*bounds));
        let hits = hits.filter_map(|(_, run)| {
            let (space, faces) = (&Affine3A::IDENTITY, Backfaces::Include);
            ray_mesh_intersection(ray, space, &self.positions, None, Some(run), None, faces)
        });
        let shares = hits.map(|hit| hit.distance / length);
        shares.filter(|&share| share <= 1.0).min_by(f32::total_cmp)
    }
}

/// The scenery around this frame's rays.
#[derive(Default)]
struct Gathered {
    frame_and_region: Option<(Duration, Aabb3d)>,
    placed: Vec<(Aabb3d, Affine3A, Arc<Shape>)>,
}

type Placement = (
    NameOrEntity,
    &'static Mesh3d,
    &'static GlobalTransform,
    &'static InheritedVisibility,
    Option<&'static Aabb>,
);
type NotScenery = Or<(With<SeeThrough>, With<Actor>, With<DoubleOf>, With<Camera>)>;

#[derive(SystemParam)]
struct Scene<'w, 's> {
    placements: Query<'w, 's, Placement, Without<SkinnedMesh>>,
    parents: Query<'w, 's, &'static ChildOf>,
    not_scenery: Query<'w, 's, (), NotScenery>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    shapes: ResMut<'w, Shapes>,
}

impl Scene<'_, '_> {
    fn gather(&mut self, region: &Aabb3d, into: &mut Vec<(Aabb3d, Affine3A, Arc<Shape>)>) {
        into.clear();
        for (name, mesh, pose, visibility, bounds) in &self.placements {
            let pose = pose.affine();
            let bounds = bounds.map(|b| placed(b.center, b.half_extents, &pose));
            if !visibility.get() || bounds.is_some_and(|bounds| !bounds.intersects(region)) {
                continue;
            }
            let above = self.parents.iter_ancestors(name.entity);
            let mut family = std::iter::once(name.entity).chain(above);
            let asset = self.meshes.as_ref().and_then(|meshes| meshes.get(mesh));
            let Some(asset) = asset.filter(|_| !family.any(|e| self.not_scenery.contains(e)))
            else {
                continue;
            };
            let shape = self.shapes.0.entry(mesh.id());
            if let Some(shape) = shape.or_insert_with(|| Shape::of(asset, name).map(Arc::new)) {
                let bounds = placed(shape.bounds.center(), shape.bounds.half_size(), &pose);
                into.push((bounds, pose.inverse(), shape.clone()));
            }
        }
    }
}

/// The box in the world around a box in a mesh's space.
fn placed(centre: Vec3A, half_size: Vec3A, pose: &Affine3A) -> Aabb3d {
    let (centre, half_size) = (
        pose.transform_point3a(centre),
        pose.matrix3.abs() * half_size,
    );
    Aabb3d {
        min: centre - half_size,
        max: centre + half_size,
    }
}

fn first_hit(
    In(SightLine { from, to }): In<SightLine>,
    mut scene: Scene,
    mut gathered: Local<Gathered>,
    time: Res<Time<Real>>,
) -> Option<f32> {
    let span = Aabb3d {
        min: from.min(to).into(),
        max: from.max(to).into(),
    };
    let covers = |(frame, region): (_, Aabb3d)| frame == time.elapsed() && region.contains(&span);
    if !gathered.frame_and_region.is_some_and(covers) {
        let region = Aabb3d {
            min: span.min - GATHER_MARGIN,
            max: span.max + GATHER_MARGIN,
        };
        scene.gather(&region, &mut gathered.placed);
        gathered.frame_and_region = Some((time.elapsed(), region));
    }
    let near = gathered.placed.iter();
    let near = near.filter(|(bounds, ..)| bounds.intersects(&span));
    let shares = near.filter_map(|(_, to_mesh, shape)| {
        shape.first_hit(to_mesh.transform_point3(from), to_mesh.transform_point3(to))
    });
    Some(shares.min_by(f32::total_cmp)? * from.distance(to))
}

fn forget_changed_meshes(mut events: MessageReader<AssetEvent<Mesh>>, mut shapes: ResMut<Shapes>) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = event {
            shapes.0.remove(id);
        }
    }
}
