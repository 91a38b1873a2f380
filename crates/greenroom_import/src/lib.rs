//! Reads a Greenroom story from its files: the `.story.ron` that lists them, Yarn Spinner scripts
//! and projects, Ink, Twine, articy:draft exports, RON flows and Fluent text. [`Loaded::pack`] makes
//! one file of it all, which loads in the same ways and needs none of the readers.
//!
//! [`load_path`] reads from the file system and [`load_files`] from memory. Both drive a
//! [`StoryLoader`], which does no I/O of its own and so suits any asset system.
//!
//! ```
//! # #[cfg(feature = "yarn")] {
//! let script = "title: Start\n---\nBaker: Fresh this morning!\n===\n";
//! let loaded = greenroom_import::load_files("baker.yarn", &[("baker.yarn", script)]).unwrap();
//! assert!(loaded.story.has_talk("Start"));
//! # }
//! ```
//!
//! The features `yarn`, `ink`, `twine` and `articy`, all on by default, bring those readers. A
//! [`SourceFormat`] adds another.

#[cfg(feature = "articy")]
mod articy;
#[cfg(feature = "yarn")]
mod csv_rows;
#[cfg(any(feature = "ink", feature = "twine", feature = "yarn"))]
mod derived_ids;
mod format;
#[cfg(feature = "ink")]
mod ink;
mod loader;
mod retag;
#[cfg(any(feature = "articy", feature = "ink", feature = "yarn"))]
mod rich_text;
#[cfg(feature = "twine")]
mod twine;
#[cfg(feature = "yarn")]
mod yarn;

pub use format::{Insertion, SourceFormat, Sources};
#[doc(hidden)]
pub use loader::NEVER_LISTED;
pub use loader::{Loaded, Request, SourceFile, StoryLoader, TaggedFile, load_files, load_path};
pub use retag::LineSource;
#[cfg(feature = "yarn")]
pub use yarn::tag_lines;

// Plumbing for the `greenroom` command, which may change in any release.
#[cfg(feature = "yarn")]
#[doc(hidden)]
pub use csv_rows::{CsvRow, csv_readings};
