//! Carries the rig over from the line between the marks to the line between the people.

use glam::Vec3;

use super::Solver;
use crate::body::Body;
use crate::geometry::{across, flat, heading, is_usable, within};
use crate::lens::spread_of;
use crate::rig::NOMINAL_EYE_HEIGHT;
use crate::rules::Side;
use crate::{Rig, RigSlot};

/// How far a repeated reverse may differ, in radians and as a share of its size.
const VARIED_ANGLE: f32 = 0.07;
const VARIED_SIZE: f32 = 0.05;

/// What a designer said by placing a camera, as a departure from the default rig.
pub(super) struct Seed {
    /// Radians around the subject: away from the line for a reverse, and toward the second mark's
    /// end for the master.
    pub swing: f32,
    /// Radians above the eyes.
    pub rise: f32,
    /// Scales the heads: a camera placed nearer makes tighter shots.
    pub size: f32,
    /// The lens, which sets how far back the camera stands.
    pub spread: f32,
}

/// A camera's angle from the line, its angle above the eyes, and its distance.
fn measure(rig: &Rig, [first, second]: [Vec3; 2], slot: RigSlot) -> (f32, f32, f32) {
    let along = heading(first, second).unwrap_or(Vec3::X);
    let (target, ahead) = match slot {
        RigSlot::Master => (first.midpoint(second), -along),
        RigSlot::ReverseA => (first, along),
        RigSlot::ReverseB => (second, -along),
    };
    let offset = rig.camera(slot).pose.position - target;
    let distance = flat(offset).length();
    let angle = offset.dot(across(ahead)).abs().atan2(offset.dot(ahead));
    (
        angle,
        (offset.y - NOMINAL_EYE_HEIGHT).atan2(distance),
        distance,
    )
}

impl Solver<'_> {
    pub(super) fn seed(&self, slot: RigSlot) -> Seed {
        let (set, marks) = (self.cast.set, self.cast.set.rig_marks());
        let default = Rig::for_marks(marks[0], marks[1]);
        let (angle, rise, distance) = measure(&set.rig, marks, slot);
        let (usual_angle, usual_rise, _) = measure(&default, marks, slot);
        let usual_distance = if slot == RigSlot::Master { 4.0 } else { 2.8 };
        let varied = self.finesse.filter(|_| slot != RigSlot::Master);
        let vary = |turns: f32| varied.map_or(0.0, |it| (it.chance * turns).fract() * 2.0 - 1.0);
        Seed {
            swing: within(angle - usual_angle, -1.3, 1.3, 0.0) + VARIED_ANGLE * vary(1.0),
            rise: within(rise - usual_rise, -0.35, 0.4, 0.0),
            size: within((usual_distance / distance).powf(0.4), 0.7, 1.25, 1.0)
                * (1.0 + VARIED_SIZE * vary(7.0)),
            spread: spread_of(within(
                set.rig.camera(slot).vfov,
                0.2,
                1.2,
                default.camera(slot).vfov,
            )),
        }
    }

    /// The reverse that looks at this person's mark.
    pub(super) fn reverse_for(&self, subject: &Body, partner: Option<&Body>) -> RigSlot {
        let [first, second] = self.cast.set.rig_marks();
        let claim = |body: &Body| match body.mark {
            Some(0) => 1,
            Some(1) => -1,
            _ => 0,
        };
        let leaning = |body: &Body| (body.feet - first.midpoint(second)).dot(first - second);
        let order = claim(subject)
            .cmp(&partner.map_or(0, claim))
            .then(leaning(subject).total_cmp(&partner.map_or(0.0, leaning)))
            .then(partner.map_or(subject.id, |body| body.id).cmp(&subject.id));
        if order.is_ge() {
            RigSlot::ReverseA
        } else {
            RigSlot::ReverseB
        }
    }

    /// The speaker and the addressee, in the order of their marks.
    pub(super) fn pair_by_marks(&self) -> Option<[&Body<'_>; 2]> {
        let speaker = self.cast.person(self.exchange.speaker)?;
        let addressee = self.cast.person(self.exchange.addressee?)?;
        let speaker_is_first = self.reverse_for(speaker, Some(addressee)) == RigSlot::ReverseA;
        Some(if speaker_is_first {
            [speaker, addressee]
        } else {
            [addressee, speaker]
        })
    }

    /// The side of the real line on which the master stands.
    pub(super) fn side_of_master(&self) -> Option<Side> {
        let position = self.cast.set.rig.master.pose.position;
        self.axis
            .filter(|_| is_usable(position))?
            .side_of(position, 0.0)
    }

    /// The level direction at right angles to `ahead` that leads into the favoured side.
    pub(super) fn outward(&self, from: Vec3, ahead: Vec3) -> Vec3 {
        let camera = self
            .cast
            .set
            .gameplay_camera
            .unwrap_or(self.cast.set.rig.master.pose);
        let favoured = self
            .axis
            .map_or(camera.position - from, |axis| axis.toward(self.favoured));
        if across(ahead).dot(favoured) < 0.0 {
            -across(ahead)
        } else {
            across(ahead)
        }
    }
}
