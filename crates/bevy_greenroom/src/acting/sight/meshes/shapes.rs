//! The shapes of the meshes in use: copied a little in each frame, and built on other threads.

use super::{
    scene::Scene,
    shape::{Shape, Snapshot},
};
use bevy::{
    platform::collections::{HashMap, HashSet},
    prelude::*,
    tasks::AsyncComputeTaskPool,
};
use std::{collections::VecDeque, mem, sync::Arc};

/// The bytes copied in a frame from meshes that have no shape yet.
const NEW_BYTES: usize = 1 << 20;
/// The same for meshes that have an old shape to go on with, as water does in mid-talk.
const CHANGED_BYTES: usize = 20_000;
/// What one more mesh costs, counted in bytes.
const OVERHEAD: usize = 1 << 12;
/// A changed mesh of up to this many triangles does not wait for its tree.
const SMALL: usize = 1_000;
/// The most frames between rebuilds of a large mesh that never stops changing.
const LONGEST_REST: u32 = 1_000;

#[derive(Default)]
pub(super) struct Shapes {
    all: HashMap<AssetId<Mesh>, Entry>,
    /// Those that are still to be copied, for the first time and again.
    new: VecDeque<AssetId<Mesh>>,
    changed: VecDeque<AssetId<Mesh>>,
    /// Those with a next shape on its way.
    rebuilding: Vec<AssetId<Mesh>>,
    unreadable: HashSet<AssetId<Mesh>>,
}

struct Entry {
    users: u32,
    /// One of them, to name in a warning.
    user: Entity,
    shape: Option<Arc<Shape>>,
    work: Work,
    /// The asset changed again during the work.
    is_outdated: bool,
    /// The frames to wait if that happens again, or water would keep a core busy for ever.
    rest: u32,
}

#[derive(Default)]
enum Work {
    #[default]
    None,
    Copying(Snapshot),
    Building(Arc<Shape>),
    /// With the frames that are left.
    Resting(u32),
}

impl Shapes {
    pub(super) fn get(&self, mesh: AssetId<Mesh>) -> Option<&Shape> {
        self.all.get(&mesh)?.shape.as_deref()
    }

    pub(super) fn add_user(&mut self, mesh: AssetId<Mesh>, user: Entity) {
        let entry = self.all.entry(mesh).or_insert_with(|| {
            self.new.push_back(mesh);
            Entry {
                users: 0,
                user,
                shape: None,
                work: Work::Copying(default()),
                is_outdated: false,
                rest: 0,
            }
        });
        entry.users += 1;
    }

    /// The shape stays until [`drop_unused`](Self::drop_unused), as what blinks will be back.
    pub(super) fn remove_user(&mut self, mesh: AssetId<Mesh>) {
        if let Some(entry) = self.all.get_mut(&mesh) {
            entry.users -= 1;
        }
    }

    pub(super) fn drop_unused(&mut self) {
        let unused = Vec::from_iter(self.all.extract_if(|_, entry| entry.users == 0));
        if !unused.is_empty() {
            in_background(move || drop(unused));
        }
    }

    pub(super) fn mesh_changed(&mut self, mesh: AssetId<Mesh>) {
        let Some(entry) = self.all.get_mut(&mesh) else {
            return;
        };
        match &entry.work {
            Work::None => {
                entry.work = Work::Copying(default());
                match entry.shape {
                    // A quick edit does not wait behind the water.
                    Some(_) => self.changed.push_front(mesh),
                    None => self.new.push_back(mesh),
                }
            }
            Work::Copying(snapshot) if snapshot.triangle_count() == 0 => {}
            _ => entry.is_outdated = true,
        }
    }

    /// Gives every mesh a shape, whatever that takes.
    pub(super) fn copy_what_is_missing(&mut self, scene: &Scene) {
        self.copy(|shapes| &mut shapes.new, usize::MAX, scene);
    }

    /// One frame's share of the work.
    pub(super) fn work(&mut self, scene: &Scene) {
        self.copy(|shapes| &mut shapes.new, NEW_BYTES, scene);
        self.copy(|shapes| &mut shapes.changed, CHANGED_BYTES, scene);
        let mut rebuilding = mem::take(&mut self.rebuilding);
        rebuilding.retain(|&mesh| self.advance_rebuild(mesh));
        self.rebuilding = rebuilding;
    }

    /// Returns whether there is more to do in a later frame.
    fn advance_rebuild(&mut self, mesh: AssetId<Mesh>) -> bool {
        let Some(entry) = self.all.get_mut(&mesh) else {
            return false;
        };
        match &mut entry.work {
            Work::Building(shape) if shape.is_built() => {
                let (shape, rest) = (shape.clone(), entry.rest);
                if !entry.is_outdated {
                    entry.rest = 0;
                    self.finish(mesh, Some(shape));
                    return false;
                }
                (entry.work, entry.rest) = (Work::Resting(rest), (4 * rest + 30).min(LONGEST_REST));
                let old = entry.shape.replace(shape);
                in_background(move || drop(old));
            }
            Work::Building(_) => {}
            Work::Resting(0) => {
                (entry.work, entry.is_outdated) = (Work::None, false);
                self.mesh_changed(mesh);
                return false;
            }
            Work::Resting(left) => *left -= 1,
            _ => return false,
        }
        true
    }

    fn copy(
        &mut self,
        queue: fn(&mut Self) -> &mut VecDeque<AssetId<Mesh>>,
        mut budget: usize,
        scene: &Scene,
    ) {
        while budget > 0
            && let Some(mesh) = queue(self).pop_front()
        {
            let Some(entry) = self.all.get_mut(&mesh) else {
                continue;
            };
            let Work::Copying(snapshot) = &mut entry.work else {
                continue;
            };
            match scene.asset(mesh).map(|it| snapshot.copy(it, &mut budget)) {
                Some(Ok(false)) => queue(self).push_front(mesh),
                Some(Ok(true)) => {
                    let is_small = snapshot.triangle_count() <= SMALL;
                    let shape = Arc::new(Shape::new(mem::take(snapshot)));
                    let wanted = Arc::downgrade(&shape);
                    in_background(move || wanted.upgrade().iter().for_each(|it| it.build()));
                    if is_small || entry.shape.is_none() {
                        self.finish(mesh, Some(shape));
                    } else {
                        entry.work = Work::Building(shape);
                        self.rebuilding.push(mesh);
                    }
                }
                Some(Err(_)) => {
                    if self.unreadable.insert(mesh) {
                        warn!(
                            "the mesh of {} cannot be read, so it may end up in front of a face; \
                             keep it in the main world (`RenderAssetUsages::MAIN_WORLD`) or mark \
                             it `SeeThrough`",
                            scene
                                .name(entry.user)
                                .map_or(entry.user.to_string(), String::from)
                        );
                    }
                    self.finish(mesh, None);
                }
                None => self.finish(mesh, None),
            }
            budget = budget.saturating_sub(OVERHEAD);
        }
    }

    fn finish(&mut self, mesh: AssetId<Mesh>, shape: Option<Arc<Shape>>) {
        let Some(entry) = self.all.get_mut(&mesh) else {
            return;
        };
        entry.work = Work::None;
        if let Some(old) = mem::replace(&mut entry.shape, shape) {
            in_background(move || drop(old));
        }
        if mem::take(&mut entry.is_outdated) {
            self.mesh_changed(mesh);
        }
    }
}

fn in_background(job: impl FnOnce() + Send + Sync + 'static) {
    // Without the pool, a tree is built when rays need it.
    if let Some(pool) = AsyncComputeTaskPool::try_get() {
        pool.spawn(async move { job() }).detach();
    }
}
