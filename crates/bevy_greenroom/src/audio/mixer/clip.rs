//! A clip as an asset.

use super::{cues::MouthCues, decode::Packets};
use crate::audio::clip_search::ClipList;
use bevy::{
    asset::{AssetLoader, AssetPath, LoadContext, io::Reader},
    prelude::*,
};
use kira::Frame;
use serde::{Deserialize, Serialize};
use std::{f32::consts::TAU, sync::Arc, time::Duration};
use symphonia::core::errors::Error;

/// Seconds up to which a clip is kept decoded. The web has no threads to decode on as it plays.
const LONGEST_DECODED: usize = if cfg!(target_arch = "wasm32") {
    3_600
} else {
    8
};
/// How many times a second loudness is measured.
const LOUDNESS_RATE: usize = 50;
/// A clip that never gets louder than this is room tone, and opens no mouth wide.
const QUIETEST_SPEECH: f32 = 0.02;

/// The result of reading a sound file. A broken one is an asset too, so that it is only a warning.
#[derive(Asset, TypePath)]
#[type_path = "bevy_greenroom::mixer::clip"]
pub(super) struct SoundClip(pub(super) Result<Arc<Audio>, String>);

pub(super) struct Audio {
    pub(super) samples: Samples,
    pub(super) sample_rate: u32,
    pub(super) frames: usize,
    loudness: Vec<f32>,
    pub(super) cues: Option<MouthCues>,
}

pub(super) enum Samples {
    Decoded(Arc<[Frame]>),
    /// The file's bytes.
    Encoded(Arc<[u8]>),
}

impl Audio {
    /// Goes through the whole file once, so that what plays is known to be sound.
    fn read(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let mut packets = Packets::open(bytes.clone())?;
        let sample_rate = packets.sample_rate;
        let most_kept = LONGEST_DECODED * sample_rate as usize;
        let window = sample_rate as usize / LOUDNESS_RATE;
        let (mut kept, mut frames, mut energy) = (Vec::new(), 0, Vec::new());
        while let Some(packet) = packets.next()? {
            for frame in &packet {
                energy.resize(frames / window + 1, 0.0);
                energy[frames / window] += (frame.left.powi(2) + frame.right.powi(2)) / 2.0;
                frames += 1;
            }
            if frames <= most_kept {
                kept.extend(packet);
            }
        }
        if frames == 0 {
            return Err(Error::DecodeError("it has no samples"));
        }
        Ok(Self {
            samples: match frames <= most_kept {
                true => Samples::Decoded(kept.into()),
                false => Samples::Encoded(bytes),
            },
            sample_rate,
            frames,
            loudness: relative(
                energy
                    .iter()
                    .map(|sum| (sum / window as f32).sqrt())
                    .collect(),
            ),
            cues: None,
        })
    }

    /// A soft 440 Hz pluck.
    pub(super) fn blip() -> Self {
        const RATE: u32 = 22_050;
        const FRAMES: usize = 1_323;
        let frames = (0..FRAMES).map(|index| {
            let phase = TAU * 440.0 * index as f32 / RATE as f32;
            let through = index as f32 / FRAMES as f32;
            let envelope = (through * 15.0).min(1.0) * (1.0 - through).powi(2);
            Frame::from_mono((phase.sin() * 0.5 + (phase * 2.0).sin() * 0.15) * envelope)
        });
        Self {
            samples: Samples::Decoded(frames.collect()),
            sample_rate: RATE,
            frames: FRAMES,
            loudness: Vec::new(),
            cues: None,
        }
    }

    pub(super) fn length(&self) -> Duration {
        Duration::from_secs_f64(self.frames as f64 / f64::from(self.sample_rate))
    }

    pub(super) fn loudness_at(&self, seconds: f64) -> f32 {
        let frame = (seconds * f64::from(self.sample_rate)) as usize;
        let window = frame / (self.sample_rate as usize / LOUDNESS_RATE);
        self.loudness.get(window).copied().unwrap_or_default()
    }

    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.loudness)
            + match &self.samples {
                Samples::Decoded(frames) => size_of_val(&**frames),
                Samples::Encoded(bytes) => bytes.len(),
            }
    }
}

/// Scales levels to the clip's own loud parts, so that a whisper moves the mouth too.
fn relative(mut levels: Vec<f32>) -> Vec<f32> {
    let mut sorted = levels.clone();
    sorted.sort_by(f32::total_cmp);
    let loud = sorted[sorted.len() * 95 / 100].max(QUIETEST_SPEECH);
    for level in &mut levels {
        // The bottom tenth is breath and noise.
        *level = ((*level / loud - 0.1) / 0.9).clamp(0.0, 1.0);
    }
    levels
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct ClipSettings {
    /// For each kind of mouth cues, whether the clip is known to have none.
    lacks_cues: [bool; MouthCues::EXTENSIONS.len()],
}

pub(super) fn load(
    server: &AssetServer,
    path: AssetPath<'static>,
    list: &ClipList,
) -> Handle<SoundClip> {
    let lacks_cues =
        MouthCues::EXTENSIONS.map(|kind| list.lacks(&path.path().with_extension(kind)));
    let settle = move |settings: &mut ClipSettings| settings.lacks_cues = lacks_cues;
    server.load_builder().with_settings(settle).load(path)
}

/// It claims no extension, so a game's own audio assets load as they always did.
#[derive(TypePath)]
#[type_path = "bevy_greenroom::mixer::clip"]
pub(super) struct ClipLoader;

impl AssetLoader for ClipLoader {
    type Asset = SoundClip;
    type Settings = ClipSettings;
    type Error = std::io::Error;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        settings: &ClipSettings,
        context: &mut LoadContext<'_>,
    ) -> Result<SoundClip, Self::Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut audio = match Audio::read(bytes.into()) {
            Ok(audio) => audio,
            Err(error) => return Ok(SoundClip(Err(error.to_string()))),
        };
        let clip = context.path().clone();
        let kinds = MouthCues::EXTENSIONS.into_iter().zip(settings.lacks_cues);
        for (extension, is_absent) in kinds {
            if is_absent {
                continue;
            }
            let path = AssetPath::from_path_buf(clip.path().with_extension(extension));
            let path = path.with_source(clip.source().clone_owned());
            if let Ok(bytes) = context.read_asset_bytes(path.clone()).await {
                let warn = |error: &_| warn!("the mouth follows loudness instead:\n{error}");
                audio.cues = MouthCues::read(&path.to_string(), bytes)
                    .inspect_err(warn)
                    .ok();
                break;
            }
        }
        Ok(SoundClip(Ok(Arc::new(audio))))
    }
}
