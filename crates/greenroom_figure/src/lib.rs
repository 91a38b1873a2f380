//! Finds a character model's head, eyes, size and facing, with no engine.
//!
//! It is plumbing between Greenroom's own crates, and may change in any release.
//!
//! Describe the nodes and triangles in a `Model`, and `measure` gives a `Figure`.
//!
//! ```
//! use greenroom_figure::{Doubt, Model, measure};
//!
//! fn describe(model: &Model) -> String {
//!     match measure(model) {
//!         None => "nothing is drawn".into(),
//!         Some(figure) if figure.doubts.contains(&Doubt::Eyes) => "no eyes were seen".into(),
//!         Some(figure) => format!("eyes at {}, facing {}", figure.face, figure.forward),
//!     }
//! }
//! assert_eq!(describe(&Model::default()), "nothing is drawn");
//! ```
//!
//! # How measuring works
//!
//! Shape and structure decide. Names are further evidence, and none is needed.
//!
//! 1. **The mirror.** The upright plane that best reflects the surface and the paired joints
//!    divides left from right. That leaves two ways to face.
//! 2. **The limbs.** Mirrored branches that reach the ground are legs, and those that reach out are
//!    arms. A figure with two pairs of legs, or longer than it is tall, has its head at one end.
//! 3. **The head.** A node that is named a head is believed if it carries something like one.
//!    Otherwise the candidates are the large links beyond the shoulders, a trunk that is most of
//!    the figure, and, with no skeleton, whatever is above a narrowing of the outline.
//! 4. **The eyes.** Each candidate is drawn from both sides, small and unlit. Eyes are a mirrored
//!    pair of spots of colour or of small separate pieces, at the level of any nodes that are named
//!    eyes. If there are none, they go about halfway up the skull and below any brim.
//! 5. **The choice.** The candidate and side with the plainest face win. The nose, toes, knees and
//!    left and right in names vote too, and +Z settles a tie.
//! 6. **The lumps.** Each limb gets one. The head is cut round the eyes, and then the lumps that
//!    hold most air are cut again.
//!
//! # Limits
//!
//! - The figure must be upright, roughly symmetric, and alone in the model, with one head.
//! - A visor, a single eye, shut eyes or carved sockets are not seen as eyes, and give
//!   `Doubt::Eyes`. Under a tall hat with no brim, that guess is too high.
//! - Goggles on a hat, or two marks on a head that has no eyes, can pass for eyes with no doubt.
//! - With no skeleton, long hair or a staff can hide the neck and shoulders, and the head never turns.
//! - Hair and hats move with the head in the lumps, even if they have joints of their own.
//! - Morph targets are not read.

mod body;
mod bounds;
mod convex;
mod eyes;
mod face;
mod facing;
mod figure;
mod head;
mod limbs;
mod lumps;
mod measure;
mod mirror;
mod model;
mod names;
mod picture;
mod skeleton;
mod spots;
mod surface;
mod view;

#[doc(hidden)]
pub use figure::{Doubt, Figure, Lump};
#[doc(hidden)]
pub use limbs::{Arm, Limbs};
#[doc(hidden)]
pub use measure::measure;
#[doc(hidden)]
pub use model::{Model, Node, Part, Texture};
