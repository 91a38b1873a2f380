//! What has been improvised in a playthrough, and its saved form.

use std::collections::BTreeMap;

use greenroom_story::{Line, LineId, Locale, SpeakerName, Story};
use serde::{Deserialize, Deserializer, Serialize, de};

use crate::reply::{Reply, Subject};

const VERSION: u32 = 1;
/// For each speaker. Older ones are forgotten, so that a save stays small.
const MOST_EXCHANGES: usize = 32;

/// Words that a model wrote. Mark them as such, and never play an actor's recording for them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Said {
    pub(crate) text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mood: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) gesture: Option<String>,
}

impl Said {
    /// Plain text, with no markup.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// One of the [allowed moods](crate::Guards::with_moods), unless the writer gave the line one.
    pub fn mood(&self) -> Option<&str> {
        self.mood.as_deref()
    }

    /// One of the [allowed gestures](crate::Guards::with_gestures), on the same terms.
    pub fn gesture(&self) -> Option<&str> {
        self.gesture.as_deref()
    }
}

/// Each speaker's free talk, and how each line was last worded.
///
/// Store it with `save.set_section(Memory::SECTION, &memory)`. It holds what the player typed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Memory {
    version: Version,
    talks: BTreeMap<SpeakerName, Vec<Exchange>>,
    lines: BTreeMap<LineId, Wording>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Exchange {
    typed: String,
    said: Said,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Wording {
    /// A wording is only good for the text that it was made from.
    written: String,
    said: Said,
}

impl Memory {
    /// The name of its section in a save.
    pub const SECTION: &str = "greenroom.improvise";

    /// Notes what a reply has shown, or that it fell back. Call it whenever a poll gives anything but
    /// [`Waiting`](crate::Progress::Waiting), so that a save in mid-answer has the words so far.
    pub fn keep(&mut self, reply: &mut Reply) {
        match (&reply.subject, reply.said().cloned()) {
            (Subject::Line { line, written }, Some(said)) => {
                let written = written.clone();
                self.lines
                    .insert(line.id().clone(), Wording { written, said });
            }
            (Subject::Line { line, .. }, None) => drop(self.lines.remove(line.id())),
            (Subject::Answer { speaker, typed }, Some(said)) => {
                let talk = self.talks.entry(speaker.clone()).or_default();
                talk.pop_if(|last| reply.is_kept && last.typed == *typed);
                let typed = typed.clone();
                talk.push(Exchange { typed, said });
                talk.drain(..talk.len().saturating_sub(MOST_EXCHANGES));
                reply.is_kept = true;
            }
            (Subject::Answer { .. }, None) => {}
        }
    }

    /// How a line was worded when it was last shown, to show it again after a load. There is none
    /// if it fell back, or if a patch, a value or the language has changed its written text since.
    pub fn wording(&self, line: &Line, story: &Story, locale: &Locale) -> Option<&Said> {
        let wording = self.lines.get(line.id())?;
        (wording.written == story.text(line, locale).text()).then_some(&wording.said)
    }

    /// Notes that a line was shown as written, with no request made for it.
    #[doc(hidden)]
    pub fn forget_wording(&mut self, line: &Line) {
        self.lines.remove(line.id());
    }

    /// What the player typed to a speaker, and the answers, oldest first.
    pub fn exchanges(&self, speaker: &str) -> impl DoubleEndedIterator<Item = (&str, &Said)> {
        let talk = self.talks.get(speaker).into_iter().flatten();
        talk.map(|exchange| (&*exchange.typed, &exchange.said))
    }

    /// Forgets a speaker's free talk.
    pub fn forget(&mut self, speaker: &str) {
        self.talks.remove(speaker);
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Version;

impl Serialize for Version {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(VERSION)
    }
}

impl<'de> Deserialize<'de> for Version {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            ..=VERSION => Ok(Self),
            found => Err(de::Error::custom(format_args!(
                "it has version {found}, newer than the {VERSION} that this game reads; update the game"
            ))),
        }
    }
}
