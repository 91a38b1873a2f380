//! Running other programs.

use std::{
    env, io,
    path::Path,
    process::{Command, Stdio},
};

/// Why a command did not finish, in words for the user.
pub struct Failure(pub String);

/// The repository's top folder.
pub fn root() -> std::path::PathBuf {
    // Read at run time, because several checkouts may share one target folder.
    let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).join("../..")
}

/// Cargo's target folder, in which this program was built.
pub fn target() -> io::Result<std::path::PathBuf> {
    let own = env::current_exe()?;
    Ok(own.ancestors().nth(2).unwrap_or(&own).into())
}

pub fn cargo() -> Command {
    cargo_at(env::var_os("CARGO").unwrap_or("cargo".into()))
}

pub fn cargo_at(program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut cargo = Command::new(program);
    cargo.current_dir(root());
    // Build scripts that watch these would otherwise rebuild after every plain `cargo` command.
    for (name, _) in env::vars_os() {
        let name = name.to_string_lossy();
        if name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(&*name);
        }
    }
    cargo
}

/// Says what it runs, then runs it.
pub fn run(command: &mut Command) -> Result<(), Failure> {
    let words = std::iter::once(command.get_program()).chain(command.get_args());
    let line = Vec::from_iter(words.map(|word| word.to_string_lossy())).join(" ");
    eprintln!("running: {line}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Failure(format!("`{line}` failed ({status})"))),
        Err(error) => Err(Failure(format!("`{line}` could not start: {error}"))),
    }
}

/// Runs a command for what it prints.
pub fn output(command: &mut Command) -> Result<String, Failure> {
    let output = command.stderr(Stdio::inherit()).output()?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
        false => Err(Failure(format!("{command:?} failed ({})", output.status))),
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}
