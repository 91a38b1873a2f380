//! The plain box, in bevy_ui. It reads only the public components and triggers the public requests.

mod access;
mod arrow;
mod backlog;
mod bubbles;
mod controls;
mod dialogue_box;
mod effects;
mod fallback;
mod icons;
mod inline;
mod layout;
mod letters;
mod look;
mod name_plate;
mod options;
mod page;
mod panel;
mod parts;
mod portrait;
mod prompt;
mod roll;
mod scroll;
#[cfg(feature = "sequence")]
mod sequence;
mod settings;
mod sounds;
mod story_errors;
mod text_entry;
mod theme;
mod toasts;
mod toolbar;
mod wheel;
mod words;

pub use bubbles::SpeechBubble;
pub use dialogue_box::DialogueBox;
pub use effects::{Letter, LetterEffectAppExt};
pub use story_errors::ShowStoryErrors;
pub use theme::{DialogueTheme, LoadTheme, OptionLayout, SpeakerTheme, ThemeChoices, Typeface};

use crate::frame::sets::GreenroomSystems;
use bevy::{prelude::*, ui::UiSystems};

/// Draws the dialogue box, its backlog and settings, the talk prompt, speech bubbles, what sequences
/// put on screen and, in development, the story's errors.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DialogueUiPlugin;

impl Plugin for DialogueUiPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<ShowStoryErrors>()
            .init_resource::<look::Look>()
            .init_resource::<effects::LetterEffects>()
            .add_plugins((theme::plugin, access::plugin, panel::plugin, toasts::plugin))
            .add_plugins((fallback::plugin, text_entry::plugin))
            .add_observer(controls::activate)
            .add_observer(parts::redraw)
            .add_systems(
                PreUpdate,
                (access::click, controls::point)
                    .chain()
                    .after(UiSystems::Focus)
                    .after(GreenroomSystems::Sense)
                    .before(GreenroomSystems::Input),
            )
            .add_systems(
                Update,
                (
                    (theme::load_chosen, theme::adopt_loaded, look::derive).chain(),
                    layout::reserve_regions,
                    dialogue_box::rebuild,
                    panel::rebuild,
                    page::type_out,
                    page::place_anchored,
                    (wheel::share_order, wheel::follow_aim).chain(),
                    options::highlight,
                    options::run_timer,
                    wheel::show_full_line,
                    toolbar::light_up,
                    controls::show_highlight,
                    access::follow_highlight,
                    (scroll::scroll, icons::hide_clipped).chain(),
                    toasts::expire,
                    (prompt::show, bubbles::rebuild, bubbles::run_timer).chain(),
                    #[cfg(feature = "sequence")]
                    (sequence::rebuild, sequence::animate)
                        .chain()
                        .run_if(resource_exists::<crate::film::sequence::SequencePicture>),
                    (letters::animate, letters::outline_new_text).chain(),
                    (
                        #[cfg(feature = "voice")]
                        sounds::preload,
                        sounds::play,
                    )
                        .chain(),
                    story_errors::show,
                )
                    .chain()
                    .in_set(GreenroomSystems::Present),
            )
            .add_systems(
                PostUpdate,
                bubbles::place
                    .after(GreenroomSystems::CameraPose)
                    .after(bevy::camera::CameraUpdateSystems)
                    .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate)
                    .before(UiSystems::Layout)
                    .ambiguous_with_all(),
            )
            .add_systems(
                PostUpdate,
                letters::redraw
                    .in_set(UiSystems::PostLayout)
                    .after(bevy::ui::widget::text_system)
                    .ambiguous_with_all(),
            )
            // It needs the pose that the frame was drawn with.
            .add_systems(Last, arrow::point.ambiguous_with_all());
    }

    fn finish(&self, app: &mut App) {
        theme::add_built_in_fonts(app.world_mut());
    }
}
