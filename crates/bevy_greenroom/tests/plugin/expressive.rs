//! Actors who act, judged by where the bones of real models are drawn.

mod bodies;
mod clips;
mod cutting;
mod troupe;

use crate::support::*;
use bevy::ecs::entity_disabling::Disabled;
use bevy_greenroom::{CustomMood, Expressive, ExpressivePlugin, Moods};
use troupe::*;

const RANT: &str = "\
Baker: You left the door open, the cat came in, and now there is no cream for anyone! #mood:furious
Player: I can explain.";

fn ranting(builder: TestGameBuilder) -> TestGame {
    let mut game = acting(builder.script(RANT).staged(), &villager("baker"));
    game.talk_to("Baker");
    game
}

#[test]
fn a_line_is_acted_alike_at_15_and_240_frames_a_second() {
    let [slow, quick] = [15, 240].map(|rate| {
        let mut game = ranting(TestGame::builder().frame_rate(rate));
        let [mut mouth, mut frown, mut hand] = [0.0_f32; 3];
        for _ in 0..4 * rate {
            game.step();
            mouth = mouth.max(morph(&game, "mouth_open"));
            frown = frown.max(morph(&game, "frown"));
            hand = hand.max(place(&game, "Hand.L").y.max(place(&game, "Hand.R").y));
        }
        assert!(mouth > 0.4 && frown > 0.9, "{mouth} {frown} at {rate}");
        vec3(mouth, frown, hand)
    });
    assert!(slow.abs_diff_eq(quick, 0.12), "{slow} {quick}");
}

#[test]
fn the_game_never_sees_the_acting() {
    type Seen = (Vec<Transform>, Vec<f32>);
    #[derive(Resource, Default)]
    struct Frames(Vec<Seen>);
    fn look(
        bones: Query<&Transform, With<Name>>,
        faces: Query<&MorphWeights>,
        mut all: ResMut<Frames>,
    ) {
        let weights = faces.iter().flat_map(|it| it.weights().to_vec());
        all.0
            .push((bones.iter().copied().collect(), weights.collect()));
    }
    let mut game = without_clips(TestGame::builder().script(RANT), &villager("baker"));
    game.talk_to("Baker");
    game.init_resource::<Frames>().add_systems(Update, look);
    let before = place(&game, "Hand.R");
    game.request(Perform::gesture(game.actor("Baker"), "wave"));
    game.run_for(seconds(0.8));
    assert!(place(&game, "Hand.R").y > before.y + 0.3 && morph(&game, "frown") > 0.5);
    let frames = &game.world().resource::<Frames>().0;
    assert!(frames.len() > 40 && frames.iter().all(|it| *it == frames[0]));
}

#[test]
fn every_exit_lets_go_of_the_line() {
    let exits: [fn(&mut TestGame); 7] = [
        |game| game.request(EndConversation::default()),
        |game| game.request(ResetStory::default()),
        |game| game.request(UnloadStory),
        |game| game.despawn("Player"),
        |game| {
            let conversation = game.conversation().unwrap();
            game.world_mut().despawn(conversation);
        },
        |game| game.edit_script("title: Other\n---\nBaker: No.\n==="),
        |game| {
            let baker = game.actor("Baker");
            game.world_mut().entity_mut(baker).insert(Disabled);
            game.run_for(seconds(0.2));
            game.world_mut().entity_mut(baker).remove::<Disabled>();
            game.request(EndConversation::default());
        },
    ];
    for (index, exit) in exits.into_iter().enumerate() {
        let builder = TestGame::builder().frame_rate(15).script(RANT).staged();
        let mut game = without_clips(builder, &villager("baker"));
        let hands = |game: &TestGame| place(game, "Hand.L").y.max(place(game, "Hand.R").y);
        let resting = hands(&game);
        game.talk_to("Baker");
        game.run_for(seconds(1.0));
        assert!(hands(&game) > resting + 0.1);
        exit(&mut game);
        game.run_for(seconds(1.5));
        assert!(game.conversation().is_none(), "exit {index}");
        assert!(hands(&game) < resting + 0.03, "exit {index}");
        assert_eq!(morph(&game, "mouth_open"), 0.0, "exit {index}");
        game.run_for(seconds(13.0));
        assert!(morph(&game, "frown") < 0.02, "exit {index}");
    }
}

