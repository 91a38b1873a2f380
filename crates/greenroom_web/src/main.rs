//! The steps of `cargo xtask web` that need libraries.

mod serve;
mod site;
mod size;

use anyhow::Result;
use clap::Parser;
use std::path::PathBuf;

#[derive(Parser)]
enum Step {
    /// Write a folder that a web host can serve as it is
    Site {
        /// What cargo built
        game: PathBuf,
        out: PathBuf,
        /// The folders that together make up the game's assets
        assets: Vec<PathBuf>,
    },
    /// Report a folder's size, and how much larger it is than one without Greenroom
    Size {
        site: PathBuf,
        with_greenroom: PathBuf,
        without: PathBuf,
    },
    /// Serve a folder to this machine
    Serve { site: PathBuf },
}

fn main() -> Result<()> {
    match Step::parse() {
        Step::Site { game, out, assets } => site::write(&game, &out, &assets),
        Step::Size {
            site,
            with_greenroom,
            without,
        } => size::report(&site, &with_greenroom, &without),
        Step::Serve { site } => serve::run(&site),
    }
}
