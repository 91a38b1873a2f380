//! The entities of those who are present: the game's factory, and what is kept current on them.

use super::{
    ActivityChanged, ActorArrived, ActorDeparted, AreaEntered, AreaLeft, area::Areas, steering,
    town::Simulation,
};
use crate::{
    acting::movement::MoveIntent,
    actor::{Actor, AtStation, Roaming, Talkable},
    hold::ActorHeld,
    story::announce,
};
use bevy::{ecs::system::SystemId, prelude::*};
use greenroom_schedule::{ActivityName, AreaName, Change, ChangeKind, Offer, Place, WaypointName};
use greenroom_story::SpeakerName;

/// What the game's factory is given.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct SpawnCall {
    /// Who is wanted, by their name in the schedule.
    pub name: SpeakerName,
    /// The area that they are in.
    pub area: AreaName,
    /// Where they are, in the world. It is written to the entity afterwards in any case.
    pub position: Vec3,
}

/// Connects a game's characters to their schedules.
pub trait ScheduleAppExt: crate::sealed::OnlyApp {
    /// Runs `system` for an entity whenever someone with a schedule appears in a loaded area.
    ///
    /// Greenroom then places the entity, and adds an [`Actor`] if it has none. Without a factory,
    /// that is all that it has.
    ///
    /// ```
    /// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
    /// App::new().set_actor_factory(|In(call): In<SpawnCall>, mut commands: Commands| {
    ///     let name = call.name.as_str();
    ///     commands.spawn((Actor::new(name), Talkable::new(format!("{name}Hello")))).id()
    /// });
    /// ```
    fn set_actor_factory<M>(
        &mut self,
        system: impl IntoSystem<In<SpawnCall>, Entity, M> + 'static,
    ) -> &mut Self;

    /// Runs `system`, in place of despawning, on the entity of someone who has left the loaded
    /// areas: to fade it out, say, or return it to a pool. It is no longer [`Scheduled`] by then.
    fn set_actor_disposal<M>(
        &mut self,
        system: impl IntoSystem<In<Entity>, (), M> + 'static,
    ) -> &mut Self;
}

impl ScheduleAppExt for App {
    fn set_actor_factory<M>(
        &mut self,
        system: impl IntoSystem<In<SpawnCall>, Entity, M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        self.insert_resource(Factory(system))
    }

    fn set_actor_disposal<M>(
        &mut self,
        system: impl IntoSystem<In<Entity>, (), M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        self.insert_resource(Disposal(system))
    }
}

#[derive(Resource)]
struct Factory(SystemId<In<SpawnCall>, Entity>);

#[derive(Resource)]
struct Disposal(SystemId<In<Entity>>);

/// On the entity of someone whom a schedule moves. It changes only when something in it does.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Scheduled {
    actor: SpeakerName,
    area: AreaName,
    destination: WaypointName,
    arrived: bool,
    at_station: bool,
    activity: Option<ActivityName>,
    offer: Option<Offer>,
    reaction: Option<String>,
}

impl Scheduled {
    /// Their name in the schedule.
    pub fn name(&self) -> &SpeakerName {
        &self.actor
    }

    /// The area that they are in.
    pub fn area(&self) -> &AreaName {
        &self.area
    }

    /// The waypoint that they are going to, or staying at.
    pub fn destination(&self) -> &WaypointName {
        &self.destination
    }

    /// Whether they are at their destination.
    pub fn has_arrived(&self) -> bool {
        self.arrived
    }

    /// What they are doing. Nothing, while they walk.
    pub fn activity(&self) -> Option<&ActivityName> {
        self.activity.as_ref()
    }

    /// The `reaction` of their step, which [`PlayerApproached`](crate::PlayerApproached) carries
    /// in place of their manner's.
    pub fn reaction(&self) -> Option<&str> {
        self.reaction.as_deref()
    }

    pub(super) fn new(actor: &SpeakerName, place: &Place) -> Self {
        Self {
            actor: actor.clone(),
            area: place.area().clone(),
            destination: place.destination().name.clone(),
            arrived: place.waypoint().is_some(),
            at_station: place.station().is_some(),
            activity: place.activity().cloned(),
            offer: place.offer().cloned(),
            reaction: place.reaction().map(String::from),
        }
    }
}

/// What an actor offered before a step said otherwise.
#[derive(Component)]
struct OwnTalk(Option<Talkable>);

pub(super) fn is_described(world: &World, entity: Entity, place: &Place) -> bool {
    world.get::<Scheduled>(entity).is_some_and(|known| {
        known.area == *place.area()
            && known.destination == place.destination().name
            && known.arrived == place.waypoint().is_some()
            && known.at_station == place.station().is_some()
            && known.activity() == place.activity()
            && known.offer.as_ref() == place.offer()
            && known.reaction() == place.reaction()
    })
}

