//! The joints that a figure acts with, found by where they are and what they carry.

use std::iter::successors;

use glam::{FloatExt, Vec3};

use crate::bounds::{best, quantile};
use crate::names;
use crate::skeleton::Skeleton;

/// What of a figure can be moved. Any of it may be missing. Points are in model space, at rest.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Limbs {
    /// The nodes that bend a biped's trunk and leave its legs, from the waist up.
    pub spine: Vec<usize>,
    /// The jaw, if it is a node of its own.
    pub jaw: Option<usize>,
    /// A biped's left and right arms.
    pub arms: Option<[Arm; 2]>,
    /// The tail of something on all fours, from its root.
    pub tail: Vec<usize>,
    /// A point on one sole, and the node that carries it.
    pub sole: Option<(usize, Vec3)>,
    /// How far the body reaches to each side of its middle, where the hands hang.
    pub half_width: f32,
    /// How far the chest and belly reach in front of the shoulders.
    pub front: f32,
}

/// One arm.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// The collar bone.
    pub collar: Option<usize>,
    /// The node that turns at the shoulder.
    pub upper: usize,
    /// The node that turns at the elbow.
    pub fore: Option<usize>,
    /// The node that turns at the wrist.
    pub hand: Option<usize>,
    /// Each finger's joints from the knuckle, the forefinger first. The thumb is not among them.
    pub fingers: Vec<Vec<usize>>,
    /// The far end of the hand.
    pub tip: Vec3,
    /// Half of the forearm's thickness.
    pub radius: f32,
    /// Whether the hand holds something long.
    pub holds: bool,
}

/// `side` is the way along Z that the figure faces.
pub(crate) fn find(skeleton: &Skeleton, head: usize, side: f32) -> Limbs {
    let surface = skeleton.surface;
    let (in_head, nodes) = (skeleton.below(&[head]), &surface.model.nodes);
    let carries = |node: usize, other: usize| skeleton.lineage(other).any(|it| it == node);
    let mut limbs = Limbs {
        jaw: (0..nodes.len())
            .find(|&it| in_head[it] && it != head && names::is_jaw(&nodes[it].name)),
        sole: skeleton.legs.and_then(|[leg, _]| {
            let in_leg = skeleton.below(&[leg]);
            let samples = surface.samples.iter().filter(|it| in_leg[it.owner]);
            let lowest = best(samples, |it| -it.at.y)?;
            Some((lowest.owner, surface.to_model.transform_point3(lowest.at)))
        }),
        ..Limbs::default()
    };
    if skeleton.is_long {
        limbs.tail = tail(skeleton, head, side);
        return limbs;
    }
    let top = skeleton.arms.and_then(|[arm, _]| surface.parents[arm]);
    let is_above_legs = |&node: &usize| {
        let mut legs = skeleton.legs.iter().flatten();
        node != 0 && !legs.any(|&leg| carries(node, leg))
    };
    // With no legs to go by, the lowest nodes may carry a robe that stands on the ground.
    let is_off_the_ground = |&node: &usize| skeleton.level(surface.pivots[node].y) > 0.1;
    let trunk = skeleton
        .lineage(top.unwrap_or(head))
        .skip(usize::from(top.is_none()));
    limbs.spine = trunk
        .take_while(is_above_legs)
        .filter(is_off_the_ground)
        .collect();
    limbs.spine.reverse();

    let Some(mut roots) = skeleton.arms.filter(|arms| !carries(arms[0], head)) else {
        return limbs;
    };
    if side < 0.0 {
        roots.reverse();
    }
    let in_arms = skeleton.below(&roots);
    let shoulder = surface.pivots[roots[0]];
    let body = |low: f32, high: f32| {
        let band = shoulder.y.lerp(skeleton.floor, low)..shoulder.y.lerp(skeleton.floor, high);
        let samples = surface.samples.iter().filter(|it| !in_arms[it.owner]);
        samples
            .map(|it| it.at)
            .filter(move |at| band.contains(&at.y))
    };
    let across = |low, high| quantile(body(low, high).map(|at| at.x.abs()), 0.93).unwrap_or(0.0);
    let front = quantile(body(0.4, 0.05).map(|at| (at.z - shoulder.z) * side), 0.97);
    let unit = surface.to_model.matrix3.y_axis.length();
    (limbs.half_width, limbs.front) = (unit * across(0.5, 0.2), unit * front.unwrap_or(0.0));
    let chest = across(0.25, 0.05);
    limbs.arms = Some(roots.map(|root| arm(skeleton, root, chest, side)));
    limbs
}

fn is_joint(skeleton: &Skeleton, node: usize) -> bool {
    skeleton.surface.model.nodes[node].is_joint
}

/// The nodes from `root` to the end of its limb. A rigid part that hangs on a joint is no link.
fn chain(skeleton: &Skeleton, root: usize) -> Vec<usize> {
    let next = |&node: &usize| {
        let children = skeleton.children[node].iter().copied();
        let links = children.filter(|&it| is_joint(skeleton, it) || !is_joint(skeleton, node));
        best(links, |&it| skeleton.carried[it].area)
    };
    successors(Some(root), next).collect()
}

