//! Takes in text, and checks that every line has some.

use std::cell::LazyCell;

use super::StoryBuilder;
use crate::{
    Diagnostic, Locale, Value,
    arena::KeyIx,
    fluent_key,
    source::Span,
    text::{
        Entry, markup,
        template::{self, Piece},
    },
};

/// A translation with `{0}` in it, to be compared with its line once that is known.
pub(super) struct Translation {
    key: KeyIx,
    last_argument: usize,
    span: Span,
}

fn last_argument(text: &str) -> Option<usize> {
    let arguments = template::pieces(text).filter_map(|piece| match piece {
        Piece::Argument(index, _) | Piece::Variants(index) => Some(index),
        _ => None,
    });
    arguments.max()
}

/// No line has more values than this, whatever its text says.
const MOST_ARGUMENTS: usize = 1_000;

#[doc(hidden)]
impl StoryBuilder {
    /// Gives a line its text in a locale, in the form of [`Line::text`](crate::source::Line::text).
    ///
    /// Outside the base locale, a Fluent file that is added later may replace it.
    pub fn add_text(&mut self, locale: &Locale, line_id: &str, text: &str, span: Span) {
        let (catalog, key) = (self.texts.open(locale), self.graph.keys.mention(line_id));
        self.insert_text(catalog, key, text, span);
        if catalog > 0 {
            self.imported.insert((catalog, key));
        }
        if let Some(last_argument) = last_argument(text) {
            self.translations.push(Translation {
                key,
                last_argument,
                span,
            });
        }
    }

    /// Says what players read for a speaker in a locale, unless that is known already.
    pub fn add_speaker_name(&mut self, locale: &Locale, speaker: &str, shown: &str) {
        let key = self.graph.keys.mention(&format!("speaker-{speaker}"));
        let catalog = self.texts.open(locale);
        let catalog = &mut self.texts.catalogs[catalog];
        if !catalog.has(key) {
            let entry = Entry::Plain(catalog.store(shown));
            catalog.insert(key, entry);
        }
    }

    /// Names the locales to try, in order, for text that `locale` and its relatives lack, before
    /// the base locale: Spanish for Catalan, say.
    pub fn set_fallbacks(&mut self, locale: &Locale, fallbacks: &[Locale]) {
        self.texts
            .fallbacks
            .insert(locale.clone(), fallbacks.into());
    }

    pub(super) fn insert_text(&mut self, catalog: usize, key: KeyIx, text: &str, span: Span) {
        let stored = self.texts.catalogs[catalog].store(text);
        if template::is_plain(text) {
            return self.insert_entry(catalog, key, Entry::Plain(stored), span);
        }
        self.insert_entry(catalog, key, Entry::Template(stored), span);
        // A fragment's markup may be closed in another.
        let is_woven = self.graph.keys[key].is_some_and(|line| self.graph.lines[line].is_woven);
        if is_woven || !text.contains('[') {
            return;
        }
        let count = last_argument(text).map_or(0, |last| last.min(MOST_ARGUMENTS) + 1);
        let marked = template::fill(text, &vec![Value::from(markup::UNKNOWN); count]);
        if let Some(problem) = markup::parse(&marked, &self.texts.catalogs[catalog].locale).problem
        {
            let problem = problem.replace(markup::UNKNOWN, "{...}");
            let warning = Diagnostic::warning("markup", format!("broken markup: {problem}"))
                .with_remedy("it is shown as typed; mend the tag, or write `\\[` for a bracket");
            self.report(span, warning);
        }
    }

    pub(super) fn insert_entry(&mut self, catalog: usize, key: KeyIx, entry: Entry, span: Span) {
        let catalog = &mut self.texts.catalogs[catalog];
        // A name in a Fluent file may replace one that an importer found.
        if catalog.has(key) && !self.graph.keys.name(key).starts_with("speaker-") {
            let (id, locale) = (self.graph.keys.name(key), &catalog.locale);
            let message = format!("`{id}` has two texts in `{locale}`");
            let error = Diagnostic::error("duplicate-text", message).with_remedy("remove one");
            self.findings.report(span, error);
        }
        catalog.insert(key, entry);
    }

    pub(super) fn check_texts(&mut self) {
        let Self {
            graph,
            texts,
            findings,
            translations,
            ..
        } = self;
        let base = texts.base();
        let with_text = || graph.keys.indices().filter(|key| base.has(*key));
        let all = LazyCell::new(|| Vec::from_iter(with_text()));
        let left_over =
            LazyCell::new(|| Vec::from_iter(with_text().filter(|key| graph.keys[*key].is_none())));
        for line in graph.lines.items.iter().filter(|line| !base.has(line.text)) {
            let (id, is_shadow) = (graph.keys.name(line.text), line.text != line.id);
            // A misspelt id leaves its text over, and a shadow wants a line that has text.
            let known = if is_shadow {
                all.iter()
            } else {
                left_over.iter()
            };
            let remedy = findings.suggestion(id, known.map(|key| graph.keys.name(*key).as_str()));
            let error = if is_shadow {
                Diagnostic::error(
                    "unknown-line",
                    format!("no line with text has the id `{id}`"),
                )
                .with_remedy(remedy.unwrap_or_else(|| "name the line that this one repeats".into()))
            } else {
                let add = || {
                    format!(
                        "add `{} = ...` to a Fluent file of that locale",
                        fluent_key(id)
                    )
                };
                Diagnostic::error(
                    "missing-text",
                    format!("`{id}` has no text in `{}`", base.locale),
                )
                .with_remedy(remedy.unwrap_or_else(add))
            };
            findings.report(graph.nodes[line.node].span, error);
        }
        for Translation {
            key,
            last_argument,
            span,
        } in translations.drain(..)
        {
            let count = graph.keys[key].map(|line| graph.lines[line].args.of(&graph.args).len());
            if let Some(count) = count.filter(|count| last_argument >= *count) {
                let message = format!(
                    "this text uses `{{{last_argument}}}`, but its line has {count} value(s)"
                );
                let warning = Diagnostic::warning("unknown-argument", message)
                    .with_remedy("it is shown as typed; values count from `{0}`");
                findings.report(span, warning);
            }
        }
    }
}
