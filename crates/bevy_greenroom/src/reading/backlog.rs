//! What the player has read and chosen lately.

use crate::{
    conversation::{
        CheckRolled, ChoiceMade, ConversationStarted, LineChanged, PlayerConversation,
        SayingChoice, hooks::PlayerTyped,
    },
    save::SaveAppExt,
    story::{Facts, StoryChanged, TextLocale},
};
use bevy::prelude::*;
use greenroom_story::{Line, LineId, SavedLine, Story};
use serde::{Deserialize, Serialize};
use std::{collections::VecDeque, sync::Arc};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Backlog>()
        .add_save_section(
            "greenroom.backlog",
            |backlog: Res<Backlog>| backlog.entries.clone(),
            |In(saved): In<Option<VecDeque<BacklogEntry>>>, mut backlog: ResMut<Backlog>| {
                backlog.entries = saved.unwrap_or_default();
                backlog.trim();
            },
        )
        .add_observer(note_start)
        .add_observer(note_line)
        .add_observer(note_choice)
        .add_observer(note_roll)
        .add_observer(note_typing)
        .add_observer(|changed: On<StoryChanged>, mut backlog: ResMut<Backlog>| {
            if *changed == StoryChanged::Reset {
                backlog.entries.clear();
            }
        });
}

/// The latest lines and choices of the player's conversations. It is part of every save.
///
/// It holds ids and values, not text, so it follows a change of language.
#[derive(Resource, Debug, Clone)]
pub struct Backlog {
    entries: VecDeque<BacklogEntry>,
    capacity: usize,
    /// Whether the next line may be the one that a save was made at.
    is_resuming: bool,
}

impl Default for Backlog {
    fn default() -> Self {
        Self::with_capacity(200)
    }
}

impl Backlog {
    /// An empty backlog that keeps this many entries. The default keeps 200.
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            entries: VecDeque::new(),
            capacity,
            is_resuming: false,
        }
    }

    /// The entries, oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &BacklogEntry> + ExactSizeIterator {
        self.entries.iter()
    }

    /// Gives the latest entry a clip to replay.
    pub(crate) fn note_voice(&mut self, clip: LineId) {
        if let Some(last) = self.entries.back_mut() {
            last.voice = Some(clip);
        }
    }

    fn push(&mut self, line: SavedLine, kind: BacklogKind) {
        let voice = None;
        self.entries.push_back(BacklogEntry { line, kind, voice });
        self.is_resuming = false;
        self.trim();
    }

    fn trim(&mut self) {
        let excess = self.entries.len().saturating_sub(self.capacity);
        self.entries.drain(..excess);
    }
}

/// One line or choice in the [`Backlog`].
#[derive(Serialize, Deserialize, Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct BacklogEntry {
    line: SavedLine,
    /// What it was.
    pub kind: BacklogKind,
    /// The clip to replay, if it was voiced.
    pub voice: Option<LineId>,
}

impl BacklogEntry {
    /// The line, for [`Story::text`] to put in any language. `None` if a patch has cut it.
    pub fn line(&self, story: &Arc<Story>) -> Option<Line> {
        self.line.restore(story)
    }
}

/// What a [`BacklogEntry`] was.
#[derive(Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BacklogKind {
    /// A line that was said.
    Line,
    /// An option that was taken, or what the player typed.
    Choice,
    /// An option whose skill check passed.
    Passed,
    /// An option whose skill check failed.
    Failed,
}

type Players<'w, 's> = Query<'w, 's, (), With<PlayerConversation>>;

fn note_start(started: On<ConversationStarted>, players: Players, mut backlog: ResMut<Backlog>) {
    if players.contains(started.conversation) {
        backlog.is_resuming = started.restored;
    }
}

fn note_line(
    said: On<LineChanged>,
    (players, chosen): (Players, Query<&SayingChoice>),
    mut backlog: ResMut<Backlog>,
) {
    if !players.contains(said.conversation) || chosen.contains(said.conversation) {
        return;
    }
    let line = said.line.source().save();
    let is_resuming = std::mem::take(&mut backlog.is_resuming);
    match backlog.entries.back_mut() {
        Some(last) if said.revised || (is_resuming && last.line.id() == line.id()) => {
            last.line = line;
        }
        _ => backlog.push(line, BacklogKind::Line),
    }
}

fn note_choice(made: On<ChoiceMade>, players: Players, mut backlog: ResMut<Backlog>) {
    if players.contains(made.conversation) {
        backlog.push(made.choice.source().save(), BacklogKind::Choice);
    }
}

fn note_typing(
    typed: On<PlayerTyped>,
    (facts, locale): (Res<Facts>, Res<TextLocale>),
    mut backlog: ResMut<Backlog>,
) {
    let line = Line::unwritten().in_words(&typed.0, locale.within(facts.state.story()));
    backlog.push(line.save(), BacklogKind::Choice);
}

fn note_roll(rolled: On<CheckRolled>, players: Players, mut backlog: ResMut<Backlog>) {
    if players.contains(rolled.conversation)
        && let Some(choice) = backlog
            .entries
            .iter_mut()
            .rfind(|e| e.kind != BacklogKind::Line)
    {
        choice.kind = match rolled.roll.passed() {
            true => BacklogKind::Passed,
            false => BacklogKind::Failed,
        };
    }
}
