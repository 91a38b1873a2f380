//! `greenroom play`: a talk or several, in the terminal or as JSON.

mod chooser;
pub mod game;
mod improvising;
mod transcript;

use std::io::{self, IsTerminal};
use std::sync::Arc;

use greenroom_improvise::Improviser;
use greenroom_story::{
    Action, Beat, Diagnostic, Locale, Runner, Salience, Story, StoryState, TYPE_ANSWER, Value,
    ValueType, tools,
};

use crate::failure::{Failure, Outcome, note};
use crate::model::ModelArgs;
use crate::schedules::{self, StoppedClock};
use crate::story_path::StoryPath;
use chooser::{Chooser, Decision, Script};
use game::Defaults;
use improvising::Improvising;
use transcript::Transcript;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The talk to play. `NAME@DAY:HOUR` also sets the clock [default: Start, or a Twine story's
    /// start passage].
    #[arg(long, value_name = "NAME")]
    start: Option<String>,
    /// Another talk to play after it, with the facts that it left. May be repeated.
    #[arg(long, value_name = "NAME")]
    then: Vec<String>,
    /// The options to take, counted from 1 over all that are shown, or `random`. When the list
    /// runs out, choices are read from standard input.
    #[arg(long, value_name = "1,2|random")]
    choose: Option<Script>,
    /// Seeds the story's randomness and `--choose random` [default: the story file's, or 0].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Gives a fact a value before the talk starts. May be repeated.
    #[arg(long = "set", value_name = "FACT=VALUE", value_parser = assignment)]
    facts: Vec<(String, String)>,
    /// What the game's bool functions give, call by call. After these, they give false.
    #[arg(long, value_name = "true,false", value_delimiter = ',')]
    answers: Vec<bool>,
    /// The outcomes of chance, draw by draw, as `explore` gives them where it finds no seed.
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    draws: Vec<u64>,
    /// After these beats, waits for the next thing that `set_later` promised. Each line, menu,
    /// command and end is a beat, counted from 1.
    #[arg(long, value_name = "N,N", value_delimiter = ',')]
    idle: Vec<u64>,
    /// The language to show [default: the story's own].
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// How line groups and node groups pick: first, best, best_least_recent, random, or the
    /// default, random_best_least_recent.
    #[arg(long, value_name = "STRATEGY")]
    saliency: Option<Salience>,
    /// Gives up on a talk that shows this many lines, menus and commands without ending or asking.
    #[arg(long, value_name = "N", default_value_t = 250_000)]
    limit: u64,
    #[command(flatten)]
    model: ModelArgs,
    /// A server with an embedding model, to match typed options by meaning and not by spelling.
    #[arg(long, value_name = "URL", requires = "model")]
    embeddings: Option<String>,
    /// The model to ask that server for.
    #[arg(
        long,
        value_name = "NAME",
        default_value = "default",
        requires = "embeddings"
    )]
    embeddings_name: String,
    /// Print one JSON object a line.
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load()?;
    let seed = args.seed.or(loaded.seed).unwrap_or_default();
    let story = Arc::new(loaded.story);
    let mut state = StoryState::new(story.clone(), seed);
    if let Some(salience) = args.saliency {
        state.set_salience(salience);
    }
    for (name, typed) in &args.facts {
        set(&mut state, name, typed)?;
    }
    let given = Vec::from_iter(args.facts.iter().map(|(name, _)| name.as_str()));
    let schedules = schedules::load(&story, &loaded.schedules, &loaded.allowed)?;
    let functions = Defaults::new(
        StoppedClock::new(schedules, &mut state, &given)?,
        &args.answers,
    );
    if !args.draws.is_empty() {
        tools::script_draws(&mut state, args.draws.clone());
    }
    let first = args.start.as_deref().unwrap_or(default_talk(&story));
    let mut talks = vec![opening(&story, first, "--start")?];
    for typed in &args.then {
        talks.push(opening(&story, typed, "--then")?);
    }
    let locale = locale(&story, args.locale.as_ref());
    let mut player = Player {
        args,
        state,
        functions,
        chooser: Chooser::new(args.choose.clone().unwrap_or_default(), seed),
        improvising: Improvising::new(improviser(args)?, locale.clone()),
        beats: 0,
    };
    let mut transcript = Transcript::new(&story, locale, args.json);
    let outcome = player.play_all(&talks, &mut transcript);
    transcript.flush()?;
    outcome
}

