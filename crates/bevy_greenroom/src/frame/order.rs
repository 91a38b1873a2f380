//! The one queue that requests wait in, so that they are acted on in the order they were made, and
//! never in the middle of a step.
//!
//! Each kind has its place in the frame. A request that is behind one of a later kind waits for it.

use bevy::prelude::*;
use std::collections::VecDeque;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RequestKind {
    /// Loads, unloads or resets the story.
    Story,
    /// Starts a conversation.
    Start,
    /// Acts on a conversation under way.
    Flow,
    /// Saves or restores.
    Save,
    /// Has a queue of its own, which it joins as soon as its turn comes.
    Other,
}

struct Request {
    serial: u64,
    kind: RequestKind,
    act: Box<dyn FnOnce(&mut World) + Send + Sync>,
}

#[derive(Resource, Default)]
pub(crate) struct RequestQueue {
    waiting: VecDeque<Request>,
    latest: u64,
}

impl RequestQueue {
    pub(crate) fn push(
        &mut self,
        kind: RequestKind,
        act: impl FnOnce(&mut World) + Send + Sync + 'static,
    ) {
        self.latest += 1;
        let (serial, act) = (self.latest, Box::new(act));
        self.waiting.push_back(Request { serial, kind, act });
    }

    /// Acts at once, unless an earlier request may yet replace the story or the playthrough.
    pub(crate) fn push_other(
        &mut self,
        commands: &mut Commands,
        act: impl FnOnce(&mut World) + Send + Sync + 'static,
    ) {
        let is_of_a_talk = |it: &Request| matches!(it.kind, RequestKind::Start | RequestKind::Flow);
        match self.waiting.iter().all(is_of_a_talk) {
            true => commands.queue(act),
            false => self.push(RequestKind::Other, act),
        }
    }

    pub(crate) fn put_latest_first(&mut self) {
        if let Some(latest) = self.waiting.pop_back() {
            self.waiting.push_front(latest);
        }
    }

    /// The number of the latest request.
    pub(crate) fn latest(&self) -> u64 {
        self.latest
    }

    /// The number of the latest request of this kind that is waiting, or 0.
    pub(crate) fn latest_of(&self, kind: RequestKind) -> u64 {
        let found = self.waiting.iter().rfind(|request| request.kind == kind);
        found.map_or(0, |request| request.serial)
    }
}

/// Acts on requests up to number `last`, and stops at the first that `is_due` refuses. The number
/// keeps observers that answer each other from stalling the frame.
pub(crate) fn act_on_requests(
    world: &mut World,
    last: u64,
    is_due: impl Fn(&World, RequestKind) -> bool,
) {
    while let Some(first) = world.resource::<RequestQueue>().waiting.front()
        && first.serial <= last
        && (first.kind == RequestKind::Other || is_due(world, first.kind))
        && let Some(request) = world.resource_mut::<RequestQueue>().waiting.pop_front()
    {
        world.flush();
        (request.act)(world);
    }
}
