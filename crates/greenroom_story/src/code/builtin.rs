//! The functions that every story has.

use super::{eval::is_same, format};
use crate::{Value, ValueType};

/// What a built-in function takes and gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BuiltinSignature {
    /// The type of each argument; `None` takes any.
    pub params: &'static [Option<ValueType>],
    /// The type of the result.
    pub returns: ValueType,
}

const ANY: Option<ValueType> = None;
const NUMBER: Option<ValueType> = Some(ValueType::Number);
const TEXT: Option<ValueType> = Some(ValueType::Text);

macro_rules! builtins {
    ($($variant:ident: $name:literal $params:tt -> $returns:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Builtin {
            $($variant,)*
        }

        impl Builtin {
            const NAMES: &[&str] = &[$($name,)*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            pub fn signature(self) -> BuiltinSignature {
                match self {
                    $(Self::$variant => BuiltinSignature {
                        params: &$params,
                        returns: ValueType::$returns,
                    },)*
                }
            }
        }
    };
}

builtins! {
    Visited: "visited" [TEXT] -> Bool,
    VisitedCount: "visited_count" [TEXT] -> Number,
    HasAnyContent: "has_any_content" [TEXT] -> Bool,
    Random: "random" [] -> Number,
    RandomRange: "random_range" [NUMBER, NUMBER] -> Number,
    RandomRangeFloat: "random_range_float" [NUMBER, NUMBER] -> Number,
    Dice: "dice" [NUMBER] -> Number,
    CheckPassed: "check_passed" [] -> Bool,
    CheckMargin: "check_margin" [] -> Number,
    SetLater: "set_later" [TEXT, ANY, NUMBER] -> Bool,
    SetOnVisit: "set_on_visit" [TEXT, ANY, TEXT] -> Bool,
    Min: "min" [NUMBER, NUMBER] -> Number,
    Max: "max" [NUMBER, NUMBER] -> Number,
    Round: "round" [NUMBER] -> Number,
    RoundPlaces: "round_places" [NUMBER, NUMBER] -> Number,
    Floor: "floor" [NUMBER] -> Number,
    Ceil: "ceil" [NUMBER] -> Number,
    Inc: "inc" [NUMBER] -> Number,
    Dec: "dec" [NUMBER] -> Number,
    Decimal: "decimal" [NUMBER] -> Number,
    Int: "int" [NUMBER] -> Number,
    String: "string" [ANY] -> Text,
    Number: "number" [ANY] -> Number,
    Bool: "bool" [ANY] -> Bool,
    FormatInvariant: "format_invariant" [NUMBER] -> Text,
    Format: "format" [TEXT, ANY] -> Text,
}

/// The signature of the built-in function of this name.
pub fn builtin(name: &str) -> Option<BuiltinSignature> {
    Builtin::named(name).map(Builtin::signature)
}

/// The names of the built-in functions.
pub fn builtins() -> impl Iterator<Item = &'static str> {
    Builtin::NAMES.iter().copied()
}

impl Builtin {
    pub fn names_a_talk(self) -> bool {
        matches!(
            self,
            Self::Visited | Self::VisitedCount | Self::HasAnyContent
        )
    }

    /// Whether its result depends on its arguments alone.
    pub fn is_pure(self) -> bool {
        let draws = matches!(
            self,
            Self::Random | Self::RandomRange | Self::RandomRangeFloat | Self::Dice
        );
        let uses_memory = matches!(
            self,
            Self::CheckPassed | Self::CheckMargin | Self::SetLater | Self::SetOnVisit
        );
        !draws && !uses_memory && !self.names_a_talk()
    }

    /// The result of a pure function, or why there is none.
    pub fn compute(self, args: &[Value]) -> Result<Value, String> {
        use Value::Number;
        Ok(match (self, args) {
            (Self::Min, [Number(a), Number(b)]) => Number(a.min(*b)),
            (Self::Max, [Number(a), Number(b)]) => Number(a.max(*b)),
            // Halves go to the even neighbour, as they do in Yarn Spinner.
            (Self::Round, [Number(n)]) => Number(n.round_ties_even()),
            (Self::RoundPlaces, [Number(n), Number(places)]) => {
                let scale = 10_f64.powi(places.clamp(0.0, 15.0) as i32);
                Number((n * scale).round_ties_even() / scale)
            }
            (Self::Floor, [Number(n)]) => Number(settled(*n).floor()),
            (Self::Ceil, [Number(n)]) => Number(settled(*n).ceil()),
            (Self::Inc, [Number(n)]) => Number(settled(*n).floor() + 1.0),
            (Self::Dec, [Number(n)]) => Number(settled(*n).ceil() - 1.0),
            (Self::Decimal, [Number(n)]) => Number(settled(*n).fract()),
            (Self::Int, [Number(n)]) => Number(settled(*n).trunc()),
            (Self::String | Self::FormatInvariant | Self::Number | Self::Bool, [value]) => {
                let to = self.signature().returns;
                value
                    .convert(to)
                    .ok_or_else(|| format!("\"{value}\" does not read as a {to}"))?
            }
            (Self::Format, [Value::Text(pattern), value]) => format::format(pattern, value)?.into(),
            _ => return Err("a built-in function was given the wrong arguments".into()),
        })
    }
}

/// The whole number that this equals, if any: `100 * 1.15` falls a hair short of 115.
fn settled(number: f64) -> f64 {
    Some(number.round())
        .filter(|whole| is_same(number, *whole))
        .unwrap_or(number)
}
