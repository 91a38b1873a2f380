//! The released source, set up to share this checkout's build of the engine.

use super::{COMMIT, VERSION, git};
use crate::shell::{Failure, cargo, output, root, target};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const MEMBERS: &str = r#"members = ["crates/*"]"#;

pub struct ReleasedCopy {
    pub folder: PathBuf,
    manifest: String,
}

impl ReleasedCopy {
    pub fn unpack(within: &Path) -> Result<Self, Failure> {
        let (folder, archive) = (within.join("source"), within.join("source.tar"));
        if folder.exists() {
            fs::remove_dir_all(&folder)?;
        }
        fs::create_dir_all(&folder)?;
        output(git().args(["archive", COMMIT, "--output"]).arg(&archive))?;
        output(
            Command::new("tar")
                .current_dir(&folder)
                .arg("-xf")
                .arg(&archive),
        )?;

        // Under today's version, cargo would take either side's build for the other's.
        let version = format!("\nversion = \"{VERSION}");
        let manifest = fs::read_to_string(folder.join("Cargo.toml"))?;
        let manifest = manifest.replace(&version, &format!("{version}+released"));
        let with_pins = manifest.replace(MEMBERS, r#"members = ["crates/*", "pins"]"#);
        fs::write(folder.join("Cargo.toml"), with_pins)?;
        fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
        fs::create_dir_all(folder.join("pins/src"))?;
        fs::write(folder.join("pins/src/lib.rs"), "")?;
        fs::write(folder.join("pins/Cargo.toml"), pins()?)?;
        Ok(Self { folder, manifest })
    }

    pub fn cargo(&self) -> Result<Command, Failure> {
        let mut cargo = cargo();
        cargo
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", target()?);
        Ok(cargo)
    }

    /// Leaves the released examples, and upgrades them to this checkout's crates as a user would.
    pub fn use_current_crates(&self) -> Result<(), Failure> {
        let crates = root().join("crates").display().to_string();
        let path = format!("path = \"{}/", crates.replace('\\', "/"));
        let manifest = (self.manifest.replace(MEMBERS, r#"members = ["pins"]"#))
            .replace("path = \"crates/", &path)
            .replace(&format!("\"={VERSION}\""), &format!("\"{VERSION}\""));
        Ok(fs::write(self.folder.join("Cargo.toml"), manifest)?)
    }
}

/// A package that asks for every outside crate with the features that it has in this checkout. One
/// feature less, deep among Bevy's dependencies, would be another build of the engine.
fn pins() -> Result<String, Failure> {
    let mut tree = cargo();
    tree.args(["tree", "--workspace", "--edges=normal,dev,no-proc-macro"]);
    let tree = output(tree.args(["--prefix=none", "--format={p} {f}"]))?;
    let lines = BTreeSet::from_iter(tree.lines().map(|line| line.trim_end_matches(" (*)")));
    let mut manifest = String::from("[package]\nname = \"pins\"\nedition = \"2024\"\n");
    for (number, line) in lines.iter().enumerate() {
        // Our own crates have their path as a fourth word.
        if let [name, version, features] = Vec::from_iter(line.split(' '))[..] {
            let version = version.split(['v', '+']).nth(1).unwrap_or_default();
            let features = Vec::from_iter(features.split_terminator(','));
            manifest += &format!(
                "[dependencies.pin{number}]\npackage = {name:?}\nversion = \"={version}\"\n\
                 default-features = false\nfeatures = {features:?}\n"
            );
        }
    }
    Ok(manifest)
}
