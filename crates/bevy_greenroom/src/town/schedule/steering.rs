//! Turns where the town has each person into their [`MoveIntent`], and hears back from bodies.

use super::{
    Scheduled, WorldClock,
    area::Areas,
    scheduled::{describe, is_described},
    simulation::Simulation,
};
use crate::{
    acting::movement::{MoveIntent, OwnMover, ReportArrival, giving_way::GivingWay},
    actor::{Actor, bodies::Bodies},
    hold::ActorHeld,
};
use bevy::{ecs::entity_disabling::Disabled, math::Affine3A, prelude::*};
use greenroom_schedule::Place;
use greenroom_story::SpeakerName;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Placed>()
        .add_systems(FixedPreUpdate, place_again)
        .add_observer(report_arrival)
        .add_observer(take_back::<OwnMover>)
        .add_observer(take_back::<GivingWay>);
}

/// The bodies that the game moves, and that were put somewhere in this frame.
#[derive(Resource, Default)]
pub(super) struct Placed(pub(super) Vec<(Entity, Transform)>);

/// Interpolation puts a body back where its last fixed step left it, as the next one begins.
fn place_again(mut placed: ResMut<Placed>, mut bodies: Query<&mut Transform>) {
    for (entity, pose) in placed.0.drain(..) {
        if let Ok(mut transform) = bodies.get_mut(entity) {
            *transform = pose;
        }
    }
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

fn take_back<Mover: Component>(removed: On<Remove, Mover>, mut commands: Commands) {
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

type OffTheLine = Or<(With<OwnMover>, With<GivingWay>)>;

pub(super) fn report_bodies(
    mut simulation: ResMut<Simulation>,
    areas: Res<Areas>,
    bodies: Query<(Entity, &Scheduled), OffTheLine>,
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

type Steered = (
    Option<&'static mut MoveIntent>,
    Option<&'static Scheduled>,
    Has<ActorHeld>,
);

pub(super) fn write_intents(
    mut commands: Commands,
    mut bodies: Query<Steered, Allow<Disabled>>,
    simulation: Res<Simulation>,
    (areas, clock): (Res<Areas>, Res<WorldClock>),
) {
    for (actor, place) in simulation.town.present() {
        let Some(&entity) = simulation.entities.get(actor) else {
            continue;
        };
        // Someone whom the game despawned stays away.
        let Ok((known, description, is_held)) = bodies.get_mut(entity) else {
            continue;
        };
        let wanted = intent(&areas, &clock, &place);
        if !is_held && (known.is_none() || !is_described(description, &place)) {
            let actor = actor.clone();
            commands.queue(move |world: &mut World| refresh(world, entity, &actor, false));
        }
        match known {
            Some(mut intent) if !is_held => drop(intent.set_if_neq(wanted)),
            // The holder may move them from here on, by an intent of its own or by hand.
            Some(mut intent) if intent.exactly.is_some() => {
                *intent = MoveIntent::to(wanted.target, 0.0);
            }
            _ => {}
        }
    }
}

fn intent(areas: &Areas, clock: &WorldClock, place: &Place) -> MoveIntent {
    let area = areas.pose(place.area());
    let rate = clock.rate as f32;
    let speed = place.speed() * rate * area.x_axis.length();
    let mut intent = MoveIntent::to(area.transform_point3(place.target()), speed);
    let forward = place.facing().map(|facing| facing * Vec3::NEG_Z);
    intent.facing = forward.and_then(|forward| Dir3::new(area.transform_vector3(forward)).ok());
    intent.exactly = Some(area.transform_point3(place.position()));
    intent
}

/// Brings the components of `entity` up to date, so that whoever hears a notice finds them so.
/// With `put_there`, also puts it in its place, whoever moves it.
pub(super) fn refresh(world: &mut World, entity: Entity, actor: &SpeakerName, put_there: bool) {
    let town = &world.resource::<Simulation>().town;
    let Some(place) = town.place(actor).filter(|_| town.is_present(actor)) else {
        return debug!("`{actor}` is not steered: they have left the loaded areas");
    };
    let intent = intent(world.resource(), world.resource(), &place);
    let is_described = is_described(world.get(entity), &place);
    let description = (!is_described).then(|| Scheduled::new(actor, &place));
    let parent = world.ancestors(entity).next();
    let parent = parent.map_or(Affine3A::IDENTITY, |parent| world.world_pose(parent));

    let build = world.build(entity);
    let Ok(mut body) = world.get_entity_mut(entity) else {
        return debug!("`{actor}` is not steered: the game has despawned them");
    };
    if let Some(position) = intent.exactly.filter(|_| put_there) {
        let Ok((_, mut transform)) = body.get_components_mut::<(&Actor, &mut Transform)>() else {
            return warn!("`{actor}` cannot be placed: keep `Actor` and `Transform` on {entity}");
        };
        let to_local = parent.inverse();
        transform.translation = to_local.transform_point3(position);
        if let Some(facing) = intent.facing {
            transform.rotation = build.towards(to_local.transform_vector3(*facing));
        }
        let transform = *transform;
        body.insert(GlobalTransform::from(parent * transform.compute_affine()));
        if body.contains::<OwnMover>() {
            body.resource_mut::<Placed>().0.push((entity, transform));
        }
    }
    body.insert(intent);
    if let Some(description) = description {
        describe(&mut body, description);
    }
}
