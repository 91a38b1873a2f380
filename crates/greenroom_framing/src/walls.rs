//! Flying a wall: finding its plane, and proving that a picture through it shows only the room.

use glam::{Vec2, Vec3};

use crate::geometry::{across, flat};
use crate::lens::Lens;
use crate::sight::Sight;
use crate::{Hit, PropId, Wall};

/// The plane stands this far clear of the wall's face, for the bricks that no ray found.
const CLEARANCE: f32 = 0.12;
/// Whatever juts further than this is not part of the wall.
const DEEPEST_RELIEF: f32 = 0.3;
/// The lens stands at least this far behind the plane.
const LEAST_BEHIND: f32 = 0.2;
/// A picture that meets the plane further off than this is grazing it.
const FURTHEST_OPENING: f32 = 9.0;

/// The wall at `spot`, as seen from `inside`, unless it is protected, slanted or only a post.
pub(crate) fn measure(
    sight: &Sight<'_>,
    inside: Vec3,
    spot: Vec3,
    floor: f32,
    ignoring: &[PropId],
) -> Option<Wall> {
    let toward = flat(spot - inside).try_normalize()?;
    let probe = |from: Vec3, to: Vec3| {
        let hit = sight.cast(from, to, ignoring)?;
        let normal = hit.normal?.try_normalize()?;
        let point = from + (to - from).normalize() * hit.distance;
        Some((
            point,
            -normal * normal.dot(to - from).signum(),
            hit.protected,
        ))
    };
    // One ray may meet the side of a brick, so several vote on which way the wall faces.
    let votes = [
        [0.0, 0.0],
        [-0.45, 0.2],
        [0.45, -0.2],
        [-0.2, -0.35],
        [0.2, 0.35],
    ]
    .map(|[x, y]| {
        let target = spot + across(toward) * x + Vec3::Y * y;
        probe(inside, inside + (target - inside) * 3.0)
    });
    let agreeing = |wall: Wall| {
        let agrees = move |&&(point, normal, _): &&(Vec3, Vec3, bool)| {
            normal.dot(wall.normal) > 0.995 && wall.depth_of(point).abs() < DEEPEST_RELIEF
        };
        votes.iter().flatten().filter(agrees)
    };
    let mut candidates = votes.iter().flatten().filter(|vote| vote.1.y.abs() < 0.1);
    let face = candidates.find_map(|&(point, normal, _)| {
        let normal = flat(normal).normalize();
        let wall = Wall { point, normal };
        (agreeing(wall).count() >= 3).then_some(wall)
    })?;
    let depths = agreeing(face).map(|vote| face.depth_of(vote.0));
    let (base, jut) = depths.fold((0f32, 0f32), |(low, high), at| (low.min(at), high.max(at)));
    let mut inset = (base + CLEARANCE).max(jut + 0.02);
    let mut is_protected = agreeing(face).any(|vote| vote.2);
    // Skirtings and cornices jut further than bricks.
    for height in [0.08, 0.3, 2.2, 2.8] {
        let on_face = face.point.with_y(floor + height);
        let from = on_face + face.normal * (base + DEEPEST_RELIEF);
        if let Some((point, _, protected)) = probe(from, on_face - face.normal * DEEPEST_RELIEF) {
            inset = inset.max(face.depth_of(point) + 0.02);
            is_protected |= protected;
        }
    }
    (!is_protected).then_some(Wall {
        point: face.point + face.normal * inset,
        ..face
    })
}

/// Whether flying the wall would take something protected out from in front of the lens.
pub(crate) fn hides_protected(sight: &Sight<'_>, mut from: Vec3, lens: Vec3) -> bool {
    const MOST_SURFACES: usize = 5;
    let direction = (lens - from).normalize_or_zero();
    for _ in 0..MOST_SURFACES {
        match sight.cast(from, lens, &[]) {
            Some(hit) if hit.protected => return true,
            Some(hit) if hit.distance + 0.01 < from.distance(lens) => {
                from += direction * (hit.distance + 0.01);
            }
            _ => break,
        }
    }
    false
}

/// Where a picture meets the plane: its top left, top right, bottom right and bottom left corners.
pub(crate) struct Opening([Vec3; 4]);

impl Opening {
    /// There is none if part of the picture, grown by `margin`, misses the plane or dips under the
    /// floor before it gets there.
    pub fn of(lens: &Lens, wall: Wall, floor: f32, margin: f32) -> Option<Self> {
        let behind = -wall.depth_of(lens.position);
        let mut corners = [Vec3::ZERO; 4];
        for (corner, [x, y]) in corners
            .iter_mut()
            .zip([[0., 0.], [1., 0.], [1., 1.], [0., 1.]])
        {
            let spot = (Vec2::new(x, y) - 0.5) * (1.0 + 2.0 * margin) + 0.5;
            let ray = lens.ray(spot).normalize();
            let distance = behind / ray.dot(wall.normal);
            *corner = lens.position + ray * distance;
            if !(0.0..FURTHEST_OPENING).contains(&distance) || corner.y < floor + 0.02 {
                return None;
            }
        }
        (behind >= LEAST_BEHIND).then_some(Self(corners))
    }

    /// Whether all of it is open air in the room that holds `inside`, with ground below. `dismiss`
    /// may add a prop that it would cut through to those ignored.
    pub fn is_in_room(
        &self,
        sight: &Sight<'_>,
        inside: Vec3,
        floor: f32,
        ignoring: &mut Vec<PropId>,
        dismiss: impl Fn(&Hit, &mut Vec<PropId>) -> bool,
    ) -> bool {
        let [a, b, c, d] = self.0;
        let middle = a.midpoint(c);
        // Close enough together to find the end of a beam.
        let rows = ((a.y - d.y).max(b.y - c.y) / 0.18).clamp(3.0, 14.0) as u8;
        let shares = (1..rows).map(|row| f32::from(row) / f32::from(rows));
        let across = shares.map(|share| (a.lerp(d, share), b.lerp(c, share)));
        let edges = [
            (a, b),
            (d, c),
            (a, d),
            (b, c),
            (a, c),
            (b, d),
            (inside, middle),
        ];
        let mut is_open = |(from, to)| {
            while let Some(hit) = sight.cast(from, to, ignoring) {
                if !dismiss(&hit, ignoring) {
                    return false;
                }
            }
            true
        };
        // Stairs may lead down from the room, but not this far.
        let has_ground = |at: Vec3| sight.cast(at, at.with_y(floor - 2.5), &[]).is_some();
        edges.into_iter().chain(across).all(&mut is_open) && [c, d].into_iter().all(has_ground)
    }
}
