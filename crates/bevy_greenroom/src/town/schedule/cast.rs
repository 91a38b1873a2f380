//! The entities of those who are present, from the game's factory to their disposal.

use super::{
    ActivityChanged, ActorArrived, ActorDeparted, AreaEntered, AreaLeft, Scheduled, area::Areas,
    scheduled::offer, simulation::Simulation, steering,
};
use crate::{
    acting::movement::MoveIntent,
    actor::{Actor, AtStation, Roaming},
    hold::ActorHeld,
    story::announce,
};
use bevy::{ecs::system::SystemId, prelude::*};
use greenroom_schedule::{AreaName, Change, ChangeKind};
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

/// Spawns, despawns and announces what the town has done since it was last asked.
pub(super) fn apply_changes(commands: &mut Commands, simulation: &mut Simulation) {
    for entity in simulation.leaving.drain(..) {
        commands.queue(move |world: &mut World| dispose(world, entity));
    }
    for change in simulation.town.take_changes() {
        commands.queue(move |world: &mut World| {
            debug!("`{}`: {:?}", change.actor, change.kind);
            if let Err(why) = apply(world, change) {
                debug!("that change is not shown: {why}");
            }
        });
    }
}

/// Why someone has no entity for a change to show on.
#[derive(Debug, thiserror::Error)]
enum Absent {
    #[error("the game has despawned them")]
    Despawned,
    #[error("they came and went within one frame")]
    GoneAgain,
    #[error("the actor factory made no entity")]
    NotMade,
}

fn apply(world: &mut World, change: Change) -> Result<(), Absent> {
    let (name, kind) = (change.actor, change.kind);
    let known = world.resource::<Simulation>().entities.get(&name).copied();
    let known = known.filter(|&entity| world.get_entity(entity).is_ok());
    if let ChangeKind::Disappeared { area } = kind {
        world.resource_mut::<Simulation>().entities.remove(&name);
        let actor = known.ok_or(Absent::Despawned)?;
        announce(world, AreaLeft { actor, name, area });
        dispose(world, actor);
        return Ok(());
    }
    // Someone whom the game despawned stays away until they next appear, or the time is set.
    let actor = match (known, &kind) {
        (None, ChangeKind::Appeared { .. } | ChangeKind::Jumped) => return spawn(world, name),
        (known, _) => known.ok_or(Absent::Despawned)?,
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
    Ok(())
}

fn spawn(world: &mut World, actor: SpeakerName) -> Result<(), Absent> {
    let town = &world.resource::<Simulation>().town;
    let place = town.place(&actor).filter(|_| town.is_present(&actor));
    let place = place.ok_or(Absent::GoneAgain)?;
    let area = place.area().clone();
    let call = SpawnCall {
        name: actor.clone(),
        position: (world.resource::<Areas>().pose(&area)).transform_point3(place.position()),
        area: area.clone(),
    };
    let entity = match world.get_resource::<Factory>().map(|factory| factory.0) {
        Some(factory) => (world.run_system_with(factory, call))
            .inspect_err(|error| error!("the actor factory failed for `{actor}`: {error}"))
            .map_err(|_| Absent::NotMade)?,
        None => world.spawn_empty().id(),
    };
    let mut body = (world.get_entity_mut(entity)).map_err(|_| Absent::NotMade)?;
    body.insert_if_new((Actor::new(actor.as_str()), Name::new(actor.to_string())));
    let entities = &mut world.resource_mut::<Simulation>().entities;
    entities.insert(actor.clone(), entity);
    steering::refresh(world, entity, &actor, true);
    let (actor, name) = (entity, actor);
    announce(world, AreaEntered { actor, name, area });
    Ok(())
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
