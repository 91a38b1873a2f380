use glam::Vec3;
use greenroom_framing::{CameraMode, Director, Pose, RigSlot};

use crate::shoot::*;
use crate::survey::camera::Camera;
use crate::survey::checker::{Checker, Rule};
use crate::survey::drawn::Drawn;
use crate::survey::room::{Room, Solid};
use crate::survey::scene::Scene;
use crate::survey::{Survey, film};

#[test]
fn random_sets_are_filmed_legally_closely_and_without_falling_back() {
    let survey = Survey::of(0..500, Scene::plain);
    assert_eq!(survey.broken, []);
    assert!(survey.staged.percent() >= 99.0, "{survey:?}");
    assert!(survey.speaker_seen.percent() >= 99.0, "{survey:?}");
    assert!(survey.close.percent() >= 80.0, "{survey:?}");
    assert!(survey.composed.percent() >= 90.0, "{survey:?}");
}

#[test]
fn real_shapes_in_rooms_and_corridors_are_filmed_legally_and_closely() {
    let survey = Survey::of(0..300, Scene::shaped);
    assert_eq!(survey.broken, []);
    assert!(survey.staged.percent() >= 97.0, "{survey:?}");
    assert!(survey.speaker_seen.percent() >= 97.0, "{survey:?}");
    assert!(survey.wide.percent() >= 90.0, "{survey:?}");

    // Few of those sets are of two people in the clear.
    let cleared = |seed| {
        let mut scene = Scene::shaped(seed);
        scene.room = Room::default();
        scene
    };
    let survey = Survey::of(0..120, cleared);
    assert!(survey.close.percent() >= 80.0, "{survey:?}");
    assert!(survey.composed.percent() >= 90.0, "{survey:?}");
}

#[test]
fn placed_cameras_doubles_and_first_person_keep_the_hard_rules_too() {
    let (mut doubled, mut plain) = (0, 0);
    for seed in 0..240 {
        let mut scene = [Scene::plain, Scene::shaped][seed as usize % 2](seed);
        let set = &mut scene.set;
        for (index, slot) in RigSlot::ALL.into_iter().enumerate() {
            let modes = [CameraMode::Auto, CameraMode::Aim, CameraMode::Locked];
            set.rig.camera_mut(slot).mode = modes[seed as usize / 3usize.pow(index as u32) % 3];
        }
        set.first_person = (seed % 5 == 0).then_some(set.people[0].id);
        let verdict = film(&scene, seed, |_, frame, _, camera| {
            doubled += frame.doubles.len();
            plain += usize::from(camera.is_none());
        });
        assert_eq!(verdict, Ok(()), "seed {seed}");
    }
    assert!(
        doubled > 0 && plain > 0,
        "these sets should reach both fallbacks"
    );
}

#[test]
fn a_push_in_that_grazes_scenery_does_not_end_its_own_shot() {
    for seed in [1_007_516, 1_008_374] {
        assert_eq!(Survey::of(seed..seed + 1, Scene::plain).broken, []);
    }
}

#[test]
fn faces_that_are_hidden_one_after_another_end_the_shot() {
    assert_eq!(Survey::of(7894..7895, Scene::shaped).broken, []);
}

#[test]
fn the_same_seed_films_the_same_frames() {
    let film = |seed| {
        let scene = Scene::shaped(seed);
        let mut director = Director::new(scene.style, seed);
        let frames = scene.ticks().map(|tick| {
            if tick.starts_line {
                director.cue(scene.lines[tick.line]);
            }
            director.update(Scene::DT, &scene.set, &scene.room)
        });
        frames.collect::<Vec<_>>()
    };
    (0..10).for_each(|seed| assert!(film(seed) == film(seed), "seed {seed}"));
}

#[test]
fn the_checker_catches_each_rule() {
    let set = on_their_marks();
    let aimed =
        |from: [f32; 3], at: Vec3| Camera::new(Pose::looking_at(from.into(), at), 0.6, vec![BAKER]);
    let pair = Some((PLAYER, BAKER));
    let (eyes, start) = (set.people[1].eyes, [-1.0, 1.5, 1.5]);
    let after = |seconds: f32, cut: bool, camera: Camera, solids: Vec<Solid>| {
        let (mut checker, set) = (Checker::with_patience(0.0), Drawn::new(&set, None, pair));
        checker
            .watch(
                0.0,
                Some(&aimed(start, eyes)),
                true,
                pair,
                &set,
                &Room::default(),
            )
            .unwrap();
        checker.watch(seconds, Some(&camera), cut, pair, &set, &Room(solids))
    };
    let cut_to = |camera| after(2.0, true, camera, Vec::new());
    let side_on = [0.7, 1.5, 2.0];
    let post = |x, z| vec![Solid::post(Vec3::new(x, 0.0, z), 0.06, 3.0)];

    assert_eq!(cut_to(aimed(side_on, eyes)), Ok(()));
    assert_eq!(cut_to(aimed([1.5, 1.5, 2.0], eyes)), Err(Rule::TurnedAway));
    assert_eq!(cut_to(aimed([0.7, 1.5, -2.0], eyes)), Err(Rule::Line));
    assert_eq!(cut_to(aimed([-0.7, 1.5, 1.8], eyes)), Err(Rule::JumpCut));
    assert_eq!(cut_to(aimed([-4.0, 1.5, 0.05], eyes)), Err(Rule::ClearFace));
    assert_eq!(
        cut_to(aimed(side_on, eyes + Vec3::Y * 0.3)),
        Err(Rule::SafeArea)
    );
    assert_eq!(
        cut_to(aimed(side_on, eyes + Vec3::X * 1.1)),
        Err(Rule::SafeArea)
    );
    assert_eq!(cut_to(aimed([0.7, 3.0, 2.0], eyes)), Err(Rule::Level));
    assert_eq!(
        after(2.0, true, aimed(side_on, eyes), post(0.65, 1.0)),
        Err(Rule::ClearFace)
    );
    assert_eq!(
        after(2.0, true, aimed(side_on, eyes), post(0.9, 2.0)),
        Err(Rule::LensSpace)
    );
    assert_eq!(
        after(1.4, true, aimed(side_on, eyes), Vec::new()),
        Err(Rule::Hold)
    );
    assert_eq!(
        after(2.0, false, aimed(side_on, eyes), Vec::new()),
        Err(Rule::UnannouncedCut)
    );
}

#[test]
fn a_group_who_spread_out_get_a_wider_lens_and_no_early_cut() {
    assert_eq!(Survey::of(1288..1289, Scene::shaped).broken, []);
}

#[test]
fn two_foxes_who_stand_inside_each_other_get_no_reaction_from_behind() {
    assert_eq!(Survey::of(7279..7280, Scene::shaped).broken, []);
}
