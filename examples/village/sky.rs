//! Light that follows the clock and the weather.

mod dome;
mod look;

use crate::world::SQUARE;
use bevy::{light::CascadeShadowConfigBuilder, prelude::*};
use bevy_greenroom::prelude::*;
pub use look::Look;
use look::Looks;
use std::f32::consts::PI;

/// The lux that two hundred and six lanterns add.
const LANTERN_GLOW: f32 = 380.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Sky>()
        .init_resource::<Looks>()
        .add_systems(Startup, (spawn_sun, dome::spawn))
        .add_systems(Update, (read_sky, (light_world, dome::paint)).chain());
}

/// The light as it is now.
#[derive(Resource, Default)]
pub struct Sky {
    pub look: Look,
    /// From 0 when dry to 1 in full rain.
    pub cloud: f32,
    pub is_outdoors: bool,
    hour: f32,
}

#[derive(Component)]
struct Sun;

#[derive(Component)]
struct FillLight;

/// Where the fill light is from the camera. It is well behind, so that a close-up and a wide shot
/// get much the same light, and only the background falls away.
const FILL_OFFSET: Vec3 = vec3(-2.8, 2.0, 4.5);
/// How far from it a face usually is.
const FILL_DISTANCE: f32 = 7.5;

/// Haze over the hills, light from the sky and the ground, and a fill light that travels with the
/// camera, so that faces read in every shot.
pub fn on_camera(images: &mut Assets<Image>) -> impl Bundle + use<> {
    let haze = DistanceFog {
        falloff: FogFalloff::Linear {
            start: 24.0,
            end: 240.0,
        },
        ..default()
    };
    let bounce = EnvironmentMapLight::hemispherical_gradient(
        images,
        Color::srgb(0.8, 0.9, 1.0),
        Color::srgb(0.62, 0.6, 0.6),
        Color::srgb(0.6, 0.42, 0.3),
    );
    let fill = (
        (Name::new("Fill light"), FillLight),
        PointLight {
            range: 40.0,
            ..default()
        },
        Transform::from_translation(FILL_OFFSET),
    );
    (haze, bounce, children![fill])
}

fn spawn_sun(mut commands: Commands) {
    let light = DirectionalLight {
        shadow_maps_enabled: true,
        ..default()
    };
    let shadows = CascadeShadowConfigBuilder {
        // WebGL has only one.
        num_cascades: if cfg!(target_arch = "wasm32") { 1 } else { 2 },
        first_cascade_far_bound: 7.0,
        maximum_distance: 40.0,
        ..default()
    };
    commands.spawn((Name::new("Sun"), Sun, light, shadows.build()));
}

fn read_sky(
    mut sky: ResMut<Sky>,
    looks: Res<Looks>,
    (clock, facts): (Res<WorldClock>, Res<Facts>),
    area: Single<&Area>,
    time: Res<Time>,
) {
    sky.hour = clock.now().time_of_day().since_midnight().as_seconds() as f32 / 3600.0;
    let towards_weather = f32::from(facts.is("raining")) - sky.cloud;
    sky.cloud += towards_weather.clamp(-time.delta_secs(), time.delta_secs());
    sky.is_outdoors = area.name == SQUARE;
    sky.look = match sky.is_outdoors {
        true => looks.outdoors(sky.hour, sky.cloud),
        false => looks.indoors,
    };
}

fn light_world(
    sky: Res<Sky>,
    sun: Single<(&mut DirectionalLight, &mut Transform), With<Sun>>,
    mut fill: Single<&mut PointLight, With<FillLight>>,
    camera: Single<(&mut DistanceFog, &mut EnvironmentMapLight)>,
    mut ambient: ResMut<GlobalAmbientLight>,
    facts: Res<Facts>,
) {
    let (mut sun, mut pose) = sun.into_inner();
    let (mut haze, mut bounce) = camera.into_inner();
    // The sun is highest at 13:00. At night the same light is the moon, on its way back east.
    let angle = (sky.hour - 13.0) / 12.0 * PI;
    let place = vec3(-6.5 * angle.sin(), 4.5 + 6.0 * angle.cos().abs(), 7.0);
    *pose = Transform::from_translation(place).looking_at(Vec3::ZERO, Vec3::Y);

    let look = &sky.look;
    (sun.color, sun.illuminance) = (look.sun.0.0.into(), look.sun.1);
    let lumens = look.fill.1 * 4.0 * PI * FILL_DISTANCE.powi(2);
    (fill.color, fill.intensity) = (look.fill.0.0.into(), lumens);
    (ambient.color, ambient.brightness) = (look.ambient.0.0.into(), look.ambient.1);
    let lanterns = f32::from(sky.is_outdoors && facts.is("lanterns_lit")) * look.lamps;
    bounce.intensity = look.bounce + LANTERN_GLOW * lanterns;
    haze.color = look.horizon.0.into();
}
