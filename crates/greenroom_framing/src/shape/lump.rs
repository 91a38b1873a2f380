//! One convex piece of a person, bounded by thirteen pairs of planes.

use std::f32::consts::FRAC_1_SQRT_2 as EDGE;

use glam::{Vec3, Vec4};

use crate::geometry::Segment;

const CORNER: f32 = 0.577_350_26;

/// Towards a cube's faces, edges and corners. The first three repeat, to fill four lanes of four.
pub(super) const DIRECTIONS: [Vec3; 16] = [
    Vec3::X,
    Vec3::Y,
    Vec3::Z,
    Vec3::new(EDGE, EDGE, 0.0),
    Vec3::new(EDGE, -EDGE, 0.0),
    Vec3::new(EDGE, 0.0, EDGE),
    Vec3::new(EDGE, 0.0, -EDGE),
    Vec3::new(0.0, EDGE, EDGE),
    Vec3::new(0.0, EDGE, -EDGE),
    Vec3::new(CORNER, CORNER, CORNER),
    Vec3::new(CORNER, CORNER, -CORNER),
    Vec3::new(CORNER, -CORNER, CORNER),
    Vec3::new(CORNER, -CORNER, -CORNER),
    Vec3::X,
    Vec3::Y,
    Vec3::Z,
];

fn along_each(point: Vec3) -> [Vec4; 4] {
    std::array::from_fn(|lane| {
        let part =
            |axis: usize| Vec4::from(std::array::from_fn(|i| DIRECTIONS[4 * lane + i][axis]));
        part(0) * point.x + part(1) * point.y + part(2) * point.z
    })
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lump {
    low: [Vec4; 4],
    high: [Vec4; 4],
    /// The middle and half the size of its box.
    pub centre: Vec3,
    pub half: Vec3,
    /// Of a ball about `centre` that holds it.
    pub radius: f32,
}

impl Lump {
    pub fn around(points: &[Vec3]) -> Self {
        let (mut low, mut high) = ([Vec4::MAX; 4], [Vec4::MIN; 4]);
        for &point in points {
            for (lane, along) in along_each(point).into_iter().enumerate() {
                (low[lane], high[lane]) = (low[lane].min(along), high[lane].max(along));
            }
        }
        let centre = low[0].midpoint(high[0]).truncate();
        let half = high[0].truncate() - centre;
        let furthest = points.iter().map(|point| point.distance(centre));
        Self {
            low,
            high,
            centre,
            half,
            // The planes meet a little outside the points.
            radius: (furthest.fold(0.0, f32::max) * 1.15).min(half.length()),
        }
    }

    /// Whether its ball comes within `slack` of the segment.
    pub fn is_near(&self, segment: Segment, slack: f32) -> bool {
        segment.distance_to(self.centre) < self.radius + slack
    }

    /// Whether the segment passes through it, once it is grown by `slack`.
    pub fn meets(&self, segment: Segment, slack: f32) -> bool {
        let (start, step) = (along_each(segment.0), along_each(segment.1 - segment.0));
        let (mut enter, mut leave) = (Vec4::ZERO, Vec4::ONE);
        for lane in 0..4 {
            let step = Vec4::select(
                step[lane].cmpeq(Vec4::ZERO),
                Vec4::splat(1.0e-9),
                step[lane],
            );
            let low = (self.low[lane] - slack - start[lane]) / step;
            let high = (self.high[lane] + slack - start[lane]) / step;
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        }
        enter.max_element() <= leave.min_element()
    }
}
