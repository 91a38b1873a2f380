//! Walking to marks and turning, by intents.

mod detour;

use super::{PlayingSequence, SequenceSettings, casting::is_there};
use crate::{
    acting::{movement::MoveIntent, sight},
    actor::{Actor, PlayerActor, bodies::Bodies, eye_position, position},
};
use bevy::{math::Affine3A, prelude::*};
use detour::{Way, way_past};
use greenroom_sequence::{Action, CueIndex, Sequence, Target};
use std::time::Duration;

/// How near a mark counts as on it, and how near one that is only passed.
const ON_MARK: f32 = 0.01;
const PAST_MARK: f32 = 0.25;
/// The gap that is left between two bodies.
const ELBOW_ROOM: f32 = 0.15;
/// A turn is over within this many radians, or after this long, whoever carries it out.
const FACING_WITHIN: f32 = 0.01;
const LONGEST_TURN: Duration = Duration::from_secs(1);
/// The height at which a way round is tested for scenery.
const KNEE: f32 = 0.4;

/// A `Walk` or a `Face` under way. Places are in the sequence's space.
pub(super) struct Walker {
    pub(super) actor: Entity,
    cue: CueIndex,
    /// The marks still to reach, last first.
    route: Vec<Vec3>,
    speed: f32,
    finish: Finish,
    /// The nearest that they have been to the next mark, and how long ago.
    nearest: (f32, Duration),
    waited: Duration,
    turned: Duration,
}

enum Finish {
    AsTheyCame,
    Along(Vec3),
    Towards(Target),
}

fn frame(world: &World, scope: Entity) -> Transform {
    world.get::<Transform>(scope).copied().unwrap_or_default()
}

/// Where a role's eyes are, in the sequence's space.
fn eyes_of(world: &World, scope: Entity, playing: &PlayingSequence, role: &str) -> Option<Vec3> {
    let actor = playing.role(role).filter(|&actor| is_there(world, actor))?;
    let eyes = eye_position(world, actor).unwrap_or_else(|| position(world, actor));
    Some(
        frame(world, scope)
            .compute_affine()
            .inverse()
            .transform_point3(eyes),
    )
}

/// The way that an entity faces.
pub(super) fn heading(world: &World, actor: Entity) -> Vec3 {
    world
        .world_pose(actor)
        .transform_vector3(*world.build(actor).forward)
}

/// Puts an entity somewhere at once. Only a skip and a loaded save do this, behind a cut.
pub(super) fn put(world: &mut World, actor: Entity, at: Vec3, facing: Option<Vec3>) {
    let parent = world.ancestors(actor).next();
    let to_local = parent.map_or(Affine3A::IDENTITY, |parent| {
        world.world_pose(parent).inverse()
    });
    let build = world.build(actor);
    let facing = facing.and_then(|facing| facing.with_y(0.0).try_normalize());
    if let Some(mut transform) = world.get_mut::<Transform>(actor).filter(|_| at.is_finite()) {
        transform.translation = to_local.transform_point3(at);
        if let Some(facing) = facing {
            transform.rotation = build.towards(to_local.transform_vector3(facing));
        }
    }
}

/// Where the player is, and how far from them this walker keeps.
fn obstacle(world: &mut World, walker: Entity) -> Option<(Vec3, f32)> {
    let mut players = world.query_filtered::<Entity, With<PlayerActor>>();
    let player = players.iter(world).find(|&player| player != walker)?;
    let radius = |entity| match world.get::<Actor>(entity) {
        Some(_) => world.build(entity).radius * world.world_pose(entity).x_axis.length(),
        None => 0.0,
    };
    Some((
        position(world, player),
        radius(player) + radius(walker) + ELBOW_ROOM,
    ))
}

impl Walker {
    pub(super) fn new(sequence: &Sequence, cue: CueIndex, actor: Entity) -> Self {
        let (route, speed, finish) = match &sequence.cue(cue).action {
            Action::Walk { to, via, speed, .. } => {
                let marks = via
                    .iter()
                    .chain([to])
                    .filter_map(|name| sequence.mark(name));
                let facing = sequence.mark(to).and_then(|mark| mark.facing);
                let finish = facing.map_or(Finish::AsTheyCame, Finish::Along);
                (marks.rev().map(|mark| mark.at).collect(), *speed, finish)
            }
            Action::Face(target) => (Vec::new(), 0.0, Finish::Towards(target.clone())),
            _ => (Vec::new(), 0.0, Finish::AsTheyCame),
        };
        Self {
            actor,
            cue,
            route,
            speed,
            finish,
            nearest: (f32::INFINITY, Duration::ZERO),
            waited: Duration::ZERO,
            turned: Duration::ZERO,
        }
    }

    /// Drops the marks that they had already passed when the walk was interrupted.
    pub(super) fn rejoin(&mut self, world: &World, scope: Entity) {
        let to_local = frame(world, scope).compute_affine().inverse();
        let here = to_local.transform_point3(position(world, self.actor));
        let detour =
            |leg: &[Vec3]| here.distance(leg[0]) + here.distance(leg[1]) - leg[0].distance(leg[1]);
        let legs = self.route.windows(2).map(detour).enumerate();
        if let Some((leg, _)) = legs
            .filter(|(_, off)| *off < 0.5)
            .min_by(|a, b| a.1.total_cmp(&b.1))
        {
            self.route.truncate(leg + 1);
        }
    }

    pub(super) fn halt(&self, world: &mut World) {
        if let Ok(mut actor) = world.get_entity_mut(self.actor) {
            actor.remove::<MoveIntent>();
        }
    }

