//! How every sound comes to an end, whether or not anything plays it.

use super::{SoundMix, SoundOutput, SoundProgress, StorySound, Unstarted};
use crate::{
    frame::{frame_time::frame_length, sets::Cueing},
    story::announce_later,
};
use bevy::prelude::*;
use std::time::Duration;

/// How long a sound may take to start before whatever waits for it goes on.
const PATIENCE: Duration = Duration::from_secs(5);

/// Whatever waits for a sound adds this, so that it does not wait for ever without the sound plugin.
pub(crate) fn end_unplayed_sounds(app: &mut App) {
    if !app.is_plugin_added::<EndingPlugin>() {
        app.add_plugins(EndingPlugin);
    }
}

struct EndingPlugin;

impl Plugin for EndingPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<SoundEnded>()
            .add_observer(announce_end)
            .add_observer(|end: On<EndSound>, mut commands: Commands| {
                if let Ok(mut sound) = commands.get_entity(end.sound) {
                    sound.try_insert(Ending(end.reason)).try_despawn();
                }
            })
            .add_systems(
                PreUpdate,
                end_unplayed.after(Cueing::Mix).before(Cueing::Play),
            );
    }
}

/// Present when the sound plugin keeps each [`SoundMix`].
#[derive(Resource, Default)]
pub(crate) struct HasMix;

/// Present when Greenroom's own mixer is in the app.
#[derive(Resource, Default)]
pub(crate) struct HasMixer;

/// Request: end a [`StorySound`] for a reason. Despawning it is [`SoundEnd::Stopped`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn own_audio_finished(In(sound): In<Entity>, mut commands: Commands) {
///     commands.trigger(EndSound::new(sound, SoundEnd::Finished));
/// }
/// ```
#[derive(Event, Debug, Clone, Copy)]
pub struct EndSound {
    sound: Entity,
    reason: SoundEnd,
}

impl EndSound {
    /// Ends `sound`.
    pub fn new(sound: Entity, reason: SoundEnd) -> Self {
        Self { sound, reason }
    }
}

/// Why a sound ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum SoundEnd {
    /// It played to its end.
    Finished,
    /// Its entity was despawned.
    Stopped,
    /// There was nothing to play, or it could not be played.
    Missing,
}

/// On a sound in the moment before it is despawned.
#[derive(Component)]
pub(crate) struct Ending(pub(crate) SoundEnd);

/// Notice: a [`StorySound`] is over and its entity is gone. It comes once, by every route.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SoundEnded {
    /// The entity that it was.
    pub sound: Entity,
    /// Why it ended.
    pub reason: SoundEnd,
}

fn announce_end(gone: On<Remove, StorySound>, mut commands: Commands, endings: Query<&Ending>) {
    let sound = gone.entity;
    let reason = endings.get(sound).map_or(SoundEnd::Stopped, |end| end.0);
    debug!("the sound {sound} ended: {reason:?}");
    announce_later(&mut commands, SoundEnded { sound, reason });
}

fn end_unplayed(
    mut commands: Commands,
    mut waiting: Query<(Entity, &StorySound, &SoundMix, &mut Unstarted), Without<SoundProgress>>,
    output: Option<Res<SoundOutput>>,
    (has_mix, has_mixer): (Option<Res<HasMix>>, Option<Res<HasMixer>>),
    time: Res<Time<Real>>,
) {
    let is_played = has_mix.is_some() && has_mixer.is_some()
        || output.is_some_and(|it| *it == SoundOutput::Game);
    for (entity, sound, mix, mut unstarted) in &mut waiting {
        if !mix.paused {
            unstarted.0 += frame_length(&time);
        }
        let is_late = unstarted.0 > PATIENCE;
        if is_late {
            warn!(
                "{} did not start within {PATIENCE:?}, so it is left out",
                sound.source
            );
        }
        if is_late || !is_played {
            commands.trigger(EndSound::new(entity, SoundEnd::Missing));
        }
    }
}
