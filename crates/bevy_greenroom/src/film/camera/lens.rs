//! The driven camera's projection and depth of field.

use super::CameraShot;
use crate::frame::overlay::{Layer, Overlay};
use bevy::{
    post_process::dof::{DepthOfField, DepthOfFieldMode},
    prelude::*,
};

/// A staged lens keeps 0.2 m clear, so its near plane has to be closer than that.
const FURTHEST_NEAR_PLANE: f32 = 0.1;
/// Enough to soften the background and keep a whole face sharp.
const F_STOPS: f32 = 2.4;

pub(super) struct Lens;

impl Layer for Lens {
    type Component = Projection;
    type Value = Projection;

    fn read(projection: &Projection) -> Projection {
        projection.clone()
    }

    fn write(projection: &mut Projection, value: Projection) {
        *projection = value;
    }

    /// Bevy itself updates the aspect ratio after us.
    fn untouched(now: &Projection, written: &Projection) -> bool {
        use Projection::Perspective;
        matches!((now, written), (Perspective(now), Perspective(written)) if now.fov == written.fov)
    }
}

/// The focal distance of a depth of field that the game set up itself.
pub(super) struct Focus;

impl Layer for Focus {
    type Component = DepthOfField;
    type Value = f32;

    fn read(depth: &DepthOfField) -> f32 {
        depth.focal_distance
    }

    fn write(depth: &mut DepthOfField, distance: f32) {
        depth.focal_distance = distance;
    }

    fn untouched(now: &f32, written: &f32) -> bool {
        now == written
    }
}

/// On a camera whose `DepthOfField` is ours.
#[derive(Component)]
struct LentDepthOfField;

/// Gives the camera the shot's lens, `returned` of the way back to the game's own.
pub(super) fn write(world: &mut World, camera: Entity, shot: &CameraShot, returned: f32) {
    let mut lens = match world.get::<Projection>(camera) {
        Some(Projection::Perspective(own)) => own.clone(),
        Some(other) => PerspectiveProjection {
            far: other.far().max(PerspectiveProjection::default().far),
            ..default()
        },
        None => return,
    };
    lens.fov = shot.vfov.lerp(lens.fov, returned);
    if lens.near > FURTHEST_NEAR_PLANE {
        lens.near = FURTHEST_NEAR_PLANE.lerp(lens.near, returned);
        lens.near_clip_plane = vec4(0.0, 0.0, -1.0, -lens.near);
    }
    Overlay::<Lens>::write(world, camera, Projection::Perspective(lens));

    let is_lent = world.get::<LentDepthOfField>(camera).is_some();
    let blur = shot.blur * (1.0 - returned);
    match world.get::<DepthOfField>(camera).filter(|_| !is_lent) {
        Some(own) => {
            let focus = shot.focus_distance.lerp(own.focal_distance, returned);
            Overlay::<Focus>::write(world, camera, focus);
        }
        None if blur > 0.01 => {
            let depth = DepthOfField {
                // Bevy's Gaussian blur divides zero by zero at the focus, which leaves black specks.
                mode: DepthOfFieldMode::Bokeh,
                focal_distance: shot.focus_distance,
                aperture_f_stops: F_STOPS / blur,
                ..default()
            };
            world.entity_mut(camera).insert((depth, LentDepthOfField));
        }
        None => release(world, camera),
    }
}

pub(super) fn release(world: &mut World, camera: Entity) {
    if world.get::<LentDepthOfField>(camera).is_some() {
        let mut camera = world.entity_mut(camera);
        camera.remove::<(DepthOfField, LentDepthOfField)>();
    }
}
