//! Every way of putting a stage in the world.

use crate::support::*;
use bevy::{
    gltf::GltfExtras,
    scene::ScenePlugin,
    world_serialization::{WorldInstanceReady, WorldSerializationPlugin},
};

fn opening(game: &mut TestGame) -> CameraView {
    game.step();
    game.talk_to("Baker");
    game.camera()
}

fn master(mode: CameraMode, pose: Transform) -> TestGame {
    let mut game = TestGame::new(CHAT);
    let camera = RigCamera::new(CameraSlot::Master).with_mode(mode);
    let stage = (Stage::default(), children![(camera.with_fov(0.8), pose)]);
    game.world_mut().spawn(stage);
    game
}

fn counts(game: &mut TestGame) -> (usize, usize) {
    (game.all::<Mark>().len(), game.all::<RigCamera>().len())
}

#[test]
fn a_locked_camera_is_used_exactly_as_placed() {
    let pose = Transform::from_xyz(0.5, 1.4, 4.0).looking_at(Vec3::Y * 1.2, Vec3::Y);
    let mut game = master(CameraMode::Locked, pose);
    let view = opening(&mut game);
    assert!(view.pose.affine().abs_diff_eq(pose.compute_affine(), 1e-4));
    assert!((view.clip_from_view.y_axis.y - 1.0 / 0.4_f32.tan()).abs() < 1e-4);
    assert_eq!(counts(&mut game), (2, 3));
}

#[test]
fn an_aimed_camera_stays_put_and_is_turned_to_the_faces() {
    let place = vec3(1.0, 1.4, 4.0);
    let mut game = master(
        CameraMode::Aim,
        Transform::from_translation(place).looking_to(Vec3::X, Vec3::Y),
    );
    assert!(opening(&mut game).pose.translation().distance(place) < 1e-4);
    assert_in_frame(&mut game, "Baker");
}

#[test]
fn moving_a_mark_or_a_camera_changes_the_picture() {
    fn nudged<C: Component>(by: Vec3) -> Vec3 {
        let mut game = TestGame::staged(CHAT);
        let part = game.all::<C>()[0];
        game.world_mut()
            .get_mut::<Transform>(part)
            .unwrap()
            .translation += by;
        opening(&mut game).pose.translation()
    }
    let usual = nudged::<Mark>(Vec3::ZERO);
    let moved = nudged::<Mark>(Vec3::Z * 0.6);
    assert!(moved.distance(usual) > 0.2, "{moved} {usual}");
    assert!(nudged::<RigCamera>(Vec3::X * 1.5).distance(usual) > 0.2);
}

#[test]
fn a_camera_added_later_takes_the_place_of_the_made_one() {
    let mut game = TestGame::staged(CHAT);
    let own = (
        RigCamera::new(CameraSlot::ReverseA),
        ChildOf(game.only::<Stage>()),
    );
    let own = game.world_mut().spawn(own).id();
    game.step();
    assert_eq!(counts(&mut game), (2, 3));
    assert!(game.all::<RigCamera>().contains(&own));
}

/// Puts the stage and both actors on one parent.
fn aboard(pose: Transform) -> (TestGame, Entity) {
    let mut game = TestGame::staged(CHAT);
    let riders = [
        game.only::<Stage>(),
        game.actor("Player"),
        game.actor("Baker"),
    ];
    let mut ship = game.world_mut().spawn((pose, Visibility::default()));
    let ship = ship.add_children(&riders).id();
    game.run_for(seconds(0.5));
    (game, ship)
}

#[test]
fn a_stage_works_under_a_moved_rotated_and_scaled_parent() {
    let pose = Transform::from_xyz(40.0, 5.0, -20.0)
        .with_rotation(Quat::from_rotation_y(2.0))
        .with_scale(Vec3::splat(1.5));
    let (mut game, _) = aboard(pose);
    game.talk_to("Baker");
    for speaker in ["Player", "Baker"] {
        read_on(&mut game);
        assert_eq!(shot(&game).subject, Some(game.actor(speaker)));
        assert_in_frame(&mut game, speaker);
    }
}

#[test]
fn on_a_moving_platform_nobody_is_roaming_and_the_picture_holds_still() {
    let (mut game, ship) = aboard(Transform::IDENTITY);
    game.add_systems(
        Update,
        move |mut all: Query<&mut Transform>, time: Res<Time>| {
            let mut ship = all.get_mut(ship).unwrap();
            ship.translation.x += 8.0 * time.delta_secs();
            ship.rotate_y(0.5 * time.delta_secs());
        },
    );
    game.run_for(seconds(1.0));
    game.talk_to("Baker");
    let seen = |game: &mut TestGame| game.camera().on_screen(eyes(game, "Baker")).unwrap();
    let first = seen(&mut game);
    for _ in 0..60 {
        game.step();
        assert!(seen(&mut game).distance(first) < 1e-3);
    }
}

