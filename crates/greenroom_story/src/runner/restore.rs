//! Finds a saved runner's place in the story as it is now. A reload goes the same way.

use std::time::Duration;

use super::{
    Frame, Place, Runner, Status, Strand,
    align::{Alignment, Resume, is_tree},
    bodies::{find_body, fitted, keys},
    outline::outline,
    present::Presenter,
    saved::{Position, SavedBody, SavedFrame, SavedRunner, SavedStatus, Side},
    weave::saved::FoundWeave,
};
use crate::{
    Functions, LineId, Note, Report, Story, StoryState,
    arena::{Ix, NodeIx},
    code::eval::{Access, Evaluator},
    graph::{Graph, Kind},
    limits,
    state::random::Stream,
};

/// `live` is the runner that was saved, if the game still holds its tickets.
pub(super) fn restore(
    saved: &SavedRunner,
    live: Option<&Runner>,
    state: &mut StoryState,
    functions: &mut dyn Functions,
) -> (Runner, Report) {
    let story = state.story().clone();
    let (mut runner, mut report, weaves) = find_place(saved, live, state);
    let mut evaluator = Evaluator::new(&story, Access::Run(state, functions, Stream::Story));
    for (id, depth, found) in weaves {
        let Some(index) = runner.strands.iter().position(|strand| strand.id == id) else {
            continue;
        };
        let frames = &runner.strands[index].frames;
        let (mut weave, floor) = found.evaluate(&runner, frames, &mut evaluator, &mut report);
        let strand = &mut runner.strands[index];
        weave.has_floor &= depth.is_none() && strand.status == Status::HasFloor;
        if let Some(depth) = depth {
            strand.aside.push((depth, weave));
            continue;
        }
        if weave.has_floor {
            runner.floor = floor;
        } else if strand.status == Status::HasFloor {
            strand.status = Status::Ready;
            // A menu with no option left is passed, as any other is.
            if let Place::At(node) = strand.top().place
                && matches!(story.graph.nodes[node].kind, Kind::Done)
                && saved.line.is_none()
                && weave.offered() == 0
            {
                strand.top().place = Place::After(node);
            }
        }
        strand.weave = weave;
    }
    if let Some(strand) = runner
        .strands
        .iter_mut()
        .find(|strand| strand.status == Status::HasFloor && !strand.weave.has_floor)
    {
        if let Place::At(node) = strand.top().place {
            evaluator.frames = strand.frames.clone();
            let mut presenter = Presenter::new(&story, &mut evaluator, &saved.answers);
            match presenter.present(node, saved.shows_empty_menus) {
                Ok(floor) => runner.floor = floor,
                Err(error) => report.push(Note::Failed(error.at(&story, node))),
            }
        }
        if runner.floor.is_none() {
            strand.status = Status::Ready;
        }
    }
    (runner, report)
}

/// Each with its strand's id, and its depth if it has been put aside.
type Weaves<'a> = Vec<(u64, Option<usize>, FoundWeave<'a>)>;

