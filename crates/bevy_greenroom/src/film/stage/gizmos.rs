//! Drawing stages for designers.

use super::{CameraMode, Mark, RigCamera, Stage, StageLive};
use crate::actor::{
    Actor,
    bodies::{Bodies, Poses},
    measurements::Measurements,
    nearby::Nearby,
};
use bevy::{color::palettes::tailwind, gizmos::GizmoPlugin, prelude::*};
use std::f32::consts::FRAC_PI_2;

/// How far ahead of a rig camera its frame is drawn.
const FRUSTUM_DEPTH: f32 = 0.6;
const ASPECT: f32 = 16.0 / 9.0;

/// The gizmos that show stages' volumes, marks and camera frusta, and the eyes, head, width and
/// facing of each actor near the player. They are off at first.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn show_stages(mut store: ResMut<GizmoConfigStore>) {
///     store.config_mut::<StageGizmos>().0.enabled = true;
/// }
/// ```
#[derive(GizmoConfigGroup, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom::stage::gizmos"]
#[non_exhaustive]
pub struct StageGizmos;

pub(super) fn plugin(app: &mut App) {
    if !app.is_plugin_added::<GizmoPlugin>() {
        return;
    }
    let config = GizmoConfig {
        enabled: false,
        ..default()
    };
    let enabled = |store: Res<GizmoConfigStore>| store.config::<StageGizmos>().0.enabled;
    app.insert_gizmo_config(StageGizmos, config).add_systems(
        PostUpdate,
        (draw, draw_actors)
            .chain()
            .run_if(enabled)
            .after(TransformSystems::Propagate),
    );
}

fn draw(
    mut gizmos: Gizmos<StageGizmos>,
    stages: Query<(&Stage, &GlobalTransform, Has<StageLive>)>,
    marks: Query<&GlobalTransform, With<Mark>>,
    cameras: Query<(&RigCamera, &GlobalTransform)>,
) {
    for (stage, pose, is_live) in &stages {
        let volume = Transform::from_xyz(0.0, stage.size.y / 2.0, 0.0).with_scale(stage.size);
        let colour = match is_live {
            true => tailwind::RED_500,
            false => tailwind::GREEN_400,
        };
        gizmos.cube(*pose * volume, colour);
    }
    for pose in &marks {
        let place = pose.translation() + Vec3::Y * 0.03;
        let flat = Isometry3d::new(place, Quat::from_rotation_x(FRAC_PI_2));
        gizmos.circle(flat, 0.3, tailwind::AMBER_300);
        gizmos.arrow(place, place + pose.forward() * 0.55, tailwind::AMBER_300);
    }
    for (camera, pose) in &cameras {
        let colour = match camera.mode {
            CameraMode::Auto => tailwind::SKY_400,
            CameraMode::Aim => tailwind::VIOLET_400,
            CameraMode::Locked => tailwind::ROSE_400,
        };
        let half = Vec2::new(ASPECT, 1.0) * (camera.fov / 2.0).tan();
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let corner = (half * Vec2::new(x, y)).extend(-1.0) * FRUSTUM_DEPTH;
            pose.translation() + pose.rotation() * corner
        });
        for (index, &corner) in corners.iter().enumerate() {
            gizmos.line(pose.translation(), corner, colour);
            gizmos.line(corner, corners[(index + 1) % corners.len()], colour);
        }
    }
}

fn draw_actors(mut gizmos: Gizmos<StageGizmos>, nearby: Res<Nearby<Actor>>, poses: Poses) {
    for actor in nearby
        .iter()
        .filter(|&it| poses.part::<Actor>(it).is_some_and(|it| !it.bodiless))
    {
        let Some(eyes) = poses.eye_position(actor) else {
            continue;
        };
        let (pose, build) = (
            poses.world_pose(poses.drawn_body(actor)),
            poses.build(actor),
        );
        let (scale, found) = (pose.y_axis.length(), poses.part::<Measurements>(actor));
        let colour = match found {
            Some(found) if found.doubts.is_empty() => tailwind::LIME_300,
            Some(_) => tailwind::ORANGE_400,
            None => tailwind::SLATE_300,
        };
        let head = found.and_then(|it| Some((it, pose * poses.carried(&it.head, actor)?)));
        let centre = head.map_or(eyes, |(it, head)| head.transform_point3(it.head_centre));
        let gaze = head
            .map_or(pose, |it| it.1)
            .transform_vector3(*build.forward)
            .normalize_or_zero();
        let size = build.head_height * scale;
        gizmos.sphere(centre, size / 2.0, colour);
        gizmos.arrow(eyes, eyes + gaze * size.max(0.3), colour);
        let feet = pose.transform_point3(Vec3::Y * build.floor) + Vec3::Y * 0.03;
        gizmos.circle(
            Isometry3d::new(feet, Quat::from_rotation_x(FRAC_PI_2)),
            build.radius * scale,
            colour,
        );
    }
}
