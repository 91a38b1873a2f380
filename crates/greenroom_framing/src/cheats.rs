//! The ways in which the world may be moved for the lens.

use glam::Vec3;

use crate::PersonId;

/// Which cheats the director may use. Each is only drawn, and lasts from one cut to another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Cheats {
    /// Leave the subject's partner out of a single.
    pub near_actor: bool,
    /// Leave out someone else who is in the way, or half in the picture.
    pub bystanders: bool,
    /// Leave out a post or a prop that is in the way.
    pub props: bool,
    /// Stand the lens behind a wall, which is then not drawn.
    pub walls: bool,
    /// Show doubles further apart than the people really stand.
    pub spacing: bool,
}

impl Cheats {
    /// Every cheat.
    pub const ALL: Self = Self::all_set_to(true);
    /// The world as it is. This is the default.
    pub const NONE: Self = Self::all_set_to(false);

    const fn all_set_to(is_on: bool) -> Self {
        Self {
            near_actor: is_on,
            bystanders: is_on,
            props: is_on,
            walls: is_on,
            spacing: is_on,
        }
    }
}

/// A wall that the lens stands behind. Nothing on the lens's side of this plane is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// A point of the plane, just inside the room.
    pub point: Vec3,
    /// A level unit vector that points into the room.
    pub normal: Vec3,
}

/// Someone to hide, and to show a step away instead, on no mark.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spaced {
    /// Whom the double stands in for.
    pub person: PersonId,
    /// Where the double stands.
    pub feet: Vec3,
    /// The level direction that the shots expect the double's body to face.
    pub facing: Vec3,
}
