//! Plays one talk.

mod action;
mod ahead;
mod align;
mod bodies;
mod crossings;
mod foresight;
pub(crate) mod outline;
mod present;
mod restore;
mod saved;
mod step;
mod weave;

use std::{sync::Arc, time::Duration};

use crate::{
    Beat, ChooseError, Functions, Line, Menu, Report, RunError, StartError, Story, StoryState,
    TalkName, Ticket, Wait,
    arena::{NodeIx, TalkIx},
    code::{
        eval::{Access, Evaluator},
        loose::Datum,
    },
    source::Way,
    state::random::Stream,
};
pub use crossings::Crossing;
pub use foresight::Foreseen;
pub use saved::SavedRunner;
use weave::Weave;

/// One talk being played. It does nothing by itself, so it is paused whenever it is not asked.
///
/// Call [`next`](Self::next) until it gives `None`, acting on each [`Beat`]. A fork makes several
/// strands. They run in the order in which they started, and one at a time has the floor: a line
/// or a menu.
#[derive(Clone, Debug)]
pub struct Runner {
    story: Arc<Story>,
    talk: TalkName,
    pub(crate) strands: Vec<Strand>,
    floor: Option<Floor>,
    /// Numbers tickets and strands.
    issued: u64,
    /// Since the last line, choice or wait.
    steps: u32,
    operations: u32,
    is_over: bool,
    shows_empty_menus: bool,
    crossings: Option<Vec<Crossing>>,
}

#[derive(Clone, Debug)]
enum Floor {
    Line(Line),
    Menu(Menu),
}

#[derive(Clone, Debug)]
pub(crate) struct Strand {
    pub id: u64,
    /// The strand whose `Join` waits for this one.
    pub parent: Option<u64>,
    /// Never empty.
    pub frames: Vec<Frame>,
    pub status: Status,
    pub weave: Weave,
    /// The weaves that wait for an interjected talk, each with how many frames it had.
    aside: Vec<(usize, Weave)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Ready,
    HasFloor,
    WantsFloor,
    Joining,
    Acting(Ticket),
    Waiting(Wait),
    /// Restored in a wait, which the game has not been told of yet.
    WillWait(Duration),
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    pub place: Place,
    /// Whether it is the start of a forked strand, which is no visit to its talk.
    pub is_fork: bool,
    /// The effects that have run on the way here.
    done: Vec<NodeIx>,
    /// Effects that ran before an edit moved them ahead of `place`.
    skip: Vec<NodeIx>,
    pub locals: Vec<(Arc<str>, Datum)>,
    /// How it was called, unless plainly.
    way: Option<Way>,
    /// In a function that has said nothing yet: how long the output was when it began.
    said_from: Option<usize>,
}

/// Places name what has happened where they can, so that steps added after it are not missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// About to pick a body of this talk.
    Entering(TalkIx),
    /// About to start on this arm.
    Into(NodeIx),
    At(NodeIx),
    After(NodeIx),
}

impl Place {
    pub fn node(self) -> Option<NodeIx> {
        match self {
            Self::Entering(_) => None,
            Self::Into(node) | Self::At(node) | Self::After(node) => Some(node),
        }
    }
}

impl Frame {
    fn new(place: Place) -> Self {
        Self {
            place,
            is_fork: false,
            done: Vec::new(),
            skip: Vec::new(),
            locals: Vec::new(),
            way: None,
            said_from: None,
        }
    }

    pub fn local(&self, name: &str) -> Option<&Datum> {
        let found = self.locals.iter().find(|(own, _)| **own == *name);
        found.map(|(_, value)| value)
    }

    pub fn set_local(&mut self, name: &Arc<str>, value: Datum) {
        match self.locals.iter_mut().find(|(own, _)| own == name) {
            Some((_, known)) => *known = value,
            None => self.locals.push((name.clone(), value)),
        }
    }
}

impl Strand {
    fn new(id: u64, parent: Option<u64>, frames: Vec<Frame>, status: Status) -> Self {
        Self {
            id,
            parent,
            frames,
            status,
            weave: Weave::default(),
            aside: Vec::new(),
        }
    }

    fn top(&mut self) -> &mut Frame {
        self.frames
            .last_mut()
            .expect("a strand with no frames is removed")
    }
}

impl Runner {
    /// Stands at the start of a talk. Nothing runs until [`next`](Self::next).
    pub fn start(state: &StoryState, talk: &str) -> Result<Self, StartError> {
        let story = state.story();
        let index = story
            .graph
            .find_talk(talk)
            .ok_or_else(|| StartError::unknown_talk(story, talk))?;
        let mut runner = Self::empty(story.clone(), story.graph.talks.name(index).clone());
        runner.spawn(None, Frame::new(Place::Entering(index)));
        Ok(runner)
    }