#[test]
fn a_stage_can_be_written_in_bsn() {
    let mut game = TestGame::builder()
        .script(CHAT)
        .with(|app| {
            app.add_plugins(ScenePlugin);
        })
        .build();
    let scene = bsn! {
        Stage { depth_of_field: true }
        Children [
            (template_value(Mark::Role(MarkRole::Partner)) Transform::from_xyz(0.75, 0.0, 0.0)),
            (RigCamera { slot: CameraSlot::Master } Transform::from_xyz(0.0, 1.5, -3.0)),
        ]
    };
    game.world_mut().spawn_scene(scene).unwrap();
    opening(&mut game);
    assert_eq!(counts(&mut game), (2, 3));
    assert!(staging(&game).shot().is_some());
}

pub fn with_scene(text: String) -> TestGame {
    let set_up = |app: &mut App| {
        app.add_plugins((WorldSerializationPlugin, listen::<WorldInstanceReady>));
    };
    let game = TestGame::builder().script(CHAT).file("set.scn.ron", text);
    let mut game = game.with(set_up).build();
    let scene = game.world().resource::<AssetServer>().load("set.scn.ron");
    game.world_mut().spawn(DynamicWorldRoot(scene.clone()));
    game.load_until(|world| {
        let state = world.resource::<AssetServer>().load_state(&scene);
        assert!(!state.is_failed(), "{state:?}");
        !world.resource::<Heard<WorldInstanceReady>>().is_empty()
    });
    game.step();
    game
}

#[test]
fn the_village_s_scene_file_loads_and_gets_its_cameras() {
    let file = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../../assets/village/inn.scn.ron"
    );
    let mut game = with_scene(std::fs::read_to_string(file).unwrap());
    assert_eq!(counts(&mut game), (2, 3));
}

#[test]
fn a_stage_saved_to_a_scene_file_loads_without_duplicates_and_films_the_same() {
    let mut first = TestGame::staged(CHAT);
    let parts = [
        first.all::<Stage>(),
        first.all::<Mark>(),
        first.all::<RigCamera>(),
    ]
    .concat();
    let registry = first.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let scene = DynamicWorldBuilder::from_world(first.world(), &registry);
    let text = scene
        .extract_entities(parts.into_iter())
        .build()
        .serialize(&registry)
        .unwrap();
    assert!(text.contains("\"bevy_greenroom::RigCamera\""));

    let mut second = with_scene(text);
    assert_eq!(counts(&mut second), (2, 3));
    let poses = [opening(&mut first), opening(&mut second)].map(|view| view.pose.affine());
    assert!(poses[0].abs_diff_eq(poses[1], 1e-4));
}

#[test]
fn gltf_custom_properties_become_components_and_a_bad_one_costs_only_itself() {
    let mut game = TestGame::builder().script(CHAT).without_cast().build();
    let mut node = |json: &str| {
        let extras = GltfExtras { value: json.into() };
        game.world_mut().spawn((Name::new("Smith"), extras)).id()
    };
    let stage =
        node(r#"{"greenroom": "stage", "greenroom_style": "Tense", "greenroom_size": "big"}"#);
    let mark = node(r#"{"greenroom": "mark", "greenroom_station": "anvil"}"#);
    let camera =
        node(r#"{"greenroom": "camera", "greenroom_mode": "locked", "greenroom_fov": 30}"#);
    let actor =
        node(r#"{"greenroom": "actor", "greenroom_eye_bone": "Eyes", "greenroom_talk": "Hi"}"#);
    let broken = node(r#"{"greenroom": "stag"#);
    game.step();

    let world = game.world();
    assert_eq!(
        world.get(stage),
        Some(&Stage::default().with_style(StageStyle::Tense))
    );
    assert_eq!(world.get(mark), Some(&Mark::Station("anvil".into())));
    let locked = RigCamera::default().with_mode(CameraMode::Locked);
    assert_eq!(
        world.get(camera),
        Some(&locked.with_fov(30_f32.to_radians()))
    );
    let smith = Actor::new("Smith")
        .with_eye_bone("Eyes")
        .facing(Forward::PosZ);
    assert_eq!(world.get(actor), Some(&smith));
    assert_eq!(world.get(actor), Some(&Talkable::new("Hi")));
    assert!(world.get::<Stage>(broken).is_none());
}

#[test]
fn nonsense_in_a_scene_never_panics_or_breaks_the_camera() {
    for scale in [0.0, -1.0, f32::NAN, f32::INFINITY, 1e30] {
        for part in 0..4 {
            let mut game = TestGame::staged(CHAT);
            let parts = [
                game.only::<Stage>(),
                game.actor("Baker"),
                game.all::<Mark>()[0],
                game.all::<RigCamera>()[0],
            ];
            game.talk_to("Baker");
            game.world_mut()
                .get_mut::<Transform>(parts[part])
                .unwrap()
                .scale = Vec3::splat(scale);
            game.run_for(seconds(0.1));
            assert!(
                game.camera().pose.affine().is_finite(),
                "{scale} on part {part}"
            );
        }
    }
}
