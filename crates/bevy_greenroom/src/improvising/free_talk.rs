//! The player types, and a character answers a sentence at a time.

use super::{ImprovisedMemory, Improvising, MOST_TYPED, ask, in_words_of, locale};
use crate::{
    actor::Actor,
    conversation::{
        Conversation, CurrentLine, PlayerConversation, SavedTask, Suspended,
        bindings::{BlockingCall, StoryAppExt},
        hooks::PlayerTyped,
        show_line,
        typing::{TextArrived, TextEntry, prompt, take_floor},
    },
    story::Facts,
};
use bevy::prelude::*;
use greenroom_improvise::{FreeTalk, Progress, Reply};
use greenroom_story::{Line, SavedLine, Value, tools::FREE_TALK};
use serde::{Deserialize, Serialize};

pub(super) fn plugin(app: &mut App) {
    app.add_blocking_story_command(FREE_TALK, open)
        .add_observer(|on: On<TextArrived>, mut commands: Commands| {
            let (task, text) = (on.entry, on.text.clone());
            commands.queue(move |world: &mut World| hear(world, task, text));
        })
        .add_observer(
            |gone: On<Remove, Talking>, mut commands: Commands, tasks: Query<&ChildOf>| {
                if let Ok(conversation) = tasks.get(gone.entity) {
                    commands
                        .entity(conversation.parent())
                        .try_remove::<Answering>();
                }
            },
        );
}

/// On a conversation whose lines are answers, which the memory has already.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Answering;

/// On the command's task.
#[derive(Component)]
pub(super) struct Talking {
    saved: Saved,
    reply: Option<Reply>,
    /// What the reply is to, until its first sentence.
    typed: String,
    /// Whether `saved.line` has to be shown again.
    is_restored: bool,
}

#[derive(Serialize, Deserialize)]
struct Saved {
    talk: FreeTalk,
    /// The last line before the player's turn.
    line: Option<SavedLine>,
    is_showing: bool,
}

fn open(
    In(mut call): In<BlockingCall<Vec<Value>>>,
    mut commands: Commands,
    improvising: Option<ResMut<Improvising>>,
    conversations: Query<&Conversation, With<PlayerConversation>>,
    actors: Query<&Actor>,
) {
    let conversation = conversations.get(call.conversation).ok();
    let saved = call.restored.as_ref().and_then(SavedTask::held::<Saved>);
    let is_restored = saved.as_ref().is_some_and(|it| it.is_showing);
    let saved = saved.or_else(|| {
        let (present, speaker) = (conversation?.participants(), call.args.first_mut());
        // The speaker may stand for whoever is being talked to.
        if let Some(speaker) = speaker
            && let Some(Ok(actor)) = present.named(&speaker.to_string()).map(|it| actors.get(it))
        {
            *speaker = actor.name.as_str().into();
        }
        let talk = improvising?.improviser.open_with(&call.args)?;
        Some(Saved {
            talk,
            line: None,
            is_showing: false,
        })
    });
    match saved {
        Some(saved) => {
            let task = SavedTask::holding(&saved);
            let (reply, typed) = (None, String::new());
            commands.entity(call.task).insert((
                task,
                Talking {
                    saved,
                    reply,
                    typed,
                    is_restored,
                },
            ));
        }
        None => commands.entity(call.task).despawn(),
    }
}

fn hear(world: &mut World, task: Entity, text: String) {
    let parts = world.get::<Talking>(task).zip(world.get::<ChildOf>(task));
    let Some((mut talk, conversation)) = parts.map(|(it, of)| (it.saved.talk.clone(), of.parent()))
    else {
        return;
    };
    let asked = (!text.is_empty()).then(|| {
        ask(world, conversation, |it, scene| {
            it.answer(&mut talk, &text, scene)
        })
    });
    let Some(Some(reply)) = asked else {
        world.despawn(task);
        return;
    };
    world.trigger(PlayerTyped(text.clone()));
    if let Some(mut talking) = world.get_mut::<Talking>(task) {
        (talking.saved.talk, talking.reply, talking.typed) = (talk, Some(reply), text);
    }
}

