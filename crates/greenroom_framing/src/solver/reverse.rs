//! Places for shots of one person.

use std::f32::consts::PI;

use glam::Vec3;

use super::Solver;
use super::proposal::Proposal;
use crate::body::Body;
use crate::composition::{Composition, action_width, upright_scale};
use crate::geometry::{across, elevation, flat, heading, swing};
use crate::rules::Standard;
use crate::{CameraMode, Fault, PersonId, RigSlot, ShotKind, Wish};

/// How much larger than the subject's the foreground head may be.
const FOREGROUND_SCALE: f32 = 1.95;
/// Where the foreground head begins, as a share of the width from the middle.
const FOREGROUND_EDGE: f32 = 0.32;
/// On an upright screen it begins sooner, or only a cheek would show.
const UPRIGHT_FOREGROUND_EDGE: f32 = 0.23;
/// Further round than this, a shoulder shot shows a profile.
const WIDEST_SHOULDER_ANGLE: f32 = 39f32.to_radians();
/// A single's angle from the eyeline: near enough to see both eyes.
const SINGLE_ANGLE: f32 = 26f32.to_radians();

impl<'a> Solver<'a> {
    pub(super) fn propose_over_the_shoulder(
        &self,
        proposal: &mut Proposal,
        subject: &Body,
    ) -> Result<(), Fault> {
        let near = proposal.partner.ok_or(Fault::NoShoulder)?;
        let ahead = heading(subject.eyes, near.eyes).ok_or(Fault::NoShoulder)?;
        let outward = self.outward(subject.eyes, ahead);
        let (seed, aspect) = (self.seed(proposal.request.camera), self.cast.screen.aspect);
        let gap = flat(near.eyes - subject.eyes).length();
        proposal.head_size *= seed.size * closeness(subject, &near, aspect);
        self.step_away_from_last_size(proposal, subject);

        let by_lens = subject.head / (2.0 * proposal.head_size * seed.spread);
        let scale = (FOREGROUND_SCALE * subject.head / near.head).clamp(1.5, 2.6);
        let by_foreground = gap * 0.92 * scale / (scale - 1.0);
        let ideal = by_foreground * (by_lens / by_foreground).powf(0.2).clamp(0.92, 1.2);
        let composition = Composition {
            head_size: proposal.head_size,
            look: 1.0,
            crops_hats: false,
        };
        let (size, off_centre) = (
            proposal.head_size * upright_scale(aspect),
            0.5 - composition.eyes_at(aspect).x,
        );
        let edge = if aspect < 1.0 {
            UPRIGHT_FOREGROUND_EDGE
        } else {
            FOREGROUND_EDGE * action_width(aspect)
        };
        for (share, distance_cost) in [(1.0, 0.0), (1.2, 0.3), (0.87, 0.35), (0.76, 0.8)] {
            let distance = ideal * share;
            let width = subject.head / (size * distance) * aspect;
            let behind = (distance - gap * 0.85).max(0.1);
            // The head begins at the edge, and broad shoulders stop at the middle.
            let head_clear = (width * edge).atan() + near.head_reach(outward).atan2(behind);
            let apart = (width * off_centre).atan() + head_clear.max(near.radius.atan2(behind));
            // The sine rule, in the triangle of the lens and the two heads.
            let angle = (distance * apart.sin() / gap).min(1.0).asin() - apart;
            let angle = if distance * apart.sin() < gap {
                angle.min(WIDEST_SHOULDER_ANGLE)
            } else {
                WIDEST_SHOULDER_ANGLE
            };
            // Following the eyeline keeps the two heads near one height on screen.
            let rise =
                (elevation(near.eyes - subject.eyes) * 0.8 + 0.03).clamp(-0.2, 0.21) + seed.rise;
            for (factor, angle_cost) in [(1.0, 0.0), (0.85, 0.3), (1.15, 0.3), (0.7, 0.7)] {
                let direction = swing(ahead, outward, angle * factor + seed.swing * 0.6);
                for (lift, lift_cost) in [(0.0, 0.0), (0.08, 0.4)] {
                    let offset = (direction + Vec3::Y * (rise + lift).tan()) * distance;
                    proposal.offer(
                        subject.eyes + offset,
                        distance_cost + angle_cost + lift_cost,
                    );
                }
            }
        }
        Ok(())
    }

