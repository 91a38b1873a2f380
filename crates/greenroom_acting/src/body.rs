//! A bearing, as turns of one model's bones on top of whatever its clip does.

mod arm;
mod room;
mod skeleton;

use glam::{EulerRot, Quat, Vec2, Vec3, vec2, vec3};
use greenroom_figure::{Figure, Node};

use crate::{Bearing, bearing::Hand, motion::Spring};
use arm::Arm;
pub use room::Obstacle;
pub use skeleton::Bone;
use skeleton::{Hinge, Skeleton};

/// The furthest that acting turns a head and a trunk from their clip: forward, across and sideways.
const MOST_HEAD: Vec3 = vec3(0.33, 0.4, 0.28);
const MOST_TRUNK: Vec3 = vec3(0.16, 0.22, 0.1);
/// How far a jaw opens in speech.
const JAW: f32 = 0.15;
/// How far the hips sway, as a share of their height.
const SWAY: f32 = 0.02;
/// An arm that hangs within this of where it would by itself is left alone.
const HANGS: f32 = 0.3;

/// The bone above the legs, their height, and the thighs with their turns at rest.
type Hips = (usize, f32, [(Hinge, Quat); 2]);

/// One character's bones. Give it their pose through [`bones_mut`](Self::bones_mut), call
/// [`pose`](Self::pose), and read [`bones`](Self::bones).
#[derive(Clone)]
pub struct Body {
    skeleton: Skeleton,
    spine: Vec<usize>,
    /// The bones that turn the head, each with its share. A face on a torso has the spine's.
    neck: Vec<(usize, f32)>,
    /// The head's bone, with the middle of the skull and the way forward in its space.
    head: Option<(usize, Vec3, Vec3)>,
    head_size: f32,
    /// A big head goes a long way on screen for each degree.
    head_gain: f32,
    eyes: Vec<[Hinge; 2]>,
    jaw: Option<Hinge>,
    tail: Vec<Hinge>,
    hips: Option<Hips>,
    standing: Spring<f32>,
    arms: Vec<Arm>,
    /// The trunk's reach to the side and the front.
    trunk: Vec2,
    /// For each arm that stands out at rest: its bones, each at rest and relaxed.
    limp: Vec<Vec<(usize, Quat, Quat)>>,
    relaxing: Option<[Spring<f32>; 2]>,
    free_hands: [bool; 2],
}

impl Body {
    /// The body of a measured model. The first node is the character, and is never moved.
    pub fn new(nodes: &[Node], figure: &Figure) -> Self {
        let (limbs, skeleton) = (&figure.limbs, &mut Skeleton::new(figure.forward));
        let add_all = |skeleton: &mut Skeleton, all: &mut dyn Iterator<Item = usize>| {
            Vec::from_iter(all.filter_map(|it| skeleton.add(nodes, it)))
        };
        let spine = add_all(skeleton, &mut limbs.spine.iter().copied());
        let head = skeleton.add(nodes, figure.head);
        let thighs = add_all(skeleton, &mut figure.thighs.iter().map(|it| it.0));
        let eyes = add_all(skeleton, &mut figure.eye_bones.into_iter().flatten());
        let jaw = limbs.jaw.and_then(|it| skeleton.add(nodes, it));
        let tail = add_all(skeleton, &mut limbs.tail.iter().copied());
        let found = limbs.arms.iter().flatten().zip([1.0, -1.0]);
        let arms = found.map(|(arm, side)| Arm::new(skeleton, nodes, arm, side));
        let mut arms = arms.collect::<Option<Vec<_>>>().unwrap_or_default();
        for (arm, found) in arms.iter_mut().zip(limbs.arms.iter().flatten()) {
            arm.add_fingers(skeleton, nodes, found);
        }

        let below_head = head.and_then(|head| skeleton.lineage(head).nth(1));
        let is_neck = |it: &usize| spine.last().is_some_and(|chest| chest < it);
        let neck = match (
            head.filter(|_| figure.head_turns),
            below_head.filter(is_neck),
        ) {
            (Some(head), Some(neck)) => vec![(neck, 0.35), (head, 0.65)],
            (Some(head), None) => vec![(head, 1.0)],
            (None, _) => Vec::from_iter(spine.last().map(|&chest| (chest, 0.6))),
        };
        let hips = <[usize; 2]>::try_from(thighs).ok().and_then(|thighs| {
            let carries = |bone, other| skeleton.lineage(other).any(|it| it == bone);
            let is_above_all = |&it: &usize| carries(it, thighs[0]) && carries(it, thighs[1]);
            let hips = skeleton.lineage(head?).find(is_above_all)?;
            let height = skeleton.place(thighs[0]).y - limbs.sole?.1.y;
            Some((
                hips,
                height,
                thighs.map(|it| {
                    (
                        Hinge::new(skeleton, it, Vec3::Z),
                        skeleton.bones[it].rotation,
                    )
                }),
            ))
        });
        let mut hinge = |bone: usize, axis: Vec3| Hinge::new(skeleton, bone, axis);
        let eyes = Vec::from_iter(
            eyes.iter()
                .map(|&it| [Vec3::NEG_X, Vec3::Y].map(|axis| hinge(it, axis))),
        );
        let (jaw, tail) = (
            jaw.map(|it| hinge(it, Vec3::X)),
            tail.iter().map(|&it| hinge(it, Vec3::Y)),
        );
        Self {
            tail: tail.collect(),
            head: head.map(|bone| {
                let middle = skeleton.to_own.transform_point3(figure.head_centre);
                let middle = skeleton.pose(bone).inverse().transform_point3(middle);
                (bone, middle, skeleton.fasten(bone, Vec3::Z))
            }),
            head_size: figure.head_height,
            head_gain: (1.25 - 1.2 * figure.head_height / figure.height).clamp(0.7, 1.0),
            trunk: vec2(limbs.half_width, limbs.front),
            limp: arms
                .iter()
                .map(|arm| relaxed(skeleton, arm, limbs.half_width))
                .collect(),
            skeleton: skeleton.clone(),
            relaxing: None,
            standing: Spring::default(),
            free_hands: [false; 2],
            spine,
            neck,
            eyes,
            jaw,
            hips,
            arms,
        }
    }

