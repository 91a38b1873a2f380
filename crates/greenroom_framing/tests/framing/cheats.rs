use glam::{Vec2, Vec3};
use greenroom_framing::{Cheats, Frame, PersonId, PropId, ShotHint, ShotKind};

use crate::{
    shoot::{BAKER, PLAYER, SMITH, Shoot, line, shaped},
    survey::{
        builds::{self, Kind},
        room::Solid,
        scene::enclosure,
    },
};

/// Two big heads in a corridor 1.5 m wide.
fn corridor() -> Shoot {
    let mut shoot = shaped([Kind::Knight, Kind::Rogue], 1.5);
    shoot.room.0 = enclosure(Vec2::new(9.0, 0.75), 0.4);
    shoot
}

/// A ring of posts round two people, so that no side has a clear two-shot.
fn colonnade() -> Shoot {
    let mut shoot = shaped([Kind::Human; 2], 1.5);
    let posts = [-0.5, 0.5].map(|z| Solid::post(Vec3::new(0.0, 0.0, z), 0.15, 3.0));
    shoot.room.0.extend(posts);
    shoot
}

fn ever(shoot: &Shoot, cheats: impl Fn(&Frame) -> bool) -> bool {
    shoot.frames.iter().any(cheats)
}

fn is_honest(frame: &Frame) -> bool {
    frame.left_out.is_empty()
        && frame.hidden_props.is_empty()
        && frame.flown_wall.is_none()
        && frame.spaced.is_empty()
}

#[test]
fn two_people_with_room_to_spare_are_filmed_with_no_cheat() {
    let mut shoot = shaped([Kind::Human; 2], 1.5);
    shoot.talk(&[BAKER, PLAYER, BAKER, PLAYER]);
    assert!(shoot.frames.iter().all(is_honest));
}

#[test]
fn big_heads_in_a_corridor_get_a_single_each() {
    let mut shoot = corridor();
    let shots = shoot.talk(&[BAKER, PLAYER, BAKER, PLAYER]);
    let subjects = Vec::from_iter(shots.iter().map(|shot| shot.subject));
    assert_eq!(subjects[1..], [Some(PLAYER), Some(BAKER), Some(PLAYER)]);
}

#[test]
fn the_near_actor_is_left_out_where_no_wall_may_fly() {
    let mut shoot = corridor();
    shoot.set.cheats.walls = false;
    shoot.talk(&[BAKER, PLAYER]);
    assert_eq!(shoot.frame().left_out, [BAKER]);
    assert!(
        shoot
            .explanation()
            .to_string()
            .contains("person 2 is left out")
    );
}

#[test]
fn a_wall_is_flown_where_nobody_may_be_left_out() {
    let mut shoot = corridor();
    (shoot.set.people.iter_mut()).for_each(|person| person.may_be_left_out = false);
    shoot.talk(&[BAKER, PLAYER]);
    assert_eq!(shoot.shot().subject, Some(PLAYER));
    assert!(shoot.shot().pose.position.z.abs() > 0.75);
    let wall = shoot.frame().flown_wall.expect("the lens is behind a wall");
    assert!((0.5..0.75).contains(&wall.point.z.abs()), "{wall:?}");
    assert!(!ever(&shoot, |frame| !frame.left_out.is_empty()));
}

#[test]
fn a_protected_wall_is_never_flown() {
    let mut shoot = corridor();
    (shoot.room.0.iter_mut()).for_each(|wall| wall.is_protected = true);
    shoot.talk(&[BAKER, PLAYER, BAKER]);
    assert!(!ever(&shoot, |frame| frame.flown_wall.is_some()));
}

#[test]
fn posts_before_and_just_behind_a_two_shot_are_left_out() {
    let mut shoot = colonnade();
    shoot.talk(&[BAKER]);
    assert_eq!(shoot.showing(), (ShotKind::TwoShot, None));
    let near_post = u64::from(shoot.shot().pose.position.z > 0.0);
    assert_eq!(
        shoot.frame().hidden_props,
        [near_post, 1 - near_post].map(PropId)
    );
}

#[test]
fn a_protected_post_stays_and_the_camera_goes_round_it() {
    let mut shoot = colonnade();
    (shoot.room.0.iter_mut()).for_each(|post| post.is_protected = true);
    assert_eq!(shoot.talk(&[BAKER, PLAYER])[1].subject, Some(PLAYER));
    assert!(!ever(&shoot, |frame| !frame.hidden_props.is_empty()));
}

#[test]
fn a_bystander_who_stands_in_the_way_is_left_out() {
    let mut shoot = shaped([Kind::Human; 2], 1.5);
    let onlookers = [(SMITH, -1.3), (PersonId(4), 1.3)];
    shoot.set.bystanders =
        (onlookers.map(|(id, z)| builds::person(Kind::Wizard, id, Vec3::Z * z))).into();
    shoot.talk(&[BAKER]);
    let is_in_front = |it: &(PersonId, f32)| it.1 * shoot.shot().pose.position.z > 0.0;
    let in_front = Vec::from_iter(onlookers.into_iter().filter(is_in_front).map(|it| it.0));
    assert_eq!(shoot.frame().left_out, in_front);
}

#[test]
fn people_nose_to_nose_are_shown_a_step_apart_along_their_own_line() {
    let mut shoot = shaped([Kind::Knight; 2], 0.95);
    shoot.talk(&[BAKER, PLAYER]);
    let feet = |id| {
        shoot
            .drawn()
            .figure(id)
            .expect("they are drawn")
            .person
            .feet
    };
    let gap = feet(BAKER) - feet(PLAYER);
    assert!(gap.x > 1.5 && gap.z.abs() < 0.01, "{gap}");
}

#[test]
fn the_spacing_closes_when_someone_walks_off() {
    let mut shoot = shaped([Kind::Knight; 2], 0.95);
    shoot.talk(&[BAKER]);
    shoot.shift(PLAYER, Vec3::NEG_X * 1.5);
    assert_eq!(shoot.run(1.6), 1);
    assert_eq!(shoot.frame().spaced, []);
}

#[test]
fn someone_seated_is_never_moved() {
    let mut shoot = shaped([Kind::Knight, Kind::Seated], 0.7);
    shoot.talk(&[BAKER, PLAYER]);
    let moved = Vec::from_iter(shoot.frame().spaced.iter().map(|it| it.person));
    assert_eq!(moved, [PLAYER]);
}

#[test]
fn with_the_cheats_off_the_world_is_shown_as_it_is() {
    for mut shoot in [corridor(), colonnade(), shaped([Kind::Knight; 2], 0.95)] {
        shoot.set.cheats = Cheats::NONE;
        shoot.talk(&[BAKER, PLAYER]);
        shoot.say(line(BAKER).with_shot(ShotHint::CloseUp));
        assert!(shoot.frames.iter().all(is_honest));
    }
}
