//! Lines that are spoken.

mod blips;
#[cfg(feature = "voice")]
mod morphs;
mod mouth;

pub use blips::TextBlips;
#[cfg(feature = "voice")]
pub use morphs::MouthMorphs;
pub use mouth::Mouth;

use crate::{
    audio::sound::{Ending, SoundEnd, SoundProgress, StorySound, end_unplayed_sounds},
    conversation::{AdvanceLine, CurrentLine, LineChanged, PlayerConversation, Suspended, Turn},
    frame::{frame_time::frame_length, sets::Cueing},
    reading::{Backlog, BeingSpoken},
    story::{announce, announce_later},
};
use bevy::{asset::AssetPath, prelude::*};
use greenroom_story::{LineId, Locale};
use serde::{Deserialize, Serialize};

/// Gives each line its clip, and moves [`Mouth`]s.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct VoicePlugin;

impl Plugin for VoicePlugin {
    fn build(&self, app: &mut App) {
        end_unplayed_sounds(app);
        app.init_resource::<VoiceSettings>()
            .init_resource::<VoiceFolder>()
            .init_resource::<mouth::MovingMouths>()
            .register_type::<TextBlips>()
            .register_type::<Mouth>()
            .add_message::<VoiceStarted>()
            .add_message::<VoiceEnded>()
            .add_observer(speak)
            .add_observer(fall_silent)
            .add_observer(announce_start)
            .add_observer(announce_end)
            .add_observer(replay)
            .add_observer(|gone: On<Remove, Voicing>, mut commands: Commands| {
                commands.entity(gone.entity).try_remove::<BeingSpoken>();
            })
            .add_systems(
                PreUpdate,
                (follow_lines, blips::blip, mouth::move_mouths)
                    .chain()
                    .in_set(Cueing::Speech),
            );
        #[cfg(feature = "voice")]
        app.add_plugins(morphs::plugin);
    }
}

/// How lines are voiced.
#[derive(Resource, Serialize, Deserialize, Reflect, Debug, Clone, PartialEq)]
#[type_path = "bevy_greenroom"]
#[serde(default)]
#[non_exhaustive]
pub struct VoiceSettings {
    /// The language that is heard, whatever [`TextLocale`](crate::TextLocale) is. `None` is the
    /// story's base language. A change applies from the next line.
    #[reflect(ignore)]
    pub locale: Option<Locale>,
    /// Whether the player's conversation goes on when a line's clip ends.
    pub advance_on_end: bool,
    /// Whether actors' [`TextBlips`] play.
    pub blips: bool,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self {
            locale: None,
            advance_on_end: false,
            blips: true,
        }
    }
}

/// The folder that holds a folder of clips for each language. `None` is `voice` beside the story.
#[derive(Resource, Reflect, Debug, Clone, Default, PartialEq, Eq)]
#[type_path = "bevy_greenroom"]
pub struct VoiceFolder(pub Option<AssetPath<'static>>);

/// On a conversation from when a line is shown until its clip has ended, or has turned out not to
/// exist. Whatever advances lines by itself waits while this is there.
#[derive(Component, Reflect, Debug, Clone)]
#[type_path = "bevy_greenroom"]
#[component(storage = "SparseSet")]
#[require(BeingSpoken)]
pub struct Voicing {
    sound: Entity,
    audible: bool,
}

impl Voicing {
    /// The clip's [`StorySound`] entity.
    pub fn sound(&self) -> Entity {
        self.sound
    }

    /// Whether the clip has been found and has started.
    pub fn is_audible(&self) -> bool {
        self.audible
    }
}

/// Notice: a line's clip began to play. A line with no clip sends none.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct VoiceStarted {
    /// The conversation's entity.
    #[event_target]
    pub conversation: Entity,
    /// The showing of the line.
    pub turn: Turn,
    /// What [`ReplayVoice`] takes.
    pub line: LineId,
}

/// Notice: a clip that sent [`VoiceStarted`] is over.
#[derive(EntityEvent, Message, Debug, Clone)]
#[non_exhaustive]
pub struct VoiceEnded {
    /// The conversation's entity.
    #[event_target]
    pub conversation: Entity,
    /// The showing of the line.
    pub turn: Turn,
    /// The line whose clip it was.
    pub line: LineId,
    /// Whether it played to its end, rather than being skipped.
    pub finished: bool,
}

/// Request: play a line's clip again, as for a backlog. It takes the place of an earlier replay,
/// and plays even while the conversation is suspended.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::prelude::*};
/// fn replay_last(backlog: Res<Backlog>, mut commands: Commands) {
///     if let Some(clip) = backlog.entries().rev().find_map(|entry| entry.voice.clone()) {
///         commands.trigger(ReplayVoice::new(clip));
///     }
/// }
/// ```
#[derive(Event, Debug, Clone)]
pub struct ReplayVoice(Option<LineId>);

impl ReplayVoice {
    /// Plays this line's clip, if it has one.
    pub fn new(line: impl Into<LineId>) -> Self {
        Self(Some(line.into()))
    }

    /// Only stops the replay that is playing.
    pub fn stop() -> Self {
        Self(None)
    }
}

/// On the sound of a conversation's line.
#[derive(Component, Clone)]
struct LineVoice {
    conversation: Entity,
    turn: Turn,
    line: LineId,
}

