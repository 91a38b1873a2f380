//! Geometry for cutting a surface into convex pieces.

use glam::Vec3;

use crate::bounds::Bounds;
use crate::surface::Surface;

/// Through the faces, edges and corners of a cube.
const AXES: [[f32; 3]; 13] = [
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 0.0, 1.0],
    [1.0, 1.0, 0.0],
    [1.0, -1.0, 0.0],
    [1.0, 0.0, 1.0],
    [1.0, 0.0, -1.0],
    [0.0, 1.0, 1.0],
    [0.0, 1.0, -1.0],
    [1.0, 1.0, 1.0],
    [1.0, 1.0, -1.0],
    [1.0, -1.0, 1.0],
    [1.0, -1.0, -1.0],
];

pub(crate) fn along_axes(point: Vec3) -> [f32; 13] {
    AXES.map(|axis| point.dot(axis.into()))
}

/// The polygon that is left of a triangle within a box.
pub(crate) fn clip(triangle: [Vec3; 3], cell: Bounds) -> Vec<Vec3> {
    let mut polygon = triangle.to_vec();
    for axis in 0..3 {
        for (limit, inward) in [(cell.min[axis], 1.0), (cell.max[axis], -1.0)] {
            let inside = |point: Vec3| (point[axis] - limit) * inward >= 0.0;
            if polygon.iter().all(|&point| inside(point)) {
                continue;
            }
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&a, &b)| {
                let crossing = (inside(a) != inside(b))
                    .then(|| a.lerp(b, (limit - a[axis]) / (b[axis] - a[axis])));
                [inside(a).then_some(a), crossing]
            });
            polygon = kept.flatten().collect();
        }
    }
    polygon
}

/// A convex shape, as its extent along each of the axes.
#[derive(Clone, Copy)]
pub(crate) struct Slabs {
    pub low: [f32; 13],
    pub high: [f32; 13],
}

impl Slabs {
    pub const EMPTY: Self = Self {
        low: [f32::MAX; 13],
        high: [f32::MIN; 13],
    };

    pub fn round(parts: &[Self]) -> Self {
        let mut all = Self::EMPTY;
        parts.iter().for_each(|part| all.add(part));
        all
    }

    pub fn add(&mut self, other: &Self) {
        for axis in 0..AXES.len() {
            self.low[axis] = self.low[axis].min(other.low[axis]);
            self.high[axis] = self.high[axis].max(other.high[axis]);
        }
    }

    pub fn contains(&self, along: &[f32; 13]) -> bool {
        (0..AXES.len()).all(|axis| (self.low[axis]..=self.high[axis]).contains(&along[axis]))
    }
}

/// Tells flesh from air, without needing a closed mesh: a point is inside if the surface lies on
/// both sides of it along two axes or more.
pub(crate) struct Inside {
    bounds: Bounds,
    /// For each axis, the surface's extent along each column of a grid.
    columns: [Vec<(f32, f32)>; 3],
}

impl Inside {
    const GRID: usize = 28;

    pub fn new(surface: &Surface) -> Self {
        let points = || surface.samples.iter().map(|sample| sample.at);
        let columns = [(); 3].map(|()| vec![(f32::MAX, f32::MIN); Self::GRID * Self::GRID]);
        let mut inside = Self {
            bounds: Bounds::of(points()).grown(1e-4),
            columns,
        };
        for (point, axis) in points().flat_map(|point| (0..3).map(move |axis| (point, axis))) {
            let column = inside.column(point, axis);
            let (low, high) = &mut inside.columns[axis][column];
            (*low, *high) = (low.min(point[axis]), high.max(point[axis]));
        }
        inside
    }

    fn column(&self, point: Vec3, axis: usize) -> usize {
        let place = (point - self.bounds.min) / self.bounds.size() * Self::GRID as f32;
        let [u, v] = [1, 2].map(|turn| (place[(axis + turn) % 3] as usize).min(Self::GRID - 1));
        u * Self::GRID + v
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let encloses = |&axis: &usize| {
            let (low, high) = self.columns[axis][self.column(point, axis)];
            (low..high).contains(&point[axis])
        };
        (0..3).filter(encloses).count() >= 2
    }
}
