//! The places where the head might be. The one that shows a face is chosen later.

use std::iter::successors;

use glam::{Vec2, Vec3};

use crate::bounds::{Bounds, best, quantile, ramp};
use crate::names;
use crate::picture::Picture;
use crate::skeleton::{Mass, Skeleton};

pub(crate) struct Head {
    /// None if the head has no node of its own, and is only a place on the body.
    pub node: Option<usize>,
    /// Whether turning that node turns the whole head, and not the body.
    pub turns: bool,
    /// For each node, whether what it moves within `limits` is part of the head.
    pub members: Vec<bool>,
    pub limits: Bounds,
    /// The way along Z that the figure must face, if this is its head.
    pub side: Option<f32>,
    /// How likely it is before its face is looked at. From 1 up, it needs no face to be believed.
    pub belief: f32,
}

pub(crate) fn candidates(skeleton: &Skeleton) -> Vec<Head> {
    let surface = skeleton.surface;
    if let Some(given) = surface.model.head.filter(|&node| node < skeleton.own.len()) {
        let is_empty = skeleton.carried[given].area == 0.0;
        let node = if is_empty {
            surface.owner_near(surface.pivots[given])
        } else {
            given
        };
        if skeleton.carried[node].area < 0.9 {
            return vec![Head::on(skeleton, node, 2.0)];
        }
    } else if let Some(node) = named(skeleton) {
        return vec![Head::on(skeleton, node, 2.0)];
    }
    let mut heads = Vec::new();
    if skeleton.is_long {
        for side in [1.0, -1.0] {
            let nodes = chain_end(skeleton, Vec3::new(0.0, 0.5, side));
            let on_nodes = nodes
                .iter()
                .zip([1.0, 0.7])
                .map(|(&node, belief)| Head::on(skeleton, node, belief));
            let ends = on_nodes.chain(nodes.is_empty().then(|| end_of_body(skeleton, side)));
            heads.extend(ends.map(|head| Head {
                side: Some(side),
                ..head
            }));
        }
        return heads;
    }
    let nodes = chain_end(skeleton, Vec3::Y);
    let beliefs = [if skeleton.arms.is_some() { 1.0 } else { 0.7 }, 0.5];
    heads.extend(
        nodes
            .iter()
            .zip(beliefs)
            .map(|(&node, belief)| Head::on(skeleton, node, belief)),
    );
    // A face may be on a trunk that is most of the figure, and what is above that an aerial or a hat.
    let has_limbs = skeleton.arms.or(skeleton.legs).is_some();
    let is_small_above = nodes.iter().all(|&node| skeleton.carried[node].area < 0.2);
    let trunk = best(0..skeleton.own.len(), |&node| skeleton.own[node].area).filter(|&node| {
        let size = skeleton.own[node].bounds.size() / skeleton.height;
        has_limbs && is_small_above && size.y > 0.4 && size.x > 0.4
    });
    heads.extend(trunk.map(|node| Head::on(skeleton, node, 0.6)));
    if skeleton.arms.is_none() || heads.is_empty() {
        heads.extend(above_necks(skeleton));
    }
    heads
}

impl Head {
    fn on(skeleton: &Skeleton, node: usize, belief: f32) -> Self {
        let surface = skeleton.surface;
        let mut members = skeleton.below(&[node]);
        let limbs: Vec<usize> = skeleton
            .arms
            .into_iter()
            .chain(skeleton.legs)
            .flatten()
            .collect();
        let in_limb = skeleton.below(&limbs);
        let Mass { area, bounds, .. } = skeleton.carried[node];
        let is_trunk = area > 0.9 || (skeleton.is_trunk(node) && area > 0.45);
        let mut near = bounds.grown(0.3 * skeleton.own[node].bounds.size().x);
        near.min.y = bounds
            .min
            .y
            .max(surface.pivots[node].y.min(bounds.centre().y));
        let mut loose = 0.0;
        for (other, member) in members.iter_mut().enumerate() {
            // Some rigs hang the face's bones, or the eyes' meshes, from somewhere else.
            let own = &skeleton.own[other];
            let is_inside = own.area > 0.0
                && near.contains(own.centre())
                && own.bounds.min.y > near.min.y - 0.2 * near.size().y;
            if in_limb[other] {
                *member &= !is_trunk;
            } else if is_inside
                && !*member
                && skeleton.lineage(node).take(3).all(|above| above != other)
            {
                *member = true;
                loose += own.area;
            }
        }
        let turns = !is_trunk && loose < 0.1 * area;
        Self {
            node: Some(node),
            turns,
            members,
            limits: Bounds::EVERYWHERE,
            side: None,
            belief,
        }
    }

