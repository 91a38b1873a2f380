//! The shot that the camera has, and how far it has travelled to or from it.

use super::{
    orbit::{Orbit, Path},
    shot::CameraShot,
};
use crate::{
    actor::{
        bodies::{Bodies, Poses},
        level_turn,
    },
    frame::overlay::{Overlay, Whole},
};
use bevy::{math::Affine3A, prelude::*};
use std::time::Duration;

/// An entity's place and heading, without its tilt or scale: a space in metres with Y up.
pub(crate) fn level_frame(pose: Affine3A) -> Transform {
    Transform::from_translation(pose.translation.into())
        .with_rotation(level_turn(Vec3::Z, pose.transform_vector3(Vec3::Z)))
}

#[derive(Resource, Default)]
pub(super) struct Driven(pub(super) Option<Drive>);

pub(super) struct Drive {
    pub(super) camera: Entity,
    /// The entity that has the shot. There is none during a hand-back.
    pub(super) hold: Option<Entity>,
    /// During a hand-back, the shot that is being left.
    pub(super) shot: CameraShot,
    /// The anchor's frame when it was last seen.
    pub(super) frame: Transform,
    pub(super) travel: Option<Travel>,
}

/// A blend between the shot and another view.
pub(super) struct Travel {
    pub(super) other: OtherView,
    pub(super) length: Duration,
    pub(super) age: Duration,
    /// How far from the shot the camera is this frame, from 0 to 1.
    pub(super) away: f32,
    /// It is chosen at the end of the first frame.
    pub(super) path: Option<Path>,
    pub(super) is_blocked: bool,
}

#[derive(Clone, Copy)]
pub(super) enum OtherView {
    /// The game's own, which the camera is going back to.
    Home,
    /// The one that it has come from, in the shot's space.
    Earlier { pose: Transform, fov: f32 },
}

impl Travel {
    pub(super) fn new(other: OtherView, length: Duration) -> Self {
        let mut travel = Self {
            other,
            length,
            age: Duration::ZERO,
            away: 0.0,
            path: None,
            is_blocked: false,
        };
        travel.away = travel.away_at(Duration::ZERO);
        travel
    }

    pub(super) fn away_at(&self, age: Duration) -> f32 {
        let progress = SmoothStepCurve.sample_clamped(age.div_duration_f32(self.length));
        match self.other {
            OtherView::Home => progress,
            OtherView::Earlier { .. } => 1.0 - progress,
        }
    }
}

impl Drive {
    pub(super) fn away(&self) -> f32 {
        self.travel.as_ref().map_or(0.0, |travel| travel.away)
    }

    pub(super) fn follow_anchor(&mut self, bodies: &impl Bodies) {
        self.frame = match self.shot.anchor {
            Some(anchor) if bodies.part::<Transform>(anchor).is_none() => self.frame,
            Some(anchor) => level_frame(bodies.world_pose(anchor)),
            None => Transform::IDENTITY,
        };
    }

    pub(super) fn orbit(&self, bodies: &impl Bodies, other: OtherView) -> Orbit {
        let other = match other {
            OtherView::Home => GlobalTransform::from(bodies.world_pose(self.camera)).into(),
            OtherView::Earlier { pose, .. } => self.frame * pose,
        };
        Orbit::new(
            &(self.frame * self.shot.pose),
            self.shot.focus_distance,
            &other,
        )
    }
}

pub(super) fn write_pose(
    mut driven: ResMut<Driven>,
    mut overlay: ResMut<Overlay<Whole<Transform>>>,
    mut transforms: ParamSet<(Poses, Query<&mut Transform>)>,
) {
    let Some(drive) = &mut driven.0 else {
        return;
    };
    let poses = transforms.p0();
    drive.follow_anchor(&poses);
    let mut pose = drive.frame * drive.shot.pose;
    let orbit = drive
        .travel
        .as_ref()
        .map(|it| drive.orbit(&poses, it.other));
    if let Some((travel, orbit)) = drive.travel.as_mut().zip(orbit) {
        let path = travel.path.as_mut().map(|path| orbit.keep_to(path));
        pose = orbit.at(path.unwrap_or(orbit.shortest_path()), travel.away);
    }
    if let Some(parent) = poses.ancestors(drive.camera).next() {
        pose = GlobalTransform::from(pose).reparented_to(&poses.world_pose(parent).into());
    }
    match transforms.p1().get_mut(drive.camera) {
        Ok(mut transform) if pose.is_finite() => overlay.set(drive.camera, &mut transform, pose),
        _ => debug_once!("a shot has no finite pose, so the camera stays where it is"),
    }
}
