//! Poses that are drawn and never stored.

use super::{
    overlay::{self, Overlay, Rotation, Translation},
    sets::GreenroomSystems,
};
use bevy::{ecs::system::SystemParam, prelude::*};

pub(crate) fn plugin(app: &mut App) {
    overlay::plugin::<Rotation>(app);
    overlay::plugin::<Translation>(app);
    let applying = ApplyPoses
        .after(GreenroomSystems::Act)
        .before(GreenroomSystems::CameraPose);
    app.init_resource::<PoseOverlay>()
        .configure_sets(PostUpdate, applying)
        .add_systems(PostUpdate, apply.in_set(ApplyPoses));
}

/// Where clips are drawn over a model's own animation, before anything is aimed.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Layering;

/// Where the [`PoseOverlay`] is written to the entities.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ApplyPoses;

/// Turns and moves bones for one drawn frame, on top of animation. Greenroom turns heads with it.
///
/// Everything is undone before the game's systems run again, so there is nothing to clean up: a
/// system in [`GreenroomSystems::Act`] asks anew in each frame. A double shows its actor's overlay.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{prelude::*, Measurements, PoseOverlay}};
/// fn tilt_heads(talkers: Query<&Measurements, With<ActorHeld>>, mut pose: ResMut<PoseOverlay>) {
///     for talker in &talkers {
///         pose.turn(talker.head(), Quat::from_rotation_z(0.15));
///     }
/// }
///
/// App::new().add_systems(PostUpdate, tilt_heads.in_set(GreenroomSystems::Act));
/// ```
#[derive(Resource, Debug, Default)]
pub struct PoseOverlay {
    turns: Vec<(Entity, Quat)>,
    shifts: Vec<(Entity, Vec3)>,
}

impl PoseOverlay {
    /// Turns an entity about its origin, by a rotation in its parent's space.
    pub fn turn(&mut self, entity: Entity, rotation: Quat) {
        self.turns.push((entity, rotation));
    }

    /// Moves an entity, by an offset in its parent's space.
    pub fn shift(&mut self, entity: Entity, offset: Vec3) {
        self.shifts.push((entity, offset));
    }
}

/// Overlays bones at once, for a system whose result the next one has to see.
#[derive(SystemParam)]
pub(crate) struct Bones<'w, 's> {
    pub(crate) transforms: Query<'w, 's, &'static mut Transform>,
    rotations: ResMut<'w, Overlay<Rotation>>,
    translations: ResMut<'w, Overlay<Translation>>,
}

impl Bones<'_, '_> {
    /// Gives a bone the rotation and translation that `pose` makes of its transform.
    pub(crate) fn set(&mut self, bone: Entity, pose: impl FnOnce(&Transform) -> (Quat, Vec3)) {
        let Ok(mut transform) = self.transforms.get_mut(bone) else {
            return;
        };
        let (rotation, translation) = pose(&transform);
        if !(rotation.is_finite() && translation.is_finite()) {
            return debug_once!("a pose of {bone} is not finite, and is left out");
        }
        if rotation != transform.rotation {
            self.rotations.set(bone, &mut transform, rotation);
        }
        if translation != transform.translation {
            self.translations.set(bone, &mut transform, translation);
        }
    }
}

fn apply(mut asked: ResMut<PoseOverlay>, mut bones: Bones) {
    for (entity, turn) in asked.turns.drain(..) {
        bones.set(entity, |it| {
            ((turn * it.rotation).normalize(), it.translation)
        });
    }
    for (entity, shift) in asked.shifts.drain(..) {
        bones.set(entity, |it| (it.rotation, it.translation + shift));
    }
}
