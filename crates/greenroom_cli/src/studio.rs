//! What `loc` and `vo` share: a story's text as people outside the team see it, and the files that
//! go to them.

mod aliases;
pub mod catalog;
pub mod ledger;
mod notes;
pub mod sheet;
pub mod wording;

use std::path::{Path, PathBuf};

use greenroom_import::Loaded;
use greenroom_story::Diagnostic;

use crate::failure::{Failure, Outcome, note};
use crate::output::counted;
use crate::story_path::StoryPath;
use catalog::Catalog;

/// The folder of the story file, or else of the source, where translations and clips are kept.
pub fn home(story: &StoryPath, loaded: &Loaded) -> PathBuf {
    let root = loaded
        .origins
        .story_file
        .as_ref()
        .map_or(&*story.path, |file| Path::new(&file.path));
    match root.parent() {
        Some(folder) if !root.is_dir() => folder.to_owned(),
        _ => root.to_owned(),
    }
}

pub fn read_file(path: &Path) -> Outcome<Vec<u8>> {
    let bytes = match path.metadata() {
        Ok(found) if !found.is_file() => Err(std::io::Error::other("it is not a file")),
        _ => std::fs::read(path),
    };
    bytes.map_err(|error| {
        Diagnostic::error("unreadable", format!("this file cannot be read: {error}"))
            .in_file(path.display().to_string())
            .with_remedy("check the path")
            .into()
    })
}

/// Work that is keyed by an id made from the text is lost with the first edit.
pub fn warn_of_untagged(catalog: &Catalog) {
    let count = catalog
        .script
        .iter()
        .filter(|line| line.id_is_derived)
        .count();
    if count > 0 {
        let message = format!("{} would get a new id if reworded", counted(count, "line"));
        note(Diagnostic::warning("untagged", message).with_remedy("run `greenroom tag` first"));
    }
}

/// `--check`, with or without a list: fails if `work` has a kind of finding that it denies.
pub fn check_findings<'a, T: PartialEq + 'a>(
    check: Option<&[T]>,
    found: impl Iterator<Item = &'a T>,
    work: &str,
    remedy: &str,
) -> Outcome {
    let is_denied = |kind: &&T| check.is_some_and(|kinds| kinds.is_empty() || kinds.contains(kind));
    match found.filter(is_denied).count() {
        0 => Ok(()),
        count => {
            let message = format!("the {work} have {}", counted(count, "problem"));
            Err(Failure::new(message, remedy))
        }
    }
}

/// Rounded down, so that 100% means all.
pub fn percent(part: usize, whole: usize) -> usize {
    (100 * part).checked_div(whole).unwrap_or(100)
}
