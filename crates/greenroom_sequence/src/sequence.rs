//! A sequence that has been read and checked.

use std::{fmt, ops::Range, sync::Arc, time::Duration};

use glam::Vec3;
use greenroom_story::Diagnostic;
use serde::{Deserialize, Serialize};

use crate::Action;

/// A short timeline of camera, movement, animation and sound.
#[derive(Clone, Debug)]
pub struct Sequence {
    pub(crate) name: String,
    pub(crate) anchor: Option<String>,
    pub(crate) input: InputPolicy,
    pub(crate) skippable: bool,
    pub(crate) blend_out: Duration,
    pub(crate) roles: Vec<String>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) cues: Vec<Cue>,
    pub(crate) source: Source,
}

impl Sequence {
    /// What the flow and the game call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The path of its file.
    pub fn path(&self) -> &str {
        &self.source.path
    }

    /// The name of the entity that its places are measured from. Without one, it is the world.
    pub fn anchor(&self) -> Option<&str> {
        self.anchor.as_deref()
    }

    /// What the player may do while it plays.
    pub fn input(&self) -> InputPolicy {
        self.input
    }

    /// Whether the player may skip it. The game always may.
    pub fn is_skippable(&self) -> bool {
        self.skippable
    }

    /// How long its camera takes to get back to a stage's. Zero is a cut, to the game's too.
    pub fn blend_out(&self) -> Duration {
        self.blend_out
    }

    /// The parts that are given to actors when it is cued.
    pub fn roles(&self) -> &[String] {
        &self.roles
    }

    /// The places that it names.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// The mark with this name.
    pub fn mark(&self, name: &str) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.name == name)
    }

    /// Every cue, track by track.
    pub fn cues(&self) -> impl Iterator<Item = (CueIndex, &Cue)> {
        (0..).map(CueIndex).zip(&self.cues)
    }

    /// One of its cues. It panics if the index is from a longer sequence.
    pub fn cue(&self, index: CueIndex) -> &Cue {
        &self.cues[index.0]
    }

    /// The path of a file that it names, from wherever its own path starts.
    pub fn resolve(&self, file: &str) -> String {
        let own = self.path();
        let folder = &own[..own.rfind('/').map_or(0, |slash| slash + 1)];
        let file = file.replace('\\', "/");
        let mut parts: Vec<&str> = Vec::new();
        for part in folder.split_terminator('/').chain(file.split('/')) {
            match part {
                "." => {}
                ".." if parts.last().is_some_and(|last| !matches!(*last, ".." | "")) => {
                    parts.pop();
                }
                part => parts.push(part),
            }
        }
        parts.join("/")
    }

    /// Where a cue is written and what it is, for a message.
    pub fn describe(&self, index: CueIndex) -> impl fmt::Display {
        let cue = self.cue(index);
        fmt::from_fn(move |f| {
            let before = &self.source.text[..cue.span.start];
            let line = 1 + before.matches('\n').count();
            let kind = cue.action.summary().0;
            write!(f, "the `{kind}` cue at {}:{line}", self.path())
        })
    }
}

/// What the player may do while a sequence plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum InputPolicy {
    /// Nothing.
    #[default]
    Locked,
    /// Look around.
    LookAround,
    /// Anything: it happens around them.
    Free,
}

/// A named place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mark {
    /// Its name.
    pub name: String,
    /// Where it is.
    pub at: Vec3,
    /// The direction that someone turns to on arriving.
    #[serde(default)]
    pub facing: Option<Vec3>,
}

/// Names a cue of one sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CueIndex(pub(crate) usize);

impl From<CueIndex> for usize {
    fn from(index: CueIndex) -> Self {
        index.0
    }
}

/// One thing that happens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// What other cues call it.
    pub id: Option<String>,
    /// Which track it is on, from 0.
    pub track: usize,
    /// Its track's role.
    pub role: Option<String>,
    /// When it starts.
    pub start: Start,
    /// How much later than that.
    pub delay: Duration,
    /// When a cue with no length of its own is given up on.
    pub timeout: Duration,
    /// What it does.
    pub action: Action,
    pub(crate) span: Range<usize>,
}

/// When a cue starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Start {
    /// This long after the sequence began.
    At(Duration),
    /// When this cue ends.
    After(CueIndex),
}

/// The file that a sequence was read from.
#[derive(Clone)]
pub(crate) struct Source {
    pub path: String,
    pub text: Arc<str>,
}

impl Source {
    pub fn whole(&self) -> Range<usize> {
        0..self.text.len()
    }

    /// Places a finding at the first `word` within `span`, or else on the whole span.
    pub fn place(&self, finding: Diagnostic, span: Range<usize>, word: &str) -> Diagnostic {
        let place = greenroom_ron::find_word(&self.text, span.clone(), word).unwrap_or(span);
        finding.at(&self.path, &self.text, place)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.fmt(f)
    }
}
