//! Moods that ease in and linger, and the starts and sighs of a listener.

use super::Moment;
use crate::{
    Bearing, Mood, Speech,
    bearing::{Shape, Shapes},
    motion::{Spring, swell},
};

/// Seconds that a mood outlasts its line.
const LINGER: f32 = 5.0;
/// Spring rates, a second, into a mood and back out of it.
const ONSET: f32 = 9.0;
const RELEASE: f32 = 3.0;
/// How strongly a listener takes on a mood.
const SYMPATHY: f32 = 0.65;

#[derive(Clone, Copy)]
struct Felt {
    mood: Mood,
    strength: f32,
    until: f64,
}

pub(super) struct Feelings {
    felt: Option<Felt>,
    /// A listener's mood, and when it will come.
    dawning: Option<(f64, Mood)>,
    /// What an untagged line's own words add to the energy, and until when.
    excitement: (f32, f64),
    face: [Spring<f32>; Shape::LIPS],
    /// The head's bow, the body's lean and the shoulders.
    carriage: Spring<glam::Vec3>,
    startled: f64,
    sighed: f64,
}

impl Feelings {
    pub fn new() -> Self {
        Self {
            felt: None,
            dawning: None,
            excitement: (0.0, 0.0),
            face: Default::default(),
            carriage: Spring::default(),
            startled: -10.0,
            sighed: -10.0,
        }
    }

    pub fn speak(&mut self, now: f64, mood: Option<Mood>, speech: &Speech) {
        let end = now + f64::from(speech.seconds());
        self.dawning = None;
        self.excitement = (
            if mood.is_some() { 0.0 } else { speech.charge() },
            end + 1.0,
        );
        match (mood, &mut self.felt) {
            (Some(mood), felt) => {
                *felt = Some(Felt {
                    mood,
                    strength: 1.0,
                    until: end + f64::from(LINGER),
                });
            }
            (None, Some(felt)) => felt.strength *= 0.6,
            (None, None) => {}
        }
    }

    pub fn answer(&mut self, when: f64, mood: Mood) {
        self.dawning = Some((when, mood));
    }

    pub fn startle(&mut self, when: f64) {
        self.startled = when;
        if self.felt.is_none() {
            self.dawning = Mood::named("worried").map(|mood| (when + 0.5, mood));
        }
    }

    pub fn sigh(&mut self, when: f64) {
        self.sighed = when;
    }

    /// The mood now, and its energy.
    pub fn current(&mut self, now: f64, resting: Mood) -> (Mood, f32) {
        self.felt = self.felt.filter(|it| it.until > now);
        // Someone who has just spoken with feeling is not talked out of it at once.
        let is_open = self
            .felt
            .is_none_or(|it| it.strength < 1.0 || it.until - now < 2.0);
        if let Some((when, mood)) = self.dawning.take_if(|it| it.0 <= now && is_open) {
            self.felt = Some(Felt {
                mood,
                strength: SYMPATHY,
                until: when + f64::from(LINGER),
            });
        }
        let (mood, strength) = self
            .felt
            .map_or((resting, 1.0), |it| (it.mood, it.strength));
        let excitement = if now < self.excitement.1 {
            self.excitement.0
        } else {
            0.0
        };
        (
            mood,
            1.0 + (mood.energy - 1.0) * strength + 0.5 * excitement,
        )
    }

    pub fn show(&mut self, moment: &Moment, bearing: &mut Bearing) {
        let (mood, seconds) = (moment.mood, moment.seconds);
        let (strength, rate) = self.felt.map_or((1.0, RELEASE), |it| (it.strength, ONSET));
        let mut wanted = Shapes::default();
        for &(shape, weight) in mood.face {
            wanted[shape] = weight * strength;
        }
        for (index, spring) in self.face.iter_mut().enumerate() {
            if wanted.0[index] > 0.0 || spring.value > 1e-4 {
                bearing.face.0[index] = spring.follow(wanted.0[index], rate, seconds);
            }
        }
        let carriage = glam::vec3(mood.bow, mood.lean, mood.shoulders) * strength;
        let carriage = self.carriage.follow(carriage, 0.5 * rate, seconds);
        let start = swell(moment.since(self.startled), 0.14, 0.35, 0.9);
        let sigh = swell(moment.since(self.sighed), 0.7, 0.2, 0.7);
        let size = moment.size.min(1.0);
        bearing.head.x += (carriage.x - 3.0 * start * size).to_radians();
        bearing.trunk.x += (carriage.y - 4.5 * start * size).to_radians();
        bearing.shoulders += 0.4 * carriage.z + size * (0.3 * start + 0.25 * sigh);
        for (shape, weight) in [
            (Shape::BrowsUp, 0.7),
            (Shape::EyesWide, 0.7),
            (Shape::Surprise, 0.6),
        ] {
            bearing.face[shape] += weight * start;
        }
        bearing.face[Shape::BrowsKnit] += 0.35 * sigh;
    }
}
