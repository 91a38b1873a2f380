//! The ladder: the chooser's wishes, another angle, a wider shot, anywhere, doubles, the plain box.

use glam::Vec3;

use super::doubles;
use super::spacing::{self, Move};
use crate::cast::{Cast, Exchange};
use crate::rules::{LastSeen, Side};
use crate::sight::Sight;
use crate::solver::{Finesse, Request, Setup, Solver};
use crate::{Double, Fault, PersonId, Refusal, ShotKind, Wish};

/// A group's wide at this cost is worth comparing with one of doubles on an arc.
const POOR_WIDE: f32 = 3.0;
const SPACING_OPENED: f32 = 1.0;

pub(super) enum Decision {
    Stay,
    Cut(Box<Setup>),
    PlainBox(Fault),
}

pub(super) struct Plan {
    pub decision: Decision,
    /// The doubles that this cut brings on.
    pub doubles: Vec<Double>,
    /// The spacing that it opens.
    pub moves: Vec<Move>,
    pub cause: Option<Fault>,
    pub refusals: Vec<Refusal>,
}

#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub cast: &'a Cast<'a>,
    pub sight: &'a Sight<'a>,
    pub exchange: Exchange,
    pub wishes: &'a [Wish],
    /// The subjects of the shot on screen, if there is one.
    pub before: Option<&'a [LastSeen]>,
    /// The shot on screen, if it is still legal.
    pub keepable: Option<&'a Setup>,
    pub side: Option<Side>,
    pub established_from: Option<Vec3>,
    pub tightness: f32,
    pub finesse: Option<Finesse>,
    /// Whether a spoilt two-shot is still better than a single.
    pub insists_on_master: bool,
    pub may_open_spacing: bool,
}

impl Plan {
    fn new(decision: Decision) -> Self {
        Self {
            decision,
            doubles: Vec::new(),
            moves: Vec::new(),
            cause: None,
            refusals: Vec::new(),
        }
    }
}

impl Planner<'_> {
    pub fn plan(&self) -> Plan {
        // People inside each other have no clear faces, wherever the rays happen to pass.
        if let Some([a, b]) = self.cast.overlap()
            && let Some((decision, doubles)) = self.with_doubles(&[a, b])
        {
            return Plan {
                doubles,
                cause: Some(Fault::Overlapping(a, b)),
                ..Plan::new(decision)
            };
        }
        if let Some(plan) = self.with_pair_apart() {
            return plan;
        }
        let mut attempt = Attempt::new(self);
        let mut doubles = Vec::new();
        let decision = attempt.climb();
        if let Some(plan) = self.with_group_on_arc(decision.as_ref()) {
            return Plan {
                cause: attempt.refusals.first().map(|refusal| refusal.fault),
                ..plan
            };
        }
        let decision = decision.or_else(|| {
            let ids = self.cast.bodies().iter().map(|body| body.id);
            let others = ids.filter(|&id| id != self.focus());
            let suspects: Vec<_> = [self.focus()].into_iter().chain(others).collect();
            let (decision, found) = self.with_doubles(&suspects)?;
            doubles = found;
            Some(decision)
        });
        // Mid-scene, a speaker who cannot be shown is heard over their listener.
        let decision = decision
            .or(self.keepable.map(|_| Decision::Stay))
            .or_else(|| {
                let listener = self.before.and(self.exchange.partner_of(self.focus()))?;
                attempt.grant(Wish::Single(self.cast.body(listener)?.id))
            });
        let fault = attempt
            .refusals
            .first()
            .map_or(Fault::NobodyToFilm, |refusal| refusal.fault);
        Plan {
            doubles,
            refusals: attempt.refusals,
            ..Plan::new(decision.unwrap_or(Decision::PlainBox(fault)))
        }
    }

    /// Two people are moved apart when there has to be a cut anyway, as there is to open a scene.
    fn with_pair_apart(&self) -> Option<Plan> {
        let ([a, b], true, None) = (self.cast.bodies(), self.may_open_spacing, self.keepable)
        else {
            return None;
        };
        let moves = spacing::apart(self.cast, self.sight, [a, b], spacing::shortfall(a, b)?)?;
        Some(Plan {
            cause: Some(Fault::TooClose(a.id, b.id)),
            ..self.with_moves(moves, |attempt| attempt.climb())?
        })
    }

    /// A group is put on an arc when it should have a wide, and where they stand it has no good one.
    fn with_group_on_arc(&self, honest: Option<&Decision>) -> Option<Plan> {
        let cost_of = |decision: Option<&Decision>| match decision {
            Some(Decision::Stay) => 0.0,
            Some(Decision::Cut(setup)) if setup.kind == ShotKind::GroupWide => setup.cost,
            _ => f32::MAX,
        };
        let wants_wide = self.wishes.first() == Some(&Wish::Wide) && self.cast.bodies().len() > 2;
        if !wants_wide || !self.may_open_spacing || cost_of(honest) < POOR_WIDE {
            return None;
        }
        spacing::arcs(self.cast, self.sight, self.exchange)
            .filter_map(|moves| self.with_moves(moves, |attempt| attempt.grant(Wish::Wide)))
            .find(|plan| cost_of(Some(&plan.decision)) + SPACING_OPENED < cost_of(honest))
    }

    fn with_moves(
        &self,
        moves: Vec<Move>,
        decide: impl Fn(&mut Attempt<'_>) -> Option<Decision>,
    ) -> Option<Plan> {
        let mut cast = self.cast.clone();
        spacing::apply(&mut cast, &moves);
        cast.turn_to(self.exchange);
        let planner = Planner {
            cast: &cast,
            keepable: None,
            ..*self
        };
        let mut attempt = Attempt::new(&planner);
        let plan = Plan::new(decide(&mut attempt)?);
        Some(Plan {
            moves,
            refusals: attempt.refusals,
            ..plan
        })
    }

    /// The person who has to be seen: the speaker, unless they are the camera.
    fn focus(&self) -> PersonId {
        let addressee = self
            .exchange
            .addressee
            .filter(|_| self.cast.body(self.exchange.speaker).is_none());
        addressee.unwrap_or(self.exchange.speaker)
    }

    fn with_doubles(&self, suspects: &[PersonId]) -> Option<(Decision, Vec<Double>)> {
        doubles::arrangements(self.cast, suspects)
            .into_iter()
            .find_map(|doubles| {
                let mut cast = self.cast.clone();
                cast.place(&doubles);
                cast.turn_to(self.exchange);
                let is_free = |double: &Double| {
                    let mut others = cast
                        .bodies()
                        .iter()
                        .filter(|other| other.id != double.person);
                    cast.body(double.person).is_some_and(|body| {
                        !others.any(|other| other.overlaps(body))
                            && !self.sight.is_inside_something(body.eyes)
                    })
                };
                if !doubles.iter().all(is_free) {
                    return None;
                }
                let planner = Planner {
                    cast: &cast,
                    keepable: None,
                    ..*self
                };
                Some((Attempt::new(&planner).climb()?, doubles))
            })
    }
}

