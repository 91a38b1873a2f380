//! The points of a face that a camera has to see.

use glam::{Affine3A, Mat3A, Vec2, Vec3};

use crate::body::{Body, local};
use crate::geometry::{across, flat, heading};

/// The points of a face, from −1 to 1 across it and from mouth to brow.
const GRID: [[f32; 2]; 9] = [
    [-1.0, -1.0],
    [1.0, 1.0],
    [1.0, -1.0],
    [-1.0, 1.0],
    [0.0, -1.0],
    [0.0, 1.0],
    [-1.0, 0.0],
    [1.0, 0.0],
    [0.0, 0.0],
];

/// Just outside the face. An edge that misses these leaves the head room to sway.
const HALO: [[f32; 2]; 4] = [[-1.45, -1.25], [1.45, 1.45], [1.45, -1.25], [-1.45, 1.45]];

/// How well a lens is placed to see a face: 1 from straight ahead, 0 in profile, less from behind.
pub(crate) fn frontality(body: &Body<'_>, lens: Vec3) -> f32 {
    heading(body.eyes, lens).map_or(0.0, |toward| toward.dot(body.gaze))
}

/// Whether their own hat or hood is between their eyes and the lens, by more than `slack` radians or so.
pub(crate) fn is_shaded(body: &Body<'_>, lens: Vec3, slack: f32) -> bool {
    body.shape.is_some_and(|shape| {
        let sight = local(&body.head_pose, lens) - shape.face;
        let reach = flat(sight).length();
        sight.y > (shape.brim + slack) * reach
            || (shape.hood > 0.0 && -sight.z < (shape.hood - slack / 3.0) * reach)
    })
}

/// A surface that curves back at the cheeks, on the front of a head.
pub(crate) struct Face {
    pose: Affine3A,
    centre: Vec3,
    half_width: f32,
    /// From the eyes up to the brow, and down to the mouth.
    brow: f32,
    mouth: f32,
    half_spacing: f32,
}

impl Face {
    pub fn of(body: &Body<'_>) -> Self {
        let head = body.head;
        let spacing = body.shape.map_or(0.32 * head, |shape| shape.eye_spacing);
        Self {
            pose: body.head_pose,
            centre: body.local_face(),
            half_width: (0.9 * spacing).clamp(0.2 * head, 0.33 * head),
            brow: if body.shape.is_some() { 0.15 } else { 0.28 } * head,
            mouth: 0.6 * body.chin(),
            half_spacing: spacing.min(head) / 2.0,
        }
    }

    /// In a wide, someone with their back to the lens has no face to show. As much of their head
    /// has to be seen instead.
    pub fn shown_to(body: &Body<'_>, lens: Vec3) -> Self {
        let mut face = Self::of(body);
        if let Some(toward) = heading(body.eyes, lens).filter(|it| it.dot(body.gaze) < 0.0) {
            let axes = [-across(toward), Vec3::Y, -toward].map(Into::into);
            face.pose.matrix3 = Mat3A::from_cols(axes[0], axes[1], axes[2]);
            face.pose.translation = body.eyes.into();
            face.centre = Vec3::ZERO;
        }
        face
    }

    fn point(&self, [right, up]: [f32; 2]) -> Vec3 {
        let size = Vec2::new(
            self.half_width,
            if up > 0.0 { self.brow } else { self.mouth },
        );
        let back = 0.3 * self.half_width * right * right;
        let offset = (Vec2::new(right, up) * size).extend(back);
        self.pose.transform_point3(self.centre + offset)
    }

    pub fn middle(&self) -> Vec3 {
        self.point([0.0; 2])
    }

    /// No point of it, the halo aside, is further than this from its middle.
    pub fn radius(&self) -> f32 {
        (1.05 * self.half_width.max(self.half_spacing)).hypot(self.brow.max(self.mouth))
    }

    pub fn eyes(&self) -> impl Iterator<Item = Vec3> {
        let share = self.half_spacing / self.half_width;
        [-share, share].into_iter().map(|x| self.point([x, 0.0]))
    }

    pub fn grid(&self) -> impl Iterator<Item = Vec3> {
        GRID.into_iter().map(|point| self.point(point))
    }

    /// Whatever covers two neighbouring points of the grid covers one of these.
    pub fn corners_and_centre(&self) -> impl Iterator<Item = Vec3> {
        [0, 1, 2, 3, 8]
            .into_iter()
            .map(|index| self.point(GRID[index]))
    }

    pub fn halo(&self) -> impl Iterator<Item = Vec3> {
        HALO.into_iter().map(|point| self.point(point))
    }

    /// From forehead to chin and from cheek to cheek: what the safe area has to hold.
    pub fn rim(&self) -> impl Iterator<Item = Vec3> {
        let rim = [-1.25, 0.0, 1.25].into_iter();
        rim.flat_map(|x| [-1.5, 1.5].map(|y| self.point([x, y])))
    }
}
