//! A pack's text, in pages. The base locale's plain text is always at hand, since the flow and
//! saves go by it. All else stays deflated until a line on its page is shown.

use std::sync::{Arc, Mutex, PoisonError};

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use super::{Catalog, Entry, Texts};
use crate::{
    Diagnostic, Locale,
    arena::{Ix, KeyIx},
    builder::fluent::read_alone,
    keys::Keys,
    pack::{
        Flaw, ensure,
        records::{self, Page, Record},
    },
};

/// This is the format.
const KEYS_A_PAGE: usize = 256;
/// Inflated.
const MOST_BYTES: usize = 4 * 1024 * 1024;
const PAGES_KEPT: usize = 32;
const LEVEL: u8 = 6;

/// The pages that were read last, each with its number, the latest last.
#[derive(Default)]
pub(crate) struct OpenPages(Mutex<Vec<(usize, Arc<Catalog>)>>);

impl OpenPages {
    fn get(&self, catalog: &Catalog, number: usize) -> Option<Arc<Catalog>> {
        let (bytes, locale) = (catalog.deflated.get(&number)?, &catalog.locale);
        let mut pages = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            (pages.iter()).rposition(|(its, page)| *its == number && page.locale == *locale);
        let page = match found {
            Some(place) => pages.remove(place).1,
            // Only a forged page gets past the checksum and fails here. Its lines fall back.
            None => {
                Arc::new(inflate(bytes, locale).unwrap_or_else(|| Catalog::new(locale.clone())))
            }
        };
        if pages.len() == PAGES_KEPT {
            pages.remove(0);
        }
        pages.push((number, page.clone()));
        Some(page)
    }
}

fn inflate(bytes: &[u8], locale: &Locale) -> Option<Catalog> {
    let bytes = decompress_to_vec_with_limit(bytes, MOST_BYTES).ok()?;
    let page: Page = postcard::from_bytes(&bytes).ok()?;
    let (mut catalog, mut end) = (Catalog::new(locale.clone()), 0);
    catalog.append(&page.entries, &mut end);
    catalog.fill(page.text.into(), end).ok()?;
    catalog.fluent.add(read_alone(page.fluent)?);
    Some(catalog)
}

impl Texts {
    /// Gives `read` a key's entry, with the catalog or the page that holds its text.
    #[inline]
    pub(super) fn read<T>(
        &self,
        catalog: &Catalog,
        key: KeyIx,
        read: impl FnOnce(&Catalog, &Entry) -> T,
    ) -> T {
        let entry = catalog.entry(key);
        let page = match entry {
            Entry::Missing | Entry::Fluent => self.open_pages.get(catalog, key.get() / KEYS_A_PAGE),
            Entry::Plain(_) | Entry::Template(_) => None,
        };
        let (holder, entry) = match page.as_deref() {
            Some(page) => (page, page.entry(KeyIx::new(key.get() % KEYS_A_PAGE))),
            None => (catalog, entry),
        };
        read(holder, entry)
    }
}

impl Catalog {
    /// Adds entries whose text follows `end`, and moves that on.
    pub fn append(&mut self, entries: &[records::Entry], end: &mut u32) {
        let mut next = |length: u32| {
            let start = std::mem::replace(end, end.saturating_add(length));
            start..*end
        };
        self.entries
            .extend(entries.iter().map(|entry| match *entry {
                records::Entry::Missing => Entry::Missing,
                records::Entry::Plain(length) => Entry::Plain(next(length)),
                records::Entry::Template(length) => Entry::Template(next(length)),
                records::Entry::Fluent => Entry::Fluent,
            }));
    }

    /// Takes the text of the entries that have been appended up to `end`.
    pub fn fill(&mut self, text: Vec<u8>, end: u32) -> Result<(), Flaw> {
        self.packed = text;
        ensure(
            self.packed.len() == end as usize,
            "its text has the wrong length",
        )
    }

