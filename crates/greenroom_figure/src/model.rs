//! What is measured.

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

/// A character at rest, in model space: Y up, in any unit, with the origin anywhere.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Its hierarchy, parents first.
    pub nodes: Vec<Node>,
    /// What is drawn.
    pub parts: Vec<Part>,
    /// The head's node, if the user named it.
    pub head: Option<usize>,
    /// The way it faces, if the user gave it.
    pub forward: Option<Vec3>,
}

/// A joint, a rigid part's place, or an empty.
#[derive(Clone, Debug, Default)]
pub struct Node {
    /// Its name, which may be empty.
    pub name: String,
    /// An earlier node. Any other index counts as none.
    pub parent: Option<usize>,
    /// From the node's space to model space.
    pub rest: Affine3A,
    /// Whether a skin lists it.
    pub is_joint: bool,
}

/// A mesh with one material.
#[derive(Clone, Debug, Default)]
pub struct Part {
    /// The names of its node, mesh and material, in any order.
    pub name: String,
    /// Its vertices, in model space.
    pub positions: Vec<Vec3>,
    /// Indices into `positions`. A triangle with a missing or non-finite corner is skipped.
    pub triangles: Vec<[u32; 3]>,
    /// For each vertex, the joint with most weight, or a rigid part's own node.
    pub nodes: Vec<u32>,
    /// For each vertex, its place in `texture`; or empty.
    pub uvs: Vec<Vec2>,
    /// For each vertex, a linear colour; or empty.
    pub colours: Vec<[f32; 3]>,
    /// The material's linear base colour.
    pub tint: [f32; 3],
    /// The material's base colour texture.
    pub texture: Option<Texture>,
}

/// A picture that repeats. Where it is more than half transparent, what lies just behind it shows.
#[derive(Clone, Debug)]
pub struct Texture {
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Four bytes a pixel, in sRGB, from the top row down.
    pub rgba: Arc<[u8]>,
}

impl Part {
    /// The colour, on a roughly perceptual scale, at a blend of three vertices, and whether it is clear there.
    pub(crate) fn colour(&self, corners: [usize; 3], blend: Vec3) -> (Vec3, bool) {
        let (mut linear, mut uv) = (Vec3::ZERO, Vec2::ZERO);
        for (corner, share) in corners.into_iter().zip(blend.to_array()) {
            linear += share * self.colours.get(corner).map_or(Vec3::ONE, |&c| c.into());
            uv += share * self.uvs.get(corner).copied().unwrap_or_default();
        }
        let colour =
            (linear * Vec3::from(self.tint)).map(|c| if c > 0.0 { c.min(1.0).sqrt() } else { 0.0 });
        let texel = self.texture.as_ref().and_then(|texture| texture.at(uv));
        let [r, g, b, alpha] = texel
            .unwrap_or([255; 4])
            .map(|byte| f32::from(byte) / 255.0);
        (colour * Vec3::new(r, g, b), alpha < 0.5)
    }
}

impl Texture {
    fn at(&self, uv: Vec2) -> Option<[u8; 4]> {
        let place = |t: f32, size: u32| {
            u64::from((((t - t.floor()) * size as f32) as u32).min(size.saturating_sub(1)))
        };
        let index = place(uv.y, self.height) * u64::from(self.width) + place(uv.x, self.width);
        self.rgba
            .as_chunks()
            .0
            .get(usize::try_from(index).ok()?)
            .copied()
    }
}