/// All of a restore that evaluates nothing.
pub(super) fn find_place<'a>(
    saved: &'a SavedRunner,
    live: Option<&Runner>,
    state: &StoryState,
) -> (Runner, Report, Weaves<'a>) {
    let story = state.story().clone();
    let mut runner = Runner::empty(story.clone(), saved.talk.clone());
    runner.issued = saved
        .issued
        .min(u64::MAX / 2)
        .max(saved.strands.len() as u64);
    runner.shows_empty_menus = saved.shows_empty_menus;
    runner.is_over = live.is_some_and(|live| live.is_over);
    let mut finder = Finder {
        state,
        saved,
        bodies: Vec::new(),
        report: Report::default(),
    };
    runner.talk = state.talk_now(&saved.talk).unwrap_or(runner.talk);
    for body in &saved.bodies {
        let root = find_body(state, body);
        let talk = root.map(|root| story.graph.talks.name(story.graph.body_of(root).talk));
        if let Some(now) = talk.filter(|now| **now != body.talk && !story.has_talk(&body.talk)) {
            if runner.talk == body.talk {
                runner.talk = now.clone();
            }
            if state.renamed(&body.talk).as_ref() != Some(now) {
                let (was, now) = (body.talk.clone(), now.clone());
                finder.report.push(Note::TalkRenamed { was, now });
            }
        }
        finder
            .bodies
            .push(root.map(|root| align(&story, body, root)));
    }

    let mut weaves = Vec::new();
    for (index, strand) in saved.strands.iter().enumerate().take(limits::STRANDS) {
        let mut status = match (live.map(|live| live.strands[index].status), strand.status) {
            (Some(pending @ (Status::Acting(_) | Status::Waiting(_))), _) => pending,
            (_, SavedStatus::Ready) => Status::Ready,
            (_, SavedStatus::HasFloor) => Status::HasFloor,
            (
                _,
                SavedStatus::Waiting {
                    seconds,
                    nanoseconds,
                },
            ) if seconds <= limits::WAIT_SECONDS.into() => Status::WillWait(
                Duration::from_secs(seconds) + Duration::from_nanos(nanoseconds.into()),
            ),
            // Release 0.1 could save in a wait that had no end.
            (_, SavedStatus::Waiting { .. }) => Status::Ready,
        };
        let mut frames = Vec::new();
        for (depth, frame) in strand.frames.iter().enumerate().take(limits::CALLS + 1) {
            let is_shown = status == Status::HasFloor
                && depth + 1 == strand.frames.len()
                && strand
                    .weave
                    .as_ref()
                    .is_none_or(|it| !it.has_floor || it.starts_at(frame));
            frames.extend(finder.frame(frame, saved.line.as_ref().filter(|_| is_shown)));
        }
        if status == Status::HasFloor && runner.speaking().is_some() {
            status = Status::Ready;
        }
        let parent = strand
            .parent
            .filter(|parent| *parent < index)
            .map(|parent| parent as u64 + 1);
        let id = index as u64 + 1;
        runner.strands.push(Strand::new(id, parent, frames, status));
        let aside = strand.aside.iter().map(|(depth, it)| (Some(*depth), it));
        for (depth, weave) in aside.chain(strand.weave.iter().map(|it| (None, it))) {
            weaves.push((id, depth, FoundWeave::new(weave, &story, &mut finder)));
        }
    }
    while let Some(empty) = runner
        .strands
        .iter()
        .position(|strand| strand.frames.is_empty())
    {
        runner.retire(empty);
    }

    let mut report = finder.report;
    if let Some(was) = &saved.line
        && weaves.is_empty()
        && let Some(Place::At(node)) = runner.speaking().map(|strand| strand.top().place)
        && let Kind::Line(line) = story.graph.nodes[node].kind
        && was != story.graph.line_id(line)
    {
        let (was, now) = (was.clone(), story.graph.line_id(line).clone());
        report.push(Note::LineReplaced { was, now });
    }
    (runner, report, weaves)
}

struct Found {
    root: NodeIx,
    alignment: Alignment,
}

fn align(story: &Story, saved: &SavedBody, root: NodeIx) -> Found {
    let earlier = fitted(story, saved, root);
    let now = outline(story, root, &keys(&earlier));
    Found {
        root,
        alignment: Alignment::new(earlier, now),
    }
}

pub(super) struct Finder<'a> {
    state: &'a StoryState,
    saved: &'a SavedRunner,
    bodies: Vec<Option<Found>>,
    report: Report,
}

