//! Changes waypoints in a schedule file's text, and leaves every other byte as it was.

mod disk;

use std::collections::{HashMap, HashSet};

use greenroom_story::Diagnostic;

pub use disk::save_waypoints;

use crate::{Waypoint, draft::Draft};

/// `text` with each of `waypoints` updated, or added after the others if it is new.
///
/// Only the fields that differ are rewritten, so comments, order and line endings stay. Positions
/// are written to the millimetre and facings to a tenth of a degree.
///
/// # Errors
///
/// If `text`, the content of `path`, is not a schedule file, or a position is out of range.
pub fn write_waypoints(
    path: &str,
    text: &str,
    waypoints: &[Waypoint],
) -> Result<String, Diagnostic> {
    let mut draft = Draft::read(path, text)?;
    let written = draft.waypoints.iter().map(|old| old.name.clone());
    let written: HashMap<_, _> = written.zip(0..).collect();
    let mut names = HashSet::new();
    for waypoint in waypoints {
        if !names.insert(&waypoint.name) {
            let message = format!("`{}` is the name of two waypoints", waypoint.name);
            return Err(Diagnostic::error("bad-waypoint", message)
                .in_file(path)
                .with_remedy("rename one of them"));
        }
        match written.get(&waypoint.name) {
            Some(&index) => draft.waypoints[index] = waypoint.clone(),
            None => draft.waypoints.push(waypoint.clone()),
        }
    }
    draft.write(path, text)
}
