//! Short labels round a ring, under the full line of the one that is highlighted.

mod places;

use super::{
    OptionLayout, access,
    controls::{Control, Highlight},
    icons::{self, Stroke},
    look::{Look, Weight},
    name_plate, options,
    page::{Page, prompt_page},
    theme::skin::{NamePlace, Part},
};
use crate::{
    conversation::{CurrentChoices, PlayerConversation},
    reading::Selection,
};
use accesskit::Role;
use bevy::prelude::*;

const MOST_OPTIONS: usize = 6;
/// The ring's size, and the least width of a panel that has room for labels, in text sizes.
const RING: f32 = 4.4;
const NARROWEST: f32 = 26.0;
/// The full line has two rows, less one if there is a check or a reason to show.
const LONGEST_LINE: usize = 2;

/// The way from the wheel's middle to this option, with up positive, and its place.
#[derive(Component)]
pub(super) struct Spoke(Vec2, places::Place);

/// Shown while this option, or none, is highlighted.
#[derive(Component)]
pub(super) struct ShownWith(Option<usize>);

pub(super) fn suits(look: &Look, choices: &CurrentChoices) -> bool {
    let is_tagged = |tag| {
        choices
            .options
            .iter()
            .any(|option| option.tag(tag).is_some())
    };
    let is_usual = look.theme.options == OptionLayout::Wheel && !is_tagged("list");
    let is_short = |(_, option): (_, &crate::conversation::Choice)| {
        let width = unicode_width::UnicodeWidthStr::width(option.text());
        width <= LONGEST_LINE * usize::from(look.settings.page_columns) * 5 / 4
    };
    (is_usual || is_tagged("wheel"))
        && choices.listed().count() <= MOST_OPTIONS
        && choices.listed().all(is_short)
        && look.box_size().x - look.inset().sum().x >= NARROWEST * look.settings.text_scale
}

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look, choices: &CurrentChoices) {
    spawn_full_lines(panel, look, choices);
    options::spawn_timer(panel, look, choices);
    let listed = Vec::from_iter(choices.listed());
    let options = Vec::from_iter(listed.iter().map(|(_, option)| *option));
    let places = places::assign(&options, &look.theme.skin.tones);
    let spokes = Vec::from_iter(places.iter().map(|place| {
        let is_right = place.is_on_end_side != look.is_mirrored();
        let rise = (place.count as f32 - 1.0) / 2.0 - place.row as f32;
        Vec2::new(if is_right { 1.0 } else { -1.0 }, rise * 1.1).normalize()
    }));

    // Labels are the wheel's own children, as screen readers need, so a grid places them.
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: vec![
            GridTrack::flex(1.0),
            GridTrack::auto(),
            GridTrack::flex(1.0),
        ],
        grid_template_rows: RepeatedGridTrack::auto(MOST_OPTIONS as u16),
        column_gap: look.unit(0.4),
        margin: UiRect::horizontal(look.unit(-0.57)),
        flex_shrink: 0.0,
        ..default()
    };
    let list = access::node(Role::ListBox, look.word("options"));
    panel
        .spawn((Name::new("Wheel"), grid, list))
        .with_children(|wheel| {
            spawn_ring(
                wheel,
                look,
                listed.iter().map(|(index, _)| *index).zip(spokes.clone()),
            );
            for ((&(index, choice), spoke), place) in listed.iter().zip(spokes).zip(places) {
                let (rows, is_left) = (MOST_OPTIONS / place.count, spoke.x < 0.0);
                let node = Node {
                    grid_column: GridPlacement::start(if is_left { 1 } else { 3 }),
                    grid_row: GridPlacement::start_span((place.row * rows + 1) as i16, rows as u16),
                    align_self: AlignSelf::Center,
                    justify_self: if is_left {
                        JustifySelf::End
                    } else {
                        JustifySelf::Start
                    },
                    max_width: percent(100),
                    column_gap: look.em(0.35),
                    // The icon stands on the outside.
                    direction: if is_left {
                        InlineDirection::Rtl
                    } else {
                        InlineDirection::Ltr
                    },
                    ..look.selectable()
                };
                let control = (
                    Control::WheelOption(index),
                    Highlight(false),
                    Spoke(spoke, place),
                );
                let described = options::described(look, choice);
                wheel
                    .spawn((Name::new("Option"), control, described, node))
                    .with_children(|row| {
                        let label = choice
                            .note("short")
                            .unwrap_or_else(|| shorten(choice.text()));
                        let (locale, ink) =
                            (choice.marked_up().locale(), options::ink(look, choice));
                        row.spawn(look.text_in(
                            locale,
                            &label,
                            Weight::Regular,
                            options::SIZE,
                            ink,
                        ));
                        match choice.available {
                            true => options::spawn_signs(row, look, choice),
                            false => drop(row.spawn(look.icon(icons::LOCK, look.em(0.8), ink))),
                        }
                    });
            }
        });
}

/// A label for an option that has no `[short]` of its own.
fn shorten(text: &str) -> String {
    use unicode_segmentation::UnicodeSegmentation;
    use unicode_width::UnicodeWidthStr;
    const COLUMNS: usize = 16;
    let text = text.trim();
    let fits = |(at, word): &(usize, &str)| text[..at + word.len()].width() <= COLUMNS;
    let by_word = text.split_word_bound_indices().take_while(fits).last();
    let last = by_word.or_else(|| text.grapheme_indices(true).take_while(fits).last());
    match last.map_or(0, |(at, word)| at + word.len()) {
        end if end == text.len() => text.to_owned(),
        end => format!("{}…", text[..end].trim_end_matches([' ', ','])),
    }
}

