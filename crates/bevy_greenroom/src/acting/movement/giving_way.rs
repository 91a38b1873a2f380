//! The default mover's manners: stepping round the player, and waiting outside a shot.

use super::{MoveIntent, OwnMover, ReportArrival};
use crate::{
    acting::sight,
    actor::{
        Actor, PlayerActor,
        bodies::{Bodies, Poses},
        nearby::Nearby,
    },
    hold::ActorHeld,
};
use bevy::prelude::*;

/// The gap that is left between two bodies.
const GAP: f32 = 0.15;
/// How far from someone a walker begins to turn aside, and from a shot, to stop.
const NOTICE: f32 = 1.5;
const STOPPING: f32 = 0.3;
/// People further apart in height than this are on different floors.
const STOREY: f32 = 2.0;
/// Someone faster is being fast-forwarded, and would leap any detour.
const FASTEST: f32 = 8.0;
/// The height at which the room to pass is tested.
const KNEE: f32 = 0.5;

/// What the default mover does about others. Neither applies to someone who is held.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::MovementSettings};
/// fn mind_the_player(mut settings: ResMut<MovementSettings>) {
///     (settings.steps_round_player, settings.stays_out_of_shots) = (true, true);
/// }
/// ```
#[derive(Resource, Reflect, Debug, Clone, Default)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct MovementSettings {
    /// Walkers pass the player on a side that has room, and wait if neither has.
    pub steps_round_player: bool,
    /// Walkers wait for a staged conversation to end, before they come nearer than its cameras.
    pub stays_out_of_shots: bool,
}

/// On a conversation that is being filmed: the ground that its cameras and actors take.
#[derive(Component, Clone, Copy, PartialEq)]
pub(crate) struct KeptClear(pub(crate) Circle);

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Circle {
    pub(crate) centre: Vec3,
    pub(crate) radius: f32,
}

impl Circle {
    /// How far outside it a point is.
    fn gap(&self, point: Vec3) -> f32 {
        match (point.y - self.centre.y).abs() < STOREY {
            true => point.xz().distance(self.centre.xz()) - self.radius,
            false => f32::INFINITY,
        }
    }

    /// Whether a straight walk goes deeper into it.
    fn bars(&self, from: Vec3, to: Vec3) -> bool {
        let (way, inwards) = ((to - from).xz(), (self.centre - from).xz());
        let nearest = (inwards.dot(way) / way.length_squared()).min(1.0);
        nearest > 0.0 && (way * nearest).distance(inwards) < self.radius
    }
}

/// On a walker who has left the line that their intent draws. A schedule waits for them meanwhile.
#[derive(Component, Clone, Copy, PartialEq)]
#[component(storage = "SparseSet")]
pub(crate) enum GivingWay {
    /// Outside this conversation's shot, until it is over.
    ForShot(Entity),
    /// For someone whom there is no room to pass.
    ForRoom,
    /// Going round on the side that has this sign.
    Round(Circle, f32),
    /// Nothing is in the way any more, and someone is still near.
    Passing,
}

impl GivingWay {
    /// Where a walker is after `stride`.
    pub(super) fn step(&self, from: Vec3, target: Vec3, stride: f32) -> Vec3 {
        match *self {
            Self::ForShot(_) | Self::ForRoom => from,
            Self::Passing => from.move_towards(target, stride),
            Self::Round(circle, side) => {
                let inwards = (circle.centre - from).xz();
                let aside = (circle.radius / inwards.length()).min(1.0).asin();
                let way = Rot2::radians(aside * side) * inwards.normalize_or(Vec2::X) * stride;
                let height = from.move_towards(target, stride).y;
                vec3(from.x + way.x, height, from.z + way.y)
            }
        }
    }
}

type Walker = (&'static MoveIntent, Option<&'static GivingWay>);
type Free = (Without<OwnMover>, Without<ActorHeld>, Without<PlayerActor>);

