//! Lines that a language model words, with the written story in charge.
//!
//! Insert [`Improvising`], and lines tagged `#improvise` are worded afresh and `<<free_talk>>` lets
//! the player type. Without that resource the game plays as written, and nothing is sent anywhere.
//!
//! ```
//! # use bevy::prelude::*;
//! use bevy_greenroom::{Improvising, improvise::{Backend, Improviser, Tier}};
//!
//! fn use_model(app: &mut App, model: impl Backend) {
//!     let improviser = Improviser::default().with_tier(Tier::new(model, "name"));
//!     app.insert_resource(Improvising::new(improviser));
//! }
//! ```

pub use crate::improvising::{ImprovisePlugin, ImprovisedMemory, Improvising};
