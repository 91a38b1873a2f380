use glam::{Quat, Vec3};
use greenroom_framing::{Director, Fault, Line, OpenGround, Region, Style};

use crate::shoot::*;
use crate::survey::room::Solid;
use crate::survey::scene::{ASPECTS, Scene};

fn sway(time: f32, phase: u64) -> Vec3 {
    let time = time + phase as f32;
    Vec3::new((time * 1.3).sin(), (time * 4.0).sin(), (time * 0.9).cos()) * 0.015
}

#[test]
fn breathing_and_turning_to_talk_leave_the_camera_dead_still() {
    let mut shoot = Shoot::new(on_their_marks());
    let rest = shoot.set.people.clone();
    for speaker in [BAKER, PLAYER, BAKER] {
        shoot.cue(line(speaker));
        shoot.step();
        let first = shoot.shot();
        for frame in 0..180u8 {
            let time = f32::from(frame) * DT;
            for (person, rest) in shoot.set.people.iter_mut().zip(&rest) {
                person.eyes = rest.eyes + sway(time, rest.id.0) * 2.0;
                person.facing = Quat::from_rotation_y(time.min(0.5) * 6.0) * Vec3::Z;
            }
            shoot.step();
            assert_eq!(
                (shoot.shot().pose, shoot.shot().vfov),
                (first.pose, first.vfov)
            );
        }
    }
}

#[test]
fn swaying_heads_seldom_break_a_shot_in_a_cluttered_room() {
    let (mut cuts, mut forced) = (0, 0);
    for seed in 0..150 {
        let scene = Scene::plain(seed);
        let (mut set, mut director) = (scene.set.clone(), Director::new(scene.style, seed));
        for (frame, tick) in scene.ticks().enumerate() {
            for (person, rest) in set.people.iter_mut().zip(&scene.set.people) {
                person.eyes = rest.eyes + sway(frame as f32 * Scene::DT, rest.id.0);
            }
            if tick.starts_line {
                director.cue(scene.lines[tick.line]);
            }
            let frame = director.update(Scene::DT, &set, &scene.room);
            let cause = frame.explanation.and_then(|explanation| explanation.cause);
            cuts += u32::from(frame.cut);
            // These two come of the talk turning to someone else.
            let is_turning = |fault| matches!(fault, Fault::CrossesLine | Fault::FacesAway(_));
            forced += u32::from(cause.is_some_and(|fault| !is_turning(fault)));
        }
    }
    assert!(forced * 200 < cuts, "{forced} of {cuts}");
}

#[test]
fn the_camera_pans_smoothly_after_someone_who_sits_down() {
    let mut shoot = Shoot::under_way();
    let (before, start) = (shoot.head(BAKER), shoot.frames.len());
    for _ in 0..45 {
        shoot.person(BAKER).eyes.y -= 0.01;
        shoot.step();
    }
    shoot.run(2.0);
    assert!((shoot.head(BAKER).y - before.y).abs() < 0.04);
    for pair in shoot.frames[start..].windows(2) {
        let [a, b] = [0, 1].map(|index| pair[index].shot().unwrap().pose);
        assert!(!pair[1].cut && (a.rotation * Vec3::Z).distance(b.rotation * Vec3::Z) < 0.005);
    }
}

#[test]
fn someone_who_walks_round_the_other_never_puts_the_camera_across_the_line() {
    let mut shoot = Shoot::under_way();
    for frame in 0..600u16 {
        let to =
            Vec3::X * 0.75 + Quat::from_rotation_y(f32::from(frame) * 0.008) * Vec3::NEG_X * 1.5;
        let by = to - shoot.person(PLAYER).feet;
        shoot.shift(PLAYER, by);
        shoot.step();
    }
    assert_eq!(shoot.shot().subject, Some(BAKER));
}

