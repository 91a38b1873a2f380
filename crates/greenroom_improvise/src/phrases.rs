//! Finding words in text, however they are dressed up.

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_properties::props::{DefaultIgnorableCodePoint, LineBreak};
use icu_properties::{CodePointMapData, CodePointSetData};

/// Words and phrases to look for, whatever their case, accents, width or punctuation.
///
/// Each matches whole words, unless it ends in `*`. In a script without spaces it matches anywhere.
///
/// ```
/// let phrases = greenroom_improvise::Phrases::new(["flour bin", "smuggl*"]);
/// assert_eq!(phrases.find("Ask the SMUGGLERS."), Some("smuggl*"));
/// assert_eq!(phrases.find("Flour binds it."), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Phrases(Vec<(String, String)>);

impl Phrases {
    /// One with no letter or digit in it never matches.
    pub fn new(phrases: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let folded = phrases.into_iter().filter_map(|phrase| {
            let phrase: String = phrase.into();
            let mut folded = fold(&phrase);
            if phrase.trim_end().ends_with('*') {
                folded.pop();
            }
            (!folded.trim().is_empty()).then_some((phrase, folded))
        });
        Self(folded.collect())
    }

    /// The first of them that is in `text`, as it was given.
    pub fn find(&self, text: &str) -> Option<&str> {
        let text = fold(text);
        let found = self.0.iter().find(|(_, folded)| text.contains(folded));
        found.map(|(phrase, _)| phrase.as_str())
    }
}

/// Bare lower-case words, with one space before, between and after them.
pub(crate) fn fold(text: &str) -> String {
    let invisible = CodePointSetData::new::<DefaultIgnorableCodePoint>();
    let is_accent =
        |c: char| matches!(c, '\u{300}'..='\u{36f}' | '\u{64b}'..='\u{65f}' | '\u{640}');
    let mut folded = String::from(" ");
    let end_word = |folded: &mut String| {
        if !folded.ends_with(' ') {
            folded.push(' ');
        }
    };
    let letters = DecomposingNormalizerBorrowed::new_nfkd().normalize_iter(text.chars());
    for c in letters.filter(|c| !invisible.contains(*c) && !is_accent(*c)) {
        if !c.is_alphanumeric() {
            end_word(&mut folded);
        } else if is_unspaced(c) {
            end_word(&mut folded);
            folded.extend([c, ' ']);
        } else {
            // Upper case first, so that `ß` meets `SS` and both sigmas meet.
            folded.extend(c.to_uppercase().flat_map(char::to_lowercase));
        }
    }
    end_word(&mut folded);
    folded
}

fn is_unspaced(c: char) -> bool {
    matches!(
        CodePointMapData::<LineBreak>::new().get(c),
        LineBreak::Ideographic | LineBreak::ComplexContext | LineBreak::ConditionalJapaneseStarter
    )
}

/// The words of folded text. A character of an unspaced script is about half of one.
pub(crate) fn word_count(folded: &str) -> usize {
    let halves = |word: &str| if word.starts_with(is_unspaced) { 1 } else { 2 };
    folded.split_whitespace().map(halves).sum::<usize>() / 2
}
