//! Sounds as entities, whoever plays them.

mod ending;
mod mix;

pub use ending::{EndSound, SoundEnd, SoundEnded};
pub use mix::{MusicDucking, SoundListener, SoundMix};

#[cfg(feature = "voice")]
pub(crate) use ending::HasMixer;
pub(crate) use ending::{Ending, HasMix, end_unplayed_sounds};

use crate::{
    actor::position,
    audio::viseme::Viseme,
    frame::sets::Cueing,
    story::{TextLocale, announce},
};
use bevy::{asset::AssetPath, prelude::*};
use greenroom_story::LineId;
use serde::{Deserialize, Serialize};
use std::{fmt, ops::Range, time::Duration};

/// Even the caption of a click has to be read.
const SHORTEST_CAPTION: Duration = Duration::from_millis(1_500);

/// Works out each [`StorySound`]'s [`SoundMix`], and sends its notices. It plays nothing itself.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct SoundPlugin;

impl Plugin for SoundPlugin {
    fn build(&self, app: &mut App) {
        end_unplayed_sounds(app);
        app.init_resource::<SoundSettings>()
            .init_resource::<SoundOutput>()
            .init_resource::<MusicDucking>()
            .init_resource::<HasMix>()
            .register_type::<SoundListener>()
            .add_message::<SoundCaptioned>()
            .add_observer(caption)
            .add_systems(PreUpdate, (mix::mix, mix::duck).chain().in_set(Cueing::Mix));
    }
}

/// How loud things are. Volumes are amplitudes, from 0 to 1.
#[derive(Resource, Serialize, Deserialize, Reflect, Debug, Clone, PartialEq)]
#[type_path = "bevy_greenroom"]
#[serde(default)]
#[non_exhaustive]
pub struct SoundSettings {
    /// The volume of lines and text blips.
    pub voice_volume: f32,
    /// The volume of everything else.
    pub effects_volume: f32,
    /// What [`MusicDucking`] falls to while the player is spoken to.
    pub ducked_music: f32,
    /// Holds every sound where it is, as for a pause menu.
    #[serde(skip)]
    pub paused: bool,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self {
            voice_volume: 1.0,
            effects_volume: 1.0,
            ducked_music: 0.35,
            paused: false,
        }
    }
}

/// Where sound goes. Set it before the first sound plays.
#[derive(Resource, Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum SoundOutput {
    /// The system's sound device, opened when the first clip is needed. Without one, sounds take
    /// their usual time in silence.
    #[default]
    Device,
    /// Nowhere. The mixer runs on the frame clock and frames wait for clips to load, so that every
    /// run is the same. It is for tests and for filming.
    Offline,
    /// As `Offline`, and into the `CapturedSound` resource.
    Capture,
    /// The game plays each [`StorySound`] itself. It follows the entity's [`SoundMix`], keeps a
    /// [`SoundProgress`] on it, and triggers [`EndSound`].
    Game,
}

/// A sound that plays for as long as this entity lives.
///
/// The entity is despawned when the sound ends, and despawning it earlier fades the sound out.
/// Below a [`Suspended`](crate::Suspended) entity it is paused.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn ring(In(bell): In<Entity>, mut commands: Commands) {
///     commands.spawn(StorySound::file("bell.ogg").at(bell));
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[type_path = "bevy_greenroom"]
#[require(SoundMix, Unstarted)]
#[non_exhaustive]
pub struct StorySound {
    /// What plays.
    pub source: SoundSource,
    /// The entity that it comes from. Without one it has no position.
    pub emitter: Option<Entity>,
    /// It is at full volume up to the first distance, and silent from the second.
    pub range: Range<f32>,
    /// Whose [`Mouth`](crate::Mouth) it moves. A sound with a speaker has the voice volume.
    pub speaker: Option<Entity>,
    /// From 0 to 1.
    pub volume: f32,
    /// How fast, and so how high, it plays.
    pub speed: f32,
    /// Whether it repeats until it is despawned.
    pub looping: bool,
    /// The Fluent message that describes it, for [`SoundCaptioned`].
    pub caption: Option<String>,
}

/// What a [`StorySound`] plays.
#[derive(Reflect, Debug, Clone, PartialEq, Eq, Hash)]
#[reflect(opaque, Debug)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub enum SoundSource {
    /// This line's clip in the voice language. It is normal for there to be none.
    Line(LineId),
    /// An Ogg Vorbis, WAV or MP3 asset.
    File(AssetPath<'static>),
    /// The built-in text blip.
    Blip,
}

