//! A stage's level frame, in which the director works.

use crate::{
    actor::bodies::{Bodies, Poses},
    film::camera::level_frame,
};
use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};
use greenroom_framing::{PersonId, Pose};

pub(super) fn person_id(actor: Entity) -> PersonId {
    PersonId(actor.to_bits())
}

pub(super) fn actor_of(id: PersonId) -> Option<Entity> {
    Entity::try_from_bits(id.0)
}

#[derive(SystemParam)]
pub(super) struct Drawn<'w, 's> {
    pub(super) poses: Poses<'w, 's>,
    propagated: Query<'w, 's, &'static GlobalTransform>,
}

impl Drawn<'_, '_> {
    /// Everything is read as it was last drawn, the same moment as the scenery that rays are cast at.
    pub(super) fn pose(&self, entity: Entity) -> Affine3A {
        match self.propagated.get(entity) {
            Ok(pose) if *pose != GlobalTransform::IDENTITY => pose.affine(),
            // Perhaps spawned since, and not propagated yet.
            _ => self.poses.world_pose(entity),
        }
    }

    pub(super) fn space(&self, stage: Entity) -> StageSpace {
        let to_world = level_frame(self.pose(stage)).compute_affine();
        StageSpace {
            stage,
            to_world,
            from_world: to_world.inverse(),
        }
    }

    pub(super) fn pose_in(&self, space: &StageSpace, entity: Entity) -> Affine3A {
        space.from_world * self.pose(entity)
    }

    /// Where the game's own camera is, as opposed to where it was last drawn.
    pub(super) fn gameplay_pose(&self, space: &StageSpace, camera: Entity) -> Pose {
        let frame = level_frame(self.poses.world_pose(space.stage)).compute_affine();
        unscaled(frame.inverse() * self.poses.world_pose(camera))
    }
}

#[derive(Clone, Copy)]
pub(super) struct StageSpace {
    pub(super) stage: Entity,
    pub(super) to_world: Affine3A,
    pub(super) from_world: Affine3A,
}

impl StageSpace {
    /// A pose of this space, in the world's.
    pub(super) fn in_world(&self, own: Pose) -> Pose {
        unscaled(self.to_world * Affine3A::from_rotation_translation(own.rotation, own.position))
    }
}

pub(super) fn unscaled(affine: Affine3A) -> Pose {
    let (_, rotation, position) = affine.to_scale_rotation_translation();
    Pose::new(position, rotation.normalize())
}
