use glam::{Quat, Vec2, Vec3};
use greenroom_framing::ShotKind::*;
use greenroom_framing::{Fault, Person, PersonId, Region, Set, ShotHint};

use crate::shoot::*;
use crate::survey::scene::ASPECTS;

/// Pairs of stylised and of human proportions, near and far, on every shape of screen.
fn pairs() -> impl Iterator<Item = Set> {
    let humans = |gap: f32| {
        vec![
            Person::new(PLAYER, Vec3::ZERO, 1.68),
            Person::new(BAKER, Vec3::X * gap, 1.58),
        ]
    };
    let villagers = |gap| {
        vec![
            villager(PLAYER, 0.0, 0.0, 1.55),
            villager(BAKER, gap, 0.0, 1.45),
        ]
    };
    [humans(1.0), humans(1.6), villagers(1.2), villagers(2.2)]
        .into_iter()
        .flat_map(|people| {
            ASPECTS.map(|aspect| {
                let mut set = Set::new(people.clone());
                set.screen.aspect = aspect;
                set
            })
        })
}

#[test]
fn reverses_match_and_meet_the_eyeline_look_room_and_headroom_aims() {
    for set in pairs() {
        let mut shoot = Shoot::new(set.clone());
        shoot.talk(&[BAKER]);
        let [first, second] = [PLAYER, BAKER].map(|id| {
            shoot.talk(&[id]);
            let (head, camera) = (shoot.head(id), shoot.camera());
            let look_room = camera.look_room(shoot.drawn().figure(id).unwrap(), set.screen.aspect);
            assert!(
                (0.28..0.40).contains(&head.y) && (0.55..0.72).contains(&look_room),
                "{head:?} {set:?}"
            );
            assert!(
                (0.03..0.25).contains(&(head.y - head.size / 2.0)),
                "{head:?} {set:?}"
            );
            assert!((shoot.shot().pose.rotation * Vec3::Z).y.abs() < 15f32.to_radians().sin());
            head
        });
        assert!((first.y - second.y).abs() < 0.05 && (first.size / second.size - 1.0).abs() < 0.15);
    }
}

#[test]
fn the_near_head_of_a_shoulder_shot_keeps_to_the_far_edge() {
    for set in pairs() {
        let aspect = f64::from(set.screen.aspect);
        let mut shoot = Shoot::new(set.clone());
        let kind = shoot.talk(&[PLAYER, BAKER])[1].kind;
        if aspect < 1.0 && kind == Single {
            // On an upright screen, someone near would take over a third of the picture.
            let fault = shoot.explanation().refusals[0].fault;
            assert!(matches!(fault, Fault::Upstaged { .. }), "{set:?}");
            continue;
        }
        assert_eq!(kind, OverTheShoulder, "{set:?}");
        let (near, far) = (shoot.head(PLAYER), shoot.head(BAKER));
        let inner_edge =
            ((near.x - 0.5).abs() - near.size / aspect / 2.0) * (aspect / 2.0).max(1.0);
        assert!(
            (near.x - 0.5) * (far.x - 0.5) < 0.0,
            "{near:?} {far:?} {set:?}"
        );
        assert!(
            (0.15..0.45).contains(&inner_edge) && near.size < 0.62,
            "{near:?} {set:?}"
        );
    }
}

#[test]
fn a_child_and_a_smith_get_singles_that_look_down_and_up() {
    let mut shoot = Shoot::new(Set::new(vec![
        villager(PLAYER, -0.6, 0.0, 0.85),
        villager(BAKER, 0.6, 0.0, 2.0),
    ]));
    let shots = shoot.talk(&[BAKER, PLAYER, BAKER]);
    assert_eq!(
        shots.iter().map(|shot| shot.kind).collect::<Vec<_>>(),
        [TwoShot, Single, Single]
    );
    assert!(shots[1].pose.position.y > 0.85 && shots[2].pose.position.y < 2.0);
}

