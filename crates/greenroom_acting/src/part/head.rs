//! Accents on stressed words, a tilt on a question, and a listener's nods.

use std::ops::Range;

use glam::{Vec3, vec3};

use super::Moment;
use crate::{
    Bearing,
    bearing::Shape,
    dice::Dice,
    motion::{Spring, swell},
    speech::Phrase,
};

/// An accent begins this long before its stress, and peaks on it.
pub(super) const LEAD: f32 = 0.13;
const RECOVERY: f32 = 0.3;
/// A question's tilt stays while the answer is awaited.
const AWAITING: f32 = 1.6;

pub(super) struct Head {
    dice: Dice,
    /// The last two accents: when each began, its strength, and its way in degrees.
    accents: [(f64, f32, Vec3); 2],
    /// How the head is held for this phrase, in degrees, and until when.
    attitude: (Vec3, f64),
    held: Spring<Vec3>,
    question: Range<f64>,
    tilt: f32,
    asking: Spring<f32>,
    nodded: f64,
}

impl Head {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, b"the head"),
            accents: [(-10.0, 0.0, Vec3::ZERO); 2],
            attitude: (Vec3::ZERO, 0.0),
            held: Spring::default(),
            question: 0.0..0.0,
            tilt: 1.0,
            asking: Spring::default(),
            nodded: -10.0,
        }
    }

    pub fn begin_phrase(&mut self, began: f64, phrase: &Phrase) {
        let (dice, length) = (&mut self.dice, phrase.seconds.end - phrase.seconds.start);
        let attitude = vec3(
            dice.between(-2.5, 1.0),
            dice.between(-3.0, 3.0),
            dice.between(-2.5, 2.5),
        );
        self.attitude = (attitude, began + f64::from(length + 0.4));
        if phrase.is_question {
            self.question = began + f64::from(0.3 * length)..began + f64::from(length + AWAITING);
            self.tilt = if self.asking.value < 0.1 {
                dice.side()
            } else {
                self.tilt
            };
        }
    }

    pub fn stress(&mut self, began: f64, strength: f32) {
        let way = vec3(
            4.5,
            self.dice.between(-2.0, 2.0),
            self.dice.between(-1.2, 1.2),
        );
        self.accents = [(began, strength, way), self.accents[0]];
    }

    /// Whether the last accent is far enough back for another.
    pub fn is_ready(&self, moment: &Moment) -> bool {
        moment.since(self.accents[0].0) > LEAD + RECOVERY
    }

    pub fn nod(&mut self, began: f64) {
        if began - self.nodded > 2.0 {
            self.nodded = began;
        }
    }

    /// How far into an accent they are, times its strength.
    pub fn accent(&self, moment: &Moment) -> f32 {
        self.accents.iter().map(|it| depth(moment, it)).sum()
    }

    pub fn show(&mut self, moment: &Moment, bearing: &mut Bearing) {
        let (attitude, until) = self.attitude;
        let attitude = if moment.now < until {
            attitude
        } else {
            Vec3::ZERO
        };
        let attitude = self
            .held
            .follow(attitude, 6.0 * moment.pace, moment.seconds);
        let is_asking = self.question.contains(&moment.now);
        let asking = self
            .asking
            .follow(f32::from(is_asking), 7.0, moment.seconds);
        let accents = self
            .accents
            .iter()
            .map(|it| it.2 * depth(moment, it))
            .sum::<Vec3>();
        let age = moment.since(self.nodded);
        let nod = swell(age, 0.2, 0.0, 0.25) + 0.6 * swell(age - 0.45, 0.2, 0.0, 0.35);
        let degrees = (attitude + accents + Vec3::X * 6.0 * nod) * moment.size
            + vec3(-1.5, 0.0, 7.0 * self.tilt) * asking * moment.size.min(1.0);
        bearing.head += degrees.map(f32::to_radians);
        bearing.trunk += (0.2 * accents * moment.size).map(f32::to_radians);
        let stressed = (self.accent(moment) - 0.45).max(0.0);
        let is_frowning = bearing.face[Shape::BrowsDown].min(1.0);
        bearing.face[Shape::BrowsUp] += (0.45 * asking + 0.6 * stressed) * (1.0 - is_frowning);
    }
}

fn depth(moment: &Moment, &(began, strength, _): &(f64, f32, Vec3)) -> f32 {
    strength * swell(moment.since(began), LEAD, 0.0, RECOVERY)
}
