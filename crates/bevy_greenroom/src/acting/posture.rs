//! Turning bodies and aiming heads, on top of whatever the game and its animation did this frame.

use super::{
    attention::{Attention, Attentions, wrapped},
    movement::InSequence,
};
use crate::{
    actor::{
        Actor,
        bodies::{Bodies, Poses},
        yaw,
    },
    frame::{frame_time::frame_length, pose::PoseOverlay},
    hold::{Held, StoryCamera},
};
use bevy::{ecs::entity::EntityIndexMap, ecs::system::SystemParam, math::Affine3A, prelude::*};

/// Spring rates, a second. A turn is 95% done after 4.74 / rate: 0.4 s for a head.
const HEAD_RATE: f32 = 12.0;
const BODY_RATE: f32 = 9.0;
pub(crate) const MOST_HEAD_YAW: f32 = 70_f32.to_radians();
const MOST_HEAD_PITCH: f32 = 25_f32.to_radians();
/// Nobody tries to look at what is further behind them than this.
const OUT_OF_VIEW: f32 = 120_f32.to_radians();

/// The systems that turn bodies and heads.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Posing;

/// The actors who are turned to someone, or still turning back.
#[derive(Resource, Default)]
pub(crate) struct Postures(EntityIndexMap<Posture>);

impl Postures {
    /// Has an actor's next turn done at once, behind a cut.
    #[cfg(feature = "stage")]
    pub(crate) fn hurry(&mut self, actor: Entity) {
        self.0.entry(actor).or_default().is_hurried = true;
    }
}

#[derive(Default)]
struct Posture {
    body_yaw: Spring,
    head_yaw: Spring,
    head_pitch: Spring,
    is_hurried: bool,
}

/// A critically damped angle, solved exactly so that any frame rate gives the same motion.
#[derive(Default)]
struct Spring {
    angle: f32,
    speed: f32,
}

impl Spring {
    fn follow(&mut self, target: f32, rate: f32, seconds: f32) -> f32 {
        let target = if target.is_finite() { target } else { 0.0 };
        let gap = self.angle - target;
        let pull = (self.speed + rate * gap) * seconds;
        let decay = (-rate * seconds).exp();
        self.speed = (self.speed - rate * pull) * decay;
        self.angle = target + (gap + pull) * decay;
        self.angle
    }
}

/// What decides whether an actor may be turned.
#[derive(SystemParam)]
pub(super) struct Restraints<'w, 's> {
    cameras: Query<'w, 's, (Entity, Has<StoryCamera>), With<Camera3d>>,
    held: Res<'w, Held>,
    in_sequence: Query<'w, 's, (), With<InSequence>>,
    #[cfg(feature = "performer")]
    performing: Query<'w, 's, (), With<super::performer::Performing>>,
}

impl Restraints<'_, '_> {
    fn allowed(&self, poses: &Poses, actor: Entity, mut attention: Attention) -> Attention {
        let mut story_cameras = self.cameras.iter().filter(|&(_, is_story)| is_story);
        let carries_camera = story_cameras.any(|(it, _)| poses.ancestors(it).any(|e| e == actor));
        // Turning the body that carries the camera would swing the view.
        if carries_camera && !self.held.camera && poses.drawn_body(actor) == actor {
            attention.face = None;
        }
        match self.in_sequence.contains(actor) {
            true => Attention::default(),
            false => attention,
        }
    }

    /// Whether the clip moves the head on purpose, as a bow does.
    fn is_gesturing(&self, actor: Entity) -> bool {
        #[cfg(feature = "performer")]
        return self.performing.contains(actor);
        #[cfg(not(feature = "performer"))]
        return self.in_sequence.contains(actor);
    }
}