#[test]
fn whichever_side_the_player_walks_up_from_the_picture_is_the_same() {
    let film = |turn: f32| {
        let at = Quat::from_rotation_y(turn) * Vec3::X * 1.4;
        let mut shoot = Shoot::new(Set::new(vec![
            villager(PLAYER, 0.75 + at.x, at.z, 1.55),
            villager(BAKER, 0.75, 0.0, 1.5),
        ]));
        assert_eq!(shoot.talk(&[PLAYER, BAKER])[1].kind, OverTheShoulder);
        let head = shoot.head(BAKER);
        glam::DVec3::new((head.x - 0.5).abs(), head.y, head.size)
    };
    (1..12u8).for_each(|step| assert!(film(f32::from(step) * 0.52).distance(film(0.0)) < 0.01));
}

#[test]
fn someone_who_does_not_turn_is_filmed_from_where_their_face_shows() {
    let mut shoot = Shoot::new(on_their_marks());
    (shoot.person(BAKER).turns, shoot.person(BAKER).facing) = (false, Vec3::NEG_Z);
    let position = shoot.talk(&[PLAYER, BAKER])[1].pose.position;
    assert!(
        (position - shoot.person(BAKER).eyes).angle_between(Vec3::NEG_Z) < 1.2,
        "{position}"
    );
}

#[test]
fn faces_avoid_a_tall_box_and_a_column_of_choices() {
    let mut set = on_their_marks();
    set.screen.reserved = vec![
        Region::bottom(0.5),
        Region::new(Vec2::new(0.6, 0.0), Vec2::ONE),
    ];
    let mut shoot = Shoot::new(set);
    shoot.talk(&[BAKER, PLAYER]);
    shoot.say(line(BAKER).with_shot(ShotHint::CloseUp));
    let head = shoot.head(BAKER);
    assert!(shoot.shot().kind == CloseUp && head.x < 0.6 && head.y + head.size / 2.0 < 0.5);
}

#[test]
fn five_people_fit_in_a_wide_on_every_screen() {
    for aspect in ASPECTS {
        let ring = (0..5u8).map(|i| {
            let (sin, cos) = (f32::from(i) * 1.257).sin_cos();
            villager(
                PersonId(i.into()),
                sin * 1.2,
                cos * 1.2,
                1.1 + 0.2 * f32::from(i),
            )
        });
        let mut shoot = Shoot::new(Set::new(ring.collect()));
        shoot.set.screen.aspect = aspect;
        assert_eq!(shoot.talk(&[BAKER])[0].framed.len(), 5);
    }
}

#[test]
fn a_wide_of_three_looks_between_two_of_them_and_not_at_a_back() {
    let ids = [PLAYER, BAKER, SMITH];
    let pairs = ids.into_iter().flat_map(|a| ids.map(|b| (a, b)));
    for ((speaker, addressee), is_seated) in pairs.flat_map(|it| [(it, false), (it, true)]) {
        let mut shoot = Shoot::new(Set::new(vec![
            villager(PLAYER, 0.82, 0.3, 1.5),
            villager(BAKER, 0.0, -1.0, 1.15),
            villager(SMITH, -0.82, 0.3, 1.5),
        ]));
        (shoot.person(BAKER).turns, shoot.person(BAKER).facing) = (!is_seated, Vec3::Z);
        shoot.say(line(speaker).to(addressee));
        let camera = shoot.shot().pose.position;
        let mut people = ids.map(|id| (shoot.head(id).x, shoot.person(id).eyes.distance(camera)));
        people.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [left, middle, right] = people.map(|(_, distance)| distance);
        assert!(
            middle > left.min(right),
            "{speaker:?} to {addressee:?}: {people:?}"
        );
    }
}

#[test]
fn focus_is_on_the_subjects_eyes() {
    let mut shoot = Shoot::under_way();
    let shot = shoot.shot();
    let depth =
        (shoot.person(BAKER).eyes - shot.pose.position).dot(shot.pose.rotation * Vec3::NEG_Z);
    assert!((shot.focus_distance - depth).abs() < 1e-4);
}
