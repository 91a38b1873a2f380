//! Finding what an actor's hands could hit.

use super::binding::{Model, Playing};
use crate::{
    acting::{attention::Attentions, sight::first_hit},
    actor::{Actor, bodies::Bodies, level_turn, nearby::Nearby},
};
use bevy::prelude::*;
use greenroom_acting::Obstacle;

/// Rows of rays that look down for a table, over the length of an arm.
const ROWS: u8 = 5;

/// The sight test may be any system of the game's, so this runs in a command.
pub(super) fn probe(world: &mut World, actor: Entity) {
    let model = world.get_mut::<Model>(actor).map(Mut::into_inner);
    let Some((reach, shoulders)) = model.and_then(|it| it.body.as_mut()?.0.reach()) else {
        return;
    };
    let (build, mut pose) = (
        world.build(actor),
        world.world_pose(world.drawn_body(actor)),
    );
    // The turn to a partner may not be finished.
    let attention = world
        .get_resource::<Attentions>()
        .and_then(|it| it.0.get(&actor)?.face);
    if let Some(face) = attention {
        let turn = level_turn(*build.forward, pose.inverse().transform_point3(face));
        pose *= bevy::math::Affine3A::from_quat(turn);
    }
    let (forward, to_model) = (*build.forward, pose.inverse());
    let left = Vec3::Y.cross(forward);
    // A seated body's shoulders are seldom above its origin.
    let middle = world
        .eye_offset(actor)
        .unwrap_or_default()
        .with_y(shoulders)
        - forward * 0.4 * build.head_height;
    let upright = |direction: Vec3, distance| Obstacle {
        direction,
        distance,
        top: f32::INFINITY,
    };

    let others = world
        .resource::<Nearby<Actor>>()
        .iter()
        .filter(|&it| it != actor);
    let people = others.filter(|&it| world.part::<Actor>(it).is_some_and(|it| !it.bodiless));
    let mut obstacles = Vec::from_iter(people.filter_map(|other| {
        let (theirs, size) = (
            to_model * world.world_pose(world.drawn_body(other)),
            world.build(other),
        );
        let (direction, gap) = Vec3::from(theirs.translation)
            .with_y(0.0)
            .normalize_and_length();
        let distance = gap - size.radius.max(0.55 * size.head_height) * theirs.x_axis.length();
        (build.radius..2.0 * reach)
            .contains(&distance)
            .then(|| upright(direction, distance))
    }));

    let mut cast = |from: Vec3, way: Vec3| {
        let [from, to] = [from, from + way].map(|it| pose.transform_point3(it));
        first_hit(world, from, to).map(|hit| hit / from.distance(to) * way.length())
    };
    for direction in [forward, left, -left] {
        let hit = cast(middle, direction * (reach + build.radius));
        obstacles.extend(hit.map(|hit| upright(direction, middle.dot(direction) + hit)));
    }
    // Anything as low as a seat is under the hands already.
    let drop = (1.15 * reach).min(0.75 * (shoulders - build.floor));
    let step = reach / f32::from(ROWS);
    let table = (1..=ROWS).find_map(|row| {
        let over = middle + forward * step * f32::from(row);
        let sides =
            [1.0, -1.0].map(|side| cast(over + left * side * build.radius, Vec3::NEG_Y * drop));
        Some(Obstacle {
            direction: forward,
            distance: over.dot(forward) - step,
            top: shoulders - sides.into_iter().flatten().reduce(f32::min)?,
        })
    });
    obstacles.extend(table);
    if let Some(mut playing) = world.get_mut::<Playing>(actor) {
        playing.obstacles = obstacles;
    }
}
