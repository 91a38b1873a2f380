//! A packed story: one file that holds a checked story, and opens with little work.
//!
//! It is no part of the stable API; `greenroom_import` is the way in. `container` has the file's
//! frame, and `records` what is inside it.

mod container;
#[cfg(test)]
mod forgeries;
mod read;
pub(crate) mod records;
mod write;

use serde::{Deserialize, Serialize};

use crate::{Story, Value, ValueType};
pub use read::Reader;
pub(crate) use read::index;
pub use write::write;

/// How a pack's name ends.
pub const EXTENSION: &str = ".greenroom";

/// What a pack carries beside the story.
#[derive(Debug, Default)]
pub struct Extras {
    pub settings: Settings,
    /// Each file's path and text.
    pub schedules: Vec<(String, String)>,
    pub sequences: Vec<(String, String)>,
}

/// Of the story file. These fields are the format.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Settings {
    pub seed: Option<u64>,
    pub allowed: Vec<String>,
}

/// What the game that opens a pack supplies.
#[derive(Debug)]
pub struct Declared {
    pub facts: Vec<(String, Value)>,
    pub functions: Vec<(String, Vec<ValueType>, ValueType)>,
}

/// Why a pack is not sound, as the end of a sentence.
#[derive(Debug)]
pub(crate) struct Flaw(pub &'static str);

pub(crate) fn ensure(holds: bool, flaw: &'static str) -> Result<(), Flaw> {
    holds.then_some(()).ok_or(Flaw(flaw))
}

#[doc(hidden)]
impl Story {
    /// Whether it was read from a pack.
    pub fn is_packed(&self) -> bool {
        self.clips.is_some()
    }

    /// Whether the voice folder had a file such as `en/hello.ogg`. Only a pack knows.
    pub fn lists_clip(&self, path: &str) -> Option<bool> {
        Some(self.clips.as_ref()?.find(path).is_some())
    }
}
