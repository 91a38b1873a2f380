//! Language tags.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
    sync::{Arc, LazyLock},
};

use icu_locale::{
    LanguageIdentifier, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander, LocaleFallbacker,
};
use serde::{Deserialize, Serialize};

/// A language, perhaps with a script and a region: `en`, `pt-BR`, `zh-Hant`. The default is `en`.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Locale(Arc<Known>);

/// A tag, and what Unicode's CLDR says of it.
struct Known {
    tag: String,
    /// With old codes replaced: `he` for `iw`.
    modern: LanguageIdentifier,
    /// With its likely script and region.
    full: LanguageIdentifier,
    /// Itself, then what it inherits from: `es-MX`, `es-419`, `es`.
    ancestors: Vec<String>,
    has_usual_region: bool,
}

/// How well one locale's text serves a reader of another. Less is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Distance {
    Same,
    /// So many steps up.
    Ancestor(usize),
    /// The steps up to a shared ancestor, and whether it is not that language's usual region.
    Cousin(usize, bool),
    OtherScript,
}

/// Text that is not a language tag.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is not a language tag; write one such as `en`, `pt-BR` or `zh-Hant`")]
pub struct LocaleError(String);

impl Locale {
    /// The tag in its canonical form.
    pub fn as_str(&self) -> &str {
        &self.0.tag
    }

    /// The language alone: `pt` for `pt-BR`.
    pub fn language(&self) -> &str {
        self.as_str().split('-').next().unwrap_or_default()
    }

    /// Whether the language is written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        LocaleDirectionality::new_extended().is_right_to_left(&self.0.full)
    }

    pub(crate) fn identifier(&self) -> &LanguageIdentifier {
        &self.0.modern
    }

    pub(crate) fn ancestors(&self) -> &[String] {
        &self.0.ancestors
    }

    /// `None` if text in `other` is of no use to a reader of this one.
    pub(crate) fn distance_to(&self, other: &Self) -> Option<Distance> {
        let (ours, theirs) = (&*self.0, &*other.0);
        let steps_to = |tag: &String| ours.ancestors.iter().position(|own| own == tag);
        if self == other {
            Some(Distance::Same)
        } else if ours.full.script != theirs.full.script {
            let is_insisted_on = ours.modern.script.is_some() && theirs.modern.script.is_some();
            (ours.full.language == theirs.full.language && !is_insisted_on)
                .then_some(Distance::OtherScript)
        } else if let Some(steps) = theirs.ancestors.first().and_then(steps_to) {
            Some(Distance::Ancestor(steps))
        } else {
            let steps = theirs.ancestors.iter().find_map(steps_to)?;
            Some(Distance::Cousin(steps, !theirs.has_usual_region))
        }
    }
}

impl Known {
    fn of(tag: String) -> Self {
        // ICU refuses a language of five letters or more, and would know nothing of it.
        let mut modern = tag.parse().unwrap_or(icu_locale::Locale::UNKNOWN);
        LocaleCanonicalizer::new_extended().canonicalize(&mut modern);
        let (modern, expander) = (modern.id, LocaleExpander::new_extended());
        let mut full = modern.clone();
        expander.maximize(&mut full);
        let mut usual = LanguageIdentifier::from((full.language, full.script, None));
        expander.maximize(&mut usual);

        let fallbacker = LocaleFallbacker::new().for_config(Default::default());
        let (mut chain, mut ancestors) = (fallbacker.fallback_for((&modern).into()), Vec::new());
        while !chain.get().is_unknown() {
            ancestors.push(chain.get().to_string());
            chain.step();
        }
        Self {
            has_usual_region: usual.region == full.region,
            tag,
            modern,
            full,
            ancestors,
        }
    }
}

impl Default for Locale {
    fn default() -> Self {
        static ENGLISH: LazyLock<Locale> = LazyLock::new(|| Locale(Known::of("en".into()).into()));
        ENGLISH.clone()
    }
}

impl FromStr for Locale {
    type Err = LocaleError;

    /// Also reads `pt_BR`, and `zh-CHS` and `zh-CHT`, which are .NET's names for the two scripts.
    fn from_str(typed: &str) -> Result<Self, LocaleError> {
        let tag = match &*typed.to_ascii_lowercase().replace('_', "-") {
            "zh-chs" => "zh-Hans",
            "zh-cht" => "zh-Hant",
            _ => typed,
        };
        let parsed: unic_langid::LanguageIdentifier =
            tag.parse().map_err(|_| LocaleError(typed.into()))?;
        Ok(Self(Known::of(parsed.to_string()).into()))
    }
}

impl PartialEq for Locale {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.as_str() == other.as_str()
    }
}

impl Eq for Locale {}

impl PartialOrd for Locale {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Locale {
    fn cmp(&self, other: &Self) -> Ordering {
        self.as_str().cmp(other.as_str())
    }
}

impl Hash for Locale {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl TryFrom<String> for Locale {
    type Error = LocaleError;

    fn try_from(tag: String) -> Result<Self, LocaleError> {
        tag.parse()
    }
}

impl From<Locale> for String {
    fn from(locale: Locale) -> Self {
        locale.as_str().into()
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
