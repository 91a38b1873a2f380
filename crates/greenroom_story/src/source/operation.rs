//! What loose expressions can do.

use std::ops::RangeInclusive;

use super::{BinaryOp, UnaryOp};

const MANY: usize = usize::MAX;

macro_rules! operations {
    ($($(#[$doc:meta])* $variant:ident: $name:literal $operands:expr,)*) => {
        /// An operation on loose values, whose types are not known until the story runs.
        ///
        /// A loose value is a bool, a whole number, a float, text, a list, an array or a place. Where the
        /// types of two operands differ, a bool becomes a whole number, that a float, and that text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Operation {
            /// An operator before one operand.
            Unary(UnaryOp),
            /// An operator between two. Whole numbers divide into whole numbers, `+` and `-` also
            /// work on lists and arrays, and both sides of `and` and `or` are evaluated.
            Binary(BinaryOp),
            $($(#[$doc])* $variant,)*
        }

        impl Operation {
            pub(crate) const NAMES: &[&str] = &[$($name,)*];

            pub(crate) fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some(Self::$variant),)*
                    _ => None,
                }
            }

            /// As flow files spell it.
            pub(crate) fn name(self) -> &'static str {
                match self {
                    Self::Unary(UnaryOp::Not) => "not",
                    Self::Unary(UnaryOp::Negate) => "-",
                    Self::Binary(op) => op.symbol(),
                    $(Self::$variant => $name,)*
                }
            }

            /// How many operands it takes.
            #[doc(hidden)]
            pub fn operands(self) -> RangeInclusive<usize> {
                match self {
                    Self::Unary(_) => 1..=1,
                    Self::Binary(_) => 2..=2,
                    $(Self::$variant => $operands,)*
                }
            }
        }
    };
}

operations! {
    /// Its operand, as a loose value. A fact gives exactly what was put in it.
    Value: "value" 1..=1,
    /// Whether a value is other than false, zero or empty.
    Truth: "truth" 1..=1,
    /// A number without its fraction.
    Whole: "int" 1..=1,
    /// A number as a float.
    Float: "float" 1..=1,
    /// A number rounded down.
    Floor: "floor" 1..=1,
    /// A number rounded up.
    Ceiling: "ceil" 1..=1,
    /// The smaller of two numbers.
    Min: "min" 2..=2,
    /// The larger of two numbers.
    Max: "max" 2..=2,
    /// The first number to the power of the second.
    Power: "pow" 2..=2,
    /// Whether text contains other text, or a list has all the items of another.
    Has: "has" 2..=2,
    /// Its operands as they would be shown, one after another.
    Join: "join" 0..=MANY,
    /// The position of the first operand that is true, from 0; or else how many there are.
    First: "first" 1..=MANY,
    /// The list of the items named, each as `'List.item'`. A bare `'List'` adds no item, but says
    /// which list an empty value belongs to.
    Items: "items" 0..=MANY,
    /// The item of the named list that has this number, or else an empty list.
    Item: "item" 2..=2,
    /// The items that two lists share.
    Shared: "shared" 2..=2,
    /// How many items a list has.
    Size: "size" 1..=1,
    /// The number of a list's highest item.
    Rank: "rank" 1..=1,
    /// Every item that a list could have.
    All: "all" 1..=1,
    /// The items that a list could have, and has not.
    Others: "others" 1..=1,
    /// A list's lowest item.
    Lowest: "lowest" 1..=1,
    /// A list's highest item.
    Highest: "highest" 1..=1,
    /// A list's items from one number or item to another.
    Between: "between" 3..=3,
    /// One of a list's items, at random.
    AnyOf: "any_of" 1..=1,
    /// An array of its operands.
    Array: "array" 0..=MANY,
    /// The same, with the items of each operand that is an array in its place.
    Spread: "spread" 0..=MANY,
    /// An array of the whole numbers from one to another.
    Range: "range" 2..=2,
    /// How many items an array has, or how many characters text has.
    Length: "length" 1..=1,
    /// The item or character at a position from 1, where -1 is the last; or else empty text.
    Nth: "nth" 2..=2,
    /// The items or characters from one such position to another.
    Slice: "slice" 3..=3,
    /// The position of a value in an array, or of text in text; or else 0.
    Position: "position" 2..=2,
    /// How often a value is in an array, or text in text.
    Tally: "tally" 2..=2,
    /// An array's items as text, with the second operand between them.
    Listed: "listed" 2..=2,
    /// The number that a value reads as, or else 0.
    Numeric: "numeric" 1..=1,
    /// Text in capitals.
    Upper: "upper" 1..=1,
    /// Text in small letters.
    Lower: "lower" 1..=1,
    /// A random whole number from the first to the second.
    Random: "random" 2..=2,
    /// Starts the story's random draws afresh from this number.
    Reseed: "reseed" 1..=1,
    /// The talk, or the anchor `'talk.anchor'`, of this name, as a value.
    Place: "place" 1..=1,
    /// How often a place has been come to.
    Count: "count" 1..=1,
    /// How many offered options have been chosen.
    Turns: "turns" 0..=0,
    /// How many have been chosen since a place was come to, or -1 if it never was.
    TurnsSince: "turns_since" 1..=1,
    /// How many options and fallbacks are on offer so far.
    Offered: "offered" 0..=0,
    /// Whether the game supplies the function of this name.
    Supplied: "supplied" 1..=1,
    /// Stands for a fact or a local itself, so that a talk which is given it can assign to it.
    Lend: "lend" 1..=1,
    /// With a name to be remembered by and a length: 0, 1 and so on, and then the last for ever.
    Stopping: "stopping" 2..=2,
    /// As `Stopping`, but it starts again.
    Cycle: "cycle" 2..=2,
    /// As `Stopping`, but past the end it gives the length.
    Once: "once" 2..=2,
    /// As `Cycle`, in a new random order each time round.
    Shuffle: "shuffle" 2..=2,
    /// As `Once`, in a random order.
    ShuffleOnce: "shuffle_once" 2..=2,
    /// As `Stopping`, with all but the last in a random order.
    ShuffleStopping: "shuffle_stopping" 2..=2,
}

impl Operation {
    /// Whether it always gives a bool, so that it can be a condition.
    pub fn is_test(self) -> bool {
        use BinaryOp::{Add, Divide, Multiply, Remainder, Subtract};
        match self {
            Self::Binary(op) => !matches!(op, Add | Subtract | Multiply | Divide | Remainder),
            _ => matches!(
                self,
                Self::Unary(UnaryOp::Not) | Self::Truth | Self::Has | Self::Supplied
            ),
        }
    }

    pub(crate) fn is_sequence(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Stopping | Cycle | Once | Shuffle | ShuffleOnce | ShuffleStopping
        )
    }

    /// Whether its result depends on its operands alone.
    pub(crate) fn is_pure(self) -> bool {
        use Operation::*;
        let reads_state = matches!(
            self,
            AnyOf | Random | Reseed | Count | Turns | TurnsSince | Offered | Supplied | Lend
        );
        !reads_state && !self.is_sequence()
    }
}
