//! Set pieces that the flow or the game cues.

mod awaiting;
mod casting;
mod commands;
mod files;
mod notices;
mod picture;
mod play;
mod requests;
mod save;
mod shot;
mod skip;
mod stepper;
mod walk;

pub use notices::{SequenceEnd, SequenceEnded, SequenceEventReached, SequenceStarted};
pub use picture::SequencePicture;
pub use requests::{
    LookAround, PlaySequence, ResumeSequence, SkipSequence, StopSequence, SuspendSequence,
};

use crate::{
    conversation::Suspended,
    film::camera::Overruling,
    frame::sets::{Cueing, GreenroomSystems},
    hold::Held,
    story::add_story_files,
};
use bevy::prelude::*;
use greenroom_sequence::{InputPolicy, Playhead, Sequence};
use std::{sync::Arc, time::Duration};

/// Plays the story's sequences, and gives it the commands that cue them.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SequencePlugin;

impl Plugin for SequencePlugin {
    fn build(&self, app: &mut App) {
        super::camera::plugin(app);
        add_story_files::<greenroom_sequence::Sequences>(app);
        app.init_resource::<SequenceSettings>()
            .init_resource::<SequencePicture>()
            .init_resource::<SequenceOrder>()
            .add_plugins((
                notices::plugin,
                requests::plugin,
                commands::plugin,
                save::plugin,
            ))
            .add_observer(casting::give_back)
            .add_observer(play::follow_story)
            .add_observer(shot::look_around)
            .add_systems(
                PreUpdate,
                (
                    shot::end_lingering,
                    requests::apply,
                    play::play_all,
                    commands::end_waits,
                    picture::compose,
                )
                    .chain()
                    .in_set(Cueing::Sequences),
            )
            .add_systems(
                PostUpdate,
                shot::shoot
                    .in_set(Overruling)
                    .in_set(GreenroomSystems::Direct),
            );
    }
}

/// How sequences deal with a world that is not as they assume.
#[derive(Resource, Reflect, Debug, Clone)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct SequenceSettings {
    /// How long to wait for a missing actor, for the player to get out of the way, or for a walker
    /// who is stuck, before going on.
    pub patience: Duration,
    /// How long the skip button has to be held.
    pub skip_hold: Duration,
    /// How far [`LookAround`] turns a sequence's camera, in radians sideways and up.
    pub look_range: Vec2,
}

impl Default for SequenceSettings {
    fn default() -> Self {
        Self {
            patience: Duration::from_secs(2),
            skip_hold: Duration::from_millis(700),
            look_range: vec2(0.5, 0.3),
        }
    }
}

/// A sequence being played. Despawning this entity, by any route, releases all that it took.
#[derive(Component, Debug, Clone)]
pub struct PlayingSequence {
    playhead: Playhead,
    cast: Vec<(String, Entity)>,
    anchor: Option<Entity>,
}

impl PlayingSequence {
    /// What it plays.
    pub fn sequence(&self) -> &Arc<Sequence> {
        self.playhead.sequence()
    }

    /// How far it has got.
    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    /// Who plays a role, if anyone has been found.
    pub fn role(&self, role: &str) -> Option<Entity> {
        let found = self.cast.iter().find(|(name, _)| name == role);
        found.map(|(_, entity)| *entity)
    }
}

/// Run condition: the player may turn the game's camera. It holds while input is free, and during
/// a sequence whose policy is `LookAround`.
pub fn looking_is_free(
    held: Res<Held>,
    sequences: Query<&PlayingSequence, Without<Suspended>>,
) -> bool {
    let any = |policy| sequences.iter().any(|s| s.sequence().input() == policy);
    !held.input || any(InputPolicy::LookAround) && !any(InputPolicy::Locked)
}

/// On a sequence's entity from the request on. Its `Transform` is that of the anchor.
#[derive(Component, Clone, Default)]
#[require(Transform)]
struct Cued {
    name: String,
    /// The conversation that cued it.
    conversation: Option<Entity>,
    /// Those who were asked for, ahead of whoever has the role's name.
    wishes: Vec<casting::Wish>,
    suspended: bool,
    skip_asked: bool,
    end: Option<SequenceEnd>,
}

impl Cued {
    fn bundle(self) -> impl Bundle {
        (Name::new(format!("Sequence {}", self.name)), self)
    }
}

/// Sequences in the order in which they were cued, so that every run plays them in that order.
#[derive(Resource, Default)]
struct SequenceOrder(Vec<Entity>);

fn end(world: &mut World, scope: Entity, reason: SequenceEnd) {
    if let Some(mut cued) = world.get_mut::<Cued>(scope) {
        cued.end.get_or_insert(reason);
        world.despawn(scope);
    }
}

fn end_all(world: &mut World, reason: SequenceEnd) {
    for scope in world.resource::<SequenceOrder>().0.clone() {
        end(world, scope, reason);
    }
}
