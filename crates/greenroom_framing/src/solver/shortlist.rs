//! Decides which place to look at next, so that little work is spent on places that will not win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::proposal::Place;

/// How far the examination of one place has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stage {
    Proposed,
    Composed,
    Scouted,
}

/// Yields the cheapest place first. The longer that goes on, the more it favours places that are
/// nearly through, so a set with no good shot does not pay to compare every poor one.
pub(super) struct Shortlist {
    /// A queue for each stage. Costs are never negative, so their bits sort as they do.
    queues: [BinaryHeap<Reverse<(u32, usize)>>; 3],
    head_start: f32,
    impatience: f32,
}

impl Shortlist {
    pub fn new(places: &[Place], impatience: f32) -> Self {
        let proposed = places
            .iter()
            .enumerate()
            .map(|(index, place)| entry(index, place.cost));
        Self {
            queues: [proposed.collect(), BinaryHeap::new(), BinaryHeap::new()],
            head_start: 0.0,
            impatience,
        }
    }

    pub fn put(&mut self, stage: Stage, index: usize, cost: f32) {
        self.queues[stage as usize].push(entry(index, cost));
    }

    /// Counts one step of work, and the rays that it took.
    pub fn spend(&mut self, rays: u32) {
        self.head_start += self.impatience * (0.008 + 0.003 * rays as f32);
    }

    /// A stage, and the index that was put there.
    pub fn take(&mut self) -> Option<(Stage, usize)> {
        let stages = [Stage::Proposed, Stage::Composed, Stage::Scouted];
        let fronts = stages.into_iter().filter_map(|stage| {
            let &Reverse((bits, _)) = self.queues[stage as usize].peek()?;
            Some((
                stage,
                f32::from_bits(bits) - self.head_start * f32::from(stage as u8),
            ))
        });
        let (stage, _) = fronts.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let Reverse((_, index)) = self.queues[stage as usize].pop()?;
        Some((stage, index))
    }
}

fn entry(index: usize, cost: f32) -> Reverse<(u32, usize)> {
    Reverse((cost.max(0.0).to_bits(), index))
}
