//! Compares each library's API with the release's, by cargo-semver-checks.
//!
//! The tool would check Bevy anew for each crate and side, so it is handed rustdoc's JSON instead.

use super::{COMMIT, LIBRARIES, VERSION, copy::ReleasedCopy};
use crate::shell::{Failure, cargo, output, run, target};
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

const TOOL: &str = "cargo-semver-checks";
const TOOL_VERSION: &str = "0.51.0";
/// Set while cargo runs this program as its rustdoc, to the real one.
const REAL_RUSTDOC: &str = "XTASK_RUSTDOC";

pub fn compare(copy: &ReleasedCopy, folder: &Path) -> Result<(), Failure> {
    let tool = install_tool(folder)?;
    // The JSON's format changes with the toolchain.
    let toolchain = output(Command::new(rustdoc()).arg("--version"))?;
    let toolchain = toolchain.split(' ').nth(1).unwrap_or_default();
    let baseline = folder.join(format!("{COMMIT}-{toolchain}"));
    if !LIBRARIES.iter().all(|name| json(&baseline, name).exists()) {
        describe(copy.cargo()?, &baseline)?;
    }
    let current = folder.join("current");
    describe(cargo(), &current)?;

    let mut broken = Vec::new();
    for library in LIBRARIES {
        let mut command = Command::new(&tool);
        // Left to the version numbers, the tool would let 0.2 break anything.
        command.args(["semver-checks", "--release-type=minor"]);
        command
            .arg("--baseline-rustdoc")
            .arg(json(&baseline, library));
        command
            .arg("--current-rustdoc")
            .arg(json(&current, library));
        if let Err(Failure(why)) = run(&mut command) {
            eprintln!("{why}");
            broken.push(library);
        }
    }
    match broken.is_empty() {
        true => Ok(()),
        false => Err(Failure(format!(
            "the API of {} no longer holds all of {VERSION}'s; the reasons are above",
            broken.join(" and ")
        ))),
    }
}

fn install_tool(folder: &Path) -> Result<PathBuf, Failure> {
    let root = folder.join(format!("{TOOL}-{TOOL_VERSION}"));
    let tool = root.join(format!("bin/{TOOL}{}", env::consts::EXE_SUFFIX));
    if !tool.exists() {
        let mut install = cargo();
        // Optimising the tool would take far longer than it ever runs.
        install.args([
            "install",
            TOOL,
            "--version",
            TOOL_VERSION,
            "--locked",
            "--debug",
        ]);
        install.args(["--config", "profile.dev.debug=false"]);
        install.args(["--config", r#"profile.dev.package."*".opt-level=0"#]);
        run(install
            .env_remove("CARGO_TARGET_DIR")
            .arg("--root")
            .arg(root))?;
    }
    Ok(tool)
}

fn json(folder: &Path, library: &str) -> PathBuf {
    folder.join(format!("{library}.json"))
}

fn rustdoc() -> std::ffi::OsString {
    env::var_os("RUSTDOC").unwrap_or("rustdoc".into())
}

/// Writes the JSON of each library in `cargo`'s workspace.
fn describe(mut cargo: Command, into: &Path) -> Result<(), Failure> {
    // Naming an example turns on the tests' features, which are those of clippy's build.
    cargo.args([
        "doc",
        "--workspace",
        "--no-deps",
        "--lib",
        "--example=minimal",
    ]);
    cargo
        .env(REAL_RUSTDOC, rustdoc())
        .env("RUSTDOC", env::current_exe()?);
    run(cargo.env(
        "RUSTDOCFLAGS",
        "-Zunstable-options --output-format=json --document-private-items \
         --document-hidden-items --cap-lints=allow",
    ))?;
    fs::create_dir_all(into)?;
    for library in LIBRARIES {
        // Moved, so that a later run can never take a stale one.
        fs::rename(json(&target()?.join("doc"), library), json(into, library))
            .map_err(|error| Failure(format!("rustdoc did not describe {library}: {error}")))?;
    }
    Ok(())
}

/// If cargo has started this program as its rustdoc, runs the real one with JSON output allowed.
///
/// Allowing that for cargo as a whole would rerun build scripts, and so check Bevy again.
pub fn stand_in_for_rustdoc(arguments: &[String]) -> Option<Result<(), Failure>> {
    let mut rustdoc = Command::new(env::var_os(REAL_RUSTDOC)?);
    let mut pairs = arguments.windows(2);
    if pairs.any(|pair| pair[0] == "--crate-name" && !LIBRARIES.contains(&&*pair[1])) {
        return Some(Ok(()));
    }
    let printed = output(rustdoc.env("RUSTC_BOOTSTRAP", "1").args(arguments));
    Some(printed.map(|printed| print!("{printed}")))
}
