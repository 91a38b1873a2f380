//! Faces whose targets are named as each convention's specification has them.

use greenroom_acting::{Circumstances, Face, Lips, Part, Voice};

use crate::{LINE, most, play, saying};

const ARKIT: &str = "browDownLeft browDownRight browInnerUp browOuterUpLeft browOuterUpRight \
    cheekPuff cheekSquintLeft cheekSquintRight eyeBlinkLeft eyeBlinkRight eyeLookDownLeft \
    eyeLookDownRight eyeLookInLeft eyeLookInRight eyeLookOutLeft eyeLookOutRight eyeLookUpLeft \
    eyeLookUpRight eyeSquintLeft eyeSquintRight eyeWideLeft eyeWideRight jawForward jawLeft \
    jawOpen jawRight mouthClose mouthDimpleLeft mouthDimpleRight mouthFrownLeft mouthFrownRight \
    mouthFunnel mouthLeft mouthLowerDownLeft mouthLowerDownRight mouthPressLeft mouthPressRight \
    mouthPucker mouthRight mouthRollLower mouthRollUpper mouthShrugLower mouthShrugUpper \
    mouthSmileLeft mouthSmileRight mouthStretchLeft mouthStretchRight mouthUpperUpLeft \
    mouthUpperUpRight noseSneerLeft noseSneerRight tongueOut";
const VISEMES: &str = "viseme_sil viseme_PP viseme_FF viseme_TH viseme_DD viseme_kk viseme_CH \
    viseme_SS viseme_nn viseme_RR viseme_aa viseme_E viseme_I viseme_O viseme_U";
const VROID: &str = "Fcl_ALL_Neutral Fcl_ALL_Angry Fcl_ALL_Fun Fcl_ALL_Joy Fcl_ALL_Sorrow \
    Fcl_ALL_Surprised Fcl_BRW_Angry Fcl_BRW_Fun Fcl_BRW_Joy Fcl_BRW_Sorrow Fcl_BRW_Surprised \
    Fcl_EYE_Natural Fcl_EYE_Angry Fcl_EYE_Close Fcl_EYE_Close_R Fcl_EYE_Close_L Fcl_EYE_Fun \
    Fcl_EYE_Joy Fcl_EYE_Sorrow Fcl_EYE_Surprised Fcl_MTH_Close Fcl_MTH_Angry Fcl_MTH_Fun \
    Fcl_MTH_Joy Fcl_MTH_Sorrow Fcl_MTH_A Fcl_MTH_I Fcl_MTH_U Fcl_MTH_E Fcl_MTH_O";
const VRM: &str = "happy angry sad relaxed surprised aa ih ou ee oh blink blinkLeft blinkRight \
    lookUp lookDown lookLeft lookRight neutral";

/// One target's weight in each frame of eight seconds.
fn weights(names: &str, target: &str, part: &mut Part, given: &Circumstances) -> Vec<f32> {
    let face = Face::new(names.split(' '));
    let index = names.split(' ').position(|it| it == target).unwrap();
    let weight = |bearing| face.weights(bearing).find(|it| it.0 == index);
    let frames = play(part, 8.0, given);
    Vec::from_iter(frames.iter().map(|it| weight(it).map_or(0.0, |it| it.1)))
}

fn peak(names: &str, target: &str, mood: &str) -> f32 {
    let given = Circumstances::default();
    most(weights(names, target, &mut saying(1, LINE, mood), &given))
}

#[test]
fn each_convention_blinks_speaks_and_shows_anger_and_joy() {
    let arkit = ["eyeBlinkRight", "jawOpen", "browDownLeft", "mouthSmileLeft"];
    let vroid = ["Fcl_EYE_Close", "Fcl_MTH_A", "Fcl_BRW_Angry", "Fcl_MTH_Fun"];
    let respellings: [fn(&str) -> String; 4] = [
        |name| name.into(),
        |name| format!("blendShape1.{name}"),
        |name| name.to_uppercase(),
        |name| match name.starts_with("Fcl") {
            true => format!("Face.M_F00_000_00_{name}"),
            false => name.replace("Left", "_L").replace("Right", "_R"),
        },
    ];
    let vrm = ["blink", "aa", "angry", "happy"];
    for (names, targets) in [(ARKIT, arkit), (VROID, vroid), (VRM, vrm)] {
        for respell in respellings {
            let names = Vec::from_iter(names.split(' ').map(respell)).join(" ");
            let [blink, mouth, anger, joy] = targets.map(respell);
            assert!(peak(&names, &blink, "") > 0.95, "{blink}");
            assert!(peak(&names, &mouth, "") > 0.2, "{mouth}");
            assert!(peak(&names, &anger, "furious") > 0.7, "{anger}");
            assert!(peak(&names, &joy, "happy") > 0.4, "{joy}");
            assert_eq!(peak(&names, &anger, "happy"), 0.0, "{anger}");
        }
    }
}

#[test]
fn a_jaw_opens_to_speak_and_not_to_scream() {
    let mut given = Circumstances::default();
    let mut voice = Voice::default();
    (voice.loudness, voice.lips) = (1.0, Some(Lips::Wide));
    given.voice = Some(voice);
    let shouting = &mut saying(1, LINE, "furious");
    let widest = most(weights(ARKIT, "jawOpen", shouting, &given));
    assert!((0.25..0.4).contains(&widest), "{widest}");
}

#[test]
fn nothing_is_done_twice_on_a_face_with_two_ways_to_do_it() {
    let both = format!("{ARKIT} {VISEMES}");
    assert!(peak(&both, "viseme_aa", "") > 0.4);
    assert_eq!(peak(&both, "jawOpen", ""), 0.0);
    assert_eq!(peak(VROID, "Fcl_ALL_Angry", "furious"), 0.0);
    assert_eq!(peak(VROID, "Fcl_EYE_Close_L", ""), 0.0);
    assert_eq!(peak(VRM, "blinkLeft", ""), 0.0);
}

#[test]
fn a_mood_eases_in_and_outlasts_its_line() {
    let (part, given) = (&mut saying(1, "Get out.", "angry"), Default::default());
    let brow = weights(ARKIT, "browDownLeft", part, &given);
    assert!(brow[0] < 0.05 && brow[60] > 0.7 && brow[240] > 0.7 && brow[479] < 0.05);
    assert!(most(brow.windows(2).map(|it| (it[0] - it[1]).abs())) < 0.06);
}

#[test]
fn blinks_come_at_a_human_and_uneven_rate() {
    let face = Face::new(["blink"]);
    let frames = play(&mut Part::new(3), 600.0, &Circumstances::default());
    let is_shut = |frame: usize| face.weights(&frames[frame]).any(|it| it.1 > 0.9);
    let blinks = Vec::from_iter((1..frames.len()).filter(|&it| is_shut(it) && !is_shut(it - 1)));
    assert!((12..=26).contains(&(blinks.len() / 10)), "{}", blinks.len());
    let gaps = || blinks.windows(2).map(|it| it[1] - it[0]);
    assert!(gaps().any(|it| it < 60) && gaps().any(|it| it > 300));
}
