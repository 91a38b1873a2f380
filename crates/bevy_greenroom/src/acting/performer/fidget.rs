//! What idle performers do by themselves. A frame looks only at those whose time has come.

use super::{Performance, Performer, Performing, performance::Cause};
use crate::{
    actor::Actor,
    hold::ActorHeld,
    story::{ActiveStory, Facts, StoryStatus},
};
use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashMap, prelude::*};
use rand_pcg::{Pcg32, rand_core::Rng};
use std::{cmp::Reverse, collections::BinaryHeap, hash::Hasher, time::Duration};

/// Sets the fidgets' random stream apart from the story's.
const FIDGET_STREAM: u64 = 0x0066_6964_6765_7473;
/// Seconds. A scene that says less, or nonsense, would have a fidget every frame.
const SHORTEST_PAUSE: f32 = 0.1;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FidgetQueue>().add_observer(
        |on: On<Add, Performer>, mut queue: ResMut<FidgetQueue>| {
            queue.new.push(on.entity);
        },
    );
}

#[derive(Resource, Default)]
pub(super) struct FidgetQueue {
    new: Vec<Entity>,
    /// In game time, soonest first.
    due: BinaryHeap<Reverse<(Duration, Entity)>>,
    /// How many performers have had each name, so that twins do not move as one.
    namesakes: HashMap<String, u64>,
}

/// A performer's own random stream, which no other performer's coming or going disturbs.
#[derive(Component)]
pub(super) struct Dice(Pcg32);

impl Dice {
    fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }
}

type Fidgeter = (
    &'static Performer,
    Option<&'static mut Dice>,
    (Option<&'static Actor>, Option<&'static Name>),
    (Has<Performing>, Has<ActorHeld>, Has<Disabled>),
);

pub(super) fn fidget(
    mut commands: Commands,
    mut queue: ResMut<FidgetQueue>,
    mut performers: Query<Fidgeter>,
    (active, facts): (Res<ActiveStory>, Res<Facts>),
    time: Res<Time<Virtual>>,
) {
    // The seed is the story's.
    if active.status() == StoryStatus::Loading {
        return;
    }
    let now = time.elapsed();
    for entity in std::mem::take(&mut queue.new) {
        if let Ok((performer, _, (actor, name), _)) = performers.get(entity) {
            let actor = actor.map(|actor| actor.name.as_str());
            let name = actor.or(name.map(Name::as_str)).unwrap_or_default();
            let mut dice = queue.dice_for(name, facts.seed());
            queue.add(entity, performer, &mut dice, now);
            commands.entity(entity).try_insert(dice);
        }
    }
    while let Some(&Reverse((due, entity))) = queue.due.peek()
        && due <= now
    {
        queue.due.pop();
        let Ok((performer, Some(mut dice), _, busy)) = performers.get_mut(entity) else {
            continue;
        };
        let chosen = choose(performer, dice.fraction());
        if let (Some(step), (false, false, false)) = (chosen, busy) {
            let fidget = Performance::new(entity, step).caused_by(Cause::Fidget);
            commands.spawn((Name::new("Fidget"), fidget));
        }
        let from = due.max(now.saturating_sub(Duration::from_secs(1)));
        queue.add(entity, performer, &mut dice, from);
    }
}

impl FidgetQueue {
    fn dice_for(&mut self, name: &str, seed: u64) -> Dice {
        let mut hasher = fnv::FnvHasher::with_key(FIDGET_STREAM);
        hasher.write(name.as_bytes());
        let stream = hasher.finish();
        let namesakes = self.namesakes.entry(name.to_owned()).or_default();
        *namesakes += 1;
        let twin = namesakes.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Dice(Pcg32::new(seed ^ stream.rotate_left(32) ^ twin, stream))
    }

    /// Gives a performer its next turn, one pause after `from`.
    fn add(&mut self, entity: Entity, performer: &Performer, dice: &mut Dice, from: Duration) {
        let pause = &performer.fidget_pause;
        let seconds = pause.start.lerp(pause.end, dice.fraction());
        let pause = Duration::try_from_secs_f32(seconds.max(SHORTEST_PAUSE)).ok();
        match pause.and_then(|pause| from.checked_add(pause)) {
            Some(due) => self.due.push(Reverse((due, entity))),
            None => debug!("{entity} fidgets no more: its pause has no end"),
        }
    }
}

fn choose(performer: &Performer, fraction: f32) -> Option<&str> {
    let mut fidgets = performer.fidgets.iter().filter(|it| it.weight > 0.0);
    let mut left = fraction * fidgets.clone().map(|fidget| fidget.weight).sum::<f32>();
    let chosen = fidgets.find(|fidget| {
        left -= fidget.weight;
        left < 0.0
    });
    Some(&chosen?.step)
}
