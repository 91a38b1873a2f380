//! Actors who are measured from their models.

use crate::support::*;
use bevy::{
    animation::AnimationPlugin, gltf::GltfPlugin, reflect::serde::TypedReflectDeserializer,
    world_serialization::WorldSerializationPlugin,
};
use bevy_greenroom::Measurements;
use serde::de::DeserializeSeed;
use std::{f32::consts::FRAC_PI_2, path::Path};

/// A game that can load one glTF file.
fn with_model(file: impl AsRef<Path>) -> TestGame {
    let game = TestGame::builder().script(CHAT).staged();
    let game = game.file("model.glb", std::fs::read(file).unwrap());
    game.with(|app| {
        app.add_plugins((
            WorldSerializationPlugin,
            AnimationPlugin,
            GltfPlugin::default(),
        ));
    })
    .build()
}

fn village(name: &str) -> TestGame {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets");
    with_model(format!("{assets}/models/{name}.glb"))
}

/// Loading the whole file after its scene would spawn the model again.
#[derive(Resource)]
struct File(Handle<Gltf>);

/// Puts the model below an actor, and returns its root.
fn dress(game: &mut TestGame, name: &str, pose: Transform) -> Entity {
    let assets = game.world().resource::<AssetServer>().clone();
    game.insert_resource(File(assets.load("model.glb")));
    game.load_until(|world| assets.is_loaded_with_dependencies(&world.resource::<File>().0));
    let scene = assets.load("model.glb#Scene0");
    let model = (WorldAssetRoot(scene), pose, ChildOf(game.actor(name)));
    game.world_mut().spawn(model).id()
}

fn measured(game: &mut TestGame, name: &str) -> Measurements {
    let actor = game.actor(name);
    game.step();
    game.load_until(|world| world.get::<Measurements>(actor).is_some());
    game.run_for(seconds(0.2));
    game.world().get::<Measurements>(actor).unwrap().clone()
}

/// Where the artist put a bone of the only model there is.
fn bone(game: &mut TestGame, name: &str) -> (Entity, GlobalTransform) {
    let mut all = game
        .world_mut()
        .query::<(Entity, &Name, &GlobalTransform)>();
    let found = all
        .iter(game.world())
        .find(|(_, own, _)| own.as_str() == name);
    found.map(|(entity, _, pose)| (entity, *pose)).unwrap()
}

/// How far the village model's face is turned from the player's eyes.
fn degrees_off(game: &mut TestGame) -> f32 {
    let (_, face) = bone(game, "Eyes");
    let wanted = eyes(game, "Player") - face.translation();
    face.back().angle_between(wanted).to_degrees()
}

/// Loops the model's clip of this name.
fn play(game: &mut TestGame, clip: &str) {
    let file = game.world().resource::<File>().0.clone();
    let (player, world) = (game.only::<AnimationPlayer>(), game.world_mut());
    let clip = world
        .resource::<Assets<Gltf>>()
        .get(&file)
        .unwrap()
        .named_animations[clip]
        .clone();
    let (graph, node) = AnimationGraph::from_clip(clip);
    let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
    let mut player = world.entity_mut(player);
    player
        .get_mut::<AnimationPlayer>()
        .unwrap()
        .play(node)
        .repeat();
    player.insert(AnimationGraphHandle(graph));
    game.run_for(seconds(0.5));
}

#[test]
fn a_name_is_enough_at_any_scale_and_facing() {
    for (scale, turn) in [
        (1.0, 0.0),
        (0.5, FRAC_PI_2),
        (1.3, 2.0),
        (0.8, -FRAC_PI_2 * 2.0),
    ] {
        let mut game = village("baker");
        warnings();
        let pose = Transform::from_rotation(Quat::from_rotation_y(turn));
        dress(&mut game, "Baker", pose.with_scale(Vec3::splat(scale)));
        let found = measured(&mut game, "Baker");
        assert!(
            found.forward().angle_between(*pose.back()) < 0.03,
            "{found}"
        );
        assert_eq!(found.head(), bone(&mut game, "Head").0);

        game.talk_to("Baker");
        (0..2).for_each(|_| read_on(&mut game));
        let artists = bone(&mut game, "Eyes").1.translation();
        assert!(
            eyes(&game, "Baker").distance(artists) < 0.05 * scale,
            "{found}"
        );
        assert!(degrees_off(&mut game) < 12.0);
        assert_in_frame(&mut game, "Baker");
        assert_eq!(warnings(), [""; 0]);
    }
}

