//! Levels of a real game's size, each with a clearing round the origin for a stage.

use crate::dice::Dice;
use bevy::{
    asset::RenderAssetUsages,
    mesh::{PrimitiveTopology, VertexAttributeValues},
    picking::mesh_picking::ray_cast::RayCastBackfaces,
    prelude::*,
};

const PROPS: usize = 20_000;
const TRIANGLES: usize = 500_000;
/// Half the side of a level.
const REACH: f32 = 100.0;
/// Close enough that many shots are blocked.
const CLEARING: f32 = 2.2;

#[derive(Clone, Copy)]
pub enum Level {
    MergedProps,
    ShuffledTriangles,
    SeparateProps,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::MergedProps => "20,000 props merged",
            Self::ShuffledTriangles => "500,000 triangles",
            Self::SeparateProps => "20,000 separate props",
        }
    }

    pub fn spawn(self, world: &mut World) {
        let mut dice = Dice::new(1);
        let cube = Mesh::from(Cuboid::from_length(1.0));
        let ground = Plane3d::new(Vec3::Y, Vec2::splat(REACH));
        spawn(world, ground.into());
        match self {
            Self::MergedProps => {
                let mut merged = cube.clone().transformed_by(prop(&mut dice));
                for _ in 1..PROPS {
                    let prop = cube.clone().transformed_by(prop(&mut dice));
                    merged.merge(&prop).unwrap();
                }
                spawn(world, merged);
            }
            Self::ShuffledTriangles => {
                let corners = (0..TRIANGLES).flat_map(|_| {
                    let middle = place(&mut dice).with_y(2.0 + dice.point(2.0).y);
                    [(); 3].map(|()| middle + dice.point(0.3))
                });
                let mesh = Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all());
                let corners = Vec::from_iter(corners);
                spawn(
                    world,
                    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners),
                );
            }
            Self::SeparateProps => {
                let cube = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(cube));
                let level = world.spawn((Transform::IDENTITY, Visibility::default()));
                let level = ChildOf(level.id());
                for _ in 0..PROPS {
                    let parts = (cube.clone(), level.clone(), RayCastBackfaces);
                    world.spawn((parts, prop(&mut dice)));
                }
            }
        }
    }
}

fn spawn(world: &mut World, mesh: Mesh) -> Handle<Mesh> {
    let mesh = world.resource_mut::<Assets<Mesh>>().add(mesh);
    world.spawn((Mesh3d(mesh.clone()), RayCastBackfaces));
    mesh
}

fn place(dice: &mut Dice) -> Vec3 {
    let mut places = std::iter::repeat_with(|| dice.point(REACH).with_y(0.0));
    places.find(|place| place.length() > CLEARING).unwrap()
}

/// Anything from a box on the ground to a post above head height.
fn prop(dice: &mut Dice) -> Transform {
    let size = vec3(0.6, 1.5, 0.6) + dice.point(1.0) * vec3(0.4, 1.2, 0.4);
    Transform::from_translation(place(dice).with_y(size.y / 2.0))
        .with_rotation(Quat::from_rotation_y(dice.point(3.0).x))
        .with_scale(size)
}

/// While this exists, the mesh is edited in every frame.
#[derive(Resource)]
pub struct Water(Handle<Mesh>);

/// Floods the stage ankle-deep, with 130,000 triangles.
pub fn flood(app: &mut App) {
    let sheet = Plane3d::new(Vec3::Y, Vec2::splat(30.0)).mesh();
    let sheet = spawn(app.world_mut(), sheet.subdivisions(254).build());
    app.insert_resource(Water(sheet))
        .add_systems(Update, ripple.run_if(resource_exists::<Water>));
}

fn ripple(water: Res<Water>, mut meshes: ResMut<Assets<Mesh>>, time: Res<Time>) {
    let mut mesh = meshes.get_mut(&water.0).unwrap();
    let Some(VertexAttributeValues::Float32x3(positions)) =
        mesh.attribute_mut(Mesh::ATTRIBUTE_POSITION)
    else {
        unreachable!("a plane has positions");
    };
    for (row, positions) in positions.chunks_mut(256).enumerate() {
        let height = 0.15 + 0.1 * (time.elapsed_secs() + row as f32 / 2.0).sin();
        positions
            .iter_mut()
            .for_each(|position| position[1] = height);
    }
}
