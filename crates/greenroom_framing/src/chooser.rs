//! Which shot would be best, before asking whether it is legal.

use std::fmt;

use crate::{Coverage, Line, PersonId, Shot, ShotHint, ShotKind, Style};

const SINGLES_FROM: f32 = 0.4;
const CLOSE_UPS_FROM: f32 = 0.75;
/// Above what a long scene builds up to by itself, so that it takes a mood or a style.
const PEAK_FROM: f32 = 0.45;

/// The seconds of a line that need not be seen.
const BRIEF: f32 = 2.1;

/// Past this slope between two people's eyes, a shoulder no longer makes a foreground.
const STEEP_EYELINE: f32 = 20f32.to_radians();

/// Ranks the shots that a moment calls for. The director takes the first that is legal, and has
/// fallbacks of its own, so a chooser cannot break a hard rule. A closure is one.
pub trait ShotChooser: Send + Sync {
    /// The wishes for this moment, best first.
    fn wishes(&mut self, beat: &Beat<'_>) -> Vec<Wish>;
}

impl<F: FnMut(&Beat<'_>) -> Vec<Wish> + Send + Sync> ShotChooser for F {
    fn wishes(&mut self, beat: &Beat<'_>) -> Vec<Wish> {
        self(beat)
    }
}

/// A shot that a [`ShotChooser`] would like. Wishing for the one on screen keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wish {
    /// No cut.
    Stay,
    /// Everyone: a two-shot of two people, and otherwise a group wide.
    Wide,
    /// The speaker and the addressee.
    TwoShot,
    /// This person, past the shoulder of the one they talk with.
    OverTheShoulder(PersonId),
    /// This person alone.
    Single(PersonId),
    /// This person's face.
    CloseUp(PersonId),
}

/// Why the director is thinking of a cut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occasion {
    /// Nothing is on film yet.
    Opening,
    /// A line began.
    Line,
    /// A speech has gone on for long enough to show its listener.
    LongSpeech,
    /// The listener has been shown, and the speech goes on.
    SpeechGoesOn,
    /// Someone joined or left.
    CastChanged,
    /// The shot on screen is no longer legal.
    ShotBroken,
    /// A silence or a blow has fallen on the listener.
    Reaction,
    /// Choices have opened, and [`Beat::chooser`] has to answer.
    Choosing,
}

impl fmt::Display for Occasion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Opening => "opening",
            Self::Line => "new line",
            Self::LongSpeech => "long speech",
            Self::SpeechGoesOn => "the speech goes on",
            Self::CastChanged => "someone joined or left",
            Self::ShotBroken => "the shot stopped working",
            Self::Reaction => "reaction",
            Self::Choosing => "a choice to make",
        })
    }
}

/// A moment at which the director could cut.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Beat<'a> {
    /// Why now.
    pub occasion: Occasion,
    /// The latest line, as it was cued.
    pub line: Option<Line>,
    /// The last person on the set to speak.
    pub speaker: PersonId,
    /// Whom they spoke to, unless they are alone.
    pub addressee: Option<PersonId>,
    /// The person whose eyes are the camera, in first person.
    pub viewer: Option<PersonId>,
    /// The shot on screen, if it is still legal.
    pub current: Option<&'a Shot>,
    /// How many lines there have been, the latest included.
    pub lines: u32,
    /// How many lines have begun since a wide or a two-shot was last on screen.
    pub lines_since_wide: u32,
    /// Whether the speaker has turned to someone new since the shot on screen began.
    pub new_addressee: bool,
    /// From 0 to 1, out of the style, the scene's length and the writer's moods.
    pub intensity: f32,
    /// The angle between the horizon and the line from the speaker's eyes to the addressee's.
    pub eyeline_slope: f32,
    /// Whether the player is advancing much faster than anyone reads.
    pub hurried: bool,
    /// A number from 0 up to 1 out of the director's seeded stream, new for each line.
    pub chance: f32,
    /// Whether a peak, a choice or the end is a few lines away. This and the next two need a
    /// director who [reads ahead](crate::Director::read_ahead).
    pub is_building: bool,
    /// Whether the line is one of several short ones that two people trade.
    pub is_quick_exchange: bool,
    /// Who says the next line.
    pub next_speaker: Option<PersonId>,
    /// Who has to choose, as choices open.
    pub chooser: Option<PersonId>,
    /// The stage's style.
    pub style: &'a Style,
}

/// The built-in chooser, which follows the rhythm rules. Wrap it to change only some moments.
#[derive(Clone, Copy, Debug, Default)]
pub struct FilmGrammar;

impl ShotChooser for FilmGrammar {
    fn wishes(&mut self, beat: &Beat<'_>) -> Vec<Wish> {
        let mut wishes = match (beat.line.and_then(|line| line.shot), beat.occasion) {
            (None, _) | (_, Occasion::CastChanged) => Vec::new(),
            (Some(ShotHint::Hold), _) => vec![Wish::Stay],
            (_, Occasion::Reaction | Occasion::Choosing) => Vec::new(),
            (Some(hint), _) => hinted(beat, hint),
        };
        wishes.extend(unhinted(beat));
        wishes
    }
}

