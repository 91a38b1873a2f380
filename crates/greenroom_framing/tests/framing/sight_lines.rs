use std::cell::Cell;

use glam::Vec3;
use greenroom_framing::{Director, Fault, Occasion, Outcome, Picture, Pose, Scenery, Style};

use crate::shoot::*;
use crate::survey::room::{Room, Solid};
use crate::survey::scene::Dice;

fn post_before_the_baker(shoot: &mut Shoot) -> Solid {
    let between = shoot
        .shot()
        .pose
        .position
        .lerp(shoot.person(BAKER).eyes, 0.5);
    Solid::post(between.with_y(0.0), 0.1, 3.0)
}

#[test]
fn a_two_shot_that_has_to_go_round_a_post_keeps_the_speakers_face() {
    for (speaker, facing) in [(PLAYER, Vec3::X), (BAKER, Vec3::NEG_X)] {
        for x in [-0.4, -0.2, 0.0, 0.2, 0.4] {
            let mut shoot = Shoot::new(on_their_marks());
            for z in [-1.3, 1.3] {
                shoot.room.0.push(wall(x, z, 0.22, 0.22));
            }
            let camera = shoot.talk(&[speaker])[0].pose.position;
            let toward = (camera - shoot.person(speaker).eyes).normalize();
            assert!(
                toward.dot(facing) > -0.1,
                "{speaker:?}, post at {x}: {camera}"
            );
        }
    }
}

#[test]
fn the_side_is_the_gameplay_cameras_unless_a_wall_spoils_it() {
    for z in [5.0, -5.0f32] {
        for is_walled in [false, true] {
            let mut shoot = Shoot::new(on_their_marks());
            shoot.set.gameplay_camera = Some(Pose::looking_at(Vec3::new(-2.0, 3.0, z), Vec3::ZERO));
            shoot
                .room
                .0
                .extend(is_walled.then(|| wall(0.0, 0.7 * z.signum(), 12.0, 0.2)));
            for shot in shoot.talk(&[BAKER, PLAYER, BAKER]) {
                assert_eq!(shot.pose.position.z * z < 0.0, is_walled);
            }
        }
    }
}

#[test]
fn a_post_in_the_way_moves_the_camera_and_the_explanation_says_so() {
    let post = post_before_the_baker(&mut Shoot::under_way());
    let mut shoot = Shoot::new(on_their_marks());
    shoot.talk(&[PLAYER]);
    shoot.room.0.push(post);
    assert_eq!(shoot.talk(&[BAKER])[0].subject, Some(BAKER));
    let text = shoot.explanation().describe(&|id| {
        if id == BAKER {
            "Baker".into()
        } else {
            "Player".into()
        }
    });
    assert!(
        text.starts_with("2.9 s, new line: ") && text.contains("(clear face: scenery hides Baker)"),
        "{text}"
    );
}

#[test]
fn a_two_shot_goes_round_a_post_that_would_stand_between_the_two() {
    let mut divided = Vec::new();
    for x in [-0.45, -0.3, -0.15, 0.0, 0.15, 0.3, 0.45] {
        // One that is within a metre of their line stands between them from nearly everywhere.
        for z in [1.2, 1.4, 1.7, 2.0] {
            let mut shoot = Shoot::new(on_their_marks());
            let posts = [z, -z].map(|z| Solid::post(Vec3::new(x, 0.0, z), 0.1, 3.0));
            shoot.room.0.extend(posts);
            let opening = shoot.talk(&[BAKER]).remove(0);
            assert!(opening.kind.is_wide());
            let (a, b) = (shoot.person(PLAYER).eyes, shoot.person(BAKER).eyes);
            let mut between = (0..=40).map(|step| a.lerp(b, step as f32 / 40.0));
            let lens = opening.pose.position.as_dvec3();
            if between.any(|point| shoot.room.blocks(point.as_dvec3(), lens)) {
                divided.push((x, z));
            }
        }
    }
    assert_eq!(divided, []);
}

