//! The way from one camera pose to another: round the subject, which keeps them in view and the
//! lens out of them.

use crate::{acting::attention::wrapped, actor::yaw};
use bevy::prelude::*;
use std::f32::consts::{PI, TAU};

/// How many straight pieces a whole path is tested in.
const PIECES: f32 = 16.0;
/// How far from scenery the lens stays, away from the two ends: beyond the near plane's corners.
const CLEARANCE: f32 = 0.18;

#[derive(Clone, Copy)]
pub(super) struct Path {
    /// The angle swept round the subject, as of last frame.
    sweep: f32,
    /// How much of its distance from the subject the camera keeps half way.
    waist: f32,
}

pub(super) struct Orbit {
    subject: Vec3,
    ends: [End; 2],
}

/// A camera pose, as seen from the subject.
struct End {
    yaw: f32,
    pitch: f32,
    distance: f32,
    /// How it is turned away from looking straight at the subject.
    aside: Quat,
}

/// The rotation of a camera that looks at the subject from this side.
fn facing(yaw: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw, -pitch, 0.0)
}

impl Orbit {
    pub(super) fn new(shot: &Transform, focus_distance: f32, other: &Transform) -> Self {
        let subject = shot.translation + shot.forward() * focus_distance;
        let ends = [shot, other].map(|pose| {
            let offset = pose.translation - subject;
            let (yaw, pitch) = (yaw(offset), offset.y.atan2(offset.xz().length()));
            End {
                yaw,
                pitch,
                distance: offset.length(),
                aside: facing(yaw, pitch).inverse() * pose.rotation,
            }
        });
        Self { subject, ends }
    }

    fn sweep_near(&self, earlier: f32) -> f32 {
        earlier + wrapped(self.ends[1].yaw - self.ends[0].yaw - earlier)
    }

    pub(super) fn shortest_path(&self) -> Path {
        Path {
            sweep: self.sweep_near(0.0),
            waist: 1.0,
        }
    }

    /// Follows a moving end, without flipping sides when it passes the opposite point.
    pub(super) fn keep_to(&self, path: &mut Path) -> Path {
        path.sweep = self.sweep_near(path.sweep);
        *path
    }

    pub(super) fn at(&self, path: Path, progress: f32) -> Transform {
        let [from, to] = &self.ends;
        let yaw = from.yaw + path.sweep * progress;
        let rotation = facing(yaw, from.pitch.lerp(to.pitch, progress));
        let waist = 1.0.lerp(path.waist, (progress * PI).sin());
        let distance = from.distance.lerp(to.distance, progress) * waist;
        Transform::from_translation(self.subject + rotation * Vec3::Z * distance)
            .with_rotation(rotation * from.aside.slerp(to.aside, progress))
    }

    /// The short way round unless scenery is in it; then closer in, or the other way.
    pub(super) fn clear_path(
        &self,
        is_blocked: &mut impl FnMut(Vec3, Vec3) -> bool,
    ) -> Option<Path> {
        let short = self.sweep_near(0.0);
        let long = short - TAU.copysign(short);
        let paths = [(short, 1.0), (short, 0.65), (long, 1.0), (long, 0.65)];
        let paths = paths.map(|(sweep, waist)| Path { sweep, waist });
        let mut sensible = paths.into_iter().filter(|path| path.sweep.abs() < 1.3 * PI);
        sensible.find(|&path| self.is_clear(path, [0.0, 1.0], is_blocked))
    }

    /// Whether the lens can go along a stretch of a path.
    pub(super) fn is_clear(
        &self,
        path: Path,
        [start, end]: [f32; 2],
        is_blocked: &mut impl FnMut(Vec3, Vec3) -> bool,
    ) -> bool {
        let pieces = ((end - start).abs() * PIECES).ceil().max(1.0);
        let progress = |piece: u8| start.lerp(end, f32::from(piece) / pieces);
        (0..pieces as u8).all(|piece| {
            let (from, to) = (progress(piece), progress(piece + 1));
            let (before, lens) = (self.at(path, from).translation, self.at(path, to));
            // The ends are where they are, however near a wall.
            let reach = CLEARANCE * (4.0 * to.min(1.0 - to)).min(1.0);
            let across = [lens.right(), lens.up(), lens.forward()].map(|axis| axis * reach);
            let grazes = |axis: &Vec3| is_blocked(lens.translation - axis, lens.translation + axis);
            !(reach > 0.0 && across.iter().any(grazes) || is_blocked(before, lens.translation))
        })
    }
}
