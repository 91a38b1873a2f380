//! Building for other machines than this one.

use crate::shell::{self, Failure, cargo, output, run};
use std::{env, path::Path, process::Command};

pub const WEB: &str = "wasm32-unknown-unknown";
const DESKTOPS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/// The Rust that conda-forge has for all of those.
const CONDA_RUST: &str = "1.96.0";

/// A cargo that can build for `target`: rustup's if that can add it, or else conda-forge's.
pub fn cargo_for(target: &str) -> Result<Command, Failure> {
    let has_target = |sysroot: &Path| sysroot.join("lib/rustlib").join(target).exists();
    let own = output(Command::new("rustc").args(["--print", "sysroot"]))?;
    let conda = shell::target()?.join("web-rust");
    let mut rustup = Command::new("rustup");
    rustup.args(["target", "add", target]);
    if has_target(own.trim().as_ref()) || !has_target(&conda) && run(&mut rustup).is_ok() {
        return in_own_folder(cargo());
    }
    if !has_target(&conda) {
        let mut micromamba = Command::new("micromamba");
        micromamba.arg(if conda.exists() { "install" } else { "create" });
        micromamba.args(["--yes", "--quiet", "--channel=conda-forge", "--prefix"]);
        micromamba.arg(&conda).arg(format!("rust={CONDA_RUST}"));
        run(micromamba.arg(format!("rust-std-{target}={CONDA_RUST}"))).map_err(
            |Failure(why)| {
                Failure(format!(
                    "{why}\nneither rustup nor micromamba could add Rust's library for {target}"
                ))
            },
        )?;
    }
    let programs = conda.join("bin");
    let path = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths(
        [programs.clone()]
            .into_iter()
            .chain(env::split_paths(&path)),
    );
    let mut cargo = shell::cargo_at(programs.join("cargo"));
    cargo.env("PATH", path.map_err(|error| Failure(error.to_string()))?);
    in_own_folder(cargo)
}

/// Two versions of Rust in one target folder would keep rebuilding each other's macros.
fn in_own_folder(mut cargo: Command) -> Result<Command, Failure> {
    cargo.env("CARGO_TARGET_DIR", shell::target()?.join("web-build"));
    Ok(cargo)
}

/// Type-checks for the machines that are named, or for all.
pub fn check(names: &[String]) -> Result<(), Failure> {
    let all = [
        ("web", WEB),
        ("windows", DESKTOPS[0]),
        ("macos", DESKTOPS[1]),
    ];
    if let Some(name) = (names.iter()).find(|name| all.iter().all(|it| it.0 != *name)) {
        return Err(Failure(format!("`{name}` is not web, windows or macos")));
    }
    for (name, target) in all {
        if !names.is_empty() && !names.iter().any(|it| it == name) {
            continue;
        }
        let mut cargo = cargo_for(target)?;
        cargo.args(["check", "--locked", "--target", target]);
        cargo.env("CARGO_FEATURE_PURE", "1"); // blake3 then needs no C compiler for the target.
        if target == WEB {
            cargo.args(["--features=web_probes", "--example=village"]);
            cargo.args(["--example=web_engine", "--example=web_story"]);
        } else {
            // TLS needs the target's C compiler, which rules out `greenroom_cli` and `https`.
            cargo.args([
                "--package=bevy_greenroom",
                "--package=bevy_greenroom_editor",
            ]);
            cargo.args(["--package=greenroom_improvise", "--no-default-features"]);
            cargo.arg("--features=bevy_greenroom/default,bevy_greenroom/improvise,greenroom_improvise/http");
        }
        run(&mut cargo)?;
    }
    Ok(())
}
