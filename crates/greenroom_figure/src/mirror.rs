//! The upright plane that divides a character's left from its right.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Affine3A, IVec3, Vec3};

use crate::bounds::{Bounds, best, quantile, ramp};
use crate::surface::Surface;

#[derive(Clone, Copy)]
pub(crate) struct Mirror {
    /// The turn about Y that takes X to the plane's normal.
    angle: f32,
    offset: f32,
}

impl Mirror {
    fn normal(self) -> Vec3 {
        Vec3::new(self.angle.cos(), 0.0, -self.angle.sin())
    }

    /// Into the space where this is the plane `x = 0`.
    pub fn centring(self) -> Affine3A {
        Affine3A::from_translation(Vec3::NEG_X * self.offset)
            * Affine3A::from_rotation_y(-self.angle)
    }

    /// 1 for the same plane, and 0 for one that is plainly another.
    fn agreement(self, other: Self) -> f32 {
        let cosine = self.normal().dot(other.normal());
        ramp(cosine.abs(), 0.98, 1.0)
            * ramp(
                (self.offset - other.offset * cosine.signum()).abs(),
                0.04,
                0.0,
            )
    }

    /// Most models are built square to the axes, and a fit is never exact.
    fn squared(self) -> Self {
        let square = (self.angle / FRAC_PI_2).round() * FRAC_PI_2;
        let angle = if (self.angle - square).abs() < 0.025 {
            square
        } else {
            self.angle
        };
        Self { angle, ..self }
    }
}

/// The likeliest plane, then any other that is nearly as likely, with their scores. A given `forward` becomes +Z.
pub(crate) fn mirrors(surface: &Surface, forward: Option<Vec3>) -> Vec<(f32, Mirror)> {
    let field = Field::new(surface);
    let probes: Vec<Vec3> = surface
        .samples
        .iter()
        .step_by(17)
        .map(|sample| sample.at)
        .collect();
    let along = |mirror: Mirror, share| {
        let normal = mirror.normal();
        quantile(probes.iter().map(|at| at.dot(normal)), share).unwrap_or(0.0)
    };

    let symmetry = |mirror: Mirror| {
        let normal = mirror.normal();
        let images = probes
            .iter()
            .map(|&at| at - 2.0 * (at.dot(normal) - mirror.offset) * normal);
        images.map(|at| field.nearness(at)).sum::<f32>() / probes.len() as f32
    };
    // A shield pulls the middle of the whole aside, but not that of the top or the bottom.
    let [low, high] =
        [0.1, 0.85].map(|share| quantile(probes.iter().map(|at| at.y), share).unwrap_or(0.0));
    let halving = |angle| {
        let plane = Mirror { angle, offset: 0.0 };
        let planes = [f32::MIN..f32::MAX, f32::MIN..low, high..f32::MAX].map(|band| {
            let offsets = || {
                probes
                    .iter()
                    .filter(|at| band.contains(&at.y))
                    .map(|at| at.dot(plane.normal()))
            };
            let [one, other] = [0.2, 0.8].map(|share| quantile(offsets(), share).unwrap_or(0.0));
            Mirror {
                angle,
                offset: one.midpoint(other),
            }
        });
        best(planes, |&plane| symmetry(plane)).unwrap_or(plane)
    };
    let pairs = joint_pairs(surface);
    let votes = |mirror: Mirror| {
        pairs
            .iter()
            .map(|&(pair, weight)| weight * mirror.agreement(pair))
            .sum::<f32>()
    };

    let mut planes: Vec<Mirror> = pairs.iter().map(|pair| pair.0).collect();
    if let Some(forward) = forward {
        let given = halving(forward.x.atan2(forward.z));
        let offset = |pair: &Mirror| pair.offset * pair.normal().dot(given.normal());
        planes = planes
            .iter()
            .map(|pair| Mirror {
                offset: offset(pair),
                ..given
            })
            .collect();
        planes.push(climb(given, 0.0, symmetry));
    } else {
        const TURNS: usize = 24;
        let swept: Vec<_> = (0..TURNS)
            .map(|turn| halving(turn as f32 * PI / TURNS as f32))
            .collect();
        let scores: Vec<f32> = swept.iter().map(|&mirror| symmetry(mirror)).collect();
        let is_peak = |&turn: &usize| {
            [1, TURNS - 1]
                .iter()
                .all(|step| scores[turn] >= scores[(turn + step) % TURNS])
        };
        let mut peaks: Vec<usize> = (0..TURNS).filter(is_peak).collect();
        peaks.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        planes.extend(
            peaks
                .iter()
                .take(4)
                .map(|&turn| climb(swept[turn], 0.06, symmetry)),
        );
        planes = planes
            .into_iter()
            .map(Mirror::squared)
            .chain([swept[0]])
            .collect();
    }

    let most_votes = planes
        .iter()
        .map(|&mirror| votes(mirror))
        .fold(0.3, f32::max);
    let score = |mirror: Mirror| {
        // What is as symmetric from front to back is still wider than it is deep, and likely faces along Z.
        let width = along(mirror, 0.95) - along(mirror, 0.05);
        symmetry(mirror)
            + 0.6 * votes(mirror) / most_votes
            + 0.16 * width.min(0.5)
            + 0.03 * ramp(mirror.normal().x.abs(), 0.999, 1.0)
    };
    let mut scored: Vec<_> = planes
        .into_iter()
        .map(|mirror| (score(mirror), mirror))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (top, first) = scored[0];
    let rival = scored.iter().find(|(score, other)| {
        *score > top - 0.2 && other.normal().dot(first.normal()).abs() < 0.8
    });
    [(top, first)].into_iter().chain(rival.copied()).collect()
}

