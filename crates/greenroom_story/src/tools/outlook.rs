//! Proves that an end or a goal is out of reach, where there are too many states to try.
//!
//! It follows every step that might run from here on, and lets each fact take every value that any
//! of those steps might give it. What is out of reach even so is out of reach in any play, whatever
//! chance, counters and the game's functions do.

mod range;
mod values;

use crate::{
    Condition, Runner, StoryState, TalkName,
    arena::{NodeIx, Set, TalkIx},
    graph::{Graph, Kind, Target},
    runner::Place,
};
use values::Values;

/// What is hoped for, and what may happen on the way.
pub struct Hope<'a> {
    /// Without one, it is the end of the conversation.
    pub goal: Option<&'a Condition>,
    /// The talks that may start once a conversation is over.
    pub later_talks: &'a [TalkName],
    /// The facts that the game may change before then.
    pub later_facts: &'a [&'a str],
}

/// False only if it can never come about. It takes steps from `allowance`, and is true without any.
pub fn may_reach(
    hope: &Hope,
    state: &StoryState,
    runner: Option<&Runner>,
    allowance: &mut usize,
) -> bool {
    let graph = &state.story().graph;
    let frames = match runner.map_or(&[][..], |runner| &runner.strands) {
        [] => Vec::new(),
        [strand] if strand.weave.is_idle() => {
            Vec::from_iter(strand.frames.iter().map(|frame| frame.place))
        }
        _ => return true,
    };
    // An open menu's conditions have been tested already.
    let offered = runner.and_then(Runner::menu).map(|menu| {
        let available = menu.options().iter().filter(|option| option.available());
        Vec::from_iter(available.map(|option| option.line().record().node))
    });
    let mut outlook = Outlook {
        graph,
        hope,
        values: Values::new(state, *allowance),
        frames,
        returning: Set::default(),
        seen: Set::default(),
        has_ended: false,
    };
    let verdict = outlook.proves_it_lost(offered).is_none();
    *allowance = outlook.values.allowance;
    verdict
}

/// Where the flow goes when it leaves a talk.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Depth {
    /// To the frame below this one of the runner's, or out of the conversation.
    Frame(usize),
    /// To a call that is yet to be made.
    Called,
}

struct Outlook<'a> {
    graph: &'a Graph,
    hope: &'a Hope<'a>,
    values: Values<'a>,
    frames: Vec<Place>,
    /// The talks that may come back to a caller.
    returning: Set<TalkIx>,
    /// The places of this round, which are followed in order.
    seen: Set<(Place, Depth)>,
    has_ended: bool,
}

