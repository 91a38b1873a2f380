//! A line as it would be said: its sounds, stresses and phrases, in any language.

mod lips;

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

pub use lips::Lips;

/// No line is acted for more letters than this.
const MOST_LETTERS: usize = 4_000;
/// The least time between two stresses.
const STRESS_GAP: f32 = 0.42;
/// A pause this long is for the listener to fill.
const LONG_PAUSE: f32 = 0.8;

const STOPS: &str = ".!?…。！？؟۔।॥‼⁉⁈";
const BREAKS: &str = ",;:—–、，；：،؛";
const QUESTIONS: &str = "?？؟⁉⁈\u{37E}";
const EXCLAMATIONS: &str = "!！‼⁉⁈";

/// The timing of one line, at an unhurried pace.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Speech {
    /// The second at which each shape of the lips begins.
    sounds: Vec<(f32, Lips, f32)>,
    /// Each stress's second and strength.
    pub(crate) stresses: Vec<(f32, f32)>,
    pub(crate) phrases: Vec<Phrase>,
    long_pause: Option<f32>,
    seconds: f32,
    charge: f32,
}

/// The words between two breaths.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Phrase {
    pub seconds: Range<f32>,
    pub is_question: bool,
}

impl Speech {
    /// Times plain text.
    pub fn new(text: &str) -> Self {
        Self::marked(text, &[], &[])
    }

    /// Times text with `emphasis` on these ranges of bytes, and `pauses` of so many seconds before
    /// these bytes.
    pub fn marked(text: &str, emphasis: &[Range<usize>], pauses: &[(usize, f32)]) -> Self {
        let end = text.char_indices().nth(MOST_LETTERS);
        let text = &text[..end.map_or(text.len(), |it| it.0)];
        let mut speech = Self::default();
        let (mut candidates, mut is_emphatic, mut is_new_phrase) = (Vec::new(), false, true);
        let is_all_capitals = !text.chars().any(char::is_lowercase);
        for (start, word) in text.split_word_bound_indices() {
            let bytes = start..start + word.len();
            for &(_, seconds) in pauses.iter().filter(|it| bytes.contains(&it.0)) {
                speech.pause(if seconds > 0.0 {
                    seconds.min(60.0)
                } else {
                    0.0
                });
                is_new_phrase = true;
            }
            let has = |marks: &str| word.chars().any(|it| marks.contains(it));
            if !word.chars().any(char::is_alphanumeric) {
                if let Some(phrase) = speech.phrases.last_mut() {
                    phrase.is_question |= has(QUESTIONS);
                }
                if let Some((_, strength)) = candidates.last_mut().filter(|_| has(EXCLAMATIONS)) {
                    *strength = f32::max(*strength, 1.2);
                }
                match (has(STOPS), has(BREAKS)) {
                    (true, _) => speech.pause(0.26),
                    (_, true) => speech.pause(0.16),
                    _ => speech.seconds += 0.02,
                }
                is_new_phrase |= has(STOPS) || has(BREAKS);
                continue;
            }
            let began = speech.seconds;
            let letters = speech.sound_out(word);
            let is_shouted =
                !is_all_capitals && word.chars().filter(|it| it.is_uppercase()).count() > 2;
            let is_marked = is_shouted
                || emphasis
                    .iter()
                    .any(|it| it.start < bytes.end && start < it.end);
            is_emphatic |= is_marked;
            // In every language, the words that carry the sense are the longer ones.
            let strength = if is_marked {
                1.5
            } else {
                (0.25 + 0.1 * letters).min(0.95)
            };
            candidates.push((began + (0.3 * (speech.seconds - began)).min(0.15), strength));
            match speech.phrases.last_mut().filter(|_| !is_new_phrase) {
                Some(phrase) => phrase.seconds.end = speech.seconds,
                None => speech.phrases.push(Phrase {
                    seconds: began..speech.seconds,
                    is_question: false,
                }),
            }
            is_new_phrase = false;
        }
        speech.seconds = speech.phrases.last().map_or(0.0, |it| it.seconds.end);
        speech.stresses = strongest(candidates);
        speech.charge = charge(text, is_emphatic);
        speech
    }

    /// How long it takes to say.
    pub fn seconds(&self) -> f32 {
        self.seconds
    }

    /// How intense it reads, from 0 to 1, by its punctuation, emphasis and length.
    pub fn charge(&self) -> f32 {
        self.charge
    }

    /// The second at which its first long pause begins.
    pub fn long_pause(&self) -> Option<f32> {
        self.long_pause
    }

    /// The lips' shape at a second, and how fully it is made.
    pub(crate) fn lips(&self, at: f32) -> (Lips, f32) {
        let begun = self.sounds.partition_point(|it| it.0 <= at);
        let sound = self.sounds[..begun].last().filter(|_| at < self.seconds);
        sound.map_or((Lips::Closed, 0.0), |it| (it.1, it.2))
    }

    fn pause(&mut self, seconds: f32) {
        if seconds >= LONG_PAUSE && !self.phrases.is_empty() {
            self.long_pause.get_or_insert(self.seconds);
        }
        self.sounds.push((self.seconds, Lips::Closed, 0.0));
        self.seconds += seconds;
    }

    /// Adds a word's sounds, and gives its length in Latin letters.
    fn sound_out(&mut self, word: &str) -> f32 {
        let began = self.seconds;
        for (index, letter) in word.chars().enumerate() {
            for (lips, fullness, seconds) in lips::of(letter, index) {
                self.sounds.push((self.seconds, lips, fullness));
                self.seconds += seconds;
            }
        }
        (self.seconds - began) * 15.0
    }
}

/// The candidates that no stronger one is near, in order.
fn strongest(mut candidates: Vec<(f32, f32)>) -> Vec<(f32, f32)> {
    candidates.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut kept: Vec<(f32, f32)> = Vec::new();
    for candidate in candidates {
        let place = kept.partition_point(|it| it.0 < candidate.0);
        let mut neighbours = kept.iter().skip(place.saturating_sub(1)).take(2);
        if neighbours.all(|it| (it.0 - candidate.0).abs() >= STRESS_GAP) {
            kept.insert(place, candidate);
        }
    }
    kept
}

fn charge(text: &str, is_emphatic: bool) -> f32 {
    let count = |marks: &str| text.chars().filter(|&it| marks.contains(it)).count();
    let has = |any: &[&str]| any.iter().any(|it| text.contains(it));
    let (exclamations, letters) = (count(EXCLAMATIONS), text.graphemes(true).count());
    let is_shouted = text.chars().filter(|it| it.is_uppercase()).count() > 3
        && !text.chars().any(char::is_lowercase);
    let is_cut_off = text.trim_end().ends_with(['—', '–', '-']);
    let signs = [
        (exclamations > 0, 0.35),
        (exclamations > 1, 0.1),
        (
            has(&[
                "!!", "?!", "!?", "！！", "？！", "！？", "؟!", "‼", "⁉", "⁈",
            ]),
            0.4,
        ),
        (is_emphatic, 0.3),
        (is_shouted, 0.5),
        (is_cut_off || has(&["...", "…"]), 0.2),
        ((8..=28).contains(&letters), 0.1),
    ];
    let shown = signs.iter().filter(|sign| sign.0);
    shown.map(|sign| sign.1).sum::<f32>().min(1.0)
}
