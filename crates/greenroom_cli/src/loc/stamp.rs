//! A row's `revision` cell, which says what the row was when it was exported.

use std::fmt;

use greenroom_story::{Locale, tools::fingerprint};

#[derive(Clone, Default)]
pub struct Stamp {
    /// The revision of the source. It is empty in a sheet that we did not write.
    pub revision: String,
    /// The language, and a hash of the translation that the row had. Release 0.1 wrote neither.
    exported: Option<(Locale, String)>,
}

impl Stamp {
    pub fn new(revision: String, locale: &Locale, translation: &str) -> Self {
        let exported = Some((locale.clone(), fingerprint(translation.as_bytes())));
        Self { revision, exported }
    }

    /// `None` if the cell has anything else in it.
    pub fn parse(cell: &str) -> Option<Self> {
        let cell = cell.trim().to_lowercase();
        let is_hash =
            |text: &str| text.len() == 12 && text.bytes().all(|it| it.is_ascii_hexdigit());
        let (revision, exported) = match Vec::from_iter(cell.split('.'))[..] {
            [revision] => (revision, None),
            [revision, locale, hash] if is_hash(hash) => {
                (revision, Some((locale.parse().ok()?, hash.into())))
            }
            _ => return None,
        };
        is_hash(revision.strip_prefix('r')?).then(|| Self {
            revision: revision.into(),
            exported,
        })
    }

    pub fn locale(&self) -> Option<&Locale> {
        self.exported.as_ref().map(|(locale, _)| locale)
    }

    /// Whether this is the translation that the row went out with, if that is known.
    pub fn went_out_with(&self, locale: &Locale, translation: &str) -> Option<bool> {
        let (_, hash) = self.exported.as_ref().filter(|it| it.0 == *locale)?;
        Some(*hash == fingerprint(translation.as_bytes()))
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.revision)?;
        self.exported
            .iter()
            .try_for_each(|(locale, hash)| write!(f, ".{locale}.{hash}"))
    }
}
