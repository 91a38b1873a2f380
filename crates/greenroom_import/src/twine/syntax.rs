//! What a passage says and does, whichever story format it is written in.

use std::ops::Range;

use greenroom_story::source::BinaryOp;
use greenroom_story::{Diagnostic, Value};

/// Bytes of a passage's text.
pub(super) type Bytes = Range<usize>;

#[derive(Clone, Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub at: Bytes,
    /// Whether a comment that is put right after it would be read as the next node.
    pub takes_comment: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Text(String),
    /// Text that was escaped, so that a colon in it names no speaker.
    Verbatim(String),
    Break,
    /// The end of a row that a page shows as a space.
    Wrap,
    /// Markup's name, and its value if it has one.
    Open(&'static str, String),
    Close(&'static str),
    /// The hashtags of a comment.
    Tags(Vec<String>),
    /// A header of the passage's talk.
    Header(String, String),
    Print(Expr),
    Set(Expr, Expr),
    /// A call that is made for what it does.
    Run(Expr),
    If(Vec<(Option<Expr>, Vec<Node>)>),
    /// `$x[..]`, which is a condition, a style or a value, by the variable's type.
    Attached(Expr, Vec<Node>),
    Loop {
        condition: Expr,
        body: Vec<Node>,
        step: Vec<Node>,
    },
    LeaveLoop,
    NextRound,
    Link(Box<Link>),
    /// A link on words, or on a hook, that stand elsewhere on the page.
    Click(Spot, Vec<Node>),
    Goto(Expr),
    /// Goes to the passage before this one, and forgets this one.
    Back,
    Include(Expr),
    /// A widget, or else a command for the game.
    Macro {
        name: String,
        args: Vec<Expr>,
        /// The arguments as they were typed.
        typed: String,
        body: Option<Vec<Node>>,
    },
    Widget(String, Vec<Node>),
    Hook {
        name: String,
        is_hidden: bool,
        body: Vec<Node>,
    },
    /// Plays the hooks of this name.
    Show(String),
    /// The start and the end of a part of the page that can be replaced.
    Enter(String),
    Leave(String),
    /// Takes the links in a part of the page off the menu.
    Clear(String),
    /// Runs, and shows nothing.
    Silent(Vec<Node>),
    /// Goes to another part of the page, so it has lines of its own, even inside `Silent`.
    Apart(Vec<Node>),
    /// What a timer would play.
    Later(Vec<Node>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Link {
    pub label: Vec<Node>,
    pub body: Vec<Node>,
    pub target: Option<Expr>,
    pub condition: Option<Expr>,
    /// It is still on the menu after it has been chosen.
    pub repeats: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Words(String),
    Hook(String),
    Anywhere,
}

/// The lists of nodes in a node, borrowed in either way.
macro_rules! blocks {
    ($kind:expr, $iter:ident, $($borrow:tt)+) => {
        match $kind {
            Kind::If(arms) => arms.$iter().map(|(_, body)| body).collect(),
            Kind::Loop { body, step, .. } => vec![body, step],
            Kind::Link(link) => vec![$($borrow)+ link.label, $($borrow)+ link.body],
            Kind::Macro { body, .. } => body.$iter().collect(),
            Kind::Attached(_, body)
            | Kind::Click(_, body)
            | Kind::Widget(_, body)
            | Kind::Hook { body, .. }
            | Kind::Silent(body)
            | Kind::Apart(body)
            | Kind::Later(body) => vec![body],
            _ => Vec::new(),
        }
    };
}

impl Kind {
    pub fn command(name: impl Into<String>, args: Vec<Expr>) -> Self {
        Self::Macro {
            name: name.into(),
            args,
            typed: String::new(),
            body: None,
        }
    }
}

impl Node {
    pub fn new(kind: Kind, at: &Bytes) -> Self {
        Self {
            kind,
            at: at.clone(),
            takes_comment: false,
        }
    }

    pub fn blocks(&self) -> Vec<&Vec<Node>> {
        blocks!(&self.kind, iter, &)
    }

    pub fn blocks_mut(&mut self) -> Vec<&mut Vec<Node>> {
        blocks!(&mut self.kind, iter_mut, &mut)
    }

    /// The expressions whose truth it tests.
    pub fn conditions(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::If(arms) => arms.iter().filter_map(|(when, _)| when.as_ref()).collect(),
            Kind::Loop { condition, .. } | Kind::Attached(condition, _) => vec![condition],
            Kind::Link(link) => link.condition.iter().collect(),
            _ => Vec::new(),
        }
    }

    /// Every expression of its own.
    pub fn expressions(&self) -> Vec<&Expr> {
        let mut all = self.conditions();
        match &self.kind {
            Kind::Print(it) | Kind::Run(it) | Kind::Goto(it) | Kind::Include(it) => all.push(it),
            Kind::Set(target, value) => all.extend([target, value]),
            Kind::Link(link) => all.extend(&link.target),
            Kind::Macro { args, .. } => all.extend(args),
            _ => {}
        }
        all
    }

    pub fn expressions_mut(&mut self) -> Vec<&mut Expr> {
        match &mut self.kind {
            Kind::If(arms) => arms
                .iter_mut()
                .filter_map(|(when, _)| when.as_mut())
                .collect(),
            Kind::Loop { condition: it, .. } | Kind::Attached(it, _) => vec![it],
            Kind::Print(it) | Kind::Run(it) | Kind::Goto(it) | Kind::Include(it) => vec![it],
            Kind::Set(target, value) => vec![target, value],
            Kind::Link(link) => link.condition.iter_mut().chain(&mut link.target).collect(),
            Kind::Macro { args, .. } => args.iter_mut().collect(),
            _ => Vec::new(),
        }
    }
}

/// Visits each node before those in it.
pub(super) fn walk<'n>(nodes: &'n [Node], visit: &mut impl FnMut(&'n Node)) {
    for node in nodes {
        visit(node);
        for block in node.blocks() {
            walk(block, visit);
        }
    }
}

pub(super) fn has_any(nodes: &[Node], test: impl Fn(&Kind) -> bool) -> bool {
    let mut found = false;
    walk(nodes, &mut |node| found |= test(&node.kind));
    found
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Expr {
    Literal(Value),
    /// Without its `$`. A temporary one starts with `_`, and a field follows a dot.
    Variable(String),
    Op(Func, Vec<Expr>),
    Object(Vec<(String, Expr)>),
    /// A function that no story format has, and the game may.
    Call(String, Vec<Expr>),
    /// `?name`
    Hook(String),
    Undefined,
    /// A colour or a changer.
    Style,
    /// What cannot be worked out without a browser.
    Unread,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Func {
    Not,
    Binary(BinaryOp),
    /// `a ? b : c`
    Choose,
    Array,
    /// `...array`, among arguments.
    Spread,
    /// From 1, or from -1 at the end. On an object it takes the name of a field.
    Nth,
    /// The same from 0.
    Index,
    Length,
    Has,
    Position,
    Tally,
    Slice,
    Listed,
    Range,
    Either,
    Random,
    RandomFloat,
    Floor,
    Ceil,
    Trunc,
    Min,
    Max,
    Power,
    Number,
    Text,
    Upper,
    Lower,
    Defined,
    Visits,
    Turns,
    History,
    Previous,
    Passage,
    Tags,
}

/// Lowering may put three operations in the place of one, and the story has its own limit.
pub(super) const DEEPEST_EXPRESSION: usize = 60;
const LARGEST_EXPRESSION: usize = 5_000;

impl Expr {
    pub fn of(value: impl Into<Value>) -> Self {
        Self::Literal(value.into())
    }

    /// Questions about the history become ones about counts, which need no list to be kept.
    pub fn op(func: Func, args: impl Into<Vec<Expr>>) -> Self {
        let args = args.into();
        let op = match (func, &args[..]) {
            (Func::Nth, [Self::Op(Func::History, _), last]) if *last == Self::of(-1) => {
                Self::op(Func::Previous, [])
            }
            (Func::Length, [Self::Op(Func::History, _)]) => {
                Self::op(Func::Turns, []).with(BinaryOp::Subtract, Self::of(1))
            }
            (Func::Has, [Self::Op(Func::History, _), _]) => {
                Self::op(Func::Tally, args).with(BinaryOp::Greater, Self::of(0))
            }
            (Func::Tally, [Self::Op(Func::History, _), name]) => {
                let is_here = Self::op(Func::Passage, []).with(BinaryOp::Equal, name.clone());
                Self::op(Func::Visits, [name.clone()]).with(BinaryOp::Subtract, is_here)
            }
            _ => Self::Op(func, args),
        };
        match op.bulk() {
            (depth, size) if depth > DEEPEST_EXPRESSION || size > LARGEST_EXPRESSION => {
                Self::Unread
            }
            _ => op,
        }
    }

    pub fn with(self, op: BinaryOp, right: Self) -> Self {
        Self::op(Func::Binary(op), [self, right])
    }

    pub fn negated(self) -> Self {
        Self::op(Func::Not, [self])
    }

    /// This array, with `items` in the place of the one at a position from 1.
    pub fn spliced(&self, place: &Self, items: Vec<Self>) -> Self {
        let slice = |from, to| Self::op(Func::Slice, [self.clone(), from, to]);
        let before = slice(
            Self::of(1),
            place.clone().with(BinaryOp::Subtract, Self::of(1)),
        );
        let after = match *place == Self::of(-1) {
            true => Self::op(Func::Array, []),
            false => slice(place.clone().with(BinaryOp::Add, Self::of(1)), Self::of(-1)),
        };
        (before.with(BinaryOp::Add, Self::op(Func::Array, items))).with(BinaryOp::Add, after)
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Self::Literal(value) => value.as_text(),
            _ => None,
        }
    }

    fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (args, fields): (&[_], &[_]) = match self {
            Self::Op(_, args) | Self::Call(_, args) => (args, &[]),
            Self::Object(fields) => (&[], fields),
            _ => (&[], &[]),
        };
        args.iter().chain(fields.iter().map(|(_, value)| value))
    }

    /// Its depth and its size.
    pub fn bulk(&self) -> (usize, usize) {
        let own = match self {
            Self::Variable(name) | Self::Call(name, _) | Self::Hook(name) => name.len(),
            _ => self.as_text().map_or(0, str::len),
        };
        let each = self.operands().map(Self::bulk);
        each.fold((1, 1 + own / 64), |(depth, size), inner| {
            (depth.max(inner.0 + 1), size + inner.1)
        })
    }

    pub fn walk<'e>(&'e self, visit: &mut impl FnMut(&'e Expr)) {
        visit(self);
        self.operands().for_each(|it| it.walk(visit));
    }
}

/// Something about a passage that its writer must be told.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Note {
    Script,
    /// What it is, such as "`<img>`".
    PageEffect(String),
    Timer(String),
    Undo,
    /// What is wrong, and the remedy.
    Broken(String, &'static str),
    Expression,
    StoredMacro,
    UnknownMacro(String),
    /// What there is too much of.
    Limit(String),
}

impl Note {
    pub fn effect(name: impl std::fmt::Display) -> Self {
        Self::PageEffect(format!("`{name}`"))
    }

    pub fn unclosed(what: impl std::fmt::Display) -> Self {
        Self::Broken(format!("`{what}` is never closed"), "close it")
    }

    pub fn in_passage(&self, passage: &str) -> Diagnostic {
        let (code, message, remedy) = match self {
            Self::Script => (
                "javascript",
                "JavaScript is not run".into(),
                "do it with `set`, or with a macro that the game handles as a command",
            ),
            Self::PageEffect(what) => (
                "page-effect",
                format!("{what} works on a web page, and is left out"),
                "remove it, or have the game do it with a command",
            ),
            Self::Timer(name) => (
                "page-effect",
                format!("the timer of `{name}` is left out"),
                "what it holds plays once and at once, or if it leaves the passage, when no link is left",
            ),
            Self::Undo => (
                "page-effect",
                "going back does not undo what was set".into(),
                "set the variables back in the passage that it goes to, if that matters",
            ),
            Self::Broken(what, remedy) => ("syntax", what.clone(), *remedy),
            Self::Expression => (
                "unread-expression",
                "this expression cannot be worked out, so it is false, and shows and sets nothing"
                    .into(),
                "keep to the expressions in the manual's page on Twine, or have the game declare the function",
            ),
            Self::StoredMacro => (
                "unread-expression",
                "the macros and links in this string are left out".into(),
                "put them in a passage, and include that",
            ),
            Self::UnknownMacro(name) => (
                "unknown-macro",
                format!(
                    "`{name}` is no macro that Greenroom knows, so it goes to the game as a command"
                ),
                "handle the command in the game, or remove it",
            ),
            Self::Limit(what) => {
                let message = format!("in the passage `{passage}`, {what}");
                return Diagnostic::error("limit", message)
                    .with_remedy("close what is left open, or split the passage");
            }
        };
        Diagnostic::warning(code, format!("in the passage `{passage}`, {message}"))
            .with_remedy(remedy)
    }
}
