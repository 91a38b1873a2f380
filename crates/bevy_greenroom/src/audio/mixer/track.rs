//! One sound in the mixer.

use super::clip::{Audio, Samples};
use crate::audio::sound::{SoundMix, SoundProgress, StorySound};
use bevy::prelude::*;
use kira::{
    Decibels, Panning, PlaybackRate, Tween,
    sound::{
        PlaybackState, Region,
        static_sound::{StaticSoundData, StaticSoundHandle},
    },
    track::MainTrackHandle,
};
use std::{sync::Arc, time::Duration};

/// How long a skipped sound takes to die away.
const FADE_OUT: Duration = Duration::from_millis(200);
/// Long enough not to click.
const GLIDE: Duration = Duration::from_millis(20);

#[derive(Component)]
pub(super) struct Track {
    playback: Playback,
    audio: Arc<Audio>,
    paused: bool,
    /// How long it has not moved, though it should have.
    pub(super) stalled: Duration,
}

enum Playback {
    Decoded(Box<StaticSoundHandle>),
    #[cfg(not(target_arch = "wasm32"))]
    Streamed(
        Box<kira::sound::streaming::StreamingSoundHandle<symphonia::core::errors::Error>>,
        Arc<std::sync::atomic::AtomicUsize>,
    ),
}

/// Kira's two handles have the same methods and no trait.
macro_rules! either {
    ($playback:expr, $handle:ident => $call:expr) => {
        match $playback {
            Playback::Decoded($handle) => $call,
            #[cfg(not(target_arch = "wasm32"))]
            Playback::Streamed($handle, _) => $call,
        }
    };
}

fn over(duration: Duration) -> Tween {
    Tween {
        duration,
        ..default()
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

impl Track {
    pub(super) fn start(
        main: &mut MainTrackHandle,
        audio: &Arc<Audio>,
        sound: &StorySound,
        mix: &SoundMix,
    ) -> Result<Self, String> {
        let speed = if sound.speed > 0.0 { sound.speed } else { 1.0 };
        macro_rules! play {
            ($data:expr) => {{
                let data = $data
                    .volume(decibels(mix.gain))
                    .panning(Panning(mix.pan))
                    .playback_rate(PlaybackRate(speed.clamp(0.125, 8.0).into()))
                    .loop_region(sound.looping.then(|| Region::from(..)));
                Box::new(main.play(data).map_err(|error| error.to_string())?)
            }};
        }
        let playback = match &audio.samples {
            Samples::Decoded(frames) => Playback::Decoded(play!(StaticSoundData {
                sample_rate: audio.sample_rate,
                frames: frames.clone(),
                settings: default(),
                slice: None,
            })),
            #[cfg(not(target_arch = "wasm32"))]
            Samples::Encoded(bytes) => {
                use kira::sound::streaming::StreamingSoundData;
                let stream = super::decode::Stream::open(bytes.clone(), audio.frames);
                let stream = stream.map_err(|error| error.to_string())?;
                let queued = stream.queued.clone();
                Playback::Streamed(play!(StreamingSoundData::from_decoder(stream)), queued)
            }
            #[cfg(target_arch = "wasm32")]
            Samples::Encoded(_) => return Err("it is too long to play on the web".into()),
        };
        Ok(Self {
            playback,
            audio: audio.clone(),
            paused: false,
            stalled: Duration::ZERO,
        })
    }

    pub(super) fn follow(&mut self, mix: &SoundMix) {
        let was_paused = std::mem::replace(&mut self.paused, mix.paused);
        either!(&mut self.playback, handle => {
            handle.set_volume(decibels(mix.gain), over(GLIDE));
            handle.set_panning(Panning(mix.pan), over(GLIDE));
            match (was_paused, mix.paused) {
                (false, true) => handle.pause(over(GLIDE)),
                (true, false) => handle.resume(over(GLIDE)),
                _ => {}
            }
        });
    }

    pub(super) fn fade_out(&mut self) {
        either!(&mut self.playback, handle => handle.stop(over(FADE_OUT)));
    }

    pub(super) fn is_over(&self) -> bool {
        either!(&self.playback, handle => handle.state()) == PlaybackState::Stopped
    }

    pub(super) fn progress(&self) -> SoundProgress {
        let seconds = either!(&self.playback, handle => handle.position());
        SoundProgress {
            position: Duration::try_from_secs_f64(seconds).unwrap_or_default(),
            length: self.audio.length(),
            loudness: self.audio.loudness_at(seconds),
            viseme: self.audio.cues.as_ref().map(|cues| cues.at(seconds)),
        }
    }

    /// A stepped mixer can outrun the thread that decodes a long clip, which would stretch it.
    pub(super) fn wait_for_decoder(&self) {
        #[cfg(not(target_arch = "wasm32"))]
        if let Playback::Streamed(handle, queued) = &self.playback {
            /// Frames: more than a block takes, and fewer than kira queues.
            const LEAD: usize = 8_192;
            const PATIENCE: Duration = Duration::from_secs(5);
            let played = (handle.position() * f64::from(self.audio.sample_rate)) as usize;
            let began = std::time::Instant::now();
            while queued.load(std::sync::atomic::Ordering::Acquire) < played + LEAD
                && !self.is_over()
                && began.elapsed() < PATIENCE
            {
                std::thread::sleep(Duration::from_micros(200));
            }
        }
    }
}
