//! Blinks, darts, and looking away.

use std::ops::Range;

use glam::{Vec2, vec2};

use super::Moment;
use crate::{
    Bearing,
    bearing::Shape,
    dice::Dice,
    motion::{Spring, swell},
};

/// The furthest that eyes turn in the head, across and up.
const MOST_TURN: Vec2 = vec2(0.45, 0.28);
/// The turn that a full morph target stands for.
const MORPH_TURN: f32 = 0.55;
/// Spring rates, a second. The eyes get there long before the head.
const EYE_RATE: f32 = 55.0;
const HEAD_RATE: f32 = 7.0;
/// A speaker is looking at their listener again for this long before the end.
const RETURN: f32 = 0.7;
/// A shift of gaze as large as this brings a blink.
const LARGE_SHIFT: f32 = 0.3;

pub(super) struct Eyes {
    blinks: Dice,
    darts: Dice,
    glances: Dice,
    thoughts: Dice,
    blinked: f64,
    next_blink: f64,
    dart: Vec2,
    next_dart: f64,
    /// When they look away, and where to.
    away: (Range<f64>, Vec2),
    next_glance: f64,
    turn: Spring<Vec2>,
    head: Spring<Vec2>,
}

impl Eyes {
    pub fn new(seed: u64) -> Self {
        let (mut blinks, mut glances) =
            (Dice::new(seed, b"blinking"), Dice::new(seed, b"glancing"));
        Self {
            next_blink: blinks.between(0.3, 3.5).into(),
            next_glance: glances.between(2.0, 8.0).into(),
            blinks,
            glances,
            darts: Dice::new(seed, b"saccades"),
            thoughts: Dice::new(seed, b"thinking"),
            blinked: -10.0,
            dart: Vec2::ZERO,
            next_dart: 0.0,
            away: (0.0..0.0, Vec2::ZERO),
            turn: Spring::default(),
            head: Spring::default(),
        }
    }

    pub fn blink(&mut self, when: f64) {
        if when - self.blinked > 1.7 {
            self.next_blink = self.next_blink.min(when);
        }
    }

    /// A speaker may look away as a phrase begins, with `left` seconds still to say.
    pub fn think(&mut self, moment: &Moment, began: f64, left: f32, is_first: bool) {
        let (dice, shyness) = (&mut self.thoughts, moment.mood.shyness);
        let length = dice.between(0.7, 1.5).min(left - RETURN);
        let side = moment.given.open_side.unwrap_or(dice.side());
        let up = if dice.chance(shyness) { -0.2 } else { 0.12 };
        let is_rested = began - self.away.0.end > 1.2;
        if dice.chance(shyness * if is_first { 1.6 } else { 0.9 }) && length > 0.5 && is_rested {
            self.away = (began..began + f64::from(length), vec2(0.3 * side, up));
            self.blink(began);
        } else if self.away.0.end > began + f64::from(left - RETURN) {
            self.away.0.end = began;
        }
    }

    pub fn look_down(&mut self, when: f64) {
        self.away = (when + 0.2..when + 1.5, vec2(0.0, -0.33));
        self.blink(when + 0.2);
    }

    /// Sets where the eyes want to be, and has the head go part of the way.
    pub fn aim(&mut self, moment: &Moment, is_speaking: bool, bearing: &mut Bearing) {
        let (given, now) = (moment.given, moment.now);
        while self.next_dart <= now {
            // From one of the other's eyes to the other, or to their mouth.
            self.dart = vec2(
                self.darts.between(-0.035, 0.035),
                self.darts.between(-0.035, 0.012),
            );
            self.next_dart += f64::from(self.darts.between(0.35, 1.6));
        }
        while self.next_glance <= now {
            let (dice, began) = (&mut self.glances, self.next_glance);
            let (side, length, wanted) =
                (dice.side(), dice.between(0.6, 1.0), dice.between(0.0, 1.0));
            let (length, turn, odds) = match given.sight {
                Some(_) => (
                    length,
                    vec2(0.22 * given.open_side.unwrap_or(side), -0.15),
                    moment.mood.shyness,
                ),
                None => (2.5 * length, vec2(0.6 * side, -0.05), 1.0),
            };
            if !is_speaking && wanted < odds && began > self.away.0.end {
                self.away = (began..began + f64::from(length), turn);
            }
            self.next_glance += f64::from(dice.between(3.5, 8.0));
        }
        let away = if self.away.0.contains(&now) {
            self.away.1
        } else {
            Vec2::ZERO
        };
        let head = self
            .head
            .follow(away * 0.4, HEAD_RATE * moment.pace, moment.seconds);
        let head = head * moment.size.min(1.0);
        (bearing.head.x, bearing.head.y) = (bearing.head.x - head.y, bearing.head.y + head.x);
        let dart = if given.reduced_motion {
            Vec2::ZERO
        } else {
            self.dart
        };
        bearing.eyes = given.sight.filter(|it| it.is_finite()).unwrap_or_default() + away + dart;
    }

    pub fn show(&mut self, moment: &Moment, bearing: &mut Bearing) {
        if (bearing.eyes - self.turn.value).length() > LARGE_SHIFT {
            self.blink(moment.now);
        }
        // The eyes stay on their mark as the head moves.
        let turn = self.turn.follow(bearing.eyes, EYE_RATE, moment.seconds);
        let turn = (turn - vec2(bearing.head.y, -bearing.head.x)).clamp(-MOST_TURN, MOST_TURN);
        bearing.eyes = turn;
        while self.next_blink <= moment.now {
            self.blinked = self.next_blink;
            // Most gaps are short and a few are long, and now and then two blinks come together.
            let gap = 1.5 + 8.0 * self.blinks.between(0.0, 1.0).powi(2);
            self.next_blink += f64::from(if self.blinks.chance(0.1) { 0.4 } else { gap });
        }
        let face = &mut bearing.face;
        // The lids are shut for long enough to be seen at 15 frames a second.
        let blink = swell(moment.since(self.blinked), 0.05, 0.05, 0.13);
        let droop = face[Shape::Blink] + 0.5 * (-turn.y - 0.08).max(0.0);
        face[Shape::Blink] = droop + (1.0 - droop) * blink;
        for shape in [Shape::EyesWide, Shape::Squint] {
            face[shape] *= 1.0 - blink;
        }
        let looks = [
            Shape::LookLeft,
            Shape::LookRight,
            Shape::LookUp,
            Shape::LookDown,
        ];
        for (shape, turn) in looks.into_iter().zip([turn.x, -turn.x, turn.y, -turn.y]) {
            face[shape] = turn.max(0.0) / MORPH_TURN;
        }
    }
}
