//! Lip sync: from a clip's mouth cues, or else its loudness, or else the line's text.

use super::{Utterance, Voicing, blips::Blip};
use crate::{
    audio::{
        sound::{SoundMix, SoundProgress, StorySound},
        viseme::Viseme,
    },
    conversation::{CurrentLine, Suspended},
    frame::frame_time::frame_length,
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};

/// How quickly lips follow, a second: they are 95% there after 3 / rate.
const LIP_RATE: f32 = 35.0;
/// Letters a second of unhurried speech.
const SPEAKING_PACE: f32 = 15.0;
/// From here on, Unicode has the scripts in which a character is a syllable or more.
const FIRST_SYLLABLE: char = '\u{2E80}';

/// Put this on an actor, and it follows what they say. Drive a jaw, a sprite or a lamp from it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn glow(mut robots: Query<(&Mouth, &mut PointLight)>) {
///     for (mouth, mut lamp) in &mut robots {
///         lamp.intensity = 20_000.0 * mouth.openness();
///     }
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct Mouth {
    #[reflect(ignore)]
    openness: f32,
    /// The part of `openness` that no viseme accounts for.
    #[reflect(ignore)]
    pub(super) jaw: f32,
    #[reflect(ignore)]
    weights: [f32; Viseme::ALL.len()],
    #[reflect(ignore)]
    wanted: Option<Shape>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Shape {
    Open(f32),
    Cued(Viseme),
}

impl Mouth {
    /// From 0, shut, to 1. It is smoothed, and is there for every line.
    pub fn openness(&self) -> f32 {
        self.openness
    }

    /// The shape now, while a clip with mouth cues plays.
    pub fn viseme(&self) -> Option<Viseme> {
        match self.wanted? {
            Shape::Cued(viseme) => Some(viseme),
            Shape::Open(_) => None,
        }
    }

    /// How much of a shape shows, from 0 to 1. Shapes blend into each other.
    pub fn weight(&self, viseme: Viseme) -> f32 {
        self.weights[viseme as usize]
    }

    /// Whether they are in the middle of saying something, pauses included.
    pub fn is_speaking(&self) -> bool {
        self.wanted.is_some()
    }

    /// Moves towards the wanted shape. False once it has come to rest.
    fn follow(&mut self, seconds: f32) -> bool {
        let step = 1.0 - (-LIP_RATE * seconds).exp();
        let jaw = match self.wanted {
            Some(Shape::Open(jaw)) if jaw > 0.0 => jaw.min(1.0),
            _ => 0.0,
        };
        self.jaw = self.jaw.lerp(jaw, step);
        self.openness = self.jaw;
        let cued = self.viseme();
        for (weight, &viseme) in self.weights.iter_mut().zip(Viseme::ALL) {
            *weight = weight.lerp(f32::from(cued == Some(viseme)), step);
            self.openness += *weight * viseme.openness();
        }
        let is_moving = self.is_speaking() || self.jaw + self.weights.iter().sum::<f32>() > 1e-3;
        if !is_moving {
            *self = default();
        }
        is_moving
    }
}

/// How far open a mouth is, this long into saying `text`. `None` when it has all been said.
fn mimed(text: &str, seconds: f32) -> Option<f32> {
    let mut left = seconds * SPEAKING_PACE;
    for (index, letter) in text.chars().enumerate() {
        let (beats, openness) = match letter.to_ascii_lowercase() {
            '.' | '!' | '?' | '…' | '。' | '！' | '？' | '؟' => (4.0, 0.0),
            ',' | ';' | ':' | '—' | '、' | '،' => (2.5, 0.0),
            'a' | 'o' => (1.4, 0.85),
            'e' | 'i' | 'u' | 'y' => (1.2, 0.55),
            'm' | 'b' | 'p' => (1.0, 0.0),
            'a'..='z' => (0.8, 0.15),
            _ if !letter.is_alphanumeric() => (0.6, 0.1),
            FIRST_SYLLABLE.. => (2.2, if left < 0.8 { 0.1 } else { 0.7 }),
            // Without knowing the alphabet, consonants and vowels are taken to alternate.
            _ => (1.2, if index % 2 == 0 { 0.15 } else { 0.7 }),
        };
        if left < beats {
            return Some(openness);
        }
        left -= beats;
    }
    None
}

/// The actors whose mouths are not at rest. A frame looks at no others.
#[derive(Resource, Default, Deref, DerefMut)]
pub(super) struct MovingMouths(EntityHashSet);

type Miming = (Without<Voicing>, Without<Suspended>);

pub(super) fn move_mouths(
    mut mouths: Query<&mut Mouth>,
    sounds: Query<(&StorySound, &SoundProgress, &SoundMix), Without<Blip>>,
    lines: Query<(&CurrentLine, &Utterance), Miming>,
    time: Res<Time<Real>>,
    mut moving: ResMut<MovingMouths>,
) {
    for &actor in moving.iter() {
        if let Ok(mut mouth) = mouths.get_mut(actor) {
            mouth.wanted = None;
        }
    }
    let silent = lines.iter().filter(|(_, said)| said.played.is_none());
    let silent = silent.filter_map(|(line, said)| {
        Some((
            line.actor()?,
            Shape::Open(mimed(line.text(), said.silent_for)?),
        ))
    });
    let voiced = sounds.iter().filter_map(|(sound, clip, mix)| {
        let shape = clip.viseme.map_or(Shape::Open(clip.loudness), Shape::Cued);
        Some((sound.speaker.filter(|_| !mix.paused)?, shape))
    });
    for (actor, shape) in silent.chain(voiced) {
        if let Ok(mut mouth) = mouths.get_mut(actor) {
            mouth.wanted = Some(shape);
            moving.insert(actor);
        }
    }
    let seconds = frame_length(&time).as_secs_f32();
    moving.retain(|&actor| {
        mouths
            .get_mut(actor)
            .is_ok_and(|mut mouth| mouth.follow(seconds))
    });
}
