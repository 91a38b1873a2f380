use crate::desk::Desk;
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use std::f32::consts::FRAC_PI_2;

pub const SCENE: &str = "stages.scn.ron";
const STORY: &str = "title: Start
---
<<declare $sold = false>>
Baker: Fresh this morning!
<<set $sold to true>>
Player: One, please.
===
";

/// A stage with one mark, a lamp that belongs to it, and something else altogether.
pub const WELL: &str = r#"// Behind the mill.
(
    resources: {},
    entities: {
        // Keep this first.
        4294967295: (components: {
            "bevy_ecs::name::Name": "Well",
            "bevy_ecs::hierarchy::Children": ([4294967294, 4294967293]),
            "bevy_greenroom::Stage": (size: (5.0, 3.0, 5.0) /* roomy */),
            "bevy_transform::components::transform::Transform": (translation: (0.0, 0.0, -1.0)),
        }),
        4294967294: (components: {
            "bevy_ecs::hierarchy::ChildOf": (4294967295),
            "bevy_greenroom::Mark": Role(Player),
            "bevy_transform::components::transform::Transform": (
                translation: (-0.750, 0.0, 0.0), // by the bucket
                rotation: (0.0, -0.70710677, 0.0, 0.70710677),
            ),
        }),
        4294967293: (components: {
            "bevy_ecs::name::Name": "Lamp",
            "bevy_ecs::hierarchy::ChildOf": (4294967295),
        }),
        4294967292: (components: {
            "bevy_ecs::name::Name": "Coin",
            "bevy_transform::components::transform::Transform": (),
        }),
    },
)
"#;

pub fn load_scene(app: &mut App) {
    let scene = app.world().resource::<AssetServer>().load(SCENE);
    app.world_mut().spawn(DynamicWorldRoot(scene));
}

pub fn at_the_well() -> Desk {
    let mut desk = Desk::with(&[("story.yarn", STORY), (SCENE, WELL)], load_scene);
    desk.click("Well");
    desk
}

fn named(desk: &mut Desk, name: &str) -> Option<Entity> {
    let all = desk.game().all::<Name>();
    let world = desk.state().world();
    all.into_iter()
        .find(|&it| world.get::<Name>(it).unwrap().as_str() == name)
}

fn pose(desk: &mut Desk, name: &str) -> Transform {
    let entity = named(desk, name).unwrap_or_else(|| panic!("nothing is called {name}"));
    desk.game()
        .world()
        .get::<GlobalTransform>(entity)
        .unwrap()
        .compute_transform()
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 0.03, "{found} is not {wanted}");
}

fn stage_of_the_talk(desk: &mut Desk) -> Result<Entity, NotStaged> {
    let staging = desk.game().on_conversation::<Staging>().unwrap();
    staging.stage().map_err(Clone::clone)
}

#[test]
fn a_dropped_stage_films_a_talk_after_a_save_and_a_restart() {
    let mut desk = Desk::with(&[("story.yarn", STORY)], load_scene);
    desk.click("Add a stage");
    desk.click_world(vec3(0.5, 0.0, 1.0));
    assert_near(pose(&mut desk, "Stage 1").translation, vec3(0.5, 0.0, 1.0));
    assert!(!desk.path(SCENE).exists(), "saving is explicit");

    desk.save();
    let mut desk = desk.restart(load_scene);
    desk.game().talk_to("Baker");

    assert_eq!(
        stage_of_the_talk(&mut desk).ok(),
        named(&mut desk, "Stage 1")
    );
    assert_near(pose(&mut desk, "Mark B").translation, vec3(1.25, 0.0, 1.0));
    assert_eq!(desk.game().all::<Mark>().len(), 2);
    assert_eq!(desk.game().all::<RigCamera>().len(), 3);
}

#[test]
fn a_stage_lands_on_the_scenery_that_is_clicked_wherever_its_scene_stands() {
    let mut desk = Desk::with(
        &[
            ("story.yarn", STORY),
            (SCENE, "(resources: {}, entities: {})"),
        ],
        |app| {
            let world = app.world_mut();
            let scene = DynamicWorldRoot(world.resource::<AssetServer>().load(SCENE));
            world.spawn((
                scene,
                Transform::from_xyz(9.0, 2.0, 0.0).with_rotation(Quat::from_rotation_y(1.0)),
            ));
            let deck = world
                .resource_mut::<Assets<Mesh>>()
                .add(Cuboid::new(4.0, 1.0, 4.0));
            world.spawn((Mesh3d(deck), Visibility::default()));
        },
    );
    desk.click("Add a stage");
    desk.click_world(vec3(1.0, 0.5, 1.0));

    assert_near(pose(&mut desk, "Stage 1").translation, vec3(1.0, 0.5, 1.0));
}

