//! Plain shapes for the examples that are about something else.

#![allow(dead_code, reason = "each example uses a part")]

use bevy::prelude::*;
use bevy_greenroom::prelude::*;

pub const RADIUS: f32 = 0.25;
pub const HEIGHT: f32 = 1.74;

pub fn shape(assets: &AssetServer, mesh: impl Into<Mesh>, hue: f32, place: Vec3) -> impl Bundle {
    let paint = assets.add(StandardMaterial::from(Color::hsl(hue, 0.4, 0.6)));
    let place = Transform::from_translation(place);
    (
        Mesh3d(assets.add(mesh.into())),
        MeshMaterial3d(paint),
        place,
    )
}

/// Someone with their feet at their origin.
pub fn person(assets: &AssetServer, name: &str, place: Vec3) -> impl Bundle {
    let hue = name.bytes().map(f32::from).sum::<f32>() * 47.0 % 360.0;
    let body = shape(assets, Capsule3d::new(0.2, 1.08), hue, Vec3::Y * 0.74);
    let head = shape(assets, Sphere::new(0.13), hue, Vec3::Y * 1.6);
    let nose = shape(assets, Sphere::new(0.03), hue, vec3(0.0, 1.59, -0.13));
    let place = (Transform::from_translation(place), Visibility::default());
    (Actor::new(name), place, children![body, head, nose])
}

/// A camera, a sun and a lawn.
pub fn spawn(commands: &mut Commands, assets: &AssetServer) {
    let view = Transform::from_xyz(0.0, 7.0, 11.0).looking_at(Vec3::ZERO, Vec3::Y);
    let daylight = AmbientLight {
        brightness: 600.0,
        ..default()
    };
    commands.insert_resource(ClearColor(Color::hsl(205.0, 0.5, 0.75)));
    commands.spawn((Camera3d::default(), StoryCamera, daylight, view));
    commands.spawn((DirectionalLight::default(), view));
    commands.spawn(shape(
        assets,
        Cuboid::new(16.0, 0.1, 12.0),
        110.0,
        Vec3::Y * -0.05,
    ));
}

/// Where WASD points, along the ground.
pub fn wasd(keys: &ButtonInput<KeyCode>) -> Vec3 {
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (across, along) = (
        axis(KeyCode::KeyA, KeyCode::KeyD),
        axis(KeyCode::KeyW, KeyCode::KeyS),
    );
    vec3(across, 0.0, along).normalize_or_zero()
}

/// The example without a window.
#[cfg(test)]
pub fn test_game(story: &str) -> bevy_greenroom::testing::TestGameBuilder {
    bevy_greenroom::testing::TestGame::builder()
        .on_disk(concat!(env!("CARGO_MANIFEST_DIR"), "/assets"), story)
        .without_cast()
        .with(|app| _ = app.init_asset::<StandardMaterial>())
}
