//! What a game can ask of conversations. Requests are triggered, and acted on in order.

use super::{
    EndReason, Origin, Roster, Turn, Waiting, cast,
    flow::{self, Ignored},
    start, suspension,
};
use crate::frame::order::{RequestKind, RequestQueue, act_on_requests};
use bevy::prelude::*;
use greenroom_story::{LineId, TalkName};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(wait_for_start)
        .add_observer(queue(Request::Advance))
        .add_observer(queue(Request::Choose))
        .add_observer(queue(Request::Suspend))
        .add_observer(queue(Request::Resume))
        .add_observer(queue(Request::Dismiss))
        .add_observer(queue(Request::Interrupt))
        .add_observer(queue(Request::End));
}

type Extra = Box<dyn FnOnce(&mut EntityCommands) + Send + Sync>;

/// Request: play a talk. It is answered by one
/// [`ConversationStarted`](super::ConversationStarted) or one [`StartRefused`](super::StartRefused).
///
/// While the story is still loading, the request waits for it.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn greet(In(baker): In<Entity>, mut commands: Commands) {
///     commands.trigger(StartConversation::new("BakerMorning").with_actor(baker));
/// }
/// ```
#[derive(Event)]
pub struct StartConversation {
    waiting: Waiting,
    extras: Vec<Extra>,
}

impl StartConversation {
    /// Plays `talk` with the player and those of its speakers who are within earshot.
    pub fn new(talk: impl Into<TalkName>) -> Self {
        Self {
            waiting: Waiting::new(talk.into(), Origin::Fresh),
            extras: Vec::new(),
        }
    }

    /// Makes `actor` take part, however far off and whether or not they speak.
    pub fn with_actor(mut self, actor: Entity) -> Self {
        self.waiting.actors.push(actor);
        self
    }

    /// Begins at the line with this id, or at the menu that has it as an option, as for testing.
    /// Nothing before it runs, so the facts are as you leave them.
    pub fn at_line(mut self, line: impl Into<LineId>) -> Self {
        self.waiting.origin = Origin::Line(line.into());
        self
    }

    /// Waits until the player and the actors are free, instead of being refused.
    pub fn queued(mut self) -> Self {
        self.waiting.may_queue = true;
        self
    }

    /// Plays without the player: only its actors are held, no box is drawn, and lines advance
    /// at reading pace.
    pub fn in_background(mut self) -> Self {
        self.waiting.with_player = false;
        self
    }

    /// Plays in the background for the player to hear: it is interrupted when they go out of earshot.
    pub fn overheard(mut self) -> Self {
        self.waiting.background = super::Background::Overheard;
        self.in_background()
    }

    /// Plays in the background with the player taking part. Nobody is held, and replies are timed.
    pub fn walking(mut self) -> Self {
        self.waiting.background = super::Background::Walking;
        self.in_background()
    }

    /// Adds components to the conversation's entity, such as `DespawnOnExit(state)` to scope it to
    /// a state. They are there from the request on, so they apply while it waits too.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        self.extras.push(Box::new(|entity| {
            entity.insert(bundle);
        }));
        self
    }
}

/// Request: go on from a line. It is ignored if that line is no longer showing.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn next_line(line: Single<&CurrentLine, With<PlayerConversation>>, mut commands: Commands) {
///     commands.trigger(AdvanceLine::new(line.turn));
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct AdvanceLine {
    turn: Turn,
    reveal_first: bool,
}

impl AdvanceLine {
    /// Goes on, even if the line is still being typed.
    pub fn new(turn: Turn) -> Self {
        Self {
            turn,
            reveal_first: false,
        }
    }

    /// What a button does: shows the rest of the page, or else turns it, or else goes on.
    pub fn after_reveal(turn: Turn) -> Self {
        Self {
            turn,
            reveal_first: true,
        }
    }
}

/// Request: take an option. It is ignored if those choices are no longer showing.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn take_first(menu: Single<&CurrentChoices, With<PlayerConversation>>, mut commands: Commands) {
///     if let Some((index, _)) = menu.available().next() {
///         commands.trigger(ChooseOption::new(menu.turn, index));
///     }
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct ChooseOption {
    turn: Turn,
    index: usize,
}

impl ChooseOption {
    /// Takes the option at `index` of [`CurrentChoices::options`](super::CurrentChoices::options).
    pub fn new(turn: Turn, index: usize) -> Self {
        Self { turn, index }
    }
}

/// Request: stop a conversation where it is, as for a pause menu. It keeps its holds.
///
/// The default is the player's conversation.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn open_pause_menu(mut commands: Commands) {
///     commands.trigger(SuspendConversation::default());
/// }
/// ```
#[derive(Event, Debug, Clone, Copy, Default)]
pub struct SuspendConversation(Option<Entity>);

impl SuspendConversation {
    /// Suspends this conversation.
    pub fn of(conversation: Entity) -> Self {
        Self(Some(conversation))
    }
}

/// Request: go on with a suspended conversation.
///
/// The default is the player's conversation.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn close_pause_menu(mut commands: Commands) {
///     commands.trigger(ResumeConversation::default());
/// }
/// ```
#[derive(Event, Debug, Clone, Copy, Default)]
pub struct ResumeConversation(Option<Entity>);

