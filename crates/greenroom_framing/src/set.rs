//! What there is to film, as plain data.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;

use crate::{Cheats, Pose, Rig, Screen, Shape};

/// Names a person for the length of a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PersonId(pub u64);

impl fmt::Display for PersonId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "person {}", self.0)
    }
}

/// A participant, where they really are: a double never changes these values.
///
/// Without a `shape`, the head is a ball around `eyes`, and the body a capsule from the feet to the
/// chin. Someone whose position is not finite counts as having no body.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Person {
    /// Stable from frame to frame. If two people share one, the first counts.
    pub id: PersonId,
    /// The point on the ground.
    pub feet: Vec3,
    /// The middle of the head, at eye level. Someone seated simply has lower eyes.
    pub eyes: Vec3,
    /// Where the face points. It counts for someone alone, or who does not turn.
    pub facing: Vec3,
    /// From chin to crown, in metres.
    pub head_height: f32,
    /// Half the width of the shoulders, in metres.
    pub body_radius: f32,
    /// False for a narrator or an inner voice, who is never framed and causes no cut.
    pub has_body: bool,
    /// Whether they will turn to face whoever they talk with. Shots are composed for the facing
    /// they will end up with, so the picture is steady while they turn.
    pub turns: bool,
    /// Their mark, as an index into [`Set::marks`]. With none, they take the nearest free one.
    pub mark: Option<usize>,
    /// Whether a double may stand in for them on their mark, or a step away to open the spacing.
    pub may_be_doubled: bool,
    /// Whether a shot of someone else may leave them out.
    pub may_be_left_out: bool,
    /// The radians by which their head will turn from `facing` towards whoever they talk with,
    /// if their body does not turn.
    pub head_turn: f32,
    /// What they really look like.
    pub shape: Option<Arc<Shape>>,
}

impl Person {
    /// Someone with a human's head and shoulders, who turns to talk and is never doubled.
    pub fn new(id: PersonId, feet: Vec3, eye_height: f32) -> Self {
        Self {
            id,
            feet,
            eyes: feet + Vec3::Y * eye_height,
            facing: Vec3::NEG_Z,
            head_height: 0.23,
            body_radius: 0.23,
            has_body: true,
            turns: true,
            mark: None,
            may_be_doubled: false,
            may_be_left_out: false,
            head_turn: 0.0,
            shape: None,
        }
    }
}

/// Where a speaker should stand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mark {
    /// The point on the ground.
    pub position: Vec3,
    /// Where a double who does not turn will face.
    pub facing: Vec3,
}

impl Mark {
    /// A mark at `position`.
    pub const fn new(position: Vec3, facing: Vec3) -> Self {
        Self { position, facing }
    }

    /// Two marks that face each other across the origin, 1.5 m apart along X.
    pub const fn default_pair() -> [Self; 2] {
        [
            Self::new(Vec3::new(-0.75, 0.0, 0.0), Vec3::X),
            Self::new(Vec3::new(0.75, 0.0, 0.0), Vec3::NEG_X),
        ]
    }
}

/// The stage's box. Cameras prefer to stay inside it, and leave it when a shot needs the distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Volume {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Volume {
    pub(crate) fn distance_to(self, point: Vec3) -> f32 {
        let outside = (self.min - point).max(point - self.max).max(Vec3::ZERO);
        if outside.is_finite() {
            outside.length()
        } else {
            0.0
        }
    }
}

impl Default for Volume {
    fn default() -> Self {
        Self {
            min: Vec3::new(-4.0, 0.0, -4.0),
            max: Vec3::new(4.0, 3.0, 4.0),
        }
    }
}

/// Everything that the director sees in one frame, apart from the [`Scenery`](crate::Scenery).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Set {
    /// The participants. Adding or removing one is how someone joins or leaves. An opening line
    /// with no addressee is spoken to the first other person here, so list the player first.
    pub people: Vec<Person>,
    /// The first two are the ones that the rig's reverses look at.
    pub marks: Vec<Mark>,
    /// The three cameras.
    pub rig: Rig,
    /// The stage's box.
    pub volume: Volume,
    /// The picture's shape, and what the dialogue box may cover.
    pub screen: Screen,
    /// The game's own camera. Its side of the line is preferred, when both have clear views.
    pub gameplay_camera: Option<Pose>,
    /// The person, one of `people`, through whose eyes everything is filmed. They are never shown.
    pub first_person: Option<PersonId>,
    /// People nearby who take no part. They are never framed, and can be in the way.
    pub bystanders: Vec<Person>,
    /// How the world may be moved for the lens.
    pub cheats: Cheats,
}

impl Set {
    /// These people on the default stage, at 16:9 with the bottom 30% reserved.
    pub fn new(people: Vec<Person>) -> Self {
        Self {
            people,
            marks: Mark::default_pair().to_vec(),
            rig: Rig::default(),
            volume: Volume::default(),
            screen: Screen::default(),
            gameplay_camera: None,
            first_person: None,
            bystanders: Vec::new(),
            cheats: Cheats::NONE,
        }
    }

    /// Where the first two marks are, or the default pair if the set lacks them.
    pub(crate) fn rig_marks(&self) -> [Vec3; 2] {
        match self.marks[..] {
            [first, second, ..] => [first.position, second.position],
            _ => Mark::default_pair().map(|mark| mark.position),
        }
    }
}
