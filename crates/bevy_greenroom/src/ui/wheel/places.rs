//! Where on the wheel each option goes.

use crate::{conversation::Choice, ui::theme::skin::WheelPlace};
use std::collections::BTreeMap;

/// The places on each side.
const ROWS: usize = 3;

/// One of the `count` rows on one side. They sort in the order of reading.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub is_on_end_side: bool,
    pub row: usize,
    pub count: usize,
}

/// A place for each option, of which there are at most six.
pub(super) fn assign(options: &[&Choice], tones: &BTreeMap<String, WheelPlace>) -> Vec<Place> {
    let asked = |option: &Choice| {
        let mut names = ["tone", "kind"].into_iter().filter_map(|it| option.tag(it));
        names.find_map(|name| Some(*tones.get(name)? as usize))
    };
    if options.iter().all(|option| asked(option).is_none()) {
        return spread(options.len());
    }
    let mut free = Vec::from_iter(0..2 * ROWS);
    let mut take = |place| Some(free.remove(free.iter().position(|&it| it == place)?));
    let kept = Vec::from_iter(options.iter().map(|option| take(asked(option)?)));
    // The rest stay off a place that means something, while there is another.
    free.sort_by_key(|&place| tones.values().any(|&it| it as usize == place));
    let mut free = free.into_iter();
    let places = kept
        .into_iter()
        .filter_map(|kept| kept.or_else(|| free.next()));
    Vec::from_iter(places.map(|place| Place {
        is_on_end_side: place >= ROWS,
        row: place % ROWS,
        count: ROWS,
    }))
}

/// Half down each side, evenly.
fn spread(options: usize) -> Vec<Place> {
    let side = |is_on_end_side, count| {
        (0..count).map(move |row| Place {
            is_on_end_side,
            row,
            count,
        })
    };
    Vec::from_iter(side(false, options.div_ceil(2)).chain(side(true, options / 2)))
}
