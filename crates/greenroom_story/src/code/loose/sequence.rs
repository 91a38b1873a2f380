//! Sequences: which of several alternatives comes next.

use super::Datum;
use crate::{RunError, code::eval::Evaluator, source::Operation};

/// Up to this length, one draw picks among all orders, so that a search can try each.
const LONGEST_EXACT: u32 = 12;

impl Evaluator<'_> {
    pub(super) fn advance_sequence(
        &mut self,
        operation: Operation,
        name: &str,
        length: u32,
    ) -> Result<Datum, RunError> {
        use Operation::{Cycle, Once, Shuffle, ShuffleOnce, ShuffleStopping};
        let mut count = self.state().memory.count(name);
        let position = match operation {
            Cycle | Shuffle => count.times % length,
            Once | ShuffleOnce => count.times.min(length),
            _ => count.times.min(length - 1),
        };
        let shuffled = match operation {
            Shuffle | ShuffleOnce => length,
            ShuffleStopping => length - 1,
            _ => 0,
        };
        let mut chosen = position;
        if position < shuffled {
            if position == 0 {
                let orders = (1..=shuffled.min(LONGEST_EXACT)).product::<u32>();
                count.last = self.random()?.below(orders.into()) as u32;
            }
            self.spend(shuffled as usize)?;
            chosen = nth_of_order(count.last, shuffled, position);
        }
        count.times = count.times.saturating_add(1);
        self.set_count(name, count)?;
        Ok(Datum::Whole(chosen as i32))
    }
}

/// Saves hold the number of an order, so this recipe must never change.
fn nth_of_order(order: u32, length: u32, position: u32) -> u32 {
    let (mut left, mut digits) = (Vec::from_iter(0..length), u64::from(order));
    let mut chosen = 0;
    for _ in 0..=position {
        let base = left.len() as u64;
        if length > LONGEST_EXACT {
            digits = (digits + u64::from(order) + base).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20;
        }
        chosen = left.swap_remove((digits % base) as usize);
        digits /= base;
    }
    chosen
}
