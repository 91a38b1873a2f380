//! Written lines in other words.

use super::{ImprovisedMemory, Improvising, ask, in_words_of, locale};
use crate::{
    conversation::{
        Conversation, Playing, Suspensions,
        wording::{AwaitingWords, Then},
    },
    reading::Skipping,
    story::Facts,
};
use bevy::prelude::*;
use greenroom_improvise::{Progress, Reply};
use greenroom_story::{Foreseen, Line, tools::IMPROVISE};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|gone: On<Remove, AwaitingWords>, mut commands: Commands| {
        let scope = gone.entity;
        commands.queue(move |world: &mut World| {
            // The next line may be waiting already.
            if let Ok(mut scope) = world.get_entity_mut(scope)
                && !scope.contains::<AwaitingWords>()
            {
                scope.remove::<Asked>();
            }
        });
    });
}

/// On a conversation or a bark: the line that it stands at, and the request for its words.
#[derive(Component)]
#[require(AwaitingWords)]
pub(super) struct Asked {
    line: Line,
    reply: Reply,
    then: Then,
}

/// On a conversation: the request for the line that will most likely come next.
#[derive(Component)]
pub(super) struct Ahead(Reply);

fn attributed(world: &World, scope: Entity, line: &Line) -> Line {
    let conversation = world.get::<Conversation>(scope);
    conversation.map_or(line.clone(), |it| it.participants().attribute(line))
}

pub(super) fn word(world: &mut World, scope: Entity, line: Line, then: Then) {
    let ahead = (world.get_entity_mut(scope).ok()).and_then(|mut it| it.take::<Ahead>());
    if line.tag(IMPROVISE).is_none() {
        return then(world, line);
    }
    let (line, story) = (attributed(world, scope, &line), story(world));
    let is_wanted =
        world.get::<Skipping>(scope).is_none() && world.contains_resource::<Improvising>();
    let ahead = ahead.filter(|it| is_wanted && it.0.is_for(&line, &story, &locale(world)));
    let reply = ahead.map(|it| it.0).or_else(|| {
        let asked = is_wanted.then(|| ask(world, scope, |it, scene| it.word(&line, scene)));
        asked.flatten().flatten()
    });
    let Some(mut reply) = reply else {
        world
            .resource_mut::<ImprovisedMemory>()
            .forget_wording(&line);
        return then(world, line);
    };
    let is_waiting = reply.poll() == Progress::Waiting;
    let asked = Asked { line, reply, then };
    match world.get_entity_mut(scope) {
        Ok(mut scope) if is_waiting => drop(scope.insert(asked)),
        Ok(_) => settle(world, asked),
        Err(_) => {}
    }
}

pub(super) fn recall(world: &World, line: Line) -> Line {
    let (story, locale) = (story(world), locale(world));
    let memory = world.resource::<ImprovisedMemory>();
    let said = line
        .tag(IMPROVISE)
        .and_then(|_| memory.wording(&line, &story, &locale));
    match said {
        Some(said) => {
            let language = story.text(&line, &locale).locale().clone();
            in_words_of(line, said.text(), said, &language)
        }
        None => line,
    }
}

fn story(world: &World) -> std::sync::Arc<greenroom_story::Story> {
    world.resource::<Facts>().state.story().clone()
}

fn settle(world: &mut World, mut asked: Asked) {
    world
        .resource_mut::<ImprovisedMemory>()
        .keep(&mut asked.reply);
    if let Some(why) = asked.reply.fallback() {
        debug!("the line `{}` plays as written: {why}", asked.line.id());
    }
    (asked.then)(world, recall(world, asked.line));
}

pub(super) fn ask_ahead(world: &mut World, conversation: Entity) {
    let state = &world.resource::<Facts>().state;
    let runner = world
        .get::<Playing>(conversation)
        .and_then(|it| it.runner.as_ref());
    let next = runner
        .into_iter()
        .flat_map(|runner| runner.foresee(state, 2));
    let next = next.into_iter().find_map(|foreseen| match foreseen {
        Foreseen::Line(line) => Some(attributed(world, conversation, &line)),
        _ => None,
    });
    let Some(line) = next.filter(|it| it.tag(IMPROVISE).is_some()) else {
        return;
    };
    let is_asked = |it: &Ahead| it.0.is_for(&line, state.story(), &locale(world));
    if world.get(conversation).is_some_and(is_asked)
        || world.get::<Skipping>(conversation).is_some()
    {
        return;
    }
    if let Some(Some(reply)) = ask(world, conversation, |it, scene| it.word(&line, scene))
        && let Ok(mut scope) = world.get_entity_mut(conversation)
    {
        scope.insert(Ahead(reply));
    }
}

pub(super) fn poll(
    mut commands: Commands,
    mut asked: Query<(Entity, &mut Asked, Has<Skipping>)>,
    mut ahead: Query<(Entity, &mut Ahead)>,
    (improvising, suspensions): (Option<Res<Improvising>>, Suspensions),
) {
    for (scope, mut ahead) in &mut ahead {
        match improvising {
            Some(_) => ahead.0.prepare(),
            None => drop(commands.entity(scope).try_remove::<Ahead>()),
        }
    }
    for (scope, mut asked, is_skipping) in &mut asked {
        let is_over =
            asked.reply.poll() != Progress::Waiting || is_skipping || improvising.is_none();
        if is_over && !suspensions.cover(scope) {
            commands.queue(move |world: &mut World| {
                if let Ok(mut scope) = world.get_entity_mut(scope)
                    && let Some((asked, _)) = scope.take::<(Asked, AwaitingWords)>()
                {
                    settle(world, asked);
                }
            });
        }
    }
}
