//! How loud each sound is, which side it is on, and whether it is paused.

use super::{SoundProgress, SoundSettings, SoundSource, StorySound};
use crate::{
    actor::bodies::{Bodies, Poses},
    conversation::Suspensions,
    frame::frame_time::frame_length,
    hold::StoryCamera,
};
use bevy::{ecs::entity::Entities, prelude::*};

/// Nothing is ever in one ear alone.
const WIDEST_PAN: f32 = 0.8;
/// Seconds that the music takes to get out of the way, and to come back.
const DUCK_ATTACK: f32 = 0.15;
const DUCK_RELEASE: f32 = 0.8;
/// Seconds of silence that are only the gap between two lines.
const DUCK_HOLD: f32 = 0.5;

/// Marks the entity that sounds are heard from. Without one, it is the [`StoryCamera`].
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn hear_from_the_player(In(player): In<Entity>, mut commands: Commands) {
///     commands.entity(player).insert(SoundListener);
/// }
/// ```
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
#[type_path = "bevy_greenroom"]
#[require(Transform)]
pub struct SoundListener;

/// Beside a [`StorySound`]: how it should sound this frame.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct SoundMix {
    /// Its amplitude, with the settings and its distance counted.
    pub gain: f32,
    /// From −1, left, to 1, right.
    pub pan: f32,
    /// Whether it is held where it is.
    pub paused: bool,
    pub(super) in_earshot: bool,
}

/// What the game multiplies its music's volume by, so that lines can be heard over it.
#[derive(Resource, Reflect, Debug, Clone, Copy, PartialEq)]
#[type_path = "bevy_greenroom"]
#[non_exhaustive]
pub struct MusicDucking {
    /// 1, or on its way to [`SoundSettings::ducked_music`] while a line with no position plays.
    pub level: f32,
}

impl Default for MusicDucking {
    fn default() -> Self {
        Self { level: 1.0 }
    }
}

/// A volume from a settings file or a scene, made safe to play.
fn fraction(volume: f32) -> f32 {
    if volume > 0.0 { volume.min(1.0) } else { 0.0 }
}

pub(super) fn mix(
    mut sounds: Query<(Entity, &StorySound, &mut SoundMix)>,
    listeners: Query<&GlobalTransform, With<SoundListener>>,
    cameras: Query<&GlobalTransform, With<StoryCamera>>,
    (poses, entities): (Poses, &Entities),
    suspensions: Suspensions,
    settings: Res<SoundSettings>,
) {
    // The camera's `GlobalTransform` is the picture's, even while a stage has it.
    let listener = listeners.iter().chain(cameras).next();
    for (entity, sound, mut mix) in &mut sounds {
        let (nearness, pan) = match sound.emitter.zip(listener) {
            None => (1.0, 0.0),
            Some((emitter, _)) if !entities.contains_spawned(emitter) => (0.0, 0.0),
            Some((emitter, listener)) => {
                heard_from(listener, poses.position(poses.drawn_body(emitter)), sound)
            }
        };
        let setting = match sound.is_voice() {
            true => settings.voice_volume,
            false => settings.effects_volume,
        };
        mix.set_if_neq(SoundMix {
            gain: fraction(sound.volume) * fraction(setting) * nearness,
            pan: if pan.is_finite() { pan } else { 0.0 },
            paused: settings.paused || suspensions.cover(entity),
            in_earshot: nearness > 0.0,
        });
    }
}

/// How near a sound at `place` is, from 0 to 1, and its pan.
fn heard_from(listener: &GlobalTransform, place: Vec3, sound: &StorySound) -> (f32, f32) {
    let offset = place - listener.translation();
    let (near, far) = (sound.range.start.max(0.01), sound.range.end);
    let distance = offset.length().max(near);
    // The inverse-distance law, brought down to nothing at the far end.
    let nearness = near / distance * fraction((far - distance) / (far - near).max(0.01));
    // What is close by is in both ears.
    let right = listener.affine().matrix3.x_axis.normalize_or_zero();
    let side = Vec3::from(right).dot(offset) / offset.length().max(1.0);
    (fraction(nearness), side * WIDEST_PAN)
}

pub(super) fn duck(
    mut ducking: ResMut<MusicDucking>,
    sounds: Query<(&StorySound, &SoundMix), With<SoundProgress>>,
    settings: Res<SoundSettings>,
    time: Res<Time<Real>>,
    mut hold: Local<f32>,
) {
    let seconds = frame_length(&time).as_secs_f32();
    let is_spoken = sounds.iter().any(|(sound, mix)| {
        let is_line = matches!(sound.source, SoundSource::Line(_));
        is_line && sound.emitter.is_none() && !mix.paused && mix.gain > 0.0
    });
    *hold = if is_spoken {
        DUCK_HOLD
    } else {
        *hold - seconds
    };
    let level = match *hold > 0.0 {
        true => (ducking.level - seconds / DUCK_ATTACK).max(fraction(settings.ducked_music)),
        false => (ducking.level + seconds / DUCK_RELEASE).min(1.0),
    };
    ducking.set_if_neq(MusicDucking { level });
}
