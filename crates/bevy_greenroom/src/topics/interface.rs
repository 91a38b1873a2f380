//! What the player reads and presses.
//!
//! The built-in dialogue box is one user of this module. The typewriter ([`Reveal`]), the highlighted
//! option ([`Selection`]), the dice and the [`Backlog`] are state on the conversation or in resources,
//! so a game's own box has them too.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! fn draw_line(talk: Single<(&CurrentLine, &Reveal), With<PlayerConversation>>) {
//!     let (current, reveal) = *talk;
//!     if reveal.is_complete() {
//!         info!("{}", current.line.text());
//!     }
//! }
//! ```

pub use crate::conversation::typing::{SubmitText, TakesTyping, TextEntry, TypeOption};
pub use crate::frame::screen::ReservedRegion;
#[cfg(feature = "input")]
pub use crate::input::DialogueInputPlugin;
#[cfg(any(feature = "input", feature = "ui"))]
pub use crate::input::{DialogueAction, DialogueButtons, DialogueButtonsPlugin, press_is_free};
pub use crate::reading::{
    AcceptRoll, Backlog, BacklogEntry, BacklogKind, ButtonLabels, CurrentRoll, LinesSkipped,
    MissingTranslations, Navigate, OpenPanel, Panel, PressTaken, ReadLines, ReadingSettings,
    Reroll, Reveal, Selection, SkipLines, Skipping, TogglePanel,
};
#[cfg(feature = "ui")]
pub use crate::ui::{
    DialogueBox, DialogueTheme, DialogueUiPlugin, Letter, LetterEffectAppExt, LoadTheme,
    OptionLayout, ShowStoryErrors, SpeakerTheme, SpeechBubble, ThemeChoices, Typeface,
};
