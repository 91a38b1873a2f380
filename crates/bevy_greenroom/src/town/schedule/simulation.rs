//! The engine-free town, and the entities of those in it.

use bevy::{platform::collections::HashMap, prelude::*};
use greenroom_schedule::{SavedTown, Town};
use greenroom_story::SpeakerName;

#[derive(Resource, Default)]
pub(super) struct Simulation {
    pub(super) town: Town,
    pub(super) entities: HashMap<SpeakerName, Entity>,
    /// Those whom the town has been told to hold.
    pub(super) held: Vec<SpeakerName>,
    /// Held entities whose schedule was edited away. They go when they are released.
    pub(super) leaving: Vec<Entity>,
    pub(super) story_changed: bool,
    /// A save that waits for the schedules that it belongs to.
    pub(super) restoring: Option<SavedTown>,
}