fn hinted(beat: &Beat<'_>, hint: ShotHint) -> Vec<Wish> {
    let subject = on_screen(beat);
    match hint {
        ShotHint::Wide => vec![Wish::Wide],
        ShotHint::TwoShot => vec![Wish::TwoShot],
        ShotHint::OverTheShoulder => vec![Wish::OverTheShoulder(subject)],
        ShotHint::Single => vec![Wish::Single(subject)],
        ShotHint::CloseUp => vec![Wish::CloseUp(subject)],
        ShotHint::Listener => listener(beat),
        ShotHint::Hold => vec![Wish::Stay],
    }
}

fn unhinted(beat: &Beat<'_>) -> Vec<Wish> {
    let is_on_wide = beat.current.is_some_and(|shot| shot.kind.is_wide());
    match beat.occasion {
        Occasion::Line => new_line(beat),
        _ if beat.style.coverage == Coverage::MasterOnly => vec![Wish::Wide],
        Occasion::Opening if beat.viewer.is_some() => cover(beat, on_screen(beat)),
        Occasion::Opening | Occasion::CastChanged => vec![Wish::Wide],
        // A listener means little until the speaker has been seen.
        Occasion::LongSpeech if is_on_wide => cover(beat, on_screen(beat)),
        Occasion::Choosing => {
            let chooser = beat.chooser.map(|id| cover(beat, id));
            [chooser.unwrap_or_default(), vec![Wish::Stay]].concat()
        }
        Occasion::LongSpeech | Occasion::Reaction => [listener(beat), vec![Wish::Stay]].concat(),
        Occasion::SpeechGoesOn => cover(beat, on_screen(beat)),
        Occasion::ShotBroken if beat.lines <= 1 && beat.viewer.is_none() => vec![Wish::Wide],
        Occasion::ShotBroken => cover(beat, on_screen(beat)),
    }
}

fn new_line(beat: &Beat<'_>) -> Vec<Wish> {
    let line = beat.line.unwrap_or(Line::narrated(0));
    let is_spoken = line.speaker == Some(beat.speaker);
    let is_question = is_spoken && line.opens_choices;
    let is_worth_a_cut =
        line.is_silence || is_question || (is_spoken && (line.words > 1 || line.mood.is_some()));
    let mut wishes = Vec::new();
    // A brief aside is heard over the person who is about to go on.
    let is_aside = line.seconds <= BRIEF
        && !(is_question || line.is_silence || line.is_emphatic || line.mood.is_some())
        && beat.intensity < SINGLES_FROM
        && beat.next_speaker != line.speaker
        && (beat.current).is_some_and(|it| it.subject.is_some() && it.subject == beat.next_speaker);
    if beat.is_quick_exchange && beat.viewer.is_none() && beat.intensity < CLOSE_UPS_FROM {
        let has_both = |shot: &Shot| {
            let mut pair = beat.addressee.iter().chain([&beat.speaker]);
            pair.all(|id| shot.framed.contains(id))
        };
        wishes.extend(beat.current.is_some_and(has_both).then_some(Wish::Stay));
        wishes.push(Wish::TwoShot);
    }
    if !is_worth_a_cut || is_aside {
        wishes.push(Wish::Stay);
    }
    let is_peak = beat.is_building
        || is_question
        || line.is_silence
        || line.is_emphatic
        || beat.intensity >= PEAK_FROM;
    let every = beat.style.wide_every as f32;
    let needs_air = every > 0.0
        && !is_peak
        && beat.lines_since_wide as f32 >= every * (0.85 + 0.4 * beat.chance);
    let is_skipping = beat.hurried && !is_question;
    let wants_master = beat.viewer.is_none() && (beat.lines <= 1 || is_skipping || needs_air);
    if wants_master || beat.style.coverage == Coverage::MasterOnly {
        wishes.push(Wish::Wide);
    }
    if line.is_silence && !is_spoken {
        wishes.extend(listener(beat));
    }
    wishes.extend(cover(beat, on_screen(beat)));
    wishes
}

/// The speaker, or whoever they address if the speaker is the camera.
fn on_screen(beat: &Beat<'_>) -> PersonId {
    let speaker_is_camera = beat.viewer == Some(beat.speaker);
    beat.addressee
        .filter(|_| speaker_is_camera)
        .unwrap_or(beat.speaker)
}

fn listener(beat: &Beat<'_>) -> Vec<Wish> {
    let listener = beat.addressee.filter(|&id| Some(id) != beat.viewer);
    listener.map(|id| cover(beat, id)).unwrap_or_default()
}

/// Shots of one person, as close as the scene is intense.
fn cover(beat: &Beat<'_>, subject: PersonId) -> Vec<Wish> {
    let mut wishes = Vec::new();
    let wants_close_up = beat.intensity >= CLOSE_UPS_FROM;
    if wants_close_up {
        wishes.push(Wish::CloseUp(subject));
    }
    // A shoulder shot and a single are too alike to cut between, so that step waits for a reverse.
    let is_covered = beat.current.is_some_and(|shot| {
        shot.subject == Some(subject) && (wants_close_up || shot.kind != ShotKind::CloseUp)
    });
    if is_covered && !beat.new_addressee {
        wishes.push(Wish::Stay);
    }
    let has_shoulder =
        beat.addressee.is_some() && beat.viewer.is_none() && beat.eyeline_slope <= STEEP_EYELINE;
    if has_shoulder && beat.intensity < SINGLES_FROM {
        wishes.push(Wish::OverTheShoulder(subject));
    }
    wishes.push(Wish::Single(subject));
    wishes
}
