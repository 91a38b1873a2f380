//! Greenroom's set pieces: their format, their checks and their timeline, with no engine.
//!
//! [`Sequences::compile`] reads and checks `*.sequence.ron` files. A [`Playhead`] plays one: it
//! times the cues that have a length of their own, and is told when the others end.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//! use greenroom_sequence::{Playhead, Sequence};
//!
//! let (sequence, _warnings) = Sequence::read("dusk.sequence.ron", r#"(
//!     version: 1,
//!     name: "Dusk",
//!     tracks: [(cues: [(do: Fade(to: 1.0, seconds: 2.0)), (do: Event(name: "night"))])],
//! )"#)?;
//! let mut playhead = Playhead::new(Arc::new(sequence));
//! playhead.advance(Duration::from_secs(1));
//! assert_eq!(playhead.fade().amount, 0.5);
//! playhead.advance(Duration::from_secs(1));
//! assert!(playhead.is_over());
//! # Ok::<(), greenroom_story::Diagnostics>(())
//! ```

mod action;
mod camera;
mod check;
mod library;
mod picture;
mod playhead;
mod read;
mod saved;
mod sequence;

pub use action::{Action, Argument, CameraKey, Target};
pub use camera::CameraView;
pub use library::{PLAY_COMMAND, START_COMMAND, Sequences, WAIT_COMMAND};
pub use picture::Fade;
pub use playhead::{Change, Playhead};
pub use saved::SavedPlayhead;
pub use sequence::{Cue, CueIndex, InputPolicy, Mark, Sequence, Start};
