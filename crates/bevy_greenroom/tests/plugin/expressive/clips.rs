//! A model's own clips: layers, walking, and a scene that is spawned again.

use super::{RANT, troupe::*};
use crate::support::*;
use bevy::animation::RepeatAnimation;

fn baker() -> TestGame {
    acting(TestGame::builder().script(RANT), &villager("baker"))
}

/// The highest that a bone gets in the next second.
fn highest(game: &mut TestGame, bone: &str) -> f32 {
    let heights = (0..60).map(|_| {
        game.step();
        place(game, bone).y
    });
    heights.fold(f32::MIN, f32::max)
}

/// Waves from a seat, and checks that only the upper body did.
fn waves_seated(game: &mut TestGame) {
    game.run_for(seconds(1.0));
    let (knee, hand) = (place(game, "Shin.L").y, highest(game, "Hand.R"));
    assert!(place(game, "Thigh.L").y - place(game, "Shin.L").y < 0.15);
    for (bone, range) in [
        ("Shin.L", knee - 0.02..knee + 0.02),
        ("Hand.R", hand + 0.3..2.0),
    ] {
        game.request(Perform::gesture(game.actor("Baker"), "wave"));
        game.run_for(seconds(0.5));
        let reached = highest(game, bone);
        assert!(range.contains(&reached), "{bone}: {reached}");
        game.run_for(seconds(3.0));
    }
    assert!(highest(game, "Hand.R") < hand + 0.03);
}

#[test]
fn a_seated_man_stays_seated_to_wave() {
    let mut game = baker();
    give(&mut game, "Baker", Stance::idle("sit"));
    waves_seated(&mut game);
}

#[test]
fn a_gesture_plays_over_the_games_own_graph() {
    let mut game = with_model(TestGame::builder().script(RANT), &villager("baker")).build();
    let assets = game.world().resource::<AssetServer>().clone();
    let file = assets.load::<Gltf>("model.glb");
    game.load_until(|_| assets.is_loaded_with_dependencies(&file));
    let files = game.world().resource::<Assets<Gltf>>();
    let sit = files.get(&file).unwrap().named_animations["sit"].clone();
    let (graph, sit) = AnimationGraph::from_clip(sit);
    let graph = AnimationGraphHandle(assets.add(graph));
    game.add_observer(
        move |on: On<Add, AnimationPlayer>,
              mut all: Query<&mut AnimationPlayer>,
              mut commands: Commands| {
            all.get_mut(on.entity).unwrap().play(sit).repeat();
            commands.entity(on.entity).insert(graph.clone());
        },
    );
    dress(&mut game, "Baker");
    waves_seated(&mut game);
    let player = game.only::<AnimationPlayer>();
    let player = game.world().get::<AnimationPlayer>(player).unwrap();
    let playing = Vec::from_iter(player.playing_animations());
    assert!(matches!(playing[..], [(&node, it)] if node == sit
        && it.weight() == 1.0 && it.repeat_mode() == RepeatAnimation::Forever));
}

#[test]
fn a_model_that_is_saved_again_goes_on_acting() {
    let mut game = baker();
    give(&mut game, "Baker", Stance::idle("sit"));
    let (assets, mut file) = (game.world().resource::<AssetServer>().clone(), None);
    for _ in 0..2 {
        let old = part_of(&game, game.actor("Baker"), "Hips");
        // Asking for the whole file spawns its scene again too.
        match file {
            None => file = Some(assets.load::<Gltf>("model.glb")),
            Some(_) => assets.reload("model.glb"),
        }
        game.load_until(|world| world.get_entity(old).is_err());
        let actor = game.actor("Baker");
        game.step();
        game.load_until(|world| world.get::<bevy_greenroom::Measurements>(actor).is_some());
        waves_seated(&mut game);
    }
    game.talk_to("Baker");
    game.run_for(seconds(1.0));
    assert!(morph(&game, "frown") > 0.9);
}

#[test]
fn a_walkers_feet_do_not_slide_at_any_pace_and_stop_when_they_do() {
    for speed in [0.7, 1.3, 2.0] {
        let mut game = baker();
        give(
            &mut game,
            "Baker",
            MoveIntent::to(vec3(0.75, 0.0, 4.0 * speed), speed),
        );
        game.run_for(seconds(1.0));
        let feet = |game: &TestGame| ["Foot.L", "Foot.R"].map(|it| place(game, it));
        let mut slides = Vec::from_iter((0..120).map(|_| {
            let before = feet(&game);
            game.step();
            let now = feet(&game);
            let lower = usize::from(now[1].y < now[0].y);
            (now[lower].z - before[lower].z).abs() * 60.0 / speed
        }));
        slides.sort_by(f32::total_cmp);
        assert!(slides[60] < 0.35, "{} at {speed}", slides[60]);
        game.run_for(seconds(2.5));
        let stood = feet(&game);
        game.run_for(seconds(0.3));
        assert!(feet(&game)[0].distance(stood[0]) < 0.02);
    }
}

#[test]
fn something_with_no_face_and_given_sizes_walks_too() {
    let mut game = acting(TestGame::builder().script(RANT), &villager("cart"));
    let cart = Actor::new("Baker").with_eye_height(1.6).with_size(0.4, 0.8);
    let going = MoveIntent::to(Vec3::Z * 20.0, 1.0);
    give(&mut game, "Baker", (cart.facing(Forward::PosZ), going));
    game.run_for(seconds(1.0));
    let leg = part_of(&game, game.actor("Baker"), "Fore.L");
    let before = drawn(&game, leg).rotation();
    let swings = (0..60).map(|_| {
        game.step();
        drawn(&game, leg).rotation().angle_between(before)
    });
    assert!(swings.fold(0.0, f32::max) > 0.2);
}
