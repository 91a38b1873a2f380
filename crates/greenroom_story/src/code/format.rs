//! `format("{0:F2} kg", weight)`: the common part of .NET's composite formats, as Yarn has it.

use crate::{Value, limits};

/// Wider padding than this is a mistake.
const WIDEST: usize = 1_000;

pub(super) fn format(pattern: &str, value: &Value) -> Result<String, String> {
    let unreadable =
        || format!("`format` cannot read \"{pattern}\"; write `{{0}}` or `{{0:F2}}` for the value");
    let mut out = String::new();
    let mut rest = pattern;
    while let Some(brace) = rest.find(['{', '}']) {
        out.push_str(&rest[..brace]);
        rest = &rest[brace..];
        if rest.starts_with("{{") || rest.starts_with("}}") {
            out.push_str(&rest[..1]);
            rest = &rest[2..];
            continue;
        }
        let opened = rest
            .strip_prefix('{')
            .and_then(|inside| inside.split_once('}'));
        let (item, after) = opened.ok_or_else(unreadable)?;
        out.push_str(&format_item(item, value).ok_or_else(unreadable)?);
        if out.len() > limits::TEXT_BYTES {
            return Err(super::eval::text_too_long());
        }
        rest = after;
    }
    Ok(out + rest)
}

/// `0`, `0,-8`, `0:N2` and so on.
fn format_item(item: &str, value: &Value) -> Option<String> {
    let (place, style) = item.split_once(':').unwrap_or((item, ""));
    let (index, width) = place.split_once(',').unwrap_or((place, "0"));
    let width: isize = width.trim().parse().ok()?;
    let room = width.unsigned_abs().min(WIDEST);
    let text = match value {
        _ if index.trim() != "0" => return None,
        Value::Number(number) if !style.is_empty() && number.is_finite() => styled(*number, style)?,
        _ => value.to_string(),
    };
    Some(if width < 0 {
        format!("{text:<room$}")
    } else {
        format!("{text:>room$}")
    })
}

fn styled(number: f64, style: &str) -> Option<String> {
    let letter = style.chars().next().filter(char::is_ascii_alphabetic);
    let count = style
        .get(1..)
        .and_then(|count| count.parse::<u8>().ok())
        .map(usize::from);
    let Some(letter) = letter.filter(|_| style.len() == 1 || count.is_some()) else {
        return Some(pictured(number, style));
    };
    let places = count.unwrap_or(2);
    Some(match letter.to_ascii_uppercase() {
        'F' => digits(number, 1, places, places, false),
        'N' => digits(number, 1, places, places, true),
        'D' => digits(number, count.unwrap_or(1), 0, 0, false),
        'P' => digits(number * 100.0, 1, places, places, true) + " %",
        'C' if number < 0.0 => format!("(¤{})", digits(-number, 1, places, places, true)),
        'C' => format!("¤{}", digits(number, 1, places, places, true)),
        'E' => scientific(number, count.unwrap_or(6), false, 3, letter),
        'G' if count.is_some_and(|count| count > 0) => general(number, places, letter),
        'G' | 'R' => Value::Number(number).to_string(),
        'X' if letter == 'x' => format!("{:01$x}", number as i32, count.unwrap_or(1)),
        'X' => format!("{:01$X}", number as i32, count.unwrap_or(1)),
        _ => return None,
    })
}

/// The number's leading digits and its power of ten.
fn mantissa(number: f64, places: usize) -> (String, i32) {
    let text = format!("{number:.places$e}");
    let (digits, power) = text.split_once('e').unwrap_or((&text, "0"));
    (digits.into(), power.parse().unwrap_or(0))
}

/// `1.23E+004`, with the `E` in the case of `letter`.
fn scientific(number: f64, places: usize, is_trimmed: bool, width: usize, letter: char) -> String {
    let (digits, power) = mantissa(number, places);
    let digits = match is_trimmed && places > 0 {
        true => digits.trim_end_matches('0').trim_end_matches('.'),
        false => &digits,
    };
    let e = if letter.is_lowercase() { 'e' } else { 'E' };
    format!("{digits}{e}{power:+00$}", width + 1)
}

/// With this many significant digits, in whichever form is shorter.
fn general(number: f64, significant: usize, letter: char) -> String {
    match mantissa(number, significant - 1).1 {
        power if power < -4 || power >= significant as i32 => {
            scientific(number, significant - 1, true, 2, letter)
        }
        power => digits(
            number,
            1,
            0,
            (significant as i32 - 1 - power) as usize,
            false,
        ),
    }
}

