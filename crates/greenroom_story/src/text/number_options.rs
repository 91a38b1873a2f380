//! The options of Fluent's `NUMBER`, which are those of JavaScript's `Intl.NumberFormat`.

use fixed_decimal::{Decimal, SignDisplay, SignedRoundingMode, UnsignedRoundingMode};
use fluent_syntax::ast::{InlineExpression, NamedArgument};

use crate::Value;

/// More digits than a number holds.
pub(crate) const MOST_PLACES: usize = 15;

/// The options that are honoured, each with what it takes.
pub(crate) const OPTIONS: [(&str, &str); 8] = [
    ("minimumIntegerDigits", COUNT),
    ("minimumFractionDigits", COUNT),
    ("maximumFractionDigits", COUNT),
    ("minimumSignificantDigits", COUNT),
    ("maximumSignificantDigits", COUNT),
    ("useGrouping", r#"`"true"` or `"false"`"#),
    ("style", r#"`"decimal"` or `"percent"`"#),
    ("type", r#"`"cardinal"` or `"ordinal"`"#),
];
const COUNT: &str = "a whole number";

#[derive(Clone, Copy, Default)]
pub(crate) struct NumberOptions {
    least_whole: Option<i16>,
    least_fraction: Option<i16>,
    most_fraction: Option<i16>,
    least_significant: Option<i16>,
    most_significant: Option<i16>,
    pub is_ungrouped: bool,
    pub is_percent: bool,
    pub is_ordinal: bool,
}

impl NumberOptions {
    /// Those of a number as it is typed: `1.50` keeps its zero.
    pub fn of_literal(digits: &str) -> Self {
        let places = digits.split_once('.').map(|(_, places)| places.len());
        Self {
            least_fraction: places.map(|places| places.min(MOST_PLACES) as i16),
            ..Self::default()
        }
    }

    /// With one more option, unless that is not honoured.
    pub fn with(mut self, option: &NamedArgument<&str>) -> Option<Self> {
        let (InlineExpression::StringLiteral { value } | InlineExpression::NumberLiteral { value }) =
            option.value
        else {
            return None;
        };
        let count = || Some(value.parse::<usize>().ok()?.min(MOST_PLACES) as i16);
        match (option.name.name, value) {
            ("minimumIntegerDigits", _) => self.least_whole = Some(count()?),
            ("minimumFractionDigits", _) => self.least_fraction = Some(count()?),
            ("maximumFractionDigits", _) => self.most_fraction = Some(count()?),
            ("minimumSignificantDigits", _) => self.least_significant = Some(count()?),
            ("maximumSignificantDigits", _) => self.most_significant = Some(count()?.max(1)),
            ("useGrouping", "true" | "auto" | "false") => self.is_ungrouped = value == "false",
            ("style", "decimal" | "percent") => self.is_percent = value == "percent",
            ("type", "cardinal" | "ordinal") => self.is_ordinal = value == "ordinal",
            _ => return None,
        }
        Some(self)
    }

    /// The number rounded and padded, in plain digits.
    pub fn digits(self, number: f64) -> String {
        let shown = Value::Number(number).to_string();
        let counts_significant = self.least_significant.or(self.most_significant).is_some();
        let whole_percent = self.is_percent.then(|| self.least_fraction.unwrap_or(0));
        let most_fraction = self.most_fraction.or(whole_percent);
        // A number is shown with only some seven digits, which would be rounding twice.
        let exact = most_fraction
            .or(self.most_significant)
            .map(|_| number.to_string());
        let Ok(mut decimal) = exact.as_ref().unwrap_or(&shown).parse::<Decimal>() else {
            return shown;
        };
        if self.is_percent {
            decimal.multiply_pow10(2);
        }
        let (last, least) = match counts_significant {
            true => {
                let first = decimal.nonzero_magnitude_start();
                (self.most_significant.map(|most| first + 1 - most), None)
            }
            false => (most_fraction.map(|most| -most), self.least_fraction),
        };
        if let Some(last) = last {
            let halves_up = SignedRoundingMode::Unsigned(UnsignedRoundingMode::HalfExpand);
            decimal.round_with_mode(last, halves_up);
        }
        decimal.trim_start();
        decimal.trim_end();
        let first = decimal.nonzero_magnitude_start();
        let least = least.or(self.least_significant.map(|least| least - 1 - first));
        decimal.pad_end(-least.unwrap_or(0));
        decimal.pad_start(self.least_whole.unwrap_or(1));
        decimal.with_sign_display(SignDisplay::Negative).to_string()
    }
}
