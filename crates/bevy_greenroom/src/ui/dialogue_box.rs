//! The box, and what goes in it.

use super::{
    access, icons,
    layout::{RISE, ReservesItself},
    look::Look,
    name_plate, options,
    page::{ContinueSign, Page, prompt_page},
    portrait, roll,
    theme::{
        skin::{Align, Edge, NamePlace, OptionPlace, Part, PortraitPlace, Side},
        values::Sides,
    },
    toolbar, wheel,
};
use crate::{
    conversation::{
        CurrentChoices, CurrentLine, PlayerConversation, SpokenLine, Suspended,
        typing::{TakesTyping, TextEntry},
    },
    reading::{CurrentRoll, Reveal},
};
use accesskit::Role;
use bevy::prelude::*;
use std::ops::Range;

/// Marks the plain box's panel, while there is one.
#[derive(Component, Debug, Default)]
#[non_exhaustive]
pub struct DialogueBox;

#[derive(Component)]
pub(super) struct BoxRoot;

type Showing = (
    Option<(Ref<'static, CurrentLine>, &'static Reveal)>,
    Option<Ref<'static, CurrentChoices>>,
    Option<Ref<'static, CurrentRoll>>,
);
type Visible = (With<PlayerConversation>, Without<Suspended>);

/// What the panel holds, as far as change detection does not tell.
#[derive(PartialEq)]
pub(super) enum Contents {
    Page(Range<usize>),
    Choices,
    Roll(Option<u8>),
}

pub(super) fn rebuild(
    mut commands: Commands,
    look: Res<Look>,
    conversations: Query<Showing, Visible>,
    roots: Query<Entity, With<BoxRoot>>,
    (entries, typable): (Query<(), With<TextEntry>>, Query<(), With<TakesTyping>>),
    mut built: Local<Option<Contents>>,
) {
    // A text field takes the box's place.
    let shown = conversations.iter().next().filter(|_| entries.is_empty());
    let (line, choices, roll) = shown.unwrap_or_default();
    let (contents, is_changed) = match (&roll, &choices, &line) {
        (Some(roll), ..) => (Some(Contents::Roll(roll::frame(roll))), roll.is_changed()),
        (_, Some(choices), _) => (Some(Contents::Choices), choices.is_changed()),
        (.., Some((line, reveal))) => (Some(Contents::Page(reveal.page())), line.is_changed()),
        _ => (None, false),
    };
    let is_standing = contents.is_some() != roots.is_empty();
    if is_standing && *built == contents && !is_changed && !look.is_changed() {
        return;
    }
    *built = contents;
    for root in &roots {
        commands.entity(root).despawn();
    }
    if built.is_none() {
        return;
    }
    let menu = choices.as_deref().filter(|_| roll.is_none());
    let speaking = match (menu, &line) {
        (Some(menu), _) => menu.prompt.as_ref(),
        (_, Some((line, _))) if roll.is_none() => Some(&line.line),
        _ => None,
    };
    if let Some(portrait) = speaking.and_then(|line| portrait::standing(&look, line)) {
        commands.spawn((portrait, BoxRoot));
    }
    let root = (Name::new("Dialogue box root"), BoxRoot);
    let mut holder = commands
        .spawn((root, GlobalZIndex(100), look.box_place()))
        .id();
    // With no line to hold, the box holds the options.
    let apart = match (look.layout().options, menu) {
        (OptionPlace::Apart { align, width }, Some(menu))
            if menu.prompt.is_some() && !wheel::suits(&look, menu) =>
        {
            let mut stack = commands.spawn((stack(&look), ChildOf(holder)));
            stack.with_children(|stack| spawn_menu(stack, &look, menu, align, width.0));
            holder = stack.id();
            true
        }
        _ => false,
    };
    let mut panel = commands.spawn((panel(&look, apart), ChildOf(holder)));
    panel.with_children(|panel| {
        match (&roll, &choices, &line) {
            (Some(roll), ..) => roll::spawn(panel, &look, roll),
            (_, Some(choices), _) => spawn_choices(panel, &look, choices, apart),
            (.., Some((line, reveal))) => spawn_line(panel, &look, line, reveal),
            _ => {}
        }
        toolbar::spawn(panel, &look);
        if !typable.is_empty() {
            toolbar::spawn_typing_button(panel, &look);
        }
    });
}

/// Holds the box, and a menu on its side towards the middle of the screen.
fn stack(look: &Look) -> Node {
    let (flex_direction, gap) = match (look.layout().edge, look.layout().name) {
        (Edge::Top, _) => (FlexDirection::ColumnReverse, look.toolbar_scale()),
        (_, NamePlace::OnEdge) => (FlexDirection::Column, RISE * look.settings.text_scale + 0.1),
        (_, NamePlace::Inside) => (FlexDirection::Column, 0.3),
    };
    Node {
        flex_direction,
        width: look.unit(look.box_size().x),
        max_height: look.unit(look.room().y),
        ..look.column(gap)
    }
}

