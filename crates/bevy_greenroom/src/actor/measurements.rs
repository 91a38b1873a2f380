//! What was found in an actor's model.

use super::description::{Actor, level_turn, yaw};
use bevy::{math::Affine3A, prelude::*};
use std::fmt;

/// On an [`Actor`] whose model has been measured: what was found, or given in its place.
///
/// It appears a few frames after the model has loaded, and is replaced when the model changes.
/// Lengths are in the actor's own space, with the model at rest. Its `Display` says all of it in
/// one line.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::Measurements};
/// fn report(actors: Query<&Measurements, Changed<Measurements>>) {
///     for found in &actors {
///         info!("{found}");
///     }
/// }
/// ```
#[derive(Component, Debug, Clone)]
#[component(immutable)]
pub struct Measurements {
    pub(crate) build: Build,
    pub(crate) eye_height: f32,
    pub(crate) height: f32,
    pub(crate) head: Anchor,
    pub(crate) head_name: String,
    /// False for a face on a torso.
    pub(crate) head_turns: bool,
    pub(crate) eye_bones: Option<[Entity; 2]>,
    /// On the face, between the eyes.
    pub(crate) face: Vec3,
    pub(crate) head_centre: Vec3,
    #[cfg(feature = "stage")]
    pub(crate) eye_spacing: f32,
    /// The bone that carries all that a gesture moves.
    #[cfg(feature = "performer")]
    pub(crate) upper_body: Entity,
    /// Each upper leg, and the way that it points at rest.
    pub(crate) thighs: Vec<(Anchor, Vec3)>,
    #[cfg(feature = "stage")]
    pub(crate) lumps: std::sync::Arc<[Lump]>,
    /// The weak guesses that nothing was given for, each with its remedy.
    pub(crate) doubts: Vec<Doubt>,
}

/// A bone or rigid part, which carries whatever was measured on it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Anchor {
    pub(crate) entity: Entity,
    /// From the actor's space at rest to its own.
    pub(crate) from_rest: Affine3A,
}

/// A convex piece of what is drawn.
#[cfg(feature = "stage")]
#[derive(Debug)]
pub(crate) struct Lump {
    pub(crate) anchor: Anchor,
    pub(crate) on_head: bool,
    pub(crate) points: Vec<Vec3>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Doubt {
    pub(crate) about: &'static str,
    pub(crate) remedy: &'static str,
}

impl Measurements {
    /// The way that the model faces.
    pub fn forward(&self) -> Dir3 {
        self.build.forward
    }

    /// The rotation that makes the actor face `direction`, staying upright.
    pub fn towards(&self, direction: Vec3) -> Quat {
        self.build.towards(direction)
    }

    /// The bone or part that carries the face.
    pub fn head(&self) -> Entity {
        self.head.entity
    }

    /// How far above the origin the eyes are. [`eye_position`](crate::eye_position) follows them
    /// through animation.
    pub fn eye_height(&self) -> f32 {
        self.eye_height
    }

    /// From chin to crown, without a hat.
    pub fn head_height(&self) -> f32 {
        self.build.head_height
    }

    /// Half the body's width.
    pub fn radius(&self) -> f32 {
        self.build.radius
    }

    /// From the soles to the highest point.
    pub fn height(&self) -> f32 {
        self.height
    }
}

impl fmt::Display for Measurements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (height, eyes) = (self.height, self.eye_height);
        let (name, head, radius) = (&self.head_name, self.head_height(), self.radius());
        write!(
            f,
            "{height:.2} tall, eyes at {eyes:.2}, head `{name}` {head:.2} high, radius {radius:.2}, faces "
        )?;
        match (yaw(*self.forward()).to_degrees().round() as i32).rem_euclid(360) {
            0 => f.write_str("+Z"),
            90 => f.write_str("+X"),
            180 => f.write_str("-Z"),
            270 => f.write_str("-X"),
            degrees => write!(f, "{degrees}° from +Z"),
        }?;
        (self.doubts.iter()).try_for_each(|doubt| write!(f, "; unsure of {}", doubt.about))
    }
}

/// An actor's facing and size in their own space: as given, else as measured, else an adult's.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Build {
    pub(crate) forward: Dir3,
    pub(crate) head_height: f32,
    pub(crate) radius: f32,
    /// The height of the soles. A physics body has its origin well above them.
    pub(crate) floor: f32,
}

impl Build {
    pub(crate) fn of(actor: &Actor, measured: Option<&Measurements>) -> Self {
        Self::given_or(actor, measured.map(|it| it.build))
    }

    pub(crate) fn given_or(actor: &Actor, measured: Option<Self>) -> Self {
        let given = actor.given();
        let unless = |is_given: bool| measured.filter(|_| !is_given);
        Self {
            forward: unless(given.forward).map_or(actor.forward.direction(), |it| it.forward),
            head_height: unless(given.head_height).map_or(actor.head_height, |it| it.head_height),
            radius: unless(given.radius).map_or(actor.radius, |it| it.radius),
            floor: measured.map_or(0.0, |it| it.floor),
        }
    }

    /// The rotation that makes the actor face `direction`, staying upright.
    pub(crate) fn towards(&self, direction: Vec3) -> Quat {
        level_turn(*self.forward, direction)
    }
}

impl Default for Build {
    fn default() -> Self {
        Self::of(&Actor::default(), None)
    }
}
