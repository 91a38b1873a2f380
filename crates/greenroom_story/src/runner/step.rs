//! Runs strands until one has a beat to give.

use std::time::Duration;

use super::{Crossing, Floor, Frame, Place, Runner, Status, action, present::Presenter};
use crate::{
    Action, Beat, RunError, RunErrorKind, StartError, Ticket, Wait,
    arena::{LineIx, NodeIx, TalkIx},
    code::{eval::Evaluator, loose::Datum},
    graph::{Kind, Target},
    limits, salience,
    source::Way,
};

/// What one move of a strand came to.
pub(super) enum Moved {
    On,
    /// It is blocked or over, or others may be able to run now.
    Yielded,
    Gave(Beat),
}

fn limit(message: String) -> RunError {
    RunError::new(RunErrorKind::Limit, message)
}

impl Runner {
    pub(super) fn run(&mut self, evaluator: &mut Evaluator) -> Result<Option<Beat>, RunError> {
        loop {
            if self.strands.is_empty() {
                return Ok(Some(Beat::End));
            }
            let runnable = self.strands.iter().position(|strand| match strand.status {
                Status::Ready | Status::WillWait(_) => true,
                Status::WantsFloor => self.floor.is_none(),
                _ => false,
            });
            let Some(strand) = runnable else {
                return Ok(None);
            };
            if let Status::WillWait(duration) = self.strands[strand].status {
                return Ok(Some(self.wait(strand, duration)));
            }
            self.strands[strand].status = Status::Ready;
            evaluator.spend(self.strands.len())?;
            loop {
                match self.move_on(strand, evaluator)? {
                    Moved::On => {}
                    Moved::Yielded => break,
                    Moved::Gave(beat) => return Ok(Some(beat)),
                }
            }
        }
    }

    /// Swaps a strand's frames with the evaluator's: once to lend them, and again to have them back.
    #[inline]
    pub(super) fn lend_frames(&mut self, strand: usize, evaluator: &mut Evaluator) {
        let own = &mut self.strands[strand];
        std::mem::swap(&mut own.frames, &mut evaluator.frames);
        evaluator.offered = if own.weave.offers.is_empty() {
            0
        } else {
            own.weave.offered()
        };
    }

    /// Evaluates with a strand's locals in reach.
    pub(super) fn scoped<T>(
        &mut self,
        strand: usize,
        evaluator: &mut Evaluator,
        evaluate: impl FnOnce(&mut Evaluator) -> Result<T, RunError>,
    ) -> Result<T, RunError> {
        if evaluator.story.code.locals.items.is_empty()
            && self.strands[strand].weave.offers.is_empty()
        {
            evaluator.offered = 0;
            return evaluate(evaluator);
        }
        self.lend_frames(strand, evaluator);
        let result = evaluate(evaluator);
        self.lend_frames(strand, evaluator);
        result
    }

    pub(super) fn move_on(
        &mut self,
        strand: usize,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let (story, graph) = (evaluator.story, &evaluator.story.graph);
        if self.strands[strand].weave.due.is_some() {
            return Ok(self.show_due(strand));
        }
        let next = match self.strands[strand].top().place {
            Place::Entering(_) if evaluator.trial.is_some() => return Ok(Moved::Yielded),
            Place::Entering(talk) => {
                // Only the start of a conversation enters a talk without a step.
                if self.steps == 0 {
                    evaluator.state_mut()?.begin_visit(graph.talks.name(talk));
                }
                let roots = &graph.talks[talk];
                let first = graph.body_of(roots[0]);
                let body = match first.is_member {
                    true => {
                        let strategy = evaluator.state().salience_of(talk);
                        salience::pick(evaluator, strategy, roots.iter().copied())
                    }
                    false => Ok(Some(roots[0])),
                };
                match body.map_err(|error| error.at(story, roots[0]))? {
                    Some(root) => {
                        Self::count_entry(evaluator, first, [None; 2])?;
                        let frame = self.strands[strand].top();
                        frame.place = Place::Into(root);
                        let way = frame.way;
                        self.cross(Crossing::Entered, (talk, way), evaluator);
                        return Ok(Moved::On);
                    }
                    None => None,
                }
            }
            Place::Into(arm) => {
                evaluator.note_entered(graph.arm(arm))?;
                if graph
                    .arm(arm)
                    .option
                    .is_some_and(|line| graph.lines[line].is_woven)
                {
                    let turns = &mut evaluator.state_mut()?.memory.turns;
                    *turns = turns.saturating_add(1);
                }
                if let Some(beat) = self.roll(strand, arm, evaluator)? {
                    return Ok(Moved::Gave(beat));
                }
                graph.entry(arm)
            }
            Place::At(node) => Some(node),
            Place::After(node) => graph.nodes[node].next,
        };
        match next {
            Some(node) => self
                .step(strand, node, evaluator)
                .map_err(|error| error.at(story, node)),
            None => self.leave(strand, Datum::Nothing, evaluator),
        }
    }

