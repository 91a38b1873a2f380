//! The world clock, and the characters that schedules move through the loaded areas.

mod area;
mod cast;
mod clock;
mod notices;
mod questions;
mod steering;
mod town;
mod waypoints;

pub use area::Area;
pub use cast::{ScheduleAppExt, Scheduled, SpawnCall};
pub use clock::WorldClock;
pub use notices::{ActivityChanged, ActorArrived, ActorDeparted, AreaEntered, AreaLeft};
pub use questions::Whereabouts;
pub use waypoints::{SaveWaypoints, WaypointMarker, WaypointsSaved};

use crate::frame::sets::GreenroomSystems;
use bevy::prelude::*;
use greenroom_import::SourceFile;
use greenroom_schedule::Schedules;
use greenroom_story::{Diagnostics, Story};
use std::sync::Arc;

/// Runs the [`WorldClock`], and spawns, moves and despawns everyone who has a schedule.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SchedulePlugin;

impl Plugin for SchedulePlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((
            area::plugin,
            clock::plugin,
            steering::plugin,
            notices::plugin,
            questions::plugin,
            town::plugin,
            waypoints::plugin,
        ))
        .configure_sets(
            PreUpdate,
            (
                ScheduleSystems::Settle
                    .after(GreenroomSystems::Hear)
                    .before(GreenroomSystems::Sense),
                ScheduleSystems::Advance
                    .after(GreenroomSystems::Holds)
                    .before(GreenroomSystems::Move),
            ),
        )
        .add_systems(
            PreUpdate,
            (
                (
                    area::locate_areas,
                    town::settle,
                    clock::tick,
                    clock::publish_facts,
                )
                    .chain()
                    .in_set(ScheduleSystems::Settle),
                (
                    steering::report_bodies,
                    town::advance,
                    steering::write_intents,
                )
                    .chain()
                    .in_set(ScheduleSystems::Advance),
            ),
        );
    }
}

/// The steps of the schedules' frame, in order. All are in `PreUpdate`, so a controller in
/// `FixedUpdate` or `Update` sees this frame's [`MoveIntent`](crate::MoveIntent) without ordering itself.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScheduleSystems {
    /// Before the story plays: takes up edits, areas and jumps in time, and runs the clock.
    Settle,
    /// After holds are known: lets the time pass, sends the notices and writes [`MoveIntent`](crate::MoveIntent).
    Advance,
}

/// Checks a story's schedule files, and adds what is found to the story's own `findings`.
pub(crate) fn compile(
    story: &Arc<Story>,
    files: &[SourceFile],
    mut findings: Diagnostics,
) -> Result<(Arc<Schedules>, Diagnostics), Diagnostics> {
    match Schedules::compile(story, files.iter().map(|file| (&*file.path, &*file.text))) {
        Ok(schedules) => {
            findings.extend(schedules.warnings().clone());
            Ok((Arc::new(schedules), findings))
        }
        Err(errors) => Err(errors.into_iter().chain(findings).collect()),
    }
}
