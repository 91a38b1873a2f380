//! Putting a wrist somewhere, with the elbow bent as an elbow bends.

use glam::{FloatExt, Quat, Vec3, vec3};
use greenroom_figure::{self as figure, Node};

use super::skeleton::{Hinge, Skeleton};
use crate::{bearing::Hand, motion::ease};

/// The furthest that an elbow bends from straight.
const MOST_BEND: f32 = 140f32.to_radians();
/// The furthest that the forearm twists, and then the wrist.
const MOST_TWIST: f32 = 60f32.to_radians();
/// How far each joint of a finger bends in a fist.
const FIST: f32 = 75f32.to_radians();
const RELAXED_CURL: f32 = 0.22;

#[derive(Clone)]
pub(super) struct Arm {
    /// 1 for the left, and -1 for the right.
    pub side: f32,
    pub collar: Option<usize>,
    pub upper: usize,
    fore: Option<usize>,
    hand: Option<usize>,
    /// The bone that carries the hand.
    last: usize,
    /// The wrist and the fingertips, in the space of `last`.
    wrist: Vec3,
    tip: Vec3,
    /// The way that the elbow bends, fastened to the upper arm, and the palm, fastened to `last`.
    flex: Vec3,
    palm: Vec3,
    /// Each joint of a finger, whether that is the forefinger, and its turn at rest.
    knuckles: Vec<(Hinge, bool, Quat)>,
    /// From shoulder to wrist when it is straight.
    pub length: f32,
    pub radius: f32,
    pub holds: bool,
}

impl Arm {
    pub fn new(
        skeleton: &mut Skeleton,
        nodes: &[Node],
        found: &figure::Arm,
        side: f32,
    ) -> Option<Self> {
        let upper = skeleton.add(nodes, found.upper)?;
        let mut add = |node: Option<usize>| skeleton.add(nodes, node?);
        let (collar, fore, hand) = (add(found.collar), add(found.fore), add(found.hand));
        let last = hand.or(fore).unwrap_or(upper);
        let (shoulder, tip) = (
            skeleton.place(upper),
            skeleton.to_own.transform_point3(found.tip),
        );
        let elbow = skeleton.place(fore.unwrap_or(upper));
        let wrist = hand.map_or(elbow.lerp(tip, 0.72), |it| skeleton.place(it));
        let along = (wrist - shoulder).try_normalize()?;
        // At rest an elbow bends forward, and a palm is down or towards the thigh.
        let flex = Vec3::Z.reject_from_normalized(along).normalize_or(Vec3::Y);
        let palm = vec3(-side, -1.0, 0.0)
            .reject_from_normalized(along)
            .normalize_or(Vec3::NEG_Y);
        let to_last = skeleton.pose(last).inverse();
        Some(Self {
            side,
            collar,
            upper,
            fore,
            hand,
            last,
            wrist: to_last.transform_point3(wrist),
            tip: to_last.transform_point3(tip),
            flex: skeleton.fasten(upper, flex),
            palm: skeleton.fasten(last, palm),
            knuckles: Vec::new(),
            length: shoulder.distance(elbow) + elbow.distance(wrist),
            radius: found.radius,
            holds: found.holds,
        })
    }

    pub fn add_fingers(&mut self, skeleton: &mut Skeleton, nodes: &[Node], found: &figure::Arm) {
        let along = self.tip(skeleton) - self.wrist(skeleton);
        let axis = along.cross(skeleton.direction(self.last, self.palm));
        for (finger, joints) in found.fingers.iter().enumerate().filter(|_| !found.holds) {
            for bone in Vec::from_iter(joints.iter().filter_map(|&it| skeleton.add(nodes, it))) {
                let rest = skeleton.bones[bone].rotation;
                (self.knuckles).push((Hinge::new(skeleton, bone, axis), finger == 0, rest));
            }
        }
    }

    /// Its bones, from the shoulder.
    pub fn joints(&self) -> impl Iterator<Item = usize> {
        let knuckles = self.knuckles.iter().map(|it| it.0.bone);
        let joints = [Some(self.upper), self.fore, self.hand, self.collar];
        joints.into_iter().flatten().chain(knuckles)
    }

    pub fn wrist(&self, skeleton: &mut Skeleton) -> Vec3 {
        skeleton.pose(self.last).transform_point3(self.wrist)
    }

    pub fn tip(&self, skeleton: &mut Skeleton) -> Vec3 {
        skeleton.pose(self.last).transform_point3(self.tip)
    }

    /// Mirrors what was written for the left arm.
    pub fn own(&self, direction: Vec3) -> Vec3 {
        direction.with_x(direction.x * self.side)
    }

