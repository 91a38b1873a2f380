//! Saying, once, that a line was shown in another language than the player's.

use crate::{
    conversation::{ChoicesOffered, LineChanged, SpokenLine},
    story::{ActiveStory, TextLocale},
};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_story::LineId;
use greenroom_story::Locale;
use std::collections::BTreeSet;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<MissingTranslations>()
        .add_observer(|said: On<LineChanged>, mut proofs: Proofreader| proofs.read(&said.line))
        .add_observer(|offered: On<ChoicesOffered>, mut proofs: Proofreader| {
            for (_, option) in offered.choices.listed() {
                proofs.read(option);
            }
        });
}

/// The lines that have fallen back to another language so far. Each was logged once.
#[derive(Resource, Debug, Default)]
pub struct MissingTranslations(BTreeSet<(Locale, LineId)>);

impl MissingTranslations {
    /// Each locale that was asked for, with a line that it lacks.
    pub fn iter(&self) -> impl Iterator<Item = &(Locale, LineId)> {
        self.0.iter()
    }
}

#[derive(SystemParam)]
struct Proofreader<'w> {
    missing: ResMut<'w, MissingTranslations>,
    active: Res<'w, ActiveStory>,
    locale: Res<'w, TextLocale>,
}

impl Proofreader<'_> {
    fn read(&mut self, line: &SpokenLine) {
        let Some(wanted) = self.active.story().map(|story| self.locale.within(story)) else {
            return;
        };
        let (id, shown) = (line.source().text_id(), line.marked_up().locale());
        if shown.language() != wanted.language()
            && self.missing.0.insert((wanted.clone(), id.clone()))
        {
            warn!("the line `{id}` has no text in `{wanted}`, so it is shown in `{shown}`");
        }
    }
}