    fn within(skeleton: &Skeleton, limits: Bounds, belief: f32) -> Self {
        Self {
            node: None,
            turns: false,
            members: vec![true; skeleton.own.len()],
            limits,
            side: None,
            belief,
        }
    }

    pub fn contains(&self, owner: usize, point: Vec3) -> bool {
        self.members[owner] && self.limits.contains(point)
    }
}

/// The node that is called the head, and carries something that could be one.
fn named(skeleton: &Skeleton) -> Option<usize> {
    let nodes = &skeleton.surface.model.nodes;
    let could_be = |&node: &usize| {
        let mass = &skeleton.carried[node];
        let is_placed = skeleton.is_long || skeleton.level(mass.bounds.max.y) > 0.6;
        (0.004..0.9).contains(&mass.area)
            && is_placed
            && !mass.is_one_sided()
            && names::is_head(&nodes[node].name)
    };
    // Of a control and the joint below it, which carry the same, the joint is the one that clips move.
    best((0..nodes.len()).filter(could_be), |&node| {
        let is_moving = nodes[node].is_joint && skeleton.own[node].area > 0.0;
        skeleton.carried[node].area * if is_moving { 1.2 } else { 1.0 }
    })
}

/// Follows the skeleton to the figure's end in `direction`, and gives the one or two likeliest heads on the way.
fn chain_end(skeleton: &Skeleton, direction: Vec3) -> Vec<usize> {
    let surface = skeleton.surface;
    let along = || {
        surface
            .samples
            .iter()
            .map(|sample| sample.at.dot(direction))
    };
    let [start, end] = [0.02, 0.99].map(|share| quantile(along(), share).unwrap_or(0.0));
    let mut pull = vec![0.0; skeleton.own.len()];
    for sample in &surface.samples {
        let central = ramp(sample.at.x.abs() / skeleton.height, 0.2, 0.03);
        pull[sample.owner] += central * ramp(sample.at.dot(direction), start, end).powi(8);
    }
    for (node, parent) in surface.parents.iter().enumerate().rev() {
        if let &Some(parent) = parent {
            pull[parent] += pull[node];
        }
    }
    let strongest = |nodes: &[usize]| {
        best(
            nodes.iter().copied().filter(|&node| pull[node] > 0.0),
            |&node| pull[node],
        )
    };
    let roots: Vec<usize> = (0..pull.len())
        .filter(|&node| surface.parents[node].is_none())
        .collect();
    let chain: Vec<usize> = successors(strongest(&roots), |&node| {
        strongest(&skeleton.children[node])
    })
    .collect();

    // Each link stands for what it carries, less what the next does: so a head counts its jaw and hair.
    let area = |index: usize| {
        chain
            .get(index)
            .map_or(0.0, |&node| skeleton.carried[node].area)
    };
    let first = chain
        .partition_point(|&node| skeleton.is_trunk(node) || skeleton.carried[node].area > 0.85);
    let links =
        (first..chain.len()).filter(|&index| !skeleton.carried[chain[index]].is_one_sided());
    let mut links: Vec<(usize, f32)> = links
        .map(|index| (chain[index], area(index) - area(index + 1)))
        .collect();
    let largest = links.iter().map(|link| link.1).fold(0.01, f32::max);
    if skeleton.is_long || skeleton.arms.is_none() {
        // Nothing says where the neck starts, or it may be larger than the head: take the last large link.
        links.reverse();
    } else if let Some(neck) = links.iter().position(|link| link.1 > 0.35 * largest) {
        let width = |link: &(usize, f32)| skeleton.own[link.0].bounds.size().x;
        let is_neck = links.get(neck + 1).is_some_and(|next| {
            next.1 > links[neck].1 && width(next) > width(&links[neck]) && links[neck].1 < 0.03
        });
        links.drain(..neck + usize::from(is_neck));
    }
    let large = links.into_iter().filter(|link| link.1 > 0.3 * largest);
    large.map(|link| hinge(skeleton, link.0)).take(2).collect()
}

