//! A game's own camera shots and poses, made as the built-in ones are.

use crate::support::*;
use bevy_greenroom::{CameraShot, PoseOverlay};

fn aside() -> Transform {
    Transform::from_xyz(6.0, 2.0, 0.0).looking_at(Vec3::Y, Vec3::Y)
}

fn is_at(game: &mut TestGame, pose: Transform) -> bool {
    game.camera()
        .pose
        .affine()
        .abs_diff_eq(pose.compute_affine(), 1e-3)
}

#[test]
fn a_games_shot_goes_before_the_stages_and_ends_with_its_conversation() {
    let mut game = TestGame::staged(CHAT);
    let home = game.camera();
    game.talk_to("Baker");
    let scope = ChildOf(game.conversation().unwrap());
    let shot = game
        .world_mut()
        .spawn((CameraShot::new(aside(), 0.5), scope))
        .id();
    game.step();
    assert!(is_at(&mut game, aside()));

    game.world_mut()
        .get_mut::<CameraShot>(shot)
        .unwrap()
        .pose
        .translation
        .y = 3.0;
    game.step();
    assert_eq!(game.camera().pose.translation().y, 3.0);
    game.request(EndConversation::default());
    assert_eq!(game.camera(), home);
}

#[test]
fn a_shot_holds_the_camera_blends_in_and_rides_its_anchor() {
    let mut game = TestGame::new(CHAT);
    let (home, baker) = (game.camera(), game.actor("Baker"));
    give(&mut game, "Baker", Transform::IDENTITY);
    let shot = CameraShot::new(aside(), 0.5).relative_to(baker);
    let shot = game
        .world_mut()
        .spawn(shot.blending(seconds(1.0), seconds(1.0)))
        .id();
    game.run_for(seconds(0.5));
    assert!(game.world().resource::<Held>().camera);
    assert!(!is_at(&mut game, aside()) && game.camera() != home);

    game.place("Baker", Vec3::Z);
    game.run_for(seconds(0.6));
    assert!(is_at(
        &mut game,
        Transform::from_translation(Vec3::Z) * aside()
    ));
    game.world_mut().despawn(shot);
    game.run_for(seconds(1.0));
    assert_eq!(game.camera(), home);
}

#[test]
fn a_pose_overlay_is_drawn_and_never_seen_by_the_game() {
    let mut game = TestGame::new(CHAT);
    let rest = Transform::from_xyz(0.0, 1.0, 5.0);
    let sign = game.world_mut().spawn(rest).id();
    let swing = move |mut pose: ResMut<PoseOverlay>| {
        pose.turn(sign, Quat::from_rotation_x(0.3));
        pose.shift(sign, Vec3::Y);
    };
    game.add_systems(PostUpdate, swing.in_set(GreenroomSystems::Act));
    game.add_systems(Update, move |all: Query<&Transform>| {
        assert_eq!(all.get(sign), Ok(&rest))
    });
    game.run_for(seconds(0.2));
    let drawn = game.world().get::<GlobalTransform>(sign).unwrap();
    assert_eq!(drawn.translation().y, 2.0);
    assert!(drawn.rotation().angle_between(Quat::from_rotation_x(0.3)) < 1e-3);
}
