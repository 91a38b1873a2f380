//! What someone really looks like, as convex lumps.

use glam::Vec3;

/// A person as they are posed now, in metres, standing upright and facing −Z, with the head looking
/// straight ahead.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    face: Vec3,
    eye_spacing: f32,
    head: Vec<Vec<Vec3>>,
    body: Vec<Vec<Vec3>>,
}

impl Shape {
    /// `face` is on the surface between the eyes. It and the lumps of the `head`, hair and hat
    /// included, are measured from [`Person::eyes`](crate::Person::eyes), and those of the `body`
    /// from the feet. A lump is the outermost points of one convex piece.
    pub fn new(
        face: Vec3,
        eye_spacing: f32,
        head: impl IntoIterator<Item = Vec<Vec3>>,
        body: impl IntoIterator<Item = Vec<Vec3>>,
    ) -> Self {
        Self {
            face,
            eye_spacing,
            head: head.into_iter().collect(),
            body: body.into_iter().collect(),
        }
    }
}
