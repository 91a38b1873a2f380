//! A conversation that has been asked for and has not begun.

use super::{
    Background, Participants, RefusalReason, Roster, StartRefused, hooks::FiredEvents,
    partner::Partner, playing::SavedCommand,
};
use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use greenroom_story::{LineId, Report, SavedRunner, TalkName};
use std::sync::Arc;

/// A conversation that was asked for and has not begun.
#[derive(Component, Clone)]
#[component(on_add = join_roster, on_discard = leave_roster)]
pub(crate) struct Waiting {
    pub(crate) talk: TalkName,
    pub(crate) origin: Origin,
    pub(crate) actors: Vec<Entity>,
    pub(crate) with_player: bool,
    pub(crate) background: Background,
    /// The talk that leads back into an interrupted conversation.
    pub(super) bridge: Option<TalkName>,
    pub(super) fired: FiredEvents,
    pub(super) partner: Option<Arc<Partner>>,
    pub(super) commands: Vec<SavedCommand>,
    pub(crate) may_queue: bool,
    /// Set while a loaded save waits for the game to spawn its actors.
    pub(crate) on_hold: bool,
    pub(super) queued: bool,
    /// False until the requests that were made before it have been acted on.
    pub(super) is_due: bool,
    /// Whether a command or an observer asked for it as the story played. A save has to hold such a
    /// start, because loading does not play that part again.
    pub(super) is_from_flow: bool,
    /// What has been reported of it, if it is from a save.
    pub(super) reported: Option<Report>,
    /// What to announce when this component goes; nothing once the conversation begins.
    pub(super) refusal: Option<RefusalReason>,
}

#[derive(Clone)]
pub(crate) enum Origin {
    Fresh,
    Line(LineId),
    Saved(Box<SavedRunner>),
}

impl Waiting {
    pub(crate) fn new(talk: TalkName, origin: Origin) -> Self {
        Self {
            talk,
            origin,
            actors: Vec::new(),
            with_player: true,
            background: Background::Apart,
            bridge: None,
            fired: default(),
            partner: None,
            commands: Vec::new(),
            may_queue: false,
            on_hold: false,
            queued: false,
            is_due: true,
            is_from_flow: false,
            reported: None,
            refusal: Some(RefusalReason::Withdrawn),
        }
    }

    pub(crate) fn bundle(self) -> impl Bundle {
        (Name::new(format!("Conversation {}", self.talk)), self)
    }

    /// Lets a restored conversation begin, with these actors.
    pub(crate) fn release(&mut self, actors: Vec<Entity>) {
        self.actors = actors;
        (self.on_hold, self.queued) = (false, true);
    }

    /// Whether it belongs to the game in progress, rather than having been asked for just now.
    pub(crate) fn is_queued(&self) -> bool {
        self.queued || self.on_hold
    }
}

fn join_roster(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    world.resource_mut::<Roster>().waiting.push(entity);
}

fn leave_roster(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let mut roster = world.resource_mut::<Roster>();
    roster.waiting.retain(|&waiting| waiting != entity);
    let Some(waiting) = world.get::<Waiting>(entity) else {
        return;
    };
    let Some(reason) = waiting.refusal.clone() else {
        return;
    };
    debug!("`{}` ({entity}) was refused: {reason}", waiting.talk);
    let refused = StartRefused {
        conversation: entity,
        talk: waiting.talk.clone(),
        participants: Participants::of(&world, waiting.actors.iter().copied()),
        reason,
    };
    world.commands().queue(move |world: &mut World| {
        world.write_message(refused.clone());
        world.trigger(refused);
    });
}