    fn step(
        &mut self,
        strand: usize,
        node: NodeIx,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        self.steps += 1;
        if self.steps > limits::STEPS {
            return Err(limit(format!(
                "the limit of {} steps ran without a line, choice or wait; give this loop a way out",
                limits::STEPS
            )));
        }
        let graph = &evaluator.story.graph;
        let kind = graph.nodes[node].kind;
        if self.strands[strand].weave.has_output() && interrupts_text(kind) {
            self.strands[strand].top().place = Place::At(node);
            if evaluator.trial.is_some() {
                return Ok(Moved::Yielded);
            }
            if let Some(moved) = self.flush(strand) {
                return Ok(moved);
            }
        }
        let frame = self.strands[strand].top();
        frame.place = Place::After(node);
        let leaves = |go| matches!(graph.goes[go].way, Way::Divert | Way::Onward);
        if kind.is_effect() && !matches!(kind, Kind::Go(go) if leaves(go)) {
            frame.done.push(node);
            if let Some(position) = frame.skip.iter().position(|skipped| *skipped == node) {
                frame.skip.remove(position);
                return Ok(Moved::On);
            }
        }
        match kind {
            Kind::Line(line) if self.floor.is_none() && fails_passive_check(line, evaluator)? => {}
            Kind::Line(_) | Kind::Choice => return self.take_floor(strand, node, evaluator),
            Kind::Branch | Kind::Pick => {
                let arm = self.scoped(strand, evaluator, |it| pick_arm(node, it))?;
                self.strands[strand].top().place = arm.map_or(Place::After(node), Place::Into);
            }
            Kind::Set(fact, value) => self.scoped(strand, evaluator, |it| {
                if it.story.code.is_loose(value) {
                    return it.datum(value).and_then(|value| it.assign(fact, value));
                }
                it.value(value)
                    .and_then(|value| it.store(fact, value, None))
            })?,
            Kind::Evaluate(value) => _ = self.scoped(strand, evaluator, |it| it.value(value))?,
            Kind::Salience(salience) => evaluator.state_mut()?.set_salience(salience),
            Kind::Goto(label) => {
                frame.place = match graph.nodes[label].kind {
                    Kind::Anchor(..) => Place::At(label),
                    _ => Place::After(label),
                };
                // Round a loop, the same effects are due again.
                if label < node {
                    frame.done.retain(|effect| *effect < label);
                    frame.skip.clear();
                }
            }
            Kind::Action(parts) => {
                let ticket = Ticket(self.issue());
                let action =
                    self.scoped(strand, evaluator, |it| action::assemble(ticket, parts, it))?;
                self.strands[strand].status = Status::Acting(action.ticket);
                return Ok(Moved::Gave(Beat::Action(action)));
            }
            Kind::Wait(seconds) => {
                let seconds = self.scoped(strand, evaluator, |it| it.value(seconds))?;
                let seconds = seconds.as_number().unwrap_or(0.0).max(0.0);
                if seconds > limits::WAIT_SECONDS.into() {
                    return Err(limit(format!(
                        "a wait of {} seconds is longer than the limit of {}; look for a division by zero",
                        crate::Value::from(seconds),
                        limits::WAIT_SECONDS
                    )));
                }
                let duration = Duration::from_secs_f64(seconds);
                return Ok(Moved::Gave(self.wait(strand, duration)));
            }
            Kind::Jump(target) => {
                let talk = self.scoped(strand, evaluator, |it| resolve(target, it))?;
                self.unwind(strand, 0, evaluator)?;
                self.strands[strand].aside.clear();
                self.strands[strand].weave.offers.clear();
                self.strands[strand]
                    .frames
                    .push(Frame::new(Place::Entering(talk)));
            }
            Kind::Call(target) => {
                let talk = self.scoped(strand, evaluator, |it| resolve(target, it))?;
                self.call(strand, talk)?;
            }
            Kind::Return => return self.leave(strand, Datum::Nothing, evaluator),
            Kind::End => {
                for strand in 0..self.strands.len() {
                    self.unwind(strand, 0, evaluator)?;
                }
                return Ok(Moved::Gave(Beat::End));
            }
            Kind::Fork => self.fork(strand, graph.children(node))?,
            Kind::Join => return Ok(self.join(strand, node)),
            Kind::Label(_) | Kind::Arm(_) => {}
            _ => return self.weave(strand, node, evaluator),
        }
        Ok(Moved::On)
    }