#[test]
fn a_face_blocked_for_a_moment_causes_no_cut() {
    let mut shoot = Shoot::under_way();
    for _ in 0..5 {
        let post = post_before_the_baker(&mut shoot);
        shoot.room.0.push(post);
        assert_eq!(shoot.run(0.28), 0);
        shoot.room.0.clear();
        assert_eq!(shoot.run(0.23), 0);
    }
}

#[test]
fn a_face_that_stays_blocked_overrides_the_hold() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.talk(&[PLAYER]);
    shoot.cue(line(BAKER));
    shoot.run(0.2);
    let post = post_before_the_baker(&mut shoot);
    shoot.room.0.push(post);
    assert_eq!((shoot.run(0.3), shoot.run(0.15)), (0, 1));
    let explanation = shoot.explanation();
    assert_eq!(
        (explanation.occasion, explanation.cause),
        (Occasion::ShotBroken, Some(Fault::FaceBlocked(BAKER)))
    );
}

#[test]
fn a_corridor_too_narrow_for_a_side_view_is_still_filmed() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot
        .room
        .0
        .extend([wall(0.0, 0.9, 20.0, 0.2), wall(0.0, -0.9, 20.0, 0.2)]);
    let subjects: Vec<_> = shoot
        .talk(&[BAKER, PLAYER, BAKER])
        .iter()
        .map(|shot| shot.subject)
        .collect();
    assert_eq!(subjects[1..], [Some(PLAYER), Some(BAKER)]);
}

#[test]
fn with_no_legal_shot_the_plain_box_is_used_until_a_later_line_has_one() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.room.0.extend(cupboard(0.75, 0.0));
    assert_eq!(shoot.say(line(BAKER)), 0);
    assert_eq!(
        shoot.frame().picture,
        Picture::PlainBox(Fault::FaceBlocked(BAKER))
    );
    assert!(
        shoot
            .explanation()
            .to_string()
            .contains("plain box (clear face: scenery hides person 2)")
    );

    shoot.room.0.clear();
    assert_eq!(shoot.run(3.0), 0);
    assert_eq!(shoot.say(line(BAKER)), 1);
    assert_eq!(shoot.shot().framed, [PLAYER, BAKER]);
}

#[test]
fn a_speaker_who_cannot_be_shown_is_heard_over_their_listener() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.room.0.extend(cupboard(0.75, 0.0));
    assert_eq!(shoot.talk(&[PLAYER, BAKER])[1].subject, Some(PLAYER));
    assert_eq!(shoot.explanation().outcome, Outcome::Stayed);
}

#[test]
fn rays_alone_find_posts_and_thin_signs_near_the_lens() {
    let dice = &mut Dice::new(3);
    let sign = |x, z| Solid::block(Vec3::Y * 2.0, Vec3::new(x, 0.4, z), 0.0);
    for solid in [
        Solid::post(Vec3::ZERO, 0.06, 3.0),
        sign(0.6, 0.1),
        sign(0.1, 0.6),
    ] {
        let room = Room(vec![solid]);
        for _ in 0..5000 {
            let lens = Vec3::new(
                dice.between(-0.7, 0.7),
                dice.between(1.4, 2.6),
                dice.between(-0.7, 0.7),
            );
            let (distance, is_clear) = (
                solid.distance_to(lens.as_dvec3()),
                room.is_clear_around(lens, 0.2),
            );
            assert!(
                if is_clear {
                    distance >= 0.2
                } else {
                    distance < 0.4
                },
                "{lens} {solid:?}"
            );
        }
    }
}

#[test]
fn a_cut_and_a_held_shot_cast_few_rays() {
    let rays = Cell::new(0);
    let counter = |_: Vec3, _: Vec3| {
        rays.set(rays.get() + 1);
        None
    };
    let (set, mut director) = (on_their_marks(), Director::new(Style::cosy(), 1));
    director.cue(line(BAKER));
    director.update(DT, &set, &counter);
    assert!(rays.take() <= 150);
    director.cue(line(PLAYER));
    assert!(director.update(2.0, &set, &counter).cut);
    assert!(rays.take() <= 110);
    (0..600).for_each(|_| assert!(!director.update(DT, &set, &counter).cut));
    assert!(rays.take() <= 3 * 600);
}
