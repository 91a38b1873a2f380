//! Diverts, tunnels, threads and calls of talks that take and give values.

use crate::{
    RunError, RunErrorKind, StartError,
    arena::{NodeIx, TalkIx},
    code::{eval::Evaluator, loose::Datum},
    graph::{Body, Go, Target},
    limits,
    runner::{Crossing, Frame, Place, Runner},
    source::Way,
};

/// The cost of copying these calls.
pub(super) fn weight(frames: &[Frame]) -> usize {
    let each = frames
        .iter()
        .map(|it| 8 + 4 * it.locals.len() + it.done.len() / 4);
    each.sum()
}

pub(super) fn within_limit(count: usize, what: &str) -> Result<(), RunError> {
    if count <= limits::CALLS {
        return Ok(());
    }
    let message = format!(
        "more {what} than the limit of {}; look for a loop",
        limits::CALLS
    );
    Err(RunError::new(RunErrorKind::Limit, message))
}

/// The talk, and the anchor in it if it is not its start.
fn destination(go: &Go, evaluator: &mut Evaluator) -> Result<(TalkIx, Option<NodeIx>), RunError> {
    let (story, graph) = (evaluator.story, &evaluator.story.graph);
    let unknown = |message| RunError::new(RunErrorKind::UnknownTalk, message);
    let name = match go.target {
        Target::Named(talk) => return Ok((talk, go.anchor)),
        Target::Computed(name) => match evaluator.datum(name)? {
            Datum::Place(name) | Datum::Text(name) => name,
            other => {
                let kind = other.kind();
                return Err(unknown(format!(
                    "the flow cannot go to {kind}; give this a place"
                )));
            }
        },
    };
    let renamed = || graph.find_place(&evaluator.state().renamed_place(&name)?);
    (graph.find_place(&name).or_else(renamed))
        .ok_or_else(|| unknown(StartError::unknown_talk(story, &name).to_string()))
}

impl Runner {
    pub(super) fn go(
        &mut self,
        strand: usize,
        node: NodeIx,
        go: &Go,
        evaluator: &mut Evaluator,
    ) -> Result<(), RunError> {
        let (graph, code) = (&evaluator.story.graph, &evaluator.story.code);
        let (args, (talk, anchor)) = self.scoped(strand, evaluator, |it| {
            let args = go.args.of(&code.lists).iter().map(|arg| it.datum(*arg));
            Ok((args.collect::<Result<Vec<_>, _>>()?, destination(go, it)?))
        })?;
        let own = &mut self.strands[strand];
        match go.way {
            Way::Thread => {
                evaluator.spend(weight(&own.frames))?;
                own.weave.threads.push(own.frames.clone());
                within_limit(own.weave.threads.len(), "threads are open")?;
            }
            Way::Onward if own.frames.len() > 1 => {
                let callers = own.frames.len() - 1;
                self.unwind(strand, callers, evaluator)?;
            }
            _ => {}
        }
        let from = graph.body_of(self.strands[strand].top().place.node().unwrap_or(node));
        if matches!(go.way, Way::Tunnel | Way::Function) {
            self.call(strand, talk)?;
            let own = &mut self.strands[strand];
            own.top().way = Some(go.way);
            own.top().said_from = (go.way == Way::Function).then(|| own.weave.output.len());
        } else if go.way != Way::Thread && from.talk != talk && evaluator.trial.is_none() {
            evaluator.state_mut()?.memory.note_left(graph, from);
            self.cross(Crossing::Left, (from.talk, None), evaluator);
        }
        let (frame, root) = (self.strands[strand].top(), graph.talks[talk][0]);
        let body = graph.body_of(root);
        frame.is_fork = false;
        frame.done.clear();
        frame.skip.clear();
        frame.place = match anchor {
            Some(anchor) => Place::At(anchor),
            None if body.is_member => Place::Entering(talk),
            None => Place::Into(root),
        };
        for (name, value) in body.parameters.iter().zip(args) {
            frame.set_local(name, value);
        }
        let is_call = matches!(go.way, Way::Tunnel | Way::Function);
        let is_entering = matches!(frame.place, Place::Entering(_));
        if go.way != Way::Thread && (is_call || from.talk != talk) && !is_entering {
            self.cross(Crossing::Entered, (talk, Some(go.way)), evaluator);
        }
        if !body.is_member {
            Self::count_entry(evaluator, body, [Some(from.talk), from.within])?;
        }
        Ok(())
    }

    /// Counts a talk and the one that it is within, unless the flow was in them already.
    pub(in crate::runner) fn count_entry(
        evaluator: &mut Evaluator,
        body: &Body,
        was_in: [Option<TalkIx>; 2],
    ) -> Result<(), RunError> {
        let graph = &evaluator.story.graph;
        for entered in [body.within, body.is_counted.then_some(body.talk)] {
            if let Some(talk) = entered.filter(|_| !was_in.contains(&entered)) {
                evaluator.count_place(graph.talks.name(talk))?;
            }
        }
        Ok(())
    }
}
