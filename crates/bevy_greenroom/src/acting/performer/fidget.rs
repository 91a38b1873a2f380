//! What idle performers do by themselves. A frame looks only at those whose time has come.

use super::{Performance, Performer, Performing, performance::Cause};
use crate::{
    actor::Actor,
    hold::ActorHeld,
    story::{ActiveStory, Facts, StoryStatus},
};
use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use rand_pcg::{Pcg32, rand_core::Rng};
use std::{cmp::Reverse, collections::BinaryHeap, time::Duration};

/// Sets the fidgets' random stream apart from the story's.
const FIDGET_STREAM: u64 = 0x0066_6964_6765_7473;
/// Seconds. A scene that says less, or nonsense, would have a fidget every frame.
const SHORTEST_PAUSE: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Diary>().add_observer(
        |on: On<Add, Performer>, mut diary: ResMut<Diary>| {
            diary.new.push(on.entity);
        },
    );
}

#[derive(Resource, Default)]
struct Diary {
    new: Vec<Entity>,
    /// In game time, soonest first.
    due: BinaryHeap<Reverse<(Duration, Entity)>>,
    /// How many performers have had each name, so that twins do not move as one.
    namesakes: HashMap<String, u64>,
}

/// A performer's own random stream, which no other performer's coming or going disturbs.
#[derive(Component)]
struct Dice(Pcg32);

impl Dice {
    fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

pub(super) fn fidget(world: &mut World) {
    // The seed is the story's.
    if world.resource::<ActiveStory>().status() == StoryStatus::Loading {
        return;
    }
    let now = world.resource::<Time<Virtual>>().elapsed();
    for performer in std::mem::take(&mut world.resource_mut::<Diary>().new) {
        enrol(world, performer, now);
    }
    while let Some(&Reverse((time, performer))) = world.resource::<Diary>().due.peek()
        && time <= now
    {
        world.resource_mut::<Diary>().due.pop();
        if let Some(step) = choose(world, performer) {
            let fidget = Performance::new(performer, step).caused_by(Cause::Fidget);
            world.spawn((Name::new("Fidget"), fidget));
        }
        book(
            world,
            performer,
            time.max(now.saturating_sub(Duration::from_secs(1))),
        );
    }
}

fn enrol(world: &mut World, performer: Entity, now: Duration) -> Option<()> {
    let entity = world.get_entity(performer).ok()?;
    let actor = entity.get::<Actor>().map(|actor| actor.name.as_str());
    let name = actor.or(entity.get::<Name>().map(Name::as_str));
    let name = name.unwrap_or_default().to_owned();
    let fold = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let stream = name.bytes().fold(FIDGET_STREAM, fold);
    let mut diary = world.resource_mut::<Diary>();
    let namesakes = diary.namesakes.entry(name).or_default();
    *namesakes += 1;
    let twin = namesakes.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let seed = world.resource::<Facts>().seed() ^ stream.rotate_left(32) ^ twin;
    world
        .entity_mut(performer)
        .insert(Dice(Pcg32::new(seed, stream)));
    book(world, performer, now)
}

fn book(world: &mut World, performer: Entity, from: Duration) -> Option<()> {
    let pause = world.get::<Performer>(performer)?.fidget_pause.clone();
    let seconds = pause
        .start
        .lerp(pause.end, world.get_mut::<Dice>(performer)?.fraction());
    let time = from.checked_add(Duration::try_from_secs_f32(seconds.max(SHORTEST_PAUSE)).ok()?)?;
    world
        .resource_mut::<Diary>()
        .due
        .push(Reverse((time, performer)));
    Some(())
}

fn choose(world: &mut World, performer: Entity) -> Option<String> {
    let fraction = world.get_mut::<Dice>(performer)?.fraction();
    let entity = world.entity(performer);
    if entity.contains::<Performing>()
        || entity.contains::<ActorHeld>()
        || entity.contains::<Disabled>()
    {
        return None;
    }
    let fidgets = entity.get::<Performer>()?.fidgets.iter();
    let mut fidgets = fidgets.filter(|fidget| fidget.weight > 0.0);
    let mut left = fraction * fidgets.clone().map(|fidget| fidget.weight).sum::<f32>();
    let chosen = fidgets.find(|fidget| {
        left -= fidget.weight;
        left < 0.0
    });
    Some(chosen?.step.clone())
}
