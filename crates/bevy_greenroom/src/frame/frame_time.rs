//! The clock that conversations run on.

use bevy::prelude::*;
use std::time::Duration;

/// A loading hitch must not eat a line's reading time or a whole camera move.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// This frame's length. It is real time, because many games pause virtual time while talking.
pub(crate) fn frame_length(time: &Time<Real>) -> Duration {
    time.delta().min(LONGEST_FRAME)
}