#[derive(Component)]
#[require(crate::conversation::Unpausable)]
struct Replay;

/// Beside a conversation's [`CurrentLine`]: how the saying of it is going.
#[derive(Component, Debug)]
pub(crate) struct Utterance {
    line: LineId,
    /// Seconds since it was known to have no clip.
    silent_for: f32,
    /// How much of its clip has played, from 0 to 1, if it has one.
    pub(crate) played: Option<f32>,
}

fn speak(
    changed: On<LineChanged>,
    mut commands: Commands,
    conversations: Query<(
        Option<&Utterance>,
        Option<&Voicing>,
        Has<PlayerConversation>,
    )>,
) {
    let (conversation, line) = (changed.conversation, &changed.line);
    let id = line.recording_id();
    let Ok((before, voicing, has_player)) = conversations.get(conversation) else {
        return;
    };
    if changed.revised && before.is_some_and(|before| before.line == id) {
        return;
    }
    if let Some(voicing) = voicing {
        commands.entity(voicing.sound).try_despawn();
    }
    commands.entity(conversation).try_insert(Utterance {
        line: id.clone(),
        silent_for: 0.0,
        played: None,
    });
    if line.tag("novoice").is_some() {
        return;
    }
    let mut sound = StorySound::line(id.clone());
    sound.speaker = line.actor();
    sound.emitter = line.actor().filter(|_| !has_player);
    let voice = LineVoice {
        conversation,
        turn: line.turn,
        line: id,
    };
    commands.queue(move |world: &mut World| {
        // Another observer of the line may have ended the conversation.
        if world.get::<CurrentLine>(conversation).is_some() {
            let sound = (Name::new("Voice"), sound, voice, ChildOf(conversation));
            let (sound, audible) = (world.spawn(sound).id(), false);
            world
                .entity_mut(conversation)
                .insert(Voicing { sound, audible });
        }
    });
}

fn fall_silent(gone: On<Remove, CurrentLine>, mut commands: Commands, voices: Query<&Voicing>) {
    if let Ok(voicing) = voices.get(gone.entity) {
        commands.entity(voicing.sound).try_despawn();
    }
    commands.entity(gone.entity).try_remove::<Utterance>();
}

fn announce_start(
    started: On<Add, SoundProgress>,
    mut commands: Commands,
    voices: Query<&LineVoice>,
    mut conversations: Query<(&mut Voicing, &mut Utterance, Has<PlayerConversation>)>,
    mut backlog: ResMut<Backlog>,
) {
    if let Ok(voice) = voices.get(started.entity)
        && let Ok((mut voicing, mut utterance, has_player)) =
            conversations.get_mut(voice.conversation)
    {
        voicing.audible = true;
        utterance.played = Some(0.0);
        debug!("the clip of `{}` began", voice.line);
        if has_player {
            backlog.note_voice(voice.line.clone());
        }
        let notice = VoiceStarted {
            conversation: voice.conversation,
            turn: voice.turn,
            line: voice.line.clone(),
        };
        announce_later(&mut commands, notice);
    }
}

fn announce_end(
    gone: On<Remove, LineVoice>,
    mut commands: Commands,
    voices: Query<(&LineVoice, Option<&Ending>, Has<SoundProgress>)>,
) {
    let sound = gone.entity;
    let Ok((voice, ending, started)) = voices.get(sound) else {
        return;
    };
    let ended = VoiceEnded {
        conversation: voice.conversation,
        turn: voice.turn,
        line: voice.line.clone(),
        finished: matches!(ending, Some(Ending(SoundEnd::Finished))),
    };
    commands.queue(move |world: &mut World| {
        let advances = world.resource::<VoiceSettings>().advance_on_end && ended.finished;
        if let Ok(mut scope) = world.get_entity_mut(ended.conversation)
            && scope.get::<Voicing>().is_some_and(|now| now.sound == sound)
        {
            if let Some(mut utterance) = scope.get_mut::<Utterance>() {
                utterance.played = started.then_some(1.0);
            }
            let has_player = scope.contains::<PlayerConversation>();
            scope.remove::<Voicing>();
            if advances && has_player {
                world.trigger(AdvanceLine::new(ended.turn));
            }
        }
        if started {
            announce(world, ended);
        }
    });
}

fn replay(replay: On<ReplayVoice>, mut commands: Commands, earlier: Query<Entity, With<Replay>>) {
    for sound in &earlier {
        commands.entity(sound).try_despawn();
    }
    if let Some(line) = &replay.0 {
        commands.spawn((Name::new("Voice replay"), StorySound::line(line), Replay));
    }
}

fn follow_lines(
    mut lines: Query<(&mut Utterance, Option<&Voicing>), Without<Suspended>>,
    sounds: Query<&SoundProgress>,
    time: Res<Time<Real>>,
) {
    for (mut utterance, voicing) in &mut lines {
        match voicing.map(|voicing| sounds.get(voicing.sound)) {
            Some(Ok(clip)) if !clip.length.is_zero() => {
                utterance.played = Some(clip.position.div_duration_f32(clip.length));
            }
            Some(_) => {}
            None => utterance.silent_for += frame_length(&time).as_secs_f32(),
        }
    }
}
