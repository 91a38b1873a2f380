//! The field that the player types in. Bevy's widget does the editing and the input method.

mod keys;

use super::{
    access,
    controls::{Control, Key},
    icons,
    look::{Look, Weight},
    name_plate,
    page::prompt_page,
    theme::skin::Part,
};
use crate::{
    conversation::{
        Suspended,
        typing::{SubmitText, TextEntry},
    },
    frame::{frame_time::frame_length, sets::GreenroomSystems},
};
use accesskit::Role;
use bevy::{
    input::keyboard::{Key as KeyName, KeyboardInput},
    input_focus::{FocusCause, FocusedInput, InputFocus},
    prelude::*,
    text::{EditableText, TextCursorStyle, TextEdit},
    ui::widget::TextScroll,
};

/// Seconds for which a new field cannot be submitted, so that hurrying through lines names nobody.
const DEAD_WINDOW: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<keys::HasTouched>()
        .add_observer(keys::navigate)
        .add_observer(keys::click)
        .add_observer(press_key)
        .add_observer(
            |gone: On<Remove, Field>, focus: Option<ResMut<InputFocus>>| {
                if let Some(mut focus) = focus.filter(|it| it.get() == Some(gone.entity)) {
                    focus.clear();
                }
            },
        )
        .add_systems(
            Update,
            (rebuild, keep_focus, keys::highlight)
                .chain()
                .in_set(GreenroomSystems::Present)
                .after(super::look::derive)
                .before(super::dialogue_box::rebuild),
        );
}

#[derive(Component)]
struct EntryRoot;

/// Beside the `EditableText` of this [`TextEntry`].
#[derive(Component)]
struct Field {
    entry: Entity,
    age: f32,
    keys: Keys,
}

/// Whether what is being typed is meant for the field.
#[derive(PartialEq)]
enum Keys {
    NoneYet,
    /// One repeats that went down before the field opened, as Space does on the line before.
    HeldOver,
    Own,
}

impl Field {
    fn submit(&self, commands: &mut Commands, text: &EditableText) {
        let typed = text.value().to_string();
        if self.age >= DEAD_WINDOW && !text.is_composing() {
            commands.trigger(SubmitText::new(self.entry, typed));
        }
    }

    fn leave(&self, commands: &mut Commands) {
        commands.trigger(SubmitText::new(self.entry, ""));
    }
}

fn press_key(
    key: On<FocusedInput<KeyboardInput>>,
    mut commands: Commands,
    mut fields: Query<(&mut Field, &EditableText)>,
) {
    let input = &key.input;
    let Ok((mut field, text)) = fields.get_mut(key.focused_entity) else {
        return;
    };
    if field.keys != Keys::Own && input.state.is_pressed() {
        field.keys = if input.repeat {
            Keys::HeldOver
        } else {
            Keys::Own
        };
    }
    match input.logical_key {
        _ if !input.state.is_pressed() || input.repeat || text.is_composing() => {}
        KeyName::Enter => {
            // This frame's letters are not in the field yet.
            commands.entity(key.focused_entity).try_insert(Submitting);
        }
        KeyName::Escape => field.leave(&mut commands),
        _ => {}
    }
}

/// On a field that is submitted once its edits have been applied.
#[derive(Component)]
struct Submitting;

fn keep_focus(
    mut commands: Commands,
    mut fields: Query<(Entity, &mut Field, &mut EditableText, Has<Submitting>)>,
    mut focus: Option<ResMut<InputFocus>>,
    time: Res<Time<Real>>,
) {
    for (entity, mut field, mut text, is_submitting) in &mut fields {
        field.age += frame_length(&time).as_secs_f32();
        if field.keys == Keys::HeldOver {
            field.keys = Keys::NoneYet;
            (text.pending_edits).retain(|edit| !matches!(edit, TextEdit::Insert(_)));
        }
        if is_submitting && text.pending_edits.is_empty() {
            field.submit(&mut commands, &text);
            commands.entity(entity).try_remove::<Submitting>();
        }
        if let Some(focus) = focus.as_mut().filter(|it| it.get() != Some(entity)) {
            focus.set(entity, FocusCause::Navigated);
        }
    }
}

type Open = (Entity, Ref<'static, TextEntry>, &'static ChildOf);
type Shown = (&'static Field, &'static EditableText);

