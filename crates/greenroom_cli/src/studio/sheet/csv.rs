//! CSV that a spreadsheet opens safely, and CSV as one saves it.

use std::io;

use csv::{Terminator, WriterBuilder};
use greenroom_import::CsvRow;

use super::{Cell, Row, Table};

/// A spreadsheet would run these as formulas. An apostrophe goes before them, and before any that
/// already have some, so that taking one off is always right.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ', '\t', '\r', '\n'])
        .starts_with(['=', '+', '-', '@'])
}

pub fn write(table: &Table) -> io::Result<Vec<u8>> {
    // Without the mark, Excel takes the file for the machine's old code page.
    let start = Vec::from("\u{FEFF}");
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .from_writer(start);
    writer.write_record(table.columns.iter().map(|column| &column.title))?;
    for row in &table.rows {
        let guarded = |text: &String| format!("{}{text}", if needs_guard(text) { "'" } else { "" });
        writer.write_record(row.iter().map(guarded))?;
    }
    writer.into_inner().map_err(|error| error.into_error())
}

/// The rows, and the number of the row in which a quote opens and never closes.
pub fn read(records: impl Iterator<Item = CsvRow>) -> (Vec<Row>, Option<usize>) {
    let (mut rows, mut unclosed) = (Vec::new(), None);
    for record in records {
        unclosed = record.is_unclosed.then_some(record.number);
        let mut row = Row {
            number: record.number,
            ..Row::default()
        };
        for (column, text) in record.cells.iter().enumerate() {
            // After a space, the file's own quotes cannot be told from a writer's.
            if text.starts_with(" \"") && text.ends_with('"') {
                row.cells.insert(
                    column,
                    Cell::Converted("a quotation, with a space before its quote"),
                );
                continue;
            }
            let text = text.trim_start_matches(' ');
            row.put(
                column,
                text.strip_prefix('\'')
                    .filter(|rest| needs_guard(rest))
                    .unwrap_or(text),
            );
        }
        if !row.cells.is_empty() {
            rows.push(row);
        }
    }
    (rows, unclosed)
}
