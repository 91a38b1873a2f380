//! Consequences that land later, and the notice that one is coming.

use crate::{
    conversation::{
        ChoiceMade, Conversation, LineChanged, Remembered, SayingChoice, SpokenLine, notify,
    },
    story::{Facts, TextLocale},
};
use bevy::prelude::*;
use greenroom_story::SpeakerName;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |said: On<LineChanged>, commands: Commands, chosen: Query<&SayingChoice>| {
            if !said.revised && !chosen.contains(said.conversation) {
                remember(commands, said.conversation, &said.line);
            }
        },
    )
    .add_observer(|made: On<ChoiceMade>, commands: Commands| {
        remember(commands, made.conversation, &made.choice);
    });
}

/// Consequences belong to the game's world, so they wait while it is paused.
pub(super) fn pass_time(mut facts: ResMut<Facts>, time: Res<Time<Virtual>>) {
    let state = &mut facts.bypass_change_detection().state;
    let before = state.revision();
    state.pass_time(time.delta());
    if state.revision() != before {
        facts.set_changed();
    }
}

fn remember(mut commands: Commands, conversation: Entity, line: &SpokenLine) {
    let named = match line.tag("remember") {
        None => return,
        Some("") => line.speaker().cloned(),
        Some(name) => Some(SpeakerName::from(name)),
    };
    commands.queue(move |world: &mut World| {
        // The player is listed first, and whoever they spoke to next.
        let spoken_to = world.get::<Conversation>(conversation);
        let spoken_to = spoken_to.and_then(|talking| talking.participants().get(1));
        let Some(by) = named.or(spoken_to.map(|actor| actor.name.clone())) else {
            return;
        };
        let story = world.resource::<Facts>().state.story();
        let name = story.speaker_name(&by, world.resource::<TextLocale>().within(story));
        notify(world, conversation, |talk, participants| Remembered {
            conversation,
            talk,
            participants,
            by,
            name,
        });
    });
}