pub(super) fn look_ahead(
    mut commands: Commands,
    (settings, nearby): (Res<MovementSettings>, Res<Nearby<Actor>>),
    (walkers, giving): (Query<Walker, Free>, Query<Entity, With<GivingWay>>),
    players: Query<Entity, With<PlayerActor>>,
    shots: Query<(Entity, &KeptClear)>,
    poses: Poses,
) {
    let is_on = settings.steps_round_player || settings.stays_out_of_shots;
    let others = nearby.iter().filter(|&it| is_on && !giving.contains(it));
    for walker in giving.iter().chain(others) {
        let found = walkers.get(walker).ok();
        let Some((intent, before)) = found.filter(|(it, _)| it.speed <= FASTEST) else {
            if giving.contains(walker) {
                commands.entity(walker).try_remove::<GivingWay>();
            }
            continue;
        };
        if before.is_none() && intent.speed <= 0.0 {
            continue;
        }
        let (from, target) = (poses.position(walker), intent.target);
        let shot = shots.iter().find(|&(conversation, KeptClear(circle))| {
            let is_at_edge =
                (0.0..STOPPING).contains(&circle.gap(from)) && circle.bars(from, target);
            settings.stays_out_of_shots
                && (is_at_edge || before == Some(&GivingWay::ForShot(conversation)))
        });
        let player = players
            .iter()
            .next()
            .filter(|_| settings.steps_round_player);
        let player = player.map(|player| Circle {
            centre: poses.position(player),
            radius: width(&poses, player) + width(&poses, walker) + GAP,
        });
        let now = match (shot, player.filter(|it| it.gap(from) < NOTICE), before) {
            (Some((conversation, _)), ..) => Some(GivingWay::ForShot(conversation)),
            (_, Some(circle), _) if circle.gap(target) < 0.0 && circle.gap(from) < GAP => {
                // The player stands on the mark, so beside it will do.
                if intent.exactly.is_some() {
                    commands.trigger(ReportArrival::new(walker));
                }
                Some(GivingWay::ForRoom)
            }
            (_, Some(circle), _) if circle.gap(target) < 0.0 => Some(GivingWay::Passing),
            (_, Some(circle), Some(&GivingWay::Round(known, side)))
                if circle.bars(from, target) && known.centre.distance(circle.centre) < GAP =>
            {
                Some(GivingWay::Round(known, side))
            }
            (_, Some(circle), _) if circle.bars(from, target) => {
                commands.queue(move |world: &mut World| pick_side(world, walker, circle, target));
                continue;
            }
            (_, Some(_), Some(_)) => Some(GivingWay::Passing),
            _ => None,
        };
        match now {
            _ if now.as_ref() == before => {}
            Some(now) => drop(commands.entity(walker).try_insert(now)),
            None => drop(commands.entity(walker).try_remove::<GivingWay>()),
        }
    }
}

/// Where their schedule has them in this frame is not yet where they are.
pub(super) fn stay_put(
    back: On<Remove, GivingWay>,
    mut intents: Query<&mut MoveIntent>,
    poses: Poses,
) {
    if let Ok(mut intent) = intents.get_mut(back.entity) {
        intent.exactly = intent.exactly.map(|_| poses.position(back.entity));
    }
}

fn width(bodies: &impl Bodies, actor: Entity) -> f32 {
    bodies.build(actor).radius * bodies.world_pose(actor).x_axis.length()
}

/// The shorter way round that has room. The sight test may be any system, so this is a command.
fn pick_side(world: &mut World, walker: Entity, circle: Circle, target: Vec3) {
    let from = world.position(walker);
    let inwards = (circle.centre - from).xz().normalize_or(Vec2::X);
    let shorter = inwards.perp_dot((target - from).xz()).signum();
    let reach = inwards.perp() * (circle.radius + width(world, walker));
    let knee = circle
        .centre
        .with_y(from.y + world.build(walker).floor + KNEE);
    let side = [shorter, -shorter].into_iter().find(|side| {
        sight::first_hit(world, knee, knee + vec3(reach.x, 0.0, reach.y) * *side).is_none()
    });
    let way = match side {
        Some(side) => GivingWay::Round(circle, side),
        None if circle.gap(from) > STOPPING => GivingWay::Passing,
        None => GivingWay::ForRoom,
    };
    if let Ok(mut walker) = world.get_entity_mut(walker) {
        walker.insert(way);
    }
}
