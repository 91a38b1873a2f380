//! Branching dialogue for Bevy that films itself.
//!
//! A conversation that starts on a `Stage` is cut like a film. Anywhere else, the same conversation
//! gets a plain dialogue box.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_greenroom::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GreenroomPlugins::new("baker.yarn")))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn((Camera3d::default(), StoryCamera, Transform::from_xyz(0.0, 4.0, 8.0)));
//!         commands.spawn((Actor::new("Player"), PlayerActor));
//!         let beside = Transform::from_xyz(1.5, 0.0, 0.0);
//!         commands.spawn((Actor::new("Baker"), Talkable::new("BakerMorning"), beside));
//!         commands.spawn(Stage::default()); // without this, the same talk plays in the plain box
//!     })
//!     .add_observer(|ended: On<ConversationEnded>| info!("{}: {:?}", ended.talk, ended.reason))
//!     .run();
//! ```
//!
//! # Talking to the story
//!
//! **Requests** are imperative and are triggered: [`StartConversation`], [`AdvanceLine`],
//! [`ChooseOption`], [`EndConversation`], [`SaveStory`]. **Notices** are in the past tense, and reach
//! both observers and message readers: [`ConversationStarted`], [`LineChanged`], [`ChoicesOffered`],
//! [`ConversationEnded`]. [`Facts`] are the state that both sides read and write, and
//! [`StoryAppExt`] lets the story call the game's systems.
//!
//! # Staying out of the way
//!
//! Whatever a conversation takes is a [`Hold`] that dies with its entity. A game needs one line:
//!
//! ```
//! # use {bevy::prelude::*, bevy_greenroom::prelude::*};
//! # fn walk() {}
//! App::new().add_systems(Update, walk.run_if(input_is_free));
//! ```
//!
//! [`testing`] plays all of it without a window.

mod acting;
mod actor;
mod audio;
mod conversation;
#[cfg(feature = "stage")]
mod film;
mod frame;
mod hold;
#[cfg(feature = "input")]
mod input;
mod inspection;
mod plugins;
pub mod prelude;
mod reading;
mod save;
mod story;
pub mod testing;
mod town;
#[cfg(feature = "ui")]
mod ui;

