//! The game's own say over what is sent and shown.

use crate::backend::Pending;

/// Judges the player's words before they are sent, and each sentence before it is shown.
///
/// A closure that takes the same arguments and gives a `bool` at once is one too.
pub trait Moderator: Send + Sync + 'static {
    /// Starts to find whether `text` is allowed. The deadline runs meanwhile, and an error forbids it.
    fn allows(&self, text: &str, author: Author) -> Pending<bool>;
}

impl<F: Fn(&str, Author) -> bool + Send + Sync + 'static> Moderator for F {
    fn allows(&self, text: &str, author: Author) -> Pending<bool> {
        let verdict = self(text, author);
        Box::new(move || Some(Ok(verdict)))
    }
}

/// Whose words a [`Moderator`] is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Author {
    /// They were typed.
    Player,
    /// They were improvised.
    Model,
}
