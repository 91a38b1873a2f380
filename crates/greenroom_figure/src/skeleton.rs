//! What each node carries, and which branches are limbs. The surface is centred on its mirror.

use std::iter::successors;

use glam::Vec3;

use crate::bounds::{Bounds, best, quantile, ramp};
use crate::surface::Surface;

/// Some of the surface.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mass {
    pub area: f32,
    pub bounds: Bounds,
    moment: Vec3,
    /// The area at positive X, less that at negative.
    lean: f32,
}

impl Mass {
    fn add(&mut self, other: Self) {
        self.area += other.area;
        self.bounds = self.bounds.with(other.bounds);
        self.moment += other.moment;
        self.lean += other.lean;
    }

    pub fn centre(&self) -> Vec3 {
        self.moment / self.area.max(1e-12)
    }

    pub fn is_one_sided(&self) -> bool {
        self.lean.abs() > 0.7 * self.area
    }
}

pub(crate) struct Skeleton<'a> {
    pub surface: &'a Surface<'a>,
    pub children: Vec<Vec<usize>>,
    /// What each node moves itself.
    pub own: Vec<Mass>,
    /// The same, with all below it.
    pub carried: Vec<Mass>,
    /// Of the middle of the figure, so without what it holds out to the side.
    pub floor: f32,
    pub height: f32,
    /// Whether it goes on all fours, or is otherwise longer than it is tall.
    pub is_long: bool,
    /// The first nodes of limbs that mirror each other, the one at positive X first.
    pub legs: Option<[usize; 2]>,
    pub arms: Option<[usize; 2]>,
}

impl<'a> Skeleton<'a> {
    pub fn new(surface: &'a Surface<'a>) -> Self {
        let mut own = vec![Mass::default(); surface.parents.len()];
        for triangle in &surface.triangles {
            let (corners, area) = (surface.corners(triangle), triangle.area);
            let centre = corners.iter().sum::<Vec3>() / 3.0;
            let (bounds, lean) = (Bounds::of(corners), area * centre.x.signum());
            own[triangle.owner].add(Mass {
                area,
                bounds,
                moment: area * centre,
                lean,
            });
        }
        let mut carried = own.clone();
        let mut children = vec![Vec::new(); own.len()];
        for (node, parent) in surface.parents.iter().enumerate().rev() {
            if let &Some(parent) = parent {
                let below = carried[node];
                carried[parent].add(below);
                children[parent].push(node);
            }
        }
        let points = || surface.samples.iter().map(|sample| sample.at);
        let half_width = quantile(points().map(|at| at.x.abs()), 0.7).unwrap_or(0.0);
        let middle = || points().filter(|at| at.x.abs() <= half_width);
        let bounds = Bounds::of(middle());
        let [back, front] =
            [0.04, 0.96].map(|share| quantile(middle().map(|at| at.z), share).unwrap_or(0.0));
        let height = bounds.size().y.max(1e-3);
        let is_long = front - back > 1.1 * height && front - back > 3.0 * half_width;
        let mut skeleton = Self {
            surface,
            children,
            own,
            carried,
            floor: bounds.min.y,
            height,
            is_long,
            legs: None,
            arms: None,
        };
        skeleton.find_limbs(front - back);
        skeleton
    }

    /// How far up the figure a height is, from 0 to 1.
    pub fn level(&self, y: f32) -> f32 {
        (y - self.floor) / self.height
    }

