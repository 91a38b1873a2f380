//! Tells a slip of the fingers from another name: `Bakre` for `Baker`, but not `Mark` for `Mary`.

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Slip {
    /// A letter is wrong, missing or extra, in a word that is long enough to have few neighbours.
    Likely,
    /// Its case or its gaps differ, or a letter is swapped or doubled.
    Plain,
}

const SHORTEST_LIKELY: usize = 5;
/// Nobody mistypes a name this long, in bytes.
const LONGEST: usize = 128;

fn is_gap(character: char) -> bool {
    matches!(character, '_' | '-' | ' ')
}

/// In lower case, and without the gaps between its words.
pub(super) fn bare(name: &str) -> String {
    name.to_lowercase().replace(is_gap, "")
}

pub(super) fn slip(typed: &str, meant: &str) -> Option<Slip> {
    let digits = |name| str::bytes(name).filter(u8::is_ascii_digit);
    // `Guard2` is not `Guard1`.
    if typed == meant
        || typed.len() > LONGEST
        || typed.len().abs_diff(meant.len()) > 3
        || !digits(typed).eq(digits(meant))
    {
        return None;
    }
    let letters = |name| {
        str::chars(name)
            .filter(|c| !is_gap(*c))
            .flat_map(char::to_lowercase)
    };
    let start = letters(typed)
        .zip(letters(meant))
        .take_while(|(a, b)| a == b)
        .count();
    let (ours, theirs) = (
        Vec::from_iter(letters(typed)),
        Vec::from_iter(letters(meant)),
    );
    let endings = ours[start..].iter().rev().zip(theirs[start..].iter().rev());
    let end = endings.take_while(|(a, b)| a == b).count();
    // `Larry` is not `Harry`, and in Chinese or Korean one character is a word.
    let is_inside = start > 0
        && ours
            .iter()
            .all(|letter| !letter.is_alphabetic() || letter.is_lowercase());
    let is_long = ours.len().max(theirs.len()) >= SHORTEST_LIKELY;
    let is_vowel = |letter: &char| "aeiou".contains(*letter);
    // `GuardB` is not `GuardA`.
    let ends_in_label = |name: &str| {
        let mut backwards = name.chars().rev();
        backwards.next().is_some_and(|last| !last.is_lowercase())
            || backwards.next().is_some_and(is_gap)
    };
    let is_numbered = end == 0 && (ends_in_label(typed) || ends_in_label(meant));
    match (
        &ours[start..ours.len() - end],
        &theirs[start..theirs.len() - end],
    ) {
        ([], []) => Some(Slip::Plain),
        ([a, b], [c, d]) if (a, b) == (d, c) && (is_inside || is_long) => Some(Slip::Plain),
        _ if !is_inside || !is_long || is_numbered => None,
        ([extra], []) if *extra == ours[start - 1] => Some(Slip::Plain),
        // `Guards` is not `Guard`, nor `Maria` `Mario`.
        ([_], []) if end == 0 => None,
        ([a], [b]) if end == 0 && is_vowel(a) && is_vowel(b) => None,
        ([_], [_] | []) | ([], [_]) => Some(Slip::Likely),
        _ => None,
    }
}
