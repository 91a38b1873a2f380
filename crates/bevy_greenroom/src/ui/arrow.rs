//! An arrow towards a speaker or a sound that is out of sight.

use super::{icons, look::Look};
use crate::{
    actor::bodies::{Bodies, Poses},
    hold::StoryCamera,
};
use bevy::prelude::*;

/// Points at `target` while it is off screen.
#[derive(Component)]
pub(super) struct Arrow {
    pub target: Entity,
    /// Where a sound's source last was, since it may be gone before its caption is.
    pub last_heard: Option<Vec3>,
}

pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    look: &Look,
    color: Color,
    arrow: impl Bundle,
) {
    let drawing = look.fixed_icon(icons::ARROW, look.em(0.85), color);
    let mut arrow = parent.spawn((arrow, drawing));
    arrow
        .entry::<Node>()
        .and_modify(|mut node| node.display = Display::None);
}

pub(super) fn point(
    poses: Poses,
    mut arrows: Query<(&mut Arrow, &mut Node, &mut UiTransform)>,
    cameras: Query<(&Camera, &GlobalTransform), With<StoryCamera>>,
) {
    for (mut arrow, mut node, mut transform) in &mut arrows {
        if arrow.last_heard.is_some() && poses.part::<Transform>(arrow.target).is_some() {
            arrow.last_heard = Some(poses.position(arrow.target));
        }
        let seen_by = cameras.iter().find(|(camera, _)| camera.is_active);
        let place = poses.eye_position(arrow.target).or(arrow.last_heard);
        let bearing = seen_by.zip(place).and_then(|(view, at)| bearing(view, at));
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
