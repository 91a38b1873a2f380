//! One language's translations, and how each stands against its source.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use greenroom_import::Loaded;
use greenroom_story::{INTERFACE_WORDS, Locale, fluent_key};

use super::fluent_file::FluentFile;
use crate::failure::{Failure, Outcome};
use crate::studio::catalog::{Catalog, Kind, LANGUAGE_NAME, Texts, Unit};
use crate::studio::ledger::Ledger;
use crate::studio::wording::Wording;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Missing,
    /// The source has changed since it was translated.
    Stale,
    Translated,
}

pub struct Language {
    pub locale: Locale,
    pub texts: Texts,
    /// The revision of the source that each translation was made from, by id.
    pub ledger: Ledger<String>,
    pub ledger_path: PathBuf,
    /// The keys of the translations that Yarn Spinner has marked as out of date.
    outdated: HashSet<String>,
    /// Only the interface can be translated into the language that a story is written in.
    is_base: bool,
}

impl Language {
    pub fn open(loaded: &Loaded, catalog: &Catalog, home: &Path, locale: &Locale) -> Outcome<Self> {
        let is_base = locale == catalog.story.base_locale();
        if is_base && has_built_in_words(locale) {
            let message = format!("`{locale}` is the language that this story is written in");
            return Err(Failure::new(message, "name the language to translate into"));
        }
        let ledger_path = home.join("locales").join(format!("{locale}.lock.json"));
        let marked = loaded
            .origins
            .outdated
            .iter()
            .filter(|(of, _)| of == locale);
        let mut outdated = HashSet::from_iter(marked.map(|(_, id)| fluent_key(id).into_owned()));
        // A Fluent message replaces the row that has the mark.
        for (of, file) in &loaded.origins.fluent {
            if of == locale && !outdated.is_empty() {
                FluentFile::new(&file.text)
                    .messages()
                    .for_each(|key| _ = outdated.remove(key));
            }
        }
        Ok(Self {
            outdated,
            is_base,
            locale: locale.clone(),
            texts: catalog.texts(locale),
            ledger: Ledger::read(&ledger_path)?,
            ledger_path,
        })
    }

    /// Whether this language may have a text of its own for the unit.
    pub fn takes(&self, unit: &Unit) -> bool {
        !self.is_base || unit.key.starts_with("greenroom-")
    }

    /// The units that its translator is asked for.
    pub fn units<'c>(&self, catalog: &'c Catalog) -> impl Iterator<Item = &'c Unit> {
        let is_built_in = has_built_in_words(&self.locale);
        catalog
            .units
            .iter()
            .filter(move |unit| match unit.key.strip_prefix(LANGUAGE_NAME) {
                _ if unit.kind != Kind::Interface => !self.is_base,
                Some(tag) if tag != self.locale.as_str() => false,
                _ => !is_built_in || self.translation(unit).is_some(),
            })
    }

    pub fn translation(&self, unit: &Unit) -> Option<&Wording> {
        self.texts.wordings.get(&unit.key)
    }

    pub fn state(&self, unit: &Unit) -> State {
        match (self.translation(unit), self.ledger.lines.get(&unit.id)) {
            (None, _) => State::Missing,
            (_, Some(revision)) if *revision != unit.revision() => State::Stale,
            (_, None) if self.outdated.contains(&unit.key) => State::Stale,
            _ => State::Translated,
        }
    }
}

fn has_built_in_words(locale: &Locale) -> bool {
    INTERFACE_WORDS
        .iter()
        .any(|(tag, _)| *tag == locale.language())
}

/// How two sets of placeholders or tags differ, if they do.
pub fn difference(source: &BTreeSet<String>, translation: &BTreeSet<String>) -> Option<String> {
    let sides = [
        ("lacks", source, translation),
        ("adds", translation, source),
    ];
    let parts = sides.into_iter().filter_map(|(verb, has, lacks)| {
        let names: Vec<_> = has
            .difference(lacks)
            .map(|name| format!("`{name}`"))
            .collect();
        (!names.is_empty()).then(|| format!("{verb} {}", names.join(", ")))
    });
    Some(parts.collect::<Vec<_>>().join(" and ")).filter(|all| !all.is_empty())
}

/// The length that a writer has set with `#max:N`.
pub fn limit(catalog: &Catalog, unit: &Unit) -> Option<usize> {
    let line = catalog.line_of(unit).filter(|_| unit.is_required())?;
    catalog.tag(line, "max")?.parse().ok()
}
