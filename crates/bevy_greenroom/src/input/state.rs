//! Keeps each `ActionState<DialogueAction>` current, in place of leafwing's own system.
//!
//! That one compares every pair of actions twice a frame, which takes thousands of allocations.
//! Here it is done only in a frame in which a bound button goes down or up.

use super::DialogueAction;
use bevy::{
    ecs::system::SystemParam,
    input::{InputSystems, mouse::AccumulatedMouseMotion},
    prelude::*,
};
use leafwing_input_manager::{
    plugin::{CentralInputStorePlugin, InputManagerSystem},
    prelude::*,
    systems::{clear_central_input_store, release_on_input_map_removed},
    user_input::updating::CentralInputStore,
};

pub(super) fn plugin(app: &mut App) {
    use InputManagerSystem::{Filter, ManualControl, Tick, Unify, Update};
    if !app.is_plugin_added::<CentralInputStorePlugin>() {
        app.add_plugins(CentralInputStorePlugin);
    }
    // The server's plugin ages presses, and reads no device.
    app.add_plugins(InputManagerPlugin::<DialogueAction>::server())
        .configure_sets(PreUpdate, (Tick, Unify, Update, ManualControl).chain())
        .configure_sets(PreUpdate, Unify.after(Filter).after(InputSystems))
        // It shares nothing with the story's systems, which take the whole world.
        .add_systems(
            PreUpdate,
            (
                clear_central_input_store.in_set(Tick),
                read.in_set(Update).ambiguous_with_all(),
            ),
        )
        .add_systems(PostUpdate, release_on_input_map_removed::<DialogueAction>);
}

#[derive(SystemParam)]
struct Devices<'w, 's> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    gamepads: Query<'w, 's, (Entity, Ref<'static, Gamepad>)>,
    in_hand: Local<'s, Option<Entity>>,
    /// The keys and mouse buttons that were down, the gamepads, and whether the mouse moved.
    before: Local<'s, (usize, usize, usize, bool)>,
}

impl Devices<'_, '_> {
    fn have_stirred(&mut self) -> bool {
        let (keys, mouse) = (self.keys.get_pressed(), self.mouse.get_pressed());
        let is_moving = self.motion.delta != Vec2::ZERO;
        let now = (
            keys.len(),
            mouse.len(),
            self.gamepads.iter().len(),
            is_moving,
        );
        std::mem::replace(&mut *self.before, now) != now
            || is_moving
            || self.keys.get_just_pressed().len() + self.mouse.get_just_pressed().len() > 0
            || self.gamepads.iter().any(|(_, it)| it.is_changed())
    }

    /// The gamepad that was last pressed, or leant on while the one before was at rest.
    fn gamepad_in_hand(&mut self) -> Entity {
        let leans = |it: &Gamepad| it.left_stick().length().max(it.right_stick().length()) > 0.5;
        let known = self.in_hand.and_then(|it| self.gamepads.get(it).ok());
        let is_busy = |it: &Gamepad| leans(it) || it.get_pressed().next().is_some();
        let is_at_rest = known.as_ref().is_none_or(|(_, it)| !is_busy(it));
        let mut all = self.gamepads.iter();
        let used =
            all.find(|(_, it)| it.get_just_pressed().next().is_some() || is_at_rest && leans(it));
        let found = used.or(known).or_else(|| self.gamepads.iter().next());
        *self.in_hand = found.map(|(entity, _)| entity);
        self.in_hand.unwrap_or(Entity::PLACEHOLDER)
    }

    /// Whether a binding depends on nothing else.
    fn decide(binding: &dyn Reflect) -> bool {
        binding.is::<KeyCode>()
            || binding.is::<MouseButton>()
            || binding.is::<MouseMove>()
            || binding.is::<GamepadButton>()
            || binding.is::<GamepadControlDirection>()
            || binding.is::<GamepadStick>()
    }
}

/// Beside a map: what it was like when it was last read.
#[derive(Component, Clone, Copy, PartialEq)]
struct LastRead {
    /// It has a binding that can change while the devices are still, such as a wheel.
    is_restless: bool,
    /// A game may also press and release actions itself.
    pressed: usize,
}

type Player = (
    Entity,
    &'static mut ActionState<DialogueAction>,
    Ref<'static, InputMap<DialogueAction>>,
    Option<&'static LastRead>,
);

fn read(
    mut commands: Commands,
    mut devices: Devices,
    (store, clashes): (Res<CentralInputStore>, Res<ClashStrategy>),
    mut players: Query<Player>,
) {
    let have_stirred = devices.have_stirred();
    for (entity, mut state, map, last) in &mut players {
        let pressed = |state: &ActionState<DialogueAction>| {
            let actions = map.iter_buttonlike();
            actions.filter(|(action, _)| state.pressed(action)).count()
        };
        // Even asking leafwing whether one button is down allocates.
        let is_still = |last: &LastRead| !last.is_restless && last.pressed == pressed(&state);
        if !have_stirred && !map.is_changed() && last.is_some_and(is_still) {
            continue;
        }
        let gamepad = map.gamepad().unwrap_or_else(|| devices.gamepad_in_hand());
        let is_stale = map.iter_buttonlike().any(|(action, buttons)| {
            state.pressed(action) != buttons.iter().any(|it| it.pressed(&store, gamepad))
        });
        if is_stale || map.is_changed() {
            let map = InputMap::clone(&map).with_gamepad(gamepad);
            state.update(map.process_actions(None, &store, *clashes));
        }
        for (action, sticks) in map.iter_dual_axislike() {
            let lean = sticks.iter().map(|it| it.axis_pair(&store, gamepad)).sum();
            state.set_axis_pair(action, lean);
        }
        let mut buttons = map.iter_buttonlike().flat_map(|(_, all)| all);
        let mut sticks = map.iter_dual_axislike().flat_map(|(_, all)| all);
        let now = LastRead {
            is_restless: !buttons.all(|it| Devices::decide(&**it))
                || !sticks.all(|it| Devices::decide(&**it)),
            pressed: pressed(&state),
        };
        if last != Some(&now) {
            commands.entity(entity).try_insert(now);
        }
    }
}
