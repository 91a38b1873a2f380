//! Which rows of a returned file can be trusted, and whose they are.

use std::collections::HashMap;

use greenroom_story::{Diagnostic, Diagnostics, Severity};

use super::converted;
use super::language::difference;
use super::returned::Answer;
use super::stamp::Stamp;
use crate::studio::catalog::{Catalog, Kind, Unit, revision};
use crate::studio::wording::Wording;

/// A row that can be trusted.
pub struct Accepted<'a> {
    pub unit: &'a Unit,
    pub wording: Wording,
    pub answer: &'a Answer,
}

pub struct Judge<'a> {
    catalog: &'a Catalog<'a>,
    by_id: HashMap<&'a str, &'a Unit>,
    by_revision: HashMap<String, &'a Unit>,
    file: String,
    is_untyped: bool,
    pub findings: Diagnostics,
}

/// What is wrong with a row, and what to do.
type Doubt = (String, &'static str);

impl<'a> Judge<'a> {
    pub fn new(catalog: &'a Catalog, file: String, is_untyped: bool) -> Self {
        Self {
            catalog,
            by_id: catalog.units.iter().map(|unit| (&*unit.id, unit)).collect(),
            by_revision: catalog
                .units
                .iter()
                .map(|unit| (unit.revision(), unit))
                .collect(),
            file,
            is_untyped,
            findings: Diagnostics::default(),
        }
    }

    pub fn report(&mut self, severity: Severity, answer: &Answer, (message, remedy): Doubt) {
        let finding = Diagnostic::new(severity, "sheet", format!("{}: {message}", answer.place));
        self.findings
            .push(finding.in_file(&self.file).with_remedy(remedy));
    }

    pub fn all(&mut self, answers: &'a [Answer]) -> Vec<Accepted<'a>> {
        let (mut accepted, mut places) = (Vec::<Accepted>::new(), HashMap::new());
        for answer in answers {
            let row = match self.one(answer) {
                Ok(Some(row)) => row,
                Ok(None) => continue,
                Err(doubt) => {
                    self.report(Severity::Error, answer, doubt);
                    continue;
                }
            };
            match accepted.get(*places.entry(&row.unit.key).or_insert(accepted.len())) {
                None => accepted.push(row),
                Some(first) if first.wording.cell == row.wording.cell => {}
                Some(first) => {
                    let message = format!(
                        "`{}` has another translation in {}",
                        row.unit.id, first.answer.place
                    );
                    self.report(Severity::Error, answer, (message, "keep one"));
                }
            }
        }
        accepted
    }

    fn one(&mut self, answer: &'a Answer) -> Result<Option<Accepted<'a>>, Doubt> {
        if let Some(doubt) = &answer.doubt {
            return Err((
                doubt.clone(),
                "type the translation again, as text in its own cell",
            ));
        }
        self.check_cells(answer)?;
        let by_revision = self.by_revision.get(&answer.stamp.revision).copied();
        if answer.is_draft {
            let message =
                "it is marked as still needing translation, so its text is not used".into();
            self.report(
                Severity::Warning,
                answer,
                (message, "confirm it in the translation tool"),
            );
        }
        if answer.translation.is_empty() {
            if by_revision
                .is_some_and(|unit| !answer.source.is_empty() && answer.source != unit.source.cell)
            {
                let message = "the source has been changed, and there is no translation".into();
                self.report(
                    Severity::Warning,
                    answer,
                    (
                        message,
                        "if that is the translation, move it to its own column",
                    ),
                );
            }
            return Ok(None);
        }
        let id = &answer.id;
        let by_id = self
            .by_id
            .get(&**id)
            .or_else(|| self.by_id.get(id.strip_prefix("line:")?))
            .copied();
        let unit = match (by_id, by_revision) {
            (Some(named), Some(other)) if named.key != other.key => {
                let message = format!(
                    "the id is `{id}`, but the rest of the row belongs to `{}`",
                    other.id
                );
                return Err((
                    message,
                    "some columns were sorted or moved without the others; undo that",
                ));
            }
            // A spreadsheet may have made a number of the id.
            (Some(unit), _) | (None, Some(unit)) => unit,
            // The row is as it was exported, so its line has been cut since.
            _ if revision(id, &answer.source) == answer.stamp.revision => {
                let message =
                    format!("`{id}` is no longer in the story, so its translation is not used");
                self.report(
                    Severity::Warning,
                    answer,
                    (message, "if it only has a new id, correct the row"),
                );
                return Ok(None);
            }
            _ if id.is_empty() => {
                return Err(("this translation has no id".into(), "put its id back"));
            }
            _ => {
                return Err((
                    format!("no text has the id `{id}`"),
                    "correct the id, or remove the row",
                ));
            }
        };
        let wording = self.wording(unit, answer)?;
        Ok(Some(Accepted {
            unit,
            wording,
            answer,
        }))
    }

    /// A stray quote makes one cell of all that lies between it and the next.
    fn check_cells(&self, answer: &Answer) -> Result<(), Doubt> {
        let words = answer.translation.split([',', ';', '\t', '|', '\n']);
        let mut later_starts = answer
            .translation
            .split('\n')
            .skip(1)
            .filter_map(|line| line.split_once([',', ';', '\t', '|']));
        let is_row =
            |(start, rest): (&str, &str)| self.by_id.contains_key(start) && !rest.starts_with(' ');
        if words
            .into_iter()
            .filter_map(Stamp::parse)
            .any(|stamp| self.by_revision.contains_key(&stamp.revision))
            || later_starts.any(is_row)
        {
            let remedy = "put the whole cell in quotes, and double each quote inside it";
            return Err(("this translation has other cells inside it".into(), remedy));
        }
        Ok(())
    }

    fn wording(&mut self, unit: &Unit, answer: &Answer) -> Result<Wording, Doubt> {
        let (id, cell) = (&unit.id, &answer.translation);
        if converted::is_error(&unit.source.cell, cell) {
            let message = format!("the spreadsheet has turned `{id}` into a formula's error");
            return Err((message, "type the translation again, after an apostrophe"));
        } else if self.is_untyped && converted::is_date_or_number(&unit.source.cell, cell) {
            let message = format!(
                "`{cell}` for `{id}` looks like a date or a number that a spreadsheet made"
            );
            return Err((
                message,
                "use the .xlsx export, whose cells stay text, or write it as `{\"1/2\"}`",
            ));
        }
        let has_letters = |text: &str| text.contains(char::is_alphabetic);
        let is_garbled = cell.contains('\u{FFFD}') && !unit.source.cell.contains('\u{FFFD}');
        if is_garbled
            || (cell.contains("????") && !has_letters(cell) && has_letters(&unit.source.cell))
        {
            let message = format!("the letters of `{id}` were lost when the file was saved");
            return Err((
                message,
                "save the translator's own copy as UTF-8 or as .xlsx",
            ));
        }
        let wording = Wording::parse(cell, self.catalog.aliases(&unit.key)).map_err(|reason| {
            let remedy = "copy placeholders and plural forms from the source, and write a plain brace as `{\"{\"}`";
            (format!("the braces in `{id}` cannot be read: {reason}"), remedy)
        })?;
        let placeholders = difference(&unit.source.shown, &wording.shown);
        let markup = difference(&unit.source.markup(), &wording.markup());
        for how in placeholders
            .into_iter()
            .chain(markup)
            .filter(|_| unit.kind != Kind::Part)
        {
            self.report(
                Severity::Warning,
                answer,
                (format!("`{id}` {how}"), "compare it with the source"),
            );
        }
        Ok(wording)
    }
}
