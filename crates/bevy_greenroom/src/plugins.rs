//! The plugin group.

use crate::{
    acting::ActingPlugin, actor::ActorPlugin, conversation, hold::HoldPlugin, reading,
    save::SavePlugin, story::StoryPlugin,
};
use bevy::{app::PluginGroupBuilder, asset::AssetPath, prelude::*};

/// Starts, plays and ends conversations, and sends their notices.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct ConversationPlugin;

impl Plugin for ConversationPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((conversation::plugin, reading::plugin));
    }
}

/// All of Greenroom. Add it after `DefaultPlugins`.
///
/// The story, conversation, hold and actor plugins are its core. Any other can be disabled and
/// replaced: `GreenroomPlugins::new(path).build().disable::<DialogueUiPlugin>()`.
///
/// The default has no story until a [`LoadStory`](crate::LoadStory) request.
#[derive(Debug, Default)]
pub struct GreenroomPlugins {
    story: Option<AssetPath<'static>>,
}

impl GreenroomPlugins {
    /// Loads this `.story.ron`, `.yarn`, `.yarnproject` or `.flow.ron` asset at the start.
    pub fn new(story: impl Into<AssetPath<'static>>) -> Self {
        Self {
            story: Some(story.into()),
        }
    }
}

impl PluginGroup for GreenroomPlugins {
    fn build(self) -> PluginGroupBuilder {
        let group = PluginGroupBuilder::start::<Self>()
            .add(StoryPlugin { path: self.story })
            .add(ConversationPlugin)
            .add(HoldPlugin)
            .add(ActorPlugin)
            .add(ActingPlugin)
            .add(crate::acting::movement::MovementPlugin)
            .add(crate::town::bark::BarkPlugin)
            .add(SavePlugin)
            .add(crate::audio::sound::SoundPlugin)
            .add(crate::audio::voice::VoicePlugin);
        #[cfg(feature = "voice")]
        let group = group.add(crate::audio::mixer::MixerPlugin);
        #[cfg(feature = "performer")]
        let group = group.add(crate::acting::performer::PerformerPlugin);
        #[cfg(feature = "expressive")]
        let group = group.add(crate::acting::expressive::ExpressivePlugin);
        #[cfg(feature = "schedule")]
        let group = group.add(crate::town::schedule::SchedulePlugin);
        #[cfg(feature = "improvise")]
        let group = group.add(crate::improvising::ImprovisePlugin);
        #[cfg(feature = "input")]
        let group = group.add(crate::input::DialogueInputPlugin);
        #[cfg(feature = "stage")]
        let group = group.add(crate::film::stage::StagePlugin);
        #[cfg(feature = "sequence")]
        let group = group.add(crate::film::sequence::SequencePlugin);
        #[cfg(feature = "ui")]
        let group = group.add(crate::ui::DialogueUiPlugin);
        group
    }
}
