//! What a shot leaves out, and how it is lit.

use crate::support::*;
use bevy::camera::visibility::{NoFrustumCulling, VisibleEntities};
use bevy_greenroom::{AlwaysInShot, ShotLight, StageCheats};
use std::any::TypeId;

fn block(game: &mut TestGame, centre: Vec3, size: Vec3) -> Entity {
    let block = spawn_block(game, centre, size);
    game.world_mut().entity_mut(block).insert(NoFrustumCulling);
    game.step();
    block
}

fn is_drawn(game: &mut TestGame, mesh: Entity) -> bool {
    let camera = game.only::<StoryCamera>();
    let visible = game.world().get::<VisibleEntities>(camera).unwrap();
    visible.get(TypeId::of::<Mesh3d>()).contains(&mesh)
}

pub fn allow(game: &mut TestGame, cheats: StageCheats) {
    game.world_mut().resource_mut::<StagingSettings>().cheats = cheats;
}

/// Two people with a post between them.
fn round_a_post() -> (TestGame, Entity) {
    let mut game = TestGame::staged(CHAT);
    block(&mut game, Vec3::Y * -0.1, vec3(30.0, 0.2, 30.0));
    let post = block(&mut game, Vec3::Y * 1.5, vec3(0.45, 3.0, 0.45));
    (game, post)
}

/// Two big-headed people in a corridor 1.2 m wide, and the baker's and the player's bodies.
fn in_a_corridor() -> (TestGame, [Entity; 2], [Entity; 2]) {
    let mut game = TestGame::staged(CHAT);
    block(&mut game, Vec3::Y * -0.1, vec3(30.0, 0.2, 2.0));
    let walls = [-0.8, 0.8].map(|z| block(&mut game, vec3(0.0, 2.0, z), vec3(30.0, 4.0, 0.4)));
    let bodies = ["Baker", "Player"].map(|name| {
        give(
            &mut game,
            name,
            Actor::new(name).with_eye_height(1.2).with_size(0.8, 0.4),
        );
        let (body, actor) = (
            block(&mut game, Vec3::Y, Vec3::splat(0.4)),
            game.actor(name),
        );
        game.world_mut().entity_mut(body).insert(ChildOf(actor));
        body
    });
    game.step();
    (game, bodies, walls)
}

/// How near to the lens the picture begins, in the middle of the frame.
fn nearest_drawn(game: &mut TestGame) -> f32 {
    -game
        .camera()
        .clip_from_view
        .inverse()
        .project_point3(Vec3::Z)
        .z
}

#[test]
fn a_post_that_would_split_the_shot_is_left_out_and_comes_back_on_a_cut() {
    let (mut game, post) = round_a_post();
    let home = game.camera();
    game.talk_to("Baker");
    assert!(!is_drawn(&mut game, post), "{}", staging(&game));
    assert!(
        game.world().get::<ViewVisibility>(post).unwrap().get(),
        "its shadow stays"
    );
    assert_eq!(game.world().get(post), Some(&Visibility::Inherited));

    let conversation = game.conversation().unwrap();
    game.world_mut().despawn(conversation);
    game.step();
    assert!(is_drawn(&mut game, post));
    assert_eq!(game.camera(), home);
}

#[test]
fn a_game_can_protect_a_prop_or_turn_the_cheat_off() {
    for is_protected in [true, false] {
        let (mut game, post) = round_a_post();
        let mut cheats = StageCheats::ALL;
        cheats.props = is_protected;
        allow(&mut game, cheats);
        if is_protected {
            game.world_mut().entity_mut(post).insert(AlwaysInShot);
        }
        game.talk_to("Baker");
        for _ in 0..4 {
            assert!(is_drawn(&mut game, post), "{}", staging(&game));
            read_on(&mut game);
        }
    }
}

#[test]
fn a_bystander_in_the_way_is_left_out() {
    let mut game = TestGame::staged(CHAT);
    let bodies = [-1.5, 1.5].map(|z| {
        let onlooker = (Actor::new("Onlooker"), Transform::from_xyz(0.0, 0.0, z));
        let onlooker = game.world_mut().spawn(onlooker).id();
        let body = block(&mut game, Vec3::Y, Vec3::splat(0.4));
        game.world_mut().entity_mut(body).insert(ChildOf(onlooker));
        body
    });
    game.step();
    game.talk_to("Baker");
    assert_eq!(
        bodies.map(|it| is_drawn(&mut game, it)),
        [true, false],
        "{}",
        staging(&game)
    );
}

#[test]
fn in_a_corridor_the_near_actor_is_left_out_of_a_single() {
    let (mut game, [baker, player], _) = in_a_corridor();
    let mut cheats = StageCheats::NONE;
    cheats.near_actor = true;
    allow(&mut game, cheats);
    game.talk_to("Baker");
    read_on(&mut game);
    assert_eq!(
        shot(&game).subject,
        Some(game.actor("Player")),
        "{}",
        staging(&game)
    );
    assert!(
        is_drawn(&mut game, player) && !is_drawn(&mut game, baker),
        "{}",
        staging(&game)
    );
    read_on(&mut game);
    assert!(
        is_drawn(&mut game, baker) && !is_drawn(&mut game, player),
        "{}",
        staging(&game)
    );
}

#[test]
fn a_wall_is_flown_for_a_two_shot_unless_it_is_protected() {
    for is_protected in [false, true] {
        let (mut game, _, walls) = in_a_corridor();
        for name in ["Baker", "Player"] {
            give(&mut game, name, Actor::new(name));
        }
        for wall in walls.into_iter().filter(|_| is_protected) {
            game.world_mut().entity_mut(wall).insert(AlwaysInShot);
        }
        let home = game.camera();
        game.talk_to("Baker");
        let view = game.camera().pose;
        let begins = view.translation() + view.forward() * nearest_drawn(&mut game);
        assert_eq!(
            view.translation().z.abs() > 0.6,
            !is_protected,
            "{}",
            staging(&game)
        );
        assert!(
            begins.z.abs() <= 0.6,
            "the picture begins in the corridor, not at {begins}"
        );
        game.request(EndConversation::default());
        game.step();
        assert_eq!(game.camera(), home);
    }
}

#[test]
fn the_shot_light_follows_the_subject_and_leaves_with_the_camera() {
    let mut game = TestGame::staged(CHAT);
    game.talk_to("Baker");
    assert!(game.all::<SpotLight>().is_empty());
    let camera = game.only::<StoryCamera>();
    game.world_mut()
        .entity_mut(camera)
        .insert(ShotLight::default());
    for speaker in ["Player", "Baker"] {
        read_on(&mut game);
        let (face, lens) = (eyes(&game, speaker), game.camera().pose.translation());
        let sides = game.all::<SpotLight>().into_iter().map(|light| {
            let pose = game.world().get::<GlobalTransform>(light).unwrap();
            assert!(pose.forward().angle_between(face - pose.translation()) < 0.05);
            (pose.translation() - face).dot(lens - face).signum()
        });
        let mut sides = Vec::from_iter(sides);
        sides.sort_by(f32::total_cmp);
        assert_eq!(sides, [-1.0, 1.0], "one behind and one before");
    }
    game.request(EndConversation::default());
    game.run_for(seconds(1.0));
    assert!(game.all::<SpotLight>().is_empty());
}
