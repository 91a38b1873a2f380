//! One person as they will be drawn: turned to talk, with their real shape or a ball and a capsule.

use glam::{Affine3A, Mat3A, Vec3};

use crate::geometry::{Segment, across, elevation, flat, heading, is_usable, swing, within};
use crate::shape::Part;
use crate::{Person, PersonId, Shape};

/// How far a head nods to meet someone's eyes.
const STEEPEST_NOD: f32 = 25f32.to_radians();

/// Someone who can be filmed, filmed from, or in the way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub id: PersonId,
    pub feet: Vec3,
    /// The middle of the head, at eye level.
    pub eyes: Vec3,
    /// Where the body points, and where the face does: level unit vectors.
    pub facing: Vec3,
    pub gaze: Vec3,
    /// From the head's own space, in which the face points along −Z.
    pub head_pose: Affine3A,
    pub head: f32,
    pub radius: f32,
    pub shape: Option<&'a Shape>,
    pub turns: bool,
    head_turn: f32,
    pub mark: Option<usize>,
    pub may_be_doubled: bool,
    pub may_be_left_out: bool,
}

/// The axes of someone upright who faces this way.
fn upright(facing: Vec3) -> Mat3A {
    Mat3A::from_cols((-across(facing)).into(), Vec3::Y.into(), (-facing).into())
}

/// A point in the space of a pose that has no scale.
pub(crate) fn local(pose: &Affine3A, point: Vec3) -> Vec3 {
    pose.matrix3.transpose() * (point - Vec3::from(pose.translation))
}

impl<'a> Body<'a> {
    pub fn of(person: &'a Person) -> Option<Self> {
        let facing = flat(person.facing).normalize_or(Vec3::NEG_Z);
        (is_usable(person.feet) && is_usable(person.eyes)).then(|| Self {
            id: person.id,
            feet: person.feet,
            eyes: person.eyes,
            facing,
            gaze: facing,
            head_pose: Affine3A {
                matrix3: upright(facing),
                translation: person.eyes.into(),
            },
            head: within(person.head_height, 0.02, 20.0, 0.23),
            radius: within(person.body_radius, 0.0, 20.0, 0.23),
            shape: person.shape.as_deref().filter(|shape| shape.is_usable()),
            turns: person.turns,
            head_turn: within(person.head_turn, 0.0, std::f32::consts::PI, 0.0),
            mark: person.mark,
            may_be_doubled: person.may_be_doubled,
            may_be_left_out: person.may_be_left_out,
        })
    }

    /// Stands somewhere else. The eyes of someone with a shape swing round the feet with them.
    pub fn stand(&mut self, feet: Vec3, facing: Vec3) {
        let mut offset = self.eyes - self.feet;
        if self.shape.is_some() {
            offset = upright(facing) * (upright(self.facing).transpose() * offset);
        } else if feet != self.feet {
            offset = Vec3::Y * offset.y;
        }
        (self.feet, self.eyes) = (feet, feet + offset);
        (self.facing, self.gaze) = (facing, facing);
        self.head_pose.matrix3 = upright(facing);
        self.head_pose.translation = self.eyes.into();
    }

    /// The point that stays put while they turn.
    pub fn pivot(&self) -> Vec3 {
        if self.turns && self.shape.is_some() {
            self.feet
        } else {
            self.eyes
        }
    }

    pub fn turn_body_to(&mut self, target: Vec3) {
        if let Some(facing) = heading(self.pivot(), target).filter(|_| self.turns) {
            self.stand(self.feet, facing);
        }
    }

    pub fn turn_head_to(&mut self, target: Vec3) {
        let Some(toward) = heading(self.eyes, target).filter(|_| self.head_turn > 0.0) else {
            return;
        };
        let aside = across(self.facing);
        let yaw = toward.dot(aside).atan2(toward.dot(self.facing));
        self.gaze = swing(
            self.facing,
            aside,
            yaw.clamp(-self.head_turn, self.head_turn),
        );
        let nod = elevation(target - self.eyes).clamp(-STEEPEST_NOD, STEEPEST_NOD);
        let axes = upright(self.gaze) * Mat3A::from_rotation_x(nod);
        let to_neck = Vec3::NEG_Y * self.chin();
        self.head_pose.matrix3 = axes;
        self.head_pose.translation = (self.eyes + to_neck - axes * to_neck).into();
    }

    /// How far below the eyes the head ends.
    pub fn chin(&self) -> f32 {
        let lowest = |shape: &Shape| shape.head.whole.half.y - shape.head.whole.centre.y;
        self.shape
            .map_or(self.head, lowest)
            .clamp(0.2 * self.head, 0.5 * self.head)
    }

    /// The point between the eyes, in the head's own space.
    pub fn local_face(&self) -> Vec3 {
        self.shape
            .map_or(Vec3::NEG_Z * 0.45 * self.head, |shape| shape.face)
    }

    /// The point between the eyes.
    pub fn face(&self) -> Vec3 {
        self.head_pose.transform_point3(self.local_face())
    }

    /// From 0 for a person or a storybook villager to 1 for a figure that is half head.
    pub fn top_heaviness(&self) -> f32 {
        if self.shape.is_none() && self.head <= 0.4 {
            return 0.0;
        }
        let height = (self.eyes.y - self.feet.y).max(0.0) + self.head / 2.0;
        ((self.head / height - 0.27) / 0.18).clamp(0.0, 1.0)
    }

    /// The head that would suit the rest of them, by which the space around them is measured.
    pub fn unit(&self) -> f32 {
        self.head / (1.0 + 0.6 * self.top_heaviness())
    }

    /// How far the head, with its hat, reaches from the eyes in a level direction.
    pub fn head_reach(&self, direction: Vec3) -> f32 {
        let Some(shape) = self.shape else {
            return self.head / 2.0;
        };
        let direction = self.head_pose.matrix3.transpose() * direction;
        let reaches = shape.outline.iter().map(|point| point.dot(direction));
        reaches.fold(0.0, f32::max)
    }

    /// The head and then the body, each with the pose of its own space.
    pub fn parts(&self) -> impl Iterator<Item = (&'a Part, Affine3A)> + use<'a> {
        let body_pose = Affine3A {
            matrix3: upright(self.facing),
            translation: self.feet.into(),
        };
        let head_pose = self.head_pose;
        let parts = move |shape: &'a Shape| [(&shape.head, head_pose), (&shape.body, body_pose)];
        self.shape.into_iter().flat_map(parts)
    }

    /// The axis of the capsule that reaches from the feet to the chin.
    fn spine(&self) -> Segment {
        let top = self.eyes.y - self.head / 2.0 - self.radius;
        Segment(
            self.feet.with_y(top.min(self.feet.y + self.radius)),
            self.eyes.with_y(top),
        )
    }

    /// Whether a segment comes within `slack` of them.
    pub fn meets(&self, segment: Segment, slack: f32) -> bool {
        if self.shape.is_none() {
            return segment.distance_to(self.eyes) - self.head / 2.0 < slack
                || segment.distance_to_segment(self.spine()) - self.radius < slack;
        }
        self.parts().any(|(part, pose)| {
            let segment = Segment(local(&pose, segment.0), local(&pose, segment.1));
            let meets = |lump: &crate::shape::Lump| {
                lump.is_near(segment, slack) && lump.meets(segment, slack)
            };
            meets(&part.whole) && part.lumps.iter().any(meets)
        })
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let apart = self.spine().distance_to_segment(other.spine());
        apart < 0.85 * (self.radius + other.radius)
            || self.eyes.distance(other.eyes) < 0.6 * (self.unit() + other.unit())
    }
}
