//! A stage's three cameras.

use std::fmt;

use glam::{Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::Mark;
use crate::geometry::{across, elevation, flat, heading};

/// The eye level that the default rig is built for. A rig's heights count from it.
pub(crate) const NOMINAL_EYE_HEIGHT: f32 = 1.6;

/// Where a camera is and which way it points. It looks along its own −Z, with +Y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    /// The lens.
    pub position: Vec3,
    /// From camera axes to set axes.
    pub rotation: Quat,
}

impl Pose {
    /// A pose from its parts.
    pub const fn new(position: Vec3, rotation: Quat) -> Self {
        Self { position, rotation }
    }

    /// A camera at `position` that has `target` in the middle of its picture, with no roll.
    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let sight = target - position;
        let yaw = Quat::from_rotation_y((-sight.x).atan2(-sight.z));
        Self::new(position, yaw * Quat::from_rotation_x(elevation(sight)))
    }
}

/// How much of a rig camera the director may change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CameraMode {
    /// Its angle, height, distance and lens, measured from the marks, seed shots that are then
    /// fitted to the real heads.
    #[default]
    Auto,
    /// It stays where it is and is re-aimed. Its lens widens only if the faces do not fit.
    Aim,
    /// It is used exactly as placed, or skipped.
    Locked,
}

/// One of a rig's cameras.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RigCamera {
    /// Where it was placed.
    pub pose: Pose,
    /// The vertical field of view.
    pub vfov: f32,
    /// How much the director may change.
    pub mode: CameraMode,
}

impl RigCamera {
    /// A camera from its parts.
    pub const fn new(pose: Pose, vfov: f32, mode: CameraMode) -> Self {
        Self { pose, vfov, mode }
    }
}

/// Names one of a rig's cameras.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RigSlot {
    /// The camera that sees everyone.
    Master,
    /// The reverse that looks at the first mark.
    ReverseA,
    /// The reverse that looks at the second mark.
    ReverseB,
}

impl RigSlot {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Master, Self::ReverseA, Self::ReverseB];
}

impl fmt::Display for RigSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Master => "the master",
            Self::ReverseA => "reverse A",
            Self::ReverseB => "reverse B",
        })
    }
}

/// A master and two reverses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rig {
    /// The camera that sees everyone.
    pub master: RigCamera,
    /// Each looks at the mark with the same index, over the shoulder of the other.
    pub reverses: [RigCamera; 2],
}

impl Rig {
    /// The default cameras for two marks, on the side that sees the first mark on the left.
    pub fn for_marks(first: Vec3, second: Vec3) -> Self {
        let along = heading(first, second).unwrap_or(Vec3::X);
        let out = -across(along);
        let eyes = Vec3::Y * NOMINAL_EYE_HEIGHT;
        let camera = |position, target, degrees: f32| {
            let pose = Pose::looking_at(position, target);
            RigCamera::new(pose, degrees.to_radians(), CameraMode::Auto)
        };
        let reverse = |seen: Vec3, near: Vec3, back: Vec3| {
            let target = seen + eyes - Vec3::Y * 0.2 + back * 0.3 + out * -0.2;
            camera(near + eyes + (back + out) * 1.1, target, 30.0)
        };
        let middle = first.midpoint(second) + eyes;
        let distance = 2.5 + flat(second - first).length();
        Self {
            master: camera(middle + out * distance, middle - Vec3::Y * 0.45, 35.0),
            reverses: [
                reverse(first, second, along),
                reverse(second, first, -along),
            ],
        }
    }

    /// The camera in a slot.
    pub fn camera(&self, slot: RigSlot) -> &RigCamera {
        match slot {
            RigSlot::Master => &self.master,
            RigSlot::ReverseA => &self.reverses[0],
            RigSlot::ReverseB => &self.reverses[1],
        }
    }

    /// The camera in a slot, to change.
    pub fn camera_mut(&mut self, slot: RigSlot) -> &mut RigCamera {
        match slot {
            RigSlot::Master => &mut self.master,
            RigSlot::ReverseA => &mut self.reverses[0],
            RigSlot::ReverseB => &mut self.reverses[1],
        }
    }
}

impl Default for Rig {
    fn default() -> Self {
        let [first, second] = Mark::default_pair();
        Self::for_marks(first.position, second.position)
    }
}
