//! Which of an actor's manners applies, and the delay after a talk that it asks for.

use crate::{
    actor::{
        Actor, PlayerActor,
        manner::{Acting, Manner},
        nearby::Nearby,
    },
    conversation::{Conversation, ConversationEnded, EndReason, bindings::with_functions},
    frame::sets::GreenroomSystems,
    hold::{Hold, TimeLimit, hold},
    story::{ActiveStory, StoryChanged},
};
use bevy::{
    ecs::{entity::EntityHashMap, system::SystemParam},
    platform::collections::HashMap,
    prelude::*,
};
use greenroom_story::Condition;
use std::time::Duration;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Conditions>()
        .init_resource::<Variants>()
        .add_observer(linger)
        .add_observer(|_: On<StoryChanged>, mut conditions: ResMut<Conditions>| {
            conditions.0.clear();
        })
        .add_systems(PreUpdate, choose_variants.in_set(GreenroomSystems::Holds));
}

/// Variants' conditions, compiled against the story in play. A broken one is `None`.
#[derive(Resource, Default)]
struct Conditions(HashMap<String, Option<Condition>>);

/// The index of the variant that applies this frame, for each near or talking actor who has one.
#[derive(Resource, Default)]
struct Variants(EntityHashMap<usize>);

#[derive(SystemParam)]
pub(crate) struct Manners<'w, 's> {
    variants: Option<Res<'w, Variants>>,
    acting: Query<'w, 's, &'static Acting>,
}

impl Manners<'_, '_> {
    /// The manner that applies now. There is none in a game without the acting plugin.
    pub(crate) fn of(&self, actor: Entity) -> Option<&Manner> {
        let variant = self.variants.as_ref()?.0.get(&actor);
        Some(manner(self.acting.get(actor).ok()?, variant.copied()))
    }
}

fn manner(acting: &Acting, variant: Option<usize>) -> &Manner {
    let variant = variant.and_then(|index| acting.variants.get(index));
    variant.map_or(&acting.usual, |it| &it.manner)
}

/// A condition may call the game's functions, so it is tested in a command.
fn choose_variants(
    mut commands: Commands,
    mut variants: ResMut<Variants>,
    nearby: Res<Nearby<Actor>>,
    conversations: Query<&Conversation>,
    acting: Query<&Acting>,
) {
    variants.0.clear();
    let talking = conversations
        .iter()
        .flat_map(|it| it.participants().entities());
    for actor in nearby.iter().chain(talking) {
        if acting.get(actor).is_ok_and(|it| !it.variants.is_empty()) {
            commands.queue(move |world: &mut World| {
                if let Some(index) = applying_variant(world, actor) {
                    world.resource_mut::<Variants>().0.insert(actor, index);
                }
            });
        }
    }
}

fn applying_variant(world: &mut World, actor: Entity) -> Option<usize> {
    let variants = world.get::<Acting>(actor)?.variants.len();
    (0..variants).find(|&index| applies(world, actor, index) == Some(true))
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
    if ended.reason == EndReason::Replaced {
        return;
    }
    let participants = ended.participants.clone();
    commands.queue(move |world: &mut World| {
        for actor in participants.entities() {
            let variant = applying_variant(world, actor);
            let delay = world.get(actor).map(|it| manner(it, variant).resume_delay);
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
