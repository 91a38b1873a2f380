//! Covers the surface with a few convex pieces: one for each limb, and more where one would hold much air.

use glam::Vec3;

use crate::bounds::{Bounds, best};
use crate::face::Face;
use crate::figure::Lump;
use crate::head::Head;
use crate::skeleton::Skeleton;

const MOST: usize = 32;
/// The nodes of the body that get lumps of their own.
const MOST_LIMBS: usize = 16;

/// Through the faces, edges and corners of a cube.
const AXES: [[f32; 3]; 13] = [
    [1.0, 0.0, 0.0],
    [0.0, 1.0, 0.0],
    [0.0, 0.0, 1.0],
    [1.0, 1.0, 0.0],
    [1.0, -1.0, 0.0],
    [1.0, 0.0, 1.0],
    [1.0, 0.0, -1.0],
    [0.0, 1.0, 1.0],
    [0.0, 1.0, -1.0],
    [1.0, 1.0, 1.0],
    [1.0, 1.0, -1.0],
    [1.0, -1.0, 1.0],
    [1.0, -1.0, -1.0],
];

fn along_axes(point: Vec3) -> [f32; 13] {
    AXES.map(|axis| point.dot(axis.into()))
}

/// What one node moves within a box.
struct Piece {
    node: usize,
    on_head: bool,
    cell: Bounds,
    triangles: Vec<[Vec3; 3]>,
    samples: Vec<Vec3>,
    /// The cut that would save most air, once it has been looked for.
    cut: Option<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    axis: usize,
    at: f32,
    saving: f32,
}

/// `side` is the way along Z that the face looks.
pub(crate) fn lumps(
    skeleton: &Skeleton,
    head: &Head,
    head_node: usize,
    face: &Face,
    side: f32,
) -> Vec<Lump> {
    let surface = skeleton.surface;
    let limbs = limbs(skeleton, head);
    let mut pieces: Vec<Piece> = Vec::new();
    fn piece(pieces: &mut Vec<Piece>, (node, on_head): (usize, bool)) -> &mut Piece {
        let index = pieces
            .iter()
            .position(|piece| (piece.node, piece.on_head) == (node, on_head));
        let index = index.unwrap_or_else(|| {
            pieces.push(Piece {
                node,
                on_head,
                cell: Bounds::EVERYWHERE,
                triangles: Vec::new(),
                samples: Vec::new(),
                cut: None,
            });
            pieces.len() - 1
        });
        &mut pieces[index]
    }
    let group =
        |owner: usize, on_head: bool| (if on_head { head_node } else { limbs[owner] }, on_head);
    for triangle in &surface.triangles {
        let corners = surface.corners(triangle);
        let on_head = corners
            .iter()
            .all(|&corner| head.contains(triangle.owner, corner));
        let is_astride = !on_head
            && head.members[triangle.owner]
            && !Bounds::of(corners).within(head.limits).is_empty();
        if is_astride {
            // A head with no node of its own ends in the middle of triangles.
            let neck = Bounds {
                max: Vec3::MAX.with_y(head.limits.min.y),
                ..Bounds::EVERYWHERE
            };
            let is_over_neck = corners
                .iter()
                .all(|&corner| head.limits.contains(corner.with_y(head.limits.min.y)));
            let rest = if is_over_neck {
                neck
            } else {
                Bounds::EVERYWHERE
            };
            for (cell, on_head) in [(head.limits, true), (rest, false)] {
                let polygon = clip(corners, cell);
                let fan = polygon
                    .windows(2)
                    .skip(1)
                    .map(|edge| [polygon[0], edge[0], edge[1]]);
                piece(&mut pieces, group(triangle.owner, on_head))
                    .triangles
                    .extend(fan);
            }
        } else {
            piece(&mut pieces, group(triangle.owner, on_head))
                .triangles
                .push(corners);
        }
    }
    for sample in &surface.samples {
        piece(
            &mut pieces,
            group(sample.owner, head.contains(sample.owner, sample.at)),
        )
        .samples
        .push(sample.at);
    }
    if let Some(index) = pieces.iter().position(|piece| piece.on_head) {
        let whole = pieces.swap_remove(index);
        pieces.extend(open_face(whole, face, side));
    }

    let least_saving = 0.015 * face.height.powi(3);
    while pieces.len() < MOST {
        for piece in pieces.iter_mut().filter(|piece| piece.cut.is_none()) {
            piece.cut = Some(piece.best_cut());
        }
        // Air round the head hides faces, so it counts for more.
        let worth = |(index, cut): &(usize, Cut)| {
            cut.saving * if pieces[*index].on_head { 3.0 } else { 1.0 }
        };
        let cuts = pieces
            .iter()
            .enumerate()
            .filter_map(|(index, piece)| Some((index, piece.cut?)));
        let Some((index, cut)) = best(cuts, worth).filter(|cut| worth(cut) > least_saving) else {
            break;
        };
        let halves = pieces.swap_remove(index).split(cut.axis, cut.at);
        pieces.extend(halves);
    }
    let lump = |piece: &Piece| Lump {
        node: piece.node,
        on_head: piece.on_head,
        points: piece.extremes(),
    };
    pieces
        .iter()
        .map(lump)
        .filter(|lump| !lump.points.is_empty())
        .collect()
}

