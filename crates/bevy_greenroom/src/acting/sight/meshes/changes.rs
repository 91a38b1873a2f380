//! When an edit to a mesh asset is taken up. Water is edited in every frame.

use bevy::{platform::collections::HashMap, prelude::*};
use std::time::Duration;

/// A mesh that has not changed for this long is at rest.
const REST: Duration = Duration::from_millis(250);
/// How often a mesh that never rests is read again during a talk.
const RESTLESS_INTERVAL: Duration = Duration::from_secs(2);

/// The meshes that are not at rest.
#[derive(Resource, Default)]
pub(super) struct MeshChanges(HashMap<AssetId<Mesh>, Change>);

struct Change {
    latest_at: Duration,
    taken_at: Option<Duration>,
    is_pending: bool,
}

impl MeshChanges {
    pub(super) fn note(&mut self, mesh: AssetId<Mesh>, now: Duration) {
        let change = Change {
            latest_at: now,
            taken_at: self.0.get(&mesh).and_then(|change| change.taken_at),
            is_pending: true,
        };
        self.0.insert(mesh, change);
    }

    /// A first change is due at once, and those that follow it when the mesh comes to rest.
    pub(super) fn take_due(
        &mut self,
        now: Duration,
        is_talking: bool,
        mut take: impl FnMut(AssetId<Mesh>),
    ) {
        // With one thread, each build would be a long frame.
        let follows_restless = is_talking && bevy::tasks::cfg::multi_threaded!();
        self.0.retain(|&mesh, change| {
            let is_at_rest = now.saturating_sub(change.latest_at) >= REST;
            let is_late = |taken_at| now.saturating_sub(taken_at) >= RESTLESS_INTERVAL;
            let is_due = (change.taken_at).is_none_or(|at| follows_restless && is_late(at));
            if change.is_pending && (is_at_rest || is_due) {
                (change.is_pending, change.taken_at) = (false, Some(now));
                take(mesh);
            }
            !is_at_rest
        });
    }
}
