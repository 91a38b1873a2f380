//! Everything that can be clicked or touched.

use super::{look::Look, theme::skin::Part};
use crate::{
    conversation::{CurrentChoices, PlayerConversation, talkable::TalkToNearest},
    frame::frame_time::frame_length,
    reading::{
        AcceptRoll, Navigate, Panel, PressTaken, ReadingSettings, Reroll, Selection, SkipLines,
        Skipping, TogglePanel,
    },
};
use bevy::{prelude::*, ui::FocusPolicy, window::PrimaryWindow};

/// Seconds since the last click or tap, after which the next is not taken for mashing.
const DELIBERATE: f32 = 0.6;
/// Pixels that a finger may slide and still tap.
const SLACK: f32 = 12.0;

/// Not Bevy's `Button`, which would replace the label that screen readers get.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Interaction, FocusPolicy::Block)]
pub(super) enum Control {
    Talk,
    Option(usize),
    /// An option whose full line must be seen before it is taken.
    WheelOption(usize),
    AcceptRoll,
    Reroll,
    Auto,
    Skip(Skipping),
    #[cfg(feature = "sequence")]
    SkipSequence(Entity),
    Toggle(Panel),
    /// Moves a panel's cursor to this row, and does this there.
    Row(usize, Navigate),
    Key(Key),
    TypeOption,
    /// Takes the press, and does nothing.
    Backdrop,
}

/// A key on the screen, or a button beside a text field.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Key {
    Letter(char),
    /// Goes to the next page of keys.
    Shift,
    Erase,
    Done,
    Leave,
}

/// On a row that the keys can move to: whether they are on it.
#[derive(Component, Clone, Copy, Default, PartialEq)]
pub(super) struct Highlight(pub bool);

#[derive(Event)]
pub(super) struct Activate(pub Control);

#[derive(Default)]
pub(super) struct Pointer {
    position: Option<Vec2>,
    since_press: f32,
    /// What a finger came down on. It acts when the finger lifts, unless it has scrolled.
    touched: Option<Control>,
}

type Choosing = (&'static CurrentChoices, &'static mut Selection);

pub(super) fn point(
    mut commands: Commands,
    controls: Query<(&Control, Ref<Interaction>)>,
    mut menus: Query<Choosing, With<PlayerConversation>>,
    windows: Query<&Window, With<PrimaryWindow>>,
    (mouse, touches): (Option<Res<ButtonInput<MouseButton>>>, Option<Res<Touches>>),
    (time, mut taken): (Res<Time<Real>>, ResMut<PressTaken>),
    mut pointer: Local<Pointer>,
) {
    let position = windows.iter().next().and_then(Window::cursor_position);
    let has_moved = std::mem::replace(&mut pointer.position, position) != position;
    let is_touch = touches.iter().any(|touches| touches.any_just_pressed());
    let is_deliberate = pointer.since_press >= DELIBERATE;
    pointer.since_press += frame_length(&time).as_secs_f32();
    if is_touch || mouse.is_some_and(|mouse| mouse.just_pressed(MouseButton::Left)) {
        pointer.since_press = 0.0;
    }
    let mut selection = menus.iter_mut().next().map(|(_, selection)| selection);
    for (&control, interaction) in controls.iter().filter(|c| *c.1 != Interaction::None) {
        // A pointer that merely lies where an option opened has chosen nothing.
        let mut is_meant = true;
        if let (Control::Option(index) | Control::WheelOption(index), Some(selection)) =
            (control, &mut selection)
        {
            if has_moved && !is_touch && selection.highlighted != Some(index) {
                selection.highlighted = Some(index);
            }
            is_meant = is_deliberate || selection.highlighted == Some(index);
        }
        if *interaction == Interaction::Pressed && interaction.is_changed() {
            taken.0 = true;
            match (is_meant, is_touch) {
                (true, true) => pointer.touched = Some(control),
                (true, false) => commands.trigger(Activate(control)),
                (false, _) => {}
            }
        }
    }
    for lifted in touches.iter().flat_map(|all| all.iter_just_released()) {
        if let Some(control) = pointer.touched.take()
            && lifted.distance().length() <= SLACK
        {
            commands.trigger(Activate(control));
        }
    }
}

pub(super) fn activate(
    activate: On<Activate>,
    mut commands: Commands,
    mut menus: Query<Choosing, With<PlayerConversation>>,
    skips: Query<&Skipping>,

    mut settings: ResMut<ReadingSettings>,
) {
    match activate.0 {
        Control::Option(index) | Control::WheelOption(index) => {
            let Some((choices, mut selection)) = menus.iter_mut().next() else {
                return;
            };
            let was_seen = selection.highlighted.replace(index) == Some(index);
            if (was_seen || activate.0 == Control::Option(index))
                && let Some(request) = selection.press(choices, index)
            {
                commands.trigger(request);
            }
        }
        Control::Talk => commands.trigger(TalkToNearest),
        Control::AcceptRoll => commands.trigger(AcceptRoll),
        Control::Reroll => commands.trigger(Reroll),
        Control::Auto => settings.auto = !settings.auto,
        Control::Skip(_) if !skips.is_empty() => commands.trigger(SkipLines::stop()),
        Control::Skip(Skipping::Read) => commands.trigger(SkipLines::read()),
        Control::Skip(Skipping::ToChoice) => commands.trigger(SkipLines::to_choice()),
        #[cfg(feature = "sequence")]
        Control::SkipSequence(sequence) => {
            commands.trigger(crate::film::sequence::SkipSequence::of(sequence))
        }
        Control::Toggle(panel) => commands.trigger(TogglePanel(panel)),
        Control::TypeOption => commands.trigger(crate::conversation::typing::TypeOption),
        // The panel and the text field answer for their own.
        Control::Row(..) | Control::Key(_) | Control::Backdrop => {}
    }
}

impl Look {
    /// A row that can be highlighted.
    pub(super) fn selectable(&self) -> Node {
        Node {
            padding: UiRect::axes(self.unit(0.5), self.em(0.07)),
            border: UiRect::all(self.unit(0.07)),
            border_radius: BorderRadius::all(self.unit(self.theme.corner_radius * 0.6)),
            flex_shrink: 0.0,
            ..self.row(0.5)
        }
    }
}

type Highlightable = (
    Entity,
    &'static Highlight,
    Has<PanelRow>,
    &'static mut BackgroundColor,
    &'static mut BorderColor,
);

/// The highlight is an outline as well as a colour.
pub(super) fn show_highlight(
    mut commands: Commands,
    look: Res<Look>,
    mut rows: Query<Highlightable, Changed<Highlight>>,
) {
    for (row, highlight, is_in_panel, mut background, mut border) in &mut rows {
        commands
            .entity(row)
            .try_insert(match (is_in_panel, highlight.0) {
                (false, false) => Part::Option,
                (false, true) => Part::HighlightedOption,
                (true, false) => Part::Row,
                (true, true) => Part::HighlightedRow,
            });
        (background.0, *border) = match highlight.0 {
            true => (look.tint(0.16), look.theme.accent.into()),
            false => (Color::NONE, Color::NONE.into()),
        };
    }
}

/// A row of the open panel.
#[derive(Component)]
pub(super) struct PanelRow(pub usize);
