//! A record of the notices that a test game has sent.

use crate::{
    conversation::{
        ActionReached, ChoiceMade, ChoicesOffered, ConversationEnded, ConversationStarted,
        EndReason, LineChanged, RefusalReason, StartRefused,
    },
    save::StorySaved,
    story::StoryChanged,
};
use bevy::prelude::*;
use greenroom_story::Save;

#[derive(Resource, Default)]
pub(super) struct Transcript {
    pub(super) lines: Vec<String>,
    pub(super) ended: Vec<EndReason>,
    pub(super) refused: Vec<RefusalReason>,
    pub(super) save: Option<Save>,
    /// How many times the story's files have been read.
    pub(super) readings: usize,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Transcript>();
    write(app, |on: &ConversationStarted| {
        format!("started {}", on.talk)
    });
    write(app, |on: &LineChanged| match on.line.speaker() {
        Some(speaker) => format!("{speaker}: {}", on.line.text()),
        None => on.line.text().to_owned(),
    });
    write(app, |on: &ChoicesOffered| {
        let options = Vec::from_iter(on.choices.available().map(|(_, choice)| choice.text()));
        format!("offered {}", options.join(" | "))
    });
    write(app, |on: &ChoiceMade| format!("chose {}", on.choice.text()));
    write(app, |on: &ActionReached| {
        let args = String::from_iter(on.args.iter().map(|arg| format!(" {arg}")));
        format!("<<{}{args}>>", on.name)
    });
    write(app, |on: &ConversationEnded| {
        format!("ended {:?}", on.reason)
    });
    write(app, |on: &StartRefused| format!("refused {}", on.talk));

    app.add_observer(|on: On<ConversationEnded>, mut all: ResMut<Transcript>| {
        all.ended.push(on.reason.clone());
    })
    .add_observer(|on: On<StartRefused>, mut all: ResMut<Transcript>| {
        all.refused.push(on.reason.clone());
    })
    .add_observer(|on: On<StorySaved>, mut all: ResMut<Transcript>| {
        all.save = Some(on.save.clone());
    })
    .add_observer(|_: On<StoryChanged>, mut all: ResMut<Transcript>| all.readings += 1);
}

fn write<N: Event>(app: &mut App, describe: fn(&N) -> String) {
    app.add_observer(move |on: On<N>, mut all: ResMut<Transcript>| {
        all.lines.push(describe(on.event()));
    });
}
