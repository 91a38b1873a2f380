//! Going straight to a sequence's end.

use super::{stepper::Stepper, walk::Walker};
use crate::{acting::performer::take_final_pose, actor::position};
use bevy::prelude::*;
use greenroom_sequence::{Action, Change, Cue};
use std::time::Duration;

/// Seconds that are assumed for a turn, an animation or a sound. It only decides what comes first.
const USUAL_LENGTH: f32 = 1.0;

pub(super) fn skip(world: &mut World, stepper: &mut Stepper) {
    let sequence = stepper.playing.sequence().clone();
    let frame = world
        .get::<Transform>(stepper.scope)
        .copied()
        .unwrap_or_default();
    let before = stepper.playing.clone();
    let guess = |cue: &Cue| {
        let walk = || {
            let Action::Walk { to, speed, .. } = &cue.action else {
                return None;
            };
            let from = position(world, before.role(cue.role.as_ref()?)?);
            Some(from.distance(frame.transform_point(sequence.mark(to)?.at)) / speed)
        };
        Duration::try_from_secs_f32(walk().unwrap_or(USUAL_LENGTH)).unwrap_or_default()
    };
    for change in stepper.playing.playhead.skip(guess) {
        match change {
            Change::Started(cue) => stepper.report(world, cue, true),
            Change::Ended(cue) => match (stepper.actor(world, cue), &sequence.cue(cue).action) {
                (Some(actor), Action::Walk { .. } | Action::Face(_)) => {
                    Walker::new(&sequence, cue, actor).jump(world, stepper.scope, &stepper.playing);
                }
                (Some(actor), Action::Animate { play, .. }) => take_final_pose(world, actor, play),
                _ => {}
            },
            _ => {}
        }
    }
}