#[test]
fn what_is_given_wins_even_if_it_is_the_default() {
    let mut game = village("child");
    dress(&mut game, "Baker", Transform::IDENTITY);
    let own = measured(&mut game, "Baker");
    assert!(own.eye_height() < 1.2 && own.forward().z > 0.99);

    let given = Actor::new("Baker")
        .with_eye_height(1.6)
        .facing(Forward::NegZ);
    give(&mut game, "Baker", given.with_size(0.23, 0.22));
    let found = measured(&mut game, "Baker");
    assert_eq!((found.head_height(), found.radius()), (0.23, 0.22));
    assert_eq!(
        (found.forward(), eyes(&game, "Baker").y),
        (Dir3::NEG_Z, 1.6)
    );

    let mut assigned = Actor::new("Baker");
    assigned.radius = 0.5;
    give(&mut game, "Baker", assigned);
    let found = measured(&mut game, "Baker");
    assert_eq!(
        (found.radius(), found.eye_height()),
        (0.5, own.eye_height())
    );
}

#[test]
fn a_scene_keeps_the_values_that_it_gives() {
    let of_release_1 = r#"(name: "Baker", eyes: Height(1.6), head_bone: None, head_height: 0.23,
        radius: 0.22, forward: NegZ, bodiless: false)"#;
    let listing = of_release_1.replace(
        "false)",
        "false, given: (eyes: false, head_height: false, radius: false, forward: true))",
    );
    for (written, keeps_eyes, keeps_facing) in [
        (of_release_1, true, true),
        (r#"(name: "Baker", eyes: Height(1.6))"#, true, false),
        (&listing, false, true),
    ] {
        let mut game = village("child");
        let registry = game.world().resource::<AppTypeRegistry>().clone();
        let registry = registry.read();
        let mut text = ron::Deserializer::from_str(written).unwrap();
        let read = TypedReflectDeserializer::of::<Actor>(&registry).deserialize(&mut text);
        drop(registry);
        give(
            &mut game,
            "Baker",
            Actor::from_reflect(&*read.unwrap()).unwrap(),
        );
        dress(&mut game, "Baker", Transform::IDENTITY);
        let found = measured(&mut game, "Baker");
        assert_eq!(found.eye_height() == 1.6, keeps_eyes, "{written}");
        assert_eq!(found.forward() == Dir3::NEG_Z, keeps_facing, "{written}");
    }
}

#[test]
fn plain_shapes_keep_an_adults_numbers() {
    let mut game = TestGame::staged(CHAT);
    let body = spawn_block(&mut game, Vec3::Y * 0.4, Vec3::splat(0.8));
    let baker = game.actor("Baker");
    game.world_mut().entity_mut(body).insert(ChildOf(baker));
    game.run_for(seconds(1.0));
    assert!(!has::<Measurements>(&game, "Baker"));
    assert_eq!(eyes(&game, "Baker").y, 1.6);
}

#[test]
fn a_model_that_comes_in_mid_talk_is_filmed_and_so_is_its_replacement() {
    let mut game = village("child");
    game.talk_to("Baker");
    (0..2).for_each(|_| read_on(&mut game));
    let model = dress(&mut game, "Baker", Transform::IDENTITY);
    let first = measured(&mut game, "Baker");
    assert_in_frame(&mut game, "Baker");

    game.world_mut().despawn(model);
    dress(&mut game, "Baker", Transform::from_scale(Vec3::splat(2.0)));
    game.run_for(seconds(1.0));
    let second = measured(&mut game, "Baker");
    assert!((second.eye_height() / first.eye_height() - 2.0).abs() < 0.05);
    assert_eq!(second.head(), bone(&mut game, "Head").0);
    assert_in_frame(&mut game, "Baker");
}

