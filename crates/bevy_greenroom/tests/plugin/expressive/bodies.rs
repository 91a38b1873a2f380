//! What acting does to bones, on models with no clips.

use super::{RANT, troupe::*};
use crate::support::*;
use bevy_greenroom::{Expressive, Measurements, Temperament};

const GESTURES: [&str; 6] = ["nod", "shake", "shrug", "point", "wave", "think"];

/// Calls `check` in each frame of the largest rant, and of every gesture.
fn work_out(game: &mut TestGame, mut check: impl FnMut(&TestGame, &str)) {
    let wild = Expressive::default().with_temperament(Temperament::new(2.0, 2.0));
    give(game, "Baker", wild);
    game.step();
    game.talk_to("Baker");
    for gesture in std::iter::once("").chain(GESTURES) {
        if !gesture.is_empty() {
            game.request(Perform::gesture(game.actor("Baker"), gesture));
        }
        for _ in 0..if gesture.is_empty() { 150 } else { 90 } {
            game.step();
            check(game, gesture);
        }
    }
}

/// Checks every joint against a person's, and that every gesture shows. An arm is its three joints.
fn keeps_to_its_joints(file: &str, arm: Option<[&str; 3]>) {
    let mut game = without_clips(TestGame::builder().script(RANT).frame_rate(30), file);
    // From here the player draws no look.
    game.place("Player", Vec3::NEG_X * 9.0);
    game.run_for(seconds(3.0));
    let all = parts(&game, game.actor("Baker"));
    let head = game.world().get::<Measurements>(game.actor("Baker"));
    let head = head.unwrap().head();
    let own = |game: &TestGame, part| *game.world().get::<Transform>(part).unwrap();
    let pose = |game: &TestGame| Vec::from_iter(all.iter().map(|&it| own(game, it)));
    let (rest, resting_head) = (pose(&game), own(&game, head).rotation);
    let (mut before, mut shown) = (rest.clone(), std::collections::BTreeMap::new());
    game.place("Player", Vec3::NEG_X * 0.75);
    work_out(&mut game, |game, gesture| {
        let now = pose(game);
        for ((now, before), rest) in now.iter().zip(&before).zip(&rest) {
            assert!(now.is_finite() && now.scale == rest.scale, "{file}");
            let step = now.rotation.angle_between(before.rotation).to_degrees();
            *shown.entry(gesture.to_owned()).or_insert(0.0) += if step > 0.7 { step } else { 0.0 };
        }
        before = now;
        let turn = own(game, head).rotation.angle_between(resting_head);
        assert!(turn.to_degrees() < 75.0, "{file} turns its head {turn}");
        if let Some([shoulder, elbow, wrist]) = arm.map(|it| it.map(|it| place(game, it))) {
            let bend = (elbow - shoulder).angle_between(wrist - elbow).to_degrees();
            assert!(bend < 150.0, "{file} bends an elbow {bend}°");
        }
    });
    assert!(shown.values().all(|&it| it > 10.0), "{file}: {shown:?}");
}

#[test]
fn a_villager_keeps_to_their_joints() {
    let arm = ["UpperArm.R", "Forearm.R", "Hand.R"];
    keeps_to_its_joints(&villager("baker"), Some(arm));
    keeps_to_its_joints(&villager("child"), Some(arm));
}

fn from_corpus(name: &str) -> String {
    let corpus = std::env::var("GREENROOM_CORPUS").unwrap();
    format!("{corpus}/cast/{name}.glb")
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn other_makers_characters_keep_to_their_joints_and_make_every_gesture() {
    for (name, arm) in [
        ("ValidMan", Some(["RightArm", "RightForeArm", "RightHand"])),
        ("Mannequiny", Some(["upperarm.r", "lowerarm.r", "hand.r"])),
        ("Knight", Some(["upperarm.r", "lowerarm.r", "wrist.r"])),
        ("RobotExpressive", None),
        ("GodotRobot", None),
        ("KenneySoldier", None),
        ("KenneyRobot", None),
        ("CesiumMan", None),
        ("Fox", None),
    ] {
        keeps_to_its_joints(&from_corpus(name), arm);
    }
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn a_model_with_no_clip_lowers_its_arms_near_and_far() {
    let mut game = acting(TestGame::builder().script(RANT), &from_corpus("ValidWoman"));
    for distance in [1.0, 40.0] {
        game.place("Baker", Vec3::X * distance);
        game.run_for(seconds(1.5));
        for side in ["Left", "Right"] {
            let [arm, hand] = ["Arm", "Hand"].map(|it| place(&game, &format!("{side}{it}")));
            assert!((hand - arm).angle_between(Vec3::NEG_Y) < 0.35);
        }
    }
}

#[test]
fn hands_keep_out_of_the_body_a_table_and_the_partner() {
    let scene = |set_up: fn(&mut TestGame)| {
        let builder = TestGame::builder().script(RANT).frame_rate(30);
        let mut game = without_clips(builder, &villager("baker"));
        let facing = Transform::from_xyz(0.75, 0.0, 0.0).looking_to(Vec3::X, Vec3::Y);
        give(&mut game, "Baker", facing);
        game.place("Player", Vec3::NEG_X * 2.0);
        set_up(&mut game);
        let mut hands = Vec::new();
        work_out(&mut game, |game, _| {
            for hand in ["Hand.L", "Hand.R"].map(|it| place(game, it)) {
                assert!(hand.xz().distance(place(game, "Chest").xz()) > 0.13);
                hands.push(hand);
            }
        });
        hands
    };
    // These are wrists, and the fingers go further.
    let in_table = |it: &Vec3| it.x < 0.53 && (0.93..1.09).contains(&it.y);
    let in_partner = |it: &Vec3| it.xz().distance(vec2(0.15, 0.0)) < 0.3;
    let free = scene(|_| {});
    assert!(free.iter().any(in_table) && free.iter().any(in_partner));
    let table = scene(|game| _ = spawn_block(game, vec3(0.0, 1.0, 0.0), vec3(1.0, 0.14, 2.0)));
    assert_eq!(table.into_iter().find(in_table), None);
    let partner = scene(|game| game.place("Player", Vec3::X * 0.15));
    assert_eq!(partner.into_iter().find(in_partner), None);
}

#[test]
fn a_point_is_aimed_at_whom_the_line_names() {
    let script = "Smith: Who was it?\nBaker: Him. #gesture:point #at:Smith #to:Player";
    let mut game = acting(TestGame::builder().script(script), &villager("baker"));
    game.talk_to("Baker");
    game.advance();
    game.run_for(seconds(1.1));
    let off = |side: &str| {
        let [arm, hand] = ["UpperArm", "Hand"].map(|it| place(&game, &format!("{it}.{side}")));
        (hand - arm).angle_between(eyes(&game, "Smith") - arm)
    };
    assert!(off("L").min(off("R")) < 0.55, "{} {}", off("L"), off("R"));
}