    /// Steers for one frame. False when it is over.
    pub(super) fn steer(
        &mut self,
        world: &mut World,
        scope: Entity,
        playing: &PlayingSequence,
        step: Duration,
    ) -> bool {
        if !is_there(world, self.actor) {
            warn!(
                "{} is cut short: its actor is gone",
                playing.sequence().describe(self.cue)
            );
            return false;
        }
        let goes_on =
            self.walk(world, scope, playing, step) || self.turn(world, scope, playing, step);
        if !goes_on {
            self.halt(world);
        }
        goes_on
    }

    fn walk(
        &mut self,
        world: &mut World,
        scope: Entity,
        playing: &PlayingSequence,
        step: Duration,
    ) -> bool {
        let (frame, here) = (frame(world, scope), position(world, self.actor));
        let patience = world.resource::<SequenceSettings>().patience;
        while let Some(&mark) = self.route.last() {
            let (goal, is_last) = (frame.transform_point(mark), self.route.len() == 1);
            let distance = here.xz().distance(goal.xz());
            let intent = world.get::<MoveIntent>(self.actor);
            let is_aimed = |it: &&MoveIntent| it.speed > 0.0 && it.target.distance(goal) < ON_MARK;
            let arrived = intent.filter(is_aimed).is_some_and(MoveIntent::has_arrived)
                || distance <= if is_last { ON_MARK } else { PAST_MARK };

            let is_patient = self.waited < patience;
            let way = obstacle(world, self.actor).map(|(at, gap)| way_past(here, goal, at, gap));
            let target = match way.unwrap_or(Way::Clear) {
                _ if arrived => None,
                // Having waited, they make do with standing next to their mark.
                Way::Occupied if !is_last || !is_patient => None,
                Way::Occupied => return self.wait(world, step),
                Way::Around(sides) if is_patient => match open_side(world, here, sides) {
                    Some(side) => Some(side),
                    None => return self.wait(world, step),
                },
                _ => Some(goal),
            };
            let Some(target) = target else {
                self.route.pop();
                self.nearest = (f32::INFINITY, Duration::ZERO);
                continue;
            };
            self.nearest = match distance < self.nearest.0 - ON_MARK {
                true => (distance, Duration::ZERO),
                false => (self.nearest.0, self.nearest.1 + step),
            };
            if self.nearest.1 > patience {
                warn!(
                    "{} is cut short: its actor is stuck",
                    playing.sequence().describe(self.cue)
                );
                self.route.clear();
                break;
            }
            self.intend(world, MoveIntent::to(target, self.speed));
            return true;
        }
        false
    }

    fn wait(&mut self, world: &mut World, step: Duration) -> bool {
        self.waited += step;
        self.halt(world);
        true
    }

    fn turn(
        &mut self,
        world: &mut World,
        scope: Entity,
        playing: &PlayingSequence,
        step: Duration,
    ) -> bool {
        let here = position(world, self.actor);
        let Some(wanted) = self.facing(world, scope, playing, here) else {
            return false;
        };
        self.turned += step;
        let off = heading(world, self.actor)
            .with_y(0.0)
            .angle_between(*wanted);
        self.intend(world, MoveIntent::turn(here, wanted));
        off > FACING_WITHIN && self.turned < LONGEST_TURN
    }

    fn facing(
        &self,
        world: &World,
        scope: Entity,
        playing: &PlayingSequence,
        from: Vec3,
    ) -> Option<Dir3> {
        let frame = frame(world, scope);
        let direction = match &self.finish {
            Finish::AsTheyCame => return None,
            Finish::Along(direction) => frame.rotation * *direction,
            Finish::Towards(target) => {
                let eyes = |role: &str| eyes_of(world, scope, playing, role);
                frame.transform_point(playing.sequence().locate(target, eyes)?) - from
            }
        };
        Dir3::new(direction.with_y(0.0)).ok()
    }

    /// A game's own mover is not given a new intent for nothing, which would lose its arrival.
    fn intend(&self, world: &mut World, wanted: MoveIntent) {
        let is_same = |now: &MoveIntent| {
            (now.speed, now.facing) == (wanted.speed, wanted.facing)
                && now.target.distance(wanted.target) < ON_MARK / 2.0
        };
        if !world.get::<MoveIntent>(self.actor).is_some_and(is_same) {
            world.entity_mut(self.actor).insert(wanted);
        }
    }

    /// Puts them where the walk and the turn would have left them.
    pub(super) fn jump(&self, world: &mut World, scope: Entity, playing: &PlayingSequence) {
        let (frame, here) = (frame(world, scope), position(world, self.actor));
        let mut marks = self.route.iter().map(|&mark| frame.transform_point(mark));
        let (mut goal, before) = (marks.next().unwrap_or(here), marks.next().unwrap_or(here));
        let travel = goal - before;
        if let Some((player, gap)) = obstacle(world, self.actor)
            && player.distance(goal) < gap
        {
            goal -= travel.normalize_or_zero() * (gap + player.distance(goal));
        }
        let facing = self.facing(world, scope, playing, goal);
        put(
            world,
            self.actor,
            goal,
            Some(facing.map_or(travel, Vec3::from)),
        );
    }
}

fn open_side(world: &mut World, here: Vec3, sides: [Vec3; 2]) -> Option<Vec3> {
    let knee = Vec3::Y * KNEE;
    sides
        .into_iter()
        .find(|&side| sight::first_hit(world, here + knee, side + knee).is_none())
}