#[test]
fn a_resize_re_aims_without_cutting_or_moving() {
    for lines in [&[BAKER][..], &[PLAYER, BAKER]] {
        for from in ASPECTS {
            let mut shoot = Shoot::new(on_their_marks());
            shoot.set.screen.aspect = from;
            let position = shoot.talk(lines).pop().unwrap().pose.position;
            for to in ASPECTS {
                shoot.set.screen.aspect = to;
                assert_eq!((shoot.run(DT), shoot.shot().pose.position), (0, position));
                assert_eq!(shoot.camera().check(&shoot.drawn(), &shoot.room), Ok(()));
            }
        }
    }
}

#[test]
fn a_growing_box_moves_the_camera_only_when_it_reaches_a_face() {
    let mut shoot = Shoot::under_way();
    let before = shoot.shot();
    shoot.set.screen.reserved = vec![Region::bottom(0.4)];
    assert_eq!((shoot.run(DT), shoot.shot()), (0, before));
    shoot.set.screen.reserved = vec![Region::bottom(0.65)];
    assert_eq!(shoot.run(DT), 0);
    assert_eq!(shoot.camera().check(&shoot.drawn(), &shoot.room), Ok(()));
}

/// A tense shot of the baker, one frame old.
fn pushing_in() -> Shoot {
    let mut shoot = Shoot::styled(on_their_marks(), Style::tense());
    shoot.talk(&[PLAYER]);
    shoot.cue(line(BAKER));
    shoot.step();
    shoot
}

#[test]
fn a_push_in_slowly_closes_on_the_eyes_by_the_styles_share() {
    let mut shoot = pushing_in();
    let (first, distance) = (shoot.head(BAKER), shoot.shot().focus_distance);
    shoot.run(1.0);
    assert!((0.97..1.0).contains(&(shoot.shot().focus_distance / distance)));
    assert_eq!(shoot.run(30.0), 0);
    assert!((shoot.shot().focus_distance / distance - 0.9).abs() < 0.005);
    assert!((shoot.head(BAKER).y - first.y).abs() < 0.001);
}

#[test]
fn a_push_in_stops_short_of_a_shelf() {
    let mut shoot = pushing_in();
    let start = shoot.shot().pose.position;
    let ahead = (shoot.person(BAKER).eyes - start).normalize();
    let shelf = Solid::block(start + ahead * 0.5 - Vec3::Y * 0.25, Vec3::splat(0.2), 0.0);
    shoot.room.0.push(shelf);
    shoot
        .director
        .set_style(ron::from_str("(push_in: 0.25)").unwrap());
    assert_eq!(shoot.run(30.0), 0);
    assert!((0.03..0.25).contains(&shoot.shot().pose.position.distance(start)));
}

#[test]
fn reduced_motion_neither_pushes_in_nor_pans_but_keeps_the_face_in_frame() {
    let mut shoot = pushing_in();
    shoot.director.set_reduced_motion(true);
    let first = shoot.shot().pose;
    shoot.person(BAKER).eyes.y -= 0.22;
    shoot.run(3.0);
    assert_eq!(shoot.shot().pose, first);
    shoot.person(BAKER).eyes.y -= 0.3;
    assert_eq!(shoot.run(DT), 0);
    assert_eq!(shoot.camera().check(&shoot.drawn(), &shoot.room), Ok(()));
}

#[test]
fn the_frame_rate_does_not_change_the_edit() {
    let edit = |rate: u32| {
        let (set, mut director) = (on_their_marks(), Director::new(Style::tense(), 5));
        let mut shots = Vec::new();
        for (speaker, seconds) in [(BAKER, 3), (PLAYER, 1), (BAKER, 14), (PLAYER, 4)] {
            director.cue(Line::spoken_by(speaker, 9).lasting(seconds as f32));
            let frames =
                (0..seconds * rate).map(|_| director.update(1.0 / rate as f32, &set, &OpenGround));
            shots.extend(
                frames
                    .filter(|frame| frame.cut)
                    .map(|frame| frame.shot().map(|shot| (shot.kind, shot.subject))),
            );
        }
        shots
    };
    assert!(
        edit(7) == edit(60) && edit(240) == edit(60) && edit(60).len() == 6,
        "{:?}",
        edit(60)
    );
}
