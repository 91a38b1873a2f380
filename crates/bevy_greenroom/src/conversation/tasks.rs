//! What the flow waits for. Each wait is an entity, and the flow goes on when it is gone.

use super::{Playing, Suspended};
use crate::frame::frame_time::frame_length;
use bevy::prelude::*;
use greenroom_story::Ticket;
use std::time::Duration;

/// A strand of the flow that waits for `entity` to be despawned.
#[derive(Clone, Copy)]
pub(crate) struct Task {
    pub(crate) ticket: Ticket,
    pub(crate) entity: Entity,
}

/// On a task whose command is given again after a save is loaded, to take its work up again.
#[derive(Component)]
pub(crate) struct Repeatable;

/// What is left of a `wait`.
#[derive(Component)]
pub(crate) struct Countdown(pub(crate) Duration);

pub(super) fn begin(
    world: &mut World,
    conversation: Entity,
    ticket: Ticket,
    bundle: impl Bundle,
) -> Option<Entity> {
    world.get::<Playing>(conversation)?;
    let entity = world.spawn((bundle, ChildOf(conversation))).id();
    let mut playing = world.get_mut::<Playing>(conversation)?;
    playing.tasks.push(Task { ticket, entity });
    Some(entity)
}

/// Lets go of the strands whose task is gone.
pub(super) fn collect_finished(world: &mut World, conversation: Entity) {
    let tasks = world.get::<Playing>(conversation).into_iter();
    let finished: Vec<Ticket> = tasks
        .flat_map(|playing| &playing.tasks)
        .filter(|task| world.get_entity(task.entity).is_err())
        .map(|task| task.ticket)
        .collect();
    if let Some(mut playing) = world.get_mut::<Playing>(conversation) {
        for ticket in finished {
            playing.tasks.retain(|task| task.ticket != ticket);
            if let Some(runner) = &mut playing.runner {
                runner.finish(ticket);
            }
        }
    }
}

pub(super) fn count_down(
    mut commands: Commands,
    mut waits: Query<(Entity, &mut Countdown, &ChildOf)>,
    suspended: Query<(), With<Suspended>>,
    time: Res<Time<Real>>,
) {
    for (entity, mut countdown, conversation) in &mut waits {
        if !suspended.contains(conversation.parent()) {
            countdown.0 = countdown.0.saturating_sub(frame_length(&time));
            if countdown.0.is_zero() {
                commands.entity(entity).try_despawn();
            }
        }
    }
}