    /// Stands at the line with this id, or at the menu that has it as an option, as if the flow had
    /// come there. Nothing before it runs. `None` if the story has no such line.
    #[doc(hidden)]
    pub fn start_at(state: &StoryState, line: &str) -> Option<Self> {
        let (story, graph) = (state.story(), &state.story().graph);
        let mut node = graph.lines[graph.find_line(line)?].node;
        if matches!(graph.nodes[node].kind, crate::graph::Kind::Arm(_)) {
            node = graph.nodes[node].parent;
        }
        let body = graph.body_of(node);
        let mut runner = Self::empty(story.clone(), graph.talks.name(body.talk).clone());
        let frame = Frame {
            is_fork: graph.strand_of(node) != body.root,
            ..Frame::new(Place::At(node))
        };
        runner.spawn(None, frame);
        Some(runner)
    }

    /// Stands at the start of one member of a group, which has been picked already.
    pub(crate) fn at_member(story: &Arc<Story>, root: NodeIx) -> Self {
        let talk = story.graph.talks.name(story.graph.body_of(root).talk);
        let mut runner = Self::empty(story.clone(), talk.clone());
        runner.spawn(None, Frame::new(Place::Into(root)));
        runner
    }

    /// Plays another talk now, and then goes on, from the start of the line or menu that stands.
    /// False, with nothing changed, if there is no such talk or it is already being played.
    #[doc(hidden)]
    pub fn interject(&mut self, talk: &str) -> bool {
        let graph = &self.story.graph;
        let talk = graph.find_talk(talk);
        let with_floor = self
            .strands
            .iter()
            .position(|s| s.status == Status::HasFloor);
        let index = with_floor.unwrap_or(0);
        let Some((talk, strand)) = talk.zip(self.strands.get(index)) else {
            return false;
        };
        let mut nodes = strand.frames.iter().filter_map(|frame| frame.place.node());
        if nodes.any(|node| graph.body_of(node).talk == talk) {
            return false;
        }
        self.set_weave_aside(index);
        let strand = &mut self.strands[index];
        strand.frames.push(Frame::new(Place::Entering(talk)));
        (strand.status, self.floor) = (Status::Ready, None);
        true
    }

    /// A header of the talk that it stands in, or else of those that called that one, or else of
    /// the talk that it started in. In a group, the member that is playing answers first.
    pub fn header(&self, key: &str) -> Option<&str> {
        let frames = self
            .strands
            .iter()
            .take(1)
            .flat_map(|s| s.frames.iter().rev());
        let mut nodes = frames.filter_map(|frame| frame.place.node());
        let own = nodes.find_map(|node| self.story.graph.body_of(node).header(key));
        own.or_else(|| self.story.talk_header(&self.talk, key).map(str::trim))
    }

    fn empty(story: Arc<Story>, talk: TalkName) -> Self {
        Self {
            story,
            talk,
            strands: Vec::new(),
            floor: None,
            issued: 0,
            steps: 0,
            operations: 0,
            is_over: false,
            shows_empty_menus: false,
            crossings: None,
        }
    }

    /// Whether a menu with no available option is offered anyway, for [`advance`](Self::advance)
    /// to pass. Normally the flow goes on without it.
    pub fn show_empty_menus(&mut self, show: bool) {
        self.shows_empty_menus = show;
    }

