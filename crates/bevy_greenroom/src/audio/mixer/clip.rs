//! A clip in memory.

use super::{cues::MouthCues, decode::Packets};
use crate::{audio::clip_search::Candidates, frame::pacer::Pacer};
use bevy::{asset::AssetPath, prelude::*};
use kira::Frame;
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
    async fn read(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let mut pacer = Pacer::start().await;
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
            pacer.pause_if_due().await;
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

/// Reads the first of the files that is there, with its mouth cues.
///
/// It goes round the asset server, where a `.meta` file would hand the clip to another loader.
pub(super) async fn load(files: Candidates) -> Option<Result<Audio, String>> {
    let (clip, bytes) = files.first(u64::MAX).await?;
    let audio = match bytes {
        Ok(bytes) => (Audio::read(bytes.into()).await)
            .map_err(|why| format!("({why}); export it as Ogg Vorbis, WAV or MP3")),
        Err(why) => Err(format!("({why})")),
    };
    Some(match audio {
        Ok(audio) => Ok(Audio {
            cues: cues_of(&clip, &files).await,
            ..audio
        }),
        Err(why) => Err(format!("`{clip}` cannot be read {why}")),
    })
}

async fn cues_of(clip: &AssetPath<'_>, files: &Candidates) -> Option<MouthCues> {
    let paths = MouthCues::EXTENSIONS.map(|extension| {
        let path = AssetPath::from_path_buf(clip.path().with_extension(extension));
        path.with_source(clip.source().clone_owned())
    });
    let (path, bytes) = files.first_of(&paths, u64::MAX).await?;
    let cues = match bytes {
        Ok(bytes) => MouthCues::read(&path.to_string(), bytes).map_err(|it| it.to_string()),
        Err(why) => Err(format!("`{path}` cannot be read ({why})")),
    };
    let warn = |error: &_| warn!("the mouth follows loudness instead:\n{error}");
    cues.inspect_err(warn).ok()
}
