//! The clock that conversations run on.

use bevy::{ecs::system::SystemParam, prelude::*};
use std::time::Duration;

/// A loading hitch must not eat a line's reading time or a whole camera move.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// This frame's length. It is real time, because many games pause virtual time while talking.
pub(crate) fn frame_length(time: &Time<Real>) -> Duration {
    time.delta().min(LONGEST_FRAME)
}

/// The pause switch. While it is on, conversations are [`Suspended`](crate::Suspended), and
/// sequences, sounds, barks, timers, the world clock and the default mover stand still.
///
/// Saves, the backlog and the settings still work. Bevy's own clocks are left to the game.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::StoryPaused};
/// fn toggle_pause(mut paused: ResMut<StoryPaused>) {
///     paused.0 = !paused.0;
/// }
/// ```
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
pub struct StoryPaused(pub bool);

pub(crate) fn is_paused(world: &World) -> bool {
    world.resource::<StoryPaused>().0
}

/// For a timer that no conversation's suspension covers.
#[derive(SystemParam)]
pub(crate) struct StoryTime<'w> {
    real: Res<'w, Time<Real>>,
    paused: Res<'w, StoryPaused>,
}

impl StoryTime<'_> {
    pub(crate) fn is_paused(&self) -> bool {
        self.paused.0
    }

    /// [`frame_length`], or nothing during a pause.
    pub(crate) fn passed(&self) -> Duration {
        match self.paused.0 {
            true => Duration::ZERO,
            false => frame_length(&self.real),
        }
    }
}
