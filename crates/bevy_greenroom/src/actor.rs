//! The people that a story speaks of.

pub(crate) mod bodies;
pub(crate) mod bones;
mod description;
mod doubles;
pub(crate) mod identity;
pub(crate) mod manner;
pub(crate) mod measurements;
#[cfg(feature = "stage")]
pub(crate) mod measuring;
pub(crate) mod nearby;

pub use bodies::eye_position;
pub use description::{Actor, Eyes, Forward};
pub use doubles::{DoubleOf, StoodInBy};
pub use identity::ActorId;

pub(crate) use bodies::position;
#[cfg(feature = "stage")]
pub(crate) use description::Given;
pub(crate) use description::level_turn;
pub use description::yaw;

use crate::frame::pose;
use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use nearby::Tracked;

/// Finds actors by name, and measures their models.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ActorPlugin;

impl Plugin for ActorPlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<Actor>()
            .register_type::<manner::Acting>()
            .register_type::<PlayerActor>()
            .register_type::<Roaming>()
            .register_type::<AtStation>()
            .init_resource::<ActorIndex>()
            .add_observer(index_actor)
            .add_observer(unindex_actor)
            .add_plugins(identity::plugin)
            .add_plugins((nearby::plugin::<Actor>, bones::plugin, pose::plugin));
        #[cfg(feature = "stage")]
        app.add_plugins(measuring::plugin);
    }
}

impl Tracked for Actor {
    fn reach(&self) -> f32 {
        0.0
    }
}

/// Marks the [`Actor`] that the player controls.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_player(mut commands: Commands) {
///     commands.spawn((Actor::new("Player"), PlayerActor));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct PlayerActor;

/// Marks an actor who is on the way somewhere. Talking to them gets the plain box, even on a stage.
///
/// An actor with neither this nor [`AtStation`] counts as roaming while they move.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn start_patrol(In(guard): In<Entity>, mut commands: Commands) {
///     commands.entity(guard).insert(Roaming);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct Roaming;

/// Marks an actor who stands at the named station. They own the stage marks of that station.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn open_shop(In(baker): In<Entity>, mut commands: Commands) {
///     commands.entity(baker).insert(AtStation("counter".into()));
/// }
/// ```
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

    fn count(&self, name: &str) -> usize {
        self.0.get(name).map_or(0, Vec::len)
    }
}

type AnyActor<'w, 's> = Query<'w, 's, &'static Actor, Allow<Disabled>>;

fn index_actor(inserted: On<Insert, Actor>, actors: AnyActor, mut index: ResMut<ActorIndex>) {
    if let Ok(actor) = actors.get(inserted.entity) {
        let named = index.0.entry(actor.name.clone()).or_default();
        named.push(inserted.entity);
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
