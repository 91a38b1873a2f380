//! The list of options, and what it shares with the wheel.

use super::{
    access,
    controls::{Control, Highlight},
    icons,
    look::{Look, Weight},
    page::Page,
    scroll,
    theme::skin::Part,
};
use crate::{
    conversation::{Choice, CurrentChoices, PlayerConversation},
    reading::Selection,
};
use accesskit::Role;
use bevy::{a11y::AccessibilityNode, prelude::*};

pub(super) const SIZE: f32 = 0.95;
pub(super) const DETAIL_SIZE: f32 = 0.75;

/// Shown while the option at this index waits to be confirmed.
#[derive(Component)]
pub(super) struct Confirmation(usize);

#[derive(Component)]
pub(super) struct TimerBar;

pub(super) fn spawn_list(panel: &mut ChildSpawnerCommands, look: &Look, choices: &CurrentChoices) {
    let list = access::node(Role::ListBox, look.word("options"));
    scroll::list(panel, look, (Name::new("Options"), list), |list| {
        let mut numbers = 1..;
        for (index, choice) in choices.listed() {
            let number = choice.available.then(|| numbers.next()).flatten();
            let row = (
                Control::Option(index),
                described(look, choice),
                look.selectable(),
            );
            let mut row = list.spawn((Name::new("Option"), Highlight(false), row));
            row.with_children(|row| fill_row(row, look, (index, choice), number));
        }
    });
}

fn fill_row(
    row: &mut ChildSpawnerCommands,
    look: &Look,
    (index, choice): (usize, &Choice),
    number: Option<i64>,
) {
    let mut slot = row.spawn(Node {
        min_width: look.em(0.9),
        justify_content: JustifyContent::Center,
        flex_shrink: 0.0,
        ..look.row(0.0)
    });
    match number.map(|number| look.locale.number(number)) {
        Some(number) => slot.with_child(look.text(&number, Weight::Bold, SIZE, look.theme.accent)),
        None => slot.with_child(look.icon(icons::LOCK, look.em(0.8), look.theme.muted)),
    };
    let words = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        ..look.column(0.0)
    };
    row.spawn(words).with_children(|words| {
        let page = Page::whole(choice.marked_up(), SIZE, ink(look, choice));
        page.spawn(words, look, look.column(0.0));
        if let Some(detail) = detail(look, choice) {
            words.spawn(look.text(&detail, Weight::Regular, DETAIL_SIZE, look.theme.muted));
        }
        spawn_confirmation(words, look, index, choice);
    });
    spawn_signs(row, look, choice);
}

pub(super) fn ink(look: &Look, choice: &Choice) -> Color {
    let is_fresh = !choice.taken_before || choice.check.is_some();
    match choice.available && is_fresh {
        true => look.theme.text,
        false => look.theme.muted,
    }
}

/// Why it cannot be taken, or else what goes into its check.
pub(super) fn detail(look: &Look, choice: &Choice) -> Option<String> {
    match choice.available {
        true => choice
            .check
            .as_ref()
            .map(|check| look.describe_check(check)),
        false => choice.note("reason"),
    }
}

fn odds(look: &Look, choice: &Choice) -> Option<String> {
    let check = choice.check.as_ref().filter(|_| choice.available)?;
    Some(look.phrase("percent", &[("number", check.percent().into())]))
}

pub(super) fn spawn_confirmation(
    parent: &mut ChildSpawnerCommands,
    look: &Look,
    index: usize,
    choice: &Choice,
) {
    if choice.is_weighty() {
        let text = look.text(
            &look.word("confirm"),
            Weight::Bold,
            DETAIL_SIZE,
            look.theme.accent,
        );
        let hidden = Node {
            display: Display::None,
            ..default()
        };
        parent.spawn((Confirmation(index), hidden, text));
    }
}

