//! Places for two-shots and group wides.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{FloatExt, Vec3};

use super::Solver;
use super::proposal::Proposal;
use crate::RigSlot;
use crate::body::Body;
use crate::composition::{group_width, upright_scale};
use crate::geometry::{across, flat, heading, swing};

/// Degrees above the eyes, and the cost.
const RISES: [(f32, f32); 3] = [(1.0, 0.0), (9.0, 0.45), (18.0, 0.9)];
/// Shares of the ideal distance, and the cost.
const DISTANCES: [(f32, f32); 4] = [(1.0, 0.0), (0.76, 0.3), (0.58, 0.7), (0.44, 1.3)];

/// An establishing shot's heads, as a share of a two-shot's, and the least share of the frame
/// that the smaller may take.
const ESTABLISHING: f32 = 0.6;
const SMALLEST_HEAD: f32 = 0.085;
/// The share for a figure that is half head. A two-shot has all of it, so more is only floor.
const ESTABLISHING_TOP_HEAVY: f32 = 0.88;

/// A master that is this many radians from its usual angle was put there on purpose.
const AUTHORED: f32 = 0.17;

impl Solver<'_> {
    pub(super) fn propose_master(&self, proposal: &mut Proposal) {
        let seed = self.seed(RigSlot::Master);
        proposal.head_size *= seed.size;
        let subjects = proposal.subjects.clone();
        if let ([a, b], true) = (&subjects[..], self.finesse.is_some_and(|it| it.establishes)) {
            let legible = SMALLEST_HEAD * a.head.max(b.head) / a.head.min(b.head);
            let size = proposal.head_size;
            let share = ESTABLISHING.lerp(ESTABLISHING_TOP_HEAVY, proposal.top_heaviness());
            proposal.head_size = (size * share).max(legible).min(size);
        }
        let centre = subjects.iter().map(|body| body.eyes).sum::<Vec3>() / subjects.len() as f32;
        let (ahead, angle) = self.master_angle(proposal, seed.swing);
        let outward = self.outward(centre, ahead);
        let spread = seed.spread * (1.0 + 0.2 * proposal.top_heaviness());
        let is_group = subjects.len() > 2;
        let (step, steps, cost_per_step) = if is_group {
            (15f32, 12i32, 0.07)
        } else if seed.swing.abs() > AUTHORED {
            (11.0, 10, 0.6)
        } else {
            (11.0, 10, 0.22)
        };
        let rises =
            RISES.map(|(rise, cost)| ((seed.rise + rise.to_radians()).min(0.45).tan(), cost));
        for turn in (0..=steps).flat_map(|turn| [turn, -turn]).skip(1) {
            let angle = angle + turn as f32 * step.to_radians();
            if subjects.len() == 2 && !(0.15..PI - 0.15).contains(&angle) {
                continue;
            }
            let direction = swing(ahead, outward, angle);
            let (middle, ideal) = self.stand_back(proposal, centre, direction, spread);
            let cost =
                (turn as f32).abs() * cost_per_step + self.cost_of_backs(&subjects, direction);
            for (slope, rise_cost) in rises {
                for (share, distance_cost) in DISTANCES {
                    let position = middle + (direction + Vec3::Y * slope) * ideal * share;
                    let cost = cost + rise_cost + distance_cost;
                    proposal.offer(position, cost);
                    // From behind a wall, only a tighter picture may keep above the floor's edge.
                    if self.cast.set.cheats.walls && turn.abs() <= 1 {
                        proposal.offer_sized(position, cost + 0.9, 1.25);
                        proposal.offer_sized(position, cost + 1.2, 1.45);
                    }
                }
            }
        }
    }

    /// The direction of the first mark's end of the line, and the ideal angle away from it.
    fn master_angle(&self, proposal: &Proposal, seeded: f32) -> (Vec3, f32) {
        let pair = self.pair_by_marks();
        let line = pair.and_then(|[first, second]| heading(second.eyes, first.eyes));
        let (Some([first, second]), Some(ahead)) = (pair, line) else {
            let facing = proposal.subjects.first().map_or(Vec3::Z, |body| body.gaze);
            return (facing, 0.6 + seeded);
        };
        // Two flat profiles are dull, so the camera edges round to see more of the speaker. On a
        // narrow screen it goes much further, and stacks the pair in depth instead of shrinking them.
        let aspect = self.cast.screen.aspect;
        let head = first.head.max(second.head);
        let width =
            head / (proposal.head_size * upright_scale(aspect)) * aspect * group_width(aspect);
        let room = (width - head) / flat(first.eyes - second.eyes).length();
        // A big head's face is small, and is lost sooner as it turns away.
        let flattest = 0.975 + 0.02 * proposal.top_heaviness();
        let lean = FRAC_PI_2 - room.clamp(0.45, flattest).asin();
        let is_authored = seeded.abs() > AUTHORED;
        let toward_second = if is_authored {
            seeded > 0.0
        } else {
            first.id == self.exchange.speaker
        };
        let lean = if toward_second { lean } else { -lean };
        let turn = if is_authored && seeded.abs() > lean.abs() {
            seeded
        } else if is_authored {
            lean
        } else {
            lean + seeded
        };
        (ahead, FRAC_PI_2 + turn)
    }

    /// The point to look at from `direction`, and how far away the seed's lens takes everyone in.
    fn stand_back(
        &self,
        proposal: &Proposal,
        centre: Vec3,
        direction: Vec3,
        spread: f32,
    ) -> (Vec3, f32) {
        let (aspect, sideways) = (self.cast.screen.aspect, across(direction));
        let (mut low, mut high, mut head) = (Vec3::MAX, Vec3::MIN, 0f32);
        for body in &proposal.subjects {
            let offset = body.eyes - centre;
            let local = Vec3::new(offset.dot(sideways), offset.y, offset.dot(direction));
            (low, high, head) = (low.min(local), high.max(local), head.max(body.head));
        }
        let (span, scale) = (high - low, upright_scale(aspect));
        let height = (head / (proposal.head_size * scale))
            .max((span.x + head) / (aspect * group_width(aspect)))
            .max((span.y + 2.5 * head) / 0.6);
        let distance = height * scale / (2.0 * spread) + high.z * 0.7;
        (centre + sideways * (low.x + high.x) / 2.0, distance)
    }

    /// Some backs are unavoidable in a ring of people. The speaker's is the one to avoid.
    fn cost_of_backs(&self, subjects: &[Body], direction: Vec3) -> f32 {
        let cost = |body: &Body| {
            let toward = body.gaze.dot(direction);
            match subjects.len() {
                2 if body.turns && body.id == self.exchange.speaker => {
                    (-0.2 - toward).max(0.0) * 4.0
                }
                2 if body.turns => 0.0,
                2 => (0.2 - toward).max(0.0) * 2.0,
                _ if body.id == self.exchange.speaker => (0.3 - toward).max(0.0) * 2.0,
                _ => (-0.2 - toward).max(0.0) * 0.8,
            }
        };
        subjects.iter().map(cost).sum::<f32>() + central_back(subjects, direction)
    }
}

/// Backs frame a group from its edges. One in the middle of the foreground is the whole picture.
fn central_back(subjects: &[Body], direction: Vec3) -> f32 {
    let across = |body: &Body| body.eyes.dot(across(direction));
    let (left, right) = (subjects.iter().map(across))
        .fold((f32::MAX, f32::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });
    let cost = |body: &Body| {
        let inset = (across(body) - left).min(right - across(body)) / (right - left).max(0.1);
        (-body.gaze.dot(direction)).max(0.0) * inset * 9.0
    };
    subjects.iter().map(cost).sum()
}
