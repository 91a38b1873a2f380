//! Seeded damage, light enough that the file often still loads.

use rand_pcg::{Pcg32, rand_core::Rng};
use serde_json::{Value, json};

const SCRAPS: [&str; 22] = [
    "(", ")", "[", "]", "{", "}", "<<", ">>", "\"", "\\", ",", ";", ":", "\n", "\r", "\t", "\0",
    "-", "$", "é", "🥐", "\u{FEFF}",
];
const NUMBERS: [&str; 12] = [
    "0",
    "-1",
    "0.000001",
    "1e-40",
    "86400",
    "4294967295",
    "18446744073709551615",
    "1e19",
    "1e38",
    "1e309",
    "NaN",
    "inf",
];

struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), 3))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }
}

/// `text` with up to three of its words, numbers or signs dropped, repeated, swapped or replaced.
pub fn mangled(text: &str, seed: u64) -> String {
    let (mut dice, mut pieces) = (Dice::new(seed), pieces(text));
    let is_number = |piece: &str| piece.starts_with(|c: char| c.is_ascii_digit());
    for _ in 0..=dice.below(3) {
        let (at, other) = (dice.below(pieces.len()), dice.below(pieces.len()));
        let next = |wanted: &dyn Fn(&str) -> bool, from: usize| {
            let mut order = (from..pieces.len()).chain(0..from);
            order.find(|&at| wanted(pieces[at])).unwrap_or(from)
        };
        let is_word = |piece: &str| piece.starts_with(char::is_alphabetic);
        let (number, word) = (next(&is_number, at), next(&is_word, at));
        let other_word = next(&is_word, other);
        match dice.below(8) {
            0 => pieces[at] = "",
            1 => pieces.insert(at, SCRAPS[other % SCRAPS.len()]),
            2 => pieces.swap(at, other),
            3 | 4 => pieces[word] = pieces[other_word],
            _ => pieces[number] = NUMBERS[dice.below(NUMBERS.len())],
        }
    }
    pieces.concat()
}

/// [`mangled`] if it is text. Any other file has up to three bytes changed, added or dropped.
pub fn damaged(bytes: &[u8], seed: u64) -> Vec<u8> {
    if let Ok(text) = str::from_utf8(bytes) {
        return mangled(text, seed).into();
    }
    let (mut dice, mut bytes) = (Dice::new(seed), bytes.to_vec());
    for _ in 0..=dice.below(3) {
        let at = dice.below(bytes.len());
        match dice.below(8) {
            0 => _ = bytes.remove(at),
            1 => bytes.insert(at, dice.below(256) as u8),
            2 | 3 => bytes[at] = dice.below(40) as u8,
            _ => bytes[at] ^= 1 << dice.below(3),
        }
    }
    bytes
}

/// Each word or number, and each other character.
fn pieces(text: &str) -> Vec<&str> {
    let is_inner = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_');
    let (mut pieces, mut rest) = (Vec::new(), text);
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c| !is_inner(c)).unwrap_or(rest.len());
        let (piece, after) = rest.split_at(word.max(first.len_utf8()));
        pieces.push(piece);
        rest = after;
    }
    pieces
}

/// `json` with about one in `odds` of its values changed, and its shape kept.
pub fn tampered(json: &Value, odds: usize, seed: u64) -> Value {
    let mut json = json.clone();
    tamper(&mut json, odds, &mut Dice::new(seed));
    json
}

fn tamper(json: &mut Value, odds: usize, dice: &mut Dice) {
    let is_hit = dice.below(odds) == 0;
    match json {
        Value::Bool(value) if is_hit => *value = !*value,
        Value::Number(number) if is_hit && number.is_f64() => {
            *json = json!([0.0, -1.0, 1e30, -3e38, 1e300][dice.below(5)]);
        }
        Value::Number(_) if is_hit => {
            let edges = [
                0,
                1,
                3,
                999_999_999,
                u32::MAX.into(),
                u64::MAX / 2,
                u64::MAX,
            ];
            *json = json!(edges[dice.below(edges.len())]);
        }
        Value::String(text) if is_hit => text.truncate(0),
        Value::Array(items) => {
            if is_hit && items.first().is_some_and(Value::is_object) {
                let item = items.remove(dice.below(items.len()));
                items.extend(std::iter::repeat_n(item, 2 * dice.below(2)));
            }
            items.iter_mut().for_each(|item| tamper(item, odds, dice));
        }
        Value::Object(fields) => fields.values_mut().for_each(|it| tamper(it, odds, dice)),
        _ => {}
    }
}
