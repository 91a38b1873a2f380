//! The rows of the backlog.

use super::{
    access,
    controls::{Control, Highlight, PanelRow},
    icons,
    look::{Look, Weight},
    page::Page,
};
use crate::reading::{Backlog, BacklogEntry, BacklogKind, Navigate};
use accesskit::Role;
use bevy::prelude::*;
use greenroom_story::Line;

/// Rows that left and right move by.
pub(super) const LEAP: usize = 6;

/// The entries whose lines the story still has.
pub(super) fn entries<'a>(
    backlog: &'a Backlog,
    look: &'a Look,
) -> impl Iterator<Item = (&'a BacklogEntry, Line)> {
    let entries = backlog.entries();
    entries.filter_map(|entry| Some((entry, entry.line(&look.story)?)))
}

pub(super) fn spawn_rows(
    list: &mut ChildSpawnerCommands,
    look: &Look,
    backlog: &Backlog,
    at: usize,
) {
    for (row, (entry, line)) in entries(backlog, look).enumerate() {
        let text = look.story.text(&line, &look.locale);
        let page = Page::whole(&text, 0.95, look.theme.text);
        let spoken = page.spoken(look);
        let (heading, color) = heading(look, entry.kind, &line);
        let said = match &heading {
            Some(name) => {
                let parts = [("name", name.as_str().into()), ("text", spoken.into())];
                look.phrase("says", &parts)
            }
            None => spoken,
        };
        let node = Node {
            padding: UiRect::axes(look.unit(0.5), look.unit(0.25)),
            ..look.selectable()
        };
        let control = (
            PanelRow(row),
            Highlight(row == at),
            Control::Row(row, Navigate::Select),
        );
        let mut row = list.spawn((node, control, access::node(Role::ListBoxOption, said)));
        row.with_children(|row| {
            let words = Node {
                flex_grow: 1.0,
                flex_basis: px(0),
                ..look.column(0.0)
            };
            row.spawn(words).with_children(|words| {
                if let Some(heading) = heading {
                    words.spawn(look.text(&heading, Weight::Bold, 0.75, color));
                }
                page.spawn(words, look, look.column(0.0));
            });
            if line.is_improvised() {
                row.spawn(look.spark(look.theme.muted));
            }
            if entry.voice.is_some() {
                let side = 1.4 * look.settings.text_scale;
                row.spawn((
                    Name::new("Replay"),
                    look.round_button(icons::SOUND, side, false),
                ));
            }
        });
    }
    if entries(backlog, look).next().is_none() {
        list.spawn(look.text(
            &look.word("backlog-empty"),
            Weight::Regular,
            0.95,
            look.theme.muted,
        ));
    }
}

fn heading(look: &Look, kind: BacklogKind, line: &Line) -> (Option<String>, Color) {
    let theme = &look.theme;
    let chose = |key, color: Option<Color>| (Some(look.word(key)), color.unwrap_or(theme.muted));
    match kind {
        BacklogKind::Choice => chose("chose", None),
        BacklogKind::Passed => chose("chose-passed", look.color("good")),
        BacklogKind::Failed => chose("chose-failed", look.color("bad")),
        BacklogKind::Line => {
            let name = |speaker: &str| look.story.speaker_name(speaker, &look.locale);
            (line.speaker().map(|speaker| name(speaker)), theme.accent)
        }
    }
}