/// For each node, the one whose lump it joins: a finger joins its hand, and a hand may join its arm.
fn limbs(skeleton: &Skeleton, head: &Head) -> Vec<usize> {
    let parents = &skeleton.surface.parents;
    let area = |node: usize| {
        if head.node.is_some() && head.members[node] {
            0.0
        } else {
            skeleton.own[node].area
        }
    };
    let largest = best(0..parents.len(), |&node| area(node)).unwrap_or(0);
    let mut least = 0.002;
    loop {
        let mut areas: Vec<f32> = (0..parents.len()).map(area).collect();
        for (node, parent) in parents.iter().enumerate().rev() {
            if let Some(parent) = parent.filter(|_| areas[node] < least) {
                areas[parent] += areas[node];
            }
        }
        if areas.iter().filter(|&&area| area >= least).count() < MOST_LIMBS {
            let mut limbs: Vec<usize> = Vec::new();
            for (node, parent) in parents.iter().enumerate() {
                limbs.push(if areas[node] >= least {
                    node
                } else {
                    parent.map_or(largest, |parent| limbs[parent])
                });
            }
            return limbs;
        }
        least *= 1.2;
    }
}

/// Cuts a head above and below the eyes, and beside them if a hood or hair stands ahead, so no lump spans the face.
fn open_face(head: Piece, face: &Face, side: f32) -> Vec<Piece> {
    let half_band = 0.06 * face.height;
    let [rest, above] = head.split(1, face.point.y + half_band);
    let [below, band] = rest.split(1, face.point.y - half_band);
    let is_ahead = |at: &Vec3| {
        (at.z - face.point.z) * side > 0.02 * face.height
            && (at.x - face.point.x).abs() > 0.3 * face.spacing
    };
    if !band.extremes().iter().any(is_ahead) {
        return vec![above, below, band];
    }
    let [one, rest] = band.split(0, face.point.x - 0.6 * face.spacing);
    let [middle, other] = rest.split(0, face.point.x + 0.6 * face.spacing);
    vec![above, below, one, middle, other]
}

impl Piece {
    fn split(self, axis: usize, at: f32) -> [Self; 2] {
        let mut cells = [self.cell; 2];
        (cells[0].max[axis], cells[1].min[axis]) = (at, at);
        cells.map(|cell| Self {
            cell,
            triangles: self
                .triangles
                .iter()
                .copied()
                .filter(|&t| !Bounds::of(t).within(cell).is_empty())
                .collect(),
            samples: self
                .samples
                .iter()
                .copied()
                .filter(|&at| cell.contains(at))
                .collect(),
            cut: None,
            ..self
        })
    }