    /// The node of each bone.
    pub fn nodes(&self) -> &[usize] {
        &self.skeleton.nodes
    }

    /// The bones, as they were last given or posed.
    pub fn bones(&self) -> &[Bone] {
        &self.skeleton.bones
    }

    /// The bones, to be set as the clip has them.
    pub fn bones_mut(&mut self) -> &mut [Bone] {
        self.skeleton.bones_mut()
    }

    /// Stops moving the jaw, for a face whose morph targets do.
    pub fn leave_jaw(&mut self) {
        self.jaw = None;
    }

    /// For each arm that would stand out if nothing animated it: its bones, each with its turn at
    /// rest and its turn when it hangs. The upper arm is first.
    pub fn limp_arms(&self) -> impl Iterator<Item = &[(usize, Quat, Quat)]> {
        self.limp
            .iter()
            .map(|it| &it[..])
            .filter(|it| !it.is_empty())
    }

    /// How far a hand can reach from the shoulder, and the shoulder's height.
    pub fn reach(&mut self) -> Option<(f32, f32)> {
        let arm = self.arms.first()?;
        Some((1.4 * arm.length, self.skeleton.place(arm.upper).y))
    }

    /// Which hands had room to move with the words, when it was last posed.
    pub fn free_hands(&self) -> [bool; 2] {
        self.free_hands
    }

    /// The hand for a gesture: the right, unless only the left is empty.
    pub fn best_hand(&self) -> Option<usize> {
        let [left, right] = self.arms.first_chunk()?;
        Some(usize::from(left.holds || !right.holds))
    }

    /// The way from the head to a point of model space, in the character's own directions.
    pub fn towards(&mut self, point: Vec3) -> Vec3 {
        let point = self.skeleton.to_own.transform_point3(point);
        (point - self.head_now().0).normalize_or(Vec3::Z)
    }

    /// How far leftward and upward a point of model space is, from straight out of the head.
    pub fn sight(&mut self, point: Vec3) -> Vec2 {
        let (way, forward) = (self.towards(point), self.head_now().1);
        let across = vec2(forward.z, forward.x).angle_to(vec2(way.z, way.x));
        vec2(across, way.y.asin() - forward.y.asin())
    }

