//! Buttons, through leafwing-input-manager. A game with its own input disables [`DialogueInputPlugin`]
//! and triggers the requests itself.

mod button_names;
mod presses;
#[cfg(feature = "sequence")]
mod sequences;
mod state;

use crate::{
    frame::sets::GreenroomSystems,
    hold::{Hold, hold},
};
use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};
use serde::{Deserialize, Serialize};

/// Turns [`DialogueAction`]s into requests.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DialogueInputPlugin;

impl Plugin for DialogueInputPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins(state::plugin)
            .init_resource::<button_names::ButtonNames>()
            .init_resource::<presses::SkipHeld>()
            .add_systems(PostStartup, spawn_default_bindings)
            .add_systems(
                PreUpdate,
                (
                    release_press,
                    presses::act,
                    presses::hold_to_skip,
                    presses::reply_on_the_move,
                    button_names::follow,
                    #[cfg(feature = "sequence")]
                    (sequences::hold_to_skip, sequences::look_around)
                        .chain()
                        .run_if(resource_exists::<crate::film::sequence::SequencePicture>),
                )
                    .chain()
                    .in_set(GreenroomSystems::Input)
                    .after(InputManagerSystem::ManualControl),
            );
    }
}

/// What the player can do in and around a conversation.
///
/// To rebind, change the `InputMap<DialogueAction>` component, or spawn your own in `Startup`.
#[derive(Actionlike, Reflect, Serialize, Deserialize, Debug, Clone, Copy, PartialEq, Eq, Hash)]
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
    #[actionlike(DualAxis)]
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
    #[actionlike(DualAxis)]
    LookStick,
    /// The same, by the pixels that the mouse has moved.
    #[actionlike(DualAxis)]
    LookMouse,
}

impl DialogueAction {
    /// The bindings that are used unless the game spawns its own.
    pub fn default_bindings() -> InputMap<Self> {
        use KeyCode::*;
        let mut map = InputMap::default()
            .with_one_to_many(Self::Talk, [KeyE, Enter])
            .with_one_to_many(Self::Advance, [KeyE, Enter, Space])
            .with_one_to_many(Self::Select, [KeyE, Enter, Space])
            .with_one_to_many(Self::Previous, [ArrowUp, KeyW])
            .with_one_to_many(Self::Next, [ArrowDown, KeyS])
            .with(Self::Advance, MouseButton::Left)
            .with(Self::Talk, GamepadButton::South)
            .with(Self::Advance, GamepadButton::South)
            .with(Self::Select, GamepadButton::South)
            .with(Self::Previous, GamepadButton::DPadUp)
            .with(Self::Next, GamepadButton::DPadDown)
            .with(
                Self::Previous,
                GamepadControlDirection::LEFT_UP.threshold(0.5),
            )
            .with(
                Self::Next,
                GamepadControlDirection::LEFT_DOWN.threshold(0.5),
            );
        for (action, key, button) in [
            (Self::Left, ArrowLeft, GamepadButton::DPadLeft),
            (Self::Right, ArrowRight, GamepadButton::DPadRight),
            (Self::Back, Escape, GamepadButton::East),
            (Self::Auto, KeyF, GamepadButton::North),
            (Self::Skip, KeyX, GamepadButton::RightTrigger),
            (Self::SkipRead, KeyR, GamepadButton::West),
            (Self::Backlog, KeyL, GamepadButton::LeftTrigger),
            (Self::Settings, KeyO, GamepadButton::Select),
        ] {
            map.insert(action, key).insert(action, button);
        }
        map.insert(Self::Left, KeyA)
            .insert(Self::Right, KeyD)
            .insert(
                Self::Left,
                GamepadControlDirection::LEFT_LEFT.threshold(0.5),
            )
            .insert(
                Self::Right,
                GamepadControlDirection::LEFT_RIGHT.threshold(0.5),
            )
            .insert_dual_axis(Self::Aim, GamepadStick::LEFT)
            .insert_dual_axis(Self::LookStick, GamepadStick::RIGHT)
            .insert_dual_axis(Self::LookMouse, MouseMove::default().inverted_y());
        let pad = [
            GamepadButton::DPadUp,
            GamepadButton::DPadRight,
            GamepadButton::DPadDown,
            GamepadButton::DPadLeft,
        ];
        for (number, button) in (1..).zip(pad) {
            map.insert(Self::Reply(number), button);
        }
        let digits = [
            Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
        ];
        for (number, key) in (1..).zip(digits) {
            map.insert(Self::Number(number), key);
        }
        map
    }
}

/// A scope that holds input until a button that we acted on is let go, so that the press which ends
/// a conversation does not also make the player jump.
#[derive(Component)]
struct SpentPress(DialogueAction);

fn spend(commands: &mut Commands, action: DialogueAction) {
    let scope = commands.spawn((Name::new("Spent press"), SpentPress(action)));
    let scope = scope.id();
    commands.spawn(hold(scope, Hold::Input));
}

fn spawn_default_bindings(mut commands: Commands, maps: Query<(), With<InputMap<DialogueAction>>>) {
    if maps.is_empty() {
        let bindings = DialogueAction::default_bindings();
        commands.spawn((Name::new("Dialogue bindings"), bindings));
    }
}

fn release_press(
    mut commands: Commands,
    presses: Query<(Entity, &SpentPress)>,
    states: Query<&ActionState<DialogueAction>>,
) {
    for (scope, SpentPress(action)) in &presses {
        if !states.iter().any(|state| state.pressed(action)) {
            commands.entity(scope).despawn();
        }
    }
}
