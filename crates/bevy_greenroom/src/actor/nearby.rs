//! Which entities are near the player, at a cost that does not grow with the town.

use crate::{actor::PlayerActor, frame::sets::GreenroomSystems};
use bevy::{ecs::entity::EntityIndexMap, ecs::entity::EntityIndexSet, math::Affine3A, prelude::*};
use std::{marker::PhantomData, time::Duration};

/// How far from the player counts as near, beyond an entity's own reach.
const MARGIN: f32 = 12.0;
/// How many far entities are looked at in one frame.
const SWEEP: usize = 64;
/// The time between two samples of a trail. Several steps of a fixed-step controller fit in it.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(100);

/// A component whose entities are tracked.
pub(crate) trait Tracked: Component {
    /// How far from its origin the entity matters.
    fn reach(&self) -> f32;
}

/// An entity's last three sampled poses, newest first. All trails are sampled together.
pub(crate) type Trail = [Option<Affine3A>; 3];

/// Entities that take turns to be looked at, a few in each frame.
#[derive(Default)]
pub(crate) struct Rota {
    all: EntityIndexSet,
    cursor: usize,
}

impl Rota {
    pub(crate) fn insert(&mut self, entity: Entity) {
        self.all.insert(entity);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.all.swap_remove(&entity);
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Those whose turn it is in this frame.
    pub(crate) fn next_turn(&mut self) -> impl Iterator<Item = Entity> {
        self.take(SWEEP)
    }

    fn take(&mut self, most: usize) -> impl Iterator<Item = Entity> {
        (0..self.all.len().min(most)).map(|_| {
            self.cursor = (self.cursor + 1) % self.all.len();
            self.all[self.cursor]
        })
    }
}

/// The entities with `T` that are near the player.
#[derive(Resource)]
pub(crate) struct Nearby<T: Tracked> {
    all: Rota,
    near: EntityIndexMap<Trail>,
    swept_from: Option<Vec3>,
    sampled_at: [Duration; 3],
    tracked: PhantomData<T>,
}

impl<T: Tracked> Nearby<T> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = Entity> + '_ {
        self.near.keys().copied()
    }

    #[cfg(feature = "stage")]
    pub(crate) fn trail(&self, entity: Entity) -> Trail {
        self.near.get(&entity).copied().unwrap_or_default()
    }

    /// The game time of each sample in a trail.
    #[cfg(feature = "stage")]
    pub(crate) fn sampled_at(&self) -> [Duration; 3] {
        self.sampled_at
    }
}

pub(crate) fn plugin<T: Tracked>(app: &mut App) {
    app.insert_resource(Nearby::<T> {
        all: default(),
        near: default(),
        swept_from: None,
        sampled_at: default(),
        tracked: PhantomData,
    })
    .add_observer(|added: On<Add, T>, mut nearby: ResMut<Nearby<T>>| {
        nearby.all.insert(added.entity);
        nearby.near.insert(added.entity, default());
    })
    .add_observer(|removed: On<Remove, T>, mut nearby: ResMut<Nearby<T>>| {
        nearby.all.remove(removed.entity);
        nearby.near.swap_remove(&removed.entity);
    })
    .add_systems(
        PreUpdate,
        track::<T>.in_set(Tracking).in_set(GreenroomSystems::Sense),
    );
}

/// The systems that keep every [`Nearby`] current.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tracking;

fn track<T: Tracked>(
    mut nearby: ResMut<Nearby<T>>,
    players: Query<&GlobalTransform, With<PlayerActor>>,
    tracked: Query<(&T, &GlobalTransform)>,
    time: Res<Time<Virtual>>,
) {
    let nearby = &mut *nearby;
    let Some(player) = players.iter().next().map(GlobalTransform::translation) else {
        nearby.near.clear();
        nearby.swept_from = None;
        return;
    };
    let is_near = |entity| {
        tracked.get(entity).is_ok_and(|(tracked, pose)| {
            pose.translation().distance(player) <= tracked.reach() + MARGIN
        })
    };
    nearby.near.retain(|&entity, _| is_near(entity));

    let teleported = nearby
        .swept_from
        .replace(player)
        .is_none_or(|before| before.distance(player) > MARGIN / 4.0);
    for entity in nearby.all.take(if teleported { usize::MAX } else { SWEEP }) {
        if is_near(entity) {
            nearby.near.entry(entity).or_default();
        }
    }

    // Game time, so that someone who was walking when the game paused is still walking.
    if time.elapsed().saturating_sub(nearby.sampled_at[0]) >= SAMPLE_INTERVAL {
        nearby.sampled_at.rotate_right(1);
        nearby.sampled_at[0] = time.elapsed();
        for (&entity, trail) in &mut nearby.near {
            trail.rotate_right(1);
            trail[0] = tracked.get(entity).ok().map(|(_, pose)| pose.affine());
        }
    }
}
