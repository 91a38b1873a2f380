//! Walking up to someone and talking.

use crate::{
    actor::{
        Actor, PlayerActor,
        nearby::{self, Nearby, Tracked, Tracking},
    },
    conversation::requests::StartConversation,
    frame::sets::GreenroomSystems,
    hold::Held,
};
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Talkable>()
        .init_resource::<TalkTarget>()
        .init_resource::<TalkButtonLabel>()
        .add_plugins(nearby::plugin::<Talkable>)
        .add_observer(talk_to_nearest)
        .add_systems(
            PreUpdate,
            find_target.after(Tracking).in_set(GreenroomSystems::Sense),
        );
}

/// Something that the player can walk up to and talk to: an [`Actor`], or a sign on a wall.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn spawn_sign(mut commands: Commands) {
///     commands.spawn((Talkable::new("Signpost").with_range(1.5), Transform::default()));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
#[non_exhaustive]
pub struct Talkable {
    /// The talk that starts.
    pub talk: String,
    /// How near the player has to be.
    pub range: f32,
    /// What the player sees while in range.
    pub prompt: Prompt,
}

impl Default for Talkable {
    fn default() -> Self {
        Self::new("")
    }
}

impl Talkable {
    /// Offers `talk` within two metres.
    pub fn new(talk: impl Into<String>) -> Self {
        Self {
            talk: talk.into(),
            range: 2.0,
            prompt: Prompt::default(),
        }
    }

    /// Sets how near the player has to be.
    pub fn with_range(mut self, range: f32) -> Self {
        self.range = range;
        self
    }

    /// Sets what the player sees while in range.
    pub fn with_prompt(mut self, prompt: Prompt) -> Self {
        self.prompt = prompt;
        self
    }
}

impl Tracked for Talkable {
    fn reach(&self) -> f32 {
        self.range
    }
}

/// What the player sees near a [`Talkable`].
#[derive(Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[reflect(Default)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum Prompt {
    /// "Talk to" and the actor's name.
    #[default]
    Talk,
    /// The story's Fluent message with this key, or else this very text.
    Message(String),
    /// Nothing.
    Hidden,
}

/// The [`Talkable`] that the talk button would start, if there is one.
///
/// It is the nearest in range, and there is none while input is held.
#[derive(Resource, Debug, Default, PartialEq, Eq)]
pub struct TalkTarget(Option<Entity>);

impl TalkTarget {
    /// Its entity.
    pub fn get(&self) -> Option<Entity> {
        self.0
    }
}

/// What the prompt calls the talk button. A game with its own input sets it.
#[derive(Resource, Debug, Clone, Default, PartialEq, Eq)]
pub struct TalkButtonLabel(pub String);

/// Request: what the talk button does. Starts the talk of the [`TalkTarget`], if there is one.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn talk_on_t(keys: Res<ButtonInput<KeyCode>>, mut commands: Commands) {
///     if keys.just_pressed(KeyCode::KeyT) {
///         commands.trigger(TalkToNearest);
///     }
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct TalkToNearest;

pub(crate) fn find_target(
    mut target: ResMut<TalkTarget>,
    held: Option<Res<Held>>,
    nearby: Res<Nearby<Talkable>>,
    players: Query<(Entity, &GlobalTransform), With<PlayerActor>>,
    talkables: Query<(&Talkable, &GlobalTransform)>,
) {
    let is_free = held.is_none_or(|held| !held.input);
    let player = players.iter().next().filter(|_| is_free);
    let nearest = player.and_then(|(player, from)| {
        let others = nearby.iter().filter(|&entity| entity != player);
        let in_range = others.filter_map(|entity| {
            let (talkable, at) = talkables.get(entity).ok()?;
            let distance = at.translation().distance(from.translation());
            (distance <= talkable.range).then_some((entity, distance))
        });
        in_range.min_by(|a, b| a.1.total_cmp(&b.1))
    });
    target.set_if_neq(TalkTarget(nearest.map(|(entity, _)| entity)));
}

fn talk_to_nearest(
    _: On<TalkToNearest>,
    mut commands: Commands,
    target: Res<TalkTarget>,
    talkables: Query<(&Talkable, Has<Actor>)>,
) {
    if let Some(entity) = target.0
        && let Ok((talkable, is_actor)) = talkables.get(entity)
    {
        let start = StartConversation::new(talkable.talk.as_str());
        commands.trigger(match is_actor {
            true => start.with_actor(entity),
            false => start,
        });
    }
}
