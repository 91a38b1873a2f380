//! How actors carry themselves around a conversation, on every rung.

mod attention;
mod eyelines;
pub(crate) mod movement;
#[cfg(feature = "performer")]
pub(crate) mod performer;
mod posture;
pub(crate) mod sight;

pub(crate) use eyelines::Eyelines;

use crate::{
    actor::PlayerActor,
    conversation::{ConversationEnded, bindings::with_functions},
    frame::{
        overlay::{self, Rotation},
        sets::GreenroomSystems,
    },
    hold::{Hold, TimeLimit, hold},
    story::{ActiveStory, StoryChanged},
};
use bevy::{platform::collections::HashMap, prelude::*};
use greenroom_story::Condition;
use std::time::Duration;

/// Turns bodies and heads, announces the player's approach, and delays the return to a routine.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ActingPlugin;

impl Plugin for ActingPlugin {
    fn build(&self, app: &mut App) {
        overlay::plugin::<Rotation>(app);
        app.register_type::<Acting>()
            .init_resource::<Conditions>()
            .init_resource::<attention::Attentions>()
            .init_resource::<attention::Approaches>()
            .add_message::<PlayerApproached>()
            .add_observer(eyelines::follow_line)
            .add_observer(eyelines::follow_choices)
            .add_observer(linger)
            .add_observer(|_: On<StoryChanged>, mut conditions: ResMut<Conditions>| {
                conditions.0.clear();
            })
            .add_systems(
                PreUpdate,
                attention::announce_approaches
                    .after(crate::actor::find_target)
                    .in_set(GreenroomSystems::Sense),
            )
            .add_systems(
                PostUpdate,
                (attention::attend, posture::pose)
                    .chain()
                    .in_set(Posing)
                    .in_set(GreenroomSystems::Act),
            );
    }
}

/// The systems that turn bodies and heads.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Posing;

/// How an [`Actor`](crate::Actor) behaves. Every actor has one.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Acting {
    /// How they behave when no variant applies.
    pub usual: Manner,
    /// Other manners. The first whose condition holds applies.
    pub variants: Vec<MannerVariant>,
}

impl Acting {
    /// Always behaves in this manner.
    pub fn new(usual: Manner) -> Self {
        Self {
            usual,
            variants: Vec::new(),
        }
    }

    /// Behaves in `manner` while `condition`, an expression over the story's facts, holds.
    pub fn when(mut self, condition: impl Into<String>, manner: Manner) -> Self {
        self.variants.push(MannerVariant {
            when: condition.into(),
            manner,
        });
        self
    }
}

/// A manner that depends on facts.
#[derive(Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct MannerVariant {
    /// An expression over the story's facts, such as `raining`.
    pub when: String,
    /// The manner while it holds.
    pub manner: Manner,
}

/// One way of behaving.
#[derive(Reflect, Debug, Clone, PartialEq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct Manner {
    /// What turns to the others in a conversation.
    pub turn: Facing,
    /// What turns to a player who comes near.
    pub on_approach: Facing,
    /// How near that is.
    pub notice_range: f32,
    /// A word for the game, passed on in [`PlayerApproached`]: the name of a gesture, say.
    pub reaction: Option<String>,
    /// Seconds for which they stay held after a conversation, before going back to their routine.
    pub resume_delay: f32,
}

impl Default for Manner {
    fn default() -> Self {
        Self {
            turn: Facing::Body,
            on_approach: Facing::Head,
            notice_range: 3.5,
            reaction: None,
            resume_delay: 0.6,
        }
    }
}

impl Manner {
    /// Sets what turns in a conversation.
    pub fn turning(mut self, turn: Facing) -> Self {
        self.turn = turn;
        self
    }

    /// Sets what turns to a player who comes within `range`.
    pub fn noticing(mut self, turn: Facing, range: f32) -> Self {
        (self.on_approach, self.notice_range) = (turn, range);
        self
    }

    /// Sets the word that [`PlayerApproached`] carries.
    pub fn with_reaction(mut self, reaction: impl Into<String>) -> Self {
        self.reaction = Some(reaction.into());
        self
    }

    /// Sets how long they stay held after a conversation.
    pub fn resuming_after(mut self, delay: Duration) -> Self {
        self.resume_delay = delay.as_secs_f32();
        self
    }
}

/// How much of an actor turns to face someone.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Facing {
    /// The whole body, and the head.
    #[default]
    Body,
    /// Only the head, as far as a neck goes.
    Head,
    /// Nothing.
    Still,
}

/// Notice: the player came within an actor's [`Manner::notice_range`], in plain sight.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct PlayerApproached {
    /// Who noticed.
    #[event_target]
    pub actor: Entity,
    /// Their [`Manner::reaction`].
    pub reaction: Option<String>,
}

/// Variants' conditions, compiled against the story in play. A broken one is `None`.
#[derive(Resource, Default)]
struct Conditions(HashMap<String, Option<Condition>>);

/// Reads the manner that applies to an actor now.
pub(crate) fn with_manner<T>(
    world: &mut World,
    actor: Entity,
    read: impl FnOnce(&Manner) -> T,
) -> Option<T> {
    let variants = world.get::<Acting>(actor)?.variants.len();
    let applying = (0..variants).find(|&index| applies(world, actor, index) == Some(true));
    let acting = world.get::<Acting>(actor)?;
    let variant = applying.and_then(|index| acting.variants.get(index));
    Some(read(variant.map_or(&acting.usual, |v| &v.manner)))
}

fn applies(world: &mut World, actor: Entity, index: usize) -> Option<bool> {
    world.try_resource_scope(|world, mut conditions: Mut<Conditions>| {
        let story = world.resource::<ActiveStory>().story()?;
        let source = &world.get::<Acting>(actor)?.variants.get(index)?.when;
        let compiled = conditions.0.entry_ref(source).or_insert_with(|| {
            let condition = story.condition(source);
            let warn = |error: &_| warn!("an `Acting` variant of {actor} is left out:\n{error}");
            condition.inspect_err(warn).ok()
        });
        let condition = compiled.as_ref()?;
        let holds = with_functions(world, |state, game| state.test(condition, game));
        if let Err(error) = &holds {
            warn!("an `Acting` variant of {actor} is left out: {error}");
            *compiled = None;
        }
        holds.ok()
    })?
}

/// Keeps actors a moment longer, in a scope of their own that ends by itself.
fn linger(ended: On<ConversationEnded>, mut commands: Commands) {
    // A load or a new game puts everyone where they belong, and must not then delay them.
    if ended.reason == crate::conversation::EndReason::Replaced {
        return;
    }
    let participants = ended.participants.clone();
    commands.queue(move |world: &mut World| {
        for actor in participants.entities() {
            let delay = with_manner(world, actor, |manner| manner.resume_delay);
            if let Some(Ok(delay)) = delay.map(Duration::try_from_secs_f32)
                && !delay.is_zero()
                && world.get::<PlayerActor>(actor).is_none()
            {
                let scope = world.spawn((Name::new("Resume delay"), TimeLimit(delay)));
                let scope = scope.id();
                world.spawn(hold(scope, Hold::Actor(actor)));
            }
        }
    });
}
