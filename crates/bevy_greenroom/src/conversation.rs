//! One talk being played.

pub(crate) mod background;
pub(crate) mod bindings;
mod cast;
mod chosen;
mod flow;
pub(crate) mod hooks;
pub(crate) mod interruption;
mod news;
mod notices;
mod own_facts;
mod partner;
mod playing;
mod presence;
mod reasons;
mod requests;
pub(crate) mod saved;
mod speech;
mod start;
mod suspension;
pub(crate) mod talkable;
mod tasks;
mod typed_answer;
pub(crate) mod typing;
mod waiting;
pub(crate) mod wording;

pub use background::Background;
pub use cast::{Participant, Participants};
pub use interruption::PausedConversation;
pub use news::{News, has_news};
pub use notices::{
    ActionReached, CheckRolled, ChoiceMade, ChoicesOffered, ConversationEnded,
    ConversationInterrupted, ConversationStarted, LineChanged, LineEventReached, Remembered,
    StartRefused, TalkEntered, TalkLeft,
};
pub use own_facts::{actor_fact, set_actor_fact};
pub use reasons::{EndReason, InterruptionCause, RefusalReason};
pub use requests::{
    AdvanceLine, ChooseOption, DismissActor, EndConversation, InterruptConversation,
    ResumeConversation, StartConversation, SuspendConversation,
};
pub use speech::{Choice, CurrentChoices, CurrentLine, SpokenLine, Turn};
pub use tasks::SavedTask;

pub(crate) use cast::find_actor;
pub(crate) use chosen::SayingChoice;
pub(crate) use playing::Playing;
pub(crate) use suspension::{Suspensions, Unpausable};
pub(crate) use tasks::Countdown;
pub(crate) use waiting::{Origin, Waiting};
#[cfg(feature = "improvise")]
pub(crate) use {flow::show_line, own_facts::in_conversation};

use crate::{
    frame::{frame_time::StoryPaused, sets::GreenroomSystems},
    save::SavesTaken,
    story::{Transition, announce},
};
use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use greenroom_story::TalkName;
use std::time::Duration;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<ConversationSettings>()
        .init_resource::<Roster>()
        .init_resource::<start::Players>()
        .add_plugins((
            notices::plugin,
            requests::plugin,
            interruption::plugin,
            news::plugin,
            bindings::plugin,
            saved::plugin,
            talkable::plugin,
            typing::plugin,
            typed_answer::plugin,
        ))
        .add_observer(follow_story)
        .add_observer(presence::restart_leash)
        .add_systems(
            PreUpdate,
            suspension::follow_pause
                .run_if(resource_changed::<StoryPaused>)
                .in_set(GreenroomSystems::Sense),
        )
        .add_systems(
            PreUpdate,
            (
                presence::end_when_actors_leave,
                interruption::when_listener_leaves,
                requests::apply,
                tasks::count_down,
                flow::follow_locale,
                flow::play_all,
                interruption::resume_paused,
                start::admit_waiting,
                typed_answer::open_questions,
                news::follow,
                saved::await_actors,
            )
                .chain()
                .in_set(Playback)
                .in_set(GreenroomSystems::Flow)
                .before(SavesTaken),
        );
}

fn follow_story(transition: On<Transition>, mut commands: Commands) {
    let transition = *transition;
    commands.queue(move |world: &mut World| match transition {
        Transition::Replacing => end_all(world, &EndReason::Replaced),
        Transition::Unloading => end_all(world, &EndReason::StoryUnloaded),
        Transition::Edited => flow::follow_edit(world),
    });
}

/// The part of [`GreenroomSystems::Flow`] that moves the story.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Playback;

/// How conversations gather and keep their participants. Distances are in world units.
#[derive(Resource, Reflect, Debug, Clone)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct ConversationSettings {
    /// A speaker who is this near takes part. One further off is only a voice.
    pub earshot: f32,
    /// A conversation ends when two participants get this much further apart than they began.
    pub leash: f32,
    /// Whether the player's conversation holds the cursor grab.
    pub free_cursor: bool,
    /// How far from the player a background conversation is heard, and has bubbles.
    pub overhearing: f32,
    /// How long the actors of a paused conversation are together and free before they go on.
    pub resume_after: Duration,
    /// How long a paused conversation waits before it is forgotten.
    pub pause_limit: Duration,
    /// Whether the player says the option that they chose, as a line. One with the tag `unsaid`
    /// is never said, nor is the one that silence takes.
    pub say_choices: bool,
}

