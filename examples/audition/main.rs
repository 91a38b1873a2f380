//! Films a talk with your own models, and writes a contact sheet. It needs no display.

mod audition;
mod model;
mod picture;
mod screen_test;
mod sheet;
#[path = "../shared/stills.rs"]
mod stills;
mod studio;
mod talk;

use bevy::asset::io::file::FileAssetReader;
use clap::{Parser, Subcommand};
use std::{path::PathBuf, process::ExitCode};

/// Films a talk with your own models, and writes a contact sheet.
#[derive(Parser)]
#[command(name = "audition", args_conflicts_with_subcommands = true)]
struct Options {
    #[command(flatten)]
    audition: audition::Options,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Films the corpus's characters in every room, and judges the pictures
    #[command(hide = true)]
    ScreenTest(screen_test::Options),
}

/// An error is a message for the user.
type Result<T = ()> = std::result::Result<T, String>;

fn main() -> ExitCode {
    let options = Options::parse();
    let done = match options.command {
        Some(Command::ScreenTest(options)) => screen_test::run(&options),
        None => audition::run(&options.audition),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// A file of this repository.
fn our_file(path: &str) -> PathBuf {
    FileAssetReader::get_base_path().join(path)
}

fn cannot_write(path: &std::path::Path, error: impl std::fmt::Display) -> String {
    let path = path.display();
    format!("cannot write {path}: {error}\n  choose a folder that you can write to")
}