    /// Moves the bones from where the clip has them, `seconds` after the last time.
    pub fn pose(&mut self, bearing: &Bearing, obstacles: &[Obstacle], seconds: f32) {
        self.relax(seconds);
        let (forward, skeleton) = (self.head_now().1, &mut self.skeleton);
        if let Some((hips, height, thighs)) = self.hips {
            let is_down =
                |it: &(Hinge, Quat)| skeleton.bones[it.0.bone].rotation.dot(it.1).abs() > 0.92;
            let standing = self
                .standing
                .follow(thighs.iter().all(is_down).into(), 6.0, seconds);
            let sway = SWAY * bearing.weight * standing;
            skeleton.shift(hips, Vec3::X * sway * height);
            thighs.iter().for_each(|it| it.0.turn(skeleton, -sway));
        }
        let breath = Vec3::NEG_X * 0.012 * bearing.breath;
        let trunk = (bearing.trunk * self.head_gain + breath).clamp(-MOST_TRUNK, MOST_TRUNK);
        let each = turn(trunk / self.spine.len().max(1) as f32);
        self.spine.iter().for_each(|&it| skeleton.turn(it, each));

        // The head stays on its mark as the trunk moves under it.
        let steadying =
            if self.spine.is_empty() || self.neck.iter().any(|it| self.spine.contains(&it.0)) {
                0.0
            } else {
                0.8
            };
        let head = (bearing.head * self.head_gain - trunk * steadying).clamp(-MOST_HEAD, MOST_HEAD);
        let facing = Quat::from_rotation_y(forward.x.atan2(forward.z));
        for &(bone, share) in &self.neck {
            skeleton.turn(bone, facing * turn(head * share) * facing.inverse());
        }
        for [up, across] in &self.eyes {
            up.turn(skeleton, bearing.eyes.y);
            across.turn(skeleton, bearing.eyes.x);
        }
        if let Some(jaw) = self.jaw {
            jaw.turn(skeleton, JAW * bearing.face.openness());
        }
        self.tail
            .iter()
            .for_each(|it| it.turn(skeleton, 0.25 * bearing.tail));
        let shoulders = (bearing.shoulders + 0.06 * bearing.breath).clamp(-1.0, 1.2);
        for side in 0..self.arms.len() {
            self.lift_shoulder(side, shoulders);
            self.place_hand(side, &bearing.hands[side], obstacles);
        }
    }

    /// The middle of the skull, and the way that it faces.
    fn head_now(&mut self) -> (Vec3, Vec3) {
        self.head
            .map_or((Vec3::ZERO, Vec3::Z), |(bone, middle, forward)| {
                let middle = self.skeleton.pose(bone).transform_point3(middle);
                (middle, self.skeleton.direction(bone, forward))
            })
    }

    /// Lowers the arms that nothing animates.
    fn relax(&mut self, seconds: f32) {
        let seconds = if self.relaxing.is_some() {
            seconds
        } else {
            10.0
        };
        for (joints, spring) in self.limp.iter().zip(self.relaxing.get_or_insert_default()) {
            let is_at_rest = |&(bone, rest, _): &(usize, Quat, Quat)| {
                self.skeleton.bones[bone].rotation.dot(rest).abs() > 0.99999
            };
            let is_limp = joints.first().is_some_and(is_at_rest);
            let share = spring.follow(f32::from(is_limp), 12.0, seconds);
            for &(bone, _, relaxed) in joints.iter().filter(|_| share > 1e-3) {
                let bone = self.skeleton.bone_mut(bone);
                bone.rotation = bone.rotation.lerp(relaxed, share);
            }
        }
    }

    fn lift_shoulder(&mut self, side: usize, lift: f32) {
        let (arm, skeleton) = (&self.arms[side], &mut self.skeleton);
        match arm.collar {
            Some(collar) => {
                let turn = Quat::from_rotation_z(0.22 * lift * arm.side);
                skeleton.turn(collar, turn);
                skeleton.turn(arm.upper, turn.inverse());
            }
            None => skeleton.shift(arm.upper, Vec3::Y * 0.08 * arm.length * lift),
        }
    }

