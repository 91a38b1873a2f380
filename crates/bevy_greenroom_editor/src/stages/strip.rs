//! The strip that a rehearsal leaves: a card for each line and menu, with the shot that it had.

mod cards;
mod filming;
mod hints;

pub(super) use cards::show;

use super::{monitor::Screen, rehearsal::Rehearsed};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use filming::Take;
use greenroom_story::{LineId, Story};
use hints::Hints;
use std::{collections::VecDeque, sync::Weak};

/// Each holds a picture, and a talk can loop for ever. The oldest make way.
const MOST_CARDS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(filming::plugin)
        .add_observer(add_line)
        .add_observer(add_menu);
}

/// It lasts until the next rehearsal.
#[derive(Resource)]
pub(super) struct Strip {
    pub(super) talk: String,
    cards: VecDeque<Card>,
    /// The story that the cards' hints were last read from.
    story: Weak<Story>,
}

struct Card {
    /// From 1.
    number: usize,
    turn: Turn,
    /// As the script and the director call them, which may not be what players read.
    speaker: Option<String>,
    words: String,
    /// `None` for a menu.
    line: Option<(LineId, Hints)>,
    take: Take,
    screen: Option<Screen>,
}

impl Strip {
    pub(super) fn new(talk: &str) -> Self {
        Self {
            talk: talk.to_owned(),
            cards: VecDeque::new(),
            story: default(),
        }
    }

    /// A line that comes again after an edit is not cut to afresh, so it keeps its card.
    fn card_for(&mut self, turn: Turn, is_revised: bool) -> &mut Card {
        if !is_revised || self.cards.is_empty() {
            self.cards.push_back(Card {
                number: self.cards.back().map_or(1, |last| last.number + 1),
                turn,
                speaker: None,
                words: String::new(),
                line: None,
                take: default(),
                screen: None,
            });
        }
        if self.cards.len() > MOST_CARDS {
            self.cards.pop_front();
        }
        let card = self.cards.back_mut().expect("one was just added");
        card.turn = turn;
        card
    }
}

fn add_line(
    on: On<LineChanged>,
    active: Res<ActiveStory>,
    rehearsed: Query<(), With<Rehearsed>>,
    strip: Option<ResMut<Strip>>,
) {
    if let Some(mut strip) = strip.filter(|_| rehearsed.contains(on.conversation)) {
        let card = strip.card_for(on.line.turn, on.revised);
        card.speaker = on.line.speaker().map(ToString::to_string);
        card.words = on.line.text().to_owned();
        let (id, _) =
            (card.line).get_or_insert_with(|| (on.line.id().clone(), Hints::of(&on.line, &active)));
        id.clone_from(on.line.id());
    }
}

fn add_menu(
    on: On<ChoicesOffered>,
    rehearsed: Query<(), With<Rehearsed>>,
    strip: Option<ResMut<Strip>>,
) {
    if let Some(mut strip) = strip.filter(|_| rehearsed.contains(on.conversation)) {
        let options = Vec::from_iter(on.choices.listed().map(|(_, option)| option.text()));
        let card = strip.card_for(on.choices.turn, on.revised);
        (card.speaker, card.words) = (Some("Menu".into()), options.join("  /  "));
        card.line = None;
    }
}
