//! An example as a folder for a web host.

use crate::{
    packages::{self, Need},
    shell::{self, Failure, cargo, root, run},
    targets::{self, WEB},
};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

const TOOL: &str = "crates/greenroom_web";
const USAGE: &str = "usage: cargo xtask web [--example NAME] [--out DIR] [--serve] [--test]";

struct Options {
    example: String,
    out: Option<PathBuf>,
    serves: bool,
    tests: bool,
}

impl Options {
    fn parse(words: &[String]) -> Option<Self> {
        let mut options = Self {
            example: "village".into(),
            out: None,
            serves: false,
            tests: false,
        };
        let mut words = words.iter();
        while let Some(word) = words.next() {
            let (name, given) = word.split_once('=').unzip();
            let mut value = || given.or_else(|| words.next().map(String::as_str));
            match name.unwrap_or(word) {
                "--example" => options.example = value()?.into(),
                "--out" => options.out = Some(std::path::absolute(value()?).ok()?),
                "--serve" => options.serves = true,
                "--test" => options.tests = true,
                _ => return None,
            }
        }
        Some(options)
    }
}

pub fn make(words: &[String]) -> Result<(), Failure> {
    let options = Options::parse(words).ok_or_else(|| Failure(USAGE.into()))?;
    if options.tests && options.example != "village" {
        return Err(Failure(
            "--test plays the village; leave out --example".into(),
        ));
    }
    let work = shell::target()?.join("site");
    let [packs, engine, story] = [".packs", ".engine", ".story"].map(|it| work.join(it));
    let site = options.out.unwrap_or_else(|| work.join(&options.example));

    let game = build(&options.example, &[])?;
    fs::create_dir_all(packs.join("village"))?;
    let mut pack = greenroom();
    pack.args(["pack", "assets/village", "--out"]);
    run(pack.arg(packs.join("village/village.greenroom")))?;
    run(tool("site").args([&game, &site, &root().join("assets"), &packs]))?;

    for (probe, out) in [("web_engine", &engine), ("web_story", &story)] {
        let probe = build(probe, &["--no-default-features", "--features=web_probes"])?;
        run(tool("site").args([&probe, out]))?;
    }
    run(tool("size").args([&site, &story, &engine]))?;

    if options.tests {
        test(&work, &site, &story)?;
    }
    if options.serves {
        run(tool("serve").arg(&site))?;
    }
    Ok(())
}

fn build(example: &str, more: &[&str]) -> Result<PathBuf, Failure> {
    let mut cargo = targets::cargo_for(WEB)?;
    cargo.args(["build", "--profile=web", "--target", WEB]);
    run(cargo.args(["--example", example]).args(more))?;
    let built = shell::target()?.join("web-build").join(WEB);
    Ok(built.join(format!("web/examples/{example}.wasm")))
}

fn greenroom() -> Command {
    let mut cargo = cargo();
    cargo.args(["run", "--quiet", "--package=greenroom_cli", "--"]);
    cargo
}

fn tool(step: &str) -> Command {
    let mut cargo = cargo();
    cargo.args(["run", "--quiet", "--release", "--manifest-path"]);
    cargo.args([&format!("{TOOL}/Cargo.toml"), "--", step]);
    cargo
}

fn test(work: &Path, village: &Path, story: &Path) -> Result<(), Failure> {
    packages::install(&[Need::Browser])?;
    // Many have it from elsewhere than the system's packages.
    if Command::new("npm").arg("--version").output().is_err() {
        packages::install(&[Need::Node])?;
    }
    let scratch = work.join(".test");
    fs::create_dir_all(&scratch)?;
    let mut npm = Command::new("npm");
    run(npm
        .args(["install", "playwright-core@1.64.1", "--prefix"])
        .arg(&scratch))?;
    let mut node = Command::new("node");
    node.env("NODE_PATH", scratch.join("node_modules"));
    node.envs([
        ("VILLAGE", village),
        ("STORY", story),
        ("SCRATCH", &scratch),
    ]);
    node.env("GREENROOM", shell::target()?.join("debug/greenroom"));
    run(node.arg(root().join(TOOL).join("tests/browser.js")))?;
    println!("its pictures are in {}", scratch.display());
    Ok(())
}
