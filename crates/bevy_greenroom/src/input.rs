//! Buttons. What a press means is the same whether leafwing-input-manager or the game reports it.

#[cfg(feature = "input")]
mod bindings;
#[cfg(feature = "input")]
mod button_names;
mod buttons;
mod presses;
#[cfg(feature = "sequence")]
mod sequences;
#[cfg(feature = "input")]
mod state;

#[cfg(feature = "input")]
pub use bindings::DialogueInputPlugin;
pub use buttons::DialogueButtons;

use crate::{
    frame::sets::GreenroomSystems,
    hold::{Hold, hold},
};
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Turns the [`DialogueButtons`] that a game reports into requests.
///
/// It is for a game with an input library of its own, and is not among the
/// [`GreenroomPlugins`](crate::GreenroomPlugins).
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DialogueButtonsPlugin;

impl Plugin for DialogueButtonsPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<DialogueButtons>()
            .init_resource::<presses::SkipHeld>()
            .add_systems(
                PreUpdate,
                (
                    release_press,
                    presses::act,
                    presses::hold_to_skip,
                    presses::reply_on_the_move,
                    #[cfg(feature = "sequence")]
                    (sequences::hold_to_skip, sequences::look_around)
                        .chain()
                        .run_if(resource_exists::<crate::film::sequence::SequencePicture>),
                    buttons::age,
                )
                    .chain()
                    .in_set(Pressing)
                    .in_set(GreenroomSystems::Input),
            );
    }
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Pressing;

/// What the player can do in and around a conversation.
///
/// To rebind, change the `InputMap<DialogueAction>` component, or spawn your own in `Startup`.
#[cfg_attr(feature = "input", derive(leafwing_input_manager::Actionlike))]
#[derive(Reflect, Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DialogueAction {
    /// Talk to the nearest [`Talkable`](crate::Talkable).
    Talk,
    /// Show the rest of the line, or go on from it.
    Advance,
    /// Take the highlighted option.
    Select,
    /// Highlight the option above.
    Previous,
    /// Highlight the option below.
    Next,
    /// Take the option with this number, counting the available ones from 1.
    Number(u8),
    /// Lower a setting, or cross to the left of the wheel.
    Left,
    /// Raise a setting, or cross to the right of the wheel.
    Right,
    /// Point at an option on the wheel.
    #[cfg_attr(feature = "input", actionlike(DualAxis))]
    Aim,
    /// Close a panel, or think again about a weighty option.
    Back,
    /// Turn auto mode on or off.
    Auto,
    /// Skip this line. Held, skip to the next choice, or the sequence that is playing.
    Skip,
    /// Skip the lines that have been read before.
    SkipRead,
    /// Open or close the backlog.
    Backlog,
    /// Open or close the settings.
    Settings,
    /// Like `Number`, but only while walking and talking, when the stick is in use.
    Reply(u8),
    /// Look around in a sequence that allows it, as fast as the stick leans.
    #[cfg_attr(feature = "input", actionlike(DualAxis))]
    LookStick,
    /// The same, by the pixels that the mouse has moved.
    #[cfg_attr(feature = "input", actionlike(DualAxis))]
    LookMouse,
    /// Type at a menu, where a game allows that.
    Type,
}

/// A scope that holds input until a button that we acted on is let go, so that the press which ends
/// a conversation does not also make the player jump.
#[derive(Component)]
pub struct SpentPress(DialogueAction);

/// A run condition: false while a button that Greenroom has acted on is still down.
///
/// With it, the Escape that closes the backlog does not also open the game's menu.
///
/// ```
/// # use bevy::{input::common_conditions::input_just_pressed, prelude::*};
/// # use bevy_greenroom::press_is_free;
/// # fn toggle_menu() {}
/// let is_asked = input_just_pressed(KeyCode::Escape);
/// App::new().add_systems(Update, toggle_menu.run_if(is_asked).run_if(press_is_free));
/// ```
pub fn press_is_free(spent: Query<(), With<SpentPress>>) -> bool {
    spent.is_empty()
}

fn spend(commands: &mut Commands, action: DialogueAction) {
    let scope = commands.spawn((Name::new("Spent press"), SpentPress(action)));
    let scope = scope.id();
    commands.spawn(hold(scope, Hold::Input));
}

fn release_press(
    mut commands: Commands,
    presses: Query<(Entity, &SpentPress)>,
    buttons: buttons::Buttons,
) {
    for (scope, &SpentPress(action)) in &presses {
        if !buttons.is_down(action) {
            commands.entity(scope).despawn();
        }
    }
}
