//! Which talk is played, who plays whom, and where they stand.

use super::fitting::Fitted;
use crate::Result;
use bevy::prelude::*;
use bevy_greenroom::{prelude::*, script::Story};
use std::f32::consts::TAU;

const MOST_ROLES: usize = 6;

pub struct Role<'a> {
    pub name: String,
    pub model: &'a Fitted,
}

fn story(world: &World) -> &Story {
    let story = world.resource::<ActiveStory>().story();
    story.expect("a studio has a story")
}

/// The talk of `talks.yarn` that has a part for each of this many models.
pub fn our_talk(models: usize) -> &'static str {
    match models {
        ..=2 => "Two",
        3 => "Three",
        4 => "Four",
        _ => "Six",
    }
}

/// The talk asked for, else `Start`, else the first in which people talk to each other.
pub fn choose_talk(world: &World, wanted: Option<&str>) -> Result<String> {
    let story = story(world);
    let mut talks = Vec::from_iter(story.talks().map(|talk| talk.as_str()));
    if let Some(wanted) = wanted.filter(|wanted| !story.has_talk(wanted)) {
        let remedy = match story.suggest_talk(wanted) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("it has {}", talks[..talks.len().min(20)].join(", ")),
        };
        return Err(format!("the story has no talk `{wanted}`\n  {remedy}"));
    }
    talks.sort_by_key(|talk| (*talk != "Start", 2 - story.cast(talk).len().min(2)));
    let talk = wanted.or(talks.first().copied());
    Ok(talk.ok_or("the story has no talks\n  write one")?.into())
}

/// The player comes first. A speaker gets the model whose file has their name, else the next unused.
pub fn cast<'a>(
    world: &World,
    talk: &str,
    player: &str,
    models: &'a [Fitted],
    notes: &mut Vec<String>,
) -> Vec<Role<'a>> {
    let speakers = story(world).cast(talk).into_iter();
    let mut names = Vec::from_iter(speakers.map(|name| name.to_string()));
    // In a talk without them, the one who answers is the player.
    let player = names.iter().position(|it| it.eq_ignore_ascii_case(player));
    match player.or((names.len() > 1).then_some(1)) {
        Some(player) => names[..=player].rotate_right(1),
        None => names.insert(0, "Player".into()),
    }
    if names.len() == 1 {
        notes.push("Nobody else is named as a speaker, so the player has a listener.".into());
        names.push("Listener".into());
    } else if names.len() > MOST_ROLES {
        let voices = names.split_off(MOST_ROLES).join(", ");
        notes.push(format!("Only heard, and not seen: {voices}."));
    }
    let plays = |model: &Fitted, name: &str| model.name.eq_ignore_ascii_case(name);
    let is_spare = |model: &&Fitted| !names.iter().any(|name| plays(model, name));
    // When the models run out, the player's is the last to be used twice.
    let again = models.iter().cycle().skip(1);
    let mut spare = models.iter().filter(is_spare).chain(again);
    let roles = names.iter().filter_map(|name| {
        let own = models.iter().find(|model| plays(model, name));
        let (name, model) = (name.clone(), own.or_else(|| spare.next())?);
        Some(Role { name, model })
    });
    roles.collect()
}

/// A ring around the origin, with the player at −X.
pub fn places(roles: &[Role]) -> Vec<Vec3> {
    let tallest = roles.iter().map(|it| it.model.height).fold(0.0, f32::max);
    let gap = (0.85 * tallest).clamp(1.5, 2.5);
    let angle = TAU / roles.len().max(2) as f32;
    let first = Vec3::NEG_X * gap / 2.0 / (angle / 2.0).sin();
    let place = |index| Quat::from_rotation_y(-angle * index as f32) * first;
    (0..roles.len()).map(place).collect()
}
