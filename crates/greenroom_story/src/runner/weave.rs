//! Lines that are made of fragments, and menus that are gathered from several places.
//!
//! Whether a line is over depends on whether glue comes before the next text. The strand finds
//! that out on trial, which calls nothing of the game's and is taken back. So a line is shown with
//! the facts as they were at its end, and everything after it happens once, and later.

mod go;
mod output;
pub(super) mod saved;

use super::{
    Floor, Frame, Place, Runner, Status,
    present::{Answer, Presenter},
    step::Moved,
};
use crate::{
    Action, Beat, Line, Menu, MenuOption, RunError, Ticket, Value,
    arena::{LineIx, NodeIx},
    code::{eval::Evaluator, loose::Datum},
    graph::{Graph, Kind, Seams},
    source::Way,
};
use output::Output;

#[derive(Clone, Debug, Default)]
pub(crate) struct Weave {
    output: Output,
    /// The calls that wait for a thread to be done, the latest last.
    pub threads: Vec<Vec<Frame>>,
    pub offers: Vec<Offer>,
    /// A line that is whole, and waits for the floor.
    pub(super) due: Option<Line>,
    /// The strand's line or menu is this weave's, and its place is where it goes on from.
    pub(super) has_floor: bool,
}

/// What one step has put on offer.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    /// The calls as they were, with the top one at the step.
    pub frames: Vec<Frame>,
    /// Those that are not available too, which no menu shows.
    pub options: Vec<MenuOption>,
    fallbacks: Vec<NodeIx>,
}

impl Weave {
    pub fn is_idle(&self) -> bool {
        self.output.is_empty()
            && self.threads.is_empty()
            && self.offers.is_empty()
            && self.due.is_none()
    }

    pub(super) fn has_output(&self) -> bool {
        !self.output.is_empty()
    }

    fn available(&self) -> impl Iterator<Item = (&Offer, &MenuOption)> {
        let offers = self.offers.iter();
        let all = offers.flat_map(|offer| offer.options.iter().map(move |option| (offer, option)));
        all.filter(|(_, option)| option.available)
    }

    pub(super) fn offered(&self) -> u32 {
        let fallbacks = self.offers.iter().map(|offer| offer.fallbacks.len());
        (self.available().count() + fallbacks.sum::<usize>()) as u32
    }

    fn menu(&self) -> Option<Menu> {
        let options = Vec::from_iter(self.available().map(|(_, option)| option.clone()));
        (!options.is_empty()).then(|| Menu(options.into()))
    }

    /// The calls with which an option or a fallback goes on. Everything else on offer is dropped,
    /// unless it begins with a `Stay`.
    pub(super) fn take(&mut self, graph: &Graph, index: usize) -> Option<Vec<Frame>> {
        let offers = self.offers.iter().enumerate();
        let mut options = offers.clone().flat_map(|(offer, it)| {
            let available = it.options.iter().filter(|option| option.available);
            available.map(move |option| (offer, option.line.record().node))
        });
        let mut fallbacks = offers.filter_map(|(offer, it)| Some((offer, *it.fallbacks.first()?)));
        let (offer, arm) = options.nth(index).or_else(|| fallbacks.next())?;
        let mut frames = match graph.first_child(arm).map(|it| graph.nodes[it].kind) {
            Some(Kind::Stay(true)) => self.offers[offer].frames.clone(),
            Some(Kind::Stay(false)) => self.offers.remove(offer).frames,
            _ => std::mem::take(&mut self.offers).swap_remove(offer).frames,
        };
        frames.last_mut()?.place = Place::Into(arm);
        self.threads.clear();
        Some(frames)
    }

    fn withdraw(&mut self, local: &str) {
        let is_marked = |frame: &Frame| frame.local(local).is_some_and(Datum::is_true);
        self.offers.retain(|it| !it.frames.iter().any(is_marked));
    }
}

