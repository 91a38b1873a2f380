//! Imported text, in which `{0}` stands for a line's first argument.

use std::borrow::Cow;

use crate::Value;

/// Values are put between these two noncharacters, so that markup never reads inside them.
pub(crate) const FENCES: [char; 2] = [OPEN, CLOSE];
pub(super) const OPEN: char = '\u{FDD0}';
pub(super) const CLOSE: char = '\u{FDD1}';

pub(crate) enum Piece<'a> {
    Markup(&'a str),
    Argument(usize, &'a str),
    /// The start of the variants that an argument picks from, and of the first of them.
    Variants(usize),
    NextVariant,
    EndOfVariants,
}

/// Makes text show as it is when used as a line's text.
pub fn escape_markup(text: &str) -> Cow<'_, str> {
    const SPECIAL: [char; 5] = ['[', ']', '{', '}', '\\'];
    if !text.contains(SPECIAL) {
        return text.into();
    }
    let escaped = text
        .chars()
        .flat_map(|c| [SPECIAL.contains(&c).then_some('\\'), Some(c)]);
    escaped.flatten().collect()
}

/// Whether text is shown exactly as it is stored.
pub(crate) fn is_plain(text: &str) -> bool {
    memchr::memchr3(b'[', b'{', b'\\', text.as_bytes()).is_none()
}

/// Splits off the arguments and unescapes braces. Other escapes are left for markup.
pub(crate) fn pieces(mut rest: &str) -> impl Iterator<Item = Piece<'_>> {
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (piece, length) = match rest.as_bytes() {
            [] | [b'}', ..] if depth > 0 => {
                depth -= 1;
                (Piece::EndOfVariants, rest.len().min(1))
            }
            [] => return None,
            [b'|', ..] if depth > 0 => (Piece::NextVariant, 1),
            [b'\\', b'|', ..] if depth > 0 => (Piece::Markup(&rest[1..2]), 2),
            [b'\\', b'{' | b'}', ..] => (Piece::Markup(&rest[1..2]), 2),
            [b'\\', b'\\', ..] => (Piece::Markup(&rest[..2]), 2),
            [b'{', inside @ ..] => {
                let end = 1 + inside
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit())
                    .count();
                match rest[1..end].parse() {
                    Ok(index) if rest[end..].starts_with('}') => {
                        (Piece::Argument(index, &rest[..=end]), end + 1)
                    }
                    Ok(index) if rest[end..].starts_with('|') => {
                        depth += 1;
                        (Piece::Variants(index), end + 1)
                    }
                    _ => (Piece::Markup(&rest[..1]), 1),
                }
            }
            [_, after @ ..] => {
                let stops: &[u8] = if depth > 0 { b"{\\|}" } else { b"{\\" };
                let end = 1 + after
                    .iter()
                    .take_while(|byte| !stops.contains(byte))
                    .count();
                (Piece::Markup(&rest[..end]), end)
            }
        };
        rest = &rest[length..];
        Some(piece)
    })
}

/// Whether it has text whatever its values are.
pub(crate) fn is_solid(template: &str) -> bool {
    let mut depth = 0;
    let starts_solid = template.starts_with(char::is_alphanumeric);
    starts_solid
        || pieces(template).any(|piece| {
            match piece {
                Piece::Markup(text) => return depth == 0 && !text.trim_ascii().is_empty(),
                Piece::Variants(_) => depth += 1,
                Piece::EndOfVariants => depth -= 1,
                _ => {}
            }
            false
        })
}

/// Markup with the values fenced in.
pub(crate) fn fill(template: &str, values: &[Value]) -> String {
    let mut marked = String::with_capacity(template.len());
    // A translation may repeat a value any number of times. Past the limit, it shows as typed.
    let most = 2 * crate::limits::TEXT_BYTES + template.len();
    // For each open set of variants: where it began, and how many are yet to be passed over.
    let mut open: Vec<(usize, Option<i64>)> = Vec::new();
    let mut passed = 0_usize;
    for piece in pieces(template) {
        match piece {
            Piece::Variants(_) if passed > 0 => passed += 1,
            Piece::EndOfVariants if passed > 0 => {
                passed -= 1;
                open.truncate(open.len() - usize::from(passed == 0));
            }
            _ if passed > 0 => {}
            // What is no number picks none, and all are shown, as a diagram wants them.
            Piece::Variants(index) => {
                let wanted = values.get(index).and_then(Value::as_number);
                marked.extend(wanted.is_none().then_some('{'));
                open.push((marked.len(), wanted.map(|it| it as i64)));
            }
            Piece::NextVariant => match open.last_mut() {
                Some((_, Some(0))) => passed = 1,
                Some((start, Some(left))) => {
                    marked.truncate(*start);
                    *left = left.saturating_sub(1);
                }
                _ => marked.push('|'),
            },
            Piece::EndOfVariants => {
                marked.extend(open.pop().filter(|(_, it)| it.is_none()).map(|_| '}'));
            }
            Piece::Argument(index, _) if index < values.len() && marked.len() <= most => {
                let shown = values[index].to_string();
                marked.push_str(&match values[index] {
                    // Yarn Spinner does not group digits.
                    Value::Number(_) => super::numbers::fence_number(&shown, false),
                    _ => fence(&shown),
                });
            }
            Piece::Argument(_, typed) | Piece::Markup(typed) => marked.push_str(typed),
        }
    }
    marked
}

pub(crate) fn fence(value: &str) -> String {
    format!("{OPEN}{}{CLOSE}", value.replace(FENCES, ""))
}

/// The fenced value at the start of `text`, and what follows it.
pub(super) fn unfence(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix(OPEN)?;
    let end = inside.find(FENCES)?;
    Some((&inside[..end], inside[end..].strip_prefix(CLOSE)?))
}