/// Its odds, and the icon of its kind.
pub(super) fn spawn_signs(row: &mut ChildSpawnerCommands, look: &Look, choice: &Choice) {
    let color = if choice.available {
        look.theme.accent
    } else {
        look.theme.muted
    };
    if let Some(odds) = odds(look, choice) {
        let node = Node {
            flex_shrink: 0.0,
            ..default()
        };
        row.spawn((node, look.text(&odds, Weight::Bold, 0.85, color)));
    }
    let (kind, side) = (choice.tag("kind"), look.em(0.9));
    if let Some(picture) = kind.and_then(|kind| look.theme.icons.get(kind)) {
        row.spawn((icons::square(side), ImageNode::new(picture.clone())));
        return;
    }
    let implied = [
        (choice.check.is_some(), icons::DIE),
        (choice.is_weighty(), icons::WARNING),
        (choice.tag("silence").is_some(), icons::SILENCE),
    ];
    let implied = implied
        .into_iter()
        .find_map(|(holds, icon)| holds.then_some(icon));
    if let Some(icon) = implied.or(kind.and_then(icons::of_kind)) {
        row.spawn((Name::new("Kind"), look.icon(icon, side, color)));
    }
}

/// Everything that the row shows, in words.
pub(super) fn described(look: &Look, choice: &Choice) -> AccessibilityNode {
    let spoken = Page::whole(choice.marked_up(), SIZE, look.theme.text).spoken(look);
    let mut node = access::node(Role::ListBoxOption, spoken);
    let remarks = [
        odds(look, choice),
        detail(look, choice),
        choice.taken_before.then(|| look.word("taken")),
        choice.is_weighty().then(|| look.word("weighty")),
    ];
    let remarks = Vec::from_iter(remarks.into_iter().flatten());
    if !remarks.is_empty() {
        node.set_description(remarks.join(&look.word("separator")));
    }
    if !choice.available {
        node.set_disabled();
    }
    node
}

pub(super) fn spawn_timer(panel: &mut ChildSpawnerCommands, look: &Look, choices: &CurrentChoices) {
    if choices.silence.is_none() || look.settings.timer_scale.is_none() {
        return;
    }
    let bar = Node {
        width: percent(100),
        height: look.unit(0.2),
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        border_radius: BorderRadius::MAX,
        ..default()
    };
    let left = (
        TimerBar,
        Part::TimeLeft,
        bar.clone(),
        BackgroundColor(look.theme.accent),
    );
    panel.spawn((
        (Name::new("Timer"), Part::Timer),
        Node {
            height: auto(),
            ..bar
        },
        BackgroundColor(look.tint(0.2)),
        children![left],
    ));
}

type Selections<'w, 's> = Query<'w, 's, &'static Selection, With<PlayerConversation>>;

pub(super) fn run_timer(selections: Selections, mut bars: Query<&mut Node, With<TimerBar>>) {
    if let Some(left) = selections.iter().find_map(Selection::time_left) {
        bars.iter_mut()
            .for_each(|mut bar| bar.width = percent(left * 100.0));
    }
}

pub(super) fn highlight(
    mut commands: Commands,
    look: Res<Look>,
    selections: Selections,
    mut rows: Query<(&Control, &mut Highlight)>,
    mut confirmations: Query<(Entity, &Confirmation, &mut Node)>,
) {
    let Some(selection) = selections.iter().next() else {
        return;
    };
    for (control, mut highlight) in &mut rows {
        if let Control::Option(index) | Control::WheelOption(index) = *control {
            highlight.set_if_neq(Highlight(selection.highlighted == Some(index)));
        }
    }
    for (entity, &Confirmation(index), mut node) in &mut confirmations {
        let mut entity = commands.entity(entity);
        match (selection.confirming() == Some(index), node.display) {
            (true, Display::None) => {
                node.display = Display::Flex;
                entity.try_insert(access::spoken(look.word("confirm")));
            }
            (false, Display::Flex) => {
                node.display = Display::None;
                entity.try_remove::<AccessibilityNode>();
            }
            _ => {}
        }
    }
}
