//! Quick save and load, which work in the middle of a conversation or a set piece too.
//!
//! Greenroom saves the story, the clock and the villagers. The game adds the player's place here,
//! and their area in `world.rs`.

use crate::{
    curtain::Curtain,
    hud::{HudButton, ShowNote},
    player::PutPlayer,
};
use bevy::prelude::*;
use bevy_greenroom::{PlayerFile, prelude::*};
use std::path::PathBuf;

pub fn plugin(app: &mut App) {
    app.init_resource::<SaveFile>()
        .add_save_section("player", save_player, restore_player)
        .add_systems(Update, save_and_load)
        .add_observer(|_: On<StorySaved>, mut commands: Commands| {
            commands.trigger(ShowNote("note-saved"));
        })
        .add_observer(|_: On<StoryRestored>, mut commands: Commands| {
            commands.trigger(ShowNote("note-loaded"));
        });
}

#[derive(Resource)]
pub struct SaveFile(pub PathBuf);

impl Default for SaveFile {
    fn default() -> Self {
        Self("little-tallow.save".into())
    }
}

fn save_and_load(
    mut commands: Commands,
    (keys, file): (Res<ButtonInput<KeyCode>>, Res<SaveFile>),
    curtains: Query<&Curtain>,
    mut taps: MessageReader<HudButton>,
    mut failures: MessageReader<SaveFailed>,
    mut excuse: Local<&'static str>,
) {
    // Greenroom has logged the reason, and left the game as it was.
    if failures.read().count() > 0 {
        commands.trigger(ShowNote(*excuse));
    }
    let tapped = taps.read().last();
    if keys.just_pressed(KeyCode::F5) || tapped == Some(&HudButton::Save) {
        *excuse = "note-not-saved";
        // Behind a curtain, the player may be in one area with their place still in another.
        match curtains.is_empty() {
            true => commands.trigger(SaveStory::to_file(&file.0)),
            false => commands.trigger(ShowNote(*excuse)),
        }
    } else if keys.just_pressed(KeyCode::F9) || tapped == Some(&HudButton::Load) {
        *excuse = "note-not-loaded";
        match PlayerFile::new(&file.0).exists() {
            true => commands.trigger(RestoreStory::from_file(&file.0)),
            false => commands.trigger(ShowNote("note-no-save")),
        }
    }
}

/// Where the player is, and which way they face.
fn save_player(player: Single<&Transform, With<PlayerActor>>) -> (Vec3, Vec3) {
    (player.translation, player.rotation * Vec3::Z)
}

fn restore_player(In(saved): In<Option<(Vec3, Vec3)>>, mut commands: Commands) {
    let saved = saved.filter(|(at, facing)| at.is_finite() && facing.is_normalized());
    commands.trigger(saved.map_or(PutPlayer::AT_START, |(at, facing)| PutPlayer { at, facing }));
}
