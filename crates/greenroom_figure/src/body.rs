//! The body's size, without the reach of its arms or what they hold.

use glam::Vec3;

use crate::bounds::{Bounds, quantile};
use crate::face::Face;
use crate::head::Head;
use crate::picture::Picture;
use crate::skeleton::Skeleton;

pub(crate) fn height(skeleton: &Skeleton) -> f32 {
    let arms = skeleton.arms.filter(|_| !skeleton.is_long);
    let in_arm = skeleton.below(arms.as_ref().map_or(&[], |arms| arms));
    let masses = skeleton
        .own
        .iter()
        .zip(in_arm)
        .filter(|(_, in_arm)| !in_arm);
    masses
        .fold(Bounds::default(), |all, (mass, _)| all.with(mass.bounds))
        .size()
        .y
}

/// Half of the shoulders' width.
pub(crate) fn radius(skeleton: &Skeleton, head: &Head, face: &Face) -> f32 {
    let surface = skeleton.surface;
    if skeleton.is_long {
        let body = surface
            .samples
            .iter()
            .filter(|s| !head.contains(s.owner, s.at));
        return quantile(body.map(|sample| sample.at.x.abs()), 0.95).unwrap_or(0.5 * face.height);
    }
    let is_all_head = head
        .node
        .map_or(head.limits.min.y < skeleton.floor, |node| {
            skeleton.is_trunk(node)
        });
    let top = face.point.y + if is_all_head { 0.3 } else { -0.4 } * face.height;
    let waist = top - 0.45 * (top - skeleton.floor);
    let from_joints = skeleton.arms.and_then(|arms| {
        let in_arm = skeleton.below(&arms);
        let trunk = surface.samples.iter().filter(|s| {
            !in_arm[s.owner]
                && (is_all_head || !head.members[s.owner])
                && (waist..top).contains(&s.at.y)
        });
        let trunk = quantile(trunk.map(|sample| sample.at.x.abs()), 0.9)?;
        // An arm may start with a collar bone, whose far end is the shoulder.
        let out = |node: usize| surface.pivots[node].x.abs();
        let beyond = skeleton
            .next(arms[0])
            .filter(|&next| out(arms[0]) < 0.45 * trunk && out(next) < 1.8 * trunk);
        Some(trunk.max(1.2 * out(beyond.unwrap_or(arms[0]))))
    });
    from_joints.unwrap_or_else(|| {
        let half = 0.5 * skeleton.height;
        let frame = Bounds {
            min: Vec3::new(-half, waist, 0.0),
            max: Vec3::new(half, top, 0.0),
        };
        let outline = Picture::new(surface, frame, Vec3::Z, |_| true);
        let spans = (0..outline.height)
            .map(|y| outline.span(outline.width / 2, y))
            .filter(|&span| span > 0.0);
        // Outstretched arms widen only some of the rows.
        0.57 * outline.step * quantile(spans, 0.4).unwrap_or(1.0)
    })
}
