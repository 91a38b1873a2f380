//! A bark from its first line to its end.

use super::{BarkEnded, BarkStarted, Barks, Sounding, actor_of};
use crate::{
    actor::Actor,
    audio::sound::{SoundSettings, StorySound},
    conversation::{
        SpokenLine, bindings,
        hooks::{Occupying, SaidAside},
        wording::{self, AwaitingWords},
    },
    frame::frame_time::StoryTime,
    reading::ReadingSettings,
    story::{TextLocale, announce},
};
use bevy::{
    ecs::{entity::Entities, system::SystemParam},
    prelude::*,
};
use greenroom_story::{
    Line,
    bark::{Bark, BarkId},
};
use std::time::Duration;
use unicode_segmentation::UnicodeSegmentation;

/// Seconds beyond its reading time that a bark stays, because the eye has to find it first.
const TIME_TO_NOTICE: f32 = 0.7;

/// A bark that is being said. It has an entity of its own, and despawning that cuts it short.
#[derive(Component, Debug)]
pub struct Barking {
    actor: Entity,
    line: SpokenLine,
    locale: TextLocale,
    /// The lines still to come, last first.
    later: Vec<Line>,
    age: f32,
    sound: Option<Entity>,
}

impl Barking {
    /// Who says it.
    pub fn actor(&self) -> Entity {
        self.actor
    }

    /// The line that is being said.
    pub fn line(&self) -> &SpokenLine {
        &self.line
    }
}

pub(super) fn begin(world: &mut World, mut bark: Bark) {
    let actor = actor_of(bark.speaker);
    let scope = world
        .spawn(Name::new(format!("Bark {}", bark.concept)))
        .id();
    let sounding = Sounding {
        id: bark.id,
        scope,
        speaker: actor,
        concept: bark.concept.clone(),
        has_started: false,
    };
    world.resource_mut::<Barks>().sounding.push(sounding);
    let lines = std::mem::take(&mut bark.lines).into_iter().rev().collect();
    say_next(world, scope, actor, lines, move |world, line| {
        announce_start(world, scope, bark, line);
    });
}

fn announce_start(world: &mut World, scope: Entity, bark: Bark, line: SpokenLine) {
    let actor = actor_of(bark.speaker);
    let sounding = &mut world.resource_mut::<Barks>().into_inner().sounding;
    if let Some(sounding) = sounding.iter_mut().find(|it| it.id == bark.id) {
        sounding.has_started = true;
    }
    debug!("{actor} barks `{}`", bark.concept);
    let started = BarkStarted {
        actor,
        concept: bark.concept,
        bark: scope,
        line,
        priority: bark.priority,
        reply_to: bark.reply_to.map(actor_of),
    };
    announce(world, started);
    for action in &bark.actions {
        if world.get_entity(scope).is_err() {
            return;
        }
        let task = world.spawn((Name::new("Command"), ChildOf(scope))).id();
        if let Err(why) = bindings::run_command(world, scope, task, action, None) {
            error!("a bark's command `{}` failed: {why}", action.text());
        }
    }
}

/// `then` is given the line once it is being said. With no line left, nothing happens.
fn say_next(
    world: &mut World,
    scope: Entity,
    actor: Entity,
    mut later: Vec<Line>,
    then: impl FnOnce(&mut World, SpokenLine) + Send + Sync + 'static,
) {
    let Some(mut line) = later.pop() else { return };
    // It is worded for whoever says it.
    if let Some(speaker) = world
        .get::<Actor>(actor)
        .filter(|_| line.tag("improvise").is_some())
    {
        line = line.said_by(speaker.name.as_str().into());
    }
    wording::word(world, scope, line, move |world, line| {
        if let Some(line) = say(world, scope, actor, &line, later) {
            then(world, line);
        }
    });
}

