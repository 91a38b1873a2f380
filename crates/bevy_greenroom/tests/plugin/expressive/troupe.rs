//! Real models on `Expressive` actors, and where their parts are drawn.

use bevy::{
    animation::AnimationPlugin, gltf::GltfPlugin, prelude::*,
    world_serialization::WorldSerializationPlugin,
};
pub use bevy_greenroom::testing::TestGameBuilder;
use bevy_greenroom::{Expressive, Measurements, prelude::*, testing::TestGame};
use std::time::Duration;

pub fn villager(name: &str) -> String {
    let here = env!("CARGO_MANIFEST_DIR");
    format!("{here}/../../assets/models/{name}.glb")
}

/// Lets the game load `file` as `model.glb`.
pub fn with_model(game: TestGameBuilder, file: &str) -> TestGameBuilder {
    let plugins = (
        WorldSerializationPlugin,
        AnimationPlugin,
        GltfPlugin::default(),
    );
    game.file("model.glb", std::fs::read(file).unwrap())
        .with(|app| _ = app.add_plugins(plugins))
}

/// Gives someone the model and `Expressive`, as a game would, and waits until it is measured.
pub fn dress(game: &mut TestGame, name: &str) {
    let (actor, assets) = (game.actor(name), game.world().resource::<AssetServer>());
    let model = WorldAssetRoot(assets.load("model.glb#Scene0"));
    let mut entity = game.world_mut().entity_mut(actor);
    entity.insert((Actor::new(name), Expressive::default(), model));
    game.load_until(|world| world.get::<Measurements>(actor).is_some());
    game.run_for(Duration::from_secs(1));
}

pub fn acting(game: TestGameBuilder, file: &str) -> TestGame {
    let mut game = with_model(game, file).build();
    dress(&mut game, "Baker");
    game
}

/// The same, for a model that has no clips.
pub fn without_clips(game: TestGameBuilder, file: &str) -> TestGame {
    let mut game = with_model(game, file).build();
    let baker = game.actor("Baker");
    let mut baker = game.world_mut().entity_mut(baker);
    baker.insert(PerformerClips::default());
    dress(&mut game, "Baker");
    game
}

/// Everything below an entity, parents first.
pub fn parts(game: &TestGame, root: Entity) -> Vec<Entity> {
    let children = game.world().get::<Children>(root).into_iter().flatten();
    let below = children.flat_map(|&it| std::iter::once(it).chain(parts(game, it)));
    below.collect()
}

pub fn part_of(game: &TestGame, root: Entity, name: &str) -> Entity {
    let is_it = |it: &Entity| {
        game.world()
            .get::<Name>(*it)
            .is_some_and(|it| **it == *name)
    };
    let found = parts(game, root).into_iter().find(is_it);
    found.unwrap_or_else(|| panic!("no part is named {name}"))
}

pub fn drawn(game: &TestGame, part: Entity) -> GlobalTransform {
    *game.world().get(part).unwrap()
}

/// Where a bone of the baker's is drawn.
pub fn place(game: &TestGame, bone: &str) -> Vec3 {
    drawn(game, part_of(game, game.actor("Baker"), bone)).translation()
}

pub fn morph(game: &TestGame, name: &str) -> f32 {
    morph_of(game, game.actor("Baker"), name)
}

pub fn morph_of(game: &TestGame, root: Entity, name: &str) -> f32 {
    let (world, face) = (game.world(), part_of(game, root, "Face"));
    let face = world.get::<MorphWeights>(face).unwrap();
    let mesh = world
        .resource::<Assets<Mesh>>()
        .get(face.first_mesh().unwrap());
    let names = mesh.unwrap().morph_target_names().unwrap();
    face.weights()[names.iter().position(|it| it == name).unwrap()]
}
