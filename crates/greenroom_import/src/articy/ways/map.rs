//! Crosses a map, whose rooms lead to each other with no fragment between them, by the shortest
//! ways. Six such rooms have thousands of ways through them, nearly all to the same effect.

use std::collections::{BTreeMap, HashMap, VecDeque};

use greenroom_story::source::{BinaryOp, ExprKind};

use super::{Place, Scout, Scouted, Term, Trail};

#[derive(Default)]
pub(super) struct Map {
    /// The pins still to be passed, nearest first.
    pub ahead: VecDeque<(Place, Trail)>,
    arrivals: HashMap<Place, Vec<Arrival>>,
}

/// All that a trail has which can open or close a way further on.
struct Arrival {
    guards: Vec<Term>,
    shadow: BTreeMap<String, Term>,
}

impl Scout<'_> {
    pub(super) fn cross_map(&mut self) -> Scouted {
        while let Some(map) = &mut self.map
            && let Some((place, trail)) = map.ahead.pop_front()
        {
            let steering = self.scripts.steering_facts();
            let shadow = trail
                .shadow
                .iter()
                .filter(|(fact, _)| steering.contains(*fact));
            let now = Arrival {
                guards: Vec::from_iter(trail.guards.iter().filter(|it| !always_holds(it)).cloned()),
                shadow: shadow
                    .map(|(fact, term)| (fact.clone(), term.clone()))
                    .collect(),
            };
            let earlier = map.arrivals.entry(place).or_default();
            let compared = earlier.len();
            // An earlier trail that asks no more than this one finds all that this one would.
            let is_as_good = |then: &Arrival| {
                then.shadow == now.shadow && then.guards.iter().all(|it| now.guards.contains(it))
            };
            if !earlier.iter().any(is_as_good) {
                earlier.push(now);
                self.pin(place, trail)?;
            }
            self.spend(compared / 8)?;
        }
        Ok(())
    }
}

/// As `room == 2` does, after `room = 2`.
fn always_holds(guard: &Term) -> bool {
    let literal = |term: &Term| match &term.kind {
        ExprKind::Literal(value) => Some(value.clone()),
        _ => None,
    };
    match &guard.kind {
        ExprKind::Binary(op @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right) => {
            let both = literal(left).zip(literal(right));
            both.is_some_and(|(left, right)| (left == right) == (*op == BinaryOp::Equal))
        }
        _ => literal(guard) == Some(true.into()),
    }
}
