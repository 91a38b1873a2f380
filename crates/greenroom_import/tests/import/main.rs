//! The loader and its readers, through the public API.
#![cfg(feature = "yarn")]

#[cfg(feature = "articy")]
mod articy;
mod checks;
mod conformance;
mod edits;
mod engines;
mod files;
mod flow;
mod formats;
mod generated;
mod ids;
#[cfg(feature = "ink")]
mod ink;
mod languages;
mod limits;
mod lines;
mod loader;
mod mistakes;
mod patches;
mod projects;
mod reading;
mod retag;
mod rich_text;
mod slips;
mod translations;
#[cfg(feature = "twine")]
mod twine;
mod types;