impl Offer {
    /// Evaluates the step that the evaluator's top frame stands at.
    fn gather(
        runner: &Runner,
        node: NodeIx,
        evaluator: &mut Evaluator,
        answers: &[Answer],
    ) -> Result<Self, RunError> {
        let graph = &runner.story.graph;
        let (mut options, mut fallbacks) = (Vec::new(), Vec::new());
        for arm in graph.children(node) {
            let is_open = if graph.arm(arm).option.is_some() {
                let mut presenter = Presenter::new(&runner.story, evaluator, answers);
                options.extend(presenter.option(arm, true)?);
                options.last().is_some_and(|option| option.available)
            } else {
                let is_open = evaluator.is_open(arm)?;
                fallbacks.extend(is_open.then_some(arm));
                is_open
            };
            evaluator.offered += u32::from(is_open);
        }
        evaluator.spend(go::weight(&evaluator.frames))?;
        let mut frames = evaluator.frames.clone();
        frames.iter_mut().for_each(|frame| frame.said_from = None);
        Ok(Self {
            frames,
            options,
            fallbacks,
        })
    }
}

impl Runner {
    /// Runs a step of one of the kinds that weave.
    #[inline(never)]
    pub(super) fn weave(
        &mut self,
        strand: usize,
        node: NodeIx,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let (graph, code) = (&evaluator.story.graph, &evaluator.story.code);
        let output = &mut self.strands[strand].weave.output;
        evaluator.spend(output.len() / 4)?;
        match graph.nodes[node].kind {
            Kind::Say(line, seams) => return self.say(strand, line, seams, evaluator),
            Kind::Space => output.space()?,
            Kind::Glue => output.glue()?,
            Kind::Break => return self.end_line(strand, evaluator),
            Kind::Capture => output.capture()?,
            Kind::Keep(local) => {
                let text = Datum::Text(output.release().to_text().into());
                evaluator.spend(text.weight())?;
                self.strands[strand]
                    .top()
                    .set_local(code.locals.name(local), text);
            }
            Kind::Tag(_) if self.is_past_line(strand, evaluator) => return Ok(Moved::Yielded),
            Kind::Tag(value) => {
                let tag = self
                    .scoped(strand, evaluator, |it| it.datum(value))?
                    .to_string();
                let tag = Vec::from_iter(tag.split_ascii_whitespace()).join(" ");
                if !tag.is_empty() {
                    self.strands[strand].weave.output.tag(tag.into())?;
                }
            }
            Kind::Let(local, value) => {
                let value = self.scoped(strand, evaluator, |it| it.datum(value))?;
                self.strands[strand]
                    .top()
                    .set_local(code.locals.name(local), value);
            }
            Kind::Assign(local, value) => self.scoped(strand, evaluator, |it| {
                let value = it.datum(value)?;
                it.assign_local(code.locals.name(local), value)
            })?,
            Kind::Anchor(_, anchor) => evaluator.count_place(graph.anchors.name(anchor))?,
            Kind::Offer => self.offer(strand, node, evaluator)?,
            Kind::Stay(_) => {}
            Kind::Withdraw(local) => {
                let weave = &mut self.strands[strand].weave;
                evaluator.spend(weave.offers.iter().map(|it| go::weight(&it.frames)).sum())?;
                weave.withdraw(code.locals.name(local));
            }
            Kind::Go(go) => self.go(strand, node, &graph.goes[go], evaluator)?,
            Kind::Give(value) => {
                let value = self.scoped(strand, evaluator, |it| it.datum(value))?;
                return self.leave(strand, value, evaluator);
            }
            _ => return self.done(strand, Place::At(node), evaluator),
        }
        Ok(Moved::On)
    }

    /// Whether a trial has come to more text with the break still standing, which settles it.
    fn is_past_line(&self, strand: usize, evaluator: &Evaluator) -> bool {
        evaluator.trial.is_some() && !self.strands[strand].weave.output.is_capturing()
    }

