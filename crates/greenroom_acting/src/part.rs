//! One character's behaviour, from what is said to how they hold themselves.

mod eyes;
mod feelings;
mod hands;
mod head;

use std::sync::Arc;

use glam::{Vec2, Vec3, vec3};

use crate::{
    Bearing, Gesture, Lips, Mood, Speech,
    bearing::Shape,
    dice::Dice,
    gesture::Maker,
    motion::{Spring, drift},
};

/// How quickly lips follow, a second.
const LIP_RATE: f32 = 32.0;
/// A line with this much charge and no mood is a blow.
const BLOW: f32 = 0.7;
/// What is left of unasked movement when motion is reduced.
const REDUCED: f32 = 0.25;

/// A recording of the line that is being said or heard.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Voice {
    /// How much has played, from 0 to 1.
    pub played: f32,
    /// From 0 to 1, beside its own loud parts.
    pub loudness: f32,
    /// The mouth's shape, if the recording has cues.
    pub lips: Option<Lips>,
}

/// What a [`Part`] is told in each frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Circumstances {
    /// The line's recording, while it plays.
    pub voice: Option<Voice>,
    /// Whether the line stands still, as while its recording loads.
    pub is_held_up: bool,
    /// Whom they look at, as [`Body::sight`](crate::Body::sight) gives it.
    pub sight: Option<Vec2>,
    /// 1 or -1 if a camera is to their left or right. They look away on that side.
    pub open_side: Option<f32>,
    /// Their mood when no line has given them one.
    pub mood: Mood,
    /// Scales their movements.
    pub size: f32,
    /// Scales how quickly and how often they move.
    pub pace: f32,
    /// Whether to leave out swaying, darting and most of the movement that nobody asked for.
    pub reduced_motion: bool,
    /// Whether something else moves their lips.
    pub leaves_lips: bool,
    /// Which hands may move with their words.
    pub free_hands: [bool; 2],
    /// The hand for a gesture, if they have any: 0 is the left.
    pub best_hand: Option<usize>,
    /// The gesture that they are making, its age, and the way to whom it is for.
    pub gesture: Option<(Gesture, f32, Vec3)>,
}

impl Default for Circumstances {
    fn default() -> Self {
        Self {
            voice: None,
            is_held_up: false,
            sight: None,
            open_side: None,
            mood: Mood::default(),
            size: 1.0,
            pace: 1.0,
            reduced_motion: false,
            leaves_lips: false,
            free_hands: [true; 2],
            best_hand: Some(1),
            gesture: None,
        }
    }
}

/// A line that is being said or heard.
struct Line {
    speech: Arc<Speech>,
    mood: Option<Mood>,
    is_own: bool,
    /// The second of `speech` that has been reached.
    at: f32,
    is_voiced: bool,
    /// How many phrases have begun and ended, and how many stresses have passed.
    begun: usize,
    ended: usize,
    stressed: usize,
}

/// What every habit knows of a frame.
struct Moment<'a> {
    now: f64,
    seconds: f32,
    given: &'a Circumstances,
    mood: Mood,
    /// The size and the pace of unasked movement, with the mood counted in.
    size: f32,
    pace: f32,
}

impl Moment<'_> {
    fn since(&self, then: f64) -> f32 {
        (self.now - then) as f32
    }
}

/// One character's behaviour. The same seed and the same lines give the same performance.
pub struct Part {
    now: f64,
    dice: Dice,
    phase: f64,
    breaths: f64,
    line: Option<Line>,
    feelings: feelings::Feelings,
    eyes: eyes::Eyes,
    head: head::Head,
    hands: hands::Hands,
    lips: [f32; Lips::ALL.len()],
    /// The voice's loudness over the last half second.
    level: Spring<f32>,
    gesture: Option<(Gesture, f32, Maker)>,
    gesture_strength: Spring<f32>,
    bearing: Bearing,
}

