//! Who is speaking: their name, their portrait, and an arrow if they are out of sight.

use super::{
    icons,
    look::{Look, Weight},
};
use crate::{
    actor::bodies::{Bodies, Poses},
    conversation::SpokenLine,
    hold::StoryCamera,
};
use bevy::prelude::*;

/// How far the plate stands above the panel, and the portrait's side, in text sizes.
pub(super) const RISE: f32 = 0.9;
pub(super) const PORTRAIT: f32 = 4.0;

/// Points at this actor while they are off screen.
#[derive(Component)]
pub(super) struct SpeakerArrow(Entity);

pub(super) fn spawn(panel: &mut ChildSpawnerCommands, look: &Look, line: &SpokenLine) {
    let (Some(speaker), Some(name)) = (line.speaker(), line.speaker_name()) else {
        return;
    };
    let theme = &look.theme;
    let own = theme.speakers.get(speaker.as_str()).and_then(|s| s.color);
    let own = own.unwrap_or(theme.accent);
    // An inner voice has a hollow plate, with a die.
    let is_inner = line.source().is_passive_check();
    let (fill, ink) = match is_inner {
        true => (theme.panel, own),
        false => (own, theme.on_accent),
    };
    let node = Node {
        top: look.em(-RISE),
        height: look.em(1.6),
        max_width: percent(90),
        column_gap: look.em(0.35),
        padding: UiRect::horizontal(look.em(0.7)),
        border: UiRect::all(look.unit(0.07)),
        border_radius: BorderRadius::all(look.em(theme.corner_radius)),
        ..look.floating(look.unit(1.0), Val::Auto)
    };
    let colors = (BackgroundColor(fill), BorderColor::all(own));
    let mut plate = panel.spawn((Name::new("Name plate"), node, colors));
    if is_inner {
        plate.with_child(look.icon(icons::DIE, look.em(0.85), ink));
    }
    plate.with_child(look.text(name, Weight::Bold, 0.92, ink));
    if let Some(actor) = line
        .actor()
        .filter(|_| look.settings.speaker_arrow && !is_inner)
    {
        plate.with_children(|plate| {
            let arrow = icons::draw(icons::ARROW.iter().copied(), look.em(0.85), ink);
            let mut arrow = plate.spawn((Name::new("Speaker arrow"), SpeakerArrow(actor), arrow));
            arrow
                .entry::<Node>()
                .and_modify(|mut node| node.display = Display::None);
        });
    }
}

pub(super) fn portrait(look: &Look, line: &SpokenLine) -> Option<impl Bundle + use<>> {
    let portraits = &look.theme.speakers.get(line.speaker()?.as_str())?.portraits;
    let moods = line.tag("mood").into_iter().chain(["default"]);
    let picture = moods.into_iter().find_map(|mood| portraits.get(mood))?;
    let node = Node {
        border_radius: BorderRadius::all(look.unit(look.theme.corner_radius * 0.6)),
        ..icons::square(look.unit(PORTRAIT))
    };
    Some((Name::new("Portrait"), ImageNode::new(picture.clone()), node))
}

pub(super) fn point_at_speaker(
    poses: Poses,
    mut arrows: Query<(&SpeakerArrow, &mut Node, &mut UiTransform)>,
    cameras: Query<(&Camera, &GlobalTransform), With<StoryCamera>>,
) {
    for (arrow, mut node, mut transform) in &mut arrows {
        let seen_by = cameras.iter().find(|(camera, _)| camera.is_active);
        let eyes = poses.eye_position(arrow.0);
        let bearing = seen_by
            .zip(eyes)
            .and_then(|(view, eyes)| bearing(view, eyes));
        let display = bearing.map_or(Display::None, |_| Display::Flex);
        if node.display != display {
            node.display = display;
        }
        if let Some(rotation) = bearing.filter(|&bearing| bearing != transform.rotation) {
            transform.rotation = rotation;
        }
    }
}

/// Which way a point lies, clockwise from the screen's right, unless it is on screen.
fn bearing((camera, pose): (&Camera, &GlobalTransform), point: Vec3) -> Option<Rot2> {
    let in_view = pose.affine().inverse().transform_point3(point);
    let clip = camera.clip_from_view() * in_view.extend(1.0);
    let way = match clip.w > 0.0 {
        true if clip.xy().abs().max_element() <= clip.w => return None,
        true => Vec2::new(in_view.x, -in_view.y),
        // Behind the camera is down the screen.
        false => in_view.xz(),
    };
    Some(Rot2::radians(way.try_normalize()?.to_angle()))
}
