//! Finds eyes in the view of a head: by name, by sight, or by proportion.

use glam::{Vec2, Vec3};

use crate::bounds::{best, plateau, ramp};
use crate::names;
use crate::spots::{Spot, spots};
use crate::view::{View, draw};

/// The strength from which a pair of spots is taken for eyes.
const SEEN: f32 = 0.31;

/// Eyes, in the picture's pixels.
#[derive(Clone, Copy)]
pub(crate) struct Eyes {
    pub middle: Vec2,
    pub spacing: f32,
    pub evidence: f32,
}

impl View<'_> {
    /// Where eyes are on most heads: halfway up, and below any brim.
    pub fn likely_eyes(&self) -> Eyes {
        let crown = self.top.min(self.chin + 1.4 * self.width);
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

    /// Eyes by the nodes named for them: a mirrored pair, or one between the two.
    pub fn named_eyes(&self) -> Option<(Eyes, Option<[usize; 2]>)> {
        let surface = self.skeleton.surface;
        let place = |node: usize| self.picture.place(surface.pivots[node]);
        let forwardness = |node: usize| self.forwardness(surface.pivots[node].z * self.side);
        let out = |node: usize| {
            (surface.pivots[node].x - self.frame.centre().x) / (self.width * self.picture.step)
        };
        let is_eye = |&node: &usize| {
            let least_forward = if self.skeleton.is_long { 0.15 } else { 0.35 };
            let is_inside =
                (least_forward..1.25).contains(&forwardness(node)) && out(node).abs() < 0.7;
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
    pub fn seen_eyes(&self, named: Option<Eyes>) -> Option<Eyes> {
        let spots = spots(self.skeleton.surface, &self.picture, self.width);
        let likely = named.unwrap_or_else(|| self.likely_eyes()).middle.y;
        let pairs = spots
            .iter()
            .enumerate()
            .flat_map(|(index, a)| spots[..index].iter().map(move |b| (a, b)));
        let pairs: Vec<Eyes> = pairs
            .map(|(a, b)| self.pair(a, b, likely))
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

    /// Two spots as eyes, on a head whose proportions put eyes at the row `likely`.
    fn pair(&self, a: &Spot, b: &Spot, likely: f32) -> Eyes {
        let (middle, spacing) = (a.place.midpoint(b.place), (a.place.x - b.place.x).abs());
        let depths = [a, b].map(|spot| {
            self.picture
                .at(spot.place)
                .map_or(self.back, |pixel| pixel.depth)
        });
        // On a head that is turned a little, the eyes are off centre by as much as one is further back.
        let slope = ((depths[1] - depths[0]) / (a.place.x - b.place.x) / self.picture.step)
            .clamp(-0.35, 0.35);
        let swing = slope * (self.front - self.back) / 2.0 / self.picture.step;
        let aside = middle.x - self.middle as f32;
        let least_forward = if self.skeleton.is_long { 0.1 } else { 0.5 };
        let level = (middle.y - self.chin) / self.width;
        let evidence = a.strength.min(b.strength)
            * ramp(
                (a.place.y - b.place.y).abs(),
                2.0 + 0.15 * spacing,
                1.0 + 0.05 * spacing,
            )
            * ramp(
                aside.abs().min((aside - swing).abs()),
                2.0 + 0.25 * spacing,
                1.0 + 0.08 * spacing,
            )
            * ramp(a.radius.max(b.radius) / a.radius.min(b.radius), 3.0, 1.7)
            * ramp(spacing / (a.radius + b.radius), 1.0, 1.4)
            * plateau(spacing / self.width, [0.12, 0.27, 0.7, 1.0])
            * plateau(level, [0.08, 0.28, 0.85, 1.5])
            * ramp((self.top - middle.y) / self.width, 0.03, 0.2)
            * (1.0 - 0.35 * ramp((middle.y - likely).abs() / self.width, 0.15, 0.4))
            * ramp(
                self.forwardness(depths[0].min(depths[1])),
                least_forward,
                least_forward + 0.22,
            );
        let evidence = if evidence > SEEN {
            evidence * (1.0 - 0.4 * ramp(self.unlikeness(a, b), 0.15, 0.35))
        } else {
            0.0
        };
        Eyes {
            middle,
            spacing,
            evidence,
        }
    }

    /// How far the colours round one spot are from a mirror image of those round the other.
    fn unlikeness(&self, a: &Spot, b: &Spot) -> f32 {
        let offsets = (0..49_u8).map(|n| {
            (Vec2::new((n % 7).into(), (n / 7).into()) - 3.0) * 0.4 * (a.radius + b.radius)
        });
        let colour = |place: Vec2| Some(self.picture.at(place)?.colour);
        let differences = offsets.filter_map(|by| {
            Some(colour(a.place + by)?.distance(colour(b.place + by.with_x(-by.x))?))
        });
        differences.sum::<f32>() / 49.0
    }

    /// An animal's eye that shows only from the side: a spot high on the head, well behind the nose.
    pub fn side_eyes(&self) -> Option<Eyes> {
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

    /// The two nodes that move these eyes and little else.
    pub fn bones_of(&self, eyes: Eyes) -> Option<[usize; 2]> {
        let bone = |side: f32| {
            let eye =
                self.triangle_at(eyes.middle + Vec2::X * side * self.side * eyes.spacing / 2.0)?;
            let size = self.skeleton.own[eye.owner].bounds.size().max_element();
            let is_apart = self
                .triangle_at(eyes.middle)
                .is_none_or(|bridge| bridge.island != eye.island);
            (is_apart && size < eyes.spacing * self.picture.step).then_some(eye.owner)
        };
        Some([bone(1.0)?, bone(-1.0)?])
    }
}
