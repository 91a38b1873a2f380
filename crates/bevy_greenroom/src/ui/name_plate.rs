//! The speaker's name.

use super::{
    arrow::{self, Arrow},
    icons,
    layout::{PLATE, RISE},
    look::{Look, Weight},
    theme::skin::{NamePlace, Part},
};
use crate::conversation::SpokenLine;
use bevy::prelude::*;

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
        max_width: percent(90),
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
    plate.with_child(look.text(name, Weight::Bold, 0.92, ink));
    if let Some(target) = line.actor()
        && look.settings.speaker_arrow
        && !is_inner
    {
        let last_heard = None;
        let arrow = (Name::new("Speaker arrow"), Arrow { target, last_heard });
        plate.with_children(|plate| arrow::spawn(plate, look, ink, arrow));
    }
}
