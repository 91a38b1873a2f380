//! Stages, the borrowed camera and sequences.

pub(crate) mod camera;
#[cfg(feature = "sequence")]
pub(crate) mod sequence;
pub(crate) mod settings;
pub(crate) mod stage;
