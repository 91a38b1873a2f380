//! Set-up, tests, the tour and benchmarks for this repository.
//!
//! It has no dependencies, so it runs on a machine that has nothing but Rust.

mod abuse;
mod install;
mod packages;
mod released;
mod shell;
mod targets;
mod web;

use packages::Need;
use shell::{Failure, cargo, run};
use std::{
    env,
    process::{Command, ExitCode},
};

const USAGE: &str = "\
cargo xtask COMMAND

  village [OPTIONS]     play the example village
  test [FILTER]         run every test; GREENROOM_CORPUS adds those on outside files
  tour DIR [--size WxH] [--locale L] [--scene NAME]
                        walk through the village, saving a picture of every line
  audition [A.glb B.glb] [OPTIONS]
                        film a talk with your own models, and write a contact sheet
  screen-test DIR [--room NAME] [--character NAME] [--no-baseline] [--quick]
                        film GREENROOM_CORPUS's characters in every room, and judge the pictures
  web [--example NAME] [--out DIR] [--serve] [--test]
                        make a folder for a web host; serve it here, or play it in Chromium
  bench [NAME] [ARGS]   run the benchmarks beside their peers
  chaos [STEPS] [SEED]  abuse the whole plugin at random, for a million steps by default
  fuzz [SECONDS] [TARGET...]
                        fuzz each reader of files, for a minute by default
  ink [STORIES]         compare random walks of random Ink stories, and of GREENROOM_CORPUS's, with inkjs
  released              check that programs written for the last release still build
  features              check that each of the plugin's cargo features builds alone
  targets [web] [windows] [macos]
                        type-check for other machines
  install               try Greenroom as a new user would, from a git URL and from its packages";

/// The plugin's cargo features.
const FEATURES: [&str; 14] = [
    "articy",
    "expressive",
    "improvise",
    "improvise_server",
    "ink",
    "input",
    "performer",
    "schedule",
    "sequence",
    "stage",
    "twine",
    "ui",
    "voice",
    "yarn",
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match released::stand_in_for_rustdoc(&arguments).unwrap_or_else(|| dispatch(&arguments)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure(why)) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn dispatch(arguments: &[String]) -> Result<(), Failure> {
    let (command, rest) = match arguments.split_first() {
        Some((command, rest)) => (command.as_str(), rest),
        None => ("", &[][..]),
    };
    let has_folder = rest.first().is_some_and(|dir| !dir.starts_with('-'));
    match command {
        "village" => village(rest),
        "test" => test(rest),
        "tour" if has_folder => tour(rest),
        "audition" => audition(&[], rest),
        "screen-test" if has_folder => audition(&["screen-test"], rest),
        "bench" if rest == ["frame"] || rest == ["acting"] => abuse::bench_in_engine(&rest[0]),
        "bench" if rest.first().is_some_and(|it| it == "sight") => abuse::bench_sight(&rest[1..]),
        "bench" => bench(rest),
        "chaos" => abuse::chaos(rest),
        "fuzz" => abuse::fuzz(rest),
        "ink" => abuse::ink(rest),
        "released" => released::check(),
        "features" => features(),
        "targets" => targets::check(rest),
        "web" => web::make(rest),
        "install" => install::try_all(),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(Failure(format!("usage: {USAGE}"))),
    }
}

fn has_display() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY")
}

/// Builds an example with the whole workspace's features, so that it shares the tests' engine build.
fn build_example(name: &str) -> Result<std::path::PathBuf, Failure> {
    run(cargo().args(["build", "--workspace", "--example", name]))?;
    let own = env::current_exe().map_err(|error| Failure(error.to_string()))?;
    let example = own.with_file_name("examples").join(name);
    Ok(example.with_extension(env::consts::EXE_EXTENSION))
}

fn village(options: &[String]) -> Result<(), Failure> {
    packages::install(&[Need::Build, Need::Window])?;
    let village = build_example("village")?;
    if !has_display() {
        return Err(Failure(
            "the village is built, but there is no display to show it on; set DISPLAY, or see it \
             in pictures with `cargo xtask tour DIR`"
                .into(),
        ));
    }
    let mut village = Command::new(village);
    run(village.env("BEVY_ASSET_ROOT", shell::root()).args(options))
}

fn tour(options: &[String]) -> Result<(), Failure> {
    let mut needs = vec![Need::Build, Need::Window];
    needs.extend((!has_display()).then_some(Need::VirtualDisplay));
    packages::install(&needs)?;
    let village = build_example("village")?;
    let mut command = Command::new(&village);
    if !has_display() {
        command = Command::new("xvfb-run");
        let screen = format!("-screen 0 {}x24", size(options));
        command.args(["-a", "-s", &screen]).arg(&village);
    }
    command.env("BEVY_ASSET_ROOT", shell::root());
    // The pictures have the size that was asked for, whatever the screen's density.
    command.env("WINIT_X11_SCALE_FACTOR", "1");
    run(command.arg("--tour").args(options))
}

fn audition(subcommand: &[&str], options: &[String]) -> Result<(), Failure> {
    // It opens no window, but needs the same graphics drivers.
    packages::install(&[Need::Build, Need::Window])?;
    let mut command = Command::new(build_example("audition")?);
    command.env("BEVY_ASSET_ROOT", shell::root());
    run(command.args(subcommand).args(options))
}

/// The value of `--size`. The village itself reports one that makes no sense.
fn size(options: &[String]) -> &str {
    let mut words = options.iter().flat_map(|option| option.split('='));
    let size = words.find(|&word| word == "--size").and(words.next());
    let is_side = |side: &str| side.parse().is_ok_and(|n: u32| (64..=8192).contains(&n));
    size.filter(|size| {
        size.split_once('x')
            .is_some_and(|(w, h)| is_side(w) && is_side(h))
    })
    .unwrap_or("1280x720")
}

fn test(filter: &[String]) -> Result<(), Failure> {
    packages::install(&[Need::Build])?;
    let mut command = cargo();
    command.args(["test", "--workspace", "--no-fail-fast", "--"]);
    if env::var_os("GREENROOM_CORPUS").is_some() {
        command.arg("--include-ignored");
    }
    run(command.args(filter))
}

fn bench(arguments: &[String]) -> Result<(), Failure> {
    let manifest = "--manifest-path=crates/greenroom_bench/Cargo.toml";
    run(cargo()
        .args(["run", "--release", manifest, "--"])
        .args(arguments))
}

fn features() -> Result<(), Failure> {
    packages::install(&[Need::Build])?;
    for feature in std::iter::once("").chain(FEATURES) {
        let mut command = cargo();
        command.args([
            "clippy",
            "--package=bevy_greenroom",
            "--no-default-features",
        ]);
        run(command.args(["--features", feature, "--", "-D", "warnings"]))?;
    }
    let importer = ["--package=greenroom_import", "--no-default-features"];
    run(cargo()
        .args(["test", "--test=without_importers"])
        .args(importer))?;
    let bare = ["--package=bevy_greenroom", "--no-default-features"];
    let tree = shell::output(cargo().args(["tree", "--edges=normal"]).args(bare))?;
    match ["bevy_render ", "wgpu "]
        .iter()
        .find(|name| tree.contains(&format!(" {name}")))
    {
        Some(name) => Err(Failure(format!(
            "with no features, {name}is still a dependency"
        ))),
        None => Ok(()),
    }
}
