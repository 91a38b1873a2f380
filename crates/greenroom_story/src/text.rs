//! The text store: every line and message, in every locale.

pub(crate) mod fluent;
pub(crate) mod key;
mod marked;
pub(crate) mod markup;
pub(crate) mod number_options;
mod numbers;
pub(crate) mod pages;
mod percent;
mod plural;
mod pseudo;
mod tag;
pub(crate) mod template;
mod variants;

use std::{borrow::Cow, collections::BTreeMap, ops::Range};

use crate::{
    Locale, Value,
    arena::{Ix, KeyIx, Map, Set},
    graph::{self, Graph},
    locale::Distance,
};
pub(crate) use marked::Marked;
use markup::MarkupSpan;
use variants::Variants;

/// A line as a player reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct LineText {
    text: String,
    spans: Vec<MarkupSpan>,
    locale: Locale,
}

impl LineText {
    /// The text, with values put in and markup taken out.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The markup, in the order in which it opens.
    pub fn spans(&self) -> &[MarkupSpan] {
        &self.spans
    }

    /// The locale that the text came from, which is not the one asked for if that lacks it.
    pub fn locale(&self) -> &Locale {
        &self.locale
    }
}

pub(crate) struct Texts {
    /// The base locale's first.
    pub catalogs: Vec<Catalog>,
    pub fallbacks: BTreeMap<Locale, Vec<Locale>>,
    open_pages: pages::OpenPages,
}

/// The text of one locale.
pub(crate) struct Catalog {
    pub locale: Locale,
    entries: Vec<Entry>,
    /// All text that needs no Fluent resolver, end to end.
    arena: String,
    /// Stands in for `arena` in a pack, where the base locale's is the start of the file. It is
    /// checked as it is read, since checking it whole would hold up the opening.
    packed: Vec<u8>,
    pub fluent: fluent::Messages,
    /// A pack's pages, by number.
    pub deflated: Map<usize, Box<[u8]>>,
    /// The catalogs to try for this locale, itself first.
    chain: Vec<usize>,
}

#[derive(Clone, Default)]
pub(crate) enum Entry {
    #[default]
    Missing,
    /// Shown exactly as stored.
    Plain(Range<u32>),
    /// Has markup, escapes or `{0}`.
    Template(Range<u32>),
    Fluent,
}

impl Default for Texts {
    fn default() -> Self {
        Self::new(Locale::default())
    }
}

impl Texts {
    pub fn new(base: Locale) -> Self {
        Self {
            catalogs: vec![Catalog::new(base)],
            fallbacks: BTreeMap::new(),
            open_pages: pages::OpenPages::default(),
        }
    }

    pub fn base(&self) -> &Catalog {
        &self.catalogs[0]
    }

    pub fn locales(&self) -> impl Iterator<Item = &Locale> {
        self.catalogs.iter().map(|catalog| &catalog.locale)
    }

    /// The index of a locale's catalog, which is made if need be.
    pub fn open(&mut self, locale: &Locale) -> usize {
        let found = self.locales().position(|known| known == locale);
        found.unwrap_or_else(|| {
            self.catalogs.push(Catalog::new(locale.clone()));
            self.catalogs.len() - 1
        })
    }

    /// Call once every locale is in.
    pub fn seal(&mut self) {
        for index in 0..self.catalogs.len() {
            self.catalogs[index].chain = self.negotiate(&self.catalogs[index].locale);
            self.catalogs[index].arena.shrink_to_fit();
            self.catalogs[index].packed.shrink_to_fit();
        }
    }

    /// The catalogs to try: the locale's own and its relatives', those of the fallbacks that the
    /// story names, the same languages in another script, and the base.
    pub fn negotiate(&self, locale: &Locale) -> Vec<usize> {
        let mut named = self.fallbacks.iter();
        let named = self.fallbacks.get(locale).or_else(|| {
            named.find_map(|(of, list)| (of.as_str() == locale.language()).then_some(list))
        });
        let wanted = [locale].into_iter().chain(named.into_iter().flatten());
        let mut ranked = Vec::new();
        for (preference, wanted) in wanted.enumerate() {
            ranked.extend(self.locales().enumerate().filter_map(|(index, known)| {
                let distance = wanted.distance_to(known)?;
                let is_last_resort = distance == Distance::OtherScript;
                Some((
                    is_last_resort,
                    preference,
                    distance,
                    known.ancestors().len(),
                    known,
                    index,
                ))
            }));
        }
        ranked.sort();
        let chain = ranked.into_iter().map(|(.., index)| index).chain([0]);
        Vec::from_iter(Set::from_iter(chain))
    }

