//! Turning and looking, which need no stage.

use crate::support::*;
use std::f32::consts::FRAC_PI_2;

const TALK: &str = "<<declare $raining = false>>\nBaker: Hello.";

fn facing(game: &TestGame, entity: Entity) -> Vec3 {
    *game
        .world()
        .get::<GlobalTransform>(entity)
        .unwrap()
        .forward()
}

fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.angle_between(b).to_degrees()
}

/// A baker with a head bone, who faces `direction` while the player is towards −X.
fn baker(direction: Vec3, manner: Manner) -> (TestGame, Entity) {
    let mut game = TestGame::new(TALK);
    let pose = Transform::from_xyz(0.75, 0.0, 0.0).looking_to(direction, Vec3::Y);
    let actor = Actor::new("Baker").with_head_bone("Head");
    give(&mut game, "Baker", (actor, pose, Acting::new(manner)));
    let head = (Name::new("Head"), Transform::from_xyz(0.0, 1.5, 0.0));
    let head = (head, ChildOf(game.actor("Baker")));
    let head = game.world_mut().spawn(head).id();
    game.run_for(seconds(1.5));
    (game, head)
}

fn aloof() -> Manner {
    Manner::default().noticing(Facing::Still, 0.0)
}

#[test]
fn a_body_turns_to_the_player_and_back_after_the_resume_delay() {
    let (mut game, _) = baker(Vec3::X, aloof().resuming_after(seconds(2.0)));
    let baker = game.actor("Baker");
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(degrees(facing(&game, baker), Vec3::NEG_X) < 2.0);

    game.advance();
    game.run_for(seconds(1.8));
    assert!(has::<ActorHeld>(&game, "Baker"));
    assert!(degrees(facing(&game, baker), Vec3::NEG_X) < 2.0);
    game.run_for(seconds(2.0));
    assert!(!has::<ActorHeld>(&game, "Baker"));
    assert!(degrees(facing(&game, baker), Vec3::X) < 0.1);
}

#[test]
fn a_model_that_faces_plus_z_turns_its_face_not_its_back() {
    let mut game = TestGame::new(TALK);
    give(
        &mut game,
        "Baker",
        Actor::new("Baker").facing(Forward::PosZ),
    );
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(degrees(-facing(&game, game.actor("Baker")), Vec3::NEG_X) < 2.0);
}

#[test]
fn someone_between_two_others_faces_whichever_they_speak_to() {
    let script = "Baker: Hello. #to:Player\nBaker: And you. #to:Smith\nSmith: Hm.";
    for z in [0.0, 0.3, 1.0] {
        let mut game = TestGame::new(script);
        game.place("Smith", vec3(2.0, 0.0, z));
        game.step();
        game.talk_to("Baker");
        for towards in [Vec3::NEG_X, vec3(1.25, 0.0, z)] {
            game.run_for(seconds(1.5));
            let off = degrees(facing(&game, game.actor("Baker")), towards);
            assert!(off < 41.0, "{off}° away from {towards}");
            game.advance();
        }
    }
}

#[test]
fn a_head_ramps_in_under_half_a_second_and_stops_where_a_neck_does() {
    let (mut game, head) = baker(Vec3::NEG_Z, aloof().turning(Facing::Head));
    let turned = |game: &TestGame| degrees(facing(game, head), Vec3::NEG_Z);
    game.talk_to("Baker");
    game.run_for(seconds(0.25));
    assert!(
        (10.0..0.95 * 70.0).contains(&turned(&game)),
        "{}",
        turned(&game)
    );
    game.run_for(seconds(0.25));
    assert!(turned(&game) > 0.95 * 70.0);
    game.run_for(seconds(1.0));
    assert!((turned(&game) - 70.0).abs() < 0.5 && facing(&game, head).x < 0.0);
    assert!(degrees(facing(&game, game.actor("Baker")), Vec3::NEG_Z) < 0.1);
}

#[test]
fn someone_still_does_not_turn_at_all() {
    let (mut game, head) = baker(Vec3::NEG_Z, aloof().turning(Facing::Still));
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(degrees(facing(&game, head), Vec3::NEG_Z) < 0.1);
}

#[test]
fn a_tall_actor_looks_down_at_a_short_one() {
    let (mut game, head) = baker(Vec3::NEG_X, Manner::default());
    give(
        &mut game,
        "Player",
        Actor::new("Player").with_eye_height(1.1),
    );
    game.run_for(seconds(1.0));
    assert!(degrees(facing(&game, head), vec3(-1.5, -0.5, 0.0)) < 1.0);
}

