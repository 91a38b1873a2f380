//! Hurrying through lines. The flow runs as ever, so every effect happens once.

use crate::{
    conversation::{
        AdvanceLine, ChoiceMade, Countdown, CurrentChoices, CurrentLine, PlayerConversation,
        Suspended, typing::FloorTaken,
    },
    reading::CurrentRoll,
    save::SaveAppExt,
    story::announce,
};
use bevy::prelude::*;
use greenroom_story::LineId;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeSet, time::Duration};

/// A summary says what the last few moments were about, not the whole scene.
const MOST_SUMMARIES: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ReadLines>()
        .add_message::<LinesSkipped>()
        .add_save_section(
            "greenroom.read_lines",
            |read: Res<ReadLines>| read.clone(),
            |In(saved): In<Option<ReadLines>>, mut read: ResMut<ReadLines>| {
                read.0.extend(saved.unwrap_or_default().0);
            },
        )
        .add_observer(begin)
        .add_observer(summarise)
        .add_observer(|made: On<ChoiceMade>, mut commands: Commands| {
            if let Ok(mut conversation) = commands.get_entity(made.conversation) {
                conversation.try_remove::<Summaries>();
            }
        });
}

/// On the player's conversation while it skips, a line a frame. It stops at choices and rolls.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Skipping {
    /// It also stops at the first line that is not among the [`ReadLines`].
    Read,
    /// It skips everything, and ends with [`LinesSkipped`].
    ToChoice,
}

/// Request: start or stop [`Skipping`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn skip_what_was_read(mut commands: Commands) {
///     commands.trigger(SkipLines::read());
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct SkipLines(Option<Skipping>);

impl SkipLines {
    /// Skips the lines that have been read before.
    pub fn read() -> Self {
        Self(Some(Skipping::Read))
    }

    /// Skips to the next choice.
    pub fn to_choice() -> Self {
        Self(Some(Skipping::ToChoice))
    }

    /// Stops at the line that is showing.
    pub fn stop() -> Self {
        Self(None)
    }
}

/// Notice: a skip to the next choice is over, and the writer has summarised what it passed.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct LinesSkipped {
    /// The `[summary="..."/]` markup of the lines since the last choice.
    pub summary: String,
}

/// The lines that the player has read. Loading a save adds to them, and a new game keeps them.
#[derive(Resource, Serialize, Deserialize, Debug, Clone, Default, PartialEq)]
pub struct ReadLines(BTreeSet<LineId>);

impl ReadLines {
    /// Whether the line with this id has been read.
    pub fn contains(&self, id: &str) -> bool {
        self.0.contains(id)
    }
}

#[derive(Component, Default)]
struct Summaries(Vec<String>);

/// Takes note of the line that a conversation is leaving.
pub(super) fn note_read(world: &mut World, conversation: Entity) {
    let mut scope = world.entity_mut(conversation);
    // Only what the player is shown counts as read.
    let Ok((line, _)) = scope.get_components::<(&CurrentLine, &PlayerConversation)>() else {
        return;
    };
    let (id, summary) = (line.id().clone(), line.note("summary"));
    if let Some(summary) = summary {
        let mut summaries = scope.take::<Summaries>().unwrap_or_default();
        summaries.0.push(summary);
        summaries
            .0
            .drain(..summaries.0.len().saturating_sub(MOST_SUMMARIES));
        scope.insert(summaries);
    }
    if !scope.contains::<Skipping>() {
        world.resource_mut::<ReadLines>().0.insert(id);
    }
}

type Flowing = (With<PlayerConversation>, Without<CurrentChoices>);

fn begin(request: On<SkipLines>, mut commands: Commands, flowing: Query<Entity, Flowing>) {
    for conversation in &flowing {
        match request.0 {
            Some(skipping) => commands.entity(conversation).try_insert(skipping),
            None => commands.entity(conversation).try_remove::<Skipping>(),
        };
    }
}

type Standing = (
    Entity,
    &'static Skipping,
    Option<&'static CurrentLine>,
    (Has<CurrentChoices>, Has<CurrentRoll>, Has<FloorTaken>),
    Option<&'static Children>,
);

pub(super) fn skip(
    mut commands: Commands,
    skipping: Query<Standing, Without<Suspended>>,
    mut waits: Query<&mut Countdown>,
    read: Res<ReadLines>,
) {
    for (conversation, &skipping, line, (is_choosing, is_rolling, is_typing), tasks) in &skipping {
        let is_new = line.is_some_and(|line| !read.contains(line.id()));
        if is_choosing || is_rolling || is_typing || (is_new && skipping == Skipping::Read) {
            commands.entity(conversation).try_remove::<Skipping>();
            continue;
        }
        if let Some(line) = line {
            commands.trigger(AdvanceLine::new(line.turn));
        }
        let mut waits = waits.iter_many_mut(tasks.into_iter().flatten());
        while let Some(mut wait) = waits.fetch_next() {
            wait.0 = Duration::ZERO;
        }
    }
}

fn summarise(
    over: On<Remove, Skipping>,
    mut commands: Commands,
    mut skips: Query<(&Skipping, &mut Summaries)>,
) {
    if let Ok((Skipping::ToChoice, mut summaries)) = skips.get_mut(over.entity)
        && !summaries.0.is_empty()
    {
        let summary = std::mem::take(&mut summaries.0).join(" ");
        commands.queue(|world: &mut World| announce(world, LinesSkipped { summary }));
    }
}
