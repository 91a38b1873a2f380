//! The public API, by subject. The crate's root has every name too.

pub mod actors;
pub mod barks;
pub mod commands;
pub mod conversations;
#[cfg(feature = "expressive")]
pub mod expression;
pub mod holds;
#[cfg(feature = "improvise")]
pub mod improvisation;
pub mod interface;
#[cfg(feature = "performer")]
pub mod performers;
pub mod saves;
pub mod scenery;
#[cfg(feature = "schedule")]
pub mod schedules;
#[cfg(feature = "sequence")]
pub mod sequences;
pub mod setup;
pub mod sounds;
#[cfg(feature = "stage")]
pub mod staging;
pub mod stories;
