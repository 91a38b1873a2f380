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
    /// The one of this name, or else one whose name `is_gone`: the command is its own, renamed.
    pub(super) fn take(
        world: &mut World,
        conversation: Entity,
        name: &str,
        is_gone: fn(&World, &str) -> bool,
    ) -> Option<Entity> {
        let names = || Self::of(world, conversation).iter().map(|(name, _)| name);
        let index = names().position(|saved| saved == name);
        let index = index.or_else(|| names().position(|saved| is_gone(world, saved)))?;
        Some(world.get_mut::<Self>(conversation)?.0.remove(index).1)
    }

    pub(super) fn of(world: &World, conversation: Entity) -> &[(String, Entity)] {
        world.get::<Self>(conversation).map_or(&[], |all| &all.0)
    }
}
