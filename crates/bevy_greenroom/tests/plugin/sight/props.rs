//! What a stage may leave out of a shot, and what goes with it.

use super::{YARD, change};
use crate::support::*;
use bevy::gltf::GltfMeshName;
use bevy_greenroom::AlwaysInShot;

const TABLE: Vec3 = vec3(1.6, 0.8, 0.9);
const BOTTLE: Vec3 = vec3(0.1, 0.3, 0.1);
const POST: Vec3 = vec3(0.4, 3.0, 0.4);

/// A yard with a floor, and the player near enough for its people to count.
fn yard() -> TestGame {
    let mut game = TestGame::new(CHAT);
    game.place("Player", YARD + Vec3::X * 5.0);
    stand(&mut game, Vec3::Y * -0.1, vec3(12.0, 0.1, 12.0));
    game
}

/// A block with its base at `place` in the yard.
fn stand(game: &mut TestGame, place: Vec3, size: Vec3) -> Entity {
    spawn_block(game, YARD + place + Vec3::Y * size.y / 2.0, size)
}

fn group(game: &mut TestGame, parts: &[Entity]) -> Entity {
    let mut group = game
        .world_mut()
        .spawn((Transform::IDENTITY, Visibility::default()));
    let group = group.add_children(parts).id();
    game.step();
    group
}

/// Checks what is left out to be rid of a mesh, whose middle is looked at from above.
#[track_caller]
fn assert_goes_with(game: &mut TestGame, mesh: Entity, expected: &[Entity]) {
    let middle = game
        .world()
        .get::<GlobalTransform>(mesh)
        .unwrap()
        .translation();
    let from = middle + vec3(0.0, 0.3, 3.0);
    assert!(game.first_hit(from, middle).is_some());
    let (mut found, mut expected) = (game.prop_between(from, middle), expected.to_vec());
    found.sort();
    expected.sort();
    assert_eq!(found, expected);
}

#[test]
fn furniture_and_posts_are_props_and_walls_and_floors_are_not_however_they_are_turned() {
    for (size, is_prop) in [
        (TABLE, true),
        (POST, true),
        (vec3(1.5, 4.0, 1.5), true),
        (vec3(1.8, 2.0, 1.8), true),
        (vec3(2.0, 0.45, 0.4), true),
        (vec3(4.0, 4.0, 1.0), false),
        (vec3(1.5, 3.0, 0.75), false),
        (vec3(2.0, 2.2, 0.1), false),
        (vec3(2.0, 1.0, 0.2), false),
        (vec3(1.0, 0.1, 1.0), false),
        (vec3(3.0, 3.8, 3.0), false),
    ] {
        let mut game = yard();
        let thing = stand(&mut game, Vec3::ZERO, size);
        for turn in [0.0, 0.8] {
            let pose = Transform::from_translation(YARD + Vec3::Y * size.y / 2.0);
            change(
                &mut game,
                thing,
                pose.with_rotation(Quat::from_rotation_y(turn)),
            );
            assert_goes_with(&mut game, thing, &[thing][..usize::from(is_prop)]);
        }
    }
}

#[test]
fn a_prop_of_several_parts_goes_whole_until_one_is_carried_off() {
    let mut game = yard();
    let top = stand(&mut game, Vec3::Y * 0.7, vec3(1.6, 0.1, 1.0));
    let [left, right] = [-0.6, 0.6].map(|x| stand(&mut game, Vec3::X * x, vec3(0.1, 0.7, 0.8)));
    let table = group(&mut game, &[top, left, right]);
    let barrel = stand(&mut game, Vec3::X * -5.0, Vec3::ONE);
    group(&mut game, &[table, barrel]);
    assert_goes_with(&mut game, left, &[top, left, right]);
    assert_goes_with(&mut game, barrel, &[barrel]);

    game.world_mut().entity_mut(right).remove::<ChildOf>();
    change(
        &mut game,
        right,
        Transform::from_translation(YARD + vec3(3.0, 0.35, 0.0)),
    );
    assert_goes_with(&mut game, left, &[top, left]);
    assert_goes_with(&mut game, right, &[right]);
}

