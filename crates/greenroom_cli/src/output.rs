//! Writing files and counting things, as every subcommand does.

use std::path::Path;

use greenroom_story::{Diagnostic, write_whole};

use crate::failure::Outcome;

/// Writes a file whole or not at all. An existing one keeps its permissions, and any link to it.
pub fn write_file(path: &Path, bytes: &[u8]) -> Outcome {
    write_whole(path, bytes).map_err(|error| {
        Diagnostic::error(
            "unwritable",
            format!("this file cannot be written: {error}"),
        )
        .in_file(path.display().to_string())
        .with_remedy("check that its folder exists, and that it is not read-only or locked")
        .into()
    })
}

/// `1 line`, `2 lines`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
