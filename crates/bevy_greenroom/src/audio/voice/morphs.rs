//! A mouth that drives morph targets.

use super::{Mouth, mouth::MovingMouths};
use crate::{
    audio::viseme::Viseme,
    frame::{
        morphs::{self, MorphOverlay},
        sets::GreenroomSystems,
    },
};
use bevy::{app::AnimationSystems, prelude::*};

pub(super) fn plugin(app: &mut App) {
    morphs::plugin(app);
    app.register_type::<MouthMorphs>().add_systems(
        PostUpdate,
        shape_faces
            .after(AnimationSystems)
            .after(GreenroomSystems::Direct)
            .before(GreenroomSystems::Act),
    );
}

/// Makes an actor's [`Mouth`] drive the morph targets of the meshes at or below them.
///
/// It adds to what the game and its animations have set, so a smile stays a smile.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn sync_lips(In(baker): In<Entity>, mut commands: Commands) {
///     commands.entity(baker).insert(MouthMorphs::new("jawOpen"));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Mouth)]
#[non_exhaustive]
pub struct MouthMorphs {
    /// The name of the target that opens the mouth.
    pub open: String,
    /// The targets that make each shape, with their weights. A shape that has none uses `open`.
    pub visemes: Vec<(Viseme, String, f32)>,
}

impl MouthMorphs {
    /// Opens the mouth with the target of this name.
    pub fn new(open: impl Into<String>) -> Self {
        Self {
            open: open.into(),
            visemes: Vec::new(),
        }
    }

    /// Makes a shape from these targets and weights.
    pub fn with_viseme<'a>(
        mut self,
        viseme: Viseme,
        targets: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Self {
        let targets = targets.into_iter();
        self.visemes
            .extend(targets.map(|(name, weight)| (viseme, name.into(), weight)));
        self
    }

    fn weight_of(&self, target: &str, mouth: &Mouth) -> f32 {
        let own = self.visemes.iter().filter(|(_, name, _)| name == target);
        let mut weight = own
            .map(|(shape, _, full)| mouth.weight(*shape) * full)
            .sum();
        if target == self.open {
            let is_unlisted = |shape: &&Viseme| self.visemes.iter().all(|(v, ..)| v != *shape);
            let unlisted = Viseme::ALL.iter().filter(is_unlisted);
            let opened = unlisted.map(|&shape| mouth.weight(shape) * shape.openness());
            weight += mouth.jaw + opened.sum::<f32>();
        }
        weight
    }
}

fn shape_faces(
    moving: Res<MovingMouths>,
    mouths: Query<(Entity, &Mouth, &MouthMorphs)>,
    children: Query<&Children>,
    mut overlay: MorphOverlay,
) {
    for (actor, mouth, morphs) in mouths.iter_many(moving.iter()) {
        let mut opens = false;
        for entity in std::iter::once(actor).chain(children.iter_descendants(actor)) {
            opens |= overlay.names(entity).contains(&morphs.open);
            for target in 0..overlay.names(entity).len() {
                let weight = morphs.weight_of(&overlay.names(entity)[target], mouth);
                overlay.add(entity, target, weight);
            }
        }
        if !opens {
            warn_once!(
                "the actor {actor} has no morph target named `{}`; check its name in the model",
                morphs.open
            );
        }
    }
}
