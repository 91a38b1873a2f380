//! A game imports the prelude with a glob, beside Bevy's and its own. A name that the prelude lost
//! would be missing, and one that it gained could clash.

use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use std::collections::BTreeSet;

macro_rules! names {
    ($($name:ident)*) => {
        $(use $name as _;)*
        const NAMES: &[&str] = &[$(stringify!($name)),*];
    };
}

names! {
    AcceptRoll Acting ActingPlugin ActionReached ActiveStory ActivityChanged Actor ActorArrived ActorDeparted ActorHeld
    ActorPlugin AdvanceLine AfterStep Area AreaEntered AreaLeft AtStation Background Backlog BacklogEntry BacklogKind
    BarkEnded BarkPlugin BarkPriority BarkQueued BarkRefusal BarkRefused BarkSettings BarkStarted Barking Barks
    BlockingCall CameraHeld CameraMode CameraSlot CapturedSound CheckRolled Choice ChoiceMade ChoicesOffered
    ChooseOption ClockDuration ClockTime CommandCall Conversation ConversationEnded ConversationInterrupted
    ConversationPlugin ConversationSettings ConversationStarted CurrentChoices CurrentLine CurrentRoll CustomShotChooser
    CustomStyle DialogueAction DialogueBox DialogueInputPlugin DialogueTheme DialogueUiPlugin DismissActor DoubleAppExt
    DoubleOf EndConversation EndReason EndSound Eyes Facing FactChanged Facts Fidget Forward GreenroomPlugins
    GreenroomSystems Greets Held Hold HoldPlugin Hud InSequence InputHeld InterruptConversation InterruptionCause
    LineChanged LineEventReached LinesSkipped LoadStory LoadTheme Locale LookAround Manner MannerVariant Mark MarkRole
    MissingTranslations MixerPlugin Mouth MouthMorphs MoveIntent MovementPlugin MusicDucking Navigate News NotStaged
    OnStage OpenPanel OptionLayout OwnMover Panel Participant Participants PausedConversation Perform Performance
    Performer PerformerClips PerformerPlugin PerformerStep Performing PlayBark PlaySequence PlayerActor PlayerApproached
    PlayerConversation PlayingSequence PressTaken Prompt ReadLines ReadingSettings RefusalReason Remembered ReplayVoice
    ReportArrival Reroll ReservedRegion ResetStory RestoreStory ResumeConversation ResumeSequence Reveal RigCamera
    Roaming Save SaveAppExt SaveFailed SavePlugin SaveStory SaveWaypoints ScheduleAppExt SchedulePlugin ScheduleSystems
    Scheduled SeeThrough Selection SequenceEnd SequenceEnded SequenceEventReached SequencePicture SequencePlugin
    SequenceSettings SequenceStarted ShowStoryErrors SightAppExt SightLine SkipLines SkipSequence Skipping
    SoundCaptioned SoundEnd SoundEnded SoundListener SoundMix SoundOutput SoundPlugin SoundProgress SoundSettings
    SoundSource SpawnCall SpeakerTheme SpeechBubble SpokenLine Stage StageGizmos StageLive StagePlugin StageReserved
    StageStyle StagedShot Staging StagingSettings Stance StartConversation StartRefused StepEnd StepEnded StepStarted
    StoodInBy StopSequence StoryAppExt StoryCamera StoryChanged StoryPlugin StoryRestored StorySaved StorySound
    StoryStatus SuspendConversation SuspendSequence Suspended TalkButtonLabel TalkTarget TalkToNearest Talkable
    TextBlips TextLocale TimeOfDay TogglePanel Turn Typeface UnloadStory Value Viseme VoiceEnded VoiceFolder VoicePlugin
    VoiceSettings VoiceStarted Voicing WaypointMarker WaypointsSaved Whereabouts WorldClock camera_is_free eye_position
    has_news input_is_free looking_is_free
}

/// No program can list what a glob brings, so this reads the source.
#[test]
fn the_prelude_gains_no_name() {
    let source = std::fs::read_to_string("../bevy_greenroom/src/prelude.rs").unwrap();
    let mut exported = BTreeSet::new();
    for item in source.split("\npub ").skip(1) {
        let paths = item
            .strip_prefix("use ")
            .expect("the prelude only re-exports")
            .split(';')
            .next()
            .unwrap();
        let last_words = paths.split(',').filter_map(|path| {
            path.rsplit([':', '{', '}', ' ', '\r', '\n'])
                .find(|word| !word.is_empty())
        });
        exported.extend(last_words);
    }
    assert_eq!(exported, BTreeSet::from_iter(NAMES.iter().copied()));
}
