//! Noticing the player as they come near.

use super::{
    attention::{Attention, Attentions, able_to_turn},
    manners::Manners,
    sight,
};
use crate::{
    actor::{
        Actor, PlayerActor,
        bodies::{Bodies, Poses},
        nearby::Nearby,
    },
    frame::frame_time::frame_length,
    story::announce,
};
use bevy::{ecs::entity::EntityIndexMap, prelude::*};

/// Seconds between two tests of one line of sight.
const SIGHT_INTERVAL: f32 = 0.25;
/// The player has to go this much beyond the notice range before they can be noticed anew.
const FORGET_BEYOND: f32 = 1.3;

/// Notice: the player came within an actor's [`Manner::notice_range`](crate::Manner::notice_range),
/// in plain sight.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct PlayerApproached {
    /// Who noticed.
    #[event_target]
    pub actor: Entity,
    /// Their [`Manner::reaction`](crate::Manner::reaction).
    pub reaction: Option<String>,
}

/// Finds a reaction that goes before the one in an actor's manner.
#[derive(Resource, Clone, Copy)]
pub(crate) struct FirstReaction(pub(crate) fn(&World, Entity) -> Option<String>);

#[derive(Resource, Default)]
pub(super) struct Approaches {
    in_range: EntityIndexMap<Watch>,
    /// They are found late in a frame and announced early in the next, so that an observer finds
    /// the world as the game left it, and can still change what is filmed.
    unannounced: Vec<PlayerApproached>,
}

/// What an actor knows of the player.
#[derive(Default)]
struct Watch {
    noticed: bool,
    sees: bool,
    seconds_to_next_look: f32,
    is_current: bool,
}

pub(super) fn announce_approaches(mut commands: Commands, mut approaches: ResMut<Approaches>) {
    for mut approach in approaches.unannounced.drain(..) {
        commands.queue(move |world: &mut World| {
            let first = world.get_resource::<FirstReaction>();
            let first = first.and_then(|find| find.0(world, approach.actor));
            approach.reaction = first.or(approach.reaction);
            if world.is_present(approach.actor) {
                announce(world, approach);
            }
        });
    }
}

pub(super) fn attend_to_player(
    mut commands: Commands,
    (mut attentions, mut approaches): (ResMut<Attentions>, ResMut<Approaches>),
    (nearby, players): (Res<Nearby<Actor>>, Query<Entity, With<PlayerActor>>),
    manners: Manners,
    poses: Poses,
    time: Res<Time<Real>>,
) {
    let Approaches {
        in_range,
        unannounced,
    } = &mut *approaches;
    in_range.retain(|_, watch| std::mem::take(&mut watch.is_current));
    let Some(player) = players.iter().next() else {
        return;
    };
    let place = poses.position(poses.drawn_body(player));
    for actor in nearby.iter().filter(|&actor| actor != player) {
        if attentions.0.contains_key(&actor) {
            let watch = in_range.entry(actor).or_default();
            (watch.noticed, watch.sees, watch.is_current) = (true, true, true);
            continue;
        }
        let noticed = in_range.get(&actor).is_some_and(|watch| watch.noticed);
        let reach = if noticed { FORGET_BEYOND } else { 1.0 };
        let distance = poses.position(actor).distance(place);
        let manner = manners.of(actor);
        let Some(manner) = manner.filter(|it| distance <= it.notice_range * reach) else {
            continue;
        };
        let watch = in_range.entry(actor).or_default();
        watch.is_current = true;
        watch.seconds_to_next_look -= frame_length(&time).as_secs_f32();
        let eyes = poses.eye_position(player);
        if watch.seconds_to_next_look <= 0.0
            && let Some((from, to)) = poses.eye_position(actor).zip(eyes)
        {
            watch.seconds_to_next_look = SIGHT_INTERVAL;
            commands.queue(move |world: &mut World| look(world, actor, from, to));
        }
        if watch.sees {
            let turn = able_to_turn(&poses, actor, manner.on_approach);
            attentions
                .0
                .insert(actor, Attention::new(turn, place, eyes));
            if !std::mem::replace(&mut watch.noticed, true) {
                let reaction = manner.reaction.clone();
                unannounced.push(PlayerApproached { actor, reaction });
            }
        }
    }
}

/// The sight test may be any system of the game's, so it runs in a command.
fn look(world: &mut World, actor: Entity, from: Vec3, to: Vec3) {
    let sees = sight::first_hit(world, from, to).is_none();
    if let Some(watch) = world.resource_mut::<Approaches>().in_range.get_mut(&actor) {
        watch.sees = sees;
    }
}
