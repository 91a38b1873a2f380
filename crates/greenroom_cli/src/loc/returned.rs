//! A file as a translator returns it, whatever has become of its layout.

use std::collections::BTreeSet;
use std::path::Path;

use greenroom_story::{Diagnostic, Locale, decode_source, limits};

use super::stamp::Stamp;
use super::xliff;
use crate::failure::Outcome;
use crate::studio::read_file;
use crate::studio::sheet::{Cell, Row, csv, xlsx};

/// How many rows, such as a title or Excel's `sep=;`, may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 30;

#[derive(Default)]
pub struct Returned {
    /// The languages that it says it is in.
    pub locales: BTreeSet<Locale>,
    pub answers: Vec<Answer>,
    /// Whether it is CSV, which does not say what is text and what has become a date.
    pub is_untyped: bool,
}

/// One row or unit. What it lacks is empty.
#[derive(Default)]
pub struct Answer {
    pub place: String,
    pub id: String,
    pub source: String,
    pub translation: String,
    pub status: String,
    pub stamp: Stamp,
    /// Why it cannot be trusted.
    pub doubt: Option<String>,
    /// Whether a tool has put text in it, and says that it still needs translating.
    pub is_draft: bool,
}

/// `locale` picks among the columns of a sheet that has several languages.
pub fn read(path: &Path, locale: Option<&Locale>) -> Outcome<Returned> {
    let (name, bytes) = (path.display().to_string(), read_file(path)?);
    let refuse = |message: String, remedy: &str| {
        Diagnostic::error("sheet", message)
            .in_file(&name)
            .with_remedy(remedy)
    };
    let mut returned = Returned::default();
    let sheets = match &bytes[..] {
        [b'P', b'K', 3, 4, ..] if bytes.len() <= limits::SOURCE_BYTES => xlsx::read(&bytes)
            .map_err(|error| {
                refuse(
                    format!("this workbook cannot be read: {error}"),
                    "save it as .xlsx or CSV",
                )
            })?,
        [0xD0, 0xCF, ..] => Err(refuse(
            "this is an old or encrypted workbook".into(),
            "save it as .xlsx, with no password",
        ))?,
        _ => {
            let text = decode_source(&name, bytes)?;
            if text.trim_start().starts_with('<') {
                return Ok(xliff::read(&name, &text)?);
            }
            let (rows, unclosed) = greenroom_import::csv_readings(&text)
                .map(csv::read)
                .find(|(rows, _)| header(rows).is_some())
                .unwrap_or_default();
            if let Some(row) = unclosed {
                let message = format!("row {row}: a quote is never closed");
                Err(refuse(
                    message,
                    "put the whole cell in quotes, and double each quote inside it",
                ))?;
            }
            returned.is_untyped = true;
            vec![(String::new(), rows)]
        }
    };
    let mut has_header = false;
    for (sheet, rows) in &sheets {
        let Some(at) = header(rows) else { continue };
        let place = |row: &Row| match sheets.len() {
            1 => format!("row {}", row.number),
            _ => format!("sheet `{sheet}`, row {}", row.number),
        };
        let columns = Columns::of(&rows[at], locale).map_err(|(message, remedy)| {
            refuse(format!("{}: {message}", place(&rows[at])), remedy)
        })?;
        has_header = true;
        returned.locales.extend(columns.locale.clone());
        let repeats_header = |row: &Row| {
            rows[at]
                .cells
                .keys()
                .all(|column| row.text(*column) == rows[at].text(*column))
        };
        let body = rows[at + 1..].iter().filter(|row| !repeats_header(row));
        returned
            .answers
            .extend(body.map(|row| columns.answer(row, place(row))));
    }
    if !has_header {
        let message = "this file has no header row with the columns `id` and `translation`";
        Err(refuse(
            message.into(),
            "put back the first row of the exported sheet",
        ))?;
    }
    Ok(returned)
}

#[derive(Clone, PartialEq)]
enum Title {
    Id,
    Source,
    /// With the language that the title names.
    Translation(Option<Locale>),
    /// A language's tag alone.
    Language(Locale),
    Status,
    Revision,
    Other,
}