pub(super) fn turn_all(
    (mut postures, attentions): (ResMut<Postures>, Res<Attentions>),
    mut overlay: ResMut<PoseOverlay>,
    restraints: Restraints,
    poses: Poses,
    time: Res<Time<Real>>,
) {
    // Turning about Y would fold up the sprites of a 2D game.
    if restraints.cameras.is_empty() {
        return postures.0.clear();
    }
    for &actor in attentions.0.keys() {
        postures.0.entry(actor).or_default();
    }
    postures.0.retain(|&actor, posture| {
        if poses.part::<Actor>(actor).is_none_or(|it| it.bodiless) {
            return false;
        }
        let attention = attentions.0.get(&actor).copied();
        let allowed = restraints.allowed(&poses, actor, attention.unwrap_or_default());
        let is_hurried = std::mem::take(&mut posture.is_hurried);
        let turn = Turn {
            poses: &poses,
            actor,
            forward: *poses.build(actor).forward,
            to_local: poses.world_pose(poses.drawn_body(actor)).inverse(),
            seconds: if is_hurried {
                10.0
            } else {
                frame_length(&time).as_secs_f32()
            },
        };
        let turned = turn.body(posture, allowed.face, &mut overlay);
        let look =
            (allowed.look).map(|look| turned.inverse() * turn.to_local.transform_point3(look));
        turn.head(posture, look, restraints.is_gesturing(actor), &mut overlay);
        let springs = [&posture.body_yaw, &posture.head_yaw, &posture.head_pitch];
        attention.is_some() || springs.iter().any(|spring| spring.angle.abs() >= 1e-3)
    });
}

/// One actor's turn in one frame.
struct Turn<'a, 'w, 's> {
    poses: &'a Poses<'w, 's>,
    actor: Entity,
    forward: Vec3,
    to_local: Affine3A,
    seconds: f32,
}

impl Turn<'_, '_, '_> {
    /// Turns the body to a point in the world, and returns the turn in its own space.
    fn body(&self, posture: &mut Posture, face: Option<Vec3>, overlay: &mut PoseOverlay) -> Quat {
        let face = face.map(|face| self.to_local.transform_point3(face));
        let face = face.filter(|face| face.xz().length() > 0.05);
        let wanted = face.map_or(0.0, |face| yaw(face) - yaw(self.forward));
        let spring = &mut posture.body_yaw;
        // Always the short way round.
        spring.angle = wanted + wrapped(spring.angle - wanted);
        let turned = Quat::from_rotation_y(spring.follow(wanted, BODY_RATE, self.seconds));
        let body = self.poses.drawn_body(self.actor);
        if let Some(own) = self
            .poses
            .part::<Transform>(body)
            .filter(|_| spring.angle != 0.0)
        {
            overlay.turn(body, own.rotation * turned * own.rotation.inverse());
        }
        turned
    }

    /// Aims the head at a point in the actor's space. The springs take out the clip's slow drift,
    /// and leave its quick nods in.
    fn head(
        &self,
        posture: &mut Posture,
        look: Option<Vec3>,
        is_gesturing: bool,
        overlay: &mut PoseOverlay,
    ) {
        let (poses, actor) = (self.poses, self.actor);
        let head = poses.turning_head(actor);
        let Some((anchor, (own, parent))) = head.and_then(|it| Some((it, poses.link(it.entity)?)))
        else {
            return (posture.head_yaw, posture.head_pitch) = default();
        };
        let parent = poses.relative_pose(parent.map_or(actor, ChildOf::parent), Some(actor));
        let (head, posed) = (anchor.entity, parent * own.compute_affine());
        let carried = posed * anchor.from_rest;
        let angles = |it: Vec3| {
            let pitch = it.y.atan2(it.xz().length());
            vec2(wrapped(yaw(it) - yaw(self.forward)), pitch)
        };
        let animated = carried.transform_vector3(self.forward);
        let neck = Vec3::from(posed.translation);
        let from = neck.with_y(poses.eye_offset(actor).unwrap_or(neck).y);
        let most = vec2(MOST_HEAD_YAW, MOST_HEAD_PITCH);
        let wanted = look.map(|look| angles(look - from));
        let wanted = wanted.filter(|it| it.x.abs() < OUT_OF_VIEW);
        let correction = wanted.map_or(Vec2::ZERO, |wanted| {
            let drift = if is_gesturing {
                Vec2::ZERO
            } else {
                angles(animated)
            };
            wanted.clamp(-most, most) - drift.clamp(-most, most)
        });
        let nod = (posture.head_pitch).follow(correction.y, HEAD_RATE, self.seconds);
        let shake = (posture.head_yaw).follow(correction.x, HEAD_RATE, self.seconds);
        let across = animated.cross(Vec3::Y).normalize_or(Vec3::X);
        let aim = Quat::from_rotation_y(shake) * Quat::from_axis_angle(across, nod);

        // The aim is in the actor's space, so it works however the rig's bones are oriented.
        let (axis, angle) = aim.to_axis_angle();
        let axis = parent.inverse().transform_vector3(axis) * parent.matrix3.determinant().signum();
        if let Some(axis) = axis.try_normalize() {
            overlay.turn(head, Quat::from_axis_angle(axis, angle));
        }
    }
}
