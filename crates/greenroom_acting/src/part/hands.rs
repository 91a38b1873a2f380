//! Hands that rise for a phrase, and beat on its stresses.

use glam::{Vec3, vec3};

use super::Moment;
use crate::{Bearing, bearing::Hand, dice::Dice, motion::Spring, speech::Phrase};

/// The wrist's place, the way that the palm faces, and the fingers' curl.
type Attitude = (Vec3, Vec3, f32);

const CHOP: Attitude = (vec3(0.08, -0.46, 0.54), vec3(-1.0, 0.25, 0.0), 0.2);
const OFFER: Attitude = (vec3(0.2, -0.48, 0.55), vec3(-0.55, 0.85, 0.0), 0.22);
const OPEN: Attitude = (vec3(0.42, -0.5, 0.46), vec3(-0.2, 1.0, 0.1), 0.1);
/// How far a hand falls on a full stress, in arm's lengths.
const BEAT: Vec3 = vec3(0.02, -0.11, 0.05);
/// A line that is over sooner leaves no time to raise a hand.
const SHORTEST: f32 = 0.9;

#[derive(Default)]
struct Motion {
    wanted: Option<Attitude>,
    raised: Spring<f32>,
    place: Spring<Vec3>,
    palm: Spring<Vec3>,
    curl: Spring<f32>,
}

pub(super) struct Hands {
    dice: Dice,
    /// The left and the right.
    hands: [Motion; 2],
    lowered_at: f64,
    beat: Spring<f32>,
}

impl Hands {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed, b"beatings"),
            hands: Default::default(),
            lowered_at: 0.0,
            beat: Spring::default(),
        }
    }

    pub fn lower(&mut self, when: f64) {
        self.lowered_at = self.lowered_at.min(when);
    }

    /// Decides what the hands do for a phrase, with `left` seconds of the line still to say.
    pub fn begin_phrase(&mut self, moment: &Moment, phrase: &Phrase, left: f32) {
        let [odds, both, other, kind] = [(); 4].map(|()| self.dice.between(0.0, 1.0));
        if left < SHORTEST {
            return;
        }
        let attitude = match kind {
            _ if phrase.is_question => OPEN,
            _ if moment.mood.is_fierce() => CHOP,
            ..0.4 => CHOP,
            ..0.8 => OFFER,
            _ => OPEN,
        };
        let free = moment.given.free_hands;
        let usual = moment.given.best_hand.unwrap_or(1) ^ usize::from(other < 0.25);
        let leading = if free[usual] { usual } else { 1 - usual };
        let uses_any = odds < 0.8 * moment.size && !moment.given.reduced_motion;
        let uses_both = both < moment.size * if attitude == OPEN { 0.6 } else { 0.25 };
        for (side, hand) in self.hands.iter_mut().enumerate() {
            hand.wanted = (uses_any && (uses_both || side == leading)).then_some(attitude);
        }
        self.lowered_at = f64::MAX;
    }

    pub fn show(&mut self, moment: &Moment, accent: f32, bearing: &mut Bearing) {
        let (rate, seconds) = (moment.pace, moment.seconds);
        // A hand is heavier than a nod, and trails it a little.
        let beat = self.beat.follow(accent * moment.size, 30.0, seconds) - 0.3;
        let hands = self.hands.iter_mut().zip(&mut bearing.hands);
        for ((hand, shown), is_free) in hands.zip(moment.given.free_hands) {
            let wanted = hand
                .wanted
                .filter(|_| is_free && moment.now < self.lowered_at);
            if let Some((place, palm, curl)) = wanted {
                // Bigger gestures are higher and wider.
                let place = place + vec3(0.12, 0.16, 0.0) * (moment.size - 1.0);
                let seconds = if hand.raised.value < 0.02 {
                    10.0
                } else {
                    seconds
                };
                hand.place.follow(place, 7.0 * rate, seconds);
                hand.palm.follow(palm, 7.0 * rate, seconds);
                hand.curl.follow(curl, 7.0 * rate, seconds);
            }
            let (height, rate) = wanted.map_or((0.0, 5.0 * rate), |_| (1.0, 7.5 * rate));
            *shown = Hand {
                raised: hand.raised.follow(height, rate, seconds),
                place: hand.place.value + BEAT * beat,
                palm: hand.palm.value,
                curl: hand.curl.value,
                ..Hand::default()
            };
        }
    }
}