impl fmt::Display for SoundSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(id) => write!(f, "the clip of the line `{id}`"),
            Self::File(path) => write!(f, "the sound `{path}`"),
            Self::Blip => f.write_str("the text blip"),
        }
    }
}

impl StorySound {
    /// Plays `source` once, with no position.
    pub fn new(source: SoundSource) -> Self {
        Self {
            source,
            emitter: None,
            range: 4.0..30.0,
            speaker: None,
            volume: 1.0,
            speed: 1.0,
            looping: false,
            caption: None,
        }
    }

    /// Plays a line's clip, if it has one.
    pub fn line(id: impl Into<LineId>) -> Self {
        Self::new(SoundSource::Line(id.into()))
    }

    /// Plays an Ogg Vorbis, WAV or MP3 asset.
    pub fn file(path: impl Into<AssetPath<'static>>) -> Self {
        Self::new(SoundSource::File(path.into()))
    }

    /// Makes it come from `emitter`.
    pub fn at(mut self, emitter: Entity) -> Self {
        self.emitter = Some(emitter);
        self
    }

    /// Sets the distances at which it starts to fall off, and is silent.
    pub fn with_range(mut self, range: Range<f32>) -> Self {
        self.range = range;
        self
    }

    /// Makes it move `speaker`'s mouth.
    pub fn spoken_by(mut self, speaker: Entity) -> Self {
        self.speaker = Some(speaker);
        self
    }

    /// Sets its volume.
    pub fn with_volume(mut self, volume: f32) -> Self {
        self.volume = volume;
        self
    }

    /// Sets its speed.
    pub fn with_speed(mut self, speed: f32) -> Self {
        self.speed = speed;
        self
    }

    /// Repeats it until it is despawned.
    pub fn looping(mut self) -> Self {
        self.looping = true;
        self
    }

    /// Describes it with this Fluent message.
    pub fn captioned(mut self, message: impl Into<String>) -> Self {
        self.caption = Some(message.into());
        self
    }

    /// Whether it has the voice volume.
    pub fn is_voice(&self) -> bool {
        self.speaker.is_some() || !matches!(self.source, SoundSource::File(_))
    }
}

/// On a [`StorySound`] from the moment that it plays. Whoever plays it keeps this up to date.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct SoundProgress {
    /// How much has really been played.
    pub position: Duration,
    /// How long the clip is.
    pub length: Duration,
    /// From 0, silent, to 1, as loud as this clip gets. Volume settings do not change it.
    pub loudness: f32,
    /// The mouth's shape, if the clip has mouth cues.
    pub viseme: Option<Viseme>,
}

/// Sounds that this entity may soon play, so that they are loaded in time.
#[cfg(feature = "voice")]
#[derive(Component)]
pub(crate) struct Upcoming(pub(crate) Vec<SoundSource>);

/// How long a sound has been waiting to play.
#[derive(Component, Default)]
struct Unstarted(Duration);

/// Notice: a sound that has a caption began within earshot. It comes however low the volume is set.
#[derive(Event, Message, Debug, Clone)]
#[non_exhaustive]
pub struct SoundCaptioned {
    /// The caption, in the language being shown.
    pub text: String,
    /// The entity that the sound comes from.
    pub source: Option<Entity>,
    /// Where that is.
    pub position: Option<Vec3>,
    /// How long to show it.
    pub duration: Duration,
}

/// A path from a scene or a file, which unlike one in code must not panic.
pub(crate) fn asset_path(path: &str) -> Option<AssetPath<'static>> {
    let warn = |error: &_| warn_once!("the sound `{path}` is left out: {error}");
    Some(
        AssetPath::try_parse(path)
            .inspect_err(warn)
            .ok()?
            .into_owned(),
    )
}

fn caption(started: On<Add, SoundProgress>, mut commands: Commands) {
    let entity = started.entity;
    commands.queue(move |world: &mut World| {
        if let Some(notice) = caption_of(world, entity) {
            announce(world, notice);
        }
    });
}

fn caption_of(world: &World, entity: Entity) -> Option<SoundCaptioned> {
    let sound = world.get::<StorySound>(entity)?;
    let key = sound.caption.as_ref()?;
    let length = world.get::<SoundProgress>(entity)?.length;
    world
        .get::<SoundMix>(entity)?
        .in_earshot
        .then(|| SoundCaptioned {
            text: (world.resource::<TextLocale>()).message(world.resource(), key),
            source: sound.emitter,
            position: sound.emitter.map(|emitter| position(world, emitter)),
            duration: length.max(SHORTEST_CAPTION),
        })
}
