//! From letters to shapes of the mouth.

/// A shape of a speaking mouth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lips {
    /// Pressed shut, as in "m".
    Closed,
    /// Teeth together, as in "s" and "ee".
    Teeth,
    /// Half open, as in "men".
    Open,
    /// Wide open, as in "father".
    Wide,
    /// Slightly rounded, as in "off".
    Rounded,
    /// Puckered, as in "you".
    Puckered,
    /// Teeth on the lower lip, as in "f".
    Bitten,
}

use Lips::*;

impl Lips {
    pub(crate) const ALL: [Self; 7] = [Closed, Teeth, Open, Wide, Rounded, Puckered, Bitten];

    pub(crate) fn openness(self) -> f32 {
        match self {
            Closed => 0.0,
            Bitten => 0.1,
            Teeth => 0.2,
            Puckered => 0.3,
            Rounded | Open => 0.6,
            Wide => 1.0,
        }
    }
}

/// The Latin, Greek and Cyrillic letters that the lips show, and Arabic's and Hebrew's.
const SEEN: [(Lips, &str); 7] = [
    (Wide, "aàáâãäåāăąæαάаяاآأא"),
    (Open, "eèéêëēėęěεέеэє"),
    (Teeth, "iyìíîïıīýιίηήυиыіїيי"),
    (Rounded, "oòóôõöøōőœοόωώоё"),
    (Puckered, "uwùúûüūůűуюوו"),
    (Closed, "mbpμπмбпمبמםבפ"),
    (Bitten, "fvφβфвف"),
];
/// From here on, Unicode has the scripts in which a character is a syllable or more.
const FIRST_SYLLABLE: char = '\u{2E80}';

/// The shapes for the letter at `index` of its word, each with its fullness and its seconds.
pub(super) fn of(letter: char, index: usize) -> impl Iterator<Item = (Lips, f32, f32)> {
    let letter = letter.to_lowercase().next().unwrap_or(letter);
    let any_vowel = [Wide, Open, Rounded, Wide, Teeth][letter as usize % 5];
    let (first, second) = match SEEN.iter().find(|it| it.1.contains(letter)) {
        Some(&(lips @ (Closed | Bitten), _)) => ((lips, 1.0, 0.07), None),
        Some(&(lips, _)) => ((lips, 1.0, 0.09), None),
        None if letter >= FIRST_SYLLABLE => ((Teeth, 0.4, 0.05), Some((any_vowel, 1.0, 0.1))),
        // Other scripts leave their vowels out, or are not known, so one is supplied.
        None if letter > 'ԯ' && index.is_multiple_of(2) => {
            ((Teeth, 0.5, 0.04), Some((any_vowel, 0.9, 0.08)))
        }
        None if letter.is_numeric() => ((Teeth, 0.6, 0.08), Some((any_vowel, 0.9, 0.14))),
        None => ((Teeth, 0.55, 0.05), None),
    };
    std::iter::once(first).chain(second)
}
