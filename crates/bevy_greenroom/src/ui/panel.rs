//! The sheet that the backlog and the settings open in. It is a scope: while it lives, input and
//! the cursor are held, and the player's conversation is suspended.

use super::{
    access, backlog,
    controls::{Activate, Control, Highlight, PanelRow},
    icons,
    look::{Look, Weight},
    scroll, settings,
    theme::skin::Part,
};
use crate::{
    conversation::{PlayerConversation, ResumeConversation, SuspendConversation, Suspended},
    hold::{Hold, hold},
    reading::{Navigate, OpenPanel, Panel, TogglePanel},
};
use accesskit::Role;
use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(toggle)
        .add_observer(close)
        .add_observer(navigate)
        .add_observer(press_row);
}

#[derive(Component)]
pub(super) struct PanelCursor {
    row: usize,
    /// The conversation to resume. One that the game had suspended is left to the game.
    suspended: Option<Entity>,
}

#[derive(Component)]
pub(super) struct Sheet;

type Running = (With<PlayerConversation>, Without<Suspended>);

fn toggle(
    toggle: On<TogglePanel>,
    mut commands: Commands,
    mut open: Query<(Entity, &mut OpenPanel, &mut PanelCursor)>,
    conversations: Query<Entity, Running>,
) {
    // The backlog opens at its end.
    let row = if toggle.0 == Panel::Backlog {
        usize::MAX
    } else {
        0
    };
    match open.iter_mut().next() {
        Some((scope, panel, _)) if panel.0 == toggle.0 => commands.entity(scope).despawn(),
        Some((_, mut panel, mut cursor)) => (panel.0, cursor.row) = (toggle.0, row),
        None => {
            let suspended = conversations.iter().next();
            if let Some(conversation) = suspended {
                commands.trigger(SuspendConversation::of(conversation));
            }
            let screen = Node {
                position_type: PositionType::Absolute,
                width: percent(100),
                height: percent(100),
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                ..default()
            };
            let scope = commands.spawn((
                Name::new("Dialogue panel"),
                (OpenPanel(toggle.0), PanelCursor { row, suspended }),
                (screen, Control::Backdrop, GlobalZIndex(102)),
                BackgroundColor(Color::BLACK.with_alpha(0.6)),
            ));
            let scope = scope.id();
            commands.spawn(hold(scope, Hold::Input));
            commands.spawn(hold(scope, Hold::Cursor));
        }
    }
}

fn press_row(pressed: On<Activate>, mut commands: Commands, mut cursors: Query<&mut PanelCursor>) {
    if let Control::Row(row, step) = pressed.0 {
        cursors.iter_mut().for_each(|mut cursor| cursor.row = row);
        commands.trigger(step);
    }
}

fn close(gone: On<Remove, PanelCursor>, mut commands: Commands, cursors: Query<&PanelCursor>) {
    if let Some(conversation) = cursors.get(gone.entity).ok().and_then(|c| c.suspended) {
        commands.trigger(ResumeConversation::of(conversation));
    }
    commands.trigger(crate::audio::voice::ReplayVoice::stop());
}

#[derive(SystemParam)]
pub(super) struct Contents<'w> {
    look: Res<'w, Look>,
    backlog: Res<'w, crate::reading::Backlog>,
    settings: settings::Stores<'w>,
}

impl Contents<'_> {
    fn rows(&self, panel: Panel) -> usize {
        match panel {
            Panel::Backlog => backlog::entries(&self.backlog, &self.look).count(),
            Panel::Settings => self.settings.rows(&self.look).len(),
        }
    }
}