/// A character of a picture, and whether it was quoted or escaped.
type Mark = (char, bool);

fn marks(style: &str) -> Vec<Mark> {
    let (mut marks, mut quote, mut characters) = (Vec::new(), None, style.chars());
    while let Some(character) = characters.next() {
        match (character, quote) {
            _ if quote == Some(character) => quote = None,
            ('\'' | '"', None) => quote = Some(character),
            ('\\', None) => marks.extend(characters.next().map(|next| (next, true))),
            _ => marks.push((character, quote.is_some())),
        }
    }
    marks
}

/// A picture such as `#,##0.00` or `00:00`, or one each for positive, negative and zero: `+0;-0;0`.
fn pictured(number: f64, style: &str) -> String {
    let marks = marks(style);
    let sections = Vec::from_iter(marks.split(|mark| *mark == (';', false)));
    let section = |nth: usize| sections.get(nth).filter(|it| !it.is_empty());
    let negative = section(1).filter(|_| number < 0.0);
    match fill(number.abs(), negative.unwrap_or(&sections[0])) {
        (_, true) => fill(0.0, section(2).unwrap_or(&sections[0])).0,
        (text, _) if number < 0.0 && negative.is_none() => format!("-{text}"),
        (text, _) => text,
    }
}

/// The picture with the digits in their places, and whether those are all zero.
fn fill(number: f64, picture: &[Mark]) -> (String, bool) {
    let has = |marks: &[Mark], wanted| marks.contains(&(wanted, false));
    let is_place = |mark: &&Mark| matches!(mark, ('0' | '#', false));
    let point = picture.iter().position(|mark| *mark == ('.', false));
    let (whole, fraction) = picture.split_at(point.unwrap_or(picture.len()));
    let places = |marks: &[Mark]| Vec::from_iter(marks.iter().filter(is_place).map(|it| it.0));
    let (before, after) = (places(whole), places(fraction));
    let width = before.iter().skip_while(|place| **place == '#').count();
    let least = after
        .iter()
        .rposition(|place| *place == '0')
        .map_or(0, |last| last + 1);
    let number = number * if has(picture, '%') { 100.0 } else { 1.0 };
    let [width, least, most] = [width, least, after.len()].map(|count| count.min(WIDEST));
    let text = digits(number, width, least, most, has(whole, ','));
    let (mut left, right) = text.split_once('.').unwrap_or((&text, ""));

    let (mut pieces, mut places_left) = (Vec::new(), before.len());
    for mark in whole.iter().rev().filter(|mark| **mark != (',', false)) {
        if !is_place(&mark) {
            pieces.push(mark.0.to_string());
            continue;
        }
        // The first place takes all the digits that are left, and a digit takes its separator.
        places_left -= 1;
        let last = left.rfind(|c| c != ',').filter(|_| places_left > 0);
        let (rest, taken) = left.split_at(last.unwrap_or(0));
        pieces.push(taken.into());
        left = rest;
    }
    let (mut out, mut decimals) = (String::from_iter(pieces.into_iter().rev()), right.chars());
    out.push_str(if point.is_some() { left } else { "" });
    for mark in fraction {
        match mark {
            ('.', false) => out.push_str(if right.is_empty() { "" } else { "." }),
            _ if is_place(&mark) => out.extend(decimals.next()),
            _ => out.push(mark.0),
        }
    }
    let is_zero = !text.contains(|digit| matches!(digit, '1'..='9'));
    (out, is_zero)
}

fn digits(number: f64, width: usize, least: usize, most: usize, grouped: bool) -> String {
    let scale = 10_f64.powi(most.min(15) as i32);
    let rounded = Some((number.abs() * scale).round() / scale).filter(|n| n.is_finite());
    let rounded = rounded.unwrap_or(number.abs());
    let text = format!("{rounded:.most$}");
    let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
    let whole = format!("{:0>width$}", whole.trim_start_matches('0'));
    let mut out = String::from(if number < 0.0 && rounded != 0.0 {
        "-"
    } else {
        ""
    });
    for (index, digit) in whole.chars().enumerate() {
        if grouped && index > 0 && (whole.len() - index).is_multiple_of(3) {
            out.push(',');
        }
        out.push(digit);
    }
    let fraction = format!("{:0<least$}", fraction.trim_end_matches('0'));
    if fraction.is_empty() {
        out
    } else {
        format!("{out}.{fraction}")
    }
}
