//! Real characters: the village's, and other makers' from the folder that `GREENROOM_CORPUS` names.

use std::f32::consts::{FRAC_PI_2, PI};
use std::path::{Path, PathBuf};

use glam::{Affine3A, Quat, Vec3};
use greenroom_figure::{Doubt, Model, measure};

use crate::files::{moved, nameless, read, statue};
use crate::lumps::check_lumps;

struct Truth<'a> {
    name: &'a str,
    forward: Vec3,
    /// The name of the head, and a part of the thighs' names.
    head: &'a str,
    thigh: Option<&'a str>,
    /// The eyes' height, and the head's from chin to crown.
    level: f32,
    size: f32,
    has_eyes: bool,
}

/// Measures it as it is, without names, and as a statue; turned, rescaled and moved.
fn check(model: &Model, truth: &Truth) {
    let name = truth.name;
    let plain = measure(model).unwrap();
    let named = |node: usize| model.nodes[node].name.as_str();
    assert_eq!(named(plain.head), truth.head, "{name}");
    assert_eq!(plain.head_turns, truth.head != "torso", "{name}");
    assert_eq!(
        plain.thighs.len(),
        if truth.thigh.is_some() { 2 } else { 0 },
        "{name}"
    );
    assert!(
        plain
            .thighs
            .iter()
            .all(|&(node, way)| named(node).contains(truth.thigh.unwrap()) && way.y < -0.7),
        "{name}"
    );
    let eye_bones = model
        .nodes
        .iter()
        .any(|node| node.name == "LeftEye")
        .then_some(["LeftEye", "RightEye"]);
    assert_eq!(
        plain.eye_bones.map(|bones| bones.map(named)),
        eye_bones,
        "{name}"
    );
    let agreement = check_lumps(name, model, &plain);
    println!("{name}: lumps agree with triangles on {agreement:.2} of views");
    assert!(agreement >= 0.8, "{name}: {agreement}");

    let (bare, stone) = (nameless(model), statue(model));
    let trials = [
        (model, 0.0, 1.0),
        (model, PI, 100.0),
        (&bare, 0.0, 1.0),
        (&bare, FRAC_PI_2, 0.01),
        (&bare, 3.9, 7.0),
        (&stone, 2.2, 1.0),
    ];
    for (index, (variant, turn, scale)) in trials.into_iter().enumerate() {
        let placing = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale),
            Quat::from_rotation_y(turn),
            Vec3::splat(turn * scale),
        );
        let found = measure(&moved(variant, placing)).unwrap();
        let (back, name) = (placing.inverse(), format!("{name}, trial {index}"));
        let (forward, face) = (
            back.transform_vector3(found.forward) * scale,
            back.transform_point3(found.face),
        );
        // One robot rests with its head and feet turned aside, which only its skeleton makes up for.
        let least = if variant.nodes.len() > 1 { 0.998 } else { 0.99 };
        assert!(
            forward.dot(truth.forward) > least,
            "{name}: faces {forward}"
        );
        assert!(
            (face.y - truth.level).abs() < 0.07 * truth.size,
            "{name}: face at {face}"
        );
        assert!(
            face.distance(plain.face) < 0.1 * truth.size,
            "{name}: face at {face}"
        );
        if variant.nodes.len() > 1 {
            let size = found.head_height / scale;
            assert!(
                (0.75..1.25).contains(&(size / truth.size)),
                "{name}: head {size} tall"
            );
            assert_eq!(
                (found.head, found.eye_bones),
                (plain.head, plain.eye_bones),
                "{name}"
            );
            assert_eq!(
                found.doubts,
                Vec::from_iter((!truth.has_eyes).then_some(Doubt::Eyes)),
                "{name}"
            );
        }
    }
}

#[test]
fn the_villagers_eyes_are_found_where_their_maker_marked_them() {
    for name in [
        "baker",
        "child",
        "elder",
        "innkeeper",
        "lamplighter",
        "pedlar",
        "player",
        "smith",
    ] {
        let model = read(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../assets/models/{name}.glb")),
        );
        let level = model
            .nodes
            .iter()
            .find(|node| node.name == "Eyes")
            .unwrap()
            .rest
            .translation
            .y;
        check(
            &model,
            &Truth {
                name,
                forward: Vec3::Z,
                head: "Head",
                thigh: Some("Thigh"),
                level,
                size: 0.31,
                has_eyes: true,
            },
        );
    }
}

/// The levels and sizes are model-labelled, from pictures of the front and side.
#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn other_makers_characters_are_measured_with_or_without_names() {
    let corpus = std::env::var_os("GREENROOM_CORPUS").expect("GREENROOM_CORPUS names the corpus");
    for (name, head, thigh, level, size, has_eyes) in [
        ("Knight", "head", Some("upperleg"), 1.61, 1.0, true),
        ("Mage", "head", Some("upperleg"), 1.61, 1.0, true),
        ("Rogue_Hooded", "head", Some("upperleg"), 1.61, 1.0, true),
        ("ValidWoman", "Head", Some("UpLeg"), 1.60, 0.23, true),
        ("ValidMan", "Head", Some("UpLeg"), 1.68, 0.23, true),
        ("RobotExpressive", "Head", Some("UpperLeg"), 3.6, 1.6, true),
        ("Mannequiny", "head", Some("thigh"), 1.66, 0.25, false),
        ("GodotRobot", "head", Some("thigh"), 1.83, 0.62, true),
        ("KenneySoldier", "head", Some("leg"), 0.48, 0.32, true),
        ("KenneyRobot", "torso", Some("leg"), 0.54, 0.6, true),
        ("Fox", "b_Head_05", None, 64.0, 20.0, false),
        ("CesiumMan", "", Some(""), 1.34, 0.32, false),
    ] {
        let forward = if name == "CesiumMan" {
            Vec3::X
        } else {
            Vec3::Z
        };
        let model = read(&PathBuf::from(&corpus).join(format!("cast/{name}.glb")));
        check(
            &model,
            &Truth {
                name,
                forward,
                head,
                thigh,
                level,
                size,
                has_eyes,
            },
        );
    }
}
