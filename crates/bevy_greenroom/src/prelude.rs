//! Nearly every name of 0.1. None of it clashes with Bevy's prelude; beside other crates', use
//! [`essentials`](crate::essentials).
//!
//! The list is fixed, since a new name could clash with one that a game already imports. Later
//! additions go in the module of their subject.

#[doc(no_inline)]
pub use crate::{
    AcceptRoll, Acting, ActingPlugin, ActionReached, ActiveStory, Actor, ActorHeld, ActorPlugin,
    AdvanceLine, AtStation, Background, Backlog, BacklogEntry, BacklogKind, BarkEnded, BarkPlugin,
    BarkPriority, BarkQueued, BarkRefusal, BarkRefused, BarkSettings, BarkStarted, Barking, Barks,
    BlockingCall, CameraHeld, CheckRolled, Choice, ChoiceMade, ChoicesOffered, ChooseOption,
    CommandCall, Conversation, ConversationEnded, ConversationInterrupted, ConversationPlugin,
    ConversationSettings, ConversationStarted, CurrentChoices, CurrentLine, CurrentRoll,
    DismissActor, DoubleOf, EndConversation, EndReason, EndSound, Eyes, Facing, FactChanged, Facts,
    Forward, GreenroomPlugins, GreenroomSystems, Greets, Held, Hold, HoldPlugin, Hud, InSequence,
    InputHeld, InterruptConversation, InterruptionCause, LineChanged, LineEventReached,
    LinesSkipped, LoadStory, Locale, Manner, MannerVariant, MissingTranslations, Mouth, MoveIntent,
    MovementPlugin, MusicDucking, Navigate, News, OpenPanel, OwnMover, Panel, Participant,
    Participants, PausedConversation, PlayBark, PlayerActor, PlayerApproached, PlayerConversation,
    PressTaken, Prompt, ReadLines, ReadingSettings, RefusalReason, Remembered, ReplayVoice,
    ReportArrival, Reroll, ReservedRegion, ResetStory, RestoreStory, ResumeConversation, Reveal,
    Roaming, Save, SaveAppExt, SaveFailed, SavePlugin, SaveStory, SeeThrough, Selection,
    SightAppExt, SightLine, SkipLines, Skipping, SoundCaptioned, SoundEnd, SoundEnded,
    SoundListener, SoundMix, SoundOutput, SoundPlugin, SoundProgress, SoundSettings, SoundSource,
    SpokenLine, StartConversation, StartRefused, StoodInBy, StoryAppExt, StoryCamera, StoryChanged,
    StoryPlugin, StoryRestored, StorySaved, StorySound, StoryStatus, SuspendConversation,
    Suspended, TalkButtonLabel, TalkTarget, TalkToNearest, Talkable, TextBlips, TextLocale,
    TogglePanel, Turn, UnloadStory, Value, Viseme, VoiceEnded, VoiceFolder, VoicePlugin,
    VoiceSettings, VoiceStarted, Voicing, camera_is_free, eye_position, has_news, input_is_free,
};
#[cfg(feature = "schedule")]
#[doc(no_inline)]
pub use crate::{
    ActivityChanged, ActorArrived, ActorDeparted, Area, AreaEntered, AreaLeft, ClockDuration,
    ClockTime, SaveWaypoints, ScheduleAppExt, SchedulePlugin, ScheduleSystems, Scheduled,
    SpawnCall, TimeOfDay, WaypointMarker, WaypointsSaved, Whereabouts, WorldClock,
};
#[cfg(feature = "performer")]
#[doc(no_inline)]
pub use crate::{
    AfterStep, Fidget, Perform, Performance, Performer, PerformerClips, PerformerPlugin,
    PerformerStep, Performing, Stance, StepEnd, StepEnded, StepStarted,
};
#[cfg(feature = "stage")]
#[doc(no_inline)]
pub use crate::{
    CameraMode, CameraSlot, CustomShotChooser, CustomStyle, DoubleAppExt, Mark, MarkRole,
    NotStaged, OnStage, RigCamera, Stage, StageGizmos, StageLive, StagePlugin, StageReserved,
    StageStyle, StagedShot, Staging, StagingSettings,
};
#[cfg(feature = "voice")]
#[doc(no_inline)]
pub use crate::{CapturedSound, MixerPlugin, MouthMorphs};
#[cfg(feature = "input")]
#[doc(no_inline)]
pub use crate::{DialogueAction, DialogueInputPlugin};
#[cfg(feature = "ui")]
#[doc(no_inline)]
pub use crate::{
    DialogueBox, DialogueTheme, DialogueUiPlugin, LoadTheme, OptionLayout, ShowStoryErrors,
    SpeakerTheme, SpeechBubble, Typeface,
};
#[cfg(feature = "sequence")]
#[doc(no_inline)]
pub use crate::{
    LookAround, PlaySequence, PlayingSequence, ResumeSequence, SequenceEnd, SequenceEnded,
    SequenceEventReached, SequencePicture, SequencePlugin, SequenceSettings, SequenceStarted,
    SkipSequence, StopSequence, SuspendSequence, looking_is_free,
};
