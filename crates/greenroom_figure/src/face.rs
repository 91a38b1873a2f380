//! Looks at a head from one side for a skull and a pair of eyes.

use glam::{Vec2, Vec3};

use crate::bounds::{Bounds, best, plateau, quantile, ramp};
use crate::head::Head;
use crate::names;
use crate::picture::Picture;
use crate::skeleton::Skeleton;
use crate::spots::{Spot, spots};
use crate::surface::Triangle;

/// The strength from which a pair of spots is taken for eyes.
const SEEN: f32 = 0.2;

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

/// Eyes, in the picture's pixels.
#[derive(Clone, Copy)]
struct Eyes {
    middle: Vec2,
    spacing: f32,
    evidence: f32,
}

/// A head from the front, with first guesses at its skull. Lengths are in pixels, but for depths.
struct View<'a> {
    skeleton: &'a Skeleton<'a>,
    head: &'a Head,
    side: f32,
    frame: Bounds,
    picture: Picture,
    middle: i32,
    width: f32,
    chin: f32,
    top: f32,
    /// The depths of the front and back of the head's middle.
    front: f32,
    back: f32,
}

/// `side` is the way along Z that the head is taken to face.
pub(crate) fn look(skeleton: &Skeleton, head: &Head, side: f32) -> Option<Face> {
    let view = View::new(skeleton, head, side)?;
    let (named, named_bones) = view.named_eyes().unzip();
    let seen = view.seen_eyes(named).or_else(|| view.side_eyes());
    let eyes = seen.or(named).unwrap_or_else(|| view.likely_eyes());
    let eyes = Eyes {
        evidence: eyes.evidence.max(named.map_or(0.0, |eyes| eyes.evidence)),
        ..eyes
    };
    let picture = &view.picture;
    let point = picture.point(eyes.middle, view.depth_between(eyes));
    let (crown, back) = view.skull(eyes);
    let depth = point.z * side;
    let height = (crown - view.chin).max(0.3 * view.width) * picture.step;
    // Neither hair nor a brim behind the skull is part of it.
    let radius = ((depth - back) / 2.0)
        .min(0.6 * height.max(view.width * picture.step))
        .max(0.15 * height);
    Some(Face {
        point,
        spacing: eyes.spacing * picture.step,
        centre: point - Vec3::Z * side * radius,
        height,
        eye_bones: named_bones.flatten().or_else(|| view.bones_of(seen?)),
        evidence: eyes.evidence,
        nose: view.nose(eyes),
    })
}

