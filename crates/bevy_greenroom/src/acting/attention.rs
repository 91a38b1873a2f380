//! Whom each actor turns to in a conversation.

use super::{eyelines::Eyelines, manners::Manners};
use crate::{
    actor::{
        bodies::{Bodies, Poses},
        manner::Facing,
        measurements::Measurements,
        yaw,
    },
    conversation::{Background, Conversation, Participants},
    hold::ActorHeld,
};
use bevy::{ecs::entity::EntityIndexMap, prelude::*};
use std::f32::consts::{PI, TAU};

/// How far a body faces away from the one it talks with. The director counts on the face following.
const MOST_OPENING: f32 = 40_f32.to_radians();

/// The actors who are turned to someone this frame.
#[derive(Resource, Default)]
pub(super) struct Attentions(pub(super) EntityIndexMap<Attention>);

#[derive(Clone, Copy, Default)]
pub(super) struct Attention {
    /// The point that the body turns to.
    pub(super) face: Option<Vec3>,
    /// The point that the head turns to.
    pub(super) look: Option<Vec3>,
    pub(super) talking: bool,
}

impl Attention {
    pub(super) fn new(turn: Facing, face: Vec3, look: Option<Vec3>) -> Self {
        Self {
            face: (turn == Facing::Body).then_some(face),
            look: look.filter(|_| turn != Facing::Still),
            talking: false,
        }
    }
}

/// The same angle, within half a turn of zero.
pub(crate) fn wrapped(angle: f32) -> f32 {
    (angle + PI).rem_euclid(TAU) - PI
}

/// What of an actor turns, when their manner asks for `turn`.
pub(crate) fn able_to_turn(poses: &Poses, actor: Entity, turn: Facing) -> Facing {
    match turn {
        Facing::Body if poses.is_seated(actor) => Facing::Head,
        _ => turn,
    }
}

pub(super) fn attend_to_partners(
    mut attentions: ResMut<Attentions>,
    conversations: Query<(&Conversation, Option<&Eyelines>, Option<&Background>)>,
    held: Query<(), With<ActorHeld>>,
    manners: Manners,
    poses: Poses,
) {
    // Someone who is still held after a talk stays turned the way they were.
    attentions
        .0
        .retain(|&actor, it| it.talking && held.contains(actor));
    for (conversation, eyelines, background) in &conversations {
        let present = conversation.participants();
        for actor in present.entities() {
            let others = || present.entities().filter(|&other| other != actor);
            let Some(partner) = partner_of(actor, eyelines, present).or(others().next()) else {
                continue;
            };
            let place = |actor| poses.position(poses.drawn_body(actor));
            let middle = others().map(place).sum::<Vec3>() / others().count() as f32;
            // An animal's head is far ahead of its feet, and would swing out of the shot.
            let is_long = |it: &Measurements| it.head_centre.xz().length() > it.head_height();
            let face = match poses.turning_head(actor) {
                Some(_) if poses.part(actor).is_some_and(is_long) => place(partner),
                Some(_) => opened_out(place(actor), place(partner), middle),
                None => place(partner),
            };
            let turn = match manners.of(actor).map_or(Facing::Body, |it| it.turn) {
                Facing::Body if background == Some(&Background::Walking) => Facing::Head,
                turn => able_to_turn(&poses, actor, turn),
            };
            let mut attention = Attention::new(turn, face, poses.eye_position(partner));
            attention.talking = true;
            attentions.0.insert(actor, attention);
        }
    }
}

fn partner_of(
    actor: Entity,
    eyelines: Option<&Eyelines>,
    present: &Participants,
) -> Option<Entity> {
    let partner = match eyelines? {
        eyelines if eyelines.speaker == actor => eyelines.addressee?,
        eyelines => eyelines.speaker,
    };
    present.includes(partner).then_some(partner)
}

/// In a group the body opens out from the partner towards the middle, and the head does the rest.
fn opened_out(own: Vec3, partner: Vec3, middle: Vec3) -> Vec3 {
    let to_middle = wrapped(yaw(middle - own) - yaw(partner - own));
    // Someone in the middle of the others has no side to open to.
    let most = MOST_OPENING * (own.distance(middle) / own.distance(partner) * 2.0).min(1.0);
    own + Quat::from_rotation_y(to_middle.clamp(-most, most)) * (partner - own)
}
