//! Gestures that lines carry: `#gesture:nod` at the start, and `[gesture=nod/]` anywhere.

use super::{Perform, find_for};
use crate::{
    acting::approach::PlayerApproached,
    audio::voice::{Utterance, Voicing},
    conversation::{CurrentLine, LineChanged},
    reading::Reveal,
};
use bevy::prelude::*;

const GESTURE: &str = "gesture";

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_line)
        .add_observer(|gone: On<Remove, CurrentLine>, mut commands: Commands| {
            commands.entity(gone.entity).try_remove::<Gestures>();
        })
        .add_observer(|on: On<PlayerApproached>, mut commands: Commands| {
            if let Some(reaction) = &on.reaction {
                commands.trigger(Perform::gesture(on.actor, reaction));
            }
        });
}

/// Beside a [`CurrentLine`]: the gestures that are still to come, in order.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct Gestures(Vec<Gesture>);

struct Gesture {
    /// How far into the text it is, from 0 to 1.
    at: f32,
    step: String,
    /// Who makes it, if not the speaker.
    by: Option<String>,
    /// Whom it is made at.
    at_name: Option<String>,
}

fn read_line(changed: On<LineChanged>, mut commands: Commands) {
    if changed.revised {
        return;
    }
    let line = &changed.line;
    let tagged = line.tag(GESTURE).map(|step| Gesture {
        at: 0.0,
        step: step.to_owned(),
        by: None,
        at_name: line.tag("at").map(String::from),
    });
    let spans = line.marked_up().spans().iter();
    let marked = spans
        .filter(|span| span.name() == GESTURE)
        .filter_map(|span| {
            Some(Gesture {
                at: span.range().start as f32 / line.text().len().max(1) as f32,
                step: span
                    .property(GESTURE)
                    .or(span.property("name"))?
                    .to_string(),
                by: span.property("by").map(ToString::to_string),
                at_name: span.property("at").map(ToString::to_string),
            })
        });
    let gestures = Vec::from_iter(tagged.into_iter().chain(marked));
    if !gestures.is_empty() {
        commands
            .entity(changed.conversation)
            .try_insert(Gestures(gestures));
    }
}

type Saying = (
    Entity,
    &'static mut Gestures,
    &'static CurrentLine,
    (&'static Reveal, Option<&'static Utterance>, Has<Voicing>),
);

/// A gesture comes when the voice gets to it, or else the typewriter.
pub(super) fn follow_lines(mut commands: Commands, mut lines: Query<Saying>) {
    for (conversation, mut gestures, line, (reveal, utterance, is_voicing)) in &mut lines {
        let said = match utterance.and_then(|utterance| utterance.played) {
            Some(played) => played,
            None if is_voicing => 0.0,
            None => reveal.shown() as f32 / line.text().len().max(1) as f32,
        };
        let speaker = line.actor();
        for gesture in gestures.0.extract_if(.., |gesture| gesture.at <= said) {
            commands.queue(move |world: &mut World| {
                let performer = match &gesture.by {
                    Some(name) => find_for(world, conversation, name),
                    None => speaker,
                };
                if let Some(performer) = performer {
                    let mut request = Perform::gesture(performer, gesture.step);
                    if let Some(name) = &gesture.at_name {
                        request.0.at = find_for(world, conversation, name);
                        if request.0.at.is_none() {
                            warn!("a gesture is made at nobody: no actor or performer is named `{name}`");
                        }
                    }
                    world.trigger(request);
                    world.flush();
                }
            });
        }
    }
}
