//! Makes any rigged character act a line of dialogue, with no engine.
//!
//! It is plumbing between Greenroom's own crates, and may change in any release.
//!
//! A `Speech` says where a line's words and stresses fall. A `Part` is one character's
//! behaviour: told what is said, it gives a `Bearing` for each frame. A `Face` turns that into
//! the weights of whatever morph targets the model has, and a `Body` into turns of its bones.
//!
//! ```
//! use greenroom_acting::{Circumstances, Face, Mood, Part, Speech};
//!
//! let face = Face::new(["jawOpen", "browDownLeft", "browDownRight"]);
//! let mut baker = Part::new(7);
//! baker.say(Speech::new("Out of my shop!").into(), Mood::named("furious"));
//! let bearing = baker.advance(0.5, &Circumstances::default());
//! assert!(face.weights(bearing).any(|(target, weight)| target == 1 && weight > 0.3));
//! ```
//!
//! Directions are the character's own: X to their left, Y up and Z forward. Angles are radians, and
//! times are seconds.

mod bearing;
mod body;
mod dice;
mod face;
mod gesture;
mod mood;
mod motion;
mod part;
mod speech;

#[doc(hidden)]
pub use bearing::Bearing;
#[doc(hidden)]
pub use body::{Body, Bone, Obstacle};
#[doc(hidden)]
pub use face::Face;
#[doc(hidden)]
pub use gesture::Gesture;
#[doc(hidden)]
pub use mood::Mood;
#[doc(hidden)]
pub use part::{Circumstances, Part, Voice};
#[doc(hidden)]
pub use speech::{Lips, Speech};
