use glam::Vec3;
use greenroom_framing::{Fault, PersonId, Set};

use crate::shoot::*;
use crate::survey::room::Solid;

fn doubled(shoot: &Shoot) -> Vec<(PersonId, usize)> {
    shoot
        .frame()
        .doubles
        .iter()
        .map(|double| (double.person, double.mark))
        .collect()
}

fn willing(player: [f32; 2], baker: [f32; 2]) -> Shoot {
    let mut set = Set::new(vec![
        villager(PLAYER, player[0], player[1], 1.55),
        villager(BAKER, baker[0], baker[1], 1.5),
    ]);
    set.people
        .iter_mut()
        .for_each(|person| person.may_be_doubled = true);
    Shoot::new(set)
}

#[test]
fn people_far_from_their_marks_are_framed_where_they_stand() {
    let mut shoot = willing([2.0, 3.0], [3.0, 2.2]);
    shoot.talk(&[BAKER, PLAYER, BAKER]);
    assert_eq!(doubled(&shoot), []);
}

#[test]
fn of_two_people_inside_each_other_the_one_off_their_mark_is_doubled() {
    for player in [[0.6, 0.1], [0.75, 0.0]] {
        let mut shoot = willing(player, [0.75, 0.0]);
        shoot.person(BAKER).mark = Some(1);
        shoot.say(line(BAKER));
        assert_eq!(doubled(&shoot), [(PLAYER, 0)]);
        let explanation = shoot.explanation();
        assert_eq!(
            (explanation.cause, &explanation.doubled[..]),
            (Some(Fault::Overlapping(PLAYER, BAKER)), &[PLAYER][..])
        );
        let double = shoot.frame().doubles[0];
        assert_eq!(
            (double.feet, double.facing),
            (shoot.set.marks[0].position, Vec3::X)
        );
    }
}

#[test]
fn someone_walled_in_is_doubled_and_stays_so() {
    let mut shoot = willing([-0.75, 0.0], [3.0, -3.0]);
    shoot.room.0.extend(cupboard(3.0, -3.0));
    shoot.say(line(BAKER));
    assert_eq!(doubled(&shoot), [(BAKER, 1)]);
    assert_eq!(
        shoot.explanation().refusals[0].fault,
        Fault::FaceBlocked(BAKER)
    );
    shoot.room.0.clear();
    shoot.talk(&[PLAYER, BAKER]);
    assert_eq!(
        (doubled(&shoot), shoot.shot().subject),
        (vec![(BAKER, 1)], Some(BAKER))
    );
}

#[test]
fn both_are_doubled_when_one_is_not_enough() {
    let mut shoot = willing([0.75, 0.0], [3.0, -3.0]);
    shoot.room.0.extend(cupboard(3.0, -3.0));
    (shoot.person(PLAYER).mark, shoot.person(BAKER).mark) = (Some(0), Some(1));
    shoot.say(line(BAKER));
    assert_eq!(doubled(&shoot), [(BAKER, 1), (PLAYER, 0)]);
}

#[test]
fn someone_who_may_not_be_doubled_never_is() {
    let mut shoot = willing([-0.75, 0.0], [3.0, -3.0]);
    shoot.room.0.extend(cupboard(3.0, -3.0));
    shoot.person(BAKER).may_be_doubled = false;
    shoot.say(line(BAKER));
    assert_eq!((doubled(&shoot), shoot.frame().shot()), (vec![], None));
}

#[test]
fn a_double_needed_mid_scene_waits_for_a_cut() {
    let mut shoot = willing([-0.75, 0.0], [0.75, 0.0]);
    shoot.talk(&[BAKER, PLAYER]);
    shoot.shift(BAKER, Vec3::new(2.25, 0.0, -3.0));
    shoot.room.0.extend(cupboard(3.0, -3.0));
    shoot.run(1.0);
    assert_eq!(doubled(&shoot), []);
    shoot.say(line(BAKER));
    assert_eq!(doubled(&shoot), [(BAKER, 1)]);
}

#[test]
fn the_plain_box_shows_the_real_people() {
    let mut shoot = willing([0.6, 0.1], [0.75, 0.0]);
    shoot.say(line(BAKER));
    shoot
        .room
        .0
        .extend(cupboard(0.75, 0.0).into_iter().chain(cupboard(-0.75, 0.0)));
    assert_eq!(shoot.run(1.0), 1);
    assert_eq!((doubled(&shoot), shoot.frame().shot()), (vec![], None));
}

#[test]
fn no_double_stands_inside_a_crate_that_covers_the_mark() {
    let mut shoot = willing([-0.75, 0.0], [3.0, -3.0]);
    shoot.person(BAKER).mark = Some(1);
    let around_the_mark = Solid::block(Vec3::new(0.75, 1.1, 0.0), Vec3::splat(2.2), 0.0);
    shoot
        .room
        .0
        .extend(cupboard(3.0, -3.0).into_iter().chain([around_the_mark]));
    shoot.say(line(BAKER));
    assert_eq!(doubled(&shoot), []);
}
