//! Counts how often names are used, and doubts the rare ones that are like others.

use std::cell::Cell;

use super::spelling::{Slip, slip};
use crate::{Diagnostic, arena::Map, source::Span};

/// A name that is used more often than this is meant.
const MOST_SLIPS: usize = 2;
/// Each rare name is compared with all the others, until a story has had this many comparisons.
const MOST_COMPARISONS: usize = 100_000;

/// Where each name is used, as far as doubting it needs.
#[derive(Default)]
pub(super) struct Uses<'a>(pub Map<&'a str, Use>);

#[derive(Clone, Default)]
pub(super) struct Use {
    count: usize,
    pub first: [Span; MOST_SLIPS],
}

impl Use {
    pub fn add(&mut self, span: Span) {
        if let Some(place) = self.first.get_mut(self.count) {
            *place = span;
        }
        self.count += 1;
    }

    pub fn places(&self) -> &[Span] {
        &self.first[..self.count.min(MOST_SLIPS)]
    }
}

impl<'a> Uses<'a> {
    pub fn add(&mut self, name: &'a str, span: Span) {
        self.0.entry(name).or_default().add(span);
    }
}

#[derive(Default)]
pub(super) struct Doubts {
    pub found: Vec<(Span, Diagnostic)>,
    compared: Cell<usize>,
}

impl Doubts {
    pub fn warn(&mut self, code: &'static str, places: &[Span], message: String, remedy: String) {
        let warning = Diagnostic::warning(code, message).with_remedy(remedy);
        self.found
            .extend(places.iter().map(|span| (*span, warning.clone())));
    }

    /// The first of `known` that `name` is a slip of. Each comes with the faintest slip that counts.
    pub fn meant<'k>(
        &self,
        name: &str,
        known: impl Iterator<Item = (&'k str, Slip)>,
    ) -> Option<&'k str> {
        let mut known = known.take_while(|_| {
            self.compared.update(|compared| compared + 1);
            self.compared.get() < MOST_COMPARISONS
        });
        Some(
            known
                .find(|(other, least)| slip(name, other) >= Some(*least))?
                .0,
        )
    }

    /// Doubts the rare names that are not `known`, beside those and beside the commoner names.
    pub fn names(
        &mut self,
        code: &'static str,
        what: &str,
        uses: &Uses,
        known: &[&str],
        is_known: impl Fn(&str) -> bool,
    ) {
        for (nth, (name, used)) in uses.0.iter().enumerate() {
            if is_known(name) || known.contains(name) {
                continue;
            }
            let others = uses
                .0
                .iter()
                .enumerate()
                .filter_map(|(other_nth, (other, its))| {
                    // Of two names that are each used once, only a plain slip tells against the later.
                    let is_earlier = its.count == used.count && other_nth < nth;
                    let least = if its.count > used.count {
                        Slip::Likely
                    } else {
                        Slip::Plain
                    };
                    (its.count > used.count || is_earlier).then_some((*other, least))
                });
            let is_rare = used.count <= MOST_SLIPS;
            let least = if is_rare { Slip::Likely } else { Slip::Plain };
            let fixed = known.iter().map(|known| (*known, least));
            let meant = self
                .meant(name, fixed)
                .or_else(|| self.meant(name, is_rare.then_some(others)?));
            if let Some(meant) = meant {
                let message = format!("the {what} `{name}` is very like `{meant}`");
                self.warn(
                    code,
                    used.places(),
                    message,
                    format!("did you mean `{meant}`?"),
                );
            }
        }
    }
}