    fn say(
        &mut self,
        strand: usize,
        index: LineIx,
        seams: Seams,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let (story, graph) = (evaluator.story, &evaluator.story.graph);
        let (record, is_past_line) = (&graph.lines[index], self.is_past_line(strand, evaluator));
        if is_past_line && (seams.is_solid || !record.tags.of(&graph.tags).is_empty()) {
            return Ok(Moved::Yielded);
        }
        if super::step::fails_passive_check(index, evaluator)? {
            return Ok(Moved::On);
        }
        let shared = self.story.clone();
        let line = self.scoped(strand, evaluator, |it| {
            Presenter::new(&shared, it, &[]).line(index)
        })?;
        let blank = (!seams.is_solid && line.speaker().is_none())
            .then(|| story.texts.blank_length(graph, record, line.values()))
            .flatten();
        let own = &mut self.strands[strand];
        let output = &mut own.weave.output;
        if seams.space_before || blank.is_some_and(|length| length > 0 || seams.space_after) {
            output.space()?;
        }
        if blank.is_some() {
            line.tags().try_for_each(|tag| output.tag(tag.into()))?;
        } else if is_past_line {
            return Ok(Moved::Yielded);
        } else if seams.ends_line && output.is_empty() && !graph.has_glue && own.frames.len() == 1 {
            own.weave.due = Some(line);
            return Ok(self.show_due(strand));
        } else {
            let start = output.start();
            let values = line.values().iter().filter_map(Value::as_text);
            let bytes = values.map(str::len).sum::<usize>() + story.texts.length(record.text) / 64;
            output.text(line, bytes)?;
            if seams.space_after {
                output.firm_space();
            }
            if own.top().said_from.is_some_and(|at| at >= start) {
                let callers = own.frames.iter_mut().rev();
                callers
                    .take_while(|it| it.said_from.is_some())
                    .for_each(|it| it.said_from = None);
            }
        }
        match seams.ends_line {
            true => self.end_line(strand, evaluator),
            false => Ok(Moved::On),
        }
    }

    fn end_line(&mut self, strand: usize, evaluator: &mut Evaluator) -> Result<Moved, RunError> {
        let own = &mut self.strands[strand];
        let (said_from, way) = (own.top().said_from, own.top().way);
        let output = &mut own.weave.output;
        let is_before_text = said_from.is_some_and(|from| from >= output.start());
        if is_before_text || !output.end_line()? || evaluator.trial.is_some() {
            return Ok(Moved::On);
        }
        let may_go_on = evaluator.story.graph.has_glue || way == Some(Way::Function);
        if may_go_on && evaluator.on_trial(|it| self.is_break_taken_back(strand, it))? {
            return Ok(Moved::On);
        }
        Ok(self.flush(strand).unwrap_or(Moved::On))
    }

    fn is_break_taken_back(&self, strand: usize, evaluator: &mut Evaluator) -> bool {
        let (graph, own) = (&self.story.graph, &self.strands[strand]);
        if let Some(Place::After(node)) = own.frames.last().map(|frame| frame.place)
            && let Some(Kind::Say(_, seams)) = graph.nodes[node].next.map(|it| graph.nodes[it].kind)
            && seams.is_solid
        {
            return false;
        }
        let mut trial = Self::empty(self.story.clone(), self.talk.clone());
        (trial.strands, trial.steps) = (vec![own.clone()], self.steps);
        while let Ok(Moved::On) = trial.move_on(0, evaluator) {
            if !trial.strands[0].weave.output.has_break {
                return true;
            }
        }
        false
    }

    /// Gives the game what has been said so far, if anything has. Tags with no text are a command.
    pub(super) fn flush(&mut self, strand: usize) -> Option<Moved> {
        let own = &mut self.strands[strand];
        if own.weave.output.is_empty() || own.weave.output.is_capturing() {
            return None;
        }
        own.frames
            .iter_mut()
            .for_each(|frame| frame.said_from = frame.said_from.map(|_| 0));
        match own.weave.output.take().into_line() {
            Ok(line) => {
                own.weave.due = Some(line);
                Some(self.show_due(strand))
            }
            Err(tags) if tags.is_empty() => None,
            Err(tags) => {
                let action = Action::of_tags(Ticket(self.issue()), &tags);
                self.strands[strand].status = Status::Acting(action.ticket);
                Some(Moved::Gave(Beat::Action(action)))
            }
        }
    }