#[test]
fn one_material_of_a_large_model_is_no_prop() {
    let mut game = yard();
    let wall = stand(&mut game, Vec3::NEG_Z, vec3(6.0, 3.0, 0.2));
    let trim = stand(&mut game, Vec3::ZERO, POST);
    group(&mut game, &[wall, trim]);
    assert_goes_with(&mut game, trim, &[trim]);

    for part in [wall, trim] {
        change(&mut game, part, GltfMeshName("Inn".into()));
    }
    group(&mut game, &[wall, trim]);
    assert_goes_with(&mut game, trim, &[]);
}

#[test]
fn what_stands_on_a_prop_or_hangs_from_it_goes_too_and_what_is_beside_or_above_it_stays() {
    let mut game = yard();
    let table = stand(&mut game, Vec3::ZERO, TABLE);
    let tray = stand(&mut game, Vec3::Y * 0.8, vec3(0.5, 0.1, 0.4));
    let bottle = stand(&mut game, Vec3::Y * 0.9, BOTTLE);
    stand(&mut game, Vec3::X * 0.9, vec3(0.4, 0.5, 0.4));
    assert_goes_with(&mut game, table, &[table, tray, bottle]);
    assert_goes_with(&mut game, bottle, &[bottle]);

    let post = stand(&mut game, Vec3::X * -3.0, POST);
    let lantern = stand(&mut game, vec3(-2.7, 2.0, 0.0), Vec3::splat(0.2));
    stand(&mut game, vec3(-3.0, 3.0, 0.0), vec3(1.0, 0.1, 1.0));
    assert_goes_with(&mut game, post, &[post, lantern]);
}

#[test]
fn a_prop_stays_while_it_is_always_in_shot_or_bears_something_that_is() {
    let mut game = yard();
    let table = stand(&mut game, Vec3::ZERO, TABLE);
    let bottle = stand(&mut game, Vec3::Y * 0.8, BOTTLE);
    let post = stand(&mut game, Vec3::X * -5.0, POST);
    let corner = group(&mut game, &[post, table]);
    assert_goes_with(&mut game, post, &[post]);
    change(&mut game, corner, AlwaysInShot);
    assert_goes_with(&mut game, post, &[]);
    assert_goes_with(&mut game, bottle, &[bottle]);

    game.world_mut().entity_mut(corner).remove::<AlwaysInShot>();
    change(&mut game, bottle, AlwaysInShot);
    assert_goes_with(&mut game, post, &[post]);
    assert_goes_with(&mut game, table, &[]);
}

#[test]
fn nothing_is_taken_from_under_an_actor() {
    let mut game = yard();
    let stool = stand(&mut game, Vec3::ZERO, Vec3::splat(0.5));
    for (feet, is_free) in [
        (Vec3::ZERO, false),
        (Vec3::Y * 0.5, false),
        (Vec3::X * 0.6, true),
    ] {
        game.place("Baker", YARD + feet);
        game.run_for(seconds(0.1));
        assert_goes_with(&mut game, stool, &[stool][..usize::from(is_free)]);
    }
    give(
        &mut game,
        "Baker",
        (ChildOf(stool), Transform::from_xyz(0.6, 0.0, 0.0)),
    );
    game.step();
    assert_goes_with(&mut game, stool, &[]);
}

#[test]
fn blocks_that_make_a_wall_or_a_stair_stay() {
    let mut game = yard();
    let cell = stand(&mut game, Vec3::ZERO, vec3(1.0, 3.0, 1.0));
    assert_goes_with(&mut game, cell, &[cell]);
    stand(&mut game, Vec3::X, vec3(1.0, 3.0, 1.0));
    assert_goes_with(&mut game, cell, &[]);

    let step = stand(&mut game, vec3(-3.0, 0.0, 0.0), vec3(1.2, 0.2, 0.3));
    stand(&mut game, vec3(-3.0, 0.0, -0.3), vec3(1.2, 0.4, 0.3));
    assert_goes_with(&mut game, step, &[]);

    let flight = stand(&mut game, Vec3::X * 3.0, Vec3::ONE);
    let model = game
        .world_mut()
        .spawn((
            Name::new("Stairs_short.001"),
            Transform::IDENTITY,
            Visibility::default(),
        ))
        .id();
    change(&mut game, flight, ChildOf(model));
    assert_goes_with(&mut game, flight, &[]);
}