/// A rigid head is often a mesh below an empty, which is what turns.
fn hinge(skeleton: &Skeleton, node: usize) -> usize {
    let nodes = &skeleton.surface.model.nodes;
    let is_hinge = |&parent: &usize| {
        let is_little_more = skeleton.carried[parent].area < 1.5 * skeleton.carried[node].area;
        !nodes[node].is_joint
            && skeleton.own[parent].area == 0.0
            && is_little_more
            && !skeleton.is_trunk(parent)
    };
    skeleton.surface.parents[node]
        .filter(is_hinge)
        .unwrap_or(node)
}

/// The upper part of one end of an animal with no skeleton.
fn end_of_body(skeleton: &Skeleton, side: f32) -> Head {
    let points = || skeleton.surface.samples.iter().map(|sample| sample.at);
    let mut limits = Bounds::of(points()).grown(0.01);
    let rest = 0.78 * limits.size().z;
    if side > 0.0 {
        limits.min.z += rest
    } else {
        limits.max.z -= rest
    }
    let end = Bounds::of(points().filter(|&at| limits.contains(at)));
    limits.min.y = end.max.y - 1.2 * limits.size().z;
    Head::within(skeleton, limits, 0.5)
}

/// What is above each narrowing of the outline, and last of all as much of the figure as has a head's proportions.
fn above_necks(skeleton: &Skeleton) -> Vec<Head> {
    let mut frame = Bounds::of(skeleton.surface.samples.iter().map(|sample| sample.at));
    (frame.min.x, frame.max.x) = (-0.5 * skeleton.height, 0.5 * skeleton.height);
    let outline = Picture::new(skeleton.surface, frame, Vec3::Z, |_| true);
    let spans: Vec<f32> = (0..outline.height)
        .map(|y| outline.span(outline.width / 2, y))
        .collect();
    let widest = |rows: &[f32]| rows.iter().copied().fold(1.0, f32::max);
    let height = |row: usize| outline.point(Vec2::Y * row as f32, 0.0).y;
    let narrowing = |row: usize| {
        let (span, level) = (spans[row].max(1.0), skeleton.level(height(row)));
        let (above, below) = (
            widest(&spans[row..]),
            widest(&spans[row.saturating_sub(12)..=row]),
        );
        let pinch = (above / span).min(1.5).ln() + 0.5 * (below / span).min(2.5).ln();
        // Arms above it make it a waist.
        let is_squat = ramp(
            above * outline.step / ((1.0 - level) * skeleton.height),
            2.4,
            1.5,
        );
        (pinch - 0.001 * span) * ramp(level, 0.2, 0.4) * level * ramp(level, 0.94, 0.89) * is_squat
    };
    let mut necks: Vec<(usize, f32)> = (0..spans.len()).map(|row| (row, narrowing(row))).collect();
    let mut heads = Vec::new();
    while let Some((row, score)) =
        best(necks.iter().copied(), |neck| neck.1).filter(|neck| neck.1 > 0.08 && heads.len() < 3)
    {
        necks.retain(|neck| neck.0.abs_diff(row) > 9);
        // A chin hangs in front of the neck, so start from the neck's foot.
        let row = (row.saturating_sub(4)..row)
            .rev()
            .take_while(|&lower| spans[lower] <= 1.25 * spans[row])
            .last()
            .unwrap_or(row);
        let half_width = 0.5 * outline.step * (widest(&spans[row..]) + 4.0);
        let limits = Bounds {
            min: Vec3::new(-half_width, height(row), f32::MIN),
            max: Vec3::MAX.with_x(half_width),
        };
        heads.push(Head::within(skeleton, limits, 0.5 + score));
    }
    let mut top = Bounds::EVERYWHERE;
    top.min.y = frame.max.y - 1.4 * outline.step * widest(&spans);
    heads.push(Head::within(skeleton, top, 0.4));
    heads
}
