//! Anything that moves or makes a noise on cue: a person, or a shutter in the wind.

mod fidget;
mod gesture;
pub(crate) mod layer;
mod performance;
pub(crate) mod playing;
pub(crate) mod rig;
pub(crate) mod stance;
pub(crate) mod start;
mod step;

pub use performance::{Perform, Performance, Performing, StepEnded, StepStarted};
pub use rig::PerformerClips;
pub use stance::Stance;
pub use step::{AfterStep, Fidget, PerformerStep, StepEnd};

#[cfg(feature = "sequence")]
pub(crate) use playing::{PerformanceOrder, take_final_pose};

use crate::{
    audio::sound::end_unplayed_sounds,
    conversation::{
        bindings::{BlockingCall, StoryAppExt},
        find_actor,
    },
    frame::sets::Cueing,
};
use bevy::prelude::*;
use std::{ops::Range, time::Duration};

/// Plays [`Performer`]s' stances, steps, fidgets and gestures, and gives stories `<<perform>>`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct PerformerPlugin;

impl Plugin for PerformerPlugin {
    fn build(&self, app: &mut App) {
        end_unplayed_sounds(app);
        app.register_type::<Performer>()
            .register_type::<Stance>()
            // Bevy does not say how a range is stored, and `Performer` has one.
            .register_type_data::<Range<f32>, ReflectSerialize>()
            .register_type_data::<Range<f32>, ReflectDeserialize>()
            .add_plugins((
                rig::plugin,
                layer::plugin,
                playing::plugin,
                stance::plugin,
                fidget::plugin,
                gesture::plugin,
            ))
            .add_blocking_story_command("perform", perform_command)
            .add_systems(
                PreUpdate,
                (
                    rig::find_players,
                    playing::follow,
                    gesture::follow_lines,
                    fidget::fidget,
                    start::begin,
                    stance::take_stances,
                )
                    .chain()
                    .in_set(Cueing::Performers),
            );
    }
}

/// An entity that is idle, in its [`Stance`], or is [`Performing`] a step.
///
/// It drives the first `AnimationPlayer` at or below it, with the clips of its [`PerformerClips`].
/// Wherever a step is named, the name of a clip will do too.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn give_fidgets(In(smith): In<Entity>, mut commands: Commands) {
///     let yawn = PerformerStep::new("yawn").with_animation("Yawn");
///     let performer = Performer::default().with_step(yawn).with_fidget("yawn", 1.0);
///     commands.entity(smith).insert(performer);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform, Stance)]
#[non_exhaustive]
pub struct Performer {
    /// What it can do.
    pub steps: Vec<PerformerStep>,
    /// What it does by itself while idle.
    pub fidgets: Vec<Fidget>,
    /// The least and the most seconds between two fidgets.
    pub fidget_pause: Range<f32>,
    /// Seconds over which one animation gives way to the next.
    pub cross_fade: f32,
}

impl Default for Performer {
    fn default() -> Self {
        Self {
            steps: Vec::new(),
            fidgets: Vec::new(),
            fidget_pause: 6.0..16.0,
            cross_fade: 0.25,
        }
    }
}

impl Performer {
    /// Adds a step.
    pub fn with_step(mut self, step: PerformerStep) -> Self {
        self.steps.push(step);
        self
    }

    /// Makes a step a fidget. One with twice the `weight` comes twice as often.
    pub fn with_fidget(mut self, step: impl Into<String>, weight: f32) -> Self {
        let step = step.into();
        self.fidgets.push(Fidget { step, weight });
        self
    }

    /// Sets the least and the most seconds between two fidgets.
    pub fn fidgeting_every(mut self, seconds: Range<f32>) -> Self {
        self.fidget_pause = seconds;
        self
    }

    /// Sets how long one animation takes to give way to the next.
    pub fn with_cross_fade(mut self, length: Duration) -> Self {
        self.cross_fade = length.as_secs_f32();
        self
    }

    fn step(&self, name: &str) -> PerformerStep {
        let listed = self.steps.iter().find(|step| step.name == name);
        listed
            .cloned()
            .unwrap_or_else(|| PerformerStep::new(name).with_animation(name))
    }
}

/// The [`Actor`](crate::Actor) or else the [`Performer`] with this name. Of several, the nearest.
pub(crate) fn find_performer(
    world: &mut World,
    name: &str,
    near: Option<Entity>,
) -> Option<Entity> {
    find_actor(world, name, near).or_else(|| {
        let mut performers = world.query_filtered::<(Entity, &Name), With<Performer>>();
        let named = performers
            .iter(world)
            .filter(|(_, own)| own.as_str() == name);
        let place = |entity| crate::actor::position(world, entity);
        let distance = |entity| near.map_or(0.0, |near| place(near).distance(place(entity)));
        let named = named.map(|(entity, _)| entity);
        named.min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
    })
}

/// Who a conversation means by `name`: a participant first.
pub(crate) fn find_for(world: &mut World, conversation: Entity, name: &str) -> Option<Entity> {
    let present = world
        .get::<crate::conversation::Conversation>(conversation)?
        .participants();
    let (participant, near) = (present.named(name), present.entities().last());
    participant.or_else(|| find_performer(world, name, near))
}

fn perform_command(In(call): In<BlockingCall<(String, String)>>, world: &mut World) {
    let (name, step) = call.args;
    match find_for(world, call.conversation, &name) {
        Some(performer) => drop(
            world
                .entity_mut(call.task)
                .insert(Performance::new(performer, step)),
        ),
        None => {
            warn!(
                "`<<perform {name} {step}>>` is left out: no actor or performer is named `{name}`"
            );
            world.despawn(call.task);
        }
    }
}
