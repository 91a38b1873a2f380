//! `greenroom vo script`.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_story::{CLIP_EXTENSIONS, Diagnostic, Locale, clip_stem, fluent_key};

use super::session::{Session, State, Take};
use crate::failure::{Failure, Outcome, note};
use crate::output::{counted, spare_the_story, write_files};
use crate::story_path::StoryPath;
use crate::studio::catalog::Catalog;
use crate::studio::sheet::{Column, Table, csv, xlsx};
use crate::studio::{home, warn_of_untagged};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The folder to write to, one file an actor.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The language to record [default: the story's own].
    #[arg(long, value_name = "L")]
    locale: Option<Locale>,
    /// Only this speaker. May be repeated.
    #[arg(long, value_name = "NAME")]
    actor: Vec<String>,
    /// Only pickups and lines with no clip.
    #[arg(long)]
    todo: bool,
    /// A sheet for the engineer, or plain text to read from.
    #[arg(long, default_value = "csv")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Xlsx,
    Txt,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    let catalog = Catalog::new(&loaded);
    let locale = args.locale.as_ref().unwrap_or(loaded.story.base_locale());
    let mut session = Session::open(&catalog, &home(&args.story, &loaded), locale)?;
    session.cast(&args.actor)?;
    warn_of_untagged(&catalog);
    warn(
        &session,
        |take| take.spoken.is_none(),
        &format!("have no text in `{locale}`, and are left out"),
        "translate them first",
    );
    let remedy = "give each a `.spoken` text that always fits, or tag it `#novoice`";
    warn(
        &session,
        |take| take.varies,
        "change as the game runs, which a clip cannot",
        remedy,
    );

    let endless = catalog
        .readings
        .endless
        .iter()
        .map(|first| &catalog.script[*first]);
    let endless = endless.filter(|line| catalog.tag(line, "novoice").is_none());
    let endless = Vec::from_iter(endless.map(|line| format!("`{}`", line.written.id)));
    if !endless.is_empty() {
        let message = format!(
            "these lines can go on in too many ways to record, and are left out: {}",
            endless.join(", ")
        );
        note(
            Diagnostic::warning("voice", message)
                .with_remedy("write them as whole lines, or tag them `#novoice`"),
        );
    }

    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for take in session.takes.iter().filter(|take| take.spoken.is_some()) {
        if !args.todo || matches!(session.state(take), State::Missing | State::Pickup) {
            parts.entry(take.actor).or_default().push(take);
        }
    }
    let (mut names, mut report, mut files) = (HashSet::new(), String::new(), Vec::new());
    for (actor, takes) in &parts {
        let table = table(&catalog, &session, takes);
        let (extension, bytes) = match args.format {
            Format::Csv => ("csv", csv::write(&table)?),
            Format::Txt => ("txt", reading(actor, &table).into_bytes()),
            Format::Xlsx => (
                "xlsx",
                xlsx::write(&table).map_err(|error| {
                    Failure::new(
                        format!("this does not fit a workbook: {error}"),
                        "use `--format csv`",
                    )
                })?,
            ),
        };
        let path = args
            .out
            .join(format!("{}.{extension}", file_name(actor, &mut names)));
        spare_the_story(&loaded, &path)?;
        let words = counted(takes.iter().map(|take| take.words()).sum(), "word");
        report += &format!(
            "wrote {}: {}, {words}\n",
            path.display(),
            counted(takes.len(), "line")
        );
        files.push((path, bytes));
    }
    write_files(&files)?;
    if parts.is_empty() {
        report += "There is nothing to record.\n";
    }
    Ok(io::stdout().write_all(report.as_bytes())?)
}

fn warn(session: &Session, applies: fn(&Take) -> bool, what: &str, remedy: &str) {
    let ids: Vec<_> = session
        .takes
        .iter()
        .filter(|take| applies(take))
        .map(|take| format!("`{}`", take.id))
        .collect();
    if !ids.is_empty() {
        note(
            Diagnostic::warning("voice", format!("these lines {what}: {}", ids.join(", ")))
                .with_remedy(remedy),
        );
    }
}

/// The actor's name where that is safe, and no other has it on a file system that ignores case.
fn file_name(actor: &str, taken: &mut HashSet<String>) -> String {
    let actor = actor.trim_matches(['{', '}']);
    let bare = actor.to_lowercase().replace(
        |c: char| !c.is_ascii() && c.is_alphanumeric() || c == ' ',
        "_",
    );
    if clip_stem(&bare) == bare && taken.insert(actor.to_lowercase()) {
        return actor.to_owned();
    }
    clip_stem(&format!("{actor} "))
}

fn table(catalog: &Catalog, session: &Session, takes: &[&Take]) -> Table {
    let wording = |title| Column {
        is_right_to_left: session.locale.is_right_to_left(),
        ..Column::text(title, 48)
    };
    let columns = vec![
        Column::text("file", 28),
        Column::text("scene", 18),
        wording("cue"),
        wording("line"),
        Column::text("direction", 32),
        Column::count("words"),
        Column::text("status", 10),
        wording("subtitle"),
        Column::text("id", 22),
    ];
    let rows = takes.iter().map(|take| {
        let notes = catalog
            .unit(&fluent_key(take.line.text_id))
            .map(|unit| unit.notes.join("\n"));
        let status = match session.state(take) {
            State::Recorded | State::Unlocked => "recorded",
            State::Pickup => "pickup",
            State::Missing => "new",
        };
        vec![
            format!("{}.{}", take.stem, CLIP_EXTENSIONS[0]),
            catalog.scene(take.line).to_owned(),
            catalog
                .cue(take.line, Some((&session.locale, &session.texts)))
                .unwrap_or_default(),
            take.spoken.clone().unwrap_or_default(),
            notes.unwrap_or_default(),
            take.words().to_string(),
            status.to_owned(),
            take.subtitle
                .clone()
                .filter(|_| take.subtitle != take.spoken)
                .unwrap_or_default(),
            take.id.to_owned(),
        ]
    });
    Table {
        columns,
        rows: rows.collect(),
    }
}

fn reading(actor: &str, table: &Table) -> String {
    let (mut text, mut last_scene) = (format!("{actor}\n"), None);
    for row in &table.rows {
        let [file, scene, cue, line, direction, words, status, ..] = &row[..] else {
            continue;
        };
        if last_scene.replace(scene) != Some(scene) {
            text += &format!("\n== {scene} ==\n");
        }
        text += &format!("\n{file} ({status}, words: {words})\n");
        for (lead, part) in [
            ("  Cue: ", cue),
            ("  Direction: ", direction),
            ("      ", line),
        ] {
            if !part.is_empty() {
                text += &format!("{lead}{}\n", part.replace('\n', " / "));
            }
        }
    }
    text
}
