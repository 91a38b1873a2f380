//! The player typing.

use super::{
    CurrentChoices, CurrentLine, Playing, Roster, SavedTask, SpokenLine, Suspended,
    wording::AwaitingWords,
};
use crate::{
    frame::order::{RequestKind, RequestQueue},
    story::Facts,
};
use bevy::prelude::*;
use greenroom_story::{SavedLine, Value};
use serde::{Serialize, de::DeserializeOwned};
use unicode_segmentation::UnicodeSegmentation;

/// No letter of any script needs more code points, and a pasted one may have thousands.
const LONGEST_LETTER: usize = 32;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(submit);
}

/// On a child of the player's conversation, while it waits for them to type.
///
/// The plain box draws a field for it. A game's own box does the same, and triggers [`SubmitText`].
/// Letters are no shortcuts meanwhile.
#[derive(Component, Debug, Clone)]
#[non_exhaustive]
pub struct TextEntry {
    /// The line that led to it, to keep on screen.
    pub prompt: Option<SpokenLine>,
    /// What the field holds at first.
    pub text: String,
    /// The most letters that count.
    pub limit: usize,
    /// Whether the player may leave it, by submitting nothing.
    pub is_optional: bool,
    /// Whether `text` was submitted and could not be used, so that they are asked again.
    pub is_refused: bool,
    /// Whether `text` was submitted and its answer is on the way. Only leaving works meanwhile.
    pub is_waiting: bool,
}

impl TextEntry {
    pub(crate) fn optional(prompt: Option<SpokenLine>, limit: usize) -> Self {
        Self {
            prompt,
            text: String::new(),
            limit,
            is_optional: true,
            is_refused: false,
            is_waiting: false,
        }
    }

    /// One line of plain text, within the limit.
    fn tidy(&self, typed: &str) -> String {
        let words = typed.split(|it: char| it.is_whitespace() || it.is_control());
        let line = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
        let letters = line.graphemes(true).take(self.limit);
        let kept = letters.flat_map(|letter| letter.chars().take(LONGEST_LETTER));
        String::from_iter(kept).trim_end().to_owned()
    }
}

/// Request: answer a [`TextEntry`]. It is ignored if that is gone, or its conversation is suspended.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{SubmitText, TextEntry}};
/// fn use_account_name(entry: Single<Entity, With<TextEntry>>, mut commands: Commands) {
///     commands.trigger(SubmitText::new(*entry, "Robin"));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct SubmitText {
    entry: Entity,
    text: String,
}

impl SubmitText {
    /// Gives `text` to the [`TextEntry`] on `entry`.
    pub fn new(entry: Entity, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { entry, text }
    }
}

/// On the player's conversation while its menu takes a [`TypeOption`].
#[derive(Component, Debug, Default)]
#[component(storage = "SparseSet")]
#[non_exhaustive]
pub struct TakesTyping;

/// Request: open a [`TextEntry`] at a menu that [takes typing](TakesTyping). The option nearest to
/// the player's words is then highlighted, for them to confirm.
#[derive(Event, Debug, Clone, Copy)]
pub struct TypeOption;

/// A [`SubmitText`] that counts, for whatever opened the entry. No text leaves an optional one.
#[derive(Event)]
pub(crate) struct TextArrived {
    pub(crate) entry: Entity,
    pub(crate) text: String,
}

fn submit(on: On<SubmitText>, mut queue: ResMut<RequestQueue>) {
    let SubmitText { entry, text } = on.clone();
    queue.push(RequestKind::Flow, move |world| {
        let conversation = world.get::<ChildOf>(entry).map(ChildOf::parent);
        let conversation = conversation.filter(|&it| world.get::<Suspended>(it).is_none());
        let Some((conversation, open)) = conversation.zip(world.get::<TextEntry>(entry)) else {
            return debug!("ignored the text for {entry}: it is over or suspended");
        };
        let text = open.tidy(&text);
        let counts = match text.is_empty() {
            true => open.is_optional,
            false => !open.is_waiting,
        };
        if counts {
            world.trigger(TextArrived { entry, text });
            world.flush();
            world.resource_mut::<Roster>().moved.push(conversation);
        }
    });
}

/// On a conversation whose flow waits, on every strand, while this task talks with the player.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct FloorTaken(Entity);

pub(super) fn is_floor_taken(world: &mut World, conversation: Entity) -> bool {
    let Some(&FloorTaken(task)) = world.get(conversation) else {
        return false;
    };
    let is_taken = world.get_entity(task).is_ok();
    if !is_taken {
        world.entity_mut(conversation).remove::<FloorTaken>();
    }
    is_taken
}

/// False while another strand has a line or a menu up.
pub(crate) fn take_floor(world: &mut World, conversation: Entity, task: Entity) -> bool {
    let Ok(mut scope) = world.get_entity_mut(conversation) else {
        return false;
    };
    if let Some(&FloorTaken(taker)) = scope.get() {
        return taker == task;
    }
    let is_free = !(scope.contains::<CurrentLine>()
        || scope.contains::<CurrentChoices>()
        || scope.contains::<AwaitingWords>());
    if is_free {
        scope.insert(FloorTaken(task));
    }
    is_free
}

/// The line before, which a loaded save has only if the task kept it.
pub(crate) fn prompt(
    world: &World,
    conversation: Entity,
    kept: Option<&SavedLine>,
) -> Option<SpokenLine> {
    let last = world.get::<Playing>(conversation)?.last_line.clone();
    let kept = || kept?.restore(world.resource::<Facts>().state.story());
    last.or_else(|| Some(SpokenLine::new(world, conversation, &kept()?)))
}

pub(super) fn translate(world: &mut World, conversation: Entity) {
    let children = world.get::<Children>(conversation).into_iter().flatten();
    let prompts = Vec::from_iter(children.filter_map(|&child| {
        let prompt = world.get::<TextEntry>(child)?.prompt.as_ref()?;
        Some((child, prompt.translated(world, conversation)))
    }));
    for (child, prompt) in prompts {
        if let Some(mut entry) = world.get_mut::<TextEntry>(child) {
            entry.prompt = Some(prompt);
        }
    }
}

impl SavedTask {
    pub(crate) fn holding(progress: &impl Serialize) -> Self {
        let progress = ron::to_string(progress).ok().map(Value::from);
        Self { progress }
    }

    pub(crate) fn held<T: DeserializeOwned>(&self) -> Option<T> {
        ron::from_str(&self.progress.as_ref()?.to_string()).ok()
    }
}