    fn place_hand(&mut self, side: usize, hand: &Hand, obstacles: &[Obstacle]) {
        let (head, forward) = self.head_now();
        let (arm, skeleton) = (&self.arms[side], &mut self.skeleton);
        let (resting, tip) = (arm.wrist(skeleton), arm.tip(skeleton));
        let (shoulder, to_own) = (skeleton.place(arm.upper), skeleton.to_own);
        let obstacles = obstacles.iter().map(|it| Obstacle {
            direction: to_own.transform_vector3(it.direction),
            ..*it
        });
        // A hand that is under a table, or has no way up in front of the body, stays where it is.
        let squeezed = vec3(
            shoulder.x,
            tip.y,
            shoulder.z + self.trunk.y + tip.distance(resting),
        );
        let is_in = |it: Obstacle| {
            tip.y < it.top
                && [tip, squeezed]
                    .iter()
                    .any(|&at| it.overlap(at, 0.3 * arm.radius) > 0.0)
        };
        self.free_hands[side] =
            !obstacles.clone().any(is_in) && (!arm.holds || self.arms[1 - side].holds);
        if hand.raised < 1e-3 {
            return;
        }

        let middle =
            shoulder.with_x(0.5 * (shoulder.x + skeleton.place(self.arms[1 - side].upper).x));
        let chin =
            head + (forward * 0.55 - Vec3::Y * 0.55 + Vec3::X * 0.1 * arm.side) * self.head_size;
        let chin = chin + vec3(0.0, -0.85, 0.25) * tip.distance(resting);
        let mut target = (shoulder + arm.own(hand.place) * arm.length).lerp(chin, hand.to_chin);
        for table in obstacles
            .clone()
            .filter(|it| it.top < shoulder.y - 6.0 * arm.radius)
        {
            let is_over = table.overlap(target.with_y(table.top), 0.3 * arm.length) > 0.0;
            target.y = target.y.max(if is_over {
                table.top + 5.0 * arm.radius
            } else {
                f32::MIN
            });
        }
        // The way there bows outward, as a forearm's does about its elbow.
        let bow = hand.raised * (1.0 - hand.raised) * 0.45 * resting.distance(target);
        let wrist = resting.lerp(target, hand.raised) + vec3(0.0, -0.5, 0.85) * bow;
        let trunk = self.trunk + 1.5 * arm.radius;
        let clear = room::outside_trunk(wrist, middle, trunk);
        let clear = room::outside_ball(clear, head, 0.58 * self.head_size + arm.radius);
        let care = (4.0 * hand.raised).min(1.0);
        let mut wrist = wrist.lerp(clear, care);

        let (pole, grip) = (arm.own(vec3(0.45, -0.75, -0.5)), arm.grip(skeleton));
        arm.reach(skeleton, wrist, pole, hand.raised);
        for _ in 0..3 {
            let points = [arm.wrist(skeleton), arm.tip(skeleton)];
            let back = obstacles.clone().map(|it| {
                // A hand that rests on a table is in no danger from it.
                let before = if tip.y < it.top && it.top.is_finite() {
                    0.0
                } else {
                    it.overlap(tip, arm.radius)
                };
                let [a, b] = points.map(|point| it.overlap(point, arm.radius));
                it.direction * (a.max(b) - before).max(0.0) * care
            });
            let back = back.sum::<Vec3>();
            if back.length() < 0.02 * arm.radius {
                break;
            }
            // With no room in front, it goes round to its own side.
            wrist -= back;
            let inside = room::outside_trunk(wrist, middle, trunk).distance(wrist);
            wrist.x += arm.side * inside * care;
            wrist = wrist.lerp(room::outside_trunk(wrist, middle, trunk), care);
            arm.reach(skeleton, wrist, pole, 0.0);
        }
        arm.shape_hand(skeleton, hand);
        if let Some((bone, before)) = grip {
            let now = skeleton.pose(bone).to_scale_rotation_translation().1;
            skeleton.turn(
                bone,
                Quat::IDENTITY.rotate_towards(before * now.inverse(), 0.9),
            );
        }
    }
}

/// Forward, leftward, and tilted to the right.
fn turn(angles: Vec3) -> Quat {
    Quat::from_euler(EulerRot::YXZ, angles.y, angles.x, angles.z)
}

/// An arm's bones at rest and relaxed, or none if it hangs already.
fn relaxed(rest: &mut Skeleton, arm: &Arm, half_width: f32) -> Vec<(usize, Quat, Quat)> {
    let mut hanging = rest.clone();
    arm.relax(&mut hanging, half_width);
    let way = |it: &mut Skeleton| arm.wrist(it) - it.place(arm.upper);
    let (from, to) = (way(rest), way(&mut hanging));
    // An arm that was modelled bent or lowered was posed on purpose.
    let stands_out = from.angle_between(to) > HANGS && from.length() > 0.9 * arm.length;
    let turns = arm
        .joints()
        .map(|it| (it, rest.bones[it].rotation, hanging.bones[it].rotation));
    turns.filter(|_| stands_out).collect()
}
