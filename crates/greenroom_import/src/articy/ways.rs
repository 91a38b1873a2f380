//! Looks ahead from a node to the next dialogue fragments, as articy's flow player does.
//!
//! The player tries each branch on a copy of the variables. Here that is done once, at load: what
//! the instructions on a way would set is written into the conditions further along it.

mod foresight;
mod map;

use std::collections::HashMap;

use greenroom_story::source::{BinaryOp, Span, Step};
use greenroom_story::{StoryBuilder, ValueType, limits};

use super::object::{Link, Role};
use super::project::{Place, Project};
use super::script::Statement;
use super::scripts::Scripts;
use super::terms::{self, Term};
use map::Map;

/// How many pins, statements and operators one look-ahead may pass or copy.
pub(super) const MOST_WORK: usize = 100_000;
/// Enough for any look-ahead that does not go round a map.
const LITTLE_WORK: usize = 2_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Goal {
    /// The talk of a fragment, or of a node that looks further ahead itself.
    Node(usize),
    /// A pin with no connection.
    End,
}

pub(super) struct Way {
    pub goal: Goal,
    /// A way that is not offered is taken only when no other is open.
    pub is_offered: bool,
    pub guard: Option<Term>,
    pub effects: Vec<Statement>,
}

#[derive(Default)]
pub(super) struct Ways {
    pub ways: Vec<Way>,
    /// Draws and calls that guards depend on, each made once and kept in one of `kept`.
    pub preparation: Vec<Step<'static>>,
    pub kept: Vec<(String, ValueType)>,
    /// Whether more than one way can be open at once.
    pub has_split: bool,
    /// Whether a way that could be one of several goes round a loop of scripts.
    pub loops_after_split: bool,
}

pub(super) struct TooInvolved;

#[derive(Clone, Default)]
struct Trail {
    guards: Vec<Term>,
    effects: Vec<Statement>,
    /// What each fact would be by now.
    shadow: HashMap<String, Term>,
    /// The pins passed, each with the number of scripts' statements before it.
    passed: Vec<(Place, usize)>,
    statements: usize,
    has_split: bool,
    weight: usize,
}

struct Scout<'a> {
    project: &'a Project<'a>,
    scripts: &'a Scripts,
    builder: &'a StoryBuilder,
    start: usize,
    span: Span,
    /// Hands over to the next node's talk before any split, even with instructions pending.
    is_hasty: bool,
    map: Option<Map>,
    work: usize,
    most_work: usize,
    found: Ways,
}

type Scouted = Result<(), TooInvolved>;

#[derive(Clone, Copy, PartialEq)]
enum Manner {
    EveryWay,
    /// For a long run of conditions and instructions, which has too many ways through it to list.
    Hasty,
    /// For places that all lead to each other.
    ShortestWays,
}

/// What the look-aheads of one export have cost.
#[derive(Default)]
pub(super) struct Effort {
    pub work: usize,
    /// Once a map has been met, no time is spent on listing every way round another.
    has_met_a_map: bool,
}

/// The ways on from a node. A fragment's line and its own output pin are behind it already.
pub(super) fn find(
    project: &Project,
    scripts: &Scripts,
    builder: &StoryBuilder,
    start: usize,
    effort: &mut Effort,
) -> Result<Ways, TooInvolved> {
    use Manner::{EveryWay, Hasty, ShortestWays};
    let attempts: &[_] = match effort.has_met_a_map {
        false => &[
            (EveryWay, MOST_WORK),
            (Hasty, MOST_WORK),
            (ShortestWays, MOST_WORK),
        ],
        true => &[
            (EveryWay, LITTLE_WORK),
            (ShortestWays, MOST_WORK),
            (EveryWay, MOST_WORK),
            (Hasty, MOST_WORK),
        ],
    };
    for &(manner, most_work) in attempts {
        let mut scout = Scout {
            project,
            scripts,
            builder,
            start,
            span: project.objects[start].span,
            is_hasty: manner == Hasty,
            map: (manner == ShortestWays).then(Map::default),
            work: 0,
            most_work,
            found: Ways::default(),
        };
        let outcome = scout.set_out().and_then(|()| scout.cross_map());
        effort.work += scout.work;
        if outcome.is_ok() {
            effort.has_met_a_map |= manner == ShortestWays;
            return Ok(scout.found);
        }
    }
    Err(TooInvolved)
}