fn title(text: &str) -> Title {
    let text = text.trim().to_lowercase();
    let (word, rest) = text.split_at(
        text.find(|c: char| !c.is_alphabetic())
            .unwrap_or(text.len()),
    );
    let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
    // Any word of letters is a well-formed tag, but those in use start with two or three.
    let language = |tag: &str| {
        tag.parse::<Locale>()
            .ok()
            .filter(|found| found.language().len() <= 3)
    };
    match (word, rest) {
        ("id" | "key", "") | ("line" | "string", "id") => Title::Id,
        ("status" | "state", "") => Title::Status,
        ("revision", "") => Title::Revision,
        ("source", _) if rest.is_empty() || language(rest).is_some() => Title::Source,
        ("translation" | "target", "" | "text") => Title::Translation(None),
        ("translation" | "target", _) => {
            language(rest).map_or(Title::Other, |found| Title::Translation(Some(found)))
        }
        _ => language(&text).map_or(Title::Other, Title::Language),
    }
}

fn titles(row: &Row) -> impl Iterator<Item = (usize, Title)> {
    row.cells
        .keys()
        .map(|column| (*column, title(row.text(*column))))
}

fn is_header(row: &Row) -> bool {
    let has = |wanted: fn(&Title) -> bool| titles(row).any(|(_, title)| wanted(&title));
    has(|title| *title == Title::Id)
        && has(|title| matches!(title, Title::Translation(_) | Title::Language(_)))
}

fn header(rows: &[Row]) -> Option<usize> {
    rows.iter().take(MOST_ROWS_ABOVE_HEADER).position(is_header)
}

struct Columns {
    id: Option<usize>,
    source: Option<usize>,
    translation: usize,
    status: Option<usize>,
    revision: Option<usize>,
    last: usize,
    locale: Option<Locale>,
}

impl Columns {
    fn of(header: &Row, wanted: Option<&Locale>) -> Result<Self, (String, &'static str)> {
        let titles: Vec<_> = titles(header).collect();
        let all = |is: &dyn Fn(&Title) -> bool| {
            titles
                .iter()
                .filter(|(_, title)| is(title))
                .collect::<Vec<_>>()
        };
        let twice = |first: usize, second: usize| {
            let message = format!(
                "the columns `{}` and `{}` could mean the same",
                header.text(first),
                header.text(second)
            );
            (
                message,
                "remove or rename one, or name the language with `--locale`",
            )
        };
        let only = |kind: Title| match all(&|title| *title == kind)[..] {
            [(first, _), (second, _), ..] => Err(twice(*first, *second)),
            ref found => Ok(found.first().map(|(column, _)| *column)),
        };
        let mut candidates = all(&|title| match title {
            Title::Translation(Some(found)) | Title::Language(found) => Some(found) == wanted,
            title => *title == Title::Translation(None) && wanted.is_some(),
        });
        if candidates.is_empty() {
            candidates = all(&|title| matches!(title, Title::Translation(_)));
        }
        let (translation, locale) = match candidates[..] {
            [(column, Title::Translation(locale))] => (*column, locale.clone()),
            [(column, _)] => (*column, wanted.cloned()),
            [(first, _), (second, _), ..] => return Err(twice(*first, *second)),
            [] => {
                return Err((
                    "no column is named `translation`".into(),
                    "name it so, or give its language with `--locale`",
                ));
            }
        };
        Ok(Self {
            id: only(Title::Id)?,
            source: only(Title::Source)?,
            translation,
            status: only(Title::Status)?,
            revision: only(Title::Revision)?,
            last: titles.last().map_or(0, |(column, _)| *column),
            locale,
        })
    }

    fn answer(&self, row: &Row, place: String) -> Answer {
        let text = |column: Option<usize>| column.map_or("", |column| row.text(column)).to_owned();
        let revision = text(self.revision);
        let stamp = Stamp::parse(&revision);
        let has_revision = stamp.is_some();
        // A revision in its own column, after the translation, shows that nothing has slid along.
        let is_aligned = has_revision && self.revision > Some(self.translation);
        let has_spilled = row.cells.keys().any(|column| *column > self.last)
            || !(revision.is_empty() || has_revision);
        let doubt = match row.cells.get(&self.translation) {
            Some(Cell::Converted(into)) => Some(format!("the spreadsheet has turned the translation into {into}")),
            Some(_) if has_spilled && !is_aligned => {
                Some("its cells do not line up with the header, as happens when a separator in a text is not quoted".into())
            }
            _ => None,
        };
        Answer {
            place,
            id: text(self.id).trim().to_owned(),
            source: text(self.source),
            translation: row.text(self.translation).to_owned(),
            status: text(self.status).trim().to_lowercase(),
            stamp: stamp.unwrap_or_default(),
            doubt,
            is_draft: false,
        }
    }
}
