//! The rows of a strings CSV, as spreadsheets hand it back.

use greenroom_story::source::{Checks, Span};
use greenroom_story::{Diagnostic, StoryBuilder};

use crate::yarn::ids::LINE_TAG;
use crate::{CsvRow, SourceFile, csv_readings};

/// How many rows, such as a title or Excel's `sep=;`, may stand above the header.
const MOST_ROWS_ABOVE_HEADER: usize = 20;

/// What Yarn Spinner puts before a translation whose original has changed.
const OUTDATED: &str = "(NEEDS UPDATE)";

pub(super) struct Row {
    /// Without `line:`.
    pub id: String,
    pub text: String,
    pub is_outdated: bool,
    pub span: Span,
}

#[derive(Clone, Copy)]
struct Columns {
    count: usize,
    id: usize,
    text: usize,
}

/// The rows that have a text and can be trusted. The others are reported.
pub(super) fn rows(source: &SourceFile, builder: &mut StoryBuilder) -> Vec<Row> {
    let file = builder.add_file(&source.path, source.text.clone(), Checks::Lenient);
    let below_header = |mut rows| Some((header(&mut rows)?, rows));
    let Some((columns, records)) = csv_readings(&source.text).find_map(below_header) else {
        let message = "this file has no header row with the columns `id` and `text`";
        let remedy = "export the strings file from Yarn Spinner, and keep its header";
        builder.report(
            file.span(0..0),
            Diagnostic::error("strings", message).with_remedy(remedy),
        );
        return Vec::new();
    };
    let mut rows = Vec::new();
    for record in records {
        let typed = source.text[record.bytes.clone()].trim_start();
        let span = file.span(record.bytes.end - typed.len()..record.bytes.end);
        let cell = |column| record.cells.get(column).unwrap_or_default().trim();
        let (id, mut text) = (cell(columns.id).trim_start_matches('#'), cell(columns.text));
        let is_outdated = text.starts_with(OUTDATED);
        while let Some(unmarked) = text.strip_prefix(OUTDATED) {
            text = unmarked.trim_start();
        }
        if let Some(warning) = slipped_cells(&record, typed, columns) {
            builder.report(span, warning);
        } else if !text.is_empty() {
            let id = id.strip_prefix(LINE_TAG).unwrap_or(id).to_owned();
            rows.push(Row {
                id,
                text: text.to_owned(),
                is_outdated,
                span,
            });
        }
    }
    rows
}

/// Reads up to the header, and gives its columns.
fn header(rows: &mut impl Iterator<Item = CsvRow>) -> Option<Columns> {
    rows.take(MOST_ROWS_ABOVE_HEADER + 1).find_map(|row| {
        let column = |name: &str| {
            let mut cells = row.cells.iter();
            cells.position(|cell| cell.trim().eq_ignore_ascii_case(name))
        };
        Some(Columns {
            count: row.cells.len(),
            id: column("id")?,
            text: column("text")?,
        })
    })
}

/// A row whose cells have slipped would silently give a wrong text.
fn slipped_cells(row: &CsvRow, typed: &str, columns: Columns) -> Option<Diagnostic> {
    let is_lopsided = typed.matches('"').count() % 2 == 1 || row.cells.len() != columns.count;
    let (message, remedy) = if is_lopsided && typed.trim_end().contains('\n') {
        (
            "a quote in this row is not closed, so it and the rows that it swallows are not used",
            "close it, and write a quote inside a cell twice",
        )
    } else if row
        .cells
        .iter()
        .skip(columns.count)
        .any(|cell| !cell.trim().is_empty())
    {
        (
            "this row has more cells than the header, so it is not used",
            "put a text that holds the separator between double quotes",
        )
    } else {
        return None;
    };
    Some(Diagnostic::warning("strings", message).with_remedy(remedy))
}
