//! The default mover, with the player or a shot in its way.

use crate::support::*;
use bevy_greenroom::MovementSettings;

const LANE: &str = r#"(
    version: 1,
    clock: (day_length: "24m", start: "09:00"),
    waypoints: {
        "west": (area: "lane", at: (-10, 0, 0.5), links: ["corner"]),
        "corner": (area: "lane", at: (-6, 0, 0.5), links: ["east"]),
        "east": (area: "lane", at: (10, 0, 0.5), facing: 0),
    },
    actors: {"Walker": (home: "west", speed: 2, steps: [Go(to: "east", leave: "09:01")])},
)"#;

/// The walker takes ten seconds from one end of the lane to the other.
fn lane(is_mannerly: bool) -> TestGame {
    let story = r#"(version: 1, sources: ["test.yarn"], schedules: ["a.schedule.ron"])"#;
    let game = TestGame::builder().file("a.story.ron", story).script(CHAT);
    let mut game = game
        .file("a.schedule.ron", LANE)
        .frame_rate(30)
        .staged()
        .build();
    let mut settings = game.world_mut().resource_mut::<MovementSettings>();
    (settings.steps_round_player, settings.stays_out_of_shots) = (is_mannerly, is_mannerly);
    game.world_mut().spawn(Area::new("lane"));
    game.step();
    game
}

/// Where the walker is in each frame. They never jump.
fn walk(game: &mut TestGame, seconds: usize) -> Vec<Vec3> {
    let path = Vec::from_iter((0..seconds * 30).map(|_| {
        game.step();
        place_of(game, "Walker")
    }));
    assert!(path.windows(2).all(|pair| pair[0].distance(pair[1]) < 0.25));
    path
}

fn nearest(path: &[Vec3], to: Vec3) -> f32 {
    path.iter()
        .map(|it| it.distance(to))
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_walker_steps_round_the_player_even_on_a_waypoint_and_is_on_time() {
    for player in [
        vec3(0.0, 0.0, 0.5),
        vec3(2.0, 0.0, 0.3),
        vec3(-6.0, 0.0, 0.5),
    ] {
        for is_mannerly in [false, true] {
            let mut game = lane(is_mannerly);
            game.place("Player", player);
            let gap = nearest(&walk(&mut game, 12), player);
            assert_eq!(gap > 0.5, is_mannerly, "{gap} from {player}");
            assert!(has::<AtStation>(&game, "Walker"), "{player}");
        }
    }
}

#[test]
fn a_walker_takes_the_side_with_room_and_waits_if_there_is_none() {
    let player = vec3(-3.0, 0.0, 0.5);
    for side in [-1.0, 1.0] {
        let mut game = lane(true);
        game.place("Player", player);
        spawn_block(
            &mut game,
            player + vec3(0.0, 1.0, 0.6 * side),
            vec3(4.0, 2.0, 0.2),
        );
        let path = walk(&mut game, 12);
        assert!(path.iter().all(|it| (it.z - player.z) * side < 0.1));
        assert!(has::<AtStation>(&game, "Walker"));
    }
    let mut game = lane(true);
    game.place("Player", player);
    for side in [-0.6, 0.6] {
        spawn_block(
            &mut game,
            player + vec3(0.0, 1.0, side),
            vec3(4.0, 2.0, 0.2),
        );
    }
    assert!(nearest(&walk(&mut game, 12), player) > 0.5);
    let intent = game.world().get::<MoveIntent>(game.actor("Walker"));
    assert_eq!(intent.unwrap().speed, 0.0);
    game.place("Player", vec3(0.0, 0.0, 5.0));
    walk(&mut game, 8);
    assert!(has::<AtStation>(&game, "Walker"));
}

#[test]
fn a_passer_by_waits_behind_the_cameras_until_the_talk_is_over() {
    let mut game = lane(true);
    game.talk_to("Baker");
    for _ in 0..4 {
        let path = walk(&mut game, 3);
        let camera = game.camera().pose.translation().xz().length();
        assert!(nearest(&path, Vec3::ZERO) > camera, "{camera}");
        game.advance();
    }
    game.advance();
    walk(&mut game, 9);
    assert!(has::<AtStation>(&game, "Walker"));
}
