//! Type inference over all of a story's Yarn files at once.
//!
//! Variables and the game's functions need no declaration: every use says that two types are the
//! same, and what cannot be judged at its use is settled when all files have been seen.

mod calls;
mod settle;
mod slots;
mod uses;

use std::collections::HashMap;

use greenroom_story::{StoryBuilder, Value, ValueType};

use super::definitions::Definitions;
use super::enums::{EnumIndex, Enums};
use super::problem::{Code, Problem, Problems};
use super::syntax::{Expression, Script, Span};
use slots::{Slot, Slots, Type};

/// A span, and the index of the script that it is in.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub file: usize,
    pub span: Span,
}

/// What inference found out.
#[derive(Default)]
pub(super) struct Types<'s> {
    /// The facts that the scripts declare, or use without anyone declaring them.
    pub facts: Vec<Fact<'s>>,
    /// The game's functions that nobody has told the builder of yet.
    pub functions: Vec<Function<'s>>,
    pub of_fact: HashMap<&'s str, ValueType>,
    pub of_call: HashMap<&'s str, ValueType>,
    /// A value for every parameter of the functions in the definitions, for calls that leave some out.
    pub defaults: HashMap<&'s str, Vec<Value>>,
    /// The raw value of each mention of an enum's case, by its script and its first byte.
    pub cases: HashMap<(usize, usize), Value>,
}

pub(super) struct Fact<'s> {
    pub name: &'s str,
    pub place: Place,
    pub kind: FactKind,
    pub is_declared: bool,
}

pub(super) enum FactKind {
    Stored {
        default: Value,
        of_enum: Option<EnumIndex>,
    },
    Smart(Expression),
}

pub(super) struct Function<'s> {
    pub name: &'s str,
    pub place: Place,
    /// `None` if their number or their types vary between calls.
    pub parameters: Option<Vec<ValueType>>,
    pub returns: ValueType,
}

pub(super) fn infer<'s>(
    scripts: &[Script<'s>],
    enums: &Enums<'s>,
    definitions: &Definitions,
    builder: &StoryBuilder,
    problems: &mut [Problems],
) -> Types<'s> {
    let mut inference = Inference {
        scripts,
        enums,
        definitions,
        builder,
        problems,
        file: 0,
        slots: Slots::default(),
        variables: Table::default(),
        functions: Table::default(),
        deferred: Deferred::default(),
        stack: Vec::new(),
        types: Types::default(),
    };
    inference.declarations();
    inference.nodes();
    inference.settle()
}

struct Inference<'a, 's> {
    scripts: &'a [Script<'s>],
    enums: &'a Enums<'s>,
    definitions: &'a Definitions,
    builder: &'a StoryBuilder,
    problems: &'a mut [Problems],
    /// The script being read.
    file: usize,
    slots: Slots,
    variables: Table<'s, Variable>,
    functions: Table<'s, Signature>,
    deferred: Deferred<'s>,
    stack: Vec<(Slot, Span)>,
    types: Types<'s>,
}

/// Named things in the order of their first use, so that results never depend on a hash.
struct Table<'s, T> {
    index: HashMap<&'s str, usize>,
    entries: Vec<(&'s str, T)>,
}

impl<T> Default for Table<'_, T> {
    fn default() -> Self {
        Self {
            index: HashMap::new(),
            entries: Vec::new(),
        }
    }
}

impl<'s, T> Table<'s, T> {
    fn position(&self, name: &str) -> Option<usize> {
        self.index.get(name).copied()
    }

    fn add(&mut self, name: &'s str, entry: T) -> usize {
        self.index.insert(name, self.entries.len());
        self.entries.push((name, entry));
        self.entries.len() - 1
    }
}

#[derive(Clone, Copy)]
struct Variable {
    slot: Slot,
    place: Place,
    origin: Origin,
}

#[derive(Clone, Copy)]
enum Origin {
    /// By `<<declare>>`, with this value.
    Declared(Expression),
    /// By the game or by a source that is not Yarn.
    Outside,
    Undeclared {
        is_set: bool,
    },
}

struct Signature {
    place: Place,
    parameters: Vec<Parameter>,
    /// What takes any further arguments.
    rest: Option<Parameter>,
    /// How many arguments a call needs; the others have defaults in the definitions.
    required: usize,
    returns: Slot,
    source: Source,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    /// Built in, or declared to the builder.
    Known,
    Definitions,
    Inferred,
}

#[derive(Clone, Copy)]
enum Parameter {
    Any,
    Stated(ValueType),
    Inferred(Slot),
}

/// Uses that cannot be judged until more is known.
#[derive(Default)]
struct Deferred<'s> {
    /// `.Case` without its enum.
    cases: Vec<(Slot, &'s str, Place)>,
    /// Values given to a function or a jump, where an enum may stand for its raw value.
    arguments: Vec<(Slot, Parameter, Place)>,
    /// What `+` is applied to.
    sums: Vec<(Slot, Place)>,
    /// Types that a reported mistake leaves open. Saying so too would only bury that mistake.
    excused: Vec<Slot>,
}

impl Inference<'_, '_> {
    fn here(&self, span: Span) -> Place {
        Place {
            file: self.file,
            span,
        }
    }

    fn report(&mut self, problem: Problem) {
        self.problems[self.file].push(problem);
    }

    fn raw(&self, of: Type) -> ValueType {
        match of {
            Type::Plain(plain) => plain,
            Type::Enum(index) => self.enums.all[index].raw_type,
        }
    }

    fn describe(&self, of: Type) -> String {
        match of {
            Type::Plain(ValueType::Bool) => "true or false".to_owned(),
            Type::Plain(ValueType::Number) => "a number".to_owned(),
            Type::Plain(ValueType::Text) => "text".to_owned(),
            Type::Enum(index) => format!("a case of `{}`", self.enums.all[index].name.text),
        }
    }

    /// Requires what stands at `span` to be of the `wanted` type.
    fn require(&mut self, found: Slot, wanted: Slot, span: Span) {
        let Err((found, wanted)) = self.slots.join(found, wanted) else {
            return;
        };
        let message = format!(
            "expected {}, but this is {}",
            self.describe(wanted),
            self.describe(found)
        );
        let remedy = match wanted {
            Type::Plain(ValueType::Bool) => {
                "compare it with something, or convert it with `bool(...)`".to_owned()
            }
            Type::Plain(ValueType::Number) => {
                "use a number, or convert it with `number(...)`".to_owned()
            }
            Type::Plain(ValueType::Text) => "use text, or convert it with `string(...)`".to_owned(),
            Type::Enum(_) => format!("use {}", self.describe(wanted)),
        };
        self.report(Problem::error(Code::TypeMismatch, span, message).remedy(remedy));
    }

    /// As [`Self::require`], but an enum's case may stand for its raw value.
    fn convert(&mut self, found: Slot, wanted: Slot, span: Span) {
        let raw = self
            .slots
            .known(found)
            .map(|known| Type::Plain(self.raw(known)));
        if raw.is_none() || raw != self.slots.known(wanted) {
            self.require(found, wanted, span);
        }
    }
}
