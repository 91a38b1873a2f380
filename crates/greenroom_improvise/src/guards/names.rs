//! Names that a speaker has not been told.

use greenroom_story::Locale;

use crate::phrases::fold;

/// Words that take a capital anywhere, and name nobody.
const POLITE: [&str; 8] = ["I", "OK", "Mr", "Mrs", "Ms", "Dr", "Sir", "Madam"];

pub(super) struct Names {
    /// Everything that the speaker has been told, folded.
    known: String,
    /// The story's speakers who are not in that.
    strangers: Vec<String>,
    has_capital_nouns: bool,
}

impl Names {
    pub fn new(told: &str, cast: Vec<String>, locale: &Locale) -> Self {
        let known = fold(told);
        let strangers = cast.into_iter().filter(|name| !known.contains(&fold(name)));
        Self {
            strangers: strangers.collect(),
            known,
            has_capital_nouns: matches!(locale.language(), "de" | "lb"),
        }
    }

    pub fn knows(&self, folded: &str) -> bool {
        self.known.contains(folded)
    }

    pub fn has_unknown(&self, sentence: &str) -> bool {
        let folded = fold(sentence);
        // With its capital, since a speaker may be called `Guard`.
        let is_named = |name: &String| sentence.contains(name) && folded.contains(&fold(name));
        self.strangers.iter().any(is_named)
            || (!self.has_capital_nouns && self.has_unknown_capital(sentence))
    }

    fn has_unknown_capital(&self, sentence: &str) -> bool {
        // Any word may have a capital at the start of a sentence or of a quotation.
        let mut clauses = sentence.split([':', '"', '“', '«', '¿', '¡', '…', '!', '?']);
        clauses.any(|clause| {
            let words = clause.split(|c: char| !c.is_alphanumeric());
            let mut later = words.filter(|word| !word.is_empty()).skip(1);
            later.any(|word| {
                word.starts_with(char::is_uppercase)
                    && !POLITE.contains(&word)
                    && !self.knows(&fold(word))
            })
        })
    }
}
