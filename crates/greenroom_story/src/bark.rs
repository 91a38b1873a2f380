//! Barks: one-off lines that gameplay asks for, and the arbiter that decides who says what.
//!
//! A *concept* is a group of talks with a `bark` header, and each member is a *rule*.
//!
//! ```
//! use std::{sync::Arc, time::Duration};
//! use greenroom_story::{Locale, NoFunctions, StoryBuilder, StoryState, bark::*};
//!
//! let mut builder = StoryBuilder::new(Locale::default());
//! builder.add_flow("hello.flow.ron", r#"(version: 1, facts: { "raining": false }, talks: [
//!     (name: "Greet", headers: { "bark": "greeting" }, member: (), steps: [Line(id: "hello")]),
//!     (name: "Greet", member: (when: "raining"), steps: [Line(id: "wet")]),
//! ])"#);
//! builder.add_fluent(&Locale::default(), "hello.ftl", "hello = Hello.\nwet = Wet, isn't it?");
//! let mut state = StoryState::new(Arc::new(builder.finish()?.0), 7);
//!
//! let mut scene = Scene::default();
//! scene.speakers.push(Speaker::new(SpeakerId(1), "Smith", [0.0; 3]));
//! let mut arbiter = Arbiter::new(7);
//! arbiter.request(Request::new("Greet", SpeakerId(1)).with("raining", true));
//! let events = arbiter.update(Duration::ZERO, &scene, &mut state, &mut NoFunctions);
//! assert!(matches!(&events[..], [Event::Played(bark)] if bark.lines[0].id() == "wet"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arbiter;
mod decision;
mod headers;
mod index;
mod ledger;
mod matcher;
mod outcome;
mod packed;
mod request;
mod settings;
mod storylet;

pub use arbiter::Arbiter;
pub use decision::{Decision, Loser, Loss, RuleName};
pub(crate) use headers::Rulebook;
pub use ledger::Ledger;
pub use outcome::{Bark, Event, Refusal};
pub(crate) use packed::PackedBark;
pub use request::{BarkId, Priority, Request, Scene, Speaker, SpeakerId};
pub use settings::Settings;
pub use storylet::Interruption;
