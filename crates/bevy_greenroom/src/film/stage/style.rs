//! A stage's style, as scene data.

use bevy::prelude::*;
use greenroom_framing::{Coverage, Style};

/// How a stage's scenes are cut.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum StageStyle {
    /// Over the shoulder, at an easy pace.
    #[default]
    Cosy,
    /// Closer and quicker, with a slow push in.
    Tense,
    /// The master shot alone.
    Static,
    /// A style of the game's own.
    Custom(CustomStyle),
}

/// The numbers behind a [`StageStyle`]. The default is the cosy style.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct CustomStyle {
    /// Whether only the master camera is used.
    pub master_only: bool,
    /// The least that a shot lasts, from 1.5 to 60 seconds.
    pub hold: f32,
    /// How intense a scene starts, from 0 to 1: over the shoulder below 0.4, close-ups from 0.75.
    pub intensity: f32,
    /// How much each line adds to the intensity.
    pub build_up: f32,
    /// Scales every head on screen, from 0.7 to 1.3.
    pub tightness: f32,
    /// The seconds of reading from which a speech shows its listener. Zero is never.
    pub long_speech: f32,
    /// About how many lines pass before a calm scene returns to the master. Zero is never.
    pub wide_every: u32,
    /// The share of its distance that the camera slowly closes during a shot, from 0 to 0.25.
    pub push_in: f32,
}

impl Default for CustomStyle {
    fn default() -> Self {
        let cosy = Style::cosy();
        Self {
            master_only: false,
            hold: cosy.hold,
            intensity: cosy.intensity,
            build_up: cosy.build_up,
            tightness: cosy.tightness,
            long_speech: cosy.long_speech,
            wide_every: cosy.wide_every,
            push_in: cosy.push_in,
        }
    }
}

impl StageStyle {
    pub(super) fn for_director(self) -> Style {
        let custom = match self {
            Self::Cosy => return Style::cosy(),
            Self::Tense => return Style::tense(),
            Self::Static => return Style::fixed(),
            Self::Custom(custom) => custom,
        };
        let mut style = Style::cosy();
        if custom.master_only {
            style.coverage = Coverage::MasterOnly;
        }
        style.hold = custom.hold;
        style.intensity = custom.intensity;
        style.build_up = custom.build_up;
        style.tightness = custom.tightness;
        style.long_speech = custom.long_speech;
        style.wide_every = custom.wide_every;
        style.push_in = custom.push_in;
        style
    }
}