fn rebuild(
    mut commands: Commands,
    look: Res<Look>,
    (entries, suspended): (Query<Open>, Query<(), With<Suspended>>),
    (roots, fields): (Query<Entity, With<EntryRoot>>, Query<Shown>),
    hands: keys::Hands,
    // What was typed outlasts a pause, a change of language and a resized window.
    mut draft: Local<Option<(Entity, String)>>,
) {
    let open = entries
        .iter()
        .find(|(.., of)| !suspended.contains(of.parent()));
    let shown = fields.iter().next();
    let is_current = match (&open, shown) {
        (Some((entity, entry, _)), Some((field, _))) => {
            field.entry == *entity
                && !entry.is_changed()
                && !look.is_changed()
                && !hands.have_changed()
        }
        (None, None) => roots.is_empty(),
        _ => false,
    };
    if is_current {
        return;
    }
    if let Some((field, text)) = shown {
        *draft = Some((field.entry, text.value().to_string()));
    }
    roots
        .iter()
        .for_each(|root| commands.entity(root).despawn());
    let Some((entity, entry, _)) = open else {
        return;
    };
    let is_same = |(of, _): &(Entity, String)| *of == entity && !entry.is_changed();
    let text = draft
        .take()
        .filter(is_same)
        .map_or(entry.text.clone(), |it| it.1);
    let root = commands
        .spawn((
            Name::new("Text entry root"),
            EntryRoot,
            GlobalZIndex(101),
            look.box_place(),
        ))
        .id();
    let mut panel = commands.spawn((panel(&look), ChildOf(root)));
    panel.with_children(|panel| {
        if let Some(prompt) = &entry.prompt {
            name_plate::spawn(panel, &look, prompt);
            prompt_page(&look, prompt).spawn(panel, &look, look.column(0.0));
        }
        panel.spawn(look.row(0.4)).with_children(|row| {
            let field = Field {
                entry: entity,
                age: 0.0,
                keys: Keys::NoneYet,
            };
            row.spawn((field, self::field(&look, &entry, &text)));
            spawn_buttons(row, &look, &entry);
        });
        let note = match (entry.is_waiting, entry.is_refused) {
            (true, _) => Some("typing-wait"),
            (_, true) => Some("typing-refused"),
            _ => None,
        };
        if let Some(note) = note.map(|key| look.word(key)) {
            let text = look.text(&note, Weight::Bold, 0.75, look.theme.accent);
            panel.spawn((text, access::spoken(note)));
        }
        if hands.need_keys() && !entry.is_waiting {
            keys::spawn(panel, &look);
        }
    });
}

fn panel(look: &Look) -> impl Bundle {
    (
        Name::new("Text entry"),
        access::node(Role::Dialog, look.word("typing")),
        Node {
            width: look.unit(look.box_size().x),
            padding: look.sides(look.padding(), 1.0),
            border: UiRect::all(look.unit(0.07)),
            border_radius: BorderRadius::all(look.unit(look.theme.corner_radius)),
            ..look.column(0.4)
        },
        Part::Panel,
        BackgroundColor(look.theme.panel),
        BorderColor::all(look.tint(0.42)),
    )
}

fn field(look: &Look, entry: &TextEntry, text: &str) -> impl Bundle {
    let theme = &look.theme;
    let mut editable = EditableText::new(text);
    editable.max_characters = Some(if entry.is_waiting { 0 } else { entry.limit });
    if !entry.is_optional && text == entry.text {
        // Typing replaces the answer that was there, but not a draft.
        editable.queue_edit(TextEdit::SelectAll);
    }
    let ink = if entry.is_waiting {
        theme.muted
    } else {
        theme.text
    };
    (
        Name::new("Text field"),
        (
            editable,
            TextScroll::default(),
            TextLayout::new(Justify::Start, LineBreak::NoWrap),
        ),
        (
            look.font(&look.locale, Weight::Regular, 1.0),
            TextColor(ink),
        ),
        TextCursorStyle {
            color: if entry.is_waiting {
                Color::NONE
            } else {
                theme.accent
            },
            selection_color: theme.accent,
            unfocused_selection_color: Color::NONE,
            selected_text_color: Some(theme.on_accent),
        },
        access::node(Role::TextInput, look.word("typing")),
        Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            min_width: px(0),
            padding: UiRect::axes(look.unit(0.5), look.unit(0.2)),
            border: UiRect::all(look.unit(0.07)),
            border_radius: BorderRadius::all(look.unit(theme.corner_radius * 0.6)),
            ..default()
        },
        (
            BackgroundColor(look.tint(0.1)),
            BorderColor::all(theme.accent),
        ),
    )
}

fn spawn_buttons(row: &mut ChildSpawnerCommands, look: &Look, entry: &TextEntry) {
    let buttons = [
        (!entry.is_waiting, Key::Done, icons::TICK, "typing-done"),
        (entry.is_optional, Key::Leave, icons::CROSS, "typing-leave"),
    ];
    for (_, key, icon, label) in buttons.into_iter().filter(|it| it.0) {
        let side = 1.7 * look.settings.text_scale;
        let button = look.round_button(icon, side, key == Key::Done);
        row.spawn((
            Control::Key(key),
            access::node(Role::Button, look.word(label)),
            button,
        ));
    }
}