impl Default for ConversationSettings {
    fn default() -> Self {
        Self {
            earshot: 5.0,
            leash: 4.0,
            free_cursor: true,
            overhearing: 12.0,
            resume_after: Duration::from_secs(1),
            pause_limit: Duration::from_secs(120),
            say_choices: false,
        }
    }
}

/// A talk being played. Despawning this entity, by any route, is a clean exit.
#[derive(Component, Debug)]
#[component(on_discard = announce_end)]
pub struct Conversation {
    talk: TalkName,
    participants: Participants,
    end: Option<EndReason>,
}

impl Conversation {
    /// The talk that it started with.
    pub fn talk(&self) -> &TalkName {
        &self.talk
    }

    /// Who takes part. The player comes first, then whoever was spoken to.
    pub fn participants(&self) -> &Participants {
        &self.participants
    }

    /// Where the conversation on `entity` stands in the graph, for a tool to show.
    #[doc(hidden)]
    pub fn runner(entity: EntityRef<'_>) -> Option<&greenroom_story::Runner> {
        entity.get::<Playing>()?.runner.as_ref()
    }
}

/// On the one conversation that has the player. The others run in the background.
#[derive(Component, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct PlayerConversation;

/// On a conversation between [`SuspendConversation`] and [`ResumeConversation`].
#[derive(Component, Reflect, Debug, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Suspended;

/// Conversations in the order they were asked for, so that every run plays them in that order.
#[derive(Resource, Default)]
pub(crate) struct Roster {
    pub(crate) waiting: Vec<Entity>,
    pub(crate) playing: Vec<Entity>,
    paused: Vec<Entity>,
    turns: u64,
    /// The latest request when this frame's flow began, until the flow is over for the frame.
    flowing_from: Option<u64>,
    /// Those that a request has acted on since they last played.
    moved: Vec<Entity>,
}

/// Every exit comes through here, which is why the notice fires exactly once.
fn announce_end(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Some(conversation) = world.get::<Conversation>(entity) else {
        return;
    };
    let ended = ConversationEnded {
        conversation: entity,
        talk: conversation.talk.clone(),
        participants: conversation.participants.clone(),
        reason: conversation.end.clone().unwrap_or(EndReason::Despawned),
    };
    debug!("`{}` ({entity}) ended: {:?}", ended.talk, ended.reason);
    let mut roster = world.resource_mut::<Roster>();
    roster.playing.retain(|&playing| playing != entity);
    world.commands().queue(move |world: &mut World| {
        world.write_message(ended.clone());
        world.trigger(ended);
        // If only the component was removed, the holds still have to go.
        despawn(world, entity);
    });
}

pub(crate) fn end(world: &mut World, entity: Entity, reason: EndReason) {
    let Some(mut conversation) = world.get_mut::<Conversation>(entity) else {
        return;
    };
    if let EndReason::Failed(why) = &reason {
        error!("the conversation `{}` failed: {why}", conversation.talk);
    }
    conversation.end = Some(reason);
    despawn(world, entity);
}

/// Ends every conversation, and drops the starts that were queued behind them.
fn end_all(world: &mut World, reason: &EndReason) {
    let roster = world.resource::<Roster>();
    let (waiting, playing) = (roster.waiting.clone(), roster.playing.clone());
    for entity in waiting {
        if world.get::<Waiting>(entity).is_some_and(Waiting::is_queued) {
            despawn(world, entity);
        }
    }
    for entity in playing {
        end(world, entity, reason.clone());
    }
}

fn despawn(world: &mut World, entity: Entity) {
    if let Ok(entity) = world.get_entity_mut(entity) {
        entity.despawn();
    }
}

/// The conversation that has the player.
pub(crate) fn with_player(world: &World) -> Option<Entity> {
    let mut playing = world.resource::<Roster>().playing.iter().copied();
    playing.find(|&entity| world.get::<PlayerConversation>(entity).is_some())
}

/// Sends a notice about a conversation, unless an observer has just despawned it.
pub(crate) fn notify<N>(
    world: &mut World,
    entity: Entity,
    notice: impl FnOnce(TalkName, Participants) -> N,
) where
    N: Message + Clone,
    for<'a> N: Event<Trigger<'a>: Default>,
{
    if let Some(conversation) = world.get::<Conversation>(entity) {
        let notice = notice(conversation.talk.clone(), conversation.participants.clone());
        announce(world, notice);
    }
}
