//! Which side of the line a pair is filmed from.

use super::Solver;
use crate::geometry::is_usable;
use crate::rules::Side;
use crate::{CameraMode, Rig, RigSlot, Wish};

impl Solver<'_> {
    /// The side on which a designer has placed a camera: a fixed one first, then one that was moved.
    fn designed_side(&self) -> Option<Side> {
        const MOVED: f32 = 0.25;
        let (rig, [first, second]) = (&self.cast.set.rig, self.cast.set.rig_marks());
        // Marks may be moved with or without their cameras.
        let usual = [Rig::default(), Rig::for_marks(first, second)];
        let position = |rig: &Rig, slot| rig.camera(slot).pose.position;
        let is_fixed = |&slot: &RigSlot| self.mode_of(slot) != CameraMode::Auto;
        let was_moved = |&slot: &RigSlot| {
            let distance = |usual| position(usual, slot).distance(position(rig, slot));
            usual.iter().all(|usual| distance(usual) > MOVED)
        };
        let slots = RigSlot::ALL.into_iter();
        let placed = slots
            .clone()
            .filter(is_fixed)
            .chain(slots.filter(was_moved));
        placed
            .map(|slot| position(rig, slot))
            .filter(|&at| is_usable(at))
            .find_map(|at| self.axis?.side_of(at, 0.3))
    }

    /// The designer's side, or the gameplay camera's if it clearly has one, or else the master's.
    pub(super) fn natural_side(&self) -> Side {
        let gameplay = self.cast.set.gameplay_camera.zip(self.axis);
        let gameplay = gameplay.and_then(|(pose, axis)| axis.side_of(pose.position, 0.3));
        self.designed_side()
            .or(gameplay)
            .or_else(|| self.side_of_master())
            .unwrap_or(Side::Left)
    }

    /// Settles on the favoured side, unless the other has clearly better views.
    pub fn choose_side(&mut self) {
        /// A side this good is not worth the rays to compare.
        const GOOD_ENOUGH: f32 = 1.5;
        const CLEARLY_BETTER: f32 = 0.75;
        /// A designer is overruled only where someone can hardly be filmed.
        const FAR_BETTER: f32 = 6.0;
        if self.axis.is_none() || self.cast.viewer.is_some() {
            return;
        }
        let (first, second) = (self.favoured, self.favoured.other());
        let cost = self.cost_of_side(first);
        let is_designed = self.designed_side() == Some(first);
        let margin = if is_designed {
            FAR_BETTER
        } else {
            CLEARLY_BETTER
        };
        let swap = cost > GOOD_ENOUGH.max(margin) && self.cost_of_side(second) + margin < cost;
        self.keep_to(if swap { second } else { first });
    }

    fn cost_of_side(&self, side: Side) -> f32 {
        let mut trial = Self {
            before: &[],
            is_glancing: true,
            ..self.clone()
        };
        trial.keep_to(side);
        let cost = |wish| {
            trial
                .solve(&trial.request(wish).ok()?)
                .ok()
                .map(|setup| setup.cost.min(4.0))
        };
        let single = |id| {
            let found =
                cost(Wish::OverTheShoulder(id)).or_else(|| Some(cost(Wish::Single(id))? + 0.3));
            found.unwrap_or_else(|| {
                if trial.search(id).is_some() {
                    8.0
                } else {
                    20.0
                }
            })
        };
        let singles: f32 = self.exchange.pair().into_iter().flatten().map(single).sum();
        // A group's master is its wide, which is free to cross the line.
        let needs_two_shot = self.cast.bodies().len() == 2;
        singles
            + if needs_two_shot {
                cost(Wish::TwoShot).unwrap_or(5.0)
            } else {
                0.0
            }
    }
}