    /// The catalogs to try for any locale, whether or not the story has it.
    #[inline]
    fn chain(&self, locale: &Locale) -> Cow<'_, [usize]> {
        match self.catalogs.iter().find(|known| known.locale == *locale) {
            Some(catalog) => Cow::Borrowed(&catalog.chain),
            None if locale.is_pseudo() => Cow::Borrowed(&[0]),
            None => Cow::Owned(self.negotiate(locale)),
        }
    }

    /// The first answer along a locale's fallback chain.
    #[inline]
    fn first<'a, T>(
        &'a self,
        locale: &Locale,
        answer: impl Fn(&'a Catalog) -> Option<T>,
    ) -> Option<T> {
        (self.chain(locale).iter()).find_map(|index| answer(&self.catalogs[*index]))
    }

    pub fn line(
        &self,
        graph: &Graph,
        line: &graph::Line,
        values: &[Value],
        locale: &Locale,
    ) -> LineText {
        self.marked(graph, line, values, locale)
            .finish(line.is_woven, locale)
    }

    #[inline]
    pub fn marked(
        &self,
        graph: &Graph,
        line: &graph::Line,
        values: &[Value],
        locale: &Locale,
    ) -> Marked<'_> {
        let found = self.first(locale, |catalog| {
            self.read(catalog, line.text, |page, entry| {
                let marked = match entry {
                    Entry::Missing => return None,
                    Entry::Plain(range) => {
                        return Some(Marked::plain(page.slice(range), &catalog.locale));
                    }
                    Entry::Template(range) => template::fill(page.slice(range), values),
                    Entry::Fluent => page.format(graph, line, values)?,
                };
                Some(Marked::new(
                    numbers::localise(marked, &catalog.locale),
                    &catalog.locale,
                ))
            })
        });
        found.unwrap_or_else(|| Marked::plain(graph.keys.names.get(line.text), &self.base().locale))
    }

    /// How many blanks a line is in the base locale, if it is nothing else. The flow goes by that
    /// locale, so that it is the same in all.
    pub fn blank_length(
        &self,
        graph: &Graph,
        line: &graph::Line,
        values: &[Value],
    ) -> Option<usize> {
        self.marked(graph, line, values, &self.base().locale)
            .blank_length()
    }

    /// Those of a line's text in the base locale.
    pub fn variants(&self, line: &graph::Line) -> Variants {
        Variants::of(match self.base().entry(line.text) {
            Entry::Template(range) if line.is_woven => self.base().slice(range),
            _ => "",
        })
    }

    /// Of a text as it is stored in the base locale.
    pub fn length(&self, key: KeyIx) -> usize {
        match self.base().entry(key) {
            Entry::Plain(range) | Entry::Template(range) => range.len(),
            Entry::Missing | Entry::Fluent => 0,
        }
    }

    pub fn message(
        &self,
        key: KeyIx,
        id: &str,
        locale: &Locale,
        args: &[(&str, Value)],
    ) -> Option<String> {
        self.first(locale, |catalog| {
            self.read(catalog, key, |page, entry| match entry {
                Entry::Missing => None,
                Entry::Plain(range) | Entry::Template(range) => Some(page.slice(range).into()),
                Entry::Fluent => {
                    let args = Vec::from_iter(args.iter().map(|(name, value)| (*name, value)));
                    let marked = page.fluent.format(id, &args, &catalog.locale)?;
                    Some(numbers::localise(marked, &catalog.locale).replace(template::FENCES, ""))
                }
            })
        })
        .map(|text| locale.disguise(text))
    }
}

impl Catalog {
    fn new(locale: Locale) -> Self {
        Self {
            entries: Vec::new(),
            arena: String::new(),
            packed: Vec::new(),
            fluent: fluent::Messages::default(),
            deflated: Map::default(),
            chain: vec![0],
            locale,
        }
    }

    pub fn entry(&self, key: KeyIx) -> &Entry {
        self.entries.get(key.get()).unwrap_or(&Entry::Missing)
    }

    pub fn has(&self, key: KeyIx) -> bool {
        !matches!(self.entry(key), Entry::Missing)
    }

    /// Only a forged pack has text that is not UTF-8.
    #[inline]
    pub fn slice(&self, range: &Range<u32>) -> &str {
        let range = range.start as usize..range.end as usize;
        match self.packed.is_empty() {
            true => &self.arena[range],
            false => str::from_utf8(&self.packed[range]).unwrap_or_default(),
        }
    }

    /// A line whose text is a Fluent message. Inlined, its set-up would be paid for by plain lines.
    #[inline(never)]
    fn format(&self, graph: &Graph, line: &graph::Line, values: &[Value]) -> Option<String> {
        let names = line.args.of(&graph.args).iter().map(|arg| &*arg.name);
        let args = Vec::from_iter(names.zip(values));
        let id = graph.keys.names.get(line.text);
        self.fluent.format(id, &args, &self.locale)
    }

    pub fn reserve(&mut self, entries: usize, bytes: usize) {
        self.entries.reserve(entries);
        self.arena.reserve(bytes);
    }

    pub fn store(&mut self, text: &str) -> Range<u32> {
        self.arena.push_str(text);
        let end = u32::try_from(self.arena.len()).expect("memory runs out first");
        end - text.len() as u32..end
    }

    #[inline]
    pub fn insert(&mut self, key: KeyIx, entry: Entry) {
        if self.entries.len() == key.get() {
            return self.entries.push(entry);
        }
        if self.entries.len() < key.get() {
            self.entries.resize(key.get() + 1, Entry::Missing);
        }
        self.entries[key.get()] = entry;
    }
}
