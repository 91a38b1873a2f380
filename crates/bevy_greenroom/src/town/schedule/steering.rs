//! Turns where the town has each person into their [`MoveIntent`], and hears back from bodies.

use super::{Scheduled, WorldClock, area::Areas, cast, town::Simulation};
use crate::{
    acting::movement::{MoveIntent, OwnMover, ReportArrival},
    actor::{Actor, ancestors, world_pose},
    hold::ActorHeld,
};
use bevy::{math::Affine3A, prelude::*};
use greenroom_schedule::Place;
use greenroom_story::SpeakerName;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(report_arrival).add_observer(take_back);
}

fn report_arrival(
    report: On<ReportArrival>,
    actors: Query<&Scheduled, Without<ActorHeld>>,
    mut simulation: ResMut<Simulation>,
) {
    if let Ok(scheduled) = actors.get(report.actor) {
        simulation.town.report_arrival(scheduled.name());
    }
}

fn take_back(removed: On<Remove, OwnMover>, mut commands: Commands) {
    let entity = removed.entity;
    commands.queue(move |world: &mut World| {
        if let Some(actor) = world.get::<Scheduled>(entity).map(|s| s.name().clone()) {
            world
                .resource_mut::<Simulation>()
                .town
                .stop_reporting(&actor);
        }
    });
}

pub(super) fn report_bodies(
    mut simulation: ResMut<Simulation>,
    areas: Res<Areas>,
    bodies: Query<(Entity, &Scheduled), With<OwnMover>>,
    transforms: TransformHelper,
) {
    for (entity, scheduled) in &bodies {
        if let Ok(pose) = transforms.compute_global_transform(entity) {
            let to_area = areas.pose(scheduled.area()).inverse();
            let position = to_area.transform_point3(pose.translation());
            simulation.town.report_position(scheduled.name(), position);
        }
    }
}

pub(super) fn write_intents(world: &mut World, mut stale: Local<Vec<(SpeakerName, Entity)>>) {
    world.resource_scope(|world, simulation: Mut<Simulation>| {
        for (actor, place) in simulation.town.present() {
            let Some(&entity) = simulation.entities.get(actor) else {
                continue;
            };
            let wanted = intent(world, &place);
            let is_held = world.get::<ActorHeld>(entity).is_some();
            let mut is_current = is_held || cast::is_described(world, entity, &place);
            match world.get_mut::<MoveIntent>(entity) {
                Some(mut intent) if !is_held => {
                    intent.set_if_neq(wanted);
                }
                // The holder may move them from here on, by an intent of its own or by hand.
                Some(mut intent) if intent.exactly.is_some() => {
                    *intent = MoveIntent::to(wanted.target, 0.0);
                }
                Some(_) => {}
                None => is_current = is_held || world.get_entity(entity).is_err(),
            }
            if !is_current {
                stale.push((actor.clone(), entity));
            }
        }
    });
    for (actor, entity) in stale.drain(..) {
        refresh(world, entity, &actor, false);
    }
}

fn intent(world: &World, place: &Place) -> MoveIntent {
    let area = world.resource::<Areas>().pose(place.area());
    let rate = world.resource::<WorldClock>().rate as f32;
    let speed = place.speed() * rate * area.x_axis.length();
    let mut intent = MoveIntent::to(area.transform_point3(place.target()), speed);
    let forward = place.facing().map(|facing| facing * Vec3::NEG_Z);
    intent.facing = forward.and_then(|forward| Dir3::new(area.transform_vector3(forward)).ok());
    intent.exactly = Some(area.transform_point3(place.position()));
    intent
}

/// Brings the components of `entity` up to date, so that whoever hears a notice finds them so.
/// With `put_there`, also puts it in its place, whoever moves it.
pub(super) fn refresh(
    world: &mut World,
    entity: Entity,
    actor: &SpeakerName,
    put_there: bool,
) -> Option<()> {
    let town = &world.resource::<Simulation>().town;
    let place = town.place(actor).filter(|_| town.is_present(actor))?;
    let intent = intent(world, &place);
    let is_described = cast::is_described(world, entity, &place);
    let description = (!is_described).then(|| Scheduled::new(actor, &place));
    let parent = ancestors(world, entity).next();
    let parent = parent.map_or(Affine3A::IDENTITY, |parent| world_pose(world, parent));

    let mut body = world.get_entity_mut(entity).ok()?;
    if put_there {
        let (to_local, forward) = (parent.inverse(), body.get::<Actor>()?.forward);
        let mut transform = body.get_mut::<Transform>()?;
        transform.translation = to_local.transform_point3(intent.exactly?);
        if let Some(facing) = intent.facing {
            transform.rotation = forward.towards(to_local.transform_vector3(*facing));
        }
        let pose = GlobalTransform::from(parent * transform.compute_affine());
        body.insert(pose);
    }
    body.insert(intent);
    if let Some(description) = description {
        cast::describe(&mut body, description);
    }
    Some(())
}
