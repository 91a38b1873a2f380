//! Walking up to someone and talking.

use super::{
    ConversationStarted, own_facts::as_partner, partner::Partner, requests::StartConversation,
};
use crate::{
    actor::{
        Actor, PlayerActor,
        bodies::{Bodies, Poses},
        nearby::{self, Nearby, Tracked, Tracking},
    },
    frame::{
        frame_time::StoryPaused,
        order::{RequestKind, RequestQueue},
        sets::GreenroomSystems,
    },
    hold::Held,
    save::StoryRestored,
    story::{ActiveStory, Facts},
};
use bevy::{
    ecs::{entity::EntityHashSet, system::SystemParam},
    prelude::*,
};

/// How far beyond its range the player has to go, for a talk to start on entry again.
const LEAVING: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.register_type::<Talkable>()
        .init_resource::<TalkTarget>()
        .init_resource::<TalkButtonLabel>()
        .init_resource::<OutOfSight>()
        .init_resource::<Entered>()
        .add_plugins(nearby::plugin::<Talkable>)
        .add_observer(talk_to_nearest)
        .add_observer(count_as_entered)
        .add_observer(|_: On<StoryRestored>, mut entered: ResMut<Entered>| {
            entered.frames_loading = 3
        })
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
    /// Whether nothing may stand between the player's eyes and it.
    #[reflect(default)]
    pub needs_sight: bool,
    /// How far, in radians, the player's body may be turned from it. `None` is any way.
    #[reflect(default)]
    pub facing_within: Option<f32>,
    /// Whether the talk starts by itself, once each time that the player comes into range.
    #[reflect(default)]
    pub starts_on_entry: bool,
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
            needs_sight: false,
            facing_within: None,
            starts_on_entry: false,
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

    /// Offers it only in plain sight, and so not through a wall.
    pub fn in_sight(mut self) -> Self {
        self.needs_sight = true;
        self
    }

    /// Offers it only while the player faces it, to within this many radians.
    pub fn facing_within(mut self, radians: f32) -> Self {
        self.facing_within = Some(radians);
        self
    }

    /// Starts the talk when the player comes into range, or as soon after as they are free.
    pub fn starting_on_entry(mut self) -> Self {
        self.starts_on_entry = true;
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

/// The talkables that need to be seen and are not, as whatever tests sight last found.
#[derive(Resource, Default)]
pub(crate) struct OutOfSight(pub(crate) EntityHashSet);

/// The talkables that start on entry, and have since the player last came into their range.
#[derive(Resource, Default)]
struct Entered {
    all: EntityHashSet,
    /// For how many more frames a loaded save may be putting the player back where they were.
    frames_loading: u8,
}

pub(crate) fn find_target(
    mut target: ResMut<TalkTarget>,
    (held, paused): (Option<Res<Held>>, Res<StoryPaused>),
    (offers, mut entries): (Offers, Entries),
) {
    let is_free = held.is_none_or(|held| !held.input) && !paused.0;
    let nearest = is_free.then(|| offers.nearest(|_, _| true)).flatten();
    target.set_if_neq(TalkTarget(nearest));
    entries.follow(&offers, nearest.is_some());
}

#[derive(SystemParam)]
pub(crate) struct Offers<'w, 's> {
    nearby: Res<'w, Nearby<Talkable>>,
    out_of_sight: Res<'w, OutOfSight>,
    players: Query<'w, 's, (Entity, &'static GlobalTransform), With<PlayerActor>>,
    talkables: Query<'w, 's, (&'static Talkable, &'static GlobalTransform)>,
    poses: Poses<'w, 's>,
}

impl Offers<'_, '_> {
    /// The nearest that `is_wanted`, and that the player could talk to from where they stand.
    fn nearest(&self, is_wanted: impl Fn(Entity, &Talkable) -> bool) -> Option<Entity> {
        let (player, from) = self.players.iter().next()?;
        let others = self.nearby.iter().filter(|&entity| entity != player);
        let offered = others.filter_map(|entity| {
            let (talkable, at) = self.talkables.get(entity).ok()?;
            let way = at.translation() - from.translation();
            let is_turned_away = |most: f32| {
                let ahead = from
                    .affine()
                    .transform_vector3(*self.poses.build(player).forward);
                ahead.xz().angle_to(way.xz()).abs() > most
            };
            let is_offered = way.length() <= talkable.range
                && is_wanted(entity, talkable)
                && !talkable.facing_within.is_some_and(is_turned_away)
                && !self.out_of_sight.0.contains(&entity);
            is_offered.then_some((entity, way.length()))
        });
        Some(offered.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    }

    fn is_near(&self, entity: Entity) -> bool {
        let both = self
            .players
            .iter()
            .next()
            .zip(self.talkables.get(entity).ok());
        both.is_some_and(|((_, from), (talkable, at))| {
            at.translation().distance(from.translation()) <= talkable.range + LEAVING
        })
    }
}

#[derive(SystemParam)]
pub(crate) struct Entries<'w, 's> {
    commands: Commands<'w, 's>,
    entered: ResMut<'w, Entered>,
    active: Res<'w, ActiveStory>,
    requests: Res<'w, RequestQueue>,
}

impl Entries<'_, '_> {
    fn follow(&mut self, offers: &Offers, is_any_offered: bool) {
        let entered = &mut *self.entered;
        if entered.frames_loading > 0 {
            entered.frames_loading -= 1;
            entered.all.extend(offers.nearby.iter());
        }
        entered.all.retain(|&entity| offers.is_near(entity));
        let is_due = |entity, it: &Talkable| it.starts_on_entry && !entered.all.contains(&entity);
        if is_any_offered
            && self.active.story().is_some()
            && self.requests.latest_of(RequestKind::Save) == 0
            && let Some(entity) = offers.nearest(is_due)
        {
            entered.all.insert(entity);
            (self.commands).queue(move |world: &mut World| start_if_anything_to_say(world, entity));
        }
    }
}

/// A talk that is spent, such as one with `when: once`, must not stop the player for a frame.
fn start_if_anything_to_say(world: &mut World, entity: Entity) {
    let Some(talk) = world.get::<Talkable>(entity).map(|it| it.talk.clone()) else {
        return;
    };
    let story = world.resource::<Facts>().state.story().clone();
    let partner = Partner::of(world, &story, &talk, entity);
    let has_content = as_partner(world, (partner.as_ref(), &talk), |state, game| {
        state.has_content(&talk, game)
    });
    // A start says what is wrong with a talk that is missing or fails.
    if has_content.unwrap_or(true) || !story.has_talk(&talk) {
        let is_actor = world.get::<Actor>(entity).is_some();
        world.trigger(start(&talk, is_actor.then_some(entity)));
    }
}

/// A talk that began some other way does not start again where it ends.
fn count_as_entered(on: On<ConversationStarted>, mut entered: ResMut<Entered>, offers: Offers) {
    let is_its = |entity: &Entity| {
        let talkable = offers.talkables.get(*entity);
        talkable.is_ok_and(|(it, _)| it.starts_on_entry && *it.talk == *on.talk)
    };
    entered.all.extend(offers.nearby.iter().filter(is_its));
}

fn start(talk: &str, actor: Option<Entity>) -> StartConversation {
    (actor.into_iter()).fold(StartConversation::new(talk), StartConversation::with_actor)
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
        commands.trigger(start(&talkable.talk, is_actor.then_some(entity)));
    }
}