#[test]
fn moving_a_stage_rewrites_one_value_and_is_one_step_to_undo() {
    let mut desk = at_the_well();
    desk.drag_to("Move", vec3(1.5, 0.0, 0.5));
    assert_near(pose(&mut desk, "Well").translation, vec3(1.5, 0.0, 0.5));

    desk.save();
    let saved = desk.file(SCENE);
    let changed = Vec::from_iter(saved.lines().zip(WELL.lines()).filter(|(a, b)| a != b));
    assert_eq!(saved.lines().count(), WELL.lines().count());
    assert!(
        matches!(changed[..], [(_, old)] if old.contains("(0.0, 0.0, -1.0)")),
        "{saved}"
    );

    desk.undo();
    assert_near(pose(&mut desk, "Well").translation, vec3(0.0, 0.0, -1.0));
    desk.save();
    assert_eq!(desk.file(SCENE), WELL);
    desk.redo();
    assert_near(pose(&mut desk, "Well").translation, vec3(1.5, 0.0, 0.5));
}

#[test]
fn the_gizmo_turns_a_stage_and_moves_it_along_one_axis() {
    let mut desk = at_the_well();
    desk.drag_to("Turn", vec3(-2.0, 0.0, -1.0));
    assert!(
        pose(&mut desk, "Well")
            .rotation
            .angle_between(Quat::from_rotation_y(FRAC_PI_2))
            < 0.02
    );

    desk.drag_to("Move along X", vec3(2.5, 0.0, 0.0));
    let place = pose(&mut desk, "Well").translation;
    assert!(place.x > 1.0);
    assert_near(place.with_x(0.0), vec3(0.0, 0.0, -1.0));
}

#[test]
fn cameras_follow_the_marks_until_they_are_edited() {
    let mut desk = at_the_well();
    let before = pose(&mut desk, "Master camera").translation;
    desk.click("Select Mark B");
    desk.drag_to("Move", vec3(1.75, 0.0, -1.0));
    assert_near(pose(&mut desk, "Mark B").translation, vec3(1.75, 0.0, -1.0));
    let followed = pose(&mut desk, "Master camera").translation;
    assert!((followed.x - before.x - 0.5).abs() < 0.03);

    desk.click("Master");
    desk.pick("Mode", "Aim: is only turned");
    desk.click("Mark B");
    desk.drag_to("Move", vec3(0.75, 0.0, -1.0));
    assert_near(pose(&mut desk, "Master").translation, followed);

    desk.save();
    let mut desk = desk.restart(load_scene);
    let master = named(&mut desk, "Master").unwrap();
    assert_eq!(
        desk.game().world().get::<RigCamera>(master).unwrap().mode,
        CameraMode::Aim
    );
    assert_eq!(desk.game().all::<RigCamera>().len(), 3);

    desk.click("Well");
    desk.click("Master");
    desk.click("Reset");
    assert_near(pose(&mut desk, "Master camera").translation, before);
}

#[test]
fn any_text_can_be_a_name() {
    let name = r#"the "old" \ well, // )} 井戸"#;
    let mut desk = at_the_well();
    desk.type_into("Name", name);
    desk.click("Mark B");
    desk.pick("For", "Whoever is at a station");
    desk.type_into("Station", name);
    desk.save();

    let mut desk = desk.restart(load_scene);
    assert!(named(&mut desk, name).is_some());
    let mark = named(&mut desk, "Mark B").unwrap();
    assert_eq!(
        desk.game().world().get(mark),
        Some(&Mark::Station(name.into()))
    );
}

#[test]
fn undoing_a_removal_brings_back_all_of_the_stage_and_nothing_else() {
    let mut desk = at_the_well();
    let coin = named(&mut desk, "Coin").unwrap();
    desk.game().world_mut().despawn(coin);

    desk.click("Remove stage");
    assert!(desk.game().all::<Mark>().is_empty() && named(&mut desk, "Lamp").is_none());
    desk.save();
    assert!(!desk.file(SCENE).contains("Lamp") && desk.file(SCENE).contains("Coin"));

    desk.undo();
    assert!(named(&mut desk, "Lamp").is_some() && named(&mut desk, "Coin").is_none());
    assert_eq!(desk.game().all::<Mark>().len(), 2);
}

#[test]
fn marks_keep_their_order_through_a_removal_and_its_undo() {
    let mut desk = at_the_well();
    desk.click("Add a mark");
    desk.click("Mark A");
    desk.click("Remove mark");
    assert!(!desk.shows("The player"));

    desk.undo();
    assert!(desk.shows("The player") && desk.shows("Mark C"));
}

#[test]
fn a_reload_of_the_scene_keeps_unsaved_stages_and_doubles_none() {
    let mut desk = at_the_well();
    desk.click("Add a stage");
    desk.click_world(vec3(2.0, 0.0, 1.0));
    for saves in [false, true] {
        if saves {
            desk.save();
        }
        let coin = named(&mut desk, "Coin").unwrap();
        desk.game().world().resource::<AssetServer>().reload(SCENE);
        desk.game()
            .load_until(|world| world.get_entity(coin).is_err());
        desk.settle();

        assert_eq!(desk.game().all::<Stage>().len(), 2);
        assert_eq!(desk.game().all::<Mark>().len(), 4);
        assert!(
            desk.shows("Saved in stages.scn.ron"),
            "it is still selected"
        );
    }
}

