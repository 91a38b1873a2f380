//! The shapes of a mouth.

use bevy::prelude::*;

/// A shape of the mouth. These are Rhubarb Lip Sync's, with its letter for each.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Viseme {
    /// X: closed and relaxed.
    #[default]
    Rest,
    /// A: pressed shut, as in "m".
    Closed,
    /// B: teeth together, as in "s" and "ee".
    Teeth,
    /// C: half open, as in "men".
    Open,
    /// D: wide open, as in "father".
    Wide,
    /// E: slightly rounded, as in "off".
    Rounded,
    /// F: puckered, as in "you".
    Puckered,
    /// G: teeth on the lower lip, as in "f".
    LipBite,
    /// H: tongue raised, as in a long "l".
    Tongue,
}

impl Viseme {
    /// Every shape.
    pub const ALL: &[Self] = &[
        Self::Rest,
        Self::Closed,
        Self::Teeth,
        Self::Open,
        Self::Wide,
        Self::Rounded,
        Self::Puckered,
        Self::LipBite,
        Self::Tongue,
    ];

    /// How far open the mouth is in this shape, from 0 to 1.
    pub fn openness(self) -> f32 {
        match self {
            Self::Rest | Self::Closed => 0.0,
            Self::LipBite => 0.1,
            Self::Teeth => 0.2,
            Self::Puckered => 0.3,
            Self::Rounded | Self::Tongue => 0.5,
            Self::Open => 0.6,
            Self::Wide => 1.0,
        }
    }
}
