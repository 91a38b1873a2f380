//! Whom each actor turns to.

use super::{
    Eyelines, Facing, PlayerApproached,
    posture::{Posture, wrapped},
    with_manner,
};
use crate::{
    acting::sight,
    actor::{
        Actor, PlayerActor, drawn_body, eye_position, is_present, nearby::Nearby, position, yaw,
    },
    conversation::{Conversation, Roster},
    frame::frame_time::frame_length,
    hold::ActorHeld,
    story::announce,
};
use bevy::{ecs::entity::EntityIndexMap, prelude::*};

/// Seconds between two tests of one line of sight.
const SIGHT_INTERVAL: f32 = 0.25;
/// The player has to go this much beyond the notice range before they can be noticed anew.
const FORGET_BEYOND: f32 = 1.3;
/// How far a body faces away from the one it talks with. The director counts on the face following.
const MOST_OPENING: f32 = 40_f32.to_radians();

/// The actors who are turned to someone, or still turning back.
#[derive(Resource, Default)]
pub(super) struct Attentions(pub(super) EntityIndexMap<Attention>);

/// They are found late in a frame and announced early in the next, so that an observer finds the
/// world as the game left it, and can still change what is filmed.
#[derive(Resource, Default)]
pub(super) struct Approaches(Vec<PlayerApproached>);

pub(super) fn announce_approaches(world: &mut World) {
    for approach in std::mem::take(&mut world.resource_mut::<Approaches>().0) {
        if is_present(world, approach.actor) {
            announce(world, approach);
        }
    }
}

#[derive(Default)]
pub(super) struct Attention {
    /// The point that the body turns to.
    pub(super) face: Option<Vec3>,
    /// The point that the head turns to.
    pub(super) look: Option<Vec3>,
    pub(super) posture: Posture,
    /// Whether anything claimed the actor's attention this frame.
    pub(super) engaged: bool,
    talking: bool,
    noticed_player: bool,
    sight: Option<Sight>,
}

#[derive(Clone, Copy)]
struct Sight {
    of: Entity,
    clear: bool,
    age: f32,
}

pub(super) fn attend(
    world: &mut World,
    players: &mut QueryState<Entity, With<PlayerActor>>,
    mut scratch: Local<Vec<Entity>>,
) {
    world.resource_scope(|world, mut attentions: Mut<Attentions>| {
        let seconds = frame_length(world.resource()).as_secs_f32();
        for (&actor, attention) in &mut attentions.0 {
            // Someone who is still held after a talk stays turned the way they were.
            attention.talking &= world.get::<ActorHeld>(actor).is_some();
            attention.engaged = attention.talking;
            if !attention.talking {
                (attention.face, attention.look) = (None, None);
            }
            if let Some(sight) = &mut attention.sight {
                sight.age += seconds;
            }
        }

        scratch.extend(&world.resource::<Roster>().playing);
        for conversation in scratch.drain(..) {
            attend_to_conversation(world, &mut attentions, conversation);
        }
        if let Some(player) = players.iter(world).next() {
            scratch.extend(world.resource::<Nearby<Actor>>().iter());
            for actor in scratch.drain(..).filter(|&actor| actor != player) {
                attend_to_player(world, &mut attentions, actor, player);
            }
        }
        for (&actor, attention) in &mut attentions.0 {
            if world
                .get::<crate::acting::movement::InSequence>(actor)
                .is_some()
            {
                (attention.face, attention.look) = (None, None);
            }
        }
    });
}

fn attend_to_conversation(
    world: &mut World,
    attentions: &mut Attentions,
    conversation: Entity,
) -> Option<()> {
    let present = world.get::<Conversation>(conversation)?.participants();
    let present = present.clone();
    let eyelines = world.get::<Eyelines>(conversation).copied();
    for actor in present.entities() {
        let others = || present.entities().filter(|&other| other != actor);
        let partner = eyelines.and_then(|eyelines| match eyelines.speaker == actor {
            true => eyelines.addressee,
            false => Some(eyelines.speaker),
        });
        let partner = partner.filter(|&partner| present.includes(partner));
        let Some(partner) = partner.or_else(|| others().next()) else {
            continue;
        };
        let place = |actor| position(world, drawn_body(world, actor));
        let middle = others().map(place).sum::<Vec3>() / others().count() as f32;
        let face = opened_out(place(actor), place(partner), middle);

        let turn = with_manner(world, actor, |manner| manner.turn).unwrap_or_default();
        let is_walking = crate::conversation::background::is_walking(world, conversation);
        let turn = if is_walking && turn == Facing::Body {
            Facing::Head
        } else {
            turn
        };
        let attention = attentions.0.entry(actor).or_default();
        attention.talking = true;
        attention.noticed_player = true;
        let sees = attention.sees(world, actor, partner);
        attention.turn(turn, face, eye_position(world, partner).filter(|_| sees));
    }
    Some(())
}

/// In a group the body opens out from the partner towards the middle, and the head does the rest.
fn opened_out(own: Vec3, partner: Vec3, middle: Vec3) -> Vec3 {
    let to_middle = wrapped(yaw(middle - own) - yaw(partner - own));
    // Someone in the middle of the others has no side to open to.
    let most = MOST_OPENING * (own.distance(middle) / own.distance(partner) * 2.0).min(1.0);
    own + Quat::from_rotation_y(to_middle.clamp(-most, most)) * (partner - own)
}

fn attend_to_player(
    world: &mut World,
    attentions: &mut Attentions,
    actor: Entity,
    player: Entity,
) -> Option<()> {
    let known = attentions.0.get(&actor);
    if known.is_some_and(|attention| attention.talking) {
        return None;
    }
    let noticed = known.is_some_and(|attention| attention.noticed_player);
    let (turn, range) = with_manner(world, actor, |m| (m.on_approach, m.notice_range))?;
    let place = position(world, drawn_body(world, player));
    let reach = range * if noticed { FORGET_BEYOND } else { 1.0 };
    if position(world, actor).distance(place) > reach {
        attentions.0.get_mut(&actor)?.noticed_player = false;
        return None;
    }

    let attention = attentions.0.entry(actor).or_default();
    attention.engaged = true;
    if !attention.sees(world, actor, player) {
        return None;
    }
    attention.turn(turn, place, eye_position(world, player));
    if !std::mem::replace(&mut attention.noticed_player, true) {
        let reaction = with_manner(world, actor, |manner| manner.reaction.clone())?;
        #[cfg(feature = "schedule")]
        let reaction = (world.get::<crate::town::schedule::Scheduled>(actor))
            .and_then(|step| step.reaction().map(String::from))
            .or(reaction);
        let approach = PlayerApproached { actor, reaction };
        world.resource_mut::<Approaches>().0.push(approach);
    }
    Some(())
}

impl Attention {
    fn turn(&mut self, turn: Facing, face: Vec3, look: Option<Vec3>) {
        self.engaged = true;
        self.face = (turn == Facing::Body).then_some(face);
        self.look = look.filter(|_| turn != Facing::Still);
    }

    fn sees(&mut self, world: &mut World, actor: Entity, other: Entity) -> bool {
        let recent = |sight: &Sight| sight.of == other && sight.age < SIGHT_INTERVAL;
        let sight = self.sight.filter(recent).unwrap_or_else(|| {
            crate::actor::find_bones(world, actor);
            crate::actor::find_bones(world, other);
            let eyes = eye_position(world, actor).zip(eye_position(world, other));
            Sight {
                of: other,
                clear: eyes.is_some_and(|(from, to)| sight::first_hit(world, from, to).is_none()),
                age: 0.0,
            }
        });
        self.sight.insert(sight).clear
    }
}
