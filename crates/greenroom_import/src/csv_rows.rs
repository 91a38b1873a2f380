//! CSV as spreadsheets save it: any of four separators, titles above the header, ragged rows.

use std::{io::Read, ops::Range};

use csv::{Reader, ReaderBuilder, StringRecord};

/// A row of a CSV text.
#[derive(Debug)]
pub struct CsvRow {
    /// Its cells, without their quotes.
    pub cells: StringRecord,
    /// Where it is written, with its line ending.
    pub bytes: Range<usize>,
    /// As a spreadsheet counts: from 1, with empty rows.
    pub number: usize,
    /// Whether a quote opens in it and swallows the rest of the text.
    pub is_unclosed: bool,
}

/// The rows of `text` by each separator in turn. The right reading is the first that has a header.
pub fn csv_readings(text: &str) -> impl Iterator<Item = impl Iterator<Item = CsvRow>> {
    let separators = b",;\t|".iter();
    separators.map(|&separator| rows(text.as_bytes(), separator))
}

fn reader<R: Read>(text: R, separator: u8) -> Reader<R> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false);
    builder.flexible(true).from_reader(text)
}

fn rows(text: &[u8], separator: u8) -> impl Iterator<Item = CsvRow> {
    let (mut records, mut number) = (reader(text, separator), 0);
    std::iter::from_fn(move || {
        let (mut cells, after) = (StringRecord::new(), records.position().byte() as usize);
        if !records.read_record(&mut cells).ok()? {
            return None;
        }
        // The reader passes over empty lines, and may have stopped in the middle of a line ending.
        let is_ending = |byte: &&u8| b"\r\n".contains(byte);
        let start = after + text[after..].iter().take_while(is_ending).count();
        let gap = text[after.saturating_sub(1)..start].iter();
        number += gap.filter(|byte| **byte == b'\n').count().max(1);
        let bytes = start..records.position().byte() as usize;
        let swallows_another_row = || {
            let longer = text[start..].chain(&b"\n."[..]);
            reader(longer, separator).records().count() == 1
        };
        Some(CsvRow {
            is_unclosed: bytes.end == text.len() && swallows_another_row(),
            cells,
            bytes,
            number,
        })
    })
}
