//! The speaker's name.

use super::{
    access,
    arrow::{self, Arrow},
    icons,
    layout::{LETTER, PLATE, RISE},
    look::{Look, Weight},
    theme::skin::{NamePlace, Part},
};
use crate::conversation::SpokenLine;
use bevy::prelude::*;
use unicode_width::UnicodeWidthStr;

const NAME_SIZE: f32 = 0.92;
/// The most of the box's width that the plate takes.
const WIDEST: f32 = 0.9;

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look, line: &SpokenLine) {
    let (Some(speaker), Some(name)) = (line.speaker(), line.speaker_name()) else {
        return;
    };
    let theme = &look.theme;
    let own = theme.speakers.get(speaker.as_str()).and_then(|s| s.color);
    let own = own.unwrap_or(theme.accent);
    // An inner voice has a hollow plate, with a die.
    let is_inner = line.source().is_passive_check();
    let (fill, ink) = match is_inner || !theme.skin.colors_plates() {
        true => (theme.panel, own),
        false => (own, theme.on_accent),
    };
    let place = match look.layout().name {
        NamePlace::OnEdge => Node {
            top: look.em(-RISE),
            ..look.floating(look.unit(1.0 + look.inset().start), Val::Auto)
        },
        NamePlace::Inside => Node {
            align_self: match look.layout().centered_text {
                true => AlignSelf::Center,
                false => AlignSelf::Start,
            },
            flex_shrink: 0.0,
            ..look.row(0.0)
        },
    };
    let node = Node {
        height: look.em(PLATE),
        max_width: percent(WIDEST * 100.0),
        column_gap: look.em(0.35),
        padding: UiRect::horizontal(look.em(0.7)),
        border: UiRect::all(look.unit(0.07)),
        border_radius: BorderRadius::all(look.em(theme.corner_radius)),
        ..place
    };
    let colors = (BackgroundColor(fill), BorderColor::all(own));
    let mut plate = panel.spawn((Name::new("Name plate"), Part::NamePlate, node, colors));
    if is_inner {
        plate.with_child(look.icon(icons::DIE, look.em(0.85), ink));
    }
    plate.with_child(look.text(name, Weight::Bold, name_size(look, name), ink));
    if line.is_improvised() {
        plate.with_child(look.spark(ink));
    }
    if let Some(target) = line.actor()
        && look.settings.speaker_arrow
        && !is_inner
    {
        let last_heard = None;
        let arrow = (Name::new("Speaker arrow"), Arrow { target, last_heard });
        plate.with_children(|plate| arrow::spawn(plate, look, ink, arrow));
    }
}

impl Look {
    /// Marks words that a language model wrote.
    pub(super) fn spark(&self, ink: Color) -> impl Bundle + use<> {
        let label = access::node(accesskit::Role::Image, self.word("improvised"));
        (label, self.icon(icons::SPARK, self.em(0.7), ink))
    }
}

/// The plate has one row, so a long name in a narrow box is set smaller.
fn name_size(look: &Look, name: &str) -> f32 {
    let skin = &look.theme.skin;
    if !skin.is_version_2 {
        return NAME_SIZE;
    }
    let padding = skin.parts.get(&Part::NamePlate).and_then(|it| it.padding);
    // Its padding, and an icon.
    let beside = padding.map_or(1.4, |it| it.sum().x) + 1.2;
    let widest = (look.box_size().x - look.padding().sum().x) * WIDEST;
    let room = widest / look.settings.text_scale - beside;
    (room / (name.width().max(1) as f32 * LETTER)).clamp(NAME_SIZE / 2.0, NAME_SIZE)
}
