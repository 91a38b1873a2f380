//! Opening the spacing: doubles a step apart for two who stand too close, or on an arc for a group.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::body::Body;
use crate::cast::{Cast, Exchange};
use crate::geometry::{across, flat, heading, swing};
use crate::sight::Sight;
use crate::{CameraMode, Fault, RigSlot, Spaced};

/// Someone may drift this far before their double has to be thought of again.
const MOST_DRIFT: f32 = 0.3;
/// Nobody is shown further than this from where they stand.
const LONGEST_STEP: f32 = 2.5;

/// A double on no mark, and where its original stood when it came on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub double: Spaced,
    from: Vec3,
}

impl Move {
    /// Takes the cast before any doubles are placed.
    pub fn check(&self, cast: &Cast<'_>) -> Result<(), Fault> {
        let person = self.double.person;
        let holds = cast.set.cheats.spacing
            && (cast.body(person)).is_some_and(|body| {
                body.may_be_doubled && body.feet.distance(self.from) < MOST_DRIFT
            });
        holds.then_some(()).ok_or(Fault::LeftTheirPlace(person))
    }
}

pub(super) fn apply(cast: &mut Cast<'_>, moves: &[Move]) {
    for Move { double, .. } in moves {
        cast.double(double.person, double.feet, double.facing, None);
    }
}

/// A placed camera is aimed at where people really stand, and in first person the player is there.
pub(super) fn is_allowed(cast: &Cast<'_>) -> bool {
    let is_auto = |slot| cast.set.rig.camera(slot).mode == CameraMode::Auto;
    cast.set.cheats.spacing && cast.viewer.is_none() && RigSlot::ALL.into_iter().all(is_auto)
}

/// Someone seated stays on their seat.
fn may_move(body: &Body<'_>) -> bool {
    body.may_be_doubled && body.turns
}

/// How much further apart two people should be, if there is too little air between their heads.
pub(super) fn shortfall(a: &Body<'_>, b: &Body<'_>) -> Option<f32> {
    let toward = heading(a.feet, b.feet)?;
    let air = (b.eyes - a.eyes).dot(toward) - a.head_reach(toward) - b.head_reach(-toward);
    // Someone at another's feet needs room to look up from.
    let wanted = (1.2 * a.head.max(b.head))
        .max(0.5)
        .max((a.eyes.y - b.eyes.y).abs());
    (air < 0.6 * wanted).then_some(wanted - air)
}

/// Two people further apart along their own line, which keeps its sides: both, or else either.
pub(super) fn apart(
    cast: &Cast<'_>,
    sight: &Sight<'_>,
    pair: [&Body<'_>; 2],
    by: f32,
) -> Option<Vec<Move>> {
    let away = heading(pair[1].feet, pair[0].feet)?;
    let shares = [
        [0.5, 0.5],
        [1.0, 0.0],
        [0.0, 1.0],
        [0.25, 0.25],
        [0.5, 0.0],
        [0.0, 0.5],
    ];
    shares.into_iter().find_map(|[first, second]| {
        let steps = [(pair[0], first), (pair[1], -second)];
        let steps = steps.into_iter().filter(|&(_, share)| share != 0.0);
        steps
            .map(|(body, share)| {
                let to = body.feet + away * by * share;
                let mut others = cast.drawn.iter().filter(|other| other.id != body.id);
                let is_free = others.all(|other| are_clear((body, to), (other, other.feet)));
                step(sight, body, to).filter(|_| is_free)
            })
            .collect()
    })
}

/// Ways to stand a group on an arc, in their own order, that opens where the speaker looks.
pub(super) fn arcs(
    cast: &Cast<'_>,
    sight: &Sight<'_>,
    exchange: Exchange,
) -> impl Iterator<Item = Vec<Move>> {
    const MOST_TRIED: usize = 2;
    let centre =
        cast.bodies().iter().map(|body| body.feet).sum::<Vec3>() / cast.bodies().len() as f32;
    let bearing = move |body: &Body<'_>| (body.feet.x - centre.x).atan2(body.feet.z - centre.z);
    let mut ring: Vec<_> = cast.bodies().iter().collect();
    ring.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
    let gaze = cast
        .body(exchange.speaker)
        .map_or(Vec3::Z, |body| body.gaze);
    let mut gaps: Vec<_> = (0..ring.len())
        .map(|first| {
            let before = bearing(ring[(first + ring.len() - 1) % ring.len()]);
            let width = (bearing(ring[first]) - before).rem_euclid(TAU);
            let front = swing(Vec3::Z, Vec3::X, before + width / 2.0);
            (front.dot(gaze) + 0.6 * width, first, front)
        })
        .collect();
    gaps.sort_by(|a, b| b.0.total_cmp(&a.0));
    gaps.into_iter()
        .take(MOST_TRIED)
        .filter_map(move |(_, first, front)| {
            let order: Vec<_> = ring
                .iter()
                .cycle()
                .skip(first)
                .take(ring.len())
                .copied()
                .collect();
            arc(cast, sight, &order, centre, front)
        })
}

fn arc(
    cast: &Cast<'_>,
    sight: &Sight<'_>,
    order: &[&Body<'_>],
    centre: Vec3,
    front: Vec3,
) -> Option<Vec<Move>> {
    // Neighbours turn to each other, and need air between their noses.
    let width = |body: &Body<'_>| {
        let reach = body
            .head_reach(across(body.gaze))
            .max(body.head_reach(body.gaze));
        2.0 * girth(body).max(0.85 * reach) + (0.4 * body.head).max(0.2)
    };
    let half = order.iter().map(|body| width(body)).sum::<f32>() / 2.0;
    let (mut edge, mut moves) = (half, Vec::<Move>::new());
    for body in order {
        let aside = edge - width(body) / 2.0;
        edge -= width(body);
        let forward = half * (0.9 * (aside / half).powi(2) - 0.35);
        // A head that is ahead of its feet takes the place, and not the tail.
        let place = centre + across(front) * aside + front * forward;
        let lead = flat(body.eyes - body.feet).length();
        let to = place + heading(centre + front * half, place).unwrap_or_default() * lead;
        moves.extend(step(sight, body, to.with_y(body.feet.y)));
    }
    // Whoever cannot reach their place stays put, and may then be standing on someone else's.
    loop {
        let feet_of = |body: &Body<'_>| {
            let moved = moves.iter().find(|it| it.double.person == body.id);
            moved.map_or(body.feet, |it| it.double.feet)
        };
        let collides = |it: &Move| {
            let mut others = cast
                .drawn
                .iter()
                .filter(|other| other.id != it.double.person);
            cast.body(it.double.person).is_some_and(|body| {
                others.any(|other| !are_clear((body, it.double.feet), (other, feet_of(other))))
            })
        };
        match moves.iter().position(collides) {
            Some(index) => drop(moves.remove(index)),
            None => return (!moves.is_empty()).then_some(moves),
        }
    }
}

