//! Any game's camera.

use crate::support::*;
use bevy_greenroom::framing::ShotKind;

/// The largest step, in metres and radians, that the camera takes in one frame of going home.
fn largest_step(game: &mut TestGame) -> (f32, f32) {
    let mut last = game.camera().pose;
    game.world_mut().trigger(EndConversation::default());
    (0..90).fold((0.0, 0.0), |(moved, turned), _| {
        game.step();
        let now = game.camera().pose;
        let before = std::mem::replace(&mut last, now);
        (
            now.translation().distance(before.translation()).max(moved),
            now.rotation().angle_between(before.rotation()).max(turned),
        )
    })
}

fn in_reverse_shot(mut game: TestGame) -> TestGame {
    game.talk_to("Baker");
    read_on(&mut game);
    game
}

#[test]
fn a_moving_third_person_camera_is_handed_back_with_no_jump() {
    let game = TestGame::builder()
        .script(CHAT)
        .staged()
        .with(follow_camera);
    let (moved, turned) = largest_step(&mut in_reverse_shot(game.build()));
    assert!(moved < 0.35 && turned < 0.08, "{moved} m, {turned} rad");
}

#[test]
fn a_controller_in_post_update_works_when_it_runs_before_the_camera_pose() {
    let mut game = TestGame::staged(CHAT);
    let control = |mut camera: Single<&mut Transform, With<Camera>>| camera.translation.x += 0.01;
    game.add_systems(PostUpdate, control.before(GreenroomSystems::CameraPose));
    let mut game = in_reverse_shot(game);
    assert_in_frame(&mut game, "Player");
    assert!(largest_step(&mut game).0 < 0.35);
}

#[test]
fn reduced_motion_hands_back_by_a_cut() {
    let mut game = TestGame::staged(CHAT);
    game.world_mut()
        .resource_mut::<StagingSettings>()
        .reduced_motion = true;
    let home = game.camera();
    game.talk_to("Baker");
    game.request(EndConversation::default());
    assert_eq!(game.camera(), home);
}

#[test]
fn talking_again_during_the_hand_back_takes_the_camera_again() {
    let mut game = TestGame::staged(CHAT);
    game.talk_to("Baker");
    let opening = game.camera().pose.translation();
    game.request(EndConversation::default());
    game.run_for(seconds(0.3));
    game.talk_to("Baker");
    game.step();
    assert!(game.camera().pose.translation().distance(opening) < 1e-3);
    assert_eq!(
        game.holds()
            .iter()
            .filter(|&&hold| hold == Hold::Camera)
            .count(),
        1
    );
}

#[test]
fn a_first_person_player_gets_singles_from_their_own_eyeline() {
    let mut game = TestGame::staged(CHAT);
    give(&mut game, "Player", Actor::new("Player").without_body());
    let (camera, player) = (game.only::<StoryCamera>(), game.actor("Player"));
    let in_head = (ChildOf(player), Transform::from_xyz(0.0, 1.7, 0.0));
    game.world_mut().entity_mut(camera).insert(in_head);
    game.step();
    let home = game.camera();

    game.talk_to("Baker");
    for _ in 0..3 {
        assert!(matches!(
            shot(&game).kind,
            ShotKind::Single | ShotKind::CloseUp
        ));
        assert_eq!(shot(&game).subject, Some(game.actor("Baker")));
        let lens = game.camera().pose.translation();
        assert!(lens.distance(home.pose.translation()) < 0.05, "{lens}");
        assert_in_frame(&mut game, "Baker");
        read_on(&mut game);
    }
    game.request(EndConversation::default());
    game.run_for(seconds(1.5));
    assert_eq!(game.camera(), home);
}

#[test]
fn an_orthographic_camera_is_filmed_in_perspective_and_handed_back_by_a_cut() {
    let mut game = TestGame::staged(CHAT);
    let camera = game.only::<StoryCamera>();
    let flat = Projection::from(OrthographicProjection::default_3d());
    game.world_mut().entity_mut(camera).insert(flat);
    game.step();
    let home = game.camera();

    let mut game = in_reverse_shot(game);
    assert_eq!(game.camera().clip_from_view.w_axis.w, 0.0);
    assert_in_frame(&mut game, "Player");
    game.request(EndConversation::default());
    assert_eq!(game.camera(), home);
}

#[test]
fn an_overlay_camera_is_left_alone() {
    let mut game = TestGame::staged(CHAT);
    let on_top = Camera {
        order: 1,
        ..default()
    };
    let pose = Transform::from_xyz(1.0, 2.0, 3.0);
    let overlay = game
        .world_mut()
        .spawn((Camera3d::default(), on_top, pose))
        .id();
    game.step();
    let lens = |game: &TestGame| {
        game.world()
            .get::<Camera>(overlay)
            .unwrap()
            .clip_from_view()
    };
    let before = lens(&game);

    let mut game = in_reverse_shot(game);
    assert_in_frame(&mut game, "Player");
    assert_eq!(
        game.world().get(overlay),
        Some(&GlobalTransform::from(pose))
    );
    assert_eq!(lens(&game), before);
}

#[test]
fn a_camera_on_a_scaled_boom_gets_the_same_shot() {
    let usual = in_reverse_shot(TestGame::staged(CHAT)).camera().pose;
    let mut game = TestGame::staged(CHAT);
    let boom = Transform::from_rotation(Quat::from_rotation_y(0.3)).with_scale(Vec3::splat(2.0));
    let boom = game.world_mut().spawn((boom, Visibility::default())).id();
    let camera = game.only::<StoryCamera>();
    game.world_mut().entity_mut(camera).insert(ChildOf(boom));
    let pose = in_reverse_shot(game).camera().pose;
    assert!(pose.affine().abs_diff_eq(usual.affine(), 1e-3));
}

#[test]
fn despawning_the_hold_of_a_hand_back_gives_the_camera_back_at_once() {
    let mut game = TestGame::staged(CHAT);
    let home = game.camera();
    game.talk_to("Baker");
    game.request(EndConversation::default());
    assert_ne!(game.camera(), home);
    for hold in game.all::<Hold>() {
        game.world_mut().despawn(hold);
    }
    game.step();
    assert_eq!(game.camera(), home);
}

#[test]
fn the_hand_back_goes_round_a_pillar_and_cuts_rather_than_pass_through_a_wall() {
    for (size, has_way_round) in [(vec3(1.0, 9.0, 1.0), true), (vec3(60.0, 30.0, 0.3), false)] {
        let mut unhindered = in_reverse_shot(TestGame::staged(CHAT));
        unhindered.request(EndConversation::default());
        unhindered.run_for(seconds(0.55));
        let in_the_way = unhindered.camera().pose.translation();

        let mut game = TestGame::staged(CHAT);
        let home = game.camera();
        spawn_block(&mut game, in_the_way, size);
        let mut game = in_reverse_shot(game);
        game.request(EndConversation::default());
        let mut travelled = 0;
        while game.camera() != home {
            let offset = (game.camera().pose.translation() - in_the_way).abs();
            assert!((offset - size / 2.0).max_element() > 0.1, "{offset}");
            travelled += 1;
            game.step();
        }
        assert_eq!(travelled > 2, has_way_round, "{travelled} frames");
    }
}
