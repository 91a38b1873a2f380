//! Stopping conversations, and what stops along with a suspended conversation or sequence.

use super::{Conversation, Suspended};
use crate::frame::frame_time::{StoryPaused, is_paused};
use bevy::{ecs::entity_disabling::Disabled, ecs::system::SystemParam, prelude::*};

/// Deeper than any real hierarchy; it stops a scene with a cycle from hanging the game.
const DEEPEST: usize = 1_000;

/// On a conversation that is suspended only until [`StoryPaused`] is off.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(super) struct UntilUnpaused;

/// On a sound that belongs to a menu, and so plays while [`StoryPaused`] is on.
#[derive(Component, Default)]
pub(crate) struct Unpausable;

pub(super) fn follow_pause(
    mut commands: Commands,
    paused: Res<StoryPaused>,
    conversations: Query<(Entity, Has<Suspended>, Has<UntilUnpaused>), With<Conversation>>,
) {
    for (conversation, is_suspended, is_ours) in &conversations {
        if paused.0 && !is_suspended || !paused.0 && is_ours {
            commands.queue(move |world: &mut World| resume(world, conversation));
        }
    }
}

pub(super) fn suspend(world: &mut World, conversation: Entity) {
    let mut scope = world.entity_mut(conversation);
    scope.remove::<UntilUnpaused>().insert(Suspended);
}

/// Leaves it to the pause switch.
pub(super) fn resume(world: &mut World, conversation: Entity) {
    let is_paused = is_paused(world);
    let Ok(mut scope) = world.get_entity_mut(conversation) else {
        return;
    };
    match is_paused {
        true => scope.insert((Suspended, UntilUnpaused)),
        false => scope.remove::<(Suspended, UntilUnpaused)>(),
    };
}

#[derive(SystemParam)]
pub(crate) struct Suspensions<'w, 's> {
    links: Query<'w, 's, (Has<Suspended>, Option<&'static ChildOf>), Allow<Disabled>>,
    unpausable: Query<'w, 's, (), With<Unpausable>>,
    paused: Res<'w, StoryPaused>,
}

impl Suspensions<'_, '_> {
    /// Whether the story is paused, or an entity or any above it is [`Suspended`].
    pub(crate) fn cover(&self, entity: Entity) -> bool {
        let first = self.links.get(entity).ok();
        let chain = std::iter::successors(first, |link| self.links.get(link.1?.parent()).ok());
        self.paused.0 && !self.unpausable.contains(entity)
            || chain.take(DEEPEST).any(|(is_suspended, _)| is_suspended)
    }
}
