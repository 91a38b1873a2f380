//! `greenroom loc import`.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_story::{Diagnostic, Locale, Severity, Story};

use super::changes::Changes;
use super::judge::{Accepted, Judge};
use super::language::{Language, State};
use super::returned::{self, Answer, Returned};
use crate::failure::{Failure, Outcome, note};
use crate::story_path::StoryPath;
use crate::studio::catalog::{Catalog, Unit, revision};
use crate::studio::home;

/// With one of these, a translator says that a stale translation is still right.
const APPROVALS: [&str; 7] = [
    "translated",
    "ok",
    "done",
    "final",
    "reviewed",
    "approved",
    "signed-off",
];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The translator's file: CSV, XLSX or XLIFF.
    file: PathBuf,
    /// Its language [default: the one that the file names].
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// Check the file and say what would change, but change nothing.
    #[arg(long)]
    dry_run: bool,
    /// Which to keep of a translation that both have changed since the export.
    #[arg(long, value_enum, value_name = "WHICH")]
    prefer: Option<Side>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Side {
    Sheet,
    Story,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let mut catalog = Catalog::new(&loaded);
    let returned = returned::read(&args.file, args.locale.as_ref())?;
    let home = home(&args.story, &loaded);
    let locale = locale(args, &returned, &loaded.story)?;
    catalog.add_interface([&locale].into_iter());
    let mut language = Language::open(&loaded, &catalog, &home, &locale)?;
    let mut judge = Judge::new(
        &catalog,
        args.file.display().to_string(),
        returned.is_untyped,
    );
    let mut accepted = judge.all(&returned.answers);
    if let Some(row) = accepted.iter().find(|row| !language.takes(row.unit)) {
        let message = format!(
            "`{locale}` is the language that `{}` is written in",
            row.unit.id
        );
        judge.report(
            Severity::Error,
            row.answer,
            (message, "name the language to translate into"),
        );
    }
    accepted.retain(|row| wins(row, &language, args.prefer, &mut judge));
    if judge.findings.has_errors() {
        note(format_args!("{}\n", judge.findings));
        return Err(Failure::new(
            "nothing was imported",
            "correct those rows, or empty their translations",
        ));
    }

    let (mut edits, mut new, mut stale) = (Vec::new(), 0, 0);
    for Accepted {
        unit,
        wording,
        answer,
    } in &accepted
    {
        let (state, before) = (language.state(unit), language.translation(unit));
        let is_changed = before.is_none_or(|before| before.cell != wording.cell);
        if is_changed {
            edits.push((
                &*unit.key,
                catalog.aliases(&unit.key).spell_out(&wording.cell),
            ));
        }
        new += usize::from(state == State::Missing);
        // An import that was cut short may have written the text already, and not yet the lock.
        let is_redone = answer.stamp.went_out_with(&language.locale, &wording.cell) == Some(false);
        if is_changed || is_redone || state != State::Stale || APPROVALS.contains(&&*answer.status)
        {
            language
                .ledger
                .lines
                .insert(unit.id.clone(), made_from(unit, answer));
        }
        let made_from = language.ledger.lines.get(&unit.id);
        stale += usize::from(made_from != Some(&unit.revision()));
    }
    let mut changes = Changes::translate(&loaded, &home, &language.locale, &edits)?;
    changes.check().inspect_err(|_| {
        let file = args.file.display();
        note(format_args!(
            "With `{file}` the story would not load, so nothing was imported.\n"
        ))
    })?;
    if !accepted.is_empty() {
        changes.put(language.ledger_path.clone(), language.ledger.to_bytes()?);
    }
    if !judge.findings.is_empty() {
        note(format_args!("{}\n", judge.findings));
    }
    if !args.dry_run {
        changes.write()?;
    }

    let mut out = io::stdout().lock();
    let (changed, same) = (edits.len() - new, accepted.len() - edits.len());
    writeln!(
        out,
        "{}: {new} new, {changed} changed, {same} unchanged, {stale} stale",
        language.locale
    )?;
    for path in changes.paths() {
        writeln!(
            out,
            "{} {}",
            if args.dry_run { "would write" } else { "wrote" },
            path.display()
        )?;
    }
    if let Some(path) = changes.new_story_file() {
        writeln!(
            out,
            "Load `{}` from now on: it lists the sources and their translations.",
            path.display()
        )?;
    }
    Ok(())
}

