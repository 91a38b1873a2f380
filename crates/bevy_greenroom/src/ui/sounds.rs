//! The theme's sounds. They follow the state that the box draws, whichever input changed it.

use super::{
    DialogueTheme,
    controls::{Highlight, PanelRow},
    theme::skin::Cue,
};
use crate::{
    audio::sound::StorySound,
    conversation::{ChoiceMade, CurrentChoices, CurrentLine, PlayerConversation, Turn, Unpausable},
    reading::{CurrentRoll, OpenPanel, Reveal, Selection, Skipping},
};
use bevy::prelude::*;

#[derive(Default)]
pub(super) struct Shown {
    conversation: Option<Entity>,
    has_panel: bool,
    /// The line, and the byte at which its page starts.
    page: Option<(Turn, usize)>,
    menu: Option<Turn>,
    option: Option<usize>,
    row: Option<usize>,
    roll: Option<Cue>,
}

type Talking = (
    Entity,
    Option<(&'static CurrentLine, &'static Reveal)>,
    Option<(&'static CurrentChoices, &'static Selection)>,
    Option<&'static CurrentRoll>,
    Has<Skipping>,
);

pub(super) fn play(
    mut commands: Commands,
    theme: Res<DialogueTheme>,
    conversations: Query<Talking, With<PlayerConversation>>,
    panels: Query<(), With<OpenPanel>>,
    rows: Query<(&PanelRow, &Highlight)>,
    mut choices: MessageReader<ChoiceMade>,
    mut before: Local<Shown>,
) {
    let mut now = Shown {
        has_panel: !panels.is_empty(),
        row: rows.iter().find(|it| it.1.0).map(|it| it.0.0),
        ..default()
    };
    let mut is_skipping = false;
    if let Some((conversation, line, menu, roll, skips)) = conversations.iter().next() {
        (now.conversation, is_skipping) = (Some(conversation), skips);
        now.page = line.map(|(line, reveal)| (line.turn, reveal.page().start));
        now.menu = menu.map(|(choices, _)| choices.turn);
        now.option = menu.and_then(|(_, selection)| selection.highlighted);
        now.roll = roll.map(|shown| match (shown.tumbling(), shown.roll.passed()) {
            (Some(_), _) => Cue::Roll,
            (None, true) => Cue::Passed,
            (None, false) => Cue::Failed,
        });
    }
    let is_ours = |made: &&ChoiceMade| Some(made.conversation) == before.conversation;
    let has_chosen = choices.read().filter(is_ours).count() > 0;
    let happened = [
        now.roll.filter(|_| now.roll != before.roll),
        has_chosen.then_some(Cue::Choose),
        (now.has_panel && !before.has_panel).then_some(Cue::Open),
        (before.has_panel && !now.has_panel).then_some(Cue::Close),
        is_new(now.conversation, before.conversation).then_some(Cue::Open),
        (before.conversation.is_some() && now.conversation.is_none()).then_some(Cue::Close),
        is_new(now.menu, before.menu).then_some(Cue::Options),
        (is_new(now.page, before.page) && !is_skipping).then_some(Cue::Advance),
        is_new(now.option, before.option).then_some(Cue::Move),
        (is_new(now.row, before.row) && before.row.is_some()).then_some(Cue::Move),
    ];
    // One press makes one sound: the first that the theme has.
    let mut cues = happened.into_iter().flatten();
    if let Some(sound) = cues.find_map(|cue| theme.skin.sounds.get(&cue)) {
        let sound = StorySound::file(sound.file.clone()).with_volume(sound.volume);
        commands.spawn((Name::new("Theme sound"), sound, Unpausable));
    }
    *before = now;
}

fn is_new<T: PartialEq>(now: Option<T>, before: Option<T>) -> bool {
    now.is_some() && now != before
}

/// Keeps the sounds in memory, so that none comes late.
#[cfg(feature = "voice")]
pub(super) fn preload(
    mut commands: Commands,
    theme: Res<DialogueTheme>,
    mut ours: Local<Option<Entity>>,
) {
    use crate::audio::sound::{SoundSource, Upcoming};
    if !theme.is_changed() {
        return;
    }
    if let Some(mut old) = ours.take().and_then(|it| commands.get_entity(it).ok()) {
        old.despawn();
    }
    let sounds = theme.skin.sounds.values();
    let sources = Vec::from_iter(sounds.map(|it| SoundSource::File(it.file.clone())));
    if !sources.is_empty() {
        let upcoming = (Name::new("Theme sounds"), Upcoming(sources));
        *ours = Some(commands.spawn(upcoming).id());
    }
}
