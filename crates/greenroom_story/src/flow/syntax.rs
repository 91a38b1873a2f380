//! The shape of a flow file. These names are the file format.

use serde::Deserialize;

use super::written::{Entries, Text, Texts, Variant};
use crate::{
    Salience, Value, ValueType,
    source::{Checks, Way},
};

pub(crate) const VERSION: u32 = 1;

/// Refuses another version as soon as it is read, before its unknown fields can confuse.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
pub(super) struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == VERSION).then_some(Self).ok_or_else(|| {
            format!("this flow has version {version}, and this Greenroom reads version {VERSION}")
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Flow<'a> {
    #[serde(rename = "version")]
    _version: Version,
    #[serde(default)]
    pub checks: Checks,
    #[serde(default)]
    pub facts: Entries<'a, Value>,
    #[serde(default)]
    pub enums: Entries<'a, Entries<'a, Value>>,
    #[serde(default)]
    pub enum_facts: Entries<'a, Text<'a>>,
    #[serde(default)]
    pub lists: Entries<'a, Entries<'a, i32>>,
    #[serde(default)]
    pub loose_facts: Entries<'a, Text<'a>>,
    #[serde(default)]
    pub derived: Entries<'a, Text<'a>>,
    #[serde(default)]
    pub functions: Entries<'a, Function>,
    #[serde(default)]
    pub talks: Vec<Talk<'a>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Function {
    #[serde(default)]
    pub takes: Vec<ValueType>,
    #[serde(default)]
    pub takes_any: bool,
    pub returns: ValueType,
}

pub(super) type Steps<'a> = Vec<Variant<'a, Step<'a>>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Talk<'a> {
    pub name: Text<'a>,
    #[serde(default)]
    pub headers: Entries<'a, Texts<'a>>,
    #[serde(default)]
    pub untracked: bool,
    pub member: Option<Member<'a>>,
    #[serde(default)]
    pub parameters: Vec<Text<'a>>,
    #[serde(default)]
    pub counted: bool,
    pub within: Option<Text<'a>>,
    pub steps: Steps<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Member<'a> {
    pub id: Option<Text<'a>>,
    pub when: Option<Text<'a>>,
    #[serde(default)]
    pub once: bool,
    pub complexity: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) enum Step<'a> {
    Line {
        id: Text<'a>,
        speaker: Option<Text<'a>>,
        #[serde(default)]
        tags: Vec<String>,
        #[serde(default)]
        args: Entries<'a, Text<'a>>,
        text_of: Option<String>,
    },
    Choice(Vec<Choice<'a>>),
    Branch(Vec<Arm<'a>>),
    Pick(Vec<Arm<'a>>),
    Action(Text<'a>),
    Set(Text<'a>),
    Evaluate(Text<'a>),
    Jump(Text<'a>),
    Call(Text<'a>),
    Return,
    End,
    Wait(Text<'a>),
    Fork(Vec<Steps<'a>>),
    Join,
    Label(Text<'a>),
    Goto(Text<'a>),
    Salience(Salience),
    Say {
        id: Text<'a>,
        speaker: Option<Text<'a>>,
        #[serde(default)]
        tags: Vec<String>,
        #[serde(default)]
        args: Entries<'a, Text<'a>>,
        text_of: Option<String>,
        #[serde(default)]
        space_before: bool,
        #[serde(default)]
        space_after: bool,
        #[serde(default)]
        ends_line: bool,
    },
    Space,
    Break,
    Glue,
    Tag(Text<'a>),
    Capture,
    Keep(Text<'a>),
    Stay(bool),
    Withdraw(Text<'a>),
    Let(Text<'a>, Text<'a>),
    Assign(Text<'a>, Text<'a>),
    Anchor(Text<'a>),
    Offer {
        #[serde(default)]
        options: Vec<Choice<'a>>,
        #[serde(default)]
        fallbacks: Vec<Arm<'a>>,
    },
    Done,
    Go {
        way: Way,
        to: Text<'a>,
        #[serde(default)]
        args: Vec<Text<'a>>,
        into: Option<Text<'a>>,
    },
    Give(Text<'a>),
}

#[derive(Deserialize)]
#[serde(rename = "Option", deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Choice<'a> {
    pub id: Text<'a>,
    pub speaker: Option<Text<'a>>,
    #[serde(default)]
    pub tags: Vec<String>,
    #[serde(default)]
    pub args: Entries<'a, Text<'a>>,
    pub text_of: Option<String>,
    pub when: Option<Text<'a>>,
    #[serde(default)]
    pub once: bool,
    #[serde(default)]
    pub then: Steps<'a>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, bound = "'de: 'a")]
pub(super) struct Arm<'a> {
    pub id: Option<Text<'a>>,
    pub when: Option<Text<'a>>,
    #[serde(default)]
    pub once: bool,
    pub complexity: Option<u32>,
    #[serde(default)]
    pub then: Steps<'a>,
}
