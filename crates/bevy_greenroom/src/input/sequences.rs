//! Skipping a sequence, and looking around in one.

use super::{DialogueAction, buttons::Buttons, presses::SkipHeld, spend};
use crate::{
    film::sequence::{LookAround, SequencePicture, SequenceSettings, SkipSequence},
    frame::frame_time::frame_length,
    reading::{ButtonLabels, OpenPanel},
};
use bevy::prelude::*;

/// Radians a second at the stick's full lean, and radians for each pixel that the mouse moves.
const STICK_TURN: f32 = 1.5;
const MOUSE_TURN: f32 = 0.002;

pub(super) fn hold_to_skip(
    mut commands: Commands,
    (mut picture, mut lines): (ResMut<SequencePicture>, ResMut<SkipHeld>),
    (buttons, panels): (Buttons, Query<(), With<OpenPanel>>),
    (settings, labels): (Res<SequenceSettings>, Res<ButtonLabels>),
    time: Res<Time<Real>>,
) {
    if let Some(name) = labels
        .names
        .get("skip")
        .filter(|it| **it != picture.skip_button)
    {
        picture.skip_button.clone_from(name);
    }
    let skip = DialogueAction::Skip;
    // A button that was already down, to skip the lines before, is not meant for this.
    let is_held = buttons.pressed(skip) || picture.skip_progress > 0.0 && buttons.is_down(skip);
    let progress = match picture.skippable.filter(|_| is_held && panels.is_empty()) {
        None => 0.0,
        Some(sequence) => {
            // This press is the sequence's, and does not also skip the lines after it.
            **lines = f32::INFINITY;
            let share = frame_length(&time).div_duration_f32(settings.skip_hold);
            let progress = (picture.skip_progress + share).min(1.0);
            if progress == 1.0 {
                commands.trigger(SkipSequence::of(sequence));
                spend(&mut commands, skip);
            }
            progress.max(f32::MIN_POSITIVE)
        }
    };
    if picture.skip_progress != progress {
        picture.skip_progress = progress;
    }
}

pub(super) fn look_around(
    mut commands: Commands,
    picture: Res<SequencePicture>,
    buttons: Buttons,
    time: Res<Time<Real>>,
) {
    if picture.busy {
        let stick = buttons.axis(DialogueAction::LookStick) * STICK_TURN;
        let mouse = buttons.axis(DialogueAction::LookMouse) * MOUSE_TURN;
        let turn = stick * frame_length(&time).as_secs_f32() + mouse;
        if turn != Vec2::ZERO {
            commands.trigger(LookAround::by(turn));
        }
    }
}
