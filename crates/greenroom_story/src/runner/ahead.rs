//! The lines that may come soon, so that their recordings can be loaded in time.

use super::{Place, Runner};
use crate::{
    LineId, Story,
    arena::{NodeIx, Set, TalkIx},
    graph::{Graph, Kind, Target},
};

/// The search is a guess, and is made at every line, so it is kept short.
const MOST_STEPS: usize = 256;

impl Runner {
    /// The line that is shown, and those that an interjected talk has put off.
    #[doc(hidden)]
    pub fn standing_lines(&self) -> Vec<LineId> {
        let graph = &self.story.graph;
        let frames = self.strands.iter().flat_map(|strand| &strand.frames);
        let plain = frames.filter_map(|frame| match frame.place {
            Place::At(node) if let Kind::Line(line) = graph.nodes[node].kind => {
                Some(graph.line_id(line))
            }
            _ => None,
        });
        let weaves = self.strands.iter().flat_map(|strand| {
            let aside = strand.aside.iter().map(|(_, weave)| weave);
            aside.chain([&strand.weave])
        });
        let woven = weaves.filter_map(|it| it.due.as_ref()).chain(self.line());
        Vec::from_iter(Set::from_iter(
            plain.chain(woven.map(|it| it.id())).cloned(),
        ))
    }

    /// Whether a menu comes straight after the line that is shown, with no line or condition
    /// between them.
    pub fn has_menu_next(&self) -> bool {
        let graph = &self.story.graph;
        let is_silent = |node: &NodeIx| {
            matches!(
                graph.nodes[*node].kind,
                Kind::Set(..)
                    | Kind::Action(_)
                    | Kind::Label(_)
                    | Kind::Anchor(..)
                    | Kind::Let(..)
                    | Kind::Assign(..)
                    | Kind::Break
            )
        };
        let mut frames = self
            .strands
            .iter()
            .filter_map(|strand| strand.frames.last());
        let is_woven = self.line().is_some_and(|line| line.record().is_woven);
        frames.any(|frame| match frame.place {
            Place::At(done) if is_woven && matches!(graph.nodes[done].kind, Kind::Done) => {
                self.strands.iter().any(|strand| strand.weave.offered() > 0)
            }
            Place::At(line) | Place::After(line)
                if is_woven
                    || frame.place == Place::At(line)
                        && matches!(graph.nodes[line].kind, Kind::Line(_)) =>
            {
                let next =
                    std::iter::successors(graph.nodes[line].next, |&it| graph.nodes[it].next);
                let next = next.take(MOST_STEPS).find(|node| !is_silent(node));
                next.is_some_and(|node| {
                    matches!(graph.nodes[node].kind, Kind::Choice | Kind::Offer)
                })
            }
            _ => false,
        })
    }

    /// The [text ids](crate::Line::text_id) of up to `most` lines that may be said soon, nearest
    /// first. No condition is evaluated, so every branch counts. Options are not among them.
    #[doc(hidden)]
    pub fn lines_ahead(&self, most: usize) -> Vec<LineId> {
        let graph = &self.story.graph;
        let strands = self.strands.iter();
        let frames = strands.flat_map(|strand| strand.frames.iter().rev().take(2));
        let mut starts = Vec::new();
        for frame in frames {
            match frame.place {
                Place::Entering(talk) => starts.extend(roots(graph, talk)),
                Place::At(node) if !matches!(graph.nodes[node].kind, Kind::Line(_)) => {
                    starts.push(node);
                }
                Place::Into(arm) => starts.push(arm),
                Place::At(node) | Place::After(node) => starts.extend(graph.nodes[node].next),
            }
        }
        lines_from(graph, starts, most)
    }
}

impl Story {
    /// The same as [`Runner::lines_ahead`], for a talk that has not begun.
    #[doc(hidden)]
    pub fn opening_lines(&self, talk: &str, most: usize) -> Vec<LineId> {
        let talk = self.graph.find_talk(talk).into_iter();
        let starts = talk.flat_map(|talk| roots(&self.graph, talk));
        lines_from(&self.graph, starts, most)
    }
}

fn roots(graph: &Graph, talk: TalkIx) -> impl Iterator<Item = NodeIx> {
    graph.talks[talk].iter().copied().take(MOST_STEPS)
}

fn lines_from(graph: &Graph, starts: impl IntoIterator<Item = NodeIx>, most: usize) -> Vec<LineId> {
    let mut reached: Set<NodeIx> = starts.into_iter().collect();
    let mut lines = Vec::new();
    for index in 0..MOST_STEPS {
        let Some(&node) = reached.get_index(index).filter(|_| lines.len() < most) else {
            break;
        };
        let next = graph.nodes[node].next;
        match graph.nodes[node].kind {
            Kind::Go(go) => reached.extend(graph.after_go(node, go)),
            Kind::Line(line) | Kind::Say(line, _) => {
                lines.push(graph.keys.name(graph.lines[line].text).clone());
                reached.extend(next);
            }
            Kind::Arm(_) => reached.extend(graph.entry(node)),
            kind if kind.is_block() => {
                reached.extend(graph.children(node).take(MOST_STEPS).chain(next));
            }
            Kind::Jump(Target::Named(talk)) => reached.extend(roots(graph, talk)),
            Kind::Call(Target::Named(talk)) => reached.extend(roots(graph, talk).chain(next)),
            Kind::Goto(label) => reached.extend([label]),
            Kind::Jump(_) | Kind::Return | Kind::End | Kind::Done | Kind::Give(_) => {}
            _ => reached.extend(next),
        }
    }
    lines
}
