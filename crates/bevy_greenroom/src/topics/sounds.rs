//! Voice, lip sync and other sounds.
//!
//! A line is voiced if there is a clip with its id. Each sound is an entity with a [`StorySound`],
//! which the built-in mixer plays, or else the game's own audio does.
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! #[derive(Component)]
//! struct Jaw(Entity);
//!
//! fn move_jaws(mut jaws: Query<(&Jaw, &mut Transform)>, mouths: Query<&Mouth>) {
//!     for (Jaw(actor), mut pose) in &mut jaws {
//!         let openness = mouths.get(*actor).map_or(0.0, Mouth::openness);
//!         pose.rotation = Quat::from_rotation_x(0.3 * openness);
//!     }
//! }
//! ```

pub use crate::audio::clip_search::{SoundFile, SoundFilesPlugin};
pub use crate::audio::sound::{
    EndSound, MusicDucking, SoundCaptioned, SoundEnd, SoundEnded, SoundListener, SoundMix,
    SoundOutput, SoundPlugin, SoundProgress, SoundSettings, SoundSource, StorySound,
};
pub use crate::audio::viseme::Viseme;
pub use crate::audio::voice::{
    Mouth, ReplayVoice, TextBlips, VoiceEnded, VoiceFolder, VoicePlugin, VoiceSettings,
    VoiceStarted, Voicing,
};
#[cfg(feature = "voice")]
pub use crate::audio::{
    mixer::{CapturedSound, MixerPlugin},
    voice::MouthMorphs,
};
