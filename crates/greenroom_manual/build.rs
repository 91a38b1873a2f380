//! Gathers the manual's Rust blocks into one file, which the tests include.

mod pages;

use std::{env, fmt::Write, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-changed=../../docs\ncargo::rerun-if-changed=../../README.md");
    let mut code = String::new();
    for (path, page) in pages::pages(Path::new("../..")) {
        let name = path.to_lowercase().replace(['/', '-', '.'], "_");
        let blocks = pages::blocks(&page).filter(|(language, _)| language.starts_with("rust"));
        for (number, (_, block)) in (1..).zip(blocks) {
            writeln!(code, "mod {name}_{number} {{\n{}\n}}", whole(block)).unwrap();
        }
    }
    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join("samples.rs");
    fs::write(file, code).unwrap();
}

/// A sample may leave out the preludes, and may be statements that use `app`, `commands` or `assets`.
fn whole(block: &str) -> String {
    let has = |start| block.lines().any(|line| line.starts_with(start));
    let preludes = "use bevy::prelude::*;\nuse bevy_greenroom::prelude::*;";
    match (has("use bevy::prelude"), has("fn ")) {
        (true, _) => block.to_owned(),
        (false, true) => format!("{preludes}\n{block}"),
        (false, false) => format!(
            "{preludes}\nfn sample(app: &mut App, mut commands: Commands, assets: &AssetServer) -> Result {{\n{block}\nOk(()) }}"
        ),
    }
}