pub(super) fn follow(
    mut commands: Commands,
    mut tasks: Query<(Entity, &mut Talking, &ChildOf)>,
    conversations: Query<(Has<CurrentLine>, Has<Suspended>)>,
) {
    for (task, mut talking, parent) in &mut tasks {
        let conversation = parent.parent();
        match conversations.get(conversation) {
            Ok((false, false)) => {
                commands.queue(move |world: &mut World| step(world, conversation, task));
            }
            _ => talking.reply.iter_mut().for_each(Reply::prepare),
        }
    }
}

enum Next {
    Say(Line),
    Wait,
    Listen,
    Finish,
}

/// No line is showing, so it is the next sentence's turn or the player's.
fn step(world: &mut World, conversation: Entity, task: Entity) {
    if !take_floor(world, conversation, task) {
        return;
    }
    let next = world
        .resource_scope(|world, mut memory: Mut<ImprovisedMemory>| next(world, task, &mut memory));
    let Some(talking) = world.get::<Talking>(task) else {
        return;
    };
    let is_waiting = matches!(next, Next::Wait);
    let entry = world.get::<TextEntry>(task);
    let last = match next {
        Next::Finish => {
            world.despawn(task);
            return;
        }
        Next::Wait | Next::Listen if entry.is_some_and(|it| it.is_waiting == is_waiting) => return,
        Next::Wait | Next::Listen => {
            let prompt = prompt(world, conversation, talking.saved.line.as_ref());
            let last = prompt.as_ref().map(|it| it.source().clone());
            let entry = TextEntry {
                text: talking.typed.clone(),
                is_waiting,
                ..TextEntry::optional(prompt, MOST_TYPED)
            };
            world.entity_mut(task).insert(entry);
            (last, false)
        }
        Next::Say(line) => {
            world.entity_mut(task).remove::<TextEntry>();
            world.entity_mut(conversation).insert(Answering);
            show_line(world, conversation, &line, None);
            (Some(line), true)
        }
    };
    if let Ok(mut task) = world.get_entity_mut(task)
        && let Ok((mut talking, mut saved)) =
            task.get_components_mut::<(&mut Talking, &mut SavedTask)>()
    {
        (talking.saved.line, talking.saved.is_showing) = (last.0.map(|it| it.save()), last.1);
        // A save made in the wait gives the turn back.
        if !is_waiting {
            *saved = SavedTask::holding(&talking.saved);
        }
    }
}

fn next(world: &mut World, task: Entity, memory: &mut ImprovisedMemory) -> Next {
    let (story, locale) = (
        world.resource::<Facts>().state.story().clone(),
        locale(world),
    );
    let speaker = world.get::<Talking>(task).map(|it| it.saved.talk.speaker());
    let model = world.get_resource::<Improvising>().zip(speaker);
    let is_ready = model.map(|(it, speaker)| it.improviser.is_ready(speaker));
    let Some(talking) = world.get_mut::<Talking>(task).map(Mut::into_inner) else {
        return Next::Finish;
    };
    let Talking {
        saved,
        reply,
        typed,
        is_restored,
    } = talking;
    if std::mem::take(is_restored)
        && let Some(line) = saved.line.as_ref().and_then(|it| it.restore(&story))
    {
        return Next::Say(line);
    }
    let blank = || Line::unwritten().said_by(saved.talk.speaker().clone());
    if let Some(open) = reply.as_mut().filter(|_| is_ready.is_some()) {
        let progress = open.poll();
        if progress == Progress::Waiting {
            return Next::Wait;
        }
        memory.keep(open);
        typed.clear();
        if let (Progress::Sentence(words), Some(said)) = (&progress, open.said()) {
            return Next::Say(in_words_of(blank(), words.trim(), said, &locale));
        }
        open.fallback()
            .inspect(|why| debug!("an answer stops short: {why}"));
        *reply = None;
        if progress == Progress::FellBack {
            let written = saved.talk.unanswered(&story, &locale);
            return Next::Say(blank().in_words(&written, &locale));
        }
    }
    match saved.talk.turns_left() > 0 && is_ready == Some(true) {
        true => Next::Listen,
        false => Next::Finish,
    }
}
