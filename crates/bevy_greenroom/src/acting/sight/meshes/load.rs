//! What goes with a prop when it is left out, and whether it can go at all.

use super::{
    placements::{Placed, Placements},
    props::Size,
};
use bevy::{
    ecs::entity::EntityHashMap,
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};

/// Boxes this close touch.
const TOUCH: f32 = 0.05;
/// A heap of more things than this stays where it is.
const MOST_THINGS: usize = 64;

/// A prop, with whatever rests on it or hangs from it.
#[derive(Default)]
pub(super) struct Load {
    pub(super) meshes: Vec<Entity>,
    /// It is built in, or it bears someone, or something that is always in shot.
    pub(super) must_stay: bool,
}

impl Load {
    pub(super) fn of(
        prop: Entity,
        placements: &Placements,
        props: &EntityHashMap<Aabb3d>,
        feet: &[Vec3A],
    ) -> Self {
        let whole = |placed: &Placed| {
            let prop = placed.prop.and_then(|it| Some((it, *props.get(&it)?)));
            prop.unwrap_or((placed.entity, placed.bounds))
        };
        let mut load = Self::default();
        let mut things = Vec::from_iter(props.get(&prop).map(|&bounds| (prop, bounds)));
        let mut next = 0;
        while let Some(&(host, below)) = things.get(next) {
            placements.for_each_in(&below.grow(Vec3A::splat(TOUCH)), |placed| {
                let (thing, bounds) = whole(placed);
                if thing == host {
                    load.meshes.push(placed.entity);
                    load.must_stay |= placed.is_protected;
                } else if is_borne(&bounds, placed.prop.is_some(), &below) {
                    if things.iter().all(|&(known, _)| known != thing) {
                        things.push((thing, bounds));
                    }
                } else {
                    load.must_stay |= host == prop && is_next_in_a_row(&bounds, &below);
                }
            });
            load.must_stay |= feet.iter().any(|&feet| stands_on(feet, &below));
            if things.len() > MOST_THINGS {
                load.must_stay = true;
                break;
            }
            next += 1;
        }
        load
    }
}

/// Whether a thing that touches `host` would float without it.
fn is_borne(thing: &Aabb3d, is_prop: bool, host: &Aabb3d) -> bool {
    let (size, host_size) = (Size::of(thing), Size::of(host));
    let is_off_the_floor = thing.min.y > host.min.y + (host_size.height / 2.0).min(0.1);
    let small = if is_prop { 1.2 } else { 0.6 };
    let is_small = size.long.max(size.height) <= small && size.long <= host_size.long + 0.5;
    let is_on_top = thing.min.y >= host.max.y - 3.0 * TOUCH && is_over(thing.center(), host, 0.0);
    // A cloth goes with its table, but a ceiling does not go with a pillar.
    let is_cover = host_size.height < 1.5 && size.long <= host_size.long + 0.5;
    is_off_the_floor && (is_small || (is_on_top && (is_prop || is_cover)))
}

/// Whether two blocks meet face to face, as those of a wall, a floor or a stair do.
fn is_next_in_a_row(other: &Aabb3d, prop: &Aabb3d) -> bool {
    let near = |a: Vec3A, b: Vec3A| (a - b).abs().cmplt(Vec3A::splat(TOUCH / 2.0));
    let meet = near(other.min, prop.max) | near(other.max, prop.min);
    let flush = near(other.min, prop.min) & near(other.max, prop.max);
    let in_line = |along, across| meet.test(along) && (flush.test(across) || flush.test(1));
    Size::of(prop).long >= 0.5 && (in_line(0, 2) || in_line(2, 0))
}

/// Whether someone stands or sits on a thing. Nobody sits on the foot of a post.
fn stands_on(feet: Vec3A, thing: &Aabb3d) -> bool {
    let lowest = match Size::of(thing).height > 2.0 {
        true => thing.min.y + 0.2,
        false => thing.min.y - 0.2,
    };
    is_over(feet, thing, 0.1) && (lowest..=thing.max.y + 0.2).contains(&feet.y)
}

fn is_over(point: Vec3A, thing: &Aabb3d, margin: f32) -> bool {
    let outside = (point - thing.center()).abs() - thing.half_size();
    outside.xz().max_element() <= margin
}