    /// Lets it hang, clear of a body this wide.
    pub fn relax(&self, skeleton: &mut Skeleton, half_width: f32) {
        if let Some(collar) = self.collar {
            skeleton.turn(collar, Quat::from_rotation_z(-0.1 * self.side));
        }
        let shoulder = skeleton.place(self.upper);
        let clear = (half_width + 1.6 * self.radius - shoulder.x.abs()) / self.length;
        let out = clear.clamp(0.12, 0.75);
        let way = self
            .own(vec3(out, -(1.0 - out * out).sqrt(), 0.1))
            .normalize();
        let wrist = shoulder + way * 0.975 * self.length;
        self.reach(skeleton, wrist, self.own(vec3(0.25, 0.0, -1.0)), 1.0);
        let hand = Hand {
            raised: 1.0,
            palm: vec3(-1.0, 0.0, -0.35),
            curl: RELAXED_CURL,
            ..Hand::default()
        };
        self.shape_hand(skeleton, &hand);
    }

    /// Puts the wrist at `target`, or as near as the joints allow. The elbow goes `share` of the way
    /// from where it is towards `pole`.
    pub fn reach(&self, skeleton: &mut Skeleton, target: Vec3, pole: Vec3, share: f32) {
        let (shoulder, wrist) = (skeleton.place(self.upper), self.wrist(skeleton));
        let Some(line) = (target - shoulder).try_normalize() else {
            return;
        };
        let Some(fore) = self.fore else {
            return skeleton.turn(self.upper, arc(wrist - shoulder, line));
        };
        let elbow = skeleton.place(fore);
        let (a, b) = (shoulder.distance(elbow), elbow.distance(wrist));
        let nearest = (a * a + b * b + 2.0 * a * b * MOST_BEND.cos()).sqrt();
        // An elbow snaps as it locks.
        let furthest = wrist.distance(shoulder).max(0.97 * (a + b));
        let gap = target.distance(shoulder).max(nearest).min(furthest);
        let flex = skeleton.direction(self.upper, self.flex);
        // A straight arm's elbow is behind the way that it would bend.
        let now = (elbow - shoulder).reject_from(wrist - shoulder) - flex * 0.02 * a;
        let pole = now
            .normalize_or_zero()
            .lerp(pole.normalize_or_zero(), share);
        let out = pole.reject_from_normalized(line).normalize_or(Vec3::NEG_Y);
        let along = (a * a - b * b + gap * gap) / (2.0 * gap);
        let upper = line * along + out * (a * a - along * along).max(0.0).sqrt();

        let swing = arc(elbow - shoulder, upper);
        let twist = twist(upper, swing * flex, -out) * share;
        skeleton.turn(
            self.upper,
            Quat::from_axis_angle(upper.normalize_or(line), twist) * swing,
        );
        let (elbow, wrist) = (skeleton.place(fore), self.wrist(skeleton));
        skeleton.turn(fore, arc(wrist - elbow, shoulder + line * gap - elbow));
    }

    /// Turns the palm and curls the fingers. What is held keeps its angle.
    pub fn shape_hand(&self, skeleton: &mut Skeleton, hand: &Hand) {
        if let Some(fore) = self.fore.filter(|_| !self.holds) {
            let along = (self.wrist(skeleton) - skeleton.place(fore)).normalize_or(Vec3::Z);
            let palm = skeleton.direction(self.last, self.palm);
            let joints = if self.hand.is_some() { 2.0 } else { 1.0 };
            let wanted = twist(along, palm, self.own(hand.palm)) / joints;
            let angle = wanted.clamp(-MOST_TWIST, MOST_TWIST) * hand.raised;
            for joint in std::iter::once(fore).chain(self.hand) {
                skeleton.turn(joint, Quat::from_axis_angle(along, angle));
            }
        }
        let curls = [hand.curl, hand.curl.lerp(0.0, hand.pointing)];
        for &(hinge, is_forefinger, rest) in &self.knuckles {
            let wanted = hinge.rotation(FIST * curls[usize::from(is_forefinger)]) * rest;
            let bone = skeleton.bone_mut(hinge.bone);
            bone.rotation = bone.rotation.lerp(wanted, hand.raised);
        }
    }

    /// The way that what it holds points.
    pub fn grip(&self, skeleton: &mut Skeleton) -> Option<(usize, Quat)> {
        let hand = self.hand.filter(|_| self.holds)?;
        Some((hand, skeleton.pose(hand).to_scale_rotation_translation().1))
    }
}

fn arc(from: Vec3, to: Vec3) -> Quat {
    let ends = from.try_normalize().zip(to.try_normalize());
    ends.map_or(Quat::IDENTITY, |(from, to)| {
        Quat::from_rotation_arc(from, to)
    })
}

/// The angle about `axis` from one direction to another. It fades where the way round is about to
/// change, or a limb would flip.
fn twist(axis: Vec3, from: Vec3, to: Vec3) -> f32 {
    let axis = axis.normalize_or_zero();
    let [from, to] = [from, to].map(|it| it.normalize_or_zero().reject_from_normalized(axis));
    let angle = from.cross(to).dot(axis).atan2(from.dot(to));
    let sureness = ease(from.length().min(to.length()), 0.1, 0.7);
    angle * sureness * ease(angle.abs(), std::f32::consts::PI, 1.9)
}
