//! Cutscenes.
//!
//! A *sequence* is a short timeline of camera, movement, animation and sound, kept in one of the
//! story's files. A talk cues it, or the game plays it.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn open_gate(mut commands: Commands) {
//!     commands.trigger(PlaySequence::new("GateOpens"));
//! }
//!
//! App::new().add_observer(|cue: On<SequenceEventReached>| info!("{}", cue.name));
//! ```

pub use crate::film::sequence::{
    LookAround, PlaySequence, PlayingSequence, ResumeSequence, SequenceEnd, SequenceEnded,
    SequenceEventReached, SequencePicture, SequencePlugin, SequenceSettings, SequenceStarted,
    SkipSequence, StopSequence, SuspendSequence, looking_is_free,
};