    /// The node, then those above it.
    pub fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(Some(node), |&node| self.surface.parents[node])
    }

    /// For each node, whether it is one of `tops` or below one.
    pub fn below(&self, tops: &[usize]) -> Vec<bool> {
        let mut below = vec![false; self.own.len()];
        for (node, parent) in self.surface.parents.iter().enumerate() {
            below[node] = tops.contains(&node) || parent.is_some_and(|parent| below[parent]);
        }
        below
    }

    /// The child that a limb goes on through.
    pub fn next(&self, node: usize) -> Option<usize> {
        let children = self.children[node].iter().copied();
        best(
            children.filter(|&child| self.carried[child].area > 0.0),
            |&child| self.carried[child].area,
        )
    }

    /// Whether the figure's arms or legs hang from this node.
    pub fn is_trunk(&self, node: usize) -> bool {
        let mut limbs = self.arms.iter().chain(&self.legs).flatten();
        limbs.any(|&limb| self.lineage(limb).any(|above| above == node))
    }

    /// The pairs of branches that leave the middle of the figure at mirrored places.
    fn branch_pairs(&self) -> Vec<[usize; 2]> {
        let Surface {
            parents, pivots, ..
        } = self.surface;
        let branches = |side: f32| {
            (0..parents.len()).filter(move |&node| {
                let mass = &self.carried[node];
                let leaves_the_middle =
                    parents[node].is_none_or(|parent| !self.carried[parent].is_one_sided());
                mass.area > 0.005 && mass.lean * side > 0.5 * mass.area && leaves_the_middle
            })
        };
        let others: Vec<usize> = branches(-1.0).collect();
        let pair = |a: usize| {
            let flip = Vec3::new(-1.0, 1.0, 1.0);
            let gap = |b: usize| pivots[a].distance(pivots[b] * flip);
            let near = others
                .iter()
                .copied()
                .filter(|&b| gap(b) < 0.08 * self.height);
            let unlike = |b: usize| {
                self.carried[a]
                    .centre()
                    .distance(self.carried[b].centre() * flip)
            };
            Some([a, best(near, |&b| -gap(b) - 0.3 * unlike(b))?])
        };
        branches(1.0).filter_map(pair).collect()
    }

    fn find_limbs(&mut self, length: f32) {
        let pairs = self.branch_pairs();
        let pivots = &self.surface.pivots;
        let both =
            |pair: &[usize; 2], score: &dyn Fn(usize) -> f32| score(pair[0]).min(score(pair[1]));
        let bottom = |node: usize| self.level(self.carried[node].bounds.min.y);
        let root = |node: usize| self.level(pivots[node].y);
        // Long arms and skirts come near the ground too, but from higher up or not as near.
        let as_leg = |node: usize| {
            ramp(bottom(node), 0.2, 0.0)
                * ramp(root(node), 0.04, 0.12)
                * self.carried[node].area.sqrt()
                / (0.2 + root(node)).powi(2)
        };
        let standing = || {
            pairs
                .iter()
                .copied()
                .filter(|pair| both(pair, &as_leg) > 0.0)
        };
        let legs = best(standing(), |pair| both(pair, &as_leg));
        let other_legs = legs.and_then(|[leg, _]| {
            let apart = |pair: &[usize; 2]| {
                (self.carried[pair[0]].centre().z - self.carried[leg].centre().z).abs()
            };
            best(
                standing().filter(|pair| {
                    both(pair, &|node| -bottom(node)) > -0.06 && apart(pair) > 0.3 * self.height
                }),
                apart,
            )
        });
        let hips = legs.map_or(0.0, |[leg, _]| root(leg));
        // Plaits and ears reach out too, but less far and from higher up.
        let as_arm = |node: usize| {
            let Mass { bounds, area, .. } = self.carried[node];
            let reach = bounds.max.x.max(-bounds.min.x) * area.min(0.05).sqrt();
            reach
                * ramp(bounds.size().max_element() / self.height, 0.1, 0.2)
                * ramp(root(node) - hips, 0.02, 0.15)
                * ramp(root(node), 1.0, 0.75)
        };
        let arms = pairs
            .iter()
            .copied()
            .filter(|pair| Some(*pair) != legs && both(pair, &as_arm) > 0.0);
        let mut arms: Vec<_> = arms.collect();
        arms.sort_by(|a, b| both(b, &as_arm).total_cmp(&both(a, &as_arm)));
        arms.truncate(8);
        let hangs_from_head = |pair: &[usize; 2]| {
            arms.iter().any(|lower| {
                let fork = self.surface.parents[lower[0]];
                root(lower[0]) < root(pair[0]) - 0.08
                    && both(lower, &as_arm) > 0.3 * both(pair, &as_arm)
                    && self
                        .lineage(pair[0])
                        .skip(2)
                        .any(|above| Some(above) == fork)
            })
        };
        let arms = arms.iter().copied().find(|pair| !hangs_from_head(pair));
        self.is_long |= other_legs.is_some() && length > 0.6 * self.height;
        (self.legs, self.arms) = (legs, if self.is_long { other_legs } else { arms });
    }

    /// A biped's upper legs, each with its direction; the one at positive X first.
    pub fn thighs(&self) -> Vec<(usize, Vec3)> {
        let pivots = &self.surface.pivots;
        let thigh = |leg: usize| {
            let length = self.carried[leg].bounds.size().max_element();
            let bones = successors(Some(leg), |&node| self.next(node)).map(|node| {
                (
                    node,
                    self.next(node)
                        .map_or(self.carried[node].centre(), |next| pivots[next])
                        - pivots[node],
                )
            });
            // Some rigs start a leg with a short or sideways bone from the pelvis to the hip.
            let mut bones = bones
                .take(4)
                .filter(|(_, bone)| bone.length() > 0.12 * length);
            bones.find_map(|(node, bone)| {
                Some((node, bone.try_normalize().filter(|way| way.x.abs() < 0.6)?))
            })
        };
        let legs = self.legs.filter(|_| !self.is_long).into_iter().flatten();
        legs.map(thigh).collect::<Option<_>>().unwrap_or_default()
    }
}
