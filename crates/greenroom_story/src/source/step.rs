//! Talks and their steps, as a tree. `Label` and `Goto` make any graph of it.

use std::borrow::Cow;

use super::{Expr, Fragment, Go, Span};
use crate::Salience;

/// A named entry into the graph, or one member of a group of that name.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Talk<'a> {
    /// Its name.
    pub name: Cow<'a, str>,
    /// Where the name was written.
    pub span: Span,
    /// Keys and values for the game and its tools.
    pub headers: Vec<(Cow<'a, str>, Cow<'a, str>)>,
    /// Whether leaving it goes uncounted by `visited`.
    pub untracked: bool,
    /// Makes it a member of the group of talks with this name, of which salience picks one.
    /// With a [`Guard::id`], its visits are also counted under `name.id`.
    pub member: Option<Guard<'a>>,
    /// The locals that take the values of a [`Go`].
    pub parameters: Vec<Cow<'a, str>>,
    /// Whether coming to it from outside is counted, for [`Operation::Count`](super::Operation).
    pub counted: bool,
    /// The counted talk that it is a part of. Coming here from outside that one counts it too.
    pub within: Option<Cow<'a, str>>,
    /// What it does. Running off the end returns to the caller, or ends the conversation.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Talk<'a> {
    /// A talk with no headers that belongs to no group.
    pub fn new(name: impl Into<Cow<'a, str>>, span: Span, steps: Vec<Step<'a>>) -> Self {
        Self {
            name: name.into(),
            span,
            steps,
            ..Self::default()
        }
    }
}

/// One step of a talk and where it was written.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What it does.
    pub kind: StepKind<'a>,
    /// Where it was written. For a step that names a talk, label or fact: where that name is.
    pub span: Span,
}

impl<'a> Step<'a> {
    /// A step.
    pub fn new(kind: StepKind<'a>, span: Span) -> Self {
        Self { kind, span }
    }
}

