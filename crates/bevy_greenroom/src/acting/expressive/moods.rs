//! A game's own moods.

use bevy::{platform::collections::HashMap, prelude::*};
use greenroom_acting::Mood;

/// The game's own words for `#mood`, beside the built-in ones. One of the same name replaces ours.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{CustomMood, Moods}};
/// fn add_moods(mut moods: ResMut<Moods>) {
///     moods.add("smug", CustomMood::like("calm").with_morph("mouthSmileLeft", 0.8));
/// }
/// ```
#[derive(Resource, Debug, Clone, Default)]
pub struct Moods(HashMap<String, CustomMood>);

impl Moods {
    /// Gives a word a meaning, in any case.
    pub fn add(&mut self, word: &str, mood: CustomMood) {
        self.0.insert(word.to_lowercase(), mood);
    }

    /// The built-in word that a word is filmed as.
    pub(crate) fn base<'a>(&'a self, word: &'a str) -> &'a str {
        self.custom(word).map_or(word, |it| &it.like)
    }

    pub(super) fn custom(&self, word: &str) -> Option<&CustomMood> {
        self.0.get(&word.to_lowercase())
    }

    pub(super) fn named(&self, word: &str) -> Option<Mood> {
        let mood = Mood::named(self.base(word));
        let energy = self.custom(word).and_then(|it| it.energy);
        energy.map_or(mood, |energy| {
            Some(mood.unwrap_or_default().with_energy(energy))
        })
    }
}

/// One of a game's [`Moods`].
#[derive(Debug, Clone, PartialEq)]
pub struct CustomMood {
    like: String,
    energy: Option<f32>,
    pub(super) morphs: Vec<(String, f32)>,
}

impl CustomMood {
    /// Is acted and filmed as a built-in mood is. `neutral` shows nothing.
    pub fn like(mood: impl Into<String>) -> Self {
        let like = mood.into();
        if Mood::named(&like).is_none() {
            let words = Vec::from_iter(Mood::words()).join(", ");
            warn!("no built-in mood is named `{like}`; use one of {words}");
        }
        Self {
            like,
            energy: None,
            morphs: Vec::new(),
        }
    }

    /// Also shows this morph target, on the models that have it.
    pub fn with_morph(mut self, name: impl Into<String>, weight: f32) -> Self {
        self.morphs.push((name.into(), weight));
        self
    }

    /// Makes movements this many times as large and quick, from 0 to 2.
    pub fn with_energy(mut self, energy: f32) -> Self {
        self.energy = Some(energy);
        self
    }
}
