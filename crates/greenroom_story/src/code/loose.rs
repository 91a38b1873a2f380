//! Loose values: richer than a [`Value`], and typed only when the story runs.
//!
//! The game never sees one. A fact that holds one shows the nearest `Value` of its declared type,
//! and the state keeps the exact one beside it.

mod array;
mod compute;
mod eval;
pub(crate) mod list;
mod sequence;

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};

use super::{Code, Fact, Op};
use crate::{
    FactName, Value, ValueType,
    arena::{FactIx, OpIx},
    source::Operation,
};
pub(crate) use eval::Trial;
use list::List;

/// These names are the save format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Datum {
    /// What a talk gives when it gives no value.
    #[default]
    Nothing,
    Bool(bool),
    Whole(i32),
    Float(#[serde(with = "bits")] f32),
    Text(Arc<str>),
    List(Arc<List>),
    Place(Arc<str>),
    Array(Arc<[Datum]>),
    /// A fact that has been lent. Only a local holds one.
    Fact(FactName),
    /// A local that has been lent, and the depth of its frame.
    Local(usize, Arc<str>),
}

/// JSON has no infinity.
mod bits {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(float: &f32, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(float.to_bits())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f32, D::Error> {
        u32::deserialize(deserializer).map(f32::from_bits)
    }
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing | Self::Fact(_) | Self::Local(..) => Ok(()),
            Self::Bool(value) => value.fmt(f),
            Self::Whole(value) => value.fmt(f),
            Self::Float(value) if value.is_finite() => (value + 0.0).fmt(f),
            Self::Float(value) => Value::from(*value).fmt(f),
            Self::Text(text) | Self::Place(text) => f.write_str(text),
            Self::List(list) => list.fmt(f),
            Self::Array(items) => (items.iter().enumerate()).try_for_each(|(index, item)| {
                write!(f, "{}{item}", if index == 0 { "" } else { array::BETWEEN })
            }),
        }
    }
}

impl From<Value> for Datum {
    fn from(value: Value) -> Self {
        match value {
            Value::Bool(value) => Self::Bool(value),
            Value::Number(number) if f64::from(number as i32) == number => {
                Self::Whole(number as i32)
            }
            Value::Number(number) => Self::Float(number as f32),
            Value::Text(text) => Self::Text(text),
        }
    }
}

impl From<List> for Datum {
    fn from(list: List) -> Self {
        Self::List(Arc::new(list))
    }
}

impl Datum {
    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(value) => *value,
            Self::Whole(value) => *value != 0,
            Self::Float(value) => *value != 0.0,
            Self::Text(text) | Self::Place(text) => !text.is_empty(),
            Self::List(list) => !list.items.is_empty(),
            Self::Array(items) => !items.is_empty(),
            Self::Nothing | Self::Fact(_) | Self::Local(..) => false,
        }
    }

    /// Its type, with an article.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Nothing | Self::Fact(_) | Self::Local(..) => "no value",
            Self::Bool(_) => "a bool",
            Self::Whole(_) | Self::Float(_) => "a number",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Place(_) => "a place",
            Self::Array(_) => "an array",
        }
    }

    /// As the game is given it.
    pub fn to_value(&self) -> Value {
        match self {
            Self::Bool(value) => (*value).into(),
            Self::Whole(value) => (*value).into(),
            Self::Float(value) => (*value).into(),
            Self::Text(text) | Self::Place(text) => text.clone().into(),
            _ => self.to_string().into(),
        }
    }

    /// As a line's text is given it. A number stays one, for plurals and local digits.
    pub fn to_shown(&self) -> Value {
        match self {
            Self::Bool(_) => self.to_string().into(),
            Self::Float(value) if value.abs() >= 100_000.0 => self.to_string().into(),
            _ => self.to_value(),
        }
    }

    /// The nearest value of a type.
    pub fn to_type(&self, wanted: ValueType) -> Value {
        match (self, wanted) {
            (_, ValueType::Bool) => self.is_true().into(),
            (Self::Text(text), ValueType::Text) => text.clone().into(),
            (_, ValueType::Text) => self.to_string().into(),
            (Self::List(list), ValueType::Number) => list.rank().into(),
            _ => (self.to_value().convert(wanted)).unwrap_or(wanted.default_value()),
        }
    }

    /// Work on a long one costs more than one operation.
    pub fn weight(&self) -> usize {
        match self {
            Self::Text(text) => text.len() / 32,
            Self::List(list) => list.items.len(),
            Self::Array(_) => {
                let (items, bytes, _) = array::bulk(self);
                items + bytes / 32
            }
            _ => 0,
        }
    }

    /// An empty list still knows what it could hold, from the value that it replaces.
    pub fn replacing(self, old: &Self) -> Self {
        match (&self, old) {
            (Self::List(new), Self::List(old)) if new.items.is_empty() => {
                List::empty_of(old.origins()).into()
            }
            _ => self,
        }
    }
}

