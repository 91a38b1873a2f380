//! Why a model's words were not used.

use crate::backend::BackendError;

/// Why a reply fell back to the written words, or stopped early.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fallback {
    /// The speaker has no tier, or free talk has no turns left.
    #[error("there is no model to ask")]
    Unavailable,
    /// The tier is left alone for a while after a failure.
    #[error("the model is being left alone after a failure")]
    Resting,
    /// The tier has used its requests for this minute, or its tokens.
    #[error("the budget is spent")]
    OverBudget,
    /// The deadline passed.
    #[error("the reply was late")]
    Late,
    /// The reply stopped before its end.
    #[error("the reply was cut off")]
    CutOff,
    /// The reply was empty, or was not what was asked for.
    #[error("the reply could not be read")]
    Malformed,
    /// The model or its host would not answer.
    #[error("the model declined to answer")]
    Declined,
    /// The back end or the moderator failed.
    #[error("{0}")]
    Failed(BackendError),
    /// The player's words were empty, banned, or refused by the moderator. No model saw them.
    #[error("the player's words were not sent")]
    Input,
    /// A sentence did not pass.
    #[error("a sentence was refused for {guard}")]
    #[non_exhaustive]
    Refused {
        /// The guard that stopped it.
        guard: Guard,
        /// The sentence, for a developer's eyes only.
        sentence: String,
    },
}

/// A check that each sentence must pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Guard {
    /// It makes the reply too long.
    #[error("length")]
    Length,
    /// It is not in the player's language.
    #[error("language")]
    Language,
    /// It has an action, markup, a link, an emoji or another speaker's turn.
    #[error("stage directions")]
    StageDirection,
    /// It repeats itself, the last answer or the player, or is the written line again.
    #[error("repetition")]
    Repetition,
    /// It has a name that the speaker has not been told.
    #[error("an unknown name")]
    Name,
    /// It words a written line, and loses or adds a number in digits.
    #[error("a changed number")]
    Number,
    /// It words a long written line, and has none of its longer words.
    #[error("straying from the line")]
    Straying,
    /// It quotes its instructions, or speaks as a model.
    #[error("breaking character")]
    Character,
    /// It has one of the game's banned words.
    #[error("a banned word")]
    Banned,
    /// The game's moderator refused it.
    #[error("the moderator's verdict")]
    Moderator,
}