fn improviser(args: &Args) -> Outcome<Option<Improviser>> {
    let Some(tier) = args.model.tier()? else {
        return Ok(None);
    };
    let improviser = Improviser::default().with_tier(tier);
    Ok(Some(match &args.embeddings {
        Some(url) => improviser.with_matcher(args.model.tier_at(url, &args.embeddings_name)?),
        None => improviser,
    }))
}

/// A Twine story says which passage is its start, and may have another that is named `Start`.
pub fn default_talk(story: &Story) -> &str {
    let role = |talk: &str| story.talk_header(talk, "twine");
    let is_another_source = story.has_talk("Start") && role("Start").is_none();
    let start = story.talks().find(|talk| role(talk) == Some("start"));
    start
        .filter(|_| !is_another_source)
        .map_or("Start", |it| it)
}

/// A talk, and perhaps the day and hour at which it starts.
type Opening<'a> = (&'a str, Option<(u32, u32)>);

fn opening<'a>(story: &Story, typed: &'a str, flag: &str) -> Outcome<Opening<'a>> {
    let timed = || {
        let (talk, moment) = typed.rsplit_once('@').filter(|_| !story.has_talk(typed))?;
        let (day, hour) = moment.split_once(':')?;
        Some((talk, Some((day.parse().ok()?, hour.parse().ok()?))))
    };
    let opening = timed().unwrap_or((typed, None));
    require_talk(story, opening.0, flag)?;
    Ok(opening)
}

struct Player<'a> {
    args: &'a Args,
    state: StoryState,
    functions: Defaults,
    chooser: Chooser,
    improvising: Improvising,
    /// Of all its talks.
    beats: u64,
}

impl Player<'_> {
    fn play_all(&mut self, talks: &[Opening], transcript: &mut Transcript) -> Outcome {
        for (talk, moment) in talks {
            self.functions.clock.set(&mut self.state, *moment)?;
            if !self.play(start(&self.state, talk)?, transcript)? {
                return Ok(());
            }
        }
        self.chooser.warn_of_unused();
        Ok(())
    }

    /// Says whether the talk reached its end.
    fn play(&mut self, mut runner: Runner, transcript: &mut Transcript) -> Outcome<bool> {
        let (state, chooser, limit) = (&mut self.state, &mut self.chooser, self.args.limit);
        let improvising = &mut self.improvising;
        improvising.recent.clear();
        let mut beats = 0;
        while beats < limit {
            beats += 1;
            let beat = runner
                .next(state, &mut self.functions)
                .map_err(|error| Diagnostic::error("run", error.to_string()))?;
            self.beats += 1;
            if let Some(Beat::Wait(wait)) = &beat {
                state.pass_time(wait.duration());
            }
            for _ in self.args.idle.iter().filter(|beat| **beat == self.beats) {
                state.pass_time(tools::time_to_consequence(state).unwrap_or_default());
            }
            match beat.unwrap_or(Beat::End) {
                Beat::Line(line) => {
                    improvising.line(line, state, &mut self.functions, transcript)?;
                    runner.advance();
                }
                Beat::Choices(menu) => {
                    transcript.menu(&menu)?;
                    let index = match chooser.decide(&menu, state, improvising, transcript)? {
                        Decision::Quit => return Ok(false),
                        Decision::FallThrough => {
                            runner.advance();
                            continue;
                        }
                        Decision::Asked(index) => {
                            beats = 0;
                            index
                        }
                        Decision::Scripted(index) => {
                            transcript.chosen(index)?;
                            index
                        }
                    };
                    runner.choose(index).map_err(|error| {
                        Failure::new(error.to_string(), "choose another option")
                    })?;
                    improvising
                        .recent
                        .push(menu.options()[index].line().clone());
                }
                Beat::Action(action) => {
                    transcript.command(action.text())?;
                    if action.name() == TYPE_ANSWER && io::stdin().is_terminal() {
                        transcript.flush()?;
                        type_answer(&action, state)?;
                    }
                    improvising.free_talk(&action, state, &mut self.functions, transcript)?;
                    runner.finish(action.ticket());
                }
                Beat::Wait(wait) => {
                    transcript.command(&format!(
                        "wait {}",
                        Value::from(wait.duration().as_secs_f64())
                    ))?;
                    runner.finish(wait.ticket());
                }
                _ => {
                    transcript.end()?;
                    return Ok(true);
                }
            }
        }
        Err(Failure::new(
            format!("the talk has not ended after the limit of {limit} lines, menus and commands"),
            "look for a loop with no way out with `greenroom explore`, or raise `--limit`",
        ))
    }
}

