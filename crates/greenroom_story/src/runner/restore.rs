//! Finds a saved runner's place in the story as it is now. A reload goes the same way.

use std::time::Duration;

use super::{
    Frame, Place, Runner, Status, Strand,
    align::{Alignment, Resume, is_tree},
    bodies::{find_body, fitted, keys},
    outline::outline,
    present::Presenter,
    saved::{Position, SavedBody, SavedFrame, SavedRunner, SavedStatus, Side},
};
use crate::{
    Functions, LineId, Note, Report, Story, StoryState,
    arena::{Ix, NodeIx},
    code::eval::{Access, Evaluator},
    graph::Kind,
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
    let (mut runner, mut report) = find_place(saved, live, state);
    let mut evaluator = Evaluator::new(&story, Access::Run(state, functions, Stream::Story));
    if let Some(strand) = runner
        .strands
        .iter_mut()
        .find(|strand| strand.status == Status::HasFloor)
    {
        if let Place::At(node) = strand.top().place {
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

/// All of a restore that evaluates nothing.
pub(super) fn find_place(
    saved: &SavedRunner,
    live: Option<&Runner>,
    state: &StoryState,
) -> (Runner, Report) {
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
            let is_shown = status == Status::HasFloor && depth + 1 == strand.frames.len();
            frames.extend(finder.frame(frame, saved.line.as_ref().filter(|_| is_shown)));
        }
        if status == Status::HasFloor && runner.speaking().is_some() {
            status = Status::Ready;
        }
        let parent = strand
            .parent
            .filter(|parent| *parent < index)
            .map(|parent| parent as u64 + 1);
        runner.strands.push(Strand {
            id: index as u64 + 1,
            parent,
            frames,
            status,
        });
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
        && let Some(Place::At(node)) = runner.speaking().map(|strand| strand.top().place)
        && let Kind::Line(line) = story.graph.nodes[node].kind
        && was != story.graph.line_id(line)
    {
        let (was, now) = (was.clone(), story.graph.line_id(line).clone());
        report.push(Note::LineReplaced { was, now });
    }
    (runner, report)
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

struct Finder<'a> {
    state: &'a StoryState,
    saved: &'a SavedRunner,
    bodies: Vec<Option<Found>>,
    report: Report,
}

impl Finder<'_> {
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
            Resume::After(offset) => (Side::After, node_at(offset)),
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
            }),
            is_exact,
        )
    }
}
