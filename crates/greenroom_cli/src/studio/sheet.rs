//! Tables as CSV and XLSX, in which every cell is text and stays so.

pub mod csv;
pub mod xlsx;

use std::collections::BTreeMap;

pub struct Column {
    pub title: String,
    /// In characters.
    pub width: u8,
    /// Whether it holds counts, which people will want to add up.
    pub is_count: bool,
    pub is_right_to_left: bool,
}

impl Column {
    pub fn text(title: impl Into<String>, width: u8) -> Self {
        Self {
            title: title.into(),
            width,
            is_count: false,
            is_right_to_left: false,
        }
    }

    pub fn count(title: &str) -> Self {
        Self {
            is_count: true,
            ..Self::text(title, 11)
        }
    }
}

/// A table to write.
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
}

/// A row that has been read, and is not empty.
#[derive(Default)]
pub struct Row {
    /// From 1, as a spreadsheet numbers it.
    pub number: usize,
    /// The cells that are not empty, by column.
    pub cells: BTreeMap<usize, Cell>,
}

pub enum Cell {
    Text(String),
    /// What a spreadsheet has turned text into, such as "a date".
    Converted(&'static str),
}

impl Row {
    /// Empty if the cell is, or if it is no longer text.
    pub fn text(&self, column: usize) -> &str {
        match self.cells.get(&column) {
            Some(Cell::Text(text)) => text,
            _ => "",
        }
    }

    fn put(&mut self, column: usize, text: &str) {
        let text = tidy(text);
        if !text.trim().is_empty() {
            self.cells.insert(column, Cell::Text(text));
        }
    }
}

/// With one kind of line ending, and no blank space around it.
pub fn tidy(text: &str) -> String {
    text.trim_matches(super::wording::is_blank)
        .replace("\r\n", "\n")
        .replace('\r', "\n")
}