    /// Runs to the next beat. `None` means that every strand is waiting for
    /// [`advance`](Self::advance), [`choose`](Self::choose) or [`finish`](Self::finish), or that
    /// the conversation is over: [`Beat::End`] or an error comes once.
    pub fn next(
        &mut self,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> Result<Option<Beat>, RunError> {
        if !Arc::ptr_eq(&self.story, state.story()) {
            self.rebind(state, functions);
        }
        if self.is_over {
            return Ok(None);
        }
        let story = self.story.clone();
        let mut evaluator = Evaluator::new(&story, Access::Run(state, functions, Stream::Story));
        evaluator.operations = self.operations;
        let beat = self.run(&mut evaluator);
        self.operations = evaluator.operations;
        match beat {
            Ok(None | Some(Beat::Action(_))) => {}
            Ok(Some(Beat::End)) | Err(_) => {
                (self.is_over, self.floor) = (true, None);
                self.strands.clear();
            }
            Ok(Some(_)) => (self.steps, self.operations) = (0, 0),
        }
        beat
    }

    /// Lets the flow go on from the line that is shown. False if none is.
    pub fn advance(&mut self) -> bool {
        // A woven line has left its strand where that goes on from.
        if self.line().is_some_and(|line| line.record().is_woven) {
            let place = self.speaking().map(|strand| strand.top().place);
            return place.map(|place| self.yield_floor(place)).is_some();
        }
        let node = match &self.floor {
            Some(Floor::Line(line)) => Some(line.record().node),
            Some(Floor::Menu(menu)) if menu.is_empty() => {
                self.speaking().and_then(|s| s.top().place.node())
            }
            _ => None,
        };
        node.map(|node| self.yield_floor(Place::After(node)))
            .is_some()
    }

    /// Takes an option of the menu on offer, counting over all of them from 0.
    pub fn choose(&mut self, index: usize) -> Result<(), ChooseError> {
        let options = self.menu().ok_or(ChooseError::NoMenu)?.options();
        let option = options.get(index).ok_or(ChooseError::OutOfRange {
            options: options.len(),
        })?;
        if !option.available() {
            return Err(ChooseError::Unavailable);
        }
        let arm = option.line.record().node;
        let story = self.story.clone();
        if let Some(strand) = self.speaking().filter(|strand| strand.weave.has_floor)
            && let Some(frames) = strand.weave.take(&story.graph, index)
        {
            strand.frames = frames;
        }
        self.yield_floor(Place::Into(arm));
        Ok(())
    }

    /// Says that an action is done or a wait is over. False if nothing waits for that ticket.
    pub fn finish(&mut self, ticket: Ticket) -> bool {
        let waiting = self.strands.iter_mut().find(|strand| match strand.status {
            Status::Acting(pending)
            | Status::Waiting(Wait {
                ticket: pending, ..
            }) => pending == ticket,
            _ => false,
        });
        waiting
            .map(|strand| strand.status = Status::Ready)
            .is_some()
    }

    /// Takes back a pending action, so that it is given again. Do this to a clone before saving
    /// it, for an action that can be picked up where it was.
    pub fn repeat(&mut self, ticket: Ticket) {
        let graph = &self.story.graph;
        let mut strands = self.strands.iter_mut();
        if let Some(strand) = strands.find(|strand| strand.status == Status::Acting(ticket))
            && let Place::After(node) = strand.top().place
            && matches!(graph.nodes[node].kind, crate::graph::Kind::Action(_))
        {
            strand.status = Status::Ready;
            strand.top().place = Place::At(node);
            strand.top().done.retain(|effect| *effect != node);
        }
    }

    /// Says how much of a wait is left, so that a save holds that and not the whole of it.
    pub fn set_remaining(&mut self, ticket: Ticket, remaining: Duration) {
        for strand in &mut self.strands {
            match &mut strand.status {
                Status::Waiting(wait) if wait.ticket == ticket => wait.duration = remaining,
                _ => {}
            }
        }
    }

    /// The line that is shown.
    pub fn line(&self) -> Option<&Line> {
        match &self.floor {
            Some(Floor::Line(line)) => Some(line),
            _ => None,
        }
    }

    /// The menu that is on offer.
    pub fn menu(&self) -> Option<&Menu> {
        match &self.floor {
            Some(Floor::Menu(menu)) => Some(menu),
            _ => None,
        }
    }

    /// The talk that it started in.
    pub fn talk(&self) -> &TalkName {
        &self.talk
    }

    /// Whether it has ended or failed.
    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Follows [`StoryState::rebind`] into the new story: to the same line or menu, or else to a
    /// safe point. Tickets stay valid. [`line`](Self::line) and [`menu`](Self::menu) then say what
    /// stands, and [`next`](Self::next) does not give it again.
    pub fn rebind(&mut self, state: &mut StoryState, functions: &mut dyn Functions) -> Report {
        let (runner, report) = restore::restore(&self.save(), Some(self), state, functions);
        *self = Self {
            crossings: self.crossings.take(),
            ..runner
        };
        report
    }

    /// Where it stands, by stable ids, to go in a section of a [`Save`](crate::Save).
    pub fn save(&self) -> SavedRunner {
        SavedRunner::new(self)
    }

    /// Goes on from a save as [`rebind`](Self::rebind) does from a reload, unless nothing of the
    /// conversation is left. An action that was pending counts as finished, and a wait is given
    /// again for what was left of it.
    pub fn restore(
        saved: &SavedRunner,
        state: &mut StoryState,
        functions: &mut dyn Functions,
    ) -> (Option<Self>, Report) {
        let (runner, report) = restore::restore(saved, None, state, functions);
        ((!runner.strands.is_empty()).then_some(runner), report)
    }

    fn issue(&mut self) -> u64 {
        self.issued = self.issued.wrapping_add(1);
        self.issued
    }

    fn spawn(&mut self, parent: Option<u64>, frame: Frame) {
        let id = self.issue();
        self.strands
            .push(Strand::new(id, parent, vec![frame], Status::Ready));
    }

    fn speaking(&mut self) -> Option<&mut Strand> {
        self.strands
            .iter_mut()
            .find(|strand| strand.status == Status::HasFloor)
    }

    fn yield_floor(&mut self, place: Place) {
        self.floor = None;
        if let Some(strand) = self.speaking() {
            (strand.status, strand.weave.has_floor) = (Status::Ready, false);
            strand.top().place = place;
        }
    }
}
