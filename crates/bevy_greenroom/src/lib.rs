//! Branching dialogue for Bevy that films itself.
//!
//! A conversation that starts on a `Stage` is cut like a film. Anywhere else, the same conversation
//! gets a plain dialogue box.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_greenroom::essentials::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GreenroomPlugins::new("baker.yarn")))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera3d::default(), StoryCamera, Transform::from_xyz(0.0, 4.0, 8.0)));
//!         commands.spawn((Actor::new("Player"), PlayerActor));
//!         let beside = Transform::from_xyz(1.5, 0.0, 0.0);
//!         commands.spawn((Actor::new("Baker"), Talkable::new("BakerMorning"), beside));
//!         commands.spawn(Stage::default()); // without this, the same talk plays in the plain box
//!     })
//!     .add_observer(|ended: On<ConversationEnded>| info!("{}: {:?}", ended.talk, ended.reason))
//!     .run();
//! ```
//!
//! # Where to look
//!
//! | To | See |
//! |---|---|
//! | Add the plugins | [`setup`] |
//! | Load a story, and read or set its variables | [`stories`] |
//! | Start a talk, and hear what is said | [`conversations`] |
//! | Let the story call your systems | [`commands`] |
//! | Stop your controls while the player talks | [`holds`] |
//! | Give speakers bodies | [`actors`], [`expression`], [`performers`] |
//! | Film a talk | [`staging`], [`scenery`], [`sequences`] |
//! | Fill a town | [`schedules`], [`barks`] |
//! | Restyle or replace the dialogue box | [`interface`] |
//! | Play voice | [`sounds`] |
//! | Save | [`saves`] |
//! | Test all of it without a window | [`testing`] |
//!
//! Import [`essentials`] for the few names that most games use, or [`prelude`] for nearly all.

mod acting;
mod actor;
mod audio;
mod conversation;
pub mod essentials;
#[cfg(feature = "stage")]
mod film;
mod frame;
mod hold;
#[cfg(feature = "improvise")]
mod improvising;
#[cfg(any(feature = "input", feature = "ui"))]
mod input;
mod inspection;
mod plugins;
pub mod prelude;
mod reading;
mod save;
mod story;
pub mod testing;
mod topics;
mod town;
#[cfg(feature = "ui")]
mod ui;

pub use topics::*;

#[cfg(feature = "expressive")]
#[doc(no_inline)]
pub use expression::*;
#[cfg(feature = "improvise")]
#[doc(no_inline)]
pub use improvisation::*;
#[cfg(feature = "performer")]
#[doc(no_inline)]
pub use performers::*;
#[cfg(feature = "schedule")]
#[doc(no_inline)]
pub use schedules::*;
#[cfg(feature = "sequence")]
#[doc(no_inline)]
pub use sequences::*;
#[cfg(feature = "stage")]
#[doc(no_inline)]
pub use staging::*;
#[doc(no_inline)]
pub use {
    actors::*, barks::*, commands::*, conversations::*, holds::*, interface::*, saves::*,
    scenery::*, setup::*, sounds::*, stories::*,
};

/// The shot solver and the director, for a game that chooses its own shots.
#[cfg(feature = "stage")]
pub use greenroom_framing as framing;
/// Models, tiers and guards, for [`Improvising`].
#[cfg(feature = "improvise")]
pub use greenroom_improvise as improvise;
/// Waypoints, timetables and places, as [`Whereabouts`] gives them.
#[cfg(feature = "schedule")]
pub use greenroom_schedule as timetable;
/// Sequences and their playheads, as [`PlayingSequence`] gives them.
#[cfg(feature = "sequence")]
pub use greenroom_sequence as timeline;
/// The story itself: its graph, text, diagnostics and saves.
pub use greenroom_story as script;

// Plumbing for Greenroom's own editor and tests, which may change in any release.
#[cfg(feature = "voice")]
#[doc(hidden)]
pub use audio::mixer::LoadedClips;
#[cfg(feature = "stage")]
#[doc(hidden)]
pub use film::stage::{FilledIn, StagePreview};
#[doc(hidden)]
pub use {actor::yaw, story::DraftStoryFile};

/// Keeps the extension traits ours, so that a release can add methods to them.
mod sealed {
    pub trait OnlyApp {}
    impl OnlyApp for bevy::app::App {}
}
