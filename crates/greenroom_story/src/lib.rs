//! Greenroom's story graph, facts, text and runner, with no engine.
//!
//! A [`StoryBuilder`] checks sources and makes a [`Story`], which never changes. A [`StoryState`]
//! is one playthrough of it, and a [`Runner`] plays one talk, a [`Beat`] at a time. A [`Save`]
//! holds the last two, and loads after the story has been edited.
//!
//! ```
//! use std::sync::Arc;
//! use greenroom_story::{Beat, Locale, NoFunctions, Runner, StoryBuilder, StoryState};
//!
//! let english = Locale::default();
//! let mut builder = StoryBuilder::new(english.clone());
//! builder.add_flow("well.flow.ron", r#"(
//!     version: 1,
//!     facts: { "coins": 2 },
//!     talks: [(name: "Well", steps: [Set("coins -= 1"), Line(id: "splash", speaker: "Well")])],
//! )"#);
//! builder.add_fluent(&english, "well.ftl", "splash = Splash! That leaves { $coins }.");
//! let (story, _warnings) = builder.finish()?;
//!
//! let mut state = StoryState::new(Arc::new(story), 7);
//! let mut runner = Runner::start(&state, "Well")?;
//! while let Some(beat) = runner.next(&mut state, &mut NoFunctions)? {
//!     if let Beat::Line(line) = beat {
//!         assert_eq!(state.story().text(&line, &english).text(), "Splash! That leaves 1.");
//!         runner.advance();
//!     }
//! }
//! assert_eq!(state.visits("Well"), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arena;
pub mod bark;
mod beat;
mod builder;
mod check;
mod clip;
mod code;
mod command_use;
mod condition;
mod diagnostic;
mod disk;
mod error;
mod fingerprint;
mod flow;
mod functions;
mod graph;
mod interface;
mod later;
pub mod limits;
mod locale;
mod name;
mod patch;
mod read;
mod renames;
mod report;
mod rewording;
mod runner;
mod salience;
mod save;
mod saved_line;
pub mod source;
mod state;
mod story;
mod text;
#[doc(hidden)]
pub mod tools;
mod unavailable;
mod value;

pub use beat::{Action, Beat, Line, Menu, MenuOption, Ticket, Wait};
pub use builder::StoryBuilder;
pub use check::{Check, Dice, Modifier, Roll};
pub use clip::{CLIP_EXTENSIONS, CLIP_FOLDER, clip_names, clip_stem};
pub use code::Function;
pub use command_use::{CommandUse, OWN_COMMANDS, TYPE_ANSWER};
pub use condition::Condition;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use error::{ChooseError, FactError, RunError, RunErrorKind, StartError};
pub use functions::{Call, Functions, NoFunctions};
pub use interface::INTERFACE_WORDS;
pub use locale::{Locale, LocaleError};
pub use name::{FactName, LineId, SpeakerName, TalkName};
pub use read::{decode_source, encode_like, read_ron};
pub use report::{Note, Report};
pub use runner::{Foreseen, Runner, SavedRunner};
pub use salience::{Salience, SalienceError};
pub use save::{Save, SaveError};
pub use saved_line::SavedLine;
pub use state::StoryState;
pub use story::Story;
pub use text::key::{fluent_key, id_of_fluent_key};
pub use text::{LineText, markup::MarkupSpan, template::escape_markup};
pub use unavailable::Unavailable;
pub use value::{Value, ValueType};

// Plumbing between Greenroom's own crates, which may change in any release.
#[doc(hidden)]
pub use disk::{DraftFile, write_whole};
#[doc(hidden)]
pub use name::{Suggester, suggest};
#[doc(hidden)]
pub use runner::Crossing;
