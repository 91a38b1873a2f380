//! The `greenroom` command, for writers and their CI. Each subcommand is a module with an `Args`
//! and a `run`.

mod check;
mod definitions;
mod explore;
mod failure;
mod graph;
mod import;
mod loc;
mod model;
mod output;
mod pack;
mod play;
mod rehearse;
mod schedules;
mod story_path;
mod studio;
mod tag;
mod timetable;
mod vo;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Check, play and prepare a Greenroom story, without the game.
#[derive(Parser)]
#[command(name = "greenroom", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report a story's errors and likely slips. Fails on errors, and not on warnings.
    Check(check::Args),
    /// Play a talk in the terminal.
    Play(Box<play::Args>),
    /// Put a file of probes to a language model many times, and report leaks and refusals.
    Rehearse(rehearse::Args),
    /// Search every way through a story, for lines never reached and for soft-locks.
    Explore(explore::Args),
    /// Draw the flow, as Mermaid or DOT.
    Graph(graph::Args),
    /// Write a story out as `.flow.ron` and `.ftl` files that play the same.
    Import(import::Args),
    /// Write the one file that a game ships in place of the story's sources.
    Pack(pack::Args),
    /// Give every Yarn, Ink and Twee line a `#line:` tag, and change nothing else.
    Tag(tag::Args),
    /// Send text out for translation, take it back, and see what is left.
    Loc(loc::Args),
    /// Write recording scripts, and keep account of the clips.
    Vo(vo::Args),
    /// Print who is where over one day.
    Timetable(timetable::Args),
    /// Write the `.ysls.json` with which Yarn Spinner's editor completes commands and functions.
    Definitions(definitions::Args),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Check(args) => check::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Rehearse(args) => rehearse::run(&args),
        Command::Explore(args) => explore::run(&args),
        Command::Graph(args) => graph::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Pack(args) => pack::run(&args),
        Command::Tag(args) => tag::run(&args),
        Command::Loc(args) => loc::run(&args),
        Command::Vo(args) => vo::run(&args),
        Command::Timetable(args) => timetable::run(&args),
        Command::Definitions(args) => definitions::run(&args),
    };
    outcome.map_or_else(failure::Failure::report, |()| ExitCode::SUCCESS)
}
