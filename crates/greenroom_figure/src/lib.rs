//! Finds a character model's head, eyes, size and facing, with no engine.

mod body;
mod bounds;
mod face;
mod facing;
mod figure;
mod head;
mod lumps;
mod measure;
mod mirror;
mod model;
mod names;
mod picture;
mod skeleton;
mod spots;
mod surface;

pub use figure::{Doubt, Figure, Lump};
pub use measure::measure;
pub use model::{Model, Node, Part, Texture};
