//! Kira's mixer, on a device or stepped by the frame clock.

use super::track::Track;
use crate::audio::sound::SoundOutput;
use bevy::{platform::cell::SyncCell, prelude::*};
use kira::{
    AudioManager, AudioManagerSettings, DefaultBackend,
    backend::{Backend, Renderer},
    track::{MainTrackBuilder, MainTrackHandle},
};
use std::{convert::Infallible, time::Duration};

const MOST_SOUNDS: usize = 256;
/// Frames that are mixed at a time, as a device would ask for them.
const BLOCK: usize = 256;
/// After a longer gap than this, such as the machine's sleep, the mixer does not catch up.
const LONGEST_STEP: Duration = Duration::from_secs(30);

/// What has been mixed under [`SoundOutput::Capture`]. Take from it as you like.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct CapturedSound {
    /// Left and right, at [`SAMPLE_RATE`](Self::SAMPLE_RATE).
    pub frames: Vec<[f32; 2]>,
}

impl CapturedSound {
    /// Frames a second.
    pub const SAMPLE_RATE: u32 = 48_000;
}

#[derive(Resource, Default)]
pub(super) enum Mixer {
    #[default]
    Closed,
    Device(Box<AudioManager<DefaultBackend>>),
    Stepped(Box<AudioManager<Stepped>>),
}

/// A back end that mixes when it is told to.
#[derive(Default)]
pub(super) struct Stepped {
    renderer: Option<SyncCell<Renderer>>,
    /// The part of a frame that is owed, so that no frame rate drifts.
    owed: f64,
}

impl Backend for Stepped {
    type Settings = ();
    type Error = Infallible;

    fn setup(_: (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), CapturedSound::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.renderer = Some(SyncCell::new(renderer));
        Ok(())
    }
}

fn manager<B: Backend<Settings: Default>>() -> Result<Box<AudioManager<B>>, B::Error> {
    let settings = AudioManagerSettings {
        main_track_builder: MainTrackBuilder::new().sound_capacity(MOST_SOUNDS),
        ..default()
    };
    AudioManager::new(settings).map(Box::new)
}

impl Mixer {
    /// The track that everything plays on. The first call opens the output.
    pub(super) fn open(&mut self, output: SoundOutput) -> &mut MainTrackHandle {
        match self {
            Self::Device(manager) => manager.main_track(),
            Self::Stepped(manager) => manager.main_track(),
            Self::Closed => {
                let device = (output == SoundOutput::Device).then(manager);
                let warn = |error: &_| {
                    warn!("there is no sound device, so all is silent until there is one: {error}")
                };
                *self = match device.and_then(|device| device.inspect_err(warn).ok()) {
                    Some(device) => Self::Device(device),
                    None => {
                        let Ok(stepped) = manager();
                        Self::Stepped(stepped)
                    }
                };
                self.open(output)
            }
        }
    }

    /// Looks again for a device that was not there. True if it has found one.
    pub(super) fn find_device(&mut self) -> bool {
        let found = matches!(self, Self::Stepped(_))
            .then(manager)
            .and_then(Result::ok);
        found.map(|device| *self = Self::Device(device)).is_some()
    }

    /// Gives up on a device that has stopped playing. The next sound looks for another.
    pub(super) fn close_device(&mut self) {
        if let Self::Device(_) = self {
            warn!("the sound device has stopped playing");
            *self = Self::Closed;
        }
    }
}

/// Mixes as much as a device would have played since the last frame.
pub(super) fn render(
    mut mixer: ResMut<Mixer>,
    mut captured: ResMut<CapturedSound>,
    output: Res<SoundOutput>,
    tracks: Query<&Track>,
    time: Res<Time<Real>>,
) {
    let captures = *output == SoundOutput::Capture;
    if captures {
        mixer.open(*output);
    }
    let Mixer::Stepped(manager) = &mut *mixer else {
        return;
    };
    if !captures && manager.main_track().num_sounds() == 0 {
        return;
    }
    let Stepped {
        renderer: Some(renderer),
        owed,
    } = manager.backend_mut()
    else {
        return;
    };
    let renderer = renderer.get();
    *owed += time.delta().min(LONGEST_STEP).as_secs_f64() * f64::from(CapturedSound::SAMPLE_RATE);
    let mut block = [[0.0; 2]; BLOCK];
    while *owed >= 1.0 {
        let block = &mut block[..BLOCK.min(*owed as usize)];
        *owed -= block.len() as f64;
        renderer.on_start_processing();
        tracks.iter().for_each(Track::wait_for_decoder);
        renderer.process(block.as_flattened_mut(), 2);
        if captures {
            captured.frames.extend_from_slice(block);
        }
    }
    // This publishes each sound's position.
    renderer.on_start_processing();
}
