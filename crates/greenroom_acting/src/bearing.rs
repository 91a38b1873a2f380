//! How a character holds themselves in one frame, whatever their model is.

use std::ops::{Index, IndexMut};

use glam::{Vec2, Vec3};

use crate::Lips;

/// What a [`Part`](crate::Part) asks of a [`Face`](crate::Face) and a [`Body`](crate::Body).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bearing {
    pub(crate) face: Shapes,
    /// Leftward and upward, from straight out of the head.
    pub(crate) eyes: Vec2,
    /// Forward, leftward, and tilted to the right.
    pub(crate) head: Vec3,
    pub(crate) trunk: Vec3,
    /// From -1, breathed out, to 1.
    pub(crate) breath: f32,
    /// From -1, on the right leg, to 1.
    pub(crate) weight: f32,
    /// From -1, sunk, to 1, shrugged.
    pub(crate) shoulders: f32,
    /// The left and the right.
    pub(crate) hands: [Hand; 2],
    /// From -1 to 1.
    pub(crate) tail: f32,
}

impl Bearing {
    /// How far the head is turned from where it was aimed: forward, leftward and tilted right.
    pub fn head(&self) -> Vec3 {
        self.head
    }

    /// Where the eyes look, from straight out of the head: leftward and upward.
    pub fn eyes(&self) -> Vec2 {
        self.eyes
    }
}

/// Where a hand goes, as if it were the left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hand {
    /// From 0, where the clip has it, to 1.
    pub raised: f32,
    /// The wrist, in arm's lengths from the shoulder.
    pub place: Vec3,
    /// The way that the palm faces.
    pub palm: Vec3,
    /// How far the place gives way to the chin.
    pub to_chin: f32,
    /// From 0, flat, to 1, a fist.
    pub curl: f32,
    /// How far the forefinger is straight.
    pub pointing: f32,
}

/// Something that a face can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Blink,
    EyesWide,
    Squint,
    LookLeft,
    LookRight,
    LookUp,
    LookDown,
    BrowsUp,
    /// Their inner ends, as in worry.
    BrowsKnit,
    BrowsDown,
    Smile,
    Downturn,
    Sneer,
    // Whole expressions, for a face that has no parts.
    Joy,
    Anger,
    Sorrow,
    Surprise,
    Lips(Lips),
}

impl Shape {
    /// How many shapes come before those of the lips.
    pub const LIPS: usize = 17;

    fn index(self) -> usize {
        match self {
            Self::Blink => 0,
            Self::EyesWide => 1,
            Self::Squint => 2,
            Self::LookLeft => 3,
            Self::LookRight => 4,
            Self::LookUp => 5,
            Self::LookDown => 6,
            Self::BrowsUp => 7,
            Self::BrowsKnit => 8,
            Self::BrowsDown => 9,
            Self::Smile => 10,
            Self::Downturn => 11,
            Self::Sneer => 12,
            Self::Joy => 13,
            Self::Anger => 14,
            Self::Sorrow => 15,
            Self::Surprise => 16,
            Self::Lips(lips) => Self::LIPS + lips as usize,
        }
    }
}

/// A weight for each [`Shape`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shapes(pub [f32; Shape::LIPS + Lips::ALL.len()]);

impl Shapes {
    /// How far open the mouth is, from 0 to 1.
    pub fn openness(&self) -> f32 {
        let opened = |lips: Lips| self[Shape::Lips(lips)] * lips.openness();
        Lips::ALL.map(opened).iter().sum()
    }
}

impl Index<Shape> for Shapes {
    type Output = f32;

    fn index(&self, shape: Shape) -> &f32 {
        &self.0[shape.index()]
    }
}

impl IndexMut<Shape> for Shapes {
    fn index_mut(&mut self, shape: Shape) -> &mut f32 {
        &mut self.0[shape.index()]
    }
}
