//! The villagers. `town.schedule.ron` says who is where, and this says what they are made of.

use crate::{animation::Pace, faces, models};
use bevy::prelude::*;
use bevy_greenroom::prelude::*;

/// Each villager's name, and the pitch of their unvoiced lines. Their talk and their model have
/// their name.
const VILLAGERS: [(&str, f32); 7] = [
    ("Baker", 1.0),
    ("Smith", 0.35),
    ("Child", 1.5),
    ("Elder", 0.85),
    ("Lamplighter", 0.65),
    ("Pedlar", 1.15),
    ("Innkeeper", 0.5),
];

pub fn plugin(app: &mut App) {
    app.set_actor_factory(spawn_villager);
}

/// The name of everyone who has a schedule.
pub fn names() -> impl Iterator<Item = &'static str> {
    VILLAGERS.iter().map(|&(name, ..)| name).chain(["Cart"])
}

fn model(assets: &AssetServer, name: &str) -> impl Bundle {
    (
        Name::new(name.to_owned()),
        models::scene(assets, name),
        PerformerClips::from_gltf(models::file(assets, name)),
        Pace::default(),
    )
}

/// A character from `models/`. Greenroom measures them.
pub fn character(assets: &AssetServer, name: &str) -> impl Bundle {
    let performer = Performer::default().with_fidget("glance", 1.0);
    (
        Actor::new(name),
        performer,
        faces::face(),
        model(assets, name),
    )
}

fn spawn_villager(
    In(call): In<SpawnCall>,
    mut commands: Commands,
    assets: Res<AssetServer>,
) -> Entity {
    let name = call.name.as_str();
    let Some(&(_, pitch)) = VILLAGERS.iter().find(|villager| villager.0 == name) else {
        // The cart has a schedule, but no face to find.
        let actor = Actor::new(name)
            .with_eye_height(1.6)
            .with_size(0.4, 0.8)
            .facing(Forward::PosZ);
        let unmoved = Acting::new(Manner::default().noticing(Facing::Still, 0.0));
        return commands.spawn((actor, model(&assets, name), unmoved)).id();
    };
    commands
        .spawn((
            character(&assets, name),
            acting(),
            Talkable::new(name),
            News::default(),
            Greets::new("Greet"),
            TextBlips::pitched(pitch),
        ))
        .id()
}

fn acting() -> Acting {
    let manner = Manner::default();
    // Nobody looks up for a stranger in the rain.
    Acting::new(manner.clone()).when("raining", manner.noticing(Facing::Still, 0.0))
}