fn spawn_ring(
    wheel: &mut ChildSpawnerCommands,
    look: &Look,
    spokes: impl Iterator<Item = (usize, Vec2)>,
) {
    let side = look.em(RING);
    let cell = Node {
        grid_column: GridPlacement::start(2),
        grid_row: GridPlacement::start_span(1, MOST_OPTIONS as u16),
        align_self: AlignSelf::Center,
        ..icons::square(side)
    };
    let layer = Node {
        position_type: PositionType::Absolute,
        ..default()
    };
    let band = Node {
        position_type: PositionType::Absolute,
        left: side * 0.06,
        top: side * 0.06,
        border: UiRect::all(side * 0.025),
        border_radius: BorderRadius::MAX,
        ..icons::square(side * 0.88)
    };
    wheel.spawn(cell).with_children(|ring| {
        ring.spawn((
            (band, Part::Wheel),
            BackgroundColor(look.tint(0.07)),
            BorderColor::all(look.tint(0.42)),
        ));
        let hub = Stroke::Dot(50.0, 50.0, 6.0);
        let mut draw = |strokes: Vec<Stroke>, color, shown_with: Option<usize>| {
            let drawing = icons::draw(strokes.into_iter(), side, color);
            let mut layer = ring.spawn((layer.clone(), children![drawing]));
            layer.insert_if(ShownWith(shown_with), || shown_with.is_some());
        };
        draw(vec![hub], look.tint(0.42), None);
        for (index, spoke) in spokes {
            let at = |radius: f32| Vec2::new(spoke.x, -spoke.y) * radius + 50.0;
            let dot = |radius, size| Stroke::Dot(at(radius).x, at(radius).y, size);
            draw(vec![dot(42.75, 4.5)], look.tint(0.7), None);
            let needle = vec![
                hub,
                dot(15.0, 2.2),
                dot(22.5, 2.2),
                dot(30.0, 2.2),
                dot(42.75, 7.0),
            ];
            draw(needle, look.theme.accent, Some(index));
        }
    });
}

/// The prompt and every full line share one cell, so that the panel keeps its height.
fn spawn_full_lines(panel: &mut ChildSpawnerCommands, look: &Look, choices: &CurrentChoices) {
    // The plate names whoever asked, so it goes when their line does.
    let spawn_plate = |panel: &mut ChildSpawnerCommands, place: NamePlace, node: Node| {
        if let Some(prompt) = choices
            .prompt
            .as_ref()
            .filter(|_| look.layout().name == place)
        {
            let mut holder = panel.spawn((node, ShownWith(None)));
            holder.with_children(|holder| name_plate::spawn(holder, look, prompt));
        }
    };
    let above = Node {
        flex_shrink: 0.0,
        ..look.column(0.0)
    };
    spawn_plate(panel, NamePlace::Inside, above);
    let stack = Node {
        display: Display::Grid,
        grid_template_columns: GridTrack::flex(1.0),
        flex_shrink: 0.0,
        ..default()
    };
    let cell = Node {
        grid_column: GridPlacement::start(1),
        grid_row: GridPlacement::start(1),
        ..look.column(0.0)
    };
    panel.spawn(stack).with_children(|stack| {
        if let Some(prompt) = &choices.prompt {
            prompt_page(look, prompt).spawn(stack, look, (cell.clone(), ShownWith(None)));
        }
        for (index, choice) in choices.listed() {
            let line = (Name::new("Full line"), cell.clone(), ShownWith(Some(index)));
            stack.spawn(line).with_children(|line| {
                let page = Page {
                    is_line: true,
                    ..Page::whole(choice.marked_up(), options::SIZE, look.theme.accent)
                };
                page.spawn(line, look, look.column(0.0));
                if let Some(detail) = options::detail(look, choice) {
                    let (size, color) = (options::DETAIL_SIZE, look.theme.muted);
                    line.spawn(look.text(&detail, Weight::Regular, size, color))
                        .insert(look.line_layout());
                }
                options::spawn_confirmation(line, look, index, choice);
            });
        }
    });
    let edge = Node {
        top: px(0),
        ..look.floating(px(0), px(0))
    };
    spawn_plate(panel, NamePlace::OnEdge, edge);
}

/// Has the keys go round the wheel as it is drawn.
pub(super) fn share_order(
    mut selections: Query<&mut Selection, With<PlayerConversation>>,
    spokes: Query<(&Spoke, &Control)>,
) {
    for selection in &mut selections {
        let mut spokes = Vec::from_iter(spokes);
        spokes.sort_by_key(|(spoke, _)| spoke.1);
        let order = spokes
            .into_iter()
            .filter_map(|(_, control)| match *control {
                Control::WheelOption(index) => Some(index),
                _ => None,
            });
        selection
            .map_unchanged(|it| &mut it.order)
            .set_if_neq(order.collect());
    }
}

pub(super) fn follow_aim(
    mut selections: Query<&mut Selection, With<PlayerConversation>>,
    spokes: Query<(&Spoke, &Control)>,
) {
    for mut selection in selections.iter_mut().filter(|s| s.aim != Vec2::ZERO) {
        let aim = selection.aim;
        let nearest = spokes
            .iter()
            .max_by(|a, b| a.0.0.dot(aim).total_cmp(&b.0.0.dot(aim)));
        if let Some((_, &Control::WheelOption(index))) = nearest {
            selection.highlighted = Some(index);
        }
    }
}

pub(super) fn show_full_line(
    selections: Query<&Selection, With<PlayerConversation>>,
    mut parts: Query<(&ShownWith, &mut Visibility)>,
) {
    let highlighted = selections.iter().next().and_then(|s| s.highlighted);
    for (part, mut visibility) in &mut parts {
        visibility.set_if_neq(match part.0 == highlighted {
            true => Visibility::Inherited,
            false => Visibility::Hidden,
        });
    }
}
