//! Keyboard, mouse and gamepad bindings, through leafwing-input-manager.

use super::{DialogueAction, DialogueButtonsPlugin, Pressing, button_names, state};
use crate::frame::sets::GreenroomSystems;
use bevy::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

/// Turns [`DialogueAction`]s into requests.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct DialogueInputPlugin;

impl Plugin for DialogueInputPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((state::plugin, DialogueButtonsPlugin))
            .add_systems(PostStartup, spawn_default_bindings)
            .configure_sets(PreUpdate, Pressing.after(InputManagerSystem::ManualControl))
            .add_systems(
                PreUpdate,
                button_names::follow
                    .before(Pressing)
                    .in_set(GreenroomSystems::Input),
            );
    }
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
            (Self::Type, Tab, GamepadButton::LeftTrigger2),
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

fn spawn_default_bindings(mut commands: Commands, maps: Query<(), With<InputMap<DialogueAction>>>) {
    if maps.is_empty() {
        let bindings = DialogueAction::default_bindings();
        commands.spawn((Name::new("Dialogue bindings"), bindings));
    }
}
