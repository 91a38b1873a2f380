//! Sounds, voices and the mixer that plays them.

pub(crate) mod clip_search;
#[cfg(feature = "voice")]
pub(crate) mod mixer;
pub(crate) mod sound;
pub(crate) mod viseme;
pub(crate) mod voice;