    /// Makes the check of an option that has just been chosen.
    fn roll(
        &mut self,
        strand: usize,
        arm: NodeIx,
        evaluator: &mut Evaluator,
    ) -> Result<Option<Beat>, RunError> {
        let (story, graph) = (evaluator.story, &evaluator.story.graph);
        let check = graph.arm(arm).option.map(|line| evaluator.check_of(line));
        let check = check.transpose().map_err(|error| error.at(story, arm))?;
        let Some(check) = check.flatten() else {
            return Ok(None);
        };
        let action = Action::of_roll(Ticket(self.issue()), evaluator.state_mut()?.attempt(check));
        self.strands[strand].status = Status::Acting(action.ticket);
        // Past the way into the arm, so that a save made now does not roll again.
        let after_menu = Place::After(graph.nodes[arm].parent);
        self.strands[strand].top().place = graph.first_child(arm).map_or(after_menu, Place::At);
        Ok(Some(Beat::Action(action)))
    }

    fn take_floor(
        &mut self,
        strand: usize,
        node: NodeIx,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let (status, moved) = if self.floor.is_some() {
            (Status::WantsFloor, Moved::Yielded)
        } else {
            let has_scope = !self.story.code.locals.items.is_empty()
                || !self.strands[strand].weave.offers.is_empty();
            evaluator.offered = 0;
            if has_scope {
                self.lend_frames(strand, evaluator);
            }
            let floor =
                Presenter::new(&self.story, evaluator, &[]).present(node, self.shows_empty_menus);
            if has_scope {
                self.lend_frames(strand, evaluator);
            }
            self.floor = floor?;
            match self.floor.clone() {
                Some(Floor::Line(line)) => (Status::HasFloor, Moved::Gave(Beat::Line(line))),
                Some(Floor::Menu(menu)) => (Status::HasFloor, Moved::Gave(Beat::Choices(menu))),
                None => return Ok(Moved::On),
            }
        };
        self.strands[strand].status = status;
        self.strands[strand].top().place = Place::At(node);
        Ok(moved)
    }

    fn wait(&mut self, strand: usize, duration: Duration) -> Beat {
        let wait = Wait {
            ticket: Ticket(self.issue()),
            duration,
        };
        self.strands[strand].status = Status::Waiting(wait);
        Beat::Wait(wait)
    }

    pub(super) fn call(&mut self, strand: usize, talk: TalkIx) -> Result<(), RunError> {
        let frames = &mut self.strands[strand].frames;
        if frames.len() > limits::CALLS {
            return Err(limit(format!(
                "calls are nested deeper than the limit of {}; jump where there is no need to come back",
                limits::CALLS
            )));
        }
        frames.push(Frame::new(Place::Entering(talk)));
        Ok(())
    }

    fn fork(&mut self, strand: usize, arms: impl Iterator<Item = NodeIx>) -> Result<(), RunError> {
        for arm in arms {
            if self.strands.len() >= limits::STRANDS {
                return Err(limit(format!(
                    "more strands are running than the limit of {}; join them before forking again",
                    limits::STRANDS
                )));
            }
            let frame = Frame {
                is_fork: true,
                ..Frame::new(Place::Into(arm))
            };
            self.spawn(Some(self.strands[strand].id), frame);
        }
        Ok(())
    }

    fn join(&mut self, strand: usize, node: NodeIx) -> Moved {
        let id = self.strands[strand].id;
        if self.strands.iter().any(|other| other.parent == Some(id)) {
            self.strands[strand].status = Status::Joining;
            self.strands[strand].top().place = Place::At(node);
            return Moved::Yielded;
        }
        Moved::On
    }

