//! From a measured figure to one actor's measurements, and what to warn of.

use super::outline::Outline;
use crate::actor::{
    description::{Actor, Eyes},
    measurements::{Anchor, Build, Doubt, Lump, Measurements},
};
use bevy::prelude::*;
use greenroom_figure::{self as figure, Figure};
use std::ops::Range;

/// From a mouse to a giant, in metres. Outside it, a model is most likely in other units.
const LIKELY_HEIGHTS: Range<f32> = 0.1..12.0;

pub(super) fn lacks_head(figure: &Figure) -> bool {
    figure.doubts.contains(&figure::Doubt::Head)
}

pub(super) fn measurements(actor: &Actor, outline: &Outline, figure: &Figure) -> Measurements {
    let anchor = |node: usize| Anchor {
        entity: outline.entities[node],
        from_rest: outline.nodes[node].rest.inverse(),
    };
    let heights = figure.lumps.iter().flat_map(|it| &it.points).map(|it| it.y);
    let build = Build {
        forward: Dir3::new(figure.forward).unwrap_or(Dir3::Z),
        head_height: figure.head_height,
        radius: figure.body_radius,
        floor: heights.reduce(f32::min).unwrap_or_default(),
    };
    let lumps = figure.lumps.iter().map(|lump| Lump {
        anchor: anchor(lump.node),
        on_head: lump.on_head,
        points: lump.points.clone(),
    });
    let eye_height = match &actor.eyes {
        Eyes::Bone(name) => {
            let bone = outline.nodes.iter().find(|node| node.name == *name);
            bone.map_or(actor.eyes.height(), |bone| bone.rest.translation.y)
        }
        _ if actor.given().eyes => actor.eyes.height(),
        _ => figure.face.y,
    };
    Measurements {
        build: Build::given_or(actor, Some(build)),
        eye_height,
        height: figure.height,
        head: anchor(figure.head),
        head_name: outline.nodes[figure.head].name.clone(),
        head_turns: figure.head_turns && figure.head != 0,
        eye_bones: (figure.eye_bones).map(|bones| bones.map(|node| outline.entities[node])),
        face: figure.face,
        head_centre: figure.head_centre,
        eye_spacing: figure.eye_spacing,
        #[cfg(feature = "performer")]
        upper_body: outline.entities[*figure.limbs.spine.first().unwrap_or(&figure.head)],
        thighs: Vec::from_iter(
            figure
                .thighs
                .iter()
                .map(|&(node, rest)| (anchor(node), rest)),
        ),
        lumps: lumps.collect(),
        doubts: Vec::from_iter(figure.doubts.iter().filter_map(|&it| open_doubt(actor, it))),
    }
}

/// A weak guess, unless the game has answered it.
fn open_doubt(actor: &Actor, doubt: figure::Doubt) -> Option<Doubt> {
    let given = actor.given();
    let (is_answered, about, remedy) = match doubt {
        figure::Doubt::Head => (given.eyes, "the head", "with_head_bone(\"NAME\")"),
        figure::Doubt::Forward => (given.forward, "the facing", "facing(Forward::PosZ)"),
        _ => (given.eyes, "the eyes", "with_eye_height(HEIGHT)"),
    };
    (!is_answered).then_some(Doubt { about, remedy })
}

/// `scale` takes the actor's own lengths to metres.
pub(super) fn warnings(name: &str, found: &Measurements, scale: f32) -> Vec<String> {
    let mut warnings = Vec::new();
    let remedies = Vec::from_iter(found.doubts.iter().map(|doubt| doubt.remedy)).join(".");
    if !remedies.is_empty() {
        warnings.push(format!(
            "the actor `{name}` is measured as {found}. `StageGizmos` shows it; if it is wrong, \
             correct it with `Actor::new(\"{name}\").{remedies}`"
        ));
    }
    let metres = found.height * scale;
    // A game may grow someone from nothing as they appear.
    if scale > 1e-4 && !LIKELY_HEIGHTS.contains(&metres) {
        warnings.push(format!(
            "the actor `{name}` is {metres:.2} m tall, and stages work in metres; a scale of {:.4} \
             on its `Transform` would make it 1.75 m",
            1.75 / found.height
        ));
    }
    warnings
}
