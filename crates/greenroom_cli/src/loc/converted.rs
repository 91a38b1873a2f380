//! Cells that a spreadsheet has made something else of, once they are saved as text again.

/// Whether a translation is a formula's error, in any language: `#NAME?`, `#¿NOMBRE?`, `#Н/Д`, `Err:502`.
pub fn is_error(source: &str, translation: &str) -> bool {
    let is_excels = translation.strip_prefix('#').is_some_and(|name| {
        let is_part = |c: char| (c.is_alphanumeric() && !c.is_lowercase()) || "/_.!?¿¡".contains(c);
        name.chars().all(is_part) && name.chars().filter(|c| c.is_alphabetic()).count() >= 2
    });
    let is_libreoffices = translation.split_once(':').is_some_and(|(word, code)| {
        word.chars().all(char::is_alphabetic)
            && code.parse().is_ok_and(|code| (501..=540).contains(&code))
    });
    // A hashtag is translated as a hashtag.
    (is_excels && !source.starts_with('#')) || (is_libreoffices && !source.contains(':'))
}

/// Whether a translation looks like a date or a number that its source does not account for.
pub fn is_date_or_number(source: &str, translation: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    let is_month = |part: &str| {
        (3..=5).contains(&part.chars().count()) && part.chars().all(char::is_alphabetic)
    };
    let is_date = match Vec::from_iter(translation.split(['/', '-', '.']))[..] {
        [a, b, c] => is_number(a) && (is_number(b) && b.len() <= 2 || is_month(b)) && is_number(c),
        [a, b] => {
            translation.contains('-')
                && (is_number(a) && is_month(b) || is_month(a) && is_number(b))
        }
        _ => false,
    };
    let is_figures = translation
        .chars()
        .all(|c| c.is_ascii_digit() || " .,:/+-%E".contains(c));
    let digits = |text: &str| {
        let mut digits = Vec::from_iter(text.chars().filter(char::is_ascii_digit));
        digits.sort_unstable();
        digits
    };
    let is_suspect = is_date || (is_figures && !source.contains(char::is_alphabetic));
    is_suspect && !digits(translation).is_empty() && digits(translation) != digits(source)
}
