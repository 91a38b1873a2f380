//! Barking at a player who comes near.

use super::PlayBark;
use crate::actor::{
    PlayerActor,
    nearby::{self, Nearby, Tracked},
};
use bevy::{ecs::entity::EntityHashSet, prelude::*};

/// The player has to go this much beyond the range before they are greeted anew.
const FORGET_BEYOND: f32 = 1.3;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Greets>()
        .add_plugins(nearby::plugin::<Greets>);
}

/// Makes an [`Actor`](crate::Actor) bark each time the player comes within range.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_guard(mut commands: Commands) {
///     commands.spawn((Actor::new("Guard"), Greets::new("Greeting").with_range(4.0)));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub struct Greets {
    /// The concept that is asked for.
    pub concept: String,
    /// How near the player has to come.
    pub range: f32,
}

impl Default for Greets {
    fn default() -> Self {
        Self::new("Greet")
    }
}

impl Greets {
    /// Asks for `concept` within four metres.
    pub fn new(concept: impl Into<String>) -> Self {
        Self {
            concept: concept.into(),
            range: 4.0,
        }
    }

    /// Sets how near the player has to come.
    pub fn with_range(mut self, range: f32) -> Self {
        self.range = range;
        self
    }
}

impl Tracked for Greets {
    fn reach(&self) -> f32 {
        self.range * FORGET_BEYOND
    }
}

pub(super) fn greet(
    mut commands: Commands,
    nearby: Res<Nearby<Greets>>,
    players: Query<Ref<GlobalTransform>, With<PlayerActor>>,
    greeters: Query<(&Greets, Ref<GlobalTransform>)>,
    mut met: Local<EntityHashSet>,
) {
    // Whoever was spawned just now may still stand at the origin.
    let Some(player) = players.iter().next().filter(|pose| !pose.is_added()) else {
        return;
    };
    let within = |actor: Entity, scale: f32| {
        let (greets, pose) = greeters
            .get(actor)
            .ok()
            .filter(|(_, pose)| !pose.is_added())?;
        let distance = pose.translation().distance(player.translation());
        (distance <= greets.range * scale).then_some(greets)
    };
    met.retain(|&actor| within(actor, FORGET_BEYOND).is_some());
    for actor in nearby.iter() {
        if let Some(greets) = within(actor, 1.0)
            && met.insert(actor)
        {
            commands.trigger(PlayBark::new(greets.concept.as_str(), actor));
        }
    }
}
