//! What did not carry over exactly when a save or a running game met a changed story.

use std::fmt;

use crate::{FactName, LineId, RunError, SpeakerName, TalkName, Value, ValueType, code::check::a};

/// What a reload or a load had to adapt. It is empty when everything carried over as it was.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report(Vec<Note>);

/// One item of a [`Report`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Note {
    /// The story no longer declares this fact. Its value is kept, and saved.
    FactKept(FactName),
    /// The fact has another type now, so it starts from its default.
    #[non_exhaustive]
    FactReset {
        /// The fact.
        name: FactName,
        /// The value that it had.
        was: Value,
        /// The type that it has now.
        now: ValueType,
    },
    /// The conversation stands on the line that took the place of the one that it stood on.
    #[non_exhaustive]
    LineReplaced {
        /// The line that it stood on.
        was: LineId,
        /// The line that it stands on.
        now: LineId,
    },
    /// The conversation's place in this talk is gone, so it goes on from a safe point.
    SafePoint(TalkName),
    /// This talk is gone, so the conversation goes back to its caller, or ends.
    TalkGone(TalkName),
    /// The line or menu could not be shown again. The next step tries once more.
    Failed(RunError),
    /// The enum case that this fact held is gone.
    #[non_exhaustive]
    CaseGone {
        /// The fact.
        fact: FactName,
        /// The case.
        was: String,
        /// The new case that has its value, and is taken to be it. With none, the fact starts afresh.
        now: Option<String>,
    },
    /// This fact is gone or has another type, so a value that it was promised for later is lost.
    PromiseBroken(FactName),
    /// A talk is gone, and a new one with much the same steps is taken to be it.
    #[non_exhaustive]
    TalkRenamed {
        /// The talk that is gone.
        was: TalkName,
        /// The one that took its place.
        now: TalkName,
    },
    /// The story no longer has this talk. Its visits and once-flags are kept, and saved.
    TalkKept(TalkName),
    /// A `once` of this talk that was used up is not found. If it was rewritten, it comes again.
    OnceLost(TalkName),
    /// A `once` of this talk is taken to be an edit of one that was used up.
    OnceGuessed(TalkName),
    /// This line is gone, and with it the memory that it was chosen or that its check was tried.
    LineForgotten(LineId),
    /// A sequence that was playing is gone.
    SequenceGone {
        /// Its name.
        was: String,
        /// The sequence with much the same cues that is taken to be it.
        now: Option<String>,
    },
    /// This actor did not come back, and their conversation goes on without them.
    ActorMissing(SpeakerName),
    /// Several actors have this name, and the likeliest was put into the conversation.
    ActorGuessed(SpeakerName),
    /// An item that this fact's list held is no longer declared, so the list is without it.
    #[non_exhaustive]
    ItemGone {
        /// The fact.
        fact: FactName,
        /// The item.
        item: String,
    },
}

impl Report {
    /// The items, in the order in which they were found.
    pub fn notes(&self) -> std::slice::Iter<'_, Note> {
        self.0.iter()
    }

    /// Whether everything carried over as it was.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the items of another report.
    pub fn merge(&mut self, other: Report) {
        self.0.extend(other.0);
    }

    /// Adds an item, unless it is the same as the last.
    #[doc(hidden)]
    pub fn push(&mut self, note: Note) {
        if self.0.last() != Some(&note) {
            self.0.push(note);
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &self
                .notes()
                .map(Note::to_string)
                .collect::<Vec<_>>()
                .join("\n"),
        )
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::FactKept(name) => {
                write!(f, "the story does not declare `{name}`; its value is kept")
            }
            Self::FactReset { name, was, now } => {
                write!(
                    f,
                    "`{name}` was `{was}` but now holds {}; it starts afresh",
                    a(*now)
                )
            }
            Self::LineReplaced { was, now } => write!(f, "line `{now}` took the place of `{was}`"),
            Self::SafePoint(talk) => write!(
                f,
                "the conversation's place in `{talk}` is gone; it goes on after the last step that remains"
            ),
            Self::TalkGone(talk) => {
                write!(f, "the talk `{talk}` is gone; the conversation leaves it")
            }
            Self::Failed(error) => write!(f, "the conversation could not be shown again: {error}"),
            Self::CaseGone { fact, was, now } => {
                write!(f, "`{fact}` has no case `{was}` any more; ")?;
                match now {
                    Some(now) => write!(f, "`{now}` has its value, and is taken to be it"),
                    None => f.write_str("it starts afresh"),
                }
            }
            Self::ItemGone { fact, item } => {
                write!(f, "`{fact}` held `{item}`, which no list has any more")
            }
            Self::PromiseBroken(name) => {
                write!(
                    f,
                    "`{name}` can no longer take the value that it was promised"
                )
            }
            Self::TalkRenamed { was, now } => {
                write!(
                    f,
                    "the talk `{was}` is gone; `{now}` is like it, and is taken to be it"
                )
            }
            Self::TalkKept(talk) => {
                write!(f, "the story has no talk `{talk}`; its visits are kept")
            }
            Self::OnceLost(talk) => write!(
                f,
                "a `once` in `{talk}` that was used up is not found; if it was rewritten, it comes again"
            ),
            Self::OnceGuessed(talk) => {
                write!(
                    f,
                    "a `once` in `{talk}` is taken to be an edit of one that was used up"
                )
            }
            Self::LineForgotten(line) => {
                write!(
                    f,
                    "line `{line}` is gone; that it was chosen or tried is forgotten"
                )
            }
            Self::SequenceGone { was, now } => {
                write!(f, "the sequence `{was}` is gone; ")?;
                match now {
                    Some(now) => write!(f, "`{now}` is like it, and goes on in its place"),
                    None => {
                        f.write_str("it ends, unless its conversation cues another in its place")
                    }
                }
            }
            Self::ActorMissing(name) => {
                write!(
                    f,
                    "`{name}` did not come back; the conversation goes on without them"
                )
            }
            Self::ActorGuessed(name) => write!(
                f,
                "several actors are called `{name}`; the likeliest takes part (an `ActorId` tells them apart)"
            ),
        }
    }
}
