//! Escape stops everything.

use crate::words::Words;
use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use bevy_greenroom::{StoryPaused, press_is_free};

pub fn plugin(app: &mut App) {
    let is_asked = input_just_pressed(KeyCode::Escape);
    app.add_systems(Update, switch.run_if(is_asked).run_if(press_is_free));
}

#[derive(Component)]
struct Sign;

fn switch(
    mut commands: Commands,
    (mut story, mut time): (ResMut<StoryPaused>, ResMut<Time<Virtual>>),
    (words, signs): (Words, Query<Entity, With<Sign>>),
) {
    story.0 = !story.0;
    time.toggle();
    signs
        .iter()
        .for_each(|sign| commands.entity(sign).despawn());
    if story.0 {
        let screen = Node {
            position_type: PositionType::Absolute,
            width: vw(100),
            height: vh(100),
            justify_content: JustifyContent::Center,
            ..words.row()
        };
        let text = words.text(words.message("note-paused"), 2.0, words.theme.accent);
        let sign = children![(words.panel(1.0), children![text])];
        commands.spawn((Name::new("Paused"), Sign, screen, sign));
    }
}
