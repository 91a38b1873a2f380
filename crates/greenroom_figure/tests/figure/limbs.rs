//! The joints that real characters act with, against what their makers named them.

use std::f32::consts::PI;
use std::path::Path;

use glam::Affine3A;
use greenroom_figure::{Model, measure};

use crate::files::{moved, nameless, read};

/// The spine, the left arm, its forefinger's knuckle and the tail, by the names in `named`.
fn described(model: &Model, named: &Model) -> String {
    let limbs = measure(model).unwrap().limbs;
    let name = |node: Option<usize>| node.map_or("-", |it| &named.nodes[it].name);
    let list = |nodes: &[usize]| Vec::from_iter(nodes.iter().map(|&it| name(Some(it)))).join(" ");
    let arm = limbs.arms.map(|[arm, _]| {
        let finger = arm.fingers.first().and_then(|it| it.first().copied());
        let joints = [arm.collar, Some(arm.upper), arm.fore, arm.hand, finger];
        joints.map(name).join(" ") + if arm.holds { " holds" } else { "" }
    });
    [
        list(&limbs.spine),
        arm.unwrap_or_default(),
        list(&limbs.tail),
    ]
    .join(" | ")
}

/// With its names, and without them and turned round.
fn check(folder: &Path, truths: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (file, truth) in truths {
        let model = read(&folder.join(format!("{file}.glb")));
        let turned = moved(&nameless(&model), Affine3A::from_rotation_y(PI));
        let found = [&model, &turned].map(|it| described(it, &model));
        wrong.extend(
            found
                .into_iter()
                .filter(|it| it != truth)
                .map(|it| (file, it)),
        );
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn the_villagers_limbs_are_found() {
    let truth = "Spine Chest | Shoulder.L UpperArm.L Forearm.L Hand.L - | ";
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models");
    check(
        &folder,
        &["baker", "smith", "child", "elder"].map(|it| (it, truth)),
    );
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn other_makers_limbs_are_found() {
    let valid = "Spine Spine1 Spine2 | LeftShoulder LeftArm LeftForeArm LeftHand LeftHandIndex1 | ";
    let corpus = std::env::var("GREENROOM_CORPUS").unwrap();
    check(
        &Path::new(&corpus).join("cast"),
        &[
            (
                "Knight",
                "spine chest | - upperarm.l lowerarm.l wrist.l - holds | ",
            ),
            (
                "Mage",
                "spine chest | - upperarm.l lowerarm.l wrist.l - holds | ",
            ),
            ("ValidWoman", valid),
            ("ValidMan", valid),
            (
                "RobotExpressive",
                "Hips Abdomen Torso | Shoulder.L UpperArm.L LowerArm.L - Palm2.L | ",
            ),
            (
                "Mannequiny",
                "spine_01 spine_02 | clavicle.l upperarm.l lowerarm.l hand.l index_01.l | ",
            ),
            // Its maker named the sides as they are seen from the front.
            ("GodotRobot", "waist chest | - r-arm r-forearm - - | "),
            ("KenneySoldier", "torso | - arm-left - - - | "),
            ("KenneyRobot", "torso | - arm-left - - - | "),
            ("Fox", " |  | b_Tail01_012 b_Tail02_013 b_Tail03_014"),
        ],
    );
}
