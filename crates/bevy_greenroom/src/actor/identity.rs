//! Telling actors who share a name apart, across a save.

use super::{Actor, ActorIndex, is_present, position};
use bevy::{
    ecs::{entity::EntityHashMap, entity_disabling::Disabled},
    platform::collections::HashMap,
    prelude::*,
};
use serde::{Deserialize, Serialize};

/// Two places this near are the same.
const SAME_PLACE: f32 = 0.05;

pub(super) fn plugin(app: &mut App) {
    type Placed<'w, 's> = Query<'w, 's, &'static Transform, Allow<Disabled>>;
    app.register_type::<ActorId>()
        .init_resource::<FirstSeen>()
        .add_observer(
            |on: On<Add, Actor>, placed: Placed, mut seen: ResMut<FirstSeen>| {
                let place = placed.get(on.entity).map(|it| it.translation);
                seen.0.extend(place.map(|place| (on.entity, place)));
            },
        )
        .add_observer(|on: On<Remove, Actor>, mut seen: ResMut<FirstSeen>| {
            seen.0.remove(&on.entity);
        });
}

/// Tells an [`Actor`] from others of the same name, so that a loaded save gives each their own
/// conversation, role and memories. Give them the same one each time that you spawn them.
///
/// Without it, an actor is known by their entity, or by where they stood or were spawned.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{ActorId, prelude::*}};
/// fn spawn_guards(mut commands: Commands) {
///     for gate in ["north", "south"] {
///         commands.spawn((Actor::new("Guard"), ActorId::new(gate)));
///     }
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
pub struct ActorId(pub String);

impl ActorId {
    /// Any text that no other actor of the same name has.
    pub fn new(id: impl Into<String>) -> Self {
        Self(id.into())
    }
}

/// Where each actor was spawned.
#[derive(Resource, Default)]
struct FirstSeen(EntityHashMap<Vec3>);

/// What a save knows an actor by, beside their name.
#[derive(Serialize, Deserialize, Debug, Clone)]
pub(crate) struct Identity {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    entity: [u32; 2],
    first_seen: Option<[f32; 3]>,
    place: Option<[f32; 3]>,
    /// How many actors had their name.
    namesakes: usize,
}

impl Identity {
    pub(crate) fn of(world: &World, actor: Entity) -> Option<Self> {
        let name = &world.get::<Actor>(actor)?.name;
        let finite = |place: Vec3| place.is_finite().then_some(place.into());
        let first_seen = world.get_resource::<FirstSeen>()?.0.get(&actor).copied();
        Some(Self {
            id: world.get::<ActorId>(actor).map(|id| id.0.clone()),
            entity: [actor.index_u32(), actor.generation().to_bits()],
            first_seen: first_seen.and_then(finite),
            place: finite(position(world, actor)),
            namesakes: world.get_resource::<ActorIndex>()?.count(name),
        })
    }

    /// What lasts of it, as text, if the actor has to be told from others.
    pub(crate) fn lasting(self) -> Option<String> {
        let spawned = self.first_seen.filter(|_| self.namesakes > 1);
        self.id
            .or_else(|| spawned.map(|place| format!("{place:?}")))
    }

    fn is_at(&self, place: Option<[f32; 3]>) -> bool {
        distance(self.place, place) <= SAME_PLACE
    }

    fn began_like(&self, other: &Self) -> bool {
        distance(self.first_seen, other.first_seen) <= SAME_PLACE
    }
}

fn distance(a: Option<[f32; 3]>, b: Option<[f32; 3]>) -> f32 {
    (a.zip(b)).map_or(f32::INFINITY, |(a, b)| Vec3::from(a).distance(b.into()))
}

/// The actors who are in the world, for saved ones to be looked for among.
pub(crate) struct Lineup<'w> {
    world: &'w World,
    by_name: HashMap<String, Vec<(Entity, Identity)>>,
}

impl<'w> Lineup<'w> {
    pub(crate) fn new(world: &'w World) -> Self {
        let by_name = default();
        Self { world, by_name }
    }

    fn named(&mut self, name: &str) -> &[(Entity, Identity)] {
        let world = self.world;
        self.by_name.entry_ref(name).or_insert_with(|| {
            let index = world.get_resource::<ActorIndex>();
            let all = index.into_iter().flat_map(|index| index.named(name));
            all.filter(|&actor| is_present(world, actor))
                .filter_map(|actor| Some((actor, Identity::of(world, actor)?)))
                .collect()
        })
    }

    pub(crate) fn count(&mut self, name: &str) -> usize {
        self.named(name).len()
    }

    /// Whether the game may still be going to spawn them.
    pub(crate) fn may_come(&mut self, name: &str, saved: &Identity) -> bool {
        let all = self.named(name);
        match &saved.id {
            Some(_) => all.iter().all(|(_, now)| now.id != saved.id),
            None => all.len() < saved.namesakes,
        }
    }

    /// The actor who is surely the saved one.
    pub(crate) fn recognise(&mut self, name: &str, saved: &Identity) -> Option<Entity> {
        let is_whole = !self.may_come(name, saved);
        let all = self.named(name);
        let only = |test: &dyn Fn(&Identity) -> bool| {
            let may_be = |now: &Identity| saved.id.is_none() || now.id == saved.id;
            let mut passing = all.iter().filter(|(_, now)| may_be(now) && test(now));
            let first = passing.next()?;
            passing.next().is_none().then_some(first.0)
        };
        only(&|now| now.entity == saved.entity && now.began_like(saved))
            .or_else(|| only(&|_| is_whole))
            .or_else(|| only(&|now| now.is_at(saved.place)))
            .or_else(|| only(&|now| is_whole && now.began_like(saved)))
    }

    /// The likeliest of those who are free: the nearest to where they stood, or else to `near`.
    pub(crate) fn guess(
        &mut self,
        (name, saved): (&str, Option<&Identity>),
        near: Option<Entity>,
        is_free: impl Fn(Entity) -> bool,
    ) -> Option<Entity> {
        let near = near.map(|near| position(self.world, near).into());
        let (id, place) = saved.map_or((None, near), |it| (it.id.as_ref(), it.place.or(near)));
        let is_another = |now: &Identity| id.zip(now.id.as_ref()).is_some_and(|(a, b)| a != b);
        let all = self.named(name).iter();
        let possible = all.filter(|(actor, now)| is_free(*actor) && !is_another(now));
        let cost = |now: &Identity| {
            let began_elsewhere = !saved.is_some_and(|saved| now.began_like(saved));
            (began_elsewhere, distance(now.place, place).to_bits())
        };
        possible.min_by_key(|(_, now)| cost(now)).map(|it| it.0)
    }
}