#[test]
fn the_look_is_added_to_what_animation_does() {
    let (mut game, head) = baker(vec3(-1.0, 0.0, -1.0), Manner::default());
    let animate = move |mut all: Query<&mut Transform>| {
        all.get_mut(head).unwrap().rotation = Quat::from_rotation_z(FRAC_PI_2);
    };
    game.add_systems(PostUpdate, animate.in_set(bevy::app::AnimationSystems));
    game.run_for(seconds(1.0));
    assert!(degrees(facing(&game, head), Vec3::NEG_X) < 1.0);
    let up = game.world().get::<GlobalTransform>(head).unwrap().up();
    assert!(up.y.abs() < 0.01, "the animation's tilt is kept");
}

#[test]
fn a_head_that_its_clip_turns_away_is_still_aimed_at_the_partner() {
    let (mut game, head) = baker(Vec3::NEG_X, Manner::default());
    let animate = move |mut all: Query<&mut Transform>| {
        all.get_mut(head).unwrap().rotation = Quat::from_euler(EulerRot::YXZ, 0.8, -0.3, 0.0);
    };
    game.add_systems(PostUpdate, animate.in_set(bevy::app::AnimationSystems));
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(degrees(facing(&game, head), Vec3::NEG_X) < 1.0);
}

#[test]
fn nobody_looks_through_a_wall() {
    let (mut game, head) = baker(vec3(-1.0, 0.0, -1.0), Manner::default());
    assert!(degrees(facing(&game, head), Vec3::NEG_X) < 1.0);
    spawn_block(&mut game, Vec3::Y, vec3(0.1, 4.0, 4.0));
    game.run_for(seconds(1.5));
    assert!(degrees(facing(&game, head), vec3(-1.0, 0.0, -1.0)) < 1.0);
}

#[test]
fn each_approach_is_announced_once_with_the_reaction_that_the_facts_choose() {
    let mut game = TestGame::new(TALK);
    listen::<PlayerApproached>(&mut game);
    let reacting = |reaction| Manner::default().with_reaction(reaction);
    let acting = Acting::new(reacting("wave"))
        .when("no_such_fact", reacting("never"))
        .when("raining", reacting("shiver"));
    give(&mut game, "Baker", acting);
    for raining in [false, true] {
        game.facts().set("raining", raining).unwrap();
        for x in [-9.0, -2.0, -2.9, -2.0] {
            game.place("Player", vec3(x, 0.0, 0.0));
            game.run_for(seconds(0.4));
        }
    }
    let reactions = heard::<PlayerApproached>(&game).iter();
    let reactions = Vec::from_iter(reactions.filter_map(|on| on.reaction.as_deref()));
    assert_eq!(reactions, ["wave", "shiver"]);
}

#[test]
fn an_observer_of_an_approach_finds_the_games_own_lens_while_a_stage_films() {
    #[derive(Resource, Default)]
    struct Seen(Vec<Mat4>);
    let mut game = TestGame::staged(CHAT);
    let own = game.camera().clip_from_view;
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert_ne!(game.camera().clip_from_view, own);

    let look = |_: On<PlayerApproached>, lens: Single<&Projection>, mut seen: ResMut<Seen>| {
        seen.0.push(lens.get_clip_from_view());
    };
    game.init_resource::<Seen>().add_observer(look);
    let passer_by = (Actor::new("Smith"), Transform::from_xyz(-1.0, 0.0, -2.0));
    game.world_mut().spawn(passer_by);
    game.run_for(seconds(1.0));
    assert_eq!(game.world().resource::<Seen>().0, [own]);
}

#[test]
fn eyes_can_come_from_a_bone() {
    let mut game = TestGame::staged(CHAT);
    give(
        &mut game,
        "Baker",
        Actor::new("Baker").with_eye_bone("Eyes"),
    );
    let seated = (Name::new("Eyes"), Transform::from_xyz(0.0, 1.1, 0.0));
    let seated = (seated, ChildOf(game.actor("Baker")));
    game.world_mut().spawn(seated);
    game.talk_to("Baker");
    (0..2).for_each(|_| read_on(&mut game));
    assert_eq!(eyes(&game, "Baker").y, 1.1);
    assert_in_frame(&mut game, "Baker");
}

#[test]
fn a_2d_game_s_sprites_are_not_turned() {
    let mut game = TestGame::builder().script(TALK).without_cast().build();
    let world = game.world_mut();
    world.spawn((Camera2d, StoryCamera));
    world.spawn((Actor::new("Player"), PlayerActor));
    world.spawn((Actor::new("Baker"), Transform::from_xyz(1.0, 0.0, 0.0)));
    game.request(StartConversation::new("Start"));
    game.run_for(seconds(1.0));
    assert_eq!(facing(&game, game.actor("Baker")), Vec3::NEG_Z);
}
