//! Why the director did what it did, in words for a designer.

use std::fmt;

use crate::{Occasion, PersonId, PropId, RigSlot, ShotKind};

type Names<'a> = &'a dyn Fn(PersonId) -> String;

/// The rule that a shot breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The camera is on the wrong side of the line between speaker and addressee, or on it.
    CrossesLine,
    /// It is too like the last shot of this person.
    JumpCut(PersonId),
    /// Scenery hides this person's face, as it does from a camera behind a wall.
    FaceBlocked(PersonId),
    /// One person hides another's face.
    FaceHidden {
        /// Whose face.
        person: PersonId,
        /// Who is in the way.
        by: PersonId,
    },
    /// Something or someone is within 0.2 m of the lens.
    LensCrowded,
    /// This person's face is not within the central 90% of the frame.
    OutsideSafeArea(PersonId),
    /// The dialogue box or the choices may cover this person's face.
    UnderBox(PersonId),
    /// The camera rolls, or pitches by more than 30°.
    NotLevel,
    /// The camera sees the back of this person's head.
    FacesAway(PersonId),
    /// No shoulder would sit well at the edge of the frame.
    NoShoulder,
    /// Two people stand inside each other.
    Overlapping(PersonId, PersonId),
    /// This person has no body on the set.
    Absent(PersonId),
    /// Nobody on the set has a body.
    NobodyToFilm,
    /// The rig camera's pose or lens is not a usable number.
    BrokenCamera,
    /// This person's own hat or hood hides their eyes.
    UnderHat(PersonId),
    /// Someone else would take a third of the picture, or have the larger head.
    Upstaged {
        /// Whose shot it is.
        person: PersonId,
        /// Who would take it over.
        by: PersonId,
    },
    /// A post, a wall or a doorway would divide the picture, or fill a third of it.
    Obstructed,
    /// From behind a flown wall, the picture would show more than the room.
    ShowsVoid,
    /// These two stand too close for either to be filmed well.
    TooClose(PersonId, PersonId),
    /// This person has moved, or may no longer be doubled, since the spacing was opened.
    LeftTheirPlace(PersonId),
}

impl Fault {
    /// The rule and how it is broken, with people called by `name`.
    pub fn describe(&self, name: &dyn Fn(PersonId) -> String) -> String {
        match *self {
            Self::CrossesLine => {
                "the line: the camera would cross the line between the speakers".into()
            }
            Self::JumpCut(id) => format!(
                "no jump cut: it is within 30° and 1.4× the size of the last shot of {}",
                name(id)
            ),
            Self::FaceBlocked(id) => format!("clear face: scenery hides {}", name(id)),
            Self::FaceHidden { person, by } => {
                format!(
                    "clear face: {} stands in front of {}",
                    name(by),
                    name(person)
                )
            }
            Self::LensCrowded => "clear face: something is within 0.2 m of the lens".into(),
            Self::OutsideSafeArea(id) => {
                format!(
                    "safe area: {} is outside the central 90% of the frame",
                    name(id)
                )
            }
            Self::UnderBox(id) => format!("safe area: the dialogue box may cover {}", name(id)),
            Self::NotLevel => "level: the camera rolls, or tilts by more than 30°".into(),
            Self::FacesAway(id) => format!("it would show the back of the head of {}", name(id)),
            Self::NoShoulder => "no shoulder would sit well at the edge of the frame".into(),
            Self::Overlapping(a, b) => {
                format!(
                    "clear face: {} and {} stand inside each other",
                    name(a),
                    name(b)
                )
            }
            Self::Absent(id) => format!("{} has no body on the stage", name(id)),
            Self::NobodyToFilm => "nobody on the stage has a body".into(),
            Self::BrokenCamera => "the camera's transform or field of view is not usable".into(),
            Self::UnderHat(id) => {
                format!("clear face: a hat or hood hides the eyes of {}", name(id))
            }
            Self::Upstaged { person, by } => {
                format!(
                    "foreground: {} would take the picture from {}",
                    name(by),
                    name(person)
                )
            }
            Self::Obstructed => {
                "foreground: scenery would divide the picture or fill a third of it".into()
            }
            Self::ShowsVoid => "the room: the picture would show what lies behind the wall".into(),
            Self::TooClose(a, b) => format!("{} and {} stand too close", name(a), name(b)),
            Self::LeftTheirPlace(id) => format!("{} has left the place of their double", name(id)),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&|id| id.to_string()))
    }
}

