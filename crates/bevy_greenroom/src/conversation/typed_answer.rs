//! The command that puts what the player types in a fact.

use super::{
    PlayerConversation, SavedTask,
    bindings::{BlockingCall, StoryAppExt},
    hooks::PlayerTyped,
    own_facts::in_conversation,
    typing::{TextArrived, TextEntry, prompt, take_floor},
};
use crate::story::Facts;
use bevy::prelude::*;
use greenroom_story::{SavedLine, TYPE_ANSWER, Value, ValueType};

const USUAL_LIMIT: usize = 24;
const HIGHEST_LIMIT: usize = 1_000;

pub(super) fn plugin(app: &mut App) {
    app.add_blocking_story_command(TYPE_ANSWER, ask)
        .add_observer(|on: On<TextArrived>, mut commands: Commands| {
            let (task, text) = (on.entry, on.text.clone());
            commands.queue(move |world: &mut World| answer(world, task, text));
        });
}

/// On the task of a `type_answer`.
#[derive(Component, Clone)]
pub(super) struct Question {
    fact: String,
    limit: usize,
}

fn ask(
    In(call): In<BlockingCall<Vec<Value>>>,
    mut commands: Commands,
    facts: Res<Facts>,
    with_player: Query<(), With<PlayerConversation>>,
) -> Result {
    let limit = |it: &Value| it.convert(ValueType::Number)?.as_number();
    let (fact, limit) = match &call.args[..] {
        [fact] => (fact.to_string(), Some(USUAL_LIMIT)),
        [fact, most] => (fact.to_string(), limit(most).map(|it| it as usize)),
        _ => (String::new(), None),
    };
    let Some(limit @ 1..=HIGHEST_LIMIT) = limit else {
        let usage = format!("it takes a fact, and perhaps 1 to {HIGHEST_LIMIT} letters");
        return Err(format!("{usage}; write it as `{TYPE_ANSWER} name 12`").into());
    };
    if facts.state.own_fact("", &fact).is_none() {
        return Err(format!("`{fact}` is no stored fact; declare it with a starting value").into());
    }
    match with_player.contains(call.conversation) {
        true => {
            let saved = call.restored.unwrap_or_default();
            commands
                .entity(call.task)
                .insert((Question { fact, limit }, saved));
        }
        // Nobody is there to type.
        false => commands.entity(call.task).despawn(),
    }
    Ok(())
}

pub(super) fn open_questions(
    mut commands: Commands,
    unopened: Query<(Entity, &Question, &ChildOf), Without<TextEntry>>,
) {
    for (task, question, parent) in &unopened {
        let (conversation, question) = (parent.parent(), question.clone());
        commands.queue(move |world: &mut World| open(world, conversation, task, question));
    }
}

fn open(world: &mut World, conversation: Entity, task: Entity, question: Question) {
    if !take_floor(world, conversation, task) {
        return;
    }
    let kept: Option<Option<SavedLine>> = world.get(task).and_then(SavedTask::held);
    let prompt = prompt(world, conversation, kept.flatten().as_ref());
    let saved = SavedTask::holding(&prompt.as_ref().map(|it| it.source().save()));
    let value = in_conversation(world, conversation, |state, _| state.get(&question.fact));
    let entry = TextEntry {
        text: value.map(|it| it.to_string()).unwrap_or_default(),
        is_optional: false,
        ..TextEntry::optional(prompt, question.limit)
    };
    if let Ok(mut task) = world.get_entity_mut(task) {
        task.insert((entry, saved));
    }
}

fn answer(world: &mut World, task: Entity, text: String) {
    let parts = world.get::<Question>(task).zip(world.get::<ChildOf>(task));
    let Some((fact, conversation)) = parts.map(|(it, of)| (it.fact.clone(), of.parent())) else {
        return;
    };
    let set = in_conversation(world, conversation, |state, _| {
        let value = Value::from(&*text).convert(state.get(&fact)?.value_type())?;
        state.set(&fact, value).ok()
    });
    if set.is_some() {
        world.trigger(PlayerTyped(text));
        world.despawn(task);
    } else if let Some(mut entry) = world.get_mut::<TextEntry>(task) {
        (entry.text, entry.is_refused) = (text, true);
    }
}
