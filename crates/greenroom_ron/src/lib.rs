//! Finds places in RON files for Greenroom's findings and tools, and edits them, leaving every
//! other byte as it was.
//!
//! It is plumbing between Greenroom's own crates, and may change in any release.
//!
//! ```
//! use greenroom_ron::{Node, append, apply};
//!
//! let text = "(size: 2) // metres";
//! let edits = append(text, &Node::of(text), &["open: true".into()]);
//! assert_eq!(apply(text, edits), "(size: 2, open: true) // metres");
//! ```

mod outline;
mod splice;

#[doc(hidden)]
pub use outline::{Node, find_word};
#[doc(hidden)]
pub use splice::{Edit, append, apply, delete, indent_of, number, quote};
