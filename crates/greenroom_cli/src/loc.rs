//! `greenroom loc`: text out to translators, and back.

mod changes;
mod converted;
mod export;
mod fluent_file;
mod import;
mod judge;
mod language;
mod returned;
mod stamp;
mod status;
mod story_file;
mod xliff;

use crate::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Write a sheet for a translator, as CSV, XLSX or XLIFF.
    Export(export::Args),
    /// Take a translator's sheet into the story's Fluent files.
    Import(import::Args),
    /// List what is missing, stale, orphaned or unlike its source.
    Status(status::Args),
    /// Record that translations made without a sheet match the source as it is now.
    Lock(status::LockArgs),
}

pub fn run(args: &Args) -> Outcome {
    match &args.command {
        Command::Export(args) => export::run(args),
        Command::Import(args) => import::run(args),
        Command::Status(args) => status::run(args),
        Command::Lock(args) => status::lock(args),
    }
}