impl Code {
    pub fn is_loose(&self, op: OpIx) -> bool {
        matches!(self.op(op), Op::Local(_) | Op::Loose(..))
    }

    pub fn may_be_number(&self, op: OpIx) -> bool {
        self.type_of(op)
            .map_or(self.is_loose(op), |known| known == ValueType::Number)
    }

    /// The value of a loose expression that needs no playthrough, or else why it has none.
    pub fn constant(&self, op: OpIx) -> Result<Datum, String> {
        self.constant_within(op, &mut { usize::MAX })
    }

    /// The same, taking the weight of all that it makes from `budget`.
    pub fn constant_within(&self, op: OpIx, budget: &mut usize) -> Result<Datum, String> {
        match *self.op(op) {
            Op::Literal(ref value) => Ok(value.clone().into()),
            Op::Loose(operation, args) if operation.is_pure() => {
                let args = args.of(&self.lists).iter();
                let args = args.map(|arg| self.constant_within(*arg, budget));
                let made =
                    compute::compute(self, operation, &args.collect::<Result<Vec<_>, _>>()?)?;
                *budget = budget.checked_sub(made.weight()).ok_or("it is too large")?;
                Ok(made)
            }
            _ => Err("it is not known until the story runs".into()),
        }
    }

    /// What a fact's value stands for, when the state has nothing more exact. It is read as the
    /// kind of thing that the fact started as.
    pub fn interpret(&self, fact: FactIx, value: &Value) -> Datum {
        match (self.loose_facts.get(&fact).map(|(_, start)| start), value) {
            (Some(Datum::Float(_)), Value::Number(number)) => Datum::Float(*number as f32),
            (Some(Datum::Array(_)), Value::Text(items)) => array::read(items),
            (Some(Datum::Place(_)), Value::Text(name)) => Datum::Place(name.clone()),
            (Some(Datum::List(start)), Value::Text(names)) => self.read_list(names, start).into(),
            _ => value.clone().into(),
        }
    }

    /// The facts that are lent somewhere, and so may be assigned to through a local.
    pub fn lent_facts(&self) -> impl Iterator<Item = FactIx> {
        self.ops.items.iter().filter_map(|(op, _)| match op {
            Op::Loose(Operation::Lend, args) => match *self.op(*args.of(&self.lists).first()?) {
                Op::Fact(fact) if matches!(self.facts[fact], Fact::Stored { .. }) => Some(fact),
                _ => None,
            },
            _ => None,
        })
    }

    /// The text that an operand is, or that the place which it is has for a name.
    pub fn literal_name(&self, op: OpIx) -> Option<&Arc<str>> {
        match self.op(op) {
            Op::Literal(Value::Text(name)) => Some(name),
            Op::Loose(Operation::Place, args) => self.literal_name(*args.of(&self.lists).first()?),
            _ => None,
        }
    }
}
