//! `greenroom timetable`: who is where over one day.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use greenroom_schedule::{Entry, LAST_DAY, Schedules, Timetable};
use greenroom_story::StoryState;
use serde::Serialize;

use crate::{
    failure::{Failure, Outcome},
    play::{assignment, set},
    schedules,
    story_path::StoryPath,
};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// Show only this actor.
    #[arg(long, value_name = "NAME")]
    actor: Option<String>,
    /// The day to show, counted from 1.
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(LAST_DAY)))]
    day: u32,
    /// Gives a fact a value, to choose among variants. May be repeated.
    #[arg(long = "set", value_name = "FACT=VALUE", value_parser = assignment)]
    facts: Vec<(String, String)>,
    /// Print one JSON object for each leg or stay, with times in seconds of the day.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row<'a> {
    actor: &'a str,
    from: &'a str,
    to: &'a str,
    start: f64,
    end: f64,
    speed: f64,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load()?;
    let story = Arc::new(loaded.story);
    let schedules = &schedules::load(&story, &loaded.schedules, &loaded.allowed)?;
    let mut facts = StoryState::new(story, 0);
    for (name, typed) in &args.facts {
        set(&mut facts, name, typed)?;
    }
    let actors: Vec<&str> = match &args.actor {
        Some(actor) => vec![actor],
        None => schedules.actors().map(|actor| actor.as_str()).collect(),
    };
    if schedules.actors().len() == 0 {
        let remedy =
            "list a `.schedule.ron` file with `actors` under `schedules` in the `.story.ron`";
        return Err(Failure::new("nobody in this story has a schedule", remedy));
    }

    let mut out = BufWriter::new(io::stdout().lock());
    for (index, actor) in actors.into_iter().enumerate() {
        let timetable = (schedules.timetable(actor, args.day, &facts))
            .ok_or_else(|| unknown_actor(actor, schedules))?;
        if args.json {
            print_rows(&mut out, actor, &timetable)?;
            continue;
        }
        if index == 0 {
            writeln!(
                out,
                "Day {}, {}",
                args.day,
                schedules.calendar().weekday(args.day)
            )?;
        }
        print_table(&mut out, actor, &timetable, schedules)?;
    }
    Ok(out.flush()?)
}

fn unknown_actor(actor: &str, schedules: &Schedules) -> Failure {
    let remedy = match schedules.suggest_actor(actor) {
        Some(likely) => format!("did you mean `--actor {likely}`?"),
        None => "leave out `--actor` to see everyone who has one".to_owned(),
    };
    Failure::new(format!("`{actor}` has no schedule"), remedy)
}

fn print_rows(out: &mut impl Write, actor: &str, timetable: &Timetable) -> io::Result<()> {
    for entry in &timetable.entries {
        let row = Row {
            actor,
            from: &entry.from,
            to: &entry.to,
            start: entry.start.since_midnight().as_seconds(),
            end: entry.end.since_midnight().as_seconds(),
            speed: entry.speed,
        };
        serde_json::to_writer(&mut *out, &row)?;
        writeln!(out)?;
    }
    Ok(())
}

fn print_table(
    out: &mut impl Write,
    actor: &str,
    timetable: &Timetable,
    schedules: &Schedules,
) -> io::Result<()> {
    match &timetable.variant {
        Some(variant) => writeln!(out, "\n{actor} ({variant})")?,
        None => writeln!(out, "\n{actor}")?,
    }
    for entry in &timetable.entries {
        writeln!(
            out,
            "  {:#} to {:#}  {}",
            entry.start,
            entry.end,
            describe(entry, schedules)
        )?;
    }
    Ok(())
}

fn describe(entry: &Entry, schedules: &Schedules) -> String {
    let to = &entry.to;
    if !entry.is_stay() {
        return format!("goes to {to} at {:.2} m/s", entry.speed);
    }
    let area = schedules.waypoint(to).map_or("", |waypoint| &waypoint.area);
    match &entry.activity {
        Some(activity) => format!("at {to} ({area}): {activity}"),
        None => format!("at {to} ({area})"),
    }
}
