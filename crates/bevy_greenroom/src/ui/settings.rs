//! The rows of the settings panel.

use super::{
    ThemeChoices, access,
    controls::{Control, Highlight, PanelRow},
    icons,
    look::{Look, Weight},
};
use crate::{
    audio::{sound::SoundSettings, voice::VoiceSettings},
    reading::{Navigate, ReadingSettings},
    story::TextLocale,
};
use accesskit::Role;
use bevy::{ecs::system::SystemParam, prelude::*};

/// Stands for "instant" and "never", which come after every number.
const NONE: f32 = f32::MAX;
const LANGUAGE: &str = "language";
const VOLUMES: &[f32] = &[0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0];

#[derive(SystemParam)]
pub(super) struct Stores<'w> {
    reading: ResMut<'w, ReadingSettings>,
    locale: ResMut<'w, TextLocale>,
    themes: ResMut<'w, ThemeChoices>,
    sound: Option<ResMut<'w, SoundSettings>>,
    voice: Option<ResMut<'w, VoiceSettings>>,
}

type Setter = Box<dyn Fn(&mut Stores, usize)>;

/// One setting, as a choice among a few values.
pub(super) struct Row {
    name: &'static str,
    at: usize,
    count: usize,
    shown: String,
    set: Setter,
}

impl Row {
    /// The value that a step leads to. `Select` goes on, and from the last to the first.
    fn after(&self, look: &Look, step: Navigate) -> usize {
        // The languages keep their order, or stepping onto a mirrored one would turn a player back.
        let onward = match look.is_mirrored() && self.name != LANGUAGE {
            true => Navigate::Left,
            false => Navigate::Right,
        };
        match step {
            Navigate::Select => (self.at + 1) % self.count,
            _ if step == onward => (self.at + 1).min(self.count - 1),
            _ => self.at.saturating_sub(1),
        }
    }
}

fn numbers(
    (name, values): (&'static str, &'static [f32]),
    now: f32,
    show: impl Fn(f32) -> String,
    set: fn(&mut Stores, f32),
) -> Row {
    Row {
        name,
        at: values
            .partition_point(|&value| value < now - 0.001)
            .min(values.len() - 1),
        count: values.len(),
        shown: show(now),
        set: Box::new(move |stores, at| set(stores, values[at])),
    }
}

fn switch(look: &Look, name: &'static str, is_on: bool, set: fn(&mut Stores, bool)) -> Row {
    Row {
        name,
        at: is_on.into(),
        count: 2,
        shown: look.word(if is_on { "on" } else { "off" }),
        set: Box::new(move |stores, at| set(stores, at == 1)),
    }
}

fn language(look: &Look) -> Row {
    let locales = Vec::from_iter(look.story.locales().cloned());
    let related = || {
        locales
            .iter()
            .position(|l| l.language() == look.locale.language())
    };
    let at = locales.iter().position(|locale| *locale == look.locale);
    Row {
        name: LANGUAGE,
        at: at.or_else(related).unwrap_or(0),
        count: locales.len(),
        shown: look.language_name(&look.locale),
        set: Box::new(move |stores, at| stores.locale.0 = locales.get(at).cloned()),
    }
}

fn theme(look: &Look, themes: &ThemeChoices) -> Row {
    let (names, at) = (Vec::from_iter(themes.names().cloned()), themes.index());
    let key = names.get(at).cloned().unwrap_or_default();
    Row {
        name: "theme",
        at,
        count: names.len(),
        shown: look.story.message(&key, &look.locale, &[]).unwrap_or(key),
        set: Box::new(move |stores, at| stores.themes.chosen = names.get(at).cloned()),
    }
}

