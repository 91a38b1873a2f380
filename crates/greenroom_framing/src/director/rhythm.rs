//! Follows the talk, and says when a cut is worth considering.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::drama::{Drama, Standing};
use crate::cast::{Cast, Exchange};
use crate::geometry::within;
use crate::style::SHORTEST_HOLD;
use crate::{Cue, Line, Occasion, PersonId, Style};

/// Keeps the director's numbers apart from any other stream made from the same seed.
const STREAM: u64 = u64::from_be_bytes(*b"director");
const REACTION_SECONDS: f32 = 2.2;
/// A line's seconds allow this long after its last word.
const AFTER_WORDS: f32 = 1.0;
const MOST_BUILD_UP: f32 = 0.4;
/// How far a writer's mood fades toward the scene's own intensity with each line.
const MOOD_FADE: f32 = 0.08;

/// One speaker's lines since their listener was last shown.
#[derive(Default)]
struct Speech {
    lines: u32,
    seconds: f32,
}

impl Speech {
    /// Whether the next line should begin on the listener, because a speech made of short lines, or
    /// read quickly, leaves no time to cut away in the middle of one.
    fn passes_to_listener(&self, line: Line, style: &Style) -> bool {
        let is_short = line.seconds < REACTION_SECONDS + SHORTEST_HOLD;
        let length = self.seconds + if is_short { line.seconds } else { 0.0 };
        let is_plain =
            line.words > 1 && line.shot.is_none() && line.mood.is_none() && !line.opens_choices;
        is_plain && self.lines >= 2 && style.long_speech > 0.0 && length >= style.long_speech
    }
}

pub(super) struct Rhythm {
    random: Pcg32,
    chance: f32,
    present: Option<Vec<PersonId>>,
    exchange: Option<Exchange>,
    line: Option<Line>,
    line_age: f32,
    lines: u32,
    lines_since_wide: u32,
    /// How many lines in a row were dismissed unread.
    unread_lines: u32,
    speech: Speech,
    /// A writer's mood, until it has faded.
    mood: Option<f32>,
    choices_are_open: bool,
    cast_changed: bool,
    /// The next occasion within this line, and the line's age when it falls due.
    next: Option<(Occasion, f32)>,
    /// Present once the director has been given lines to read ahead.
    pub drama: Option<Drama>,
    /// Who has to choose, in the frame in which their choices open.
    chooser: Option<PersonId>,
}

impl Rhythm {
    pub fn new(seed: u64) -> Self {
        Self {
            random: Pcg32::new(seed, STREAM),
            chance: 0.5,
            present: None,
            exchange: None,
            line: None,
            line_age: 0.0,
            lines: 0,
            lines_since_wide: 0,
            unread_lines: 0,
            speech: Speech::default(),
            mood: None,
            choices_are_open: false,
            cast_changed: false,
            next: None,
            drama: None,
            chooser: None,
        }
    }

    pub fn advance(
        &mut self,
        dt: f32,
        cues: impl Iterator<Item = Cue>,
        cast: &Cast<'_>,
        style: &Style,
    ) {
        self.line_age += dt;
        let mut present: Vec<_> = cast.people().map(|body| body.id).collect();
        present.sort_unstable();
        self.cast_changed |= self
            .present
            .as_ref()
            .is_some_and(|before| *before != present);
        self.present = Some(present);
        self.chooser = None;
        for cue in cues {
            match cue {
                Cue::Line(line) => {
                    self.choices_are_open = false;
                    self.begin(line, cast, style);
                }
                Cue::ChoicesOpened => self.choices_are_open = true,
                Cue::ChoicesClosed => self.choices_are_open = false,
                Cue::Choosing(id) => self.chooser = cast.body(id).map(|body| body.id),
                Cue::Pause if self.lines > 0 => self.next = Some((Occasion::Reaction, 0.0)),
                Cue::Pause => {}
                Cue::Heard(seconds) => self.hear(within(seconds, 0.1, 3600.0, 0.1)),
            }
        }
        // Before anyone speaks, assume that the first to do so is not the player, who is listed first.
        let last = self
            .exchange
            .into_iter()
            .flat_map(|last| [Some(last.speaker), last.addressee])
            .flatten();
        let others = cast
            .people()
            .skip(1)
            .chain(cast.people())
            .map(|body| body.id);
        let speaker = last.chain(others).find(|&id| cast.person(id).is_some());
        let addressee = self.exchange.and_then(|last| last.addressee);
        self.exchange = speaker.map(|speaker| self.exchange_for(speaker, addressee, cast));
    }

