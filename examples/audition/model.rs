//! A loaded glTF file, and putting it on the set.

use crate::{Result, studio::Studio};
use bevy::{math::Affine3A, prelude::*};
use bevy_greenroom::{Expressive, prelude::*};
use std::{collections::BTreeMap, path::Path};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, start_clips);
}

pub struct Model {
    pub scene: Handle<WorldAsset>,
    pub clips: BTreeMap<String, Handle<AnimationClip>>,
    /// Keeps the rest of the file loaded.
    _gltf: Handle<Gltf>,
}

/// A clip that repeats from the moment that the model below this entity is spawned.
#[derive(Component)]
struct Repeats(Handle<AnimationClip>);

impl Model {
    pub fn load(studio: &mut Studio, file: &Path) -> Result<Self> {
        let handle = studio.load(file)?;
        let gltf = studio.world().resource::<Assets<Gltf>>().get(&handle);
        let scene = gltf.and_then(|gltf| gltf.default_scene.as_ref().or(gltf.scenes.first()));
        let (gltf, scene) = gltf.zip(scene).ok_or_else(|| {
            let file = file.display();
            format!("{file} has no scene\n  export it again with its objects selected")
        })?;
        let clips = gltf.named_animations.iter();
        let clips = clips.map(|(name, clip)| (name.to_string(), clip.clone()));
        Ok(Self {
            scene: scene.clone(),
            clips: clips.collect(),
            _gltf: handle,
        })
    }

    /// The file's own entities, at rest.
    pub fn at_rest<'a>(&self, world: &'a World) -> &'a World {
        let scene = world.resource::<Assets<WorldAsset>>().get(&self.scene);
        &scene.expect("a model keeps its scene loaded").world
    }

    pub fn spawn(&self, world: &mut World, pose: Transform) -> Entity {
        world.spawn((WorldAssetRoot(self.scene.clone()), pose)).id()
    }

    /// Spawns it as a game would: `Actor::new` and `Expressive`, and nothing measured. A `clip`
    /// plays in a graph of the game's own.
    pub fn spawn_actor(
        &self,
        world: &mut World,
        name: &str,
        pose: Transform,
        clip: Option<&str>,
    ) -> Entity {
        let actor = self.spawn(world, pose);
        let mut actor = world.entity_mut(actor);
        actor.insert((
            Name::new(name.to_owned()),
            Actor::new(name),
            Expressive::default(),
        ));
        if let Some(clip) = clip.and_then(|clip| self.clips.get(clip)) {
            actor.insert(Repeats(clip.clone()));
        }
        actor.id()
    }
}

fn start_clips(
    mut commands: Commands,
    mut players: Query<(Entity, &mut AnimationPlayer), Added<AnimationPlayer>>,
    parents: Query<&ChildOf>,
    wanted: Query<&Repeats>,
    mut graphs: ResMut<Assets<AnimationGraph>>,
) {
    for (entity, mut player) in &mut players {
        if let Some(clip) = wanted.iter_many(parents.iter_ancestors(entity)).next() {
            let (graph, node) = AnimationGraph::from_clip(clip.0.clone());
            player.play(node).repeat();
            let graph = AnimationGraphHandle(graphs.add(graph));
            commands.entity(entity).insert(graph);
        }
    }
}

/// Waits until every model has been spawned.
pub fn wait_for_all(studio: &mut Studio) -> Result {
    studio.wait_until("spawning the models", |world| {
        let mut unspawned = world.query_filtered::<(), (With<WorldAssetRoot>, Without<Children>)>();
        unspawned.iter(world).next().is_none()
    })?;
    studio.step(0.0);
    Ok(())
}

/// An entity's pose from its own transform and its ancestors', for a world that never runs.
pub fn pose(world: &World, entity: Entity) -> Affine3A {
    let parent = |&child: &Entity| world.get(child).map(ChildOf::parent);
    let chain = std::iter::successors(Some(entity), parent);
    chain
        .filter_map(|entity| world.get::<Transform>(entity))
        .fold(Affine3A::IDENTITY, |pose, above| {
            above.compute_affine() * pose
        })
}

/// An entity and everything below it, the shallowest first.
pub fn tree(world: &World, root: Entity) -> Vec<Entity> {
    let mut found = vec![root];
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(world.get::<Children>(parent).into_iter().flatten());
        next += 1;
    }
    found
}

/// The shallowest entity with this name, at or below `root`.
pub fn find(world: &World, root: Entity, name: &str) -> Option<Entity> {
    let is_it = |&entity: &Entity| world.get::<Name>(entity).is_some_and(|it| **it == *name);
    tree(world, root).into_iter().find(is_it)
}

/// The rotation that turns a model from facing `front` to facing `towards`, staying upright.
pub fn turn(front: Vec3, towards: Vec3) -> Quat {
    Quat::from_rotation_y(towards.xz().angle_to(front.xz()))
}
