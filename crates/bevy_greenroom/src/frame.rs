//! What every part of a frame shares: its order, its clock, the screen, overlays and who is near.

pub(crate) mod frame_time;
pub(crate) mod nearby;
pub(crate) mod overlay;
pub(crate) mod screen;
pub(crate) mod sets;
