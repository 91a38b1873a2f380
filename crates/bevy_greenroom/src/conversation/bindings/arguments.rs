//! Turning a story's values into a system's typed input.

use crate::conversation::{Conversation, find_actor};
use bevy::prelude::*;
use greenroom_story::{Value, ValueType};

/// Where an argument that names an actor is looked up.
///
/// It cannot be named outside the crate, which seals the traits below.
pub struct Source<'w> {
    world: &'w World,
    conversation: Option<Entity>,
}

impl<'w> Source<'w> {
    pub(super) fn new(world: &'w World, conversation: Option<Entity>) -> Self {
        Self {
            world,
            conversation,
        }
    }
}

/// One argument of a command or function: `bool`, `f32`, `f64`, `i32`, `i64`, `u32`, `usize`,
/// `String`, [`Value`], `Entity` (the actor of that name), or an `Option` that may be left out.
pub trait Argument: Sized + Send + 'static {
    #[doc(hidden)]
    const TYPE: Option<ValueType>;
    #[doc(hidden)]
    fn convert(value: Option<&Value>, source: &Source) -> Result<Self, String>;
}

/// All the arguments of a command or function: `()`, one [`Argument`], a tuple of up to six, or
/// `Vec<Value>` for any number.
pub trait Arguments: Sized + Send + 'static {
    #[doc(hidden)]
    fn types() -> Option<Vec<ValueType>>;
    #[doc(hidden)]
    fn read(values: &[Value], source: &Source) -> Result<Self, String>;
}

/// The input of a story function's system: none, or `In` of its [`Arguments`].
pub trait FunctionInput: SystemInput + 'static {
    #[doc(hidden)]
    fn types() -> Option<Vec<ValueType>>;
    #[doc(hidden)]
    fn read(values: &[Value], source: &Source) -> Result<Self::Inner<'static>, String>;
}

/// What a story function returns: `bool`, `f32`, `f64`, `i32`, `u32` or `String`.
pub trait FunctionOutput: 'static {
    #[doc(hidden)]
    const TYPE: ValueType;
    #[doc(hidden)]
    fn into_value(self) -> Value;
}

fn given(value: Option<&Value>) -> Result<&Value, String> {
    value.ok_or_else(|| "is missing".to_owned())
}

fn number(value: Option<&Value>) -> Result<f64, String> {
    let value = given(value)?;
    let number = value.convert(ValueType::Number).and_then(|v| v.as_number());
    number.ok_or_else(|| format!("should be a number, not `{value}`"))
}

impl Argument for Value {
    const TYPE: Option<ValueType> = None;

    fn convert(value: Option<&Value>, _: &Source) -> Result<Self, String> {
        given(value).cloned()
    }
}

impl Argument for String {
    const TYPE: Option<ValueType> = Some(ValueType::Text);

    fn convert(value: Option<&Value>, _: &Source) -> Result<Self, String> {
        given(value).map(Value::to_string)
    }
}

impl Argument for bool {
    const TYPE: Option<ValueType> = Some(ValueType::Bool);

    fn convert(value: Option<&Value>, _: &Source) -> Result<Self, String> {
        let value = given(value)?;
        let truth = value.convert(ValueType::Bool).and_then(|v| v.as_bool());
        truth.ok_or_else(|| format!("should be `true` or `false`, not `{value}`"))
    }
}

impl Argument for Entity {
    const TYPE: Option<ValueType> = Some(ValueType::Text);

    fn convert(value: Option<&Value>, source: &Source) -> Result<Self, String> {
        let name = given(value)?.to_string();
        let conversation = source.conversation;
        conversation
            .and_then(|entity| source.world.get::<Conversation>(entity))
            .and_then(|conversation| conversation.participants().named(&name))
            .or_else(|| find_actor(source.world, &name, None))
            .ok_or_else(|| format!("should name an actor, but none is called `{name}`"))
    }
}

impl<A: Argument> Argument for Option<A> {
    const TYPE: Option<ValueType> = None;

    fn convert(value: Option<&Value>, source: &Source) -> Result<Self, String> {
        value.map(|_| A::convert(value, source)).transpose()
    }
}

macro_rules! fractional {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            const TYPE: Option<ValueType> = Some(ValueType::Number);

            fn convert(value: Option<&Value>, _: &Source) -> Result<Self, String> {
                number(value).map(|number| number as Self)
            }
        }
    )*};
}
fractional!(f32, f64);

macro_rules! whole {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            const TYPE: Option<ValueType> = Some(ValueType::Number);

            fn convert(value: Option<&Value>, _: &Source) -> Result<Self, String> {
                let number = number(value)?;
                let whole = number as Self;
                (whole as f64 == number).then_some(whole).ok_or_else(|| {
                    let (least, most) = (Self::MIN, Self::MAX);
                    format!("should be a whole number from {least} to {most}, not {number}")
                })
            }
        }
    )*};
}
whole!(i32, i64, u32, usize);

fn argument<A: Argument>(values: &[Value], index: usize, source: &Source) -> Result<A, String> {
    A::convert(values.get(index), source).map_err(|why| format!("argument {} {why}", index + 1))
}

fn at_most(count: usize, values: &[Value]) -> Result<(), String> {
    match values.get(count) {
        Some(extra) => Err(format!(
            "argument {}, `{extra}`, is one too many",
            count + 1
        )),
        None => Ok(()),
    }
}

impl Arguments for () {
    fn types() -> Option<Vec<ValueType>> {
        Some(Vec::new())
    }

    fn read(values: &[Value], _: &Source) -> Result<Self, String> {
        at_most(0, values)
    }
}

impl Arguments for Vec<Value> {
    fn types() -> Option<Vec<ValueType>> {
        None
    }

    fn read(values: &[Value], _: &Source) -> Result<Self, String> {
        Ok(values.to_vec())
    }
}

impl<A: Argument> Arguments for A {
    fn types() -> Option<Vec<ValueType>> {
        <(A,)>::types()
    }

    fn read(values: &[Value], source: &Source) -> Result<Self, String> {
        <(A,)>::read(values, source).map(|(only,)| only)
    }
}

macro_rules! tuple {
    ($($type:ident $index:tt),*) => {
        impl<$($type: Argument),*> Arguments for ($($type,)*) {
            fn types() -> Option<Vec<ValueType>> {
                [$($type::TYPE),*].into_iter().collect()
            }

            fn read(values: &[Value], source: &Source) -> Result<Self, String> {
                at_most([$($index),*].len(), values)?;
                Ok(($(argument::<$type>(values, $index, source)?,)*))
            }
        }
    };
}
tuple!(A 0);
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
tuple!(A 0, B 1, C 2, D 3, E 4);
tuple!(A 0, B 1, C 2, D 3, E 4, F 5);

impl FunctionInput for () {
    fn types() -> Option<Vec<ValueType>> {
        Some(Vec::new())
    }

    fn read(values: &[Value], _: &Source) -> Result<(), String> {
        at_most(0, values)
    }
}

impl<A: Arguments> FunctionInput for In<A> {
    fn types() -> Option<Vec<ValueType>> {
        A::types()
    }

    fn read(values: &[Value], source: &Source) -> Result<A, String> {
        A::read(values, source)
    }
}

macro_rules! output {
    ($($type:ty => $value_type:ident),*) => {$(
        impl FunctionOutput for $type {
            const TYPE: ValueType = ValueType::$value_type;

            fn into_value(self) -> Value {
                self.into()
            }
        }
    )*};
}
output!(bool => Bool, f32 => Number, f64 => Number, i32 => Number, u32 => Number, String => Text);
