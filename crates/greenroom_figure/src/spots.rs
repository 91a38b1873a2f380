//! Things in a picture that could be an eye: spots of colour, and small islands of geometry.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3, Vec4};

use crate::bounds::{plateau, ramp};
use crate::names;
use crate::picture::Picture;
use crate::surface::Surface;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Spot {
    pub place: Vec2,
    pub radius: f32,
    /// About 1 for a black dot on a pale face.
    pub strength: f32,
}

/// The spots on a head that is `width` pixels wide, strongest first.
pub(crate) fn spots(surface: &Surface, picture: &Picture, width: f32) -> Vec<Spot> {
    let mut spots = colour_spots(picture, width);
    for island in islands(surface, picture, width) {
        let same = |spot: &&mut Spot| spot.place.distance(island.place) < 0.7 * island.radius + 1.0;
        match spots.iter_mut().find(same) {
            Some(spot) => {
                spot.strength += island.strength;
                spot.radius = spot.radius.max(island.radius);
                spot.place = spot.place.midpoint(island.place);
            }
            None => spots.push(island),
        }
    }
    spots.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    spots.truncate(60);
    spots
}

/// Squares that differ from their neighbours on all sides, as an edge, a brow or a mouth does not.
fn colour_spots(picture: &Picture, width: f32) -> Vec<Spot> {
    const AROUND: [(i32, i32); 8] = [
        (1, 0),
        (-1, 0),
        (0, 1),
        (0, -1),
        (1, 1),
        (-1, 1),
        (1, -1),
        (-1, -1),
    ];
    let sums = Sums::new(picture);
    let mut found = Vec::new();
    for reach in [1, 2, 3, 5, 7, 10]
        .into_iter()
        .filter(|&reach| reach == 1 || (reach as f32) < 0.14 * width)
    {
        let (stride, away) = (1 + reach as usize / 3, 2 * reach + 1 + reach / 3);
        for y in (0..picture.height).step_by(stride) {
            for x in (0..picture.width).step_by(stride) {
                let Some(inner) = sums.mean(x, y, reach, 0.9) else {
                    continue;
                };
                let (mut contrasts, mut count, mut surround) = ([0.0; 8], 0, Vec3::ZERO);
                for outer in AROUND
                    .iter()
                    .filter_map(|(i, j)| sums.mean(x + i * away, y + j * away, reach, 0.3))
                {
                    contrasts[count] =
                        inner.distance(outer) / (0.3 + inner.length().max(outer.length()));
                    surround += outer;
                    count += 1;
                    if count == 2 && contrasts[0].max(contrasts[1]) < 0.04 {
                        break;
                    }
                }
                if count < 5 {
                    continue;
                }
                contrasts[..count].sort_unstable_by(f32::total_cmp);
                // A fringe or a brow may touch an eye on one side.
                let contrast = 0.3 * contrasts[0] + 0.4 * contrasts[1] + 0.3 * contrasts[2];
                let is_dark = inner.element_sum() < surround.element_sum() / count as f32;
                let radius = reach as f32 + 0.5;
                let strength = 1.7
                    * contrast
                    * if is_dark { 1.0 } else { 0.7 }
                    * (0.6 + 0.4 * ramp(radius / width, 0.015, 0.05));
                if strength > 0.1 {
                    found.push(Spot {
                        place: Vec2::new(x as f32, y as f32),
                        radius,
                        strength,
                    });
                }
            }
        }
    }
    found.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    let mut peaks: Vec<Spot> = Vec::new();
    for spot in found {
        let apart =
            |peak: &Spot| peak.place.distance(spot.place) > 1.2 * (peak.radius + spot.radius);
        if peaks.len() < 80 && peaks.iter().all(apart) {
            peaks.push(spot);
        }
    }
    peaks
}

/// What shows of each separate piece, if it is small and roundish.
fn islands(surface: &Surface, picture: &Picture, width: f32) -> Vec<Spot> {
    let mut seen: BTreeMap<usize, (usize, Vec<Vec2>)> = BTreeMap::new();
    for (x, y) in (0..picture.height).flat_map(|y| (0..picture.width).map(move |x| (x, y))) {
        if let Some(pixel) = picture.get(x, y) {
            let triangle = &surface.triangles[pixel.triangle];
            let island = seen
                .entry(triangle.island)
                .or_insert((triangle.part, Vec::new()));
            island.1.push(Vec2::new(x as f32, y as f32));
        }
    }
    let spot = |(part, places): (usize, Vec<Vec2>)| {
        let count = places.len() as f32;
        let place = places.iter().sum::<Vec2>() / count;
        let spread = places
            .iter()
            .map(|&at| (at - place) * (at - place))
            .sum::<Vec2>()
            / count
            + 0.08;
        let size = spread.map(|variance| 2.0 * variance.sqrt());
        let radius = (size.x * size.y).sqrt();
        let likeness = plateau(radius / width, [0.015, 0.035, 0.17, 0.25])
            * plateau(size.x / size.y, [0.25, 0.55, 2.0, 4.0])
            * ramp(count / (radius * radius), 1.0, 2.2);
        let is_named = likeness > 0.0 && names::is_eye(&surface.model.parts[part].name);
        (likeness > 0.0).then_some(Spot {
            place,
            radius,
            strength: likeness * if is_named { 0.7 } else { 0.36 },
        })
    };
    seen.into_values().filter_map(spot).collect()
}

/// Colour and coverage, summed from the picture's corner.
struct Sums {
    width: i32,
    height: i32,
    sums: Vec<Vec4>,
}

impl Sums {
    fn new(picture: &Picture) -> Self {
        let Picture { width, height, .. } = *picture;
        let mut sums = vec![Vec4::ZERO; (width + 1) as usize];
        for y in 0..height {
            let mut row = Vec4::ZERO;
            for x in -1..width {
                row += picture
                    .get(x, y)
                    .map_or(Vec4::ZERO, |pixel| pixel.colour.extend(1.0));
                sums.push(row + sums[sums.len() - (width + 1) as usize]);
            }
        }
        Self {
            width,
            height,
            sums,
        }
    }

    /// The mean colour of a square, if at least the share `covered` of it is drawn.
    fn mean(&self, x: i32, y: i32, reach: i32, covered: f32) -> Option<Vec3> {
        let at = |x: i32, y: i32| {
            self.sums
                [(y.clamp(0, self.height) * (self.width + 1) + x.clamp(0, self.width)) as usize]
        };
        let (left, right, low, high) = (x - reach, x + reach + 1, y - reach, y + reach + 1);
        let sum = at(right, high) - at(left, high) - at(right, low) + at(left, low);
        (sum.w >= covered * (2 * reach + 1).pow(2) as f32).then(|| sum.truncate() / sum.w)
    }
}
