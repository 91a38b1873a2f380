//! Telling props from the building: a prop is what a crew would carry out whole.

use super::{
    boxes,
    scene::{Role, Scene},
};
use bevy::{
    ecs::entity::EntityHashSet,
    math::{
        Affine3A,
        bounding::{Aabb3d, BoundingVolume},
    },
    prelude::*,
};

/// No prop is made of more entities.
const MOST_PARTS: usize = 256;
/// A flight of stairs has the box of a chest, so what is named for the building is believed.
const BUILDING: [&str; 9] = [
    "ceiling",
    "floor",
    "ground",
    "ramp",
    "roof",
    "stair",
    "staircase",
    "step",
    "wall",
];

/// The sides of an upright box, in metres.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) long: f32,
    short: f32,
    pub(super) height: f32,
}

impl Size {
    pub(super) fn of(bounds: &Aabb3d) -> Self {
        let size = bounds.max - bounds.min;
        Self {
            long: size.x.max(size.z),
            short: size.x.min(size.z),
            height: size.y,
        }
    }

    /// A long table or a great barrel, or else a post.
    fn can_be_carried(self) -> bool {
        let is_low = self.long <= 4.1 && self.height <= 1.2;
        let is_furniture = self.short <= 2.3 && (is_low || self.long.max(self.height) <= 2.3);
        is_furniture || (self.long <= 1.6 && self.height <= 8.0)
    }

    fn is_wall(self) -> bool {
        let is_tall = self.height >= 1.9 && self.long > 0.7 && self.short < 0.6 * self.long;
        is_tall || (self.height >= 0.7 && self.long >= 1.5 && self.short <= 0.35)
    }

    fn is_slab(self, at_least: f32) -> bool {
        self.height < 0.35 && self.short >= at_least
    }
}

/// The meshes at and below an entity.
#[derive(Default)]
struct Group {
    parts: usize,
    /// Turns the world so that the first mesh stands square, as its sides are to be measured.
    squaring: Option<Affine3A>,
    square_bounds: Option<Aabb3d>,
    bounds: Option<Aabb3d>,
    has_building: bool,
}

impl Group {
    /// Adds an entity and its descendants. False if they cannot be carried out.
    fn add(&mut self, entity: Entity, scene: &mut Scene) -> bool {
        self.parts += 1;
        match scene.role(entity) {
            Role::Scenery if self.parts <= MOST_PARTS => {}
            Role::NotScenery => return true,
            _ => return false,
        }
        self.has_building |= is_named_for_the_building(entity, scene);
        if let Some((_, bounds, pose)) = scene.drawn(entity) {
            let squaring = *self.squaring.get_or_insert_with(|| squaring(&pose));
            let square = boxes::moved(&bounds, &(squaring * pose));
            // A table's top is a slab too, but a narrower one than a floor's.
            self.has_building |= Size::of(&square).is_wall() || Size::of(&square).is_slab(1.9);
            merge(&mut self.bounds, boxes::moved(&bounds, &pose));
            if !Size::of(&merge(&mut self.square_bounds, square)).can_be_carried() {
                return false;
            }
        }
        let mut index = 0;
        while let Some(child) = scene.child(entity, index) {
            if !self.add(child, scene) {
                return false;
            }
            index += 1;
        }
        true
    }

    /// Its box in the world, if it is a prop.
    fn as_prop(&self) -> Option<Aabb3d> {
        let size = Size::of(&self.square_bounds?);
        let is_building = self.has_building || size.is_wall() || size.is_slab(0.9);
        self.bounds.filter(|it| !is_building && boxes::is_sane(it))
    }
}

fn merge(all: &mut Option<Aabb3d>, more: Aabb3d) -> Aabb3d {
    *all.insert(all.map_or(more, |all| all.merge(&more)))
}

fn squaring(pose: &Affine3A) -> Affine3A {
    let [x, y] = [pose.x_axis, pose.y_axis].map(Vec3A::normalize_or_zero);
    let level = if x.y.abs() < 0.7 { x } else { y };
    Affine3A::from_rotation_y(level.z.atan2(level.x))
}

fn is_named_for_the_building(entity: Entity, scene: &Scene) -> bool {
    // A primitive is named after its material, which a pillar may share with a wall.
    let name = scene.name(entity).filter(|_| !scene.is_primitive(entity));
    let mut words = name.unwrap_or_default().split(|c: char| !c.is_alphabetic());
    words.any(|word| {
        let word = word.strip_suffix(['s', 'S']).unwrap_or(word);
        BUILDING.iter().any(|it| it.eq_ignore_ascii_case(word))
    })
}

/// The highest entity at or above `mesh` that is a prop, and its box.
///
/// `too_large` remembers ancestors, which many meshes share, for as long as nothing changes.
pub(super) fn prop_of(
    mesh: Entity,
    scene: &mut Scene,
    too_large: &mut EntityHashSet,
) -> Option<(Entity, Aabb3d)> {
    let parent = |entity, scene: &Scene| scene.lineage(entity).nth(1);
    // One material of a model is not a thing by itself.
    let node = parent(mesh, scene).filter(|_| scene.is_primitive(mesh));
    let (mut next, mut prop) = (node.or(Some(mesh)), None);
    while let Some(candidate) = next.filter(|it| !too_large.contains(it)) {
        let mut group = Group::default();
        if !group.add(candidate, scene) {
            too_large.insert(candidate);
            break;
        }
        if is_named_for_the_building(candidate, scene) {
            return None;
        }
        prop = group.as_prop().map(|bounds| (candidate, bounds)).or(prop);
        next = parent(candidate, scene);
    }
    prop
}
