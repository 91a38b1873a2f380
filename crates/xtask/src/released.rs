//! Checks that a program written against the last release still builds.

mod api;
mod copy;

use crate::{
    packages::{self, Need},
    shell::{Failure, cargo, output, root, run, target},
};
use copy::ReleasedCopy;
use std::{collections::BTreeSet, path::Path, process::Command};

pub use api::stand_in_for_rustdoc;

const VERSION: &str = "0.1.0";
const COMMIT: &str = "5d04347";

/// The release's libraries. The command line has frozen tests instead.
const LIBRARIES: [&str; 8] = [
    "bevy_greenroom",
    "bevy_greenroom_editor",
    "greenroom_framing",
    "greenroom_import",
    "greenroom_ron",
    "greenroom_schedule",
    "greenroom_sequence",
    "greenroom_story",
];

/// Programs and files that stand for users' own. More may be added, but none may change.
const FROZEN: [&str; 2] = ["crates/*/tests/v0_1/*", "crates/*/tests/formats/v1/*"];

pub fn check() -> Result<(), Failure> {
    output(git().args([
        "rev-parse",
        "--quiet",
        "--verify",
        &format!("{COMMIT}^{{commit}}"),
    ]))
    .map_err(|_| {
        Failure(format!(
            "release {VERSION} is commit {COMMIT}, which this clone lacks; fetch the whole \
             history, with `git fetch --unshallow` or in a new clone"
        ))
    })?;
    check_frozen_files()?;
    packages::install(&[Need::Build])?;
    let folder = target()?.join("released");
    let copy = ReleasedCopy::unpack(&folder)?;
    for library in LIBRARIES {
        check_features(&copy.folder, library)?;
    }
    api::compare(&copy, &folder)?;

    copy.use_current_crates()?;
    run(copy.cargo()?.args(["check", "--workspace", "--examples"]))
        .map_err(|_| Failure(format!("the examples of {VERSION} no longer compile")))
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(root());
    git
}

/// Each frozen file must be as it was released, or else as the commit that added it left it.
fn check_frozen_files() -> Result<(), Failure> {
    let since = format!("{COMMIT}..");
    let log = ["log", "--format=%h", "--diff-filter=A", &since, "--"];
    let additions = output(git().args(log).args(FROZEN))?;
    for commit in additions.lines().chain([COMMIT]) {
        let diff = ["diff", "--name-only", "--no-renames", "--diff-filter=a"];
        let changed = output(git().args(diff).args([commit, "--"]).args(FROZEN))?;
        if !changed.is_empty() {
            return Err(Failure(format!(
                "these files are frozen, and have changed:\n{changed}\
                 put them back with `git checkout {commit} -- FILE`, and mend the code instead"
            )));
        }
    }
    Ok(())
}

/// Each feature, `default` too, must still exist and turn on all that it did.
fn check_features(released: &Path, library: &str) -> Result<(), Failure> {
    let enabled = |workspace: &Path, choice: &str| -> Result<BTreeSet<String>, Failure> {
        let mut tree = cargo();
        tree.current_dir(workspace)
            .args(["tree", "--package", library]);
        tree.args(["--depth=0", "--edges=normal", "--format={f}"]);
        let list = output(tree.args(["--quiet", "--no-default-features", choice]))?;
        Ok(list.trim().split_terminator(',').map(Into::into).collect())
    };
    for feature in enabled(released, "--all-features")? {
        let choice = format!("--features={feature}");
        let (before, now) = (enabled(released, &choice)?, enabled(&root(), &choice)?);
        if let Some(lost) = before.difference(&now).next() {
            return Err(Failure(format!(
                "in {VERSION}, {library}'s feature `{feature}` turned on `{lost}`; it must still"
            )));
        }
    }
    Ok(())
}
