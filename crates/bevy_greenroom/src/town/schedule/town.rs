//! Keeps the engine-free [`Town`] in step with the story, the clock, the areas and the holds.

use super::{
    Scheduled, WorldClock, area::Areas, cast, files::ScheduleFiles, simulation::Simulation,
    steering::Placed,
};
use crate::{
    actor::bodies::{Bodies as _, Poses},
    conversation::{InterruptionCause, interruption::call_away},
    hold::ActorHeld,
    save::SaveAppExt,
    story::{ActiveStory, FactChanged, Facts, StoryChanged},
};
use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use greenroom_schedule::{ClockDuration, ClockTime, SavedTown, Schedules, Town};
use greenroom_story::StoryState;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Simulation>()
        .add_observer(follow_story)
        .add_save_section::<Option<Section>, _, _>("greenroom.schedules", save, restore);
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
pub(super) fn settle(
    mut commands: Commands,
    mut simulation: ResMut<Simulation>,
    (mut areas, mut clock): (ResMut<Areas>, ResMut<WorldClock>),
    (active, facts): (Res<ActiveStory>, Res<Facts>),
    mut placed: ResMut<Placed>,
) {
    placed.0.clear();
    let has_story = active.story().is_some();
    let unsettled = simulation.story_changed
        || has_story && simulation.restoring.is_some()
        || areas.changed
        || clock.jump.is_some();
    if !unsettled {
        return;
    }
    let (simulation, facts) = (&mut *simulation, &facts.state);
    let schedules = (active.compiled::<ScheduleFiles>()).map(|files| files.schedules.clone());
    if let Some(schedules) = schedules.as_ref().filter(|_| !clock.started) {
        clock.set(schedules.calendar().start());
    }
    let jump = clock.jump.take();
    debug!("the town settles at {:?}", clock.now());

    // In an order that spawns nobody for a time or a place that is never shown.
    let town = &mut simulation.town;
    areas.unload_from(town);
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
    areas.load_into(town);
    cast::apply_changes(&mut commands, simulation);
    commands.queue(interrupt_those_left_behind);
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

type Bodies<'w, 's> = Query<'w, 's, (Has<ActorHeld>, Has<Transform>), Allow<Disabled>>;

pub(super) fn advance(
    mut commands: Commands,
    mut simulation: ResMut<Simulation>,
    (facts, mut changed_facts): (Res<Facts>, MessageReader<FactChanged>),
    (areas, clock): (Res<Areas>, Res<WorldClock>),
    (bodies, poses): (Bodies, Poses),
) {
    follow_holds(&mut simulation, &areas, &bodies, &poses);
    let names = changed_facts.read().map(|changed| changed.name.as_str());
    simulation.town.facts_changed(names, &facts.state);
    // A jump that the story made in this frame waits for the next `settle`.
    if clock.jump.is_none() {
        simulation.town.advance_to(clock.now());
    }
    cast::apply_changes(&mut commands, &mut simulation);
}

fn follow_holds(simulation: &mut Simulation, areas: &Areas, bodies: &Bodies, poses: &Poses) {
    let Simulation {
        town,
        entities,
        held,
        ..
    } = simulation;
    let is_held = |entity: &Entity| matches!(bodies.get(*entity), Ok((true, _)));
    held.retain(|actor| {
        let entity = entities.get(actor);
        if entity.is_some_and(is_held) {
            return true;
        }
        if let Some(place) = town.place(actor) {
            let to_area = areas.pose(place.area()).inverse();
            let entity = entity.filter(|&&entity| matches!(bodies.get(entity), Ok((_, true))));
            let real = entity.map(|&entity| to_area.transform_point3(poses.position(entity)));
            let real = real.filter(|real| real.is_finite());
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
fn restore(
    In(section): In<Option<Option<Section>>>,
    mut commands: Commands,
    (mut clock, mut simulation): (ResMut<WorldClock>, ResMut<Simulation>),
) {
    let section = section.flatten();
    if let Some(section) = &section {
        clock.set(section.time);
    }
    (clock.jump, clock.started) = (None, section.is_some());
    simulation.restoring = Some(section.map(|section| section.town).unwrap_or_default());
    commands.run_system_cached(settle);
}
