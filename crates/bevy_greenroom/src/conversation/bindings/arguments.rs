//! Turning a story's values into a system's typed input.

use crate::conversation::{Conversation, find_actor};
use bevy::prelude::*;
use greenroom_story::{Value, ValueType};

/// What an [`Argument`] may look things up in.
pub struct ArgumentContext<'w> {
    world: &'w World,
    conversation: Option<Entity>,
}

impl<'w> ArgumentContext<'w> {
    pub(super) fn new(world: &'w World, conversation: Option<Entity>) -> Self {
        Self {
            world,
            conversation,
        }
    }

    /// The game's world.
    pub fn world(&self) -> &'w World {
        self.world
    }

    /// The conversation or the bark that reached the command. A function's call has none.
    pub fn conversation(&self) -> Option<Entity> {
        self.conversation
    }
}

/// One argument of a command or function: `bool`, `f32`, `f64`, `i32`, `i64`, `u32`, `usize`,
/// `String`, [`Value`], `Entity` (the actor of that name), an `Option` that may be left out, or a
/// type of the game's own.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_greenroom::{Argument, ArgumentContext, CommandCall, StoryAppExt, Value};
/// #[derive(Resource)]
/// struct Catalogue(Vec<String>);
///
/// struct ItemId(usize);
///
/// impl Argument for ItemId {
///     fn from_value(value: &Value, context: &ArgumentContext) -> Result<Self, String> {
///         let Catalogue(items) = context.world().resource();
///         let id = items.iter().position(|item| *item == value.to_string());
///         id.map(Self).ok_or_else(|| format!("should be an item, not `{value}`"))
///     }
/// }
///
/// // <<give bread 2>>
/// App::new().add_story_command("give", |In(call): In<CommandCall<(ItemId, u32)>>| {
///     let (ItemId(id), count) = call.args;
///     info!("the player gets {count} of item {id}");
/// });
/// ```
pub trait Argument: Sized + Send + 'static {
    /// The type that a story has to give. A function's calls are checked when the story loads if
    /// every one of its arguments has one.
    const TYPE: Option<ValueType> = None;

    /// Reads what the story gave. An error fails the conversation, and is shown after the words
    /// "argument 2": begin it with "should be".
    fn from_value(value: &Value, context: &ArgumentContext) -> Result<Self, String>;

    /// What it is when the story leaves it out. By default that is an error.
    fn when_missing() -> Option<Self> {
        None
    }
}

/// All the arguments of a command or function: `()`, one [`Argument`], a tuple of up to six, or
/// `Vec<Value>` for any number.
pub trait Arguments: sealed::Arguments + Sized + Send + 'static {
    /// The type of each, if all are known and their number is fixed.
    fn types() -> Option<Vec<ValueType>>;
    /// Reads what the story gave, or says which argument is wrong.
    fn read(values: &[Value], context: &ArgumentContext) -> Result<Self, String>;
}

/// The input of a story function's system: none, or `In` of its [`Arguments`].
pub trait FunctionInput: sealed::Input + SystemInput + 'static {
    /// As [`Arguments::types`].
    fn types() -> Option<Vec<ValueType>>;
    /// As [`Arguments::read`].
    fn read(values: &[Value], context: &ArgumentContext) -> Result<Self::Inner<'static>, String>;
}

/// What a story function returns: `bool`, `f32`, `f64`, `i32`, `u32` or `String`.
pub trait FunctionOutput: 'static {
    /// What the story's expressions are checked against.
    #[doc(hidden)]
    const TYPE: ValueType;
    /// The value that the story gets.
    #[doc(hidden)]
    fn into_value(self) -> Value;
}

fn number(value: &Value) -> Result<f64, String> {
    let number = value.convert(ValueType::Number).and_then(|v| v.as_number());
    number.ok_or_else(|| format!("should be a number, not `{value}`"))
}

impl Argument for Value {
    fn from_value(value: &Value, _: &ArgumentContext) -> Result<Self, String> {
        Ok(value.clone())
    }
}

impl Argument for String {
    const TYPE: Option<ValueType> = Some(ValueType::Text);

