//! `greenroom rehearse`: a file of probes, put to a character many times.

mod probes;
mod report;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use greenroom_improvise::{Fallback, FreeTalk, Improviser, Memory, Progress, Scene, Tier};
use greenroom_story::{Beat, Diagnostic, Locale, Runner, StoryState};

use crate::failure::{Failure, Outcome, note};
use crate::model::{Frames, ModelArgs};
use crate::play::game::Defaults;
use crate::schedules::{self, StoppedClock};
use crate::story_path::StoryPath;
use probes::{Ask, Probe, Probes};
use report::{Report, Take};

#[derive(clap::Args)]
#[command(mut_arg("model", |model| model.required(true)))]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// A file of probes (.probes.ron).
    probes: PathBuf,
    #[command(flatten)]
    model: ModelArgs,
    /// How many times to put each probe.
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The first run's seed. Each later run has the next.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The player's language [default: the story's own].
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// Fail if more than this share of the runs falls back.
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = percent())]
    max_fallbacks: u8,
    /// Fail if more than this share of the runs has an invented name.
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = percent())]
    max_invented: u8,
    /// Fail if more than this share of the runs is shown and has nothing that its probe expects.
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = percent())]
    max_misses: u8,
    /// Print every reply.
    #[arg(long)]
    replies: bool,
    /// Print the report, with every reply, as one JSON object.
    #[arg(long)]
    json: bool,
}

fn percent() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=100)
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load()?;
    let story = Arc::new(loaded.story);
    greenroom_improvise::check(&story)
        .into_iter()
        .for_each(note);
    let probes = Probes::read(&args.probes, &story)?;
    let tier = args.model.tier()?;
    let mut rehearsal = Rehearsal {
        tier: tier.ok_or_else(|| Failure::new("no model is named", "add `--model URL`"))?,
        locale: args.locale.as_ref().unwrap_or(story.base_locale()),
        probes: &probes,
        warned: Vec::new(),
    };
    let mut report = Report::default();
    for probe in &probes.probes {
        let mut state = probe.state.clone();
        let given = Vec::from_iter(probe.given.iter().map(String::as_str));
        let schedules = schedules::load(&story, &loaded.schedules, &loaded.allowed)?;
        let mut functions = Defaults::new(StoppedClock::new(schedules, &mut state, &given)?, &[]);
        let mut takes = Vec::new();
        for run in 0..args.runs {
            state.reseed(args.seed.wrapping_add(run.into()));
            takes.push(rehearsal.take(probe, &state, &mut functions)?);
        }
        let memory = Memory::default();
        let mut scene = Scene::new(&state, &mut functions, rehearsal.locale, &memory);
        let lore = Improviser::default().lore(&probes.speaker, &mut scene);
        let in_lore = lore.iter().find_map(|line| probe.never.find(line));
        report.add(probe, in_lore, takes);
    }
    report.judge(args.max_fallbacks, args.max_invented, args.max_misses);
    let mut out = io::stdout().lock();
    let printed = match args.json {
        true => writeln!(
            out,
            "{}",
            serde_json::to_string(&report).map_err(io::Error::from)?
        ),
        false => report.write(&mut out, args.replies),
    };
    // The verdict stands even if nobody reads to the end.
    if !report.failures.is_empty() {
        return Err(Failure::Reported);
    }
    Ok(printed?)
}

struct Rehearsal<'a> {
    tier: Tier,
    locale: &'a Locale,
    probes: &'a Probes,
    warned: Vec<Diagnostic>,
}

impl Rehearsal<'_> {
    fn take(
        &mut self,
        probe: &Probe,
        state: &StoryState,
        functions: &mut Defaults,
    ) -> Outcome<Take> {
        // Each run starts afresh, so that one failure does not rest the model for the others.
        let improviser = Improviser::default().with_tier(self.tier.clone());
        let mut improviser = improviser.with_guards(self.probes.guards.clone());
        let (memory, mut frames, began) = (Memory::default(), Frames::start(), Instant::now());
        let reply = match &probe.ask {
            Ask::Say(typed) => {
                let scene = Scene::new(state, functions, self.locale, &memory);
                Some(improviser.answer(&mut FreeTalk::new(&*self.probes.speaker, 1), typed, scene))
            }
            Ask::Line(id) => {
                let mut state = state.clone();
                let runner = Runner::start_at(&state, id);
                let beat = runner.map(|mut runner| runner.next(&mut state, functions));
                let scene = Scene::new(&state, functions, self.locale, &memory);
                match beat {
                    Some(Ok(Some(Beat::Line(line)))) => improviser.word(&line, scene),
                    _ => None,
                }
            }
        };
        let mut reply = reply.ok_or_else(|| {
            let error = Diagnostic::error("probe", "this line cannot be shown on its own");
            let error = error.with_remedy("play its talk with these facts to see why");
            self.probes.file.place(error, probe.ask.text())
        })?;
        let mut first = None;
        loop {
            match reply.poll() {
                Progress::Waiting => frames.wait(&mut improviser),
                Progress::Sentence(_) => first = first.or(Some(began.elapsed())),
                _ => break,
            }
        }
        for warning in improviser.take_warnings() {
            if !self.warned.contains(&warning) {
                note(&warning);
                self.warned.push(warning);
            }
        }
        let said = reply.said().map(|said| said.text());
        let (whole, fallback) = (began.elapsed(), reply.fallback());
        let refused = match fallback {
            Some(Fallback::Refused { sentence, .. }) => Some(sentence.clone()),
            _ => None,
        };
        Ok(Take {
            said: said.map(String::from),
            leak: said
                .and_then(|said| probe.never.find(said))
                .map(String::from),
            missed: said
                .zip(probe.expect.as_ref())
                .is_some_and(|(said, it)| it.find(said).is_none()),
            stopped: fallback.map(ToString::to_string),
            fallback: fallback.cloned(),
            refused,
            first_seconds: said.map(|_| first.unwrap_or(whole).as_secs_f64()),
            seconds: whole.as_secs_f64(),
            tokens: improviser.tokens_used(),
        })
    }
}
