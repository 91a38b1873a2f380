//! Real models' bones. The plugin's tests check where they are drawn.

use std::path::Path;

use glam::Vec3;
use greenroom_acting::{Body, Circumstances, Gesture};

use crate::{LINE, files, saying};

const FRAME: f32 = 1.0 / 240.0;

/// Plays the largest rant and every gesture. A limb that flips turns 50° or more at once.
fn never_jumps(file: &Path) {
    let model = files::read(file);
    let mut body = Body::new(&model.nodes, &greenroom_figure::measure(&model).unwrap());
    let (rest, mut before) = (body.bones().to_vec(), Vec::new());
    let (mut part, mut given) = (saying(1, LINE, "furious"), Circumstances::default());
    (given.size, given.pace, given.best_hand) = (2.0, 2.0, body.best_hand());
    for name in ["", "", "nod", "shake", "shrug", "point", "wave", "think"] {
        for age in (0..720).map(|frame| frame as f32 * FRAME) {
            let gesture = Gesture::named(name).filter(|it| age < it.seconds());
            given.gesture = gesture.map(|it| (it, age, Vec3::Z));
            body.bones_mut().copy_from_slice(&rest);
            body.pose(part.advance(FRAME, &given), &[], FRAME);
            let before = std::mem::replace(&mut before, body.bones().to_vec());
            for (before, now) in before.iter().zip(body.bones()) {
                let step = before.rotation.angle_between(now.rotation).to_degrees();
                assert!(step < 12.0, "{file:?} jumps {step}° in `{name}`");
            }
        }
    }
}

#[test]
fn no_villagers_bone_jumps() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/models");
    never_jumps(&folder.join("baker.glb"));
    never_jumps(&folder.join("child.glb"));
}

#[test]
#[ignore = "needs GREENROOM_CORPUS"]
fn no_bone_of_other_makers_characters_jumps() {
    let folder = Path::new(&std::env::var("GREENROOM_CORPUS").unwrap()).join("cast");
    let files = folder.read_dir().unwrap().map(|it| it.unwrap().path());
    let models = Vec::from_iter(files.filter(|it| it.extension().is_some_and(|it| it == "glb")));
    assert!(models.len() >= 12);
    models.iter().for_each(|it| never_jumps(it));
}