fn climb(mut mirror: Mirror, mut turn: f32, score: impl Fn(Mirror) -> f32) -> Mirror {
    let (mut shift, mut highest) = (0.03, score(mirror));
    for _ in 0..5 {
        for (turns, shifts) in [(0.0, 1.0), (0.0, -1.0), (1.0, 0.0), (-1.0, 0.0)].repeat(2) {
            let next = Mirror {
                angle: mirror.angle + turns * turn,
                offset: mirror.offset + shifts * shift,
            };
            let score = score(next);
            if score > highest {
                (mirror, highest) = (next, score);
            }
        }
        (turn, shift) = (turn / 2.0, shift / 2.0);
    }
    mirror
}

/// The planes between nodes that could be each other's images, each with its weight as evidence.
fn joint_pairs(surface: &Surface) -> Vec<(Mirror, f32)> {
    let Surface {
        parents, pivots, ..
    } = surface;
    let mut carried = vec![0.0_f32; parents.len()];
    let mut depths = vec![0; parents.len()];
    for triangle in &surface.triangles {
        carried[triangle.owner] += triangle.area;
    }
    let links: Vec<(usize, usize)> = (0..parents.len())
        .filter_map(|node| Some((node, parents[node]?)))
        .collect();
    links
        .iter()
        .rev()
        .for_each(|&(node, parent)| carried[parent] += carried[node]);
    links
        .iter()
        .for_each(|&(node, parent)| depths[node] = depths[parent] + 1);
    let links: Vec<_> = links
        .into_iter()
        .filter(|link| carried[link.0] > 0.003)
        .take(400)
        .collect();

    let mut pairs = Vec::new();
    for (index, &(a, above_a)) in links.iter().enumerate() {
        for &(b, above_b) in links[..index]
            .iter()
            .filter(|link| depths[link.0] == depths[a])
        {
            let apart = pivots[a] - pivots[b];
            let lengths = (
                pivots[a].distance(pivots[above_a]),
                pivots[b].distance(pivots[above_b]),
            );
            let weight = carried[a].min(carried[b]).sqrt()
                * ramp(apart.length(), 0.01, 0.08)
                * ramp(apart.y.abs(), 0.15 * apart.length(), 0.0)
                * ramp((lengths.0 - lengths.1).abs(), 0.01 + 0.15 * lengths.0, 0.0);
            if weight > 0.0 {
                let mirror = Mirror {
                    angle: (-apart.z).atan2(apart.x),
                    offset: 0.0,
                };
                let offset = mirror.normal().dot(pivots[a].midpoint(pivots[b]));
                pairs.push((Mirror { offset, ..mirror }, weight));
            }
        }
    }
    pairs.sort_by(|a, b| b.1.total_cmp(&a.1));
    pairs.truncate(24);
    pairs
}

/// How near each cell of a grid is to the surface.
struct Field {
    corner: Vec3,
    size: IVec3,
    cells: Vec<f32>,
}

impl Field {
    const CELL: f32 = 1.0 / 72.0;

    fn new(surface: &Surface) -> Self {
        let bounds =
            Bounds::of(surface.samples.iter().map(|sample| sample.at)).grown(2.0 * Self::CELL);
        let size = (bounds.size() / Self::CELL).as_ivec3() + 1;
        let mut field = Self {
            corner: bounds.min,
            size,
            cells: vec![0.0; size.element_product() as usize],
        };
        for sample in &surface.samples {
            let place = (sample.at - field.corner) / Self::CELL;
            for step in 0..27 {
                let cell = place.as_ivec3() + IVec3::new(step % 3, step / 3 % 3, step / 9) - 1;
                if let Some(index) = field.index(cell) {
                    let nearness = 1.0 - (cell.as_vec3() + 0.5).distance_squared(place) / 3.0;
                    field.cells[index] = field.cells[index].max(nearness);
                }
            }
        }
        field
    }

    fn index(&self, cell: IVec3) -> Option<usize> {
        let inside = cell.cmpge(IVec3::ZERO).all() && cell.cmplt(self.size).all();
        inside.then(|| ((cell.z * self.size.y + cell.y) * self.size.x + cell.x) as usize)
    }

    fn nearness(&self, point: Vec3) -> f32 {
        self.index(((point - self.corner) / Self::CELL).as_ivec3())
            .map_or(0.0, |index| self.cells[index])
    }
}