pub fn assignment(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) = typed.split_once('=').ok_or("write it as `gold=5`")?;
    Ok((
        name.trim().trim_start_matches('$').to_owned(),
        value.to_owned(),
    ))
}

/// Asks until the fact takes the answer. An empty one leaves the fact as it is.
fn type_answer(action: &Action, state: &mut StoryState) -> io::Result<()> {
    let name = action.args().first().map(Value::to_string);
    let Some(name) = name.filter(|name| state.get(name).is_some()) else {
        return Ok(());
    };
    loop {
        let typed = improvising::ask("> ")?;
        if typed.is_empty() || set(state, &name, &typed).is_ok() {
            return Ok(());
        }
    }
}

/// Reads the value as the type that the fact has, so that `name=7` stays text.
pub fn set(state: &mut StoryState, name: &str, typed: &str) -> Outcome {
    let unquoted = typed
        .strip_prefix('"')
        .and_then(|inside| inside.strip_suffix('"'));
    let text = Value::from(unquoted.unwrap_or(typed));
    let wanted = state
        .get(name)
        .map_or(ValueType::Text, |value| value.value_type());
    let case_name = typed.rsplit('.').next().unwrap_or(typed);
    let case = state
        .story()
        .fact_cases(name)
        .find(|(case, _)| *case == case_name)
        .map(|(_, value)| value.clone());
    let value = case.or_else(|| text.convert(wanted)).unwrap_or(text);
    state
        .set(name, value)
        .map_err(|error| Failure::new(error.to_string(), format!("correct `--set {name}={typed}`")))
}

/// Refuses a name that is no talk's. `flag` is the option that gave it.
pub fn require_talk(story: &Story, talk: &str, flag: &str) -> Outcome {
    if story.has_talk(talk) {
        return Ok(());
    }
    let some: Vec<_> = story
        .talks()
        .take(5)
        .map(|name| format!("`{name}`"))
        .collect();
    let remedy = match story.suggest_talk(talk) {
        Some(close) => format!("did you mean `{flag} {close}`?"),
        None if some.is_empty() => "this story has no talks yet".to_owned(),
        None => format!("name one with `{flag}`, such as {}", some.join(", ")),
    };
    Err(Failure::new(format!("no talk is named `{talk}`"), remedy))
}

fn start(state: &StoryState, talk: &str) -> Outcome<Runner> {
    let mut runner = Runner::start(state, talk)
        .map_err(|error| Failure::new(error.to_string(), "name another with `--start`"))?;
    runner.show_empty_menus(true);
    Ok(runner)
}

fn locale(story: &Story, asked: Option<&Locale>) -> Locale {
    let locale = asked.unwrap_or(story.base_locale());
    let base = story.base_locale();
    if story.locales_for(locale).eq([base]) && base.language() != locale.language() {
        let has: Vec<_> = story.locales().map(Locale::as_str).collect();
        let message = format!(
            "this story has no text in `{locale}`, so it is shown in `{}`",
            story.base_locale()
        );
        note(
            Diagnostic::warning("locale", message)
                .with_remedy(format!("it has: {}", has.join(", "))),
        );
    }
    locale.clone()
}