fn navigate(
    step: On<Navigate>,
    mut commands: Commands,
    mut open: Query<(Entity, &OpenPanel, &mut PanelCursor)>,
    mut contents: Contents,
) {
    let Some((scope, &OpenPanel(panel), mut cursor)) = open.iter_mut().next() else {
        return;
    };
    let last = contents.rows(panel).saturating_sub(1);
    let row = cursor.row.min(last);
    let Contents {
        look,
        backlog,
        settings,
    } = &mut contents;
    match (*step, panel) {
        (Navigate::Back, _) => commands.entity(scope).despawn(),
        (Navigate::Up, _) => cursor.row = row.saturating_sub(1),
        (Navigate::Down, _) => cursor.row = last.min(row + 1),
        (Navigate::Select, Panel::Backlog) => {
            let entry = backlog::entries(backlog, look).nth(row);
            if let Some(clip) = entry.and_then(|(entry, _)| entry.voice.clone()) {
                commands.trigger(crate::audio::voice::ReplayVoice::new(clip));
            }
        }
        (Navigate::Left, Panel::Backlog) => cursor.row = row.saturating_sub(backlog::LEAP),
        (Navigate::Right, Panel::Backlog) => cursor.row = last.min(row + backlog::LEAP),
        (step, Panel::Settings) => settings.change(look, row, step),
    }
}

pub(super) fn rebuild(
    mut commands: Commands,
    open: Query<(Entity, Ref<OpenPanel>, &PanelCursor)>,
    sheets: Query<Entity, With<Sheet>>,
    scrolled: Query<(&ScrollPosition, &Children), With<scroll::Scroller>>,
    mut rows: Query<(&PanelRow, &mut Highlight)>,
    contents: Contents,
) {
    let Some((scope, panel, cursor)) = open.iter().next() else {
        return;
    };
    let look = &*contents.look;
    let is_stale = contents.look.is_changed() || contents.settings.is_changed();
    if !panel.is_changed() && !is_stale && !contents.backlog.is_changed() {
        let at = cursor.row.min(rows.iter().len().saturating_sub(1));
        for (row, mut highlight) in &mut rows {
            highlight.set_if_neq(Highlight(row.0 == at));
        }
        return;
    }
    for sheet in &sheets {
        commands.entity(sheet).despawn();
    }
    let is_ours = |rows_of: &Children| rows_of.iter().any(|row| rows.contains(row));
    let before = scrolled.iter().find(|(_, rows_of)| is_ours(rows_of));
    let position = match (before.filter(|_| !panel.is_changed()), panel.0) {
        (Some((position, _)), _) => position.clone(),
        (None, Panel::Backlog) => ScrollPosition(Vec2::Y * 1e9),
        (None, _) => ScrollPosition::default(),
    };
    let at = cursor.row.min(contents.rows(panel.0).saturating_sub(1));
    let title = look.word(if panel.0 == Panel::Backlog {
        "backlog"
    } else {
        "settings"
    });
    let mut sheet = commands.spawn((sheet(look, &title), ChildOf(scope)));
    sheet.with_children(|sheet| {
        spawn_heading(sheet, look, &title, panel.0);
        let list = (position, access::node(Role::ListBox, &title));
        scroll::list(sheet, look, list, |list| match panel.0 {
            Panel::Backlog => backlog::spawn_rows(list, look, &contents.backlog, at),
            Panel::Settings => contents.settings.spawn_rows(list, look, at),
        });
    });
}

fn sheet(look: &Look, title: &str) -> impl Bundle {
    (
        (Sheet, Part::Panel),
        access::node(Role::Dialog, title),
        Node {
            width: look.unit(look.panel_size().x),
            max_height: percent(92),
            padding: UiRect::axes(look.unit(1.4), look.unit(0.9)),
            border: UiRect::all(look.unit(0.07)),
            border_radius: BorderRadius::all(look.unit(look.theme.corner_radius)),
            ..look.column(0.5)
        },
        // Always opaque, or a player could not read the setting that made it otherwise.
        BackgroundColor(look.theme.panel),
        BorderColor::all(look.tint(0.42)),
    )
}

fn spawn_heading(sheet: &mut ChildSpawnerCommands, look: &Look, title: &str, panel: Panel) {
    let heading = Node {
        justify_content: JustifyContent::SpaceBetween,
        flex_shrink: 0.0,
        ..look.row(0.5)
    };
    let close = (
        Control::Toggle(panel),
        access::node(Role::Button, look.word("close")),
        look.round_button(icons::CROSS, 1.6 * look.settings.text_scale, false),
    );
    let title = look.text(title, Weight::Bold, 1.15, look.theme.accent);
    sheet.spawn((heading, children![title, close]));
}
