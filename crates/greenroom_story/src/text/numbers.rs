//! Numbers in a locale's digits and separators.
//!
//! A number is first fenced in with plain digits and a mark. It takes the locale's form only where
//! it is shown, so that `[plural value={0}]` and `[pause={0}/]` can still read it.

use icu_decimal::{DecimalFormatter, input::Decimal, options::GroupingStrategy};

use super::template::{CLOSE, OPEN, fence, unfence};
use crate::Locale;

const GROUPED: char = '\u{FDD3}';
const UNGROUPED: char = '\u{FDD4}';

pub(super) fn fence_number(digits: &str, is_grouped: bool) -> String {
    let mark = if is_grouped { GROUPED } else { UNGROUPED };
    format!("{OPEN}{mark}{digits}{CLOSE}")
}

/// Gives each number that `fence_number` marked its final form.
pub(super) fn localise(marked: String, locale: &Locale) -> String {
    if !marked.contains([GROUPED, UNGROUPED]) {
        return marked;
    }
    let (mut out, mut rest, mut in_tag) = (String::new(), marked.as_str(), false);
    while let Some(next) = rest.chars().next() {
        if let Some((value, after)) = unfence(rest) {
            out.push_str(&match value.strip_prefix([GROUPED, UNGROUPED]) {
                Some(digits) if !in_tag => fence(&show(digits, value.starts_with(GROUPED), locale)),
                digits => fence(digits.unwrap_or(value)),
            });
            rest = after;
            continue;
        }
        let is_escape = next == '\\' && rest[1..].starts_with(['[', ']', '\\']);
        let (piece, after) = rest.split_at(next.len_utf8() + usize::from(is_escape));
        in_tag = next == '[' || in_tag && next != ']';
        out.push_str(piece);
        rest = after;
    }
    out
}

/// `digits`, and any `%` after them, as `locale` writes them. What is no decimal, such as
/// `Infinity`, is left as it is.
pub(super) fn show(digits: &str, is_grouped: bool, locale: &Locale) -> String {
    if let Some(digits) = digits.strip_suffix('%') {
        let (before, after) = super::percent::signs(locale);
        let size = show(digits.trim_start_matches('-'), is_grouped, locale);
        let signed = show(digits, is_grouped, locale);
        return signed.replacen(&size, &format!("{before}{size}{after}"), 1);
    }
    let grouping = match is_grouped {
        true => GroupingStrategy::Auto,
        false => GroupingStrategy::Never,
    };
    // A formatter cannot be shared between threads, and making one only looks up a static table.
    let shown = || {
        let formatter =
            DecimalFormatter::try_new(locale.identifier().into(), grouping.into()).ok()?;
        Some(
            formatter
                .format(&digits.parse::<Decimal>().ok()?)
                .to_string(),
        )
    };
    shown().unwrap_or_else(|| digits.into())
}

impl Locale {
    /// A whole number in this locale's digits, with its separators: `1.234` in German.
    pub fn number(&self, number: i64) -> String {
        show(&number.to_string(), true, self)
    }
}
