//! A sequence laid out in time without playing it, so that any moment can be shown.

use crate::{
    overlay::Shown,
    view::{place_of, turned_to, world_pose},
};
use bevy::prelude::*;
use bevy_greenroom::{ActiveStory, Actor, Forward, PlaySequence, PlayerActor, eye_position};
use greenroom_sequence::{Action, Cue, CueIndex, PLAY_COMMAND, Playhead, START_COMMAND, Sequence};
use std::{ops::Range, sync::Arc, time::Duration};

/// Seconds taken for a turn, and for an animation or a sound that gives no length.
const TURN: f32 = 0.4;
const UNKNOWN: f32 = 1.0;

pub(super) struct RunThrough {
    pub(super) sequence: Arc<Sequence>,
    /// From the sequence's space to the world's.
    pub(super) frame: Transform,
    /// The roles and the anchor that nothing in the world answers to.
    pub(super) missing: Vec<String>,
    /// When each cue plays, in seconds.
    spans: Vec<Range<f32>>,
    pub(super) length: f32,
    cast: Vec<Player>,
    /// For each cue that is a walk, the points that it goes through.
    routes: Vec<Vec<Vec3>>,
}

/// Whoever has a role, as they stand before it begins, in the sequence's space.
struct Player {
    role: String,
    entity: Entity,
    feet: Vec3,
    eye_height: f32,
}

fn named(world: &mut World, name: &str) -> Option<Entity> {
    let mut all = world.query_filtered::<(Entity, &Name), With<Transform>>();
    let named = all.iter(world).filter(|(_, own)| own.as_str() == name);
    named
        .map(|(entity, _)| entity)
        .min_by_key(|it| it.index_u32())
}

fn cast_in(world: &mut World, role: &str) -> Option<Entity> {
    let mut actors = world.query::<(Entity, &Actor, Has<PlayerActor>)>();
    let suits = |(_, actor, is_player): &(_, &Actor, bool)| {
        actor.name == role || *is_player && role == "Player"
    };
    let actor = actors.iter(world).find(suits).map(|(entity, ..)| entity);
    actor.or_else(|| named(world, role))
}

/// The actors that the story names for a sequence's first roles, where it first cues it with any.
fn cued_with(world: &World, sequence: &Sequence) -> Vec<String> {
    let story = world.resource::<ActiveStory>().story().into_iter();
    let uses = story.flat_map(|it| [PLAY_COMMAND, START_COMMAND].map(|name| it.command_uses(name)));
    let mut ours = uses
        .flatten()
        .filter(|it| it.words().next() == Some(sequence.name()));
    let cast = ours.find(|it| it.words().count() > 1).into_iter();
    cast.flat_map(|it| it.words().skip(1))
        .map(str::to_owned)
        .collect()
}

fn length_of(route: &[Vec3]) -> f32 {
    route.windows(2).map(|leg| leg[0].distance(leg[1])).sum()
}

impl RunThrough {
    pub(super) fn of(world: &mut World, sequence: Arc<Sequence>) -> Self {
        let cued_with = cued_with(world, &sequence);
        let anchor = sequence.anchor().and_then(|name| named(world, name));
        let mut frame = anchor.map(|it| place_of(world, it)).unwrap_or_default();
        frame.rotation = Forward::PosZ.towards(frame.rotation * Vec3::Z);
        let missing = sequence.anchor().filter(|_| anchor.is_none());
        let mut run = Self {
            missing: Vec::from_iter(missing.map(str::to_owned)),
            sequence: sequence.clone(),
            frame,
            spans: Vec::new(),
            length: 0.0,
            cast: Vec::new(),
            routes: Vec::new(),
        };
        for (index, role) in sequence.roles().iter().cloned().enumerate() {
            let Some(entity) = cast_in(world, cued_with.get(index).unwrap_or(&role)) else {
                run.missing.push(role);
                continue;
            };
            let feet = world_pose(world, entity).translation();
            let eye_height = eye_position(world, entity).map_or(0.0, |eyes| eyes.y - feet.y);
            run.cast.push(Player {
                role,
                entity,
                feet: run.own_point(feet),
                eye_height,
            });
        }
        // Walks are first taken in the order of the file, and then in the order that this gave them.
        run.lay_out();
        run.lay_out();
        run
    }

    fn lay_out(&mut self) {
        let mut cues = Vec::from_iter(self.sequence.cues());
        cues.sort_by(|a, b| self.span(a.0).start.total_cmp(&self.span(b.0).start));
        let mut routes = vec![Vec::new(); cues.len()];
        for role in self.sequence.roles() {
            let mut here = self.player(role).map(|player| player.feet);
            for (index, cue) in cues
                .iter()
                .filter(|(_, cue)| cue.role.as_ref() == Some(role))
            {
                if let Action::Walk { to, via, .. } = &cue.action {
                    let marks = via
                        .iter()
                        .chain([to])
                        .filter_map(|it| self.sequence.mark(it));
                    let route = Vec::from_iter(here.into_iter().chain(marks.map(|mark| mark.at)));
                    here = route.last().copied();
                    routes[usize::from(*index)] = route;
                }
            }
        }
        self.routes = routes;
        let mut playhead = Playhead::new(self.sequence.clone());
        playhead.skip(|cue| self.guess(cue));
        let seconds = |time: Option<Duration>| time.unwrap_or_default().as_secs_f32();
        let span = |(cue, _)| seconds(playhead.started_at(cue))..seconds(playhead.ended_at(cue));
        self.spans = self.sequence.cues().map(span).collect();
        self.length = playhead.time().as_secs_f32();
    }