    fn best_cut(&self) -> Cut {
        const SLICES: usize = 8;
        let bounds = Bounds::of(self.samples.iter().copied());
        let mut cut = Cut {
            axis: 0,
            at: 0.0,
            saving: 0.0,
        };
        if self.samples.len() < 30 {
            return cut;
        }
        let size = bounds.size().max(Vec3::splat(1e-6));
        let mut slices = [[Slabs::EMPTY; SLICES]; 3];
        for &sample in &self.samples {
            let (place, along) = (
                (sample - bounds.min) / size * SLICES as f32,
                along_axes(sample),
            );
            for (axis, slices) in slices.iter_mut().enumerate() {
                slices[(place[axis] as usize).min(SLICES - 1)].add(&Slabs {
                    low: along,
                    high: along,
                });
            }
        }
        // Volume is counted on one set of probes, so that the halves can be compared with the whole.
        let probe = |index: u16| {
            (f32::from(index) * Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5)).fract()
        };
        let whole = Slabs::round(&slices[0]);
        let probes = (1..=400).map(|index| along_axes(bounds.min + size * probe(index)));
        let probes: Vec<_> = probes.filter(|probe| whole.contains(probe)).collect();
        for (axis, slice) in (0..3).flat_map(|axis| (1..SLICES).map(move |slice| (axis, slice))) {
            let at = bounds.min[axis] + size[axis] * slice as f32 / SLICES as f32;
            let halves = [
                Slabs::round(&slices[axis][..slice]),
                Slabs::round(&slices[axis][slice..]),
            ];
            let freed = probes
                .iter()
                .filter(|probe| !halves.iter().any(|half| half.contains(probe)))
                .count();
            // Samples fall a little short of any cut, which frees a few probes and no air.
            let saving =
                (freed as f32 - 0.06 * probes.len() as f32) / 400.0 * size.element_product();
            if saving > cut.saving {
                cut = Cut { axis, at, saving };
            }
        }
        cut
    }

    fn extremes(&self) -> Vec<Vec3> {
        let mut furthest = [(f32::MIN, Vec3::ZERO); 26];
        let mut add = |point: Vec3| {
            for (along, ends) in along_axes(point)
                .into_iter()
                .zip(furthest.as_chunks_mut::<2>().0)
            {
                for (end, reach) in ends.iter_mut().zip([along, -along]) {
                    if reach > end.0 {
                        *end = (reach, point);
                    }
                }
            }
        };
        for &triangle in &self.triangles {
            if triangle.iter().all(|&corner| self.cell.contains(corner)) {
                triangle.into_iter().for_each(&mut add);
            } else {
                clip(triangle, self.cell).into_iter().for_each(&mut add);
            }
        }
        let mut points = Vec::new();
        for (reach, point) in furthest {
            if reach > f32::MIN && !points.contains(&point) {
                points.push(point);
            }
        }
        points
    }
}

/// The polygon that is left of a triangle within a box.
fn clip(triangle: [Vec3; 3], cell: Bounds) -> Vec<Vec3> {
    let mut polygon = triangle.to_vec();
    for axis in 0..3 {
        for (limit, inward) in [(cell.min[axis], 1.0), (cell.max[axis], -1.0)] {
            let inside = |point: Vec3| (point[axis] - limit) * inward >= 0.0;
            if polygon.iter().all(|&point| inside(point)) {
                continue;
            }
            let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
            let kept = edges.flat_map(|(&a, &b)| {
                let crossing = (inside(a) != inside(b))
                    .then(|| a.lerp(b, (limit - a[axis]) / (b[axis] - a[axis])));
                [inside(a).then_some(a), crossing]
            });
            polygon = kept.flatten().collect();
        }
    }
    polygon
}

/// A convex shape, as its extent along each of the axes.
#[derive(Clone, Copy)]
struct Slabs {
    low: [f32; 13],
    high: [f32; 13],
}

impl Slabs {
    const EMPTY: Self = Self {
        low: [f32::MAX; 13],
        high: [f32::MIN; 13],
    };

    fn round(parts: &[Self]) -> Self {
        let mut all = Self::EMPTY;
        parts.iter().for_each(|part| all.add(part));
        all
    }

    fn add(&mut self, other: &Self) {
        for axis in 0..AXES.len() {
            self.low[axis] = self.low[axis].min(other.low[axis]);
            self.high[axis] = self.high[axis].max(other.high[axis]);
        }
    }

    fn contains(&self, along: &[f32; 13]) -> bool {
        (0..AXES.len()).all(|axis| (self.low[axis]..=self.high[axis]).contains(&along[axis]))
    }
}
