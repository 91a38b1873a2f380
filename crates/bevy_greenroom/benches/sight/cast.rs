//! Models for the actors, since a measured character costs more to film than a ball on a capsule.

use bevy::{
    animation::AnimationPlugin, ecs::entity::EntityHashMap, gltf::GltfPlugin,
    mesh::skinning::SkinnedMesh, prelude::*, world_serialization::WorldSerializationPlugin,
};
use bevy_greenroom::{Measurements, testing::TestGame};

pub const MODEL: &[u8] = include_bytes!("../../../../assets/models/baker.glb");

pub fn plugin(app: &mut App) {
    app.add_plugins((
        WorldSerializationPlugin,
        AnimationPlugin,
        GltfPlugin::default(),
    ));
}

pub fn dress(game: &mut TestGame) {
    let scene: Handle<WorldAsset> = game
        .world()
        .resource::<AssetServer>()
        .load("model.glb#Scene0");
    game.load_until(|world| world.resource::<Assets<WorldAsset>>().contains(&scene));
    for actor in ["Player", "Baker"].map(|name| game.actor(name)) {
        game.world_mut()
            .resource_scope(|world, scenes: Mut<Assets<WorldAsset>>| {
                copy(&scenes.get(&scene).unwrap().world, world, actor);
            });
        game.load_until(|world| world.get::<Measurements>(actor).is_some());
    }
}

/// Bevy's own spawner needs every type registered, which this small build does not do.
fn copy(model: &World, world: &mut World, actor: Entity) {
    let nodes = || {
        model
            .iter_entities()
            .filter(|it| it.contains::<Transform>())
    };
    let copies = EntityHashMap::from_iter(nodes().map(|it| (it.id(), world.spawn_empty().id())));
    for node in nodes() {
        let parent = node.get::<ChildOf>().map_or(actor, |it| copies[&it.0]);
        let name = node.get::<Name>().cloned().unwrap_or_default();
        let mut copy = world.entity_mut(copies[&node.id()]);
        copy.insert((name, *node.get::<Transform>().unwrap(), ChildOf(parent)));
        if let Some((mesh, skin)) = node.get::<Mesh3d>().zip(node.get::<SkinnedMesh>()) {
            let joints = skin.joints.iter().map(|joint| copies[joint]).collect();
            copy.insert((
                mesh.clone(),
                SkinnedMesh {
                    joints,
                    ..skin.clone()
                },
            ));
        }
    }
}
