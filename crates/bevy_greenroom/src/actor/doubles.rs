//! The link between an actor and the double that is drawn in their place.

use bevy::prelude::*;

/// On a double: the actor whom it stands in for.
#[derive(Component, Debug)]
#[relationship(relationship_target = StoodInBy)]
pub struct DoubleOf(pub(crate) Entity);

impl DoubleOf {
    /// The actor, who is hidden while the double lives.
    pub fn actor(&self) -> Entity {
        self.0
    }
}

/// On an actor who is hidden while a double stands on their mark.
#[derive(Component, Debug)]
#[relationship_target(relationship = DoubleOf, linked_spawn)]
pub struct StoodInBy(Entity);

impl StoodInBy {
    /// The double's root entity.
    pub fn double(&self) -> Entity {
        self.0
    }
}
