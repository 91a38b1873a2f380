//! Pan, tilt and zoom: what an operator does once the tripod is down.

use glam::{Quat, Vec2, Vec3};

use crate::Region;
use crate::body::Body;
use crate::lens::{Lens, NEAR};

/// Heads are composed this far inside what the rules allow, so that breathing cannot break them.
pub(crate) const WINDOW_MARGIN: f32 = 0.02;

/// An 11° lens. Anything longer flattens a scene into a cut-out.
const LONGEST_LENS: f32 = 0.096;

/// On wider screens the action keeps to a middle of this shape, and the rest is scenery.
const WIDEST_COMPOSITION: f32 = 2.0;

/// How the lens may change to suit the composition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Zoom {
    /// Whatever gives the wanted head size, up to this spread.
    UpTo(f32),
    /// This spread, unless the faces do not fit.
    Keep(f32),
}

/// Where the heads should go, in terms that hold for any shape of screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Composition {
    /// The share of a landscape picture's height that the largest head takes.
    pub head_size: f32,
    /// 1 for a subject who looks to the right, −1 to the left, 0 to centre everyone.
    pub look: f32,
    /// Whether a tall hat may leave the picture.
    pub crops_hats: bool,
}

/// Heads are smaller against the height of an upright screen, whose width is what runs out.
pub(crate) fn upright_scale(aspect: f32) -> f32 {
    if aspect < 1.0 { aspect.powf(0.7) } else { 1.0 }
}

/// The share of the width that holds the action.
pub(crate) fn action_width(aspect: f32) -> f32 {
    (WIDEST_COMPOSITION / aspect).min(1.0)
}

/// The share of the width across which a group's heads may spread.
pub(crate) fn group_width(aspect: f32) -> f32 {
    if aspect < 1.0 {
        0.72
    } else {
        0.68 * action_width(aspect)
    }
}

/// The eyes of one person go no lower than this share of the height.
const LOWEST_EYES: f32 = 0.395;

/// The heads as the lens sees them, one metre in front of it.
struct Huddle {
    faces: Region,
    /// The heads with hats above and shoulders below, which are shown if there is room.
    padded: Region,
    /// Half way from the middle of the head to the face, at eye level; of several, their mean.
    eyes: Vec2,
    largest: f32,
}

impl Huddle {
    fn seen_by(lens: &Lens, subjects: &[Body<'_>], crops_hats: bool) -> Self {
        let mut huddle = Self {
            faces: Region::EMPTY,
            padded: Region::EMPTY,
            eyes: Vec2::ZERO,
            largest: 0.0,
        };
        let flatten = |point: Vec3| {
            let view = lens.view(point);
            view.truncate() / view.z.max(NEAR)
        };
        let unproject = |it: Region| {
            Region::new(
                (it.min - 0.5) * lens.extent(),
                (it.max - 0.5) * lens.extent(),
            )
        };
        let is_group = subjects.len() > 1;
        for body in subjects {
            let depth = lens.view(body.eyes).z.max(NEAR);
            let (mut at, size) = (flatten(body.eyes), body.head / depth);
            let mut face = Region::new(at - size / 2.0, at + size / 2.0);
            let (above, below) = if is_group { (1.0, 1.5) } else { (0.6, 0.6) };
            let mut padded = Region::new(
                at - size * Vec2::new(0.55, above),
                at + size * Vec2::new(0.55, below),
            );
            if let Some((head, seen)) = body
                .shape
                .and_then(|_| lens.head(body).zip(lens.face(body)))
            {
                let (head, front) = (unproject(head), flatten(body.face()));
                face = unproject(seen);
                at = Vec2::new(at.x.midpoint(front.x), front.y);
                // The tip of a hat may leave the safe area, and a plume or an aerial the picture.
                let hat =
                    (0.9 * (at.y - head.min.y)).min(if crops_hats { 0.5 } else { 1.3 } * size);
                let air = if is_group && !crops_hats {
                    0.35 * body.unit() / depth
                } else {
                    0.0
                };
                let below = below.min(1.1) * size * (1.0 - 0.55 * body.top_heaviness());
                let half = (head.size().x / 2.0).min(if crops_hats { 0.5 } else { 0.8 } * size);
                padded = face.union(Region::new(
                    Vec2::new(head.middle().x - half, at.y - hat - air),
                    Vec2::new(head.middle().x + half, at.y + below),
                ));
                if is_group {
                    // An animal is mostly behind its head.
                    let back = flatten((2.0 * body.feet - body.eyes).with_y(body.eyes.y));
                    padded = padded.union(Region::new(at.with_x(back.x), at.with_x(back.x)));
                }
            }
            huddle.faces = huddle.faces.union(face);
            huddle.padded = huddle.padded.union(padded);
            huddle.eyes += at / subjects.len() as f32;
            huddle.largest = huddle.largest.max(size);
        }
        huddle
    }
}

impl Composition {
    /// Where the eyes go: on the upper third, with room to look into.
    pub fn eyes_at(&self, aspect: f32) -> Vec2 {
        let off_centre = if aspect < 1.0 {
            0.1
        } else {
            (0.13 * action_width(aspect)).max(0.08)
        };
        let size = self.head_size * upright_scale(aspect);
        Vec2::new(0.5 - self.look * off_centre, (0.29 + 0.18 * size).min(0.37))
    }