#[test]
fn someone_who_sits_is_measured_at_rest_and_turns_only_the_head() {
    let mut game = village("elder");
    let sideways = Transform::from_xyz(0.75, 0.0, 0.0).with_rotation(Quat::from_rotation_y(-0.6));
    give(&mut game, "Baker", sideways);
    dress(&mut game, "Baker", Transform::IDENTITY);
    let standing = measured(&mut game, "Baker");
    play(&mut game, "sit");
    give(&mut game, "Baker", Actor::new("Baker"));
    assert_eq!(
        measured(&mut game, "Baker").to_string(),
        standing.to_string()
    );

    game.talk_to("Baker");
    (0..2).for_each(|_| read_on(&mut game));
    assert!(eyes(&game, "Baker").y < standing.eye_height() - 0.05);
    assert_eq!(game.world().get(game.actor("Baker")), Some(&sideways));
    assert!(degrees_off(&mut game) < 12.0);
    assert_in_frame(&mut game, "Baker");
}

#[test]
fn a_size_that_is_absurd_is_said_once_with_the_scale_that_mends_it() {
    let mut game = village("baker");
    warnings();
    dress(
        &mut game,
        "Baker",
        Transform::from_scale(Vec3::splat(100.0)),
    );
    measured(&mut game, "Baker");
    give(&mut game, "Baker", Actor::new("Baker"));
    game.run_for(seconds(1.0));
    let said = warnings();
    assert!(
        said.len() == 1 && said[0].contains("`Baker` is 1") && said[0].contains("scale of 0.0"),
        "{said:?}"
    );
}

#[test]
fn a_misspelt_bone_is_said_once_and_only_when_the_model_is_in() {
    let mut game = village("baker");
    warnings();
    give(
        &mut game,
        "Baker",
        Actor::new("Baker").with_head_bone("Haed"),
    );
    let unloaded = game
        .world()
        .resource::<Assets<WorldAsset>>()
        .reserve_handle();
    let slot = (WorldAssetRoot(unloaded), ChildOf(game.actor("Baker")));
    let slot = game.world_mut().spawn(slot).id();
    game.run_for(seconds(1.0));
    assert_eq!(warnings(), [""; 0]);

    game.world_mut().despawn(slot);
    dress(&mut game, "Baker", Transform::IDENTITY);
    measured(&mut game, "Baker");
    let said = warnings();
    assert!(said.len() == 1 && said[0].contains("`Haed`"), "{said:?}");
}

#[test]
fn someone_on_their_way_turns_to_face_it_as_soon_as_they_are_measured() {
    let mut game = village("baker");
    game.place("Player", Vec3::X * -9.0);
    give(
        &mut game,
        "Baker",
        MoveIntent::to(vec3(0.75, 0.0, 1e4), 0.01),
    );
    game.run_for(seconds(1.0));
    dress(&mut game, "Baker", Transform::IDENTITY);
    let baker = game.actor("Baker");
    game.load_until(|world| world.get::<Measurements>(baker).is_some());
    assert!(bone(&mut game, "Eyes").1.back().z > 0.99);
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn a_head_stays_on_its_partner_while_the_clip_looks_about() {
    let corpus = std::env::var("GREENROOM_CORPUS").unwrap();
    let mut game = with_model(format!("{corpus}/cast/Fox.glb"));
    dress(&mut game, "Baker", Transform::from_scale(Vec3::splat(0.01)));
    let head = measured(&mut game, "Baker").head();
    play(&mut game, "Survey");
    let sweep = |game: &mut TestGame| {
        let sideways = (0..200).map(|_| {
            game.step();
            let neck = game
                .world()
                .get::<GlobalTransform>(head)
                .unwrap()
                .translation();
            (eyes(game, "Baker") - neck)
                .with_y(0.0)
                .normalize()
                .z
                .asin()
                .to_degrees()
        });
        let angles = Vec::from_iter(sideways);
        let mean = angles.iter().sum::<f32>() / 200.0;
        angles.iter().map(|it| (it - mean).abs()).sum::<f32>() / 200.0
    };
    let aloof = Acting::new(Manner::default().noticing(Facing::Still, 0.0));
    let towards_player =
        Transform::from_xyz(0.75, 0.0, 0.0).with_rotation(Forward::PosZ.towards(Vec3::NEG_X));
    give(&mut game, "Baker", (aloof, towards_player));
    game.run_for(seconds(1.0));
    let alone = sweep(&mut game);
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    let talking = sweep(&mut game);
    assert!(
        alone > 10.0 && talking < alone / 2.0,
        "{alone}° alone, {talking}° talking"
    );
}
