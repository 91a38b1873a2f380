//! Typing at a menu, to be offered the nearest written option.

use super::{Improvising, MOST_TYPED, locale};
use crate::{
    conversation::{
        CurrentChoices, PlayerConversation, Playing, Suspended, Turn,
        typing::{TakesTyping, TextArrived, TextEntry, TypeOption},
    },
    reading::Selection,
    story::Facts,
};
use bevy::prelude::*;
use greenroom_improvise::Matching;
use std::task::Poll;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open)
        .add_observer(|on: On<TextArrived>, mut commands: Commands| {
            let (entry, text) = (on.entry, on.text.clone());
            commands.queue(move |world: &mut World| search(world, entry, text));
        });
}

/// Beside a [`TextEntry`]: the menu that it is for, and the search that is under way.
#[derive(Component)]
pub(super) struct AtMenu(Turn, Option<Matching>);

type Open = (With<TakesTyping>, Without<Suspended>);

fn open(
    _: On<TypeOption>,
    mut commands: Commands,
    menus: Query<(Entity, &CurrentChoices), Open>,
    entries: Query<(), With<TextEntry>>,
) {
    for (conversation, menu) in menus.iter().filter(|_| entries.is_empty()) {
        let entry = TextEntry::optional(menu.prompt.clone(), MOST_TYPED);
        let scope = (Name::new("Typed option"), ChildOf(conversation));
        commands.spawn((scope, entry, AtMenu(menu.turn, None)));
    }
}

fn search(world: &mut World, entry: Entity, text: String) {
    let Some((_, parent)) = world.get::<AtMenu>(entry).zip(world.get::<ChildOf>(entry)) else {
        return;
    };
    let runner = world
        .get::<Playing>(parent.parent())
        .and_then(|it| it.runner.as_ref());
    let menu = runner.and_then(|it| it.menu()).filter(|_| !text.is_empty());
    let Some((menu, model)) = menu.zip(world.get_resource::<Improvising>()) else {
        world.despawn(entry);
        return;
    };
    let story = world.resource::<Facts>().state.story();
    let matching = (model.improviser).match_option(&text, menu, story, &locale(world));
    let mut entry = world.entity_mut(entry);
    if let Ok((mut at, mut entry)) = entry.get_components_mut::<(&mut AtMenu, &mut TextEntry)>() {
        at.1 = Some(matching);
        (entry.text, entry.is_waiting, entry.is_refused) = (text, true, false);
    }
}

type Talk = (Entity, Has<CurrentChoices>, Has<TakesTyping>);

pub(super) fn follow(
    mut commands: Commands,
    improvising: Option<Res<Improvising>>,
    talks: Query<Talk, With<PlayerConversation>>,
    mut entries: Query<(Entity, &mut AtMenu, &mut TextEntry, &ChildOf)>,
    mut menus: Query<(&CurrentChoices, &mut Selection)>,
) {
    let is_on = improvising.is_some_and(|it| it.typed_options);
    for (conversation, has_menu, takes_typing) in &talks {
        match (is_on && has_menu, takes_typing) {
            (true, false) => drop(commands.entity(conversation).try_insert(TakesTyping)),
            (false, true) => drop(commands.entity(conversation).try_remove::<TakesTyping>()),
            _ => {}
        }
    }
    for (entity, mut at, mut entry, parent) in &mut entries {
        let menu = menus.get_mut(parent.parent()).ok();
        let Some((_, mut selection)) = menu.filter(|(it, _)| is_on && it.turn == at.0) else {
            commands.entity(entity).try_despawn();
            continue;
        };
        match at.1.as_mut().map(Matching::poll) {
            Some(Poll::Ready(Some(nearest))) => {
                selection.offer(nearest.index);
                commands.entity(entity).try_despawn();
            }
            Some(Poll::Ready(None)) => {
                (at.1, entry.is_waiting, entry.is_refused) = (None, false, true)
            }
            _ => {}
        }
    }
}
