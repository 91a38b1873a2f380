//! The game's limits on what a model may say.

pub(crate) mod inspector;
pub(crate) mod language;
mod names;

use std::{fmt, sync::Arc};

use crate::backend::Pending;
use crate::moderator::{Author, Moderator};
use crate::phrases::Phrases;

const MOODS: [&str; 9] = [
    "calm",
    "happy",
    "warm",
    "worried",
    "sad",
    "serious",
    "suspicious",
    "angry",
    "shocked",
];
const GESTURES: [&str; 6] = ["nod", "shake", "shrug", "point", "wave", "think"];

/// The game's part in checking a reply. Every [`Guard`](crate::Guard) is always on.
#[derive(Clone)]
pub struct Guards {
    pub(crate) max_length: usize,
    pub(crate) banned: Phrases,
    pub(crate) names: Vec<String>,
    pub(crate) moods: Vec<String>,
    pub(crate) gestures: Vec<String>,
    moderator: Option<Arc<dyn Moderator>>,
}

fn strings(words: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    words.into_iter().map(Into::into).collect()
}

impl Default for Guards {
    fn default() -> Self {
        Self {
            max_length: 280,
            banned: Phrases::default(),
            names: Vec::new(),
            moods: strings(MOODS),
            gestures: strings(GESTURES),
            moderator: None,
        }
    }
}

impl Guards {
    /// The most characters in a reply. The default is 280. A written line that is longer allows
    /// its own length.
    pub fn with_max_length(mut self, characters: usize) -> Self {
        self.max_length = characters;
        self
    }

    /// What neither the model nor the player may say. There is no built-in list.
    pub fn with_banned(mut self, phrases: Phrases) -> Self {
        self.banned = phrases;
        self
    }

    /// Names that anyone may say though they are not in the lore.
    pub fn with_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.names = strings(names);
        self
    }

    /// The moods that a reply may have. The default is `calm`, `happy`, `warm`, `worried`, `sad`,
    /// `serious`, `suspicious`, `angry` and `shocked`.
    pub fn with_moods(mut self, moods: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.moods = strings(moods);
        self
    }

    /// The gestures that a reply may have. The default is `nod`, `shake`, `shrug`, `point`, `wave`
    /// and `think`.
    pub fn with_gestures(mut self, gestures: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.gestures = strings(gestures);
        self
    }

    /// Has the last word on each sentence, and the first on what the player types.
    pub fn with_moderator(mut self, moderator: impl Moderator) -> Self {
        self.moderator = Some(Arc::new(moderator));
        self
    }

    pub(crate) fn moderate(&self, text: &str, author: Author) -> Pending<bool> {
        match &self.moderator {
            Some(moderator) => moderator.allows(text, author),
            None => Box::new(|| Some(Ok(true))),
        }
    }

    /// Whether the player's words may be sent.
    pub(crate) fn screen(&self, typed: &str) -> Pending<bool> {
        if typed.is_empty() || self.banned.find(typed).is_some() {
            return Box::new(|| Some(Ok(false)));
        }
        self.moderate(typed, Author::Player)
    }
}

impl fmt::Debug for Guards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guards")
            .field("max_length", &self.max_length)
            .field("has_moderator", &self.moderator.is_some())
            .finish_non_exhaustive()
    }
}