    fn exchange_for(
        &self,
        speaker: PersonId,
        named: Option<PersonId>,
        cast: &Cast<'_>,
    ) -> Exchange {
        let last = self.exchange.filter(|_| self.lines > 0);
        let likely = [
            named,
            last.map(|last| last.speaker),
            last.and_then(|last| last.addressee),
        ];
        let mut candidates = likely
            .into_iter()
            .flatten()
            .chain(cast.people().map(|body| body.id));
        Exchange {
            speaker,
            addressee: candidates.find(|&id| id != speaker && cast.person(id).is_some()),
        }
    }

    fn begin(&mut self, line: Line, cast: &Cast<'_>, style: &Style) {
        let line = line.lasting(within(line.seconds, 0.0, 3600.0, 0.0));
        let was_unread = self
            .line
            .is_some_and(|last| self.line_age < (last.seconds / 2.0).min(1.0));
        self.unread_lines = if was_unread {
            self.unread_lines.saturating_add(1)
        } else {
            0
        };
        let mut occasion = Occasion::Line;
        if let Some(speaker) = line.speaker.filter(|&id| cast.person(id).is_some()) {
            if self.exchange.is_none_or(|last| last.speaker != speaker) {
                self.speech = Speech::default();
            }
            if self.speech.passes_to_listener(line, style) && self.unread_lines < 2 {
                occasion = Occasion::LongSpeech;
            }
            self.speech.seconds += line.seconds;
            self.speech.lines = self.speech.lines.saturating_add(1);
            self.exchange = Some(self.exchange_for(speaker, line.addressee, cast));
        }
        self.lines = self.lines.saturating_add(1);
        self.lines_since_wide = self.lines_since_wide.saturating_add(1);
        let base = self.base_intensity(style);
        let fading = self.mood.filter(|mood| (mood - base).abs() > MOOD_FADE);
        let faded = fading.map(|mood| mood + MOOD_FADE.copysign(base - mood));
        self.mood = line.mood.map(|mood| mood.intensity()).or(faded);
        if let Some(drama) = &mut self.drama {
            drama.begin(line, self.line);
            self.keep_peak();
        }
        self.chance = (self.random.next_u32() >> 8) as f32 / (1 << 24) as f32;
        (self.line, self.line_age) = (Some(line), 0.0);
        self.next = Some((occasion, 0.0));
    }

    /// A peak fades as a writer's mood does, so the scene stays with it.
    fn keep_peak(&mut self) {
        let own = self.standing().own;
        if own > self.mood.unwrap_or(0.0) {
            self.mood = Some(own);
        }
    }

    fn hear(&mut self, seconds: f32) {
        let Some(line) = &mut self.line else {
            return;
        };
        let seconds = seconds + AFTER_WORDS;
        self.drama.iter_mut().for_each(|it| it.hear(*line, seconds));
        let stretch = seconds / line.seconds.max(AFTER_WORDS);
        line.pauses_at = line.pauses_at.map(|at| at * stretch);
        line.seconds = seconds;
        self.keep_peak();
        self.next = match self.next {
            Some((occasion, at)) => Some((occasion, at * stretch)),
            None => self.reaction(),
        };
    }

    /// When a long pause or a blow in this line should be seen to land.
    fn reaction(&self) -> Option<(Occasion, f32)> {
        let line = self.line.filter(|_| self.drama.is_some());
        let line = line.filter(|it| it.shot.is_none() && !it.opens_choices && it.words > 0)?;
        let end = (self.standing().is_blow).then_some(line.seconds - AFTER_WORDS);
        let pause = line.pauses_at.filter(|&at| at > self.line_age);
        Some((Occasion::Reaction, pause.or(end)?))
    }

