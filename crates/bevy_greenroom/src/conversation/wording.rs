//! Where something other than the story may supply a line's words.

use bevy::prelude::*;
use greenroom_story::Line;

/// What to do with a line once its words are settled.
pub(crate) type Then = Box<dyn FnOnce(&mut World, Line) + Send + Sync>;

/// Whatever words lines. Without it, every line is as written.
#[derive(Resource, Clone, Copy)]
pub(crate) struct Wordsmith {
    /// Settles the words of a line that has just been reached, now or under [`AwaitingWords`].
    pub(crate) word: fn(&mut World, Entity, Line, Then),
    /// The line in the words that it was last given.
    pub(crate) recall: fn(&World, Line) -> Line,
}

/// On a conversation or a bark whose line has no words yet. Removing it gives them up.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub(crate) struct AwaitingWords;

pub(crate) fn word(
    world: &mut World,
    scope: Entity,
    line: Line,
    then: impl FnOnce(&mut World, Line) + Send + Sync + 'static,
) {
    match world.get_resource::<Wordsmith>() {
        Some(smith) => (smith.word)(world, scope, line, Box::new(then)),
        None => then(world, line),
    }
}

pub(super) fn as_last_worded(world: &World, line: Line) -> Line {
    match world.get_resource::<Wordsmith>() {
        Some(smith) => (smith.recall)(world, line),
        None => line,
    }
}
