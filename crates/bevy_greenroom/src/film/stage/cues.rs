//! Telling the director what is said. It hears of the story through the public notices.

use super::{filming::Filming, space::person_id};
use crate::{
    acting::eyelines::Eyelines,
    conversation::{ChoiceMade, ChoicesOffered, LineChanged, Playing},
    reading::reading_time,
};
use bevy::prelude::*;
use greenroom_framing::{Cue, Line, Mood};
use greenroom_story::Runner;
use unicode_segmentation::UnicodeSegmentation;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<LineChanged>, all: Query<&mut Filming>, flows: Query<&Playing>| {
            cue_line(InRef(&on), all, flows)
        },
    )
    .add_observer(cue_choices)
    .add_observer(|on: On<ChoiceMade>, all: Query<&mut Filming>| {
        cue(all, on.conversation, Cue::ChoicesClosed);
    });
}

fn cue(mut all: Query<&mut Filming>, conversation: Entity, cue: Cue) {
    if let Ok(mut filming) = all.get_mut(conversation)
        && let Some(director) = &mut filming.director
    {
        director.cue(cue);
    }
}

fn cue_choices(offered: On<ChoicesOffered>, mut all: Query<&mut Filming>) {
    let before = all
        .get(offered.conversation)
        .ok()
        .and_then(|it| it.eyelines);
    // Everyone turns to the chooser, which the last shot allowed for only if it was about them.
    if let Some((before, chooser)) = before.zip(offered.participants.entities().next())
        && before.speaker != chooser
        && before.addressee != Some(chooser)
    {
        let turn = Line::spoken_by(person_id(chooser), 0).to(person_id(before.speaker));
        cue(all.reborrow(), offered.conversation, turn.into());
    }
    cue(all, offered.conversation, Cue::ChoicesOpened);
}

pub(super) fn cue_line(
    InRef(changed): InRef<LineChanged>,
    mut all: Query<&mut Filming>,
    flows: Query<&Playing>,
) {
    let Some(mut filming) = all.get_mut(changed.conversation).ok() else {
        return;
    };
    // An inner voice is heard over whatever is on screen.
    if changed.revised || changed.line.source().is_passive_check() {
        return;
    }
    let text = changed.line.text();
    let words = text.unicode_words().count() as u32;
    let mut line = Line::narrated(words).lasting(reading_time(text));
    if let Some(eyelines) = Eyelines::after(filming.eyelines.as_ref(), changed) {
        filming.eyelines = Some(eyelines);
        line.speaker = Some(person_id(eyelines.speaker));
        line.addressee = eyelines.addressee.map(person_id);
    }
    let runner = flows
        .get(changed.conversation)
        .ok()
        .and_then(|it| it.runner.as_ref());
    line.opens_choices = runner.is_some_and(Runner::has_menu_next);
    line.is_silence = words == 0;
    line.is_emphatic = text.contains(['!', '！']);
    line.mood = changed.line.tag("mood").and_then(Mood::from_word);
    line.shot = changed.line.tag("shot").and_then(|hint| {
        let warn = |error: &_| warn!("in the line `{}`: {error}", changed.line.id());
        hint.parse().inspect_err(warn).ok()
    });
    filming.line = Some(line);
    cue(all, changed.conversation, line.into());
}
