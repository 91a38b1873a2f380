//! A story as its sources state it. Importers build these values and hand them to a
//! `StoryBuilder`, which checks them and packs them into the graph.
//!
//! Text is borrowed where it can be, and each talk is packed as it is added, so that a large story
//! never exists twice in memory.

mod expr;
mod operation;
mod step;
mod weave;

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[doc(hidden)]
pub use crate::code::builtin::{BuiltinSignature, builtin, builtins};
pub use expr::{BinaryOp, Expr, ExprKind, UnaryOp};
pub use operation::Operation;
pub use step::{Argument, Arm, Choice, Guard, Line, Part, Speaker, Step, StepKind, Talk, Target};
pub use weave::{Fragment, Go, Way};

/// A file that a builder has been given. The default stands for no file: the game's own code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileId(pub(crate) u32);

impl FileId {
    /// These bytes of the file's text.
    pub fn span(self, bytes: Range<usize>) -> Span {
        let narrow = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Span {
            file: self,
            start: narrow(bytes.start),
            end: narrow(bytes.end),
        }
    }
}

/// A range of bytes in a file. The default is nowhere.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    file: FileId,
    start: u32,
    end: u32,
}

impl Span {
    /// The file.
    pub fn file(self) -> FileId {
        self.file
    }

    /// The bytes.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            end: last.end.max(self.end),
            ..self
        }
    }
}

/// How a file's flow is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Checks {
    /// Every finding about the flow is an error.
    #[default]
    Strict,
    /// Dead ends, unreachable steps, menus that can be left with no option and jumps to
    /// talks that are not written yet are warnings, as other tools accept them.
    Lenient,
    /// As `Lenient`, for steps that an importer has made from a graph. It guards its own menus, so
    /// only dead ends are reported.
    Generated,
}
