//! What someone really looks like, as convex lumps.

mod lump;

use glam::Vec3;

use crate::geometry::{flat, is_usable, within};
pub(crate) use lump::Lump;

/// Bounds the work that one person can cause.
const MOST_LUMPS: usize = 64;

/// A person as they are posed now, in metres, standing upright and facing −Z, with the head looking
/// straight ahead.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(crate) face: Vec3,
    pub(crate) eye_spacing: f32,
    pub(crate) head: Part,
    pub(crate) body: Part,
    /// The outermost points of the whole head.
    pub(crate) outline: Vec<Vec3>,
    /// The slope above which a brim hides the eyes.
    pub(crate) brim: f32,
    /// The cosine of the angle to the side beyond which a hood hides them.
    pub(crate) hood: f32,
}

/// The lumps that move together.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub lumps: Vec<Lump>,
    /// One lump around them all.
    pub whole: Lump,
}

impl Part {
    /// Also returns every point that was used.
    fn new(lumps: impl IntoIterator<Item = Vec<Vec3>>) -> (Self, Vec<Vec3>) {
        let (mut kept, mut all) = (Vec::new(), Vec::new());
        for mut points in lumps.into_iter().take(MOST_LUMPS) {
            points.retain(|&point| is_usable(point));
            if !points.is_empty() {
                kept.push(Lump::around(&points));
                all.extend(points);
            }
        }
        let whole = Lump::around(if all.is_empty() { &[Vec3::ZERO] } else { &all });
        (Self { lumps: kept, whole }, all)
    }
}

impl Shape {
    /// `face` is on the surface between the eyes. It and the lumps of the `head`, hair and hat
    /// included, are measured from [`Person::eyes`](crate::Person::eyes), and those of the `body`
    /// from the feet. A lump is the outermost points of one convex piece.
    ///
    /// Points that are not finite are dropped, as are lumps past the 64th of the head or the body.
    /// A shape with no head or no face counts as none.
    pub fn new(
        face: Vec3,
        eye_spacing: f32,
        head: impl IntoIterator<Item = Vec<Vec3>>,
        body: impl IntoIterator<Item = Vec<Vec3>>,
    ) -> Self {
        let ((head, points), (body, _)) = (Part::new(head), Part::new(body));
        let eye_spacing = within(eye_spacing, 0.005, 20.0, 0.065);
        let mut outline = Vec::new();
        for direction in lump::DIRECTIONS.into_iter().flat_map(|it| [it, -it]) {
            let reach = |a: &&Vec3, b: &&Vec3| a.dot(direction).total_cmp(&b.dot(direction));
            let furthest = points.iter().max_by(reach);
            outline.extend(furthest.filter(|point| !outline.contains(*point)));
        }
        // A nose, a snout or a beard juts out below the eyes, and hides nothing that matters.
        let jutting = points.iter().map(|&point| point - face);
        let jutting = jutting.filter(|point| -point.z > 0.3 * eye_spacing);
        let (mut brim, mut hood) = (f32::MAX, 0f32);
        for point in jutting {
            let is_beside = point.x.abs() > eye_spacing;
            if is_beside && point.y.abs() < 0.3 * eye_spacing {
                let edge = -point.z / point.z.hypot(point.x.abs() - eye_spacing / 2.0);
                // A hood bulges between its outermost points.
                hood = hood.max(edge + 0.11);
            } else if point.y > 0.3 * eye_spacing {
                brim = brim.min(point.y / (flat(point).length() + eye_spacing / 2.0));
            }
        }
        Self {
            face,
            eye_spacing,
            head,
            body,
            outline,
            brim: brim.max(0.08),
            hood: hood.min(0.6),
        }
    }

    pub(crate) fn is_usable(&self) -> bool {
        is_usable(self.face) && !self.head.lumps.is_empty()
    }
}
