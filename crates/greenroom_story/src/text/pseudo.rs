//! The pseudo-locale, which shows what a wordy translation will do to a layout.

use super::LineText;
use crate::Locale;

const TAG: &str = "en-XA";
const PLAIN: &str = "aceginorstuyzACEGINORSTUYZ";
const ACCENTED: &str = "åçéğîñöřšţûýžÅÇÉĞÎÑÖŘŠŢÛÝŽ";

impl Locale {
    /// `en-XA`: the base locale's text, accented, bracketed and longer. A text of up to 20
    /// characters at least doubles, and a long one grows by 40%.
    pub fn pseudo() -> Self {
        TAG.parse().expect("it is a language tag")
    }

    /// Whether this is [`pseudo`](Self::pseudo).
    pub fn is_pseudo(&self) -> bool {
        self.as_str() == TAG
    }

    /// `text` as the pseudo-locale shows it, if this is that. Any other leaves it as it is.
    pub fn disguise(&self, text: String) -> String {
        match self.is_pseudo() {
            true => lengthen(&text).0,
            false => text,
        }
    }
}

/// How many characters a text gains. Short ones grow most in translation.
fn growth(length: usize) -> usize {
    let if_short = (2 * length).min(10 + length / 2).min(20);
    if_short.max((length * 2).div_ceil(5))
}

/// The new text, and where each byte of the old one, and its end, went.
fn lengthen(text: &str) -> (String, Vec<usize>) {
    if text.is_empty() {
        return (String::new(), vec![0]);
    }
    let (mut out, mut moved, mut added) = (String::from('«'), Vec::new(), 0);
    let length = text.chars().count();
    let owed = |read: usize| (read * growth(length)).div_ceil(length);
    for (read, (at, letter)) in text.char_indices().enumerate() {
        moved.resize(at + 1, out.len());
        let accented = PLAIN.find(letter).and_then(|i| ACCENTED.chars().nth(i));
        // Words grow, as they do in translation, by repeating their vowels.
        let repeats = match "aeiouAEIOU".contains(letter) {
            true => (owed(read + 1) - added).min(2),
            false => 0,
        };
        out.extend(std::iter::repeat_n(accented.unwrap_or(letter), 1 + repeats));
        added += repeats;
    }
    moved.resize(text.len() + 1, out.len());
    let missing = owed(length).saturating_sub(added + 2);
    out.extend("······· ".chars().cycle().take(missing));
    out.push('»');
    (out, moved)
}

pub(super) fn disguise(line: &mut LineText, locale: &Locale) {
    let (text, moved) = lengthen(&line.text);
    for span in &mut line.spans {
        span.range = moved[span.range.start]..moved[span.range.end];
    }
    (line.text, line.locale) = (text, locale.clone());
}
