//! Random Ink stories, and walks through any story in the form in which inkjs gives them.

mod random;
mod walk;

pub use random::random_story;
pub use walk::{Event, Player, Walk};