fn say(
    world: &mut World,
    scope: Entity,
    actor: Entity,
    line: &Line,
    later: Vec<Line>,
) -> Option<SpokenLine> {
    let line = SpokenLine::said_by(world, actor, line);
    let sound = line.tag("novoice").is_none().then(|| {
        let sound = StorySound::line(line.recording_id())
            .at(actor)
            .spoken_by(actor);
        world
            .spawn((Name::new("Voice"), sound, ChildOf(scope)))
            .id()
    });
    let locale = world.resource::<TextLocale>().clone();
    let barking = Barking {
        actor,
        line: line.clone(),
        locale,
        later,
        age: 0.0,
        sound,
    };
    world
        .get_entity_mut(scope)
        .ok()?
        .insert((barking, Occupying(actor)));
    world.trigger(SaidAside {
        scope,
        line: line.clone(),
    });
    Some(line)
}

pub(super) fn end(world: &mut World, id: BarkId, finished: bool) {
    let barks = world.resource_mut::<Barks>().into_inner();
    let Some(place) = barks.sounding.iter().position(|bark| bark.id == id) else {
        return;
    };
    let Sounding {
        scope,
        speaker,
        concept,
        has_started,
        ..
    } = barks.sounding.remove(place);
    debug!("the bark `{concept}` ended; finished: {finished}");
    if finished {
        barks.arbiter.finish(id);
    } else {
        barks.arbiter.stop(id);
    }
    if let Ok(scope) = world.get_entity_mut(scope) {
        scope.despawn();
    }
    if !has_started {
        return;
    }
    announce(
        world,
        BarkEnded {
            actor: speaker,
            concept,
            bark: scope,
            finished,
        },
    );
}

/// The time that passes for barks, which stop with the sound.
#[derive(SystemParam)]
pub(super) struct BarkClock<'w> {
    time: StoryTime<'w>,
    sound: Option<Res<'w, SoundSettings>>,
}

impl BarkClock<'_> {
    pub(super) fn passed(&self) -> Duration {
        match self.sound.as_ref().is_some_and(|sound| sound.paused) {
            true => Duration::ZERO,
            false => self.time.passed(),
        }
    }
}

pub(super) fn follow(
    mut commands: Commands,
    barks: Res<Barks>,
    (mut all, unworded): (Query<&mut Barking>, Query<(), With<AwaitingWords>>),
    (actors, entities): (Query<(), With<Actor>>, &Entities),
    (settings, locale): (Res<ReadingSettings>, Res<TextLocale>),
    clock: BarkClock,
) {
    for &Sounding { id, scope, .. } in &barks.sounding {
        if unworded.contains(scope) {
            continue;
        }
        let Some(mut barking) = (all.get_mut(scope).ok()).filter(|it| actors.contains(it.actor))
        else {
            commands.queue(move |world: &mut World| end(world, id, false));
            continue;
        };
        let settings = settings.clamped();
        let reading = barking.line.text().graphemes(true).count() as f32 / settings.reading_pace;
        let is_read = barking.age >= reading + settings.auto_margin + TIME_TO_NOTICE;
        let is_heard = barking
            .sound
            .is_none_or(|it| !entities.contains_spawned(it));
        barking.bypass_change_detection().age += clock.passed().as_secs_f32();
        if is_read && is_heard {
            let (actor, later) = (barking.actor, std::mem::take(&mut barking.later));
            commands.queue(move |world: &mut World| {
                let is_there = world.get_entity(scope).is_ok();
                match is_there && !later.is_empty() {
                    true => say_next(world, scope, actor, later, |_, _| {}),
                    false => end(world, id, is_there),
                }
            });
        } else if barking.locale != *locale {
            barking.locale = locale.clone();
            commands.queue(move |world: &mut World| translate(world, scope));
        }
    }
}

fn translate(world: &mut World, scope: Entity) {
    let barking = world.get::<Barking>(scope);
    let line = barking.map(|it| SpokenLine::said_by(world, it.actor, it.line.source()));
    if let Some((line, mut barking)) = line.zip(world.get_mut::<Barking>(scope)) {
        barking.line = line;
    }
}
