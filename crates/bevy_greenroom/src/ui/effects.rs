//! Markup that moves and colours letters.

use bevy::prelude::*;
use greenroom_story::{MarkupSpan, Value};
use std::{collections::BTreeMap, sync::Arc};

/// One letter under an effect's markup, for one frame. The effect changes its `offset` and `color`.
///
/// Letters that are joined, as in Arabic, share an `index`, so that they can move as one. Under
/// reduced motion `time` stands still, `age` is an hour, and `offset` is ignored.
#[derive(Debug)]
#[non_exhaustive]
pub struct Letter<'a> {
    /// The markup that it is under.
    pub markup: &'a MarkupSpan,
    /// Its place under that markup, from 0, in the order of reading.
    pub index: usize,
    /// Seconds of real time.
    pub time: f32,
    /// Seconds since it was typed. For text that is not typed, an hour.
    pub age: f32,
    /// How far it is drawn from its place, in text sizes: `x` in the direction of reading, `y` up.
    pub offset: Vec2,
    /// Its colour.
    pub color: Color,
}

impl Letter<'_> {
    /// A number in the markup. `[wave=2 speed=3]` has `wave` and `speed`.
    pub fn number(&self, name: &str) -> Option<f32> {
        let number = self.markup.property(name).and_then(Value::as_number);
        number.map(|number| number as f32)
    }
}

/// Adds a game's own markup to the dialogue box.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::interface::LetterEffectAppExt};
/// fn plugin(app: &mut App) {
///     app.add_letter_effect("fade", |letter| letter.color.set_alpha(letter.age.min(1.0)));
/// }
/// ```
pub trait LetterEffectAppExt: crate::sealed::OnlyApp {
    /// Runs `effect` each frame on each typed letter under `[name]`. It replaces any of that name,
    /// such as the built-in `wave` and `shake`.
    fn add_letter_effect(
        &mut self,
        name: impl Into<String>,
        effect: impl Fn(&mut Letter) + Send + Sync + 'static,
    ) -> &mut Self;
}

impl LetterEffectAppExt for App {
    fn add_letter_effect(
        &mut self,
        name: impl Into<String>,
        effect: impl Fn(&mut Letter) + Send + Sync + 'static,
    ) -> &mut Self {
        let mut effects = self.world_mut().get_resource_or_init::<LetterEffects>();
        effects.0.insert(name.into(), Arc::new(effect));
        self
    }
}

pub(super) type Effect = Arc<dyn Fn(&mut Letter) + Send + Sync>;

#[derive(Resource, Clone, Default)]
pub(super) struct LetterEffects(pub BTreeMap<String, Effect>);

impl LetterEffects {
    pub fn add_built_in(&mut self) {
        self.0.entry("wave".into()).or_insert(Arc::new(wave));
        self.0.entry("shake".into()).or_insert(Arc::new(shake));
    }
}

fn wave(letter: &mut Letter) {
    let [strength, speed] = ["wave", "speed"].map(|name| letter.number(name).unwrap_or(1.0));
    let phase = letter.time * speed * 6.0 - letter.index as f32 * 0.7;
    letter.offset.y += phase.sin() * 0.11 * strength;
}

fn shake(letter: &mut Letter) {
    let [strength, speed] = ["shake", "speed"].map(|name| letter.number(name).unwrap_or(1.0));
    let step = (letter.time * speed * 20.0) as u32;
    let seed = step.wrapping_mul(0x9E37_79B9) ^ (letter.index as u32).wrapping_mul(0x85EB_CA6B);
    let [.., x, y] = (seed ^ seed >> 15).wrapping_mul(0x2C1B_3C6D).to_le_bytes();
    let jolt = Vec2::new(x.into(), y.into()) / 127.5 - 1.0;
    letter.offset += jolt * 0.055 * strength;
}