#[test]
fn a_camera_that_breaks_a_rule_says_which_and_for_whom() {
    let mut desk = at_the_well();
    assert!(desk.shows("Master: two-shot") && !desk.shows("Not used"));

    desk.click("Reverse B");
    desk.pick("Mode", "Locked: exactly as placed");
    assert!(!desk.shows("Not used"));
    desk.slide("Eyes of B", 0.8);

    assert!(
        desk.shows("Not used. Safe area: B is outside"),
        "{:#?}",
        desk.words()
    );
}

#[test]
fn scenery_in_front_of_a_stand_in_is_flagged() {
    let mut desk = at_the_well();
    desk.click("Master");
    desk.pick("Mode", "Locked: exactly as placed");
    let world = desk.game().world_mut();
    let wall = world
        .resource_mut::<Assets<Mesh>>()
        .add(Cuboid::new(4.0, 6.0, 0.1));
    world.spawn((
        Mesh3d(wall),
        Visibility::default(),
        Transform::from_xyz(0.0, 0.0, 1.5),
    ));
    desk.settle();

    assert!(
        desk.shows("Not used. Clear face: scenery hides"),
        "{:#?}",
        desk.words()
    );
}

#[test]
fn a_mark_outside_the_volume_is_flagged() {
    let mut desk = at_the_well();
    desk.click("Mark B");
    desk.drag_to("Move", vec3(3.0, 0.0, -1.0));
    assert!(desk.shows("Mark B is outside the stage"));
}

#[test]
fn a_stage_from_code_says_so_and_cannot_be_moved() {
    let mut desk = Desk::with(&[("story.yarn", STORY)], |app| {
        app.world_mut()
            .spawn((Name::new("Porch"), Stage::default()));
    });
    assert!(desk.shows("New stages need a scene file"));
    desk.click("Porch");

    assert!(desk.shows("spawned by the game's code") && desk.shows("Master: two-shot"));
    assert!(!desk.shows("Move along X"));
    desk.click("Remove stage");
    assert!(named(&mut desk, "Porch").is_some());
}

#[test]
fn a_stage_from_a_model_names_its_file_and_object() {
    let mut desk = Desk::with(&[("story.yarn", STORY)], |app| {
        let mut model = World::new();
        model.spawn((Name::new("Stage.Porch"), Stage::default()));
        let server = app.world().resource::<AssetServer>();
        let handle = server.load::<WorldAsset>("house.glb#Scene0");
        let mut models = app.world_mut().resource_mut::<Assets<WorldAsset>>();
        models.insert(&handle, WorldAsset::new(model)).unwrap();
        app.world_mut().spawn(WorldAssetRoot(handle));
    });
    desk.click("Stage.Porch");

    assert!(desk.shows("comes from house.glb. Edit the object `Stage.Porch`"));
}

#[test]
fn a_rehearsal_is_filmed_on_its_stage_and_leaves_no_trace() {
    let mut desk = at_the_well();
    desk.game().place("Player", vec3(30.0, 0.0, 0.0));
    desk.game().place("Baker", vec3(-30.0, 0.0, 0.0));
    desk.game()
        .world_mut()
        .spawn((Stage::default(), Transform::from_xyz(0.0, 0.0, -0.999)));
    desk.click("Rehearse");

    assert_eq!(stage_of_the_talk(&mut desk).ok(), named(&mut desk, "Well"));
    assert_eq!(desk.game().line().as_deref(), Some("Fresh this morning!"));
    assert!(
        desk.shows("two-shot from the master"),
        "{:#?}",
        desk.words()
    );
    desk.game().advance();
    assert!(desk.game().facts().is("sold"));
    desk.game().advance();
    desk.settle();

    assert!(!desk.game().facts().is("sold"));
    assert_eq!(desk.game().facts().visits("Start"), 0);
    assert_near(pose(&mut desk, "Player").translation, vec3(30.0, 0.0, 0.0));
    assert_eq!(desk.game().all::<Actor>().len(), 2);
    assert!(desk.game().all::<StageReserved>().is_empty());
}

#[test]
fn closing_the_editor_ends_a_rehearsal() {
    let mut desk = at_the_well();
    desk.click("Rehearse");
    desk.game().advance();
    desk.click("Close");

    assert_eq!(desk.game().conversation(), None);
    assert!(!desk.game().facts().is("sold"));
    assert!(named(&mut desk, "Stand-in").is_none());
}

#[test]
fn a_scene_that_is_not_ron_is_refused_with_its_place_and_left_alone() {
    let broken = "(\n    entities: {\n";
    let mut desk = Desk::with(&[("story.yarn", STORY), (SCENE, broken)], load_scene);
    desk.click("Add a stage");
    desk.click_world(Vec3::ZERO);
    assert!(desk.shows("stages.scn.ron:"));
    desk.save();

    assert_eq!(desk.file(SCENE), broken);
}

#[test]
fn the_people_near_a_stage_are_listed_with_what_was_measured() {
    let mut desk = at_the_well();
    desk.game().place("Player", Vec3::X * 40.0);
    desk.click("People near it");
    assert!(desk.shows("Baker: no model to measure"));
    assert!(!desk.shows("Player: "));
}
