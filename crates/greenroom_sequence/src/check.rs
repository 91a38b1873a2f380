//! The mistakes that one sequence can have on its own.

use std::ops::{Range, RangeInclusive};

use glam::Vec3;
use greenroom_story::{Diagnostic, Diagnostics, suggest};

use crate::{
    Action, CameraKey, Cue, CueIndex, Mark, Start, Target, action::duration, sequence::Source,
};

/// Seconds after which a cue that waits on the world is given up on, unless it says otherwise.
pub(crate) const USUAL_TIMEOUT: f32 = 60.0;
const SECONDS: RangeInclusive<f32> = 0.0..=3_600.0;
const FRACTION: RangeInclusive<f32> = 0.0..=1.0;
const COORDINATE: RangeInclusive<f32> = -1e7..=1e7;
/// Placing a finding reads the file, so a generated file full of mistakes gets only the first.
const MOST_FINDINGS: usize = 200;

type Span = Range<usize>;

pub(crate) struct Checker<'a> {
    source: &'a Source,
    roles: &'a [String],
    marks: &'a [Mark],
    pub findings: Diagnostics,
}

/// An error about a name that is not among `known`.
pub(crate) fn unknown<'a>(
    code: &'static str,
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> Diagnostic {
    let remedy = match suggest(name, known) {
        Some(other) => format!("did you mean `{other}`?"),
        None => otherwise.into(),
    };
    Diagnostic::error(code, format!("no {kind} is named `{name}`")).with_remedy(remedy)
}

impl<'a> Checker<'a> {
    pub fn new(source: &'a Source, roles: &'a [String], marks: &'a [Mark]) -> Self {
        Self {
            source,
            roles,
            marks,
            findings: Diagnostics::default(),
        }
    }

    fn report(&mut self, finding: Diagnostic, span: &Span, word: &str) {
        if self.findings.len() < MOST_FINDINGS {
            let placed = self.source.place(finding, span.clone(), word);
            self.findings.push(placed);
        }
    }

    fn error(&mut self, code: &'static str, says: [&str; 2], span: &Span, word: &str) {
        let [message, remedy] = says;
        let error = Diagnostic::error(code, message).with_remedy(remedy);
        self.report(error, span, word);
    }

    fn twice(&mut self, kind: &str, name: &str, span: &Span) {
        let message = format!("two {kind} are named `{name}`");
        self.error("duplicate", [&message, "rename one of them"], span, name);
    }

    fn within(&mut self, value: f32, range: RangeInclusive<f32>, field: &str, span: &Span) {
        if !range.contains(&value) {
            let message = format!("`{field}` cannot be {value}");
            let remedy = format!("write a number from {} to {}", range.start(), range.end());
            self.error("out-of-range", [&message, &remedy], span, field);
        }
    }

    pub fn seconds(&mut self, value: f32, field: &str, span: &Span) {
        self.within(value, SECONDS, field, span);
    }

    fn point(&mut self, point: Vec3, field: &str, span: &Span) {
        for value in point.to_array() {
            self.within(value, COORDINATE, field, span);
        }
    }

    pub fn header(&mut self, name: &str, blend_out: Option<f32>) {
        let whole = self.source.whole();
        if name.is_empty() || name.contains(char::is_whitespace) {
            let says = ["a sequence's name is one word", "name it like `Lanterns`"];
            self.error("bad-name", says, &whole, "name");
        }
        self.seconds(blend_out.unwrap_or_default(), "blend_out", &whole);
        for (index, role) in self.roles.iter().enumerate() {
            if self.roles[..index].contains(role) {
                self.twice("roles", role, &whole);
            }
        }
    }

    pub fn mark(&mut self, index: usize, span: Span) {
        let (earlier, mark) = (&self.marks[..index], &self.marks[index]);
        if earlier.iter().any(|other| other.name == mark.name) {
            self.twice("marks", &mark.name, &span);
        }
        self.point(mark.at, "at", &span);
        if mark
            .facing
            .is_some_and(|way| way.with_y(0.0).try_normalize().is_none())
        {
            let says = [
                "`facing` points nowhere on the ground",
                "write a direction, such as `(0, 0, 1)`",
            ];
            self.error("out-of-range", says, &span, "facing");
        }
    }

    pub fn role(&mut self, name: &str, span: Span) {
        if !self.roles.iter().any(|role| role == name) {
            let known = self.roles.iter().map(String::as_str);
            let error = unknown("unknown-role", "role", name, known, "add it to `roles`");
            self.report(error, &span, name);
        }
    }

    fn mark_name(&mut self, name: &str, span: &Span) {
        let has_room = self.findings.len() < MOST_FINDINGS;
        if has_room && !self.marks.iter().any(|mark| mark.name == name) {
            let known = self.marks.iter().map(|mark| mark.name.as_str());
            let error = unknown("unknown-mark", "mark", name, known, "add it to `marks`");
            self.report(error, span, name);
        }
    }

