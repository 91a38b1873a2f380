//! Where entities and the parts of actors are, from today's `Transform`s rather than the last
//! propagation.

use super::{
    description::{Actor, Eyes},
    doubles::StoodInBy,
    measurements::{Anchor, Build, Measurements},
};
use bevy::{
    ecs::{entity_disabling::Disabled, system::SystemParam},
    math::Affine3A,
    prelude::*,
};

/// Deeper than any real hierarchy; it stops a scene with a cycle from hanging the game.
const DEEPEST: usize = 1_000;
/// Both thighs are raised by more than this in someone who sits.
const SEATED: f32 = 55_f32.to_radians();

/// The entities that an actor's bone names stand for.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct NamedBones {
    pub(crate) eyes: Option<Entity>,
    pub(crate) head: Option<Anchor>,
}

/// The components of a body, as the world or a system's query has them.
pub(crate) trait Bodies {
    fn part<C: BodyPart>(&self, entity: Entity) -> Option<&C>;

    /// An entity's pose in its parent's space, and that parent.
    fn link(&self, entity: Entity) -> Option<(&Transform, Option<&ChildOf>)> {
        Some((self.part(entity)?, self.part(entity)))
    }

    /// An entity's parent, its parent's parent, and so on.
    fn ancestors(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        let parent = |&child: &Entity| self.part(child).map(ChildOf::parent);
        std::iter::successors(parent(&entity), parent).take(DEEPEST)
    }

    /// Everything below an entity, each parent before its children.
    fn descendants(&self, root: Entity) -> Vec<Entity> {
        let mut found = vec![root];
        let mut next = 0;
        while let Some(&parent) = found.get(next) {
            let children = self.part::<Children>(parent).into_iter().flatten();
            found.extend(children.filter(|&&child| child != root));
            next += 1;
        }
        found.split_off(1)
    }

    /// An entity's pose in the space of its ancestor `root`.
    fn relative_pose(&self, entity: Entity, root: Option<Entity>) -> Affine3A {
        let (mut pose, mut next) = (Affine3A::IDENTITY, Some(entity));
        for _ in 0..=DEEPEST {
            let Some((own, parent)) = next.filter(|_| next != root).and_then(|it| self.link(it))
            else {
                break;
            };
            (pose, next) = (own.compute_affine() * pose, parent.map(ChildOf::parent));
        }
        pose
    }

    fn world_pose(&self, entity: Entity) -> Affine3A {
        self.relative_pose(entity, None)
    }

    fn position(&self, entity: Entity) -> Vec3 {
        self.world_pose(entity).translation.into()
    }

    fn is_present(&self, actor: Entity) -> bool {
        self.part::<Actor>(actor).is_some() && self.part::<Disabled>(actor).is_none()
    }

    /// The root of what is drawn for an actor.
    fn drawn_body(&self, actor: Entity) -> Entity {
        self.part(actor).map_or(actor, StoodInBy::double)
    }

    /// An actor's facing and size. Anything else faces −Z.
    fn build(&self, entity: Entity) -> Build {
        let of = |actor| Build::of(actor, self.part(entity));
        self.part(entity).map_or_else(Build::default, of)
    }

    /// How an anchor has moved from rest, in its actor's space. `None` once it is despawned.
    fn carried(&self, anchor: &Anchor, actor: Entity) -> Option<Affine3A> {
        self.part::<Transform>(anchor.entity)?;
        Some(self.relative_pose(anchor.entity, Some(actor)) * anchor.from_rest)
    }

    /// The bone that is turned to look at someone.
    fn turning_head(&self, actor: Entity) -> Option<Anchor> {
        let named = self.part::<NamedBones>(actor).and_then(|bones| bones.head);
        match (self.part::<Measurements>(actor), named) {
            (Some(found), Some(named)) if found.head.entity == named.entity => Some(found.head),
            (Some(found), None) => found.head_turns.then_some(found.head),
            _ => named,
        }
    }

