//! Where entities are now, for a system that does not take the whole world.

use super::{Actor, Bones, Eyes, StoodInBy};
use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    math::Affine3A,
    prelude::*,
};

/// More than any real hierarchy has; they stop a scene with a cycle from hanging the game.
const DEEPEST: usize = 1_000;
const MOST_DESCENDANTS: usize = 100_000;

type Any<'w, 's, D> = Query<'w, 's, D, Allow<Disabled>>;

/// Poses from today's `Transform`s, rather than from the last propagation.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    links: Any<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
    actors: Any<'w, 's, (&'static Actor, Option<&'static Bones>)>,
    doubles: Any<'w, 's, &'static StoodInBy>,
    children: Any<'w, 's, &'static Children>,
    names: Any<'w, 's, &'static Name>,
}

impl Poses<'_, '_> {
    pub(crate) fn world_pose(&self, entity: Entity) -> Affine3A {
        self.relative_pose(entity, None)
    }

    pub(crate) fn position(&self, entity: Entity) -> Vec3 {
        self.world_pose(entity).translation.into()
    }

    /// An entity's pose in the space of its ancestor `root`.
    pub(crate) fn relative_pose(&self, entity: Entity, root: Option<Entity>) -> Affine3A {
        let link = |entity| self.links.get(entity).ok().filter(|_| Some(entity) != root);
        let chain = std::iter::successors(link(entity), |below| link(below.1?.parent()));
        let compose = |pose, (link, _): (&Transform, _)| link.compute_affine() * pose;
        chain.take(DEEPEST).fold(Affine3A::IDENTITY, compose)
    }

    /// The root of what is drawn for an actor.
    pub(crate) fn drawn_body(&self, actor: Entity) -> Entity {
        self.doubles.get(actor).map_or(actor, StoodInBy::double)
    }

    /// Where an actor's eyes are drawn: on their double, while they have one.
    pub(crate) fn eye_position(&self, entity: Entity) -> Option<Vec3> {
        let (actor, bones) = self.actors.get(entity).ok()?;
        let offset = match &actor.eyes {
            Eyes::Height(height) => Vec3::Y * *height,
            Eyes::Bone(name) => {
                let known = bones.and_then(|bones| bones.eyes);
                let known = known.filter(|&bone| self.links.contains(bone));
                match known.or_else(|| self.bone_named(entity, name)) {
                    Some(bone) => self.relative_pose(bone, Some(entity)).translation.into(),
                    None => Vec3::Y * Eyes::ADULT_HEIGHT,
                }
            }
        };
        Some(
            self.world_pose(self.drawn_body(entity))
                .transform_point3(offset),
        )
    }

    fn bone_named(&self, actor: Entity, name: &str) -> Option<Entity> {
        let mut below = self.children.iter_descendants(actor).take(MOST_DESCENDANTS);
        below.find(|&bone| self.names.get(bone).is_ok_and(|own| **own == *name))
    }
}
