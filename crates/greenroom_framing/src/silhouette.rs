//! How much of a picture someone takes, on a coarse grid.

use glam::{Vec2, Vec3};

use crate::Region;
use crate::body::Body;
use crate::geometry::{across, flat};
use crate::lens::{Lens, NEAR};

const ROWS: usize = 18;
const COLUMNS: f32 = u32::BITS as f32;

#[derive(Default)]
pub(crate) struct Silhouette([u32; ROWS]);

/// The columns between two shares of the width.
fn span(left: f32, right: f32) -> u32 {
    let below = |share: f32| (1u64 << (share.clamp(0.0, 1.0) * COLUMNS).round() as u32) - 1;
    (below(right) & !below(left)) as u32
}

impl Silhouette {
    pub fn of(lens: &Lens, body: &Body<'_>) -> Self {
        let mut silhouette = Self::default();
        if body.shape.is_none() {
            // Noses, hair and elbows stick out of a ball and a capsule.
            let (head, radius) = (body.head / 2.0, body.radius);
            silhouette.add(lens, body.eyes, Vec2::new(1.4 * head, head));
            let shoulders = body.eyes - Vec3::Y * (head + radius);
            for share in [0.0, 0.25, 0.5, 0.75] {
                let half = Vec2::new(1.4 * radius, radius.max((shoulders.y - body.feet.y) / 6.0));
                silhouette.add(lens, shoulders.lerp(body.feet, share), half);
            }
        }
        let right = across(flat(lens.position - body.eyes).normalize_or(Vec3::Z));
        for (part, pose) in body.parts() {
            let whole = lens.view(pose.transform_point3(part.whole.centre));
            let reach = (lens.extent() / 2.0 * whole.z.max(0.0)) + 1.5 * part.whole.radius;
            if whole.z < -part.whole.radius || whole.truncate().abs().cmpgt(reach).any() {
                continue;
            }
            let into_part = pose.matrix3.transpose();
            let (right, up) = (into_part * right, into_part * Vec3::Y);
            for lump in &part.lumps {
                let half = Vec2::new((lump.half * right).length(), (lump.half * up).length());
                silhouette.add(lens, pose.transform_point3(lump.centre), half * 1.05);
            }
        }
        silhouette
    }

    /// Adds a rounded block.
    fn add(&mut self, lens: &Lens, centre: Vec3, half: Vec2) {
        let view = lens.view(centre);
        if view.z < NEAR {
            return;
        }
        // Towards the edge of a picture, a ball is stretched.
        let at = view.truncate() / view.z;
        let stretch = (at * at + 1.0).map(f32::sqrt);
        let (middle, half) = (
            at / lens.extent() + 0.5,
            half * stretch / view.z / lens.extent(),
        );
        let block = Region::new(middle - half, middle + half);
        if !block.overlaps(Region::WHOLE) {
            return;
        }
        let row = |share: f32| (share.clamp(0.0, 1.0) * ROWS as f32).round() as usize;
        for index in row(block.min.y)..row(block.max.y) {
            let off_middle = ((index as f32 + 0.5) / ROWS as f32 - middle.y) / half.y;
            let width = half.x * (1.0 - 0.4 * off_middle.powi(4));
            self.0[index] |= span(middle.x - width, middle.x + width);
        }
    }

    /// The share that it covers of the middle `width` of the picture.
    pub fn share(&self, width: f32) -> f32 {
        let columns = span(0.5 - width / 2.0, 0.5 + width / 2.0);
        let cells: u32 = self.0.iter().map(|row| (row & columns).count_ones()).sum();
        cells as f32 / (columns.count_ones().max(1) * ROWS as u32) as f32
    }
}
