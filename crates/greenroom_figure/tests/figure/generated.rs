//! Seeded characters, each turned, scaled and moved at random.

use glam::Vec3;
use greenroom_figure::{Doubt, measure};

use crate::files::{moved, statue};
use crate::people::{Character, biped, quadruped, walking_face};
use crate::workshop::Dice;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Rigged,
    FaceOnTrunk,
    Statue,
}

/// What was measured wrongly.
fn faults(truth: &Character, kind: Kind, seed: u64) -> Vec<String> {
    let placing = Dice::new(!seed).placing();
    let model = if kind == Kind::Statue {
        statue(&truth.model)
    } else {
        truth.model.clone()
    };
    let found = measure(&moved(&model, placing)).unwrap();
    let back = placing.inverse();
    let unit = back.matrix3.y_axis.length();
    let miss = (back.transform_point3(found.face) - truth.face) / truth.head_height;
    let forward = back.transform_vector3(found.forward).normalize();
    let [size, spacing, radius] = [
        found.head_height / truth.head_height,
        found.eye_spacing / truth.spacing,
        found.body_radius / truth.shoulder,
    ]
    .map(|ratio| ratio * unit);
    let thighs: Vec<usize> = found
        .thighs
        .iter()
        .filter(|thigh| thigh.1.dot(Vec3::NEG_Y) > 0.95)
        .map(|thigh| thigh.0)
        .collect();
    let doubts: &[Doubt] = if truth.has_eyes { &[] } else { &[Doubt::Eyes] };
    let is_statue = kind == Kind::Statue;
    let checks = [
        (forward.z > 0.995, format!("faces {forward:.2}")),
        (
            is_statue || found.head == truth.head,
            format!("head {} for {}", found.head, truth.head),
        ),
        (
            found.head_turns
                == (kind == Kind::Rigged && !truth.traits.contains(&"loose face bones")),
            "turning".into(),
        ),
        (
            miss.y.abs() < if truth.has_eyes { 0.06 } else { 0.25 } && miss.length() < 0.3,
            format!("face off by {miss:.2}"),
        ),
        (
            !truth.has_eyes || (0.8..1.25).contains(&spacing),
            format!("spacing {spacing:.2}"),
        ),
        (
            (0.7..1.35).contains(&size),
            format!("head height {size:.2}"),
        ),
        ((0.65..1.6).contains(&radius), format!("radius {radius:.2}")),
        (
            is_statue || found.eye_bones == truth.eye_bones,
            format!("eye bones {:?}", found.eye_bones),
        ),
        (
            is_statue || thighs == truth.thighs,
            format!("thighs {thighs:?}"),
        ),
        (
            found.doubts == doubts || (!truth.has_eyes && found.doubts.contains(&Doubt::Eyes)),
            format!("doubts {:?}", found.doubts),
        ),
    ];
    checks
        .into_iter()
        .filter(|check| !check.0)
        .map(|check| check.1)
        .collect()
}

/// Measures `count` characters, or as many as `GREENROOM_FIGURES` says, and allows a share to have a fault.
fn try_many(make: fn(u64) -> Character, kind: Kind, count: u64, allowed: f32) {
    let count = std::env::var("GREENROOM_FIGURES").map_or(count, |count| count.parse().unwrap());
    let report = |seed: u64| {
        let truth = make(seed);
        let faults = faults(&truth, kind, seed);
        (!faults.is_empty()).then(|| format!("seed {seed}: {faults:?} with {:?}", truth.traits))
    };
    let reports: Vec<String> = (0..count).filter_map(report).collect();
    println!(
        "{} of {count} have a fault\n{}",
        reports.len(),
        reports.join("\n")
    );
    assert!(reports.len() as f32 <= allowed * count as f32);
}

#[test]
fn bipeds_of_any_build_naming_and_dress_are_measured() {
    try_many(biped, Kind::Rigged, 80, 0.05);
}

#[test]
fn a_quadrupeds_head_is_found_wherever_its_tail_is() {
    try_many(quadruped, Kind::Rigged, 40, 0.05);
}

#[test]
fn a_face_on_a_trunk_is_found_and_does_not_turn() {
    try_many(walking_face, Kind::FaceOnTrunk, 20, 0.05);
}

#[test]
fn a_statue_is_measured_with_no_skeleton() {
    try_many(biped, Kind::Statue, 30, 0.12);
}
