//! The parts of steps that build a line from fragments, and that pass values between talks.

use std::borrow::Cow;

use super::{Expr, Line, Target};

/// Some of a line, or all of one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fragment<'a> {
    /// Its id, speaker, tags and text. Its text should have no blank at either end.
    pub line: Line<'a>,
    /// Whether a space parts it from the fragment before it.
    pub space_before: bool,
    /// Whether a space parts it from the fragment after it.
    pub space_after: bool,
    /// Whether a [`Break`](super::StepKind::Break) follows.
    pub ends_line: bool,
}

impl<'a> Fragment<'a> {
    /// A fragment that touches its neighbours, and does not end its line.
    #[inline]
    pub fn new(line: Line<'a>) -> Self {
        Self {
            line,
            ..Self::default()
        }
    }
}

/// How the flow goes to a talk or an anchor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub enum Way {
    /// For good. The talks that called this one still wait, and the locals stay.
    Divert,
    /// Until it returns, with locals of its own.
    Tunnel,
    /// Until it is [done](super::StepKind::Done), with a copy of the locals and the calls. The
    /// options that it offers join the next menu.
    Thread,
    /// As a tunnel, but no break or space at either end of what it says counts.
    Function,
    /// Returns from this talk, and diverts from its caller.
    Onward,
}

/// A move to a talk, or to an anchor named `talk.anchor`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Go<'a> {
    /// How it goes.
    pub way: Way,
    /// Where to.
    pub target: Target<'a>,
    /// The values of the talk's parameters.
    pub args: Vec<Expr<'a>>,
    /// The local that takes what the talk [gives](super::StepKind::Give) back.
    pub into: Option<Cow<'a, str>>,
}

impl<'a> Go<'a> {
    /// A move that takes nothing back.
    pub fn new(way: Way, target: Target<'a>, args: Vec<Expr<'a>>) -> Self {
        Self {
            way,
            target,
            args,
            into: None,
        }
    }
}
