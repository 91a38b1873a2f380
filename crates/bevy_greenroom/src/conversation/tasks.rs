//! What the flow waits for. Each wait is an entity, and the flow goes on when it is gone.

use super::{
    Playing, Suspended,
    playing::{SavedCommand, Task},
};
use crate::frame::frame_time::frame_length;
use bevy::prelude::*;
use greenroom_story::{Ticket, Value};
use std::time::Duration;

/// Put it on a [`BlockingCall::task`](crate::BlockingCall::task), and the task survives a save.
///
/// When that save is loaded, the command is given again, with this component as it then stood in
/// [`BlockingCall::restored`](crate::BlockingCall::restored). Without it, a loaded save goes on
/// from after the command.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_greenroom::{BlockingCall, SavedTask, StoryAppExt};
/// #[derive(Component)]
/// struct Baking(f64);
///
/// // <<bake 30>>
/// fn bake(In(call): In<BlockingCall<f64>>, mut commands: Commands) {
///     let saved = call.restored.unwrap_or_default();
///     let left = saved.progress.as_ref().and_then(|seconds| seconds.as_number());
///     commands.entity(call.task).insert((Baking(left.unwrap_or(call.args)), saved));
/// }
///
/// fn run_ovens(
///     mut commands: Commands,
///     mut ovens: Query<(Entity, &mut Baking, &mut SavedTask)>,
///     time: Res<Time>,
/// ) {
///     for (task, mut left, mut saved) in &mut ovens {
///         left.0 -= time.delta_secs_f64();
///         saved.progress = Some(left.0.into());
///         if left.0 <= 0.0 {
///             commands.entity(task).despawn();
///         }
///     }
/// }
///
/// App::new().add_blocking_story_command("bake", bake).add_systems(Update, run_ovens);
/// ```
#[derive(Component, Debug, Clone, Default, PartialEq)]
#[non_exhaustive]
pub struct SavedTask {
    /// How far the work has got, in whatever terms the command chooses.
    pub progress: Option<Value>,
}

/// What is left of a `wait`.
#[derive(Component)]
pub(crate) struct Countdown(pub(crate) Duration);

#[cfg(feature = "stage")]
impl Countdown {
    /// Whether it is a silence that someone could be seen to take in.
    pub(crate) fn is_long(&self) -> bool {
        self.0 >= Duration::from_millis(800)
    }
}

/// `None` if the conversation has ended.
pub(super) fn begin(
    world: &mut World,
    conversation: Entity,
    ticket: Ticket,
    command: Option<SavedCommand>,
    bundle: impl Bundle,
) -> Option<Entity> {
    world.get::<Playing>(conversation)?;
    let entity = world.spawn((bundle, ChildOf(conversation))).id();
    let mut playing = world.get_mut::<Playing>(conversation)?;
    playing.tasks.push(Task {
        ticket,
        entity,
        command,
    });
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
