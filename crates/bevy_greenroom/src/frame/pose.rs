//! Poses that are drawn and never stored.

use super::{
    overlay::{self, Overlay, Rotation, Translation},
    sets::GreenroomSystems,
};
use bevy::prelude::*;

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

fn apply(
    mut asked: ResMut<PoseOverlay>,
    mut rotations: ResMut<Overlay<Rotation>>,
    mut translations: ResMut<Overlay<Translation>>,
    mut transforms: Query<&mut Transform>,
) {
    for (entity, turn) in asked.turns.drain(..) {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            match (turn * transform.rotation).normalize() {
                turned if turned.is_finite() => rotations.set(entity, &mut transform, turned),
                _ => debug_once!("a turn of {entity} is not a rotation, and is left out"),
            }
        }
    }
    for (entity, shift) in asked.shifts.drain(..) {
        if let Ok(mut transform) = transforms.get_mut(entity) {
            match transform.translation + shift {
                moved if moved.is_finite() => translations.set(entity, &mut transform, moved),
                _ => debug_once!("a shift of {entity} is not finite, and is left out"),
            }
        }
    }
}
