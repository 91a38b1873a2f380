//! What stops along with a suspended conversation or sequence.

use super::Suspended;
use bevy::{ecs::entity_disabling::Disabled, ecs::system::SystemParam, prelude::*};

/// Deeper than any real hierarchy; it stops a scene with a cycle from hanging the game.
const DEEPEST: usize = 1_000;

#[derive(SystemParam)]
pub(crate) struct Suspensions<'w, 's> {
    links: Query<'w, 's, (Has<Suspended>, Option<&'static ChildOf>), Allow<Disabled>>,
}

impl Suspensions<'_, '_> {
    /// Whether an entity or any above it is [`Suspended`].
    pub(crate) fn cover(&self, entity: Entity) -> bool {
        let first = self.links.get(entity).ok();
        let chain = std::iter::successors(first, |link| self.links.get(link.1?.parent()).ok());
        chain.take(DEEPEST).any(|(is_suspended, _)| is_suspended)
    }
}
