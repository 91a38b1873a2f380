//! Actors who act by themselves.

mod binding;
mod clips;
mod frame;
mod gait;
mod limp;
mod lines;
mod moods;
mod reach;

pub use moods::{CustomMood, Moods};

pub(crate) use frame::ReducedMotion;
#[cfg(feature = "schedule")]
pub(crate) use gait::Occupation;

use super::performer::{Performer, start::Understudy};
use crate::actor::nearby::{self, Tracked};
use bevy::prelude::*;

/// Makes [`Expressive`] actors act.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ExpressivePlugin;

impl Plugin for ExpressivePlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Expressive>()
            .init_resource::<Moods>()
            .add_plugins((
                nearby::plugin::<Expressive>,
                binding::plugin,
                clips::plugin,
                frame::plugin,
                gait::plugin,
                limp::plugin,
                lines::plugin,
            ))
            .add_observer(|on: On<Add, Expressive>, mut commands: Commands| {
                commands
                    .entity(on.entity)
                    .try_insert(Understudy(clips::substitute));
            })
            .add_observer(|on: On<Remove, Expressive>, mut commands: Commands| {
                commands.entity(on.entity).try_remove::<Understudy>();
            });
    }
}

/// Makes an [`Actor`](crate::Actor) act, with whatever bones, morph targets and clips their model has.
///
/// They blink, breathe, move their lips, head and hands with what they say, show each line's
/// `#mood`, react to others, and walk. All but the clips is drawn only, so the game never sees it.
/// To change it, insert another.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{prelude::*, Expressive, Temperament}};
/// fn spawn_smith(mut commands: Commands, assets: Res<AssetServer>) {
///     let model = WorldAssetRoot(assets.load("smith.glb#Scene0"));
///     let gruff = Expressive::default().with_temperament(Temperament::RESERVED);
///     commands.spawn((Actor::new("Smith"), gruff, model));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[require(Performer)]
#[non_exhaustive]
pub struct Expressive {
    /// How large and how quick their movements are.
    pub temperament: Temperament,
    /// Their mood when no line has given them one.
    pub mood: Option<String>,
    /// Morph targets whose names follow no convention, each with the usual name that it stands for.
    pub morphs: Vec<(String, String)>,
    /// Bones that were not found, or were found wrongly.
    pub bones: Vec<(FaceBone, String)>,
    /// The clip for `idle`, `walk`, `run`, `talk` or a schedule's activity, where its name is no clue.
    pub clips: Vec<(String, String)>,
}

impl Expressive {
    /// Sets how large and how quick their movements are.
    pub fn with_temperament(mut self, temperament: Temperament) -> Self {
        self.temperament = temperament;
        self
    }

    /// Sets their mood when no line has given them one.
    pub fn with_mood(mut self, mood: impl Into<String>) -> Self {
        self.mood = Some(mood.into());
        self
    }

    /// Has the model's morph target `own` do the work of a usual one, such as ARKit's `jawOpen`.
    pub fn with_morph(mut self, own: impl Into<String>, usual: impl Into<String>) -> Self {
        self.morphs.push((own.into(), usual.into()));
        self
    }

    /// Names a bone of the face.
    pub fn with_bone(mut self, bone: FaceBone, name: impl Into<String>) -> Self {
        self.bones.push((bone, name.into()));
        self
    }

    /// Names the clip for `idle`, `walk`, `run`, `talk` or a schedule's activity.
    pub fn with_clip(mut self, purpose: impl Into<String>, clip: impl Into<String>) -> Self {
        self.clips.push((purpose.into(), clip.into()));
        self
    }
}

impl Tracked for Expressive {
    fn reach(&self) -> f32 {
        0.0
    }
}

/// How large and how quick an [`Expressive`] actor's movements are, before their mood counts.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Temperament {
    /// From 0, where only the face acts, to 2.
    pub size: f32,
    /// From 0.4 to 2.
    pub pace: f32,
}

impl Temperament {
    /// Small and slow.
    pub const RESERVED: Self = Self::new(0.55, 0.8);
    /// Large and quick.
    pub const LIVELY: Self = Self::new(1.35, 1.2);

    /// The usual is 1 for both.
    pub const fn new(size: f32, pace: f32) -> Self {
        Self { size, pace }
    }
}

impl Default for Temperament {
    fn default() -> Self {
        Self::new(1.0, 1.0)
    }
}

/// A bone that [`Expressive::with_bone`] can name.
#[derive(Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum FaceBone {
    /// It opens with speech, in a face that has no morph targets for that.
    Jaw,
    /// Their own left eye.
    LeftEye,
    /// Their own right eye.
    RightEye,
}
