//! The panel, and the part of the screen that it may take.

use super::{
    access, icons,
    look::Look,
    name_plate, options,
    page::{ContinueSign, Page, prompt_page},
    roll, toolbar, wheel,
};
use crate::{
    conversation::{CurrentChoices, CurrentLine, PlayerConversation, SpokenLine, Suspended},
    frame::screen::ReservedRegion,
    reading::{CurrentRoll, Reveal},
};
use accesskit::Role;
use bevy::prelude::*;
use std::ops::Range;

/// The width that an average Latin letter takes at most, in text sizes.
const LETTER: f32 = 0.58;
/// The panel's width beyond its text's, and its greatest height, in text sizes.
const BESIDE_TEXT: f32 = 6.0;
const TALLEST: f32 = 10.85;
/// The gap round the panel.
const MARGIN: f32 = 1.0;

/// Marks the plain box's panel, while there is one.
#[derive(Component, Debug, Default)]
#[non_exhaustive]
pub struct DialogueBox;

#[derive(Component)]
pub(super) struct BoxRoot;

impl Look {
    fn text_width(&self) -> f32 {
        f32::from(self.settings.page_columns) * LETTER
    }

    /// The panel's width and its greatest height, in units.
    pub(super) fn panel_size(&self) -> Vec2 {
        let scale = self.settings.text_scale;
        let has_portraits = self
            .theme
            .speakers
            .values()
            .any(|s| !s.portraits.is_empty());
        let portrait = if has_portraits {
            name_plate::PORTRAIT
        } else {
            0.0
        };
        let wanted = (self.text_width() + BESIDE_TEXT) * scale + portrait;
        let room = self.window() - Vec2::new(2.0, 1.0) * MARGIN;
        // What the window takes from its width, it gets back in height.
        let squeeze = (wanted / room.x).max(1.0);
        let extra_lines = f32::from(self.settings.page_lines.saturating_sub(2)) * 1.3;
        let tallest = (TALLEST + extra_lines) * scale * squeeze;
        Vec2::new(wanted, tallest).min(room - Vec2::Y * name_plate::RISE * scale)
    }
}

pub(super) fn reserve_region(
    mut commands: Commands,
    look: Res<Look>,
    mut regions: Query<&mut ReservedRegion>,
    mut ours: Local<Option<Entity>>,
) {
    let around = Vec2::Y * (MARGIN + name_plate::RISE * look.settings.text_scale);
    let size = ((look.panel_size() + around) / look.window()).min(Vec2::ONE);
    let region = Rect::new(0.5 - size.x / 2.0, 1.0 - size.y, 0.5 + size.x / 2.0, 1.0);
    match ours.and_then(|entity| regions.get_mut(entity).ok()) {
        Some(mut published) => drop(published.set_if_neq(ReservedRegion(region))),
        None => {
            let published = (Name::new("Dialogue box region"), ReservedRegion(region));
            *ours = Some(commands.spawn(published).id());
        }
    }
}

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
    mut built: Local<Option<Contents>>,
) {
    let (line, choices, roll) = conversations.iter().next().unwrap_or_default();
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
    let root = commands.spawn(root(&look)).id();
    let mut panel = commands.spawn((panel(&look), ChildOf(root)));
    panel.with_children(|panel| {
        match (&roll, &choices, &line) {
            (Some(roll), ..) => roll::spawn(panel, &look, roll),
            (_, Some(choices), _) => spawn_choices(panel, &look, choices),
            (.., Some((line, reveal))) => spawn_line(panel, &look, line, reveal),
            _ => {}
        }
        toolbar::spawn(panel, &look);
    });
}

fn root(look: &Look) -> impl Bundle {
    (
        Name::new("Dialogue box root"),
        BoxRoot,
        GlobalZIndex(100),
        Node {
            bottom: look.unit(MARGIN),
            justify_content: JustifyContent::Center,
            ..look.floating(look.unit(MARGIN), look.unit(MARGIN))
        },
    )
}

fn panel(look: &Look) -> impl Bundle {
    let size = look.panel_size();
    let padding = UiRect::horizontal(look.unit(1.4)).with_top(look.em(0.95));
    (
        Name::new("Dialogue box"),
        DialogueBox,
        access::node(Role::Group, look.word("dialogue")),
        Node {
            width: look.unit(size.x),
            max_height: look.unit(size.y),
            padding: padding.with_bottom(look.unit(0.9 * toolbar::scale(look))),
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
        ..Page::whole(line.marked_up(), 1.0, look.theme.text)
    };
    name_plate::spawn(panel, look, line);
    panel.spawn(access::unseen(attributed(look, line, page.text())));
    spawn_words(panel, look, line, &page);
    let sign = Node {
        bottom: look.unit(1.05 * toolbar::scale(look)),
        ..look.floating(
            Val::Auto,
            look.unit(0.35 + 0.9 / look.settings.text_scale.powi(3)),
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

fn spawn_words(panel: &mut ChildSpawnerCommands, look: &Look, line: &SpokenLine, page: &Page) {
    // A page's room, so that the box keeps its size through a run of short lines.
    let lines = if page.is_typed {
        look.settings.page_lines.max(1)
    } else {
        1
    };
    let line_height = look.typeface(line.marked_up().locale()).line_height;
    let words = Node {
        min_height: look.em(line_height * f32::from(lines)),
        max_width: look.em(look.text_width()),
        flex_grow: 1.0,
        flex_basis: px(0),
        ..look.column(0.0)
    };
    let row = Node {
        align_items: AlignItems::Start,
        flex_shrink: 0.0,
        ..look.row(0.8)
    };
    panel.spawn(row).with_children(|row| {
        if let Some(portrait) = name_plate::portrait(look, line).filter(|_| page.is_typed) {
            row.spawn(portrait);
        }
        page.spawn(row, look, (Name::new("Line"), words));
    });
}

fn spawn_choices(panel: &mut ChildSpawnerCommands, look: &Look, choices: &CurrentChoices) {
    if wheel::suits(look, choices) {
        wheel::spawn(panel, look, choices);
    } else {
        if let Some(prompt) = &choices.prompt {
            name_plate::spawn(panel, look, prompt);
            spawn_words(panel, look, prompt, &prompt_page(look, prompt));
        }
        options::spawn_timer(panel, look, choices);
        options::spawn_list(panel, look, choices);
    }
    let count = [("count", (choices.available().count() as u32).into())];
    let is_timed = choices.silence.is_some() && look.settings.timer_scale.is_some();
    let key = if is_timed { "timed-choices" } else { "choices" };
    panel.spawn(access::unseen(look.phrase(key, &count)));
}
