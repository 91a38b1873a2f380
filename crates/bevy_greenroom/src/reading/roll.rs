//! The dice of a skill check, while they show.

use super::ReadingSettings;
use crate::{
    conversation::{CheckRolled, PlayerConversation, Suspended, hooks::RollReached, notify},
    frame::frame_time::frame_length,
    story::Facts,
};
use bevy::prelude::*;
use greenroom_story::Roll;

/// Seconds that the dice tumble for, and that the outcome then stays when nobody presses.
const TUMBLE: f32 = 0.7;
const LINGER: f32 = 2.0;
/// Seconds for which the outcome ignores presses, so that it is seen.
const DEAD_WINDOW: f32 = 0.25;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|_: On<AcceptRoll>, rolls: Answerable| answer(rolls, Answer::Accept))
        .add_observer(|_: On<Reroll>, rolls: Answerable| answer(rolls, Answer::Reroll))
        .add_observer(|reached: On<RollReached>, mut commands: Commands| {
            let RollReached {
                conversation,
                task,
                roll,
            } = reached.clone();
            commands.queue(move |world: &mut World| show_roll(world, conversation, task, roll));
        });
}

/// On a conversation between the choice of a skill check and what follows from it.
///
/// The player's conversation waits for [`AcceptRoll`] or [`Reroll`].
#[derive(Component, Debug, Clone)]
#[non_exhaustive]
pub struct CurrentRoll {
    /// The dice and the outcome.
    pub roll: Roll,
    /// How many times it may be thrown again.
    pub rerolls_left: u32,
    /// Whether a press would reroll, and not accept.
    pub reroll_highlighted: bool,
    age: f32,
    answer: Option<Answer>,
    task: Entity,
}

impl CurrentRoll {
    /// How far the dice are through their tumble, from 0 to 1. `None` once the outcome shows.
    pub fn tumbling(&self) -> Option<f32> {
        (self.age < TUMBLE).then_some(self.age / TUMBLE)
    }
}

/// Request: go on from the player's [`CurrentRoll`]. While the dice tumble, it only stops them.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn on_continue_button(mut commands: Commands) {
///     commands.trigger(AcceptRoll);
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct AcceptRoll;

/// Request: spend a reroll on the player's [`CurrentRoll`]. It is ignored if none is left.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn on_reroll_button(mut commands: Commands) {
///     commands.trigger(Reroll);
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct Reroll;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Answer {
    Accept,
    Reroll,
}

type Answerable<'w, 's> =
    Query<'w, 's, &'static mut CurrentRoll, (With<PlayerConversation>, Without<Suspended>)>;

fn answer(mut rolls: Answerable, answer: Answer) {
    for mut shown in &mut rolls {
        match shown.tumbling() {
            Some(_) => shown.age = TUMBLE,
            None => shown.answer = Some(answer),
        }
    }
}

/// Shows `roll` until it is accepted, and then despawns `task`.
fn show_roll(world: &mut World, conversation: Entity, task: Entity, roll: Roll) {
    let shown = CurrentRoll {
        rerolls_left: world.resource::<Facts>().state.rerolls_left(&roll),
        roll: roll.clone(),
        reroll_highlighted: false,
        age: 0.0,
        answer: None,
        task,
    };
    let Ok(mut scope) = world.get_entity_mut(conversation) else {
        return;
    };
    let earlier = scope.get::<CurrentRoll>().map(|earlier| earlier.task);
    scope.insert(shown);
    // A strand whose roll is covered by another's must not wait for ever.
    if let Some(earlier) = earlier.filter(|&earlier| earlier != task) {
        world.try_despawn(earlier).ok();
    }
    notify(world, conversation, |talk, participants| CheckRolled {
        conversation,
        talk,
        participants,
        roll,
    });
}

pub(super) fn tumble(
    mut commands: Commands,
    mut rolls: Query<(Entity, &mut CurrentRoll, Has<PlayerConversation>), Without<Suspended>>,
    settings: Res<ReadingSettings>,
    time: Res<Time<Real>>,
) {
    for (conversation, mut shown, has_player) in &mut rolls {
        let shown = shown.bypass_change_detection();
        shown.age += frame_length(&time).as_secs_f32();
        let goes_on = !has_player || (settings.auto && shown.rerolls_left == 0);
        let answer = shown.answer.take();
        let answer = answer.filter(|_| shown.age >= TUMBLE + DEAD_WINDOW);
        if answer == Some(Answer::Accept) || (goes_on && shown.age >= TUMBLE + LINGER) {
            commands.entity(shown.task).try_despawn();
            commands.entity(conversation).try_remove::<CurrentRoll>();
        } else if answer == Some(Answer::Reroll) {
            let (roll, task) = (shown.roll.clone(), shown.task);
            commands.queue(move |world: &mut World| {
                if let Some(roll) = world.resource_mut::<Facts>().state.reroll(&roll) {
                    show_roll(world, conversation, task, roll);
                }
            });
        }
    }
}
