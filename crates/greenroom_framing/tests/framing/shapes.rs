//! People with real shapes and real facing.

use glam::{Vec2, Vec3};
use greenroom_framing::{PersonId, Pose, Set, ShotKind};

use crate::{
    shoot::{BAKER, PLAYER, Shoot, shaped},
    survey::{
        builds::{self, KINDS, Kind},
        scene::enclosure,
    },
};

#[test]
fn every_kind_of_body_is_filmed_with_every_other() {
    for first in KINDS {
        for second in KINDS {
            let shots = shaped([first, second], 1.5).talk(&[BAKER, PLAYER, BAKER]);
            let subjects = Vec::from_iter(shots.iter().map(|shot| shot.subject));
            let expected = [None, Some(PLAYER), Some(BAKER)];
            assert_eq!(subjects, expected, "{first:?} and {second:?}");
        }
    }
}

#[test]
fn someone_seated_is_filmed_from_where_their_face_points() {
    let mut shoot = shaped([Kind::Human, Kind::Seated], 1.5);
    let baker = shoot.person(BAKER);
    (baker.facing, baker.head_turn) = (Vec3::NEG_Z, 0.0);
    let single = shoot.talk(&[PLAYER, BAKER]).remove(1);
    assert_eq!(single.subject, Some(BAKER));
    assert!(single.pose.position.z < 0.0);
}

#[test]
fn a_two_shot_stays_in_a_small_room() {
    let mut shoot = shaped([Kind::Human; 2], 1.5);
    shoot.set.cheats.walls = false;
    // The door is straight behind where the master would stand.
    for (id, z) in [(PLAYER, -0.75), (BAKER, 0.75)] {
        let by = Vec3::Z * z - shoot.person(id).feet;
        shoot.shift(id, by);
    }
    shoot.set.gameplay_camera = Some(Pose::looking_at(Vec3::new(1.5, 2.0, 0.0), Vec3::ZERO));
    shoot.room.0 = enclosure(Vec2::splat(2.2), 0.3);
    let opening = shoot.talk(&[BAKER]).remove(0);
    assert_eq!(opening.kind, ShotKind::TwoShot);
    assert!(opening.pose.position.x.abs() < 2.2, "{opening:?}");
}

#[test]
fn a_ring_of_four_or_six_opens_on_everyone() {
    for count in [4, 6] {
        let member = |index: usize| {
            let angle = std::f32::consts::TAU * index as f32 / count as f32;
            let feet = Vec3::new(angle.sin(), 0.0, angle.cos()) * 0.28 * count as f32;
            builds::person(Kind::Knight, PersonId(index as u64 + 1), feet)
        };
        let mut set = Set::new((0..count).map(member).collect());
        set.cheats = greenroom_framing::Cheats::ALL;
        let opening = Shoot::new(set).talk(&[BAKER]).remove(0);
        assert_eq!(
            (opening.kind, opening.framed.len()),
            (ShotKind::GroupWide, count)
        );
    }
}
