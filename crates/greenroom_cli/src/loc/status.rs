//! `greenroom loc status` and `greenroom loc lock`.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use clap::ValueEnum;
use greenroom_story::Locale;
use serde::Serialize;

use super::language::{Language, State, difference, limit};
use crate::failure::{Failure, Outcome};
use crate::output::{counted, write_files};
use crate::story_path::StoryPath;
use crate::studio::catalog::{Catalog, Kind, Unit, id_of_key, message_of};
use crate::studio::{check_findings, home, percent};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The languages to report on [default: all that the story has].
    #[arg(long, value_name = "L", value_delimiter = ',')]
    locale: Vec<Locale>,
    /// Fail on any problem, or with `--check=missing,stale` on those kinds.
    #[arg(long, value_name = "KINDS", num_args = 0.., require_equals = true, value_delimiter = ',')]
    check: Option<Vec<Problem>>,
    /// Print one JSON array, with an object for each language.
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct LockArgs {
    #[command(flatten)]
    story: StoryPath,
    /// The language.
    #[arg(long, value_name = "L")]
    locale: Locale,
    /// Also accept these stale translations as they are. May be repeated.
    #[arg(long, value_name = "ID")]
    accept: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
enum Problem {
    Missing,
    Stale,
    Orphaned,
    Placeholders,
    Markup,
    Long,
    /// Words of Greenroom's dialogue box are missing. This fails a check only where it is named.
    Interface,
}

#[derive(Serialize)]
struct Finding {
    kind: Problem,
    id: String,
    detail: String,
}

#[derive(Serialize)]
struct Status {
    locale: Locale,
    total: usize,
    translated: usize,
    /// Translations whose source is not on record, so that they can never be found stale.
    unlocked: usize,
    /// How many words of Greenroom's dialogue box the language lacks.
    interface_missing: usize,
    problems: Vec<Finding>,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let (mut catalog, home) = (Catalog::new(&loaded), home(&args.story, &loaded));
    catalog.add_interface(loaded.story.locales().chain(&args.locale));
    let all = loaded
        .story
        .locales()
        .skip(1)
        .filter(|_| args.locale.is_empty());
    let statuses = all.chain(&args.locale).map(|locale| {
        Ok(status(
            &catalog,
            &Language::open(&loaded, &catalog, &home, locale)?,
        ))
    });
    let statuses = statuses.collect::<Outcome<Vec<_>>>()?;
    let printed = print(&statuses, args.json);
    let problems = statuses.iter().flat_map(|status| &status.problems);
    // A game may have a dialogue box of its own.
    let wants_interface = args
        .check
        .iter()
        .flatten()
        .any(|kind| *kind == Problem::Interface);
    let lacking = statuses
        .iter()
        .filter(|status| wants_interface && status.interface_missing > 0);
    let kinds = problems
        .map(|found| &found.kind)
        .chain(lacking.map(|_| &Problem::Interface));
    let remedy = "`greenroom loc export --todo` writes what is missing or stale";
    check_findings(args.check.as_deref(), kinds, "translations", remedy)?;
    Ok(printed?)
}

fn status(catalog: &Catalog, language: &Language) -> Status {
    let mut problems: Vec<_> = language
        .units(catalog)
        .flat_map(|unit| problems(catalog, language, unit))
        .collect();
    problems.extend(orphans(catalog, language));
    problems.sort_by_key(|found| found.kind);
    let required = || language.units(catalog).filter(|unit| unit.is_required());
    let translated = || required().filter(|unit| language.state(unit) == State::Translated);
    Status {
        locale: language.locale.clone(),
        total: required().count(),
        translated: translated().count(),
        unlocked: translated()
            .filter(|unit| !language.ledger.lines.contains_key(&unit.id))
            .count(),
        interface_missing: language
            .units(catalog)
            .filter(|unit| unit.kind == Kind::Interface && language.state(unit) == State::Missing)
            .count(),
        problems,
    }
}

fn problems(catalog: &Catalog, language: &Language, unit: &Unit) -> Vec<Finding> {
    let mut found = vec![match language.state(unit) {
        State::Missing => (
            Problem::Missing,
            unit.is_required().then(|| unit.source.words()),
        ),
        state => (
            Problem::Stale,
            (state == State::Stale).then(|| unit.source.words()),
        ),
    }];
    if let Some(translation) = language
        .translation(unit)
        .filter(|_| unit.kind != Kind::Part)
    {
        let excess = limit(catalog, unit).filter(|most| translation.length() > *most);
        found.extend([
            (
                Problem::Placeholders,
                difference(&unit.source.shown, &translation.shown),
            ),
            (
                Problem::Markup,
                difference(&unit.source.markup(), &translation.markup()),
            ),
            (
                Problem::Long,
                excess.map(|most| format!("{} characters, and {most} fit", translation.length())),
            ),
        ]);
    }
    let found = found.into_iter();
    found
        .filter_map(|(kind, detail)| {
            Some(Finding {
                kind,
                id: unit.id.clone(),
                detail: detail?,
            })
        })
        .collect()
}

/// A language may have terms and messages of its own, as long as something uses them.
fn orphans(catalog: &Catalog, language: &Language) -> Vec<Finding> {
    let (texts, base) = (&language.texts, catalog.texts(catalog.story.base_locale()));
    let references = texts
        .wordings
        .values()
        .flat_map(|wording| &wording.references);
    let used: HashSet<_> = references.map(|key| message_of(key)).collect();
    let is_orphan = |key: &&String| {
        let message = message_of(key);
        catalog.unit(key).or(catalog.unit(message)).is_none()
            && !base.wordings.contains_key(message)
            && !used.contains(message)
    };
    let finding = |key: &String| Finding {
        kind: Problem::Orphaned,
        id: id_of_key(key),
        detail: texts.wordings[key].words(),
    };
    texts.order.iter().filter(is_orphan).map(finding).collect()
}

fn print(statuses: &[Status], json: bool) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        serde_json::to_writer(&mut out, statuses)?;
        writeln!(out)?;
    } else if statuses.is_empty() {
        writeln!(out, "This story has no translations yet.")?;
    }
    for Status {
        locale,
        total,
        translated,
        unlocked,
        interface_missing,
        problems,
    } in statuses.iter().filter(|_| !json)
    {
        writeln!(
            out,
            "{locale}: {translated} of {total} translated ({}%)",
            percent(*translated, *total)
        )?;
        for Finding { kind, id, detail } in problems {
            let kind = serde_json::to_value(kind)?;
            writeln!(
                out,
                "  {:<12}  {id}: {}",
                kind.as_str().unwrap_or_default(),
                detail.replace(char::is_control, " ")
            )?;
        }
        if *interface_missing > 0 {
            let count = counted(*interface_missing, "text");
            writeln!(
                out,
                "  {:<12}  {count} of the dialogue box will be in English; `loc export --todo` has them",
                "interface"
            )?;
        }
        if *unlocked > 0 {
            let count = counted(*unlocked, "translation");
            writeln!(
                out,
                "  {count} cannot be found stale until you run `greenroom loc lock --locale {locale}`"
            )?;
        }
    }
    out.flush()
}

