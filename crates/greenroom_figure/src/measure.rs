//! Weighs each possible head, facing each way, and measures the likeliest.

use glam::Vec3;

use crate::bounds::best;
use crate::figure::{Doubt, Figure};
use crate::model::Model;
use crate::skeleton::Skeleton;
use crate::surface::Surface;
use crate::{body, face, facing, head, lumps, mirror};

/// Measures a character, or gives `None` if the model has no nodes or no surface.
///
/// The same model always gives the same figure, and no model makes it panic. It takes too long for
/// a frame, so call it off the main thread.
pub fn measure(model: &Model) -> Option<Figure> {
    let surface = Surface::new(model)?;
    let forward = model
        .forward
        .and_then(|forward| forward.with_y(0.0).try_normalize());
    let mut first = None;
    for mirror in mirror::mirrors(&surface, forward) {
        let mut surface = surface.clone();
        surface.transform(mirror.centring());
        match measure_centred(&surface, forward.is_some()) {
            Some(figure) if !figure.doubts.contains(&Doubt::Eyes) => return Some(figure),
            figure => first = first.or(figure),
        }
    }
    first
}

/// Measures a surface whose mirror is the plane `x = 0`.
fn measure_centred(surface: &Surface, faces_z: bool) -> Option<Figure> {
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
            if let Some(face) = face::look(skeleton, head, side) {
                let score = head.belief + 1.5 * face.evidence + 0.3 * face.nose + 0.5 * side * vote;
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
        .unwrap_or_else(|| surface.owner_near(face.centre));
    let doubts = [
        (
            Doubt::Head,
            given.is_none() && head.belief + face.evidence < 0.95,
        ),
        (Doubt::Eyes, face.evidence == 0.0),
        (
            Doubt::Forward,
            guesses
                .iter()
                .any(|other| other.2 != side && other.0 > score - 0.2),
        ),
    ];
    let is_near_pivot = surface.pivots[node].distance(face.centre) < 2.0 * face.height;
    let is_body = skeleton.carried[node].area > 0.9
        || (skeleton.is_trunk(node) && skeleton.carried[node].area > 0.6);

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
    Some(Figure {
        forward: direction(Vec3::Z * side),
        head: node,
        head_turns: head.node.is_some() && is_near_pivot && !is_body,
        eye_bones,
        face: point(face.point),
        eye_spacing: unit * face.spacing,
        head_centre: point(face.centre),
        head_height: unit * face.height,
        body_radius: unit * body::radius(skeleton, head, face),
        height: unit * body::height(skeleton),
        thighs,
        lumps,
        doubts: doubts
            .into_iter()
            .filter(|doubt| doubt.1)
            .map(|doubt| doubt.0)
            .collect(),
    })
}
