//! Lets a language model word a Greenroom story's lines, with the written story in charge.
//!
//! An [`Improviser`] asks a [`Backend`] to word a line or to answer the player, and gives a
//! [`Reply`] to poll once a frame. Nothing blocks, and dropping a reply cancels its request. A reply
//! is plain text that has passed the [`Guards`]. It cannot set a fact, run a command or move the
//! flow, and when it falls back the written line plays.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//! use greenroom_improvise::*;
//! use greenroom_story::{Beat, NoFunctions, Runner, StoryState};
//!
//! // A game would use `Server::new("http://127.0.0.1:8080")?`, or its own model.
//! struct Parrot;
//! impl Backend for Parrot {
//!     fn chat(&self, _: &Prompt) -> Pending<Piece> {
//!         let mut pieces = [Piece::Text("Warm from the oven!".into()), Piece::End].into_iter();
//!         Box::new(move || pieces.next().map(Ok))
//!     }
//! }
//!
//! let script = "title: Start\n---\nBaker: Fresh this morning! #improvise\n===\n";
//! let story = Arc::new(greenroom_import::load_files("a.yarn", &[("a.yarn", script)])?.story);
//! let (mut state, locale) = (StoryState::new(story.clone(), 0), story.base_locale());
//! let mut improviser = Improviser::default().with_tier(Tier::new(Parrot, "any"));
//! let mut memory = Memory::default();
//!
//! let mut runner = Runner::start(&state, "Start")?;
//! if let Some(Beat::Line(line)) = runner.next(&mut state, &mut NoFunctions)?
//!     && let Some(mut reply) =
//!         improviser.word(&line, Scene::new(&state, &mut NoFunctions, locale, &memory))
//! {
//!     while reply.poll() == Progress::Waiting {
//!         improviser.pass_time(Duration::from_millis(16));
//!     }
//!     memory.keep(&mut reply);
//!     assert_eq!(reply.said().map(Said::text), Some("Warm from the oven!"));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The feature `http` brings `Server`, and `https`, which is on by default, gives it TLS.

mod backend;
mod check;
mod draft;
mod fallback;
mod free_talk;
mod guards;
mod improviser;
mod lore;
mod matching;
mod memory;
mod moderator;
mod phrases;
mod prompt;
mod reply;
mod scene;
#[cfg(feature = "http")]
mod server;
mod tier;

pub use backend::{Backend, BackendError, Message, Pending, Piece, Prompt, Role};
pub use check::check;
pub use fallback::{Fallback, Guard};
pub use free_talk::FreeTalk;
pub use guards::Guards;
pub use improviser::Improviser;
pub use matching::{Matching, Suggestion};
pub use memory::{Memory, Said};
pub use moderator::{Author, Moderator};
pub use phrases::Phrases;
pub use reply::{Progress, Reply};
pub use scene::Scene;
#[cfg(feature = "http")]
pub use server::{Server, ServerError};
pub use tier::Tier;