impl Finder<'_> {
    pub fn frames(&mut self, saved: &[SavedFrame]) -> Vec<Frame> {
        let saved = saved.iter().take(limits::CALLS + 1);
        saved.filter_map(|frame| self.frame(frame, None)).collect()
    }

    /// What a step of a saved body is now, if it remains.
    fn counterpart(&self, body: usize, node: usize) -> Option<NodeIx> {
        let (saved, found) = (
            self.saved.bodies.get(body)?,
            self.bodies.get(body)?.as_ref()?,
        );
        saved.outline.get(node)?;
        match found.alignment.resume(node) {
            Resume::Same(offset) => Some(NodeIx::new(found.root.get() + offset)),
            _ => None,
        }
    }

    pub fn same_step(&self, frame: &SavedFrame) -> Option<NodeIx> {
        frame
            .step()
            .and_then(|(body, node)| self.counterpart(body, node))
    }

    /// The steps that now offer what a saved one did.
    pub fn offering_steps(&self, frame: &SavedFrame) -> Vec<NodeIx> {
        let graph = &self.state.story().graph;
        let arms = frame.step().into_iter().flat_map(|(body, node)| {
            let outline = self
                .saved
                .bodies
                .get(body)
                .map_or(&[][..], |it| &it.outline);
            let arms = (1..outline.len()).filter(move |arm| outline[*arm].parent == node);
            arms.filter_map(move |arm| self.counterpart(body, arm))
        });
        let steps = arms
            .map(|arm| graph.nodes[arm].parent)
            .chain(self.same_step(frame));
        let mut steps =
            Vec::from_iter(steps.filter(|it| matches!(graph.nodes[*it].kind, Kind::Offer)));
        steps.sort();
        steps.dedup();
        steps
    }

    /// A saved frame, put in a place that is known.
    pub fn frame_at(&self, saved: &SavedFrame, place: Place) -> Option<Frame> {
        let SavedFrame::Inside(position) = saved else {
            return None;
        };
        let found = self.bodies.get(position.body)?.as_ref()?;
        self.saved.bodies[position.body]
            .outline
            .get(position.node)?;
        let frame = found.frame(self.state.story(), position).0?;
        Some(Frame { place, ..frame })
    }

    /// `shown` is the line that the frame stands on, if it has the floor.
    fn frame(&mut self, saved: &SavedFrame, shown: Option<&LineId>) -> Option<Frame> {
        let (story, graph) = (self.state.story(), &self.state.story().graph);
        let position = match saved {
            SavedFrame::Inside(position) => position,
            SavedFrame::Entering(name) => {
                let talk = (self.state.talk_now(name)).and_then(|now| graph.find_talk(&now));
                if talk.is_none() {
                    self.report.push(Note::TalkGone(name.clone()));
                }
                return talk.map(|talk| Frame::new(Place::Entering(talk)));
            }
        };
        let body = self.saved.bodies.get(position.body);
        let Some(body) =
            body.filter(|body| position.node < body.outline.len() && is_tree(&body.outline))
        else {
            self.report.push(Note::TalkGone(self.saved.talk.clone()));
            return None;
        };
        // The line itself is followed if it has been moved to another talk.
        let home = shown
            .and_then(|id| graph.find_line(id))
            .map(|line| &graph.lines[line]);
        let home = home
            .filter(|line| !line.id_is_derived)
            .map(|line| graph.body_of(line.node).root);
        let usual = self.bodies[position.body].as_ref();
        let moved = home.filter(|home| usual.is_none_or(|usual| usual.root != *home));
        let moved = moved.map(|root| align(story, body, root));
        let moved =
            moved.filter(|moved| matches!(moved.alignment.resume(position.node), Resume::Same(_)));
        let Some(found) = moved.as_ref().or(usual) else {
            self.report.push(Note::TalkGone(body.talk.clone()));
            return None;
        };
        let (frame, is_exact) = found.frame(story, position);
        if !is_exact {
            self.report.push(Note::SafePoint(body.talk.clone()));
        }
        frame
    }
}

impl Found {
    /// The frame, unless its strand has nothing left to run, and whether it is where it was.
    fn frame(&self, story: &Story, saved: &Position) -> (Option<Frame>, bool) {
        let graph = &story.graph;
        let node_at = |offset: usize| NodeIx::new(self.root.get() + offset);
        let is_arm = |node| matches!(graph.nodes[node].kind, Kind::Arm(_));
        let resume = self.alignment.resume(saved.node);
        let (side, node) = match resume {
            Resume::Same(offset) => (saved.side, node_at(offset)),
            Resume::After(offset) => (Side::After, past_menu(graph, node_at(offset))),
            Resume::Into(offset) => (Side::Into, node_at(offset)),
        };
        let place = match side {
            _ if is_arm(node) => Place::Into(node),
            Side::At => Place::At(node),
            Side::Into | Side::After => Place::After(node),
        };
        let forks: Vec<_> = graph.forks_around(node).collect();
        let (place, node) = match forks.len().checked_sub(saved.forks) {
            // A strand whose steps are gone must not wander into those of the one that forked it.
            None => return (None, false),
            Some(0) => (place, node),
            Some(added) => (Place::At(forks[added - 1]), forks[added - 1]),
        };
        let effects = saved
            .done
            .iter()
            .filter_map(|done| self.alignment.effect(*done));
        let is_behind = |effect: &NodeIx| *effect < node || place == Place::After(*effect);
        let (done, skip) = effects.map(node_at).partition(is_behind);
        let is_exact = matches!(resume, Resume::Same(_)) && forks.len() == saved.forks;
        (
            Some(Frame {
                place,
                is_fork: saved.forks > 0,
                done,
                skip,
                locals: Vec::from_iter(
                    saved
                        .locals
                        .iter()
                        .map(|(name, value)| (name.clone(), story.code.refitted(value))),
                ),
                way: saved.way,
                said_from: None,
            }),
            is_exact,
        )
    }
}

/// A conversation whose option is gone goes on after the menu, which for an offer is shown later.
fn past_menu(graph: &Graph, node: NodeIx) -> NodeIx {
    let mut later = graph
        .children(graph.nodes[node].parent)
        .filter(|it| *it > node);
    match graph.nodes[node].kind {
        Kind::Offer => later
            .find(|it| matches!(graph.nodes[*it].kind, Kind::Done))
            .unwrap_or(node),
        _ => node,
    }
}
