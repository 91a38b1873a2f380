//! Looks at a head from one side for a skull and a pair of eyes.

use glam::{Vec2, Vec3};

use crate::bounds::{Bounds, best, quantile, ramp};
use crate::eyes::Eyes;
use crate::head::Head;
use crate::skeleton::Skeleton;
use crate::view::View;

pub(crate) struct Face {
    /// On the surface, between the eyes.
    pub point: Vec3,
    pub spacing: f32,
    pub centre: Vec3,
    pub height: f32,
    /// The one at positive X first.
    pub eye_bones: Option<[usize; 2]>,
    /// How plainly there are eyes on this side: 0 if they were placed by proportion, and at most 1.
    pub evidence: f32,
    /// From 0 to 1, how plainly a nose stands out.
    pub nose: f32,
}

/// `side` is the way along Z that the head is taken to face.
pub(crate) fn look(skeleton: &Skeleton, head: &Head, side: f32) -> Option<Face> {
    let view = View::new(skeleton, head, side)?;
    let (named, named_bones) = view.named_eyes().unzip();
    let seen = [
        view.seen_eyes(named),
        view.side_eyes().filter(|_| named.is_none()),
    ];
    let seen = best(seen.into_iter().flatten(), |eyes| eyes.evidence);
    let eyes = seen.or(named).unwrap_or_else(|| view.likely_eyes());
    let eyes = Eyes {
        evidence: eyes.evidence.max(named.map_or(0.0, |eyes| eyes.evidence)),
        ..eyes
    };
    let picture = &view.picture;
    let point = picture.point(eyes.middle, view.depth_between(eyes));
    let (chin, crown, back) = view.skull(eyes);
    let depth = point.z * side;
    let height = (crown - chin).max(0.3 * view.width) * picture.step;
    // Neither hair nor a brim behind the skull is part of it.
    let radius = ((depth - back) / 2.0)
        .min(0.6 * height.max(view.width * picture.step))
        .max(0.15 * height);
    Some(Face {
        point,
        spacing: eyes.spacing * picture.step,
        centre: point.with_x(view.frame.centre().x) - Vec3::Z * side * radius,
        height,
        eye_bones: named_bones.flatten().or_else(|| view.bones_of(seen?)),
        evidence: eyes.evidence,
        nose: view.nose(eyes),
    })
}

impl View<'_> {
    /// The face's depth between the eyes, passing over a nose guard or a lock of hair.
    fn depth_between(&self, eyes: Eyes) -> f32 {
        let depth = |out: f32| {
            Some(
                self.picture
                    .at(eyes.middle + Vec2::X * out * eyes.spacing)?
                    .depth,
            )
        };
        quantile(
            [-0.16, -0.08, 0.0, 0.08, 0.16]
                .into_iter()
                .filter_map(depth),
            0.5,
        )
        .unwrap_or(self.front)
    }

    /// The rows of the chin and crown, and the depth of the back of the skull, without what is worn on it.
    fn skull(&self, eyes: Eyes) -> (f32, f32, f32) {
        let surface = self.skeleton.surface;
        let level = self.picture.point(eyes.middle, 0.0).y;
        // The piece that the cheeks are part of is the bare head, unless it is only a mask.
        let cheek = self
            .triangle_at(eyes.middle + eyes.spacing * Vec2::new(0.4, -0.45))
            .map(|triangle| triangle.island);
        let (mut bare, mut all) = (Bounds::default(), Bounds::default());
        for triangle in surface
            .triangles
            .iter()
            .filter(|triangle| self.head.members[triangle.owner])
        {
            let bounds = Bounds::of(surface.corners(triangle));
            if (bounds.min.y..=bounds.max.y).contains(&level) {
                all = all.with(bounds.within(self.frame));
            }
            if Some(triangle.island) == cheek {
                bare = bare.with(bounds.within(self.frame));
            }
        }
        let is_whole =
            bare.size().min_element() > 0.6 * self.width * self.picture.step && bare.max.y > level;
        let chin = if is_whole {
            self.chin.max(self.picture.place(bare.min).y)
        } else {
            self.chin
        };
        let lower = eyes.middle.y - chin;
        let mut crown = self
            .top
            .min(eyes.middle.y + (0.62 * self.width).max(1.05 * lower));
        if is_whole {
            crown = crown.min(
                self.picture
                    .place(bare.max)
                    .y
                    .max(eyes.middle.y + 0.8 * lower),
            );
            if bare.size().z > 0.7 * (crown - chin) * self.picture.step {
                all = all.within(bare);
            }
        }
        (
            chin,
            crown,
            if all.is_empty() {
                self.back
            } else {
                (all.min.z * self.side).min(all.max.z * self.side)
            },
        )
    }

    /// A narrow ridge below the eyes, which stands out more than the curve of the head would.
    fn nose(&self, eyes: Eyes) -> f32 {
        let ridge = |y: i32| {
            let depth = |out: f32| {
                Some(
                    self.picture
                        .get(self.middle + (out * self.width) as i32, y)?
                        .depth,
                )
            };
            let drop = |out: f32| Some(depth(0.0)? - depth(out)?.max(depth(-out)?));
            Some((drop(0.14)? - drop(0.28)? / 3.0) / (self.width * self.picture.step))
        };
        let rows = self.chin.midpoint(eyes.middle.y) as i32..=eyes.middle.y as i32;
        ramp(rows.filter_map(ridge).fold(0.0, f32::max), 0.015, 0.07)
    }
}