impl Stores<'_> {
    pub fn is_changed(&self) -> bool {
        self.themes.is_changed()
            || self.sound.as_ref().is_some_and(DetectChanges::is_changed)
            || self.voice.as_ref().is_some_and(DetectChanges::is_changed)
    }

    pub fn rows(&self, look: &Look) -> Vec<Row> {
        let now = self.reading.clamped();
        let number = |key, number: f32| look.phrase(key, &[("number", number.into())]);
        let percent = |share: f32| number("percent", (share * 100.0).round());
        let or_none = |key, none| {
            move |n| {
                if n == NONE {
                    look.word(none)
                } else {
                    number(key, n)
                }
            }
        };
        let mut rows = vec![language(look), theme(look, &self.themes)];
        rows.retain(|row| row.count > 1);
        rows.extend([
            numbers(
                ("text-size", &[0.75, 1.0, 1.25, 1.5, 1.75, 2.0]),
                now.text_scale,
                percent,
                |all, scale| all.reading.text_scale = scale,
            ),
            numbers(
                ("background", &[0.0, 0.25, 0.5, 0.75, 0.9, 0.97, 1.0]),
                now.background_opacity,
                percent,
                |all, opacity| all.reading.background_opacity = opacity,
            ),
            switch(look, "legible-font", now.legible_font, |all, on| {
                all.reading.legible_font = on
            }),
            numbers(
                ("typing-speed", &[15.0, 30.0, 55.0, 90.0, NONE]),
                now.typing_speed.unwrap_or(NONE),
                or_none("a-second", "instant"),
                |all, speed| all.reading.typing_speed = (speed != NONE).then_some(speed),
            ),
            switch(look, "auto", now.auto, |all, on| all.reading.auto = on),
            numbers(
                ("reading-pace", &[5.0, 10.0, 15.0, 20.0, 25.0, 30.0, 40.0]),
                now.reading_pace,
                |pace| number("a-second", pace),
                |all, pace| all.reading.reading_pace = pace,
            ),
            numbers(
                ("timers", &[1.0, 1.5, 2.0, 3.0, 5.0, 10.0, NONE]),
                now.timer_scale.unwrap_or(NONE),
                or_none("times", "unlimited"),
                |all, scale| all.reading.timer_scale = (scale != NONE).then_some(scale),
            ),
            switch(look, "captions", now.captions, |all, on| {
                all.reading.captions = on
            }),
            switch(look, "speaker-arrow", now.speaker_arrow, |all, on| {
                all.reading.speaker_arrow = on;
            }),
            switch(look, "remember-notices", now.remember_notices, |all, on| {
                all.reading.remember_notices = on;
            }),
        ]);
        if !look.effects.0.is_empty() {
            rows.push(switch(look, "moving-text", now.moving_text, |all, on| {
                all.reading.moving_text = on
            }));
        }
        if let Some(sound) = &self.sound {
            rows.extend([
                numbers(
                    ("voice-volume", VOLUMES),
                    sound.voice_volume,
                    percent,
                    |all, volume| {
                        all.sound
                            .iter_mut()
                            .for_each(|sound| sound.voice_volume = volume);
                    },
                ),
                numbers(
                    ("effects-volume", VOLUMES),
                    sound.effects_volume,
                    percent,
                    |all, volume| {
                        all.sound
                            .iter_mut()
                            .for_each(|sound| sound.effects_volume = volume);
                    },
                ),
            ]);
        }
        if let Some(voice) = &self.voice {
            rows.push(switch(look, "blips", voice.blips, |all, on| {
                all.voice.iter_mut().for_each(|voice| voice.blips = on);
            }));
        }
        rows
    }

    pub fn change(&mut self, look: &Look, row: usize, step: Navigate) {
        if let Some(row) = self.rows(look).get(row) {
            (row.set)(self, row.after(look, step));
        }
    }

    pub fn spawn_rows(&self, list: &mut ChildSpawnerCommands, look: &Look, at: usize) {
        for (index, row) in self.rows(look).iter().enumerate() {
            let name = look.word(row.name);
            let parts = [
                ("name", name.as_str().into()),
                ("text", row.shown.as_str().into()),
            ];
            let spoken = access::node(Role::ListBoxOption, look.phrase("says", &parts));
            let node = Node {
                justify_content: JustifyContent::SpaceBetween,
                flex_wrap: FlexWrap::Wrap,
                padding: UiRect::axes(look.unit(0.5), look.unit(0.15)),
                ..look.selectable()
            };
            let control = (
                Highlight(index == at),
                Control::Row(index, Navigate::Select),
            );
            list.spawn((PanelRow(index), control, spoken, node))
                .with_children(|line| {
                    line.spawn(look.text(&name, Weight::Regular, 0.95, look.theme.text));
                    spawn_stepper(line, look, index, row);
                });
        }
    }
}

fn spawn_stepper(line: &mut ChildSpawnerCommands, look: &Look, index: usize, row: &Row) {
    let (back, onward) = match look.is_mirrored() {
        true => (Navigate::Right, Navigate::Left),
        false => (Navigate::Left, Navigate::Right),
    };
    let button = |icon, step| {
        let color = if row.after(look, step) != row.at {
            look.theme.accent
        } else {
            look.tint(0.25)
        };
        let node = Node {
            align_items: AlignItems::Center,
            justify_content: JustifyContent::Center,
            ..icons::square(look.em(1.5))
        };
        (
            Control::Row(index, step),
            node,
            children![look.icon(icon, look.em(0.8), color)],
        )
    };
    let value = Node {
        min_width: look.em(6.0),
        justify_content: JustifyContent::Center,
        ..default()
    };
    let shown = look.text(&row.shown, Weight::Bold, 0.9, look.theme.text);
    line.spawn((
        look.row(0.0),
        children![
            button(icons::BACK, back),
            (value, children![shown]),
            button(icons::ONWARD, onward),
        ],
    ));
}
