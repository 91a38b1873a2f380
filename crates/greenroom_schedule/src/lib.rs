//! Greenroom's waypoints and timetables, with no engine.
//!
//! [`Schedules`] are `.schedule.ron` files, checked and with every time worked out. They say where
//! anyone is as a pure function of the clock and the story's facts. A [`Town`] plays them: it knows
//! which areas are loaded, who is held up, and when each absent character next needs a thought.
//!
//! ```
//! use greenroom_schedule::{ClockTime, Schedules, TimeOfDay};
//! use greenroom_story::StoryState;
//!
//! let file = r#"(
//!     version: 1,
//!     waypoints: {
//!         "bed": (area: "smithy", at: (0, 0, 0), links: ["anvil"]),
//!         "anvil": (area: "smithy", at: (6, 0, 0), facing: 90, activity: "work"),
//!     },
//!     actors: {
//!         "Smith": (home: "bed", steps: [
//!             Go(to: "anvil", arrive: "08:00"),
//!             Go(to: "bed", leave: "18:00"),
//!         ]),
//!     },
//! )"#;
//! let facts = StoryState::default();
//! let schedules = Schedules::compile(facts.story(), [("town.schedule.ron", file)])?;
//!
//! let afternoon = ClockTime::new(1, TimeOfDay::new(14, 30));
//! let smith = schedules.place("Smith", afternoon, &facts).unwrap();
//! assert_eq!(smith.station().unwrap().name, "anvil");
//! # Ok::<(), greenroom_story::Diagnostics>(())
//! ```

mod calendar;
mod compile;
#[doc(hidden)]
pub mod draft;
mod edit;
mod file;
mod itinerary;
mod map;
mod place;
mod plan;
mod question;
mod schedules;
mod time;
mod timetable;
mod town;
mod waypoint;

#[doc(hidden)]
pub use calendar::CLOCK_FACTS;
pub use calendar::Calendar;
pub use edit::{save_waypoints, write_waypoints};
pub use place::Place;
pub use plan::Offer;
pub use question::Question;
pub use schedules::Schedules;
pub use time::{ClockDuration, ClockTime, LAST_DAY, TimeError, TimeOfDay};
pub use timetable::{Entry, Timetable, Visit};
pub use town::{Change, ChangeKind, SavedTown, Town};
pub use waypoint::{ActivityName, AreaName, Waypoint, WaypointName};
