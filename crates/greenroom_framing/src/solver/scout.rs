//! The rays that judge a place: to the faces, and through the foreground. What they meet may be left
//! out or flown.

use glam::{Vec2, Vec3};

use super::proposal::Proposal;
use super::shortlist::Stage;
use super::{Solver, Trial};
use crate::composition::WINDOW_MARGIN;
use crate::face::Face;
use crate::geometry::{across, flat, heading};
use crate::rules::{self, Standard};
use crate::silhouette::Silhouette;
use crate::walls::{self, Opening};
use crate::{CameraMode, Fault, Hit, PropId, Wall};

const PROP_LEFT_OUT: f32 = 0.7;
const WALL_FLOWN: f32 = 1.3;
/// A post between the two in a two-shot, or a doorway, is worth going a long way round.
const OBSTRUCTED: f32 = 4.0;
/// A background this far behind a face has depth, and the cost of one that has none.
const DEPTH: f32 = 3.0;
const FLAT_BACKGROUND: f32 = 2.8;
const MOST_PROPS: usize = 4;
/// A flown wall's picture may be panned by this much of its size.
const OPENING_MARGIN: f32 = 0.02;

impl Solver<'_> {
    /// A first few rays. A place that turns out to be behind a wall goes back into the queue at its
    /// higher cost, before more are spent on it.
    pub(super) fn scout(&self, proposal: &Proposal<'_>, trial: &mut Trial) -> Result<Stage, Fault> {
        if proposal.places.len() == 1 {
            return Ok(Stage::Scouted);
        }
        let lens = trial.lens.position;
        for body in &proposal.subjects {
            let face = Face::shown_to(body, lens).middle();
            if let Some(hit) = self.obstacle(proposal, trial, face) {
                let spot = face + (lens - face).normalize_or_zero() * hit.distance;
                let wall = self.wall_at(proposal, trial, face, spot);
                self.fly(proposal, trial, wall.ok_or(Fault::FaceBlocked(body.id))?)?;
                return Ok(Stage::Composed);
            }
        }
        if let Some(wall) = trial.omitted.wall {
            self.check_opening(proposal, trial, wall)?;
        }
        if !proposal.is_last_resort && self.cast.viewer.is_none() {
            self.look_between(proposal, trial);
            self.look_through_foreground(proposal, trial);
            self.look_behind(proposal, trial);
            if trial.omitted.wall.is_none() && self.is_through_a_door(proposal, trial) {
                trial.is_obstructed = true;
            }
            trial.cost += if trial.is_obstructed { OBSTRUCTED } else { 0.0 };
        }
        Ok(Stage::Scouted)
    }

    /// The hard rules that take many rays.
    pub(super) fn check_scenery(
        &self,
        proposal: &Proposal<'_>,
        trial: &mut Trial,
    ) -> Result<(), Fault> {
        if self.is_glancing && proposal.request.mode == CameraMode::Auto && !proposal.is_last_resort
        {
            return Ok(());
        }
        let lens = trial.lens.position;
        for body in &proposal.subjects {
            let is_blocked = |point| self.obstacle(proposal, trial, point).is_some();
            rules::clear_of_scenery(lens, body, Standard::ToCutTo, is_blocked)?;
        }
        rules::lens_space(lens, self.sight, &trial.omitted)
    }

    /// What is between a point and the lens, once any prop that may be left out has been.
    fn obstacle(&self, proposal: &Proposal<'_>, trial: &mut Trial, point: Vec3) -> Option<Hit> {
        loop {
            let hit = self
                .sight
                .between(point, trial.lens.position, &trial.omitted)?;
            if !self.leave_out(proposal, &hit, &mut trial.omitted.props) {
                return Some(hit);
            }
            trial.cost += PROP_LEFT_OUT;
        }
    }

    /// Adds what was hit to `props`, unless it is part of the building or someone is on it.
    fn leave_out(&self, proposal: &Proposal<'_>, hit: &Hit, props: &mut Vec<PropId>) -> bool {
        let Some(prop) = hit.prop.filter(|prop| !props.contains(&prop.id)) else {
            return false;
        };
        let size = prop.max - prop.min;
        // Without a length of wall or a slab of floor, the picture would have a hole in it.
        let is_furniture = flat(size).max_element()
            <= match size.y {
                ..1.3 => 3.5,
                ..2.2 => 2.6,
                _ => 1.3,
            }
            && prop.max.y > proposal.floor() + 0.2;
        let is_underfoot = |feet: Vec3| {
            flat(feet.clamp(prop.min, prop.max.max(prop.min)) - feet).length() < 0.05
                && prop.min.y < feet.y + 0.3
        };
        let may = self.cheats_for(proposal).props
            && !hit.protected
            && props.len() < MOST_PROPS
            && size.is_finite()
            && is_furniture
            && !self.cast.drawn.iter().any(|body| is_underfoot(body.feet));
        props.extend(may.then_some(prop.id));
        may
    }

    /// The wall that a ray from `inside` met at `spot`, if it may be flown.
    fn wall_at(
        &self,
        proposal: &Proposal<'_>,
        trial: &Trial,
        inside: Vec3,
        spot: Vec3,
    ) -> Option<Wall> {
        if !self.cheats_for(proposal).walls || trial.omitted.wall.is_some() {
            return None;
        }
        let mut known = self.walls.borrow_mut();
        let is_here = |known: &&Result<Wall, Vec3>| match known {
            Ok(wall) => (-0.45..0.0).contains(&wall.depth_of(spot)),
            Err(failed) => failed.distance(spot) < 0.5,
        };
        if let Some(found) = known.iter().find(is_here) {
            return found.ok();
        }
        let wall = walls::measure(
            self.sight,
            inside,
            spot,
            proposal.floor(),
            &trial.omitted.props,
        );
        known.push(wall.ok_or(spot));
        wall
    }

    /// What can be known of flying a wall without more rays.
    fn fly(&self, proposal: &Proposal<'_>, trial: &mut Trial, wall: Wall) -> Result<(), Fault> {
        self.clear_the_floor(proposal, trial, wall)?;
        for body in &self.cast.drawn {
            let is_subject = proposal.request.framed.contains(&body.id);
            let (head, feet) = (wall.depth_of(body.eyes), wall.depth_of(body.feet));
            let is_sliced = head < 0.55 * body.head || feet < body.radius;
            let is_seen = || {
                !trial.omitted.people.contains(&body.id)
                    && head.max(feet) > -body.radius.max(body.head)
                    && Silhouette::of(&trial.lens, body).share(1.0) > 0.0
            };
            let is_partner = proposal.request.partner == Some(body.id);
            if is_sliced && (is_subject || is_partner || is_seen()) {
                return Err(Fault::ShowsVoid);
            }
            if is_subject && head < body.head_reach(-wall.normal) {
                // It would clip the brim of their hat.
                trial.cost += 0.4;
            }
        }
        trial.cost += WALL_FLOWN;
        trial.omitted.wall = Some(wall);
        Ok(())
    }

    /// Tilts up until the picture begins above the floor, which is not drawn behind the wall.
    fn clear_the_floor(
        &self,
        proposal: &Proposal<'_>,
        trial: &mut Trial,
        wall: Wall,
    ) -> Result<(), Fault> {
        const STEP: f32 = 0.025;
        let lens = &mut trial.lens;
        while Opening::of(lens, wall, proposal.floor(), OPENING_MARGIN).is_none() {
            lens.aim(lens.ray(Vec2::new(0.5, 0.5 - STEP)), Vec2::splat(0.5));
            trial.cost += 3.0 * STEP;
            let is_framed =
                rules::safe_area(lens, &proposal.subjects, &self.cast.screen, WINDOW_MARGIN)
                    .is_ok();
            // A single has to keep its eyeline.
            if !is_framed || !proposal.request.kind.is_wide() || lens.pitch() > 0.3 {
                return Err(Fault::ShowsVoid);
            }
        }
        rules::no_jump_cut(lens, &proposal.subjects, self.before)
    }

    fn check_opening(
        &self,
        proposal: &Proposal<'_>,
        trial: &mut Trial,
        wall: Wall,
    ) -> Result<(), Fault> {
        let (floor, inside) = (proposal.floor(), proposal.subjects[0].eyes);
        let dismiss = |hit: &Hit, props: &mut Vec<PropId>| self.leave_out(proposal, hit, props);
        let is_sound = Opening::of(&trial.lens, wall, floor, OPENING_MARGIN).is_some_and(|it| {
            it.is_in_room(self.sight, inside, floor, &mut trial.omitted.props, dismiss)
        });
        let is_allowed =
            is_sound && !walls::hides_protected(self.sight, inside, trial.lens.position);
        is_allowed.then_some(()).ok_or(Fault::ShowsVoid)
    }

    /// Finds a post or a shelf that would leave the faces clear and spoil the picture. Rays to a
    /// body start short of it, so that the wall or counter they stand at is not clutter.
    fn look_between(&self, proposal: &Proposal<'_>, trial: &mut Trial) {
        let (lens, look) = (trial.lens.position, trial.composition.look);
        let mut clutter = |point: Vec3, cost: f32| {
            let hit = self.sight.between(point, lens, &trial.omitted);
            trial.cost += hit.map_or(0.0, |hit| {
                self.tidy(proposal, &hit, &mut trial.omitted.props, cost)
            });
        };
        for body in &proposal.subjects {
            let right = across(heading(body.eyes, lens).unwrap_or(Vec3::Z));
            let beside = |x: f32, y: f32| {
                (body.eyes + (right * x + Vec3::Y * y) * body.unit()).lerp(lens, 0.15)
            };
            if proposal.subjects.len() == 1 {
                for [x, y] in [[0.8, 0.0], [-0.8, 0.0], [0.0, -1.1], [1.6 * look, -0.3]] {
                    clutter(beside(x, y), 0.6);
                }
            } else {
                let edge = 0.9 * body.head / body.unit();
                clutter(beside(edge, 0.0), 1.5);
                clutter(beside(-edge, 0.0), 1.5);
                clutter(beside(0.0, -1.0), 0.8);
            }
        }
        if let [a, b] = proposal.subjects[..] {
            // At the higher eyes, which a counter or a table between the two does not reach.
            let level = a.eyes.y.max(b.eyes.y) - 0.3 * a.unit().min(b.unit());
            let at = |share: f32| a.eyes.lerp(b.eyes, share).with_y(level);
            let mut between = (1..8u8).map(|step| at(f32::from(step) / 8.0));
            trial.is_obstructed =
                between.any(|point| self.obstacle(proposal, trial, point).is_some());
            // A pillar just behind them divides the picture too.
            let behind = |share| at(share) + heading(lens, at(share)).unwrap_or_default() * 0.6;
            for share in [0.35, 0.5, 0.65].into_iter().filter(|_| !self.is_glancing) {
                let hit = self
                    .sight
                    .cast(at(share), behind(share), &trial.omitted.props);
                if hit.is_some_and(|hit| self.leave_out(proposal, &hit, &mut trial.omitted.props)) {
                    trial.cost += PROP_LEFT_OUT;
                }
            }
        }
    }

    /// The cost of something in the foreground: that of leaving it out, if it is tall or is far from
    /// the subjects. The table that they sit at would be missed.
    fn tidy(&self, proposal: &Proposal<'_>, hit: &Hit, props: &mut Vec<PropId>, kept: f32) -> f32 {
        let is_theirs = hit.prop.is_some_and(|prop| {
            self.cast.bodies().iter().any(|body| {
                let nearest = body.feet.max(prop.min).min(prop.max);
                prop.max.y < body.eyes.y + body.head && flat(nearest - body.feet).length() < 0.9
            })
        });
        if !is_theirs && self.leave_out(proposal, hit, props) {
            PROP_LEFT_OUT
        } else {
            kept
        }
    }

    /// Samples the picture for scenery that is well in front of the subjects.
    fn look_through_foreground(&self, proposal: &Proposal<'_>, trial: &mut Trial) {
        let count = match proposal.subjects.len() {
            _ if self.is_glancing => 4u8,
            ..=2 => 12,
            _ => 20,
        };
        let lens = trial.lens;
        let depths = proposal.subjects.iter().map(|body| lens.view(body.eyes).z);
        let depth = 0.8 * depths.fold(f32::MAX, f32::min);
        let mut filled = 0.0;
        for index in 0..count {
            let x = 0.03 + 0.94 * f32::from(index) / f32::from(count - 1);
            // Both edges are sampled low, where barrels and tables poke in.
            let is_low = index.min(count - 1 - index).is_multiple_of(2);
            let end =
                lens.position + lens.ray(Vec2::new(x, if is_low { 0.66 } else { 0.25 })) * depth;
            if end.y < proposal.floor() + 0.1 {
                continue;
            }
            let Some(hit) = self.sight.between(end, lens.position, &trial.omitted) else {
                continue;
            };
            let before = trial.omitted.props.len();
            let share = 1.0 / f32::from(count);
            // At the edge it frames the picture, and further in it divides it.
            let weight = if (0.15..0.85).contains(&x) { 12.0 } else { 4.0 };
            trial.cost += self.tidy(proposal, &hit, &mut trial.omitted.props, weight * share);
            let is_level = hit.normal.is_some_and(|normal| normal.y.abs() > 0.8);
            if trial.omitted.props.len() == before && !is_level {
                filled += share;
            }
        }
        trial.is_obstructed |= filled > 0.3;
    }

    /// Counts a wall close behind a face against the place.
    fn look_behind(&self, proposal: &Proposal<'_>, trial: &mut Trial) {
        let ([subject], Some(_)) = (&proposal.subjects[..], self.finesse) else {
            return;
        };
        let lens = trial.lens;
        let face = lens.view(subject.eyes).z;
        // A wall beside them fills the frame too, unless it is the one that is looked through.
        let start = if trial.omitted.wall.is_some() {
            face
        } else {
            0.0
        };
        for (x, share) in [(0.15, 0.2), (0.5, 0.6), (0.85, 0.2)] {
            let ray = lens.ray(Vec2::new(x, 0.3));
            let [from, to] = [start, face + DEPTH].map(|it| lens.position + ray * it);
            let hit = self.sight.cast(from, to, &trial.omitted.props);
            let behind = hit.map_or(DEPTH, |hit| start + hit.distance / ray.length() - face);
            trial.cost += FLAT_BACKGROUND * share * (1.0 - behind.max(0.0) / DEPTH);
        }
    }

    /// Whether the lens is in or beyond a gap between walls that face the subjects.
    fn is_through_a_door(&self, proposal: &Proposal<'_>, trial: &Trial) -> bool {
        let eyes = proposal.subjects.iter().map(|body| body.eyes);
        let from = eyes.sum::<Vec3>() / proposal.subjects.len() as f32;
        let Some(toward) = heading(from, trial.lens.position) else {
            return false;
        };
        let cast = |aside: f32| {
            let end = trial.lens.position + toward * 0.6 + across(toward) * aside;
            self.sight.cast(from, end, &trial.omitted.props)
        };
        let is_walled = |aside| {
            let normal = cast(aside).and_then(|hit| hit.normal);
            normal.is_some_and(|normal| normal.dot(toward).abs() > 0.7)
        };
        is_walled(-1.4) && is_walled(1.4) && cast(0.0).is_none()
    }
}
