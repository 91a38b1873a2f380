//! The rooms of `rooms.ron`, built from the corpus's dungeon kit.

use super::scene::Scene;
use crate::{
    Result,
    model::{self, Model},
    studio::Studio,
};
use bevy::{
    light::{CascadeShadowConfigBuilder, NotShadowCaster},
    math::bounding::{Aabb3d, BoundingVolume},
    prelude::*,
};
use bevy_greenroom::ShotLight;
use serde::Deserialize;
use std::{
    collections::BTreeMap,
    f32::consts::{FRAC_PI_2, PI},
    path::{Path, PathBuf},
};

/// The kit's scale, and at that scale the side of a wall or floor piece, half a wall's thickness,
/// and how far a floor's top is above its origin.
const SCALE: f32 = 0.75;
const PIECE: f32 = 3.0;
const HALF_WALL: f32 = 0.1875;
const FLOOR_TOP: f32 = 0.0375;
/// The length of the closed hall behind each room's doorway.
const HALL: f32 = 2.625;
/// A colour that nothing in the kit has.
const VOID: Color = Color::srgb(1.0, 0.0, 1.0);
const FIRELIGHT: Color = Color::srgb(1.0, 0.62, 0.3);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Room {
    pub name: String,
    /// Between the walls' faces, and from floor to ceiling. Out of doors there is none.
    inside: Option<Vec3>,
    floor: String,
    /// Whether it is lit and its people are equipped as in a finished game.
    #[serde(default)]
    pub is_dressed: bool,
    #[serde(default)]
    props: Vec<Prop>,
    blockings: Vec<Blocking>,
}

/// A piece, its place, its turn in degrees, and its scale beyond the kit's.
#[derive(Deserialize)]
struct Prop(
    String,
    Vec3,
    #[serde(default)] f32,
    #[serde(default)] Option<Vec3>,
);

/// A talk, where its people are, and each set of characters that plays it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocking {
    pub talk: String,
    /// The stage's origin.
    #[serde(default)]
    pub stage: Vec3,
    pub places: Vec<Place>,
    casts: Vec<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub at: Vec3,
    /// For someone on a chair, its turn from +Z in degrees.
    pub seated: Option<f32>,
}

pub struct Kit {
    folder: PathBuf,
    pieces: BTreeMap<String, Model>,
}

impl Kit {
    pub const CREDIT: &str = "scenery: Kay Lousberg (CC0)";

    pub fn new(corpus: &Path) -> Self {
        Self {
            folder: corpus.join("sets/dungeon"),
            pieces: default(),
        }
    }

    pub fn file(&self, piece: &str) -> PathBuf {
        self.folder.join(format!("{piece}.glb"))
    }

    fn spawn(&mut self, studio: &mut Studio, piece: &str, pose: Transform) -> Result<Entity> {
        if !self.pieces.contains_key(piece) {
            let model = Model::load(studio, &self.file(piece))?;
            self.pieces.insert(piece.into(), model);
        }
        let pose = pose.with_scale(pose.scale * SCALE);
        Ok(self.pieces[piece].spawn(studio.world_mut(), pose))
    }
}

/// A room's entities.
pub struct Set(Vec<Entity>);

impl Set {
    pub fn remove(self, studio: &mut Studio) {
        for entity in self.0 {
            studio.world_mut().despawn(entity);
        }
    }
}

