//! What a writer's mood does to a face and a body.

use crate::bearing::Shape::{self, *};

/// A state of mind, as it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mood {
    pub(crate) face: &'static [(Shape, f32)],
    /// Scales the size and the pace of every movement.
    pub(crate) energy: f32,
    /// Degrees that the head is bowed, and that the body leans in.
    pub(crate) bow: f32,
    pub(crate) lean: f32,
    /// From -1, sunk, to 1, hunched.
    pub(crate) shoulders: f32,
    /// From 0, a stare, to 1, unable to meet anyone's eye.
    pub(crate) shyness: f32,
    /// The mood that it brings out in a listener.
    answer: &'static str,
}

/// The names, the face, [energy, bow, lean, shoulders, shyness] and the listener's mood.
type Row = (
    &'static str,
    &'static [(Shape, f32)],
    [f32; 5],
    &'static str,
);

#[rustfmt::skip]
const MOODS: [Row; 16] = [
    ("neutral", &[], [1.0, 0.0, 0.0, 0.0, 0.4], "neutral"),
    ("calm relaxed", &[(Smile, 0.25), (Joy, 0.1)], [0.85, 0.0, 0.0, -0.1, 0.4], "calm"),
    ("warm intimate kind", &[(Smile, 0.6), (BrowsUp, 0.1), (Joy, 0.3)], [0.9, 1.0, 1.5, 0.0, 0.3], "warm"),
    ("happy cheerful amused excited", &[(Smile, 0.95), (BrowsUp, 0.4), (Squint, 0.25), (Joy, 0.6)], [1.25, -2.0, 0.0, 0.1, 0.3], "warm"),
    ("moved", &[(Smile, 0.8), (BrowsKnit, 0.8), (Sorrow, 0.4)], [0.7, 2.0, 0.0, 0.0, 0.6], "warm"),
    ("sad", &[(BrowsKnit, 1.0), (Downturn, 0.8), (Blink, 0.12), (Sorrow, 0.9)], [0.6, 6.0, 1.5, -0.6, 0.9], "worried"),
    ("worried tense", &[(BrowsKnit, 0.75), (BrowsUp, 0.25), (Downturn, 0.35), (Sorrow, 0.5)], [0.9, 2.0, 1.0, 0.2, 0.6], "worried"),
    ("nervous", &[(BrowsKnit, 0.6), (BrowsUp, 0.45), (Smile, 0.45), (Sorrow, 0.35)], [1.15, 2.0, -1.0, 0.4, 1.0], "neutral"),
    ("serious intense", &[(BrowsDown, 0.5), (Downturn, 0.15), (Anger, 0.25)], [0.85, 2.5, 1.5, 0.0, 0.1], "serious"),
    ("suspicious", &[(BrowsDown, 0.8), (Squint, 0.8), (Anger, 0.35)], [0.7, 3.0, -2.0, 0.0, 0.05], "nervous"),
    ("angry annoyed", &[(BrowsDown, 0.95), (Sneer, 0.3), (Downturn, 0.4), (Squint, 0.3), (Anger, 0.75)], [1.35, 3.0, 3.0, 0.2, 0.05], "worried"),
    ("furious", &[(BrowsDown, 1.0), (Sneer, 0.7), (Downturn, 0.5), (EyesWide, 0.35), (Anger, 1.0)], [1.6, 4.0, 4.5, 0.35, 0.0], "afraid"),
    ("afraid scared", &[(BrowsKnit, 0.85), (BrowsUp, 0.7), (EyesWide, 0.8), (Downturn, 0.4), (Sorrow, 0.4), (Surprise, 0.5)], [1.15, 1.0, -3.5, 0.6, 0.5], "worried"),
    ("shocked surprised", &[(BrowsUp, 1.0), (BrowsKnit, 0.25), (EyesWide, 0.9), (Surprise, 0.8)], [1.2, -3.0, -3.5, 0.3, 0.0], "worried"),
    ("disgusted", &[(Sneer, 0.9), (BrowsDown, 0.6), (Squint, 0.5), (Downturn, 0.4), (Anger, 0.45)], [0.9, -1.0, -3.0, 0.1, 0.5], "serious"),
    ("tired", &[(Blink, 0.3), (BrowsKnit, 0.25), (Downturn, 0.2), (Sorrow, 0.25)], [0.55, 4.0, 2.0, -0.8, 0.7], "neutral"),
];

impl Mood {
    /// The mood that a word names, in any case.
    pub fn named(word: &str) -> Option<Self> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(word.trim());
        let mut rows = MOODS.iter();
        rows.find(|row| row.0.split(' ').any(is_named))
            .map(Self::of)
    }

    /// Every word that names a mood.
    pub fn words() -> impl Iterator<Item = &'static str> {
        MOODS.iter().flat_map(|row| row.0.split(' '))
    }

    /// The same, with movements this many times as large and quick.
    #[must_use]
    pub fn with_energy(self, energy: f32) -> Self {
        let energy = if energy >= 0.0 { energy.min(2.0) } else { 1.0 };
        Self { energy, ..self }
    }

    fn of(&(_, face, [energy, bow, lean, shoulders, shyness], answer): &Row) -> Self {
        Self {
            face,
            energy,
            bow,
            lean,
            shoulders,
            shyness,
            answer,
        }
    }

    pub(crate) fn answer(self) -> Self {
        Self::named(self.answer).unwrap_or_default()
    }

    /// Whether a listener could nod along to it.
    pub(crate) fn is_agreeable(self) -> bool {
        self.energy < 1.3 && self.shyness > 0.05
    }

    /// Whether it hits a listener like a blow.
    pub(crate) fn is_fierce(self) -> bool {
        self.energy > 1.1 && self.shyness < 0.1
    }
}

impl Default for Mood {
    fn default() -> Self {
        Self::of(&MOODS[0])
    }
}
