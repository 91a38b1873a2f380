//! Keeps the engine-free [`Town`] in step with the story, the clock, the areas and the holds.

use super::{Scheduled, WorldClock, area::Areas, cast};
use crate::{
    actor::position,
    conversation::{InterruptionCause, interruption::call_away},
    hold::ActorHeld,
    save::SaveAppExt,
    story::{ActiveStory, FactChanged, Facts, StoryChanged},
};
use bevy::{ecs::message::MessageCursor, platform::collections::HashMap, prelude::*};
use greenroom_schedule::{ClockDuration, ClockTime, SavedTown, Schedules, Town};
use greenroom_story::{SpeakerName, StoryState};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Simulation>()
        .add_observer(follow_story)
        .add_save_section::<Option<Section>, _, _>("greenroom.schedules", save, restore);
}

#[derive(Resource, Default)]
pub(super) struct Simulation {
    pub(super) town: Town,
    pub(super) entities: HashMap<SpeakerName, Entity>,
    /// Those whom the town has been told to hold.
    pub(super) held: Vec<SpeakerName>,
    /// Held entities whose schedule was edited away. They go when they are released.
    pub(super) leaving: Vec<Entity>,
    story_changed: bool,
    /// A save that waits for the schedules that it belongs to.
    restoring: Option<SavedTown>,
}

fn follow_story(
    changed: On<StoryChanged>,
    mut simulation: ResMut<Simulation>,
    mut clock: ResMut<WorldClock>,
) {
    simulation.story_changed = true;
    if *changed == StoryChanged::Reset {
        // A time that the game set along with the reset is the new game's.
        clock.started = clock.jump.is_some();
        simulation.restoring = Some(SavedTown::default());
    }
}

/// Everything that is not the passing of time. It comes before the story plays, so that a talk
/// which starts in the same frame as a load or a jump finds its actors in place.
pub(super) fn settle(world: &mut World) {
    let simulation = world.resource::<Simulation>();
    let has_story = world.resource::<ActiveStory>().story().is_some();
    let unsettled = simulation.story_changed
        || has_story && simulation.restoring.is_some()
        || world.resource::<Areas>().changed
        || world.resource::<WorldClock>().jump.is_some();
    if !unsettled {
        return;
    }
    world.resource_scope(|world, mut simulation: Mut<Simulation>| {
        let simulation = &mut *simulation;
        let schedules = world.resource::<ActiveStory>().schedules().cloned();
        let mut clock = world.resource_mut::<WorldClock>();
        if let Some(schedules) = schedules.as_ref().filter(|_| !clock.started) {
            clock.set(schedules.calendar().start());
        }
        let jump = clock.jump.take();

        // In an order that spawns nobody for a time or a place that is never shown.
        let town = &mut simulation.town;
        world.resource::<Areas>().unload_from(town);
        let facts = &world.resource::<Facts>().state;
        if let Some(saved) = simulation.restoring.take_if(|_| has_story) {
            replace(town, schedules, facts);
            town.restore(&jump.map_or(saved, SavedTown::at), facts);
            simulation.held.clear();
        } else {
            town.all_facts_changed(facts);
            if let Some(time) = jump {
                town.jump_to(time);
            }
            replace(town, schedules, facts);
        }
        simulation.story_changed = false;
        world.resource_mut::<Areas>().load_into(town);
    });
    cast::apply_changes(world);
    interrupt_those_left_behind(world);
}

/// Held people outlast their area. Talking on, they would be seen and heard in the next one.
fn interrupt_those_left_behind(world: &mut World) {
    let Simulation { town, entities, .. } = world.resource::<Simulation>();
    let is_unloaded = |it: &Scheduled| town.loaded_areas().all(|area| area != it.area());
    let actors = entities.values().copied();
    let mut left = Vec::from_iter(actors.filter(|&it| world.get(it).is_some_and(is_unloaded)));
    left.sort();
    for actor in left {
        call_away(world, actor, InterruptionCause::WalkedOff);
    }
}

fn replace(town: &mut Town, schedules: Option<Arc<Schedules>>, facts: &StoryState) {
    let schedules = schedules.unwrap_or_default();
    if !Arc::ptr_eq(&schedules, town.schedules()) {
        town.replace_schedules(schedules, facts);
    }
}

pub(super) fn advance(world: &mut World, mut changed_facts: Local<MessageCursor<FactChanged>>) {
    world.resource_scope(|world, mut simulation: Mut<Simulation>| {
        follow_holds(world, &mut simulation);
        let names = changed_facts.read(world.resource());
        let names = names.map(|changed| changed.name.as_str());
        (simulation.town).facts_changed(names, &world.resource::<Facts>().state);
        // A jump that the story made in this frame waits for the next `settle`.
        let clock = world.resource::<WorldClock>();
        if clock.jump.is_none() {
            simulation.town.advance_to(clock.now());
        }
    });
    cast::apply_changes(world);
}

fn follow_holds(world: &World, simulation: &mut Simulation) {
    let Simulation {
        town,
        entities,
        held,
        ..
    } = simulation;
    let is_held = |entity: &Entity| world.get::<ActorHeld>(*entity).is_some();
    held.retain(|actor| {
        let entity = entities.get(actor);
        if entity.is_some_and(is_held) {
            return true;
        }
        if let Some(place) = town.place(actor) {
            let to_area = world.resource::<Areas>().pose(place.area()).inverse();
            let entity = entity.filter(|&&entity| world.get::<Transform>(entity).is_some());
            let real = entity.map(|&entity| to_area.transform_point3(position(world, entity)));
            // The resume delay has passed already: it is a hold like any other.
            town.release(actor, real.unwrap_or(place.position()), ClockDuration::ZERO);
        }
        false
    });
    let known = held.len();
    for (actor, _) in town.present() {
        if entities.get(actor).is_some_and(is_held) && !held.contains(actor) {
            held.push(actor.clone());
        }
    }
    for actor in &held[known..] {
        town.hold(actor);
    }
}

#[derive(Serialize, Deserialize)]
struct Section {
    /// The clock, which may be a frame ahead of the town.
    time: ClockTime,
    town: SavedTown,
}

/// `None` if this playthrough has no time yet.
fn save(clock: Res<WorldClock>, simulation: Res<Simulation>) -> Option<Section> {
    let town = match (clock.jump, &simulation.restoring) {
        (Some(time), _) => SavedTown::at(time),
        (None, Some(saved)) => saved.clone(),
        (None, None) => simulation.town.save(),
    };
    let time = clock.now();
    clock.started.then_some(Section { time, town })
}

/// A save with no time in it starts the first day afresh.
fn restore(In(section): In<Option<Option<Section>>>, world: &mut World) {
    let section = section.flatten();
    let mut clock = world.resource_mut::<WorldClock>();
    if let Some(section) = &section {
        clock.set(section.time);
    }
    (clock.jump, clock.started) = (None, section.is_some());
    let town = section.map(|section| section.town).unwrap_or_default();
    world.resource_mut::<Simulation>().restoring = Some(town);
    settle(world);
}