    /// The entries of these keys, and their text end to end.
    fn gather(&self, keys: &[KeyIx]) -> (Vec<records::Entry>, String) {
        let mut text = String::new();
        let mut add = |range| {
            text.push_str(self.slice(range));
            self.slice(range).len() as u32
        };
        let entries = keys.iter().map(|key| match self.entry(*key) {
            Entry::Missing => records::Entry::Missing,
            Entry::Plain(range) => records::Entry::Plain(add(range)),
            Entry::Template(range) => records::Entry::Template(add(range)),
            Entry::Fluent => records::Entry::Fluent,
        });
        (entries.collect(), text)
    }
}

/// Gives `put` the records of every locale, and returns the base locale's plain text.
pub(crate) fn write(
    texts: &Texts,
    keys: &Keys,
    mut put: impl FnMut(Record),
) -> Result<String, Diagnostic> {
    use records::Entry::{Fluent, Missing};
    let (all, mut base) = (Vec::from_iter(keys.indices()), String::new());
    for (place, catalog) in texts.catalogs.iter().enumerate() {
        for (number, own) in all.chunks(KEYS_A_PAGE).enumerate() {
            let (mut entries, mut text) = catalog.gather(own);
            if place == 0 {
                put(Record::Entries(entries.clone()));
                base += &std::mem::take(&mut text);
                let plain = entries.iter_mut().filter(|entry| **entry != Fluent);
                plain.for_each(|entry| *entry = Missing);
            }
            if entries.iter().all(|entry| *entry == Missing) {
                continue;
            }
            let messages = own.iter().zip(&entries).filter(|(_, it)| **it == Fluent);
            let page = Page {
                fluent: &(catalog.fluent).excerpt(messages.map(|(key, _)| keys.names.get(*key))),
                text: &text,
                entries,
            };
            let bytes = records::encode(&page, Vec::new());
            if bytes.len() > MOST_BYTES {
                return Err(too_long(keys.names.get(own[0]), &catalog.locale));
            }
            let deflated = compress_to_vec(&bytes, LEVEL);
            put(Record::Deflated(place as u32, number as u32, &deflated));
        }
    }
    Ok(base)
}

fn too_long(id: &str, locale: &Locale) -> Diagnostic {
    let limit = MOST_BYTES / (1024 * 1024);
    let message = format!(
        "the {KEYS_A_PAGE} texts from `{id}` on come to more than the limit of {limit} MiB in `{locale}`"
    );
    Diagnostic::error("limit", message).with_remedy("split the longest into several lines")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{StoryBuilder, pack};

    #[test]
    fn only_the_pages_that_were_read_last_are_open() {
        let [english, german, french] = ["en", "de", "fr"].map(|it| it.parse::<Locale>().unwrap());
        let ids = Vec::from_iter((0..=PAGES_KEPT * KEYS_A_PAGE).map(|n| format!("m{n}")));
        let mut builder = StoryBuilder::new(english.clone());
        for locale in [&english, &german, &french] {
            for id in &ids {
                builder.add_text(locale, id, locale.as_str(), Default::default());
            }
        }
        let bytes = pack::write(
            &builder.finish().unwrap().0,
            &Default::default(),
            &[],
            str::to_owned,
        );
        let (facts, functions) = Default::default();
        let reader = pack::Reader::new(bytes.unwrap(), pack::Declared { facts, functions });
        let story = reader.unwrap().finish(str::to_owned).unwrap().0;
        assert!(
            story.texts.catalogs[1..]
                .iter()
                .all(|it| it.arena.is_empty() && it.packed.is_empty())
        );

        for (locale, count) in [(&english, 0), (&german, PAGES_KEPT), (&french, PAGES_KEPT)] {
            for id in &ids {
                assert_eq!(story.message(id, locale, &[]).unwrap(), locale.as_str());
            }
            let open = story.texts.open_pages.0.lock().unwrap();
            assert!(open.len() == count && open.iter().all(|(_, page)| page.locale == *locale));
        }
    }
}
