//! What the director is told of the conversation.

use std::str::FromStr;

use crate::PersonId;

/// Something that happened in the conversation. Joining and leaving need no cue: the director sees
/// [`Set::people`](crate::Set::people) change.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cue {
    /// A line began. This also closes any choices.
    Line(Line),
    /// Choices are on screen, so the camera keeps still.
    ChoicesOpened,
    /// A choice was made.
    ChoicesClosed,
    /// This person has to choose. It follows [`ChoicesOpened`](Self::ChoicesOpened), and the shot
    /// turns to them if it can do so at once.
    Choosing(PersonId),
    /// Nobody speaks for a while. The silence plays on whoever was last spoken to.
    Pause,
    /// The line has a recording of this many seconds. One that is quicker than the speaker's
    /// others is more intense.
    Heard(f32),
}

impl From<Line> for Cue {
    fn from(line: Line) -> Self {
        Self::Line(line)
    }
}

/// A line of dialogue, as far as the camera cares.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Who speaks. Nobody, someone absent and someone with no body all cause no cut.
    pub speaker: Option<PersonId>,
    /// Who is spoken to. By default, the last other person to speak.
    pub addressee: Option<PersonId>,
    /// Its length. There is no cut for a single word.
    pub words: u32,
    /// How long it should take to read or hear.
    pub seconds: f32,
    /// The shot that the writer asked for.
    pub shot: Option<ShotHint>,
    /// The mood that the writer gave it.
    pub mood: Option<Mood>,
    /// Whether choices follow it. The camera is still while they are open, so it is on the speaker.
    pub opens_choices: bool,
    /// Whether it is a silence, such as `...`. It plays on its speaker, or else on whoever was last
    /// spoken to.
    pub is_silence: bool,
    /// Whether it may be a peak of the scene, as an exclamation or the last line is. The camera
    /// does not return to the master for it.
    pub is_emphatic: bool,
    /// How intense its words are, from 0 to 1. A director who
    /// [reads ahead](crate::Director::read_ahead) goes by this where there is no mood.
    pub charge: f32,
    /// The second at which it stops for a long pause, which such a director plays on the listener.
    pub pauses_at: Option<f32>,
}

impl Line {
    /// A line that nobody speaks, read at 200 words a minute after a short pause.
    pub fn narrated(words: u32) -> Self {
        let seconds = 0.8 + 0.3 * words as f32;
        Self {
            speaker: None,
            addressee: None,
            words,
            seconds,
            shot: None,
            mood: None,
            opens_choices: false,
            is_silence: false,
            is_emphatic: false,
            charge: 0.0,
            pauses_at: None,
        }
    }

    /// A line that someone speaks, at the same pace.
    pub fn spoken_by(speaker: PersonId, words: u32) -> Self {
        Self {
            speaker: Some(speaker),
            ..Self::narrated(words)
        }
    }

    /// Says who is spoken to.
    #[must_use]
    pub fn to(self, addressee: PersonId) -> Self {
        Self {
            addressee: Some(addressee),
            ..self
        }
    }

    /// Says how long it takes, such as the length of its recording.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    /// Asks for a shot. It is granted if it is legal, once the shot on screen has had its time.
    #[must_use]
    pub fn with_shot(self, shot: ShotHint) -> Self {
        Self {
            shot: Some(shot),
            ..self
        }
    }

    /// Sets the mood, which fades over the next lines.
    #[must_use]
    pub fn with_mood(self, mood: Mood) -> Self {
        Self {
            mood: Some(mood),
            ..self
        }
    }
}

/// A writer's request for a shot. It parses from the word given with each variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShotHint {
    /// `wide`: everyone.
    Wide,
    /// `two`: the speaker and the addressee.
    TwoShot,
    /// `shoulder`: the speaker, over the addressee's shoulder.
    OverTheShoulder,
    /// `single`: the speaker alone.
    Single,
    /// `close`: the speaker's face.
    CloseUp,
    /// `listener`: the addressee.
    Listener,
    /// `hold`: no cut.
    Hold,
}

/// A word that names no [`ShotHint`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no shot is called `{0}`; use wide, two, shoulder, single, close, listener or hold")]
pub struct UnknownShotHint(String);

impl FromStr for ShotHint {
    type Err = UnknownShotHint;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word
            .to_ascii_lowercase()
            .replace(['-', '_', ' '], "")
            .as_str()
        {
            "wide" | "master" | "group" | "groupwide" => Ok(Self::Wide),
            "two" | "twoshot" => Ok(Self::TwoShot),
            "shoulder" | "ots" | "overtheshoulder" => Ok(Self::OverTheShoulder),
            "single" | "medium" => Ok(Self::Single),
            "close" | "closeup" => Ok(Self::CloseUp),
            "listener" | "reaction" => Ok(Self::Listener),
            "hold" | "stay" => Ok(Self::Hold),
            _ => Err(UnknownShotHint(word.to_owned())),
        }
    }
}

/// How charged a line is. The more, the closer the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// Back to over-the-shoulder shots.
    Calm,
    /// Singles.
    Tense,
    /// Close-ups.
    Intense,
}

impl Mood {
    /// The mood that a writer's word implies. Moods also choose portraits, so an unknown word is
    /// no mistake: it means nothing to the camera.
    pub fn from_word(word: &str) -> Option<Self> {
        match word.trim().to_ascii_lowercase().as_str() {
            "calm" | "happy" | "warm" | "relaxed" | "cheerful" => Some(Self::Calm),
            "tense" | "worried" | "sad" | "serious" | "nervous" | "suspicious" => Some(Self::Tense),
            "intense" | "angry" | "afraid" | "shocked" | "furious" | "intimate" => {
                Some(Self::Intense)
            }
            _ => None,
        }
    }

    pub(crate) fn intensity(self) -> f32 {
        match self {
            Self::Calm => 0.0,
            Self::Tense => 0.65,
            Self::Intense => 1.0,
        }
    }
}
