//! Greenroom's shot solver and film grammar, with no engine.
//!
//! Describe who stands where in a [`Set`], answer ray casts through [`Scenery`], tell a
//! [`Director`] what is said, and ask it each frame where the camera goes.
//!
//! ```
//! use glam::Vec3;
//! use greenroom_framing::{Director, Line, OpenGround, Person, PersonId, Set, ShotKind, Style};
//!
//! let (player, baker) = (PersonId(1), PersonId(2));
//! let set = Set::new(vec![
//!     Person::new(player, Vec3::new(-0.7, 0.0, 0.2), 1.6),
//!     Person::new(baker, Vec3::new(0.75, 0.0, 0.0), 1.5),
//! ]);
//! let mut director = Director::new(Style::cosy(), 7);
//!
//! director.cue(Line::spoken_by(baker, 6));
//! let frame = director.update(0.0, &set, &OpenGround);
//! assert_eq!(frame.shot().map(|shot| shot.kind), Some(ShotKind::TwoShot));
//!
//! director.cue(Line::spoken_by(player, 9));
//! let frame = director.update(2.5, &set, &OpenGround);
//! assert!(frame.cut);
//! assert_eq!(frame.shot().and_then(|shot| shot.subject), Some(player));
//! ```
//!
//! Space is right-handed with Y up, in metres; cameras look along their own −Z. Any such frame will
//! do, so pass one that moves with the stage. Angles are radians, and times are seconds.

mod body;
mod cast;
mod cheats;
mod chooser;
mod composition;
mod cue;
mod director;
mod explanation;
mod face;
mod geometry;
mod lens;
mod preview;
mod rig;
mod rules;
mod scenery;
mod screen;
mod set;
mod shape;
mod shot;
mod sight;
mod silhouette;
mod solver;
mod style;
mod walls;

pub use cheats::{Cheats, Spaced, Wall};
pub use chooser::{Beat, FilmGrammar, Occasion, ShotChooser, Wish};
pub use cue::{Cue, Line, Mood, ShotHint, UnknownShotHint};
pub use director::Director;
pub use explanation::{Explanation, Fault, Outcome, Refusal};
pub use preview::{Preview, preview};
pub use rig::{CameraMode, Pose, Rig, RigCamera, RigSlot};
pub use scenery::{Hit, OpenGround, Prop, PropId, Scenery};
pub use screen::{Region, Screen};
pub use set::{Mark, Person, PersonId, Set, Volume};
pub use shape::Shape;
pub use shot::{Double, Frame, Picture, Shot, ShotKind};
pub use style::{Coverage, Style};
