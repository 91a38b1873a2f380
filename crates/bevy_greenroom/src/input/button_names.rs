//! What to call a button, on whichever of keyboard and gamepad was used last.

use super::DialogueAction;
use crate::{conversation::talkable::TalkButtonLabel, reading::ButtonLabels};
use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

/// The actions that `[button=ACTION/]` can name.
const IN_MARKUP: [(&str, DialogueAction); 14] = {
    use DialogueAction::*;
    [
        ("talk", Talk),
        ("advance", Advance),
        ("select", Select),
        ("previous", Previous),
        ("next", Next),
        ("left", Left),
        ("right", Right),
        ("back", Back),
        ("auto", Auto),
        ("skip", Skip),
        ("skip_read", SkipRead),
        ("backlog", Backlog),
        ("settings", Settings),
        ("type", Type),
    ]
};

pub(super) fn follow(
    mut talk: ResMut<TalkButtonLabel>,
    mut labels: ResMut<ButtonLabels>,
    maps: Query<Ref<InputMap<DialogueAction>>>,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
    mut on_gamepad: Local<bool>,
) {
    let is_used =
        |pad: &Gamepad| pad.get_pressed().next().is_some() || pad.left_stick().length() > 0.5;
    let before = *on_gamepad;
    *on_gamepad = keys.get_pressed().next().is_none() && (before || gamepads.iter().any(is_used));
    if let Some(map) = maps.iter().next()
        && (map.is_changed() || before != *on_gamepad)
    {
        talk.0 = name(&map, DialogueAction::Talk, *on_gamepad);
        labels.device = if *on_gamepad { "pad" } else { "key" }.into();
        let names = IN_MARKUP.map(|(id, action)| (id.into(), name(&map, action, *on_gamepad)));
        labels.names.extend(names);
    }
}

fn name(map: &InputMap<DialogueAction>, action: DialogueAction, on_gamepad: bool) -> String {
    let buttons = map.get_buttonlike(&action).into_iter().flatten();
    let mut names = buttons.filter_map(|button| {
        let button: &dyn Reflect = &**button;
        match on_gamepad {
            true => button.downcast_ref().map(gamepad_name),
            false => button.downcast_ref().map(key_name),
        }
    });
    names.next().unwrap_or_default()
}

fn key_name(key: &KeyCode) -> String {
    let name = format!("{key:?}");
    let short = name.strip_prefix("Key").or(name.strip_prefix("Digit"));
    short.unwrap_or(&name).to_owned()
}

fn gamepad_name(button: &GamepadButton) -> String {
    match button {
        GamepadButton::South => "A".into(),
        GamepadButton::East => "B".into(),
        GamepadButton::West => "X".into(),
        GamepadButton::North => "Y".into(),
        GamepadButton::LeftTrigger => "LB".into(),
        GamepadButton::RightTrigger => "RB".into(),
        GamepadButton::LeftTrigger2 => "LT".into(),
        GamepadButton::RightTrigger2 => "RT".into(),
        other => format!("{other:?}"),
    }
}
