//! The one value that holds a playthrough.

mod finite;

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::Value as Json;

use crate::{
    FactName, Report, Story, StoryState, Value,
    state::{memory::Memory, random::Stream, traces::Traces},
};

const VERSION: u64 = 1;

/// A playthrough, keyed by names and stable ids so that it loads after the story is patched.
///
/// Other state, such as conversations in progress, goes in named sections. It can be written to a
/// file of its own, or be a field of the game's save in any serde format.
#[derive(Clone, Debug, PartialEq)]
pub struct Save(Contents);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Contents {
    version: u64,
    facts: BTreeMap<FactName, Value>,
    memory: Memory,
    /// In halves, because some formats and tools keep only 53 bits of a number.
    random: [[u32; 2]; 2],
    sections: BTreeMap<String, Json>,
    /// Absent from the saves of release 0.1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    traces: Option<Traces>,
}

/// Why a save could not be read or written. Nothing has been changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It stops before its end.
    #[error("the save is truncated; it was probably cut off while being copied")]
    Truncated,
    /// It was made by a later version of Greenroom.
    #[error(
        "the save has version {found}, newer than the {supported} that this game reads; update the game"
    )]
    #[non_exhaustive]
    Newer {
        /// The save's version.
        found: u64,
        /// The latest version that can be read.
        supported: u64,
    },
    /// It is damaged, or is not a save.
    #[error("this is not a readable save: {0}")]
    Damaged(String),
    /// A section does not have the shape that was asked for, or cannot be stored.
    #[error("the save's section `{name}` is unusable: {reason}")]
    #[non_exhaustive]
    Section {
        /// The section.
        name: String,
        /// What is wrong with it.
        reason: String,
    },
    /// The file could not be read or written.
    #[error("{}: {source}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
}

impl SaveError {
    #[doc(hidden)]
    pub fn io(path: impl Into<PathBuf>, source: io::Error) -> Self {
        let path = path.into();
        Self::Io { path, source }
    }
}

fn section_error(name: &str, reason: impl ToString) -> SaveError {
    SaveError::Section {
        name: name.into(),
        reason: reason.to_string(),
    }
}

impl Save {
    /// The playthrough as it stands, with no sections.
    pub fn new(state: &StoryState) -> Self {
        let halves = |state: u64| [(state >> 32) as u32, state as u32];
        Self(Contents {
            version: VERSION,
            facts: state.written_facts(),
            memory: state.memory.clone(),
            random: state
                .streams
                .each_ref()
                .map(|stream| halves(stream.state())),
            sections: BTreeMap::new(),
            traces: state.traces(),
        })
    }

    /// The playthrough, fitted to `story`.
    pub fn state(&self, story: Arc<Story>) -> (StoryState, Report) {
        let mut state = StoryState::new(story, 0);
        let whole = |[high, low]: [u32; 2]| u64::from(high) << 32 | u64::from(low);
        state.memory = self.0.memory.clone();
        state.streams = Stream::all_resumed(self.0.random.map(whole));
        let report = state.adopt(self.0.facts.clone(), self.0.traces.clone());
        (state, report)
    }

    /// Stores a section, replacing any of that name. It must be something that JSON can hold, which
    /// an infinity or a NaN is not, except as a [`Value`].
    pub fn set_section<T: Serialize + ?Sized>(
        &mut self,
        name: &str,
        section: &T,
    ) -> Result<(), SaveError> {
        finite::check(section).map_err(|error| section_error(name, error))?;
        let json = serde_json::to_value(section).map_err(|error| section_error(name, error))?;
        // The reader limits nesting, and it is better to hear of that now than at the next load.
        let in_place = format!("[[{json}]]");
        serde_json::from_str::<Json>(&in_place).map_err(|error| section_error(name, error))?;
        self.0.sections.insert(name.into(), json);
        Ok(())
    }

    /// A section, if the save has one of that name.
    pub fn section<T: de::DeserializeOwned>(&self, name: &str) -> Result<Option<T>, SaveError> {
        let section = self.0.sections.get(name).map(T::deserialize);
        section
            .transpose()
            .map_err(|error| section_error(name, error))
    }

    /// Takes over the sections of an earlier save that this one lacks, so that saving again loses
    /// nothing that this build does not know of.
    pub fn keep_sections_of(&mut self, earlier: &Save) {
        for (name, section) in &earlier.0.sections {
            self.0
                .sections
                .entry(name.clone())
                .or_insert_with(|| section.clone());
        }
    }

    /// The save as JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.to_text().into_bytes()
    }

    #[doc(hidden)]
    pub fn to_text(&self) -> String {
        serde_json::to_string(&self.0).expect("every key is text, and every value is JSON's")
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SaveError> {
        let bytes = bytes.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(bytes);
        Self::from_json(
            serde_json::from_slice(bytes).map_err(|error| match error.is_eof() {
                true => SaveError::Truncated,
                false => SaveError::Damaged(error.to_string()),
            })?,
        )
    }

    fn from_json(json: Json) -> Result<Self, SaveError> {
        match json.get("version").and_then(Json::as_u64) {
            Some(VERSION) => serde_json::from_value(json)
                .map(Self)
                .map_err(|error| SaveError::Damaged(error.to_string())),
            Some(found) if found > VERSION => Err(SaveError::Newer {
                found,
                supported: VERSION,
            }),
            _ => Err(SaveError::Damaged("it has no version".into())),
        }
    }

    /// Writes a file, making its folder if need be. After a crash or a full disk, the file is
    /// either the old save or the new one.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        let written = made.and_then(|()| crate::write_whole(path, &self.to_bytes()));
        written.map_err(|source| SaveError::io(path, source))
    }

    /// Reads a file that [`write`](Self::write) made.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, SaveError> {
        let path = path.as_ref();
        Self::from_bytes(&fs::read(path).map_err(|source| SaveError::io(path, source))?)
    }
}

// Sections describe themselves, which binary formats cannot, so those hold the JSON as a string.
impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = serde_json::to_value(&self.0).map_err(ser::Error::custom)?;
        if serializer.is_human_readable() {
            json.serialize(serializer)
        } else {
            serializer.serialize_str(&json.to_string())
        }
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let save = if deserializer.is_human_readable() {
            Self::from_json(Json::deserialize(deserializer)?)
        } else {
            Self::from_bytes(String::deserialize(deserializer)?.as_bytes())
        };
        save.map_err(de::Error::custom)
    }
}
