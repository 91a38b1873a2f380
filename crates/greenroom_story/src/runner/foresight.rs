//! What a runner will most likely say next, found without running anything.

use std::sync::Arc;

use super::{Place, Runner, Status, present::Presenter};
use crate::{
    Line, StoryState,
    arena::NodeIx,
    code::eval::{Access, Evaluator},
    graph::{Kind, Target},
    runner::Floor,
};

/// It is asked at every line, so it is kept short.
const MOST_STEPS: usize = 256;

/// Something that a runner is likely to reach.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Foreseen {
    /// A line.
    Line(Line),
    /// A wait.
    Wait,
    /// A menu, which ends what can be known.
    Menu,
}

impl Runner {
    /// What follows the line that is shown, as far as the next menu or `most` entries.
    ///
    /// Conditions are read from the facts as they are now, so an assignment on the way can prove it
    /// wrong. It stops at anything that needs chance or one of the game's functions.
    pub fn foresee(&self, state: &StoryState, most: usize) -> Vec<Foreseen> {
        let graph = &self.story.graph;
        let speaking = self.strands.iter().find(|it| it.status == Status::HasFloor);
        let Some(strand) = speaking.filter(|_| Arc::ptr_eq(&self.story, state.story())) else {
            return Vec::new();
        };
        let resumed = strand.frames.iter().map(|frame| match frame.place {
            Place::At(node) | Place::After(node) => graph.nodes[node].next,
            Place::Into(_) | Place::Entering(_) => None,
        });
        // Where each talk that is under way goes on, the innermost last.
        let mut places = Vec::from_iter(resumed);
        let mut evaluator = Evaluator::new(&self.story, Access::Read(state));
        evaluator.frames = strand.frames.clone();
        let mut found = Vec::new();
        for _ in 0..MOST_STEPS {
            let node = match places.pop().filter(|_| found.len() < most) {
                Some(Some(node)) => node,
                Some(None) => continue,
                None => break,
            };
            if !self.foresee_step(node, &mut evaluator, &mut places, &mut found) {
                break;
            }
        }
        found
    }

    /// False if nothing more can be known.
    fn foresee_step(
        &self,
        node: NodeIx,
        evaluator: &mut Evaluator,
        places: &mut Vec<Option<NodeIx>>,
        found: &mut Vec<Foreseen>,
    ) -> bool {
        let graph = &self.story.graph;
        let mut next = graph.nodes[node].next;
        match graph.nodes[node].kind {
            Kind::Line(_) => match Presenter::new(&self.story, evaluator, &[]).present(node, false)
            {
                Ok(Some(Floor::Line(line))) => found.push(Foreseen::Line(line)),
                _ => return false,
            },
            Kind::Say(line, seams) if seams.is_solid && seams.ends_line => {
                match Presenter::new(&self.story, evaluator, &[]).line(line) {
                    Ok(line) => found.push(Foreseen::Line(line)),
                    Err(_) => return false,
                }
            }
            Kind::Say(..) | Kind::Glue | Kind::Go(_) | Kind::Give(_) | Kind::Done => return false,
            Kind::Wait(_) => found.push(Foreseen::Wait),
            Kind::Choice | Kind::Offer => {
                found.push(Foreseen::Menu);
                return false;
            }
            Kind::Branch => {
                let mut arms = graph.children(node).map(|it| (it, evaluator.is_open(it)));
                match arms.find(|(_, is_open)| !matches!(is_open, Ok(false))) {
                    Some((arm, Ok(_))) => next = graph.entry(arm),
                    Some(_) => return false,
                    None => {}
                }
            }
            kind @ (Kind::Jump(Target::Named(talk)) | Kind::Call(Target::Named(talk))) => {
                let &[root] = &graph.talks[talk][..] else {
                    return false;
                };
                match kind {
                    Kind::Call(_) => places.push(next),
                    _ => places.clear(),
                }
                next = graph.entry(root);
            }
            Kind::Goto(label) => next = graph.nodes[label].next,
            Kind::Return => next = None,
            Kind::Jump(_) | Kind::Call(_) | Kind::Pick | Kind::End => return false,
            _ => {}
        }
        places.push(next);
        true
    }
}
