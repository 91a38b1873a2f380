//! A keyboard on the screen, for a gamepad or a finger. Each language lists its own keys.

use super::{Field, Submitting};
use crate::{
    conversation::typing::TextEntry,
    reading::{Navigate, OpenPanel},
    ui::{
        access,
        controls::{Activate, Control, Key},
        look::{Look, Weight},
    },
};
use accesskit::Role;
use bevy::{
    ecs::system::SystemParam,
    prelude::*,
    text::{EditableText, TextEdit},
};

/// What the player has in their hands.
#[derive(SystemParam)]
pub(super) struct Hands<'w, 's> {
    gamepads: Query<'w, 's, Ref<'static, Gamepad>>,
    touched: Res<'w, HasTouched>,
}

#[derive(Resource, Default, PartialEq)]
pub(super) struct HasTouched(bool);

impl Hands<'_, '_> {
    pub(super) fn need_keys(&self) -> bool {
        self.touched.0 || !self.gamepads.is_empty()
    }

    pub(super) fn have_changed(&self) -> bool {
        self.touched.is_changed() || self.gamepads.iter().any(|it| it.is_added())
    }
}

/// On the keyboard: its page, and the row and column that a gamepad is on.
#[derive(Component, Default)]
pub(super) struct Keyboard {
    page: usize,
    at: (usize, usize),
}

#[derive(Component)]
pub(super) struct Cap((usize, usize));

/// The message is pages with `|` between them, and each page is rows with spaces between them.
fn rows(look: &Look, page: usize) -> Vec<Vec<Key>> {
    let layout = look.word("keyboard");
    let pages = Vec::from_iter(layout.split('|'));
    let rows = pages[page % pages.len()].split_whitespace();
    let last = vec![Key::Shift, Key::Letter(' '), Key::Erase, Key::Done];
    let letters = rows.map(|row| row.chars().map(Key::Letter).collect());
    letters.chain([last]).collect()
}

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look) {
    panel.spawn((
        Name::new("Keyboard"),
        Keyboard::default(),
        look.column(0.15),
    ));
}

fn spawn_caps(keyboard: &mut ChildSpawnerCommands, look: &Look, page: usize) {
    // Keys keep their size under large text, or they would fill the screen.
    let size = 0.85 / look.settings.text_scale;
    for (down, keys) in rows(look, page).into_iter().enumerate() {
        let mut row = keyboard.spawn(look.row(0.15));
        for (across, key) in keys.into_iter().enumerate() {
            let label = match key {
                Key::Letter(' ') => look.word("typing-space"),
                Key::Letter(letter) => letter.into(),
                Key::Shift => look.word("typing-more"),
                Key::Erase => look.word("typing-erase"),
                Key::Done | Key::Leave => look.word("typing-done"),
            };
            let node = Node {
                flex_grow: 1.0,
                flex_basis: px(0),
                min_width: px(0),
                padding: UiRect::ZERO,
                justify_content: JustifyContent::Center,
                ..look.selectable()
            };
            row.with_child((
                (Cap((down, across)), Control::Key(key), node),
                access::node(Role::Button, &label),
                children![look.text(&label, Weight::Bold, size, look.theme.text)],
            ));
        }
    }
}

pub(super) fn highlight(
    mut commands: Commands,
    look: Res<Look>,
    keyboards: Query<(Entity, &Keyboard, Has<Children>)>,
    mut caps: Query<(&Cap, &mut BackgroundColor, &mut BorderColor)>,
    (touches, mut touched): (Option<Res<Touches>>, ResMut<HasTouched>),
) {
    if touches.is_some_and(|all| all.any_just_pressed()) {
        touched.set_if_neq(HasTouched(true));
    }
    for (entity, keyboard, has_caps) in &keyboards {
        if !has_caps {
            commands
                .entity(entity)
                .with_children(|it| spawn_caps(it, &look, keyboard.page));
        }
        for (cap, mut background, mut border) in &mut caps {
            let (tint, edge) = match cap.0 == keyboard.at {
                true => (0.25, look.theme.accent),
                false => (0.08, Color::NONE),
            };
            background.set_if_neq(BackgroundColor(look.tint(tint)));
            border.set_if_neq(BorderColor::all(edge));
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Typist<'w, 's> {
    commands: Commands<'w, 's>,
    fields: Query<'w, 's, (Entity, &'static Field, &'static mut EditableText)>,
    entries: Query<'w, 's, &'static TextEntry>,
    keyboards: Query<'w, 's, (Entity, &'static mut Keyboard)>,
}

impl Typist<'_, '_> {
    fn press(&mut self, key: Key) {
        for (entity, field, mut text) in &mut self.fields {
            match key {
                Key::Letter(_) if field.age < super::DEAD_WINDOW => {}
                Key::Letter(letter) => text.queue_edit(TextEdit::Insert(letter.to_string().into())),
                Key::Erase => text.queue_edit(TextEdit::Backspace),
                Key::Done => drop(self.commands.entity(entity).try_insert(Submitting)),
                Key::Leave => field.leave(&mut self.commands),
                Key::Shift => {
                    for (entity, mut keyboard) in &mut self.keyboards {
                        keyboard.page += 1;
                        self.commands.entity(entity).despawn_related::<Children>();
                    }
                }
            }
        }
    }

    /// Back erases, and leaves when there is nothing to erase.
    fn back(&mut self) {
        let is_spent = |(_, field, text): (Entity, &Field, &EditableText)| {
            let entry = self.entries.get(field.entry);
            text.value().to_string().is_empty() || entry.is_ok_and(|it| it.is_waiting)
        };
        let leaves = self.fields.iter().any(is_spent);
        self.press(if leaves { Key::Leave } else { Key::Erase });
    }
}

pub(super) fn click(pressed: On<Activate>, mut typist: Typist) {
    if let Control::Key(key) = pressed.0 {
        typist.press(key);
    }
}

pub(super) fn navigate(
    step: On<Navigate>,
    mut typist: Typist,
    (look, panels): (Res<Look>, Query<(), With<OpenPanel>>),
) {
    if *step == Navigate::Back && panels.is_empty() {
        return typist.back();
    }
    let Some((_, mut keyboard)) = typist
        .keyboards
        .iter_mut()
        .next()
        .filter(|_| panels.is_empty())
    else {
        return;
    };
    let rows = rows(&look, keyboard.page);
    let down = keyboard.at.0.min(rows.len() - 1);
    let (across, width) = (keyboard.at.1.min(rows[down].len() - 1), rows[down].len());
    let to_row = |row: usize| (row, (2 * across + 1) * rows[row].len() / (2 * width));
    let is_onward = (*step == Navigate::Right) != look.is_mirrored();
    keyboard.at = match *step {
        Navigate::Up => to_row((down + rows.len() - 1) % rows.len()),
        Navigate::Down => to_row((down + 1) % rows.len()),
        Navigate::Left | Navigate::Right if is_onward => (down, (across + 1) % width),
        Navigate::Left | Navigate::Right => (down, (across + width - 1) % width),
        Navigate::Select | Navigate::Back => return typist.press(rows[down][across]),
    };
}
