//! What a game says of an actor.

use super::manner::Acting;
use bevy::{prelude::*, reflect::ReflectFromReflect};

/// Someone who can speak. The story knows them by `name`.
///
/// With a glTF model at or below the entity, the name is all that is needed: the head, the eyes,
/// the size and the facing are measured, and reported in [`Measurements`](crate::Measurements).
/// A value that you give wins over what is measured.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_smith(mut commands: Commands, assets: Res<AssetServer>) {
///     let model = WorldAssetRoot(assets.load("smith.glb#Scene0"));
///     commands.spawn((Actor::new("Smith"), model));
/// }
/// ```
///
/// Lengths are in the entity's own space, so they follow its scale. To change anything, insert a
/// new `Actor`.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(Component, Default, FromReflect, from_reflect = false)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[require(Transform, Visibility, Acting)]
#[non_exhaustive]
pub struct Actor {
    /// The speaker's name in the story.
    pub name: String,
    /// Where the eyes are.
    pub eyes: Eyes,
    /// The `Name` of the bone that turns the head.
    pub head_bone: Option<String>,
    /// From chin to crown.
    pub head_height: f32,
    /// Half the body's width.
    pub radius: f32,
    /// Which way the model faces.
    pub forward: Forward,
    /// Nothing of them is drawn: a first-person player, or a voice on the radio.
    pub bodiless: bool,
    given: Given,
}

/// Which of an [`Actor`]'s values stand, whatever is measured.
#[derive(Reflect, Debug, Clone, Copy, Default)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
pub(crate) struct Given {
    pub(crate) eyes: bool,
    pub(crate) head_height: bool,
    pub(crate) radius: bool,
    pub(crate) forward: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self {
            name: String::new(),
            eyes: Eyes::default(),
            head_bone: None,
            head_height: 0.23,
            radius: 0.22,
            forward: Forward::default(),
            bodiless: false,
            given: Given::default(),
        }
    }
}

/// Actors are equal when their public fields are.
impl PartialEq for Actor {
    fn eq(&self, other: &Self) -> bool {
        let values = |it: &Self| (it.head_height, it.radius, it.forward, it.bodiless);
        (&self.name, &self.eyes, &self.head_bone) == (&other.name, &other.eyes, &other.head_bone)
            && values(self) == values(other)
    }
}

/// A scene that does not list what was given gives every value that it writes.
impl FromReflect for Actor {
    fn from_reflect(reflect: &dyn PartialReflect) -> Option<Self> {
        let fields = reflect.reflect_ref().as_struct().ok()?;
        let is_written = |name| fields.field(name).is_some();
        let mut actor = Self::default().giving(Given {
            eyes: is_written("eyes"),
            head_height: is_written("head_height"),
            radius: is_written("radius"),
            forward: is_written("forward"),
        });
        actor.try_apply(reflect).ok()?;
        Some(actor)
    }
}

impl Actor {
    /// Someone whose model is measured. With no model, or one of plain shapes, they count as an
    /// adult whose origin is at their feet and who faces −Z.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..default()
        }
    }

    /// Puts the eyes this far above the origin.
    pub fn with_eye_height(mut self, height: f32) -> Self {
        (self.eyes, self.given.eyes) = (Eyes::Height(height), true);
        self
    }

    /// Takes the eyes from the descendant with this `Name`, so that they follow animation.
    pub fn with_eye_bone(mut self, bone: impl Into<String>) -> Self {
        (self.eyes, self.given.eyes) = (Eyes::Bone(bone.into()), true);
        self
    }

    /// Says that the descendant with this `Name` is the head. It is turned to look at people, and
    /// the face is measured on it.
    pub fn with_head_bone(mut self, bone: impl Into<String>) -> Self {
        self.head_bone = Some(bone.into());
        self
    }

    /// Sets the head's height and the body's radius.
    pub fn with_size(mut self, head_height: f32, radius: f32) -> Self {
        (self.head_height, self.radius) = (head_height, radius);
        (self.given.head_height, self.given.radius) = (true, true);
        self
    }

    /// Says which way the model faces. Most glTF models face [`Forward::PosZ`].
    pub fn facing(mut self, forward: Forward) -> Self {
        (self.forward, self.given.forward) = (forward, true);
        self
    }

    /// Says that nothing of them is drawn.
    pub fn without_body(mut self) -> Self {
        self.bodiless = true;
        self
    }

    pub(crate) fn giving(self, given: Given) -> Self {
        Self { given, ..self }
    }

    /// What was given to a builder, or assigned to a field.
    pub(crate) fn given(&self) -> Given {
        let usual = Self::default();
        Given {
            eyes: self.given.eyes || self.eyes != usual.eyes,
            head_height: self.given.head_height || self.head_height != usual.head_height,
            radius: self.given.radius || self.radius != usual.radius,
            forward: self.given.forward || self.forward != usual.forward,
        }
    }
}

/// Where an actor's eyes are.
#[derive(Reflect, Debug, Clone, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Eyes {
    /// This far above the actor's origin.
    Height(f32),
    /// At the descendant with this `Name`.
    Bone(String),
}

impl Eyes {
    const ADULT_HEIGHT: f32 = 1.6;

    /// Their height where no bone is to be had.
    pub(crate) fn height(&self) -> f32 {
        match *self {
            Self::Height(height) => height,
            Self::Bone(_) => Self::ADULT_HEIGHT,
        }
    }
}

impl Default for Eyes {
    fn default() -> Self {
        Self::Height(Self::ADULT_HEIGHT)
    }
}

/// Which way a model faces in its own space.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Forward {
    /// Bevy's forward.
    #[default]
    NegZ,
    /// glTF's forward.
    PosZ,
    /// Along X.
    PosX,
    /// Against X.
    NegX,
}

impl Forward {
    /// The direction, in the model's own space.
    pub fn direction(self) -> Dir3 {
        match self {
            Self::NegZ => Dir3::NEG_Z,
            Self::PosZ => Dir3::Z,
            Self::PosX => Dir3::X,
            Self::NegX => Dir3::NEG_X,
        }
    }

    /// The rotation that makes such a model face `direction`, staying upright.
    pub fn towards(self, direction: Vec3) -> Quat {
        level_turn(*self.direction(), direction)
    }
}

/// The angle about Y from +Z to `direction`.
pub fn yaw(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z)
}

/// The rotation about Y from one direction to another.
pub(crate) fn level_turn(from: Vec3, to: Vec3) -> Quat {
    Quat::from_rotation_y(yaw(to) - yaw(from))
}
