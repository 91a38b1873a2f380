use glam::{Quat, Vec2, Vec3};
use greenroom_framing::{
    CameraMode, Cue, Director, Fault, Line, OpenGround, PersonId, Picture, Pose, Region, RigSlot,
    Set, ShotHint, Style, preview,
};

use crate::shoot::*;
use crate::survey::scene::{Dice, Scene};

#[test]
fn one_person_alone_is_filmed_from_the_front() {
    let mut shoot = Shoot::new(Set::new(vec![villager(BAKER, 0.0, 0.0, 1.5)]));
    let shots = shoot.talk(&[BAKER, BAKER]);
    assert!(shots.iter().all(|shot| shot.pose.position.z < 0.0));
    assert_eq!(shots[1].subject, Some(BAKER));
}

#[test]
fn an_empty_set_is_the_plain_box_until_someone_arrives() {
    let mut shoot = Shoot::new(Set::new(Vec::new()));
    shoot.say(line(BAKER));
    assert_eq!(
        shoot.frame().picture,
        Picture::PlainBox(Fault::NobodyToFilm)
    );
    shoot.set = on_their_marks();
    assert_eq!(shoot.run(1.0), 1);
}

#[test]
fn a_crowd_of_thirty_still_shows_the_speaker() {
    let crowd = (0..30u8).map(|i| {
        villager(
            PersonId(i.into()),
            f32::from(i % 6) * 1.1,
            f32::from(i / 6) * 1.1,
            1.5,
        )
    });
    let mut shoot = Shoot::new(Set::new(crowd.collect()));
    for speaker in [PersonId(14), PersonId(15), PersonId(0)] {
        shoot.say(line(speaker));
        assert!(shoot.shot().framed.contains(&speaker));
    }
}

#[test]
fn a_minimised_window_does_not_end_the_shot() {
    let mut shoot = Shoot::under_way();
    for aspect in [0.0, f32::NAN, f32::INFINITY, -1.0] {
        shoot.set.screen.aspect = aspect;
        let frame = shoot.director.update(DT, &shoot.set, &OpenGround);
        assert_eq!(frame.shot(), Some(&shoot.shot()));
    }
}

#[test]
fn a_box_that_covers_the_screen_is_named_as_the_reason() {
    let mut shoot = Shoot::new(on_their_marks());
    shoot.set.screen.reserved = vec![Region::bottom(1.0)];
    shoot.say(line(BAKER));
    assert!(matches!(
        shoot.frame().picture,
        Picture::PlainBox(Fault::UnderBox(_))
    ));
}

fn nonsense(dice: &mut Dice) -> f32 {
    const VALUES: [f32; 10] = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        0.0,
        -1.0,
        1e-30,
        1e-4,
        9e5,
        0.5,
    ];
    VALUES[dice.below(VALUES.len())]
}

fn spoil(set: &mut Set, dice: &mut Dice) {
    let number = nonsense(dice);
    let vector = if dice.chance(0.5) {
        Vec3::splat(number)
    } else {
        Vec3::Y * number
    };
    let (first, index) = (set.people[0].clone(), dice.below(set.people.len()));
    let (person, camera) = (
        &mut set.people[index],
        set.rig.camera_mut(RigSlot::ALL[dice.below(3)]),
    );
    match dice.below(19) {
        0 => person.feet = vector,
        1 => person.eyes = vector,
        2 => (person.facing, person.turns) = (vector, false),
        3 => person.head_height = number,
        4 => person.body_radius = number,
        5 => (person.feet, person.eyes) = (first.feet, first.eyes),
        6 => person.id = first.id,
        7 => person.mark = Some(dice.below(4)),
        8 => camera.pose.position = vector,
        9 => camera.pose.rotation = Quat::from_array([number; 4]),
        10 => camera.vfov = number,
        11 => camera.mode = [CameraMode::Aim, CameraMode::Locked][dice.below(2)],
        12 => set.screen.aspect = number,
        13 => set.screen.reserved.push(Region::new(
            Vec2::splat(number),
            Vec2::splat(nonsense(dice)),
        )),
        14 => set.marks.iter_mut().for_each(|mark| mark.position = vector),
        15 => set.marks.truncate(dice.below(2)),
        16 => set.volume.min = vector,
        17 => set.first_person = Some(person.id),
        _ => set.gameplay_camera = Some(Pose::new(vector, Quat::NAN)),
    }
}

#[test]
fn nonsense_anywhere_never_panics_or_reaches_the_camera() {
    for seed in 0..1500 {
        let (
            dice,
            Scene {
                mut set,
                room,
                lines,
                ..
            },
        ) = (
            &mut Dice::new(seed),
            [Scene::plain, Scene::shaped][seed as usize % 2](seed),
        );
        let mut style = Style::tense();
        if dice.chance(0.2) {
            (style.tightness, style.push_in, style.build_up) =
                (nonsense(dice), nonsense(dice), nonsense(dice));
        }
        let mut director = Director::new(style, seed);
        let mut shots = Vec::new();
        for line in lines {
            if dice.chance(0.6) {
                spoil(&mut set, dice);
            }
            director.cue(match dice.below(8) {
                0 => Cue::ChoicesOpened,
                1 => line.lasting(nonsense(dice)).into(),
                2 => line.with_shot(ShotHint::Wide).into(),
                3 => Line::spoken_by(PLAYER, u32::MAX).to(PLAYER).into(),
                _ => line.into(),
            });
            for dt in [1.6, nonsense(dice)] {
                let frame = director.update(dt, &set, &room);
                assert!(
                    frame
                        .doubles
                        .iter()
                        .all(|double| double.feet.is_finite() && double.facing.is_normalized())
                );
                shots.extend(frame.shot().cloned());
            }
        }
        shots.extend(
            preview(&set, &room, &style)
                .into_iter()
                .filter_map(|preview| preview.shot),
        );
        for shot in shots {
            let is_sound = shot.pose.position.is_finite()
                && shot.pose.rotation.is_normalized()
                && shot.focus_distance.is_finite();
            assert!(
                is_sound && (0.005..3.05).contains(&shot.vfov),
                "seed {seed}: {shot:?}"
            );
        }
    }
}
