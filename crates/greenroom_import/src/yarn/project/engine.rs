//! Paths that start from the root of a Godot project, a Unity project or an editor's workspace.

use crate::loader::{Planner, paths};

const ROOTS: [&str; 4] = [
    "res://",
    "${UnityProjectRoot}",
    "${workspaceRoot}",
    "${workspaceFolder}",
];

/// How many folders above a project's own its root is looked for in.
const MOST_LEVELS: usize = 8;

/// The path that `typed` means in `project`. Nothing says where such a root is, so it is the
/// nearest folder above from which the path leads somewhere.
pub(super) fn locate(planner: &mut Planner, project: &str, typed: &str) -> String {
    let plain = paths::beside(project, typed);
    let Some(inside) = ROOTS.iter().find_map(|root| typed.strip_prefix(root)) else {
        return plain;
    };
    let inside = inside.trim_start_matches(['/', '\\']);
    let from_level = |level| paths::beside(project, &format!("{}{inside}", "../".repeat(level)));
    // A game may have an asset source that is called `res`.
    let as_typed = typed.contains("://").then(|| plain.clone());
    let mut candidates = as_typed
        .into_iter()
        .chain((0..=MOST_LEVELS).map(from_level));
    let found = candidates.find(|path| match paths::is_folder(inside) {
        true => planner.may_be_folder(&paths::as_folder(path)),
        false => planner.may_be_file(path),
    });
    found.unwrap_or(plain)
}

/// Whether it names an asset by the id that Unity or Godot gave it.
pub(super) fn is_asset_id(typed: &str) -> bool {
    typed.starts_with("unity:") || typed.starts_with("uid://")
}