    fn from_value(value: &Value, _: &ArgumentContext) -> Result<Self, String> {
        Ok(value.to_string())
    }
}

impl Argument for bool {
    const TYPE: Option<ValueType> = Some(ValueType::Bool);

    fn from_value(value: &Value, _: &ArgumentContext) -> Result<Self, String> {
        let truth = value.convert(ValueType::Bool).and_then(|v| v.as_bool());
        truth.ok_or_else(|| format!("should be `true` or `false`, not `{value}`"))
    }
}

impl Argument for Entity {
    const TYPE: Option<ValueType> = Some(ValueType::Text);

    fn from_value(value: &Value, context: &ArgumentContext) -> Result<Self, String> {
        let name = value.to_string();
        let (world, conversation) = (context.world(), context.conversation());
        conversation
            .and_then(|entity| world.get::<Conversation>(entity))
            .and_then(|conversation| conversation.participants().named(&name))
            .or_else(|| find_actor(world, &name, None))
            .ok_or_else(|| format!("should name an actor, but none is called `{name}`"))
    }
}

impl<A: Argument> Argument for Option<A> {
    fn from_value(value: &Value, context: &ArgumentContext) -> Result<Self, String> {
        A::from_value(value, context).map(Some)
    }

    fn when_missing() -> Option<Self> {
        Some(None)
    }
}

macro_rules! fractional {
    ($($type:ty),*) => {$(
        impl Argument for $type {
            const TYPE: Option<ValueType> = Some(ValueType::Number);

            fn from_value(value: &Value, _: &ArgumentContext) -> Result<Self, String> {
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

            fn from_value(value: &Value, _: &ArgumentContext) -> Result<Self, String> {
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

fn argument<A: Argument>(
    values: &[Value],
    index: usize,
    context: &ArgumentContext,
) -> Result<A, String> {
    let read = match values.get(index) {
        Some(value) => A::from_value(value, context),
        None => A::when_missing().ok_or_else(|| "is missing".to_owned()),
    };
    read.map_err(|why| format!("argument {} {why}", index + 1))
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

    fn read(values: &[Value], _: &ArgumentContext) -> Result<Self, String> {
        at_most(0, values)
    }
}

impl Arguments for Vec<Value> {
    fn types() -> Option<Vec<ValueType>> {
        None
    }

    fn read(values: &[Value], _: &ArgumentContext) -> Result<Self, String> {
        Ok(values.to_vec())
    }
}

impl<A: Argument> Arguments for A {
    fn types() -> Option<Vec<ValueType>> {
        <(A,)>::types()
    }

    fn read(values: &[Value], context: &ArgumentContext) -> Result<Self, String> {
        <(A,)>::read(values, context).map(|(only,)| only)
    }
}

macro_rules! tuple {
    ($($type:ident $index:tt),*) => {
        impl<$($type: Argument),*> sealed::Arguments for ($($type,)*) {}

        impl<$($type: Argument),*> Arguments for ($($type,)*) {
            fn types() -> Option<Vec<ValueType>> {
                [$($type::TYPE),*].into_iter().collect()
            }

            fn read(values: &[Value], context: &ArgumentContext) -> Result<Self, String> {
                at_most([$($index),*].len(), values)?;
                Ok(($(argument::<$type>(values, $index, context)?,)*))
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

    fn read(values: &[Value], _: &ArgumentContext) -> Result<(), String> {
        at_most(0, values)
    }
}

impl<A: Arguments> FunctionInput for In<A> {
    fn types() -> Option<Vec<ValueType>> {
        A::types()
    }

    fn read(values: &[Value], context: &ArgumentContext) -> Result<A, String> {
        A::read(values, context)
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

/// Keeps these traits ours, so that a release can add to them.
mod sealed {
    use super::{Argument, In, Value};

    pub trait Arguments {}
    impl Arguments for () {}
    impl Arguments for Vec<Value> {}
    impl<A: Argument> Arguments for A {}

    pub trait Input {}
    impl Input for () {}
    impl<A> Input for In<A> {}
}
