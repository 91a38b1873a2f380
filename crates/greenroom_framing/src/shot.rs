//! What the director answers.

use std::fmt;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Explanation, Fault, PersonId, Pose, PropId, RigSlot, Spaced, Wall};

/// The kinds of shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum ShotKind {
    /// The speaker and the addressee together.
    TwoShot,
    /// One person, past the other's shoulder.
    OverTheShoulder,
    /// One person, from the chest up.
    Single,
    /// One face.
    CloseUp,
    /// Everyone.
    GroupWide,
}

impl ShotKind {
    /// Whether this comes from the master, and has no one subject.
    pub fn is_wide(self) -> bool {
        matches!(self, Self::TwoShot | Self::GroupWide)
    }
}

impl fmt::Display for ShotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TwoShot => "two-shot",
            Self::OverTheShoulder => "over-the-shoulder",
            Self::Single => "single",
            Self::CloseUp => "close-up",
            Self::GroupWide => "group wide",
        })
    }
}

/// Where the camera is for one frame, and what it shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// The camera.
    pub pose: Pose,
    /// The vertical field of view.
    pub vfov: f32,
    /// The kind of shot.
    pub kind: ShotKind,
    /// The rig camera that it derives from.
    pub camera: RigSlot,
    /// Whom it is a shot of. Nobody, in a two-shot or a wide.
    pub subject: Option<PersonId>,
    /// Everyone whose face it keeps clear and in the safe area.
    pub framed: Vec<PersonId>,
    /// How far along the view those faces are, for depth of field.
    pub focus_distance: f32,
}

/// Someone to hide, and to show on a mark instead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Double {
    /// Whom the double stands in for.
    pub person: PersonId,
    /// An index into [`Set::marks`](crate::Set::marks).
    pub mark: usize,
    /// Where the double stands.
    pub feet: Vec3,
    /// The level direction that the shots expect the double to face.
    pub facing: Vec3,
}

/// What is on screen.
#[derive(Clone, Debug, PartialEq)]
pub enum Picture {
    /// A staged shot.
    Shot(Shot),
    /// No shot is legal, chiefly for this reason: leave the camera to the game. The director tries
    /// again at later lines.
    PlainBox(Fault),
}

/// The director's answer for one frame.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// What is on screen.
    pub picture: Picture,
    /// Whether this frame starts a new shot, or drops from one to the plain box.
    pub cut: bool,
    /// The doubles on show. Who they are changes only on a cut.
    pub doubles: Vec<Double>,
    /// The participants and bystanders not to draw. Like the other cheats, this changes only on a cut.
    pub left_out: Vec<PersonId>,
    /// The props not to draw.
    pub hidden_props: Vec<PropId>,
    /// The wall that the lens stands behind.
    pub flown_wall: Option<Wall>,
    /// The doubles that open the spacing. Nobody is both here and in `doubles`.
    pub spaced: Vec<Spaced>,
    /// Present on each frame in which the director decided something, and so on every cut.
    pub explanation: Option<Explanation>,
}

impl Frame {
    /// The shot, unless this is the plain box.
    pub fn shot(&self) -> Option<&Shot> {
        match &self.picture {
            Picture::Shot(shot) => Some(shot),
            Picture::PlainBox(_) => None,
        }
    }
}
