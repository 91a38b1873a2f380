//! The square and the two interiors, of which one is loaded at a time. Stages, marks, walls, doors,
//! lamps and moving parts are custom properties in their glTF files.

use crate::{doors::Door, lamps::Lamp, models};
use bevy::{gltf::GltfExtras, prelude::*};
use bevy_greenroom::prelude::*;
use serde::Deserialize;
use std::time::Duration;

pub const SQUARE: &str = "square";
pub const AREAS: [&str; 3] = [SQUARE, "inn", "bakery"];

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, start_in_the_square)
        .add_save_section("area", save_area, restore_area)
        .add_observer(change_area)
        .add_observer(read_properties);
}

/// An upright box that the player cannot enter: half its width and depth.
#[derive(Component)]
pub struct Solid(pub Vec2);

/// Request: swap the set for this area's.
#[derive(Event)]
pub struct ChangeArea(pub String);

fn start_in_the_square(mut commands: Commands) {
    commands.trigger(ChangeArea(SQUARE.into()));
}

/// `Area` is all that schedules need: they spawn whoever is in it, and despawn them when it goes.
fn change_area(
    change: On<ChangeArea>,
    mut commands: Commands,
    loaded: Option<Single<(Entity, &Area)>>,
    assets: Res<AssetServer>,
) {
    let name = change.0.as_str();
    match loaded.as_deref() {
        Some((_, area)) if area.name == name => return,
        Some(&(set, _)) => commands.entity(set).despawn(),
        None => {}
    }
    let mut set = commands.spawn((
        Name::new(name.to_owned()),
        Area::new(name),
        models::scene(&assets, name),
    ));
    if name == SQUARE {
        set.with_child((
            Name::new("Notice board"),
            Talkable::new("Board")
                .with_prompt(Prompt::Message("board-prompt".into()))
                .facing_within(1.3),
            Transform::from_xyz(6.0, 0.0, 9.9),
        ));
    }
    set.with_child(crate::editor::stages_of(name, &assets));
}

fn save_area(area: Single<&Area>) -> String {
    area.name.clone()
}

fn restore_area(In(saved): In<Option<String>>, mut commands: Commands) {
    let area = saved.filter(|area| AREAS.contains(&area.as_str()));
    commands.trigger(ChangeArea(area.unwrap_or(SQUARE.into())));
}

#[derive(Deserialize)]
struct Properties {
    village_solid: Option<Vec2>,
    village_door: Option<String>,
    village_performer: Option<String>,
    #[serde(default)]
    village_lamp: bool,
}

fn read_properties(
    added: On<Insert, GltfExtras>,
    mut commands: Commands,
    extras: Query<&GltfExtras>,
    assets: Res<AssetServer>,
) {
    let extras = extras.get(added.entity).ok();
    let properties =
        extras.and_then(|extras| serde_json::from_str::<Properties>(&extras.value).ok());
    let Some(properties) = properties else {
        return;
    };
    let mut entity = commands.entity(added.entity);
    if let Some(size) = properties.village_solid {
        entity.insert(Solid(size / 2.0));
    }
    if let Some(to) = properties.village_door {
        entity.insert(Door { to });
    }
    if properties.village_lamp {
        entity.insert(Lamp);
    }
    if let Some(kind) = properties.village_performer {
        // The bell and its rope only need their clips, which a sequence plays by name.
        entity.insert(PerformerClips::from_gltf(models::file(&assets, SQUARE)));
        if kind == "shutter" {
            entity.insert(loose_shutter());
        }
    }
}

/// It bangs now and then, with the sound timed to the moment that it hits the wall.
fn loose_shutter() -> Performer {
    let bang = PerformerStep::new("bang")
        .with_animation("bang")
        .with_sound("village/sounds/shutter.ogg")
        .with_sound_delay(Duration::from_millis(1400))
        .captioned("sound-shutter");
    Performer::default()
        .with_step(bang)
        .with_fidget("bang", 1.0)
        .fidgeting_every(12.0..30.0)
}
