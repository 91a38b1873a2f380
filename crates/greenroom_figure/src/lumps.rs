//! Covers the surface with a few convex pieces: one for each limb, and more where one would hold much air.

use glam::Vec3;

use crate::bounds::{Bounds, best};
use crate::convex::{Inside, Slabs, along_axes, clip};
use crate::face::Face;
use crate::figure::Lump;
use crate::head::Head;
use crate::skeleton::Skeleton;

const MOST: usize = 32;
/// The nodes of the body that get lumps of their own.
const MOST_LIMBS: usize = 16;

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

    let inside = Inside::new(surface);
    while pieces.len() < MOST {
        for piece in pieces.iter_mut().filter(|piece| piece.cut.is_none()) {
            piece.cut = Some(piece.best_cut(&inside));
        }
        // Air round the head hides faces, so it counts for more, and most under a brim.
        let worth = |(index, cut): &(usize, Cut)| {
            let Piece { on_head, cell, .. } = pieces[*index];
            let size = match on_head {
                true if [cell.min.z, cell.max.z]
                    .iter()
                    .all(|z| (z - face.point.z) * side > 0.0) =>
                {
                    0.08 * face.height
                }
                true => 0.2 * face.height,
                false => 0.1 * skeleton.height,
            };
            cut.saving / size.powi(3)
        };
        let cuts = pieces
            .iter()
            .enumerate()
            .filter_map(|(index, piece)| Some((index, piece.cut?)));
        let Some((index, cut)) = best(cuts, worth).filter(|cut| worth(cut) > 1.0) else {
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

/// Cuts a head above and below the eyes, behind any brim, and within any hood, so that no lump spans the face.
fn open_face(head: Piece, face: &Face, side: f32) -> Vec<Piece> {
    // As wide a band as fits between a visor and a nose.
    let fit = |&half: &f32| {
        let reach = Vec3::new(0.6 * face.spacing, half, face.height);
        let window = Bounds {
            min: face.point - reach,
            max: face.point + reach,
        };
        let near = head
            .triangles
            .iter()
            .filter(|&&t| !Bounds::of(t).within(window).is_empty());
        let ahead = near
            .flat_map(|&t| clip(t, window))
            .map(|at| (at.z - face.point.z) * side);
        0.4 * half - ahead.fold(0.03 * face.height, f32::max)
    };
    let half_band = best([0.06, 0.035, 0.015].map(|share| share * face.height), fit).unwrap_or(0.0);
    let [rest, above] = head.split(1, face.point.y + half_band);
    let [below, band] = rest.split(1, face.point.y - half_band);
    let ahead = |at: &Vec3| (at.z - face.point.z) * side / face.height;
    let mut pieces = vec![below];
    if above.samples.iter().any(|at| ahead(at) > 0.1) {
        pieces.extend(above.split(2, face.point.z + 0.06 * side * face.height));
    } else {
        pieces.push(above);
    }
    if band
        .samples
        .iter()
        .any(|at| ahead(at) > 0.02 && (at.x - face.point.x).abs() > 0.3 * face.spacing)
    {
        let [one, rest] = band.split(0, face.point.x - 0.6 * face.spacing);
        pieces.push(one);
        pieces.extend(rest.split(0, face.point.x + 0.6 * face.spacing));
    } else {
        pieces.push(band);
    }
    pieces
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

    fn best_cut(&self, inside: &Inside) -> Cut {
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
        let probes = (1..=400).map(|index| bounds.min + size * probe(index));
        let probes = probes
            .filter(|&probe| !inside.contains(probe))
            .map(along_axes);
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
                (freed as f32 - 0.1 * probes.len() as f32) / 400.0 * size.element_product();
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
