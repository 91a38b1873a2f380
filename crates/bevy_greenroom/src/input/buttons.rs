//! Which buttons are down.

use super::DialogueAction;
use bevy::{ecs::system::SystemParam, platform::collections::HashMap, prelude::*};

/// Where a game with its own input library says what the player is doing.
///
/// Write it before [`GreenroomSystems::Input`](crate::GreenroomSystems::Input). One button may be
/// several actions: a press does one thing, whatever else it is bound to.
///
/// ```
/// # use {bevy::prelude::*, bevy_greenroom::{DialogueAction, DialogueButtons}};
/// fn report(keys: Res<ButtonInput<KeyCode>>, mut buttons: ResMut<DialogueButtons>) {
///     for action in [DialogueAction::Talk, DialogueAction::Advance, DialogueAction::Select] {
///         buttons.set(action, keys.pressed(KeyCode::Space));
///     }
/// }
/// ```
#[derive(Resource, Debug, Default)]
pub struct DialogueButtons {
    buttons: ButtonInput<DialogueAction>,
    sticks: HashMap<DialogueAction, Vec2>,
}

impl DialogueButtons {
    /// Says whether an action's button is down. It stays so until it is set again.
    pub fn set(&mut self, action: DialogueAction, is_down: bool) {
        match is_down {
            true => self.buttons.press(action),
            false => self.buttons.release(action),
        }
    }

    /// Says where [`Aim`](DialogueAction::Aim) or a look points, with up positive.
    pub fn set_axis(&mut self, action: DialogueAction, value: Vec2) {
        self.sticks.insert(action, value);
    }
}

pub(super) fn age(mut own: ResMut<DialogueButtons>) {
    own.bypass_change_detection().buttons.clear();
}

#[cfg(feature = "input")]
type State = leafwing_input_manager::prelude::ActionState<DialogueAction>;

/// The game's own report, and leafwing's.
#[derive(SystemParam)]
pub(super) struct Buttons<'w, 's> {
    own: Res<'w, DialogueButtons>,
    #[cfg(feature = "input")]
    states: Query<'w, 's, &'static State>,
    #[cfg(not(feature = "input"))]
    _states: Local<'s, ()>,
    touches: Option<Res<'w, Touches>>,
    keys: Res<'w, ButtonInput<KeyCode>>,
}

impl Buttons<'_, '_> {
    /// Whether it went down in this frame.
    pub(super) fn pressed(&self, action: DialogueAction) -> bool {
        #[cfg(feature = "input")]
        if self.states.iter().any(|it| it.just_pressed(&action)) {
            return true;
        }
        let mut touches = self.touches.iter();
        self.own.buttons.just_pressed(action)
            || action == DialogueAction::Advance && touches.any(|all| all.any_just_pressed())
    }

    pub(super) fn is_down(&self, action: DialogueAction) -> bool {
        #[cfg(feature = "input")]
        if self.states.iter().any(|it| it.pressed(&action)) {
            return true;
        }
        self.own.buttons.pressed(action)
    }

    pub(super) fn axis(&self, action: DialogueAction) -> Vec2 {
        let all = self.own.sticks.get(&action).copied().into_iter();
        #[cfg(feature = "input")]
        let all = all.chain(self.states.iter().map(|it| it.axis_pair(&action)));
        all.sum()
    }

    pub(super) fn first<T: Copy>(&self, of: &[(DialogueAction, T)]) -> Option<(DialogueAction, T)> {
        of.iter().copied().find(|&(action, _)| self.pressed(action))
    }

    /// Whether this frame's press is the keyboard's.
    pub(super) fn is_key(&self) -> bool {
        self.keys.get_just_pressed().len() > 0
    }
}
