//! The people that a story speaks of.

mod eyes;
pub(crate) mod nearby;
mod poses;
mod talkable;

pub use eyes::{DoubleOf, StoodInBy, eye_position};
pub(crate) use poses::Poses;
pub(crate) use talkable::find_target;
pub use talkable::{Prompt, TalkButtonLabel, TalkTarget, TalkToNearest, Talkable};

pub(crate) use eyes::{Bones, drawn_body, eye_offset, find_bones, relative_pose, world_pose};

use crate::acting::Acting;
use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use nearby::Tracked;

/// Finds actors by name, and lets the player talk to the [`Talkable`] ones.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ActorPlugin;

impl Plugin for ActorPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Actor>()
            .register_type::<PlayerActor>()
            .register_type::<Roaming>()
            .register_type::<AtStation>()
            .init_resource::<ActorIndex>()
            .add_observer(index_actor)
            .add_observer(unindex_actor)
            .add_plugins((nearby::plugin::<Actor>, talkable::plugin));
    }
}

/// Someone who can speak. The story knows them by `name`.
///
/// Lengths are in the entity's own space, so they follow its scale. To change anything, insert a
/// new `Actor`.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[require(Transform, Visibility, Acting)]
#[non_exhaustive]
pub struct Actor {
    /// The speaker's name in the story.
    pub name: String,
    /// Where the eyes are.
    pub eyes: Eyes,
    /// The `Name` of the bone that turns the head. Without one, only the body turns.
    pub head_bone: Option<String>,
    /// From chin to crown.
    pub head_height: f32,
    /// Half the body's width.
    pub radius: f32,
    /// Which way the model faces.
    pub forward: Forward,
    /// Nothing of them is drawn: a first-person player, or a voice on the radio.
    pub bodiless: bool,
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
        }
    }
}

impl Actor {
    /// An adult whose origin is at their feet and who faces −Z.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..default()
        }
    }

    /// Puts the eyes this far above the origin.
    pub fn with_eye_height(mut self, height: f32) -> Self {
        self.eyes = Eyes::Height(height);
        self
    }

    /// Takes the eyes from the descendant with this `Name`, so that they follow animation.
    pub fn with_eye_bone(mut self, bone: impl Into<String>) -> Self {
        self.eyes = Eyes::Bone(bone.into());
        self
    }

    /// Turns the descendant with this `Name` to look at people.
    pub fn with_head_bone(mut self, bone: impl Into<String>) -> Self {
        self.head_bone = Some(bone.into());
        self
    }

    /// Sets the head's height and the body's radius.
    pub fn with_size(mut self, head_height: f32, radius: f32) -> Self {
        (self.head_height, self.radius) = (head_height, radius);
        self
    }

    /// Says which way the model faces. glTF models face [`Forward::PosZ`].
    pub fn facing(mut self, forward: Forward) -> Self {
        self.forward = forward;
        self
    }

    /// Says that nothing of them is drawn.
    pub fn without_body(mut self) -> Self {
        self.bodiless = true;
        self
    }
}

impl Tracked for Actor {
    fn reach(&self) -> f32 {
        0.0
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
    pub(crate) const ADULT_HEIGHT: f32 = 1.6;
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
}

impl Forward {
    /// The direction, in the model's own space.
    pub fn direction(self) -> Dir3 {
        match self {
            Self::NegZ => Dir3::NEG_Z,
            Self::PosZ => Dir3::Z,
        }
    }

    /// The rotation that makes such a model face `direction`, staying upright.
    pub fn towards(self, direction: Vec3) -> Quat {
        Quat::from_rotation_y(yaw(direction) - yaw(*self.direction()))
    }
}

/// The angle about Y from +Z to `direction`.
pub fn yaw(direction: Vec3) -> f32 {
    direction.x.atan2(direction.z)
}

/// Marks the [`Actor`] that the player controls.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct PlayerActor;

/// Marks an actor who is on the way somewhere. Talking to them gets the plain box, even on a stage.
///
/// An actor with neither this nor [`AtStation`] counts as roaming while they move.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct Roaming;

/// Marks an actor who stands at the named station. They own the stage marks of that station.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct AtStation(pub String);

#[derive(Resource, Default)]
pub(crate) struct ActorIndex(HashMap<String, Vec<Entity>>);

impl ActorIndex {
    pub(crate) fn named(&self, name: &str) -> impl Iterator<Item = Entity> + '_ {
        self.0.get(name).into_iter().flatten().copied()
    }
}

type AnyActor<'w, 's> = Query<'w, 's, &'static Actor, Allow<Disabled>>;

fn index_actor(
    inserted: On<Insert, Actor>,
    mut commands: Commands,
    actors: AnyActor,
    mut index: ResMut<ActorIndex>,
) {
    if let Ok(actor) = actors.get(inserted.entity) {
        let named = index.0.entry(actor.name.clone()).or_default();
        named.push(inserted.entity);
        commands.entity(inserted.entity).try_remove::<Bones>();
    }
}

fn unindex_actor(discarded: On<Discard, Actor>, actors: AnyActor, mut index: ResMut<ActorIndex>) {
    if let Ok(actor) = actors.get(discarded.entity)
        && let Some(named) = index.0.get_mut(&actor.name)
    {
        named.retain(|&entity| entity != discarded.entity);
        if named.is_empty() {
            index.0.remove(&actor.name);
        }
    }
}

pub(crate) fn is_present(world: &World, actor: Entity) -> bool {
    world.get::<Actor>(actor).is_some() && world.get::<Disabled>(actor).is_none()
}

/// Where an entity is now, even if it was spawned or moved since transforms last propagated.
pub(crate) fn position(world: &World, entity: Entity) -> Vec3 {
    world_pose(world, entity).translation.into()
}

/// An entity's parent, its parent's parent, and so on.
pub(crate) fn ancestors(world: &World, entity: Entity) -> impl Iterator<Item = Entity> + '_ {
    /// Deeper than any real hierarchy; it stops a scene with a cycle from hanging the game.
    const DEEPEST: usize = 1_000;
    let parent = |&child: &Entity| world.get::<ChildOf>(child).map(ChildOf::parent);
    std::iter::successors(parent(&entity), parent).take(DEEPEST)
}

/// Everything below an entity, each parent before its children.
pub(crate) fn descendants(world: &World, root: Entity) -> Vec<Entity> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        let children = world.get::<Children>(parent).into_iter().flatten();
        found.extend(children.filter(|&&child| child != root));
        next += 1;
    }
    found.split_off(1)
}
