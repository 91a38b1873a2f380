//! `greenroom vo status`.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use greenroom_story::{CLIP_EXTENSIONS, CLIP_FOLDER, Locale};
use serde::Serialize;

use super::session::{LOCK_ENDING, Session, State, Take, file_names};
use crate::failure::Outcome;
use crate::output::counted;
use crate::story_path::StoryPath;
use crate::studio::catalog::Catalog;
use crate::studio::{check_findings, home, percent};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The languages to report on [default: those with clips, or else the story's own].
    #[arg(long, value_name = "L", value_delimiter = ',')]
    locale: Vec<Locale>,
    /// Only this speaker's lines. May be repeated.
    #[arg(long, value_name = "NAME")]
    actor: Vec<String>,
    /// Fail on any problem, or with `--check=pickup,orphaned` on those kinds.
    #[arg(long, value_name = "KINDS", num_args = 0.., require_equals = true, value_delimiter = ',')]
    check: Option<Vec<Problem>>,
    /// Print one JSON array, with an object for each language.
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Problem {
    Pickup,
    Missing,
    Orphaned,
    Unlocked,
}

#[derive(Serialize)]
struct Finding {
    kind: Problem,
    /// A line's id, or an orphan's file name.
    id: String,
    detail: String,
}

#[derive(Default, Serialize)]
struct Coverage {
    lines: usize,
    /// The lines that have a clip and are no pickup.
    recorded: usize,
    words_to_record: usize,
}

#[derive(Serialize)]
struct Status {
    locale: Locale,
    #[serde(flatten)]
    all: Coverage,
    actors: BTreeMap<String, Coverage>,
    problems: Vec<Finding>,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let (catalog, home) = (Catalog::new(&loaded), home(&args.story, &loaded));
    let mut statuses = Vec::new();
    for locale in locales(args, &home, loaded.story.base_locale())? {
        let mut session = Session::open(&catalog, &home, &locale)?;
        session.cast(&args.actor)?;
        statuses.push(status(&session));
    }
    let printed = print(&statuses, args.json);
    let problems = statuses.iter().flat_map(|status| &status.problems);
    let kinds = problems.map(|found| &found.kind);
    let remedy = "`greenroom vo script --todo` writes what is left to record";
    check_findings(args.check.as_deref(), kinds, "recordings", remedy)?;
    Ok(printed?)
}

fn locales(args: &Args, home: &Path, base: &Locale) -> Outcome<BTreeSet<Locale>> {
    let mut locales = BTreeSet::from_iter(args.locale.iter().cloned());
    if locales.is_empty() {
        let names = file_names(&home.join(CLIP_FOLDER))?;
        let found = names
            .iter()
            .filter_map(|name| name.trim_end_matches(LOCK_ENDING).parse::<Locale>().ok());
        // A folder such as `masters` is a well-formed tag too.
        locales.extend(found.filter(|locale| locale.language().len() <= 3));
    }
    if locales.is_empty() {
        locales.insert(base.clone());
    }
    Ok(locales)
}

fn status(session: &Session) -> Status {
    let (mut all, mut actors) = (Coverage::default(), BTreeMap::new());
    for take in &session.takes {
        let is_recorded = matches!(session.state(take), State::Recorded | State::Unlocked);
        for coverage in [&mut all, actors.entry(take.actor.to_owned()).or_default()] {
            coverage.lines += 1;
            coverage.recorded += usize::from(is_recorded);
            coverage.words_to_record += if is_recorded { 0 } else { take.words() };
        }
    }
    let orphans = session.orphans.iter().map(|name| Finding {
        kind: Problem::Orphaned,
        id: name.clone(),
        detail: match name
            .rsplit('.')
            .next()
            .is_some_and(|kind| CLIP_EXTENSIONS.contains(&kind))
        {
            true => "no line plays this file".into(),
            false => format!(
                "a clip's name ends in one of: {}",
                CLIP_EXTENSIONS.join(", ")
            ),
        },
    });
    let mut problems: Vec<_> = session
        .takes
        .iter()
        .filter_map(|take| problem(session, take))
        .chain(orphans)
        .collect();
    problems.sort_by_key(|found| found.kind);
    Status {
        locale: session.locale.clone(),
        all,
        actors,
        problems,
    }
}

fn problem(session: &Session, take: &Take) -> Option<Finding> {
    let now = match &take.spoken {
        Some(text) => format!("{}: {text}", take.actor),
        None => format!("{} (not translated)", take.actor),
    };
    let (kind, detail) = match session.state(take) {
        State::Recorded => return None,
        State::Missing => (Problem::Missing, now),
        State::Unlocked => (Problem::Unlocked, now),
        State::Pickup => {
            let then = &session.ledger.lines[take.id];
            (
                Problem::Pickup,
                format!("{now} (recorded as {}: {})", then.actor, then.text),
            )
        }
    };
    Some(Finding {
        kind,
        id: take.id.to_owned(),
        detail,
    })
}

fn print(statuses: &[Status], json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        serde_json::to_writer(&mut out, statuses)?;
        writeln!(out)?;
    }
    let shown = |Coverage {
                     lines,
                     recorded,
                     words_to_record,
                 }: &Coverage| {
        let words = counted(*words_to_record, "word");
        format!(
            "{recorded} of {lines} recorded ({}%), {words} to go",
            percent(*recorded, *lines)
        )
    };
    for Status {
        locale,
        all,
        actors,
        problems,
    } in statuses.iter().filter(|_| !json)
    {
        writeln!(out, "{locale}: {}", shown(all))?;
        for (actor, coverage) in actors {
            writeln!(out, "  {actor}: {}", shown(coverage))?;
        }
        for Finding { kind, id, detail } in problems {
            let kind = serde_json::to_value(kind)?;
            writeln!(
                out,
                "  {:<8}  {id}: {detail}",
                kind.as_str().unwrap_or_default()
            )?;
        }
    }
    out.flush()
}
