//! Who might be replaced by a double, and on which mark.

use glam::Vec3;

use crate::body::Body;
use crate::cast::Cast;
use crate::geometry::{flat, is_usable};
use crate::{Double, PersonId};

/// Each arrangement costs a whole search, so only this many people are tried alone.
const MOST_TRIED_ALONE: usize = 3;

/// Ways to double some of `suspects`: each alone, the furthest from their mark first, then all.
pub(super) fn arrangements(cast: &Cast<'_>, suspects: &[PersonId]) -> Vec<Vec<Double>> {
    let bodies = suspects
        .iter()
        .filter_map(|&id| cast.body(id))
        .filter(|body| body.may_be_doubled);
    let strayed = |double: &Double| {
        cast.body(double.person)
            .map_or(0.0, |body| body.feet.distance(double.feet))
    };
    let (mut alone, mut together) = (Vec::new(), Vec::new());
    for body in bodies {
        alone.extend(double_for(cast, body, &[], true).filter(|double| strayed(double) > 0.05));
        together.extend(double_for(cast, body, &together, false));
    }
    alone.truncate(MOST_TRIED_ALONE);
    alone.sort_by(|a, b| strayed(b).total_cmp(&strayed(a)));
    together.retain(|double| strayed(double) > 0.05);
    let mut arrangements: Vec<_> = alone.into_iter().map(|double| vec![double]).collect();
    if !together.is_empty() && !arrangements.contains(&together) {
        arrangements.push(together);
    }
    arrangements
}

/// A double on this person's own mark, or on the nearest that is nobody else's.
fn double_for(
    cast: &Cast<'_>,
    body: &Body,
    placed: &[Double],
    others_stay: bool,
) -> Option<Double> {
    let marks = cast.set.marks.iter().enumerate().filter(|&(index, mark)| {
        is_usable(mark.position) && placed.iter().all(|double| double.mark != index)
    });
    let is_taken = |index: usize, position: Vec3| {
        cast.people()
            .filter(|other| other.id != body.id)
            .any(|other| {
                let stays = others_stay || !other.may_be_doubled;
                other.mark == Some(index)
                    || (stays && other.feet.distance(position) < other.radius + body.radius)
            })
    };
    let own = marks.clone().find(|&(index, _)| body.mark == Some(index));
    let (index, mark) = own.or_else(|| {
        let free = marks.filter(|&(index, mark)| !is_taken(index, mark.position));
        free.min_by(|a, b| {
            a.1.position
                .distance(body.feet)
                .total_cmp(&b.1.position.distance(body.feet))
        })
    })?;
    Some(Double {
        person: body.id,
        mark: index,
        feet: mark.position,
        facing: flat(mark.facing).normalize_or(body.facing),
    })
}