/// Each of these gives `None` once the hope may come true, or nothing can be proved.
impl Outlook<'_> {
    fn proves_it_lost(&mut self, offered: Option<Vec<NodeIx>>) -> Option<()> {
        for node in self.frames.iter().filter_map(|place| place.node()) {
            self.values.enter(self.graph.body_of(node).talk);
        }
        loop {
            self.seen.clear();
            self.has_ended = false;
            let depth = Depth::Frame(self.frames.len().saturating_sub(1));
            match (self.frames.last(), offered.as_deref()) {
                (None, _) => self.end()?,
                (_, Some(arms @ [_, ..])) => self
                    .seen
                    .extend(arms.iter().map(|arm| (Place::Into(*arm), depth))),
                (Some(place), _) => _ = self.seen.insert((*place, depth)),
            }
            let mut followed = 0;
            while let Some(&(place, depth)) = self.seen.get_index(followed) {
                self.values.spend()?;
                self.follow(place, depth)?;
                followed += 1;
            }
            if let Some(goal) = self.hope.goal {
                (!self.values.of(&goal.0.code, goal.0.root).may_be(true)).then_some(())?;
            }
            self.values.spend()?;
            if !std::mem::take(&mut self.values.have_grown) {
                return Some(());
            }
        }
    }

    fn follow(&mut self, place: Place, depth: Depth) -> Option<()> {
        let graph = self.graph;
        let (node, next) = match place {
            Place::Entering(talk) => {
                self.values.enter(talk);
                let may_pass = self.arms(graph.talks[talk].iter().copied(), false, depth);
                return if may_pass {
                    self.leave(talk, depth)
                } else {
                    Some(())
                };
            }
            Place::At(node) => return self.step(node, depth),
            Place::Into(arm) => (arm, graph.entry(arm)),
            Place::After(node) => (node, graph.nodes[node].next),
        };
        match next {
            Some(next) => _ = self.seen.insert((Place::At(next), depth)),
            None => self.leave(graph.body_of(node).talk, depth)?,
        }
        Some(())
    }

    fn step(&mut self, node: NodeIx, depth: Depth) -> Option<()> {
        let graph = self.graph;
        let goes_on = match graph.nodes[node].kind {
            Kind::Choice | Kind::Pick => self.arms(graph.children(node), false, depth),
            Kind::Branch => self.arms(graph.children(node), true, depth),
            Kind::Jump(target) => {
                let talks = self.targets(target)?.into_iter();
                self.seen
                    .extend(talks.map(|talk| (Place::Entering(talk), Depth::Frame(0))));
                false
            }
            Kind::Call(target) => {
                let talks = self.targets(target)?;
                self.seen.extend(
                    talks
                        .iter()
                        .map(|talk| (Place::Entering(*talk), Depth::Called)),
                );
                talks.iter().any(|talk| self.returning.contains(talk))
            }
            Kind::Goto(label) => {
                self.seen.insert((Place::After(label), depth));
                false
            }
            Kind::Return => return self.leave(graph.body_of(node).talk, depth),
            Kind::End => return self.end(),
            Kind::Fork | Kind::Offer | Kind::Done | Kind::Go(_) | Kind::Give(_) => return None,
            Kind::Let(..) | Kind::Assign(..) | Kind::Tag(_) | Kind::Say(..) => return None,
            _ => {
                self.values.run(node);
                true
            }
        };
        self.seen
            .extend(goes_on.then_some((Place::After(node), depth)));
        Some(())
    }

    /// Goes into each arm that may be open, and says whether all may be closed.
    fn arms(
        &mut self,
        arms: impl Iterator<Item = NodeIx>,
        takes_first: bool,
        depth: Depth,
    ) -> bool {
        let mut may_pass = true;
        for node in arms {
            let (may_be_open, may_be_closed) = self.values.guard(node);
            self.seen
                .extend(may_be_open.then_some((Place::Into(node), depth)));
            may_pass &= may_be_closed;
            if takes_first && !may_pass {
                break;
            }
        }
        may_pass
    }

    fn targets(&mut self, target: Target) -> Option<Vec<TalkIx>> {
        match target {
            Target::Named(talk) => (!self.graph.talks[talk].is_empty()).then(|| vec![talk]),
            Target::Computed(name) => {
                let names = self.values.of_own(name);
                names
                    .each()?
                    .iter()
                    .map(|name| self.graph.find_talk(name.as_text()?))
                    .collect()
            }
        }
    }

    fn leave(&mut self, talk: TalkIx, depth: Depth) -> Option<()> {
        match depth {
            Depth::Called => self.values.have_grown |= self.returning.insert(talk),
            Depth::Frame(0) => self.end()?,
            Depth::Frame(nth) => {
                _ = self
                    .seen
                    .insert((self.frames[nth - 1], Depth::Frame(nth - 1)))
            }
        }
        Some(())
    }

    fn end(&mut self) -> Option<()> {
        self.hope.goal?;
        let talks = self
            .hope
            .later_talks
            .iter()
            .filter_map(|talk| self.graph.find_talk(talk));
        let mut starts = talks
            .map(|talk| (Place::Entering(talk), Depth::Frame(0)))
            .peekable();
        // A story has many ends, and one is enough.
        if starts.peek().is_some() && !std::mem::replace(&mut self.has_ended, true) {
            self.seen.extend(starts);
            self.hope
                .later_facts
                .iter()
                .for_each(|fact| self.values.forget(fact));
        }
        Some(())
    }
}
