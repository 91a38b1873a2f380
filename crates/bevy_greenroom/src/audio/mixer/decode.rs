//! Ogg Vorbis, WAV and MP3, a packet at a time.

use kira::Frame;
use std::{io::Cursor, sync::Arc};
use symphonia::core::{
    codecs::{CodecParameters, audio::AudioDecoder},
    errors::Error,
    formats::{FormatReader, TrackType},
    io::MediaSourceStream,
};

/// Reads a file from its start.
pub(super) struct Packets {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    pub(super) sample_rate: u32,
    samples: Vec<f32>,
}

impl Packets {
    pub(super) fn open(bytes: Arc<[u8]>) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let reader = symphonia::default::get_probe().probe(
            &Default::default(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let track = reader.default_track(TrackType::Audio);
        let Some((track, Some(CodecParameters::Audio(codec)))) =
            track.map(|track| (track.id, &track.codec_params))
        else {
            return Err(Error::Unsupported("it has no audio track"));
        };
        let sample_rate = codec.sample_rate;
        let sample_rate = sample_rate.filter(|rate| (1_000..=384_000).contains(rate));
        let codecs = symphonia::default::get_codecs();
        Ok(Self {
            sample_rate: sample_rate.ok_or(Error::Unsupported("its sample rate"))?,
            decoder: codecs.make_audio_decoder(codec, &Default::default())?,
            reader,
            track,
            samples: Vec::new(),
        })
    }

    /// The next packet's frames, or `None` at the end. Of many channels, the first two are kept.
    pub(super) fn next(&mut self) -> Result<Option<Vec<Frame>>, Error> {
        let packet = loop {
            match self.reader.next_packet()? {
                Some(packet) if packet.track_id == self.track => break packet,
                Some(_) => {}
                None => return Ok(None),
            }
        };
        let decoded = self.decoder.decode(&packet)?;
        let channels = decoded.num_planes().max(1);
        decoded.copy_to_vec_interleaved(&mut self.samples);
        // A float file can hold anything.
        let safe = |sample: f32| {
            if sample.is_finite() {
                sample.clamp(-4.0, 4.0)
            } else {
                0.0
            }
        };
        let frames = self.samples.chunks_exact(channels);
        let frames = frames.map(|all| Frame::new(safe(all[0]), safe(all[1 % channels])));
        Ok(Some(frames.collect()))
    }
}

#[cfg(not(target_arch = "wasm32"))]
pub(super) use stream::Stream;

#[cfg(not(target_arch = "wasm32"))]
mod stream {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    /// Feeds kira's decoding thread.
    ///
    /// Kira's own decoder trusts the length in the file's header, and spins for ever on a file
    /// that is shorter. This one is given the length that was measured on loading.
    pub(in crate::audio::mixer) struct Stream {
        bytes: Arc<[u8]>,
        packets: Packets,
        frames: usize,
        given: usize,
        /// How many frames kira has queued; `usize::MAX` when that is all of them.
        pub(in crate::audio::mixer) queued: Arc<AtomicUsize>,
    }

    impl Stream {
        pub(in crate::audio::mixer) fn open(
            bytes: Arc<[u8]>,
            frames: usize,
        ) -> Result<Self, Error> {
            Ok(Self {
                packets: Packets::open(bytes.clone())?,
                bytes,
                frames,
                given: 0,
                queued: Arc::default(),
            })
        }
    }

    impl kira::sound::streaming::Decoder for Stream {
        type Error = Error;

        fn sample_rate(&self) -> u32 {
            self.packets.sample_rate
        }

        /// With one of silence, whose request shows that all the others have been queued.
        fn num_frames(&self) -> usize {
            self.frames + 1
        }

        fn decode(&mut self) -> Result<Vec<Frame>, Error> {
            let frames = match self.given < self.frames {
                true => self.packets.next().ok().flatten(),
                false => None,
            };
            let queued = frames.as_ref().map_or(usize::MAX, |_| self.given);
            self.queued.fetch_max(queued, Ordering::Release);
            let frames = frames.unwrap_or_else(|| vec![Frame::ZERO]);
            self.given += frames.len();
            Ok(frames)
        }

        /// Only the start is ever asked for: at first, and at each turn of a loop.
        fn seek(&mut self, _: usize) -> Result<usize, Error> {
            if std::mem::take(&mut self.given) > 0 {
                self.packets = Packets::open(self.bytes.clone())?;
            }
            Ok(0)
        }
    }
}