/// Gives `entity` this description, and the markers and the talk that go with it.
pub(super) fn describe(entity: &mut EntityWorldMut, now: Scheduled) {
    let before = entity.get::<Scheduled>();
    if before.and_then(|before| before.offer.as_ref()) != now.offer.as_ref() {
        offer(entity, now.offer.as_ref());
    }
    match now.at_station {
        true => (entity.remove::<Roaming>()).insert(AtStation(now.destination.to_string())),
        false => entity.remove::<AtStation>().insert(Roaming),
    };
    entity.insert(now);
}

fn offer(entity: &mut EntityWorldMut, offer: Option<&Offer>) {
    let own = entity.take::<OwnTalk>();
    let own = own.map_or_else(|| entity.get::<Talkable>().cloned(), |own| own.0);
    let offered = match offer {
        None => own.clone(),
        Some(Offer::Talk(talk)) => Some(Talkable {
            talk: talk.to_string(),
            ..own.clone().unwrap_or_default()
        }),
        Some(_) => None,
    };
    if offer.is_some() {
        entity.insert(OwnTalk(own));
    }
    match offered {
        Some(talkable) => entity.insert(talkable),
        None => entity.remove::<Talkable>(),
    };
}

/// Spawns, despawns and announces what the town has done since it was last asked.
pub(super) fn apply_changes(world: &mut World) {
    let mut simulation = world.resource_mut::<Simulation>();
    let changes = Vec::from_iter(simulation.town.take_changes());
    for entity in std::mem::take(&mut simulation.leaving) {
        dispose(world, entity);
    }
    for change in changes {
        apply(world, change);
    }
}

fn apply(world: &mut World, change: Change) -> Option<()> {
    let (name, kind) = (change.actor, change.kind);
    let known = world.resource::<Simulation>().entities.get(&name).copied();
    let known = known.filter(|&entity| world.get_entity(entity).is_ok());
    if let ChangeKind::Disappeared { area } = kind {
        world.resource_mut::<Simulation>().entities.remove(&name);
        let actor = known?;
        announce(world, AreaLeft { actor, name, area });
        dispose(world, actor);
        return Some(());
    }
    // Someone whom the game despawned stays away until they next appear, or the time is set.
    let actor = match (known, &kind) {
        (None, ChangeKind::Appeared { .. } | ChangeKind::Jumped) => return spawn(world, name),
        (known, _) => known?,
    };
    let is_placed = matches!(kind, ChangeKind::Jumped | ChangeKind::Crossed { .. });
    steering::refresh(world, actor, &name, is_placed);
    match kind {
        ChangeKind::Crossed { from: area, to } => {
            let entered = AreaEntered {
                actor,
                name: name.clone(),
                area: to,
            };
            announce(world, AreaLeft { actor, name, area });
            announce(world, entered);
        }
        ChangeKind::Departed { from, to } => announce(
            world,
            ActorDeparted {
                actor,
                name,
                from,
                to,
            },
        ),
        ChangeKind::Arrived { at } => announce(world, ActorArrived { actor, name, at }),
        ChangeKind::ActivityChanged { activity } => {
            announce(
                world,
                ActivityChanged {
                    actor,
                    name,
                    activity,
                },
            );
        }
        _ => {}
    }
    Some(())
}

fn spawn(world: &mut World, actor: SpeakerName) -> Option<()> {
    let town = &world.resource::<Simulation>().town;
    // Nobody saw someone who came and went within one frame.
    let place = town.place(&actor).filter(|_| town.is_present(&actor))?;
    let area = place.area().clone();
    let call = SpawnCall {
        name: actor.clone(),
        position: (world.resource::<Areas>().pose(&area)).transform_point3(place.position()),
        area: area.clone(),
    };
    let entity = match world.get_resource::<Factory>().map(|factory| factory.0) {
        Some(factory) => (world.run_system_with(factory, call))
            .inspect_err(|error| error!("the actor factory failed for `{actor}`: {error}"))
            .ok()?,
        None => world.spawn_empty().id(),
    };
    let mut body = world.get_entity_mut(entity).ok()?;
    body.insert_if_new((Actor::new(actor.as_str()), Name::new(actor.to_string())));
    let entities = &mut world.resource_mut::<Simulation>().entities;
    entities.insert(actor.clone(), entity);
    steering::refresh(world, entity, &actor, true);
    let (actor, name) = (entity, actor);
    announce(world, AreaEntered { actor, name, area });
    Some(())
}

fn dispose(world: &mut World, entity: Entity) {
    let disposal = world.get_resource::<Disposal>().map(|disposal| disposal.0);
    let Ok(mut body) = world.get_entity_mut(entity) else {
        return;
    };
    if body.contains::<Scheduled>() {
        offer(&mut body, None);
        body.remove::<(Scheduled, MoveIntent, AtStation, Roaming)>();
    }
    if body.contains::<ActorHeld>() {
        world.resource_mut::<Simulation>().leaving.push(entity);
    } else if let Some(disposal) = disposal {
        if let Err(error) = world.run_system_with(disposal, entity) {
            error!("the actor disposal failed for {entity}: {error}");
        }
    } else {
        world.despawn(entity);
    }
}