    /// The occasion that has fallen due, if any. Only ask when a cut is allowed: it is then spent.
    pub fn take_occasion(&mut self, style: &Style) -> Option<Occasion> {
        let due = self
            .next
            .filter(|&(_, at)| at <= self.line_age)
            .map(|(occasion, _)| occasion);
        if let Some(occasion) = due {
            let reaction = self.reaction().filter(|_| occasion != Occasion::Reaction);
            let next = reaction
                .into_iter()
                .chain(self.occasion_after(occasion, style));
            self.next = next.min_by(|a, b| a.1.total_cmp(&b.1));
        }
        // A question that has not had its own shot yet keeps it.
        let is_asked = due.is_none() || self.line.is_some_and(|line| !line.opens_choices);
        let due = self
            .chooser
            .filter(|_| is_asked)
            .map(|_| Occasion::Choosing)
            .or(due);
        if self.cast_changed && (!self.choices_are_open || due.is_some()) {
            self.cast_changed = false;
            return Some(Occasion::CastChanged);
        }
        due
    }

    fn occasion_after(&mut self, occasion: Occasion, style: &Style) -> Option<(Occasion, f32)> {
        let speaker = self.exchange.map(|exchange| exchange.speaker);
        let line = self
            .line
            .filter(|line| line.shot.is_none() && line.speaker == speaker && !line.opens_choices)?;
        let (next, at) = match occasion {
            Occasion::Line
                if style.long_speech > 0.0 && self.speech.seconds >= style.long_speech =>
            {
                let at = line.seconds * (0.52 + 0.1 * self.chance);
                (Occasion::LongSpeech, at.max(self.line_age + SHORTEST_HOLD))
            }
            Occasion::LongSpeech | Occasion::Reaction => {
                self.speech = Speech::default();
                (Occasion::SpeechGoesOn, self.line_age + REACTION_SECONDS)
            }
            _ => return None,
        };
        // A shot that the line would not outlast only delays the next speaker's.
        (at + SHORTEST_HOLD <= line.seconds).then_some((next, at))
    }

    /// A line that arrives with its choices may cut at once, but not later, under the player's hand.
    /// Only the question itself still gets its shot, when the hold is over.
    pub fn drop_cut_during_choices(&mut self) {
        if self.choices_are_open && !self.line.is_some_and(|line| line.opens_choices) {
            self.next = None;
        }
    }

    pub fn saw_wide(&mut self) {
        self.lines_since_wide = 0;
    }

    fn base_intensity(&self, style: &Style) -> f32 {
        let built = style.build_up * self.lines.saturating_sub(1) as f32;
        (style.intensity + built.min(MOST_BUILD_UP)).min(1.0)
    }

    pub fn intensity(&self, style: &Style) -> f32 {
        let own = self.mood.unwrap_or_else(|| self.base_intensity(style));
        match self.line.and_then(|line| line.mood) {
            Some(_) => own,
            None => own.max(self.standing().build),
        }
    }

    pub fn standing(&self) -> Standing {
        self.drama
            .as_ref()
            .map(|it| it.standing)
            .unwrap_or_default()
    }

    pub fn chooser(&self) -> Option<PersonId> {
        self.chooser
    }

    pub fn exchange(&self) -> Option<Exchange> {
        self.exchange
    }

    pub fn line(&self) -> Option<Line> {
        self.line
    }

    pub fn lines(&self) -> u32 {
        self.lines
    }

    pub fn lines_since_wide(&self) -> u32 {
        self.lines_since_wide
    }

    pub fn is_hurried(&self) -> bool {
        self.unread_lines >= 2 && self.line_age < 1.0
    }

    pub fn chance(&self) -> f32 {
        self.chance
    }

    pub fn choices_are_open(&self) -> bool {
        self.choices_are_open
    }
}
