//! Which sequences the flow is waiting for.

use bevy::prelude::*;

/// On a sequence: the task that the flow waits on. Each is despawned with the other.
#[derive(Component)]
#[relationship(relationship_target = Awaits)]
pub(super) struct AwaitedBy(pub(super) Entity);

#[derive(Component)]
#[relationship_target(relationship = AwaitedBy, linked_spawn)]
pub(super) struct Awaits(Vec<Entity>);

/// On a restored conversation: the sequences that it was waiting for. Their commands are given
/// again, and take these up instead of starting others.
#[derive(Component, Default)]
pub(super) struct WasAwaiting(pub(super) Vec<(String, Entity)>);

impl WasAwaiting {
    pub(super) fn take(&mut self, sequence: &str) -> Option<Entity> {
        let index = self.0.iter().position(|(name, _)| name == sequence)?;
        Some(self.0.remove(index).1)
    }

    pub(super) fn of(world: &World, conversation: Entity) -> &[(String, Entity)] {
        world.get::<Self>(conversation).map_or(&[], |all| &all.0)
    }
}
