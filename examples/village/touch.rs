//! Walking with a finger. The prompt and the box take taps by themselves.

use crate::player::PlayerAction;
use bevy::prelude::*;
use bevy_greenroom::prelude::*;
use leafwing_input_manager::{plugin::InputManagerSystem, prelude::*};

/// How far a finger moves, in logical pixels, before the player walks and until they go full speed.
const SLACK: f32 = 12.0;
const REACH: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<UsesTouch>().add_systems(
        PreUpdate,
        (notice_touch, drag.run_if(input_is_free)).in_set(InputManagerSystem::ManualControl),
    );
}

/// Whether the last press was a finger's, and not a key's.
#[derive(Resource, Default, PartialEq)]
pub struct UsesTouch(pub bool);

fn notice_touch(
    mut uses: ResMut<UsesTouch>,
    touches: Res<Touches>,
    keys: Res<ButtonInput<KeyCode>>,
) {
    if touches.any_just_pressed() {
        uses.set_if_neq(UsesTouch(true));
    } else if keys.get_just_pressed().len() > 0 {
        uses.set_if_neq(UsesTouch(false));
    }
}

/// Wherever a finger comes down is the middle of a stick.
fn drag(touches: Res<Touches>, mut actions: Single<&mut ActionState<PlayerAction>>) {
    let mut drags = touches.iter().map(|touch| touch.distance());
    if let Some(drag) = drags.find(|drag| drag.length() > SLACK) {
        actions.set_axis_pair(&PlayerAction::Walk, vec2(drag.x, -drag.y) / REACH);
    }
}
