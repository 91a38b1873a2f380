//! Feeds damaged files to Greenroom's readers, and plays whatever loads.
//!
//! The tests run each [`Target`] on a few hundred seeded [`damaged`] files. `cargo xtask fuzz` runs
//! the same targets under libFuzzer.

pub mod ink;
mod mangle;
mod play;
mod targets;

pub use mangle::{damaged, mangled, tampered};
pub use targets::{TARGETS, Target};
