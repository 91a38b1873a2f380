//! `greenroom explore`: searches a story's states, plays it at random, and reports what it found.

mod game;
mod goal;
mod openings;
mod progress;
mod random_play;
mod recipe;
mod report;
mod search;
mod walk;

use std::io;
use std::sync::Arc;

use greenroom_schedule::CLOCK_FACTS;
use greenroom_story::tools;
use greenroom_story::{Story, StoryState, TalkName};

use crate::failure::{Failure, Outcome};
use crate::play;
use crate::schedules::{self, StoppedClock};
use crate::story_path::StoryPath;
use openings::Openings;
use progress::Progress;
use random_play::Scrutiny;
use report::Report;
use search::Search;
use walk::{Position, Walker};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The talk to start from. May be repeated [default: `Start` if there is one, else `--all`].
    #[arg(long, value_name = "NAME")]
    start: Vec<String>,
    /// Starts from every talk that no other leads to, and implies `--again`.
    #[arg(long, conflicts_with = "start")]
    all: bool,
    /// When a conversation ends, starts another with the facts that it left, in every order.
    #[arg(long)]
    again: bool,
    /// Gives a fact a value first. May be repeated.
    #[arg(long = "set", value_name = "FACT=VALUE", value_parser = play::assignment)]
    facts: Vec<(String, String)>,
    /// Also reports the choices after which this condition, such as `$quest_done`, can never hold.
    #[arg(long, value_name = "EXPRESSION")]
    goal: Option<String>,
    /// Fails on possible soft-locks too, and on a goal that is in doubt.
    #[arg(long)]
    deny_possible: bool,
    /// The most states to search.
    #[arg(long, value_name = "N", default_value_t = 50_000)]
    states: usize,
    /// How many times to play at random.
    #[arg(long, value_name = "N", default_value_t = 200)]
    plays: u64,
    /// The seed of the first random play [default: the story file's, or 0].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print one JSON object.
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load()?;
    let seed = args.seed.or(loaded.seed).unwrap_or_default();
    let story = Arc::new(loaded.story);
    let mut state = StoryState::new(story.clone(), seed);
    for (name, typed) in &args.facts {
        play::set(&mut state, name, typed)?;
    }
    let given = Vec::from_iter(args.facts.iter().map(|(name, _)| name.as_str()));
    let schedules = schedules::load(&story, &loaded.schedules, &loaded.allowed)?;
    let clock_is_given = given.iter().any(|name| CLOCK_FACTS.contains(name));
    let calendar = (!clock_is_given).then(|| schedules.calendar().clone());
    let clock = StoppedClock::new(schedules, &mut state, &given)?;
    let (starts, again) = starts(&story, args)?;
    let openings = Openings::new(&story, &starts, calendar);
    let goal = args
        .goal
        .as_ref()
        .map(|goal| goal::read(&state, goal))
        .transpose()?;
    let origin = Position {
        state,
        runner: None,
        beats: 0,
    };
    let mut walker = Walker::new(&story, openings, clock, again);

    let progress = Progress::new("searching states", args.states as u64);
    let search = Search::run(&mut walker, origin.clone(), args.states, false, &progress);
    progress.finish(search.states() as u64);
    let mut report = Report::new(&story, &search, &walker, args);
    for (problem, route) in search.problems() {
        report.add(&problem, || {
            route.reproduce(&mut walker, &origin, &problem, seed)
        });
    }

    let progress = Progress::new("playing at random", args.plays);
    for play in 0..args.plays {
        progress.set(play);
        let scrutiny = match report.soft_lock_counts() {
            (0, 0) if !search.is_complete() => Scrutiny::Search,
            (0, _) => Scrutiny::Proof,
            _ => Scrutiny::None,
        };
        let found = random_play::play(&mut walker, &origin, seed.wrapping_add(play), scrutiny);
        // A complete search has found them all, by shorter routes.
        for (problem, recipe) in found.into_iter().filter(|_| !search.is_complete()) {
            report.add(&problem, || recipe);
        }
    }
    progress.finish(args.plays);

    report.count(&story, &walker);
    if let Some(goal) = goal {
        walker.aim_at(&story, goal);
        goal::explore(&mut walker, &origin, args, seed, &mut report);
    }
    match args.json {
        true => report.write_json(&mut io::stdout().lock())?,
        false => report.write(&mut io::stdout().lock())?,
    }
    if report.is_failure(args.deny_possible) {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

/// The talks to start from, and whether conversations follow one another.
fn starts(story: &Story, args: &Args) -> Outcome<(Vec<TalkName>, bool)> {
    for talk in &args.start {
        play::require_talk(story, talk, "--start")?;
    }
    let first = play::default_talk(story);
    // Beside other sources, a Twine story's start is one way in among many.
    let is_the_start = (first == "Start" && story.has_talk(first))
        || (story.has_talk(first)
            && story
                .talks()
                .all(|it| story.talk_header(it, "twine").is_some()));
    Ok(if !args.start.is_empty() {
        (
            args.start.iter().map(|talk| talk.as_str().into()).collect(),
            args.again,
        )
    } else if is_the_start && !args.all {
        (vec![first.into()], args.again)
    } else {
        (tools::entries(story).into_iter().cloned().collect(), true)
    })
}
