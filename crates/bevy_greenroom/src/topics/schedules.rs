//! People's days.
//!
//! A *schedule* is a story file that says where someone is at each hour. Greenroom runs the
//! [`WorldClock`], has the game spawn whoever is in a loaded [`Area`], and walks them between its
//! waypoints.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn spawn_person(In(call): In<SpawnCall>, mut commands: Commands) -> Entity {
//!     commands.spawn(Actor::new(call.name.as_str())).id()
//! }
//!
//! App::new()
//!     .set_actor_factory(spawn_person)
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn(Area::new("village"));
//!     });
//! ```

pub use crate::town::schedule::{
    ActivityChanged, ActorArrived, ActorDeparted, Area, AreaEntered, AreaLeft, SaveWaypoints,
    ScheduleAppExt, SchedulePlugin, ScheduleSystems, Scheduled, SpawnCall, WaypointMarker,
    WaypointsSaved, Whereabouts, WorldClock,
};
pub use greenroom_schedule::{ClockDuration, ClockTime, TimeOfDay};