    pub(super) fn propose_single(&self, proposal: &mut Proposal, subject: &Body) {
        const TURNS: [f32; 12] = [
            0.0, 8.0, -8.0, 17.0, -15.0, -19.0, 27.0, 38.0, 52.0, 68.0, 88.0, 112.0,
        ];
        const DISTANCES: [(f32, f32); 4] = [(1.0, 0.0), (0.8, 0.12), (0.63, 0.3), (0.5, 0.7)];
        let seed = self.seed(proposal.request.camera);
        let aspect = self.cast.screen.aspect;
        let near = proposal
            .partner
            .filter(|_| proposal.request.kind == ShotKind::Single);
        proposal.head_size *=
            seed.size * near.map_or(1.0, |near| closeness(subject, &near, aspect).min(1.15));
        self.step_away_from_last_size(proposal, subject);
        let eyeline = proposal.partner.map(|partner| partner.eyes - subject.eyes);
        let ahead = eyeline
            .and_then(|line| heading(Vec3::ZERO, line))
            .unwrap_or(subject.gaze);
        let outward = self.outward(subject.eyes, ahead);
        // Half way to the other's point of view: down at a child and up at a giant, but gently.
        let rise = (eyeline.map_or(0.0, elevation) * 0.45).clamp(-0.22, 0.13) + seed.rise;
        let rises = [(0.0, 0.0), (0.17, 0.6), (-0.15, 0.8), (0.32, 1.1)]
            .map(|(lift, cost)| ((rise + lift).tan(), cost));
        // A big head takes a wider lens, or the camera would have to stand outside most rooms.
        let spread = seed.spread * (1.0 + 0.2 * subject.top_heaviness());
        let ideal = (subject.head / (2.0 * proposal.head_size * spread)).max(0.6);
        // Only the two people on the line are tied to one side of their own eyeline.
        let is_on_line = self
            .exchange
            .pair()
            .is_some_and(|pair| pair.contains(&subject.id));
        let sides = [(outward, 0.0), (-outward, 0.3)];
        for &(outward, side_cost) in &sides[..if is_on_line { 1 } else { 2 }] {
            for turn in TURNS {
                let direction = swing(
                    ahead,
                    outward,
                    (SINGLE_ANGLE + seed.swing).max(0.2) + turn.to_radians(),
                );
                for (slope, rise_cost) in rises {
                    for (share, distance_cost) in DISTANCES {
                        let position = subject.eyes + (direction + Vec3::Y * slope) * ideal * share;
                        proposal.offer(
                            position,
                            side_cost + turn.abs() / 45.0 + rise_cost + distance_cost,
                        );
                    }
                }
            }
        }
    }

    /// The viewer's own eyes, or as near to them as the rules allow.
    pub(super) fn propose_first_person(
        &self,
        proposal: &mut Proposal,
        viewer: &Body,
        subject: &Body,
    ) -> Result<(), Fault> {
        if proposal.request.kind == ShotKind::OverTheShoulder {
            return Err(Fault::NoShoulder);
        }
        // A lens that cannot move must not zoom as far, or the player loses their bearings.
        proposal.head_size *= if proposal.request.kind.is_wide() {
            1.2
        } else {
            0.9
        };
        self.step_away_from_last_size(proposal, subject);
        let ahead = heading(viewer.eyes, subject.eyes).unwrap_or(-subject.facing);
        let to_level = Vec3::Y * (subject.eyes.y - viewer.eyes.y);
        for forward in [0f32, -0.4, 0.3, -0.9] {
            for aside in [0f32, 0.3, -0.3, 0.6, -0.6] {
                for stoop in [0.0, 0.35, 0.7] {
                    let offset = ahead * forward + across(ahead) * aside + to_level * stoop;
                    let cost = if offset == Vec3::ZERO {
                        0.0
                    } else {
                        3.0 + forward.abs() + aside.abs() * 3.0 + stoop
                    };
                    proposal.offer(viewer.eyes + offset, cost);
                }
            }
        }
        Ok(())
    }

