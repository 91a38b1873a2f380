//! Greenroom as a new user meets it: outside the checkout, with nothing but the README.

use crate::{
    packages::{self, Need},
    shell::{Failure, cargo, output, root, run},
};
use std::{env, fs, path::Path, process::Command};

/// Added to the README's example: it presses the talk button, and leaves once there is a shot.
const DRIVER: &str = r#"
fn drive(mut commands: Commands, mut exit: MessageWriter<AppExit>, talks: Query<&Staging>, time: Res<Time<Real>>) {
    commands.trigger(TalkToNearest);
    if talks.iter().any(|staging| staging.shot().is_some()) {
        exit.write(AppExit::Success);
    }
    assert!(time.elapsed_secs() < 300.0, "no talk was filmed");
}
"#;

pub fn try_all() -> Result<(), Failure> {
    packages::install(&[
        Need::Build,
        Need::Window,
        Need::Wayland,
        Need::VirtualDisplay,
    ])?;
    // Kept between runs, for the engine's build.
    let game = env::temp_dir().join("greenroom-new-user");
    let url = format!("file://{}", root().canonicalize()?.display());
    write_game(&game)?;

    play(&game, &format!("{{ git = {url:?} }}"))?;
    let patches = unpack_packages(&game)?;
    play(&game, &format!("\"*\"\n\n[patch.crates-io]\n{patches}"))?;

    let install = [
        "install",
        "greenroom_cli",
        "--debug",
        "--force",
        "--root",
        ".",
        "--git",
        &url,
    ];
    run(cargo_in(&game).args(install))?;
    let mut greenroom = Command::new(game.join("bin/greenroom"));
    let talk = [
        "play",
        "assets/minimal.yarn",
        "--start",
        "BakerMorning",
        "--choose",
        "1",
    ];
    run(greenroom.current_dir(&game).args(talk))
}

fn cargo_in(game: &Path) -> Command {
    let mut cargo = cargo();
    cargo
        .current_dir(game)
        .env("CARGO_TARGET_DIR", game.join("target"));
    cargo
}

fn write_game(game: &Path) -> Result<(), Failure> {
    let readme = fs::read_to_string(root().join("README.md"))?;
    let block = |language: &str| {
        let rest = readme.split(&format!("```{language}\n")).nth(1);
        let text = rest.and_then(|rest| rest.split("```").next());
        text.ok_or_else(|| Failure(format!("the README has no {language} block")))
    };
    fs::create_dir_all(game.join("src"))?;
    fs::create_dir_all(game.join("assets"))?;
    let code = block("rust")?.replace(".run();", ".add_systems(Update, drive).run();");
    fs::write(game.join("src/main.rs"), code + DRIVER)?;
    Ok(fs::write(game.join("assets/minimal.yarn"), block("yarn")?)?)
}

fn play(game: &Path, source: &str) -> Result<(), Failure> {
    let manifest = format!(
        "[package]\nname = \"game\"\nedition = \"2024\"\n\n[profile.dev]\ndebug = false\n\n\
         [dependencies]\nbevy = \"0.19\"\nbevy_greenroom = {source}\n"
    );
    fs::write(game.join("Cargo.toml"), manifest)?;
    run(cargo_in(game).arg("generate-lockfile"))?;
    run(cargo_in(game).arg("build"))?;
    let program = game.join("target/debug/game");
    let mut command = Command::new(&program);
    if !crate::has_display() {
        command = Command::new("xvfb-run");
        command.arg("-a").arg(program);
    }
    run(command.env("BEVY_ASSET_ROOT", game))
}

/// Gives a `[patch]` entry for each package.
fn unpack_packages(game: &Path) -> Result<String, Failure> {
    let folder = game.join("package");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut package = cargo();
    package.args(["package", "--workspace", "--no-verify", "--allow-dirty"]);
    package.args(
        [
            "xtask",
            "greenroom_examples",
            "greenroom_fuzz",
            "greenroom_manual",
            "greenroom_released",
        ]
        .map(|own| format!("--exclude={own}")),
    );
    run(package.arg("--target-dir").arg(game))?;
    let mut patches = String::new();
    for entry in fs::read_dir(&folder)?.collect::<Result<Vec<_>, _>>()? {
        let file = entry.file_name().display().to_string();
        if let Some(unpacked) = file.strip_suffix(".crate")
            && let Some((name, _version)) = unpacked.rsplit_once('-')
        {
            // With today's date, or cargo would keep its build of an earlier package.
            output(
                Command::new("tar")
                    .current_dir(&folder)
                    .args(["-xmzf", &file]),
            )?;
            patches += &format!("{name} = {{ path = \"package/{unpacked}\" }}\n");
        }
    }
    Ok(patches)
}
