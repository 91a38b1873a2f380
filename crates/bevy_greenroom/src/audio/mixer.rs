//! Plays [`StorySound`]s through kira.

mod clip;
mod cues;
mod decode;
mod loading;
mod output;
mod track;

pub use loading::LoadedClips;
pub use output::CapturedSound;

use crate::{
    audio::sound::{
        EndSound, HasMix, HasMixer, SoundEnd, SoundMix, SoundOutput, SoundProgress, StorySound,
    },
    frame::{
        frame_time::frame_length,
        sets::{Cueing, GreenroomSystems},
    },
};
use bevy::prelude::*;
use loading::Lookup;
use output::Mixer;
use std::time::Duration;
use track::Track;

/// A device that plays nothing for this long has been unplugged.
const LONGEST_STALL: Duration = Duration::from_secs(3);

/// Looking for a device can take a moment, so it is done no more often than this.
const SEARCH_INTERVAL: Duration = Duration::from_secs(3);

/// Loads clips just ahead of need, and plays them through kira.
///
/// It plays nothing without the [`SoundPlugin`](crate::SoundPlugin).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct MixerPlugin;

impl Plugin for MixerPlugin {
    fn build(&self, app: &mut App) {
        let plays = |mix: Option<Res<HasMix>>, output: Option<Res<SoundOutput>>| {
            mix.is_some() && output.is_some_and(|output| *output != SoundOutput::Game)
        };
        app.init_resource::<HasMixer>()
            .init_resource::<Mixer>()
            .init_resource::<CapturedSound>()
            .add_plugins(loading::plugin)
            .add_observer(|gone: On<Remove, Track>, mut tracks: Query<&mut Track>| {
                if let Ok(mut track) = tracks.get_mut(gone.entity) {
                    track.fade_out();
                }
            })
            .add_systems(
                PreUpdate,
                (
                    (output::render, report)
                        .chain()
                        .in_set(GreenroomSystems::Hear),
                    (loading::load_needed, find_device, start, follow_mix)
                        .chain()
                        .in_set(Cueing::Play),
                )
                    .run_if(plays),
            );
    }
}

/// While sounds play to no device, looks for one, and begins them again on it.
fn find_device(
    mut commands: Commands,
    sounds: Query<(Entity, Has<Track>), With<StorySound>>,
    (mut mixer, output): (ResMut<Mixer>, Res<SoundOutput>),
    (time, mut due): (Res<Time<Real>>, Local<Duration>),
) {
    if *output != SoundOutput::Device || sounds.is_empty() || time.elapsed() < *due {
        return;
    }
    *due = time.elapsed() + SEARCH_INTERVAL;
    if mixer.find_device() {
        info!("a sound device has been found");
        for (sound, _) in sounds.iter().filter(|(_, is_playing)| *is_playing) {
            commands.entity(sound).try_remove::<Track>();
        }
    }
}

fn start(
    mut commands: Commands,
    waiting: Query<(Entity, &StorySound, &SoundMix), Without<Track>>,
    loaded: Res<LoadedClips>,
    (mut mixer, output): (ResMut<Mixer>, Res<SoundOutput>),
) {
    for (entity, sound, mix) in waiting.iter().filter(|(.., mix)| !mix.paused) {
        let track = match loaded.look_up(&sound.source) {
            Lookup::Loading => continue,
            Lookup::Absent => None,
            Lookup::Ready(audio) => Track::start(mixer.open(*output), audio, sound, mix)
                .inspect_err(|why| warn!("{} cannot be played: {why}", sound.source))
                .ok(),
        };
        match track {
            Some(track) => drop(
                commands
                    .entity(entity)
                    .try_insert((track.progress(), track)),
            ),
            None => commands.trigger(EndSound::new(entity, SoundEnd::Missing)),
        }
    }
}

fn follow_mix(mut tracks: Query<(&mut Track, &SoundMix), Changed<SoundMix>>) {
    for (mut track, mix) in &mut tracks {
        track.follow(mix);
    }
}

fn report(
    mut commands: Commands,
    mut tracks: Query<(
        Entity,
        &mut Track,
        &mut SoundProgress,
        &SoundMix,
        &StorySound,
    )>,
    mut mixer: ResMut<Mixer>,
    time: Res<Time<Real>>,
) {
    for (entity, mut track, mut progress, mix, sound) in &mut tracks {
        let moved = progress.set_if_neq(track.progress());
        track.stalled = match moved || mix.paused {
            true => Duration::ZERO,
            false => track.stalled + frame_length(&time),
        };
        let is_lost = track.stalled > LONGEST_STALL;
        if is_lost {
            mixer.close_device();
        }
        if is_lost && sound.looping {
            // It has no end, so it begins again on whatever is there now.
            commands.entity(entity).try_remove::<Track>();
        } else if is_lost || track.is_over() {
            commands.trigger(EndSound::new(entity, SoundEnd::Finished));
        }
    }
}
