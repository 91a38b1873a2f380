//! The driven camera's projection and depth of field.

use super::driven::{Drive, Driven, OtherView};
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
pub(super) struct LentDepthOfField;

pub(super) fn write(
    mut commands: Commands,
    driven: Res<Driven>,
    (mut lenses, mut focuses): (ResMut<Overlay<Lens>>, ResMut<Overlay<Focus>>),
    mut cameras: Query<(&mut Projection, Option<&mut DepthOfField>)>,
    lent: Query<Entity, With<LentDepthOfField>>,
) {
    let mut blurring = None;
    if let Some(drive) = &driven.0
        && let Ok((mut projection, depth)) = cameras.get_mut(drive.camera)
    {
        let (camera, shot) = (drive.camera, &drive.shot);
        let lens = lens_for(drive, &projection);
        lenses.set(camera, &mut projection, lens.into());
        // Depth of field takes the near plane to be square to the view, which a wall's is not.
        let blur = f32::from(shot.is_blurred && shot.clip.is_none()) * (1.0 - drive.away());
        match depth.filter(|_| !lent.contains(camera)) {
            Some(mut own) => {
                let focus = shot.focus_distance.lerp(own.focal_distance, drive.away());
                focuses.set(camera, &mut own, focus);
            }
            None if blur > 0.01 => {
                let depth = DepthOfField {
                    // Bevy's Gaussian blur divides zero by zero at the focus, which leaves black specks.
                    mode: DepthOfFieldMode::Bokeh,
                    focal_distance: shot.focus_distance,
                    aperture_f_stops: F_STOPS / blur,
                    ..default()
                };
                commands
                    .entity(camera)
                    .try_insert((depth, LentDepthOfField));
                blurring = Some(camera);
            }
            None => {}
        }
    }
    for camera in lent.iter().filter(|&camera| Some(camera) != blurring) {
        commands
            .entity(camera)
            .try_remove::<(DepthOfField, LentDepthOfField)>();
    }
}

fn lens_for(drive: &Drive, own: &Projection) -> PerspectiveProjection {
    let mut lens = match own {
        Projection::Perspective(own) => own.clone(),
        other => PerspectiveProjection {
            far: other.far().max(PerspectiveProjection::default().far),
            ..default()
        },
    };
    let (other_fov, returned) = match drive.travel.as_ref().map(|it| it.other) {
        Some(OtherView::Earlier { fov, .. }) => (fov, 0.0),
        _ => (lens.fov, drive.away()),
    };
    lens.fov = drive.shot.fov.lerp(other_fov, drive.away());
    if lens.near > FURTHEST_NEAR_PLANE {
        lens.near = FURTHEST_NEAR_PLANE.lerp(lens.near, returned);
        lens.near_clip_plane = vec4(0.0, 0.0, -1.0, -lens.near);
    }
    if let Some((point, normal)) = drive.shot.clip {
        let pose = drive.shot.pose;
        let distance = normal.dot(point - pose.translation);
        lens.near_clip_plane = (pose.rotation.inverse() * normal).extend(-distance);
        // Bevy goes by `near` alone when the plane is square to the view.
        if lens.near_clip_plane.truncate() == Vec3::NEG_Z {
            lens.near = distance.max(lens.near);
        }
    }
    lens
}
