//! Morph weights that are drawn and never stored.

use super::sets::GreenroomSystems;
use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    mesh::morph::MorphWeights,
    prelude::*,
};

pub(crate) fn plugin(app: &mut App) {
    if !app.world().contains_resource::<Written>() {
        app.init_resource::<Written>()
            .add_systems(First, restore.in_set(GreenroomSystems::Restore));
    }
}

/// The writes to undo, as (entity, target, the game's weight, ours).
#[derive(Resource, Default)]
struct Written(Vec<(Entity, usize, f32, f32)>);

#[derive(SystemParam)]
pub(crate) struct MorphOverlay<'w, 's> {
    faces: Query<'w, 's, &'static mut MorphWeights>,
    meshes: Option<Res<'w, Assets<Mesh>>>,
    written: ResMut<'w, Written>,
}

impl MorphOverlay<'_, '_> {
    /// The names of an entity's morph targets.
    pub(crate) fn names(&self, entity: Entity) -> &[String] {
        let mesh = self
            .faces
            .get(entity)
            .ok()
            .and_then(MorphWeights::first_mesh);
        let mesh = mesh.and_then(|mesh| self.meshes.as_ref()?.get(mesh));
        let names = mesh.and_then(|mesh| mesh.try_morph_target_names().ok()?);
        names.unwrap_or_default()
    }

    /// Adds to what the game and its animations have set.
    pub(crate) fn add(&mut self, entity: Entity, target: usize, more: f32) {
        if let Ok(mut face) = self.faces.get_mut(entity)
            && let Some(weight) = face.weights_mut().get_mut(target)
        {
            self.written
                .0
                .push((entity, target, *weight, *weight + more));
            *weight += more;
        }
    }
}

fn restore(mut written: ResMut<Written>, mut faces: Query<&mut MorphWeights, Allow<Disabled>>) {
    for (entity, target, original, ours) in written.0.drain(..).rev() {
        if let Ok(mut face) = faces.get_mut(entity)
            && face
                .weights()
                .get(target)
                .is_some_and(|now| now.to_bits() == ours.to_bits())
        {
            face.weights_mut()[target] = original;
        }
    }
}
