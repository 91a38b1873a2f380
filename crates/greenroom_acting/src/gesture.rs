//! The gestures that anyone can make.

use std::f32::consts::TAU;

use glam::{FloatExt, Vec2, Vec3, vec2, vec3};

use crate::{
    Bearing,
    bearing::{Hand, Shape},
    motion::{ease, swell},
};

/// A gesture that needs no clip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// Yes.
    Nod,
    /// No.
    Shake,
    /// Who knows?
    Shrug,
    /// At someone.
    Point,
    /// Hello, or goodbye.
    Wave,
    /// A hand to the chin, and a look away.
    Think,
}

/// Who makes a gesture, and to whom.
#[derive(Clone, Copy)]
pub(crate) struct Maker {
    /// The hand that they would use, if they have any.
    pub hand: Option<usize>,
    /// The way to what they point at.
    pub towards: Vec3,
}

impl Gesture {
    const ALL: [Self; 6] = [
        Self::Nod,
        Self::Shake,
        Self::Shrug,
        Self::Point,
        Self::Wave,
        Self::Think,
    ];

    /// The gesture that a word names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        let is_named = |it: &Self| it.words().iter().any(|it| it.eq_ignore_ascii_case(word));
        Self::ALL.into_iter().find(is_named)
    }

    /// Its name, and then the other words for it that clips are named by.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Nod => &["nod", "yes", "nodding", "agree"],
            Self::Shake => &["shake", "no", "headshake", "disagree"],
            Self::Shrug => &["shrug", "shrugging"],
            Self::Point => &["point", "pointing"],
            Self::Wave => &["wave", "waving"],
            Self::Think => &["think", "thinking"],
        }
    }

    /// How long it takes.
    pub fn seconds(self) -> f32 {
        match self {
            Self::Nod => 1.0,
            Self::Shake => 1.2,
            Self::Shrug => 1.5,
            Self::Point | Self::Wave => 1.9,
            Self::Think => 2.8,
        }
    }

    /// Adds the gesture as it is at `age`, and at `strength` from 0 to 1.
    pub(crate) fn show(self, age: f32, strength: f32, maker: Maker, bearing: &mut Bearing) {
        let held = strength * swell(age, 0.5, self.seconds() - 1.05, 0.55);
        let wag = |rate: f32| (TAU * rate * age).sin();
        let mut head = Vec3::ZERO;
        let mut take = |side: usize, hand: Hand| bearing.hands[side].give_way(hand, held);
        let hand = |place, palm, curl| Hand {
            raised: 1.0,
            place,
            palm,
            curl,
            ..Hand::default()
        };
        match (self, maker.hand) {
            (Self::Nod, _) => {
                let dips = swell(age, 0.2, 0.0, 0.25) + 0.7 * swell(age - 0.45, 0.2, 0.0, 0.33);
                head.x = 14.0 * strength * dips;
            }
            (Self::Shake, _) => head.y = 14.0 * strength * swell(age, 0.2, 0.5, 0.5) * wag(2.1),
            (Self::Shrug, _) => {
                let open = hand(vec3(0.42, -0.48, 0.42), vec3(0.1, 1.0, 0.0), 0.1);
                (0..2).for_each(|side| take(side, open));
                let lift = strength * swell(age - 0.1, 0.3, 0.4, 0.45);
                bearing.shoulders += lift;
                bearing.face[Shape::BrowsUp] += 0.7 * lift;
                bearing.face[Shape::Downturn] += 0.6 * lift;
                head = vec3(-2.0, 0.0, 10.0) * lift;
            }
            (Self::Point, Some(side)) => {
                let towards = maker.towards * vec3([1.0, -1.0][side], 1.0, 1.0);
                // An arm goes a little way across the chest, and not behind the back.
                let angle = towards.x.atan2(towards.z).clamp(-0.45, 1.6);
                let place = vec3(angle.sin(), towards.y.clamp(-0.6, 0.6) - 0.2, angle.cos());
                let reach = 0.8 + 0.15 * ease(age, 0.3, 0.6);
                let mut pointing = hand(place.normalize() * reach, vec3(-0.7, -0.7, 0.0), 1.0);
                pointing.pointing = 1.0;
                take(side, pointing);
                bearing.trunk.y +=
                    held * (0.2 * maker.towards.x.atan2(maker.towards.z)).clamp(-0.2, 0.2);
            }
            (Self::Point, None) => {
                let turn = maker.towards.x.atan2(maker.towards.z).to_degrees();
                let jab = swell(age - 0.5, 0.15, 0.1, 0.3);
                head = vec3(-12.0 * jab, turn.clamp(-20.0, 20.0), 0.0) * held;
            }
            (Self::Wave, Some(side)) => {
                let place = vec3(0.55 + 0.13 * wag(2.3), 0.22, 0.38);
                take(side, hand(place, Vec3::Z, 0.0));
                bearing.face[Shape::Smile] += 0.4 * held;
                head.z = [4.0, -4.0][side] * held;
            }
            (Self::Wave, None) => {
                bearing.tail = bearing.tail.lerp(wag(3.0), held);
                head = vec3(-7.0, 0.0, 8.0 * wag(1.5)) * held;
            }
            (Self::Think, side) => {
                let mut to_chin = hand(vec3(0.0, -0.1, 0.5), vec3(-0.3, 0.0, -1.0), 0.75);
                (to_chin.to_chin, to_chin.pointing) = (1.0, 0.4);
                side.into_iter().for_each(|side| take(side, to_chin));
                bearing.eyes = Vec2::lerp(bearing.eyes, vec2(0.25, 0.2), held);
                bearing.face[Shape::BrowsDown] += 0.35 * held;
                head = vec3(-3.0, 5.0, if side.is_some() { 6.0 } else { 14.0 }) * held;
            }
        }
        bearing.head += head.map(f32::to_radians);
    }
}

impl Hand {
    /// Blends into another by `share`. A hand that was at rest goes straight to the other's place.
    fn give_way(&mut self, other: Self, share: f32) {
        let raised = self.raised.lerp(other.raised, share);
        let theirs = share * other.raised / raised.max(1e-6);
        *self = Self {
            raised,
            place: self.place.lerp(other.place, theirs),
            palm: self.palm.lerp(other.palm, theirs),
            to_chin: self.to_chin.lerp(other.to_chin, theirs),
            curl: self.curl.lerp(other.curl, theirs),
            pointing: self.pointing.lerp(other.pointing, theirs),
        };
    }
}
