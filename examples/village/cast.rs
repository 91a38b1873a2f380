//! The villagers. `town.schedule.ron` says who is where, and this says what they are made of.

use crate::models;
use bevy::prelude::*;
use bevy_greenroom::{Expressive, MovementSettings, Temperament, prelude::*};

const USUAL: Temperament = Temperament::new(1.0, 1.0);

/// Each villager's name, the pitch of their unvoiced lines, and their temperament. Their talk and
/// their model have their name.
const VILLAGERS: [(&str, f32, Temperament); 7] = [
    ("Baker", 1.0, USUAL),
    ("Smith", 0.35, Temperament::RESERVED),
    ("Child", 1.5, Temperament::LIVELY),
    ("Elder", 0.85, Temperament::RESERVED),
    ("Lamplighter", 0.65, USUAL),
    ("Pedlar", 1.15, Temperament::LIVELY),
    ("Innkeeper", 0.5, USUAL),
];

pub fn plugin(app: &mut App) {
    app.set_actor_factory(spawn_villager)
        .add_systems(Startup, mind_the_player)
        .add_systems(Update, follow_the_fair);
}

fn mind_the_player(mut settings: ResMut<MovementSettings>) {
    (settings.steps_round_player, settings.stays_out_of_shots) = (true, true);
}

/// The name of everyone who has a schedule.
pub fn names() -> impl Iterator<Item = &'static str> {
    VILLAGERS.iter().map(|&(name, ..)| name).chain(["Cart"])
}

fn model(assets: &AssetServer, name: &str) -> impl Bundle {
    (Name::new(name.to_owned()), models::scene(assets, name))
}

/// A character from `models/`. Greenroom measures them, and makes them act and walk.
pub fn character(assets: &AssetServer, name: &str) -> impl Bundle {
    let own = VILLAGERS.iter().find(|villager| villager.0 == name);
    let expressive = Expressive::default()
        .with_temperament(own.map_or(USUAL, |villager| villager.2))
        .with_clip("bake", "work");
    let performer = Performer::default().with_fidget("glance", 1.0);
    (Actor::new(name), expressive, performer, model(assets, name))
}

/// Everyone is at ease, and happy in a set piece or once the lanterns are lit.
fn follow_the_fair(
    mut commands: Commands,
    people: Query<(Entity, &Expressive, Has<InSequence>)>,
    facts: Res<Facts>,
) {
    for (person, expressive, is_in_sequence) in &people {
        let is_happy = is_in_sequence || facts.is("lanterns_lit");
        let mood = if is_happy { "happy" } else { "calm" };
        if expressive.mood.as_deref() != Some(mood) {
            commands
                .entity(person)
                .try_insert(expressive.clone().with_mood(mood));
        }
    }
}

fn spawn_villager(
    In(call): In<SpawnCall>,
    mut commands: Commands,
    assets: Res<AssetServer>,
) -> Entity {
    let name = call.name.as_str();
    let Some(&(_, pitch, _)) = VILLAGERS.iter().find(|villager| villager.0 == name) else {
        // The cart has a schedule, but no face to find.
        let actor = Actor::new(name)
            .with_eye_height(1.6)
            .with_size(0.4, 0.8)
            .facing(Forward::PosZ);
        let unmoved = Acting::new(Manner::default().noticing(Facing::Still, 0.0));
        let walks = Expressive::default().with_temperament(Temperament::new(0.0, 1.0));
        return commands
            .spawn((actor, walks, model(&assets, name), unmoved))
            .id();
    };
    commands
        .spawn((
            character(&assets, name),
            acting(),
            Talkable::new(name).in_sight(),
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