    fn guess(&self, cue: &Cue) -> Duration {
        let seconds = match cue.action {
            Action::Walk { speed, .. } => {
                let own = self
                    .sequence
                    .cues()
                    .find(|(_, other)| std::ptr::eq(*other, cue));
                own.map_or(0.0, |(index, _)| length_of(self.route(index)) / speed)
            }
            Action::Face(_) => TURN,
            _ => UNKNOWN,
        };
        Duration::try_from_secs_f32(seconds)
            .unwrap_or_default()
            .min(cue.timeout)
    }

    /// A point of the world, in the sequence's space.
    pub(super) fn own_point(&self, point: Vec3) -> Vec3 {
        self.frame
            .compute_affine()
            .inverse()
            .transform_point3(point)
    }

    pub(super) fn span(&self, cue: CueIndex) -> Range<f32> {
        self.spans
            .get(usize::from(cue))
            .cloned()
            .unwrap_or_default()
    }

    pub(super) fn route(&self, cue: CueIndex) -> &[Vec3] {
        &self.routes[usize::from(cue)]
    }

    pub(super) fn playhead_at(&self, time: f32) -> Playhead {
        let mut playhead = Playhead::new(self.sequence.clone());
        // A little late, so that a cue has begun at the time that is shown for its start.
        let time = Duration::try_from_secs_f32(time + 1e-4).unwrap_or_default();
        playhead.simulate(time, |cue| self.guess(cue));
        playhead
    }

    /// The request that plays it with this cast.
    pub(super) fn request(&self) -> PlaySequence {
        let cast = |request: PlaySequence, it: &Player| request.with_role(&it.role, it.entity);
        self.cast
            .iter()
            .fold(PlaySequence::new(self.sequence.name()), cast)
    }

    fn player(&self, role: &str) -> Option<&Player> {
        self.cast.iter().find(|player| player.role == role)
    }

    /// Where someone stands, and which way they face if the sequence has turned them.
    fn stance_at(&self, player: &Player, time: f32) -> (Vec3, Option<Vec3>) {
        let own = self
            .sequence
            .cues()
            .filter(|(_, cue)| cue.role.as_ref() == Some(&player.role));
        let mut begun = Vec::from_iter(own.filter(|(index, _)| self.span(*index).start <= time));
        begun.sort_by(|a, b| self.span(a.0).start.total_cmp(&self.span(b.0).start));
        let (mut feet, mut facing) = (player.feet, None);
        for (index, cue) in begun {
            match &cue.action {
                Action::Walk { to, speed, .. } => {
                    let mut left = (time - self.span(index).start) * speed;
                    for leg in self.route(index).windows(2) {
                        if left > 0.0 {
                            (feet, facing) =
                                (leg[0].move_towards(leg[1], left), Some(leg[1] - leg[0]));
                        }
                        left -= leg[0].distance(leg[1]);
                    }
                    let arrived = self.sequence.mark(to).filter(|_| left >= -1e-3);
                    facing = arrived.and_then(|mark| mark.facing).or(facing);
                }
                Action::Face(target) => {
                    let point = self
                        .sequence
                        .locate(target, |role| self.walked_to(role, time));
                    facing = point.map(|point| point - feet).or(facing);
                }
                _ => {}
            }
        }
        (feet, facing)
    }

    /// The end of the last walk that a role has finished, or else where they began.
    fn walked_to(&self, role: &str, time: f32) -> Option<Vec3> {
        let own = self
            .sequence
            .cues()
            .filter(|(_, cue)| cue.role.as_deref() == Some(role));
        let ends =
            own.filter_map(|(index, _)| Some((self.span(index).end, *self.route(index).last()?)));
        let last = ends
            .filter(|(end, _)| *end <= time)
            .max_by(|a, b| a.0.total_cmp(&b.0));
        last.map(|(_, point)| point)
            .or(self.player(role).map(|player| player.feet))
    }

    /// A role's eyes. Those of someone who is not in the world are guessed from their marks.
    pub(super) fn eyes_at(&self, role: &str, time: f32) -> Option<Vec3> {
        Some(match self.player(role) {
            Some(player) => self.stance_at(player, time).0 + Vec3::Y * player.eye_height,
            None => self.walked_to(role, time).unwrap_or_default() + Vec3::Y * 1.6,
        })
    }

    /// The camera's pose in the world, and its field of view.
    pub(super) fn camera_at(&self, time: f32) -> Option<(Transform, f32)> {
        let view = self
            .playhead_at(time)
            .camera(|role| self.eyes_at(role, time))?;
        let pose = Transform::from_translation(view.position).looking_at(view.look_at, Vec3::Y);
        Some((self.frame * pose, view.vfov))
    }

    /// Draws people where they would be. Nobody is really moved.
    pub(super) fn show_walkers(&self, world: &mut World, time: f32) {
        for player in &self.cast {
            if let (feet, Some(facing)) = self.stance_at(player, time) {
                let turned = turned_to(world, player.entity, facing);
                let pose = self.frame * Transform::from_translation(feet).with_rotation(turned);
                world
                    .resource_mut::<Shown>()
                    .moved
                    .push((player.entity, pose));
            }
        }
    }
}
