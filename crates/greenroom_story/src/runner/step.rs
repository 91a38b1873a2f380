//! Runs strands until one has a beat to give.

use std::time::Duration;

use super::{Floor, Frame, Place, Runner, Status, action, present::Presenter};
use crate::{
    Action, Beat, RunError, RunErrorKind, StartError, Ticket, Wait,
    arena::{LineIx, NodeIx, TalkIx},
    code::eval::Evaluator,
    graph::{Kind, Target},
    limits, salience,
};

/// What one move of a strand came to.
enum Moved {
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

    fn move_on(&mut self, strand: usize, evaluator: &mut Evaluator) -> Result<Moved, RunError> {
        let (story, graph) = (evaluator.story, &evaluator.story.graph);
        let next = match self.strands[strand].top().place {
            Place::Entering(talk) => {
                // Only the start of a conversation enters a talk without a step.
                if self.steps == 0 {
                    evaluator.state_mut()?.begin_visit(graph.talks.name(talk));
                }
                let roots = &graph.talks[talk];
                let body = match graph.body_of(roots[0]).is_member {
                    true => {
                        let strategy = evaluator.state().salience_of(talk);
                        salience::pick(evaluator, strategy, roots.iter().copied())
                    }
                    false => Ok(Some(roots[0])),
                };
                match body.map_err(|error| error.at(story, roots[0]))? {
                    Some(root) => {
                        self.strands[strand].top().place = Place::Into(root);
                        return Ok(Moved::On);
                    }
                    None => None,
                }
            }
            Place::Into(arm) => {
                evaluator
                    .state_mut()?
                    .memory
                    .note_entered(graph, graph.arm(arm));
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
            None => self.leave(strand, evaluator),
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
        let (kind, frame) = (graph.nodes[node].kind, self.strands[strand].top());
        frame.place = Place::After(node);
        if kind.is_effect() {
            frame.done.push(node);
            if let Some(position) = frame.skip.iter().position(|skipped| *skipped == node) {
                frame.skip.remove(position);
                return Ok(Moved::On);
            }
        }
        match kind {
            Kind::Line(line) if self.floor.is_none() && fails_passive_check(line, evaluator)? => {}
            Kind::Line(_) | Kind::Choice => return self.take_floor(strand, node, evaluator),
            Kind::Branch => {
                for arm in graph.children(node) {
                    if evaluator.is_open(arm)? {
                        frame.place = Place::Into(arm);
                        break;
                    }
                }
            }
            Kind::Pick => {
                let strategy = evaluator.state().salience();
                let arm = salience::pick(evaluator, strategy, graph.children(node))?;
                frame.place = arm.map_or(frame.place, Place::Into);
            }
            Kind::Set(fact, value) => {
                let value = evaluator.value(value)?;
                evaluator.state_mut()?.write(fact, value);
            }
            Kind::Evaluate(value) => _ = evaluator.value(value)?,
            Kind::Salience(salience) => evaluator.state_mut()?.set_salience(salience),
            Kind::Goto(label) => {
                frame.place = Place::After(label);
                // Round a loop, the same effects are due again.
                if label < node {
                    frame.done.retain(|effect| *effect < label);
                    frame.skip.clear();
                }
            }
            Kind::Action(parts) => {
                let action = action::assemble(Ticket(self.issue()), parts, evaluator)?;
                self.strands[strand].status = Status::Acting(action.ticket);
                return Ok(Moved::Gave(Beat::Action(action)));
            }
            Kind::Wait(seconds) => {
                let seconds = evaluator
                    .value(seconds)?
                    .as_number()
                    .unwrap_or(0.0)
                    .max(0.0);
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
                let talk = resolve(target, evaluator)?;
                self.unwind(strand, 0, evaluator)?;
                self.strands[strand]
                    .frames
                    .push(Frame::new(Place::Entering(talk)));
            }
            Kind::Call(target) => self.call(strand, resolve(target, evaluator)?)?,
            Kind::Return => return self.leave(strand, evaluator),
            Kind::End => {
                for strand in 0..self.strands.len() {
                    self.unwind(strand, 0, evaluator)?;
                }
                return Ok(Moved::Gave(Beat::End));
            }
            Kind::Fork => self.fork(strand, graph.children(node))?,
            Kind::Join => return Ok(self.join(strand, node)),
            Kind::Label(_) | Kind::Arm(_) => {}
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
            self.floor = Presenter::new(&self.story, evaluator, &[])
                .present(node, self.shows_empty_menus)?;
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

    fn call(&mut self, strand: usize, talk: TalkIx) -> Result<(), RunError> {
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
    fn unwind(
        &mut self,
        strand: usize,
        keep: usize,
        evaluator: &mut Evaluator,
    ) -> Result<(), RunError> {
        let graph = &evaluator.story.graph;
        for frame in self.strands[strand]
            .frames
            .drain(keep..)
            .filter(|frame| !frame.is_fork)
        {
            if let Some(node) = frame.place.node() {
                evaluator
                    .state_mut()?
                    .memory
                    .note_left(graph, graph.body_of(node));
            }
        }
        Ok(())
    }

    fn leave(&mut self, strand: usize, evaluator: &mut Evaluator) -> Result<Moved, RunError> {
        let callers = self.strands[strand].frames.len() - 1;
        self.unwind(strand, callers, evaluator)?;
        if callers > 0 {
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

fn fails_passive_check(line: LineIx, evaluator: &mut Evaluator) -> Result<bool, RunError> {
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