pub fn lock(args: &LockArgs) -> Outcome {
    let loaded = args.story.load_sources()?;
    let mut catalog = Catalog::new(&loaded);
    catalog.add_interface([&args.locale].into_iter());
    let mut language =
        Language::open(&loaded, &catalog, &home(&args.story, &loaded), &args.locale)?;
    let translated: Vec<_> = language
        .units(&catalog)
        .filter(|unit| language.translation(unit).is_some())
        .collect();
    if let Some(id) = args
        .accept
        .iter()
        .find(|id| !translated.iter().any(|unit| unit.id == **id))
    {
        let message = format!("`{}` has no translation with the id `{id}`", args.locale);
        return Err(Failure::new(
            message,
            "`greenroom loc status` lists the ids",
        ));
    }
    let (stale, current): (Vec<_>, Vec<_>) = translated
        .into_iter()
        .partition(|unit| language.state(unit) == State::Stale && !args.accept.contains(&unit.id));
    language.ledger.lines.extend(
        current
            .iter()
            .map(|unit| (unit.id.clone(), unit.revision())),
    );
    if !current.is_empty() {
        write_files(&[(language.ledger_path.clone(), language.ledger.to_bytes()?)])?;
    }
    let locked = counted(current.len(), "translation");
    Ok(writeln!(
        io::stdout(),
        "{}: locked {locked}, {} still stale",
        args.locale,
        stale.len()
    )?)
}
