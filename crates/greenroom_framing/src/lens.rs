//! A perspective camera: where things land in its picture, and how to turn it to put them there.

use glam::{Mat3A, Quat, Vec2, Vec3};

use crate::body::Body;
use crate::face::Face;
use crate::{Pose, Region};

/// Nothing nearer than this is in the picture.
pub(crate) const NEAR: f32 = 0.05;

/// The cosine and sine of 29°: aiming stops just short of the 30° that the rules allow.
const STEEPEST_AIM: Vec2 = Vec2::new(0.874_62, 0.484_81);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub position: Vec3,
    pub rotation: Quat,
    /// The tangent of half the vertical field of view.
    pub spread: f32,
    pub aspect: f32,
}

impl Lens {
    /// Turns, without roll, until whatever lies in direction `sight` is at `spot` in the picture.
    pub fn aim(&mut self, sight: Vec3, spot: Vec2) {
        let ray = (spot - 0.5) * self.extent() * Vec2::new(1.0, -1.0);
        let rise = sight.normalize_or(Vec3::NEG_Z).y * ray.extend(1.0).length();
        // Angles are kept as (cosine, sine), because this is the solver's innermost loop.
        let upward = Vec2::new(1.0, ray.y);
        let sine = (rise / upward.length()).clamp(-1.0, 1.0);
        let pitch = Vec2::new((1.0 - sine * sine).sqrt(), sine)
            .rotate(Vec2::new(1.0, -ray.y) / upward.length());
        let pitch = if pitch.x < STEEPEST_AIM.x {
            STEEPEST_AIM * Vec2::new(1.0, pitch.y.signum())
        } else {
            pitch
        };
        let behind = ray.y * pitch.y - pitch.x;
        let yaw = Vec2::new(
            ray.x * sight.x + behind * sight.z,
            behind * sight.x - ray.x * sight.z,
        );
        let (pan, tilt) = (halved(yaw.normalize_or(Vec2::X)), halved(pitch));
        self.rotation =
            Quat::from_xyzw(0.0, pan.y, 0.0, pan.x) * Quat::from_xyzw(tilt.y, 0.0, 0.0, tilt.x);
    }

    /// The picture's width and height, one metre from the lens.
    pub fn extent(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) * 2.0 * self.spread
    }

    /// A point as metres to the right, down and ahead.
    pub fn view(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position) * Vec3::new(1.0, -1.0, -1.0)
    }

    /// The part of the picture taken by a rectangle that faces the lens.
    pub fn cover(&self, centre: Vec3, size: Vec2) -> Option<Region> {
        let view = self.view(centre);
        (view.z > NEAR).then(|| {
            let scale = self.extent() * view.z;
            let (middle, half) = (view.truncate() / scale + 0.5, size / scale / 2.0);
            Region::new(middle - half, middle + half)
        })
    }

    /// The direction, one metre deep, of a spot in the picture.
    pub fn ray(&self, spot: Vec2) -> Vec3 {
        self.rotation * ((spot - 0.5) * self.extent() * Vec2::new(1.0, -1.0)).extend(-1.0)
    }

    /// The part of the picture that holds these points, each as [`view`](Self::view) gives it.
    fn around(&self, views: impl Iterator<Item = Vec3>) -> Option<Region> {
        let mut bounds = Region::EMPTY;
        for view in views {
            if view.z <= NEAR {
                return None;
            }
            let at = view.truncate() / view.z;
            bounds = bounds.union(Region::new(at, at));
        }
        let [min, max] = [bounds.min, bounds.max].map(|at| at / self.extent() + 0.5);
        Some(Region::new(min, max))
    }

    /// The whole head, with hair and hat.
    pub fn head(&self, body: &Body<'_>) -> Option<Region> {
        let Some(shape) = body.shape else {
            return self.cover(body.eyes, Vec2::splat(body.head));
        };
        let axes = Mat3A::from_quat(self.rotation.inverse()) * body.head_pose.matrix3;
        let origin = self.view(body.head_pose.translation.into());
        let view = |&point: &Vec3| origin + axes * point * Vec3::new(1.0, -1.0, -1.0);
        self.around(shape.outline.iter().map(view))
    }

    /// The head without its hat.
    pub fn skull(&self, body: &Body<'_>) -> Option<Region> {
        let middle = Vec3::Y * (body.head / 2.0 - body.chin());
        self.cover(
            body.head_pose.transform_point3(middle),
            Vec2::splat(body.head),
        )
    }

    /// What the safe area has to hold. Of someone with no shape, that is the whole ball.
    pub fn face(&self, body: &Body<'_>) -> Option<Region> {
        match body.shape {
            Some(_) => self.around(Face::of(body).rim().map(|point| self.view(point))),
            None => self.head(body),
        }
    }

    /// The share of the picture's height that a head takes.
    pub fn head_size(&self, body: &Body<'_>) -> f32 {
        body.head / (2.0 * self.spread * self.view(body.eyes).z.max(NEAR))
    }

    pub fn pitch(&self) -> f32 {
        (self.rotation * Vec3::NEG_Z).y.clamp(-1.0, 1.0).asin()
    }

    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.rotation)
    }

    /// Part of the way to another aim and zoom, from the same place and still without roll.
    pub fn eased_toward(&self, other: &Self, share: f32) -> Self {
        let ahead = (self.rotation * Vec3::NEG_Z).lerp(other.rotation * Vec3::NEG_Z, share);
        Self {
            rotation: Pose::looking_at(Vec3::ZERO, ahead).rotation,
            spread: self.spread + (other.spread - self.spread) * share,
            ..*self
        }
    }
}

pub(crate) fn spread_of(vfov: f32) -> f32 {
    (vfov / 2.0).tan()
}

/// The cosine and sine of half an angle, or of that plus a half turn, which is the same rotation.
fn halved(angle: Vec2) -> Vec2 {
    let precise = if angle.x >= 0.0 {
        Vec2::new(1.0 + angle.x, angle.y)
    } else {
        Vec2::new(angle.y, 1.0 - angle.x)
    };
    precise.normalize_or(Vec2::X)
}
