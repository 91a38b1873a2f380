//! Finding level, empty floor in someone else's level.

use crate::{Result, model};
use bevy::{
    camera::primitives::Aabb, ecs::system::SystemState,
    picking::mesh_picking::ray_cast::RayCastBackfaces, prelude::*,
};
use bevy_greenroom::prelude::*;
use std::f32::consts::{FRAC_PI_2, TAU};

/// The search covers this many steps each way from the middle.
const STEPS: i32 = 16;
const HEADROOM: f32 = 1.9;
/// How uneven a floor may be.
const BUMP: f32 = 0.2;
/// The free space around each person: ample if there is any such, else enough.
const ELBOW_ROOM: [f32; 2] = [1.0, 0.45];

/// A pose for a stage on which people can stand at `places`: near the level's own stage if it has
/// one, else near its origin, else near its middle. An error follows the level's name.
pub fn find(world: &mut World, level: Entity, places: &[Vec3]) -> Result<Transform> {
    let (mut low, mut high, mut own_stage) = (Vec3::MAX, Vec3::MIN, None);
    for entity in model::tree(world, level) {
        let mut entity = world.entity_mut(entity);
        let pose = entity.get::<GlobalTransform>().copied().unwrap_or_default();
        own_stage = own_stage.or(entity.contains::<Stage>().then(|| pose.translation()));
        if let Some(&bounds) = entity.get::<Aabb>() {
            let centre = pose.transform_point(bounds.center.into());
            let half = Vec3::from(pose.affine().matrix3.abs() * bounds.half_extents);
            (low, high) = (low.min(centre - half), high.max(centre + half));
            entity.insert(RayCastBackfaces);
        }
    }
    if low.x > high.x {
        return Err("has nothing to draw\n  export the level's meshes".into());
    }
    let has_origin = low.xz().max_element() < 0.0 && high.xz().min_element() > 0.0;
    let middle = ((low + high) / 2.0).with_y(low.y) * f32::from(!has_origin);
    let middle = own_stage.unwrap_or(middle);
    let step = ((high - low).xz().max_element() / (2 * STEPS) as f32).clamp(0.25, 1.0);

    let mut state = SystemState::<MeshRayCast>::new(world);
    let mut rays = state.get_mut(world).map_err(|error| error.to_string())?;
    let mut floors = Vec::new();
    for (x, z) in (-STEPS..=STEPS).flat_map(|x| (-STEPS..=STEPS).map(move |z| (x, z))) {
        let mut from = (middle + ivec3(x, 0, z).as_vec3() * step).with_y(high.y + 1.0);
        while let Some(drop) = distance(&mut rays, from, Dir3::NEG_Y) {
            floors.push(from - Vec3::Y * drop);
            // The second term gets past a surface however far it is from the origin.
            from.y -= drop + 0.05 + 1e-5 * (from.y.abs() + drop);
        }
    }
    // A roof is level and empty too, so height counts for more than distance.
    let cost = |floor: &Vec3| ((*floor - middle) * vec3(1.0, 8.0, 1.0)).length();
    floors.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
    let highest = floors.iter().map(|it| it.y).fold(middle.y, f32::max);
    let storeys = [middle.y + HEADROOM, highest];
    for (top, elbow_room) in storeys
        .iter()
        .flat_map(|top| ELBOW_ROOM.map(|it| (top, it)))
    {
        for floor in floors.iter().filter(|floor| floor.y <= *top) {
            for yaw in [0.0, FRAC_PI_2] {
                let stage = Transform::from_translation(*floor);
                let stage = stage.with_rotation(Quat::from_rotation_y(yaw));
                let mut feet = places.iter().map(|&place| stage * place);
                if feet.all(|feet| can_stand(&mut rays, feet, *floor, elbow_room)) {
                    return Ok(stage);
                }
            }
        }
    }
    let Vec3 { x, y, z } = high - low;
    Err(format!(
        "has no level floor with room for {} people; it measures {x:.1} by {y:.1} by {z:.1} m\n  \
         say where they stand with --at X,Y,Z, or correct its size with --set-scale",
        places.len()
    ))
}

fn distance(rays: &mut MeshRayCast, from: Vec3, direction: Dir3) -> Option<f32> {
    let settings = MeshRayCastSettings::default().with_visibility(RayCastVisibility::Visible);
    let hits = rays.cast_ray(Ray3d::new(from, direction), &settings);
    hits.first().map(|(_, hit)| hit.distance)
}

fn can_stand(rays: &mut MeshRayCast, feet: Vec3, middle: Vec3, elbow_room: f32) -> bool {
    let drop = distance(rays, feet + Vec3::Y * HEADROOM, Dir3::NEG_Y);
    let mut is_clear = |height: f32, way: Vec3| {
        let hit = Dir3::new(way).map(|it| distance(rays, feet + Vec3::Y * height, it));
        hit.ok().flatten().is_none_or(|hit| hit > way.length())
    };
    let around = (0..8).map(|it| Quat::from_rotation_y(it as f32 * TAU / 8.0) * Vec3::X);
    let mut ways = around.map(|way| way * elbow_room).chain([middle - feet]);
    drop.is_some_and(|drop| (drop - HEADROOM).abs() < BUMP)
        && ways.all(|way| [0.3, 0.75, 1.4].iter().all(|&height| is_clear(height, way)))
}
