//! A locale's plural categories.

use fixed_decimal::Decimal;
use icu_locale::{LanguageIdentifier, langid};
use icu_plurals::{PluralCategory, PluralRuleType, PluralRules};

use crate::Locale;

/// The category follows the digits that are shown: `1.0` is not `one` in English.
pub(super) fn category(digits: &str, is_ordinal: bool, locale: &Locale) -> &'static str {
    // Only Portugal has rules of its own, and ICU4X finds none for a second script such as `sr-Latn`.
    let tag = locale.identifier();
    let language = match (tag.language.as_str(), tag.region) {
        ("pt", Some(region)) if region.as_str() == "PT" => langid!("pt-PT"),
        ("ars", _) => langid!("ar"),
        _ => tag.language.into(),
    };
    let kind = match is_ordinal {
        true => PluralRuleType::Ordinal,
        false => PluralRuleType::Cardinal,
    };
    // Rules cannot be shared between threads, and making them only looks up a static table.
    let rules = PluralRules::try_new((&language).into(), kind.into()).ok();
    let rules = rules.filter(|rules| rules.categories().nth(1).is_some());
    let found = match (rules, digits.parse::<Decimal>()) {
        (Some(rules), Ok(number)) => Some(rules.category_for(&number)),
        _ => of_small_language(digits, is_ordinal, &language),
    };
    match found {
        Some(PluralCategory::Zero) => "zero",
        Some(PluralCategory::One) => "one",
        Some(PluralCategory::Two) => "two",
        Some(PluralCategory::Few) => "few",
        Some(PluralCategory::Many) => "many",
        Some(PluralCategory::Other) | None => "other",
    }
}

/// ICU4X ships no data for languages of which CLDR knows little else, such as Manx and Sami.
/// intl_pluralrules has them, but misreads the ranges in the rules of Arabic and others.
fn of_small_language(
    digits: &str,
    is_ordinal: bool,
    language: &LanguageIdentifier,
) -> Option<PluralCategory> {
    use intl_pluralrules::{
        PluralCategory as Theirs, PluralRuleType as Kind, PluralRules as Rules,
    };
    let language: unic_langid::LanguageIdentifier = language.language.as_str().parse().ok()?;
    let kind = if is_ordinal {
        Kind::ORDINAL
    } else {
        Kind::CARDINAL
    };
    Some(
        match Rules::create(language, kind).ok()?.select(digits).ok()? {
            Theirs::ZERO => PluralCategory::Zero,
            Theirs::ONE => PluralCategory::One,
            Theirs::TWO => PluralCategory::Two,
            Theirs::FEW => PluralCategory::Few,
            Theirs::MANY => PluralCategory::Many,
            Theirs::OTHER => PluralCategory::Other,
        },
    )
}