    pub(super) fn show_due(&mut self, strand: usize) -> Moved {
        let due = self.strands[strand]
            .weave
            .due
            .take_if(|_| self.floor.is_none());
        self.show(strand, due.map(Floor::Line))
    }

    fn show(&mut self, strand: usize, floor: Option<Floor>) -> Moved {
        let own = &mut self.strands[strand];
        let Some(floor) = floor.filter(|_| self.floor.is_none()) else {
            own.status = Status::WantsFloor;
            return Moved::Yielded;
        };
        (own.status, own.weave.has_floor) = (Status::HasFloor, true);
        Moved::Gave(match self.floor.insert(floor) {
            Floor::Line(line) => Beat::Line(line.clone()),
            Floor::Menu(menu) => Beat::Choices(menu.clone()),
        })
    }

    fn offer(
        &mut self,
        strand: usize,
        node: NodeIx,
        evaluator: &mut Evaluator,
    ) -> Result<(), RunError> {
        let mut said = self.strands[strand].weave.output.release();
        self.lend_frames(strand, evaluator);
        let offer = Offer::gather(self, node, evaluator, &[]);
        self.lend_frames(strand, evaluator);
        let mut offer = offer?;
        if let Some(first) = offer.options.first_mut()
            && !(said.fragments.is_empty() && said.tags.is_empty())
        {
            said.tags.splice(..0, first.line.tags().map(Box::from));
            first.line = said.following(first.line.clone());
        }
        let weave = &mut self.strands[strand].weave;
        weave.offers.push(offer);
        evaluator.spend(weave.offers.len())?;
        go::within_limit(
            weave.offers.len(),
            "steps have offered options for one menu",
        )
    }

    /// The flow has no more to say here. `again` is the place from which it comes to that again.
    pub(super) fn done(
        &mut self,
        strand: usize,
        again: Place,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let own = &mut self.strands[strand];
        if let Some(frames) = own.weave.threads.pop() {
            own.frames = frames;
            return Ok(Moved::On);
        }
        let menu = own.weave.menu();
        if menu.is_none()
            && let Some(frames) = own.weave.take(&evaluator.story.graph, 0)
        {
            own.frames = frames;
            return Ok(Moved::On);
        }
        own.top().place = again;
        if let Some(moved) = self.flush(strand) {
            return Ok(moved);
        }
        if let Some(menu) = menu {
            return Ok(self.show(strand, Some(Floor::Menu(menu))));
        }
        let own = &mut self.strands[strand];
        own.weave = Weave::default();
        // Tunnels end with it, but a talk that made a plain call goes on.
        let called = own.frames.iter().rposition(|frame| frame.way.is_none());
        self.unwind(strand, called.unwrap_or(0) + 1, evaluator)?;
        self.leave(strand, Datum::Nothing, evaluator)
    }

    /// Puts the weave aside while another talk is played on top of the strand.
    pub(super) fn set_weave_aside(&mut self, strand: usize) {
        let own = &mut self.strands[strand];
        if std::mem::take(&mut own.weave.has_floor)
            && let Some(Floor::Line(line)) = self.floor.take()
        {
            own.weave.due = Some(line);
        }
        if !own.weave.is_idle() {
            own.aside
                .push((own.frames.len(), std::mem::take(&mut own.weave)));
        }
    }

    /// What a function said last does not end its caller's line.
    pub(super) fn end_function(&mut self, strand: usize) {
        let own = &mut self.strands[strand];
        if own.top().way == Some(Way::Function) {
            let from = own.top().said_from.unwrap_or(0);
            own.weave.output.trim(from);
        }
    }
}