impl Room {
    pub fn scenes(&self) -> impl Iterator<Item = Scene<'_>> {
        self.blockings.iter().flat_map(move |blocking| {
            blocking.casts.iter().map(move |cast| Scene {
                room: self,
                blocking,
                cast,
            })
        })
    }

    /// The room, and the hall beyond its wall at −X.
    fn spaces(&self) -> Option<[Aabb3d; 2]> {
        let room = self.inside? / 2.0;
        let hall = vec3(HALL, PIECE, HALL.min(2.0 * room.z)) / 2.0;
        let hall_x = -room.x - 2.0 * HALF_WALL - hall.x;
        Some([
            Aabb3d::new(Vec3::Y * room.y, room),
            Aabb3d::new(vec3(hall_x, hall.y, 0.0), hall),
        ])
    }

    /// Where any surface that is meant to be seen lies: the room, the hall and the doorway.
    pub fn indoors(&self) -> Vec<Aabb3d> {
        let Some([room, hall]) = self.spaces() else {
            return Vec::new();
        };
        let (_, width) = pieces(2.0 * room.max.z + 2.0 * HALF_WALL);
        let half = vec3(HALF_WALL, 1.1, 0.27 * width);
        let doorway = Aabb3d::new(vec3(room.min.x - HALF_WALL, half.y, 0.0), half);
        // Joints between stones and planks go a little way in.
        let joints = vec3(0.05, 0.12, 0.05);
        [room, hall, doorway].map(|it| it.grow(joints)).into()
    }

    pub fn keep_inside(&self, point: Vec3) -> Vec3 {
        let clamp = |[room, _]: [Aabb3d; 2]| room.shrink(Vec3::splat(0.4)).closest_point(point);
        self.spaces().map_or(point, |spaces| clamp(spaces).into())
    }

    pub fn build(&self, studio: &mut Studio, kit: &mut Kit) -> Result<Set> {
        let sun = studio.light_plainly();
        let (mut set, mut shell) = (vec![sun], Vec::new());
        if let Some([room, hall]) = self.spaces() {
            studio.insert_resource(ClearColor(VOID));
            shell.extend(self.floors(room, true).chain(self.floors(hall, true)));
            shell.extend(walls(room, true).into_iter().chain(walls(hall, false)));
        } else {
            set.push(studio.spawn_ground(-0.03));
            let paving = Aabb3d::new(Vec3::ZERO, vec3(2.8, 0.0, 2.8));
            shell.extend(self.floors(paving, false));
        }
        let mut shell_entities = Vec::new();
        for (piece, pose) in shell {
            shell_entities.push(kit.spawn(studio, piece, pose)?);
        }
        for Prop(piece, at, degrees, scale) in &self.props {
            let pose = Transform {
                translation: *at,
                rotation: Quat::from_rotation_y(degrees.to_radians()),
                scale: scale.unwrap_or(Vec3::ONE),
            };
            set.push(kit.spawn(studio, piece, pose)?);
            if self.is_dressed && piece == "torch_mounted" {
                set.push(light_torch(studio, pose * vec3(0.0, 0.5, 0.28)));
            }
        }
        model::wait_for_all(studio)?;
        let world = studio.world_mut();
        for &piece in &shell_entities {
            if let Some(door) = model::find(world, piece, "wall_doorway_door") {
                world.despawn(door);
            }
            for part in model::tree(world, piece) {
                world.entity_mut(part).insert(NotShadowCaster);
            }
        }
        let mut camera = studio.app.world_mut().entity_mut(studio.camera);
        camera.remove::<ShotLight>();
        if self.is_dressed {
            camera.insert(ShotLight::default());
            light_warmly(studio, sun);
        }
        set.extend(shell_entities);
        Ok(Set(set))
    }

    /// The floor of a space, and its ceiling: boards, upside down.
    fn floors(&self, space: Aabb3d, has_ceiling: bool) -> impl Iterator<Item = (&str, Transform)> {
        let space = space.grow(vec3(HALF_WALL, 0.0, HALF_WALL));
        let size = space.max - space.min;
        let [(columns, width), (rows, depth)] = [size.x, size.z].map(pieces);
        let cells = (0..columns).flat_map(move |x| (0..rows).map(move |z| uvec2(x, z).as_vec2()));
        cells.flat_map(move |cell| {
            let at = space.min.xz() + (cell + 0.5) * vec2(width, depth);
            let scale = vec3(width, PIECE, depth) / PIECE;
            let floor = Transform::from_xyz(at.x, -FLOOR_TOP, at.y).with_scale(scale);
            let ceiling = floor.with_translation(vec3(at.x, space.max.y, at.y));
            let ceiling = ceiling.with_rotation(Quat::from_rotation_x(PI));
            let ceiling = has_ceiling.then_some(("floor_wood_large_dark", ceiling));
            ceiling.into_iter().chain([(self.floor.as_str(), floor)])
        })
    }
}

/// How many pieces fill a length, and how long each is.
fn pieces(length: f32) -> (u32, f32) {
    let count = (length / PIECE).round().max(1.0);
    (count as u32, length / count)
}

/// A room's four walls, with a doorway in the middle of that at −X; or a hall's other three.
fn walls(space: Aabb3d, is_room: bool) -> Vec<(&'static str, Transform)> {
    let half = Vec3::from(space.half_size()) + vec3(HALF_WALL, 0.0, HALF_WALL);
    let middle = Vec3::from(space.center()).with_y(-FLOOR_TOP);
    let (storeys, height) = pieces(space.max.y + 2.0 * FLOOR_TOP);
    let mut walls = Vec::new();
    // Each wall faces inwards. They stand at −Z, −X, +Z and +X.
    for side in 0..3 + u32::from(is_room) {
        let rotation = Quat::from_rotation_y(side as f32 * FRAC_PI_2);
        let half = (rotation * half).abs();
        let (count, width) = pieces(2.0 * half.x);
        for (index, storey) in (0..count).flat_map(|x| (0..storeys).map(move |y| (x, y))) {
            let along = (index as f32 + 0.5) * width - half.x;
            let pose = Transform {
                translation: middle + rotation * vec3(along, storey as f32 * height, -half.z),
                rotation,
                scale: vec3(width, height, PIECE) / PIECE,
            };
            let is_doorway = is_room && (side, index, storey) == (1, count / 2, 0);
            walls.push((if is_doorway { "wall_doorway" } else { "wall" }, pose));
        }
    }
    walls
}

fn light_torch(studio: &mut Studio, at: Vec3) -> Entity {
    let assets = studio.world().resource::<AssetServer>();
    let flame = StandardMaterial {
        unlit: true,
        ..Color::srgb(1.0, 0.8, 0.35).into()
    };
    let torch = (
        (Name::new("Flame"), NotShadowCaster),
        Mesh3d(assets.add(Sphere::new(0.085).into())),
        MeshMaterial3d(assets.add(flame)),
        Transform::from_translation(at).with_scale(vec3(1.0, 1.7, 1.0)),
        PointLight {
            color: FIRELIGHT,
            intensity: 45_000.0,
            range: 7.0,
            ..default()
        },
    );
    studio.world_mut().spawn(torch).id()
}

/// Turns the sun into lamplight from overhead, with shadows.
fn light_warmly(studio: &mut Studio, sun: Entity) {
    studio.insert_resource(GlobalAmbientLight {
        color: Color::srgb(1.0, 0.9, 0.85),
        brightness: 330.0,
        ..default()
    });
    let lamp = DirectionalLight {
        color: Color::srgb(1.0, 0.85, 0.65),
        illuminance: 1300.0,
        shadow_maps_enabled: true,
        ..default()
    };
    let shadows = CascadeShadowConfigBuilder {
        num_cascades: 1,
        maximum_distance: 10.0,
        ..default()
    };
    let pose = Transform::from_xyz(2.0, 5.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y);
    let mut sun = studio.world_mut().entity_mut(sun);
    sun.insert((lamp, shadows.build(), pose));
}
