//! A picture of a head, and its rough proportions.

use glam::{Vec2, Vec3};

use crate::bounds::{Bounds, quantile};
use crate::head::Head;
use crate::picture::Picture;
use crate::skeleton::Skeleton;
use crate::surface::Triangle;

/// A head from the front, with first guesses at its skull. Lengths are in pixels, but for depths.
pub(crate) struct View<'a> {
    pub skeleton: &'a Skeleton<'a>,
    pub head: &'a Head,
    pub side: f32,
    pub frame: Bounds,
    pub picture: Picture,
    pub middle: i32,
    pub width: f32,
    pub chin: f32,
    pub top: f32,
    /// The depths of the front and back of the head's middle.
    pub front: f32,
    pub back: f32,
}

impl<'a> View<'a> {
    pub fn new(skeleton: &'a Skeleton<'a>, head: &'a Head, side: f32) -> Option<Self> {
        let surface = skeleton.surface;
        let samples = surface
            .samples
            .iter()
            .filter(|sample| head.contains(sample.owner, sample.at));
        let points: Vec<Vec3> = samples.map(|sample| sample.at).collect();
        let mut frame = Bounds::of(points.iter().copied());
        frame = frame
            .grown(0.03 * frame.size().max_element())
            .within(head.limits);
        // Long hair and beards hang far below the joint that a skull sits on.
        let joint = head
            .node
            .filter(|&node| surface.model.nodes[node].is_joint && !skeleton.is_long);
        let neck = joint
            .map(|node| surface.pivots[node].y)
            .filter(|&y| y < frame.max.y - 0.06 * skeleton.height);
        let lowest = neck.map_or(frame.min.y, |y| y - 0.6 * (frame.max.y - y));
        frame.min.y = frame.min.y.max(lowest);
        let x = quantile(points.iter().map(|at| at.x), 0.5)?;
        let x = if x.abs() < 0.15 * frame.size().x {
            0.0
        } else {
            x
        };
        let half_width = (frame.max.x - x)
            .max(x - frame.min.x)
            .min(frame.size().y * 1.2);
        (frame.min.x, frame.max.x) = (x - half_width, x + half_width);
        let picture = draw(skeleton, head, frame, Vec3::Z * side);

        let middle = picture.width / 2;
        let spans = || {
            (0..picture.height)
                .map(|y| picture.span(middle, y))
                .filter(|&span| span > 0.0)
        };
        // The lower rows, since a hat may be wider or narrower than the head.
        let width = quantile(spans().take((spans().count() * 2).div_ceil(3)), 0.6)?;
        let rows = || (0..picture.height).filter(|&y| picture.span(middle, y) > 0.0);
        let top = rows().rfind(|&y| picture.span(middle, y) > 0.4 * width)? as f32;
        let depth = |y: i32| picture.get(middle, y).map_or(f32::MIN, |pixel| pixel.depth);
        let front = quantile(
            rows().take((rows().count() * 2).div_ceil(3)).map(depth),
            0.7,
        )?;
        let central = points
            .iter()
            .filter(|at| at.y >= frame.min.y && (at.x - x).abs() < 0.5 * width * picture.step);
        let back = quantile(central.map(|at| at.z * side), 0.08)
            .unwrap_or(front)
            .min(front - 0.3 * width * picture.step);
        let jaw = front - if skeleton.is_long { 0.6 } else { 0.3 } * (front - back);
        let chin = rows().find(|&y| depth(y) >= jaw)? as f32;
        let chin = neck.map_or(chin, |y| {
            chin.max(picture.place(Vec3::Y * y).y - 0.45 * width)
        });
        Some(Self {
            skeleton,
            head,
            side,
            frame,
            picture,
            middle,
            width,
            chin,
            top,
            front,
            back,
        })
    }

    /// How far forward a depth is, from 0 at the back of the head to 1 at the front.
    pub fn forwardness(&self, depth: f32) -> f32 {
        (depth - self.back) / (self.front - self.back)
    }

    pub fn triangle_at(&self, place: Vec2) -> Option<&Triangle> {
        Some(&self.skeleton.surface.triangles[self.picture.at(place)?.triangle])
    }
}

pub(crate) fn draw(
    skeleton: &Skeleton,
    head: &Head,
    frame: Bounds,
    towards_viewer: Vec3,
) -> Picture {
    let surface = skeleton.surface;
    Picture::new(surface, frame, towards_viewer, |triangle| {
        head.members[triangle.owner]
            && !Bounds::of(surface.corners(triangle))
                .within(frame)
                .is_empty()
    })
}
