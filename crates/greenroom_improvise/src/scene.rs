//! The moment at which a model is asked.

use greenroom_story::{Functions, Line, Locale, StoryState};

use crate::memory::Memory;

/// What a prompt is made from. The story's state is only read.
pub struct Scene<'a> {
    pub(crate) state: &'a StoryState,
    pub(crate) functions: &'a mut dyn Functions,
    pub(crate) locale: &'a Locale,
    pub(crate) memory: &'a Memory,
    pub(crate) recent: &'a [Line],
}

impl<'a> Scene<'a> {
    /// `functions` answer the lore's conditions, and `locale` is the player's.
    pub fn new(
        state: &'a StoryState,
        functions: &'a mut dyn Functions,
        locale: &'a Locale,
        memory: &'a Memory,
    ) -> Self {
        Self {
            state,
            functions,
            locale,
            memory,
            recent: &[],
        }
    }

    /// The lines of this conversation so far, oldest first. The last six are sent, leaving out
    /// those of passive checks, which nobody says aloud.
    pub fn with_recent(mut self, lines: &'a [Line]) -> Self {
        self.recent = lines;
        self
    }
}