    fn is_seated(&self, actor: Entity) -> bool {
        let is_raised = |(thigh, rest): &(Anchor, Vec3)| {
            let now = self.carried(thigh, actor);
            now.is_some_and(|now| now.transform_vector3(*rest).angle_between(*rest) > SEATED)
        };
        let found = self.part::<Measurements>(actor);
        found.is_some_and(|it| !it.thighs.is_empty() && it.thighs.iter().all(is_raised))
    }

    fn bone_named(&self, actor: Entity, name: &str) -> Option<Entity> {
        let is_named = |&entity: &Entity| self.part::<Name>(entity).is_some_and(|n| **n == *name);
        self.descendants(actor).into_iter().find(is_named)
    }

    /// The eyes in the actor's own space.
    fn eye_offset(&self, entity: Entity) -> Option<Vec3> {
        let actor = self.part::<Actor>(entity)?;
        let is_there = |&bone: &Entity| self.part::<Transform>(bone).is_some();
        let place = |bone| Vec3::from(self.relative_pose(bone, Some(entity)).translation);
        let found = match (&actor.eyes, self.part::<Measurements>(entity)) {
            (Eyes::Bone(name), _) => {
                let known = self.part::<NamedBones>(entity).and_then(|bones| bones.eyes);
                let bone = known.filter(is_there);
                bone.or_else(|| self.bone_named(entity, name)).map(place)
            }
            (_, Some(found)) if !actor.given().eyes => match found.eye_bones {
                Some([left, right]) if is_there(&left) && is_there(&right) => {
                    // They are mostly on one bone, which then need be found only once.
                    let parent = |bone| self.part(bone).map(ChildOf::parent);
                    let shared = parent(left).filter(|&it| Some(it) == parent(right));
                    let shared = shared.unwrap_or(entity);
                    let [left, right] =
                        [left, right].map(|it| self.relative_pose(it, Some(shared)));
                    let middle = left.translation.midpoint(right.translation);
                    let pose = self.relative_pose(shared, Some(entity));
                    Some(pose.transform_point3a(middle).into())
                }
                _ => (self.carried(&found.head, entity)).map(|it| it.transform_point3(found.face)),
            },
            _ => None,
        };
        Some(found.unwrap_or(Vec3::Y * actor.eyes.height()))
    }

    fn eye_position(&self, actor: Entity) -> Option<Vec3> {
        let offset = self.eye_offset(actor)?;
        Some(
            self.world_pose(self.drawn_body(actor))
                .transform_point3(offset),
        )
    }
}

impl Bodies for World {
    fn part<C: BodyPart>(&self, entity: Entity) -> Option<&C> {
        self.get(entity)
    }
}

impl Bodies for Poses<'_, '_> {
    fn part<C: BodyPart>(&self, entity: Entity) -> Option<&C> {
        C::read(self, entity)
    }

    fn link(&self, entity: Entity) -> Option<(&Transform, Option<&ChildOf>)> {
        self.links.get(entity).ok()
    }
}

/// A component that [`Poses`] reads.
pub(crate) trait BodyPart: Component {
    fn read<'a>(poses: &'a Poses, entity: Entity) -> Option<&'a Self>;
}

macro_rules! body_parts {
    ($($field:ident: $part:ty),*) => {
        /// [`Bodies`] for an ordinary system.
        #[derive(SystemParam)]
        pub(crate) struct Poses<'w, 's> {
            links: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>), Allow<Disabled>>,
            $($field: Query<'w, 's, &'static $part, Allow<Disabled>>),*
        }

        $(impl BodyPart for $part {
            fn read<'a>(poses: &'a Poses, entity: Entity) -> Option<&'a Self> {
                poses.$field.get(entity).ok()
            }
        })*
    };
}

body_parts!(
    transform: Transform,
    child_of: ChildOf,
    children: Children,
    name: Name,
    disabled: Disabled,
    actor: Actor,
    measurements: Measurements,
    named_bones: NamedBones,
    stood_in_by: StoodInBy
);

/// Where an actor's eyes are drawn: on their double, while they have one.
///
/// It is `None` if the entity is no [`Actor`].
pub fn eye_position(world: &World, actor: Entity) -> Option<Vec3> {
    world.eye_position(actor)
}

pub(crate) fn position(world: &World, entity: Entity) -> Vec3 {
    world.position(entity)
}