#[test]
fn without_the_component_or_the_plugin_nobody_acts() {
    let mut removed = ranting(TestGame::builder());
    removed.run_for(seconds(1.0));
    let baker = removed.actor("Baker");
    removed.world_mut().entity_mut(baker).remove::<Expressive>();
    let disabled = ranting(TestGame::builder().without_plugin::<ExpressivePlugin>());
    for mut game in [removed, disabled] {
        for _ in 0..60 {
            game.step();
            assert_eq!(morph(&game, "mouth_open") + morph(&game, "frown"), 0.0);
        }
        assert!(game.line().is_some());
    }
}

#[test]
fn a_double_acts_for_its_original() {
    let script = "Baker: Well?\nPlayer: No. [gesture=wave/] #mood:furious";
    let mut game = TestGame::builder().script(script).staged();
    game = with_model(game, &villager("baker"));
    let mut game = game.build();
    dress(&mut game, "Player");
    game.place("Player", vec3(0.72, 0.0, 0.05));
    game.talk_to("Baker");
    game.run_for(seconds(2.0));
    let double = game.only::<DoubleOf>();
    let hand = |game: &TestGame| drawn(game, part_of(game, double, "Hand.R")).translation().y;
    let resting = hand(&game);
    game.advance();
    game.request(Perform::gesture(game.actor("Player"), "think"));
    game.run_for(seconds(1.0));
    assert!(hand(&game) > resting + 0.3);
    assert!(morph_of(&game, double, "frown") > 0.9);
}

#[test]
fn someone_far_from_the_player_does_not_act_until_they_are_near() {
    let mut game = without_clips(TestGame::builder().script(RANT), &villager("baker"));
    let moves = |game: &mut TestGame| {
        game.run_for(seconds(1.5));
        let before = place(game, "Head");
        game.run_for(seconds(0.5));
        place(game, "Head") != before
    };
    assert!(moves(&mut game));
    game.place("Baker", Vec3::X * 200.0);
    assert!(!moves(&mut game));
    game.place("Player", Vec3::X * 197.0);
    assert!(moves(&mut game));
}

#[test]
fn reduced_motion_leaves_the_face_and_stills_the_hands() {
    let mut game = without_clips(TestGame::builder().script(RANT), &villager("baker"));
    let mut settings = game.world_mut().resource_mut::<StagingSettings>();
    settings.reduced_motion = true;
    let resting = ["Hand.L", "Hand.R"].map(|it| place(&game, it).y);
    game.talk_to("Baker");
    game.run_for(seconds(1.5));
    for (hand, resting) in ["Hand.L", "Hand.R"].into_iter().zip(resting) {
        assert!((place(&game, hand).y - resting).abs() < 0.03);
    }
    assert!(morph(&game, "frown") > 0.9);
}

#[test]
fn a_game_adds_moods_and_maps_morphs_and_is_told_of_a_wrong_name() {
    let script = "Baker: As I thought. #mood:smug";
    let mut game = acting(TestGame::builder().script(script), &villager("baker"));
    let smug = CustomMood::like("happy").with_morph("worry", 0.6);
    game.world_mut().resource_mut::<Moods>().add("smug", smug);
    warnings();
    let odd = Expressive::default()
        .with_morph("frown", "mouthSmile")
        .with_morph("grin", "jawOpen");
    give(&mut game, "Baker", odd);
    game.step();
    game.talk_to("Baker");
    game.run_for(seconds(2.5));
    assert!((morph(&game, "worry") - 0.6).abs() < 0.02);
    assert!(morph(&game, "frown") > 0.5 && morph(&game, "smile") == 0.0);
    let warnings = warnings();
    assert!(
        matches!(&warnings[..], [it] if it.contains("`grin`") && it.contains("Baker")),
        "{warnings:?}"
    );
}
