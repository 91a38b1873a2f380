//! A line's `#shot` and `#mood`: reading them from the story, and writing them into its script.

use super::Strip;
use crate::{
    documents::{self, Documents},
    status::Status,
};
use bevy::prelude::*;
use bevy_greenroom::{ActiveStory, SpokenLine};
use greenroom_import::LineSource;
use greenroom_story::{Diagnostic, LineId, tools};
use std::{collections::HashMap, sync::Arc};

/// One word for each `ShotHint`.
const SHOTS: [&str; 7] = [
    "wide", "two", "shoulder", "single", "close", "listener", "hold",
];

#[derive(Clone, Copy)]
pub(super) enum Hint {
    Shot,
    Mood,
}

impl Hint {
    pub(super) const ALL: [Self; 2] = [Self::Shot, Self::Mood];

    fn key(self) -> &'static str {
        match self {
            Self::Shot => "shot",
            Self::Mood => "mood",
        }
    }

    /// The built-in values.
    pub(super) fn words(self) -> Vec<&'static str> {
        match self {
            Self::Shot => SHOTS.into(),
            Self::Mood => {
                let mut moods = Vec::from_iter(greenroom_acting::Mood::words());
                moods.sort_unstable();
                moods
            }
        }
    }
}

pub(super) struct Hints {
    played: [Option<String>; 2],
    /// As the story has them now, with any edits.
    written: [Option<String>; 2],
    /// Why they cannot be changed.
    pub(super) obstacle: Option<Diagnostic>,
}

impl Hints {
    pub(super) fn of(line: &SpokenLine, active: &ActiveStory) -> Self {
        let played = Hint::ALL.map(|hint| line.tag(hint.key()).map(str::to_owned));
        Self {
            written: played.clone(),
            played,
            obstacle: (active.story())
                .and_then(|it| LineSource::find(it, line.id().as_str()).err()),
        }
    }

    pub(super) fn get(&self, hint: Hint) -> Option<&str> {
        self.written[hint as usize].as_deref()
    }

    /// Whether the picture was taken with other hints.
    pub(super) fn have_changed(&self) -> bool {
        self.played != self.written
    }
}

/// Reads the cards' hints again if the story has changed, whether by a pick, an undo or a writer.
pub(super) fn follow_story(world: &World, strip: &mut Strip) {
    let story = world.resource::<ActiveStory>().story();
    let Some(story) = story.filter(|it| Arc::as_ptr(it) != strip.story.as_ptr()) else {
        return;
    };
    strip.story = Arc::downgrade(story);
    let script = tools::script(story).into_iter();
    let tags: HashMap<_, _> = script.map(|it| (it.written.id, it.tags)).collect();
    for (id, hints) in strip.cards.iter_mut().filter_map(|it| it.line.as_mut()) {
        hints.obstacle = LineSource::find(story, id.as_str()).err();
        if let Some(tags) = tags.get(&*id) {
            let pairs = tags.iter().map(|it| it.split_once(':').unwrap_or((it, "")));
            let find = |hint: Hint| pairs.clone().find(|(key, _)| *key == hint.key());
            hints.written = Hint::ALL.map(|hint| find(hint).map(|(_, value)| value.to_owned()));
        }
    }
}

/// Sets or takes away one hint, as an edit that can be undone.
pub(super) fn write(world: &mut World, id: &LineId, hint: Hint, value: Option<&str>) {
    let Some(story) = world.resource::<ActiveStory>().story() else {
        return world.resource_mut::<Status>().say("There is no story.");
    };
    let source = match LineSource::find(story, id.as_str()) {
        Ok(source) => source,
        Err(error) => return world.resource_mut::<Status>().refuse(&error),
    };
    // A script is often open in a writer's editor too.
    world.resource_mut::<Documents>().follow_disk();
    let (key, file) = (hint.key(), source.file());
    let label = match value {
        Some(value) => format!("Write #{key}:{value} in {file}"),
        None => format!("Take a #{key} out of {file}"),
    };
    documents::edit(world, &label, file, |text| source.set_tag(text, key, value));
}
