//! Measuring actors' models, off the main thread and once for all who share one.

mod findings;
mod model;
mod outline;

use super::{
    bodies::Bodies,
    bones::{ChangedModels, Inspecting, find_named_bones, warn_once_of},
    description::Actor,
    measurements::Measurements,
};
use bevy::{
    ecs::entity::{EntityIndexMap, EntityIndexSet},
    platform::collections::HashMap,
    prelude::*,
    tasks::AsyncComputeTaskPool,
};
use greenroom_figure::{Figure, Node};
use model::ModelAssets;
use outline::{Outline, Outliner};
use std::sync::{Arc, LazyLock};

/// A model is measured within this many frames, so that every run finds it ready at the same one.
const FRAMES_TO_MEASURE: u32 = 8;
/// A crowd that is spawned at once is read over several frames.
const MOST_IN_A_FRAME: usize = 32;
const MOST_REMEMBERED: usize = 256;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Measuring>()
        .add_message::<AssetEvent<Mesh>>()
        .add_systems(
            PostUpdate,
            (forget_reloaded, begin, deliver)
                .chain_ignore_deferred()
                .after_ignore_deferred(find_named_bones)
                .in_set(Inspecting),
        );
}

/// Whoever needs it first works it out: a thread of the pool, or the main one when it falls due.
type Pending = Arc<LazyLock<Option<Figure>, Box<dyn FnOnce() -> Option<Figure> + Send>>>;

#[derive(Clone)]
struct Job {
    figure: Pending,
    due: u32,
    meshes: Arc<[AssetId<Mesh>]>,
    nodes: Arc<[Node]>,
}

#[derive(Resource, Default)]
pub(crate) struct Measuring {
    frame: u32,
    unread: EntityIndexSet,
    under_way: EntityIndexMap<(Outline, Job)>,
    /// By [`Outline::key`].
    jobs: HashMap<u64, Job>,
}

impl Measuring {
    /// Whether an actor's measurements are a few frames away.
    pub(crate) fn is_due(&self, actor: Entity) -> bool {
        self.under_way.contains_key(&actor)
    }
}

/// On a measured actor: the job that their measurements came from.
#[derive(Component)]
#[cfg_attr(not(feature = "expressive"), expect(dead_code))]
pub(crate) struct MeasuredBy {
    figure: Pending,
    /// The model at rest, and each node's entity.
    pub(crate) nodes: Arc<[Node]>,
    pub(crate) entities: Vec<Entity>,
}

#[cfg(feature = "expressive")]
impl MeasuredBy {
    pub(crate) fn figure(&self) -> Option<&Figure> {
        LazyLock::force(&self.figure).as_ref()
    }
}

fn forget_reloaded(mut events: MessageReader<AssetEvent<Mesh>>, mut measuring: ResMut<Measuring>) {
    for event in events.read() {
        if let AssetEvent::Modified { id } = event {
            measuring.jobs.retain(|_, job| !job.meshes.contains(id));
        }
    }
}

fn begin(
    mut commands: Commands,
    mut measuring: ResMut<Measuring>,
    changed: Res<ChangedModels>,
    outliner: Outliner,
    assets: ModelAssets,
) {
    let measuring = &mut *measuring;
    measuring.frame += 1;
    measuring.unread.extend(&changed.inspected);
    let mut loading = Vec::new();
    let mut read = 0;
    while read < MOST_IN_A_FRAME
        && let Some(entity) = measuring.unread.pop()
    {
        measuring.under_way.swap_remove(&entity);
        let Some(outline) = outliner.outline(entity) else {
            if outliner.poses.part::<Measurements>(entity).is_some() {
                let mut actor = commands.entity(entity);
                actor.try_remove::<(Measurements, MeasuredBy)>();
            }
            continue;
        };
        if assets.are_loading(&outline) {
            loading.push(entity);
            continue;
        }
        read += 1;
        if measuring.jobs.len() >= MOST_REMEMBERED {
            measuring.jobs.clear();
        }
        let job = measuring.jobs.entry(outline.key()).or_insert_with(|| {
            let (model, unreadable) = assets.copy(&outline);
            if let Some(actor) = outliner.poses.part::<Actor>(entity).filter(|_| unreadable) {
                let warning = format!(
                    "a mesh of the actor `{}` cannot be read, so it is not measured; keep it in the \
                     main world (`RenderAssetUsages::MAIN_WORLD`)",
                    actor.name
                );
                warn_once_of(&mut commands, entity, warning);
            }
            // Nobody should wait for a model with nothing in it to read.
let frames = if model.is_empty() { 0 } else { FRAMES_TO_MEASURE };
let measure = move || greenroom_figure::measure(&model.posed());
            let figure: Pending = Arc::new(LazyLock::new(Box::new(measure)));
            if let Some(pool) = AsyncComputeTaskPool::try_get() {
                let figure = figure.clone();
                pool.spawn(async move { _ = LazyLock::force(&figure) }).detach();
            }
            Job {
                figure,
                due: measuring.frame + frames,
                meshes: outline.parts.iter().map(|part| part.mesh).collect(),
                nodes: outline.nodes.as_slice().into(),
            }
        });
        measuring.under_way.insert(entity, (outline, job.clone()));
    }
    measuring.unread.extend(loading);
}

type Known<'a> = (&'a Measurements, &'a MeasuredBy);

fn deliver(
    mut commands: Commands,
    mut measuring: ResMut<Measuring>,
    actors: Query<(Ref<Actor>, Option<Known>)>,
    poses: super::bodies::Poses,
) {
    let now = measuring.frame;
    measuring.under_way.retain(|&entity, (outline, job)| {
        let Ok((actor, before)) = actors.get(entity) else {
            return poses.part::<Actor>(entity).is_some();
        };
        if job.due > now {
            return true;
        }
        let figure = LazyLock::force(&job.figure).as_ref();
        // A statue or a signpost has no head to find, and is filmed as plain shapes are.
        let figure = figure.filter(|it| outline.is_rigged || !findings::lacks_head(it));
        let Some(figure) = figure else {
            debug!(
                "the model of the actor `{}` has no head to find",
                actor.name
            );
            let mut actor = commands.entity(entity);
            actor.try_remove::<(Measurements, MeasuredBy)>();
            return false;
        };
        let found = findings::measurements(&actor, outline, figure);
        let is_known = before.is_some_and(|(before, by)| {
            Arc::ptr_eq(&by.figure, &job.figure) && before.head.entity == found.head.entity
        });
        if !is_known || actor.is_changed() {
            debug!("the actor `{}` is {found}", actor.name);
            let scale = poses.world_pose(entity).y_axis.length();
            for warning in findings::warnings(&actor.name, &found, scale) {
                warn_once_of(&mut commands, entity, warning);
            }
            let by = MeasuredBy {
                figure: job.figure.clone(),
                nodes: job.nodes.clone(),
                entities: outline.entities.clone(),
            };
            commands.entity(entity).try_insert((found, by));
        }
        false
    });
}
