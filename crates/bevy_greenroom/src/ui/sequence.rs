//! What sequences put on screen: the letterbox, the fade, a caption, and the busy and skip signs.

use super::{
    DialogueBox, access,
    controls::Control,
    look::{Look, Weight},
    theme::skin::{Edge, Part},
};
use crate::film::sequence::SequencePicture;
use accesskit::Role;
use bevy::prelude::*;

/// The height of a bar that is fully in, in percent of the window's.
const BAR: f32 = 10.0;
/// Under the box, so that lines can be read over a fade.
const LAYER: i32 = 98;
/// Radians a second at which the busy sign's dots pulse.
const PULSE: f32 = 4.0;

#[derive(Component)]
pub(super) struct SequenceRoot;

/// What changes from frame to frame.
#[derive(Component)]
pub(super) enum Moving {
    Bar,
    Fade,
    Dot(u8),
    SkipProgress,
}

/// What takes other nodes when it changes.
#[derive(Default, PartialEq)]
pub(super) struct Contents {
    is_covered: bool,
    caption: Option<String>,
    is_over_box: bool,
    is_busy: bool,
    skip: Option<(Entity, String)>,
}

pub(super) fn rebuild(
    mut commands: Commands,
    (look, picture): (Res<Look>, Res<SequencePicture>),
    boxes: Query<(), With<DialogueBox>>,
    roots: Query<Entity, With<SequenceRoot>>,
    mut built: Local<Contents>,
) {
    let contents = Contents {
        is_covered: picture.fade + picture.letterbox > 0.0,
        caption: picture.caption.clone(),
        is_over_box: picture.caption.is_some() && !boxes.is_empty(),
        is_busy: picture.busy,
        skip: picture
            .skippable
            .map(|it| (it, picture.skip_button.clone())),
    };
    let is_wanted = contents != Contents::default();
    if is_wanted != roots.is_empty() && *built == contents && !look.is_changed() {
        return;
    }
    for root in &roots {
        commands.entity(root).despawn();
    }
    let mut spawn = |name, layer, node| {
        let root = (Name::new(name), SequenceRoot, GlobalZIndex(layer), node);
        commands.spawn(root).id()
    };
    let across = |top, bottom| Node {
        top,
        bottom,
        justify_content: JustifyContent::Center,
        ..look.floating(px(0), px(0))
    };
    let cover = contents.is_covered.then(|| {
        [
            (
                spawn("Letterbox", LAYER - 1, across(px(0), auto())),
                Moving::Bar,
            ),
            (
                spawn("Letterbox", LAYER - 1, across(auto(), px(0))),
                Moving::Bar,
            ),
            (spawn("Fade", LAYER, across(px(0), px(0))), Moving::Fade),
        ]
    });
    let caption = contents.caption.as_ref().map(|text| {
        let clear_of_bar = percent(BAR + 3.0);
        let node = match contents.is_over_box && look.layout().edge == Edge::Bottom {
            true => across(clear_of_bar, auto()),
            false => across(auto(), clear_of_bar),
        };
        (spawn("Sequence caption", LAYER + 1, node), text)
    });
    let corner = Node {
        top: look.unit(0.7),
        ..look.floating(auto(), look.unit(1.0))
    };
    let signs = contents
        .is_busy
        .then(|| spawn("Sequence signs", LAYER + 1, corner));

    for (entity, moving) in cover.into_iter().flatten() {
        commands
            .entity(entity)
            .insert((moving, BackgroundColor(Color::BLACK)));
    }
    if let Some((row, text)) = caption {
        let words = look.text(text, Weight::Regular, 1.0, look.theme.text);
        commands
            .entity(row)
            .with_child((pill(&look), access::spoken(text), children![words]));
    }
    if let Some(row) = signs {
        commands
            .entity(row)
            .with_children(|row| spawn_signs(row, &look, &contents));
    }
    *built = contents;
}

fn pill(look: &Look) -> impl Bundle {
    let node = Node {
        max_width: look.unit(look.panel_size().x),
        padding: UiRect::axes(look.unit(0.7), look.unit(0.3)),
        border_radius: BorderRadius::all(look.unit(look.theme.corner_radius * 0.75)),
        ..look.row(0.45)
    };
    (node, look.background(), Part::Note)
}

fn spawn_signs(row: &mut ChildSpawnerCommands, look: &Look, contents: &Contents) {
    let mut pill = row.spawn(pill(look));
    if let Some((sequence, button)) = &contents.skip {
        let spoken = access::node(Role::Button, look.word("skip-sequence"));
        pill.insert((Control::SkipSequence(*sequence), spoken));
        let hint = match button.is_empty() {
            true => "skip-sequence",
            false => {
                pill.with_child(look.keycap(button, 0.7));
                "hold-to-skip"
            }
        };
        let line = Node {
            height: look.unit(0.1),
            ..default()
        };
        pill.with_child((
            look.column(0.0),
            children![
                look.text(&look.word(hint), Weight::Regular, 0.75, look.theme.text),
                (
                    Name::new("Skip progress"),
                    Moving::SkipProgress,
                    line,
                    BackgroundColor(look.theme.accent)
                ),
            ],
        ));
    }
    let dot = |index| {
        let node = Node {
            width: look.em(0.25),
            height: look.em(0.25),
            margin: UiRect::vertical(look.em(0.3)),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        (Moving::Dot(index), node)
    };
    pill.with_child((
        Name::new("Busy sign"),
        look.row(0.15),
        access::spoken(look.word("busy")),
        children![dot(0), dot(1), dot(2)],
    ));
}

pub(super) fn animate(
    mut parts: Query<(&Moving, &mut Node, &mut BackgroundColor)>,
    (look, picture): (Res<Look>, Res<SequencePicture>),
    time: Res<Time<Real>>,
) {
    for (moving, node, mut color) in &mut parts {
        match moving {
            Moving::Bar => {
                let mut height = node.map_unchanged(|node| &mut node.height);
                height.set_if_neq(percent(BAR * picture.letterbox));
            }
            Moving::SkipProgress => {
                let mut width = node.map_unchanged(|node| &mut node.width);
                width.set_if_neq(percent(100.0 * picture.skip_progress));
            }
            Moving::Fade => color.0 = picture.fade_color.with_alpha(picture.fade),
            Moving::Dot(index) => {
                let wave = (time.elapsed_secs_wrapped() * PULSE - f32::from(*index)).sin();
                color.0 = look.theme.accent.with_alpha(0.65 + 0.35 * wave);
            }
        }
    }
}