impl Part {
    /// Someone at rest.
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed, b"reaction");
        Self {
            now: 0.0,
            phase: dice.between(0.0, 100.0).into(),
            dice,
            breaths: 0.0,
            line: None,
            feelings: feelings::Feelings::new(),
            eyes: eyes::Eyes::new(seed),
            head: head::Head::new(seed),
            hands: hands::Hands::new(seed),
            lips: Default::default(),
            level: Spring::default(),
            gesture: None,
            gesture_strength: Spring::default(),
            bearing: Bearing::default(),
        }
    }

    /// Begins to say a line.
    pub fn say(&mut self, speech: Arc<Speech>, mood: Option<Mood>) {
        self.feelings.speak(self.now, mood, &speech);
        self.begin(speech, mood, true);
    }

    /// Begins to hear someone else's line.
    pub fn hear(&mut self, speech: Arc<Speech>, mood: Option<Mood>) {
        if let Some(mood) = mood {
            let delay = (0.45 * speech.seconds()).clamp(0.5, 2.0);
            self.feelings
                .answer(self.now + f64::from(delay), mood.answer());
        }
        self.begin(speech, mood, false);
    }

    /// The line is over, whether or not all of it was said.
    pub fn drop_line(&mut self) {
        self.line = None;
        self.hands.lower(self.now);
    }

    /// A silence has fallen on them.
    pub fn take_in_silence(&mut self) {
        self.eyes.look_down(self.now);
        self.feelings.sigh(self.now);
    }

    /// Whether they are in the middle of their own words.
    pub fn is_speaking(&self) -> bool {
        (self.line.as_ref()).is_some_and(|it| it.is_own && it.at < it.speech.seconds())
    }

    /// Moves on by `seconds`.
    pub fn advance(&mut self, seconds: f32, given: &Circumstances) -> &Bearing {
        let seconds = if seconds > 0.0 { seconds.min(1.0) } else { 0.0 };
        self.now += f64::from(seconds);
        let (mood, energy) = self.feelings.current(self.now, given.mood);
        let within = |value: f32, least: f32| {
            if value >= least {
                value.min(2.0)
            } else {
                least
            }
        };
        let quiet = if given.reduced_motion { REDUCED } else { 1.0 };
        let moment = Moment {
            now: self.now,
            seconds,
            given,
            mood,
            size: (within(given.size, 0.0) * energy).min(1.8) * quiet,
            pace: within(given.pace, 0.4) * energy.sqrt().max(0.6),
        };
        self.follow_line(&moment);
        self.bearing = Bearing::default();
        self.breathe(&moment);
        self.feelings.show(&moment, &mut self.bearing);
        self.head.show(&moment, &mut self.bearing);
        self.hands
            .show(&moment, self.head.accent(&moment), &mut self.bearing);
        let is_speaking = self.is_speaking();
        self.eyes.aim(&moment, is_speaking, &mut self.bearing);
        self.gesticulate(&moment);
        self.eyes.show(&moment, &mut self.bearing);
        self.move_lips(&moment);
        &self.bearing
    }

    fn begin(&mut self, speech: Arc<Speech>, mood: Option<Mood>, is_own: bool) {
        self.drop_line();
        self.line = Some(Line {
            speech,
            mood,
            is_own,
            at: 0.0,
            is_voiced: false,
            begun: 0,
            ended: 0,
            stressed: 0,
        });
    }

    fn follow_line(&mut self, moment: &Moment) {
        let Some(line) = self.line.as_mut().filter(|_| !moment.given.is_held_up) else {
            return;
        };
        let (speech, before, voice) = (&*line.speech, line.at, moment.given.voice);
        line.at = match voice {
            Some(voice) => (voice.played * speech.seconds()).max(before),
            None if line.is_voiced => speech.seconds(),
            None => before + moment.seconds,
        };
        line.is_voiced |= voice.is_some();
        // When it was that the line passed a second, however long this frame is.
        let at = line.at;
        let passed = |second: f32| moment.now - f64::from((at - second).min(moment.seconds));

        while let Some(phrase) = speech
            .phrases
            .get(line.begun)
            .filter(|it| it.seconds.start <= at)
        {
            if line.is_own {
                let (began, left) = (
                    passed(phrase.seconds.start),
                    speech.seconds() - phrase.seconds.start,
                );
                self.eyes.think(moment, began, left, line.begun == 0);
                self.head.begin_phrase(began, phrase);
                self.hands.begin_phrase(moment, phrase, left);
            }
            line.begun += 1;
        }
        while let Some(&(second, strength)) = speech
            .stresses
            .get(line.stressed)
            .filter(|it| it.0 - head::LEAD <= at)
        {
            if line.is_own && (voice.is_none() || strength > 1.3) {
                self.head.stress(passed(second - head::LEAD), strength);
            }
            line.stressed += 1;
        }
        let loudness = voice.map_or(0.0, |it| it.loudness);
        let rise = loudness - self.level.follow(loudness, 7.0, moment.seconds);
        if line.is_own && loudness > 0.6 && rise > 0.22 && self.head.is_ready(moment) {
            self.head.stress(moment.now, (0.3 + 1.2 * rise).min(1.1));
        }

        while let Some(phrase) = speech
            .phrases
            .get(line.ended)
            .filter(|it| it.seconds.end <= at)
        {
            line.ended += 1;
            let (ended, is_last) = (
                passed(phrase.seconds.end),
                line.ended == speech.phrases.len(),
            );
            let is_blow = line.mood.map_or(speech.charge() >= BLOW, Mood::is_fierce);
            let is_agreeable =
                !is_blow && !phrase.is_question && line.mood.is_none_or(Mood::is_agreeable);
            let nods = self.dice.chance(0.45) && is_agreeable && phrase.seconds.end > 1.0;
            match line.is_own {
                true if is_last => self.hands.lower(ended + 0.35),
                true => {}
                false if is_last && is_blow => {
                    self.feelings.startle(ended);
                    self.eyes.blink(ended + 0.05);
                }
                false
                    if speech
                        .long_pause()
                        .is_some_and(|it| (0.0..0.5).contains(&(it - phrase.seconds.end))) =>
                {
                    self.eyes.look_down(ended + 0.3);
                }
                false if nods => self.head.nod(ended),
                false => {}
            }
        }
    }

    fn breathe(&mut self, moment: &Moment) {
        self.breaths += f64::from(moment.seconds * moment.pace / 4.2);
        let bearing = &mut self.bearing;
        let size = moment.size.min(1.2);
        bearing.breath = size * (std::f64::consts::TAU * self.breaths + self.phase).sin() as f32;
        if !moment.given.reduced_motion {
            // People rest on one leg for a while, and then change.
            bearing.weight = size * (2.5 * drift(self.breaths * 1.1, self.phase)).tanh();
            let turn = 1.5 * size * drift(self.breaths * 1.7, 2.0 * self.phase);
            bearing.trunk = vec3(0.0, turn, 1.6 * bearing.weight).map(f32::to_radians);
            bearing.tail = 0.4 * size * drift(self.breaths * 7.0, self.phase);
        }
    }

    /// A gesture that is cut short fades from where it was.
    fn gesticulate(&mut self, moment: &Moment) {
        let strength = &mut self.gesture_strength;
        match (moment.given.gesture, &mut self.gesture) {
            (Some((gesture, age, towards)), Some((own, was, maker)))
                if gesture == *own && age >= *was =>
            {
                (*was, maker.towards) = (age, towards);
            }
            (Some((gesture, age, towards)), known) if strength.value < 0.05 || known.is_none() => {
                let nearer = usize::from(towards.x < 0.0);
                let is_aside = gesture == Gesture::Point && towards.x.abs() > 0.35;
                let hand = moment
                    .given
                    .best_hand
                    .map(|best| if is_aside { nearer } else { best });
                *known = Some((gesture, age, Maker { hand, towards }));
                *strength = Spring::default();
                // It joins in gently if it had to wait for the last one to fade.
                strength.value = f32::from(age < 0.1);
            }
            _ => {}
        }
        let Some((gesture, age, maker)) = self.gesture else {
            return;
        };
        let is_wanted = moment
            .given
            .gesture
            .is_some_and(|it| (it.0, it.1) == (gesture, age));
        let strength = strength.follow(f32::from(is_wanted), 13.0, moment.seconds);
        gesture.show(age, strength, maker, &mut self.bearing);
        if !is_wanted && (strength < 1e-3 || age >= gesture.seconds() - 0.1) {
            self.gesture = None;
        }
    }

    fn move_lips(&mut self, moment: &Moment) {
        let line = self
            .line
            .as_ref()
            .filter(|it| it.is_own && !moment.given.is_held_up && !moment.given.leaves_lips);
        let written = line.map(|line| line.speech.lips(line.at));
        let (lips, fullness) = match (written, moment.given.voice) {
            (None, _) => (Lips::Closed, 0.0),
            (Some(written), None) => written,
            (
                _,
                Some(Voice {
                    lips: Some(lips), ..
                }),
            ) => (lips, 1.0),
            // The text is only roughly in time with a recording, so it picks among open shapes.
            (Some((lips, _)), Some(Voice { loudness, .. })) => match lips {
                Lips::Rounded | Lips::Puckered => (Lips::Rounded, loudness),
                Lips::Open => (Lips::Open, loudness),
                _ => (Lips::Wide, 0.85 * loudness),
            },
        };
        let fullness = if fullness > 0.0 {
            fullness.min(1.0)
        } else {
            0.0
        };
        let fullness = fullness * (0.75 + 0.2 * moment.mood.energy);
        let step = 1.0 - (-LIP_RATE * moment.seconds).exp();
        for (weight, shape) in self.lips.iter_mut().zip(Lips::ALL) {
            *weight += (if shape == lips { fullness } else { 0.0 } - *weight) * step;
            self.bearing.face[Shape::Lips(shape)] = *weight;
        }
        // A mouth that is wide in a grin cannot also open fully.
        let room = 1.0 - 0.45 * self.bearing.face.openness().min(1.0);
        for shape in [Shape::Smile, Shape::Downturn] {
            self.bearing.face[shape] *= room;
        }
    }
}