    /// Leaves every talk above the first `keep` of a strand, counting the visits.
    pub(super) fn unwind(
        &mut self,
        strand: usize,
        keep: usize,
        evaluator: &mut Evaluator,
    ) -> Result<(), RunError> {
        let graph = &evaluator.story.graph;
        while self.strands[strand].frames.len() > keep
            && let Some(frame) = self.strands[strand].frames.pop()
        {
            let is_counted = !frame.is_fork && evaluator.trial.is_none();
            if let Some(node) = frame.place.node().filter(|_| is_counted) {
                let body = graph.body_of(node);
                evaluator.state_mut()?.memory.note_left(graph, body);
                self.cross(Crossing::Left, (body.talk, frame.way), evaluator);
            }
        }
        Ok(())
    }

    pub(super) fn leave(
        &mut self,
        strand: usize,
        result: Datum,
        evaluator: &mut Evaluator,
    ) -> Result<Moved, RunError> {
        let (story, own) = (evaluator.story, &mut self.strands[strand]);
        let callers = own.frames.len() - 1;
        let ends_weave = own.aside.last().map_or(0, |(depth, _)| *depth) >= callers;
        if ends_weave && !own.weave.is_idle() {
            let again = match own.top().place {
                Place::After(node)
                    if matches!(story.graph.nodes[node].kind, Kind::Return | Kind::Give(_)) =>
                {
                    Place::At(node)
                }
                place => place,
            };
            return self.done(strand, again, evaluator);
        }
        self.end_function(strand);
        self.unwind(strand, callers, evaluator)?;
        let own = &mut self.strands[strand];
        if let Some(caller) = own.frames.last_mut() {
            if let Place::After(node) = caller.place
                && let Kind::Go(go) = story.graph.nodes[node].kind
                && let Some(local) = story.graph.goes[go].into
                && !ends_weave
            {
                caller.set_local(story.code.locals.name(local), result);
            }
            if let Some((_, weave)) = own.aside.pop_if(|_| ends_weave) {
                own.weave = weave;
            }
            return Ok(Moved::On);
        }
        self.retire(strand);
        Ok(Moved::Yielded)
    }

    /// Removes a strand. Its parent inherits its children, and looks again at its `Join`.
    pub(super) fn retire(&mut self, strand: usize) {
        let over = self.strands.remove(strand);
        for other in &mut self.strands {
            if other.parent == Some(over.id) {
                other.parent = over.parent;
            }
            if Some(other.id) == over.parent && other.status == Status::Joining {
                other.status = Status::Ready;
            }
        }
    }
}

/// Whether what has been said must be shown before a step, which no trial can run.
fn interrupts_text(kind: Kind) -> bool {
    use Kind::*;
    matches!(
        kind,
        Line(_)
            | Choice
            | Action(_)
            | Wait(_)
            | End
            | Fork
            | Join
            | Pick
            | Salience(_)
            | Jump(_)
            | Call(_)
    )
}

/// The arm of a branch or a pick that runs, if any does.
fn pick_arm(node: NodeIx, evaluator: &mut Evaluator) -> Result<Option<NodeIx>, RunError> {
    let graph = &evaluator.story.graph;
    if let Kind::Pick = graph.nodes[node].kind {
        let strategy = evaluator.state().salience();
        return salience::pick(evaluator, strategy, graph.children(node));
    }
    for arm in graph.children(node) {
        if evaluator.is_open(arm)? {
            return Ok(Some(arm));
        }
    }
    Ok(None)
}

pub(super) fn fails_passive_check(
    line: LineIx,
    evaluator: &mut Evaluator,
) -> Result<bool, RunError> {
    match evaluator.check_of(line)? {
        Some(check) => Ok(!evaluator.state_mut()?.throw(check).passed()),
        None => Ok(false),
    }
}

fn resolve(target: Target, evaluator: &mut Evaluator) -> Result<TalkIx, RunError> {
    let (story, graph) = (evaluator.story, &evaluator.story.graph);
    let name = match target {
        Target::Named(talk) if !graph.talks[talk].is_empty() => return Ok(talk),
        Target::Named(talk) => graph.talks.name(talk).to_string(),
        Target::Computed(name) => evaluator.value(name)?.to_string(),
    };
    graph.find_talk(&name).ok_or_else(|| {
        RunError::new(
            RunErrorKind::UnknownTalk,
            StartError::unknown_talk(story, &name).to_string(),
        )
    })
}