/// One climb down the ladder, with everyone in one arrangement.
struct Attempt<'a> {
    planner: &'a Planner<'a>,
    solver: Solver<'a>,
    tried: Vec<Request>,
    refusals: Vec<Refusal>,
}

impl<'a> Attempt<'a> {
    fn new(planner: &'a Planner<'a>) -> Self {
        let mut solver = Solver::new(
            planner.cast,
            planner.sight,
            planner.exchange,
            planner.tightness,
        );
        solver.finesse = planner.finesse;
        solver.before = planner.before.unwrap_or_default();
        let established = solver
            .axis
            .zip(planner.established_from)
            .and_then(|(axis, from)| axis.side_of(from, 0.0));
        solver.favoured = established.unwrap_or(solver.favoured);
        if let Some(side) = planner.side {
            solver.keep_to(side);
        }
        Self {
            planner,
            solver,
            tried: Vec::new(),
            refusals: Vec::new(),
        }
    }

    fn climb(&mut self) -> Option<Decision> {
        let (planner, focus) = (self.planner, self.planner.focus());
        if let Some(decision) = planner.wishes.iter().find_map(|&wish| self.grant(wish)) {
            return Some(decision);
        }
        if planner
            .keepable
            .is_some_and(|setup| setup.request.subject == Some(focus))
        {
            return Some(Decision::Stay);
        }
        let (single, shoulder) = (Wish::Single(focus), Wish::OverTheShoulder(focus));
        let fallbacks = match planner.wishes.first() {
            Some(Wish::Wide | Wish::TwoShot) => [Wish::TwoShot, shoulder, single, Wish::Wide],
            _ => [single, shoulder, Wish::TwoShot, Wish::Wide],
        };
        let fallback = fallbacks.into_iter().find_map(|wish| self.grant(wish));
        fallback.or_else(|| self.solver.search(focus).map(Box::new).map(Decision::Cut))
    }

    fn grant(&mut self, wish: Wish) -> Option<Decision> {
        let keepable = self.planner.keepable;
        if wish == Wish::Stay {
            return keepable.map(|_| Decision::Stay);
        }
        let request = self
            .solver
            .request(wish)
            .map_err(|refusal| self.refusals.push(refusal))
            .ok()?;
        if keepable.is_some_and(|setup| setup.request == request) {
            return Some(Decision::Stay);
        }
        if self.tried.contains(&request) {
            return None;
        }
        if self.solver.side.is_none() && !request.resets_line() {
            self.solver.choose_side();
        }
        // A single says more than a two-shot that a post divides.
        let has_alternative = request.kind == ShotKind::TwoShot && !self.planner.insists_on_master;
        let found = self
            .solver
            .solve(&request)
            .and_then(|setup| match setup.is_obstructed && has_alternative {
                true => Err(request.refused(Fault::Obstructed)),
                false => Ok(setup),
            })
            .map_err(|refusal| self.refusals.push(refusal));
        self.tried.push(request);
        found.ok().map(Box::new).map(Decision::Cut)
    }
}
