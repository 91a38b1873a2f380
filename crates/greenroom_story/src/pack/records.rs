//! What a pack's blocks hold, one record after another, in postcard's encoding.
//!
//! These types are the format: never reorder or change a field or a variant. A new variant goes
//! last, with a new version. A name is known by its place among the records of its kind, from 0,
//! and comes before whatever uses it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Flaw, Settings, ensure};
use crate::{Locale, Salience, Value, ValueType, bark::PackedBark, renames::Renames, source::Way};

#[derive(Serialize, Deserialize)]
pub(crate) enum Record<'a> {
    /// It comes first, and once.
    Head(Box<Head>),
    File(&'a str),
    Schedule(&'a str, &'a str),
    Sequence(&'a str, &'a str),
    Clips(Strings<'a>),
    Ids(Strings<'a>),
    Talk(&'a str),
    Speaker(&'a str),
    Local(&'a str),
    /// One with no signature is built in.
    Function(&'a str, Option<Signature>),
    Fact(&'a str, Fact<'a>, Place),
    /// A game's own declaration of this fact replaces the story's.
    Inferred(u32),
    Derived(u32, Expr<'a>),
    /// The loose value that a stored fact starts as.
    Start(u32, Expr<'a>),
    Enum(&'a str, Vec<(&'a str, Constant<'a>)>),
    List(&'a str, Vec<(&'a str, i32)>),
    /// That many pairs of a [`Place`] and a [`Step`] follow it, in reading order.
    Nodes(u32),
    /// The base locale's next entries, whose text is in the pack's last block.
    Entries(Vec<Entry>),
    /// A locale, the number of a page, and that [`Page`], deflated.
    Deflated(u32, u32, &'a [u8]),
    Bark(Box<PackedBark<'a>>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    /// The base first.
    pub locales: Vec<Locale>,
    pub fallbacks: BTreeMap<Locale, Vec<Locale>>,
    pub renames: Renames,
    pub settings: Settings,
    pub sizes: Sizes,
}

/// How much room to make. They are only hints.
#[derive(Serialize, Deserialize)]
pub(crate) struct Sizes {
    pub nodes: usize,
    pub arms: usize,
    pub lines: usize,
    pub ops: usize,
    pub ids: usize,
    pub clips: usize,
}

/// A file from 1, or 0 for none, and how many lines on from the last place it is.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Place(pub u32, pub i32);

/// Strings end to end, and their lengths.
#[derive(Serialize, Deserialize)]
pub(crate) struct Strings<'a>(pub &'a str, pub Vec<usize>);

impl Strings<'_> {
    pub fn each(&self, mut take: impl FnMut(&str) -> Result<(), Flaw>) -> Result<(), Flaw> {
        let mut rest = self.0;
        for length in &self.1 {
            let split = rest.split_at_checked(*length);
            let (string, after) = split.ok_or(Flaw("a name has the wrong length"))?;
            take(string)?;
            rest = after;
        }
        ensure(rest.is_empty(), "a name has the wrong length")
    }
}

/// The texts of consecutive ids in one locale.
#[derive(Serialize, Deserialize)]
pub(crate) struct Page<'a> {
    pub entries: Vec<Entry>,
    pub text: &'a str,
    /// The messages that need the resolver, and all that they refer to.
    pub fluent: &'a str,
}

/// With the length of its text.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Entry {
    Missing,
    Plain(u32),
    Template(u32),
    Fluent,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Signature {
    /// `None` takes any.
    pub params: Option<Vec<ValueType>>,
    pub returns: ValueType,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Constant<'a> {
    Bool(bool),
    Number(f64),
    Text(&'a str),
}

impl<'a> From<&'a Value> for Constant<'a> {
    fn from(value: &'a Value) -> Self {
        match value {
            Value::Bool(value) => Self::Bool(*value),
            // The sign of a computed NaN depends on the processor.
            Value::Number(value) if value.is_nan() => Self::Number(f64::NAN),
            Value::Number(value) => Self::Number(*value),
            Value::Text(value) => Self::Text(value),
        }
    }
}

impl From<Constant<'_>> for Value {
    fn from(constant: Constant) -> Self {
        match constant {
            Constant::Bool(value) => value.into(),
            Constant::Number(value) => Self::Number(value),
            Constant::Text(value) => value.into(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Fact<'a> {
    /// A later record may derive it.
    Named,
    /// With its enum.
    Stored(Constant<'a>, Option<&'a str>),
    Case(Constant<'a>),
}

/// In postfix order, so that reading one needs no recursion.
pub(crate) type Expr<'a> = Vec<Term<'a>>;

/// Operators go by the names that flow files give them. A second number counts the operands.
#[derive(Serialize, Deserialize)]
pub(crate) enum Term<'a> {
    Literal(#[serde(borrow)] Constant<'a>),
    Fact(u32),
    Local(u32),
    Call(u32, u32),
    Operator(&'a str, u32),
    Loose(&'a str, u32),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Body<'a> {
    pub talk: u32,
    #[serde(borrow)]
    pub headers: Vec<(&'a str, &'a str)>,
    pub parameters: Vec<u32>,
    pub within: Option<u32>,
    pub is_tracked: bool,
    pub is_member: bool,
    pub is_counted: bool,
}

/// An arm and a block begin with the number of their descendants. What is large or rare is boxed,
/// as moving these about is most of the work of reading.
#[derive(Serialize, Deserialize)]
pub(crate) enum Step<'a> {
    /// No node, but the start of a body. The next step is its root.
    Body(Box<Body<'a>>),
    Arm(u32, Box<Arm<'a>>),
    Choice(u32),
    Branch(u32),
    Pick(u32),
    Fork(u32),
    Offer(u32),
    Line(Line<'a>),
    /// With whether it has a space before and after it, ends its line, and is solid.
    Say(Line<'a>, [bool; 4]),
    Action(Vec<Part<'a>>),
    Set(u32, Expr<'a>),
    Evaluate(Expr<'a>),
    Jump(Name<'a>),
    Call(Name<'a>),
    Return,
    End,
    Wait(Expr<'a>),
    Join,
    Label(&'a str),
    /// With its name in full, as `talk.anchor`.
    Anchor(&'a str, &'a str),
    /// To a node, by its place among all nodes.
    Goto(u32),
    Salience(Salience),
    Space,
    Break,
    Glue,
    Tag(Expr<'a>),
    Capture,
    Keep(u32),
    Stay(bool),
    Withdraw(u32),
    Let(u32, Expr<'a>),
    Assign(u32, Expr<'a>),
    Done,
    Go(Box<Go<'a>>),
    Give(Expr<'a>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Arm<'a> {
    pub when: Option<Expr<'a>>,
    pub once: bool,
    pub complexity: u32,
    pub weight: u16,
    pub option: Option<Line<'a>>,
    pub id: Option<&'a str>,
    pub marks: Vec<&'a str>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Line<'a> {
    /// How many ids on from the last line's it is.
    pub id: i32,
    pub id_is_derived: bool,
    pub speaker: Option<u32>,
    #[serde(borrow)]
    pub details: Option<Box<Details<'a>>>,
}

/// What most lines do without.
#[derive(Serialize, Deserialize)]
pub(crate) struct Details<'a> {
    pub text_of: Option<u32>,
    /// Whether its tags make a check.
    pub has_check: bool,
    pub computed_speaker: Option<Expr<'a>>,
    #[serde(borrow)]
    pub tags: Vec<&'a str>,
    pub args: Vec<(&'a str, Expr<'a>)>,
}

/// Of a talk.
#[derive(Serialize, Deserialize)]
pub(crate) enum Name<'a> {
    Known(u32),
    Computed(#[serde(borrow)] Expr<'a>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Part<'a> {
    Text(&'a str),
    Value(Expr<'a>),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Go<'a> {
    pub way: Way,
    #[serde(borrow)]
    pub target: Name<'a>,
    pub anchor: Option<u32>,
    pub args: Vec<Expr<'a>>,
    pub into: Option<u32>,
}

pub(crate) fn encode(item: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(item, bytes).expect("every list knows its length")
}