/// The room that someone takes up, whichever way they turn.
fn girth(body: &Body<'_>) -> f32 {
    body.radius.max(0.55 * body.head)
}

fn are_clear((a, a_feet): (&Body<'_>, Vec3), (b, b_feet): (&Body<'_>, Vec3)) -> bool {
    flat(a_feet - b_feet).length() >= girth(a) + girth(b)
}

/// A move to somewhere that they could walk to and stand, on ground at the same level.
fn step(sight: &Sight<'_>, body: &Body<'_>, to: Vec3) -> Option<Move> {
    if !may_move(body) || body.feet.distance(to) > LONGEST_STEP {
        return None;
    }
    let is_clear = |from: Vec3, to: Vec3| sight.cast(from, to, &[]).is_none();
    let ground = |at: Vec3| {
        sight
            .cast(at + Vec3::Y * 0.2, at - Vec3::Y * 0.3, &[])
            .map(|hit| hit.distance)
    };
    let (height, usual) = (body.eyes.y - body.feet.y, ground(body.feet));
    let is_level = |at: Vec3| match (ground(at), usual) {
        (Some(there), Some(here)) => (there - here).abs() < 0.06,
        (there, here) => there == here,
    };
    let heel = heading(body.feet, to).unwrap_or_default() * body.radius / 2.0;
    let levels = [0.2 * height, 0.55 * height, height].map(|level| Vec3::Y * level);
    // An animal reaches as far behind its feet as its head does in front.
    let reach = girth(body) + flat(body.eyes - body.feet).length();
    let has_room = |(index, level): (usize, &Vec3)| {
        // A ring finds walls, and a star inside it posts.
        let stride = 1 + index % 2;
        let corner = |turn: usize| {
            let angle = TAU * (turn as f32 + index as f32 / 3.0) / 5.0;
            to + level + swing(Vec3::Z, Vec3::X, angle) * reach * 1.25
        };
        is_clear(body.feet + level, to + level)
            && is_clear(to + level, corner(0))
            && (0..5).all(|turn| is_clear(corner(turn), corner(turn + stride)))
    };
    let fits = is_level(to)
        && is_level(to + heel)
        && is_clear(to + levels[0], to + levels[2] + Vec3::Y * body.head * 0.6)
        && levels.iter().enumerate().all(has_room);
    fits.then_some(Move {
        double: Spaced {
            person: body.id,
            feet: to,
            facing: body.facing,
        },
        from: body.feet,
    })
}
