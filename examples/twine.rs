//! A story that was drawn in Twine, in the plain box. Press R to start it again, and edit
//! `assets/ferry.twee` while it runs.

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_greenroom::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GreenroomPlugins::new("ferry.twee")))
        .insert_resource(ClearColor(Color::hsl(35.0, 0.3, 0.4)))
        .add_systems(Startup, (set_scene, start).chain())
        .add_systems(Update, start.run_if(input_just_pressed(KeyCode::KeyR)))
        .run()
}

fn set_scene(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn((Actor::new("Player"), Transform::default(), PlayerActor));
}

/// Each passage is a talk of the same name.
fn start(mut commands: Commands) {
    commands.trigger(ResetStory::default());
    commands.trigger(StartConversation::new("Jetty"));
}
