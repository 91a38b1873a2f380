//! The hard rules, each as a test of one camera. Those that cast no rays are separate, to go first.

use glam::Vec3;

use crate::body::Body;
use crate::cast::{Cast, Exchange};
use crate::face::{self, Face};
use crate::geometry::{Segment, across, flat, heading};
use crate::lens::Lens;
use crate::screen::SAFE_AREA;
use crate::sight::{Omissions, Sight};
use crate::{Fault, PersonId, Region, Screen};

const LENS_SPACE: f32 = 0.2;

/// A new shot must pass with room to spare, so that small movements do not then break it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standard {
    ToCutTo,
    ToKeep,
}

impl Standard {
    fn margin(self, to_cut_to: f32) -> f32 {
        if self == Self::ToCutTo {
            to_cut_to
        } else {
            0.0
        }
    }
}

/// A side of the line between two people, taken in the order of [`Exchange::pair`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Left {
            Self::Right
        } else {
            Self::Left
        }
    }
}

/// The line of action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    middle: Vec3,
    left: Vec3,
    half_length: f32,
    /// A camera at the eyes of one of the pair is on the line, which crosses nothing.
    may_stand_on: bool,
}

impl Axis {
    pub fn of(cast: &Cast<'_>, exchange: Exchange) -> Option<Self> {
        let pair = exchange.pair()?;
        let [a, b] = pair.map(|id| cast.person(id).map(|body| body.eyes));
        let (a, b) = (a?, b?);
        Some(Self {
            middle: a.midpoint(b),
            left: across(heading(a, b)?),
            half_length: flat(b - a).length() / 2.0,
            may_stand_on: cast.viewer.is_some_and(|viewer| pair.contains(&viewer.id)),
        })
    }

    /// The level direction from the line into one side.
    pub fn toward(&self, side: Side) -> Vec3 {
        if side == Side::Left {
            self.left
        } else {
            -self.left
        }
    }

    /// The side that a point is on, unless it is within `slack` metres of the line.
    pub fn side_of(&self, point: Vec3, slack: f32) -> Option<Side> {
        let offset = (point - self.middle).dot(self.left);
        (offset.abs() > slack).then_some(if offset > 0.0 {
            Side::Left
        } else {
            Side::Right
        })
    }

    pub fn side_of_camera(&self, position: Vec3) -> Option<Side> {
        self.side_of(position, if self.may_stand_on { 0.1 } else { 0.0 })
    }

    /// With no side chosen yet, either will do.
    pub fn check(
        &self,
        side: Option<Side>,
        position: Vec3,
        standard: Standard,
    ) -> Result<(), Fault> {
        // The line swings as heads sway: the more, the shorter it is and the further out one looks.
        let sway = 0.04 + 0.02 * flat(position - self.middle).length() / self.half_length.max(0.3);
        let found = if self.may_stand_on {
            self.side_of_camera(position)
        } else {
            self.side_of(position, standard.margin(sway))
        };
        let is_legal = match found {
            Some(found) => side.is_none_or(|side| side == found),
            None => self.may_stand_on,
        };
        is_legal.then_some(()).ok_or(Fault::CrossesLine)
    }
}

/// How someone looked in the last frame before a cut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastSeen {
    pub id: PersonId,
    pub from: Vec3,
    pub head_size: f32,
}

impl LastSeen {
    pub fn through(lens: &Lens, body: &Body) -> Self {
        Self {
            id: body.id,
            from: lens.position - body.eyes,
            head_size: lens.head_size(body),
        }
    }
}

pub(crate) fn no_jump_cut(
    lens: &Lens,
    subjects: &[Body],
    before: &[LastSeen],
) -> Result<(), Fault> {
    /// The cosine of 32°, and the size ratio, each with a little to spare.
    const ALIKE_ANGLE: f32 = 0.848;
    const ALIKE_SIZE: f32 = 1.44;
    let is_alike = |a: Vec3, b: Vec3| a.dot(b) > ALIKE_ANGLE * a.length() * b.length();
    for body in subjects {
        let Some(old) = before.iter().find(|seen| seen.id == body.id) else {
            continue;
        };
        let new = LastSeen::through(lens, body);
        let ratio = (new.head_size / old.head_size).max(old.head_size / new.head_size);
        if ratio < ALIKE_SIZE
            && (is_alike(old.from, new.from) || is_alike(flat(old.from), flat(new.from)))
        {
            return Err(Fault::JumpCut(body.id));
        }
    }
    Ok(())
}

