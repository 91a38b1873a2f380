//! A bark from its first line to its end.

use super::{BarkEnded, BarkStarted, Barks, Sounding, actor_of, arbitration::passing};
use crate::{
    actor::is_present,
    audio::sound::StorySound,
    conversation::{SpokenLine, bindings},
    reading::ReadingSettings,
    story::{TextLocale, announce},
};
use bevy::prelude::*;
use greenroom_story::{
    Line,
    bark::{Bark, BarkId},
};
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

pub(super) fn begin(world: &mut World, bark: Bark) {
    let actor = actor_of(bark.speaker);
    let scope = world
        .spawn(Name::new(format!("Bark {}", bark.concept)))
        .id();
    let sounding = Sounding {
        id: bark.id,
        scope,
        speaker: actor,
        concept: bark.concept.clone(),
    };
    world.resource_mut::<Barks>().sounding.push(sounding);
    let Some(line) = say_next(world, scope, actor, bark.lines.into_iter().rev().collect()) else {
        return;
    };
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
        if let Err(why) = bindings::run_command(world, scope, task, action) {
            error!("a bark's command `{}` failed: {why}", action.text());
        }
    }
}

fn say_next(
    world: &mut World,
    scope: Entity,
    actor: Entity,
    mut later: Vec<Line>,
) -> Option<SpokenLine> {
    let line = SpokenLine::said_by(world, actor, &later.pop()?);
    let sound = line.tag("novoice").is_none().then(|| {
        let sound = StorySound::line(line.text_id()).at(actor).spoken_by(actor);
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
    world.get_entity_mut(scope).ok()?.insert(barking);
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
        ..
    } = barks.sounding.remove(place);
    if finished {
        barks.arbiter.finish(id);
    } else {
        barks.arbiter.stop(id);
    }
    if let Ok(scope) = world.get_entity_mut(scope) {
        scope.despawn();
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

pub(super) fn go_on(world: &mut World) {
    let sounding = world.resource::<Barks>().sounding.iter();
    for (id, scope) in Vec::from_iter(sounding.map(|bark| (bark.id, bark.scope))) {
        match carry_on(world, scope) {
            Some(true) => {}
            Some(false) => end(world, id, true),
            None => end(world, id, false),
        }
    }
}

/// Whether there is more to say, or `None` if the bark or its speaker has gone.
fn carry_on(world: &mut World, scope: Entity) -> Option<bool> {
    let barking = world
        .get::<Barking>(scope)
        .filter(|it| is_present(world, it.actor))?;
    let (actor, locale) = (barking.actor, world.resource::<TextLocale>());
    let translated = (barking.locale != *locale).then(|| {
        (
            SpokenLine::said_by(world, actor, barking.line.source()),
            locale.clone(),
        )
    });
    let settings = world.resource::<ReadingSettings>().clamped();
    let reading = barking.line.text().graphemes(true).count() as f32 / settings.reading_pace;
    let is_read = barking.age >= reading + settings.auto_margin + TIME_TO_NOTICE;
    // Without the sound plugin, nothing would ever end the clip.
    let is_heard = barking
        .sound
        .is_none_or(|sound| world.get_entity(sound).is_err())
        || !world.contains_resource::<crate::audio::sound::SoundSettings>();
    let seconds = passing(world).as_secs_f32();

    let mut barking = world.get_mut::<Barking>(scope)?;
    barking.bypass_change_detection().age += seconds;
    if let Some(translated) = translated {
        (barking.line, barking.locale) = translated;
    }
    if !(is_read && is_heard) {
        return Some(true);
    }
    let later = std::mem::take(&mut barking.later);
    Some(say_next(world, scope, actor, later).is_some())
}