impl<'a> View<'a> {
    fn new(skeleton: &'a Skeleton<'a>, head: &'a Head, side: f32) -> Option<Self> {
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

    /// Where eyes are on most heads: halfway up, and below any brim.
    fn likely_eyes(&self) -> Eyes {
        let crown = self.top.min(self.chin + 1.55 * self.width);
        let brim = ((self.chin + 0.4 * self.width) as i32..crown as i32)
            .find(|&y| self.picture.span(self.middle, y) > 1.5 * self.width);
        let share = if self.skeleton.is_long { 0.62 } else { 0.5 };
        let level = self.chin
            + (share * (crown - self.chin))
                .min(brim.map_or(f32::MAX, |y| 0.65 * (y as f32 - self.chin)));
        Eyes {
            middle: Vec2::new((self.picture.width - 1) as f32 / 2.0, level),
            spacing: 0.42 * self.width,
            evidence: 0.0,
        }
    }

    /// How far forward a depth is, from 0 at the back of the head to 1 at the front.
    fn forwardness(&self, depth: f32) -> f32 {
        (depth - self.back) / (self.front - self.back)
    }

    /// Eyes by the nodes named for them: a mirrored pair, or one between the two.
    fn named_eyes(&self) -> Option<(Eyes, Option<[usize; 2]>)> {
        let surface = self.skeleton.surface;
        let place = |node: usize| self.picture.place(surface.pivots[node]);
        let forwardness = |node: usize| self.forwardness(surface.pivots[node].z * self.side);
        let out = |node: usize| {
            (surface.pivots[node].x - self.frame.centre().x) / (self.width * self.picture.step)
        };
        let is_eye = |&node: &usize| {
            let is_inside = (0.35..1.25).contains(&forwardness(node)) && out(node).abs() < 0.7;
            is_inside
                && (self.chin + 0.15 * self.width..self.top).contains(&place(node).y)
                && names::is_eye(&surface.model.nodes[node].name)
        };
        let nodes: Vec<usize> = (0..surface.pivots.len()).filter(is_eye).collect();
        let on = |side: f32| {
            best(
                nodes
                    .iter()
                    .copied()
                    .filter(|&node| out(node) * side > 0.03),
                |&node| self.skeleton.own[node].area,
            )
        };
        let pair = on(1.0)
            .zip(on(-1.0))
            .filter(|&(a, b)| (place(a).y - place(b).y).abs() < 0.1 * self.width);
        let single = || {
            nodes
                .iter()
                .find(|&&node| out(node).abs() <= 0.03 && forwardness(node) > 0.7)
        };
        let (a, b) = pair.or_else(|| single().map(|&node| (node, node)))?;
        // The bones of flat, drawn eyes are deep in the head and close together.
        let spacing =
            Some(place(a).distance(place(b))).filter(|&spacing| spacing > 0.27 * self.width);
        let eyes = Eyes {
            middle: place(a).midpoint(place(b)),
            spacing: spacing.unwrap_or(0.42 * self.width),
            evidence: SEEN + (1.0 - SEEN) * ramp(forwardness(a), 0.5, 0.7),
        };
        Some((eyes, pair.map(Into::into)))
    }

    /// The pair of spots that is most like eyes, at the level of the `named` ones if there are any.
    fn seen_eyes(&self, named: Option<Eyes>) -> Option<Eyes> {
        let spots = spots(self.skeleton.surface, &self.picture, self.width);
        let pairs = spots
            .iter()
            .enumerate()
            .flat_map(|(index, a)| spots[..index].iter().map(move |b| (a, b)));
        let pairs: Vec<Eyes> = pairs
            .map(|(a, b)| self.pair(a, b))
            .filter(|eyes| eyes.evidence > SEEN)
            .collect();
        let agrees = |eyes: &Eyes| {
            named.is_none_or(|named| (named.middle.y - eyes.middle.y).abs() < 0.07 * self.width)
        };
        let eyes = best(pairs.iter().copied().filter(agrees), |eyes| eyes.evidence)?;
        // Of two good pairs, one just above the other, the upper are brows.
        let is_under = |lower: &Eyes| {
            let drop = (eyes.middle.y - lower.middle.y) / eyes.spacing;
            (0.12..0.45).contains(&drop)
                && (lower.spacing / eyes.spacing - 1.0).abs() < 0.25
                && lower.evidence > 0.75 * eyes.evidence
        };
        let eyes = best(
            pairs.iter().copied().filter(agrees).filter(is_under),
            |eyes| eyes.evidence,
        )
        .unwrap_or(eyes);
        Some(Eyes {
            evidence: eyes.evidence.min(1.0),
            ..eyes
        })
    }

    fn pair(&self, a: &Spot, b: &Spot) -> Eyes {
        let (middle, spacing) = (a.place.midpoint(b.place), (a.place.x - b.place.x).abs());
        let forwardness = |spot: &Spot| {
            self.picture
                .at(spot.place)
                .map_or(0.0, |pixel| self.forwardness(pixel.depth))
        };
        let least_forward = if self.skeleton.is_long { 0.1 } else { 0.5 };
        let level = (middle.y - self.chin) / self.width;
        let evidence = a.strength.min(b.strength)
            * ramp(
                (a.place.y - b.place.y).abs(),
                2.0 + 0.15 * spacing,
                1.0 + 0.05 * spacing,
            )
            * ramp(
                (middle.x - self.middle as f32).abs(),
                2.0 + 0.25 * spacing,
                1.0 + 0.08 * spacing,
            )
            * ramp(a.radius.max(b.radius) / a.radius.min(b.radius), 3.0, 1.7)
            * ramp(spacing / (a.radius + b.radius), 1.0, 1.4)
            * plateau(spacing / self.width, [0.12, 0.27, 0.7, 1.0])
            * plateau(level, [0.08, 0.28, 0.85, 1.5])
            * ramp((self.top - middle.y) / self.width, 0.03, 0.2)
            * ramp(
                forwardness(a).min(forwardness(b)),
                least_forward,
                least_forward + 0.22,
            );
        Eyes {
            middle,
            spacing,
            evidence,
        }
    }

    /// An animal's eye that shows only from the side: a spot high on the head, well behind the nose.
    fn side_eyes(&self) -> Option<Eyes> {
        let picture = self
            .skeleton
            .is_long
            .then(|| draw(self.skeleton, self.head, self.frame, Vec3::X))?;
        let eyes = |spot: Spot| {
            let eye = picture.point(spot.place, picture.at(spot.place)?.depth);
            let middle = self.picture.place(eye.with_x(self.frame.centre().x));
            let spacing = 2.0 * middle.distance(self.picture.place(eye));
            let evidence = 0.7
                * spot.strength.min(1.0)
                * plateau(
                    (middle.y - self.chin) / (self.top - self.chin),
                    [0.3, 0.45, 0.85, 1.0],
                )
                * plateau(self.forwardness(eye.z * self.side), [0.15, 0.35, 0.8, 1.0])
                * ramp(spacing / self.width, 0.2, 0.4);
            (evidence > SEEN).then_some(Eyes {
                middle,
                spacing,
                evidence,
            })
        };
        let spots = spots(
            self.skeleton.surface,
            &picture,
            self.width * self.picture.step / picture.step,
        );
        best(spots.into_iter().filter_map(eyes), |eyes| eyes.evidence)
    }

    fn triangle_at(&self, place: Vec2) -> Option<&Triangle> {
        Some(&self.skeleton.surface.triangles[self.picture.at(place)?.triangle])
    }

    /// The two nodes that move these eyes and little else.
    fn bones_of(&self, eyes: Eyes) -> Option<[usize; 2]> {
        let bone = |side: f32| {
            let owner = self
                .triangle_at(eyes.middle + Vec2::X * side * self.side * eyes.spacing / 2.0)?
                .owner;
            (self.skeleton.own[owner].bounds.size().max_element()
                < eyes.spacing * self.picture.step)
                .then_some(owner)
        };
        Some([bone(1.0)?, bone(-1.0)?])
    }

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

    /// The crown's row and the depth of the back of the skull, without what is worn on it.
    fn skull(&self, eyes: Eyes) -> (f32, f32) {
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
        let lower = eyes.middle.y - self.chin;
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
            all = all.within(bare);
        }
        (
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

fn draw(skeleton: &Skeleton, head: &Head, frame: Bounds, towards_viewer: Vec3) -> Picture {
    let surface = skeleton.surface;
    Picture::new(surface, frame, towards_viewer, |triangle| {
        head.members[triangle.owner]
            && !Bounds::of(surface.corners(triangle))
                .within(frame)
                .is_empty()
    })
}
