//! A chatter of short sounds for lines that have no clip.

use super::{Utterance, VoiceSettings, Voicing};
use crate::{
    audio::sound::{SoundSource, StorySound},
    conversation::{CurrentLine, PlayerConversation, Turn},
    reading::Reveal,
};
use bevy::prelude::*;

/// Seconds between two blips, however fast the text is typed.
const SHORTEST_GAP: f32 = 0.07;

/// Gives an actor a blip that sounds as their unvoiced lines are typed.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_child(mut commands: Commands) {
///     commands.spawn((Actor::new("Pip"), TextBlips::pitched(1.4)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct TextBlips {
    /// The asset to play. Without one, it is a soft tone at 440 Hz.
    pub sound: Option<String>,
    /// How high it is: 2 is an octave up.
    pub pitch: f32,
    /// How far each letter moves the pitch, as a fraction of it.
    pub variation: f32,
    /// From 0 to 1.
    pub volume: f32,
}

impl Default for TextBlips {
    fn default() -> Self {
        Self {
            sound: None,
            pitch: 1.0,
            variation: 0.08,
            volume: 0.4,
        }
    }
}

impl TextBlips {
    /// The built-in tone at this pitch.
    pub fn pitched(pitch: f32) -> Self {
        Self { pitch, ..default() }
    }

    /// Plays this asset instead.
    pub fn with_sound(mut self, path: impl Into<String>) -> Self {
        self.sound = Some(path.into());
        self
    }
}

/// The line that is being typed, how many of its bytes have been heard, and when the last blip was.
pub(super) struct Typed {
    turn: Turn,
    heard: usize,
    last_blip: f32,
}

type Unvoiced = (With<PlayerConversation>, Without<Voicing>);

pub(super) fn blip(
    mut commands: Commands,
    lines: Query<(&CurrentLine, &Reveal, &Utterance), Unvoiced>,
    actors: Query<&TextBlips>,
    settings: Res<VoiceSettings>,
    mut typed: Local<Option<Typed>>,
) {
    for (line, reveal, utterance) in &lines {
        let is_chattering = settings.blips && utterance.played.is_none() && !reveal.is_complete();
        let speaker = line.actor().filter(|_| is_chattering);
        let Some((speaker, Ok(blips))) = speaker.map(|actor| (actor, actors.get(actor))) else {
            continue;
        };
        typed.take_if(|typed| typed.turn != line.turn);
        let typed = typed.get_or_insert(Typed {
            turn: line.turn,
            heard: 0,
            last_blip: f32::MIN,
        });
        let new = line.text().get(typed.heard..reveal.shown());
        typed.heard = reveal.shown();
        let letter = new.and_then(|new| new.chars().rfind(|c| c.is_alphanumeric()));
        if let Some(letter) = letter
            && utterance.silent_for >= typed.last_blip + SHORTEST_GAP
        {
            typed.last_blip = utterance.silent_for;
            // The same words always make the same tune.
            let lean = (u32::from(letter) * 7 % 11) as f32 / 5.0 - 1.0;
            let file = blips
                .sound
                .as_deref()
                .and_then(crate::audio::sound::asset_path);
            let source = file.map_or(SoundSource::Blip, SoundSource::File);
            let sound = StorySound::new(source)
                .spoken_by(speaker)
                .with_volume(blips.volume)
                .with_speed(blips.pitch * (1.0 + lean * blips.variation));
            commands.spawn((Name::new("Blip"), sound, Blip));
        }
    }
}

/// On a blip, which has a speaker for the sake of its volume and does not move their mouth.
#[derive(Component)]
pub(super) struct Blip;
