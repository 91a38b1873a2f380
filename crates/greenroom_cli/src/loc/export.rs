//! `greenroom loc export`.

use std::io::{self, Write};
use std::path::PathBuf;

use greenroom_story::Locale;

use super::language::{Language, State, limit};
use super::stamp::Stamp;
use super::xliff;
use crate::failure::{Failure, Outcome};
use crate::output::{counted, spare_the_story, write_files};
use crate::story_path::StoryPath;
use crate::studio::catalog::{Catalog, Kind, LANGUAGE_NAME, SPOKEN, Unit};
use crate::studio::sheet::{Column, Table, csv, xlsx};
use crate::studio::{home, warn_of_untagged};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    story: StoryPath,
    /// The language to translate into. It may be new to the story.
    #[arg(long, value_name = "L")]
    locale: Locale,
    /// The file to write. Its extension gives the format: .csv, .xlsx, .xlf or .xliff.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Only what is missing or stale.
    #[arg(long)]
    todo: bool,
    /// Leave out the words of Greenroom's dialogue box, for a game that has its own.
    #[arg(long)]
    no_interface: bool,
}

/// One text, with all that its translator is told.
pub struct Entry<'a> {
    pub unit: &'a Unit,
    pub translation: &'a str,
    pub state: State,
    pub speaker: String,
    pub context: String,
    pub budget: usize,
    /// The length that a writer has set.
    pub limit: Option<usize>,
    pub stamp: Stamp,
}

pub fn run(args: &Args) -> Outcome {
    let loaded = args.story.load_sources()?;
    spare_the_story(&loaded, &args.out)?;
    let mut catalog = Catalog::new(&loaded);
    if !args.no_interface {
        catalog.add_interface([&args.locale].into_iter());
    }
    let language = Language::open(&loaded, &catalog, &home(&args.story, &loaded), &args.locale)?;
    let mut entries: Vec<_> = language
        .units(&catalog)
        .map(|unit| entry(&catalog, &language, unit))
        .collect();
    entries.retain(|entry| !args.todo || entry.state != State::Translated);

    let base = loaded.story.base_locale();
    let extension = args
        .out
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let bytes = match &*extension {
        "csv" => csv::write(&table(&entries, base, &args.locale))?,
        "xlsx" => xlsx::write(&table(&entries, base, &args.locale)).map_err(|error| {
            Failure::new(
                format!("this does not fit a workbook: {error}"),
                "export CSV or XLIFF",
            )
        })?,
        "xlf" | "xliff" => xliff::write(&entries, base, &args.locale).into_bytes(),
        _ => {
            let message = format!(
                "`{}` does not say which format to write",
                args.out.display()
            );
            return Err(Failure::new(message, "end it in `.csv`, `.xlsx` or `.xlf`"));
        }
    };
    warn_of_untagged(&catalog);
    write_files(&[(args.out.clone(), bytes)])?;
    let due = entries
        .iter()
        .filter(|entry| entry.state != State::Translated)
        .count();
    let all = counted(entries.len(), "text");
    Ok(writeln!(
        io::stdout(),
        "wrote {}: {all}, {due} to translate",
        args.out.display()
    )?)
}

fn entry<'a>(catalog: &Catalog, language: &'a Language, unit: &'a Unit) -> Entry<'a> {
    let (story, length) = (catalog.story, unit.source.length());
    let speaker = catalog.line_of(unit).and_then(|line| line.speaker_label());
    let translation = language
        .translation(unit)
        .map_or("", |wording| &wording.cell);
    Entry {
        unit,
        translation,
        limit: limit(catalog, unit),
        stamp: Stamp::new(unit.revision(), &language.locale, translation),
        state: language.state(unit),
        speaker: speaker
            .map(|name| story.speaker_name(name, story.base_locale()))
            .unwrap_or_default(),
        context: context(catalog, unit),
        // Short texts grow most in translation.
        budget: limit(catalog, unit).unwrap_or((length * 3 / 2).max(length + 10)),
    }
}

fn context(catalog: &Catalog, unit: &Unit) -> String {
    let line = match unit.kind {
        Kind::Line(index) => &catalog.script[index],
        Kind::Message => return "Interface text.".into(),
        Kind::Interface if unit.key.starts_with(LANGUAGE_NAME) => {
            return "What the language with this tag calls itself, such as Deutsch for de.".into();
        }
        Kind::Interface => return "Interface text of the dialogue box.".into(),
        Kind::Speaker => return "A speaker's name. Leave it empty to keep the original.".into(),
        Kind::Part if unit.key.ends_with(&format!(".{SPOKEN}")) => {
            return "What the actor says for the line above. Leave it empty if that is the subtitle.".into();
        }
        Kind::Part => return "Other texts put this in, or choose their wording by it.".into(),
    };
    let kind = if line.written.is_option {
        "An option"
    } else {
        "A line"
    };
    let mut parts = vec![format!("{kind} in {}.", catalog.scene(line))];
    parts.extend(catalog.cue(line, None).map(|cue| format!("After: {cue}")));
    parts.extend(
        line.computed_speaker
            .iter()
            .map(|it| format!("The speaker is {it}, so their name can change.")),
    );
    let computed = line.values.iter().filter(|value| value.fact.is_none());
    parts.extend(computed.map(|value| format!("${} is {}", value.variable, value.expression)));
    parts.join("\n")
}

fn table(entries: &[Entry], base: &Locale, locale: &Locale) -> Table {
    let wording = |title, locale: &Locale| Column {
        is_right_to_left: locale.is_right_to_left(),
        ..Column::text(format!("{title} ({locale})"), 56)
    };
    let columns = vec![
        Column::text("id", 22),
        Column::text("speaker", 14),
        wording("source", base),
        wording("translation", locale),
        Column::text("status", 11),
        Column::count("max length"),
        Column::text("context", 44),
        Column::text("notes", 36),
        Column::text("revision", 15),
    ];
    let rows = entries.iter().map(|entry| {
        let status = match entry.state {
            State::Missing => "missing",
            State::Stale => "stale",
            State::Translated => "translated",
        };
        vec![
            entry.unit.id.clone(),
            entry.speaker.clone(),
            entry.unit.source.cell.clone(),
            entry.translation.to_owned(),
            status.to_owned(),
            entry.budget.to_string(),
            entry.context.clone(),
            entry.unit.notes.join("\n"),
            entry.stamp.to_string(),
        ]
    });
    Table {
        columns,
        rows: rows.collect(),
    }
}
