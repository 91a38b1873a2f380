//! Weighs each possible head, facing each way, and measures the likeliest.

use glam::Vec3;

use crate::bounds::best;
use crate::face::Face;
use crate::figure::{Doubt, Figure};
use crate::model::Model;
use crate::skeleton::Skeleton;
use crate::surface::Surface;
use crate::{body, face, facing, head, limbs, lumps, mirror};

/// The score of a likely head with plain eyes, past which no other mirror is worth trying.
const CERTAIN: f32 = 2.3;

/// Measures a character, or gives `None` if the model has no nodes or no surface.
///
/// The same model always gives the same figure, and no model makes it panic. It takes too long for
/// a frame, so call it off the main thread.
pub fn measure(model: &Model) -> Option<Figure> {
    let mut surface = Surface::new(model)?;
    let forward = model
        .forward
        .and_then(|forward| forward.with_y(0.0).try_normalize());
    let mut figures = Vec::new();
    for (symmetry, mirror) in mirror::mirrors(&surface, forward) {
        let centring = mirror.centring();
        surface.transform(centring);
        if let Some((score, figure)) = measure_centred(&surface, forward.is_some()) {
            if figures.is_empty() && score > CERTAIN {
                return Some(figure);
            }
            figures.push((score + 3.0 * symmetry, figure));
        }
        surface.transform(centring.inverse());
    }
    best(figures, |figure| figure.0).map(|figure| figure.1)
}

/// Measures a surface whose mirror is the plane `x = 0`, and scores the result.
fn measure_centred(surface: &Surface, faces_z: bool) -> Option<(f32, Figure)> {
    let skeleton = &Skeleton::new(surface);
    let heads = head::candidates(skeleton);
    let (vote, convention) = (facing::body_vote(skeleton), facing::convention(skeleton));
    let sides: &[f32] = if faces_z { &[1.0] } else { &[1.0, -1.0] };
    let mut guesses = Vec::new();
    for head in &heads {
        for &side in sides
            .iter()
            .filter(|&&side| head.side.is_none_or(|only| only == side))
        {
            // A neck shows the face of the head that it carries, but the face is that head's.
            let is_anothers = |face: &Face| {
                let owner = surface.owner_near(face.point);
                heads.iter().any(|other| {
                    other.node.is_some()
                        && head.node.is_some()
                        && other.belief > head.belief
                        && other.members[owner]
                })
            };
            if let Some(face) = face::look(skeleton, head, side).filter(|face| !is_anothers(face)) {
                let score = head.belief
                    + 2.0 * face.evidence.min(0.65)
                    + 0.3 * face.nose
                    + 0.5 * side * vote;
                guesses.push((score, head, side, face));
            }
        }
    }
    let &(score, head, side, ref face) =
        best(&guesses, |guess| guess.0 + 0.5 * guess.2 * convention)?;

    let given = surface
        .model
        .head
        .filter(|&node| node < surface.pivots.len());
    let node = given
        .or(head.node)
        .unwrap_or_else(|| surface.owner_near(face.point));
    let doubts = [
        (
            Doubt::Head,
            given.is_none() && head.belief + face.evidence < 0.95,
        ),
        (Doubt::Eyes, face.evidence < 0.42),
        (
            Doubt::Forward,
            guesses
                .iter()
                .any(|other| other.2 != side && other.0 > score - 0.2),
        ),
    ];
    let is_near_pivot = surface.pivots[node].distance(face.centre)
        < 1.2 * face.height.max(2.0 * face.point.distance(face.centre));

    let point = |point: Vec3| surface.to_model.transform_point3(point);
    let direction = |way: Vec3| surface.to_model.transform_vector3(way).normalize();
    let unit = surface.to_model.matrix3.y_axis.length();
    let mut lumps = lumps::lumps(skeleton, head, node, face, side);
    lumps
        .iter_mut()
        .flat_map(|lump| &mut lump.points)
        .for_each(|at| *at = point(*at));
    let mut thighs: Vec<_> = skeleton
        .thighs()
        .into_iter()
        .map(|(node, way)| (node, direction(way)))
        .collect();
    let mut eye_bones = face.eye_bones;
    if side < 0.0 {
        thighs.reverse();
        eye_bones = eye_bones.map(|[a, b]| [b, a]);
    }
    let figure = Figure {
        forward: direction(Vec3::Z * side),
        head: node,
        head_turns: head.turns && head.node == Some(node) && is_near_pivot,
        eye_bones,
        face: point(face.point),
        eye_spacing: unit * face.spacing,
        head_centre: point(face.centre),
        head_height: unit * face.height,
        body_radius: unit * body::radius(skeleton, head, face),
        height: unit * body::height(skeleton),
        thighs,
        limbs: limbs::find(skeleton, node, side),
        lumps,
        doubts: doubts
            .into_iter()
            .filter(|doubt| doubt.1)
            .map(|doubt| doubt.0)
            .collect(),
    };
    Some((score, figure))
}
