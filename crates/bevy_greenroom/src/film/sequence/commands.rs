//! The commands by which the flow cues sequences.

use super::{
    Cued, SequenceEnd,
    awaiting::{AwaitedBy, WasAwaiting},
    casting::Wish,
    end,
    save::is_gone,
};
use crate::conversation::{
    ConversationEnded, EndReason, SavedTask,
    bindings::{BlockingCall, CommandCall, StoryAppExt},
};
use bevy::prelude::*;
use greenroom_sequence::{PLAY_COMMAND, START_COMMAND, WAIT_COMMAND};
use greenroom_story::Value;

pub(super) fn plugin(app: &mut App) {
    app.add_blocking_story_command(PLAY_COMMAND, play)
        .add_story_command(START_COMMAND, start)
        .add_blocking_story_command(WAIT_COMMAND, wait)
        .add_observer(
            |gone: On<Remove, AwaitedBy>, mut commands: Commands, all: Query<&AwaitedBy>| {
                if let Ok(AwaitedBy(task)) = all.get(gone.entity) {
                    commands.entity(*task).try_despawn();
                }
            },
        )
        .add_observer(follow_conversation);
}

/// On the task of a `wait_sequence`.
#[derive(Component)]
pub(super) struct AwaitsAll;

fn cued(args: &[Value], conversation: Entity) -> Result<Cued> {
    let (name, actors) = args
        .split_first()
        .ok_or("it needs the name of a sequence")?;
    let wishes = actors.iter().enumerate();
    Ok(Cued {
        name: name.to_string(),
        conversation: Some(conversation),
        wishes: wishes
            .map(|(role, actor)| Wish::Nth(role, actor.to_string()))
            .collect(),
        ..default()
    })
}

fn play(In(call): In<BlockingCall<Vec<Value>>>, world: &mut World) -> Result {
    let asked = cued(&call.args, call.conversation)?;
    let name = asked.name.clone();
    let resumed = WasAwaiting::take(world, call.conversation, &name, is_gone);
    let scope = resumed.unwrap_or_else(|| world.spawn(asked.bundle()).id());
    if let Some(mut cued) = world.get_mut::<Cued>(scope) {
        cued.name = name;
        world.entity_mut(call.task).insert(SavedTask::default());
        world.entity_mut(scope).insert(AwaitedBy(call.task));
    } else {
        world.despawn(call.task);
    }
    Ok(())
}

fn start(In(call): In<CommandCall<Vec<Value>>>, world: &mut World) -> Result {
    world.spawn(cued(&call.args, call.conversation)?.bundle());
    Ok(())
}

fn wait(In(call): In<BlockingCall>, mut commands: Commands) {
    commands
        .entity(call.task)
        .insert((AwaitsAll, SavedTask::default()));
}

pub(super) fn end_waits(
    mut commands: Commands,
    waits: Query<(Entity, &ChildOf), With<AwaitsAll>>,
    sequences: Query<&Cued>,
) {
    for (task, conversation) in &waits {
        let conversation = Some(conversation.parent());
        if sequences
            .iter()
            .all(|cued| cued.conversation != conversation)
        {
            commands.entity(task).despawn();
        }
    }
}

/// A sequence that was talked over plays out after the last line, unless the talk was cut short.
fn follow_conversation(
    ended: On<ConversationEnded>,
    mut commands: Commands,
    all: Query<(Entity, &Cued)>,
) {
    let reason = match ended.reason {
        EndReason::Finished => return,
        EndReason::Replaced | EndReason::StoryUnloaded => SequenceEnd::Replaced,
        _ => SequenceEnd::Cancelled,
    };
    for (scope, cued) in &all {
        if cued.conversation == Some(ended.conversation) {
            commands.queue(move |world: &mut World| end(world, scope, reason));
        }
    }
}