/// `chest` is half of the chest's width.
fn arm(skeleton: &Skeleton, root: usize, chest: f32, side: f32) -> Arm {
    let (surface, pivots) = (skeleton.surface, &skeleton.surface.pivots);
    let mut links = chain(skeleton, root);
    // What a skinned hand holds is a rigid part.
    let in_arm = skeleton.below(&[root]);
    let triangles = surface.triangles.iter().filter(|it| in_arm[it.owner]);
    let all = Vec::from_iter(triangles.flat_map(|triangle| {
        let node = surface.model.parts[triangle.part].nodes.first();
        let node = node.and_then(|&it| surface.model.nodes.get(it as usize));
        (surface.corners(triangle)).map(|at| (at, node.is_some_and(|it| it.is_joint)))
    }));
    let is_skinned = all.iter().any(|it| it.1);
    let own = Vec::from_iter(all.iter().filter(|it| it.1 == is_skinned).map(|it| it.0));

    // A collar bone starts inside the chest or is short, and an arm of two bones lies beyond it.
    let whole = own
        .iter()
        .map(|at| at.distance(pivots[root]))
        .fold(0.0, f32::max);
    let is_collar = |next: Vec3| {
        let is_inside = pivots[root].x.abs() < 0.55 * chest && next.x.abs() < 1.7 * chest;
        is_inside || next.distance(pivots[root]) < 0.2 * whole
    };
    let is_named = links.len() > 1 && names::is_collar(&surface.model.nodes[root].name);
    let collar = is_named || (links.len() > 2 && is_collar(pivots[links[1]]));
    let collar = collar.then(|| links.remove(0));
    let upper = links[0];
    let reach = |at: &Vec3| at.distance(pivots[upper]);
    let length = own.iter().map(reach).fold(1e-6, f32::max);
    let end = Vec::from_iter(own.iter().copied().filter(|at| reach(at) > 0.85 * length));
    let middle = end.iter().sum::<Vec3>() / end.len().max(1) as f32;
    let tip = pivots[upper] + (middle - pivots[upper]).normalize_or(Vec3::NEG_Y) * length;

    let nearest = |share: f32, range: std::ops::Range<f32>| {
        let at = |node: usize| reach(&pivots[node]) / length;
        let within = links.iter().copied().filter(|&it| range.contains(&at(it)));
        best(within, |&it| -(at(it) - share).abs())
    };
    let limbs_of = |node: usize| {
        let goes_on = |&it: &usize| is_joint(skeleton, it) && chain(skeleton, it).len() > 1;
        Vec::from_iter(skeleton.children[node].iter().copied().filter(goes_on))
    };
    let fore = nearest(0.42, 0.22..0.62);
    // Where fingers grow straight from the forearm, the nearest of them is no wrist.
    let is_alone = |&it: &usize| surface.parents[it].is_some_and(|up| limbs_of(up).len() < 3);
    let hand = fore.and(nearest(0.6, 0.6..0.93)).filter(is_alone);

    let palm = links
        .iter()
        .map(|&it| limbs_of(it))
        .find(|it| it.len() >= 3);
    let mut fingers = palm.unwrap_or_default();
    // With the palms down or inward, the thumb ends furthest forward.
    let ahead = |&finger: &usize| skeleton.carried[finger].centre().z * side;
    fingers.sort_by(|a, b| ahead(b).total_cmp(&ahead(a)));
    if let Some((&mut thumb, others)) = fingers.split_first_mut() {
        let gap = |&finger: &usize| pivots[finger].distance(skeleton.carried[thumb].centre());
        others.sort_by(|a, b| gap(a).total_cmp(&gap(b)));
    }
    let knuckles = |&finger: &usize| {
        let mut joints = chain(skeleton, finger);
        joints.retain(|&it| skeleton.carried[it].area > 0.0);
        joints.split_off(joints.len().saturating_sub(3))
    };

    let line = (tip - pivots[upper]).normalize_or_zero();
    let is_forearm = |at: &Vec3| (0.5..0.8).contains(&(reach(at) / length));
    let samples = surface.samples.iter().filter(|it| in_arm[it.owner]);
    let forearm = samples.map(|it| it.at).filter(is_forearm);
    let aside = forearm.map(|at| (at - pivots[upper]).reject_from_normalized(line).length());
    let unit = surface.to_model.matrix3.y_axis.length();
    Arm {
        collar,
        upper,
        fore,
        hand,
        fingers: fingers.iter().skip(1).map(knuckles).collect(),
        tip: surface.to_model.transform_point3(tip),
        radius: unit
            * quantile(aside, 0.3)
                .unwrap_or(0.0)
                .clamp(0.05 * length, 0.2 * length),
        holds: all.iter().any(|it| reach(&it.0) > 1.15 * length),
    }
}

/// The branch in the middle of the body that reaches furthest back.
fn tail(skeleton: &Skeleton, head: usize, side: f32) -> Vec<usize> {
    let is_trunk =
        |node: usize| skeleton.is_trunk(node) || skeleton.lineage(head).any(|it| it == node);
    let roots = (0..skeleton.own.len()).filter(|&node| {
        let (mass, parent) = (&skeleton.carried[node], skeleton.surface.parents[node]);
        mass.area > 0.0
            && !mass.is_one_sided()
            && is_joint(skeleton, node)
            && !is_trunk(node)
            && parent.is_some_and(is_trunk)
    });
    let back = |&node: &usize| -skeleton.carried[node].centre().z * side;
    let root = best(roots, back).filter(|root| back(root) > 0.0);
    root.map(|root| chain(skeleton, root)).unwrap_or_default()
}