impl ResumeConversation {
    /// Resumes this conversation.
    pub fn of(conversation: Entity) -> Self {
        Self(Some(conversation))
    }
}

/// Request: let an actor go while the conversation goes on without them.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn storm_off(In(call): In<CommandCall<Entity>>, mut commands: Commands) {
///     commands.trigger(DismissActor::new(call.conversation, call.args));
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct DismissActor {
    conversation: Entity,
    actor: Entity,
}

impl DismissActor {
    /// Takes `actor` out of `conversation`. They join again if they speak within earshot.
    pub fn new(conversation: Entity, actor: Entity) -> Self {
        Self {
            conversation,
            actor,
        }
    }
}

/// Request: end a conversation now.
///
/// The default is the player's conversation, with [`EndReason::Cancelled`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn player_died(mut commands: Commands) {
///     commands.trigger(EndConversation::default());
/// }
/// ```
#[derive(Event, Debug, Clone, Default)]
pub struct EndConversation {
    conversation: Option<Entity>,
    reason: Option<EndReason>,
}

impl EndConversation {
    /// Ends this conversation.
    pub fn of(conversation: Entity) -> Self {
        Self {
            conversation: Some(conversation),
            reason: None,
        }
    }

    /// Gives another reason, such as [`EndReason::Failed`] when a blocking command cannot finish.
    pub fn because(mut self, reason: EndReason) -> Self {
        self.reason = Some(reason);
        self
    }
}

/// Request: something more urgent has happened. The conversation is dropped, is paused or goes on,
/// as its talk's `interrupt` header says. With no header it is dropped.
///
/// The default is the player's conversation.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn raise_alarm(mut commands: Commands) {
///     commands.trigger(InterruptConversation::default());
/// }
/// ```
#[derive(Event, Debug, Clone, Copy, Default)]
pub struct InterruptConversation(Option<Entity>);

impl InterruptConversation {
    /// Interrupts this conversation.
    pub fn of(conversation: Entity) -> Self {
        Self(Some(conversation))
    }
}

#[derive(Debug)]
enum Request {
    Interrupt(InterruptConversation),
    Advance(AdvanceLine),
    Choose(ChooseOption),
    Suspend(SuspendConversation),
    Resume(ResumeConversation),
    Dismiss(DismissActor),
    End(EndConversation),
}

fn queue<E: Event + Clone>(wrap: fn(E) -> Request) -> impl Fn(On<E>, ResMut<RequestQueue>) {
    move |on, mut queue| {
        let request = wrap(on.event().clone());
        queue.push(RequestKind::Flow, move |world| {
            match carry_out(world, &request) {
                Ok(conversation) => {
                    debug!("carried out {request:?}");
                    world.resource_mut::<Roster>().moved.push(conversation);
                }
                Err(why) => debug!("ignored {request:?}: {why}"),
            }
        });
    }
}

fn wait_for_start(
    mut on: On<StartConversation>,
    mut commands: Commands,
    (mut queue, roster): (ResMut<RequestQueue>, Res<Roster>),
) {
    let mut waiting = on.waiting.clone();
    (waiting.is_due, waiting.is_from_flow) = (false, roster.flowing_from.is_some());
    let mut entity = commands.spawn(waiting.bundle());
    for extra in std::mem::take(&mut on.event_mut().extras) {
        extra(&mut entity);
    }
    let entity = entity.id();
    queue.push(RequestKind::Start, move |world| {
        start::take_turn(world, entity)
    });
}

/// Acts on those that come before any start. The rest follow when the flow has played.
pub(super) fn apply(world: &mut World) {
    let last = world.resource::<RequestQueue>().latest();
    world.resource_mut::<Roster>().flowing_from = Some(last);
    act_on_requests(world, last, |_, kind| kind == RequestKind::Flow);
}

/// Gives the conversation that it acted on.
fn carry_out(world: &mut World, request: &Request) -> Result<Entity, Ignored> {
    let target = |named: Option<Entity>| {
        let entity = named.or_else(|| super::with_player(world));
        let alive = entity.filter(|&entity| world.get_entity(entity).is_ok());
        alive.ok_or(Ignored::Over)
    };
    let entity = target(match request {
        Request::Advance(AdvanceLine { turn, .. }) | Request::Choose(ChooseOption { turn, .. }) => {
            Some(turn.conversation)
        }
        Request::Dismiss(dismiss) => Some(dismiss.conversation),
        Request::Suspend(SuspendConversation(named))
        | Request::Resume(ResumeConversation(named))
        | Request::Interrupt(InterruptConversation(named)) => *named,
        Request::End(end) => end.conversation,
    })?;
    match request {
        Request::Advance(advance) => flow::advance(world, advance.turn, advance.reveal_first)?,
        Request::Choose(choose) => flow::choose(world, choose.turn, choose.index)?,
        Request::Suspend(_) => suspension::suspend(world, entity),
        Request::Resume(_) => suspension::resume(world, entity),
        Request::Dismiss(dismiss) => cast::dismiss(world, entity, dismiss.actor),
        Request::Interrupt(_) => {
            super::interruption::interrupt(world, entity, super::InterruptionCause::Asked);
        }
        Request::End(end) => {
            let reason = end.reason.clone().unwrap_or(EndReason::Cancelled);
            super::end(world, entity, reason);
        }
    }
    Ok(entity)
}