fn spawn_menu(
    stack: &mut ChildSpawnerCommands,
    look: &Look,
    choices: &CurrentChoices,
    align: Align,
    width: f32,
) {
    let node = Node {
        width: look.unit((width * look.settings.text_scale).min(look.box_size().x)),
        min_height: px(0),
        align_self: match align {
            Align::Start => AlignSelf::FlexStart,
            Align::Center => AlignSelf::Center,
            Align::End => AlignSelf::FlexEnd,
        },
        padding: UiRect::axes(look.unit(1.2), look.unit(0.6)),
        border: UiRect::all(look.unit(0.07)),
        border_radius: BorderRadius::all(look.unit(look.theme.corner_radius)),
        ..look.column(0.25)
    };
    let drawn = (node, Part::Menu, look.background(), look.outline());
    stack
        .spawn((Name::new("Menu"), ReservesItself, drawn))
        .with_children(|menu| {
            options::spawn_timer(menu, look, choices);
            options::spawn_list(menu, look, choices);
        });
}

fn panel(look: &Look, shares_height: bool) -> impl Bundle {
    let size = look.box_size();
    (
        Name::new("Dialogue box"),
        (DialogueBox, Part::Box),
        access::node(Role::Group, look.word("dialogue")),
        Node {
            width: look.unit(size.x),
            max_height: look.unit(size.y),
            flex_shrink: if shares_height { 0.0 } else { 1.0 },
            padding: look.sides(look.padding(), 1.0),
            border: UiRect::all(look.unit(0.07)),
            border_radius: BorderRadius::all(look.unit(look.theme.corner_radius)),
            ..look.column(0.25)
        },
        look.background(),
        look.outline(),
    )
}

fn spawn_line(panel: &mut ChildSpawnerCommands, look: &Look, line: &SpokenLine, reveal: &Reveal) {
    let page = Page {
        bytes: reveal.page(),
        is_typed: true,
        is_line: true,
        ..Page::whole(line.marked_up(), 1.0, look.theme.text)
    };
    name_plate::spawn(panel, look, line);
    panel.spawn(access::unseen(attributed(look, line, &page.spoken(look))));
    spawn_words(panel, look, line, &page, true);
    let portrait = match look.layout().portraits {
        PortraitPlace::Inside {
            side: Side::End,
            size,
        } if portrait::picture(look, line).is_some() => size.0 + 0.4,
        _ => 0.0,
    };
    let sign = Node {
        bottom: look.unit(1.05 * look.toolbar_scale() + look.inset().bottom),
        ..look.floating(
            Val::Auto,
            look.unit(0.35 + 0.9 / look.settings.text_scale.powi(3) + look.inset().end + portrait),
        )
    };
    let icon = if reveal.is_last_page() {
        icons::DOWN
    } else {
        icons::SILENCE
    };
    let icon = look.icon(icon, look.unit(0.95), look.theme.accent);
    panel.spawn((
        Name::new("Continue sign"),
        ContinueSign,
        Visibility::Hidden,
        sign,
        children![icon],
    ));
}

fn attributed(look: &Look, line: &SpokenLine, text: &str) -> String {
    match line.speaker_name() {
        Some(name) => look.phrase("says", &[("name", name.into()), ("text", text.into())]),
        None => text.to_owned(),
    }
}

/// If it `fills` the box, it has a portrait and a whole page's room, so that the box keeps its size
/// through a run of short lines.
fn spawn_words(
    panel: &mut ChildSpawnerCommands,
    look: &Look,
    line: &SpokenLine,
    page: &Page,
    fills: bool,
) {
    let lines = if fills {
        look.settings.page_lines.max(1)
    } else {
        1
    };
    let line_height = look.typeface(line.marked_up().locale()).line_height;
    let (layout, mut words) = (look.layout(), look.column(0.0));
    (words.flex_grow, words.flex_basis) = (1.0, px(0));
    words.min_height = look.em(line_height * f32::from(lines));
    // Either way, they stay clear of the continue sign.
    if layout.width.is_none() && !layout.centered_text {
        words.max_width = look.em(look.text_width());
    } else {
        let start = if layout.centered_text { 1.0 } else { 0.0 };
        words.margin = look.sides(
            Sides {
                start,
                end: 1.0,
                ..default()
            },
            1.0,
        );
    }
    let row = Node {
        align_items: AlignItems::Start,
        justify_content: match layout.portraits {
            PortraitPlace::Inside {
                side: Side::End, ..
            } => JustifyContent::SpaceBetween,
            _ => JustifyContent::Default,
        },
        flex_shrink: 0.0,
        ..look.row(0.8)
    };
    panel.spawn(row).with_children(|row| {
        if fills {
            portrait::spawn_inside(row, look, line, Side::Start);
        }
        page.spawn(row, look, (Name::new("Line"), words));
        if fills {
            portrait::spawn_inside(row, look, line, Side::End);
        }
    });
}

fn spawn_choices(
    panel: &mut ChildSpawnerCommands,
    look: &Look,
    choices: &CurrentChoices,
    apart: bool,
) {
    if wheel::suits(look, choices) {
        wheel::spawn(panel, look, choices);
    } else {
        if let Some(prompt) = &choices.prompt {
            name_plate::spawn(panel, look, prompt);
            spawn_words(panel, look, prompt, &prompt_page(look, prompt), apart);
        }
        if !apart {
            options::spawn_timer(panel, look, choices);
            options::spawn_list(panel, look, choices);
        }
    }
    let count = [("count", (choices.available().count() as u32).into())];
    let is_timed = choices.silence.is_some() && look.settings.timer_scale.is_some();
    let key = if is_timed { "timed-choices" } else { "choices" };
    panel.spawn(access::unseen(look.phrase(key, &count)));
}
