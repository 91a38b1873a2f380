//! Showing settings and state to inspectors.

use crate::{
    acting::movement::{InSequence, MoveIntent},
    audio::{
        sound::{MusicDucking, SoundMix, SoundOutput, SoundProgress, SoundSettings, StorySound},
        voice::{VoiceFolder, VoiceSettings, Voicing},
    },
    conversation::{
        Background, ConversationSettings, CurrentChoices, CurrentLine, PlayerConversation,
        Suspended,
    },
    hold::{ActorHeld, CameraHeld, Held, Hold, InputHeld},
    reading::{OpenPanel, ReadingSettings, Selection, Skipping},
    story::TextLocale,
    town::bark::BarkSettings,
};
use bevy::{ecs::reflect::ReflectResource, prelude::*, reflect::Reflectable};

/// Lets an inspector, or Bevy's remote protocol, see Greenroom's settings and running state.
///
/// It is not among the [`GreenroomPlugins`](crate::GreenroomPlugins), because a scene that is
/// saved from the whole world takes whatever is reflected. A saved [`Hold`] would never let go.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::InspectionPlugin};
/// App::new().add_plugins(InspectionPlugin::default());
/// ```
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct InspectionPlugin;

impl Plugin for InspectionPlugin {
    fn build(&self, app: &mut App) {
        resource::<ConversationSettings>(app);
        resource::<ReadingSettings>(app);
        resource::<SoundSettings>(app);
        resource::<SoundOutput>(app);
        resource::<MusicDucking>(app);
        resource::<VoiceSettings>(app);
        resource::<VoiceFolder>(app);
        resource::<BarkSettings>(app);
        resource::<TextLocale>(app);
        resource::<Held>(app);
        resource::<crate::frame::frame_time::StoryPaused>(app);
        resource::<crate::acting::movement::MovementSettings>(app);
        resource::<crate::reading::ButtonLabels>(app);
        component::<Hold>(app);
        component::<InputHeld>(app);
        component::<CameraHeld>(app);
        component::<ActorHeld>(app);
        component::<PlayerConversation>(app);
        component::<Suspended>(app);
        component::<Background>(app);
        component::<CurrentLine>(app);
        component::<CurrentChoices>(app);
        component::<Selection>(app);
        component::<Skipping>(app);
        component::<OpenPanel>(app);
        component::<MoveIntent>(app);
        component::<InSequence>(app);
        component::<StorySound>(app);
        component::<SoundMix>(app);
        component::<SoundProgress>(app);
        component::<Voicing>(app);
        #[cfg(feature = "performer")]
        component::<crate::acting::performer::Performing>(app);
        #[cfg(feature = "schedule")]
        resource::<crate::town::schedule::WorldClock>(app);
        #[cfg(feature = "sequence")]
        resource::<crate::film::sequence::SequenceSettings>(app);
        #[cfg(feature = "sequence")]
        resource::<crate::film::sequence::SequencePicture>(app);
        #[cfg(feature = "stage")]
        resource::<crate::film::settings::StagingSettings>(app);
        #[cfg(feature = "ui")]
        resource::<crate::ui::ShowStoryErrors>(app);
    }
}

fn resource<R: Resource + Reflectable + FromReflect>(app: &mut App) {
    component::<R>(app);
    app.register_type_data::<R, ReflectResource>();
}

fn component<C: Component + Reflectable + FromReflect>(app: &mut App) {
    app.register_type::<C>()
        .register_type_data::<C, ReflectComponent>();
}