    /// Every direction in front of one person, each as far out as the scenery allows.
    pub(super) fn propose_anywhere(&self, id: PersonId) -> Option<Proposal<'a>> {
        const DIRECTIONS: u8 = 24;
        const SLOPES: [f32; 5] = [0.0, 0.22, -0.22, 0.48, -0.48];
        let mut request = self
            .request(Wish::Single(id))
            .ok()
            .filter(|_| self.cast.viewer.is_none())?;
        let slots = [request.camera, RigSlot::Master];
        request.camera = slots
            .into_iter()
            .find(|&slot| self.mode_of(slot) == CameraMode::Auto)?;
        request.mode = CameraMode::Auto;
        let mut proposal = self.blank_proposal(&request);
        proposal.is_last_resort = true;
        let subject = *proposal.subjects.first()?;
        self.step_away_from_last_size(&mut proposal, &subject);
        let (nearest, furthest) = (0.3 + subject.head, 9.0 * subject.unit());
        for step in 0..DIRECTIONS {
            let direction = swing(
                subject.gaze,
                across(subject.gaze),
                PI * ((f32::from(step) + 0.5) / f32::from(DIRECTIONS) - 0.5),
            );
            let end = subject.eyes + direction * furthest;
            if self
                .axis
                .is_some_and(|axis| axis.check(self.side, end, Standard::ToKeep).is_err())
            {
                continue;
            }
            for slope in SLOPES {
                let ray = (direction + Vec3::Y * slope).normalize();
                let hit = self
                    .sight
                    .cast(subject.eyes, subject.eyes + ray * furthest, &[]);
                let room = hit.map_or(furthest, |hit| (hit.distance - 0.35).min(furthest));
                for share in [1.0, 0.65, 0.42, 0.27] {
                    if room * share >= nearest {
                        let cost = slope.abs() * 2.0
                            + (1.0 - direction.dot(subject.gaze))
                            + nearest / (room * share);
                        proposal.offer(subject.eyes + ray * room * share, cost);
                    }
                }
            }
        }
        Some(proposal)
    }

    /// A cut straight in or out on one person has to change their size decisively.
    fn step_away_from_last_size(&self, proposal: &mut Proposal, subject: &Body) {
        const DECISIVE: f32 = 1.5;
        let (kind, [last]) = (proposal.request.kind, self.before) else {
            return;
        };
        if last.id != subject.id || kind.is_wide() {
            return;
        }
        let last = last.head_size / upright_scale(self.cast.screen.aspect);
        if kind == ShotKind::CloseUp {
            proposal.head_size = proposal
                .head_size
                .max((last * DECISIVE).min(0.52 + 0.1 * subject.top_heaviness()));
        } else if last > proposal.head_size * 1.25 {
            proposal.head_size = proposal.head_size.min(last / DECISIVE);
        }
    }
}

/// People who stand close are shot tighter, or on a wide screen the other would be mid-frame.
fn closeness(subject: &Body, near: &Body, aspect: f32) -> f32 {
    let gap = flat(near.eyes - subject.eyes).length().max(0.1);
    let most = if aspect < 1.0 { 0.1 } else { 0.4 };
    // A big head is already as large as it should be.
    let most = 1.0 + most * (1.0 - subject.top_heaviness().max(near.top_heaviness()));
    ((subject.head + near.head) * 1.9 / gap).clamp(1.0, most)
}
