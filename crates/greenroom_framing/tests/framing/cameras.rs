use glam::{Quat, Vec3};
use greenroom_framing::ShotKind::*;
use greenroom_framing::{
    CameraMode, Fault, Line, OpenGround, Pose, Rig, RigCamera, RigSlot, Set, ShotHint, Style,
    preview,
};

use crate::shoot::*;

fn placed(position: [f32; 3], target: [f32; 3], mode: CameraMode) -> RigCamera {
    RigCamera::new(Pose::looking_at(position.into(), target.into()), 0.6, mode)
}

fn three_shots(set: Set) -> Vec<Pose> {
    Shoot::new(set)
        .talk(&[BAKER, PLAYER, BAKER])
        .iter()
        .map(|shot| shot.pose)
        .collect()
}

#[test]
fn moving_an_automatic_camera_changes_its_shot_and_no_other() {
    let usual = three_shots(on_their_marks());
    for (index, slot) in RigSlot::ALL.into_iter().enumerate() {
        for by in [Vec3::Y * 0.6, Vec3::Z * 0.8, Vec3::X * 0.9] {
            let mut set = on_their_marks();
            set.rig.camera_mut(slot).pose.position += by;
            for (shot, (new, old)) in three_shots(set).iter().zip(&usual).enumerate() {
                assert_eq!(
                    new.position.distance(old.position) > 0.05,
                    shot == index,
                    "{slot} by {by}"
                );
            }
        }
    }
}

#[test]
fn a_longer_lens_on_an_automatic_master_stands_further_back() {
    let mut set = on_their_marks();
    set.rig.master.vfov *= 0.7;
    assert!(three_shots(set)[0].position.z > three_shots(on_their_marks())[0].position.z * 1.2);
}

#[test]
fn moving_a_mark_changes_the_picture_whether_or_not_the_rig_is_rebuilt() {
    let usual = three_shots(on_their_marks());
    let mut set = on_their_marks();
    set.marks[0].position += Vec3::new(-0.8, 0.0, 0.6);
    assert!(
        three_shots(set.clone())[0]
            .position
            .distance(usual[0].position)
            > 0.1
    );
    set.rig = Rig::for_marks(set.marks[0].position, set.marks[1].position);
    assert!(three_shots(set)[0].position.distance(usual[0].position) > 0.1);
}

#[test]
fn a_reverse_belongs_to_whoever_owns_its_mark() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.person(BAKER).mark = Some(0);
    assert_eq!(shoot.talk(&[PLAYER, BAKER])[1].camera, RigSlot::ReverseA);
}

#[test]
fn the_default_rig_is_legal_even_when_locked() {
    let mut set = on_their_marks();
    RigSlot::ALL
        .into_iter()
        .for_each(|slot| set.rig.camera_mut(slot).mode = CameraMode::Locked);
    let rig = set.rig;
    for (pose, slot) in three_shots(set).iter().zip(RigSlot::ALL) {
        let placed = rig.camera(slot).pose;
        assert!(
            pose.position == placed.position && pose.rotation.abs_diff_eq(placed.rotation, 1e-6)
        );
    }
}

#[test]
fn a_locked_camera_never_moves_and_has_one_picture_for_every_hint() {
    let mut shoot = Shoot::styled(on_their_marks(), Style::tense());
    let camera = placed([-1.0, 1.5, 1.6], [0.6, 1.3, -0.1], CameraMode::Locked);
    shoot.set.rig.reverses[1] = camera;
    let shot = shoot.talk(&[PLAYER, BAKER]).remove(1);
    assert_eq!(shoot.say(line(BAKER).with_shot(ShotHint::CloseUp)), 0);
    assert_eq!(
        (shoot.shot().pose, shot.pose.position),
        (shot.pose, camera.pose.position)
    );
}

#[test]
fn a_locked_camera_that_fails_is_skipped_and_the_reason_given() {
    let looks_away = placed([-1.0, 1.5, 1.6], [-3.0, 1.5, 0.0], CameraMode::Locked);
    let mut rolled = placed([-1.0, 1.5, 1.6], [0.6, 1.3, -0.1], CameraMode::Locked);
    rolled.pose.rotation *= Quat::from_rotation_z(0.2);
    for (camera, fault) in [
        (looks_away, Fault::OutsideSafeArea(BAKER)),
        (rolled, Fault::NotLevel),
    ] {
        let mut shoot = Shoot::new(on_their_marks());
        shoot.set.rig.reverses[1] = camera;
        assert_eq!(
            shoot.talk(&[BAKER, PLAYER, BAKER])[2].camera,
            RigSlot::Master
        );
        let refusal = shoot.explanation().refusals[0];
        assert_eq!((refusal.camera, refusal.fault), (RigSlot::ReverseB, fault));
    }
}

