//! One-off lines that need no conversation.

mod arbitration;
mod greeting;
mod notices;
mod saying;

pub use greeting::Greets;
pub use notices::{BarkEnded, BarkQueued, BarkRefused, BarkStarted};
pub use saying::Barking;

use crate::{
    actor::Actor,
    audio::sound::end_unplayed_sounds,
    frame::{order::RequestQueue, sets::Cueing},
    save::SaveAppExt,
    story::StoryChanged,
};
use bevy::prelude::*;
use greenroom_story::{
    FactName, TalkName, Value,
    bark::{Arbiter, BarkId, Decision, Ledger, Priority, Request, Settings, SpeakerId},
};
use std::time::Duration;

/// Answers [`PlayBark`], and makes actors who have [`Greets`] greet the player.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct BarkPlugin;

impl Plugin for BarkPlugin {
    fn build(&self, app: &mut App) {
        end_unplayed_sounds(app);
        app.init_resource::<Barks>()
            .init_resource::<BarkSettings>()
            .add_plugins((notices::plugin, greeting::plugin))
            .add_save_section("greenroom.barks", save, restore)
            .add_observer(ask)
            .add_observer(|gone: On<Remove, Actor>, mut barks: ResMut<Barks>| {
                barks.released.push(speaker_id(gone.entity));
            })
            .add_observer(
                |changed: On<StoryChanged>, mut barks: ResMut<Barks>| match *changed {
                    StoryChanged::Reset => barks.next = Some(Beginning::NewGame),
                    StoryChanged::Unloaded => {
                        barks.next = Some(Beginning::Saved(barks.ledger()));
                    }
                    _ => {}
                },
            )
            .add_systems(
                PreUpdate,
                (greeting::greet, saying::follow, arbitration::arbitrate)
                    .chain()
                    .in_set(Cueing::Barks),
            );
    }
}

/// Request: have someone say the best line of a concept, which is a talk with a `bark` header.
///
/// It is answered by one [`BarkStarted`] or one [`BarkRefused`], perhaps after a [`BarkQueued`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn hurt(In(guard): In<Entity>, mut commands: Commands) {
///     commands.trigger(PlayBark::new("Hurt", guard).with("damage", 12));
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct PlayBark(Request);

impl PlayBark {
    /// Asks this actor.
    pub fn new(concept: impl Into<TalkName>, actor: Entity) -> Self {
        Self(Request::new(concept, speaker_id(actor)))
    }

    /// Asks whoever is nearest to this actor, is free and has a line for it. It never asks the player.
    pub fn near(concept: impl Into<TalkName>, actor: Entity) -> Self {
        Self(Request::near(concept, speaker_id(actor)))
    }

    /// Gives a declared fact another value, for this request and its replies alone.
    pub fn with(self, fact: impl Into<FactName>, value: impl Into<Value>) -> Self {
        Self(self.0.with(fact, value))
    }

    /// Overrides the concept's `priority` header.
    pub fn with_priority(self, priority: Priority) -> Self {
        Self(self.0.with_priority(priority))
    }

    /// Waits up to this long for its turn, instead of being refused.
    pub fn queued_for(self, patience: Duration) -> Self {
        Self(self.0.queued_for(patience))
    }
}

/// The cooldowns, the cap on voices and how far speech carries.
#[derive(Resource, Reflect, Debug, Clone, Default, Deref, DerefMut)]
#[reflect(opaque, Debug)]
#[type_path = "bevy_greenroom"]
pub struct BarkSettings(Settings);

/// The arbiter that decides who says what.
#[derive(Resource)]
pub struct Barks {
    arbiter: Arbiter,
    asked: Vec<Request>,
    released: Vec<SpeakerId>,
    sounding: Vec<Sounding>,
    /// What the arbiter starts again from before it next decides.
    next: Option<Beginning>,
}

enum Beginning {
    NewGame,
    Saved(Option<Ledger>),
}

struct Sounding {
    id: BarkId,
    scope: Entity,
    speaker: Entity,
    concept: TalkName,
    /// False while its first line waits for its words.
    has_started: bool,
}

impl Default for Barks {
    fn default() -> Self {
        Self {
            arbiter: default(),
            asked: Vec::new(),
            released: Vec::new(),
            sounding: Vec::new(),
            next: Some(Beginning::NewGame),
        }
    }
}

impl Barks {
    /// Why this line? The last decisions, the oldest first. Each displays as a report.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = &Decision> {
        self.arbiter.decisions()
    }

    fn ledger(&self) -> Option<Ledger> {
        match &self.next {
            None => Some(self.arbiter.save()),
            Some(Beginning::Saved(ledger)) => ledger.clone(),
            Some(Beginning::NewGame) => None,
        }
    }
}

fn ask(play: On<PlayBark>, mut commands: Commands, mut queue: ResMut<RequestQueue>) {
    let request = play.0.clone();
    queue.push_other(&mut commands, |world| {
        world.resource_mut::<Barks>().asked.push(request)
    });
}

fn speaker_id(actor: Entity) -> SpeakerId {
    SpeakerId(actor.to_bits())
}

fn actor_of(speaker: SpeakerId) -> Entity {
    Entity::try_from_bits(speaker.0).unwrap_or(Entity::PLACEHOLDER)
}

fn save(barks: Res<Barks>) -> Option<Ledger> {
    barks.ledger()
}

fn restore(In(ledger): In<Option<Option<Ledger>>>, mut barks: ResMut<Barks>) {
    barks.next = Some(Beginning::Saved(ledger.flatten()));
}
