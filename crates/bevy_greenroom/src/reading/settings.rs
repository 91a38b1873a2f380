//! What a player can change about how they read.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// The player's reading and accessibility settings. Store them with the game's other options.
///
/// A field that a stored copy lacks takes its default, and a value out of range acts as the nearest
/// one within it.
#[derive(Resource, Serialize, Deserialize, Reflect, Debug, Clone, PartialEq)]
#[type_path = "bevy_greenroom"]
#[serde(default)]
#[non_exhaustive]
pub struct ReadingSettings {
    /// Graphemes typed a second. `None` shows each page at once.
    pub typing_speed: Option<f32>,
    /// Whether lines go on by themselves once they have been heard and read.
    pub auto: bool,
    /// Graphemes that the player reads a second.
    pub reading_pace: f32,
    /// Seconds that a page stays after it has been heard and read.
    pub auto_margin: f32,
    /// How many times longer than written the timers on choices run. `None` turns them off.
    pub timer_scale: Option<f32>,
    /// The width of a page in Latin letters. A Chinese or Japanese character counts as two.
    pub page_columns: u16,
    /// The lines on a page. With 0, only `[page/]` starts a new one.
    pub page_lines: u16,
    /// The size of text, from 0.75 to 2 times the theme's.
    pub text_scale: f32,
    /// How opaque the background of text is, from 0 to 1.
    pub background_opacity: f32,
    /// Whether to use the theme's high-legibility font.
    pub legible_font: bool,
    /// Whether sounds are captioned.
    pub captions: bool,
    /// Whether an arrow points to a speaker, or a captioned sound, that is off screen.
    pub speaker_arrow: bool,
    /// Whether to say that someone will remember a choice.
    pub remember_notices: bool,
    /// Whether markup such as `[wave]` moves letters. Reduced motion stops them too.
    pub moving_text: bool,
}

impl Default for ReadingSettings {
    fn default() -> Self {
        Self {
            typing_speed: Some(55.0),
            auto: false,
            reading_pace: 20.0,
            auto_margin: 1.0,
            timer_scale: Some(1.0),
            page_columns: 40,
            page_lines: 2,
            text_scale: 1.0,
            background_opacity: 0.97,
            legible_font: false,
            captions: false,
            speaker_arrow: true,
            remember_notices: true,
            moving_text: true,
        }
    }
}

impl ReadingSettings {
    /// These settings with every value in its range.
    pub fn clamped(&self) -> Self {
        let usual = Self::default();
        let within = |value: f32, range: RangeInclusive<f32>, usual: f32| match value.is_nan() {
            true => usual,
            false => value.clamp(*range.start(), *range.end()),
        };
        Self {
            typing_speed: self.typing_speed.filter(|&speed| speed > 0.0),
            reading_pace: within(self.reading_pace, 1.0..=1000.0, usual.reading_pace),
            auto_margin: within(self.auto_margin, 0.0..=60.0, usual.auto_margin),
            timer_scale: self
                .timer_scale
                .map(|scale| within(scale, 0.25..=100.0, 1.0)),
            page_columns: self.page_columns.max(8),
            text_scale: within(self.text_scale, 0.75..=2.0, usual.text_scale),
            background_opacity: within(self.background_opacity, 0.0..=1.0, 1.0),
            ..*self
        }
    }
}