pub(crate) fn level(lens: &Lens) -> Result<(), Fault> {
    let is_level = (lens.rotation * Vec3::X).y.abs() < 0.005
        && (lens.rotation * Vec3::Y).y >= 30f32.to_radians().cos();
    is_level.then_some(()).ok_or(Fault::NotLevel)
}

pub(crate) fn safe_area(
    lens: &Lens,
    subjects: &[Body],
    screen: &Screen,
    margin: f32,
) -> Result<(), Fault> {
    subjects.iter().try_for_each(|body| {
        // Whatever a close-up crops, everyone in a wide keeps their head.
        let keeps_head = || {
            subjects.len() == 1
                || lens
                    .skull(body)
                    .is_some_and(|it| Region::WHOLE.contains(it))
        };
        let face = lens.face(body).map(|face| face.grown(margin));
        let face = face
            .filter(|&face| SAFE_AREA.contains(face) && keeps_head())
            .ok_or(Fault::OutsideSafeArea(body.id))?;
        let is_covered = screen.reserved.iter().any(|region| region.overlaps(face));
        if is_covered {
            Err(Fault::UnderBox(body.id))
        } else {
            Ok(())
        }
    })
}

/// The face is turned to the lens, no further than profile, and not behind its own hat or hood.
pub(crate) fn faces_lens(lens: Vec3, body: &Body<'_>, standard: Standard) -> Result<(), Fault> {
    if face::frontality(body, lens) < standard.margin(0.03) {
        Err(Fault::FacesAway(body.id))
    } else if face::is_shaded(body, lens, 0.15 - standard.margin(0.15)) {
        Err(Fault::UnderHat(body.id))
    } else {
        Ok(())
    }
}

/// The lens's free space and the faces, as far as one other person goes. This casts no rays.
pub(crate) fn clear_of(
    other: &Body<'_>,
    lens: Vec3,
    subjects: &[Body<'_>],
    standard: Standard,
) -> Result<(), Fault> {
    if other.meets(Segment(lens, lens), LENS_SPACE + standard.margin(0.06)) {
        return Err(Fault::LensCrowded);
    }
    // Room for swaying, and for the hair and hat that a ball lacks.
    let slack = standard.margin(other.shape.map_or(0.15 * other.head, |_| 0.035));
    for subject in subjects.iter().filter(|subject| subject.id != other.id) {
        let face = Face::shown_to(subject, lens);
        if !other.meets(Segment(face.middle(), lens), face.radius() + slack) {
            continue;
        }
        let hides = |&point: &Vec3| other.meets(Segment(point, lens), slack);
        let spare = usize::from(standard == Standard::ToKeep);
        if face.eyes().any(|eye| hides(&eye)) || face.grid().filter(hides).nth(spare).is_some() {
            return Err(Fault::FaceHidden {
                person: subject.id,
                by: other.id,
            });
        }
    }
    Ok(())
}

/// The same for everyone who is drawn.
pub(crate) fn clear_of_actors(
    lens: Vec3,
    subjects: &[Body<'_>],
    cast: &Cast<'_>,
    omitted: &Omissions,
    standard: Standard,
) -> Result<(), Fault> {
    let mut drawn = (cast.drawn.iter()).filter(|other| !omitted.people.contains(&other.id));
    drawn.try_for_each(|other| clear_of(other, lens, subjects, standard))
}

/// Each ray runs from a point of the face to the lens, so a lens behind a wall or
/// inside a rock fails even where surfaces have only one side.
pub(crate) fn clear_of_scenery(
    lens: Vec3,
    subject: &Body<'_>,
    standard: Standard,
    mut is_blocked: impl FnMut(Vec3) -> bool,
) -> Result<(), Fault> {
    let face = Face::shown_to(subject, lens);
    let is_hidden = match standard {
        Standard::ToCutTo => (face.halo().chain(face.eyes()).chain(face.grid())).any(is_blocked),
        Standard::ToKeep => {
            face.eyes().any(&mut is_blocked)
                || (face.corners_and_centre().any(&mut is_blocked)
                    && face.grid().filter(|&it| is_blocked(it)).nth(1).is_some())
        }
    };
    (!is_hidden)
        .then_some(())
        .ok_or(Fault::FaceBlocked(subject.id))
}

/// Nothing is drawn near a lens behind a flown wall.
pub(crate) fn lens_space(lens: Vec3, sight: &Sight<'_>, omitted: &Omissions) -> Result<(), Fault> {
    (omitted.wall.is_some() || sight.is_clear_around(lens, LENS_SPACE, omitted))
        .then_some(())
        .ok_or(Fault::LensCrowded)
}
