//! A small, unlit, orthographic picture of some of the surface.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::bounds::Bounds;
use crate::surface::{Surface, Triangle};

/// Pixels along the longer side.
const SIDE: f32 = 112.0;

#[derive(Clone, Copy)]
pub(crate) struct Pixel {
    /// Towards the viewer.
    pub depth: f32,
    pub colour: Vec3,
    pub triangle: usize,
}

/// Rows run upwards. Places in it are in pixels.
pub(crate) struct Picture {
    pub width: i32,
    pub height: i32,
    /// The side of a pixel.
    pub step: f32,
    towards_viewer: Vec3,
    corner: Vec2,
    pixels: Vec<Option<Pixel>>,
}

impl Picture {
    /// Draws the chosen triangles within `frame`, as seen from along the level axis `towards_viewer`.
    pub fn new(
        surface: &Surface,
        frame: Bounds,
        towards_viewer: Vec3,
        chosen: impl Fn(&Triangle) -> bool,
    ) -> Self {
        let right = Vec3::Y.cross(towards_viewer);
        let size = Vec2::new(frame.size().dot(right).abs(), frame.size().y);
        let step = size.max_element().max(1e-5) / SIDE;
        let (width, height) = ((size.x / step) as i32 + 2, (size.y / step) as i32 + 2);
        let centre = Vec2::new(frame.centre().dot(right), frame.centre().y);
        let corner = centre - step * Vec2::new((width - 1) as f32, (height - 1) as f32) / 2.0;
        let pixels = vec![None; (width * height) as usize];
        let mut picture = Self {
            width,
            height,
            step,
            towards_viewer,
            corner,
            pixels,
        };
        let mut nearest = vec![f32::MIN; picture.pixels.len()];
        for (index, triangle) in surface
            .triangles
            .iter()
            .enumerate()
            .filter(|(_, t)| chosen(t))
        {
            picture.draw(surface, index, triangle, &mut nearest);
        }
        picture
    }

    fn draw(&mut self, surface: &Surface, index: usize, triangle: &Triangle, nearest: &mut [f32]) {
        let corners = surface.corners(triangle);
        let [a, b, c] = corners.map(|corner| self.place(corner));
        let area = (b - a).perp_dot(c - a);
        if area.abs() < 1e-9 {
            return;
        }
        // A toon outline is an inside-out shell round the model, and must not hide it.
        let handicap = if area < 0.0 { 4.0 * self.step } else { 0.0 };
        let depths = Vec3::from(corners.map(|corner| corner.dot(self.towards_viewer)));
        let low = (a.min(b).min(c).max(Vec2::ZERO) + 0.999).as_ivec2();
        let high = (a.max(b).max(c) + 1.0).as_ivec2();
        for y in low.y..high.y.min(self.height) {
            for x in low.x..high.x.min(self.width) {
                let from = Vec2::new(x as f32, y as f32) - a;
                let (v, w) = (from.perp_dot(c - a) / area, (b - a).perp_dot(from) / area);
                let blend = Vec3::new(1.0 - v - w, v, w);
                let (depth, at) = (blend.dot(depths), (y * self.width + x) as usize);
                if !blend.cmpgt(Vec3::splat(-1e-3)).all() || depth - handicap < nearest[at] {
                    continue;
                }
                // Hair cards are clear between the strands, but an opaque material's alpha may mean anything.
                let (colour, is_clear) = surface.colour(triangle, blend);
                let rank = depth - handicap - if is_clear { 25.0 * self.step } else { 0.0 };
                if rank >= nearest[at] {
                    nearest[at] = rank;
                    self.pixels[at] = Some(Pixel {
                        depth,
                        colour,
                        triangle: index,
                    });
                }
            }
        }
    }

    pub fn place(&self, point: Vec3) -> Vec2 {
        (point
            .xy()
            .with_x(point.dot(Vec3::Y.cross(self.towards_viewer)))
            - self.corner)
            / self.step
    }

    pub fn point(&self, place: Vec2, depth: f32) -> Vec3 {
        let flat = self.corner + place * self.step;
        flat.x * Vec3::Y.cross(self.towards_viewer) + flat.y * Vec3::Y + depth * self.towards_viewer
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Pixel> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        inside
            .then(|| self.pixels[(y * self.width + x) as usize])
            .flatten()
    }

    pub fn at(&self, place: Vec2) -> Option<Pixel> {
        self.get(place.x.round() as i32, place.y.round() as i32)
    }

    /// The width, in pixels, of what is drawn without a gap about column `x`, taking its narrower side twice.
    pub fn span(&self, x: i32, y: i32) -> f32 {
        let both = |out: &i32| self.get(x - out, y).is_some() && self.get(x + out, y).is_some();
        (2.0 * (0..).take_while(both).count() as f32 - 1.0).max(0.0)
    }
}
