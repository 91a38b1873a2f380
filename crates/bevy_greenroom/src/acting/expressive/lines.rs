//! Telling actors what is said.

use super::{
    Moods,
    binding::{Model, Playing, Seeds},
    frame::Cast,
};
use crate::{
    acting::{eyelines::Eyelines, speech::speech_of},
    conversation::{
        Conversation, Countdown, CurrentLine, LineChanged, PlayerConversation, SpokenLine,
        hooks::SaidAside,
    },
};
use bevy::{ecs::system::SystemParam, prelude::*};
use greenroom_acting::Mood;
use std::sync::{Arc, LazyLock};

/// Seconds that a game's own expression outlasts its line.
const LINGER: f32 = 5.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_line)
        .add_observer(|on: On<SaidAside>, mut company: Company| {
            company.tell(on.scope, &on.line, [], false);
        })
        .add_observer(leave_line)
        .add_observer(follow_wait);
}

#[derive(SystemParam)]
struct Company<'w, 's> {
    actors: Query<'w, 's, (&'static mut Playing, &'static Model)>,
    cast: Res<'w, Cast>,
    moods: Res<'w, Moods>,
    seeds: Seeds<'w, 's>,
}

impl Company<'_, '_> {
    /// Those who are far from the player are told only if `is_seen`.
    fn tell(
        &mut self,
        scope: Entity,
        line: &SpokenLine,
        listeners: impl IntoIterator<Item = Entity>,
        is_seen: bool,
    ) {
        let speech = LazyLock::new(|| Arc::new(speech_of(line.marked_up())));
        let word = line.tag("mood");
        let listeners = listeners.into_iter().filter(|&it| Some(it) != line.actor());
        for actor in line.actor().into_iter().chain(listeners) {
            let is_acting = is_seen || self.cast.0.contains(&actor);
            let Some((playing, model)) = self.actors.get_mut(actor).ok().filter(|_| is_acting)
            else {
                continue;
            };
            let (playing, mood) = (
                playing.into_inner(),
                word.and_then(|it| self.moods.named(it)),
            );
            playing.line = Some((scope, line.actor().unwrap_or(scope)));
            let part = self.seeds.part(actor, &mut playing.part);
            if Some(actor) != line.actor() {
                part.hear(speech.clone(), mood);
                continue;
            }
            let own = word.map(|word| own_morphs(&self.moods, model, word, mood));
            let mood = mood.or(own
                .as_ref()
                .filter(|it| !it.is_empty())
                .map(|_| Mood::default()));
            part.say(speech.clone(), mood);
            if let Some(own) = own {
                playing.wear(&own);
                playing.extra_for = speech.seconds() + LINGER;
            }
        }
    }
}

/// The targets of a game's mood. A word that is no mood may be the name of one.
fn own_morphs(moods: &Moods, model: &Model, word: &str, mood: Option<Mood>) -> Vec<(usize, f32)> {
    let listed = moods.custom(word).into_iter().flat_map(|it| &it.morphs);
    let named = listed
        .map(|it| (&*it.0, it.1))
        .chain(mood.is_none().then_some((word, 1.0)));
    let targets = |(name, weight)| {
        model
            .face
            .targets_named(name)
            .into_iter()
            .map(move |it| (it, weight))
    };
    named
        .flat_map(targets)
        .filter(|it| it.1.is_finite())
        .collect()
}

impl Playing {
    /// Eases into these morph targets, and out of any others.
    pub(super) fn wear(&mut self, targets: &[(usize, f32)]) {
        self.extra.iter_mut().for_each(|it| it.2 = 0.0);
        self.extra.extend(
            targets
                .iter()
                .map(|&(target, weight)| (target, 0.0, weight)),
        );
    }

    pub(super) fn drop_line(&mut self) {
        self.line = None;
        self.part.iter_mut().for_each(|part| part.drop_line());
    }
}

fn follow_line(
    on: On<LineChanged>,
    mut company: Company,
    seen: Query<(), With<PlayerConversation>>,
) {
    // Nobody hears an inner voice, and narration is not said to anyone.
    let is_aloud = on.line.speaker_name().is_some() && !on.line.source().is_passive_check();
    if is_aloud && !on.revised {
        let is_seen = seen.contains(on.conversation);
        company.tell(
            on.conversation,
            &on.line,
            on.participants.entities(),
            is_seen,
        );
    }
}

fn leave_line(
    on: On<Remove, CurrentLine>,
    conversations: Query<(&Conversation, &CurrentLine)>,
    mut actors: Query<&mut Playing>,
) {
    let Ok((conversation, line)) = conversations.get(on.entity) else {
        return;
    };
    let mut actors =
        actors.iter_many_mut(conversation.participants().entities().chain(line.actor()));
    while let Some(mut playing) = actors.fetch_next() {
        if playing.line.is_some_and(|it| it.0 == on.entity) {
            playing.drop_line();
        }
    }
}

fn follow_wait(
    on: On<Add, Countdown>,
    waits: Query<(&Countdown, &ChildOf)>,
    eyelines: Query<&Eyelines>,
    mut actors: Query<&mut Playing>,
) {
    if let Ok((wait, conversation)) = waits.get(on.entity)
        && wait.is_long()
        && let Ok(Eyelines {
            addressee: Some(listener),
            ..
        }) = eyelines.get(conversation.parent())
        && let Ok(Some(part)) = actors
            .get_mut(*listener)
            .map(|it| it.into_inner().part.as_mut())
    {
        part.take_in_silence();
    }
}