/// Whether a row is to be imported, by comparing it and the story with what was exported.
fn wins(row: &Accepted, language: &Language, prefer: Option<Side>, judge: &mut Judge) -> bool {
    let (id, stamp, theirs) = (&row.unit.id, &row.answer.stamp, &row.wording.cell);
    let ours = language.translation(row.unit).map(|it| &it.cell);
    let Some(ours) = ours.filter(|ours| *ours != theirs) else {
        return true;
    };
    let is_untouched = |text| stamp.went_out_with(&language.locale, text);
    match (is_untouched(ours), is_untouched(theirs), prefer) {
        (Some(true), ..) => true,
        (_, Some(true), _) => false,
        (.., Some(side)) => side == Side::Sheet,
        (Some(false), ..) => {
            let message =
                format!("`{id}` has become \"{ours}\" since the export, and this has \"{theirs}\"");
            let remedy = "make them agree, or add `--prefer sheet` or `--prefer story`";
            judge.report(Severity::Error, row.answer, (message, remedy));
            false
        }
        (None, ..) => {
            if !stamp.revision.is_empty() && stamp.locale().is_none() {
                let message = format!(
                    "this replaces \"{ours}\", and the sheet is too old to say which is newer"
                );
                judge.report(
                    Severity::Warning,
                    row.answer,
                    (message, "check that no correction is lost"),
                );
            }
            true
        }
    }
}

/// Translation tools add a region, so a file that says `de-DE` may be for `de`.
fn locale(args: &Args, returned: &Returned, story: &Story) -> Outcome<Locale> {
    let named: Vec<_> = returned.locales.iter().collect();
    let exported = BTreeSet::from_iter(returned.answers.iter().filter_map(|it| it.stamp.locale()));
    let has = |locale: &Locale| story.locales().any(|own| own == locale);
    let fits = |asked: &Locale, said: &Locale| {
        asked == said
            || [asked, said]
                .iter()
                .any(|one| one.as_str() == asked.language() && asked.language() == said.language())
    };
    let (message, remedy) = match (&args.locale, &named[..]) {
        (Some(asked), []) => return Ok(asked.clone()),
        (Some(asked), [said]) if fits(asked, said) => return Ok(asked.clone()),
        (None, [said]) => {
            let bare = story
                .locales()
                .find(|own| own.as_str() == said.language() && !has(said));
            let is_home = |bare: &Locale| {
                said.as_str()
                    .eq_ignore_ascii_case(&format!("{bare}-{bare}"))
            };
            match (exported.iter().find(|it| fits(it, said)), bare) {
                (Some(exported), _) => return Ok((*exported).clone()),
                (None, None) => return Ok((*said).clone()),
                (None, Some(bare)) if is_home(bare) => return Ok(bare.clone()),
                (None, Some(bare)) => (
                    format!("this file is in `{said}`, and the story has `{bare}`"),
                    "say which it is for, with `--locale`",
                ),
            }
        }
        (Some(asked), [said]) => (
            format!("this file is in `{said}`, not `{asked}`"),
            "correct `--locale`, or the file",
        ),
        (None, []) => (
            "this file does not say which language it is in".to_owned(),
            "add `--locale`",
        ),
        (_, [first, second, ..]) => (
            format!("this file has both `{first}` and `{second}`"),
            "split it into one for each language",
        ),
    };
    Err(Diagnostic::error("sheet", message)
        .in_file(args.file.display().to_string())
        .with_remedy(remedy)
        .into())
}

/// The revision of the source that the translator saw.
fn made_from(unit: &Unit, answer: &Answer) -> String {
    match (&*answer.stamp.revision, &*answer.source) {
        ("", "") => unit.revision(),
        ("", source) => revision(&unit.id, source),
        (revision, _) => revision.to_owned(),
    }
}