    /// The best aim and lens from `position`. Whether it is legal is for the rules to say.
    pub fn frame(
        &self,
        position: Vec3,
        subjects: &[Body],
        zoom: Zoom,
        aspect: f32,
        windows: &[Region],
    ) -> Lens {
        let towards = subjects
            .iter()
            .map(|body| (body.eyes - position).normalize_or_zero())
            .sum();
        let mut lens = Lens {
            position,
            rotation: Quat::IDENTITY,
            spread: 0.3,
            aspect,
        };
        lens.aim(towards, Vec2::splat(0.5));
        let (head_size, eyes_at) = (self.head_size * upright_scale(aspect), self.eyes_at(aspect));
        // Turning changes the perspective a little, so the fit is repeated until it has settled.
        for _ in 0..3 {
            let huddle = Huddle::seen_by(&lens, subjects, self.crops_hats);
            let (wanted, widest, bounds) = match zoom {
                Zoom::Keep(spread) => (spread, f32::MAX, huddle.faces),
                Zoom::UpTo(widest) => {
                    let across = huddle.faces.size().x / (2.0 * aspect * group_width(aspect));
                    let sized = huddle.largest / (2.0 * head_size);
                    // Rather than push the eyes down the picture, a tall hat widens it.
                    let hat = match subjects {
                        [_] => (huddle.eyes.y - huddle.padded.min.y) / (2.0 * (LOWEST_EYES - 0.07)),
                        _ => 0.0,
                    };
                    (
                        sized.max(across).max(hat).max(LONGEST_LENS),
                        widest,
                        huddle.padded,
                    )
                }
            };
            let middle = bounds.middle();
            let fit = |window: &Region| {
                let needed = bounds.size() / (window.size() * Vec2::new(aspect, 1.0) * 2.0);
                let spread = wanted.max(needed.max_element()).min(widest);
                let extent = Vec2::new(aspect, 1.0) * 2.0 * spread;
                let half = (bounds.size() / extent).min(window.size()) / 2.0;
                // Small figures sit lower, or they would float above a field of empty floor.
                let smallness = if subjects.len() > 1 {
                    (1.0 - huddle.largest / extent.y / 0.11).max(0.0)
                } else {
                    0.0
                };
                let off_eyes = (middle - huddle.eyes) / extent;
                let ideal = match subjects {
                    [_] => eyes_at + off_eyes,
                    _ => eyes_at + Vec2::Y * (off_eyes.y + 0.14 * smallness),
                };
                let spot = ideal.max(window.min + half).min(window.max - half);
                let shrinkage = needed.max_element().max(wanted) / wanted - 1.0;
                (shrinkage * 0.3 + spot.distance(ideal), spread, spot)
            };
            let best = windows.iter().map(fit).min_by(|a, b| a.0.total_cmp(&b.0));
            let (_, spread, spot) = best.unwrap_or((0.0, wanted.min(widest), eyes_at));
            let sight = lens.rotation * Vec3::new(middle.x, -middle.y, -1.0);
            lens.spread = spread.min(Self::WIDEST_LENS);
            lens.aim(sight, spot);
        }
        lens
    }

    /// A 140° lens, which only holding a shot through a drastic resize can call for.
    pub const WIDEST_LENS: f32 = 2.75;
}
