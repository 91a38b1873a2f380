//! The model with its faults left out, about one unit across, and dotted with even samples.

use glam::{Affine3A, Vec3};

use crate::bounds::{Bounds, best};
use crate::model::Model;

const SAMPLES: usize = 10_000;

pub(crate) struct Surface<'a> {
    pub model: &'a Model,
    pub points: Vec<Vec3>,
    pub triangles: Vec<Triangle>,
    pub samples: Vec<Sample>,
    pub parents: Vec<Option<usize>>,
    pub pivots: Vec<Vec3>,
    pub to_model: Affine3A,
    /// Where each part's vertices start in `points`.
    starts: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Triangle {
    pub corners: [usize; 3],
    pub part: usize,
    /// The node that moves it.
    pub owner: usize,
    /// Shared by the triangles of a part that are joined to each other.
    pub island: usize,
    /// Its share of the whole surface.
    pub area: f32,
}

#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub at: Vec3,
    pub owner: usize,
}

impl<'a> Surface<'a> {
    pub fn new(model: &'a Model) -> Option<Self> {
        let nodes = model.nodes.iter().enumerate();
        let parents: Vec<_> = nodes
            .map(|(index, node)| node.parent.filter(|&p| p < index))
            .collect();
        let pivots = model
            .nodes
            .iter()
            .map(|node| Vec3::from(node.rest.translation));
        let mut surface = Self {
            model,
            points: Vec::new(),
            triangles: Vec::new(),
            samples: Vec::new(),
            parents,
            pivots: pivots
                .map(|at| if is_sane(at) { at } else { Vec3::ZERO })
                .collect(),
            to_model: Affine3A::IDENTITY,
            starts: Vec::new(),
        };
        surface.gather();
        let bounds = Bounds::of(surface.triangles.iter().flat_map(|t| surface.corners(t)));
        let size = bounds.size().max_element();
        if model.nodes.is_empty() || size < 1e-9 {
            return None;
        }
        surface.transform(
            Affine3A::from_scale(Vec3::splat(1.0 / size))
                * Affine3A::from_translation(-bounds.centre()),
        );
        surface.sample();
        (!surface.samples.is_empty()).then_some(surface)
    }

    pub fn corners(&self, triangle: &Triangle) -> [Vec3; 3] {
        triangle.corners.map(|corner| self.points[corner])
    }

    pub fn colour(&self, triangle: &Triangle, blend: Vec3) -> (Vec3, bool) {
        let corners = triangle
            .corners
            .map(|corner| corner - self.starts[triangle.part]);
        self.model.parts[triangle.part].colour(corners, blend)
    }

    pub fn transform(&mut self, by: Affine3A) {
        let samples = self.samples.iter_mut().map(|sample| &mut sample.at);
        for point in self
            .points
            .iter_mut()
            .chain(&mut self.pivots)
            .chain(samples)
        {
            *point = by.transform_point3(*point);
        }
        self.to_model *= by.inverse();
    }

    /// For each node, the one that really moves it: a hat's joint, or the node above a bare mesh.
    fn movers(&self) -> Vec<usize> {
        let nodes = &self.model.nodes;
        let mut movers: Vec<usize> = Vec::with_capacity(nodes.len());
        for (index, node) in nodes.iter().enumerate() {
            let is_own = node.is_joint || self.model.head == Some(index);
            let carrier = self.parents[index].filter(|&parent| {
                let rest = nodes[parent].rest;
                let tolerance = 1e-5 * rest.matrix3.x_axis.length();
                !is_own
                    && (nodes[movers[parent]].is_joint || rest.abs_diff_eq(node.rest, tolerance))
            });
            movers.push(carrier.map_or(index, |parent| movers[parent]));
        }
        movers
    }

    fn gather(&mut self) {
        let movers = self.movers();
        for (index, part) in self.model.parts.iter().enumerate() {
            let start = self.points.len();
            self.starts.push(start);
            self.points.extend(&part.positions);
            let sound = |&corner: &u32| {
                part.positions
                    .get(corner as usize)
                    .is_some_and(|&p| is_sane(p))
            };
            let triangles = part.triangles.iter().filter(|t| t.iter().all(sound));
            let triangles: Vec<_> = triangles.map(|t| t.map(|corner| corner as usize)).collect();
            let islands = islands(&part.positions, &triangles);
            let mover = |corner: usize| movers.get(*part.nodes.get(corner)? as usize).copied();
            self.triangles.extend(triangles.into_iter().map(|corners| {
                let [a, b, c] = corners.map(|corner| mover(corner).unwrap_or(0));
                Triangle {
                    corners: corners.map(|corner| start + corner),
                    part: index,
                    owner: if b == c { b } else { a },
                    island: start + islands[corners[0]],
                    area: 0.0,
                }
            }));
        }
    }

    /// Samples by area, so that a finely modelled buckle weighs no more than a plain one.
    fn sample(&mut self) {
        let areas = self.triangles.iter().map(|triangle| {
            let [a, b, c] = self.corners(triangle);
            f64::from((b - a).cross(c - a).length())
        });
        let areas: Vec<f64> = areas.collect();
        let whole: f64 = areas.iter().sum();
        if whole < 1e-9 {
            return;
        }
        let mut due = 0.0;
        for (index, area) in areas.into_iter().enumerate() {
            self.triangles[index].area = (area / whole) as f32;
            due += area / whole * SAMPLES as f64;
            while (self.samples.len() as f64) + 0.5 < due {
                let triangle = &self.triangles[index];
                let [a, b, c] = self.corners(triangle);
                // Multiples of these two irrationals spread evenly over a square.
                let [u, v] = [0.754_877_7, 0.569_840_3]
                    .map(|step: f32| (step * self.samples.len() as f32).fract());
                let (u, v) = if u + v > 1.0 {
                    (1.0 - u, 1.0 - v)
                } else {
                    (u, v)
                };
                self.samples.push(Sample {
                    at: a + u * (b - a) + v * (c - a),
                    owner: triangle.owner,
                });
            }
        }
    }

    /// The node that moves the surface nearest to `point`.
    pub fn owner_near(&self, point: Vec3) -> usize {
        best(&self.samples, |sample| -sample.at.distance_squared(point))
            .map_or(0, |sample| sample.owner)
    }
}

/// Finite, and small enough that a transform's determinant is too.
fn is_sane(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(1e9)).all()
}

/// For each vertex, one that stands for all that it is joined to, by triangles or by lying at one place.
fn islands(positions: &[Vec3], triangles: &[[usize; 3]]) -> Vec<usize> {
    fn root(links: &mut [usize], mut vertex: usize) -> usize {
        while links[vertex] != vertex {
            links[vertex] = links[links[vertex]];
            vertex = links[vertex];
        }
        vertex
    }
    let key = |at: &Vec3| (*at + 0.0).to_array().map(f32::to_bits);
    let mut sorted: Vec<_> = positions.iter().map(key).zip(0..).collect();
    sorted.sort_unstable();
    let twins = sorted
        .windows(2)
        .filter(|w| w[0].0 == w[1].0)
        .map(|w| (w[0].1, w[1].1));
    let mut links: Vec<usize> = (0..positions.len()).collect();
    for (a, b) in twins.chain(triangles.iter().flat_map(|&[a, b, c]| [(a, b), (a, c)])) {
        let (a, b) = (root(&mut links, a), root(&mut links, b));
        links[a.max(b)] = a.min(b);
    }
    (0..positions.len())
        .map(|vertex| root(&mut links, vertex))
        .collect()
}