/// What a [`Step`] does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum StepKind<'a> {
    /// Shows a line and waits to be advanced.
    Line(Line<'a>),
    /// Offers a menu. With no option available, the flow goes on without one.
    Choice(Vec<Choice<'a>>),
    /// Runs the first arm whose guard holds, if any.
    Branch(Vec<Arm<'a>>),
    /// Runs the arm that salience picks from those whose guards hold, if any.
    Pick(Vec<Arm<'a>>),
    /// Asks the game to do something and waits until it has. The first word is the command's
    /// name; words are split at blanks outside double quotes, and a value is never split.
    Action(Vec<Part<'a>>),
    /// Gives a fact a value.
    Set(Cow<'a, str>, Expr<'a>),
    /// Evaluates an expression for the sake of the functions that it calls.
    Evaluate(Expr<'a>),
    /// Leaves this talk, and every talk that called it, for another. What they offered is dropped.
    Jump(Target<'a>),
    /// Runs another talk and comes back.
    Call(Target<'a>),
    /// Leaves this talk, as running off its end does.
    Return,
    /// Ends the conversation.
    End,
    /// Waits this many seconds.
    Wait(Expr<'a>),
    /// Starts each list of steps as a strand beside this one, and goes on.
    Fork(Vec<Vec<Step<'a>>>),
    /// Waits for the strands that this one started.
    Join,
    /// Names this place in the talk.
    Label(Cow<'a, str>),
    /// Goes to a label of this talk.
    Goto(Cow<'a, str>),
    /// Changes how groups are picked from, from now on.
    Salience(Salience),
    /// Adds a fragment to the line that is being made. One whose text is blank adds none.
    Say(Fragment<'a>),
    /// Parts two fragments.
    Space,
    /// Shows the line that has been made, unless a `Glue` comes before any more text or tags.
    Break,
    /// Joins the text before it to the text after it, whatever breaks are between them.
    Glue,
    /// Gives this value to the line that is being made, as a tag.
    Tag(Expr<'a>),
    /// Keeps what is said from here out of the line, until a `Keep` or an `Offer` takes it.
    Capture,
    /// Puts what was captured in this local, as text in the base locale.
    Keep(Cow<'a, str>),
    /// Gives a local a value.
    Let(Cow<'a, str>, Expr<'a>),
    /// The same, but if something has been lent to the local, that takes the value.
    Assign(Cow<'a, str>, Expr<'a>),
    /// A label that is counted, and that other talks can go to as `talk.anchor`.
    Anchor(Cow<'a, str>),
    /// Adds options and fallbacks to the menu that the next `Done` shows, and goes on. Those that
    /// are not available are left out. What was captured follows the first option's own text.
    Offer(Vec<Choice<'a>>, Vec<Arm<'a>>),
    /// As the first step of an offered option: what else was on offer stays so when it is chosen,
    /// and with `true` so do the options of its own `Offer`. Anywhere else it does nothing.
    Stay(bool),
    /// Takes back everything that was offered while this local was true, in its talk or a caller.
    Withdraw(Cow<'a, str>),
    /// Ends the latest thread; or else shows the options on offer; or else takes the first
    /// fallback; or else leaves this talk and the tunnels that led to it.
    Done,
    /// Goes to a talk or an anchor, with values.
    Go(Box<Go<'a>>),
    /// Returns with this value.
    Give(Expr<'a>),
}

/// The talk that a jump or call goes to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Target<'a> {
    /// The talk of this name.
    Named(Cow<'a, str>),
    /// The talk that this text names when the step runs.
    Computed(Expr<'a>),
}

/// A piece of an action.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Part<'a> {
    /// Text as typed.
    Text(Cow<'a, str>),
    /// A value to put in.
    Value(Expr<'a>),
}

/// A line of dialogue, or the label of an option.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// Its id, unique in the story.
    pub id: Cow<'a, str>,
    /// Whether the id was made from the text, and so changes when the text is edited. A
    /// conversation that stands on such a line finds it again by its place.
    pub id_is_derived: bool,
    /// Where it was written.
    pub span: Span,
    /// Who says it.
    pub speaker: Option<Speaker<'a>>,
    /// Its tags, without `#`.
    pub tags: Vec<Cow<'a, str>>,
    /// Values for its text, evaluated when it is reached.
    pub args: Vec<Argument<'a>>,
    /// Its text in the base locale without the speaker, unless a Fluent file has it.
    ///
    /// This is markup, in which `{0}` stands for the first of `args`. A backslash makes any of
    /// `[ ] { } : \` plain text; before anything else it is itself. `{0|this|that}` shows the
    /// variant that the first of `args` numbers from 0, or else the last; `\|` is a bar in one.
    pub text: Option<Cow<'a, str>>,
    /// The id of another line, whose text this one shows in every locale.
    pub text_of: Option<Cow<'a, str>>,
}

impl<'a> Line<'a> {
    /// A line with nothing but an id.
    pub fn new(id: impl Into<Cow<'a, str>>, span: Span) -> Self {
        Self {
            id: id.into(),
            span,
            ..Self::default()
        }
    }
}

/// Who says a [`Line`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Speaker<'a> {
    /// The speaker of this name.
    Named(Cow<'a, str>),
    /// The speaker that this value names when the line is reached.
    Computed(Box<Expr<'a>>),
}

/// A value for a line's text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Argument<'a> {
    /// Its Fluent variable, without `$`. Unnamed arguments are `arg0`, `arg1` and so on.
    pub name: Option<Cow<'a, str>>,
    /// How it is computed.
    pub value: Expr<'a>,
}

impl<'a> From<Expr<'a>> for Argument<'a> {
    fn from(value: Expr<'a>) -> Self {
        Self { name: None, value }
    }
}

/// When an arm, an option or a member of a group may run. The default always holds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Guard<'a> {
    /// What must be true.
    pub when: Option<Expr<'a>>,
    /// Whether it may run only once in a playthrough.
    pub once: bool,
    /// What saves remember it by, unique in its talk. Without one, the lines and effects in it serve.
    pub id: Option<Cow<'a, str>>,
    /// How specific it is, for salience. Without one: 1 for `once`, plus 1 for a condition, plus
    /// 1 for each `and`, `or`, `xor` and `not` in it.
    pub complexity: Option<u32>,
}

impl<'a> Guard<'a> {
    /// A guard with no id and the usual complexity.
    pub fn new(when: Option<Expr<'a>>, once: bool) -> Self {
        Self {
            when,
            once,
            ..Self::default()
        }
    }
}

/// One way through a branch or a pick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Arm<'a> {
    /// When it may run.
    pub guard: Guard<'a>,
    /// Where it was written.
    pub span: Span,
    /// What it does, before the flow goes on after the branch.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Arm<'a> {
    /// An arm.
    pub fn new(guard: Guard<'a>, span: Span, steps: Vec<Step<'a>>) -> Self {
        Self { guard, span, steps }
    }
}

/// One option of a menu.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Choice<'a> {
    /// Its label.
    pub line: Line<'a>,
    /// When it is available.
    pub guard: Guard<'a>,
    /// What it does, before the flow goes on after the menu.
    pub steps: Vec<Step<'a>>,
}

impl<'a> Choice<'a> {
    /// An option.
    pub fn new(line: Line<'a>, guard: Guard<'a>, steps: Vec<Step<'a>>) -> Self {
        Self { line, guard, steps }
    }
}
