//! A key light and a rim light that follow the shot.

use super::driven::Driven;
use bevy::{
    camera::{Exposure, visibility::RenderLayers},
    math::bounding::BoundingSphere,
    prelude::*,
};
use std::f32::consts::PI;

/// On the [`StoryCamera`](crate::StoryCamera): lights the faces in each staged shot, so that they
/// read in a dark room.
///
/// The key light stands beside the camera, and the rim light behind the faces. They move on cuts,
/// fade with the hand-back, and cast no shadows. Their strength follows the camera's `Exposure`.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{prelude::*, ShotLight}};
/// fn spawn_camera(mut commands: Commands) {
///     commands.spawn((Camera3d::default(), StoryCamera, ShotLight::default()));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct ShotLight {
    /// How bright the key light makes a white face, where 1 is white on the screen.
    pub key: f32,
    /// The key light's colour.
    pub key_color: Color,
    /// The same for the rim light, on hair and shoulders.
    pub rim: f32,
    /// The rim light's colour.
    pub rim_color: Color,
}

impl Default for ShotLight {
    fn default() -> Self {
        Self {
            key: 0.45,
            key_color: Color::srgb(1.0, 0.93, 0.84),
            rim: 0.6,
            rim_color: Color::srgb(0.82, 0.9, 1.0),
        }
    }
}

impl ShotLight {
    /// Sets how bright the two lights are.
    pub fn with_strengths(mut self, key: f32, rim: f32) -> Self {
        (self.key, self.rim) = (key, rim);
        self
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
pub(super) enum Lamp {
    Key,
    Rim,
}

type LitCamera<'a> = (
    &'a ShotLight,
    Option<&'a Exposure>,
    Option<&'a RenderLayers>,
);

pub(super) fn place(
    mut commands: Commands,
    driven: Res<Driven>,
    cameras: Query<LitCamera>,
    mut lamps: Query<(Entity, &Lamp, &mut SpotLight, &mut Transform)>,
) {
    let lit = driven.0.as_ref();
    let lit = lit.and_then(|it| Some((it, it.shot.faces?, cameras.get(it.camera).ok()?)));
    let Some((drive, faces, (settings, exposure, layers))) = lit else {
        return lamps
            .iter()
            .for_each(|(lamp, ..)| commands.entity(lamp).despawn());
    };
    let white = PI / exposure.copied().unwrap_or_default().exposure() * (1.0 - drive.away());
    for lamp in [Lamp::Key, Lamp::Rim] {
        let (strength, color) = match lamp {
            Lamp::Key => (settings.key, settings.key_color),
            Lamp::Rim => (settings.rim, settings.rim_color),
        };
        let (light, pose) = lamp.aimed(faces, &drive.shot.pose, strength * white);
        let (light, pose) = (SpotLight { color, ..light }, drive.frame * pose);
        match lamps.iter_mut().find(|(_, own, ..)| **own == lamp) {
            Some((.., mut own_light, mut own_pose)) => (*own_light, *own_pose) = (light, pose),
            None => {
                let layers = layers.cloned().unwrap_or_default();
                commands.spawn((Name::new("Shot light"), lamp, light, pose, layers));
            }
        }
    }
}

impl Lamp {
    /// A light that puts `lux` on the faces, and its pose.
    fn aimed(self, faces: BoundingSphere, lens: &Transform, lux: f32) -> (SpotLight, Transform) {
        let (centre, radius) = (Vec3::from(faces.center), faces.radius());
        let to_lens = (lens.translation - centre)
            .with_y(0.0)
            .normalize_or(Vec3::Z);
        // A face looks towards the middle of the picture, and is lit from there.
        let side = -(centre - lens.translation).dot(*lens.right()).signum();
        let (round, rise) = match self {
            Self::Key => (35_f32.to_radians(), 0.35),
            Self::Rim => (-140_f32.to_radians(), 0.6),
        };
        let direction = Quat::from_rotation_y(round * side) * to_lens + Vec3::Y * rise;
        let distance = 1.2 + 2.5 * radius;
        let outer_angle = ((0.35 + 1.5 * radius) / distance).atan();
        let light = SpotLight {
            intensity: (lux * distance.powi(2) * 4.0 * PI).max(0.0),
            range: distance * 2.2,
            radius: 0.3,
            inner_angle: outer_angle * 0.45,
            outer_angle,
            ..default()
        };
        let place = centre + direction.normalize() * distance;
        (
            light,
            Transform::from_translation(place).looking_at(centre, Vec3::Y),
        )
    }
}
