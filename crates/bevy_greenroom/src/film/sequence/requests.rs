//! What a game can ask of sequences.

use super::{Cued, SequenceEnd, SequenceOrder, casting::Wish, end};
use crate::frame::order::RequestQueue;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Requests>()
        .add_observer(play)
        .add_observer(queue(|on: &SkipSequence| (on.0, Request::Skip)))
        .add_observer(queue(|on: &StopSequence| (on.0, Request::Stop)))
        .add_observer(queue(|on: &SuspendSequence| (on.0, Request::Suspend)))
        .add_observer(queue(|on: &ResumeSequence| (on.0, Request::Resume)));
}

type Extra = Box<dyn FnOnce(&mut EntityCommands) + Send + Sync>;

/// Request: play a sequence, with no conversation. While the story is loading, it waits.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn arrest(In(guard): In<Entity>, mut commands: Commands) {
///     commands.trigger(PlaySequence::new("Arrest").with_role("Guard", guard));
/// }
/// ```
#[derive(Event)]
pub struct PlaySequence {
    cued: Cued,
    extras: Vec<Extra>,
}

impl PlaySequence {
    /// Plays the sequence with this name. Each role goes to the actor who has the role's name.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            cued: Cued {
                name: name.into(),
                ..default()
            },
            extras: Vec::new(),
        }
    }

    /// Gives a role to this entity instead.
    pub fn with_role(mut self, role: impl Into<String>, actor: Entity) -> Self {
        self.cued.wishes.push(Wish::Entity(role.into(), actor));
        self
    }

    /// Adds components to the sequence's entity, such as `DespawnOnExit(state)`.
    pub fn with(mut self, bundle: impl Bundle) -> Self {
        self.extras.push(Box::new(|entity| {
            entity.insert(bundle);
        }));
        self
    }
}

fn play(mut asked: On<PlaySequence>, mut commands: Commands, mut queue: ResMut<RequestQueue>) {
    let (cued, extras) = (
        asked.cued.clone(),
        std::mem::take(&mut asked.event_mut().extras),
    );
    queue.push_other(&mut commands, |world| {
        let mut commands = world.commands();
        let mut scope = commands.spawn(cued.bundle());
        for extra in extras {
            extra(&mut scope);
        }
        world.flush();
    });
}

macro_rules! requests {
    ($($(#[$doc:meta])* $name:ident,)*) => {$(
        $(#[$doc])*
        ///
        /// The default is every sequence that is playing.
        ///
        /// ```
        /// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
        /// # fn system(mut commands: Commands) {
        #[doc = concat!("commands.trigger(", stringify!($name), "::default());")]
        /// # }
        /// ```
        #[derive(Event, Debug, Clone, Copy, Default)]
        pub struct $name(Option<Entity>);

        impl $name {
            /// Only the sequence that is this entity.
            pub fn of(sequence: Entity) -> Self {
                Self(Some(sequence))
            }
        }
    )*};
}

requests! {
    /// Request: go straight to a sequence's end. Its actors are put where they would have got to,
    /// and its remaining events are sent.
    SkipSequence,
    /// Request: end a sequence where it is, without its remaining events.
    StopSequence,
    /// Request: hold a sequence where it is, as for a pause menu. One that a conversation cued is
    /// also held while that is suspended.
    SuspendSequence,
    /// Request: go on with a suspended sequence.
    ResumeSequence,
}

/// Request: turn the camera of a sequence whose policy is `LookAround`. It drifts back by itself.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn glance_right(time: Res<Time>, mut commands: Commands) {
///     commands.trigger(LookAround::by(vec2(0.5 * time.delta_secs(), 0.0)));
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct LookAround(pub(super) Vec2);

impl LookAround {
    /// Turns it by this many radians, to the right and up.
    pub fn by(turn: Vec2) -> Self {
        Self(turn)
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Request {
    Skip,
    Stop,
    Suspend,
    Resume,
}

/// Requests wait here, so that one made by an observer never runs in the middle of a step.
#[derive(Resource, Default)]
pub(super) struct Requests(Vec<(Entity, Request)>);

fn queue<E: Event>(
    read: fn(&E) -> (Option<Entity>, Request),
) -> impl Fn(On<E>, Commands, ResMut<RequestQueue>) {
    move |asked, mut commands, mut queue| {
        let (named, request) = read(asked.event());
        queue.push_other(&mut commands, move |world| {
            let mut scopes = world.resource::<SequenceOrder>().0.clone();
            scopes.retain(|&scope| named.is_none_or(|named| named == scope));
            let requests = scopes.into_iter().map(|scope| (scope, request));
            world.resource_mut::<Requests>().0.extend(requests);
        });
    }
}

pub(super) fn apply(
    mut commands: Commands,
    mut requests: ResMut<Requests>,
    mut all: Query<&mut Cued>,
) {
    for (scope, request) in requests.0.drain(..) {
        let Ok(mut cued) = all.get_mut(scope) else {
            debug!("ignored {request:?}: the sequence {scope} is over");
            continue;
        };
        debug!("{request:?} for the sequence `{}`", cued.name);
        match request {
            Request::Skip => cued.skip_asked = true,
            Request::Stop => {
                commands.queue(move |world: &mut World| end(world, scope, SequenceEnd::Cancelled));
            }
            Request::Suspend => cued.suspended = true,
            Request::Resume => cued.suspended = false,
        }
    }
}
