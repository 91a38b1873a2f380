//! A sequence in the picture of the world.

use super::{
    keys::{self, KeyId},
    run_through::RunThrough,
};
use crate::{
    fields::vector,
    look,
    view::{View, camera::FlyCamera, game_aspect, gizmo::Turns},
};
use bevy::prelude::*;
use bevy_greenroom::{ActiveStory, TextLocale};
use egui::{Align2, Color32, FontId, Id};

/// How many straight pieces a shot's path is drawn in.
const PIECES: u8 = 24;
/// A key this near the view would fill it.
const TOO_NEAR: f32 = 0.8;

pub(super) fn show(
    view: &View,
    world: &mut World,
    run: &RunThrough,
    time: f32,
    key: &mut Option<KeyId>,
) {
    let aspect = game_aspect(world);
    let room = view.background.rect;
    let frame =
        egui::Rect::from_center_size(room.center(), egui::vec2(aspect, 1.0) * room.height());
    let camera = run.camera_at(time);
    let fly = world.resource::<FlyCamera>().pose;
    let is_the_view = |pose: Transform| {
        pose.translation.abs_diff_eq(fly.translation, 0.01)
            && pose.forward().dot(*fly.forward()) > 0.9999
    };
    if camera.is_some_and(|(pose, _)| is_the_view(pose)) {
        picture(view, world, run, time, frame);
    } else {
        places(view, run);
        shots(view, world, run, aspect, key);
        if let Some((pose, fov)) =
            camera.filter(|(it, _)| it.translation.distance(fly.translation) > TOO_NEAR)
        {
            view.frustum(pose, fov, aspect, look::RED);
        }
    }
    look::thirds(view.ui.painter(), frame);
    look::surround(
        view.ui.painter(),
        room.union(frame),
        frame,
        Color32::from_black_alpha(170),
    );
}

/// The fade and the caption, as the player would have them. A fade is never quite opaque.
fn picture(view: &View, world: &World, run: &RunThrough, time: f32, frame: egui::Rect) {
    let (playhead, painter) = (run.playhead_at(time), view.ui.painter());
    let fade = playhead.fade();
    let [r, g, b] = fade.color.map(|part| (part * 255.0) as u8);
    painter.rect_filled(
        frame,
        0.0,
        Color32::from_rgba_unmultiplied(r, g, b, (fade.amount * 215.0) as u8),
    );
    let bars = egui::vec2(0.0, frame.height() * 0.1 * playhead.letterbox());
    look::surround(painter, frame, frame.shrink2(bars), Color32::BLACK);
    if let Some((key, story)) = playhead
        .caption()
        .zip(world.resource::<ActiveStory>().story())
    {
        let locale = world
            .resource::<TextLocale>()
            .0
            .as_ref()
            .unwrap_or(story.base_locale());
        let words = story
            .message(key, locale, &[])
            .unwrap_or_else(|| key.into());
        let words = painter.layout(
            words,
            FontId::proportional(16.0),
            Color32::WHITE,
            frame.width() * 0.8,
        );
        let rect = Align2::CENTER_BOTTOM.anchor_size(frame.lerp_inside([0.5, 0.86]), words.size());
        painter.rect_filled(rect.expand(5.0), 4.0, Color32::from_black_alpha(170));
        painter.galley(rect.min, words, Color32::WHITE);
    }
}

fn places(view: &View, run: &RunThrough) {
    for mark in run.sequence.marks() {
        view.ring(run.frame * mark.at, 0.25, (2.0, look::AMBER));
        view.label(run.frame * mark.at, &mark.name, look::AMBER);
    }
    for leg in run
        .sequence
        .cues()
        .flat_map(|(cue, _)| run.route(cue).windows(2))
    {
        view.line(run.frame * leg[0], run.frame * leg[1], (2.0, look::ACCENT));
    }
}

fn shots(
    view: &View,
    world: &mut World,
    run: &RunThrough,
    aspect: f32,
    chosen: &mut Option<KeyId>,
) {
    for (cue, _) in run.shots() {
        // Short of the end, where the next shot may already have begun.
        let (start, end) = (run.span(cue).start, run.span(cue).end - 0.01);
        let times = (0..=PIECES).map(|piece| start.lerp(end, f32::from(piece) / f32::from(PIECES)));
        let path = times
            .filter(|_| start < end)
            .filter_map(|time| run.camera_at(time));
        for piece in Vec::from_iter(path).windows(2) {
            view.line(
                piece[0].0.translation,
                piece[1].0.translation,
                (2.0, look::BLUE),
            );
        }
    }
    let mut selected = None;
    for (id, time, key) in run.keys() {
        let (pose, distance) = run.pose_of(key, time);
        if pose.translation.distance(view.eye.translation) < TOO_NEAR {
            continue;
        }
        let colour = if *chosen == Some(id) {
            look::SELECTED
        } else {
            look::BLUE
        };
        view.frustum(pose, key.fov.to_radians(), aspect, colour);
        view.label(pose.translation, &format!("{time:.2} s"), colour);
        let dot = view.handle(
            Id::new(id),
            &format!("Select the key at {time:.2} s"),
            pose.translation,
            colour,
        );
        if view.is_picked(dot) {
            *chosen = Some(id);
        }
        selected = selected.or((*chosen == Some(id)).then_some((id, pose, distance)));
    }
    if let Some((id, pose, distance)) = selected
        && let Some(moved) = view.gizmo(pose, Turns::Freely)
    {
        let mut fields = vec![(
            "at",
            vector(&run.own_point(moved.translation).to_array(), 3),
        )];
        // A key that is only moved keeps looking at what it did.
        if view.gizmo_is_turning() {
            fields.push((
                "look",
                keys::point(run.own_point(moved * (Vec3::NEG_Z * distance))),
            ));
        }
        run.set_fields(world, "Move the key", id, &fields);
    }
}
