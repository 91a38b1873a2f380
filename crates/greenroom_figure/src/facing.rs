//! What the body says about which way along Z is forward. Positive votes are for +Z.

use glam::Vec3;

use crate::bounds::{Bounds, quantile};
use crate::names;
use crate::skeleton::Skeleton;

pub(crate) fn body_vote(skeleton: &Skeleton) -> f32 {
    let build = if skeleton.is_long {
        0.5 * higher_end(skeleton) + 0.3 * shoulders(skeleton)
    } else {
        0.15 * knees(skeleton)
    };
    build + 0.45 * toes(skeleton) + 0.25 * named_sides(skeleton)
}

/// glTF's convention, which settles a tie and is no evidence.
pub(crate) fn convention(skeleton: &Skeleton) -> f32 {
    0.08 * skeleton
        .surface
        .to_model
        .transform_vector3(Vec3::Z)
        .normalize_or_zero()
        .z
}

fn vote(value: f32, full: f32) -> f32 {
    (value / full).clamp(-1.0, 1.0)
}

/// Feet reach further ahead of the ankles than behind.
fn toes(skeleton: &Skeleton) -> f32 {
    let surface = skeleton.surface;
    let limbs: Vec<usize> = skeleton.arms.into_iter().flatten().collect();
    let in_arm = skeleton.below(&limbs);
    let in_leg = skeleton.legs.map(|legs| skeleton.below(&legs));
    let hips = skeleton.legs.map_or(0.4, |[leg, _]| {
        skeleton.level(surface.pivots[leg].y).max(0.25)
    });
    let middle = |low: f32, high: f32, of: &dyn Fn(usize) -> bool| {
        let samples = surface
            .samples
            .iter()
            .filter(|s| of(s.owner) && (low..high).contains(&(skeleton.level(s.at.y) / hips)));
        let depths = || samples.clone().map(|sample| sample.at.z);
        Some(quantile(depths(), 0.04)?.midpoint(quantile(depths(), 0.96)?))
    };
    let leg = |node: usize| in_leg.as_ref().is_none_or(|in_leg| in_leg[node]);
    // Feet may hang from the root and not from the legs.
    let soles = middle(-0.1, 0.07, &leg).or_else(|| middle(-0.1, 0.07, &|node| !in_arm[node]));
    soles
        .zip(middle(0.18, 0.32, &leg))
        .map_or(0.0, |(soles, shins)| {
            vote(soles - shins, 0.02 * skeleton.height)
        })
}

/// Riggers bend a knee a little, so that it knows which way to fold.
fn knees(skeleton: &Skeleton) -> f32 {
    let pivots = &skeleton.surface.pivots;
    let bend = |(hip, _): (usize, Vec3)| {
        let knee = skeleton.next(hip)?;
        Some(pivots[knee].z - pivots[hip].z.midpoint(pivots[skeleton.next(knee)?].z))
    };
    vote(
        skeleton.thighs().into_iter().filter_map(bend).sum(),
        0.02 * skeleton.height,
    )
}

/// Whoever faces +Z has their left at +X. Some rigs are named from the viewer's side, so this is weak.
fn named_sides(skeleton: &Skeleton) -> f32 {
    let nodes = skeleton.surface.model.nodes.iter().zip(&skeleton.carried);
    let sided = nodes.filter(|(_, mass)| mass.is_one_sided());
    vote(
        sided
            .map(|(node, mass)| names::side(&node.name) * mass.centre().x.signum())
            .sum(),
        4.0,
    )
}

/// An animal's head is as a rule higher and thicker than its tail.
fn higher_end(skeleton: &Skeleton) -> f32 {
    let points = || skeleton.surface.samples.iter().map(|sample| sample.at);
    let whole = Bounds::of(points());
    let [ahead, behind] = [whole.max.z, whole.min.z]
        .map(|end| Bounds::of(points().filter(|at| (at.z - end).abs() < 0.17 * whole.size().z)));
    0.4 * vote(ahead.max.y - behind.max.y, 0.3 * skeleton.height)
        + 0.6
            * vote(
                ahead.size().x - behind.size().x,
                0.4 * ahead.size().x.max(behind.size().x) + 1e-6,
            )
}

/// A skeleton starts at the hips, so the forelegs are further down it than the hind.
fn shoulders(skeleton: &Skeleton) -> f32 {
    skeleton
        .arms
        .zip(skeleton.legs)
        .map_or(0.0, |([a, _], [b, _])| {
            let deeper = skeleton.lineage(a).count() as f32 - skeleton.lineage(b).count() as f32;
            vote(deeper, 1.0)
                * (skeleton.carried[a].centre().z - skeleton.carried[b].centre().z).signum()
        })
}