/// A shot that was turned down from every position tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// The kind of shot.
    pub kind: ShotKind,
    /// The rig camera that it would have come from.
    pub camera: RigSlot,
    /// Whom it would have been of.
    pub subject: Option<PersonId>,
    /// What was wrong at the best position.
    pub fault: Fault,
}

/// What the director decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It cut to this shot.
    Cut {
        /// The kind of shot.
        kind: ShotKind,
        /// The rig camera that it derives from.
        camera: RigSlot,
        /// Whom it is of.
        subject: Option<PersonId>,
        /// What was wrong at the best position, if the camera had to go elsewhere.
        moved_by: Option<Fault>,
    },
    /// It kept the shot on screen.
    Stayed,
    /// No shot was legal, chiefly for this reason.
    PlainBox(Fault),
}

/// One decision: the shot taken, and the rule that turned each better one down.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Seconds since the director's first frame.
    pub time: f32,
    /// Why a cut was considered.
    pub occasion: Occasion,
    /// What had gone wrong with the shot on screen, or with where people stand.
    pub cause: Option<Fault>,
    /// What was decided.
    pub outcome: Outcome,
    /// The shots turned down, in the order they were tried.
    pub refusals: Vec<Refusal>,
    /// Who was replaced by a double at this cut.
    pub doubled: Vec<PersonId>,
    /// Whom the new shot leaves out.
    pub left_out: Vec<PersonId>,
    /// The props that it leaves out.
    pub hidden_props: Vec<PropId>,
    /// Whether it is taken from behind a wall.
    pub flies_wall: bool,
    /// Who was moved at this cut to open the spacing.
    pub spaced: Vec<PersonId>,
}

impl Explanation {
    /// A line for the decision and one for each cheat and refusal, with people called by `name`.
    pub fn describe(&self, name: &dyn Fn(PersonId) -> String) -> String {
        let cause = self
            .cause
            .map(|fault| format!(" ({})", fault.describe(name)));
        let outcome = match self.outcome {
            Outcome::Cut {
                kind,
                camera,
                subject,
                moved_by,
            } => {
                let moved = moved_by.map(|fault| format!(", moved ({})", fault.describe(name)));
                format!(
                    "{}{}",
                    title(kind, camera, subject, name),
                    moved.unwrap_or_default()
                )
            }
            Outcome::Stayed => "no cut".into(),
            Outcome::PlainBox(fault) => format!("plain box ({})", fault.describe(name)),
        };
        let (time, occasion) = (self.time, self.occasion);
        let mut lines = vec![format!(
            "{time:.1} s, {occasion}{}: {outcome}",
            cause.unwrap_or_default()
        )];
        lines.extend(
            self.doubled
                .iter()
                .map(|&id| format!("  a double stands in for {}", name(id))),
        );
        let cheat = |how: &str, &id: &PersonId| format!("  cheat: {} is {how}", name(id));
        lines.extend(self.left_out.iter().map(|id| cheat("left out", id)));
        lines.extend(match self.hidden_props.len() {
            0 => None,
            1 => Some("  cheat: a prop is left out".into()),
            count => Some(format!("  cheat: {count} props are left out")),
        });
        lines.extend(self.flies_wall.then(|| "  cheat: a wall is flown".into()));
        lines.extend(
            self.spaced
                .iter()
                .map(|id| cheat("moved to open the spacing", id)),
        );
        lines.extend(self.refusals.iter().map(|refusal| {
            let shot = title(refusal.kind, refusal.camera, refusal.subject, name);
            format!("  not the {shot} ({})", refusal.fault.describe(name))
        }));
        lines.join("\n")
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(&|id| id.to_string()))
    }
}

fn title(kind: ShotKind, camera: RigSlot, subject: Option<PersonId>, name: Names<'_>) -> String {
    match subject {
        Some(id) => format!("{kind} of {} from {camera}", name(id)),
        None => format!("{kind} from {camera}"),
    }
}