#[test]
fn an_aimed_camera_keeps_its_place_and_lens_and_finds_the_face() {
    let mut shoot = Shoot::new(on_their_marks());
    let camera = placed([-1.0, 1.5, 1.6], [-3.0, 1.5, 0.0], CameraMode::Aim);
    shoot.set.rig.reverses[1] = camera;
    let shot = shoot.talk(&[PLAYER, BAKER]).remove(1);
    assert_eq!(
        (shot.subject, shot.pose.position),
        (Some(BAKER), camera.pose.position)
    );
    assert!((shot.vfov - camera.vfov).abs() < 1e-5 && (0.28..0.40).contains(&shoot.head(BAKER).y));
}

#[test]
fn a_placed_camera_decides_the_side_over_the_gameplay_camera() {
    let mut set = on_their_marks();
    set.gameplay_camera = Some(Pose::looking_at(Vec3::new(0.0, 3.0, 6.0), Vec3::ZERO));
    set.rig.master = placed([0.0, 1.6, -4.0], [0.0, 1.2, 0.0], CameraMode::Locked);
    assert!(three_shots(set).iter().all(|pose| pose.position.z < 0.0));
}

fn first_person(baker_eyes: f32) -> Shoot {
    let mut shoot = Shoot::new(Set::new(vec![
        villager(PLAYER, -0.75, 0.0, 1.7),
        villager(BAKER, 0.5, 0.0, baker_eyes),
    ]));
    shoot.person(PLAYER).has_body = false;
    shoot.set.first_person = Some(PLAYER);
    shoot
}

#[test]
fn first_person_gets_singles_from_the_players_own_eyes() {
    let mut shoot = first_person(1.5);
    shoot.talk(&[BAKER, PLAYER, BAKER]);
    shoot.say(Line::spoken_by(BAKER, 50));
    shoot.say(line(BAKER).with_shot(ShotHint::CloseUp));
    let eyes = shoot.person(PLAYER).eyes;
    let cuts: Vec<_> = shoot
        .frames
        .iter()
        .filter(|frame| frame.cut)
        .map(|frame| frame.shot().unwrap())
        .collect();
    assert_eq!(
        cuts.iter().map(|shot| shot.kind).collect::<Vec<_>>(),
        [Single, CloseUp]
    );
    assert!(
        cuts.iter()
            .all(|shot| shot.pose.position == eyes && shot.subject == Some(BAKER))
    );
}

#[test]
fn first_person_stoops_to_a_child_rather_than_tilt_too_far() {
    let position = first_person(0.7).talk(&[BAKER])[0].pose.position;
    assert!(position.y < 1.7 && position.z.abs() < 0.01, "{position}");
}

#[test]
fn first_person_turns_to_whoever_speaks() {
    let mut shoot = first_person(1.5);
    shoot.set.people.push(villager(SMITH, 0.3, 1.2, 1.8));
    let subjects: Vec<_> = shoot
        .talk(&[BAKER, SMITH, BAKER])
        .iter()
        .map(|shot| shot.subject)
        .collect();
    assert_eq!(subjects, [Some(BAKER), Some(SMITH), Some(BAKER)]);
}

#[test]
fn a_preview_shows_what_the_director_will_film() {
    let previews = preview(&on_their_marks(), &OpenGround, &Style::cosy());
    assert!(previews.iter().all(|preview| preview.faults.is_empty()));
    assert_eq!(
        previews.map(|preview| preview.shot.unwrap().pose).to_vec(),
        three_shots(on_their_marks())
    );
}

#[test]
fn a_preview_of_a_bad_camera_still_has_its_picture_and_lists_every_fault() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.set.rig.reverses[1] = placed([-1.0, 1.5, 1.6], [0.75, 1.9, 0.0], CameraMode::Locked);
    shoot.room.0.push(wall(-0.87, 1.48, 0.1, 0.1));
    let [_, _, bad] = preview(&shoot.set, &shoot.room, &Style::cosy());
    assert_eq!(
        bad.faults,
        [
            Fault::UnderBox(BAKER),
            Fault::FaceBlocked(BAKER),
            Fault::LensCrowded
        ]
    );
    assert_eq!(bad.shot.unwrap().pose.position, Vec3::new(-1.0, 1.5, 1.6));
}

#[test]
fn an_automatic_camera_that_was_moved_across_the_line_picks_the_side() {
    for slot in RigSlot::ALL {
        let mut set = on_their_marks();
        set.gameplay_camera = Some(Pose::looking_at(Vec3::new(0.0, 3.0, 6.0), Vec3::ZERO));
        set.rig.camera_mut(slot).pose.position.z *= -1.0;
        let shots = three_shots(set);
        assert!(shots.iter().all(|pose| pose.position.z < 0.0), "{slot}");
    }
}
