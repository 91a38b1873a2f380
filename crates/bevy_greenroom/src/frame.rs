//! What every part of a frame shares: its order, its clock, the screen and overlays.

pub(crate) mod frame_time;
#[cfg(any(feature = "voice", feature = "expressive"))]
pub(crate) mod morphs;
pub(crate) mod order;
pub(crate) mod overlay;
pub(crate) mod pacer;
pub(crate) mod pose;
pub(crate) mod screen;
pub(crate) mod sets;