pub use acting::movement::{InSequence, MoveIntent, MovementPlugin, OwnMover, ReportArrival};
#[cfg(feature = "performer")]
pub use acting::performer::{
    AfterStep, Fidget, Perform, Performance, Performer, PerformerClips, PerformerPlugin,
    PerformerStep, Performing, Stance, StepEnd, StepEnded, StepStarted,
};
pub use acting::sight::{SeeThrough, SightAppExt, SightLine};
pub use acting::{Acting, ActingPlugin, Facing, Manner, MannerVariant, PlayerApproached};
pub use actor::{
    Actor, ActorPlugin, AtStation, DoubleOf, Eyes, Forward, PlayerActor, Prompt, Roaming,
    StoodInBy, TalkButtonLabel, TalkTarget, TalkToNearest, Talkable, eye_position,
};
#[cfg(feature = "voice")]
pub use audio::mixer::{CapturedSound, MixerPlugin};
pub use audio::sound::{
    EndSound, MusicDucking, SoundCaptioned, SoundEnd, SoundEnded, SoundListener, SoundMix,
    SoundOutput, SoundPlugin, SoundProgress, SoundSettings, SoundSource, StorySound,
};
pub use audio::viseme::Viseme;
#[cfg(feature = "voice")]
pub use audio::voice::MouthMorphs;
pub use audio::voice::{
    Mouth, ReplayVoice, TextBlips, VoiceEnded, VoiceFolder, VoicePlugin, VoiceSettings,
    VoiceStarted, Voicing,
};
pub use conversation::bindings::{
    Argument, ArgumentContext, Arguments, BlockingCall, CommandCall, FunctionInput, FunctionOutput,
    StoryAppExt,
};
pub use conversation::{
    ActionReached, AdvanceLine, Background, CheckRolled, Choice, ChoiceMade, ChoicesOffered,
    ChooseOption, Conversation, ConversationEnded, ConversationInterrupted, ConversationSettings,
    ConversationStarted, CurrentChoices, CurrentLine, DismissActor, EndConversation, EndReason,
    InterruptConversation, InterruptionCause, LineChanged, LineEventReached, News, Participant,
    Participants, PausedConversation, PlayerConversation, RefusalReason, Remembered,
    ResumeConversation, SavedTask, SpokenLine, StartConversation, StartRefused,
    SuspendConversation, Suspended, Turn, has_news,
};
#[cfg(feature = "sequence")]
pub use film::sequence::{
    LookAround, PlaySequence, PlayingSequence, ResumeSequence, SequenceEnd, SequenceEnded,
    SequenceEventReached, SequencePicture, SequencePlugin, SequenceSettings, SequenceStarted,
    SkipSequence, StopSequence, SuspendSequence, looking_is_free,
};
#[cfg(feature = "stage")]
pub use film::stage::{
    CameraMode, CameraSlot, CustomShotChooser, CustomStyle, DoubleAppExt, Mark, MarkRole,
    NotStaged, OnStage, RigCamera, Stage, StageGizmos, StageLive, StagePlugin, StageReserved,
    StageStyle, StagedShot, Staging, StagingSettings,
};
pub use frame::screen::ReservedRegion;
pub use frame::sets::GreenroomSystems;
/// The shot solver and the director, for a game that chooses its own shots.
#[cfg(feature = "stage")]
pub use greenroom_framing as framing;
/// Waypoints, timetables and places, as [`Whereabouts`] gives them.
#[cfg(feature = "schedule")]
pub use greenroom_schedule as timetable;
#[cfg(feature = "schedule")]
pub use greenroom_schedule::{ClockDuration, ClockTime, TimeOfDay};
/// Sequences and their playheads, as [`PlayingSequence`] gives them.
#[cfg(feature = "sequence")]
pub use greenroom_sequence as timeline;
/// The story itself: its graph, text, diagnostics and saves.
pub use greenroom_story as script;
pub use greenroom_story::bark::{Priority as BarkPriority, Refusal as BarkRefusal};
pub use greenroom_story::{Locale, Save, Value};
pub use hold::{
    ActorHeld, CameraHeld, Held, Hold, HoldPlugin, Hud, InputHeld, StoryCamera, camera_is_free,
    input_is_free,
};
#[cfg(feature = "input")]
pub use input::{DialogueAction, DialogueInputPlugin};
pub use inspection::InspectionPlugin;
pub use plugins::{ConversationPlugin, GreenroomPlugins};
pub use reading::{
    AcceptRoll, Backlog, BacklogEntry, BacklogKind, CurrentRoll, LinesSkipped, MissingTranslations,
    Navigate, OpenPanel, Panel, PressTaken, ReadLines, ReadingSettings, Reroll, Reveal, Selection,
    SkipLines, Skipping, TogglePanel,
};
pub use save::{
    RestoreStory, SaveAppExt, SaveFailed, SavePlugin, SaveStory, StoryRestored, StorySaved,
};
pub use story::{
    ActiveStory, FactChanged, Facts, LoadStory, ResetStory, StoryChanged, StoryPlugin, StoryStatus,
    TextLocale, UnloadStory,
};
pub use town::bark::{
    BarkEnded, BarkPlugin, BarkQueued, BarkRefused, BarkSettings, BarkStarted, Barking, Barks,
    Greets, PlayBark,
};
#[cfg(feature = "schedule")]
pub use town::schedule::{
    ActivityChanged, ActorArrived, ActorDeparted, Area, AreaEntered, AreaLeft, SaveWaypoints,
    ScheduleAppExt, SchedulePlugin, ScheduleSystems, Scheduled, SpawnCall, WaypointMarker,
    WaypointsSaved, Whereabouts, WorldClock,
};
#[cfg(feature = "ui")]
pub use ui::{
    DialogueBox, DialogueTheme, DialogueUiPlugin, LoadTheme, OptionLayout, ShowStoryErrors,
    SpeakerTheme, SpeechBubble, Typeface,
};

// Plumbing for Greenroom's own editor and tests, which may change in any release.
#[cfg(feature = "voice")]
#[doc(hidden)]
pub use audio::mixer::LoadedClips;
#[cfg(feature = "stage")]
#[doc(hidden)]
pub use film::stage::{FilledIn, StagePreview};
#[doc(hidden)]
pub use {actor::yaw, story::DraftStoryFile};

/// Keeps the extension traits ours, so that a release can add methods to them.
mod sealed {
    pub trait OnlyApp {}
    impl OnlyApp for bevy::app::App {}
}
