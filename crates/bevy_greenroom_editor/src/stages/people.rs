//! What was measured of the actors round the selected stage.

use super::Current;
use crate::{
    form, look,
    view::{View, world_pose},
};
use bevy::prelude::*;
use bevy_greenroom::{Actor, Measurements, Stage, eye_position};
use egui::Ui;

/// How far beyond a stage's own size its people are looked for.
const REACH: f32 = 4.0;

/// The actors with bodies, the nearest first.
fn near(world: &mut World, current: &Current) -> Vec<Entity> {
    let mut actors = world.query::<(Entity, &Actor)>();
    let centre = world_pose(world, current.stage).translation();
    let distance = |actor| world_pose(world, actor).translation().distance(centre);
    let size = world
        .get::<Stage>(current.stage)
        .map_or(0.0, |it| it.size.max_element());
    let bodies = actors
        .iter(world)
        .filter(|(_, actor)| !actor.bodiless)
        .map(|it| it.0);
    let mut near = Vec::from_iter(bodies.filter(|&it| distance(it) <= size / 2.0 + REACH));
    near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    near
}

/// Returns whether the list is open.
pub(super) fn panel(ui: &mut Ui, world: &mut World, current: &Current) -> bool {
    let list = ui.collapsing("People near it", |ui| {
        for actor in near(world, current) {
            let name = world.get::<Actor>(actor).map_or("", |it| &it.name);
            match world.get::<Measurements>(actor) {
                Some(found) => form::note(ui, format!("{name}: {found}"), look::ACCENT),
                None => form::note(ui, format!("{name}: no model to measure"), look::AMBER),
            }
        }
        look::hint(
            ui,
            "If a value is wrong, give it to the `Actor`: `.with_eye_height(1.2)`, say.",
        );
    });
    list.body_returned.is_some()
}

/// Marks each measured actor's eyes, facing and width.
pub(super) fn draw(view: &View, world: &mut World, current: &Current) {
    for actor in near(world, current) {
        if let Some((found, eyes)) = world
            .get::<Measurements>(actor)
            .zip(eye_position(world, actor))
        {
            let (pose, stroke) = (world_pose(world, actor), (1.5, look::VIOLET));
            let ahead = (pose.rotation() * found.forward()) * 0.35;
            view.arrow(eyes, eyes + ahead, stroke);
            view.ring(
                eyes.with_y(pose.translation().y),
                found.radius() * pose.scale().x,
                stroke,
            );
        }
    }
}
