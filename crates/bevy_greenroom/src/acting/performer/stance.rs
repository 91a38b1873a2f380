//! What a performer does between steps.

use super::{
    Performing,
    rig::{OutOfStance, Rig, Rigs},
};
use bevy::{animation::RepeatAnimation, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(
        |on: On<Insert, (Stance, ChosenStance)>, mut commands: Commands| {
            commands.entity(on.entity).try_insert(OutOfStance);
        },
    )
    .add_observer(|on: On<Remove, ChosenStance>, mut commands: Commands| {
        commands.entity(on.entity).try_insert(OutOfStance);
    });
}

/// What Greenroom has a performer do in place of their [`Stance`], which stays the game's.
#[derive(Component, PartialEq)]
#[component(immutable)]
pub(crate) struct ChosenStance(pub(crate) Stance);

pub(super) type Stances = (&'static Stance, Option<&'static ChosenStance>);

pub(super) fn in_force<'a>((own, chosen): (&'a Stance, Option<&'a ChosenStance>)) -> &'a Stance {
    chosen.map_or(own, |it| &it.0)
}

/// What a [`Performer`](super::Performer) does between steps. The game inserts another as they walk, work or sit.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn start_work(In(smith): In<Entity>, mut commands: Commands) {
///     commands.entity(smith).insert(Stance::busy("Hammer"));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[component(immutable)]
#[non_exhaustive]
pub struct Stance {
    /// The clip that repeats. Without one, the last pose stays.
    pub animation: Option<String>,
    /// How fast it plays.
    pub speed: f32,
    /// Whether fidgets may break into it.
    pub fidgets: bool,
    /// Whether gestures may.
    pub gestures: bool,
}

impl Default for Stance {
    fn default() -> Self {
        Self {
            animation: None,
            speed: 1.0,
            fidgets: true,
            gestures: true,
        }
    }
}

impl Stance {
    /// Repeats a clip, with fidgets and gestures.
    pub fn idle(animation: impl Into<String>) -> Self {
        Self {
            animation: Some(animation.into()),
            ..default()
        }
    }

    /// Repeats a clip, with gestures and no fidgets: talking, say.
    pub fn busy(animation: impl Into<String>) -> Self {
        Self {
            fidgets: false,
            ..Self::idle(animation)
        }
    }

    /// Repeats a clip that neither would suit, and cuts them short: walking, or sitting.
    pub fn fixed(animation: impl Into<String>) -> Self {
        Self {
            gestures: false,
            ..Self::busy(animation)
        }
    }

    /// Sets how fast it plays.
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }
}

type Restless = (With<OutOfStance>, With<Rig>, Without<Performing>);

pub(super) fn take_stances(
    mut commands: Commands,
    performers: Query<(Entity, Stances), Restless>,
    mut rigs: Rigs,
) {
    for (performer, stances) in &performers {
        let stance = in_force(stances);
        commands.entity(performer).try_remove::<OutOfStance>();
        if let Some(clip) = &stance.animation {
            let played = rigs.play(performer, clip, RepeatAnimation::Forever, false);
            if let Some(animation) = played.and_then(|played| rigs.state(played)) {
                animation.set_speed(if stance.speed.is_finite() {
                    stance.speed
                } else {
                    1.0
                });
            }
        } else if let Some(animation) = rigs.current(performer).and_then(|it| rigs.state(it)) {
            // With no stance to go back to, whatever is playing runs to its end and stays there.
            if animation.repeat_mode() == RepeatAnimation::Forever {
                animation.set_repeat(RepeatAnimation::Count(animation.completions() + 1));
            }
            animation.resume();
        }
    }
}
