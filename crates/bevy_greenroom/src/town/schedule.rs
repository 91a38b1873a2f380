//! The world clock, and the characters that schedules move through the loaded areas.

mod area;
mod cast;
mod clock;
mod files;
mod notices;
mod questions;
mod scheduled;
mod simulation;
mod steering;
mod town;
mod waypoints;

pub use area::Area;
pub use cast::{ScheduleAppExt, SpawnCall};
pub use clock::WorldClock;
pub use notices::{ActivityChanged, ActorArrived, ActorDeparted, AreaEntered, AreaLeft};
pub use questions::Whereabouts;
pub use scheduled::Scheduled;
pub use waypoints::{SaveWaypoints, WaypointMarker, WaypointsSaved};

use crate::{frame::sets::GreenroomSystems, story::add_story_files};
use bevy::prelude::*;

/// Runs the [`WorldClock`], and spawns, moves and despawns everyone who has a schedule.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SchedulePlugin;

impl Plugin for SchedulePlugin {
    fn build(&self, app: &mut App) {
        add_story_files::<files::ScheduleFiles>(app);
        let reaction =
            |world: &World, actor| world.get::<Scheduled>(actor)?.reaction().map(String::from);
        app.insert_resource(crate::acting::approach::FirstReaction(reaction));
        #[cfg(feature = "expressive")]
        app.add_observer(|on: On<ActivityChanged>, mut commands: Commands| {
            let activity = on.activity.as_ref().map(ToString::to_string);
            let occupation = crate::acting::expressive::Occupation(activity);
            commands.entity(on.actor).try_insert(occupation);
        });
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
