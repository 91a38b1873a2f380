//! Reads a Greenroom story from its files: the `.story.ron` that lists them, Yarn Spinner scripts
//! and projects, articy:draft exports, RON flows and Fluent text.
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
//! The features `yarn` and `articy`, both on by default, bring those readers.

#[cfg(feature = "articy")]
mod articy;
#[cfg(feature = "yarn")]
mod csv_rows;
mod loader;
mod retag;
#[cfg(any(feature = "articy", feature = "yarn"))]
mod rich_text;
#[cfg(feature = "yarn")]
mod yarn;

pub use loader::{Loaded, Request, SourceFile, StoryLoader, load_files, load_path};
pub use retag::LineSource;
#[cfg(feature = "yarn")]
pub use yarn::{TaggedFile, tag_lines};

// Plumbing for the `greenroom` command, which may change in any release.
#[cfg(feature = "yarn")]
#[doc(hidden)]
pub use csv_rows::{CsvRow, csv_readings};