impl Scout<'_> {
    fn set_out(&mut self) -> Scouted {
        let (start, trail) = (self.start, Trail::default());
        let object = &self.project.objects[start];
        match object.role {
            Role::Fragment if object.outputs.len() == 1 => {
                self.links(&object.outputs[0].connections, true, trail)
            }
            Role::Fragment => self.outputs(start, trail),
            Role::Container if !object.inputs.is_empty() => {
                let is_entry = |nth: &usize| match object.has_inner_flow() {
                    true => !object.inputs[*nth].connections.is_empty(),
                    false => *nth == 0,
                };
                let entries = (0..object.inputs.len()).filter(is_entry);
                self.split(
                    entries.map(|nth| Some(Place::Input(start, nth))).collect(),
                    trail,
                )
            }
            _ => self.node(start, trail),
        }
    }

    fn spend(&mut self, work: usize) -> Scouted {
        self.work += work;
        if self.work > self.most_work {
            Err(TooInvolved)
        } else {
            Ok(())
        }
    }

    fn arrive(&mut self, goal: Goal, is_offered: bool, trail: Trail) -> Scouted {
        let guard = terms::join(BinaryOp::And, trail.guards);
        self.found.ways.push(Way {
            goal,
            is_offered,
            guard,
            effects: trail.effects,
        });
        Ok(())
    }

    fn links(&mut self, links: &[Link], offers_end: bool, trail: Trail) -> Scouted {
        if links.is_empty() {
            return self.arrive(Goal::End, offers_end, trail);
        }
        self.split(
            links
                .iter()
                .map(|link| self.project.follow(*link))
                .collect(),
            trail,
        )
    }

    fn outputs(&mut self, object: usize, trail: Trail) -> Scouted {
        match self.project.objects[object].outputs.len() {
            0 => self.arrive(Goal::End, true, trail),
            count => self.split(
                (0..count)
                    .map(|nth| Some(Place::Output(object, nth)))
                    .collect(),
                trail,
            ),
        }
    }

    /// `None` is a pin that was not exported.
    fn split(&mut self, pins: Vec<Option<Place>>, mut trail: Trail) -> Scouted {
        trail.has_split |= pins.len() > 1;
        self.found.has_split |= trail.has_split;
        for pin in pins {
            self.spend(1 + trail.weight + trail.passed.len() / 8)?;
            match (pin, &mut self.map) {
                (Some(pin), Some(map)) => map.ahead.push_back((pin, trail.clone())),
                (Some(pin), None) => self.pin(pin, trail.clone())?,
                (None, _) => self.arrive(Goal::End, false, trail.clone())?,
            }
        }
        Ok(())
    }

    fn pin(&mut self, place: Place, mut trail: Trail) -> Scouted {
        let (Place::Input(index, _) | Place::Output(index, _)) = place;
        let (object, pin) = (&self.project.objects[index], self.project.pin(place));
        let earlier = trail.passed.iter().find(|(passed, _)| *passed == place);
        // Going round again with nothing changed would find nothing new.
        if earlier.is_some_and(|(_, statements)| *statements == trail.statements) {
            return Ok(());
        }
        if trail.passed.len() > limits::NESTING && self.map.is_none() {
            return Err(TooInvolved);
        }
        let is_loop = earlier.is_some();
        let can_hand_over = !trail.has_split && (self.is_hasty || trail.effects.is_empty());
        let is_first =
            trail.passed.is_empty() && index == self.start && object.role == Role::Container;
        trail.passed.push((place, trail.statements));
        if let Place::Output(..) = place {
            self.run(self.scripts.instructions(pin.id), &mut trail)?;
            return self.links(&pin.connections, object.role != Role::Condition, trail);
        }
        // A container's talk starts before its input pin, and any other node's after.
        if object.role == Role::Container
            && object.inputs.len() == 1
            && !is_first
            && (can_hand_over || is_loop)
        {
            return self.hand_over(index, trail);
        }
        if let Some(condition) = self.scripts.condition(pin.id) {
            let guard = self.ask(condition, &mut trail)?;
            trail.guards.push(guard);
        }
        match object.role {
            Role::Fragment => self.arrive(Goal::Node(index), true, trail),
            Role::Container if !pin.connections.is_empty() => {
                trail
                    .effects
                    .extend(self.scripts.visit(self.project, index));
                self.links(&pin.connections, true, trail)
            }
            Role::Container => self.node(index, trail),
            _ if can_hand_over || is_loop => self.hand_over(index, trail),
            _ => self.node(index, trail),
        }
    }

    fn hand_over(&mut self, object: usize, trail: Trail) -> Scouted {
        self.found.loops_after_split |= trail.has_split;
        self.arrive(Goal::Node(object), false, trail)
    }

    fn node(&mut self, index: usize, mut trail: Trail) -> Scouted {
        let object = &self.project.objects[index];
        self.run(self.scripts.instructions(object.id), &mut trail)?;
        // A visit counts when the way is taken, so nothing further along it sees this one.
        trail
            .effects
            .extend(self.scripts.visit(self.project, index));
        match object.role {
            Role::Jump => self.split(
                vec![self.project.follow(Link::of(&object.properties))],
                trail,
            ),
            Role::Condition => {
                let pin = |nth| (nth < object.outputs.len()).then_some(Place::Output(index, nth));
                let Some(condition) = self.scripts.condition(object.id) else {
                    return self.split(vec![pin(0)], trail);
                };
                let holds = self.ask(condition, &mut trail)?;
                for (nth, guard) in [holds.clone(), terms::not(holds)].into_iter().enumerate() {
                    let mut trail = trail.clone();
                    trail.guards.push(guard);
                    self.split(vec![pin(nth)], trail)?;
                }
                Ok(())
            }
            _ => self.outputs(index, trail),
        }
    }
}
