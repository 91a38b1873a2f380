//! The command that lets the player type.

use greenroom_story::{Diagnostic, Locale, SpeakerName, Story};
use serde::{Deserialize, Serialize};

const USUAL_TURNS: u32 = 3;
const MOST_TURNS: u32 = 100;

/// A `<<free_talk SPEAKER TURNS>>` that is under way, from [`Improviser::open`](crate::Improviser::open).
///
/// Finish the command when no turns are left, or when the player leaves. It can go in a save.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FreeTalk {
    pub(crate) speaker: SpeakerName,
    pub(crate) turns_left: u32,
}

impl FreeTalk {
    /// Free talk that no command opened, as for a rehearsal.
    pub fn new(speaker: impl Into<SpeakerName>, turns: u32) -> Self {
        Self {
            speaker: speaker.into(),
            turns_left: turns,
        }
    }

    pub(crate) fn from_words(words: &[&str]) -> Result<Self, Diagnostic> {
        let read = match words {
            [speaker] => Some((speaker, USUAL_TURNS)),
            [speaker, turns] => turns.parse().ok().map(|turns| (speaker, turns)),
            _ => None,
        };
        match read {
            Some((speaker, turns @ 1..=MOST_TURNS)) => Ok(Self::new(*speaker, turns)),
            _ => {
                let message = format!("`free_talk` takes a speaker, and 1 to {MOST_TURNS} turns");
                Err(Diagnostic::warning("free-talk", message)
                    .with_remedy("write it as `free_talk Miller 3`"))
            }
        }
    }

    /// Who answers.
    pub fn speaker(&self) -> &SpeakerName {
        &self.speaker
    }

    /// How many more times the player may type.
    pub fn turns_left(&self) -> u32 {
        self.turns_left
    }

    /// The written words for a reply that falls back, with their markup: the message
    /// `unanswered-SPEAKER`, or else `unanswered`, or else three dots.
    pub fn unanswered(&self, story: &Story, locale: &Locale) -> String {
        let own = story.message(&format!("unanswered-{}", self.speaker), locale, &[]);
        own.or_else(|| story.message("unanswered", locale, &[]))
            .unwrap_or_else(|| "...".into())
    }
}