    fn target(&mut self, target: &Target, span: &Span) {
        match target {
            Target::Role(role) => self.role(role, span.clone()),
            Target::Mark(mark) => self.mark_name(mark, span),
            &Target::Point(x, y, z) => self.point(Vec3::new(x, y, z), "Point", span),
        }
    }

    pub fn id(&mut self, ids: &[Option<&str>], index: usize, span: &Span) {
        if let Some(id) = ids[index].filter(|id| ids[..index].contains(&Some(id))) {
            self.twice("cues", id, span);
        }
    }

    /// The start that a cue asks for, if it asks for one that exists.
    pub fn start(
        &mut self,
        at: Option<f32>,
        after: Option<&str>,
        ids: &[Option<&str>],
        span: &Span,
    ) -> Option<Start> {
        if let Some(at) = at {
            self.seconds(at, "at", span);
            if after.is_some() {
                let says = [
                    "a cue starts `at` a time or `after` another, not both",
                    "use `after` with a `delay`",
                ];
                self.error("two-starts", says, span, "after");
            }
            return Some(Start::At(duration(at)));
        }
        let after = after?;
        let found = ids.iter().position(|id| *id == Some(after));
        if found.is_none() {
            let (known, remedy) = (ids.iter().flatten().copied(), "give that cue this `id`");
            let error = unknown("unknown-cue", "cue", after, known, remedy);
            self.report(error, span, after);
        }
        found.map(|index| Start::After(CueIndex(index)))
    }

    pub fn action(&mut self, action: &Action, role: Option<&str>, span: &Span) {
        let (kind, word) = action.summary();
        if role.is_none()
            && let Action::Animate { .. } | Action::Walk { .. } | Action::Face(_) = action
        {
            let message = format!("`{kind}` needs someone to do it");
            self.error("no-role", [&message, "give its track a `role`"], span, kind);
        }
        if word.is_empty()
            && let Action::Animate { .. } | Action::Sound { .. } | Action::Event { .. } = action
        {
            let message = format!("this `{kind}` names nothing");
            self.error("bad-name", [&message, "fill in the name"], span, "");
        }
        match action {
            Action::Camera { keys, blend } => {
                self.seconds(*blend, "blend", span);
                self.keys(keys, span);
            }
            Action::Animate { seconds, .. } => {
                self.seconds(seconds.unwrap_or_default(), "seconds", span);
            }
            Action::Sound {
                volume, seconds, ..
            } => {
                self.within(*volume, FRACTION, "volume", span);
                self.seconds(seconds.unwrap_or_default(), "seconds", span);
            }
            Action::Caption { seconds, .. } => self.seconds(*seconds, "seconds", span),
            Action::Walk { to, via, speed } => {
                for mark in via.iter().chain([to]) {
                    self.mark_name(mark, span);
                }
                self.within(*speed, 0.01..=10_000.0, "speed", span);
            }
            Action::Face(target) => self.target(target, span),
            Action::Fade { to, seconds, color } => {
                self.within(*to, FRACTION, "to", span);
                self.seconds(*seconds, "seconds", span);
                for part in color.iter().flatten() {
                    self.within(*part, FRACTION, "color", span);
                }
            }
            Action::Letterbox { to, seconds } => {
                self.within(*to, FRACTION, "to", span);
                self.seconds(*seconds, "seconds", span);
            }
            Action::Wait(seconds) => self.seconds(*seconds, "Wait", span),
            Action::Event { .. } => {}
        }
    }

    fn keys(&mut self, keys: &[CameraKey], span: &Span) {
        if keys.is_empty() {
            let says = [
                "this camera has no keys",
                "add one, such as `(time: 2, at: (0, 2, 5), look: Point(0, 1, 0))`",
            ];
            self.error("no-keys", says, span, "keys");
        }
        if keys.windows(2).any(|pair| pair[0].time >= pair[1].time) {
            let says = [
                "these keys are not in order of `time`",
                "make each key later than the one before; a cut is a new cue with `blend: 0`",
            ];
            self.error("key-order", says, span, "keys");
        }
        for key in keys {
            self.seconds(key.time, "time", span);
            self.point(key.at, "keys", span);
            self.within(key.fov, 1.0..=170.0, "fov", span);
            self.target(&key.look, span);
        }
    }

    /// Each cue waits for at most one other, so a circle is a walk that comes back to its start.
    pub fn circles(&mut self, cues: &[Cue]) {
        let awaited = |&index: &usize| match cues[index].start {
            Start::After(other) => Some(other.0),
            Start::At(_) => None,
        };
        for (index, cue) in cues.iter().enumerate() {
            let walk = std::iter::successors(awaited(&index), awaited).take(cues.len());
            // Only the first cue of a circle is reported.
            if walk.take_while(|&other| other >= index).any(|o| o == index) {
                let says = [
                    "this cue waits for one that waits for it, so neither would ever start",
                    "start one of them `at` a time; a cue with no start follows the one above it",
                ];
                self.error("circle", says, &cue.span, "after");
            }
        }
    }
}
