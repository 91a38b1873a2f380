//! Whether the player can see what they might talk to.

use super::sight;
use crate::{
    actor::{PlayerActor, bodies::Bodies, nearby::Nearby},
    conversation::talkable::{OutOfSight, Talkable},
    frame::frame_time::frame_length,
    hold::Held,
};
use bevy::{
    camera::primitives::Aabb,
    math::bounding::{Aabb3d, RayCast3d},
    prelude::*,
};

/// Seconds between two tests of the same lines.
const INTERVAL: f32 = 0.1;
/// A line stops this short of a thing, which may be flat against a wall or the floor.
const SHORT_OF: f32 = 0.05;

pub(super) fn test_lines(
    mut commands: Commands,
    (nearby, mut out_of_sight): (Res<Nearby<Talkable>>, ResMut<OutOfSight>),
    players: Query<(Entity, &GlobalTransform), With<PlayerActor>>,
    talkables: Query<(&Talkable, &GlobalTransform)>,
    (time, held): (Res<Time<Real>>, Option<Res<Held>>),
    (mut wait, mut known): (Local<f32>, Local<Vec<Entity>>),
) {
    let is_free = held.is_none_or(|held| !held.input);
    let Some((player, from)) = players.iter().next().filter(|_| is_free) else {
        return;
    };
    *wait -= frame_length(&time).as_secs_f32();
    let is_tested = |entity: &Entity| {
        talkables.get(*entity).is_ok_and(|(it, at)| {
            it.needs_sight && at.translation().distance(from.translation()) <= it.range
        })
    };
    out_of_sight.0.retain(is_tested);
    known.retain(|entity| *wait > 0.0 && is_tested(entity));
    if *wait <= 0.0 {
        *wait = INTERVAL;
    }
    for entity in nearby.iter().filter(is_tested) {
        if !known.contains(&entity) {
            known.push(entity);
            // The sight test may be any system of the game's, so it runs in a command.
            commands.queue(move |world: &mut World| look(world, player, entity));
        }
    }
}

fn look(world: &mut World, player: Entity, talkable: Entity) {
    let from = world.eye_position(player).unwrap_or(world.position(player));
    let to = world.eye_position(talkable);
    let to = to.unwrap_or_else(|| near_side(world, talkable, from));
    let is_blocked = sight::first_hit(world, from, to).is_some();
    let out_of_sight = &mut world.resource_mut::<OutOfSight>().0;
    match is_blocked {
        true => out_of_sight.insert(talkable),
        false => out_of_sight.remove(&talkable),
    };
}

/// Where a line from `from` first meets a thing's own meshes, which must not hide it.
fn near_side(world: &World, thing: Entity, from: Vec3) -> Vec3 {
    let parts = world.descendants(thing).into_iter().chain([thing]);
    let entries = parts.filter_map(|part| {
        let (bounds, pose) = (world.get::<Aabb>(part)?, world.world_pose(part));
        let start = pose.inverse().transform_point3a(from.into());
        let ray = RayCast3d::new(start, Dir3A::new(bounds.center - start).ok()?, f32::MAX);
        let reach = ray.aabb_intersection_at(&Aabb3d::new(bounds.center, bounds.half_extents))?;
        Some(Vec3::from(
            pose.transform_point3a(start + *ray.direction * reach),
        ))
    });
    let nearest = entries.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    nearest
        .unwrap_or(world.position(thing))
        .move_towards(from, SHORT_OF)
}
