//! Lamps and windows that light up at dusk, and the fair's lanterns, which wait for the bell.

use crate::{rain::scattered, sky::Sky};
use bevy::{gltf::GltfMaterialName, light::NotShadowCaster, prelude::*};
use bevy_greenroom::prelude::*;

const WINDOW_GLOW: LinearRgba = LinearRgba::rgb(1.3, 0.68, 0.12);
const SKY_LANTERNS: u32 = 160;
/// The height at which a sky lantern goes out, and another is let go.
const CEILING: f32 = 24.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_sky_lanterns)
        .add_systems(Update, (light_lamps, glow, float_lanterns))
        .add_observer(light_lanterns);
}

/// A light that burns indoors, and outdoors after dusk.
#[derive(Component)]
#[require(PointLight)]
pub struct Lamp;

/// Where it is in the flock, each coordinate from 0 to 1.
#[derive(Component)]
struct SkyLantern(Vec3);

/// A sequence only announces its events. Keeping the result in a fact puts it in the save.
fn light_lanterns(event: On<SequenceEventReached>, mut facts: ResMut<Facts>) -> Result {
    if event.name == "light_lanterns" {
        facts.set("lanterns_lit", true)?;
    }
    Ok(())
}

fn light_lamps(sky: Res<Sky>, mut lamps: Query<(&mut PointLight, &mut Visibility), With<Lamp>>) {
    for (mut lamp, mut visibility) in &mut lamps {
        lamp.color = Color::srgb(1.0, 0.74, 0.45);
        (lamp.intensity, lamp.range) = (80_000.0 * sky.look.lamps, 9.0);
        visibility.set_if_neq(match sky.look.lamps > 0.0 {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}

fn glow(
    (sky, facts): (Res<Sky>, Res<Facts>),
    meshes: Query<(&GltfMaterialName, &MeshMaterial3d<StandardMaterial>)>,
    mut materials: ResMut<Assets<StandardMaterial>>,
) {
    let dark = sky.look.lamps;
    let is_paper_lit = !sky.is_outdoors || (facts.is("lanterns_lit") && dark > 0.0);
    for (name, handle) in &meshes {
        // Emission has one colour, so paper is brightened instead, and keeps its own.
        let wanted = match name.0.as_str() {
            "window" if sky.is_outdoors => (WINDOW_GLOW * dark, Color::WHITE, false),
            "window" => (LinearRgba::BLACK, Color::linear_rgb(1.6, 1.6, 1.6), true),
            "lantern" => (WINDOW_GLOW * 3.0 * dark, Color::WHITE, false),
            "paper" if is_paper_lit => (LinearRgba::BLACK, Color::linear_rgb(2.0, 2.0, 1.2), true),
            "paper" => (LinearRgba::BLACK, Color::WHITE, false),
            _ => continue,
        };
        // Changing a material sends it to the GPU again, so only when it differs.
        let now = materials.get(handle);
        if now.is_some_and(|now| (now.emissive, now.base_color, now.unlit) != wanted)
            && let Some(mut material) = materials.get_mut(handle)
        {
            (material.emissive, material.base_color, material.unlit) = wanted;
        }
    }
}

fn spawn_sky_lanterns(mut commands: Commands, assets: Res<AssetServer>) {
    let shape = ConicalFrustum {
        radius_top: 0.17,
        radius_bottom: 0.11,
        height: 0.36,
    };
    let mesh = assets.add(shape.mesh().resolution(7).build());
    let paper = assets.add(StandardMaterial {
        unlit: true,
        ..Color::linear_rgb(2.2, 0.85, 0.08).into()
    });
    commands.spawn_batch((1..=SKY_LANTERNS).map(move |n| {
        (
            (Name::new("Sky lantern"), SkyLantern(scattered(n))),
            (SeeThrough, NotShadowCaster, Visibility::Hidden),
            (Mesh3d(mesh.clone()), MeshMaterial3d(paper.clone())),
        )
    }));
}

fn float_lanterns(
    (sky, facts, time): (Res<Sky>, Res<Facts>, Res<Time>),
    mut lanterns: Query<(&SkyLantern, &mut Transform, &mut Visibility)>,
    mut aloft: Local<f32>,
) {
    let is_fair = facts.is("lanterns_lit") && sky.look.lamps > 0.5;
    *aloft = f32::from(is_fair) * (*aloft + time.delta_secs());
    for (&SkyLantern(own), mut pose, mut visibility) in &mut lanterns {
        let risen = (*aloft - own.y.powi(3) * 30.0) * (0.6 + 0.7 * (own.x * 17.0).fract());
        let height = risen % CEILING;
        let sway = (height * 0.5 + own.y * 40.0).sin() * 0.3;
        pose.translation = vec3(
            own.x * 22.0 - 11.0 + sway,
            2.8 + height,
            own.z * 16.0 - 12.0,
        );
        pose.scale = Vec3::splat((height * 2.0).min(CEILING - height).clamp(0.01, 1.0));
        visibility.set_if_neq(match sky.is_outdoors && risen > 0.0 {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}
