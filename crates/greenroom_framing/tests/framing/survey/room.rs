//! Scenery made of exact shapes, standing on a floor at zero.

use glam::{DMat3, DQuat, DVec3, Vec3, Vec3Swizzles};
use greenroom_framing::{Hit, Prop, PropId, Scenery};

/// An upright box or cylinder.
#[derive(Clone, Copy, Debug)]
pub struct Solid {
    centre: DVec3,
    half: DVec3,
    into_local: DQuat,
    is_round: bool,
    pub is_protected: bool,
}

impl Solid {
    pub fn block(centre: Vec3, size: Vec3, yaw: f32) -> Self {
        let into_local = DQuat::from_rotation_y(-f64::from(yaw));
        Self {
            centre: centre.as_dvec3(),
            half: size.as_dvec3() / 2.0,
            into_local,
            is_round: false,
            is_protected: false,
        }
    }

    pub fn post(foot: Vec3, radius: f32, height: f32) -> Self {
        let size = Vec3::new(2.0 * radius, height, 2.0 * radius);
        Self {
            is_round: true,
            ..Self::block(foot + Vec3::Y * height / 2.0, size, 0.0)
        }
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        let local = self.into_local * (point - self.centre);
        let mut outside = local.abs() - self.half;
        if self.is_round {
            outside = DVec3::new(local.xz().length() - self.half.x, outside.y, 0.0);
        }
        outside.max(DVec3::ZERO).length()
    }

    fn normal_at(&self, point: DVec3) -> DVec3 {
        let local = self.into_local * (point - self.centre);
        let axis = (local.abs() - self.half).max_position();
        let normal = match self.is_round && local.y.abs() < self.half.y - 1.0e-6 {
            true => local.with_y(0.0).normalize(),
            false => DVec3::AXES[axis] * local[axis].signum(),
        };
        self.into_local.inverse() * normal
    }

    fn as_prop(&self, index: usize) -> Prop {
        let half = DMat3::from_quat(self.into_local.inverse()).abs() * self.half;
        let [min, max] = [-half, half].map(|corner| (self.centre + corner).as_vec3());
        Prop::new(PropId(index as u64), min, max)
    }

    /// Where the endless line through two points enters and leaves, as shares of the way between them.
    fn crossing(&self, from: DVec3, to: DVec3) -> Option<(f64, f64)> {
        let (start, step) = (
            self.into_local * (from - self.centre),
            self.into_local * (to - from),
        );
        let (near, far) = ((-self.half - start) / step, (self.half - start) / step);
        let (mut enter, mut leave) = (near.min(far).max_element(), near.max(far).min_element());
        let a = step.xz().length_squared();
        if self.is_round && enter <= leave {
            let (b, c) = (
                start.xz().dot(step.xz()),
                start.xz().length_squared() - self.half.x.powi(2),
            );
            if b * b < a * c || (a == 0.0 && c > 0.0) {
                return None;
            } else if a > 0.0 {
                let root = (b * b - a * c).sqrt();
                (enter, leave) = (enter.max((-b - root) / a), leave.min((-b + root) / a));
            }
        }
        (enter <= leave).then_some((enter, leave))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Room(pub Vec<Solid>);

impl Room {
    /// A prop's id is its index.
    pub fn without(&self, props: &[PropId]) -> Self {
        let kept = (0..)
            .zip(&self.0)
            .filter(|&(index, _)| !props.contains(&PropId(index)));
        Self(kept.map(|(_, solid)| *solid).collect())
    }

    pub fn distance_to(&self, point: DVec3) -> f64 {
        self.0
            .iter()
            .map(|solid| solid.distance_to(point))
            .fold(point.y, f64::min)
    }

    /// Whether any part of the segment is inside something.
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let mut crossings = self.0.iter().filter_map(|solid| solid.crossing(from, to));
        from.y.min(to.y) < 0.0 || crossings.any(|(enter, leave)| enter <= 1.0 && leave >= 0.0)
    }
}

/// Like meshes, this has surfaces and no insides, and answers rays only.
impl Scenery for Room {
    fn first_hit(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.hit(from, to, &[]).map(|hit| hit.distance)
    }

    fn hit(&self, from: Vec3, to: Vec3, ignoring: &[PropId]) -> Option<Hit> {
        let (from, to) = (from.as_dvec3(), to.as_dvec3());
        let solids = self.0.iter().enumerate();
        let surfaces = solids
            .filter(|&(index, _)| !ignoring.contains(&PropId(index as u64)))
            .filter_map(|(index, solid)| Some((index, solid.crossing(from, to)?)))
            .flat_map(|(index, (enter, leave))| [(enter, Some(index)), (leave, Some(index))])
            .chain([(from.y / (from.y - to.y), None)]);
        let (share, index) = surfaces
            .filter(|(share, _)| (0.0..=1.0).contains(share))
            .min_by(|a, b| a.0.total_cmp(&b.0))?;
        let mut hit = Hit::new((share * from.distance(to)) as f32);
        hit.normal = Some(Vec3::Y);
        if let Some(index) = index {
            let solid = &self.0[index];
            hit.normal = Some(solid.normal_at(from.lerp(to, share)).as_vec3());
            (hit.prop, hit.protected) = (Some(solid.as_prop(index)), solid.is_protected);
        }
        Some(hit)
    }
}
